// Starts the offline app: the one-tab lock, Python's worker, Flutter, and the line between them.
import {element, progress, show, showFailure, showSplash, uncover} from "./cover.js";
import {install, keepStorage, share, watchDevice, watchInsets} from "./device.js";
import {confirmPlace} from "./elsewhere.js";
import {download, takeUpdate, watchBuilds, workers} from "./keeping.js";
import {takeTurn} from "./tabs.js";

const VERSION = "__VERSION__";
// Taken from the address, so that one build works under any path.
const BASE = new URL(".", location).pathname;
const BUILD = {version: VERSION, cache: `meldbook ${BASE} ${VERSION}`};
Object.assign(flet, {
  pyodide: true, noCdn: true, webRenderer: "canvaskit", routeUrlStrategy: "hash",
  entrypointBaseUrl: BASE, assetBase: BASE,
  canvasKitBaseUrl: `${BASE}canvaskit/`, fontFallbackBaseUrl: "assets/fonts/",
});

function fail(message, detail = "") {
  console.error(detail);
  // A build that cannot start must still be able to fetch its successor.
  workers?.register("sw.js").catch(() => {});
  showFailure(message, detail);
}
const failAtStart = event => fail("failed", String(event.reason ?? event.message));

let python, toFlutter, listening, saveAnswered, isShown = false, hasStopped = false;
const pythonListens = new Promise(done => { listening = done; });
globalThis.jsConnect = (_app, _arguments, receive) => { toFlutter = receive; return pythonListens; };
globalThis.jsSend = async (_app, bytes) => python.postMessage(bytes, [bytes.buffer]);
globalThis.jsDisconnect = async () => {};

// Flutter keeps these, and asking it for them would take a round trip.
const facts = {preferences: localStorage["flutter.meldbook.preferences"]};
function tell(news) {
  if (python) python.postMessage({news});
  else Object.assign(facts, news);
}

function startWorker(job, handlers) {
  const worker = new Worker("worker.js", {type: "module"});
  worker.onmessage = ({data}) => {
    if (data.news) return handlers[data.news](data.detail);
    toFlutter(data);
    releaseFrames();
  };
  worker.onerror = event => handlers.failed(event.message ?? "worker.js");
  worker.postMessage({...BUILD, ...job});
  return worker;
}

function makeBytecode(needed) {
  // Tests and the benchmark wait for this mark.
  const settled = () => { document.documentElement.dataset.settled = ""; };
  if (!needed) return settled();
  // A failure only means that the next start is a slow one, and tries again.
  const done = () => { compiler.terminate(); settled(); };
  const compiler = startWorker({job: "compile", needed}, {compiled: done, failed: done});
}

async function shown(needed) {
  removeEventListener("unhandledrejection", failAtStart);
  watchInsets(tell);
  isShown = true;
  const tapped = await uncover();
  tell({is_shown: true, tapped});
  watchBuilds(state => tell({install: state}));
  keepStorage(tell);
  makeBytecode(needed);
}

async function start(painted) {
  const registration = await workers.getRegistration();
  // The only moment for a new build: this tab holds the lock, and nothing is being entered.
  if (hasStopped) return;
  if (registration?.waiting && workers.controller) return painted.then(() => takeUpdate(registration));
  if (!registration?.active) await download(percent => { progress.value = percent; });
  // By steps: a bar that moves by itself would take a good part of a slow phone's time.
  const reached = percent => { progress.value = percent; };
  reached(10);
  await painted;
  if (hasStopped) return;
  addEventListener("unhandledrejection", failAtStart);
  const job = {job: "run", facts, documentUrl: document.URL, languages: [...navigator.languages]};
  python = startWorker(job, {
    loaded: () => reached(50),
    listening: () => listening(reached(75)),
    shown,
    restart: () => location.reload(),
    saved: isSaved => saveAnswered(isSaved),
    write: ({change, port}) => database.writeInNewFrame(change)
      .then(() => "", error => error?.name || "Error").then(failure => port.postMessage(failure)),
    install: () => install(tell),
    share: async ({name, bytes}) => python.postMessage({shared: await share(name, bytes)}),
    no_storage: detail => fail("no_storage", detail),
    failed: detail => fail("failed", detail),
  });
  const src = "flutter_bootstrap.js";
  document.body.append(element("script", {src, onerror: () => fail("failed", src)}));
}

// Resolves to whether everything that was entered here is stored.
async function saveForAnotherTab() {
  if (!isShown) return true;
  document.body.inert = true;
  const isSaved = await new Promise(done => {
    saveAnswered = done;
    tell({must_save: true});
  });
  document.body.inert = false;
  return isSaved;
}

function stop() {
  hasStopped = true;
  python?.terminate();
  document.querySelector("flutter-view")?.setAttribute("inert", "");
  show("moved", element("button", {textContent: say("use_here"), onclick: () => location.reload()}));
}

async function startAlone() {
  const canRun = Boolean(workers && navigator.locks);
  await confirmPlace(canRun);
  if (!canRun) return show("needs_https");
  show("loading", progress, element("small", {textContent: workers.controller ? "" : say("first_loading")}));
  watchDevice(tell);
  const painted = showSplash();
  let hasWaited = false;
  const keptWaiting = () => {
    hasWaited = true;
    showFailure("other_tab", "");
  };
  const wasForced = await takeTurn({save: saveForAnotherTab, stop, keptWaiting});
  if (wasForced) await database.shutOutOtherTabs();
  // The other tab may have let a new build in meanwhile.
  if (hasWaited) location.reload();
  else await start(painted);
}

startAlone().catch(error => fail("no_storage", String(error)));

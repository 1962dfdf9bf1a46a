// Keeps the app on the phone: the first download, a cache that was cleared, and updates.
export const workers = navigator.serviceWorker;
const ICONS_MS = 1000, TAKE_OVER_MS = 3000;
const next = (target, event) => new Promise(done => target.addEventListener(event, done, {once: true}));

// Resolves when the download has ended. If it failed, the app may still run from the network.
export async function download(arrived) {
  workers.onmessage = ({data}) => arrived(data.percent);
  const worker = (await workers.register("sw.js").catch(() => null))?.installing;
  while (worker && !["activated", "redundant"].includes(worker.state)) await next(worker, "statechange");
  if (worker?.state === "activated" && !workers.controller) await next(workers, "controllerchange");
  workers.onmessage = null;
}

export async function takeUpdate(registration) {
  // Chromium holds a new worker back for minutes if the old one is busy just then.
  if (document.readyState !== "complete") await next(window, "load");
  await document.fonts.ready;
  // The browser fetches the manifest and its icons after that, and tells nobody.
  await new Promise(done => setTimeout(done, ICONS_MS));
  registration.waiting?.postMessage("take over");
  const patience = new Promise(done => setTimeout(done, TAKE_OVER_MS));
  await Promise.race([next(workers, "controllerchange"), patience]);
  location.reload();
}

function isWhole(worker) {
  const {port1, port2} = new MessageChannel();
  worker.postMessage("are you whole?", [port2]);
  return new Promise(answered => { port1.onmessage = ({data}) => answered(data); });
}

export async function watchBuilds(tell) {
  const registration = await workers.register("sw.js").catch(() => workers.getRegistration());
  async function report() {
    const {active, waiting, installing} = registration ?? {};
    if (active && waiting) tell("update");
    else if (active) tell(await isWhole(active) ? "ready" : "not_ready");
    else tell(installing || waiting ? "preparing" : "not_ready");
  }
  // One at a time, so that a slow answer cannot overtake a later one.
  let reported = report();
  const again = () => { reported = reported.then(report); };
  if (!registration) return;
  const follow = () => registration.installing?.addEventListener("statechange", again);
  follow();
  registration.addEventListener("updatefound", follow);
  addEventListener("online", again);
  // A phone may keep the app open for weeks.
  document.addEventListener("visibilitychange", () => {
    if (!document.hidden) registration.update().catch(() => {}).then(again);
  });
}

// Keeps a served page alive. A client that rejoins its old server-side page never redraws, and
// everything worth keeping is in the store, so each reconnection is a fresh load.
{
  const BEAT_MS = 2000, BEATS_MISSED = 3, LINK_CANCELLED = 4403;
  const pause = ms => new Promise(done => setTimeout(done, ms));
  let live = null, missed = 0, recovering = false;

  const isLost = () => live.readyState !== WebSocket.OPEN || missed > BEATS_MISSED;

  async function recover(closing) {
    if (recovering) return;
    recovering = true;
    // The cover takes the taps that would otherwise go nowhere.
    const cover = Object.assign(document.createElement("div"), {className: "cover lost", role: "alert"});
    // The load that follows says the same, unless another tab of this browser got the new key.
    const textContent = say(closing?.code === LINK_CANCELLED ? "link_cancelled" : "reconnecting");
    cover.append(Object.assign(document.createElement("p"), {textContent}));
    document.body.append(cover);
    while (isLost()) {
      // Aborted, because a request on a dead connection would hold it for minutes.
      const asking = new AbortController();
      setTimeout(() => asking.abort(), 2 * BEAT_MS);
      const answered = await fetch("favicon.png", {cache: "no-store", signal: asking.signal})
        .then(() => true, () => false);
      // A server that was only busy now answers the old socket too.
      await pause(BEAT_MS / 4);
      if (answered && isLost()) {
        location.reload();
        await pause(5 * BEAT_MS);
      }
    }
    cover.remove();
    recovering = false;
  }

  // A phone that slept or left the Wi-Fi is not told that its socket is dead, so it has to ask.
  setInterval(() => {
    if (!live) return;
    if (isLost()) recover();
    if (live.readyState === WebSocket.OPEN && !live.bufferedAmount) {
      missed += 1;
      live.send(new Uint8Array());
    }
  }, BEAT_MS);

  window.WebSocket = class extends WebSocket {
    constructor(...args) {
      super(...args);
      this.addEventListener("open", event => {
        if (live) {
          event.stopImmediatePropagation();
          this.close();
          return;
        }
        live = this;
        this.addEventListener("close", recover);
      });
      this.addEventListener("message", event => {
        missed = 0;
        // Flet sends only bytes. Text is the new key, after this page cancelled all links.
        const isKey = typeof event.data === "string";
        if (isKey) fetch(`/?key=${event.data}`, {redirect: "manual", keepalive: true});
        if (isKey || (event.data.byteLength ?? event.data.size) === 0) event.stopImmediatePropagation();
        else releaseFrames();
      });
    }
  };

  sessionStorage.removeItem("_flet_session_id");
  // A served page reads its route from the path, but a game's link has it after the #.
  if (location.hash.startsWith("#/receive/")) history.replaceState(null, "", location.hash.slice(1));
  // A guest link's key is in its path, and opens only its own websocket.
  if (/^\/(play|watch|wall|table)\//.test(location.pathname)) {
    flet.webSocketEndpoint = location.pathname.replace(/\/?$/, "/ws");
  }
}

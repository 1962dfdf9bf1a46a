// Flutter fades a touched key's shading in over many frames, and on a slow phone the tap and its
// result wait behind them. Here the fade is skipped, and further frames wait for Python's answer.
{
  const FADE_MS = 200, STILL_PIXELS = 4;
  // The longest waits, since a finger may stay down and a tap may need no answer.
  const WHILE_DOWN_MS = 150, AFTER_LIFTING_MS = 50;
  const realFrame = requestAnimationFrame.bind(window);
  const heldFrames = [];
  let touch = null, skippedMs = 0;

  window.requestAnimationFrame = draw => realFrame(time => {
    // The first frame after a touch starts the fade, and the second ends it.
    const frame = touch ? touch.frameTimes.add(time).size : 0;
    if (frame === 2) skippedMs = touch.skippedBefore + FADE_MS;
    if (frame <= 2) return draw(time + skippedMs);
    heldFrames.push(draw);
    touch.timer ??= setTimeout(releaseFrames, WHILE_DOWN_MS);
  });

  window.releaseFrames = () => {
    clearTimeout(touch?.timer);
    touch = null;
    heldFrames.splice(0).forEach(draw => requestAnimationFrame(draw));
  };

  addEventListener("pointerdown", ({x, y}) => {
    releaseFrames();
    touch = {x, y, frameTimes: new Set(), skippedBefore: skippedMs};
  }, {capture: true});

  addEventListener("pointermove", ({x, y}) => {
    if (touch && Math.hypot(x - touch.x, y - touch.y) > STILL_PIXELS) releaseFrames();
  }, {capture: true});

  addEventListener("pointerup", () => {
    if (!touch) return;
    clearTimeout(touch.timer);
    touch.timer = setTimeout(releaseFrames, AFTER_LIFTING_MS);
  }, {capture: true});
}

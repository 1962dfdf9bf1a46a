// The second half of a double tap must not press whatever has taken the first button's place.
// Python cannot see where a finger is, so it only says that a tap was a button's and no key's.
{
  const PRESSED = "flutter.meldbook.pressed"; // see `Device` in ui/shell/device.py
  const DOUBLE_TAP_MS = 300, SAME_SPOT_PIXELS = 24, SLOWEST_ANSWER_MS = 1500;
  const setItem = Storage.prototype.setItem;
  let last = null, isSwallowing = false;

  Storage.prototype.setItem = function (key, value) {
    if (key !== PRESSED) setItem.call(this, key, value);
    else if (last && !last.mayGetAnothersAnswer) last.wasButton = true;
  };

  function swallow(event) {
    if (!isSwallowing) return;
    event.stopImmediatePropagation();
    event.preventDefault();
  }

  addEventListener("pointerdown", event => {
    const {x, y, timeStamp: time} = event, pause = last ? time - last.time : Infinity;
    const isSameSpot = last && Math.hypot(x - last.x, y - last.y) < SAME_SPOT_PIXELS;
    isSwallowing = isSameSpot && last.wasButton && pause < DOUBLE_TAP_MS;
    if (isSwallowing) return swallow(event);
    last = {x, y, time, mayGetAnothersAnswer: pause < SLOWEST_ANSWER_MS && !last.wasButton};
  }, {capture: true});

  addEventListener("pointerup", event => {
    if (last && !isSwallowing) last.time = event.timeStamp;
    swallow(event);
  }, {capture: true});

  // With a screen reader on, Flutter acts on clicks, and some of those come with no pointer.
  addEventListener("click", event => {
    if (event.detail) swallow(event);
    isSwallowing = false;
  }, {capture: true});
}

"""How keys and buttons answer a finger."""

from base64 import b64decode
from functools import partial
from io import BytesIO

from PIL import Image, ImageChops

from companion.hosts.paths import assets_dir
from tests.support.making import stored_game

# Flutter starts its shading in the first frame after a touch, and taps.js ends it in the second.
FRAMES = 2
_LOOKS = 20
# With `isHeld` set, Python hears nothing, and so cannot be what changes the screen.
HOLD_BACK = """
const send = WebSocket.prototype.send;
WebSocket.prototype.send = function (data) { if (!window.isHeld) send.call(this, data); };
window.realFrame = requestAnimationFrame.bind(window);
"""
# After the next touch, Flutter is given so many frames and no more.
RATION_FRAMES = """count => {
  Object.assign(window, {isHeld: true, framesLeft: count, lateFrames: []});
  window.pageFrame = requestAnimationFrame;
  const next = () => realFrame(() => {
    if (--framesLeft) next();
    else window.requestAnimationFrame = draw => lateFrames.push(draw);
  });
  addEventListener("pointerdown", next, {capture: true, once: true});
}"""
GO_ON = """() => {
  window.requestAnimationFrame = pageFrame;
  lateFrames.forEach(pageFrame);
  isHeld = false;
}"""
COUNT_FRAMES = """() => {
  window.drawn = 0;
  const draw = () => { drawn++; requestAnimationFrame(draw); };
  draw();
}"""


def picture(devtools, box):
    shot = devtools.send("Page.captureScreenshot", {"clip": {**box, "scale": 1}})
    return Image.open(BytesIO(b64decode(shot["data"]))).convert("L")


def share_changed(before, after):
    """Of the pixels, by enough to be plain."""
    counts = ImageChops.difference(before, after).histogram()
    return sum(counts[30:]) / sum(counts)


def test_a_key_is_shaded_at_a_touch_without_waiting_for_python(new_phone, data):
    record = stored_game(data)
    phone = new_phone(has_touch=True, reduced_motion="no-preference")
    phone.page.add_init_script(HOLD_BACK)
    phone.open(f"/game/{record.id}/sheet/{record.next_hand}")
    boxes = {name: phone.control(name).first.bounding_box() for name in ("7", "One more…")}
    # With the accessibility tree, Flutter holds a touch back to tell it from a screen reader's.
    phone.page.add_init_script("window.noSemantics = true")
    phone.page.reload()
    phone.page.locator("#loading").wait_for(state="detached")
    devtools = phone.context.new_cdp_session(phone.page)
    for name, box in boxes.items():
        phone.screenshot(None)  # waits until nothing moves
        before = picture(devtools, box)
        phone.page.evaluate(RATION_FRAMES, FRAMES)
        finger = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}
        devtools.send("Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": [finger]})
        phone.page.wait_for_function("framesLeft == 0", polling=20)
        # The last frame is on its way to the screen, and no other can follow it.
        shares = (share_changed(before, picture(devtools, box)) for _ in range(_LOOKS))
        assert any(share > 0.6 for share in shares), name
        phone.page.evaluate(GO_ON)
        devtools.send("Input.dispatchTouchEvent", {"type": "touchCancel", "touchPoints": []})


def test_drawing_pauses_under_a_finger_and_goes_on_though_python_never_answers(new_phone):
    page = new_phone().page
    page.clock.install()
    page.goto("about:blank")
    page.add_script_tag(path=assets_dir() / "taps.js")
    page.evaluate(COUNT_FRAMES)
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 60)

    def frames_in(milliseconds):
        page.evaluate("drawn = 0")
        page.clock.run_for(milliseconds)
        return page.evaluate("drawn")

    page.mouse.down()
    assert frames_in(150) == FRAMES
    assert frames_in(150) > FRAMES  # the finger stays down
    for ending in page.mouse.up, partial(page.mouse.move, 0, 20):  # it lifts, or scrolls
        page.mouse.up()
        page.mouse.down()
        assert frames_in(60) == FRAMES
        ending()
        assert frames_in(120) > FRAMES


def test_a_button_that_is_held_for_a_second_acts_once(new_phone, data):
    record = stored_game(data)
    phone = new_phone().open(f"/game/{record.id}")
    for name, then in ("Score hand 1", "Save hand"), ("Back", "Score hand 1"):
        phone.control(name).click(delay=1000)
        phone.control(then).wait_for(timeout=10_000)
    phone.is_at(f"**/game/{record.id}")

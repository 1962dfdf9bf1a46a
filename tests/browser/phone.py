"""Uses the app as a player does: by the names on its controls."""

import re
import shutil
from functools import reduce
from urllib.parse import urlparse

from playwright.sync_api import Locator, expect

from companion.ui.shell.session import DOUBLE_TAP_SECONDS
from tests.support.player import Player, pattern

PATIENCE = 30_000
_TAKE_TURNS = re.compile(
    "Save|Seat|print|Accept|Continue|Rematch|Swap|Restore|Delete|Resume|Scoreboard|Undo|Redo"
    "|Pad|Melds"
)
_BLANK_PICTURE_BYTES = 8000
CHROMIUM_NAMES = ("chromium", "chromium-browser", "google-chrome", "chrome")
CHROMIUM_FLAGS = [
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]
# Flutter builds its accessibility tree only once this hidden switch is clicked, after every load.
SWITCH_ON_SEMANTICS = """
setInterval(() => {
  if (!window.noSemantics) document.querySelector("flt-semantics-placeholder")?.click();
}, 50);
"""
# Python answers over a websocket, or in the offline app from a worker. On a websocket only
# changes to the screen count: heartbeats and calls to services come at their own times.
COUNT_REPLIES = """
window.replies = 0;
const PATCH_CONTROL = 2;
const redraws = {
  WebSocket: data => new Uint8Array(data)[2] === PATCH_CONTROL,
  Worker: () => true,
};
for (const kind in redraws) {
  window[kind] = class extends window[kind] {
    constructor(...args) {
      super(...args);
      this.addEventListener("message", ({data}) => { if (redraws[kind](data)) replies++; });
    }
  };
}
"""
AWAIT_REPLY = """async ([before, patience]) => {
  const frame = () => new Promise(requestAnimationFrame), deadline = performance.now() + patience;
  while (replies === before && performance.now() < deadline) await frame();
  await frame();
  await frame();
  return replies !== before;
}"""
# A photo is reviewed at its sheet's address.
_PLACE = "location.href + document.querySelector('flutter-view h2')?.textContent"
NOTE_TAPS = """
addEventListener("pointerup", ({x, y, timeStamp}) => window.lastTap = {x, y, timeStamp}, true);
"""
_AWAIT_A_FRESH_TAP = """async (element, pause) => {
  const {x, y, width, height} = element.getBoundingClientRect(), last = window.lastTap;
  const isNear = last && Math.hypot(x + width / 2 - last.x, y + height / 2 - last.y) < 30;
  const frame = () => new Promise(requestAnimationFrame);
  while (isNear && performance.now() - last.timeStamp < pause) await frame();
}"""
_VISIT = """route => {
  history.pushState(null, "", route);
  dispatchEvent(new PopStateEvent("popstate"));
}"""

expect.set_options(timeout=PATIENCE)


def find_chromium():
    return next(filter(None, map(shutil.which, CHROMIUM_NAMES)), None)


def launch(playwright):
    return playwright.chromium.launch(executable_path=find_chromium(), args=CHROMIUM_FLAGS)


class Phone(Player):
    def __init__(self, context, url):
        self.context, self.url = context, url
        self.taps, self._last_tap = 0, ""
        self.outside_requests = []
        context.set_default_timeout(PATIENCE)
        context.add_init_script(SWITCH_ON_SEMANTICS + COUNT_REPLIES + NOTE_TAPS)
        context.route(self._is_outside, self._refuse)
        self.page = context.new_page()

    @classmethod
    def of(cls, browser, url, size=(390, 844), locale="en-US", **options):
        options.setdefault("reduced_motion", "reduce")  # a moving figure would pass for an answer
        viewport = {"width": size[0], "height": size[1]}
        return cls(browser.new_context(viewport=viewport, locale=locale, **options), url)

    @staticmethod
    def _is_outside(url):
        return url.startswith("http") and urlparse(url).hostname != "127.0.0.1"

    def _refuse(self, route):
        self.outside_requests.append(route.request.url)
        route.abort()

    def open(self, route="/"):
        self.page.goto(self.url + route)
        self.page.get_by_role("heading").first.wait_for(state="attached")
        return self

    def visit(self, route):
        """Goes to an address as the browser's own history does, without loading the page again."""
        replies = self.page.evaluate("window.replies")
        self.page.evaluate(_VISIT, route)
        self.page.evaluate(AWAIT_REPLY, [replies, 3000])
        self.frames()

    def control(self, name, role="button"):
        return self.page.get_by_role(role, name=pattern(name))

    def tap(self, *names):
        for name in names:
            control = self.control(name).last
            self._bring_into_view(control)
            self._avoid_a_double_tap(name, control)
            replies = self.page.evaluate("window.replies")
            leaves = name == "Back" and not self.page.get_by_role("alertdialog").count()
            place = self.page.evaluate(_PLACE)
            was_chosen = control.get_attribute("aria-current") == "true"
            control.click()
            if leaves:
                # The next screen has a Back too, so this one must be gone first.
                self.page.wait_for_function(f"place => {_PLACE} != place", arg=place)
            answered = self.page.evaluate(AWAIT_REPLY, [replies, 300 if was_chosen else PATIENCE])
            assert answered or was_chosen, f"{name} did nothing"
            self.taps += 1
            self._last_tap = pattern(name).pattern

    def _avoid_a_double_tap(self, name, control):
        """No player presses a button again, or the one that took its place, as fast as a test."""
        last, this = self._last_tap, pattern(name).pattern
        if this == last or (_TAKE_TURNS.search(this) and _TAKE_TURNS.search(last)):
            self.page.wait_for_timeout(1000 * DOUBLE_TAP_SECONDS)
        else:
            control.evaluate(_AWAIT_A_FRESH_TAP, 1000 * DOUBLE_TAP_SECONDS)

    def press(self, name):
        """For a button that the device answers, or whose answer is held up."""
        self._bring_into_view(control := self.control(name).last)
        self._avoid_a_double_tap(name, control)
        control.click()

    def first_of(self, *names):
        """Waits for any of these buttons, and gives the first that is there."""
        reduce(Locator.or_, map(self.control, names)).first.wait_for(state="attached")
        return next(name for name in names if self.control(name).count())

    def is_at(self, address):
        self.page.wait_for_url(address)

    def _bring_into_view(self, control):
        """Scrolls with the wheel, since Flutter does not follow the browser's own scrolling."""
        reachable = """element => {
            const box = element.getBoundingClientRect();
            const x = box.left + box.width / 2, y = box.top + box.height / 2;
            return [element.contains(document.elementFromPoint(x, y)), x, y];
        }"""
        size = self.page.viewport_size
        for _ in range(40):
            reached, x, y = control.evaluate(reachable)
            if reached:
                return
            self.page.mouse.move(min(max(x, 5), size["width"] - 5), size["height"] * 0.4)
            self.page.mouse.wheel(0, y - size["height"] * 0.4)
            self.frames()

    def frames(self, count=3):
        for _ in range(count):
            self.page.evaluate("() => new Promise(requestAnimationFrame)")

    def fill(self, label, value):
        field = self.page.get_by_role("textbox", name=label).last
        self._bring_into_view(field)
        field.evaluate(_AWAIT_A_FRESH_TAP, 1000 * DOUBLE_TAP_SECONDS)
        field.click()
        expect(field).to_be_focused()
        # Flutter attaches its listeners a frame after the focus arrives.
        self.frames()
        field.fill(value)
        self.frames()

    def _text(self, text):
        shown = self.page.locator("flutter-view")
        return shown.get_by_text(text).or_(shown.get_by_label(text))

    def sees(self, *texts):
        for text in texts:
            expect(self._text(text).first).to_be_attached()

    def misses(self, text):
        expect(self._text(text)).to_have_count(0)

    def screenshot(self, path):
        """Waits until the picture has stopped changing."""
        self.page.mouse.move(0, 0)
        last = None
        for _ in range(60):
            self.frames(10)
            picture = self.page.screenshot(path=path)
            if picture == last and len(picture) > _BLANK_PICTURE_BYTES:
                return
            last = picture

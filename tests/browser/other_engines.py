"""Firefox and WebKit, driven through Selenium by the names on the app's controls."""

import os
import shutil
import subprocess
from contextlib import contextmanager
from pathlib import Path

from selenium import webdriver
from selenium.common import JavascriptException
from selenium.webdriver.common.actions.action_builder import ActionBuilder
from selenium.webdriver.common.actions.pointer_input import PointerInput
from selenium.webdriver.support.wait import WebDriverWait

from tests.support.player import Player, pattern

PROGRAMS = {
    "firefox": ("Xvfb", "firefox-esr", "geckodriver"),
    "webkit": ("Xvfb", "WebKitWebDriver", "localedef"),
}
_PATIENCE_SECONDS = 150
_NAMES = """
document.querySelector("flt-semantics-placeholder")?.click();
const name = node => (node.getAttribute("aria-label") || node.textContent).trim();
const all = kind => document.querySelector(".cover") ? [] : [...document.querySelectorAll(kind)];
"""
_MIDDLE_OF = (
    _NAMES
    + """
const buttons = all("flt-semantics[role=button]");
const button = buttons.findLast(node => RegExp(arguments[0]).test(name(node)));
const box = button?.getBoundingClientRect();
return box && [Math.round(box.left + box.width / 2), Math.round(box.top + box.height / 2)];
"""
)
_SCREEN = (
    _NAMES
    + """
const told = node => name(node) + (node.getAttribute("aria-current") ?? "");
return all("flt-semantics, flt-semantics [aria-label]").map(told).join("|");
"""
)


@contextmanager
def _display():
    """WebKit has no headless mode, and Firefox draws with WebGL only on a screen."""
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1280x1100x24", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as screen:
        try:
            yield f":{int(screen.stdout.readline())}"
        finally:
            screen.terminate()


def _firefox(environment, _scratch):
    options = webdriver.FirefoxOptions()
    options.binary_location = shutil.which("firefox-esr")
    options.set_preference("webgl.force-enabled", True)
    options.set_preference("dom.w3c_touch_events.enabled", 1)
    service = webdriver.FirefoxService(shutil.which("geckodriver"), env=environment)
    return webdriver.Firefox(options, service), "touch"


def _webkit(environment, scratch):
    # Flutter throws on a language called "C".
    subprocess.run(["localedef", "-i", "en_US", "-f", "UTF-8", scratch / "en_US.UTF-8"], check=True)
    environment |= {"LOCPATH": str(scratch), "LANG": "en_US.UTF-8", "LC_ALL": "en_US.UTF-8"}
    options = webdriver.WebKitGTKOptions()
    options.binary_location = str(max(Path("/usr/lib").glob("*/webkit2gtk-4.*/MiniBrowser")))
    options.add_argument("--automation")
    service = webdriver.WebKitGTKService(shutil.which("WebKitWebDriver"), env=environment)
    return webdriver.WebKitGTK(options, service), "mouse"  # its driver has no touch


@contextmanager
def phone_in(engine, scratch):
    with _display() as display:
        environment = os.environ | {"DISPLAY": display, "HOME": str(scratch), "WAYLAND_DISPLAY": ""}
        driver, pointer = {"firefox": _firefox, "webkit": _webkit}[engine](environment, scratch)
        try:
            driver.set_window_size(500, 1000)
            yield DrivenPhone(driver, pointer)
        finally:
            driver.save_screenshot(scratch / "last.png")
            driver.quit()


class DrivenPhone(Player):
    def __init__(self, driver, pointer):
        self.driver, self._pointer = driver, pointer

    def until(self, what, script, *values, holds=bool):
        def answer(driver):
            found = driver.execute_script(script, *values)
            return found if holds(found) else None

        waiting = WebDriverWait(self.driver, _PATIENCE_SECONDS, 0.1, [JavascriptException])
        return waiting.until(answer, what)

    def sees(self, *texts):
        self.until(str(texts), _SCREEN, holds=lambda screen: all(text in screen for text in texts))

    def tap(self, *names):
        for name in names:
            spot = self.until(name, _MIDDLE_OF, pattern(name).pattern)
            before = self.driver.execute_script(_SCREEN)
            finger = ActionBuilder(self.driver, PointerInput(self._pointer, "finger"), duration=0)
            finger.pointer_action.move_to_location(*spot).pointer_down().pointer_up()
            finger.perform()
            self.until(f"{name} did nothing", _SCREEN, holds=before.__ne__)

    def reload(self):
        """Firefox's own refresh would go round the service worker."""
        self.driver.execute_script("window.isOld = true; setTimeout(() => location.reload())")
        self.until("reload", "return !window.isOld")

"""The built app in Chromium. Each test starts from a copy of one first visit's profile."""

import re
import shutil
from types import SimpleNamespace

import pytest
from PIL import Image
from playwright.sync_api import expect

from companion import cli
from companion.hosts.offline.build import build
from companion.hosts.offline.packages import own_code
from companion.store import Store
from tests.hosts.client import new_game
from tests.hosts.offline_site import (
    install,
    phone_with_profile,
    start,
    static_host,
    wait_for_app,
)
from tests.support.player import side_head

ANDROID = "Mozilla/5.0 (Linux; Android 14) AppleWebKit/537.36 Chrome/130.0.0.0 Mobile Safari/537.36"
NOTE_REQUESTS = """
window.asked = [];
Object.defineProperty(navigator, "platform", {value: "Linux armv81"});
navigator.vibrate = () => asked.push("vibrate");
navigator.storage.persist = async () => asked.push("persist");
navigator.wakeLock.request = async () => {
    asked.push("wake");
    throw new DOMException("refused", "NotAllowedError");
};
// On a phone, Flutter's accessibility switch heeds only a click in its very middle.
setInterval(() => document.querySelector("flt-semantics-placeholder")?.dispatchEvent(
    new MouseEvent("click", {clientX: innerWidth / 2, clientY: innerHeight / 2})), 50);
"""
# Keeps a transaction open, so that the app's own has to wait.
HOLD_DATABASE = """() => new Promise(holding => {
    indexedDB.open("meldbook").onsuccess = ({target}) => {
        const files = target.result.transaction("files", "readwrite").objectStore("files");
        const spin = () => { holding(); if (!window.letGo) files.count().onsuccess = spin; };
        files.count().onsuccess = spin;
    };
})"""
FILL_STORAGE = """() => {
    self.put = IDBObjectStore.prototype.put;
    IDBObjectStore.prototype.put = () => { throw new DOMException("", "QuotaExceededError"); };
}"""


@pytest.fixture(scope="module")
def visited(playwright, tmp_path_factory):
    """The app is under a sub-path, and its host is stopped after the visit."""
    root, profile = tmp_path_factory.mktemp("host"), tmp_path_factory.mktemp("profile")
    build(root / "cards")
    with static_host(root) as host:
        url = f"{host}/cards"
        with phone_with_profile(playwright, profile, url) as phone:
            install(phone).sees("Works without a connection")
            problems = phone.context.new_cdp_session(phone.page).send(
                "Page.getInstallabilityErrors"
            )
            assert problems == {"installabilityErrors": []}
            assert phone.page.evaluate("caches.match('bytecode/app.zip').then(Boolean)")
            assert not phone.outside_requests
    return SimpleNamespace(url=url, port=int(host.rpartition(":")[2]), profile=profile)


@pytest.fixture
def restart(playwright, visited, tmp_path):
    profile = shutil.copytree(visited.profile, tmp_path / "profile", symlinks=True)
    return lambda **options: phone_with_profile(playwright, profile, visited.url, **options)


def test_a_game_outlives_restarts_with_no_network_and_an_upgrade(restart, visited, tmp_path):
    with restart(offline=True) as phone:
        start(phone).start_game("Burraco", "Club Burraco")
        phone.score_totals({"Side A": 575, "Side B": 190})
        phone.sees("Side A: 575")
        assert not phone.outside_requests

    with restart(offline=True) as phone:
        start(phone)
        phone.sees(re.compile(r"Side A:? +575"))
        visit_the_rest(phone, tmp_path)
        assert not phone.outside_requests

    code, words = own_code(), "companion/words/en/hosts.toml"
    code[words] = code[words].replace(b"Works without a connection", b"The second build")
    build(tmp_path / "host" / "cards", code)
    with restart() as phone:
        start(phone).tap(re.compile(r"^Side A: 575"), "Score hand 2", "Total")
        phone.digits("4")
        with static_host(tmp_path / "host", visited.port):
            download_update(phone.page)
        phone.digits("5")
        phone.sees("Side A: +45")
        phone.tap("Back", "Back")
        with phone.page.expect_navigation():
            phone.control("A new version is ready.…").click()
        wait_for_app(phone.page)
        phone.page.evaluate("location.hash = '/'")
        phone.sees("The second build")
        phone.tap(re.compile(r"^Side A: 575"), "Continue hand 2")
        phone.sees("Side A: +45")
        assert len(phone.page.evaluate("caches.keys()")) == 1
        phone.page.evaluate("location.hash = '/history'")
        phone.sees("Zoë")


def visit_the_rest(phone, scratch):
    """The referee, the history, and backups out and in, ending on Home."""
    phone.tap("More", "Share the result")
    with phone.page.expect_download() as picture:
        phone.press("Save the picture")
    assert Image.open(picture.value.path()).width == 1080
    phone.tap("Back", "May we close?")
    phone.page.wait_for_url(re.compile("/referee"))
    phone.sees("Side A")
    phone.page.evaluate("location.hash = '/history'")
    phone.sees("History", "Club Burraco")
    phone.page.evaluate("location.hash = '/'")
    phone.tap("Back up your games.…")
    with phone.page.expect_download() as backup:
        phone.tap(re.compile("^Save a backup"))
    assert b"575" in backup.value.path().read_bytes()
    new_game(Store(scratch / "other"), "Zoë", "Bo", "Cy", "Di")
    assert cli.main(["export", str(scratch / "other.json"), "--data", str(scratch / "other")]) == 0
    with phone.page.expect_file_chooser() as chooser:
        phone.press("Restore a backup")
    chooser.value.set_files(scratch / "other.json")
    phone.sees("1 game was added")
    phone.page.evaluate("location.hash = '/'")
    phone.sees("New game")
    phone.misses("Back up your games")


def download_update(page):
    page.evaluate("""async () => {
        const registration = await navigator.serviceWorker.ready;
        await registration.update();
        while (!registration.waiting) await new Promise(done => setTimeout(done, 100));
    }""")


def test_saved_means_stored_and_a_second_tab_waits(restart):
    with restart(offline=True, user_agent=ANDROID) as phone:
        phone.context.add_init_script(NOTE_REQUESTS)
        start(phone).start_game("Burraco", "Club Burraco")
        phone.tap("Score hand 1", "Total")
        phone.digits("575")
        phone.tap(side_head("Side B"))
        phone.digits("190")
        phone.page.wait_for_function("['persist', 'wake', 'vibrate'].every(a => asked.includes(a))")

        (python,) = phone.page.workers
        python.evaluate(FILL_STORAGE)
        phone.tap("Save hand")
        phone.sees("Not saved: the storage is full", "Side A: +575")
        python.evaluate("() => { IDBObjectStore.prototype.put = self.put; }")

        phone.page.evaluate(HOLD_DATABASE)
        phone.press("Save hand")
        second = phone.context.new_page()
        second.goto(f"{phone.url}/")
        expect(second.locator(".cover")).to_contain_text("already open in another tab")
        assert "/sheet/" in phone.page.url
        phone.page.evaluate("window.letGo = true")
        phone.sees("Side A: 575")

        with second.expect_navigation():
            phone.page.close()
        phone.page = second
        wait_for_app(second)
        phone.sees(re.compile(r"Side A:? +575"))

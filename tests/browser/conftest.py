import os

import pytest
from playwright.sync_api import sync_playwright

from tests.browser.phone import Phone, find_chromium, launch
from tests.support.server import Server

NO_CHROMIUM = "Browser tests need Chromium or Chrome on PATH, such as `apt install chromium`."


@pytest.fixture(scope="session")
def playwright():
    if not find_chromium():
        (pytest.fail if os.environ.get("CI") else pytest.skip)(NO_CHROMIUM)
    with sync_playwright() as driver:
        yield driver


@pytest.fixture(scope="session")
def browser(playwright):
    with launch(playwright) as chromium:
        yield chromium


@pytest.fixture
def data(tmp_path):
    """The server's data folder. Override this, or fill it before asking for `server`."""
    return tmp_path / "data"


@pytest.fixture
def server(data):
    running = Server(data).start()
    yield running
    running.kill()
    assert not running.faults()


@pytest.fixture
def new_phone(browser, server, tmp_path):
    phones = []

    def make(**options):
        phones.append(Phone.of(browser, server.url, **options))
        return phones[-1]

    yield make
    for at, phone in enumerate(phones):
        # The last thing on screen, for whoever has to read a failure.
        phone.page.screenshot(path=tmp_path / f"phone-{at}.png")
        phone.context.close()
        assert not phone.outside_requests


@pytest.fixture
def phone(new_phone):
    return new_phone().open()

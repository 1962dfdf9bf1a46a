"""Starts the app in the browser's Python worker; web/worker.js is the other half."""

import errno
import gc
from pathlib import Path

import flet as ft

from companion.store import SETTINGS, Store
from companion.ui.screens.root.page import open_page
from companion.ui.screens.root.router import load_screen
from companion.ui.shell import routes
from companion.ui.shell.host import Host, Install
from companion.ui.shell.session import Session
from companion.words import Words, best_language, catalog

FOLDER = Path("/meldbook")


async def main() -> None:
    import meldbook_js as browser

    def words() -> Words:
        return Words(best_language((store.get(SETTINGS).language, *host.locales)))

    async def persist(names: list[str]) -> None:
        failure = await browser.persist(str(FOLDER), "\n".join(names))
        if failure == "QuotaExceededError":
            raise OSError(errno.ENOSPC, failure)
        if failure:
            raise OSError(errno.EIO, words()("offline.storage_refused"))

    async def restart() -> None:
        await store.flush()
        browser.restart()

    async def show(page: ft.Page) -> None:
        await open_page(store, page, host)
        browser.shown()
        page.run_task(follow_install, page.data)

    async def follow_install(session: Session) -> None:
        while True:
            host.install = Install(await browser.installOtherThan(str(host.install)))
            session.refresh()

    await browser.restore(str(FOLDER))
    store = Store(FOLDER, persist=persist)
    host = Host(
        install=Install(browser.install()),
        locales=tuple(browser.languages),
        restart=restart,
        address=browser.address,
    )
    # Work that would otherwise wait for the page's first message.
    catalog(words().language)
    load_screen(routes.HOME)
    gc.freeze()  # or each full collection walks the libraries, and stalls a tap
    ft.run(show)

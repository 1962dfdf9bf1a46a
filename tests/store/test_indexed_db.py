"""The browser's store, against a stand-in for IndexedDB that can be slow or full."""

import asyncio
import errno
import functools
import json
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest

from companion.model.values import now
from companion.play import edits
from companion.store import HOUSE_RULES, Store
from companion.store.protocols import ALERTS
from companion.ui.screens.home.on_the_phone import backup_is_due
from tests.hosts.client import new_game
from tests.support.browser_storage import BrowserStorage


class Browser(BrowserStorage):
    def __init__(self, folder):
        super().__init__(folder)
        self.game = new_game(self.store, *"ABCD").id

    def kept_game(self):
        return json.loads(self.kept[f"games/{self.game}.json"])["_default"]["1"]["value"]

    def save(self):
        return self.store.commit_game(self.game, lambda record: edits.save_hand(record, 1, now()))

    def rename(self, name):
        self.store.change_game(self.game, lambda old: old.model_copy(update={"rules_name": name}))


def in_a_loop(test):
    @functools.wraps(test)
    def run(tmp_path):
        # On a thread of its own, because Playwright keeps a loop running on this one.
        with ThreadPoolExecutor(1) as thread:
            thread.submit(asyncio.run, test(tmp_path)).result()

    return run


async def settle():
    for _ in range(20):
        await asyncio.sleep(0)


@in_a_loop
async def test_a_hand_is_seen_only_once_stored_and_a_tap_meanwhile_is_kept(tmp_path):
    browser = Browser(tmp_path)
    browser.open.clear()
    twice = asyncio.gather(browser.save(), browser.save())
    await settle()
    assert not twice.done() and not browser.store.game(browser.game).marks
    browser.rename("tapped")
    browser.open.set()
    await twice
    assert len(browser.store.game(browser.game).marks) == len(browser.kept_game()["marks"]) == 1
    assert browser.kept_game()["rules_name"] == "tapped"


@in_a_loop
async def test_a_failed_save_is_not_stored_later_behind_the_players_back(tmp_path):
    browser = Browser(tmp_path)
    browser.full = True
    with pytest.raises(OSError, match="full"):
        await browser.save()
    browser.full = False
    await browser.store.flush()
    assert "marks" not in browser.kept_game()
    assert not browser.store.game(browser.game).marks


@in_a_loop
async def test_every_other_write_is_copied_and_a_failure_shows_until_it_is(tmp_path):
    browser = Browser(tmp_path)
    await settle()
    assert {"settings.json", "players.json"} < browser.kept.keys()
    told = []
    browser.store.listen(lambda _: told.append(browser.store.save_error), [ALERTS])
    browser.full = True
    browser.rename("draft")
    await settle()
    assert told[-1].errno == errno.ENOSPC
    browser.full = False
    browser.store.retry_saves()
    await settle()
    assert told[-1] is None
    assert browser.kept_game()["rules_name"] == "draft"


@in_a_loop
async def test_a_damaged_file_is_set_aside_in_the_copy_too(tmp_path):
    browser = Browser(tmp_path)
    (tmp_path / "house_rules.json").write_text("{")
    browser.store.get(HOUSE_RULES)
    await settle()
    assert browser.kept["house_rules.json"] is None
    assert browser.kept[browser.store.notices[0].file] == "{"


def test_a_backup_is_asked_for_once_there_is_a_hand_and_then_now_and_then(tmp_path):
    empty = new_game(Store(tmp_path), *"ABCD")
    played = edits.save_hand(empty, 1, now())
    assert not backup_is_due(None, None) and not backup_is_due(empty, None)
    assert backup_is_due(played, None)
    assert not backup_is_due(played, now() - timedelta(days=13))
    assert backup_is_due(played, now() - timedelta(days=15))

"""The offline app while its storage is slow or full, and a link that comes during a restore."""

import asyncio
from contextlib import closing

import pytest

from companion.history import work
from companion.store import Store
from companion.ui.shell import routes
from companion.ui.shell.host import Install
from tests.support.browser_storage import BrowserStorage
from tests.support.making import stored_game, totals_hand
from tests.support.phone import Room
from tests.support.phones import link_of
from tests.support.player import side_head
from tests.support.samples import TABLE, archive_of, backup_of


def in_its_loop(room, action):
    async def run():
        return action()

    return room.run(run())


@pytest.fixture
def storage(tmp_path):
    return BrowserStorage(tmp_path / "memory")


@pytest.fixture
def offline(storage):
    with closing(Room(storage.store)) as room:
        yield room


def typed_past_game(room):
    phone = room.phone(routes.ADD_PAST(), install=Install.READY)
    phone.tap("Burraco", "Club Burraco.…")
    typed = {"Date": "2025-01-09", "Player 1": "Max", "Player 2": "Lia"}
    for label, value in (typed | {"Total: Max": "2100", "Total: Lia": "1600"}).items():
        phone.fill(label, value)
    return phone


def test_a_past_game_that_was_not_saved_is_not_added_again(offline, storage):
    phone = typed_past_game(offline)
    storage.full = True
    phone.tap("Add this game").sees("Not saved: the storage is full")
    assert not phone.field("Total: Max").get("value")
    storage.full = False
    phone.tap("Try saving again")
    assert len(storage.restarted().game_ids()) == 1


def test_a_second_tap_while_a_past_game_is_being_stored_adds_nothing(offline, storage):
    phone = typed_past_game(offline)
    in_its_loop(offline, storage.open.clear)
    for _ in range(2):
        phone.seconds += 0.5
        phone.click_without_waiting(phone.control("Add this game"))
    in_its_loop(offline, storage.open.set)
    assert len(storage.restarted().game_ids()) == 1


def test_an_undo_that_was_not_saved_is_tried_again_and_spares_the_import_before(offline, storage):
    phone = offline.phone(routes.IMPORT(), install=Install.READY)
    for row in ("2025-01-14,Al & Bo,Cy & Di,2100,900", "2025-02-14,Al & Bo,Cy & Di,700,2300"):
        phone.fill("Paste rows", f"Date,Team 1,Team 2,Score 1,Score 2\n{row}")
        phone.tap("Read the rows")
        if not storage.store.game_ids():
            phone.tap("Burraco", "Club Burraco.…")
        phone.tap("Add 1 game")
    storage.full = True
    phone.tap("Undo the last import…").sees("Not saved")
    storage.full = False
    phone.tap("Undo the last import…")
    assert [game.day for game in archive_of(storage.restarted()).oldest_first] == ["2025-01-14"]


def test_history_that_was_opened_during_a_save_has_the_hand_after_a_restart(offline, storage):
    game = in_its_loop(
        offline, lambda: stored_game(storage.store, names=TABLE, hands=[totals_hand(1500, 300)])
    )
    phone = offline.phone(routes.GAME(game.id), install=Install.READY)
    phone.tap("Score hand 2", "Total").digits("575")
    phone.tap(side_head("Bruno & Dino")).digits("190")
    in_its_loop(offline, storage.open.clear)
    phone.seconds += 1
    phone.click_without_waiting(phone.control("Save hand"))
    phone.visit(routes.HISTORY()).visit(routes.SETTINGS())
    in_its_loop(offline, storage.open.set)
    (summary,) = archive_of(storage.restarted()).oldest_first
    assert summary.gains == (1500, 300, 575, 190)


def test_a_link_that_is_opened_during_a_restore_is_offered_after_it(room, tmp_path, monkeypatch):
    old, friend = Store(tmp_path / "old"), Store(tmp_path / "friend")
    for _ in range(3):
        stored_game(old, names=TABLE, hands=[totals_hand(100, 50)])
    sent = stored_game(friend, names=("Eva", "Ugo", "Lia", "Max"), hands=[totals_hand(777, 50)])
    phone, goes_on = room.phone(routes.RECEIVE()), asyncio.Event()
    phone.pick(phone.session.words("receive.pick"), backup_of(old))

    async def slowly(job, show):
        await goes_on.wait()
        return await work.in_slices(job, show)

    monkeypatch.setattr("companion.ui.widgets.long_work.in_slices", slowly)
    phone.seconds += 1
    phone.click_without_waiting(phone.control("Take it in"))
    phone.visit(link_of(friend, sent)[1:])
    in_its_loop(room, goes_on.set)
    phone.sees("Eva & Lia 777")
    phone.tap("Take it in")
    assert len(room.store.game_ids()) == 4


def test_an_import_that_filled_the_storage_can_be_undone(offline, storage):
    phone = offline.phone(routes.IMPORT(), install=Install.READY)
    phone.fill("Paste rows", "Date,Team 1,Team 2,Score 1,Score 2\n2025-01-14,Al,Bo,2100,900")
    phone.tap("Read the rows", "Burraco", "Club Burraco.…")
    storage.full = True
    phone.tap("Add 1 game", "Cancel", "Undo the last import…")
    assert not storage.store.game_ids()

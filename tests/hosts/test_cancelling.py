"""Cancelling a shared table's links: which stop, which stay, and what open pages are told."""

import errno
from contextlib import ExitStack

import pytest
from websockets.exceptions import ConnectionClosed

from companion.hosts.admitted_socket import CANCELLED
from companion.hosts.table import TABLE_KEY, SharedTable
from companion.store import Store, files
from companion.store.games import rematch
from companion.store.nights import open_match
from companion.ui.shell import routes
from tests.hosts.client import PATIENCE, get, socket_opens
from tests.support.making import stored_game, stored_night, totals_hand
from tests.support.server import Server
from tests.support.tapping import Tapper, tapper

CONFIRM = "Yes, cancel them"


@pytest.fixture
def links(store):
    return SharedTable.of(store, "")


def paths_of(links, record):
    return [links.guest_link(route, record.id) for route in (routes.PLAY, routes.WATCH)]


def working(store, paths):
    """As a restarted server would have it."""
    restarted = SharedTable.of(Store(store.folder), "")
    return [path for path in paths if restarted.guest(path)]


def test_a_games_codes_go_with_those_that_lead_to_it_and_no_others(room, store, links):
    first = stored_game(store, hands=[totals_hand(2100, 0)])
    second, other = rematch(store, first), stored_game(store)
    owner, old = room.phone(routes.SHARED_TABLE(second.id), table=links), []
    others = paths_of(links, other)
    for _ in range(2):
        old += [*paths_of(links, first), *paths_of(links, second)]
        owner.sees(links.guest_link(routes.PLAY, second.id))
        owner.misses(links.key)
        owner.tap("Cancel this game's codes", "Keep them")
        assert working(store, old) == old[-4:]
        room.run(links.cancel(store, second.id))
        new = paths_of(links, second)
        assert working(store, [*old, *new, *others]) == [*new, *others]
        owner.reload()


def test_a_nights_codes_go_with_its_matches_own(room, store, links):
    night, other = stored_night(store), stored_night(store)
    match = open_match(store, night, 1, night.event.rounds[0].matches[0])
    old, others = (
        [links.guest_link(routes.WALL, each.id), links.guest_link(routes.CLUB_TABLE, each.id, 1)]
        for each in (night, other)
    )
    old += paths_of(links, match)
    room.phone(routes.NIGHT_CODES(night.id), table=links).control("Cancel this night's codes")
    room.run(links.cancel(store, night.id))
    new = links.guest_link(routes.CLUB_TABLE, night.id, 1)
    assert working(store, [*old, new, *others]) == [new, *others]


def test_a_cancellation_that_cannot_be_stored_is_not_shown_as_done(room, store, links, monkeypatch):
    def full(*_):
        raise OSError(errno.ENOSPC, "full")

    owner, key = room.phone(routes.SHARED_TABLE(stored_game(store).id), table=links), links.key
    monkeypatch.setattr(files, "write_atomically", full)
    owner.tap("Cancel all links", CONFIRM)
    owner.sees("full")
    owner.misses("All links are cancelled")
    assert links.key == key


def test_a_key_that_guests_were_given_is_replaced_once(store):
    (store.folder / TABLE_KEY.file).parent.mkdir(exist_ok=True)
    stored = '{"_default": {"1": {"format": 2, "value": {"key": "0123456789abcdef"}}}}'
    (store.folder / TABLE_KEY.file).write_text(stored)
    links = SharedTable.of(store, "")
    assert not links.admits("0123456789abcdef")
    assert working(store, [f"/wall/{'a' * 32}/7ab628ebc9830e6999abfb034b0a5e81"]) == []
    assert SharedTable.of(Store(store.folder), "").key == links.key


def close_code(page):
    with pytest.raises(ConnectionClosed) as closed:
        while True:
            page.socket.recv(PATIENCE)
    return closed.value.rcvd.code


def confirm(owner, button, question):
    owner.send_tap(button)
    owner.page.messages.clear()
    Tapper(owner.page, question).send_tap(CONFIRM)


def test_open_pages_are_shut_and_the_one_that_cancelled_is_given_the_new_key(store):
    game, other = (stored_game(store, names=(name,)) for name in ("Anna", "Otto"))
    server = Server(store.folder, "--lan", "--host", "127.0.0.1").start()
    links, ws = SharedTable.of(store, server.url), f"{server.url}/ws"
    cookie = f"{links.cookie_name}={links.key}"
    with ExitStack() as stack:
        stack.callback(server.kill)

        def opened(url, shown, route="/", **headers):
            return stack.enter_context(tapper(url, route, shown, **headers))

        played, watched = paths_of(links, game)
        guest, watcher = (opened(f"{link}/ws", "Anna") for link in (played, watched))
        neighbour = opened(f"{paths_of(links, other)[0]}/ws", "Score hand 1")
        whole = opened(ws, "Anna", Cookie=cookie)
        owner = opened(ws, "Cancel all links", routes.SHARED_TABLE(game.id), Cookie=cookie)

        confirm(owner, "Cancel this game's codes", CONFIRM)
        assert [close_code(each.page) for each in (guest, watcher)] == [CANCELLED] * 2
        owner.page.hears("The old codes are cancelled")
        neighbour.send_tap("Score hand 1")
        neighbour.page.hears("Save hand")

        owner = opened(ws, "Cancel all links", routes.SHARED_TABLE(game.id), Cookie=cookie)
        confirm(owner, "Cancel all links", CONFIRM)
        assert [close_code(each.page) for each in (neighbour, whole)] == [CANCELLED] * 2
        while isinstance(new_key := owner.page.socket.recv(PATIENCE), bytes):
            pass
        assert server.read_link().link == f"{server.url}/?key={new_key}"
        assert get(server.link)[0].status == 303

        for address in (played, links.link(routes.GAME(game.id)), server.url):
            response, body = get(address, Cookie=cookie)
            assert response.status == 403
            assert b"This link has been cancelled" in body
        assert not socket_opens(ws, Cookie=cookie)
        assert not socket_opens(f"{played}/ws")
    assert not server.faults()

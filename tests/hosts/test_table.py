"""Who gets in to a shared table, and what a watch link gives."""

import re
from types import SimpleNamespace

import ifaddr
import pytest
import segno

from companion.hosts import lan
from companion.hosts.table import SharedTable
from companion.play import edits
from companion.store import Store
from companion.store.data_files import SETTINGS
from companion.store.watching import WatchedGame
from companion.ui.shell import routes
from tests.hosts.client import get, new_game, open_page, socket_opens
from tests.support.making import stored_night
from tests.support.server import Server

GAME_LINKS = (routes.PLAY, routes.WATCH)


@pytest.fixture(scope="module")
def table(tmp_path_factory):
    store = Store(tmp_path_factory.mktemp("table") / "data")
    other = new_game(store, "Secret", "Hidden", "Unseen", "Private")
    game = new_game(store, "Anna", "Bo", "Cy", "Di")
    night = stored_night(store)
    server = Server(store.folder, "--lan", "--host", "127.0.0.1").start()
    links = SharedTable.of(store, server.url)
    yield SimpleNamespace(
        server=server, url=server.url, links=links, game=game, other=other, night=night
    )
    server.kill()
    assert not server.faults()


def test_the_printed_link_leads_into_the_game_in_play(table):
    response, _ = get(table.server.link)
    assert response.getheader("location") == routes.GAME(table.game.id)
    assert "httponly" in response.getheader("set-cookie").lower()
    cookie = response.getheader("set-cookie").partition(";")[0]
    assert get(table.url, Cookie=cookie)[0].status == 200
    with open_page(f"{table.url}/ws", routes.GAME(table.game.id), Cookie=cookie) as page:
        page.hears("Anna")
    assert not socket_opens(f"{table.url}/ws", Cookie=cookie, Origin="http://other.example")


@pytest.mark.parametrize("key", ["", "0" * 32, "%C3%A9"])
def test_without_the_key_there_is_no_page_and_no_websocket(table, key):
    cookie = f"{table.links.cookie_name}={key}"
    for route in ("/", routes.GAME(table.game.id), *(r(table.game.id, key) for r in GAME_LINKS)):
        response, body = get(f"{table.url}{route}?key={key}", Cookie=cookie)
        assert (response.status, response.getheader("set-cookie")) == (403, None)
        assert b"for a new QR code" in body
        assert not socket_opens(f"{table.url}{route.rstrip('/')}/ws", Cookie=cookie)


def test_the_data_folder_is_never_served(table):
    for name in ("table_key.json", "settings.json", f"games/{table.game.id}.json"):
        assert (table.server.folder / name).is_file()
        assert get(f"{table.url}/{name}")[0].status == 404


def test_a_visitor_with_no_key_is_told_how_to_join(table):
    response, body = get(table.url)
    assert response.status == 403
    assert b"To join this table" in body


@pytest.mark.parametrize(("route", "other_route"), [GAME_LINKS, GAME_LINKS[::-1]])
def test_a_games_key_opens_nothing_else(table, route, other_route):
    link = table.links.guest_link(route, table.game.id)
    key = link.rpartition("/")[2]
    assert get(link)[0].status == 200
    assert get(f"{table.url}/?key={key}")[0].status == 403
    assert not socket_opens(f"{table.url}/ws", Cookie=f"{table.links.cookie_name}={key}")
    for address in (route(table.other.id, key), other_route(table.game.id, key)):
        assert not socket_opens(f"{table.url}{address}/ws")


def test_a_watch_page_shows_its_game_whatever_address_it_asks_for(table):
    def stored():
        return {path: path.read_bytes() for path in table.server.folder.rglob("*.json")}

    before, elsewhere = stored(), routes.GAME(table.other.id)
    with open_page(f"{table.links.guest_link(routes.WATCH, table.game.id)}/ws", elsewhere) as page:
        page.hears("Anna")
        for route in (routes.HOME(), elsewhere, routes.SHARED_TABLE(table.game.id)):
            page.event("route_change", route=route)
        page.socket.send(b"")
        while frame := page.socket.recv():
            page.receive(frame)
    assert not re.search(f"Secret|on_click|{table.links.key}", str(page.messages))
    assert stored() == before


def test_a_watch_page_is_given_a_store_with_one_game_that_takes_no_change(tmp_path):
    store = Store(tmp_path)
    other, game = new_game(store, *"ABCD"), new_game(store, *"EFGH")
    watching = WatchedGame(store, game.id)
    assert (watching.game(game.id), watching.game(other.id)) == (game, None)
    assert watching.get(SETTINGS).open_games == ()
    assert {name for name in dir(watching) if name[0] != "_"} == {
        "game",
        "game_ids",
        "latest",
        "get",
        "listen",
    }
    store.put_game(edits.set_deleted(game, True))
    assert watching.game(game.id) is None


def test_each_folder_has_a_key_of_its_own_that_lasts(tmp_path):
    first, again, second = (SharedTable.of(Store(tmp_path / name), "").key for name in "aab")
    assert first == again != second
    assert len(bytes.fromhex(first)) >= 16


def test_the_printed_code_is_the_links(capsys):
    link = "http://127.0.0.1:8550/?key=" + "ab" * 16
    lan.print_code(link)
    rows = []
    for line in capsys.readouterr().out.splitlines():
        rows += [[int(block not in light) for block in line] for light in ("█▀", "█▄")]
    assert rows[:-1] == [list(row) for row in segno.make_qr(link).matrix_iter()]


def test_the_wifi_address_is_preferred(monkeypatch):
    listed = {
        "lo": "127.0.0.1",
        "docker0": "172.17.0.1",
        "vboxnet0": "192.168.56.1",
        "eth0": "169.254.3.4",
        "eth1": "10.0.0.7",
        "wlan0": "192.168.1.20",
    }
    adapters = [ifaddr.Adapter(n, n, [ifaddr.IP(ip, 24, n)]) for n, ip in listed.items()]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)
    assert lan.reachable_at("0.0.0.0") == ["192.168.1.20", "10.0.0.7", "192.168.56.1", "172.17.0.1"]
    assert lan.reachable_at("127.0.0.1") == ["127.0.0.1"]
    del adapters[1:]
    assert lan.reachable_at("0.0.0.0") == []


def test_a_club_tables_key_opens_its_own_match_alone(table):
    night = table.night.id
    link, wall = (
        table.links.guest_link(routes.CLUB_TABLE, night, 2),
        table.links.guest_link(routes.WALL, night),
    )
    with open_page(f"{link}/ws", routes.GAME(table.other.id)) as page:
        page.hears("A4")
        assert not re.search(f"Secret|{table.links.key}", str(page.messages))
        assert not page.has_heard("A1")
    with open_page(f"{wall}/ws") as page:
        page.hears("A7")
    for key in (link.rpartition("/")[2], wall.rpartition("/")[2]):
        others = [routes.CLUB_TABLE(night, 1, key), routes.WATCH(night, key), f"/?key={key}"]
        others += (
            [routes.WALL(night, key)] if link.endswith(key) else [routes.CLUB_TABLE(night, 2, key)]
        )
        for address in others:
            cookie = f"{table.links.cookie_name}={key}"
            assert get(table.url + address, Cookie=cookie)[0].status == 403
            assert not socket_opens(
                f"{table.url}{address.partition('?')[0].rstrip('/')}/ws", Cookie=cookie
            )

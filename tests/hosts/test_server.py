import errno
import gc
import socket
import subprocess
import threading
import time

import pytest

from companion import cli
from companion.hosts.server import address_of, listen, serve
from companion.store import Store, files
from companion.ui.shell import routes
from companion.ui.shell.session import Session
from tests.hosts.client import PATIENCE, get, new_game, open_page, socket_opens, socket_to
from tests.support.server import MELDBOOK, Server


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    running = Server(tmp_path_factory.mktemp("server") / "data").start()
    yield running
    running.kill()
    assert not running.faults()


def test_our_own_page_is_served_and_no_other_site_may_read_or_frame_it(server):
    response, _ = get(server.url)
    assert response.status == 200
    assert response.getheader("access-control-allow-origin") is None
    assert response.getheader("x-frame-options") == "DENY"
    assert socket_opens(f"{server.url}/ws", Origin=server.url)


@pytest.mark.parametrize("origin", ["http://other.example", "http://127.0.0.1:1", "null"])
def test_a_foreign_origin_is_refused(server, origin):
    assert not socket_opens(f"{server.url}/ws", Origin=origin)
    assert get(server.url, Origin=origin)[0].status == 403


@pytest.mark.parametrize(("name", "status"), [("localhost", 101), ("other.example", 403)])
def test_a_foreign_host_is_refused(server, name, status):
    host = f"{name}:{server.port}"
    handshake = {
        "Connection": "Upgrade",
        "Upgrade": "websocket",
        "Sec-WebSocket-Version": "13",
        "Sec-WebSocket-Key": "A" * 22 + "==",
    }
    answer, _ = get(f"{server.url}/ws", Host=host, Origin=f"http://{host}", **handshake)
    assert answer.status == status
    assert get(server.url, Host=host)[0].status == (403 if status == 403 else 200)


def test_a_heartbeat_is_answered(server):
    with socket_to(f"{server.url}/ws") as page:
        page.send(b"")
        assert page.recv(PATIENCE) == b""


def test_a_second_copy_is_turned_away(server):
    command = [*MELDBOOK, "serve", "--port", "0", "--data", server.folder]
    second = subprocess.run(command, capture_output=True, text=True, timeout=PATIENCE)
    assert second.returncode == 1
    assert f"already running with the games in {server.folder}" in second.stderr
    assert get(server.url)[0].status == 200


def refusal(capsys, *arguments):
    assert cli.main(list(map(str, arguments))) == 1
    return capsys.readouterr().err


def test_a_read_only_folder_is_named(tmp_path, capsys, monkeypatch):
    # Injected, because tests may run as root, whom no permission stops.
    def refuse(*_):
        raise OSError(errno.EROFS, "Read-only file system")

    monkeypatch.setattr(files, "write_atomically", refuse)
    said = refusal(capsys, "serve", "--port", 0, "--data", tmp_path)
    assert said == f"Cannot use the folder {tmp_path}: Read-only file system.\n"


def test_a_file_in_place_of_the_folder_is_named(tmp_path, capsys):
    (tmp_path / "file").touch()
    assert "Cannot use the folder" in refusal(capsys, "serve", "--data", tmp_path / "file")


def test_a_port_in_use_is_named(tmp_path, capsys):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert f"port {port}" in refusal(capsys, "serve", "--port", port, "--data", tmp_path)


def test_other_devices_are_served_only_with_lan(tmp_path, capsys, monkeypatch):
    monkeypatch.setattr(cli.commands, "_listener", lambda *_: pytest.fail("it went on to listen"))
    assert "use --lan" in refusal(capsys, "serve", "--host", "0.0.0.0", "--data", tmp_path)


def test_closed_pages_are_let_go(tmp_path):
    store, listener, servers = Store(tmp_path), listen("127.0.0.1", 0), []
    game = new_game(store, "Anna", "Bo", "Cy", "Di")
    address = f"{address_of(listener)}/ws"

    def pages_held():
        gc.collect()
        return sum(type(held) is Session and held.store is store for held in gc.get_objects())

    thread = threading.Thread(target=serve, args=(store, listener, servers.append))
    thread.start()
    try:
        for _ in range(10):
            with open_page(address, routes.SHEET(game.id, 1)) as page:
                page.hears("Anna")
                assert store._listeners
            with open_page(address):
                pass  # gone before it is drawn
            with socket_to(address):
                pass  # gone before it says anything
        assert pages_held()
        deadline = time.monotonic() + PATIENCE
        while pages_held() and time.monotonic() < deadline:
            time.sleep(1)
        assert not pages_held()
        assert not store._listeners
        assert not servers[0].server_state.tasks
    finally:
        servers[0].should_exit = True
        thread.join()

"""`meldbook` with no command. Flet's window client is always a stand-in, never downloaded."""

import os
import re
import signal
import socket
import subprocess
import sys

import flet as ft
import pytest

from companion import cli
from companion.hosts import native, window
from companion.store.folder import exclusive
from companion.words import Words
from tests.hosts.client import PATIENCE, get

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the stand-ins are for Linux")

MELDBOOK_WITH_CLIENT = """
import pathlib, sys, tarfile, urllib.error, flet_desktop
from companion import cli

def client():
    {answer}

flet_desktop.ensure_client_cached = client
cli.commands.DEFAULT_PORT = 0
sys.exit(cli.main())
"""
BROWSER = """
import http.client, sys
address = next(flag for flag in sys.argv if flag.startswith("--app=")).partition("//")[2]
server = http.client.HTTPConnection(address)
server.request("GET", "/")
open(sys.argv[0] + ".saw", "wb").write(server.getresponse().read())
"""


def program(path, code):
    path.parent.mkdir(exist_ok=True)
    path.write_text(f"#!{sys.executable}\n{code}")
    path.chmod(0o755)


def meldbook(tmp_path, client, **environment):
    return subprocess.Popen(
        [sys.executable, "-c", MELDBOOK_WITH_CLIENT.format(answer=client), "--data", "data"],
        cwd=tmp_path,
        env={"PATH": str(tmp_path), "HOME": str(tmp_path), **environment},
        stdout=subprocess.PIPE,
        text=True,
    )


def test_with_no_display_it_serves_and_prints_its_address(tmp_path):
    with meldbook(tmp_path, "sys.exit('it asked for the client')") as app:
        try:
            address = re.search(r"http://127\.0\.0\.1:\d+", app.stdout.readline())[0]
            assert b"<title>Meldbook" in get(address)[1]
        finally:
            app.kill()


@pytest.mark.parametrize(
    "client",
    [
        "raise urllib.error.URLError('no network')",
        "raise tarfile.ReadError('not an archive')",
        "return pathlib.Path.cwd()",  # one that is there, but exits at once
    ],
)
def test_without_flets_window_a_browser_window_opens_and_closing_it_ends_the_app(tmp_path, client):
    program(tmp_path / "chromium", BROWSER)
    program(tmp_path / "flet" / "flet", "open('client.ran', 'w'); raise SystemExit(127)")
    with meldbook(tmp_path, client, DISPLAY=":none") as app:
        try:
            assert app.wait(PATIENCE) == 0
        finally:
            app.kill()
    assert b"<title>Meldbook" in (tmp_path / "chromium.saw").read_bytes()
    assert (tmp_path / "client.ran").exists() == client.startswith("return")


def test_with_no_known_browser_the_default_one_opens(tmp_path, monkeypatch):
    opened = []
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setattr(window.webbrowser, "open", opened.append)
    window.open_browser_window("http://127.0.0.1:1", tmp_path, lambda: pytest.fail("closed"))
    assert opened == ["http://127.0.0.1:1"]


def test_a_native_build_keeps_games_in_its_own_folder_and_runs_once(tmp_path, monkeypatch):
    started = []
    monkeypatch.setitem(os.environ, "FLET_APP_STORAGE_DATA", str(tmp_path))
    monkeypatch.setattr(ft, "run", lambda main, **_: started.append(main.args[0]))
    native.run()
    with exclusive(tmp_path):
        native.run()
    store, message = started
    assert store.folder == tmp_path
    assert "already running" in message


def test_a_stalled_download_of_the_client_gives_up(monkeypatch):
    def download():
        with socket.create_connection(silent.getsockname()) as connection:
            connection.recv(1)

    monkeypatch.setenv("DISPLAY", ":none")
    monkeypatch.setattr(window, "_PATIENCE_SECONDS", 0.05)
    monkeypatch.setattr("flet_desktop.ensure_client_cached", download)
    with socket.create_server(("127.0.0.1", 0)) as silent:
        assert not window.native_client_ready()
    assert socket.getdefaulttimeout() is None


def test_ctrl_c_works_again_after_flets_window_has_failed(monkeypatch, store):
    before = signal.getsignal(signal.SIGINT)
    monkeypatch.setattr(ft, "run", lambda *_, **__: signal.signal(signal.SIGINT, signal.SIG_IGN))
    assert not window.run_native(store)
    assert signal.getsignal(signal.SIGINT) is before


@pytest.mark.parametrize(
    ("name", "language"),
    [
        ("Spanish_Mexico", "es"),
        ("Portuguese_Brazil", "pt"),
        ("Estonian_Estonia", "en"),
        ("it_IT", "it"),
        (None, "en"),
    ],
)
def test_a_command_speaks_the_systems_language(name, language, monkeypatch, capsys, tmp_path):
    monkeypatch.setattr("locale.getlocale", lambda: (name, "1252"))
    assert cli.main(["export", str(tmp_path / "b.json"), "--data", str(tmp_path / "none")]) == 1
    assert capsys.readouterr().err.strip() == Words(language)(
        "backup.no_data", folder=str(tmp_path / "none")
    )

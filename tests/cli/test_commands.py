"""`meldbook export` and `meldbook import`."""

import os
import shutil
import subprocess
import sys
from functools import partial

import pytest

from companion.cli import backups, main
from companion.store import EVENINGS, Store
from companion.store.folder import exclusive
from companion.store.store import game_file
from tests.support.samples import (
    DATA,
    backup_of,
    everything_in,
    files_in,
    restore,
    totals,
    with_hand,
)
from tests.support.server import MELDBOOK


@pytest.fixture
def meldbook(capsys, monkeypatch):
    monkeypatch.setattr("companion.cli.commands.best_language", lambda _: "en")

    def run(command, file, folder):
        status = main([command, str(file), "--data", str(folder)])
        return status, "".join(capsys.readouterr())

    return run


def test_out_and_in(meldbook, store, games, tmp_path):
    file, other = tmp_path / "cópia.json", Store(tmp_path / "new" / "data")
    assert meldbook("export", file, store.folder) == (0, f"Wrote 5 games to {file}.\n")
    told = "5 games were added.\n4 players were added.\n"
    assert meldbook("import", file, other.folder) == (0, told)
    assert everything_in(other) == everything_in(store)


def test_long_work_shows_progress(meldbook, tmp_path, monkeypatch):
    monkeypatch.setattr(backups, "_SECONDS_BETWEEN_LINES", 0)
    _, told = meldbook("import", DATA / "backup-v1.json", tmp_path)
    assert "Checking the backup: 3 of 17" in told
    assert "Restoring the games: 16 of 17" in told


def test_beside_a_running_app_export_only_reads_and_import_waits(meldbook, store, games, tmp_path):
    folder, file, damaged = store.folder, tmp_path / "out.json", game_file(games["open"].id)
    (folder / damaged).write_text("{")
    before = files_in(folder)
    with exclusive(folder):
        status, told = meldbook("export", file, folder)
        assert (status, told.splitlines()[-1].endswith(damaged)) == (1, True)
        status, told = meldbook("import", file, folder)
        assert (status, "already running" in told) == (1, True)
    assert files_in(folder) == before
    assert restore(Store(tmp_path / "other"), file.read_bytes()).games["added"] == 4


@pytest.mark.parametrize(
    ("command", "file", "folder", "cause"),
    [
        ("export", "good.json", "mistyped", "no Meldbook data"),
        ("export", "data/players.json", "data", "outside the data folder"),
        ("export", "nowhere/out.json", "data", "Cannot write"),
        ("export", ".", "data", "Cannot write"),
        ("import", "missing.json", "data", "Cannot read"),
        ("import", ".", "data", "Cannot read"),
    ],
)
def test_a_wrong_path_costs_nothing(meldbook, store, games, tmp_path, command, file, folder, cause):
    (tmp_path / "good.json").write_bytes(backup_of(store))
    before = files_in(tmp_path)
    status, told = meldbook(command, tmp_path / file, tmp_path / folder)
    assert (status, cause in told) == (1, True)
    assert files_in(tmp_path) == before


def test_a_refusal_is_one_line_and_a_failing_exit(tmp_path):
    file = tmp_path / "cut.json"
    file.write_bytes((DATA / "backup-v1.json").read_bytes()[:5000])
    command = [*MELDBOOK, "import", file, "--data", tmp_path / "data"]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    assert (done.returncode, len(done.stderr.splitlines())) == (1, 1)
    assert not (tmp_path / "data").exists()


@pytest.mark.parametrize("harm", ["damaged", "emptied", "older"])
def test_export_never_replaces_a_backup_with_a_poorer_one(meldbook, store, games, tmp_path, harm):
    file, path = tmp_path / "good.json", store.folder / game_file(games["open"].id)
    older = path.read_bytes()
    for _ in range(2):
        store.change_game(games["open"].id, partial(with_hand, hand=totals(5, 5)))
        assert meldbook("export", file, store.folder)[0] == 0
    good = file.read_bytes()
    if harm == "emptied":
        shutil.rmtree(path.parent)
    else:
        path.write_bytes(older if harm == "older" else b"{")
    status, told = meldbook("export", file, store.folder)
    assert (status, "was left as it is" in told, file.read_bytes()) == (1, True, good)


def test_an_interrupted_import_says_so_and_fails(meldbook, tmp_path, monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr(Store, "put_merged", interrupt)
    status, told = meldbook("import", DATA / "backup-v1.json", tmp_path)
    assert (status, told.startswith("Interrupted")) == (130, True)


def test_a_file_name_that_the_terminal_cannot_show(store, games, tmp_path):
    command = [*MELDBOOK, "export", tmp_path / "Łukasz.json", "--data", store.folder]
    environment = {**os.environ, "PYTHONIOENCODING": "cp1252"}
    done = subprocess.run(command, capture_output=True, env=environment, check=False)
    assert (done.returncode, done.stderr) == (0, b"")


@pytest.mark.parametrize("what", ["cut short", "a spreadsheet", "a title", "a list unknown here"])
def test_export_replaces_only_what_it_can_read_and_wholly_holds(
    meldbook, store, games, tmp_path, what
):
    restore(richer := Store(tmp_path / "richer"), backup_of(store))
    richer.update(EVENINGS, lambda known: known.edited(games["first"].evening, title="Easter"))
    content = {
        "cut short": backup_of(store)[:-3],
        "a spreadsheet": b"Date,Anna,Bruno\n",
        "a title": backup_of(richer),
        "a list unknown here": b'{"venues":[],' + backup_of(store)[1:],
    }[what]
    (file := tmp_path / "backup.json").write_bytes(content)
    status, told = meldbook("export", file, store.folder)
    assert (status, "was left as it is" in told, file.read_bytes()) == (1, True, content)


def test_export_replaces_the_backup_that_an_earlier_release_made(meldbook, tmp_path):
    folder = shutil.copytree(DATA / "folder-v2", tmp_path / "data")
    file = shutil.copy(DATA / "backup-v2.json", tmp_path / "backup.json")
    assert meldbook("export", file, folder)[0] == 0
    assert b'"format":3' in file.read_bytes()


def test_a_backup_that_only_its_owner_could_read_stays_so(meldbook, store, games, tmp_path):
    (file := tmp_path / "backup.json").touch(0o600)
    assert meldbook("export", file, store.folder)[0] == 0
    assert file.stat().st_mode & 0o777 == 0o600


def test_export_clears_away_what_a_killed_export_left(meldbook, store, games, tmp_path):
    (out := tmp_path / "out").mkdir()
    (out / "notes.tmp").write_text("Not ours")
    kill = "import os, pathlib; pathlib.Path.replace = lambda *_: os._exit(9)"
    export = "from companion.cli import main; main()"
    arguments = ["export", out / "a.json", "--data", store.folder]
    killed = subprocess.run([sys.executable, "-c", f"{kill}; {export}", *arguments], check=False)
    assert killed.returncode == 9
    assert len(list(out.iterdir())) == 2
    assert meldbook("export", out / "b.json", store.folder)[0] == 0
    assert sorted(path.name for path in out.iterdir()) == ["b.json", "notes.tmp"]

import errno
import json
import unicodedata
from collections import Counter
from itertools import count, product

import pytest

from companion.exchange import backup_reader, backup_writer
from companion.exchange.backup_format import BackupError, BackupFault
from companion.exchange.backup_merge import MergeReport
from companion.model.game_parts import GamePatch
from companion.model.values import now
from companion.play import drafts, edits
from companion.store import Store
from companion.store.data_files import SETTINGS
from companion.store.files import Files
from companion.store.games import running_games
from companion.store.protocols import GAMES
from companion.store.store import game_file
from companion.words import Words
from tests.support.phones import documents_in
from tests.support.samples import (
    CLUB,
    DATA,
    archive_of,
    backup_of,
    everything_in,
    files_in,
    play,
    player_id,
    restore,
    totals,
    with_hand,
)

BACKUP = (DATA / "backup-v1.json").read_text("utf-8")
PARSED = json.loads(BACKUP)


@pytest.fixture
def other(tmp_path):
    return Store(tmp_path / "other")


def changed(*path, to):
    root = node = json.loads(BACKUP)
    for step in path[:-1]:
        node = node[step]
    node[path[-1]] = to
    return json.dumps(root).encode()


def backwards(value):
    return json.loads(json.dumps(value), object_pairs_hook=lambda pairs: dict(reversed(pairs)))


def test_export_then_import_gives_the_same_games(store, games, other):
    announced = []
    other.listen(announced.append, [GAMES, *(game.id for game in games.values())])
    assert restore(other, backup_of(store)) == MergeReport(Counter(added=5), players_added=4)
    assert everything_in(other) == everything_in(store)
    assert other.get(SETTINGS).open_games == (games["open"].id,)
    assert announced == [""], "pages are told once, not for each game"


def test_an_empty_store_makes_a_backup_that_comes_back(store, other):
    assert restore(other, backup_of(store)) == MergeReport()


def test_a_second_import_changes_nothing(store):
    added = restore(store, BACKUP.encode()).games["added"]
    before = files_in(store.folder)
    again = restore(store, BACKUP.encode())
    assert again == MergeReport(Counter(same=added))
    assert again.sentences(Words()) == ["All of this was already here."]
    assert files_in(store.folder) == before


def test_the_same_instants_in_another_zone_are_the_same_game(store):
    added = restore(store, BACKUP.encode()).games["added"]
    moved = BACKUP.replace("2025-03-14T22:30:00+01:00", "2025-03-14T21:30:00Z")
    assert moved != BACKUP
    assert restore(store, moved.encode()) == MergeReport(Counter(same=added))


@pytest.mark.parametrize(
    "change",
    [
        lambda game: with_hand(game, totals(5, 5)),
        lambda game: with_hand(game, totals(7, 7), hand_id=1),
        lambda game: edits.delete_hand(game, 1, now()),
        lambda game: edits.set_deleted(game, True),
        lambda game: edits.apply_patch(game, GamePatch(dealer=3), now()),
        lambda game: drafts.edit_hand(game, game.next_hand, lambda _: totals(1, 1)),
    ],
)
def test_a_game_that_has_changed_since_stays_one_game_in_any_order(store, games, tmp_path, change):
    old = backup_of(store)
    latest = store.change_game(games["open"].id, change)
    for at, order in enumerate(product([old, backup_of(store)], repeat=3)):
        if set(order) != {old}:
            phone = Store(tmp_path / str(at))
            for content in order:
                restore(phone, content)
            assert documents_in(phone) == documents_in(store)
            assert phone.game(latest.id).game == latest.game
    assert restore(store, old) == MergeReport(Counter(same=5))
    assert store.game(latest.id) == latest


def test_of_two_format_1_copies_the_later_continues_the_earlier_and_a_deletion_holds(store):
    first = PARSED["games"][0]
    longer = {
        **first,
        "updated": "2026-01-01T10:00:00Z",
        "game": {**first["game"], "first_dealer": 2},
    }
    for content in (changed("games", 0, to=longer), BACKUP.encode()):
        restore(store, content)
    assert store.game(first["id"]).game.first_dealer == 2
    for content in (
        changed("games", 0, to={**longer, "deleted": True}),
        changed("games", 0, to=longer),
    ):
        restore(store, content)
    assert store.game(first["id"]).deleted
    assert len(store.game_ids()) == len(PARSED["games"])


def test_a_newer_versions_file_is_not_overwritten(store, games):
    content, path = backup_of(store), store.folder / game_file(games["first"].id)
    path.write_text(newer := '{"_default":{"1":{"format":99}}}')
    assert restore(Store(store.folder), content).games["skipped"] == 1
    assert path.read_text() == newer


def test_a_damaged_game_comes_back_under_its_own_id(store, games):
    content, before = backup_of(store), everything_in(store)
    (store.folder / game_file(games["first"].id)).write_text("{")
    assert restore(Store(store.folder), content) == MergeReport(Counter(added=1, same=4))
    assert everything_in(store) == before


def test_the_same_name_on_two_phones_is_one_player(store, games, other):
    play(other, CLUB, ("ANNA", "Zoe", "", ""), [])
    report = restore(store, backup_of(other))
    assert report == MergeReport(Counter(added=1), players_added=1, players_joined=1)
    assert archive_of(store).games_played(player_id(store, "Anna")) == 5
    restore(other, backup_of(store))
    assert archive_of(other).games_played(player_id(other, "Anna")) == 5
    assert restore(store, backup_of(other)) == MergeReport(Counter(same=6))


def test_an_import_stopped_by_a_full_disk_is_finished_by_the_next(store, games, other, monkeypatch):
    content, write, writes = backup_of(store), Files.write, count()

    def filling(*arguments):
        if next(writes) == 3:
            raise OSError(errno.ENOSPC, "full")
        write(*arguments)

    monkeypatch.setattr(Files, "write", filling)
    with pytest.raises(OSError, match="full"):
        restore(other, content)
    assert restore(other, content) == MergeReport(Counter(added=3, same=2))
    assert everything_in(other) == everything_in(store)
    assert other.get(SETTINGS).open_games == (games["open"].id,)


@pytest.mark.parametrize("stopped_at", range(1, 9))
def test_a_restore_that_is_run_again_puts_running_games_on_home(
    store, games, other, monkeypatch, stopped_at
):
    content, write, writes = backup_of(store), Files.write, count(1)

    def killed(*arguments):
        if next(writes) == stopped_at:
            raise KeyboardInterrupt
        write(*arguments)

    monkeypatch.setattr(Files, "write", killed)
    with pytest.raises(KeyboardInterrupt):
        restore(other, content)
    restore(again := Store(other.folder), content)
    assert [game.id for game in running_games(again)] == [games["open"].id]


RESAVED = {
    "mark": BACKUP.encode("utf-8-sig"),
    "utf-16": BACKUP.encode("utf-16"),
    "utf-16 big end, no mark": BACKUP.encode("utf-16-be"),
    "crlf": BACKUP.replace("\n", "\r\n").encode(),
    "indented": json.dumps(PARSED, indent="\t").encode(),
    "sorted": json.dumps(PARSED, sort_keys=True).encode(),
    "backwards": json.dumps(backwards(PARSED), indent=2).encode(),
    "split accents": unicodedata.normalize("NFD", BACKUP).encode(),
    "hard spaces": BACKUP.replace("Casa da", "Casa\xa0da").encode(),
    "padded": f"\n  {BACKUP}\n\n".encode(),
}


@pytest.mark.parametrize("content", RESAVED.values(), ids=RESAVED)
def test_a_resaved_backup_imports_the_same(store, other, content):
    assert restore(other, content) == restore(store, BACKUP.encode())
    ours, theirs = documents_in(store), documents_in(other)
    assert ours.keys() == theirs.keys()
    assert all(ours[key].says_the_same(theirs[key]) for key in ours)


def test_brackets_and_quotes_in_a_name_are_only_text(store, other):
    play(store, CLUB, ('\\"' + "[" * 35, "{" * 38 + "\\", '""]', "🂡"), [])
    restore(other, backup_of(store))
    assert everything_in(other) == everything_in(store)


UNDO_TOO_FAR = [{"action": "saved", "index": 50, "drop": True}]
REFUSED = {
    "empty": (b" \n", BackupFault.EMPTY, ""),
    "picture": (b"\x89PNG\r\n\x1a\n\xff", BackupFault.FOREIGN, ""),
    "list": (b"[1, 2]", BackupFault.FOREIGN, ""),
    "another app": (b'{"app": "x", "note": "meldbook", "format": 9}', BackupFault.FOREIGN, ""),
    "one game's file": (next(DATA.glob("folder-v1/games/*")).read_bytes(), BackupFault.FOREIGN, ""),
    "newer": (b'{"games": {}, "format": 99, "app": "meldbook"}', BackupFault.NEWER, ""),
    "deep": (b'{"app": "meldbook", "x":' + b"[" * 10**6, BackupFault.TOO_DEEP, ""),
    "code page": (BACKUP.encode("cp1252"), BackupFault.DAMAGED, "1"),
    "comma gone": (BACKUP.replace("},\n", "}\n", 1).encode(), BackupFault.DAMAGED, "3"),
    "a note after it": (
        f"{BACKUP}thanks".encode(),
        BackupFault.DAMAGED,
        str(BACKUP.count("\n") + 1),
    ),
    "two in one": ((BACKUP * 2).encode(), BackupFault.DAMAGED, str(BACKUP.count("\n") + 1)),
    "no games": (changed("games", to=None), BackupFault.INVALID, "games"),
    "seats": (changed("games", -1, "seats", to=[]), BackupFault.INVALID, "games.16"),
    "bad id": (changed("games", 0, "id", to="../x"), BackupFault.INVALID, "games.0.id"),
    "id twice": (changed("games", 1, to=PARSED["games"][0]), BackupFault.INVALID, "games.1.id"),
    "undo": (changed("games", 2, "undo", to=UNDO_TOO_FAR), BackupFault.INVALID, "games.2.undo"),
    "next hand": (changed("games", 2, "next_hand", to=0), BackupFault.INVALID, "games.2.marks"),
    "rule": (changed("house_rules", 0, "preset", to="rummy"), BackupFault.INVALID, "house_rules.0"),
}


@pytest.mark.parametrize(("content", "fault", "place"), REFUSED.values(), ids=REFUSED)
def test_a_bad_file_is_refused_with_its_cause(store, content, fault, place):
    with pytest.raises(BackupError) as refusal:
        restore(store, content)
    assert (refusal.value.fault, refusal.value.place) == (fault, place)
    assert refusal.value.refusal(Words()).endswith("Nothing was changed.")
    assert not store.folder.exists()


@pytest.mark.parametrize("form", ["mark", "utf-16", "indented"])
def test_a_file_cut_anywhere_is_refused(store, form):
    whole = RESAVED[form]
    for length in (*range(8, 700), *range(700, len(whole) - 6, 397), len(whole) - 4):
        with pytest.raises(BackupError, match="damaged"):
            restore(store, whole[:length])


def test_the_size_limit_holds_both_ways(store, games, other, monkeypatch):
    content = backup_of(store)
    for module in (backup_reader, backup_writer):
        monkeypatch.setattr(module, "LARGEST_BYTES", len(content) - 50)
    with pytest.raises(BackupError, match="too_large"):
        restore(other, content)
    with pytest.raises(BackupError, match="too_large"):
        backup_of(store)

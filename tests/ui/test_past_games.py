"""Results from before the app, typed in or pasted."""

import re
from contextlib import closing
from datetime import datetime

from companion.history.archive import Query
from companion.model.local_time import in_local_zone
from companion.store.store import Store
from companion.ui.screens.past import one_game
from companion.ui.shell import routes
from companion.words import Words
from companion.words.phrases import side_letter
from tests.support.phone import Room
from tests.support.samples import (
    CLUB,
    TABLE,
    archive_of,
    backup_of,
    play,
    player_id,
    restore,
    totals,
)


def test_rows_that_were_left_are_checked_again(room, store):
    phone = room.phone(routes.IMPORT())
    rows = "Date,Team 1,Team 2,Score 1,Score 2\n2025-01-14,Al & Bo,Cy & Di,2100,900"
    for each in (phone, other := room.phone(routes.IMPORT())):
        each.fill("Paste rows", rows)
        each.tap("Read the rows", "Burraco", "Club Burraco.…")
    phone.tap("Back")
    other.tap("Add 1 game")
    phone.visit(routes.IMPORT()).sees("already here")
    phone.misses("Add 1 game")


def test_a_past_game_and_pasted_rows_make_a_league(phone):
    phone.tap("Bring my games.…", "Import results.…")
    phone.fill(
        "Paste rows",
        "When\tWe\tThey\tx\ty\n03/04/2024\tLia & Ugo\tEva & Max\t2100\t900\n"
        "05/04/2024\tLia & Eva\tUgo & Max\t2050\t1900",
    )
    phone.tap("Read the rows", "Burraco", "Club Burraco.…")
    for header, role in {"We": "Names", "They": "Names", "x": "Points", "y": "Points"}.items():
        phone.tap(f"{header}. …", role)
    phone.sees("what comes first?")
    phone.tap("Day first")
    phone.sees("4 new players", "3 Apr 2024 · Victory for Lia & Ugo!")
    phone.double_tap("Add 2 games", "Undo the last import: 2 games")
    phone.tap("See History", "Add a past game", "Burraco", "Club Burraco.…")
    for label, typed in {
        "Date": "2025-01-09",
        "Player 1": "Max",
        "Player 2": "Lia",
        "Total: Max": "1.500",
        "Total: Lia": "1600",
    }.items():
        phone.fill(label, typed)
    phone.tap("Winner: Max")
    phone.double_tap("Add this game")
    phone.tap("Back", "League")
    phone.sees(re.compile(r"Lia: \+.* Won 2 of 3"))
    phone.tap("League: Records")
    phone.sees("Most wins in a row: 2 · Lia", "Widest win: 1200. Lia & Ugo")
    phone.tap("Showing …", "2024", "League: Pairs")
    phone.sees(re.compile(r"Lia & Ugo: \+.* Won 1 of 1"), re.compile("Eva & Max: −.* Won 0 of 1"))
    phone.visit(routes.BACKUP()).tap("Import results", "Undo the last import: 2 games")
    assert len(phone.room.store.game_ids()) == 1


def test_a_date_in_figures_is_day_first_where_the_language_has_no_other_way(room, store):
    phone = room.phone("/history/add", locale="pt")
    phone.tap("Tranca…")
    phone.fill("Data", "05/03/2025")
    for side in (0, 1):
        phone.fill(f"Total: {side_letter(Words('pt'), side)}", "100")
    phone.tap("Adicionar esta partida")
    assert [str(store.game(game).created.date()) for game in store.game_ids()] == ["2025-03-05"]


def test_a_past_game_typed_on_two_phones_counts_once(room, store, tmp_path):
    def add(phone):
        phone.fill("Total: Max", "1500")
        phone.fill("Total: Lia", "2100")
        phone.tap("Add this game")

    with closing(Room(Store(tmp_path / "other"))) as other:
        for phone in (each.phone(routes.HISTORY()) for each in (room, other)):
            phone.tap("Add a past game", "Burraco", "Club Burraco.…", "2 players")
            for label, typed in {
                "Date": "2025-01-09",
                "Player 1": "Max",
                "Player 2": "Lia",
            }.items():
                phone.fill(label, typed)
            add(phone)
        restore(store, backup_of(other.store))
        assert len(store.game_ids()) == 1
        add(phone)
        restore(store, backup_of(other.store))
    assert archive_of(store).games_played(player_id(store, "Lia")) == 2


def test_the_import_preview_tells_new_rows_from_those_that_are_here(phone):
    rows = "Date;Team 1;Team 2;Score 1;Score 2\n2025-01-14;Al;Bo;2105;1340"
    phone.visit(routes.IMPORT()).pick("Choose a spreadsheet", rows.encode())
    phone.tap("Burraco", "Club Burraco.…", "Add 1 game")
    phone.pick("Choose a spreadsheet", f"{rows}\n2025-01-21;Al;Bo;5;2200".encode())
    phone.sees("Victory for Al! · already here", "Victory for Bo! · new here", "1 is here already")
    phone.tap("Add 1 game")
    phone.sees("1 game was added")


def test_the_preview_offers_the_other_reading_of_what_it_guessed(phone):
    phone.tap("Bring my games.…", "Import results.…")
    rows = "Date;Round;Al;Bo\n2025-01-14;1;500;100\n;2;900;400\n;3;1500;500\n;4;2100;800"
    phone.fill("Paste rows", rows)
    phone.tap("Read the rows", "Burraco", "Club Burraco.…")
    phone.sees("or the total so far?")
    phone.tap("Running totals")
    phone.sees("2100", "Add 1 game")
    phone.tap("A row is a whole game")
    phone.sees("Add 4 games")
    phone.misses("Running totals")


def test_rows_with_no_numbers_may_be_hands(phone):
    phone.tap("Bring my games.…", "Import results.…")
    first, second = ";900;300\n;1200;100\nTotal;2100;400\n", ";50;1000\n;20;1500\n"
    phone.fill("Paste rows", f"Date;Al;Bo\n2025-01-14{first}{second}2025-01-21{second}")
    phone.tap("Read the rows", "Burraco", "Club Burraco.…", "A row is a hand")
    phone.sees("Al 2100", "Bo 2500", "Add 3 games")


def test_a_forgotten_game_that_is_added_next_morning_joins_its_evening(room, store, monkeypatch):
    play(store, CLUB, TABLE, [totals(2100, 0)], in_local_zone(datetime(2025, 3, 14, 21)))
    monkeypatch.setattr(one_game, "now", lambda: in_local_zone(datetime(2025, 3, 15, 9)))
    phone = room.phone(routes.ADD_PAST())
    typed = {"Date": "2025-03-14", **{f"Player {n}": name for n, name in enumerate(TABLE, 1)}}
    for label, value in (typed | {"Total: Anna": "900", "Total: Bruno": "2100"}).items():
        phone.fill(label, value)
    phone.tap("Add this game")
    assert [len(games) for games in archive_of(store).evenings.values()] == [2]


def test_a_day_without_its_year_finds_only_that_day(store):
    for month, day in ((1, 1), (11, 1), (1, 17)):
        play(store, CLUB, TABLE, [totals(2100, 0)], in_local_zone(datetime(2025, month, day, 21)))
    assert [game.day for game in archive_of(store).find(Query(text="1/1"))] == ["2025-01-01"]

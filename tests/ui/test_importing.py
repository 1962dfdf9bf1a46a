"""Importing through the screens."""

from contextlib import closing

import pytest

from companion.model.seasons import season_of
from companion.play.disagreements import conflicts
from companion.store import ROSTER, Store
from companion.store.nights import NIGHTS
from companion.ui.shell import routes
from tests.support.importing import imported, results, totals, workbook
from tests.support.making import stored_game, stored_night, totals_hand
from tests.support.phone import Room
from tests.support.samples import backup_of, restore

ROWS = "Date;Team 1;Team 2;Score 1;Score 2\n2021-01-14;Al;Bo;2105;1340"


def test_undo_lets_go_of_filters_on_what_it_took_away(phone, store):
    stored_game(store, table="two", names=("Jo", "Mia"), hands=[totals_hand(2100, 0)])
    phone.visit(routes.IMPORT()).pick("Choose a spreadsheet", ROWS.encode())
    phone.tap("Add 1 game", "See History", "Player: …", "Al")
    phone.tap("Date: …", "2021", "Done", "League", "Showing …", "2021")
    phone.visit(routes.IMPORT()).tap("Undo the last import: 1 game")
    phone.visit(routes.HISTORY()).sees("Jo 2100")
    phone.visit(routes.LEAGUE()).sees("Jo: +")


def brought(phone, content):
    phone.visit(routes.IMPORT()).pick("Choose a spreadsheet", content.encode())
    if "Burraco" in dict(phone.buttons()):
        phone.tap("Burraco", "Club Burraco.…")


def test_doubts_are_asked_one_by_one_and_remembered(phone, store):
    brought(phone, "Al;Bo;Beers\n2100;900;3\n800;2200;5\n5;oops;1")
    phone.misses("Add 2 games")
    phone.tap("Beers: Not used")
    phone.fill("Date", "soon")
    phone.tap("Use this date")
    phone.sees("“soon” is not a date")
    phone.fill("Date", "3/4/2025")
    phone.tap("Use this date", "Day first")
    phone.sees("1 row is left out", "Row 4: “oops”", "3 Apr 2025 · Victory for Al!")
    phone.double_tap("Add 2 games")
    phone.sees("2 games were added", "1 row was left out")
    brought(phone.reload(), "Al;Bo;Beers\n2300;100;2")
    phone.sees("your answers from then", "When were they played?", "Beers. Not used")


def test_a_missing_year_is_asked_for_each_time(phone):
    brought(phone, "Date;Al;Bo\n13-Jan;2100;900")
    phone.fill("Year", "last")
    phone.tap("Use this year")
    phone.sees("“last” is not a year")
    phone.fill("Year", "2025")
    phone.tap("Use this year")
    phone.sees("13 Jan 2025 · Victory for Al!")
    phone.tap("Add 1 game")
    brought(phone.reload(), "Date;Al;Bo\n14-Jan;2200;900")
    phone.sees("Which year was it?")


def test_a_columns_role_can_be_changed_on_the_preview(phone, store):
    brought(phone, "Date;Al;Bo;Cy\n2025-01-14;2100;900;2500")
    phone.tap("One answer for all 3: A player’s or side’s points")
    phone.sees("Victory for Cy!")
    phone.tap("Cy. …", "Not used")
    phone.sees("Victory for Al!")
    phone.tap("Add 1 game")
    assert results(store)[0][1] == ["Al", "Bo"]


def test_a_corrected_file_corrects_its_games_and_undo_puts_them_back(phone, store):
    rows = ROWS + "\n2021-01-21;Al;Bo;2300;50"
    brought(phone, rows)
    phone.tap("Add 2 games")
    before = results(store)
    brought(phone, rows.replace("1340", "1345").replace("2300", "2350"))
    phone.sees("Row 2 has “14 Jan 2021, Al 2105, Bo 1345”. A game here has")
    phone.tap("One answer for all 2: Correct it", "Correct 2 games")
    assert [game[2] for game in results(store)] == [(2105, 1345), (2350, 50)]
    phone.double_tap("Undo the last import: 2 games")
    assert results(store) == before


def test_a_row_that_is_now_cancelled_takes_its_game_away(phone, store):
    rows = "Date;Al;Bo;Notes\n2021-01-14;2105;1340;"
    brought(phone, rows)
    phone.tap("Add 1 game")
    brought(phone, rows + "cancelled")
    phone.tap("Leave it out")
    phone.sees("Row 2 is left out, but its game is here already")
    phone.tap("Delete it")
    phone.sees("will be deleted")
    phone.double_tap("Delete 1 game")
    phone.sees("1 game was deleted.")
    assert totals(store) == []
    phone.reload().tap("Undo the last import: 1 game")
    assert totals(store) == [(2105, 1340)]


def test_a_sheet_that_comes_again_has_the_rules_that_it_had(phone, store):
    brought(phone, ROWS)
    phone.tap("Add 1 game")
    stored_game(store, "samba")
    brought(phone.reload(), ROWS + "\n2021-01-21;Al;Bo;2300;50")
    phone.sees("Club Burraco", "1 is here already", "Add 1 game")


def test_a_spreadsheet_may_be_picked_in_place_of_a_backup(phone):
    phone.tap("Bring my games.…")
    phone.pick("Choose a file", ROWS.encode())
    phone.tap("Burraco", "Club Burraco.…", "Add 1 game")


def test_an_entry_list_from_a_workbook(phone, store):
    store.update(ROSTER, lambda roster: roster.seating(("Rossi Anna",)))
    rows = [["First name", "Last name", "Mate"], ["Anna", "Rossi", "Bo"]]
    rows += ([f"A{n}", "Neri", f"B{n}"] for n in range(7))
    phone.tap("Several tables", "New club night", "Burraco", "Club Burraco.…")
    phone.pick("Choose a spreadsheet", workbook(rows))
    phone.tap("Mate: Names", "Seat round 1")
    phone.sees("Answer the question", "Is Anna Rossi the same person as Rossi Anna?")
    phone.reload().tap("Anna Rossi: The same person", "Seat round 1")
    phone.sees("Rossi Anna & Bo", "A0 Neri & B0")
    phone.visit(routes.NEW_NIGHT()).pick("Choose a spreadsheet", workbook(rows))
    phone.sees("8 pairs", "Rossi Anna & Bo")


def test_earlier_nights_ask_about_rounds_and_namesakes(phone, store):
    night = stored_night(
        store, entries="\n".join(["Maria Rosa & B", *(f"C{n} & D{n}" for n in range(7))])
    )
    phone.visit(routes.SEASON(night.id)).tap("Earlier nights.…")
    phone.pick("Choose a spreadsheet", b"Name,1,2,Total\nMaria Rosa,12,20,32\nRosa Maria,8,0,8")
    phone.tap("Save")
    phone.sees("Answer the question")
    phone.tap("One night’s rounds", "Rosa Maria: Someone else")
    phone.sees("Maria Rosa: 32")
    phone.tap("Save")
    phone.sees("1. Maria Rosa · 32 VP · 1 played", "2. Rosa Maria · 8")


def test_a_name_with_its_words_swapped_is_not_joined_to_a_later_player(phone, store):
    night = stored_night(store, entries="\n".join(f"C{n} & D{n}" for n in range(8)))
    phone.visit(routes.SEASON(night.id)).tap("Earlier nights.…")
    phone.pick("Choose a spreadsheet", b"Name,Total\nRosa Maria,32")
    phone.tap("Save")
    store.update(ROSTER, lambda roster: roster.seating(("Maria Rosa",)))
    phone.reload().visit(routes.SEASON(night.id)).sees("1. Rosa Maria · 32")


def test_an_entry_that_is_like_a_name_in_the_earlier_nights_is_asked_about(phone, store):
    night = stored_night(store)
    phone.visit(routes.SEASON(night.id)).tap("Earlier nights.…")
    phone.pick("Choose a spreadsheet", b"Name,Total\nRosa Maria,32")
    phone.tap("Save")
    phone.visit(routes.NEW_NIGHT()).pick("Choose a spreadsheet", b"Maria Rosa,Bo\nCy,Di")
    phone.sees("Is Maria Rosa the same person as Rosa Maria?")


def test_a_typed_total_with_a_digit_too_many_is_asked_about(phone, store):
    phone.visit(routes.HISTORY()).tap("Add a past game", "Burraco", "Club Burraco.…", "2 players")
    fields = {"Date": "2025-01-09", "Total: Player 1": "21000", "Total: Player 2": "900"}
    for label, typed in fields.items():
        phone.fill(label, typed)
    phone.tap("Add this game")
    phone.sees("is far beyond")
    assert not store.game_ids()
    phone.double_tap("Save as it is")
    assert [game[2] for game in results(store)] == [(21000, 900)]


def new_night_with(phone, content):
    phone.visit(routes.NEW_NIGHT()).tap("Burraco", "Club Burraco.…")
    phone.pick("Choose a spreadsheet", content.encode())


def listed(phone):
    return phone.field("one on each")["value"].splitlines()


def test_a_table_of_entries_is_edited_as_it_was_read(phone, store):
    store.update(ROSTER, lambda roster: roster.seating(("Zoë",)))
    new_night_with(phone, "First name;Last name;Phone\nAnna;Rossi;333 123\nUgo;Neri;")
    phone.tap("Changing partners")
    phone.sees("Anna Rossi", "Ugo Neri", "2 players")
    phone.pick("Choose a spreadsheet", b"Spring cup\nName;Paid\nLia;yes")
    phone.tap("Replace the list", "Seat Zoë")
    assert listed(phone) == ["Spring cup", "Name; Paid", "Lia; yes", "Zoë"]
    phone.tap("Fixed pairs", "Pair up…")
    phone.sees("Lia & Zoë", "1 pair")
    phone.tap("Changing partners", "Seat Zoë")
    assert listed(phone) == ["Spring cup", "Name; Paid", "Lia"]


def test_a_second_file_of_entries_goes_after_the_first_or_nowhere(phone):
    new_night_with(phone, "Player 1;Player 2\nAnna;Ugo")
    for answer in ("Leave the list as it is", "Add to the list"):
        phone.pick("Choose a spreadsheet", b"Pair;Paid\nLia & Bo;yes")
        phone.tap(answer)
    assert listed(phone) == ["Player 1; Player 2", "Anna; Ugo", "Lia & Bo"]
    phone.sees("2 pairs")


def test_a_second_file_that_raises_a_question_is_asked_about(phone):
    new_night_with(phone, "Anna & Ugo")
    phone.pick("Choose a spreadsheet", b"Pair;Coming\nLia & Bo;yes\nCy & Di;no")
    phone.tap("Add to the list")
    phone.sees("Some are listed under “Coming: no”")
    phone.tap("Coming: no: Leave them out")
    phone.sees("2 pairs", "Anna & Ugo", "Lia & Bo")


@pytest.mark.parametrize("is_saved", [False, True])
def test_a_second_file_of_earlier_nights_is_another_night(phone, store, is_saved):
    night = stored_night(store)
    phone.visit(routes.SEASON(night.id)).tap("Earlier nights.…")
    phone.pick("Choose a spreadsheet", b"Anna,58\nUgo,30")
    if is_saved:
        phone.tap("Save", "Earlier nights.…")
    phone.pick("Choose a spreadsheet", b"Name,14/1/2025\nAnna,41\nLia,20")
    phone.tap("Add to the list", "Save")
    earlier = {each.seat.name: each.scores for each in season_of(store.get(NIGHTS), night).earlier}
    assert earlier == {"Anna": (58, 41), "Ugo": (30,), "Lia": (None, 20)}


TWO_ROWS = ROWS + "\n2021-01-21;Al;Bo;2300;50"


@pytest.mark.parametrize("rules", ["canasta-basic", "burraco-club"])
def test_one_answer_settles_a_sheet_that_two_phones_imported_under_other_rules(
    phone, store, tmp_path, rules
):
    imported(store, TWO_ROWS, rules)
    imported(theirs := Store(tmp_path / "theirs"), TWO_ROWS, "canasta-classic")
    waiting = restore(store, backup_of(theirs)).waiting
    phone.visit(routes.GAME(waiting[0])).sees("the 2 games that were imported both ways")
    phone.tap("Classic Canasta…")
    restore(theirs, backup_of(store))
    games = [theirs.game(game_id) for game_id in waiting]
    assert [(game.rules.preset, conflicts(game)) for game in games] == [("canasta-classic", [])] * 2


def test_a_row_that_another_phone_imported_corrected_is_asked_about(phone, store, tmp_path):
    imported(store, TWO_ROWS)
    imported(theirs := Store(tmp_path / "theirs"), TWO_ROWS.replace("1340", "1430"))
    restore(store, backup_of(theirs))
    phone.visit(routes.HISTORY()).sees("14 Jan 2021: which is right?")
    phone.tap(next(name for name, _ in phone.buttons() if "1430" in name and "Jan" not in name))
    restore(theirs, backup_of(store))
    assert totals(store) == totals(theirs) == [(2105, 1430), (2300, 50)]


def test_rows_with_their_totals_swapped_are_asked_about_and_may_be_two_games(
    phone, store, tmp_path
):
    imported(store, "Date,Al,Bo\n2021-01-14,2105,1340")
    imported(theirs := Store(tmp_path / "theirs"), "Date,Al,Bo\n2021-01-14,1340,2105")
    swap = backup_of(store), backup_of(theirs)
    restore(store, swap[1])
    restore(theirs, swap[0])
    phone.visit(routes.HISTORY()).tap("They are two games")
    phone.misses("which is right?")
    restore(theirs, backup_of(store))
    with closing(Room(theirs)) as room:
        room.phone(routes.HISTORY()).misses("which is right?")
    assert totals(store) == totals(theirs) == [(1340, 2105), (2105, 1340)]


def test_a_row_that_another_phone_imported_with_another_name_is_asked_about(phone, store, tmp_path):
    imported(store, ROWS)
    imported(theirs := Store(tmp_path / "theirs"), ROWS.replace(";Bo;", ";Cy;"))
    restore(store, backup_of(theirs))
    phone.visit(routes.HISTORY()).sees("14 Jan 2021: which is right?")


def test_a_row_that_was_called_another_game_is_not_asked_about_again(phone, store):
    imported(store, ROWS)
    imported(store, ROWS.replace("1340", "1430"), changed="add")
    phone.visit(routes.HISTORY()).misses("which is right?")


def test_undo_names_its_import_and_goes_back_to_the_rules_of_the_one_before(phone, store):
    imported(store, ROWS, "burraco-international")
    imported(store, TWO_ROWS, "canasta-classic")
    phone.visit(routes.IMPORT()).sees("21 Jan 2021 · Al – Bo")
    phone.tap("Undo the last import: 1 game")
    phone.sees("14 Jan 2021 · Al – Bo")
    phone.pick("Choose a spreadsheet", TWO_ROWS.encode())
    phone.tap("Add 1 game")
    assert {store.game(id_).rules.preset for id_ in store.game_ids()} == {"burraco-international"}


def test_an_old_game_that_was_just_corrected_was_not_won_tonight(phone, store):
    imported(store, ROWS)
    imported(store, ROWS.replace("1340", "1430"), changed="correct")
    phone.visit(routes.GAME(*store.game_ids())).sees("Victory for Al")
    phone.misses("won tonight")


def test_a_corrected_hand_is_named_and_its_undo_is_told_from_the_import_before(phone, store):
    rows = "Date;Hand;Al;Bo\n2021-01-14;1;{};100\n2021-01-14;2;{};50"
    brought(phone, rows.format(1200, 900))
    phone.tap("Add 1 game")
    brought(phone, rows.format(1300, 800))
    phone.sees("Bo 150, Hand 1: 1300 · 100”", "Bo 150, Hand 1: 1200 · 100”")
    phone.tap("Correct it", "Correct 1 game", "Undo the last import: 1 game")
    phone.sees("The import was undone for 1 game", "Undo the import before that too: 1 game")
    assert totals(store) == [(2100, 150)]


def test_a_corrected_winner_is_named(phone):
    rows = "Date;Al;Bo;Winner\n2021-01-14;2100;2100;"
    brought(phone, rows + "Al")
    phone.tap("Add 1 game")
    brought(phone, rows + "Draw")
    phone.sees("Bo 2100”. A game here has", "Bo 2100, Victory for Al")


def test_a_past_result_shows_no_time_of_day(phone, store):
    imported(store, ROWS)
    phone.visit(routes.PAST_GAME(store.game_ids()[0])).sees("14 Jan 2021")
    phone.misses("20:00")


def test_a_typed_date_is_read_in_the_order_of_the_phones_language(room, store):
    stored_game(store)  # whose rules are proposed
    phone = room.phone(routes.IMPORT(), locale="it")
    w = phone.session.words
    phone.pick(w("past.pick"), b"Al;Bo\n2105;1340")
    phone.fill(w("ask.date.label"), "3/4/2021")
    phone.tap(w("ask.date.use"), w("past.add_games", n=1))
    assert results(store)[0][0] == "2021-04-03"

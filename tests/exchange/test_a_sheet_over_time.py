"""One family's sheet, imported week after week, while both it and its games are edited."""

from datetime import timedelta
from functools import partial
from itertools import islice

import pytest

from companion.exchange.import_plan import plan_import
from companion.exchange.importing import add_import, undo_import
from companion.exchange.questions import Questions, answer_key
from companion.history.work import finish
from companion.play import edits
from companion.play.choice import RulesChoice
from companion.store import ROSTER, Store
from companion.store.nights import put_slip
from scoring import Hand, Side, standings
from tests.support.importing import (
    doubts,
    imported,
    own_csv,
    planned,
    results,
    rows_of,
    totals,
    workbook,
)
from tests.support.making import (
    blank_entry,
    pressed,
    stored_game,
    stored_night,
    totals_hand,
    with_hand,
)
from tests.support.phones import with_patch
from tests.support.samples import backup_of, player_id, restore

CLUB = RulesChoice("burraco-club")
WEEKS = "Date,Anna,Bruno\n2025-01-14,2100,900\n2025-01-21,2050,1800\n2025-01-28,1450,2230"
NOTED = "Date,Anna,Bruno,Notes\n2025-01-14,2100,900,{}\n2025-01-21,800,2200,"
HANDS = "Date,Hand,Anna,Bruno\n2025-01-14,1,900,300\n,2,400,800"
TEAMS = "Date,Team 1,Team 2,Score 1,Score 2\n"


def delete(store, day):
    (game,) = (g for g in map(store.game, store.game_ids()) if str(g.created.date()) == day)
    store.change_game(game.id, partial(edits.set_deleted, deleted=True))


def new_phone(store, tmp_path):
    restore(new := Store(tmp_path / "new"), backup_of(store))
    return new


@pytest.mark.parametrize(("days", "points"), [(1, 0), (0, 50)])
def test_a_row_that_is_nearly_a_game_scored_card_by_card_is_asked_about(store, days, points):
    melded = pressed(blank_entry(), "3h 4h 5h 6h 7h 8h 9h").side
    hands = [Hand(sides=[melded, Side(mode="total", total=100)]), totals_hand(2100, 300)]
    game = stored_game(store, table="two", names=("Anna", "Bruno"), hands=hands)
    one, other = standings(game.game).totals
    sheet = f"Date,Anna,Bruno\n{game.created.date() - timedelta(days)},{one},{other + points}"
    assert [each.options for each in planned(store, sheet).questions.open] == [["keep", "add"]]


def test_a_friendly_game_is_not_taken_for_a_slip_of_that_day(store):
    night = stored_night(store, 4)
    put_slip(store, night, 1, night.event.rounds[0].matches[0], (900, 100))
    (names,) = (" & ".join(game[1]).split(" & ") for game in results(store))
    row = "{},{} & {},{} & {},2100,1450".format(night.created.date(), *names[::2], *names[1::2])
    assert imported(store, TEAMS + row) == {"added": 1}


def test_an_answer_that_the_sheet_no_longer_suggests_is_asked_again(store):
    sheet = "Date,Anna,Bruno,Carla\n2025-01-14,2100,900,0\n2025-01-21,0,2050,1800"
    players = dict.fromkeys(["Anna", "Bruno", "Carla"], "player")
    imported(store, sheet, zeros="absent", columns=players)
    assert doubts(store, f"{sheet}\n2025-02-04,2300,,1000") == ["zeros"]


def test_a_row_that_is_corrected_back_is_offered_on_a_new_phone_too(store, tmp_path):
    imported(store, WEEKS)
    imported(store, WEEKS.replace("2050,1800", "1800,2050"), changed="correct")
    imported(new := new_phone(store, tmp_path), WEEKS, changed="correct")
    assert totals(new)[1] == (2050, 1800)


def test_a_deleted_game_stays_so_after_a_correction_a_rename_and_a_new_phone(store, tmp_path):
    imported(store, WEEKS)
    imported(store, sheet := WEEKS.replace("1800", "1850"), changed="correct")
    delete(store, "2025-01-21")
    store.update(ROSTER, lambda roster: roster.renamed(player_id(store, "Anna"), "Nonna"))
    assert imported(new_phone(store, tmp_path), sheet.replace("Anna", "Nonna")) == {"same": 3}


def test_a_row_that_is_no_longer_cancelled_gets_its_game_back(store):
    imported(store, NOTED.format(""))
    imported(store, NOTED.format("cancelled"), unlikely="skip", skipped="delete")
    for _ in range(2):
        imported(store, NOTED.format(""))
    assert totals(store) == [(2100, 900), (800, 2200)]


def test_a_cancelled_game_goes_though_it_was_replayed_that_day(store):
    imported(store, NOTED.format(""))
    sheet = NOTED.format("cancelled\n2025-01-14,1300,2050,")
    imported(store, sheet, unlikely="skip", changed="add", skipped="delete")
    assert totals(store) == [(1300, 2050), (800, 2200)]


def test_partners_who_are_added_to_a_row_and_taken_out_again_leave_one_game(store):
    for sides in ("Al,Cy", "Al & Ed,Cy & Di", "Al,Cy"):
        imported(store, f"{TEAMS}2025-01-14,{sides},2100,900", changed="correct")
    assert [game[1] for game in results(store)] == [["Al", "Cy"]]


@pytest.mark.parametrize("steps", [1, 2])
def test_an_interrupted_change_of_table_is_finished_by_its_second_run(store, steps):
    imported(store, f"{TEAMS}2025-01-14,Al,Cy,2100,900")
    sheet = f"{TEAMS}2025-01-14,Al & Ed,Cy & Di,2100,900"
    work = add_import(store, rows_of(sheet), CLUB, planned(store, sheet, changed="correct"))
    list(islice(work, steps))
    work.close()
    imported(store, sheet, changed="correct")
    assert [game[1] for game in results(store)] == [["Al & Ed", "Cy & Di"]]


def test_a_hand_that_an_import_added_can_be_taken_out_of_the_sheet(store):
    imported(store, HANDS, figures="hands")
    assert imported(store, f"{HANDS}\n,3,350,200\n,4,350,200") == {"corrected": 1}
    imported(store, f"{HANDS}\n,3,350,200", changed="correct")
    assert totals(store) == [(1650, 1300)]


@pytest.mark.parametrize(
    "edit",
    [
        lambda game: with_hand(game, totals_hand(800, 400), 2),
        lambda game: with_patch(game, created=game.created + timedelta(days=1)),
    ],
    ids=["a hand's sides", "the date"],
)
def test_more_hands_in_the_sheet_undo_no_edit_unasked(store, edit):
    imported(store, HANDS, figures="hands")
    store.change_game(store.game_ids()[0], edit)
    assert doubts(store, f"{HANDS}\n,3,750,200") == ["changed"]


def test_an_initial_is_asked_about_again_once_it_fits_a_newcomer(store):
    sheet = f"{TEAMS}2025-01-14,Maria Rossi,Ugo,2100,900\n2025-01-21,M. Rossi,Ugo,2050,1800"
    imported(store, sheet, names="same")
    imported(store, sheet := f"{sheet}\n2025-01-28,Marco Rossi,Ugo,1450,2230")
    asked = planned(store, sheet).questions.open
    assert {each.subject for each in asked} == {"M. Rossi (Maria Rossi)", "M. Rossi (Marco Rossi)"}


def test_a_game_that_one_row_is_not_may_be_the_next_row(store):
    imported(store, WEEKS)
    rows = rows_of(WEEKS.replace("21,2050,1800", "21,2300,700\n2025-01-21,2150,1750"))
    answers = {}
    for answer in ("add", "correct"):
        (question,) = finish(
            plan_import(store, rows, CLUB, Questions(dict(answers)))
        ).questions.open
        answers[answer_key(question.topic, question.subject)] = answer
    finish(
        add_import(store, rows, CLUB, finish(plan_import(store, rows, CLUB, Questions(answers))))
    )
    assert sorted(totals(store)) == [(1450, 2230), (2100, 900), (2150, 1750), (2300, 700)]


def test_a_workbook_of_games_and_of_hands_comes_again_unasked(store):
    games = [["Date", "Al", "Bo"], ["2024-01-14", 2100, 900], ["2024-01-21", 800, 2200]]
    hands = [["Date", "Hand", "Al", "Bo"], ["2025-01-14", 1, 1500, 950], [None, 2, 700, -50]]
    content = workbook(games, hands)
    assert imported(store, content) == {"added": 3}
    assert doubts(store, content) == []
    assert imported(store, content) == {"same": 3}


def test_an_answer_against_the_sheets_suggestion_is_not_asked_for_ever(store):
    sheet = "Date,Round,Anna,Bruno\n2025-01-14,1,1250,900\n,2,600,1420\n,3,1100,450"
    imported(store, sheet, rows="games")
    assert imported(store, sheet) == {"same": 3}


def test_the_apps_own_csv_does_not_add_a_game_beside_its_replacement(store):
    imported(store, f"{TEAMS}2025-01-14,Al,Cy,2100,900")
    exported = own_csv(store)
    imported(store, f"{TEAMS}2025-01-14,Al & Ed,Cy & Di,2100,900", changed="correct")
    imported(store, exported)
    assert len(results(store)) == 1


def test_a_cancellation_taken_back_on_two_phones_leaves_one_game(store, tmp_path):
    imported(store, NOTED.format(""))
    imported(store, NOTED.format("cancelled"), unlikely="skip", skipped="delete")
    restore(other := Store(tmp_path / "other"), backup_of(store))
    imported(other, NOTED.format(""))
    finish(undo_import(store))
    restore(store, backup_of(other))
    assert totals(store) == [(2100, 900), (800, 2200)]


def test_a_scored_game_that_a_sheet_corrected_stays_deleted(store):
    hands = [totals_hand(900, 300), totals_hand(1200, 400)]
    game = stored_game(store, table="two", names=("Anna", "Bruno"), hands=hands)
    sheet = f"Date,Hand,Anna,Bruno\n{game.created.date()},1,900,300\n,2,1200,450"
    assert imported(store, sheet, changed="correct", figures="hands") == {"corrected": 1}
    store.change_game(game.id, partial(edits.set_deleted, deleted=True))
    assert imported(store, sheet) == {"same": 1}


def test_a_row_with_a_slips_day_and_totals_is_asked_about(store):
    night = stored_night(store, 4)
    put_slip(store, night, 1, night.event.rounds[0].matches[0], (2100, 900))
    row = f"{night.created.date()},Rossi & Neri,Verdi & Galli,2100,900"
    assert doubts(store, TEAMS + row) == ["changed"]


def test_a_game_that_comes_back_is_as_its_row_has_it(store):
    sheet = "Date,Anna,Bruno,Winner,Notes\n2025-01-14,2100,2050,{},{}\n2025-01-21,800,2200,Bruno,"
    imported(store, sheet.format("Anna", ""))
    imported(store, sheet.format("Anna", "cancelled"), unlikely="skip", skipped="delete")
    imported(store, sheet.format("Bruno", ""), unlikely="add")
    assert [game[3] for game in results(store)] == [1, 1]

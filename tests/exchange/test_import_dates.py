"""The day that an imported game gets, where its row does not plainly say."""

from datetime import date

import pytest

from companion.words import Words
from tests.support.importing import doubts, imported, last_sheet_called, planned, results, workbook


def days(store):
    return [game[0] for game in results(store)]


def test_dates_that_may_have_their_year_first_are_asked_about(store):
    content = "Date,Al,Bo\n25/03/14,2100,900\n25/03/21,800,2200"
    assert doubts(store, content) == ["dates"]
    imported(store, content, dates="ymd")
    assert days(store) == ["2025-03-14", "2025-03-21"]


def test_dates_of_one_year_that_stands_last_are_not(store):
    imported(store, "Date,Al,Bo\n14/03/25,2100,900\n21/03/25,800,2200")
    assert days(store) == ["2025-03-14", "2025-03-21"]


def test_a_heading_may_have_a_place_beside_its_date(store):
    imported(store, "14/01/2025\nGame,Al,Bo\n1,2100,900\n21/01/2025,,,At Bo's\n1,1000,2200")
    assert days(store) == ["2025-01-14", "2025-01-21"]


@pytest.mark.parametrize(
    "content",
    [
        "Week 1 - 14/01/2025\nGame,Al,Bo\n1,2100,900\nWeek 2\n1,1000,2200",
        "Week one - 14/01/2025\nGame,Al,Bo\n1,2100,900\nWeek two\n1,1000,2200",
        "First night 14/01/2025\nGame,Al,Bo\n1,2100,900\nSecond night\n1,1000,2200",
        "Tuesday 14/01/2025\nGame,Al,Bo\n1,2100,900\nFriday night\n1,1000,2200",
        "Torneo del 14/01/2025\nPartita;Al;Bo\n1;2100;900\nSerata di Pasqua\n1;1000;2200",
        "14/01/2025\nGame,Al,Bo\n1,2100,900\nAt the lake\n1,1000,2200",
        "14/01/2025\nGame,Al,Bo\n1,2100,900\n--- Week 2 - Group A ---\n1,1000,2200",
        "14/01/2025\nGame,Al,Bo\n1,2100,900\nFriday night!\n1,1000,2200",
    ],
)
def test_the_date_above_is_not_that_of_another_evening(store, content):
    assert doubts(store, content) == ["date"]
    imported(store, content, date="2025-01-21")
    assert days(store) == ["2025-01-14", "2025-01-21"]


def test_a_title_with_two_dates_gives_none(store):
    assert doubts(store, "Results 14/01/2025 - 21/01/2025\nGame,Al,Bo\n1,2100,900") == ["date"]


def test_a_form_that_was_sent_on_another_day_does_not_take_the_date_above(store):
    rows = "2025-01-15 10:00:00,2025-01-14,2100,900\n2025-01-21 22:00:00,,1000,2200"
    plan = planned(store, f"Timestamp,Date played,Al,Bo\n{rows}")
    assert [(fault.place, fault.cause) for fault in plan.faults] == [("3", "no_date")]


@pytest.mark.parametrize(("answer", "first"), [("yes", "2025-01-07"), ("no", "2025-07-01")])
def test_dates_that_a_spreadsheet_may_have_swapped_are_asked_about(store, answer, first):
    content = workbook(
        [["Date", "Al", "Bo"], [date(2025, 7, 1), 2100, 900], ["14/01/2025", 800, 2200]]
    )
    (question,) = planned(store, content, dates="dmy").questions.open
    assert "on 1 Jul 2025, or on 7 Jan 2025?" in question.text(Words())
    imported(store, content, swapped=answer)
    assert set(days(store)) == {first, "2025-01-14"}


def test_a_sheet_that_is_named_for_its_day_is_read_beside_one_with_dates(store):
    named = last_sheet_called("28 Jan 2025")
    dated = [["Date", "Al", "Bo"], [date(2025, 1, 14), 2100, 900]]
    imported(store, workbook(dated, [["Game", "Al", "Bo"], [1, 1250, 2300]], then=named))
    assert days(store) == ["2025-01-14", "2025-01-28"]


def test_a_date_in_a_title_casts_no_doubt_on_a_spreadsheets_own(store):
    rows = [["Updated 14/03/2025"], ["Date", "Al", "Bo"], [date(2025, 1, 7), 2100, 900]]
    imported(store, workbook(rows))
    assert days(store) == ["2025-01-07"]


@pytest.mark.parametrize(
    "rows",
    [
        "14/01/2025\nClub night\n1,2100,900\n2,2200,900",
        "Round 1 - 14/01/2025\n1,2100,900\nRound 2\n2,2200,900",
        "Season 2024/25 - 14/01/2025\n1,2100,900\nGreat night!\n2,2200,900",
        "14/01/2025\n1,2100,900\nRematch\n2,2200,900",
        "14/01/2025\n1,2100,900\n(Bo dealt)\n2,2200,900",
        "Girone A 14/01/2025\n1,2100,900\nGirone B\n2,2200,900",
        "14/01/2025 (postponed from 07/01/2025)\n1,2100,900\n2,2200,900",
    ],
)
def test_other_lines_under_a_date_leave_it(store, rows):
    imported(store, f"Game,Al,Bo\n{rows}")
    assert days(store) == ["2025-01-14"] * 2


def test_each_heading_without_a_date_is_asked_about_by_itself(store):
    rows = "Week 1 - 14/01/2025\n1,2100,900\nWeek 2\n1,2200,900\nWeek 3\n1,2300,900"
    asked = planned(store, f"Game,Al,Bo\n{rows}").questions.open
    assert [question.subject for question in asked] == ["Week 2 (4)", "Week 3 (6)"]


def test_a_form_that_was_sent_after_midnight_takes_the_date_above(store):
    rows = "2025-01-14 22:00:00,2025-01-14,2100,900\n2025-01-15 00:20:00,,1000,2200"
    imported(store, f"Timestamp,Date,Al,Bo\n{rows}")
    assert days(store) == ["2025-01-14"] * 2


@pytest.mark.parametrize(("title", "header"), [("Março 2025", "Dia"), ("Serata 14-03-2025", "N.")])
def test_the_only_sheets_name_may_give_the_date_or_its_month(store, title, header):
    named = last_sheet_called(title, alone=True)
    imported(store, workbook([[header, "Al", "Bo"], [14, 2100, 900]], then=named))
    assert days(store) == ["2025-03-14"]


@pytest.mark.parametrize("title", ["Export 2025-04-22", "14.01.2025 - 21.03.2025"])
def test_a_sheets_name_may_be_no_day_of_play(store, title):
    named = last_sheet_called(title)
    assert doubts(store, workbook([["Al", "Bo"], [2100, 900]], then=named)) == ["date"]


@pytest.mark.parametrize("title", ["Sep 24 - Jun 25", "ott 24-mag 25", "Sep 24 to Jun 25"])
def test_a_sheet_that_is_named_for_a_season_dates_no_game(store, title):
    named = last_sheet_called(title, alone=True)
    assert doubts(store, workbook([["Al", "Bo"], [2100, 900]], then=named)) == ["date"]


@pytest.mark.parametrize("title", ["mar 24 giu 25", "mar 24-giu-2025", "mar 24 de junio de 2025"])
def test_tuesday_is_not_march(store, title):
    imported(store, f"{title}\nAl,Bo\n2100,900")
    assert days(store) == ["2025-06-24"]

"""The day that an imported game gets, where its row does not plainly say."""

from datetime import date

import pytest

from tests.support.importing import doubts, imported, planned, results, workbook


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
        "Torneo del 14/01/2025\nPartita;Al;Bo\n1;2100;900\nSerata di Pasqua\n1;1000;2200",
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


@pytest.mark.parametrize(("order", "first"), [("dmy", "2025-01-07"), ("mdy", "2025-07-01")])
def test_dates_that_a_spreadsheet_may_have_turned_round_are_asked_about(store, order, first):
    content = workbook(
        [["Date", "Al", "Bo"], [date(2025, 7, 1), 2100, 900], ["14/01/2025", 800, 2200]]
    )
    (question,) = planned(store, content).questions.open
    assert question.subject == "07/01/2025"
    imported(store, content, dates=order)
    assert set(days(store)) == {first, "2025-01-14"}


def test_a_sheet_that_is_named_for_its_day_is_read_beside_one_with_dates(store):
    def named(book):
        book.worksheets[-1].title = "28 Jan 2025"

    dated = [["Date", "Al", "Bo"], [date(2025, 1, 14), 2100, 900]]
    imported(store, workbook(dated, [["Game", "Al", "Bo"], [1, 1250, 2300]], then=named))
    assert days(store) == ["2025-01-14", "2025-01-28"]

import csv
import io

import pytest

from companion.exchange.spreadsheet import Spreadsheet, as_text
from companion.history.result import HANDS_SHARED, result_text
from companion.history.work import finish
from companion.store.data_files import ROSTER
from companion.words import Words
from scoring import customise, preset
from tests.support.samples import CLUB, TABLE, play, totals


def table_of(store, what, records, decimal_comma=False):
    sheet = Spreadsheet(Words(), store.get(ROSTER), {}, decimal_comma)
    content = finish(getattr(sheet, what)(records, len(records)))
    assert content.startswith(b"\xef\xbb\xbf")
    lines = io.StringIO(content.decode("utf-8-sig"), newline="")
    return list(csv.DictReader(lines, delimiter=";" if decimal_comma else ","))


def test_the_result_as_text(games):
    assert result_text(Words(), games["first"], ["Anna & Zoë", "Bruno & Dino"]).splitlines() == [
        "Club Burraco · 14 Mar 2025",
        Words()("board.winner", name="Anna & Zoë", n=2),
        "Anna & Zoë: 1110",
        "Bruno & Dino: 800",
        "",
        "Hand 1: +560 / −100",
        "Hand 2: −50 / +800",
        "Hand 3: +600 / +100",
    ]


def test_a_long_game_says_what_it_leaves_out(store):
    record = play(store, CLUB, TABLE, [totals(5, 0)] * (HANDS_SHARED + 2), start=(100, 0))
    lines = result_text(Words(), record, ["We", "They"]).splitlines()
    assert lines[1] == f"So far, after {HANDS_SHARED + 4} hands"
    assert lines[5:8] == [
        "Begun on paper at 100 · 0",
        "2 earlier hands are not shown",
        "Hand 5: +5 / 0",
    ]


def test_games_as_csv(store, games):
    rows = table_of(store, "games", [games["first"], games["open"]])
    assert [(row["Side"], row["Result"], row["Hands"], row["Total"]) for row in rows] == [
        ("Anna & Zoë", "Won", "3", "1110"),
        ("Bruno & Dino", "Lost", "3", "800"),
        ("Anna & Zoë", "Unfinished", "1", "560"),
        ("Bruno & Dino", "Unfinished", "1", "-100"),
    ]
    assert (rows[0]["Date"], rows[0]["Time"]) == ("2025-03-14", "22:30")


def test_hands_as_csv_leave_unknown_parts_blank(store, games):
    rows = table_of(store, "hands", [games["first"]])
    columns = ("Hand", "Score", "Total", "Burrachi", "Cards left in hand", "Bare totals")
    assert [tuple(row[name] for name in columns) for row in rows[::2]] == [
        ("1", "560", "560", "300", "-15", "0"),
        ("2", "-50", "510", "0", "-50", "0"),
        ("3", "600", "1110", "", "", "600"),
    ]


@pytest.mark.parametrize(("decimal_comma", "half"), [(False, "-152.5"), (True, "-152,5")])
def test_scores_stay_numbers_and_names_stay_text(store, decimal_comma, half):
    rules = customise(preset("burraco-club", 3), pair_split="halves")
    record = play(store, rules, ("=1+1", 'João; "Jo", 2', "-A"), [totals(12_000, -305, solo=1)])
    rows = table_of(store, "hands", [record], decimal_comma)
    assert [(row["Side"], row["Score"]) for row in rows] == [
        ("'=1+1", half),
        ('João; "Jo", 2', "12000"),
        ("'-A", half),
    ]


@pytest.mark.parametrize("text", ["+39", "@home", " =A1", "\tx", "＝1", "1/2", "1e5", "12:30"])
def test_what_a_spreadsheet_would_interpret_is_marked_as_text(text):
    assert as_text(text) == f"'{text}"


@pytest.mark.parametrize("title", ["14 marzo", "TRUE", "Mar-25", "3 de maio", "9 pm", "#N/A"])
def test_a_title_that_a_spreadsheet_would_convert_stays_text(title):
    assert (as_text(title), as_text("Marzo da Anna 2")) == (f"'{title}", "Marzo da Anna 2")

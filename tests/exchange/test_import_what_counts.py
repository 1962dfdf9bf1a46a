"""Which of a table's rows make one game, and which are none."""

from datetime import date

import pytest

from companion.words import Words
from tests.support.importing import (
    doubts,
    imported,
    last_sheet_called,
    log,
    planned,
    results,
    totals,
    workbook,
)


@pytest.mark.parametrize(
    ("figures", "rows"),
    [
        ("hands", ["1500,300", "600,400", "200,1200", "300,1000"]),
        ("running", ["1500,300", "2100,700", "200,1200", "500,2200"]),
    ],
)
def test_hands_that_are_numbered_on_after_a_win_may_be_two_games(store, figures, rows):
    lines = (f"2025-01-14,{n},{row}" for n, row in enumerate(rows, 1))
    content = "\n".join(["Date,Hand,Al,Bo", *lines])
    assert doubts(store, content, figures=figures) == ["games"]
    imported(store, content, figures=figures, games="several")
    assert [game[2:] for game in results(store)] == [((2100, 700), 0, 2), ((500, 2200), 1, 2)]


def test_they_may_be_one_long_game(store):
    content = "Date,Hand,Al,Bo\n2025-01-14,1,1500,300\n,2,600,400\n,3,200,1200\n,4,300,1000"
    imported(store, content, figures="hands", games="one")
    assert [game[2:] for game in results(store)] == [((2600, 2900), 1, 4)]


def test_running_totals_that_go_on_rising_past_the_target_are_one_game(store):
    content = "Date,Al,Bo\n2025-01-14,1500,300\n,2100,700\n,2900,1400"
    imported(store, content, rows="hands", figures="running")
    assert [game[2:] for game in results(store)] == [((2900, 1400), 0, 3)]


@pytest.mark.parametrize("footer", ["", "\nTotal,2150,650"])
def test_hands_may_stand_under_whole_games(store, footer):
    games = "Date,Al,Bo\n2025-01-07,2100,900\n2025-01-14,1200,2300\n"
    content = f"{games}2025-01-28,800,300\n,700,-50\n,650,400{footer}"
    assert doubts(store, content) == ["rows"]
    imported(store, content, rows="hands", figures="hands")
    assert totals(store) == [(2100, 900), (1200, 2300), (2150, 650)]


def test_whole_games_may_be_numbered_as_hands_are(store):
    content = "Datum;Runde;Al;Bo\n14.01.2025;1;2100;900\n14.01.2025;2;1200;2300"
    assert doubts(store, content) == ["rows"]
    imported(store, content, rows="games")
    assert totals(store) == [(2100, 900), (1200, 2300)]


@pytest.mark.parametrize(
    "content",
    [
        "Data;Gioco;Al;Bo\n14/01/2025;Burraco;2100;900\n21/01/2025;Canasta;5100;3900",
        "Date;Jeu;Al;Bo\n14/01/2025;Burraco;2100;900\n21/01/2025;Belote;1010;640",
        "14/1/2025 Burraco: Al 2100 Bo 900\n21/1/2025 Canasta: Al 5100 Bo 3900",
    ],
)
def test_a_row_of_another_card_game_is_asked_about(store, content):
    assert "unlikely" in doubts(store, content)
    imported(store, content, unlikely="skip", short="won")
    assert totals(store) == [(2100, 900)]


def test_so_is_a_sheet_of_one(store):
    named = last_sheet_called("Canasta")
    content = workbook([["Date", "Al", "Bo"], [date(2025, 1, 14), 5100, 3900]], then=named)
    assert doubts(store, content) == ["unlikely"]
    assert doubts(store, content, rules="hand-and-foot") == []


def test_a_sheet_of_each_evenings_totals_is_asked_about(store):
    header, days = ["Date", "Al", "Bo"], (date(2025, 1, 14), date(2025, 2, 4))
    games = [[days[0], 2200, 400], [days[0], 1200, 2350], [days[1], 2100, 350]]
    content = workbook([header, *games], [header, [days[0], 3400, 2750]])
    assert doubts(store, content) == ["unlikely"]
    imported(store, content, unlikely="skip")
    assert len(totals(store)) == 3


def test_a_total_may_be_labelled_with_its_date(store):
    imported(store, "Date,Al,Bo\n14/01/2025,2100,900\n14/01/2025 Total,2100,900")
    assert totals(store) == [(2100, 900)]


@pytest.mark.parametrize(
    "content",
    [
        "Timestamp,Date,Al,Bo\n2025-01-07 22:00:00,2025-01-07,2050,700\n"
        "2025-01-14 22:00:05,2025-01-14,2100,900\n2025-01-14 22:00:40,2025-01-14,2100,900\n"
        "2025-01-21 22:00:00,2025-01-21,800,2300",
        "Date,Al,Bo\n2025-01-07,2050,700\n2025-01-14,2100,900\n2025-01-21,800,2300\n"
        "Date,Al,Bo\n2025-01-14,2100,900\n2025-01-21,800,2300",
    ],
    ids=["a form sent twice", "two exports that overlap"],
)
def test_rows_that_come_again_are_asked_about(store, content):
    assert doubts(store, content) == ["repeats"]
    imported(store, content, repeats="skip")
    assert totals(store) == [(2050, 700), (2100, 900), (800, 2300)]


def test_an_unquoted_comma_in_a_score_is_noticed(store):
    content = "Date,Al,Bo,Notes\n2025-01-07,2150,900,fun\n2025-01-14,2100,1,450"
    assert "unlikely" in doubts(store, content, columns={"Bo": "player"})


@pytest.mark.parametrize(
    ("content", "column"),
    [
        ("Date,Player,Score,Canastas\n2025-01-14,Al,2100,600\n2025-01-14,Bo,900,300", "Canastas"),
        ("Data;Noi;Loro;Risultato;Rivincita\n14/01/2025;Al;Bo;2100-900;1000-2200", "Rivincita"),
    ],
)
def test_a_part_of_the_score_or_a_second_result_is_asked_about(store, content, column):
    assert [question.subject for question in planned(store, content).questions.open] == [column]
    imported(store, content, columns={column: "ignored"})
    assert totals(store) == [(2100, 900)]


def test_one_note_that_names_the_game_casts_no_doubt_on_the_others(store):
    imported(store, log("Highlights", "Burraco!", "close", "a comeback"))
    assert len(totals(store)) == 3


def test_standings_under_the_games_of_a_sheet_named_for_its_day_are_no_games(store):
    named = last_sheet_called("14-03-2025", alone=True)
    ranks = [["Rank", "Player", "Points"], [1, "Al", 2100], [2, "Bo", 900]]
    imported(store, workbook([["Game", "Al", "Bo"], [1, 2100, 900], [], *ranks], then=named))
    assert totals(store) == [(2100, 900)]


def test_one_players_bye_does_not_pass_over_the_game_of_the_others(store):
    content = "Date,Al,Bo,Cy\n14/01/2025,2100,900,bye\n28/01/2025,2300,700,600"
    plan = planned(store, content, columns={"Cy": "player"})
    assert len(plan.games) + len(plan.faults) == 2


@pytest.mark.parametrize(
    "content",
    [
        "14/1/2025 21:47 - Al: Al 2100 x 780 Bo\n14/1/2025 21:52 - Al: Al 2100 x 880 Bo",
        "14/1/2025 Al 2010 x 780 Bo\n14/1/2025 Correction: Al 2100 x 880 Bo",
        "Timestamp,Al,Bo\n2025-01-14 21:47,2100,780\n2025-01-14 21:52,2100,880",
        "Timestamp,Al,Bo\n2025-01-14 21:52,2100,880\n2025-01-14 21:47,2100,780",
    ],
)
def test_a_result_that_is_sent_again_with_another_total_is_asked_about(store, content):
    (question,) = planned(store, content).questions.open
    assert "may be the same game, put right" in question.text(Words())
    imported(store, content, unlikely="skip")
    assert totals(store) == [(2100, 880)]


def test_two_games_of_a_plain_log_may_share_a_total(store):
    imported(store, "Date,Al,Bo\n2025-01-14,2100,780\n2025-01-14,2100,880")
    assert totals(store) == [(2100, 780), (2100, 880)]


@pytest.mark.parametrize(
    ("row", "reason"),
    [
        ("21000,900,", "far outside"),
        ("3,1,", "may be a count"),
        ("2100,900,void", "It is marked “void”"),
        ("900,1,450", "cut one of its figures"),
    ],
)
def test_the_question_about_an_unlikely_result_says_why(store, row, reason):
    content = f"{log('Notes', 'fun', 'close', 'late')}\n2025-02-04,{row}"
    assert reason in planned(store, content).questions.open[0].text(Words())


def test_a_count_of_wins_under_the_games_is_listed(store):
    content = "Date,Al,Bo\n2025-01-14,2100,780\nWins,1,0"
    assert [each.cause for each in planned(store, content).passed_over] == ["no_game"]
    imported(store, content)


def test_a_correction_may_come_after_the_next_game(store):
    lines = "Al 2100 x 780 Bo\nAl 950 x 2200 Bo\nCorrection: Al 2100 x 880 Bo"
    imported(store, f"14/1/2025\n{lines}", unlikely="skip")
    assert totals(store) == [(950, 2200), (2100, 880)]


def test_a_column_for_the_guest_is_not_left_out_in_silence(store):
    assert doubts(store, "Data;Anna;Bruno;Ospite\n14/01/2025;1500;900;2100")

"""Who won an imported game, where its table names winners."""

import pytest

from companion.exchange.import_plan import plan_import
from companion.exchange.questions import Questions, answer_key
from companion.history.work import finish
from companion.play.choice import RulesChoice
from tests.support.importing import doubts, imported, planned, results, rows_of


@pytest.mark.parametrize(
    "content",
    [
        "Date,Hand,Al,Bo,Winner\n{},1,1900,100,Al\n,2,200,800,Bo",
        "Date,Hand,Al,Bo,Result\n{},1,1700,500,W\n,2,400,400,Tie",
        "Date,Hand,Player,Points,Winner\n{},1,Al,1900,x\n,1,Bo,100,\n,2,Al,200,\n,2,Bo,800,x",
        "Date,Hand,Team 1,Team 2,Score 1,Score 2,VP 1,VP 2\n"
        "{},1,Al,Bo,1900,100,20,0\n,2,Al,Bo,200,800,5,15",
    ],
)
def test_the_winner_of_the_last_hand_is_not_that_of_the_game(store, content):
    imported(store, content.format("2025-01-14"), figures="hands")
    assert results(store)[0][1:4] == (["Al", "Bo"], (2100, 900), 0)


@pytest.mark.parametrize("first", ["", "Bo"])
def test_the_one_winner_that_its_hands_name_wins_the_game(store, first):
    content = f"Date,Hand,Al,Bo,Winner\n2025-01-14,1,900,100,{first}\n,2,200,800,Bo"
    imported(store, content, figures="hands")
    assert results(store)[0][2:4] == ((1100, 900), 1)


@pytest.mark.parametrize(
    "content",
    [
        "Date,Winner,Loser,Score\n2025-01-14,Al,Bo,900-2100",
        "Date,Winner,Loser,Winner score,Loser score\n2025-01-14,Al,Bo,900,2100",
        "Date,Player,Opponent,Score,Opponent score,Result\n2025-01-14,Al,Bo,900,2100,W",
    ],
)
def test_a_side_that_is_said_to_have_lost_never_wins(store, content):
    assert doubts(store, content) == ["unlikely"]
    imported(store, content, unlikely="add")
    assert results(store)[0][1:4] == (["Al", "Bo"], (900, 2100), 0)


def test_winners_and_losers_are_the_sides_beside_a_column_of_other_names(store):
    content = (
        "Name,Date,Winners,Losers,Score 1,Score 2\nFriday game,2025-01-14,Al & Bo,Cy & Di,2100,900"
    )
    assert set(doubts(store, content)) == {"column"}
    imported(store, content, columns={"Name": "ignored"})
    assert results(store)[0][1:4] == (["Al & Bo", "Cy & Di"], (2100, 900), 0)


@pytest.mark.parametrize(
    "headers", ["Home,Away,Al,Bo", "Winner,Loser,Al,Bo", "Team 1,Team 2,Al score,Bo score"]
)
def test_points_under_a_players_name_are_theirs_wherever_they_are_named(store, headers):
    imported(store, f"Date,{headers}\n2025-01-14,Al,Bo,2100,900\n,Bo,Al,800,2200")
    assert [game[1:4] for game in results(store)] == [
        (["Al", "Bo"], (2100, 900), 0),
        (["Al", "Bo"], (800, 2200), 1),
    ]


def test_a_player_whose_name_means_winner_keeps_their_own_points(store):
    imported(store, "Date,Winner,Vince,Zoë\n2025-01-14,Zoë,900,2100")
    assert results(store)[0][1:4] == (["Vince", "Zoë"], (900, 2100), 1)


def test_a_pair_may_be_named_where_each_player_has_a_column(store):
    imported(store, "Date,Al,Bo,Cy,Di,Winner\n2025-01-14,900,900,800,800,Cy & Di")
    assert results(store)[0][1:4] == (["Al & Bo", "Cy & Di"], (900, 800), 1)


def test_a_loss_that_is_marked_beside_more_points_is_a_loss(store):
    content = "Date,Player,Opponent,Score,Opponent score,Result\n2025-01-14,Al,Bo,1800,1200,L"
    assert doubts(store, content) == ["unlikely"]
    imported(store, content, unlikely="add")
    assert results(store)[0][2:4] == ((1800, 1200), 1)


def test_points_under_a_players_name_do_not_unseat_their_partner(store):
    players = "Player 1,Player 2,Player 3,Player 4"
    imported(store, f"Date,{players},Al score,Cy score\n2025-01-14,Al,Bo,Cy,Di,2100,900")
    assert results(store)[0][1:3] == (["Al & Bo", "Cy & Di"], (2100, 900))


@pytest.mark.parametrize(
    "content",
    [
        "Date,Opponents,Our team,Our score,Their score,W/L\n2025-01-14,Al,Bo,2100,900,W",
        "Date,Home,Away,Home score,Away score,Result\n2025-01-14,Al,Bo,900,2100,W",
    ],
)
def test_a_w_need_not_be_about_the_side_that_is_named_first(store, content):
    imported(store, content)
    assert results(store)[0][1:4] == (["Al", "Bo"], (900, 2100), 1)


def test_the_winner_in_a_row_of_totals_wins(store):
    hands = "2025-01-14,1,900,400,Al\n,2,300,800,Bo\n,Total,1200,1200,Al"
    imported(store, f"Date,Hand,Al,Bo,Winner\n{hands}", figures="hands")
    assert results(store)[0][2:4] == ((1200, 1200), 0)


@pytest.mark.parametrize(
    ("headers", "asked", "answer"),
    [
        ("Result,Winning score,Losing score", "column", {"columns": {"Result": "winner"}}),
        ("Champs,Winning score,Losing score", "column", {"columns": {"Champs": "winner"}}),
        ("Winner,W Score,L Score", "first", {"first": "winner"}),
    ],
)
def test_points_that_may_go_by_who_won_are_asked_about(store, headers, asked, answer):
    content = f"Date,Team 1,Team 2,{headers}\n2025-01-14,Al & Bo,Cy & Di,Cy & Di,2100,900"
    assert doubts(store, content) == [asked]
    imported(store, content, **answer)
    assert results(store)[0][1:4] == (["Al & Bo", "Cy & Di"], (900, 2100), 1)


def test_a_first_game_with_no_winner_does_not_make_a_side_of_the_winners(store):
    rows = "2025-01-14,Al & Bo,Cy & Di,2100,2100,\n2025-01-21,Cy & Di,Ed & Jo,900,2100,Ed & Jo"
    imported(store, f"Date,Team 1,Team 2,Score 1,Score 2,Winner\n{rows}")
    assert [game[3] for game in results(store)] == [None, 1]


def test_two_winners_who_are_not_seated_as_partners_are_a_fault(store):
    headers = "Date,Player 1,Player 2,Player 3,Player 4,Winner 1,Winner 2,Score 1,Score 2"
    plan = planned(store, f"{headers}\n2025-01-14,Al,Bo,Cy,Di,Al,Cy,2100,900")
    assert [fault.cause for fault in plan.faults] == ["winner"]


@pytest.mark.parametrize(
    ("headers", "points"),
    [("Winning score,Losing score", "2100,900"), ("Losing score,Winning score", "900,2100")],
)
def test_the_winning_score_is_the_winners_wherever_they_are_named(store, headers, points):
    rows = f"2025-01-14,Al,Bo,Al,{points}\n2025-01-21,Al,Bo,Bo,{points}"
    imported(store, f"Date,Team 1,Team 2,Winner,{headers}\n{rows}")
    assert [game[2:4] for game in results(store)] == [((2100, 900), 0), ((900, 2100), 1)]


def test_a_winners_initial_is_not_the_letter_of_a_side(store):
    imported(store, "Date,Bo,Al,Winner\n2025-01-14,900,2100,A")
    assert results(store)[0][1:4] == (["Bo", "Al"], (900, 2100), 1)


@pytest.mark.parametrize("won, lost", ["GV", "WV", "VP", "WL"])
def test_v_is_a_win_unless_another_letter_is(store, won, lost):
    rows = f"2025-01-14;1;Al & Bo;2100;{lost}\n2025-01-14;1;Cy & Di;2050;{won}"
    imported(store, f"Date;Game;Pair;Points;Result\n{rows}")
    assert results(store)[0][1:4] == (["Al & Bo", "Cy & Di"], (2100, 2050), 1)


def test_a_winner_may_be_marked_with_a_one(store):
    rows = "1,2025-01-14,Al,1100,0\n1,2025-01-14,Bo,900,1\n1,2025-01-14,Cy,800,0"
    imported(store, f"Game,Date,Player,Score,Winner\n{rows}")
    assert results(store)[0][3] == 1


def test_a_winner_may_be_written_as_its_sides_header(store):
    imported(store, "Date,N/S,E/W,NS score,EW score,Winner\n2025-01-14,Al & Bo,Cy & Di,800,900,N/S")
    assert results(store)[0][1:4] == (["Al & Bo", "Cy & Di"], (800, 900), 0)


@pytest.mark.parametrize(
    ("sides", "letter", "winner"),
    [
        ("Player 1,Player 2", "A", 1),
        ("Player 1,Player 2", "B", 1),
        ("Home,Away", "A", 1),
        ("Home,Away", "H", 0),
        ("Team A,Team B", "A", 0),
    ],
)
def test_a_winners_letter_is_an_initial_or_a_sides_own(store, sides, letter, winner):
    imported(store, f"Date,{sides},Score 1,Score 2,Winner\n2025-01-14,Bo,Al,900,1100,{letter}")
    assert results(store)[0][1:4] == (["Bo", "Al"], (900, 1100), winner)


def test_another_game_is_asked_about_beside_a_score_in_one_cell(store):
    content = "Date,Rules,Winner,Loser,Score\n2025-01-14,Burraco,Al,Bo,2100-900"
    assert doubts(store, content, rules="canasta-classic") == ["unlikely"]


@pytest.mark.parametrize("header", ["Winner", "Chi vince il pozzetto", "Winning overall"])
def test_a_winner_whose_opponent_alone_has_reached_the_target_is_asked_about(store, header):
    assert doubts(store, f"Date,Al,Bo,{header}\n2025-01-21,1000,2200,Al") == ["unlikely"]


@pytest.mark.parametrize(
    "content",
    [
        "Date,Team 1,Team 2,Score,Result\n2025-01-14,Al & Bo,Cy & Di,2100-900,Cy & Di won",
        "14/1/2025 Al & Bo vs Cy & Di 2100-900 won by Cy & Di",
    ],
)
def test_a_winner_may_be_said_in_words(store, content):
    assert doubts(store, content) == ["first"]
    imported(store, content, first="winner")
    assert results(store)[0][1:4] == (["Al & Bo", "Cy & Di"], (900, 2100), 1)


@pytest.mark.parametrize(
    ("header", "note", "rules"),
    [
        ("Notes", "not finished - too late", "burraco-club"),
        ("Note", "non terminata", "burraco-club"),
        ("completed", "false", "burraco-club"),
        ("Notes", "abandoned", "hand-and-foot"),
    ],
)
def test_a_short_game_with_a_note_may_have_no_winner(store, header, note, rules):
    content = f"Date,Al,Bo,{header}\n2025-01-14,1100,900,{note}\n2025-01-21,1200,800,"
    (question,) = planned(store, content, rules).questions.open
    assert question.topic == "short" and question.subject.endswith(note)
    answers = Questions({answer_key(question.topic, question.subject): "abandoned"})
    plan = finish(plan_import(store, rows_of(content), RulesChoice(rules), answers))
    assert [each.read.game.ending.winner for each in plan.games] == [None, 0]


@pytest.mark.parametrize(
    ("header", "cells"), [("Notes", ("good fun", "the power went out")), ("Incomplete", "01")]
)
def test_so_may_one_in_a_column_that_every_row_fills(store, header, cells):
    content = "Date,Al,Bo,{}\n2025-01-14,2100,900,{}\n2025-01-21,1200,800,{}".format(header, *cells)
    assert doubts(store, content, columns={header: "ignored"}) == ["short"]


@pytest.mark.parametrize(("sides", "letters"), [("Us,Them", "AB"), ("Home,Away", "HA")])
def test_a_winners_letter_means_the_same_in_every_row(store, sides, letters):
    rows = "2025-01-14,Bea,Cy,2100,900,{}\n2025-01-21,Bea,Di,2200,800,{}".format(*letters)
    imported(store, f"Date,{sides},Winning score,Losing score,Winner\n{rows}")
    assert [game[2:4] for game in results(store)] == [((2100, 900), 0), ((800, 2200), 1)]


@pytest.mark.parametrize(
    "content",
    [
        "Date,Us,Them,Score 1,Score 2,Winner\n"
        "{},Bea,Al,1100,900,B\n,Bea,Al,800,1200,A\n,Bea,Al,5,5,X",
        "Date,Us,Them,Score 1,Score 2,Winner\n{},Bea,Al,1100,900,A\n,Bea,Al,800,1200,B",
        "Date,Marco,Maria,Winner\n{},2100,900,M\n,800,2200,M",
        "Team A: Bea\nTeam B: Al\nDate,Team A,Team B,Winner\n{},1500,900,A\n,800,1200,B",
        "We: Bea\nThey: Al\nDate,We,They,Winner\n{},1500,900,We\n,800,1200,They",
    ],
)
def test_winners_are_read_in_the_way_that_fits_their_rows(store, content):
    plan = planned(store, content.format("2025-01-14"), rows="games")
    assert [each.read.game.ending.winner for each in plan.games][:2] == [0, 1]


def test_a_winner_may_be_a_greek_letter(store):
    headers = "Ημερομηνία;Ομάδα Α;Ομάδα Β;Πόντοι Α;Πόντοι Β;Νικητές\n"
    imported(store, f"{headers}14/03/2025;Βάσω;Άννα;2100;900;Α\n21/03/2025;Βάσω;Άννα;800;2200;Β")
    assert [winner for _, _, _, winner, _ in results(store)] == [0, 1]


def test_a_trophy_may_follow_either_sides_line(store):
    imported(store, "14/03/2025\nAl: 2100 🏆\nBo: 900\n\n21/03/2025\nAl: 800\nBo: 2200 🏆")
    assert [winner for _, _, _, winner, _ in results(store)] == [0, 1]

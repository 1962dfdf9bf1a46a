"""Which of a table's columns make up a side."""

import pytest

from companion.store import ROSTER
from tests.support.importing import (
    doubts,
    imported,
    planned,
    results,
)


@pytest.mark.parametrize(
    "content",
    [
        "Date,Team,Books,Cards\n{},Al,1500,600\n,Bo,1000,-100",
        "Data;Tavolo;Coppia NS;Coppia EO;MP NS;MP EO\n{};1;Al;Bo;2100;900",
        "id,played_at,team1_name,team2_name,team1_score,team2_score\n7,{}T20:15:00Z,Al,Bo,2100,900",
        "gameId,createdAt,playerName,totalScore\na1,{},Al,2100\na1,,Bo,900",
        "#,Date,Al,Bo\n1,{},2100,900",
        "Date,Team,Opponent,Points for,Points against\n{},Al,Bo,2100,900",
        "Date,Al base,Al cards,Bo base,Bo cards\n{},1500,600,1000,-100",
        "Date,Al,Bo\n{},2100*,900",
        "Date,Match,Final\n{},Al vs Bo,2100-900",
        "Serata,Al,Bo\n{},2100,900",
        "Start time,Completion time,Al,Bo\n2025-01-13 23:59,{} 00:01,2100,900",
        "Date,Al,Bo,Total\n{},2100,900,2100-900",
        "Date,Home,Away,Away score,Home score\n{},Al,Bo,900,2100",
        "Date,Player,Opponent,Score,Opponent score\n{},Al,Bo,2100,900",
        "Date,Team 1,Books 1,Cards 1,Team 2,Books 2,Cards 2\n{},Al,1500,600,Bo,1000,-100",
        "Date,Al books,Bo books,Al points,Bo points\n{},1500,1000,600,-100",
        "Date,Winner,Loser,Winner score,Loser score\n{},Al,Bo,2100,900",
        "Date,Al,Bo,Al cumulative,Bo cumulative\n{},2100,900,2100,900",
        ",Al,,Bo,\nDate,Base,Points,Base,Points\n{},1500,600,1000,-100",
        "playId,gameName,playDate,playerName,score\n7,Burraco,{},Al,2100\n7,Burraco,,Bo,900",
        "Date,Winners,Losers,Losing score,Winning score\n{},Al,Bo,900,2100",
        "Data,Casa,Ospiti,Punti casa,Punti ospiti\n{},Al,Bo,2100,900",
        "Day,Date,Us,Them,Our total,Their total,Weather\nTuesday,{},Al,Bo,2100,900,wet",
    ],
)
def test_columns_find_their_side(store, content):
    imported(store, content.format("2025-01-14"))
    assert results(store) == [("2025-01-14", ["Al", "Bo"], (2100, 900), 0, 0)]


@pytest.mark.parametrize("scores", ["NS score,EW score", "N/S score,E/W score"])
def test_north_and_south_are_partners_wherever_their_columns_stand(store, scores):
    columns = dict.fromkeys(("North", "East", "South", "West"), "names")
    content = f"Date,North,East,South,West,{scores}\n2025-01-14,Al,Cy,Bo,Di,2100,900"
    imported(store, content, columns=columns)
    assert results(store)[0][1] == ["Al & Bo", "Cy & Di"]


@pytest.mark.parametrize(
    "table",
    [
        "Date,Pair,Opponents,Points against,Points for\n{},Al,Bo,900,2100",
        "Data,Coppia,Avversari,Punti subiti,Punti fatti\n{},Al,Bo,900,2100",
        "Date,Opponents,Our team,Our score,Their score\n{},Bo,Al,2100,900",
        "Date,Winners,Their score,Losers,Score\n{},Al,2100,Bo,900",
        "Date,Opponent,Player,My score,Their score\n{},Bo,Al,2100,900",
        "Date,Team 1,Team 2,Winner,High score,Low score\n{},Bo,Al,Al,2100,900",
    ],
)
def test_points_go_to_the_side_that_their_header_means(store, table):
    imported(store, table.format("2025-01-14"))
    ((_, names, points, *_),) = results(store)
    assert dict(zip(names, points, strict=True)) == {"Al": 2100, "Bo": 900}


def test_a_column_that_a_points_header_names_holds_that_side(store):
    headers = "Fecha,Local,Visitante,Puntos local,Puntos visitante"
    imported(store, f"{headers}\n2025-01-14,Al,Bo,2100,900\n2025-01-14,Cy,Di,1200,2300")
    assert [game[1:3] for game in results(store)] == [
        (["Al", "Bo"], (2100, 900)),
        (["Cy", "Di"], (1200, 2300)),
    ]


def test_partners_under_an_unknown_header_are_asked_about(store):
    table = (
        "Date,Player 1,Socio 1,Score 1,Player 2,Socio 2,Score 2\n2025-01-14,Al,Bo,2100,Cy,Di,900"
    )
    assert doubts(store, table) == ["column", "column"]


@pytest.mark.parametrize(
    "table",
    [
        "Winner 1,Winner 2,Loser 1,Loser 2,Score 1,Score 2\nAl,Bo,Cy,Di,2100,900",
        "Winner 1,Winner 2,Score 1,Loser 1,Loser 2,Score 2\nAl,Bo,2100,Cy,Di,900",
        "Winner 1,Winner 2,Loser 1,Loser 2,Losing score,Winning score\nAl,Bo,Cy,Di,900,2100",
        "Home 1,Home 2,Away 1,Away 2,Score 1,Score 2\nAl,Bo,Cy,Di,2100,900",
        "Home 1,Away 1,Home 2,Away 2,Away score,Home score\nAl,Cy,Bo,Di,900,2100",
        "Player 1,Player 2,Score 1,Player 1,Player 2,Score 2\nAl,Bo,2100,Cy,Di,900",
        "Player 1,Player 2,Opponent 1,Opponent 2,Score 1,Score 2\nAl,Bo,Cy,Di,2100,900",
        "Player 1,Player 2,Partner 1,Partner 2,Score A,Score B\nAl,Cy,Bo,Di,2100,900",
        "Player 1,Partner 1,Player 2,Partner 2,Score 2,Score 1\nAl,Bo,Cy,Di,900,2100",
        "Player A1,Player A2,Player B1,Player B2,Our score,Their score\nAl,Bo,Cy,Di,2100,900",
        "Player 1A,Player 2A,Player 1B,Player 2B,Score A,Score B\nAl,Bo,Cy,Di,2100,900",
        "Player 1A,Player 1B,Player 2A,Player 2B,Score 1,Score 2\nAl,Bo,Cy,Di,2100,900",
        "Player 1 (T1),Player 2 (T1),Player 1 (T2),Player 2 (T2),Score 1,Score 2\n"
        "Al,Bo,Cy,Di,2100,900",
        "Player 1,Player 2,Player 1,Player 2,Score 1,Score 2\nAl,Bo,Cy,Di,2100,900",
        "Player 1,Player 2,Player 1.1,Player 2.1,Score A,Score B\nAl,Bo,Cy,Di,2100,900",
        "Red player 1,Blue player 1,Red player 2,Blue player 2,Red score,Blue score\n"
        "Al,Cy,Bo,Di,2100,900",
        "Home player 1,Home player 2,Score away,Score home,Away player 1,Away player 2\n"
        "Al,Bo,900,2100,Cy,Di",
        "Team 1 A,Team 1 B,Team 2 A,Team 2 B,Score A,Score B\nAl,Bo,Cy,Di,2100,900",
        "Player 1 Team A,Player 2 Team A,Player 1 Team B,Player 2 Team B,Score 1,Score 2\n"
        "Al,Bo,Cy,Di,2100,900",
        "Team 1 Player 1,Team 2 Player 1,Team 1 Player 2,Team 2 Player 2,Score 1,Score 2\n"
        "Al,Cy,Bo,Di,2100,900",
    ],
)
def test_a_number_may_tell_a_side_or_one_of_its_players(store, table):
    opponents = {f"Opponent {n}": "names" for n in (1, 2)}
    imported(store, table, columns=opponents, date="2025-01-14")
    assert results(store)[0][1:3] == (["Al & Bo", "Cy & Di"], (2100, 900))


def test_two_opponents_under_unknown_headers_are_asked_about(store):
    content = "Date,Player 1,Player 2,Foe 1,Foe 2,Score 1,Score 2\n2025-01-14,Al,Bo,Cy,Di,2100,900"
    assert doubts(store, content) == ["column"] * 2
    imported(store, content, columns={"Foe 1": "names", "Foe 2": "names"})
    assert results(store)[0][1] == ["Al & Bo", "Cy & Di"]


@pytest.mark.parametrize(("cell", "side"), [("n/a", "Al"), ("N/A", "Al"), ("Na", "Al & Na")])
def test_not_applicable_is_nobodys_name(store, cell, side):
    headers = "Date,Player 1,Partner 1,Player 2,Partner 2,Score 1,Score 2"
    imported(store, f"{headers}\n2025-01-14,Al,{cell},Cy,Di,2100,900")
    assert {player.name for player in store.get(ROSTER).players} == {*side.split(" & "), "Cy", "Di"}


def test_one_players_name_may_have_an_and_in_it(store):
    content = (
        "Data;Jogador 1;Jogador 2;Pontos 1;Pontos 2\n"
        "14/01/2025;Ana Costa e Silva;Rui;2100;900\n21/01/2025;Rui;Zé;800;2200"
    )
    assert doubts(store, content) == ["commas"]
    imported(store, content, commas="one")
    assert results(store)[0][1] == ["Ana Costa e Silva", "Rui"]


def test_an_answer_about_commas_does_not_part_a_name_at_its_hyphen_next_time(store):
    header = "Date;Team 1;Team 2;Score 1;Score 2\n"
    imported(store, f"{header}2025-01-14;Al, Bo;Cy, Di;2100;900", commas="two")
    assert doubts(store, f"{header}2025-01-21;Bo, Al;Di, Cy;2200;900") == []
    assert doubts(store, f"{header}2025-01-21;Anne-Marie;Cy;2100;900") == ["commas"]


@pytest.mark.parametrize(
    "content",
    [
        "date,team_players,score\n2025-01-14,Al|Bo,2100\n2025-01-14,Cy|Di,900",
        "14/01/2025\nNós: Al e Bo\nEles: Cy e Di\nNós\tEles\n2100\t900",
        "Date,Team 1,Score 1,Team 2,Score 2,Πού παίξαμε;\n2025-01-14,Al & Bo,2100,Cy & Di,900,εδώ",
        "Data;Tavolo;Coppia;Punti\n14/01/2025;1;Al e Bo;2100\n;1;Cy e Di;900\n;;Ed e Flo;riposo",
        "14/01/2025\nAl & Bo\tCy & Di\n1500\t1000\n600\t-100\nTotal 2100\tTotal 900",
        "14/1/2025 Al y Bo le ganaron a Cy y Di 2100 a 900",
    ],
)
def test_more_ways_to_write_two_pairs(store, content):
    imported(store, content, rows="hands" if "Total" in content else "games")
    assert [game[1:3] for game in results(store)] == [(["Al & Bo", "Cy & Di"], (2100, 900))]


@pytest.mark.parametrize(
    ("rows", "sides"),
    [
        (
            "We: Al\nThey: Bo\n{0}\n{1},2100,900\nWe: Cy\nThey: Al\n{1},800,2200",
            [["Al", "Bo"], ["Cy", "Al"]],
        ),
        ("We: Al - They: Bo\n{0}\n{1},2100,900", [["Al", "Bo"]]),
        ("We: Al - Cy,They = Bo - Di\n{0}\n{1},2100,900", [["Al & Cy", "Bo & Di"]]),
        ("{0}\n{1},2100,900\n\nWe: Al\nThey: Bo", [["Al", "Bo"]]),
        ("{0}\n{1},2100,900\nNext week\nWe: Al\nThey: Bo", [["We", "They"]]),
        ("Date,Al,Bo\n{1},2100,900\n,We: Cy,They: Al\n{1},800,2200", [["Al", "Bo"], ["Cy", "Al"]]),
        ("{0}\n{1},2100,900\nWe: Al\nThey: Bo\n{0}\n{1},800,2200", [["We", "They"]] * 2),
    ],
    ids=[
        "new partners",
        "on one line",
        "in two cells",
        "at the foot",
        "for next week",
        "as headers",
        "between two pads",
    ],
)
def test_a_line_that_names_a_side_gives_no_game_to_other_players(store, rows, sides):
    imported(store, rows.format("Date,We,They", "2025-01-14"))
    assert [game[1] for game in results(store)] == sides


@pytest.mark.parametrize(
    "content",
    [
        "Data;Incontro;Risultato\n14/02/2025;Al e Bo - Cy e Di;2100-900",
        "Date,Player,Partner,Score,Opp 1,Opp 2,Opp Score\n2025-02-14,Al,Bo,2100,Cy,Di,900",
        "Fecha;Ganadoras;Perdedoras;Resultado\n14/02/2025;Al y Bo;Cy y Di;2.100 a 900",
    ],
)
def test_known_headers_over_two_pairs_need_no_question(store, content):
    imported(store, content)
    assert [game[1:3] for game in results(store)] == [(["Al & Bo", "Cy & Di"], (2100, 900))]


def test_two_scores_under_an_unknown_header_are_offered_as_that(store):
    content = "Date,Pair 1,Pair 2,Tally\n2025-02-14,Al & Bo,Cy & Di,2100-900"
    assert [question.roles[0] for question in planned(store, content).questions.open] == ["both"]


def test_typed_lines_say_who_we_and_they_are(store):
    games = "14/03/2025 we 2100 they 900\nWe = Al & Di\nThey = Cy & Bo\n21/03/2025 we 800 they 2200"
    imported(store, f"We = Al & Bo\nThey = Cy & Di\n\n{games}")
    assert [sides for _, sides, *_ in results(store)] == [
        ["Al & Bo", "Cy & Di"],
        ["Al & Di", "Cy & Bo"],
    ]

"""Tables of past results, as people keep them."""

import unicodedata
from datetime import date, datetime

import pytest

from companion.cli.commands import main
from companion.store import ROSTER, Store
from companion.words import Words
from scoring import standings
from tests.support.importing import (
    TWO_GAMES,
    TWO_GAMES_READ,
    doubts,
    imported,
    planned,
    results,
    workbook,
)
from tests.support.making import stored_game

HANDS = """\
Date\tRound\tMay & Joe\tAl & Kit
Feb 9, 2024\t1\t1,305\t(40)
\t2\t800\t1,015
\tTotal\t2,105\t975
Feb 9, 2024\t1\t55\t300
"""


ROUNDS = ["2810,2460", "3445,230", "-250,4100", "3000,2000"]


@pytest.mark.parametrize(
    "rows",
    [
        [f"1/14/25,{ROUNDS[0]}", *(f",{n}" for n in ROUNDS[1:]), "Total,9005,8790"] * 2,
        [f"1/14/25,{n}" for n in ROUNDS * 2],
    ],
)
def test_unnumbered_rounds_make_games_where_the_rounds_are_set(store, rows):
    content = "\n".join(["Date,Barb & Sue,Jim & Don", *rows])
    assert doubts(store, content, rules="hand-and-foot-family") == ["rows"]
    assert (
        len(
            planned(store, content, rules="hand-and-foot-family", rows="games", repeats="add").games
        )
        == 8
    )
    imported(store, content, rules="hand-and-foot-family", rows="hands", figures="hands")
    assert [game[2:] for game in results(store)] == [((9005, 8790), 0, 4)] * 2


def test_a_column_of_opening_minimums_can_be_said_to_number_the_rounds(store):
    rows = (f"1/14/25,{meld},{n}" for meld, n in zip((50, 90, 120, 150), ROUNDS, strict=True))
    content = "\n".join(["Date,Meld,Barb & Sue,Jim & Don", *rows])
    assert doubts(store, content, rules="hand-and-foot-family") == ["column"]
    imported(store, content, rules="hand-and-foot-family", columns={"Meld": "hand"})
    assert [game[2:] for game in results(store)] == [((9005, 8790), 0, 4)]


HEADER = ["Date", "Team A", "Score A", "Team B", "Score B"]
SAME = {
    "windows": ("Serate 2023;;;;\n" + TWO_GAMES + ";;;;\n").replace("\n", "\r\n").encode("cp1252"),
    "utf-16 tabs": TWO_GAMES.replace(";", "\t").encode("utf-16"),
    "mark, split accents": unicodedata.normalize("NFD", TWO_GAMES).encode("utf-8-sig"),
    "quoted": "\n".join(
        ",".join(f'"{cell}"' for cell in row.split(";")) for row in TWO_GAMES.splitlines()
    ),
    "no header": TWO_GAMES.partition("\n")[2],
    "spanish, months by name": TWO_GAMES.replace(
        "Data;Coppia 1;Coppia 2;Punti 1;Punti 2", "Fecha;Pareja A;Pareja B;Puntos A;Puntos B"
    )
    .replace("21/02/2023", "mar., 21 de febrero de 2023")
    .replace("2/3/23", "2 marzo 2023"),
    "a column a player": "Data;Jogador 1;Jogador 2;Pontos 1;Jogador 3;Jogador 4;Pontos 2\n"
    "2023-02-21;Lia;Zoë;2240,00;Ugo;Gino;-95\n2023-03-02;Lia;Ugo;1 870;Zoë;Gino;2015",
    "a sheet an evening": workbook(
        [["Club"], HEADER, [datetime(2023, 2, 21), "Lia & Zoë", 2240, "Ugo & Gino", -95.0]],
        [["Notes", "of", "no", "use"]],
        [HEADER, [date(2023, 3, 2), "Lia & Ugo", 1870, "Zoë & Gino", 2015]],
    ),
}


@pytest.mark.parametrize("content", SAME.values(), ids=SAME)
def test_a_row_a_game_however_it_was_saved(store, content):
    imported(store, content)
    assert results(store) == TWO_GAMES_READ
    assert imported(store, TWO_GAMES) == {"same": 2}
    assert len(store.get(ROSTER).players) == 4


def test_a_row_a_hand_and_a_longer_file_later(store):
    imported(store, HANDS)
    names = ["May & Joe", "Al & Kit"]
    assert results(store) == [
        ("2024-02-09", names, (2105, 975), 0, 2),
        ("2024-02-09", names, (55, 300), None, 1),
    ]
    assert imported(store, HANDS + "\t2\t10\t20") == {"same": 1, "corrected": 1}


@pytest.mark.parametrize("written", ["{}.0", "{}/4", "hand {}"])
def test_a_hands_number_as_it_is_written(store, written):
    rows = (f"2024-02-09;{written.format(n)};{100 * n};50" for n in (1, 2))
    imported(store, "\n".join(["Date;Hand;May;Al", *rows]), figures="hands")
    assert results(store) == [("2024-02-09", ["May", "Al"], (300, 100), None, 2)]


def test_a_winner_who_did_not_lead_an_abandoned_game_and_a_surname_first(store):
    stored_game(store, names=("Maria Rossi",))
    imported(
        store,
        "Date,Player 1,Score 1,Player 2,Score 2,Winner\n"
        "2020-01-05,ROSSI MARIA,2010,Ugo,2100,Maria Rossi\n"
        "2020-01-06,Ugo,300,Lia,100,abandoned",
        names="same",
    )
    assert results(store)[:2] == [
        ("2020-01-05", ["Maria Rossi", "Ugo"], (2010, 2100), 0, 0),
        ("2020-01-06", ["Ugo", "Lia"], (300, 100), None, 0),
    ]


def test_a_date_that_could_be_two_is_asked_about(store):
    doubtful = TWO_GAMES.replace("21/02", "01/02")
    assert doubts(store, doubtful) == ["dates"]
    imported(store, doubtful, dates="mdy")
    assert [day for day, *_ in results(store)] == ["2023-01-02", "2023-02-03"]


@pytest.mark.parametrize(
    ("content", "said", "games"),
    [
        (TWO_GAMES.replace("2.240", "2.24"), "Row 2: “2.24” is not a number of points.", 1),
        (TWO_GAMES.replace("2/3/23", "31/2/23"), "Row 3: “31/2/23” is not a date.", 1),
        (TWO_GAMES.replace("Ugo e Gino", "Lia e Gino"), "Row 2: Lia is in the game twice.", 1),
        (TWO_GAMES.replace("Lia e Zoë", "x" * 41), "Row 2: A name may have 40", 1),
        (HANDS.replace("800", "8oo"), "Row 3: “8oo”", 1),
        (HANDS.replace("\t2\t", "\t3\t"), "Row 3: This hand does not follow the one before", 1),
    ],
)
def test_a_bad_row_is_named_and_costs_its_whole_game(store, content, said, games):
    plan = planned(store, content, figures="hands", rows="hands" if "Round" in content else "")
    assert plan.faults[0].text(Words()).startswith(said)
    assert len(plan.games) == games


def test_a_column_headed_game_may_name_the_rules(store):
    imported(store, "Data;Jogo;Dupla 1;Pontos 1;Dupla 2;Pontos 2\n15/03/2025;Tranca;Zé;3010;Bia;50")
    assert [store.game(game).rules.preset for game in store.game_ids()] == ["tranca"]


def test_every_sheet_is_read_or_named(store):
    content = workbook(
        [HEADER, ["2024-01-14", "Al", 2105, "Bo", 5]],
        [
            ["Date", "team a", "Team B", "Notes", "Score A", "Score B"],
            ["2025-01-14", "Cy", "Di", "Cake", 10, 2200],
        ],
        [[*HEADER, "Team C", "Score C"], ["2025-02-14", "Al", 2105, "Bo", 5, "Cy", 10]],
        [["Player", "Games", "Points"], ["Al", 2, 4210]],
    )
    assert [each.place for each in planned(store, content).passed_over] == ["2 (Sheet4)"]
    imported(store, content)
    assert [game[1:3] for game in results(store)] == [
        (["Al", "Bo"], (2105, 5)),
        (["Cy", "Di"], (10, 2200)),
        (["Al", "Bo", "Cy"], (2105, 5, 10)),
    ]


def test_a_clubs_rounds_are_games_and_not_hands(store):
    tables = ("1;1;Al;Bo", "1;2;Cy;Di", "2;1;Al;Di", "2;2;Cy;Bo")
    rows = (f"2025-01-14;{table};900;300" for table in tables)
    imported(store, "\n".join(["Date;Round;Table;North-South;East–West;Score 1;Score 2", *rows]))
    assert [game[2:] for game in results(store)] == [((900, 300), 0, 0)] * 4


def rounds(*rows):
    lines = (f"2025-11-07;{row};1000;900" for row in rows)
    return "\n".join(["Date;Round;Team 1;Team 2;Score 1;Score 2", *lines])


def test_two_tables_in_turns_and_partners_in_either_order(store):
    imported(store, rounds("1;Al & Bo;Cy & Di", "1;Ed;Flo", "2;Bo & Al;Cy & Di", "2;Ed;Flo"))
    assert [game[1:3] for game in results(store)] == [
        (["Al & Bo", "Cy & Di"], (2000, 1800)),
        (["Ed", "Flo"], (2000, 1800)),
    ]


def test_a_misspelt_name_costs_its_whole_game(store):
    content = rounds("1;Al;Bo", "2;Al;Bo", "3;Al;Bob", "1;Ed;Flo", "2;Ed;Flo")
    assert "rows" in doubts(store, content)
    plan = planned(store, content, rows="hands")
    listed = [(fault.place, fault.cause) for fault in plan.faults]
    assert listed == [("4", "gap"), ("2", "same_game"), ("3", "same_game")]
    assert [game.read.names for game in plan.games] == [("Ed", "Flo")]


def test_a_clubs_sheet_with_the_same_seating_each_week(store):
    tables = ("1;Al;Bo", "2;Al;Cy")
    rows = (f"2025-01-{day};{table};900;300" for day in (14, 21, 28) for table in tables)
    assert imported(store, "\n".join(["Date;Round;Pair 1;Pair 2;Score 1;Score 2", *rows])) == {
        "added": 6
    }


@pytest.mark.parametrize("label", ["", "Grand total"])
@pytest.mark.parametrize("again", ["Date;Round;Bo;Cy", ";;Bo;Cy"])
def test_a_row_of_totals_is_no_hand_and_a_new_header_names_the_next_game(store, label, again):
    header, game = "Date;Round;Al;Bo", "2025-01-{};1;1500;100\n;2;600;200\n;" + label + ";2100;300"
    rows = [header, game.format(14), again, game.format(21), header, game.format(28)]
    imported(store, "\n".join(rows))
    assert [game[1:3] for game in results(store)] == [
        (names, (2100, 300)) for names in (["Al", "Bo"], ["Bo", "Cy"], ["Al", "Bo"])
    ]


@pytest.mark.parametrize("hands", ["Round 1;Round 2", "1;2", "50;90", "Minimum;Meld"])
def test_of_hands_in_columns_the_totals_are_read_and_no_hand_becomes_a_player(store, hands):
    rows = "\n2025-01-14;1;Al;1500;600;2100\n2025-01-14;1;Bo;100;200;300"
    imported(store, f"Date;Game;Team;{hands};Total" + rows)
    assert results(store)[0][1:3] == (["Al", "Bo"], (2100, 300))


def test_a_row_of_sums_under_the_games_is_no_game(store):
    rows = ("Date;Al;Bo;VP NS", "2025-01-14;2100;80;20", ";500;2200;0", ";;;", ";2600;2280;20")
    imported(store, "\n".join(rows))
    assert [game[2] for game in results(store)] == [(2100, 80), (500, 2200)]


@pytest.mark.parametrize(
    ("second", "total", "read"),
    [
        ("600;200", "2100;300", [(2100, 300)]),
        ("2100;2300", "2100;2300", [(2100, 2300)]),
        ("600;200", "2100;2300", []),
    ],
)
def test_a_row_called_total_is_checked_and_names_are_carried_down(store, second, total, read):
    rows = f"2025-01-14;1;Al;Bo;1500;100\n;2;;;{second}\n;Final;;;{total}"
    plan = planned(store, "Date;Round;Team 1;Team 2;Score 1;Score 2\n" + rows, rows="hands")
    assert [standings(game.read.game).totals for game in plan.games] == read
    assert bool(plan.faults) == (not read)


@pytest.mark.parametrize(
    "content",
    [
        "Date;Team 1;Team 2;Books Team 1;Books Team 2;Total 1;Total 2\n{};Al;Bo;12;9;2100;300",
        "Date;Winners;Score;Losers;Score\n{};Al;2100;Bo;300",
        "Date;We;They;We total;They total\n{};Cy;BYE;355;0\n;Al;Bo;2100;300\nAverage;;;1227;150",
    ],
)
def test_counts_byes_and_averages_are_neither_players_nor_games(store, content):
    imported(store, content.format("2025-01-14"))
    assert len(store.get(ROSTER).players) == 2
    assert results(store) == [("2025-01-14", ["Al", "Bo"], (2100, 300), 0, 0)]


def test_each_sides_hands_in_columns_with_no_totals_are_not_guessed_at(store):
    plan = planned(store, "Date;We;They;We R1;They R1;We R2;They R2\n2025-01-14;Al;Bo;5;10;15;20")
    assert plan.questions.open and not plan.games


@pytest.mark.parametrize("points", ["Points", "Count"])
def test_base_and_points_make_the_score(store, points):
    side = f"Base;{points};Total"
    imported(store, f"Date;Team 1;{side};Team 2;{side}\n2025-01-14;Al;1500;600;2100;Bo;0;900;900")
    assert results(store)[0][1:4] == (["Al", "Bo"], (2100, 900), 0)


RISING = "Date;Round;Al;Bo\n2025-01-14;1;500;100\n;2;900;400\n;3;1500;300\n;4;2100;800\n"


def test_figures_that_keep_rising_are_asked_about(store, tmp_path, capsys):
    for figures, totals in (("running", (2100, 800)), ("hands", (5000, 1600))):
        (game,) = planned(store, RISING, figures=figures).games
        assert standings(game.read.game).totals == totals
    (file := tmp_path / "results.csv").write_text(RISING)
    arguments = ["import", str(file), "--data", str(store.folder), "--rules", "burraco-club"]
    assert main(arguments) == 1
    assert "--figures running" in capsys.readouterr().err
    assert main([*arguments, "--figures", "running"]) == 0
    assert results(Store(store.folder))[0][2] == (2100, 800)


def test_one_games_total_tells_how_to_read_the_others(store):
    imported(store, RISING + ";Total;2100;800\n2025-01-21;1;300;200\n;2;700;100")
    assert [game[2] for game in results(store)] == [(2100, 800), (700, 100)]


@pytest.mark.parametrize(
    "content",
    [
        "Data;Dupla 1;Dupla 2;Placar\n{};Al e Bo;Cy e Di;2.100 x -300",
        "Data;Coppia 1;Risultato;Coppia 2;Note\n{};Al e Bo;2100 - -300;Cy e Di;torta",
        "Date;Al & Bo Base;Al & Bo Count;Cy & Di base;Cy & Di count\n{};1500;600;0;-300",
        "Data;Totale Al e Bo;Totale Cy e Di\n{};2100;-300",
        "Date;Team 1;Base 1;Count 1;Team 2;Base 2;Count 2\n{};Al & Bo;1500;600;Cy & Di;0;-300",
        "Date;Al;Cy;Ed;Bo;Di\n{};2100;-300;-;2100;-300",
        "Date;Team 1;Score 1;Team 2;Score 2;Team 3;Score 3\n{};Al & Bo;2100;Cy & Di;-300;-;-",
        "Date;Round;Al & Bo;Cy & Di\n{};50;900;100\n;90;800;-500\n;120 pts;400;100",
    ],
)
def test_other_ways_to_write_one_game(store, content):
    imported(store, content.format("2025-01-14"))
    assert [game[1:4] for game in results(store)] == [(["Al & Bo", "Cy & Di"], (2100, -300), 0)]


def test_a_clubs_victory_points_say_who_won(store):
    rows = (f"2025-01-14;1;{table};920;900;10;10" for table in ("1;Al;Bo", "2;Cy;Di"))
    header = "Date;Round;Table;Pair 1;Pair 2;MP 1;MP 2;VP 1;VP 2"
    imported(store, "\n".join([header, *rows]))
    outcomes = [standings(store.game(game).game).outcome for game in store.game_ids()]
    assert [outcome.drawn for outcome in outcomes] == [(0, 1)] * 2


def test_figures_that_are_not_counted_are_named(store):
    content = "Date;Team 1;Score 1;Penalty 1;Team 2;Score 2;Notes\n2025-01-14;Al;2100;50;Bo;5;7"
    assert [note.values for note in planned(store, content).notes] == [{"columns": "Penalty 1"}]


@pytest.mark.parametrize("sides", ["Al/Bo/Cy;Di/Ed", "Di/Ed;Al/Bo/Cy", "Al/Bo/Cy;Di/Ed/Flo"])
def test_teams_of_any_size_keep_all_their_players(store, sides):
    content = f"Date;Team 1;Team 2;Score 1;Score 2\n2025-01-14;{sides};9000;50"
    imported(store, content, rules="hand-and-foot")
    (record,) = map(store.game, store.game_ids())
    teams = ([record.seats[at].name for at in team] for team in record.rules.table.teams)
    totals = zip(map("/".join, teams), standings(record.game).totals, strict=True)
    assert dict(totals) == dict(zip(sides.split(";"), (9000, 50), strict=True))


@pytest.mark.parametrize(
    "content",
    [
        "Date,Di,Al,Bo,Cy,Ed,Flo\n{},50,9000,9000,9000,50,away",
        'Date,Team 1,Score,Team 2,Score,Winner\n{},Di and Ed,50,"Al, Bo, and Cy",9000,Team 2',
        'Date,Team,Players,Total\n{},Gals,"Di, Ed",50\n,Guys,"Al, Bo, Cy",9000',
    ],
)
def test_other_ways_to_write_three_against_two(store, content):
    imported(store, content.format("2025-01-14"), rules="hand-and-foot", commas="two")
    assert [game[1:4] for game in results(store)] == [(["Al & Bo & Cy", "Di & Ed"], (9000, 50), 0)]


def test_a_row_a_side_goes_by_date_until_a_player_comes_again(store):
    rows = ("2025-01-14;Al & Bo", ";Cy & Di", ";Al & Cy", ";Bo & Di", "2025-01-21;Ed", ";Flo")
    imported(store, "\n".join(["Date;Team;Total", *(f"{row};2100" for row in rows)]))
    assert [game[1] for game in results(store)] == [
        ["Al & Bo", "Cy & Di"],
        ["Al & Cy", "Bo & Di"],
        ["Ed", "Flo"],
    ]


def test_a_base_for_only_one_side_is_refused(store):
    assert planned(store, "Date;Base;Al;Bo\n2025-01-14;500;2100;300").refusal.cause == "uneven"


@pytest.mark.parametrize(
    ("points", "kept", "notes"),
    [("20;0", (20, 0), []), ("16;4", None, ["other_victory_points"])],
)
def test_victory_points_are_kept_if_a_table_gives_them_all(store, points, kept, notes):
    rows = (f"2025-01-14;Al;Bo;1700;100;{points}", ";Cy;Di;900;800;11;9", ";Ed;Bye;355;0;14;")
    ready = planned(store, "\n".join(["Date;NS;EW;MP NS;MP EW;VP NS;VP EW", *rows]))
    assert standings(ready.games[0].read.game).victory_points == kept
    assert [note.cause for note in ready.notes] == notes


@pytest.mark.parametrize(
    ("parts", "totals"),
    [
        ("Base;Count", (2450, 1800, 3100, -350)),
        ("Books;Count", (2450, 1800, 3100, -350)),
        ("Book Points;Card Points", (2450, 1800, 3100, -350)),
        ("Base;Count", (2450, 1800, 5550, 1450)),
    ],
)
def test_a_total_beside_its_parts_may_run_on_or_not(store, parts, totals):
    hands = ("1;Al;2000;450", "1;Bo;1300;500", "2;Al;2500;600", "2;Bo;0;-350")
    rows = (f"2025-01-14;{hand};{total}" for hand, total in zip(hands, totals, strict=True))
    imported(store, "\n".join([f"Date;Round;Team;{parts};Total", *rows]), rules="hand-and-foot")
    assert [game[2:] for game in results(store)] == [((5550, 1450), None, 2)]


def test_several_zeros_may_be_players_who_stayed_away(store):
    content = "Date,Al,Bo,Cy,Di,Ed,Flo\n1/28/2025,5000,6000,5000,6000,0,0"
    assert doubts(store, content, rules="hand-and-foot") == ["zeros"]
    imported(store, content, rules="hand-and-foot", zeros="absent")
    assert [game[1:3] for game in results(store)] == [(["Al & Cy", "Bo & Di"], (5000, 6000))]


def test_a_side_that_scored_nothing_still_lost(store):
    imported(store, "Date,Al,Bo,Cy,Di\n1/28/2025,2100,0,2100,0")
    assert [game[1:3] for game in results(store)] == [(["Al & Cy", "Bo & Di"], (2100, 0))]


@pytest.mark.parametrize(
    "content",
    [
        "Date,Al & Bo,Cy & Di,Series,Pays\n2025-01-14,2100,900,1-0,Cy",
        "Date,Al & Bo,Cy & Di\n2025-01-14,2100 pts,900\n2025-01-21,5,2200\n2025-01-28,5,2300",
        ",Al & Bo,,,Cy & Di,,\nDate,R1,R2,Total,R1,R2,Total\n2025-01-14,1100,1000,2100,400,500,900",
        "Data:;14/01/2025\n\nMano;Al e Bo;Cy e Di\n1;1100;400\n2;1000;500\nTotale;2100;900",
        "Data;Giocatrice 1;Giocatrice 2;Punti;Giocatrice 3;Giocatrice 4;Punti\n"
        "14/01/2025;Al;Bo;2100;Cy;Di;900",
    ],
    ids=["two notes", "units", "each side's rounds", "a labelled date", "women"],
)
def test_more_ways_to_write_one_game(store, content):
    imported(store, content)
    assert results(store)[0][:4] == ("2025-01-14", ["Al & Bo", "Cy & Di"], (2100, 900), 0)


@pytest.mark.parametrize(
    ("header", "names"),
    [
        ("Date,Al Hand,Al Total,Bo Hand,Bo Total", ""),
        ("Date,Parziale Al,Totale Al,Parziale Bo,Totale Bo", ""),
        (",Al,,Bo,\nDate,Round,Total,Round,Total", ""),
        ("Date,Hand,Total,Hand,Total,Team 1,Team 2", ",Al,Bo"),
        ("Date,Team 1 Hand,Team 1 Total,Team 2 Hand,Team 2 Total,Team 1,Team 2", ",Al,Bo"),
    ],
)
def test_a_pad_with_each_hand_beside_the_total_so_far(store, header, names):
    content = f"{header}\n2025-07-19,1100,1100,500,500{names}\n,1020,2120,885,1385"
    imported(store, content, rows="hands", figures="hands")
    assert results(store) == [("2025-07-19", ["Al", "Bo"], (2120, 1385), 0, 2)]


@pytest.mark.parametrize("ditto", ["idem", "Same", "dto."])
def test_a_word_for_ditto_is_no_player(store, ditto):
    first = "Date;Player 1;Points;Player 2;Points\n19/7/25;Anna;2120;Ugo;1385"
    imported(store, f"{first}\n{ditto};{ditto};1770;Rita;2290")
    assert results(store)[1][:3] == ("2025-07-19", ["Anna", "Rita"], (1770, 2290))


@pytest.mark.parametrize(
    "content",
    [
        "Date,Team 1,Team 2,Winner,Score\n2025-07-19,Al,Bo,Al,2100-900\n,Al,Bo,Bo,2200-800",
        "Date,Team,Opponent,W/L,Score\n2025-07-19,Al,Bo,W,2100-900\n,Al,Bo,L,2200-800",
    ],
)
def test_the_winners_points_may_be_written_first(store, content):
    imported(store, content, first="winner")
    assert [game[2:4] for game in results(store)] == [((2100, 900), 0), ((800, 2200), 1)]


def test_a_winner_with_fewer_points_keeps_them_if_the_first_sides_are_first(store):
    content = "Date,Team 1,Team 2,Winner,Score\n2025-07-19,Al,Bo,Bo,2200-800"
    imported(store, content, first="side", unlikely="add")
    assert results(store)[0][2:4] == ((2200, 800), 1)


def test_hands_keep_their_order_beside_the_games_winner(store):
    hands = (f"2025-07-19,{n},Al,Bo,{both},Bo" for n, both in [(1, "900-300"), (2, "200-1900")])
    imported(store, "\n".join(["Date,Hand,Team 1,Team 2,Score,Winner", *hands]), figures="hands")
    assert results(store)[0][2:4] == ((1100, 2200), 1)


@pytest.mark.parametrize("ditto", ["idem", "〃"])
def test_a_ditto_repeats_the_winner_and_the_rules(store, ditto):
    header = "Date,Team 1,Team 2,Winner,Winning score,Losing score,Rules"
    again = f"2025-07-20,Al,Bo,{ditto},5200,800,{ditto}"
    imported(store, f"{header}\n2025-07-19,Al,Bo,Bo,5100,900,canasta-classic\n{again}")
    assert results(store)[1][2:4] == ((800, 5200), 1)
    assert {store.game(id_).rules.preset for id_ in store.game_ids()} == {"canasta-classic"}


def test_penalties_beside_the_totals_are_no_hands(store):
    header = "Date,Team 1,Team 2,Team 1 Total,Team 2 Total,Team 1 Penalty,Team 2 Penalty"
    imported(store, f"{header}\n2025-07-19,Al,Bo,2120,1385\n2025-07-26,Al,Bo,5,2210,-300,-200")
    assert [game[2] for game in results(store)] == [(2120, 1385), (5, 2210)]


@pytest.mark.parametrize(
    "content",
    [
        "Date,Al,Bo\n2025-01-21,2300,5\n2025-01-21,2200,5\n2025-01-14,2100,5\n2025-01-07,2050,5",
        "Date,Al,Bo\n2025-01-21,2200,5\n2025-01-21,2300,5\n2025-01-14,2100,5",
        "N.,Date,Al,Bo\n3,2025-01-21,2300,5\n2,2025-01-21,2200,5\n1,2025-01-21,2100,5",
        "N.,Date,Al,Bo\n1,2025-01-21,2200,5\n2,2025-01-21,2300,5\n1,2025-01-14,2100,5\n"
        "1,2025-01-07,2050,5",
        "Date,Round,Table,Pair 1,Pair 2,Score 1,Score 2\n2025-01-14,1,1,Al,Bo,2100,5\n"
        "2025-01-14,1,2,Cy,Di,2200,5\n2025-01-14,2,1,Al,Cy,2300,5",
    ],
)
def test_a_days_games_stand_in_the_order_of_play(store, content):
    imported(store, content)
    played = sorted(map(store.game, store.game_ids()), key=lambda record: record.created)
    assert [record.game.start[0] for record in played][-3:] == [2100, 2200, 2300]

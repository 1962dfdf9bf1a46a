"""Where a table can be read in two ways, it is asked about; where in one, it is not."""

import pytest

from companion.exchange.fates import Fate
from companion.exchange.headers import Role
from companion.exchange.import_plan import plan_import
from companion.exchange.questions import OPTIONS, Questions, Topic
from companion.history.work import finish
from companion.play.choice import RulesChoice
from companion.store import ROSTER, Store
from companion.words import Words, catalog
from tests.support.importing import (
    doubts,
    imported,
    log,
    planned,
    results,
    rows_of,
    totals,
    workbook,
)

SIDES = "Date,Team 1,Team 2,Score 1,Score 2\n"


def test_every_question_role_and_fate_has_words():
    keys = {f"ask.{topic}.question" for topic in Topic} | {f"role.{role}" for role in Role}
    keys |= {f"ask.{topic}.{option}" for topic in OPTIONS for option in OPTIONS[topic]}
    keys |= {f"past.{part}.{fate}" for part in ("fate", "report") for fate in Fate}
    assert keys - catalog("en").keys() == set()


@pytest.mark.parametrize("header", ["Minutes", "Nr", "game_id", "Rounds played", "Margin"])
def test_a_known_count_beside_the_players_is_left_out(store, header):
    imported(store, log(header, 45, 60, 90))
    assert totals(store) == [(2100, 900), (1200, 2300), (2050, 1500)]


@pytest.mark.parametrize(
    "column",
    [
        ("Beers", 3, 4, 2),
        ("Czas", 45, 60, 90),
        ("Ticket", 9001, 9002, 9003),
        ("Rok", 2025, 2025, 2025),
        ("Steps", 4313, 9021, 7788),
        ("Lead", 1200, 1100, 550),
        ("Both", 3000, 3500, 3550),
        ("Elo", 800, 950, 400),
        ("Vince", 800, 950, 400),
        ("Cy", "ill", "ill", 2400),
        ("", 800, 950, 400),
        ("Pula", 250, 600, 400),
        ("Top score", 2100, 2300, 2050),
    ],
)
def test_other_figures_beside_the_players_are_asked_about(store, column):
    assert set(doubts(store, log(*column))) == {"column"}
    imported(store, log(*column), columns={"4": "ignored"})
    assert totals(store)[0] == (2100, 900)


def test_a_known_player_needs_no_question(store):
    store.update(ROSTER, lambda roster: roster.seating(("Al", "Bo", "Cy")))
    assert imported(store, log("Cy", 800, 950, 400)) == {"added": 3}


def test_a_known_player_who_heads_two_columns_is_asked_about(store):
    store.update(ROSTER, lambda roster: roster.seating(("Al", "Bo")))
    assert set(doubts(store, log("Al", 2100, 1650, 1785))) == {"column"}


def test_a_column_for_each_game_is_not_added_up(store):
    content = "Player,Game 1,Game 2,Total\nAl,2100,900,3000\nBo,500,2200,2700"
    assert "rows" in doubts(store, content)
    imported(store, content, date="2025-01-14", rows="games")
    assert totals(store) == [(2100, 500), (900, 2200)]


@pytest.mark.parametrize("labels", [("1", "2", "So far", "3", "Total"), ("",) * 5])
def test_a_total_so_far_does_not_end_the_game(store, labels):
    hands = ("900,300", "400,800", "1300,1100", "800,200", "2100,1300")
    rows = map("2025-01-14,{},{}".format, labels, hands)
    imported(store, "\n".join(["Date,Hand,Al,Bo", *rows]), rows="hands")
    assert [game[2:] for game in results(store)] == [((2100, 1300), 0, 3)]


def test_hands_go_on_past_midnight(store):
    content = "Date,Al,Bo\n2025-01-14 23:40,1300,1100\n2025-01-15 00:20,800,200"
    imported(store, content, rows="hands", figures="hands")
    assert results(store) == [("2025-01-14", ["Al", "Bo"], (2100, 1300), 0, 2)]


def test_a_sum_under_figures_that_end_a_game_proves_nothing(store):
    content = "Date,Hand,Al,Bo\n2025-01-14,1,900,300\n,2,1700,2100\nTotal,,2600,2400"
    assert doubts(store, content) == ["figures"]


def test_a_margin_is_no_player(store):
    assert imported(store, log("Margin", 1200, 1100, 550)) == {"added": 3}


@pytest.mark.parametrize(
    "content",
    [
        "Date,Game,Hand,Al,Bo\n{},1,1,900,300\n,,2,400,800\n,,3,800,200",
        "Date,Game,Hand,Al,Bo\n{},1,3,800,200\n,1,2,400,800\n,1,1,900,300",
        "Date,Game,Hand,Team,Score\n{},1,1,Al,900\n,,,Bo,300\n,,2,Al,400\n,,,Bo,800\n,,3,Al,800\n,,,Bo,200",
        "Date,Game,Hand,Team,Score\n{},1,1,Al,900\n,1,2,Al,400\n,1,3,Al,800\n,1,1,Bo,300\n,1,2,Bo,800\n,1,3,Bo,200",
        "Hand,Al,Bo\n{}\n1,900,300\n2,400,800\n3,800,200",
    ],
)
def test_hands_find_their_game(store, content):
    imported(store, content.format("2025-01-14"))
    assert results(store) == [("2025-01-14", ["Al", "Bo"], (2100, 1300), 0, 3)]


def test_a_zero_is_a_score_and_a_late_guest_is_seated(store):
    players = dict.fromkeys(("Al", "Bo", "Cy"), "player")
    assert doubts(store, log("Cy", 500, 0, 700), columns=players) == ["zeros"]
    imported(store, log("Cy", 500, 0, 700), columns=players, zeros="played")
    assert totals(store)[1] == (1200, 2300, 0)
    rows = [f"2020-01-14,2100,{5 * n}," for n in range(300)]
    content = "\n".join(["Date,Al,Bo,Di", *rows, "2020-01-15,50,900,2400"])
    assert [question.subject for question in planned(store, content).questions.open] == ["Di"]
    plan = planned(store, content, columns={"Di": "player"})
    assert plan.games[-1].read.names == ("Al", "Bo", "Di")


@pytest.mark.parametrize("rounds", [("Final", "Semi"), ("1", "Final"), ("Final", "1")])
def test_a_round_called_final_is_a_game(store, rounds):
    rows = "2025-01-14,Al,Bo,2100,900,{}\n2025-01-14,Al,Cy,2200,50,{}".format(*rounds)
    assert imported(store, SIDES.replace("\n", ",Round\n") + rows) == {"added": 2}


@pytest.mark.parametrize(
    ("hands", "asked"),
    [
        (["900,300", "1500,1400"], ["figures"]),
        (["900,300", "800,200", "1700,2100"], ["figures"]),
        (["900,300", "400,800", "750,200"], []),
    ],
)
def test_hands_are_added_up_only_if_they_cannot_be_running_totals(store, hands, asked):
    rows = (f"2025-01-14,{n},{hand}" for n, hand in enumerate(hands, 1))
    assert doubts(store, "\n".join(["Date,Hand,Al,Bo", *rows])) == asked


@pytest.mark.parametrize(
    ("content", "asked"),
    [
        ("Player,Round 1,Round 2,Round 3\nAl,900,400,800\nBo,300,800,200", ["date"]),
        ("Name,1,2,3,Total\nAl,900,400,800,2100\nBo,300,800,200,1300", ["date"]),
        ("Name,R1,R2,R3,Score\nAl,900,1300,2100,2100\nBo,300,1100,1300,1300", ["date"]),
        (",Al,Bo\nRound 1,900,300\nRound 2,400,800\nRound 3,800,200", ["date"]),
        ("Round,Al,Bo\n1,900,300\n2,400,800\n3,800,200", ["date"]),
    ],
)
def test_a_score_keepers_export_needs_only_its_date(store, content, asked):
    assert doubts(store, content) == asked
    imported(store, content, date="14/1/2025")
    assert results(store) == [("2025-01-14", ["Al", "Bo"], (2100, 1300), 0, 3)]


@pytest.mark.parametrize(
    ("content", "topic"),
    [
        ("Date,Team,Books,Cards\n{},Al,3,600\n,Bo,1,-100", "column"),
        ("Date,Team,Books,Cards,Threes\n{},Al,500,600,200\n,Bo,300,-100,100", "column"),
        ("Date,Team,Score,Total\n{},Al,600,2100\n,Bo,50,900", "score"),
        ("Date,Player,Opponent,Score\n{},Al,Bo,2100\n,Cy,Di,900", "column"),
        ("Date,Player,Mate,Score\n{},Al,Bo,2100\n,Cy,Di,900\n,Bo,Cy,2200\n,Al,Di,5", "column"),
        ("Date,Player 1,Player 2,P1,P2\n{},Al,Bo,2100,900\n,Cy,Di,50,2200", "column"),
        ("Date,Round,Al,Bo\n{},1,900,300\n2025-01-21,2,400,800", "rows"),
        ("Date,North,South,East,West,NS score,EW score\n{},Al,Bo,Cy,Di,2100,900", "column"),
        ("Date,Pair,Score\n{},A & B,2100\n,C & D,900\n,E & F,50\n,G & H,2300", "sides"),
        ("Date,Team,Score,Penalty\n{},Al,2200,-100\n,Bo,900,0", "column"),
        ("Date,Team 1,Team 2,Score 1,Score 2\n{},Al-Cy,Bo-Di,2100,900", "commas"),
        ("Date,Al,Bo\n{},21000,900", "unlikely"),
        ("Date,Al,Bo\n{},2100,900\n2025-01-21,0,0", "unlikely"),
        ("Date,Al,Bo\n{},2100,900\n2025-01-21,100,2300\n\n,1100,1600", "unlikely"),
        ("Date,Game,Al,Bo\n{},Burraco,2100,900\n2025-01-21,Scrabble,310,285", "unlikely"),
        ("Date,City,Supper,Score 1,Score 2\n{},Rome,pie,2100,900", "column"),
        ("Date,Team,Score,Bonus\n{},Al,2100,500\n,Bo,900,200", "column"),
        ("Date,Team,Score,Books\n{},Al,2100,5\n,Bo,900,0", "column"),
        ("Date,Team 1,Team 2,Winner,Score\n{},Al,Bo,Bo,2100-900", "first"),
        ("Date,Name,MP,VP\n{},Al,2100,48\n,Bo,900,41\n,Cy,50,30", "unlikely"),
        ("Date,Al,Bo,Cy,Di,Teas\n{},2100,2100,5,5,\n2025-01-21,0,0,2200,2200,0", "column"),
        ("Timestamp,Game night,Al,Bo\n2025-01-16 09:41,{},2100,900", "column"),
        ("#,Date,Al,Bo\n1,{},2100,900\n2,2025-01-21,100,2300\nBest,,2100,2300", "unlikely"),
        ("Date,Al,Bo,Winner\n{},900,300,Al\n,400,800,Bo\n,800,200,Al", "rows"),
        ("Date,Team,Opponent,W/L,Score\n{},Al,Bo,L,2100-900", "first"),
        ("Date,Nom,Prénom,Points\n{},Faure,Al,2100\n,Petit,Bo,900", "column"),
        ('Date,Al,Bo,Notes\n{},845,610,"Abandoned, power cut"', "short"),
        (
            'Date,Team 1,Team 2,Score 1,Score 2\n{},"Al, Cy",Bo,2100,5\n,"Cy, Al",Bo,5,2100',
            "commas",
        ),
        ("Game,Al,Bo\n{}\n1,2100,900\nTuesday 21 Jan\n1,5,2200", "year"),
        ("Dzień,Nasi,Wasi,Punkty 1,Punkty 2\n{},Al,Bo,2100,900", "column"),
    ],
)
def test_what_could_give_other_games_is_asked_about(store, content, topic):
    content = content.format("2025-01-14")
    assert set(doubts(store, content)) == {topic}


@pytest.mark.parametrize(
    ("header", "answer", "names"),
    [
        ("Player", "", ["Rossi, Ada", "Neri, Bo"]),
        ("Pair", "", ["Rossi & Ada", "Neri & Bo"]),
        ("Team", "one", ["Rossi, Ada", "Neri, Bo"]),
        ("Team", "two", ["Rossi & Ada", "Neri & Bo"]),
    ],
)
def test_a_comma_in_a_name(store, header, answer, names):
    content = SIDES.replace("Team", header) + '2025-01-14,"Rossi, Ada","Neri, Bo",2100,900'
    assert doubts(store, content) == (["commas"] if answer else [])
    imported(store, content, commas=answer)
    assert results(store)[0][1] == names


@pytest.mark.parametrize(
    "other", ["Rosa Maria", "ROSA MARIA", "María Rosa", "Mariarosa", "Maria R."]
)
@pytest.mark.parametrize(("answer", "players"), [("same", 2), ("different", 3)])
def test_names_that_are_alike_are_asked_about_once(store, other, answer, players):
    content = SIDES + f"2025-01-14,Maria Rosa,Bo,2100,900\n2025-01-21,{other},Bo,2200,5"
    assert doubts(store, content) == ["names"]
    imported(store, content, names=answer)
    assert len(store.get(ROSTER).players) == players
    assert imported(store, content) == {"same": 2}


def test_a_player_called_bye_who_has_points_plays(store):
    rows = "2025-01-14,Al,Bye,2100,900\n2025-01-14,Cy,Bye,355,0\n2025-01-21,Suma,Al,2200,5"
    imported(store, SIDES + rows)
    assert [game[1] for game in results(store)] == [["Al", "Bye"], ["Suma", "Al"]]


def test_two_who_play_each_other_are_two(store):
    imported(store, SIDES + "2025-01-14,Maria Rosa,Rosa Maria,2100,900")
    assert results(store)[0][1] == ["Maria Rosa", "Rosa Maria"]


def test_a_mapping_is_remembered_for_the_same_headers(store):
    imported(store, log("Beers", 3, 4, 2), columns={"Beers": "ignored"})
    assert imported(Store(store.folder), "Date,Al,Bo,Beers\n2025-02-14,5,2200,1") == {"added": 1}
    assert doubts(store, "Date,Al,Cy,Beers\n2025-02-14,500,2200,1") == ["column"]


@pytest.mark.parametrize(
    ("headers", "cells", "strays"),
    [
        ("Name,Team A,Points A,Team B,Points B", "Snow day,Al,2100,Bo,900", ["Name"]),
        (
            "Pair A,Score A,Pair B,Score B,,Team,Points",
            "Al,2100,Bo,900,,Cy,9450",
            ["Team", "Points"],
        ),
    ],
)
def test_columns_that_are_unlike_the_sides_own_are_asked_about(store, headers, cells, strays):
    content = f"Date,{headers}\n2025-01-14,{cells}"
    assert [question.subject for question in planned(store, content).questions.open] == strays
    imported(store, content, columns=dict.fromkeys(strays, "ignored"))
    assert results(store) == [("2025-01-14", ["Al", "Bo"], (2100, 900), 0, 0)]


GAME_SHEET = [["Date", "Al", "Bo"], ["2025-01-14", 2100, 900]]
HAND_SHEET = [["Date", "Hand", "Al", "Bo"], ["2025-01-14", 1, 1500, 950], [None, 2, 600, -50]]


@pytest.mark.parametrize(
    "content",
    [
        SIDES + "2025-01-14,Al,Bo,2100,900\n,Bo,Al,900,2100",
        workbook(GAME_SHEET, GAME_SHEET),
        workbook(GAME_SHEET, HAND_SHEET),
    ],
    ids=["from each side", "on two sheets", "as a game and as hands"],
)
@pytest.mark.parametrize(("answer", "games"), [("skip", 1), ("add", 2)])
def test_a_game_that_is_written_in_two_places_is_asked_about(store, content, answer, games):
    assert doubts(store, content, figures="hands") == ["repeats"]
    imported(store, content, figures="hands", repeats=answer)
    assert totals(store)[0] == (2100, 900)
    assert len(totals(store)) == games


def test_standings_beside_the_results_are_not_taken_for_a_game(store):
    games = [["Pair 1", "Pair 2", "Score 1", "Score 2"], ["Al", "Bo", 2100, 900]]
    content = workbook(games, [["Pair", "Points"], ["Al", 4200], ["Bo", 3900]])
    assert doubts(store, content, date="2025-01-14") == ["unlikely"]
    imported(store, content, date="2025-01-14", unlikely="skip")
    assert totals(store) == [(2100, 900)]


@pytest.mark.parametrize("title", ["Game 1 - 1/14/2025", "Game 1 - Jan 14, 2025", "Cup of 14.1.25"])
@pytest.mark.parametrize("order", ["{title}\n{header}", "{header}\n{title}"])
def test_a_title_dates_the_rows_under_it(store, title, order):
    header = "Team 1;Score 1;Team 2;Score 2"
    imported(store, order.format(title=title, header=header) + "\nAl;2100;Bo;900")
    assert results(store) == [("2025-01-14", ["Al", "Bo"], (2100, 900), 0, 0)]


def test_hands_may_come_newest_first_without_a_games_number(store):
    hands = "\n2025-01-14,3,800,200\n,2,400,800\n,1,900,300\n,2,1500,-50\n,1,700,100"
    imported(store, "Date,Hand,Al,Bo" + hands, figures="hands")
    assert totals(store) == [(2100, 1300), (2200, 50)]


def test_a_total_on_a_games_last_row_is_the_sum_of_its_hands(store):
    game = "\n2025-01-{},1,900,300,,\n,2,1200,1000,2100,1300"
    imported(store, "Date,Hand,Al,Bo,Total Al,Total Bo" + game.format(14) + game.format(21))
    assert totals(store) == [(2100, 1300)] * 2


def test_totals_that_are_said_to_be_the_score_may_still_run_on(store):
    rows = "2025-01-14,1,Al,500,100,900\n,1,Bo,0,200,300\n,2,Al,500,600,2100\n,2,Bo,0,50,450"
    content = "Date,Hand,Team,Base,Cards,Total\n" + rows
    assert doubts(store, content, score="total") == ["figures"]
    imported(store, content, score="total", figures="running")
    assert totals(store) == [(2100, 450)]


@pytest.mark.parametrize(
    "days", [("13-Dec", "20-Dec", "3-Jan"), ("12/13", "12/20", "1/3"), ("13.12.", "20.12.", "3.1.")]
)
def test_dates_without_a_year_are_asked_about_again_after_new_year(store, days):
    content = "Date,Al,Bo\n{},2100,900\n{},5,2200\n{},2300,5".format(*days)
    asked = planned(store, content).questions.open
    assert [(each.topic, each.subject) for each in asked] == [("year", "2"), ("year", "4")]
    questions = Questions({"year:2": "2024", "year:4": "2025"})
    plan = finish(plan_import(store, rows_of(content), RulesChoice("burraco-club"), questions))
    dates = [str(game.read.created.date()) for game in plan.games]
    assert dates == ["2024-12-13", "2024-12-20", "2025-01-03"]


@pytest.mark.parametrize("name", ["Kitty", "Mary Best", "Tom Prix"])
def test_a_player_named_like_a_column_of_no_interest_is_not_dropped(store, name):
    assert set(doubts(store, log(name, 800, 950, 400))) == {"column"}


def test_a_count_of_canastas_beside_each_player_is_not_added_to_the_points(store):
    table = "Date,Al,Canastas Al,Bo,Canastas Bo\n2025-01-14,2100,4,900,2\n2025-01-21,1200,3,2300,5"
    assert doubts(store, table) == ["column", "column"]
    imported(store, table, columns={"Canastas Al": "ignored", "Canastas Bo": "ignored"})
    assert totals(store) == [(2100, 900), (1200, 2300)]


@pytest.mark.parametrize(
    "column",
    [
        ("deleted", "false", "true", "false"),
        ("is_deleted", 0, 1, 0),
        ("deleted_at", "", "2025-02-01", ""),
        ("Stato", "Valida", "Annullata", "Valida"),
        ("Status", "ok", "VOID", ""),
        ("Notes", "cake", "misdeal, does not count", ""),
    ],
)
def test_a_game_that_is_marked_as_not_counting_is_asked_about(store, column):
    assert doubts(store, log(*column)) == ["unlikely"]
    imported(store, log(*column), unlikely="skip")
    assert totals(store) == [(2100, 900), (2050, 1500)]


@pytest.mark.parametrize("corner", ["", "Name", "Date"])
def test_a_table_with_a_column_for_each_date_is_read(store, corner):
    table = f"Our games\n{corner},14/1/2025,21/1/2025,Total\nAl,2100,1200,3300\nBo,900,2300,3200"
    assert [each.place for each in planned(store, table).passed_over] == ["1", "2-4 (Total)"]
    imported(store, table)
    assert [game[:3] for game in results(store)] == [
        ("2025-01-14", ["Al", "Bo"], (2100, 900)),
        ("2025-01-21", ["Al", "Bo"], (1200, 2300)),
    ]


def test_a_row_of_averages_with_no_label_is_asked_about(store):
    table = "Date,Al,Bo\n2025-01-14,2100,900\n2025-01-21,2205,2300\n,2153,1600"
    assert doubts(store, table) == ["unlikely"]


def test_a_bad_hand_on_each_side_does_not_prove_that_totals_do_not_run(store):
    table = "Date,Hand,Al,Bo\n2025-05-16,1,500,300\n,2,350,800\n,3,900,750"
    assert doubts(store, table) == ["figures"]


def test_the_year_is_taken_from_its_column_or_asked_again_where_dates_turn_back(store):
    days = ("14-Jan,2100,900", "26-Mar,800,2200", "15-Feb,2300,700", "25-Apr,600,2400")
    assert doubts(store, "\n".join(["Date,Al,Bo", *days])) == ["year", "year"]
    imported(
        store, "\n".join(["Year,Date,Al,Bo", *map("{},{}".format, (2023, 2024, 2024, 2025), days)])
    )
    assert [game[0][:7] for game in results(store)] == ["2023-01", "2024-02", "2024-03", "2025-04"]


def test_each_evenings_sums_need_no_label(store):
    evening = "{0},2100,900\n{0},{1},2200\n,{2},3100\n"
    first, second = evening.format("2025-01-14", 800, 2900), evening.format("2025-01-21", 500, 2600)
    imported(store, "Date,Al,Bo\n" + first + second)
    assert len(totals(store)) == 4


@pytest.mark.parametrize("footer", [",2100,2200", ",-1300,1300"])
def test_a_bare_row_of_highest_scores_or_of_the_lead_is_asked_about(store, footer):
    table = "Date,Al,Bo\n2025-01-14,2100,900\n2025-01-21,800,2200\n"
    assert doubts(store, table + footer) == ["unlikely"]


def test_zeros_under_a_pair_are_asked_about_too(store):
    table = "Date,Al & Jo,Bo & Ed,Cy & Di\n2025-01-14,2100,1200,0\n2025-01-21,2210,0,1750"
    assert doubts(store, table) == ["zeros"]
    imported(store, table, zeros="absent")
    assert totals(store) == [(2100, 1200), (2210, 1750)]


def test_a_table_that_was_pasted_twice_is_asked_about(store):
    assert doubts(store, "Date,Al,Bo\n2025-01-14,2100,900\n2025-01-21,800,2200\n" * 2) == [
        "repeats"
    ]


@pytest.mark.parametrize(
    "table",
    [
        log("Point difference", 1200, 1100, 550),
        log("Winning Margin", 1200, 1100, 550),
        log("Notes", "nulla da segnalare", "good practice", "Bo removed a card"),
        "Season,2025-01-14,2025-01-28\n" + log("Notes", "", "", ""),
        log("Notes", "", "", "").replace("2025-01-28", ""),
    ],
)
def test_plain_logs_need_no_question(store, table):
    imported(store, table)
    assert totals(store) == [(2100, 900), (1200, 2300), (2050, 1500)]


def test_a_sum_under_figures_that_only_rise_does_not_prove_that_they_are_hands(store):
    table = "Date,Hand,Al,Bo\n2025-05-16,1,300,200\n,2,700,650\n,3,1100,900\nTotal,,2100,1750"
    assert doubts(store, table) == ["figures"]
    imported(store, table, figures="running")
    assert totals(store) == [(1100, 900)]


@pytest.mark.parametrize(
    "table",
    [
        "Day,Month,Year,Al,Bo\n5,3,2024,2100,900\n10,01,2025,2100,950\n,,,2200,100",
        "Month,Day,Year,Al,Bo\n3,5,2024,2100,900\n1,10,2025,2100,950\n,,,2200,100",
        "Giorno;Mese;Anno;Al;Bo\n5;marzo;2024;2100;900\n10;gennaio;2025;2100;950\n;;;2200;100",
        "Year,Date,Al,Bo\n2024,5-Mar,2100,900\n2025,10-Jan,2100,950\n,,2200,100",
    ],
)
def test_a_date_may_stand_in_several_columns(store, table):
    imported(store, table)
    assert [game[0] for game in results(store)] == ["2024-03-05", "2025-01-10", "2025-01-10"]


COUPLES = (
    f"{SIDES}2025-01-14,John & Mary Smith,Al & Di,2100,900\n"
    "2025-01-21,John & Sue Brown,Al & Di,2100,950\n"
)


@pytest.mark.parametrize(
    ("answer", "johns"), [("different", ["John Smith", "John Brown"]), ("same", ["John", "John"])]
)
def test_a_first_name_that_two_couples_share_is_asked_about(store, answer, johns):
    assert doubts(store, COUPLES) == ["names"]
    imported(store, COUPLES, names=answer)
    assert [game[1][0].partition(" &")[0] for game in results(store)] == johns
    assert imported(store, COUPLES) == {"same": 2}


def test_a_couple_that_comes_alone_next_time_is_asked_about(store):
    imported(store, COUPLES, names="different")
    content = f"{SIDES}2025-02-14,John & Mary Smith,Al & Di,2200,5"
    assert doubts(store, content) == ["names"]
    imported(store, content, names="same")
    assert results(store)[-1][1][0] == "John Smith & Mary Smith"


@pytest.mark.parametrize("partners", [("Marco B.", "Luca R."), ("Maria Rosa", "Maria Grazia")])
def test_an_initial_or_a_second_name_is_no_couples_surname(store, partners):
    content = COUPLES.replace("Mary Smith", partners[0]).replace("Sue Brown", partners[1])
    assert not doubts(store, content)


def test_partners_who_change_about_are_no_couples(store):
    content = f"{COUPLES}2025-01-28,Al & Mary Smith,Di & Sue Brown,2100,5"
    assert imported(store, content) == {"added": 3}


def test_a_clubs_rounds_are_games_in_a_language_that_calls_hands_so_too(store):
    rows = "2025-01-14,1,Al & Bo,2100,Cy & Di,900\n2025-01-14,2,Al & Cy,2200,Bo & Di,800"
    assert imported(store, f"Datum,Ronde,Team 1,Punten,Team 2,Punten\n{rows}") == {"added": 2}


def test_running_totals_are_not_called_unlikely_before_they_are_known(store):
    rows = (f"2025-01-14,1,{hand},{hand * 420},{hand * 300}" for hand in range(1, 6))
    content = "\n".join(["Date,Game,Hand,Al,Bo", *rows])
    assert doubts(store, content) == ["figures"]
    assert doubts(store, content, figures="hands") == ["unlikely"]


def test_a_question_writes_its_date_and_points_in_the_players_language(store):
    imported(store, log("Notes", "", "", ""))
    corrected = log("Notes", "", "", "").replace("900", "905")
    (question,) = planned(store, corrected).questions.open
    assert "14 gen 2025, Al 2100, Bo 905" in question.text(Words("it"))


def test_a_count_of_nothing_is_no_partner_of_those_who_scored_nothing(store):
    plan = planned(store, "Date,Al,Bo,Cy,Di,Coffees\n2025-01-14,2100,2100,0,0,0")
    assert "Coffees" in [question.subject for question in plan.questions.open]


@pytest.mark.parametrize("stamp", ["Exported 2025-04-22", "Aggiornato al 22/04/2025"])
@pytest.mark.parametrize("rows", ["Al,Bo\n2100,900", "Al & Bo 2100 - Cy & Di 900"])
def test_the_day_that_a_file_was_written_is_not_that_of_its_games(store, stamp, rows):
    assert doubts(store, f"{stamp}\n{rows}") == ["date"]


@pytest.mark.parametrize(("days", "numbers"), [("44444", "12312"), ("44455", "12345")])
def test_rows_numbered_as_games_that_win_only_together_may_be_hands(store, days, numbers):
    rows = ("800,300", "700,400", "650,200", "900,100", "1200,50")
    content = "\n".join(
        ["Date,Partita,Al,Bo", *map("2025-01-1{},{},{}".format, days, numbers, rows)]
    )
    assert doubts(store, content) == ["rows"]
    assert len(planned(store, content, rows="games").games) == 5
    imported(store, content, rows="hands", figures="hands")
    assert totals(store) == [(2150, 900), (2100, 150)]


def test_a_remark_in_brackets_is_asked_about_and_so_is_a_team_with_its_players(store):
    content = "Date,Team 1,Score,Team 2,Score\n2025-01-14,Sharks (Al & Bo),2100,Cy & Di (sub),900"
    assert doubts(store, content) == ["commas", "names"]
    assert "Sharks" in planned(store, content, commas="one").games[0].read.names
    imported(store, content, commas="two", names="same")
    assert results(store)[0][1] == ["Al & Bo", "Cy & Di"]


def test_a_row_with_no_date_under_that_of_a_printing_gets_neither(store):
    plan = planned(store, "Date,Al,Bo\n2025-03-14,2100,900\nPrinted 2025-04-22\n,2100,950")
    assert (len(plan.games), [fault.cause for fault in plan.faults]) == (1, ["no_date"])


def test_a_date_between_typed_games_heads_them_whatever_else_it_says(store):
    row = "Al & Bo 2100 - Cy & Di 900"
    imported(store, f"14/3/2025\n{row}\nUpdated 21/3/2025\n{row.replace('900', '950')}")
    assert [game[0] for game in results(store)] == ["2025-03-14", "2025-03-21"]


@pytest.mark.parametrize(
    ("second", "asked"), [("21:00:24", ["repeats"]), ("21:00:00", []), ("22:30:00", [])]
)
def test_a_form_that_was_sent_twice_within_minutes_is_asked_about(store, second, asked):
    rows = "".join(f"2025-01-14 {time},Al,Bo,2100,900\n" for time in ("21:00:00", second))
    assert doubts(store, SIDES + rows) == asked


@pytest.mark.parametrize(
    ("title", "dated", "headers"),
    [
        ([["14 January 2025"]], [], ["Pos", "Pair", "Points"]),
        ([], ["14 Jan"], ["N", "Pair", "Points"]),
    ],
)
def test_standings_need_no_date_beside_games_that_lack_a_whole_one(store, title, dated, headers):
    sides = ["Date"] * len(dated) + ["Pair 1", "Pair 2", "Score 1", "Score 2"]
    games = [*title, sides, [*dated, "Al", "Bo", 2100, 900]]
    imported(store, workbook(games, [headers, [1, "Al", 4200], [2, "Bo", 3900]]), year="2025")
    assert totals(store) == [(2100, 900)]


def test_a_date_without_its_year_is_not_passed_over_for_another_column(store):
    imported(store, "Created,Date,Al,Bo\n2025-03-01,14 Jan,2100,900", year="2025")
    assert results(store)[0][0] == "2025-01-14"


@pytest.mark.parametrize("month", ["February", "Febbraio 2025"])
def test_the_day_above_does_not_reach_into_another_month(store, month):
    plan = planned(store, f"Date,Al,Bo\n2025-01-14,2100,900\n{month}\n,2200,800")
    assert [(fault.place, fault.cause) for fault in plan.faults] == [("4", "no_date")]


@pytest.mark.parametrize(("game", "asked"), [("Burraco", []), ("Canasta", ["unlikely"])])
def test_a_row_of_another_game_than_the_chosen_one_is_asked_about(store, game, asked):
    assert doubts(store, f"Date,Al,Bo,Rules\n2025-01-14,2100,900,{game}") == asked


@pytest.mark.parametrize("note", ["Bo went out concealed", "Jan arrived late", "Second set"])
def test_a_note_is_no_month(store, note):
    imported(store, f"Date,Al,Bo\n2025-01-14,2100,900\n{note}\n,2200,800")
    assert [game[0] for game in results(store)] == ["2025-01-14"] * 2


def test_a_forms_timestamp_gives_way_to_the_day_of_play(store):
    imported(store, "Timestamp,Date played,Al,Bo\n2025-01-16 09:41,2025-01-14,2100,900")
    assert results(store)[0][0] == "2025-01-14"


def test_games_with_places_are_no_standings(store):
    games = [["Game", "Team", "Score", "Place"], [1, "Al", 2100, 1], [1, "Bo", 900, 2]]
    content = workbook(games, [["Team", "Total"], ["Al", 3300], ["Bo", 3200]])
    imported(store, content, date="2025-01-14", unlikely="skip")
    assert totals(store) == [(2100, 900)]

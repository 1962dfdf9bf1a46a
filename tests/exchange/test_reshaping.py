"""Results that are written as lines of text, or lined up with spaces."""

import pytest

from tests.support.importing import doubts, imported, planned, results, totals

FIRST = "13/3/2025 Al & Bo 2100 - Cy & Di 900\n"
PAIRS = ["Al & Bo", "Cy & Di"]


@pytest.mark.parametrize(
    "line",
    [
        "14/3/2025 Al & Bo 2,105 - Cy & Di -95",
        "14/3/2025: Al and Bo 2.105, Cy and Di -95",
        "14 March 2025 - Al & Bo: 2105 vs Cy & Di: -95 what a game",
        "March 14, 2025\nAl & Bo (2105) Cy & Di (-95)",
        "Friday 14/3/2025\n2. al e bo 2105 cy e di -95",
        "14/3/2025 Al & Bo 2105 x -95 Cy & Di",
        "14/3/2025 Al & Bo 2105 – Cy & Di –95",
        "14/3/2025 Al & Bo 2105 Pts X Cy & Di -95 Pts",
        "Week 2 - 14 March 2025, 8pm\nAl & Bo 2105 Punkte - Cy & Di -95 Punkte",
        "Venerdì sera 14/3/2025\nAl & Bo 2105 - Cy & Di -95",
        "Game night, March 14, 2025\nAl & Bo 2105 - Cy & Di -95",
        "2. Fri 14.3.25 Al & Bo 2105 - Cy & Di -95",
        "14/3/2025 Al & Bo beat Cy & Di 2105 to -95",
        "14/3/2025 Al e Bo 2105 hanno battuto Cy e Di -95",
        "14/3/2025 Al & Bo 2105 - Cy & Di -95 finally beat them",
        "14/3/2025 Al & Bo:2105 Cy & Di:-95",
        "14/3/2025 Al & Bo v Cy & Di 2105--95",
        "14. März 2025: Al & Bo gegen Cy & Di 2105:-95",
        "14/3/2025 Al & Bo - Cy & Di 2105 / -95",
        "[14/03/25, 22:41:10] Cy: Al & Bo 2105, Cy & Di -95\n[14/03/25, 22:55:02] Al: again at 8!",
    ],
)
def test_a_line_of_text_is_a_game(store, line):
    imported(store, f"Burraco 2025\n{FIRST}{line}")
    assert [game[:3] for game in results(store)] == [
        ("2025-03-13", PAIRS, (2100, 900)),
        ("2025-03-14", PAIRS, (2105, -95)),
    ]


@pytest.mark.parametrize(
    "line",
    [
        "Al & Bo 2100",
        "Al & Bo 2100 - Cy & Di 9o0",
        "Al & Bo 2100 x 900 Cy & Di what a game",
        "al 2100 thrashed bo 900",
        "Al beat Bo 900 to 2100",
        "Al beat Bo by 500",
        "Al, Bo 2100 - Cy, Di 900",
        "Table 3 Al & Bo 2100 - Cy & Di 900",
        "Al 2103 Bo 900 Cy 300",
        "Al, Bo 2100 - Cy 900",
        "Al 2100 - Bo (305)",
        "Lia 2200 - Ugo 850 in 5 mani",
        "Al 2200 - Bo 850, diff 1350",
        "Al 2200 - Bo 850 (Pot 20)",
        "Game 5 Al 2200 - Bo 850",
        "Al v Bo 1200 -900",
        "Al -2200 Bo -800",
        "Total Al 2200 - Bo 850",
        "Rematch - Al 2200 - Bo 850",
    ],
)
def test_a_line_in_doubt_is_named_and_still_dates_those_under_it(store, line):
    plan = planned(store, f"{FIRST}14/3/2025 {line}\nAl & Bo 2200 - Cy & Di 800")
    assert [(fault.place, fault.cause) for fault in plan.faults] == [("2", "written")]
    assert [game.read.created.day for game in plan.games] == [13, 14]


@pytest.mark.parametrize(
    "line", ["Cancelled: Al & Bo 2200 - Cy & Di 5", "Al & Bo 2200 - Cy & Di 5 (void)"]
)
def test_a_line_that_is_called_cancelled_is_asked_about(store, line):
    assert doubts(store, FIRST + line) == ["unlikely"]


def test_a_name_and_a_score_after_a_day_are_not_its_year(store):
    imported(store, "13 Jan Al 2005 - Bo 900 - Cy 300", year="2024")
    assert results(store)[0][:3] == ("2024-01-13", ["Al", "Bo", "Cy"], (2005, 900, 300))


def test_lines_may_be_hands(store):
    content = "13/3/2025\nAl 350 - Bo 120\nAl 1800 - Bo 20\nTotal: Al 2150 - Bo 140"
    imported(store, content, rows="hands", figures="hands")
    assert results(store) == [("2025-03-13", ["Al", "Bo"], (2150, 140), 0, 2)]


def test_lines_that_come_again_add_only_the_new_and_correct_the_changed(store):
    imported(store, FIRST)
    grown = FIRST.replace("900", "950") + "Al & Cy 2200 - Bo & Di 800"
    assert imported(store, grown, changed="correct") == {"added": 1, "corrected": 1}
    assert sorted(totals(store)) == [(2100, 950), (2200, 800)]


def test_a_table_with_a_figure_in_a_remark_stays_a_table(store):
    content = "Date,Al,Bo,Notes\n13/3/2025,2100,900,Al 500 Bo 300 at half time"
    imported(store, content)
    assert totals(store) == [(2100, 900)]


def test_columns_that_are_lined_up_with_spaces(store):
    imported(store, "Our games\nDate        Al & Bo   Cy & Di\n13/3/2025      2100       900")
    assert results(store)[0][1:3] == (PAIRS, (2100, 900))


def test_a_blank_among_lined_up_columns_shifts_no_figure(store):
    content = "Date        Al    Bo    Cy\n13/3/2025   2100        900\n14/3/2025   2100  950   5"
    plan = planned(store, content, columns=dict.fromkeys(["Al", "Bo", "Cy"], "player"))
    assert [(fault.place, fault.cause) for fault in plan.faults] == [("2", "one_cell")]


def test_a_note_with_no_header_shifts_no_lined_up_column(store):
    assert not planned(store, "Date  Al  Bo\n13/3/2025  2100  900  close").games


def test_two_lines_in_a_row_that_cannot_be_read_are_both_named(store):
    plan = planned(store, f"{FIRST * 3}Al 2100\nBo 900")
    assert [fault.place for fault in plan.faults] == ["4", "5"]


def test_commas_in_thousands_divide_no_cells_unless_there_is_a_header(store):
    imported(store, "Canasta 2020\n13.01.2020\nAl 2,070, Bo 1,690")
    assert results(store)[0][1:3] == (["Al", "Bo"], (2070, 1690))
    table = "Date,Team,Score,Team,Score\n2025-01-14,Pair 1,950,Pair 2,300"
    assert planned(store, table).games[0].read.game.start == (950, 300)


@pytest.mark.parametrize("heading", ["Sat 22/3", "Sabato 22/3 da Lia", "Saturday 22 March at 8"])
def test_a_heading_with_no_year_is_asked_about(store, heading):
    content = f"{FIRST}{heading}\nAl & Bo 2200 - Cy & Di 5"
    assert doubts(store, content) == ["year"]
    imported(store, content, year="2025")
    assert results(store)[1][0] == "2025-03-22"


@pytest.mark.parametrize(
    "heading",
    [
        "Fri 21st\n",
        "Saturday\n",
        "Christmas 2025\n",
        "31/4/2025\n",
        "21 Marhc 2025\n",
        "Sat 22nd: ",
    ],
)
def test_a_heading_that_may_be_a_date_gives_no_game_the_day_above(store, heading):
    content = f"{FIRST}{heading}Al & Bo 2200 - Cy & Di 5"
    plan = planned(store, content)
    assert (len(plan.games), plan.faults[-1].place) == (1, str(len(content.splitlines())))


@pytest.mark.parametrize(
    "table",
    [
        "Date;Team 1;Team 2;Score 1;Score 2\n13/3/2025;Al & Bo;Cy & Di;2100 pts;900 pts",
        "Burraco 2024/2025\nDate,Al,Bo\n13/3/2025,2100,900",
        "Date,Al,Bo\n13/3/2025,2100,900\nTotal Al 2100 Bo 900",
    ],
)
def test_a_table_is_not_taken_for_lines_of_text(store, table):
    imported(store, table)
    assert totals(store) == [(2100, 900)]


@pytest.mark.parametrize("word", ["Fri", "Sabato", "Burraco"])
def test_a_weekday_or_a_game_before_a_name_is_asked_about(store, word):
    content = f"14/3/2025 {word} Al & Bo 2200 - Cy & Di 5"
    assert doubts(store, content) == ["names"]
    imported(store, content, names="same")
    assert results(store)[0][1] == PAIRS


def test_a_player_may_have_the_name_of_a_month(store):
    imported(store, "1. Jan 2010 - Piet 900\n2. Jan 950 - Piet 2100", date="2025-03-13")
    assert [game[1] for game in results(store)] == [["Jan", "Piet"]] * 2


def test_a_word_before_a_lines_first_name_is_asked_about_where_others_have_none(store):
    assert doubts(store, "14/3/2025 Al & Bo 2105 - Cy & Mary Jo 900") == []
    content = "14/3/2025 Tonight Al & Bo 2105 - Cy & Di 900"
    assert doubts(store, content) == ["names"]
    imported(store, content, names="same")
    assert [game[1] for game in results(store)] == [PAIRS]


def test_a_word_beside_a_known_name_is_asked_about(store):
    content = f"14/3/2025 Rivincita Al & Bo 2200 - Cy & Di 5\n{FIRST}"
    assert doubts(store, content) == ["names"]
    imported(store, content, names="same")
    assert [game[1] for game in results(store)] == [PAIRS] * 2


def test_a_line_that_adds_up_the_games_is_asked_about(store):
    content = "13/3/2025 Al 2100 - Bo 900\n14/3/2025 Al 100 - Bo 2300\nSo far\nAl 2200 - Bo 3200"
    assert doubts(store, content) == ["unlikely"]


def test_a_row_that_is_not_lined_up_is_named(store):
    rows = "13/3/2025   2100  900\n14/3/2025 2100 950\n15/3/2025   2100  5"
    plan = planned(store, f"Date        Al    Bo\n{rows}")
    assert [(fault.place, fault.cause) for fault in plan.faults] == [("3", "one_cell")]


@pytest.mark.parametrize(
    "lines",
    [
        "14/3/2025\nAl & Bo 2010\nCy & Di -95",
        "14/3/2025 Al & Bo: 2010\nCy & Di: -95",
        "\nWeek 2 - 14 March 2025\n- Al & Bo - 2,010\n- Cy & Di - -95",
        "14/3/2025\nGame 1\nAl & Bo 2 010\nCy & Di -95",
    ],
)
def test_each_side_may_have_a_line(store, lines):
    imported(store, f"Burraco 2025\n13/3/2025\nAl & Bo 2100\nCy & Di 900\n{lines}")
    assert [game[:3] for game in results(store)] == [
        ("2025-03-13", PAIRS, (2100, 900)),
        ("2025-03-14", PAIRS, (2010, -95)),
    ]


@pytest.mark.parametrize(
    "third", ["Cy 9o0", "Cy 903", "Summer 2025", "Pot 200", "Al 500", "Euro 5", "void"]
)
def test_a_line_in_doubt_among_a_games_sides_costs_the_whole_game(store, third):
    plan = planned(store, f"13/3/2025\nAl 2100\nBo 900\n{third}\n\nAl 2200\nCy 0\nBo 800")
    assert [fault.place for fault in plan.faults] == ["2-4"]
    assert [game.read.game.start for game in plan.games] == [(2200, 0, 800)]


@pytest.mark.parametrize("space", [" ", "\u00a0", "\u202f"])
def test_a_space_may_part_thousands(store, space):
    imported(store, f"13/07/2025 Léa 2{space}120 - Hugo 360")
    assert totals(store) == [(2120, 360)]


def test_figures_under_a_remark_are_asked_about(store):
    assert doubts(store, f"{FIRST}Season so far\nAl & Bo 2900 - Cy & Di 2200") == ["unlikely"]
    assert doubts(store, "13/3/2025 cancelled\nAl 2100\nBo 900") == ["unlikely"]
    assert not doubts(store, f"{FIRST}Game 2\nAl & Bo 2150 - Cy & Di 200 (2nd game, ended 11pm)")


def test_a_heading_with_part_of_a_date_does_not_take_the_date_above(store):
    plan = planned(store, f"{FIRST}Partita del 20\nAl & Bo 2100 - Cy & Di 200")
    assert [(fault.place, fault.cause) for fault in plan.faults] == [("3", "date")]


def test_a_long_list_of_sides_with_no_gap_is_named(store):
    plan = planned(store, "13/3/2025\n" + "Al 2100\nBo 900\n" * 600)
    assert [fault.place for fault in plan.faults] == ["2-1201"]


def test_a_player_called_beat_is_no_verb(store):
    imported(store, "13/3/2025 Urs & Beat 900 - Al & Bo 2100")
    assert results(store)[0][1:4] == (["Urs & Beat", "Al & Bo"], (900, 2100), 1)


def test_several_words_before_a_name_are_no_part_of_it(store):
    imported(store, "13/3/2025 Last night Al & Bo 2100 - Cy & Di 900", names="same")
    assert results(store)[0][1] == PAIRS


def test_a_markdown_table_may_be_aligned(store):
    imported(store, "| Date | Al & Bo | Cy & Di |\n|---|--:|--:|\n| 2025-03-13 | 2100 | 900 |")
    assert results(store)[0][1:3] == (PAIRS, (2100, 900))


@pytest.mark.parametrize(
    "lines",
    [
        "Al & Bo 900 x 2100 Cy & Di (rematch)",
        "Al & Bo lost to Cy & Di 900 to 2,100",
        "Al & Bo: 900\nCy & Di: 2100\n(Cy made 3 clean ones)",
    ],
)
def test_remarks_places_and_losses_in_lines(store, lines):
    imported(store, f"13/3/2025\n{lines}")
    assert [game[1:3] for game in results(store)] == [(["Al & Bo", "Cy & Di"], (900, 2100))]


def test_a_side_that_lost_with_more_points_is_not_read(store):
    plan = planned(store, f"{FIRST}Al & Bo lost to Cy & Di 2200 to 800")
    assert [fault.cause for fault in plan.faults] == ["written"]


def test_a_remark_in_brackets_may_cancel_a_game(store):
    assert doubts(store, "13/3/2025 Al 900 - 2100 Bo (void)") == ["unlikely"]


def test_totals_are_asked_about_though_no_game_above_can_be_read(store):
    assert doubts(store, "13/3/2025\nAl 2103\nBo 900\nTotal\nAl 2500\nBo 1900") == ["unlikely"]


def test_lined_up_columns_may_have_thousands_and_a_blank(store):
    rows = "2025-03-13  2,120    880\n2025-03-14  1,455\n2025-03-15    610  2,085"
    plan = planned(store, f"Date        Al     Bo\n{rows}")
    assert [(fault.place, fault.cause) for fault in plan.faults] == [("3", "one_cell")]
    assert [each.read.game.start for each in plan.games] == [(2120, 880), (610, 2085)]


def test_lined_up_columns_may_have_no_header_in_their_corner(store):
    imported(store, "            Al    Bo\n2025-03-13  2120  880\n2025-03-15  610   2085")
    assert [game[1:3] for game in results(store)] == [
        (["Al", "Bo"], (2120, 880)),
        (["Al", "Bo"], (610, 2085)),
    ]


def test_ranked_lines_may_be_a_game_or_the_standings(store):
    content = "13/3/2025\n1. Al 2100\n2. Bo 900"
    assert doubts(store, content) == ["unlikely"]
    imported(store, content, unlikely="add")
    assert totals(store) == [(2100, 900)]


@pytest.mark.parametrize("side", ["Cy & Maria (Rossi)", "Sharks (Cy & Di)", "Cy (and Di)"])
def test_names_in_brackets_are_no_remark(store, side):
    assert planned(store, f"{FIRST}Al & Bo 2200 - 950 {side}").faults


def test_a_remark_in_brackets_costs_no_later_game(store):
    imported(store, "13/3/2025\nAl 2100\nBo 900\n(3 clean)\n\nAl 2200\nBo 800")
    assert totals(store) == [(2100, 900), (2200, 800)]


@pytest.mark.parametrize(
    "row", ["Played at Ann's.  Lovely evening", "21/3/2025 2050  -", "21/3/2025  2050"]
)
def test_an_odd_row_among_lined_up_columns_moves_no_score(store, row):
    plan = planned(store, f"Date  Al  Bo\n13/3/2025  2100  900\n{row}\n28/3/2025  800  2200")
    assert [each.read.names for each in plan.games] == [("Al", "Bo")] * 2
    assert [fault.place for fault in plan.faults] == ["3"]


@pytest.mark.parametrize("line", ["  Cy  Al", "Great game  Bo cooked"])
def test_what_may_be_new_names_over_lined_up_columns_is_not_guessed(store, line):
    plan = planned(store, f"    Al B.  Bo\n13/3/2025  2120  880\n{line}\n15/3/2025  610  2085")
    assert (plan.games[0].read.names, [each.place for each in plan.faults]) == (
        ("Al B.", "Bo"),
        ["3"],
    )


def test_lined_up_pads_may_label_their_hands_and_repeat_their_names(store):
    pad = "{}\n          Al    Bo\nHand 1   900   100\nHand 2  1200   {}\n"
    imported(store, pad.format("13/3/2025", 200) + pad.format("14/3/2025", 300), figures="hands")
    assert totals(store) == [(2100, 300), (2100, 400)]

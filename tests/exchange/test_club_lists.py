from datetime import date

import pytest

from companion.exchange.club_lists import ListQuestions, read_entries, written
from companion.exchange.earlier_nights import read_earlier
from companion.exchange.questions import TableError
from companion.model.players import Player
from companion.model.roster import Roster
from companion.model.values import new_id
from companion.words import Words

PAIRS = [("Anna Rossi", "Zoë"), ("Di", "João")]


@pytest.mark.parametrize(
    "text",
    [
        "Anna Rossi & Zoë\nDi & João",
        "\ufeff  Anna  Rossi&Zoe\u0308 \r\n\r\nDi + João\r\n",
        "N°\tGiocatore 1\tGiocatore 2\n1\tAnna Rossi\tZoë\t\n2\tDi\tJoão\t",
        'Player 1,Player 2\n"Anna Rossi","Zoë"\n"Di","João"',
        "1) Anna Rossi e Zoë\n2. Di - João",
        "1;Anna Rossi;Zoë;\n2;Di;João;",
        "N.\tGiocatore 1\tGiocatore 2\tPagato\n1\tAnna Rossi\tZoë\tsì\n2\tDi\tJoão\t5 €",
        "Nome;Cognome;Tel.;Nome;Cognome\nAnna;Rossi;333 123;Zoë;\nDi;;;João\n;;;;",
        "Pair\tPaid\nAnna Rossi & Zoë\tyes\nDi & João",
        "Pair 1: Anna Rossi with Zoë\nPair 2: Di with João",
        "Timestamp\tYour name\tYour partner\n3/10/2025\tAnna Rossi\tZoë\n3/11/2025\tDi\tJoão",
        "• Anna Rossi and Zoë\n- Di / João",
    ],
)
def test_a_list_as_people_write_it(text):
    assert read_entries(text, 2, Roster()) == PAIRS


def test_a_name_may_hold_what_would_part_a_weaker_list():
    entries = [("Rossi, Anna", "Ortega y Gasset"), ("B&B", "Jean-Luc")]
    assert read_entries(written(entries), 2, Roster()) == entries
    for header in ("", "Name\n"):
        listed = f"{header}Rossi, Anna\nJean-Luc"
        assert read_entries(listed, 1, Roster()) == [("Rossi, Anna",), ("Jean-Luc",)]


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("Anna & Bo\nCy & ANNA", "ANNA is entered twice, on lines 1 and 2"),
        ("Anna & Bo\n\nCy Di", "Line 3, “Cy Di”, should have 2 names"),
        (f"Anna & {'o' * 41}", "40 characters at most"),
        ("\n".join(f"A{n} & B{n}" for n in range(201)), "at most 200"),
        ("a" * 10**6, "at most 200"),
    ],
    ids=range(5),
)
def test_a_bad_list_names_its_line(text, said):
    with pytest.raises(TableError) as refusal:
        read_entries(text, 2, Roster())
    assert said in refusal.value.text(Words())


def test_a_curly_apostrophe_makes_no_new_player():
    roster = Roster().seating(("Ugo D'Amico",))
    assert roster.seating(("Ugo D’Amico",)) == roster
    stored = Player(id=new_id(), name="Ugo D’Amico")
    both = Roster(players=(*roster.players, stored))
    assert [both.named(player.name) for player in both.players] == list(both.players)


def test_two_names_of_one_merged_player_are_one_person():
    roster = Roster().seating(("Anna", "Annina"))
    roster = roster.merged(roster.named("Annina").id, roster.named("Anna").id)
    with pytest.raises(TableError):
        read_entries("Anna & Bo\nCy & Annina", 2, roster)


@pytest.mark.parametrize("mark", ",;\t")
def test_first_and_last_names_have_columns_of_their_own(mark):
    text = "Spring cup\nLast name,First name,Phone\nRossi,Anna,333\nNeri,Bo,".replace(",", mark)
    reading = ListQuestions()
    assert read_entries(text, 1, Roster(), reading) == [("Anna Rossi",), ("Bo Neri",)]
    assert [row.place for row in reading.passed_over] == ["1"]


@pytest.mark.parametrize("header", ["Nom;Prénom", "Name;Vorname", "Naam;Voornaam"])
def test_a_name_beside_a_first_name_may_be_the_surname(header):
    reading = ListQuestions()
    assert read_entries(f"{header}\nFaure;Gérard", 1, Roster(), reading) == [("Gérard Faure",)]
    assert [question.subject for question in reading.open] == [header.partition(";")[0]]


def test_a_name_that_is_like_a_players_is_asked_about():
    roster, reading = Roster().seating(("Anna Rossi",)), ListQuestions()
    assert read_entries("ROSSI ANNA", 1, roster, reading) == [("ROSSI ANNA",)]
    assert [question.topic for question in reading.open] == ["names"]
    assert read_entries("ROSSI ANNA", 1, roster, ListQuestions({"names:": "same"})) == [
        ("Anna Rossi",)
    ]


def earlier(text, held=(), most=120, **answers):
    reading = ListQuestions({f"{topic}:": answer for topic, answer in answers.items()})
    scores = read_earlier(text, most, Roster().seating(("Anna", "Bo")), held, reading)
    return [question.topic for question in reading.open] or scores


@pytest.mark.parametrize(
    ("text", "scores"),
    [
        ("Coppia;Punti;Serate\nAnna-Bo;149;3", {"Anna": [149], "Bo": [149]}),
        ("Nome;1ª serata\nAnna;58;41\nBo;30", {"Anna": [58, 41], "Bo": [30, None]}),
        ("Cognome;Nome;6/11\nRossi;Cy;58", {"Cy Rossi": [58]}),
        ("Pair;VP\nAnna & Bo (withdrawn, penalty);31", {"Anna": [31], "Bo": [31]}),
        ("Name;VP 1;VP 2;Total\nAnna;12;20;32", {"Anna": [32]}),
        ("Name;VP round 1;VP round 2;VP\nAnna;12;20;32", {"Anna": [32]}),
        ("Nome;MP 1;VP 1;MP 2;VP 2;Totale MP;Totale VP\nAnna;90;12;950;20;1040;32", {"Anna": [32]}),
        ("Name;Round 1;Round 2\nAnna;12;20", {"Anna": [32]}),
        ("Name;1;2;Total\nAnna;12;20;32", ["numbered"]),
        ("Name;Week 1;Week 2;Total\nAnna;48;30;78", {"Anna": [48, 30]}),
        ("Member;Sept;Oct;Total\nAnna;48;30;78", {"Anna": [48, 30]}),
        ("Name;R1;R2;Night 1\nAnna;8;13;21", ["column", "column"]),
        ("Name;Night 1;Night 2;Gala\nAnna;48;30;51", ["column"]),
        ("Name;Night 1\nRossi, Cy;48", ["commas"]),
        ("Nom;Prénom;6/10\nBlanc;Josée;41", ["column"]),
        (
            "Name;Night 1;Night 2\nAnna;51;38\nName;Night 1;Night 2\nBo;17;40",
            {"Anna": [51, 38], "Bo": [17, 40]},
        ),
        (
            "Name;Name;MP;VP\nAnna;Bo;900;41\nName;Name;MP;VP\nAnna;Cy;-50;22",
            {"Anna": [41, 22], "Bo": [41], "Cy": [None, 22]},
        ),
    ],
)
def test_earlier_nights_as_clubs_keep_them(text, scores):
    assert earlier(text) == scores


@pytest.mark.parametrize(("answer", "names"), [("one", ["Rossi, Cy"]), ("two", ["Rossi", "Cy"])])
def test_a_comma_in_the_earlier_nights_parts_two_names_only_if_that_is_said(answer, names):
    assert earlier("Name;Night 1\nRossi, Cy;48", commas=answer) == {name: [48] for name in names}


def test_earlier_nights_leave_out_those_run_here_and_the_other_kind_of_points():
    assert earlier("Nome;6/10;27/12\nAnna;58;48", [date(2026, 12, 27)]) == {"Anna": [58]}
    assert earlier("Name;MP;VP\nAnna;900;41", most=None) == {"Anna": [900]}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Anna;58;41;99;2\nBo;30;-;30;1\nCy;20;25;45;2", "needs_header"),
        ("Anna;58;41;2;99\nBo;30;31;2;61", "needs_header"),
        ("Anna;99;58;41\nBo;61;30;31", "needs_header"),
        ("Anna;58;41;12;3\nBo;30;-;31;2", "needs_header"),
        ("Maria;58;40\nMaria;30;41", "entered_twice"),
        ("Maria;58;40\nBo 30 41", "scores"),
        ("Bo 30 41\nMaria;58;40", "scores"),
        ("Name;6/10\nMaria;5o", "no_nights"),
        ("Name;Night 1;Night 2\nAnna;58;41\nUgo;ill;44\nLia;holiday;20", "scores"),
        ("Anna;58;41\nUgo;ill;44", "scores"),
    ],
)
def test_what_is_no_nights_score_is_never_taken_for_one(text, cause):
    with pytest.raises(TableError, match=cause):
        earlier(text)


TWO_NIGHTS = "Name;7/1;14/1\nAnna;58;41\nBo;30;44\n"
THREE_NIGHTS = {"Anna": [58, 41, 50], "Bo": [30, 44, 20]}


@pytest.mark.parametrize(
    "text",
    [
        TWO_NIGHTS + "Name;6/1;13/1;21/1\nAnna;58;41;50\nBo;30;44;20",
        TWO_NIGHTS + "Name;Total\nAnna;99\nBo;74\nName;21/1\nAnna;50\nBo;20",
        "Name;7/1;14/1;21/1\nAnna;58;41;50;149\nBo;30;44;20;94",
    ],
)
def test_a_night_that_repeats_others_or_adds_them_up_is_asked_about(text):
    assert set(earlier(text, most=None)) == {"twice"}
    assert earlier(text, most=None, twice="skip") == THREE_NIGHTS
    assert len(earlier(text, most=None, twice="add")["Anna"]) > 3


@pytest.mark.parametrize(
    ("text", "scores"),
    [
        ("Name;Pos 1;VP 1;Pos 2;VP 2\nAnna;1;58;2;41", {"Anna": [58, 41]}),
        ("Name;7/1;14/1\nAnna;58;(21)", {"Anna": [58, 21]}),
        ("Serata;3\nNome;VP\nAnna;50", {"Anna": [50]}),
        ("Name;7/1;14/1\nAnna;58;-5", {"Anna": [58, -5]}),
        ("Anna;58\nTotal;58", {"Anna": [58]}),
        (";Name;7/1;14/1\n1;Anna;58;41", ["column"]),
        ("Name;7/1;14/1\nAnna;58;410", ["column"]),
        ("Name;Previous total;Round 1;Round 2;Night total\nAnna;100;12;15;27", ["column"] * 2),
    ],
)
def test_ranks_and_totals_are_no_nights(text, scores):
    assert earlier(text) == scores


@pytest.mark.parametrize(
    "text",
    [
        "Full name;Phone\nAnna Rossi;555\nZoë;556\nTotal;2",
        "Cognome e nome;Telefono\nAnna Rossi;+39 333 123\nZoë;",
        "Anna Rossi; 333 123\nZoë,zoe@example.org",
        "Name;Status\nAnna Rossi;paid\nUgo;cancelled\nZoë;",
        "No;Name\n1;Anna Rossi\nZoë",
    ],
)
def test_only_the_names_in_a_list_of_players_are_entered(text):
    assert read_entries(text, 1, Roster()) == [("Anna Rossi",), ("Zoë",)]


@pytest.mark.parametrize(
    "text",
    [
        "Hand & Foot Tuesday\nPlayer 1;Player 2\nAnna Rossi;Zoë\nDi;João",
        "Pairs\n1. Anna Rossi & Zoë; late\n• Di & João",
        "Pairs\nAnna Rossi, Zoë\nDi, João",
        "Pair,Club\nAnna Rossi & Zoë,Roma\nDi & João,Porto",
        "Anna Rossi & Zoë\u2028Di & João",
        "Player 1;Player 2\nAnna Rossi;Zoë\nDi & João",
        "Partner;First name;Last name\nZoë;Anna;Rossi\nJoão;Di;",
    ],
)
def test_pairs_under_a_header_are_entered_with_no_question(text):
    reading = ListQuestions()
    assert (read_entries(text, 2, Roster(), reading), reading.open) == (PAIRS, [])


def test_a_pair_is_not_one_player_and_a_partners_column_is_asked_about():
    with pytest.raises(TableError, match="count"):
        read_entries("Al & Bo", 1, Roster())
    reading = ListQuestions()
    assert read_entries("Nome;Socio\nAnna Rossi;Zoë\nDi;João", 2, Roster(), reading) == PAIRS
    assert [question.subject for question in reading.open] == ["Socio"]


@pytest.mark.parametrize("partner", ["-", "?", "N/A", "TBD"])
def test_a_partner_who_is_not_known_yet_is_no_player(partner):
    with pytest.raises(TableError, match="count"):
        read_entries(f"Name,Partner\nAnn,Bob\nCy,{partner}", 2, Roster())


def test_a_surname_goes_with_the_name_beside_it():
    entries = read_entries("Name,Partner name,Partner surname\nAnn Lee,Bob,Ray", 2, Roster())
    assert sorted(entries[0]) == ["Ann Lee", "Bob Ray"]


def test_a_teams_name_is_asked_about_before_it_is_entered_as_a_player():
    reading = ListQuestions()
    read_entries("Team name,Captain,Partner\nSharks,Ann,Bob", 2, Roster(), reading)
    assert [question.subject for question in reading.open] == ["Team name"]


def test_a_nights_table_is_no_night_and_its_total_no_player():
    reading, headers = ListQuestions(), "Name,Night 1 table,Night 1 VP,Night 2 table,Night 2 VP"
    text = f"{headers}\nAnn,1,58,2,30\nBob,2,20,1,50\nTotal points,,78,,80"
    assert read_earlier(text, 120, Roster(), (), reading) == {"Ann": [58, 30], "Bob": [20, 50]}
    assert [question.subject for question in reading.open] == ["Night 1 table", "Night 2 table"]


@pytest.mark.parametrize("name", ["Anna Somma", "Total Recall"])
def test_a_name_with_a_word_for_total_is_a_name(name):
    text = f"Name,Night 1,Night 2\nBob,20,50\n{name},58,30"
    assert read_earlier(text, 120, Roster(), (), ListQuestions())[name] == [58, 30]


def test_a_partner_needs_no_question_and_gets_no_surname_of_the_first():
    reading, text = ListQuestions(), "Nome;Compagno di coppia;Cognome\nAda;Ugo Neri;Rossi"
    assert (read_entries(text, 2, Roster(), reading), reading.open) == (
        [("Ada Rossi", "Ugo Neri")],
        [],
    )


@pytest.mark.parametrize("heading", ["Reserves:", "Waiting list", "Next week:"])
def test_a_heading_among_the_entries_is_no_player(heading):
    with pytest.raises(TableError) as refusal:
        read_entries(f"Al\nBo\n{heading}\nCy", 1, Roster())
    assert f"Line 3, “{heading}”, is a heading" in refusal.value.text(Words())


@pytest.mark.parametrize(("header", "cell"), [("Are you coming?", "No"), ("Notes", "reserve")])
@pytest.mark.parametrize(("answer", "entries"), [("skip", 1), ("add", 2)])
def test_those_who_may_not_be_playing_are_asked_about(header, cell, answer, entries):
    text, reading = f"Name,{header},Paid\nAl,,No\nBo,{cell},Yes", ListQuestions()
    read_entries(text, 1, Roster(), reading)
    assert [question.subject for question in reading.open] == [f"{header}: {cell}"]
    answered = ListQuestions({"apart:": answer})
    assert read_entries(text, 1, Roster(), answered) == [("Al",), ("Bo",)][:entries]


def test_a_remark_after_a_dash_is_asked_about():
    reading = ListQuestions()
    read_entries("Al & Bo - paid", 2, Roster(), reading)
    assert [question.subject for question in reading.open] == ["Bo - paid"]
    answered = ListQuestions({"names:": "same"})
    assert read_entries("Al & Bo - paid", 2, Roster(), answered) == [("Al", "Bo")]


def test_a_footer_under_earlier_nights_is_no_player():
    text = "Player;Night 1;Night 2\nAl;58;41\nBo;40;52\nHighest;58;52\nPlayers;2;2"
    reading = ListQuestions()
    assert read_earlier(text, 80, Roster(), [], reading) == {"Al": [58, 41], "Bo": [40, 52]}
    assert sorted(row.place for row in reading.passed_over) == ["4", "5"]


@pytest.mark.parametrize(
    ("title", "asked"), [("Burraco Tuesday 14/01", 1), ("Torneo - martedì", 1), ("Iscritti:", 0)]
)
def test_a_title_over_a_numbered_list_is_no_entry(title, asked):
    reading = ListQuestions()
    entries = read_entries(f"{title}\n1. Al & Bo\n2. Cy & Di", 2, Roster(), reading)
    assert (entries, len(reading.open)) == ([("Al", "Bo"), ("Cy", "Di")], asked)


def test_an_entry_may_stand_over_a_numbered_list():
    answered = ListQuestions({"title:": "add"})
    assert len(read_entries("Ed & Flo\n1. Al & Bo\n2. Cy & Di", 2, Roster(), answered)) == 3


@pytest.mark.parametrize(
    ("header", "ends", "answers"),
    [
        (";14/01;21/01;28/01\nNome;VP;VP;VP", ("", ""), {}),
        ("Nome;I tappa;II tappa;III tappa;Totale", (";125", ";55"), {}),
        ("Name;Night 1;Night 2;Final;Total", (";125", ";55"), {"column:final": "night"}),
        (
            "Name;Night 1;Night 2;Night 3;Club name",
            (";Roma", ";Pisa"),
            {"column:club name": "ignored"},
        ),
    ],
)
def test_no_earlier_night_is_dropped_and_no_club_plays(header, ends, answers):
    text, reading = "{}\nAl;40;35;50{}\nBo;20;25;10{}".format(header, *ends), ListQuestions()
    read_earlier(text, 60, Roster(), [], reading)
    assert len(reading.open) == len(answers)
    scores = read_earlier(text, 60, Roster(), [], ListQuestions(answers))
    assert scores == {"Al": [40, 35, 50], "Bo": [20, 25, 10]}


def test_a_stand_in_may_be_entered_as_a_numbered_reserve():
    assert read_entries("Al\nRiserva 1", 1, Roster()) == [("Al",), ("Riserva 1",)]


@pytest.mark.parametrize(
    "header", ["Gironi;Finale;Totale", "Table;Table;VP", "Best night;Last night;Total"]
)
def test_other_figures_beside_a_nights_score_are_no_nights(header):
    text = f"Player;{header}\nAl;1;2;3\nBo;5;4;8"
    assert read_earlier(text, 60, Roster(), [], ListQuestions())["Al"] == [3]


def test_nights_that_are_named_in_words_stay_nights_beside_a_total_of_the_best():
    text = "Player;First night;Second night;Third night;Total\nAl;30;25;10;55\nBo;20;22;30;52"
    assert read_earlier(text, 80, Roster(), [], ListQuestions())["Al"] == [30, 25, 10]


def test_a_bonus_does_not_make_one_night_of_two():
    text = "Player;First night;Second night;Bonus;Total\nAl;30;25;5;60\nBo;20;22;0;42"
    reading = ListQuestions()
    assert read_earlier(text, 80, Roster(), [], reading)["Al"] == [30, 25]
    assert [question.subject for question in reading.open] == ["Bonus"]


@pytest.mark.parametrize("title", ["Torneo del 17/12/2025", "Serata 2", "Martedì 17/12"])
def test_each_events_sheet_may_have_a_title(title):
    sheet = "{}\nGiocatore 1;Giocatore 2;MP;VP\nAda;Ugo;310;{}\n"
    text = sheet.format("Torneo del 10/12/2025", 45) + sheet.format(title, 20)
    assert earlier(text) == {"Ada": [45, 20], "Ugo": [45, 20]}

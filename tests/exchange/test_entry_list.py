import pytest

from companion.exchange.entry_list import EntryError, read_entries, written
from companion.model.roster import Player, Roster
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
        "• Anna Rossi and Zoë\n- Di / João",
    ],
)
def test_a_list_as_people_write_it(text):
    assert read_entries(text, 2, Roster()) == PAIRS


def test_a_name_may_hold_what_would_part_a_weaker_list():
    entries = [("Rossi, Anna", "Ortega y Gasset"), ("B&B", "Jean-Luc")]
    assert read_entries(written(entries), 2, Roster()) == entries
    assert read_entries("Rossi, Anna\nJean-Luc", 1, Roster()) == [("Rossi, Anna",), ("Jean-Luc",)]


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("Anna & Bo\nCy & ANNA", "ANNA is entered twice, on lines 1 and 2"),
        ("Anna & Bo\n\nCy Di", "Line 3, “Cy Di”, should have 2 names"),
        (f"Anna & {'o' * 41}", "more than 40 letters"),
        ("\n".join(f"A{n} & B{n}" for n in range(201)), "at most 200"),
        ("a" * 10**6, "at most 200"),
    ],
    ids=range(5),
)
def test_a_bad_list_names_its_line(text, said):
    with pytest.raises(EntryError) as refusal:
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
    with pytest.raises(EntryError):
        read_entries("Anna & Bo\nCy & Annina", 2, roster)

"""Three players, of whom one may play alone."""

import pytest

from companion.ui.shell import routes
from tests.support.making import stored_game

THREE = ("Anna", "Bruno", "Carla")
CANASTA = "One more: Bruno & Carla: Natural canasta"


def test_the_wrong_player_alone_is_put_right_and_all_of_it_undone(sheet):
    phone = sheet(way="Total", table=3, names=THREE)
    for total in ("400", "150", "100"):
        phone.digits(total)
        phone.tap("Next side")
    phone.tap("Who plays alone?", "Bruno", "Bruno plays alone", "Anna")
    phone.sees("Anna: +400,", "Bruno & Carla: +250,")
    phone.tap("Undo", "Undo")
    phone.sees("Anna: +400,", "Bruno: +150,", "Carla: +100,")


def test_pooling_counts_melds_and_figures_alike(sheet):
    phone = sheet(table=3, names=THREE)
    phone.tap("Next side")
    phone.keys("K x3")
    phone.tap("Next side", "Pad")
    phone.digits("120")
    phone.tap("Who plays alone?", "Anna")
    phone.sees("Bruno & Carla: +150,")


def test_three_totals_before_the_switch_fit_the_game(room, store):
    phone = room.phone(routes.GAME(stored_game(store, table=3, names=THREE).id))
    phone.score_totals({"Anna": 400, "Bruno": 150, "Carla": 100})
    phone.misses("does not fit")


@pytest.mark.parametrize(
    ("corrected", "expected"),
    [
        (["Carla"], ["Carla: −50,", "Anna & Bruno: +500,"]),
        (["Carla", "Carla plays alone", "Bruno"], ["Bruno: 0,", "Anna & Carla: +450,"]),
    ],
)
def test_a_penalty_stays_with_its_player_when_another_is_said_to_play_alone(
    room, store, corrected, expected
):
    game = stored_game(store, "canasta-classic", table="cutthroat", names=THREE)
    phone = room.phone(routes.GAME_TOOL(game.id, "slips"))
    phone.tap("Record: A wrong draw…", "Carla")
    phone.visit(routes.GAME(game.id)).tap("Continue hand 1", "Who plays alone?", "Anna")
    phone.tap(CANASTA, "Anna plays alone", *corrected)
    phone.sees(*expected)


def test_the_sheet_shows_what_each_partner_gets_where_red_threes_are_their_own(room, store):
    game = stored_game(store, "canasta-classic", table="cutthroat", names=THREE)
    phone = room.phone(routes.SHEET(game.id, 1))
    phone.tap("Who plays alone?", "Anna", CANASTA)
    phone.tap("One more: Bruno & Carla: Red threes: Carla")
    phone.sees("Bruno +500, Carla +600")

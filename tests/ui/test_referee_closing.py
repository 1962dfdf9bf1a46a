"""May we close? The answer, the advice under it, and the forecast."""

import re

import pytest

from companion.play import drafts
from companion.store.games import last_game
from companion.ui.shell import routes
from scoring import Hand, Side
from tests.support.making import stored_game
from tests.support.referee import at_a_small_table, pad


def test_may_we_close_takes_three_taps_with_nothing_recorded(room, store):
    phone = room.phone(routes.GAME(stored_game(store).id))
    phone.tap("May we close?", re.compile("pot.: Yes"), re.compile("burraco.: Yes"))
    phone.sees("Yes, if… This side may close. See for yourself: a last card to discard")


def test_an_unplayed_foot_bars_going_out(asking):
    books = ["k x7", "q x7", "9 x6 jk", "8 x6 2", "2 x7"]
    phone = asking("hand-and-foot", Side(melds=books, unplayed="4 5"), tool="cards")
    phone.tap("five", "Find a way")
    phone.sees("No. ", "Not met: every foot of the side picked up")


def test_advice_uses_only_cards_that_can_exist(asking):
    phone = asking("burraco-club", Side(melds=["k x4", "4h-6h"]), Side(melds=["k x4"]))
    phone.sees("The run 4–6 needs 4 more cards")
    phone.misses("The kings need")
    phone = asking(
        "hand-and-foot",
        Side(melds=["k x7"]),
        Side(melds=["2 x7", "2 x7", "jk x7"]),
        wild_to_close=2,
    )
    phone.sees("It cannot be done")
    phone.misses("Should we")


def test_with_three_players_it_asks_who_is_alone(room, store):
    kings, queens = (Side(melds=[meld], pot="taken") for meld in ("k x3", "q x3"))
    phone = at_a_small_table(room, store, kings, queens, Side(melds=["3-9"]))
    phone.tap("Bo")
    phone.sees("as if each played alone", "What it takes: a burraco")
    phone.tap("Who plays alone?: Al")
    phone.sees("Bo & Cy", "Yes")
    phone.misses("What it takes: a burraco")


def test_a_lone_closer_holds_no_cards_and_a_conceded_game_has_no_forecast(room, store):
    ours = Side(melds=["3-9"], pot="taken", leftover=["k k"])
    phone = at_a_small_table(room, store, ours, Side())
    phone.sees("Al (+345)")
    room.phone(routes.GAME(last_game(store).id)).tap("More", "End the game…", "Conceded by Al…")
    phone.sees("This game is over")
    phone.misses("The game would")


@pytest.mark.parametrize(("players", "asked"), [(4, "you and every partner"), (2, "your foot?")])
def test_with_no_game_the_table_says_whose_feet_count(phone, players, asked):
    phone.tap("Referee", "Hand and Foot", "Family Hand and Foot.…", f"Players: {players}")
    phone.sees(asked)


def test_the_forecast_shows_both_ways_that_an_unrecorded_pot_may_lie(room, store):
    record = stored_game(store, start=(1700, 1950))
    hand = Hand(sides=[Side(melds=["3-9"], pot="taken"), pad(150)])
    store.change_game(record.id, lambda r: drafts.edit_hand(r, 1, lambda _: hand))
    said = " | ".join(room.phone(routes.GAME_REFEREE(record.id)).texts())
    assert re.search("pot was taken.*2100.*won by Side B.*not taken.*2000.*won by Side A", said)
    assert "are not entered" not in said


def test_the_forecast_asks_about_several_pots_and_names_a_table_that_is_missing(asking):
    phone = asking("burraco-club", Side(melds=["3-9"]), pot_to_close=False)
    phone.misses("The game would")
    phone.tap("Did Side A take the pot?: No", "Did Side B take the pot?: Yes")
    phone.sees("Side A (+245)", "Side B (0)", "are not entered for Side B")


def test_where_a_samba_counts_as_a_canasta_the_question_says_so(room, store):
    phone = room.phone(routes.GAME(stored_game(store, "samba").id))
    phone.tap("May we go out?").sees("2 canastas or sambas")

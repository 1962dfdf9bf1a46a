"""A match that is deleted, overruled, given away or taken back after it has a result."""

import pytest

from companion.history.night import NightView
from companion.store import Store
from companion.store.nights import scored
from companion.ui.shell import routes
from companion.words import Words
from scoring import GameEnding
from tests.support.club import DANISH, fill_and_save, standings, the_night
from tests.support.importing import imported, own_csv, results
from tests.support.making import stored_game, totals_hand, with_hand
from tests.support.phones import change
from tests.support.samples import archive_of

TABLE_1 = ("A1", "A2", "B1", "B2")


def by_hand(phone, store, *hands):
    """Scores table 1, and stays on its scoreboard."""
    phone.tap("Table 1: …", "More", "Open it as a game, hand by hand")
    game = store.game(phone.session.route.split("/")[-1])
    for hand in hands:
        game = change(store, game, with_hand, totals_hand(*hand))
    phone.reload()
    return game


def points(store):
    return scored(store, the_night(store)).rounds[0].matches[0].points


def line(store, name):
    return next(each for each in standings(store) if name in each).split(". ", 1)[1]


def test_hands_of_a_deleted_game_do_not_come_back_under_the_slip(organiser, store):
    phone = organiser(plan=DANISH)
    by_hand(phone, store, (1500, 100))  # another table's hand
    phone.tap("More", "Delete game.…")
    phone.visit(routes.NIGHT(the_night(store).id)).sees("no slip yet")
    phone.slip(1, 300, 700)
    phone.misses("The slip counts")
    (game,) = archive_of(store).oldest_first
    assert (game.teams[0].best, b"1500" in own_csv(store, "hands")) == (None, False)


def test_a_deleted_slip_does_not_count_again_when_the_match_is_opened(organiser, store):
    phone = organiser(plan=DANISH)
    phone.slip(1, 900, 100)
    phone.visit(routes.GAME(*store.game_ids())).tap("More", "Delete game.…")
    phone.visit(routes.NIGHT(the_night(store).id)).tap(
        "Table 1: …", "More", "Open it as a game, hand by hand"
    )
    assert points(store) is None


def test_a_hand_corrected_under_an_earlier_rounds_slip_is_remarked_on(organiser, store):
    phone = organiser(plan=DANISH * 2)
    game = by_hand(phone, store, *[(300, 100)] * 3)
    phone.visit(routes.NIGHT(the_night(store).id)).slip(1, 300, 900)
    phone.sees("The slip counts, but")
    phone.slip(2, 500, 500)
    phone.tap("Seat round 2")
    change(store, game, with_hand, totals_hand(800, 100), 1)
    phone.visit(routes.NIGHT(the_night(store).id)).tap("Round 1")
    assert points(store) == (300, 900)
    phone.sees("The slip counts, but")


def test_a_walkover_takes_the_place_of_that_rounds_fine(organiser, store):
    phone = organiser(plan=DANISH)
    phone.tap("Table 1: …", "More", "A1 & B1. Up to 10 min: −100 MP")
    phone.tap("Table 1: …", "More", "Walkover: A1 & B1 did not play")
    assert line(store, "A1 & B1") == "A1 & B1 · 0 VP · −355 MP"
    phone.tap("Table 1: …", "More", "Take the slip back")
    phone.slip(1, 500, 500)
    assert line(store, "A1 & B1").endswith("−100 MP")


def test_taking_back_a_correction_gives_an_adopted_game_its_own_result_again(organiser, store):
    phone, stopped = organiser(plan=DANISH), GameEnding(reason="stopped", winner=0)
    game = stored_game(store, names=TABLE_1, hands=[totals_hand(300, 100)] * 3, ending=stopped)
    phone.visit(routes.GAME(game.id)).tap("Use as the slip of table 1.…")
    phone.slip(1, 300, 700)
    phone.tap("A correction of that game", "Table 1: …", "More", "Take the slip back")
    assert (store.game(game.id).game.ending, points(store)) == (stopped, (900, 300))


def test_a_rounds_prize_names_who_played_that_round(organiser, store):
    phone = organiser(plan=DANISH * 2)
    phone.slip(1, 1500, 400)
    phone.slip(2, 500, 500)
    phone.tap("Change the night", "1. A1 & B1", "Substitute for B1.…")
    fill_and_save(phone, {"Name": "Zeno"})
    phone.tap("Back", "Seat round 2")
    night = the_night(store)
    prizes = night.event.prizes.model_copy(update={"overall": 0, "each_round": 1})
    rows = NightView.of(Words(), store, night.with_event(prizes=prizes)).prizes().rows
    assert rows[0][1:3] == ("Round 1", "A1 & B1")


def test_the_hands_csv_of_an_overruled_match_brings_the_slips_totals(organiser, store, tmp_path):
    phone, new = organiser(plan=DANISH), Store(tmp_path / "new")
    by_hand(phone, store, *[(300, 100)] * 3)
    phone.visit(routes.NIGHT(the_night(store).id)).slip(1, 300, 900)
    imported(new, own_csv(store, "hands"))
    assert [game[2:4] for game in results(new)] == [((300, 900), 1)]


LEAVE, NO_SHOW = "A1 & B1. Later, or on leave: walkover", "Walkover: A2 & B2 did not play"


@pytest.mark.parametrize(
    "taps", [("Neither side played", LEAVE), (NO_SHOW, LEAVE), (LEAVE, NO_SHOW)]
)
def test_leave_for_one_of_two_absent_pairs_gives_neither_a_win(organiser, store, taps):
    phone = organiser(plan=DANISH)
    for tap in taps:
        phone.tap("Table 1: …", "More", tap)
    assert line(store, "A2 & B2").startswith("A2 & B2 · 0 VP")
    assert line(store, "A1 & B1").startswith("A1 & B1 · 6 VP")


def test_a_game_that_its_leaders_conceded_is_not_offered_as_a_slip(organiser, store):
    phone = organiser(plan=DANISH)
    game = stored_game(store, names=TABLE_1, hands=[totals_hand(900, 100)])
    phone.visit(routes.GAME(game.id)).tap("More", "End the game…", "Conceded by A1 & B1")
    phone.sees("Victory for A2 & B2")
    phone.misses("Use as the slip")


def test_two_nights_slips_are_not_offered_to_be_counted_once(organiser):
    for _ in range(2):
        phone = organiser(plan=DANISH)
        phone.slip(1, 900, 100)
    phone.visit(routes.HISTORY()).misses("here twice")


def test_the_offer_to_count_once_says_that_a_slip_stays(organiser, store):
    phone, stopped = organiser(plan=DANISH), GameEnding(reason="stopped", winner=0)
    stored_game(store, names=TABLE_1, hands=[totals_hand(300, 100)] * 3, ending=stopped)
    phone.slip(1, 900, 300)
    phone.visit(routes.HISTORY()).sees("a club night’s slip always stays")

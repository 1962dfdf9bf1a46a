"""Entering melds with the card keys."""

from companion.ui.shell import routes
from scoring import Hand, Side
from tests.support.making import stored_game


def test_a_key_that_was_on_its_way_follows_an_objection(sheet):
    phone = sheet()
    phone.keys("K x3 JK")
    phone.click(phone.control("wild two…"), phone.control("five"), phone.control("seven"))
    phone.tap("Leave it out")
    phone.sees("king, king, king, joker; 60", "five, six, seven; 15")


def test_a_count_repeats_a_red_three(sheet):
    phone = sheet("canasta-classic")
    phone.keys("K x7 3R x2")
    phone.sees("Side A: +770,")


def test_a_wild_whose_place_changes_the_bonus_is_asked_about_before_saving(sheet):
    phone = sheet()
    phone.keys("5 Q JK K x3")
    phone.sees("Side A: +225,", "The wild’s place changes the bonus.")
    phone.tap("Closed", "In hand", "four", "Next side", "Total", "0", "Save hand")
    phone.sees("Something is missing", "Where is the wild?")
    phone.tap("Wild in place of the eight")
    phone.sees("Hand 1: Side A +310,")


def test_melds_that_share_a_key_can_be_corrected(room, store):
    hand = Hand(sides=[Side(melds=["k k k", "q q q"], pot="taken"), Side(mode="total", total=0)])
    phone = room.phone(routes.SHEET(stored_game(store, hands=[hand]).id, 1))
    phone.tap("queens: …", "queen")
    phone.sees("king, king, king; 30", "queen, queen, queen, queen; 40")


def test_a_game_without_sets_does_not_teach_one(sheet):
    sheet("buraco-aberto").misses("For a set")
    sheet("buraco-fechado").sees("For a set")


def test_the_canastas_needed_in_all_include_those_already_made(sheet):
    phone = sheet("canasta-american")
    phone.keys("K x7 7 x3")
    phone.sees("2 canastas in all")

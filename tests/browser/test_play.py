"""Whole games, from New game to the winner."""

import re

import pytest

from tests.browser import hands
from tests.support.player import side_head

UNDO_IS_ON_THE_RIGHT = """[...document.querySelectorAll("[role=button]")].some(
  button => button.textContent == "Undo" && button.getBoundingClientRect().x > 400)"""


def restart(server, phone):
    """The page must come back by itself."""
    with phone.page.expect_event("load", timeout=90_000):
        server.kill()
        server.start()


def test_reference_hand_in_few_taps(phone, record_property):
    phone.start_game("Burraco", "Club Burraco")

    def by_pad(phone):
        phone.tap("Score hand 2", "Pad", "Back")
        phone.taps = 0
        hands.on_the_pad(phone, ("Clean Dirty", 175), ("Dirty", 90))

    ways = [(hands.by_cards, 30), (by_pad, 12), (hands.by_totals, 10)]
    for number, (enter, most) in enumerate(ways, 1):
        phone.taps = 0
        enter(phone)
        record_property(enter.__name__, phone.taps)
        assert phone.taps <= most
        phone.sees(
            f"Hand {number}: Side A +575, total {575 * number}",
            f"Side B +190, total {190 * number}",
        )


def test_a_game_of_burraco(phone, server):
    phone.start_game(
        "Burraco", "Club Burraco", names=["Anna", "Bruno", "Zoë", "Dario"], target="1.005"
    )
    phone.sees("To 1005 · Anna deals")
    phone.tap("Score hand 1", "Melds")
    phone.keys("3 9 K")
    phone.sees("kings: king; 10")
    phone.page.reload()
    phone.keys("x6 JK 9 Q 5 x3")
    phone.sees("Anna & Zoë: +490, needs the pot")
    restart(server, phone)
    phone.tap("In hand")
    phone.keys("4 Q")
    phone.tap("Closed")
    hands.second_side_by_cards(phone)
    phone.save()
    phone.sees("Anna & Zoë: 575", "Bruno & Dario: 190", "Bruno deals")
    phone.score_totals({"Anna & Zoë": 0, "Bruno & Dario": -135})

    phone.tap("Hand 1: …")
    phone.sees("Zoë: Clean burraco +200", "Zoë: Cards in hand −15", "Zoë: Total +575")
    phone.tap("Correct", "run 9–Q: …")
    phone.keys("K")
    phone.save()
    phone.sees("Anna & Zoë: 585", "corrected")

    phone.score_totals({"Anna & Zoë": 425, "Bruno & Dario": 1100})
    phone.sees("Victory for Bruno & Dario!", "Anna & Zoë: 1010", "Bruno & Dario: 1155")
    phone.tap("Undo: hand 3 saved")
    phone.sees("Continue hand 3")
    phone.tap("Redo: hand 3 saved", "Rematch")
    phone.sees("Anna & Zoë: 0", "Dario deals")


def test_a_game_of_canasta(phone, server):
    phone.start_game("Canasta", "Classic Canasta")
    phone.sees("Side A: 0, 5000 to go, opens with 50")
    phone.tap("Score hand 1", "Melds")
    phone.keys("A x7 K x4 +2 +2 JK 3R")
    phone.sees("Side A: +1170, may go out")
    phone.page.reload()
    phone.tap("One more: Red threes", "Concealed", "In hand")
    phone.keys("8 3B")
    phone.tap(side_head("Side B"))
    phone.keys("3R")
    phone.sees("Side B: −100, did not go out")
    restart(server, phone)
    phone.tap("In hand")
    phone.keys("JK 4")
    phone.save()
    phone.sees(
        "Side A: 1455, 3545 to go, opens with 50",
        "Side B: −155, 5155 to go, opens with 15",
    )

    phone.tap("Hand 1: …", "Correct", "More", "Adjustment.…", "Add")
    phone.fill("Points", "45")
    phone.fill("Reason", "Miscounted")
    phone.tap("Record")
    phone.save()
    phone.sees("Side A: 1500, 3500 to go, opens with 90")

    phone.score_totals({"Side A": 3500, "Side B": 5155})
    phone.sees("Level at or over 5000: play another hand")
    phone.score_totals({"Side A": 5, "Side B": 0})
    phone.sees("Victory for Side A!")
    phone.tap("Hand 3: …", "Delete hand")
    phone.sees("Level at or over 5000")
    phone.tap("Undo: hand 3 deleted")
    phone.sees("Victory for Side A!")


def test_several_games_at_once_and_reopening_where_left(phone, new_phone):
    phone.start_game("Burraco", "Basic Burraco", "2 players", ["Anna", "Bruno"])
    phone.tap("Score hand 1", "Melds")
    phone.keys("3 9")
    phone.tap("Back", "Back", "New game", "Start game", "Score hand 1")
    phone.sees("Anna: 0, needs")
    phone.misses("run 3–9")
    phone.tap("Back", "Back")
    games = phone.control(re.compile("Basic Burraco · hand 1"))
    games.last.click()
    phone.tap("Continue hand 1")
    phone.sees("run 3–9")
    phone.page.set_viewport_size({"width": 844, "height": 390})
    # On its side, the keypad moves to the right half.
    phone.page.wait_for_function(UNDO_IS_ON_THE_RIGHT)
    phone.keys("JK")
    phone.sees("Anna: +175")
    new_phone().open().sees("Anna: +175")


@pytest.mark.parametrize(("motion", "counts"), [("no-preference", True), ("reduce", False)])
def test_totals_count_up_only_where_motion_is_welcome(new_phone, data, motion, counts):
    phone = new_phone(reduced_motion=motion)
    frames = []
    phone.page.on(
        "websocket", lambda socket: socket.on("framereceived", lambda f: frames.append(f))
    )
    phone.open().start_game("Burraco", "Club Burraco")
    phone.score_totals({"Side A": 1995, "Side B": 190})
    phone.sees("Side A: 1995")
    phone.screenshot(data.parent / "still.png")
    figures = set(re.findall(rb"\xa4(1[0-9]{3})", b"".join(frames)))
    assert bool(figures - {b"1995", b"1805", b"1815", b"1005"}) is counts


def test_the_browsers_back_is_the_apps_own_and_leaves_from_home(phone):
    def back():
        phone.page.evaluate("history.back()")

    phone.start_game("Burraco", "Club Burraco")
    phone.score_totals({"Side A": 5, "Side B": 10})
    phone.tap("Score hand 2")
    phone.is_at(re.compile("/sheet/"))  # the address follows the screen
    phone.page.reload()
    phone.tap("Photograph the cards")
    back()
    phone.tap("More")
    dialog = phone.page.get_by_role("alertdialog")
    dialog.wait_for(state="attached")
    back()
    dialog.wait_for(state="detached")
    phone.first_of("Save hand")
    back()
    phone.first_of("Score hand 2")
    back()
    phone.is_at(phone.url + "/")
    phone.sees("Go on")
    back()
    phone.is_at("about:blank")

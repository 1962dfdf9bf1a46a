"""Two browsers on one hand: neither types into the other's side, or into a deleted game."""

import pytest

from companion.hosts.table import SharedTable
from companion.ui.screens.sheet.controller import Sheet
from companion.ui.shell import routes
from companion.ui.shell.session import RefusedError
from scoring import parse_cards
from tests.support.making import stored_game, totals_hand
from tests.support.phone import Phone
from tests.support.player import side_head

TABLE = SharedTable("http://127.0.0.1", "key")


@pytest.fixture
def game(store):
    return stored_game(store, hands=[totals_hand(100, 200)])


@pytest.fixture(params=[TABLE, None], ids=["serve --lan", "serve"])
def browser(request, room, game):
    def opened(hand=2):
        phone = Phone(room, table=request.param)
        phone.host.is_served = True
        return phone.open(routes.SHEET(game.id, hand))

    return opened


def type_at_once(phone, digits):
    phone.click(*map(phone.control, digits))


@pytest.mark.parametrize(
    ("answer", "first_side", "second_side"),
    [
        ("Enter Side B instead", "+500,", "+80,"),
        ("Replace 500", "+80,", "0"),
        ("Cancel", "+500,", "0"),
    ],
)
def test_a_figure_is_not_run_into_another_phones(browser, answer, first_side, second_side):
    first, second = browser(), browser()
    first.digits("500")
    type_at_once(second, "80")
    second.sees("Side A is being entered on another phone")
    second.tap(answer)
    first.sees(f"Side A: {first_side}", f"Side B: {second_side}")


def test_a_figure_can_be_finished_on_another_phone(browser):
    first, second = browser(), browser()
    first.digits("5")
    second.tap("0", "Go on typing after 5", "0")
    first.sees("Side A: +500,")


def test_two_corrections_each_replace_their_own_figure(browser):
    first, second = browser(1), browser(1)
    first.digits("500")
    type_at_once(second, "80")
    second.tap("Enter Side B instead")
    first.sees("Side A: +500,", "Side B: +80,")


@pytest.mark.parametrize(
    ("answer", "melds"), [("Enter Side B instead", [1, 1]), ("Add to Side A", [2, 0])]
)
def test_melds_ask_once_whose_they_are(browser, store, game, answer, melds):
    first, second = browser(), browser()
    for phone in (first, second):
        phone.tap("Melds")
    first.keys("K x3")
    second.tap("nine", answer, "times 4")
    assert [len(side.melds) for side in store.game(game.id).draft(2).hand.sides] == melds


def test_a_sheet_opens_on_a_free_side_and_a_taken_one_can_be_joined(room, game):
    sheet = routes.SHEET(game.id, 2)
    first = room.phone(sheet, table=TABLE)
    first.tap("Melds")
    first.keys("K x3")
    second = room.phone(sheet, table=TABLE)
    second.digits("80")
    first.sees("Side B: +80,")
    second.tap(side_head("Side A"), "Melds")
    second.keys("9")
    second.misses("Which side is yours?")


def test_a_deleted_game_takes_no_more_taps_and_keeps_what_was_entered(browser, store, game):
    typist, other = browser(), browser()
    typist.digits("50")
    on_its_way = typist.session.state(Sheet).tap_number
    other.tap("Back", "More", "Delete…")
    deleted = store.game(game.id)
    assert typist.session.route == routes.GAME(game.id)
    typist.sees("nothing can be entered in it until it is restored")
    with pytest.raises(RefusedError):
        on_its_way("0")
    typist.tap("Hand 1: …", "Delete…")
    assert store.game(game.id) == deleted
    typist.tap("Back", "Restore game", "Continue hand 2")
    typist.sees("Side A: +50,")


def test_cards_never_go_to_a_partner_whom_another_phone_has_parted(room, store):
    game = stored_game(store, "canasta-classic", "cutthroat", ("Anna", "Bruno", "Carla"))
    first, second = (room.phone(routes.SHEET(game.id, 1)) for _ in range(2))
    first.tap("Who plays alone?", "Anna", "Let Meldbook count the cards")
    first.tap("Next side", "In hand: Carla…")
    second.tap("Anna plays alone", "Nobody…")
    first.keys("7")
    first.sees("In hand: seven")
    assert store.game(game.id).draft(1).hand.sides[1].leftover == (parse_cards("7"),)


def test_cards_never_go_to_a_pot_that_another_phone_says_was_played(room, game, store):
    first = room.phone(routes.SHEET(game.id, 2))
    first.tap("Melds", "Pot unplayed")
    room.phone(routes.SHEET(game.id, 2)).tap("Melds", "Pot taken")
    first.keys("7")
    side = store.game(game.id).draft(2).hand.sides[0]
    assert (side.leftover, side.unplayed) == ((parse_cards("7"),), ())

"""A hand whose players, figures or rules are changed while it is on the sheet."""

import re
from contextlib import closing

import pytest

from companion.hosts.table import SharedTable
from companion.play import edits
from companion.ui.shell import routes
from scoring import Hand, Side, Sums, preset
from tests.support.making import stored_game
from tests.support.phone import Room
from tests.support.phones import change, gains, phones_with, received, with_patch
from tests.support.player import side_head

TABLE = SharedTable("http://127.0.0.1", "key")
THREE = ("Anna", "Bruno", "Carla")


def on_sheet(store, game, hand=1):
    return edits.open_draft(store.game(game.id), hand).hand.sides


def pad_hand(ours, theirs):
    closer = Side(mode="sums", sums=Sums(net=ours, items=["clean"]), closed=True)
    return Hand(sides=[closer, Side(mode="sums", sums=Sums(net=theirs), pot="taken")])


@pytest.mark.parametrize(
    ("who", "alone", "melds"), [("Bruno", "Bruno", [2, 0]), ("Carla", "Anna", [0, 2])]
)
def test_the_keys_stay_with_their_player_when_the_referee_is_told_who_is_alone(
    room, store, who, alone, melds
):
    game = stored_game(store, table=3, names=THREE)
    phone = room.phone(routes.SHEET(game.id, 1))
    phone.tap(side_head(who), "Melds")
    phone.keys("K x3")
    phone.tap("May we close?", f"Who plays alone?: {alone}", "Back")
    phone.keys("9 x4")
    assert [len(side.melds) for side in on_sheet(store, game)] == melds


@pytest.mark.parametrize(
    ("who", "alone", "melds"), [("Bruno", "Bruno", [2, 0]), ("Carla", "Anna", [0, 2])]
)
def test_the_keys_stay_with_their_player_when_another_phone_says_who_is_alone(
    room, store, who, alone, melds
):
    game = stored_game(store, table=3, names=THREE)
    phone, other = (room.phone(routes.SHEET(game.id, 1), table=TABLE) for _ in range(2))
    phone.tap(side_head(who), "Melds")
    phone.keys("K x3")
    other.tap("Who plays alone?", alone)
    phone.keys("9 x4")
    assert [len(side.melds) for side in on_sheet(store, game)] == melds


def test_a_saved_5_can_be_corrected_to_50(room, store):
    game = stored_game(store, hands=[pad_hand("200", "5")])
    phone = room.phone(routes.SHEET(game.id, 1))
    phone.tap("Side B: Points 5")
    phone.click(phone.control("5"))
    phone.click(phone.control("0"))
    phone.save()
    assert gains(store.game(game.id)) == [[500, 50]]


def test_a_typed_line_goes_to_the_side_that_it_was_typed_for(room, store):
    game = stored_game(store, hands=[pad_hand("200", "80")])
    phone = room.phone(routes.SHEET(game.id, 1), size=(1280, 800))
    phone.fill("Type cards", "250")  # Side A has the cursor
    phone.tap("One more: Side B: Dirty burraco")
    phone.save()
    assert gains(store.game(game.id)) == [[550, 180]]


def test_a_penalty_charged_here_counts_with_the_cards_saved_there(room, store, tmp_path):
    game = stored_game(store, "canasta-classic")
    _, second = phones_with(game, store, tmp_path, 2)
    phone = room.phone(routes.GAME_TOOL(game.id, "slips"))
    phone.tap(re.compile("Melding out of turn −200"), "Side B")
    phone.open(routes.SHEET(game.id, 1)).tap("Total")
    phone.digits("900")
    with closing(Room(second)) as there:
        theirs = there.phone(routes.SHEET(game.id, 1))
        theirs.tap(side_head("Side B"), "Melds")
        theirs.keys("K x7 9 x4")
        theirs.tap("In hand")
        theirs.keys("5")
        theirs.tap(side_head("Side A"), "Total")
        theirs.digits("900")
        theirs.save()
    received(phone, second, game).tap("Take it in")
    phone.open(routes.SHEET(game.id, 1)).tap("Save hand")
    if "Save as it is" in dict(phone.buttons()):
        phone.tap("Save as it is")
    assert gains(store.game(game.id)) == [[900, 405]]


@pytest.mark.parametrize(
    "meanwhile",
    [
        ("Back", "Common mistakes…"),
        (re.compile("Melding out of turn −200"), "Side A", re.compile("Take back.*200")),
    ],
    ids=["the page is left", "another charge comes and goes"],
)
def test_taking_a_charge_back_later_gives_the_melds_back(room, store, meanwhile):
    game = stored_game(store, "canasta-classic")
    phone = room.phone(routes.SHEET(game.id, 1))
    phone.tap("Melds")
    phone.keys("K x4")
    phone.tap("May we go out?", "Common mistakes…", "Record: Short opening…", "Side A")
    phone.tap(*meanwhile, "Take back: …")
    side = on_sheet(store, game)[0]
    assert (side.short_openings, len(side.melds)) == (0, 1)


def test_a_wrong_answer_on_having_melded_can_be_corrected(room, store):
    game = stored_game(store, "canasta-classic")
    phone = room.phone(routes.SHEET(game.id, 1))
    phone.tap("One more: Side A: Natural canasta", "Side A: Went out")
    phone.digits("200")
    phone.tap("One more: Side B: Red threes", "One more: Side B: Red threes")
    phone.digits("-40")
    phone.save("Side B: No")
    assert gains(store.game(game.id)) == [[800, -240]]
    phone.open(routes.SHEET(game.id, 1)).tap("Side B: Count −40", "Delete", "Delete", "Delete")
    phone.digits("-30")
    phone.save("Side B: Yes")
    assert gains(store.game(game.id)) == [[800, 170]]


def test_the_pair_is_asked_about_its_pot_after_nobody_became_somebody(room, store):
    game = stored_game(store, table=3, names=THREE)
    phone = room.phone(routes.SHEET(game.id, 1))
    phone.tap("Who plays alone?", "Nobody…", "Who plays alone?", "Anna")
    phone.tap("One more: Anna: Clean burraco", "Anna: Closed")
    phone.digits("200")
    phone.tap("Next side")
    phone.digits("120")
    phone.tap("Save hand")
    assert gains(store.game(game.id)) == []  # as without "Nobody": the pot is asked for


def test_a_penalty_goes_to_no_other_side_if_they_were_regrouped_meanwhile(room, store):
    game = stored_game(store, "canasta-classic", "cutthroat", THREE)
    phone = room.phone(routes.GAME_TOOL(game.id, "slips"), table=TABLE)
    phone.tap(re.compile("Melding out of turn −200"))
    room.phone(routes.SHEET(game.id, 1), table=TABLE).tap("Who plays alone?", "Bruno")
    phone.tap("Bruno")
    assert not any(side.adjustments for side in on_sheet(store, game))


def test_a_partners_cards_are_shown_after_a_change_to_rules_with_one_hand(room, store):
    game = stored_game(store, "canasta-american", names=(*THREE, "Dino"))
    phone = room.phone(routes.SHEET(game.id, 1))
    phone.tap("Melds", "In hand: Carla…")
    phone.keys("JK")
    terms = game.facts.terms.model_copy(update={"rules": preset("canasta-classic")})
    change(store, game, with_patch, terms=terms)
    phone.open(routes.SHEET(game.id, 1)).tap("In hand")
    phone.sees(": −50,")
    phone.sees(re.compile("In hand.*joker"))


def test_a_total_typed_over_a_special_hand_counts(room, store):
    hand = Hand(sides=[Side(special_hand="pairs"), Side(mode="total", total="100")])
    game = stored_game(store, "canasta-american", hands=[hand])
    phone = room.phone(routes.SHEET(game.id, 1))
    phone.tap("Total", side_head("Side A"))
    phone.digits("800")
    phone.sees("Side A: Typed total 800")
    phone.save()
    assert gains(store.game(game.id)) == [[800, 100]]


def test_a_line_typed_before_its_cell_is_picked_replaces_no_other_figure(room, store):
    game = stored_game(store, hands=[pad_hand("200", "80")])
    phone = room.phone(routes.SHEET(game.id, 1), size=(1280, 800))
    phone.fill("Type cards", "90")
    phone.tap("Side B: Points 80")
    phone.submit("Type cards")
    phone.save()
    assert gains(store.game(game.id)) == [[500, 90]]


def test_deleting_a_total_beside_a_special_hand_keeps_the_special_hand(room, store):
    game = stored_game(store, "canasta-american")
    phone = room.phone(routes.SHEET(game.id, 1))
    phone.tap("Total")
    phone.digits("100")
    phone.tap("More", "Special hand…")
    phone.click(phone.buttons()[0][1])
    assert on_sheet(store, game)[0].special_hand
    phone.tap("Delete", "Delete", "Delete")
    assert on_sheet(store, game)[0].special_hand


def test_after_undo_a_saved_figure_is_typed_afresh_again(room, store):
    game = stored_game(store, hands=[pad_hand("200", "5")])
    phone = room.phone(routes.SHEET(game.id, 1))
    phone.tap("Side B: Points 5")
    phone.click(phone.control("5"))
    phone.click(phone.control("0"))
    phone.tap("Undo")
    phone.digits("80")
    phone.save()
    assert gains(store.game(game.id)) == [[500, 80]]

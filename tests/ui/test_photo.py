"""Photos on the sheet and for the referee, with the model's rows given."""

import flet as ft
import pytest

from companion.ui.shell import routes
from tests.support.making import stored_game
from tests.support.photos import file_of, pile, table

CAMERA = "Photograph the cards"
MELDS = table("3H-9H", "KS KH JK KD")


def test_the_first_tap_shows_the_tip_and_later_ones_open_the_camera(room, store):
    phone = room.phone(routes.SHEET(stored_game(store).id, 1))
    assert "action" not in phone.control(CAMERA)
    phone.tap(CAMERA)
    phone.sees("every corner showing", "has never met a real Burraco table")
    phone.pick("Choose a photo", file_of(MELDS))
    phone.tap("Back")
    phone.sees("Side A: 0")
    phone.reload().pick(CAMERA, file_of(MELDS))
    phone.sees("The photo, with 2 piles outlined", "Pile 1: run 3–9", "Pile 2: kings")


def test_the_reader_loads_while_the_camera_is_open_and_not_before(room, store):
    loads = []
    phone = room.phone(routes.SHEET(stored_game(store).id, 1))
    phone.host.load_reader = lambda: loads.append("asked")
    phone.tap(CAMERA)
    assert not loads
    phone.click(phone.control("Choose a photo"))
    assert len(loads) == 1
    phone.session.prefer(knows_camera=True)
    phone.reload().tap(CAMERA)
    assert len(loads) == 2


def test_nothing_counts_until_it_is_accepted_which_is_one_step(photo_sheet, room, store):
    phone = photo_sheet()
    other = room.phone(phone.session.route)
    phone.pick(CAMERA, file_of(MELDS))
    other.sees("Side A: 0")
    phone.double_tap("Accept")
    phone.pick(CAMERA, file_of(pile("4S QD", step=40)))
    phone.sees("2 cards in hand")
    phone.double_tap("Accept", then="Save hand")
    for each in (phone, other, phone.reload()):
        each.sees("Side A: +290,")
    phone.tap("Undo")
    phone.sees("Side A: +305,")
    phone.tap("Undo")
    phone.sees("Side A: 0")
    assert not any(
        b"PNG" in file.read_bytes() for file in store.folder.rglob("*") if file.is_file()
    )


def test_a_doubtful_pile_is_marked_and_mended_with_the_keys(photo_sheet):
    phone = photo_sheet()
    phone.pick(
        CAMERA,
        file_of(
            pile("4S-8S", n2={"also": {8: 0.6}})
            + pile("QS QH QD 9C", 700 + 200j, n3={"found": 0.99})
        ),
    )
    phone.sees("Check: six of spades", "Not a meld", "1 pile is not counted. 1 pile to check")
    phone.tap("Pile 2: queen…", "Remove nine of clubs", "queen", "Done")
    phone.misses("not counted")
    phone.tap("Add a meld")
    phone.keys("A x3")
    phone.tap("Done", "Accept")
    phone.sees("Side A: +115,")


def test_a_second_photo_adds_but_a_pile_in_both_counts_once(photo_sheet):
    phone = photo_sheet()
    phone.pick(CAMERA, file_of(MELDS))
    phone.pick("Add a photo", file_of(table("3H-9H", "3S-5S")))
    phone.sees("In more than one photo, and counted once", "14 cards on the table")
    phone.tap("Accept")
    phone.sees("Side A: +320,")
    phone.pick(CAMERA, file_of(MELDS))
    phone.sees("On the sheet already", "Pile 3: run 3–5", "in no photo. It still counts")
    phone.tap("Pile 3: Take it off the sheet", "Accept")
    phone.sees("Side A: +305,")
    phone.tap("Undo")
    phone.sees("Side A: +320,")


@pytest.mark.parametrize(
    ("keys", "photographed", "points"),
    [
        ("4 10", "4H-QH", 270),
        ("4 10", "4H-10H JK", 230),
        ("4 Q", "4H-10H", 270),
        ("K x3", "KS KH KD JK KC", 70),
        ("4 8 JK", "4H 5H JK 7H 8H", 55),
    ],
)
def test_a_meld_that_was_typed_counts_once_at_its_fullest(photo_sheet, keys, photographed, points):
    phone = photo_sheet()
    phone.tap("Melds")
    phone.keys(keys)
    phone.pick(CAMERA, file_of(table(photographed)))
    phone.sees("It counts in place of")
    phone.tap("Accept")
    phone.sees(f"Side A: +{points},")


def test_the_photo_can_correct_a_meld_that_was_typed_too_long(photo_sheet):
    phone = photo_sheet()
    phone.tap("Melds")
    phone.keys("K x5")
    phone.pick(CAMERA, file_of(table("KS KH KD")))
    phone.tap("Pile 1: The photo is right", "Accept")
    phone.sees("Side A: +30,")


@pytest.mark.parametrize("taps", [["Photo 1: Remove"], ["Pile 1: run…", "Delete meld"]])
def test_a_pile_in_two_photos_still_counts_when_its_first_copy_goes(photo_sheet, taps):
    phone = photo_sheet()
    phone.pick(CAMERA, file_of(table("3H-9H")))
    phone.pick("Add a photo", file_of(MELDS))
    phone.tap(*taps)
    phone.misses("counted once")
    phone.tap("Accept")
    phone.sees("Side A: +305,")


def test_what_another_phone_types_meanwhile_counts_once(photo_sheet, room):
    phone = photo_sheet()
    phone.pick(CAMERA, file_of(MELDS))
    other = room.phone(phone.session.route)
    other.tap("Melds")
    other.keys("3 8 Q x3")
    phone.tap("Accept")
    other.sees("Side A: +335,")


@pytest.mark.parametrize("between", [[], ["Accept"]])
def test_a_hand_photographed_twice_counts_once(photo_sheet, between):
    phone, hand = photo_sheet(), file_of(pile("4S QD 7C AH 9D JK", step=40))
    phone.pick(CAMERA, hand)
    phone.tap(*between)
    phone.pick(CAMERA if between else "Add a photo", hand)
    phone.sees("6 cards in hand")
    phone.tap("Accept")
    phone.sees("Side A: −75,")


@pytest.mark.parametrize(("answer", "points"), [("The same…", 35), ("Others…", 45)])
def test_hands_that_share_some_cards_are_asked_about(photo_sheet, answer, points):
    phone = photo_sheet()
    phone.pick(CAMERA, file_of(pile("4S QD 7C", step=40)))
    phone.pick("Add a photo", file_of(pile("QD AS", step=40)))
    phone.tap("Accept")
    phone.sees("Also above: queen of diamonds", "First say whether")
    phone.tap(f"From photo 2: {answer}", "Accept")
    phone.sees(f"Side A: −{points},")


def test_melds_and_a_hand_go_in_together_and_an_illegal_meld_is_no_hand(photo_sheet):
    phone = photo_sheet()
    phone.pick(CAMERA, file_of(pile("QH JS 10H")))
    phone.sees("Not a meld")
    phone.pick("Add a photo", file_of(MELDS))
    phone.pick("Add a photo", file_of(pile("4S QD", step=40)))
    phone.tap("Accept")
    phone.sees("Side A: +290,")


def test_corrections_outlast_switching_back_and_a_visit_elsewhere(photo_sheet):
    phone = photo_sheet()
    phone.pick(CAMERA, file_of(MELDS))
    phone.tap("Pile 2: kings…", "king", "Back", "Photo 1: In hand")
    phone.tap("From photo 1: …", "Remove joker", "Done", "Photo 1: Melds", "Back")
    phone.sees("Side A: 0", "The photo does not count yet")
    address = phone.session.route
    phone.tap("Next side")
    assert phone.control(CAMERA)
    phone.tap("Side A: 0…")
    phone.visit("/").visit(address).tap("Back to the photo", "Photo 1: In hand")
    phone.sees("10 cards in hand")
    phone.tap("Photo 1: Melds", "Accept")
    phone.sees("Side A: +315,")
    assert phone.control(CAMERA)


def test_the_delete_key_takes_nothing_from_a_pile_that_is_out_of_sight(photo_sheet):
    phone = photo_sheet()
    phone.pick(CAMERA, file_of(MELDS))
    phone.tap("Add a meld")
    phone.click(phone.control("Delete…"))
    phone.tap("Done", "Accept")
    phone.sees("Side A: +305,")


def test_a_phone_takes_a_photo_or_chooses_one(photo_sheet):
    def file_type(name):
        return phone.control(name)["action"]["args"]["file_type"]

    phone = photo_sheet()
    phone.session.page.platform = ft.PagePlatform.ANDROID
    phone.tap(CAMERA)
    assert (file_type("Take a photo"), file_type("Choose a photo")) == ("custom", "image")
    phone.pick("Take a photo", file_of(MELDS))
    assert (file_type("Add a photo"), file_type("Choose a photo")) == ("custom", "image")


def test_the_same_table_again_adds_only_what_is_new(photo_sheet):
    phone = photo_sheet()
    phone.tap("Melds")
    phone.keys("3 9 5 x3")
    phone.pick(CAMERA, file_of(table("3H-9H", "5S 5H 5D", "QS QH QD")))
    phone.tap("Pile 2: They are two", "Accept")
    phone.sees(f"Side A: +{245 + 15 + 15 + 30},")


def test_red_threes_that_were_counted_are_not_counted_again(photo_sheet):
    phone = photo_sheet("canasta-classic")
    phone.tap(*["One more: Side A: Red threes"] * 2)
    phone.pick(CAMERA, file_of(table("KS KH KD KC KS JK KD", "3H 3D")))
    phone.sees("this replaces")
    phone.tap("Accept")
    phone.sees("Side A: +610,")


def test_a_whole_table_is_split_and_undone_at_once(photo_sheet):
    phone = photo_sheet()
    phone.pick(CAMERA, file_of(table("KS KH KC", "5D-7D") + table("KS KH KD JK", top=1000)))
    phone.tap("Split between the sides", "Pile 2: Side A", "Accept")
    phone.sees("Side A: +75,", "Side B: +30,")
    phone.tap("Undo")
    phone.sees("Side A: 0", "Side B: 0")


def test_a_squared_canasta_takes_one_tap_and_red_threes_are_laid(photo_sheet):
    phone = photo_sheet("canasta-classic")
    phone.pick(CAMERA, file_of(table("KH", "3H 3D", "9S")))
    phone.sees("Is a closed canasta under it?")
    phone.tap("Pile 1: Yes, with a joker", "Pile 3: In hand", "Accept")
    phone.sees("Side A: +600,")


def test_a_photo_says_what_it_replaces_and_a_correction_takes_one_too(photo_sheet):
    phone = photo_sheet()
    phone.tap("Total")
    phone.digits("500")
    phone.tap("Next side")
    phone.digits("100")
    phone.save()
    phone.tap("Hand 1: …", "Correct")
    phone.pick(CAMERA, file_of(MELDS))
    phone.sees("For Side A, this replaces a typed total")
    phone.tap("Accept")
    phone.sees("Side A: +305,")
    phone.tap("Undo")
    phone.sees("Side A: +500,")


def test_a_bad_photo_says_why_and_keeps_the_good_one(photo_sheet):
    phone = photo_sheet()
    phone.pick(CAMERA, file_of(MELDS))
    for content, cause in (
        (b"GIF89a", "not a JPEG"),
        (file_of([], 10), "too dark"),
        (file_of([]), "No cards"),
    ):
        phone.pick("Add a photo", content)
        phone.sees(cause, "Pile 2: kings")
    phone.tap("Photo 1: In hand")
    phone.sees("11 cards in hand")


def test_with_my_cards_takes_a_fanned_hand_and_keeps_nothing(photo_sheet, store):
    phone = photo_sheet()
    (game,) = store.game_ids()
    phone.visit(routes.GAME_TOOL(game, "cards")).pick(CAMERA, file_of(pile("4S 5S 6S KD", step=40)))
    phone.tap("Accept")
    phone.sees("four of spades, five of spades, six of spades, king of diamonds")
    assert not store.game(game).drafts

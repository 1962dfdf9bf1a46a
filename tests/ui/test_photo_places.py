"""Where photographed cards go: to which side, which player, and the hand or the unplayed pot."""

import re

import pytest

from companion.ui.shell import routes
from tests.support.photos import file_of, pile, table

CAMERA, RESUME = "Photograph the cards", "Back to the photo"
MELDS = file_of(table("3H-9H", "KS KH JK KD"))
NAMES = ("Anna", "Bruno", "Carla", "Dino")


def fan(cards):
    return file_of(pile(cards, step=40))


ELEVEN = fan("4S 9D QH 5C 6D 7S 8H JC 10D AS KH")


def drafted(store):
    (game_id,) = store.game_ids()
    return store.game(game_id).draft(1).hand.sides


def test_the_other_sides_pile_cannot_go_to_this_sides_hand(photo_sheet):
    phone = photo_sheet()
    phone.pick(CAMERA, file_of(table("KS KH KC", "AS JK") + table("5D-7D", top=1000)))
    phone.tap("Split between the sides", "Pile 2: Side B")
    assert "Pile 2: In hand" not in dict(phone.buttons())
    phone.tap("Pile 2: Side A", "Pile 2: In hand", "Accept")
    phone.sees("Side A: −30")


def test_like_melds_on_opposite_sides_of_two_photos_are_to_be_checked(photo_sheet):
    phone = photo_sheet()
    phone.pick(CAMERA, file_of(table("9S-JS") + table("KS KH KD", top=1000)))
    phone.tap("Split between the sides")
    phone.pick("Add a photo", file_of(table("KC KH KD") + table("4C-6C", top=1000)))
    phone.sees("The photos show it on different sides", "1 pile to check")
    phone.tap(re.compile("They are two"), "Accept")
    phone.sees("Side A: +45", "Side B: +60")


def test_a_partners_red_three_is_not_counted_again(photo_sheet, store):
    phone = photo_sheet("canasta-classic", table="cutthroat", names=NAMES[:3])
    phone.tap("Who plays alone?", "Anna", "Next side", "Melds", re.compile("^One more.*Carla"))
    phone.pick(CAMERA, file_of(table("KS KH KD KC KS JK KD", "3H")))
    phone.sees("for the partner are not counted again")
    phone.tap("Accept")
    assert [len(own) for own in drafted(store)[1].threes] == [0, 1]


def test_which_partner_laid_a_new_red_three_is_asked(photo_sheet, store):
    phone = photo_sheet("canasta-classic", table="cutthroat", names=NAMES[:3])
    phone.tap("Who plays alone?", "Anna", "Next side", "Melds")
    phone.pick(CAMERA, file_of(table("KS KH KD KC KS JK KD", "3H")))
    phone.tap("Accept").sees("First say whose cards those are")
    phone.tap("Who laid the new threes?: Carla", "Accept")
    assert [len(own) for own in drafted(store)[1].threes] == [0, 1]


def test_a_waiting_photo_of_one_partners_hand_stays_theirs(photo_sheet, store):
    phone = photo_sheet("canasta-american", names=NAMES)
    phone.tap("Melds").keys("K x7")
    phone.tap("In hand: Carla…").pick(CAMERA, fan("AS AH 4C 9D"))
    phone.tap("Back", "In hand: Anna…").keys("A 6")
    phone.tap(RESUME, "Accept")
    assert [len(own) for own in drafted(store)[0].leftover] == [2, 4]


def test_whose_hand_a_photo_shows_is_asked_where_it_matters(photo_sheet, store):
    phone = photo_sheet("canasta-american", names=NAMES)
    phone.pick(CAMERA, file_of(table("KS KH KD KC KS JK KD", "5S 5H 5D")))
    phone.pick("Add a photo", fan("AS AH 4C 9D"))
    phone.pick("Add a photo", fan("AD QH 6C"))
    phone.tap("From photo 2: In hand: Carla", "Accept").sees("First say whose cards those are")
    phone.tap("From photo 3: In hand: Anna", "Accept")
    assert [len(own) for own in drafted(store)[0].leftover] == [3, 4]


def test_a_photo_under_unplayed_pot_is_of_the_pot(photo_sheet, store):
    phone = photo_sheet()
    phone.tap("Melds").keys("3 9")
    phone.tap("Pot unplayed").pick(CAMERA, ELEVEN)
    phone.sees("Unplayed pot · 11 cards")
    phone.tap("Accept")
    assert (len(drafted(store)[0].unplayed), drafted(store)[0].leftover) == (11, ())


def test_a_photo_of_the_foot_is_no_repeat_of_the_hand(photo_sheet, store):
    phone = photo_sheet("hand-and-foot")
    phone.tap("Melds").keys("K x7")
    phone.tap("In hand").keys("4 9 Q 5 6 7 8 J")
    phone.tap("Unplayed foot: none").pick(CAMERA, ELEVEN)
    phone.tap("Accept").sees("Side A: +410")


def test_the_referee_keeps_no_photo_of_a_private_hand(photo_sheet, store):
    phone = photo_sheet()
    my_cards = routes.GAME_TOOL(*store.game_ids(), "cards")
    phone.visit(my_cards).pick(CAMERA, fan("4S 5S 6S KD"))
    assert RESUME in dict(phone.tap("Back").buttons())
    assert RESUME not in dict(phone.tap("Done, and hide").visit(my_cards).buttons())


def test_a_waiting_photo_follows_its_player_into_a_pair(photo_sheet, store):
    phone = photo_sheet(table=3, names=NAMES[:3])
    phone.tap("Next side").pick(CAMERA, MELDS)
    phone.tap("Back", "Who plays alone?", "Anna", "Next side", RESUME, "Accept")
    assert [len(side.melds) for side in drafted(store)] == [0, 2]


def test_removing_a_photo_gives_back_the_meld_that_it_corrected(photo_sheet):
    phone = photo_sheet()
    phone.tap("Melds").keys("K x5")
    phone.pick(CAMERA, file_of(table("KS KH KD")))
    phone.tap("Pile 1: The photo is right").pick("Add a photo", file_of(table("3H-9H")))
    phone.tap("Photo 1: Remove", "Accept").sees("Side A: +295")


@pytest.mark.parametrize("is_photographed_later", [False, True])
def test_a_typed_meld_is_one_that_the_photos_so_far_missed(photo_sheet, is_photographed_later):
    phone = photo_sheet()
    phone.pick(CAMERA, file_of(table("4H-6H", "KS KH KD")))
    phone.tap("Add a meld").keys("4 6")
    phone.tap("Done")
    if is_photographed_later:
        phone.pick("Add a photo", file_of(table("4S-6S", "KS KH KD")))
    phone.tap("Accept").sees("Side A: +60")


def test_saving_mentions_a_photo_that_waits(photo_sheet, store):
    phone = photo_sheet()
    phone.tap("Total").digits("300")
    phone.pick(CAMERA, MELDS)
    phone.tap("Back", "Next side").digits("100")
    phone.tap("Save hand").sees("Side A: A photo has not been accepted")
    phone.tap("Save as it is")
    assert store.game(*store.game_ids()).marks


def test_a_photo_that_comes_after_another_phone_saved_the_hand(photo_sheet, room):
    phone = photo_sheet()
    other, camera = room.phone(phone.session.route), phone.control(CAMERA)
    phone.click(camera)
    other.tap("Total").digits("100")
    other.tap("Next side").digits("200")
    other.save()
    file = {"id": 0, "name": "picked", "size": len(MELDS), "bytes": MELDS}
    phone._send((camera["action"]["service_id"], "result", {"files": [file]}))
    phone.sees("The photo was not used")
    assert phone.tap("Back").session.route == routes.HOME()


def test_a_typed_meld_that_the_sheet_has_counts_once(photo_sheet):
    phone = photo_sheet()
    phone.tap("Melds").keys("K x7")
    phone.pick(CAMERA, file_of(table("4H-6H")))
    phone.tap("Add a meld").keys("K x7")
    phone.tap("Done", "Accept").sees("Side A: +285")


def test_whose_hand_it_is_is_asked_again_once_its_player_has_a_partner(photo_sheet):
    phone = photo_sheet("canasta-classic", table="cutthroat", names=NAMES[:3])
    phone.tap("Next side", "Next side").pick(CAMERA, fan("AS AH 4C 9D"))
    phone.tap("Back", "Who plays alone?", "Anna", "Next side", RESUME, "Accept")
    phone.sees("First say whose cards those are")


def test_a_photo_of_one_partners_red_three_takes_none_from_the_other(photo_sheet, store):
    phone = photo_sheet("canasta-classic", table="cutthroat", names=NAMES[:3])
    phone.tap("Who plays alone?", "Anna", "Next side", "Melds")
    phone.tap(re.compile("^One more.*Bruno$"), re.compile("^One more.*Carla$"))
    phone.pick(CAMERA, file_of(table("KS KH KD KC KS JK KD", "3H")))
    phone.tap("Accept")
    assert [len(own) for own in drafted(store)[1].threes] == [1, 1]

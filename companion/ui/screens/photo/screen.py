"""The photos and the side's cards as they will count, to be mended and accepted."""

from collections.abc import Iterator
from functools import partial
from typing import cast

import flet as ft

from companion.photo.overview import PhotoOverview, PileRow
from companion.photo.pending import TakenPhoto
from companion.play import meld_edits
from companion.play.parts import EntryPart
from companion.ui.screens.photo.camera import Camera
from companion.ui.screens.photo.picture import Outlined, picture
from companion.ui.screens.photo.review import KeypadEdit, PhotoReview
from companion.ui.screens.photo.rows import (
    hand_row,
    hand_rows,
    hand_warnings,
    loose_count,
    pile_questions,
    pile_row,
    pile_warnings,
)
from companion.ui.screens.photo.scrolling import scrolling_felt
from companion.ui.shell import theme
from companion.ui.widgets.basics import FELT, column, note, row, wrap
from companion.ui.widgets.buttons import ONWARD, button, chip, choices
from companion.ui.widgets.felt_rows import inset, meld_hint, meld_tools, remark, removal_chip
from companion.ui.widgets.frame import banners, title_bar
from companion.ui.widgets.keypad import felt_width, tabs, with_keypad
from companion.ui.widgets.sharing import client_button
from companion.words.phrases import card_face, labelled
from scoring import CardGroup

_PICTURE_SHARE = 0.35  # of the screen's height


def review_page(review: PhotoReview, camera: Camera) -> ft.Control:
    session, w, overview = review.session, review.words, review.overview()
    if review.mending:
        rows = column(_being_mended(review, review.mending, overview), 6, scroll=ft.ScrollMode.AUTO)
        felt: ft.Control = ft.Container(rows, bgcolor=theme.FELT, padding=6, expand=True)
        keys = list(_mending_keys(review))
    elif review.pending.photos:
        more = w("photo.more_piles", n=len(overview.piles)) if overview.piles else w("photo.more")
        listed = _everything(review, overview, camera)
        felt = scrolling_felt(session, listed, more, f"{len(review.pending.photos)} photos")
        keys = list(_next_steps(review, overview, camera))
    else:
        rows = column(_tips(review), 6, scroll=ft.ScrollMode.AUTO)
        felt = ft.Container(rows, bgcolor=theme.FELT, padding=6, expand=True)
        keys = list(_first_steps(review, camera))
    title = labelled(w, w("photo.title"), next(iter(review.subject.sides)))
    return with_keypad(session, [title_bar(session, title), banners(session), felt], keys)


def _what_it_shows(review: PhotoReview) -> dict[bool, str]:
    return {False: review.words("sheet.cards"), True: review.words("sheet.in_hand")}


def _tips(review: PhotoReview) -> Iterator[ft.Control]:
    w, session = review.words, review.session
    if not review.subject.only_loose:
        tell = partial(setattr, review, "expects_hand")
        yield choices(_what_it_shows(review), review.wants_hand, tell, FELT)
    yield remark(w("photo.tip_loose" if review.wants_hand else "photo.tip"), FELT.text)
    yield remark(w("photo.new"))
    yield remark(w("photo.private_here" if session.is_on_a_phone else "photo.private"))
    if session.host.install and not session.preferences.knows_camera:
        yield remark(w("photo.first_use"))


def _picture(review: PhotoReview, overview: PhotoOverview, taken: TakenPhoto) -> ft.Control:
    w = review.words

    def faces(cards: CardGroup) -> str:
        return " ".join(card_face(w, card) for card in cards)

    if taken.is_of_a_hand:
        outlined = [Outlined(fan.outline, faces(fan.cards), fan.is_sure) for fan in taken.fans]
    else:
        outlined = []
        for number, pile in enumerate(overview.piles, 1):
            is_sure = not pile_warnings(w, pile)
            for seen in pile.sightings:
                if seen.read and seen in taken.piles:
                    caption = f"{number}: {faces(seen.meld.cards)}"
                    outlined.append(Outlined(seen.read.outline, caption, is_sure))
    room = felt_width(review.session) - 12, max(160, review.session.height * _PICTURE_SHARE)
    slot = f"photo {review.pending.photos.index(taken)}"
    return review.keep(slot, picture, taken.photo, outlined, room)


def _photo(review: PhotoReview, overview: PhotoOverview, taken: TakenPhoto) -> Iterator[ft.Control]:
    w, photos = review.words, review.pending.photos
    about = w("photo.numbered", n=photos.index(taken) + 1)
    chips = []
    if not review.subject.only_loose:
        for is_hand, label in _what_it_shows(review).items():
            read_as = partial(setattr, taken, "is_of_a_hand", is_hand)
            name = labelled(w, about, label)
            chips.append(chip(label, read_as, taken.is_of_a_hand == is_hand, FELT, name))
    remove, label = partial(review.pending.remove_photo, taken), w("photo.remove")
    yield wrap([*chips, chip(label, remove, ink=FELT, name=labelled(w, about, label))], 4)
    yield _picture(review, overview, taken)


def _everything(
    review: PhotoReview, overview: PhotoOverview, camera: Camera
) -> Iterator[ft.Control]:
    """The latest photo, then what needs checking, then the rest."""
    w, pending = review.words, review.pending
    *earlier, latest = pending.photos

    def is_sure(numbered: tuple[int, PileRow]) -> bool:
        return not pile_warnings(w, numbered[1])

    yield from _photo(review, overview, latest)
    if overview.hands and latest.is_of_a_hand:
        yield from hand_rows(review, overview)
    for number, pile in sorted(enumerate(overview.piles, 1), key=is_sure):
        yield pile_row(review, number, pile)
        yield from pile_questions(review, number, pile)
    if overview.hands and not latest.is_of_a_hand:
        yield from hand_rows(review, overview)
    if not all(taken.is_of_a_hand for taken in pending.photos):
        split = chip(w("photo.split"), pending.toggle_split, pending.is_split, FELT)
        yield wrap([chip(w("photo.missing"), review.add_meld, ink=FELT), split])
    for taken in reversed(earlier):
        yield from _photo(review, overview, taken)
    if camera.has_lens:
        choose = chip(w("photo.choose"), review.session.host.load_reader, ink=FELT)
        cast(ft.Container, choose).action = camera.choose_photo
        yield wrap([choose])
    yield remark(w("photo.new"))


def _being_mended(
    review: PhotoReview, mended: KeypadEdit, overview: PhotoOverview
) -> Iterator[ft.Control | None]:
    w, entry, shown_in = review.words, mended.entry, mended.hand
    if mended.hand:
        yield hand_row(review, mended.hand, entry.loose_cards, "", is_active=True)
        yield remark(w("sheet.mending"), FELT.text)
        cards = dict.fromkeys(entry.loose_cards)
        yield wrap((removal_chip(w, card, partial(review.remove_held, card)) for card in cards), 4)
    for number, pile in enumerate(overview.piles, 1):
        for key, sighting in mended.piles.items():
            if sighting in pile.sightings:
                is_active = key == entry.cursor.meld
                yield pile_row(review, number, PileRow(entry.rules, (sighting,)), is_active)
                yield meld_tools(review, entry) if is_active else None
                shown_in = shown_in or review.pending.photo_of(sighting)
    if not (mended.hand or mended.piles):
        yield meld_hint(w, entry.rules)
    for taken in [shown_in] if shown_in else review.pending.photos:
        yield _picture(review, overview, taken)


def _mending_keys(review: PhotoReview) -> Iterator[ft.Control | None]:
    w = review.words
    delete = review.do(meld_edits.delete_last_card)
    yield tabs(w, {w("common.done"): review.stop_mending}, None, delete)
    yield review.card_keypad()


def _reading(review: PhotoReview) -> Iterator[ft.Control]:
    said = note(review.words("photo.reading"))
    yield ft.Semantics(content=said, live_region=True, container=True)
    # Not a moving bar: drawing it would take a slow phone's time from the reading.
    yield ft.Icon(ft.Icons.HOURGLASS_TOP)


def _first_steps(review: PhotoReview, camera: Camera) -> Iterator[ft.Control]:
    if review.is_reading:
        yield from _reading(review)
        return
    w = review.words
    offer = partial(client_button, then=review.session.host.load_reader, expand=1, height=48)
    choose = offer(w("photo.choose"), camera.choose_photo, main=not camera.has_lens)
    take = offer(w("photo.take"), camera.take_photo, main=True) if camera.has_lens else None
    yield row([choose, take], 4)


def _summary(review: PhotoReview, overview: PhotoOverview) -> str:
    """How much there is in all, so that nothing below the screen is accepted unseen."""
    w, said = review.words, []
    counted = [pile for pile in overview.piles if pile.is_counted]
    if overview.piles:
        cards = sum(len(pile.meld.cards) for pile in counted)
        said.append(w("photo.counted", n=cards))
    if len(counted) < len(overview.piles):
        said.append(w("photo.left_out", n=len(overview.piles) - len(counted)))
    said += (f"{loose_count(review, *each)}." for each in overview.loose.items())
    doubtful = sum(bool(pile_warnings(w, pile)) for pile in counted)
    doubtful += sum(bool(hand_warnings(w, hand)) for hand in overview.hands)
    if doubtful:
        said.append(w("photo.to_check", n=doubtful))
    return " ".join(said)


def _next_steps(
    review: PhotoReview, overview: PhotoOverview, camera: Camera
) -> Iterator[ft.Control]:
    if review.is_reading:
        yield from _reading(review)
        return
    w, sides = review.words, list(review.subject.sides.items())
    yield inset(note(_summary(review, overview), most=1.3))
    for at, cards in overview.changes.items():
        name, entry = sides[at]
        displaced = cards.displaces(entry)
        if cards.recounts_threes(entry):
            displaced.add(EntryPart.THREES)
        if displaced:
            what = w.listed(w(f"entered.{part}") for part in EntryPart if part in displaced)
            yield note(w("photo.displaces", name=name, what=what), most=1.3)
        if cards.leaves_threes_to_a_partner(entry):
            yield note(w("photo.partners_threes"), most=1.3)
    if partners := review.who_may_hold_threes(overview):
        asked, pending = w("photo.whose_threes"), review.pending
        answer = partial(setattr, pending, "three_holder")
        yield inset(note(asked, most=1.3))
        yield choices(partners, pending.three_holder, answer, about=asked)
    load = review.session.host.load_reader
    more = client_button(w("photo.another"), camera.take_photo, then=load, expand=1, height=48)
    accept = button(w("photo.accept"), review.accept, main=True, place=ONWARD, expand=1, height=48)
    yield row([more, accept], 4)

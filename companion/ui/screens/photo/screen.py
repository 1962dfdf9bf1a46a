"""The photos and what was read from them, to be mended and accepted."""

from collections.abc import Iterator
from functools import partial

import flet as ft

from companion.model.entering import Area
from companion.photo.reading import Kind
from companion.play import mending
from companion.play.parts import EntryPart
from companion.play.position import group_of
from companion.play.ways import at_cards
from companion.ui.screens.photo.picture import Outlined, picture
from companion.ui.screens.photo.review import Review
from companion.ui.screens.photo.rows import held_rows, pile_rows, warnings
from companion.ui.shell import theme
from companion.ui.widgets.basics import FELT, column, note, row, wrap
from companion.ui.widgets.buttons import ONWARD, button, chip, choices
from companion.ui.widgets.cards import loose_cards
from companion.ui.widgets.felt_rows import meld_hint, remark
from companion.ui.widgets.frame import banners, title_bar
from companion.ui.widgets.keypad import felt_width, tabs, with_keypad
from companion.ui.widgets.sharing import client_button
from companion.words.phrases import card_face, labelled
from scoring import CardGroup


def review_page(review: Review, pick: ft.ClientAction) -> ft.Control:
    session, w = review.session, review.words
    review.subject = review.ask_subject()  # another phone may have added to the sheet
    if review.is_mending:
        rows, keys = list(_at_the_cursor(review)), list(_mending_keys(review))
    else:
        rows, keys = list(_everything(review)), list(_next_steps(review, pick))
    felt = ft.Container(
        column(rows, 6, scroll=ft.ScrollMode.AUTO, key=f"mending {review.is_mending}"),
        bgcolor=theme.FELT,
        padding=6,
        expand=True,
    )
    title = labelled(w, w("photo.title"), next(iter(review.subject.sides)))
    return with_keypad(session, [title_bar(session, title), banners(session), felt], keys)


def _picture(review: Review, number: int, share: float) -> ft.Control:
    def faces(cards: CardGroup) -> str:
        return " ".join(card_face(review.words, card) for card in cards)

    piles = [
        Outlined(found.pile.outline, f"{at}: {faces(meld.cards)}", not warnings(review, meld))
        for at, meld in enumerate(review.entry.side.melds, 1)
        if (found := review.found.get(meld.key)) and found.photo == number
    ]
    piles += [
        Outlined(found.pile.outline, faces(found.pile.cards), found.pile.is_sure)
        for found in review.loose_piles
        if found.photo == number
    ]
    room = felt_width(review.session) - 12, max(160, review.session.height * share)
    return review.keep(f"photo {number}", picture, review.photos[number], piles, room)


def _everything(review: Review) -> Iterator[ft.Control | None]:
    w, side = review.words, review.entry.side
    if not review.subject.only_loose:
        yield choices(
            {False: w("sheet.cards"), True: w("sheet.in_hand")}, review.loose, review.read_as, FELT
        )
    if not review.photos:
        yield remark(w("photo.tip_loose" if review.loose else "photo.tip"), FELT.text)
        yield remark(w("photo.new"))
        yield remark(w("photo.private_here" if review.session.is_on_a_phone else "photo.private"))
        if review.session.host.install and not review.session.preferences.knows_camera:
            yield remark(w("photo.first_use"))
        return
    yield from (_picture(review, number, 0.4) for number in range(len(review.photos)))
    for number, meld in enumerate(side.melds, 1):
        yield from pile_rows(review, number, meld)
    if threes := group_of(side.threes, 0):
        yield row([loose_cards(w, threes)])
    if review.loose or review.held:
        yield from held_rows(review)
    if not review.loose:
        is_split = review.owners is not None
        split = chip(w("photo.split"), review.toggle_split, is_split, FELT)
        yield wrap([chip(w("photo.missing"), review.do(at_cards, Area.TABLE), ink=FELT), split])
    yield remark(w("photo.new"))


def _at_the_cursor(review: Review) -> Iterator[ft.Control | None]:
    cursor = review.entry.cursor
    if cursor.area is Area.HAND:
        yield from held_rows(review)
    for number, meld in enumerate(review.entry.side.melds, 1):
        if meld.key == cursor.meld:
            yield from pile_rows(review, number, meld)
    if cursor.area is Area.TABLE and cursor.meld is None:
        yield meld_hint(review.words, review.entry.rules)
    found = review.found.get(cursor.meld or 0)
    yield from (
        _picture(review, n, 0.4) for n in range(len(review.photos)) if not found or found.photo == n
    )


def _mending_keys(review: Review) -> Iterator[ft.Control | None]:
    w = review.words
    yield tabs(
        w, {w("common.done"): review.stop_mending}, None, review.do(mending.delete_last_card)
    )
    yield review.card_keypad()


def _next_steps(review: Review, pick: ft.ClientAction) -> Iterator[ft.Control | None]:
    w, taken = review.words, list(review.taken())
    if review.is_reading:
        yield ft.Semantics(content=note(w("photo.reading")), live_region=True, container=True)
        # Not a moving bar: drawing it would take a slow phone's time from the reading.
        yield ft.Icon(ft.Icons.HOURGLASS_TOP)
        return
    kinds = [review.kind_of(meld) for meld in review.entry.side.melds if not review.is_repeat(meld)]
    if left_out := kinds.count(Kind.NO_MELD) + kinds.count(Kind.SQUARED):
        yield note(w("photo.left_out", n=left_out), most=1.3)
    for name, entry, cards in taken:
        recounted = {EntryPart.THREES} if cards.recounts_threes(entry) else set()
        if displaced := cards.displaces(entry) | recounted:
            what = w.listed(w(f"entered.{part}") for part in EntryPart if part in displaced)
            yield note(w("photo.displaces", name=name, what=what), most=1.3)
    if any(map(review.is_on_the_sheet, review.entry.side.melds)) or any(
        entry.side.melds
        if cards.melds
        else cards.held and group_of(entry.side.leftover, entry.cursor.player)
        for _, entry, cards in taken
    ):
        ways = {False: w("photo.beside"), True: w("photo.afresh")}
        yield choices(ways, review.afresh, partial(setattr, review, "afresh"))
    label = w("photo.another" if review.photos else "photo.take")
    load = review.session.host.load_reader
    more = client_button(label, pick, then=load, main=not review.photos, expand=1, height=48)
    accept = button(w("photo.accept"), review.accept, main=True, place=ONWARD, expand=1, height=48)
    yield row([more, accept if taken else None], 4)

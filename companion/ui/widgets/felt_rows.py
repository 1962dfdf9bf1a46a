"""Melds and loose cards on the felt, as rows that can be picked and mended."""

from collections.abc import Iterator, Sequence
from functools import partial

import flet as ft

from companion.model.records import Area
from companion.play import card_keys
from companion.play.position import Entry
from companion.ui.shell import theme
from companion.ui.shell.session import Action
from companion.ui.widgets.basics import FELT, chip, column, note, row, tappable, wrap
from companion.ui.widgets.cards import loose_cards, meld_line, meld_spoken
from companion.ui.widgets.editor import Editor
from companion.ui.widgets.frame import memoised
from companion.words import Words
from companion.words.phrases import card_face, card_name, cards_spoken, labelled, problem_text
from scoring import (
    OFF_SUIT_TWO,
    TWO,
    UNASKED_TWO,
    UNFINISHED,
    Card,
    CardGroup,
    Code,
    Item,
    Problem,
    Reading,
    Severity,
    meld_worth,
)


def inset(control: ft.Control) -> ft.Control:
    return ft.Container(
        ft.Semantics(content=control, container=True), padding=ft.Padding.symmetric(horizontal=8)
    )


def selectable(
    label: str, content: ft.Control, action: Action, active: bool, edge: str = ft.Colors.TRANSPARENT
) -> ft.Control:
    return tappable(
        label,
        content,
        action,
        active,
        padding=ft.Padding(6, 3, 10, 3),
        bgcolor=theme.FELT_DARK if active else None,
        border=ft.Border.all(2, theme.ON_FELT_SOFT if active else edge),
        border_radius=8,
    )


def is_mending_in_little_room(editor: Editor) -> bool:
    """Then the picked meld is shown alone, or its buttons would be out of sight."""
    entry = editor.entry
    return editor.session.is_short and entry.cursor.editing and entry.meld_index is not None


def meld_rows(
    editor: Editor, readings: Sequence[Reading], problems: Sequence[Problem]
) -> Iterator[ft.Control]:
    w, entry = editor.words, editor.entry
    cursor = entry.cursor
    if not readings:
        yield inset(
            note(w("sheet.hint_runs" if entry.rules.has_runs else "sheet.hint_sets"), FELT.soft)
        )
    for index, (meld, reading) in enumerate(zip(entry.side.melds, readings, strict=True)):
        active = cursor.area is Area.TABLE and cursor.meld == meld.key
        if is_mending_in_little_room(editor) and not active:
            continue
        own = [problem for problem in problems if problem.meld == index]
        worth = meld_worth(entry.rules, reading, meld.agreed)
        yield MeldRow(
            editor, w, meld.key, reading, *worth, _remark(w, own, active), active, key=meld.key
        )  # type: ignore[call-arg]
        if active and cursor.wild_offer and (places := card_keys.wild_places(entry)):
            yield _wild_offer(editor, places)
        if any(problem.code is Code.TWO_SUIT_UNKNOWN for problem in own):
            yield _suit_question(editor, meld.key)
        if active and cursor.editing:
            yield _mending(editor, entry)
    if Item.WILD in entry.rules.tariff() and entry.meld_index is not None and not cursor.editing:
        yield wrap([chip(w("sheet.wild_meld"), partial(editor.go_to, Area.TABLE), ink=FELT)])


def _remark(w: Words, problems: list[Problem], active: bool) -> str:
    """A meld that is still being entered is not told that it is short."""
    shown = [
        p
        for p in problems
        if p.severity is Severity.ERROR and not (active and p.code in UNFINISHED)
    ]
    return problem_text(w, shown[0]) if shown else ""


@memoised
def MeldRow(
    editor: Editor,
    w: Words,
    meld_key: int,
    reading: Reading,
    item: Item | None,
    points: int,
    remark: str,
    active: bool,
) -> ft.Control:
    drawn = column(
        [meld_line(w, reading, item, points), note(remark, FELT.alert) if remark else None], 2
    )
    label = f"{meld_spoken(w, reading, item, points)}. {remark}".removesuffix(". ")
    return selectable(label, drawn, editor.do(card_keys.pick_meld, meld_key), active)


def _wild_offer(editor: Editor, places: CardGroup) -> ft.Control:
    w = editor.words
    options = [
        chip(
            card_face(w, card),
            editor.do(card_keys.remove_card, card),
            ink=FELT,
            name=w("sheet.in_place_of_card", card=card_name(w, card)),
        )
        for card in places
    ]
    return column([inset(note(w("sheet.in_place_of"), FELT.text)), wrap(options, 4)], 2)


def _suit_question(editor: Editor, meld_key: int) -> ft.Control:
    w = editor.words

    def answer(entry: Entry, two: Card) -> Entry:
        return card_keys.swap_card(entry.at(Area.TABLE, meld=meld_key), UNASKED_TWO, two)

    options = [
        chip(w("sheet.same_suit"), editor.do(answer, Card(TWO)), ink=FELT),
        chip(w("sheet.other_suit"), editor.do(answer, OFF_SUIT_TWO), ink=FELT),
    ]
    return column([inset(note(w("sheet.which_two"), FELT.alert)), wrap(options)], 2)


def _mending(editor: Editor, entry: Entry) -> ft.Control:
    w = editor.words
    swaps = [
        chip(
            w("sheet.swap_wild", wild=card_face(w, wild), card=card_face(w, card)),
            editor.do(card_keys.swap_card, wild, card),
            ink=FELT,
            name=w("sheet.swap_wild", wild=card_name(w, wild), card=card_name(w, card)),
        )
        for wild, card in card_keys.wild_swaps(entry).items()
    ]
    removals = [
        chip(
            f"− {card_face(w, card)}",
            editor.do(card_keys.remove_card, card),
            ink=FELT,
            name=w("common.remove", what=card_name(w, card)),
        )
        for card in dict.fromkeys(entry.meld_cards)
    ]
    whole = [
        chip(w("sheet.delete_meld"), editor.do(Entry.with_meld, ()), ink=FELT),
        chip(w("common.done"), partial(editor.go_to, Area.TABLE), ink=FELT),
    ]
    return column(
        [inset(note(w("sheet.mending"), FELT.text)), wrap([*whole, *swaps, *removals], 4)], 2
    )


@memoised
def LooseRow(
    editor: Editor, w: Words, label: str, area: Area, place: int, cards: CardGroup, active: bool
) -> ft.Control:
    empty = note(w("sheet.tap_cards" if active else "sheet.no_cards"), FELT.soft, expand=True)
    caption = note(
        label,
        FELT.text,
        width=76,
        max_lines=2,
        overflow=ft.TextOverflow.ELLIPSIS,
        style=ft.TextStyle(height=1.1),
    )
    drawn = row([caption, loose_cards(w, cards) if cards else empty, ft.Container(height=38)], 4)
    spoken = labelled(w, label, cards_spoken(w, cards) or w("sheet.no_cards"))
    return selectable(spoken, drawn, partial(editor.go_to, area, place), active)

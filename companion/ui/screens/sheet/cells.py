"""The pad's cells. Each is given its side, spoken name and width, and then its own values."""

from collections.abc import Callable
from contextlib import suppress

import flet as ft

from companion.play import facts, typed
from companion.play.position import Entry
from companion.ui.screens.sheet.control import Sheet
from companion.ui.screens.sheet.lines import whose
from companion.ui.shell import theme
from companion.ui.widgets.basics import (
    BAR_SCALE,
    CENTRE,
    FELT,
    TIGHT,
    column,
    display,
    one_line,
    row,
    spoken,
    text,
    text_size,
    text_width,
)
from companion.ui.widgets.buttons import chip, counter, tappable
from companion.ui.widgets.felt_rows import selectable
from companion.words.phrases import written
from scoring import InputError, Item, Pot, is_a_sum, parse_sum, tally

_FIELD_EDGE = ft.Border.all(1, FELT.edge)


def empty_cell(sheet: Sheet) -> ft.Control:
    return ft.Container(expand=1)


def item_cell(
    sheet: Sheet, side: int, name: str, room: float, item: Item, count: int
) -> ft.Control:
    def change(by: int) -> None:
        sheet.do(facts.add_item, item, by, side=side)()
        if by < 0 < count and _from_cards(sheet, item):
            sheet.session.say(sheet.words("pad.from_cards"))

    return counter(sheet.words, name, str(count), change, FELT, expand=1)


def _from_cards(sheet: Sheet, item: Item) -> bool:
    rules, side = sheet.entry.rules, sheet.entry.side
    return item in tally(rules, side).kinds and item not in map(rules.counted_as, side.sums.items)


def count_cell(
    sheet: Sheet,
    side: int,
    name: str,
    room: float,
    edit: Callable[..., Entry],
    about: tuple[object, ...],
    count: int,
    holder: str = "",
) -> ft.Control:
    """`edit` is given `about` and the change."""

    def change(by: int) -> None:
        sheet.do(edit, *about, by, side=side)()

    keys = counter(sheet.words, whose(sheet.words, name, holder), str(count), change, FELT)
    return column(
        [one_line(holder, 13, FELT.soft, text_align=CENTRE) if holder else None, keys], 0, expand=1
    )


def mark_cell(
    sheet: Sheet, side: int, name: str, room: float, edit: Callable[..., Entry], on: bool
) -> ft.Control:
    box = ft.Icons.CHECK_BOX if on else ft.Icons.CHECK_BOX_OUTLINE_BLANK
    return tappable(
        name,
        ft.Icon(box, color=FELT.on_chosen if on else FELT.text, size=text_size(24, BAR_SCALE)),
        sheet.do(edit, not on, side=side),
        on,
        ink=False,
        height=theme.TARGET,
        bgcolor=FELT.chosen if on else FELT.fill,
        expand=1,
    )


def pot_cell(sheet: Sheet, side: int, name: str, room: float, pot: Pot | None) -> ft.Control:
    w = sheet.words
    answers = {Pot.TAKEN: w("common.yes"), Pot.NOT_TAKEN: w("common.no")}
    if pot and pot not in answers:
        answers = {pot: w(f"pot.{pot}")}

    def option(answer: Pot, label: str) -> ft.Control:
        # A rarer answer, given under More, is taken back by tapping it.
        action = sheet.do(facts.set_pot, answer if len(answers) > 1 else Pot.TAKEN, side=side)
        return chip(label, action, answer is pot, FELT, f"{name}, {label}", 1, room / len(answers))

    return row((option(*answer) for answer in answers.items()), 4, expand=1)


def figure_cell(
    sheet: Sheet, side: int, name: str, room: float, points: int | None, is_sum: bool
) -> ft.Control:
    w = sheet.words
    shown = "–" if points is None else w.signed(points) if is_sum else w.number(points)
    figure = display(
        shown, 20 if is_sum else 18, FELT.text, 1.5, room, text_align=CENTRE, style=TIGHT
    )
    return spoken(f"{name} {shown}", figure, container=True, expand=1)


def field_cell(
    sheet: Sheet,
    side: int,
    name: str,
    room: float,
    figure: str,
    terms: str,
    active: bool,
    afresh: bool,
) -> ft.Control:
    """A figure that the next number will replace is shown as selected text is."""
    w, value = sheet.words, ""
    with suppress(InputError):
        value = w.number(parse_sum(terms))
    shown = written(terms) + "_" * (active and not afresh)
    parts = [display(shown, 21, FELT.text, 1.5, room - 8, no_wrap=True, style=TIGHT)]
    if is_a_sum(terms):
        # Only the end of a long sum is in sight, over what it comes to.
        letters = int((room - 8) / text_width("0", 13))
        end = shown if len(shown) <= letters else f"…{shown[1 - letters :]}"
        parts = [
            text(end, 13, FELT.text, 1, no_wrap=True, style=TIGHT),
            display(value, 19, FELT.text, 1.1, style=TIGHT),
        ]
    if afresh:
        parts[-1].color, parts[-1].bgcolor = FELT.on_chosen, FELT.chosen
    return selectable(
        f"{name} {value or w('sheet.no_cards')}",
        column(parts, 0, horizontal_alignment=ft.CrossAxisAlignment.CENTER),
        sheet.do(typed.at_figure, figure, side=side),
        active,
        height=theme.TARGET,
        padding=0,
        alignment=ft.Alignment.CENTER,
        expand=1,
        **({} if active else {"border": _FIELD_EDGE}),
    )

"""The pad: every side in a column, with counters, the base worked out, and points typed."""

from collections.abc import Iterator
from itertools import product
from math import inf
from typing import NamedTuple

import flet as ft

from companion.model.entering import Area, Way
from companion.play import facts, typed
from companion.play.parts import CARD_PARTS, EntryPart, editable, parts_of
from companion.play.shown import figures_in_use, pad_items
from companion.play.ways import at_cards, types_apart
from companion.ui.screens.sheet.cells import (
    empty_cell,
    field_cell,
    figure_cell,
    item_cell,
    mark_cell,
    pot_cell,
    threes_cell,
)
from companion.ui.screens.sheet.control import Sheet
from companion.ui.screens.sheet.lines import (
    View,
    line_row,
    side_remarks,
    stacked,
    three_holders,
    threes_name,
)
from companion.ui.screens.sheet.sides import solo_row
from companion.ui.widgets.basics import (
    BAR_SCALE,
    CENTRE,
    FELT,
    TIGHT,
    column,
    note,
    row,
    text_size,
)
from companion.ui.widgets.buttons import chip
from companion.ui.widgets.felt_rows import remark
from companion.ui.widgets.keypad import felt_width
from companion.words.phrases import labelled
from scoring import Hand, HandScore, Item, Mode, Side, base_of, family_of

_NARROWEST_CELL, _LABEL_BETWEEN = 100, 88
_TYPED = (Item.CARDS_NET, Item.BARE_TOTAL)
_RULED, _UNDER_RULE = ft.Border(top=ft.BorderSide(1, FELT.edge)), ft.Padding.only(top=3)


def pad(sheet: Sheet, hand: Hand, score: HandScore) -> Iterator[ft.Control | None]:
    """The figures are pinned next to the keys; the counters scroll."""
    rules, cursor = sheet.entry.rules, sheet.entry.cursor
    sides = [editable(side) for side in hand.sides]
    names = sheet.session.side_names(sheet.record, hand.solo)
    lines = _total_lines if cursor.way is Way.TOTAL else _lines
    listed = [
        *(_line(sheet, names, *line) for line in lines(sheet, hand, sides, score)),
        sheet.keep("pad notes", stacked, list(_notes(sheet, hand, sides, score, names))),
    ]
    figures = figures_in_use(rules, sides, cursor)
    pinned = [_line(sheet, names, *line) for line in _figures(sheet, sides, score, figures)]
    if sheet.session.is_short and len(pinned) > 3:
        # No room for them all: only the row being typed stays in sight.
        typing = [line for line in pinned if line.key == f"pad {typed.figure_name(cursor)}"]
        listed[-1:-1] = (line for line in pinned if line.key != typing[0].key)
        pinned = typing
    yield column(
        [solo_row(sheet, hand.solo), *listed],
        3,
        scroll=ft.ScrollMode.ALWAYS,
        expand=True,
        key="pad",
    )
    yield ft.Container(column(pinned, 2), border=_RULED, padding=_UNDER_RULE, key="figures")


class _Line(NamedTuple):
    slot: str
    label: str
    cells: list[View | None]
    each: int = 0  # what one is worth


def _lines(sheet: Sheet, hand: Hand, sides: list[Side], score: HandScore) -> Iterator[_Line]:
    w, rules = sheet.words, sheet.entry.rules
    usual, rare = pad_items(rules)

    def counters(item: Item) -> _Line:
        counts = (sum(n.count for n in side.lines if n.item is item) for side in score.sides)
        return _Line(
            item, w(f"item.{item}"), [(item_cell, item, n) for n in counts], rules.tariff()[item]
        )

    # Whether a side closed and took its pot is asked in every hand, so it never scrolls away.
    yield from map(counters, () if sheet.session.is_short else usual)
    yield from _total_lines(sheet, hand, sides, score)
    if rules.has_pot:
        yield _Line("pot", w("pad.pot"), [(pot_cell, side.pot_status) for side in sides])
    yield from map(counters, usual if sheet.session.is_short else ())
    holders = [three_holders(sheet, hand, at) for at in range(len(sides))]
    for colour, place in product(rules.laid_threes, range(max(map(len, holders)))):
        cells: list[View | None] = [
            (threes_cell, colour, place, facts.count_threes(side, colour, place), own[place])
            if place in own
            else None
            for side, own in zip(sides, holders, strict=True)
        ]
        yield _Line(f"threes {colour} {place}", threes_name(w, colour), cells)
    if rules.has_concealed:
        concealed: list[View | None] = [
            (mark_cell, facts.set_concealed, s.concealed) for s in sides
        ]
        yield _Line("concealed", w("sheet.concealed"), concealed)
    yield from map(counters, rare)


def _total_lines(sheet: Sheet, hand: Hand, sides: list[Side], score: HandScore) -> Iterator[_Line]:
    yield _Line(
        "closed",
        sheet.words("sheet.closed"),
        [(mark_cell, facts.set_closed, s.closed) for s in sides],
    )


def _figures(
    sheet: Sheet, sides: list[Side], score: HandScore, figures: list[str]
) -> Iterator[_Line]:
    w, cursor = sheet.words, sheet.entry.cursor
    bases: list[int | None] = []
    points: list[int | None] = []
    for side, lines in zip(sides, (each.lines for each in score.sides), strict=True):
        known = [line for line in lines if line.item is not Item.BARE_TOTAL]
        is_bare = side.mode is Mode.TOTAL
        bases.append(None if is_bare and not known else base_of(known))
        points.append(None if is_bare else sum(line.points for line in known if not line.is_base))
    itemised = figures != ["total"] or any(bases) or any(points)
    # Where the net figure is all of the points, it stands in their row.
    others = (
        n for side in score.sides for n in side.lines if not n.is_base and n.item not in _TYPED
    )
    only_net = set(figures) - {"total"} == {"net"} and not any(others)
    if itemised:
        yield _Line("base", w("pad.base"), [(figure_cell, base, False) for base in bases])
    for name in figures:
        label = w("pad.points" if name == "net" and only_net else f"pad.{name}")
        active = cursor.side if name == typed.figure_name(cursor) else None
        counts = family_of(sheet.entry.rules).counts_unplayed_cards
        cells: list[View | None] = [
            (field_cell, name, typed.figure_text(side, name), at == active)
            if name != "unplayed" or counts(side)
            else None
            for at, side in enumerate(sides)
        ]
        yield _Line(name, label, cells)
    if itemised and not only_net:
        yield _Line("points", w("pad.points"), [(figure_cell, each, False) for each in points])
    if itemised and not sheet.session.is_short:
        yield _Line("sum", w("pad.sum"), [(figure_cell, total, True) for total in score.totals])


def _notes(
    sheet: Sheet, hand: Hand, sides: list[Side], score: HandScore, names: tuple[str, ...]
) -> Iterator[View]:
    """What counts, though no line of the pad has it; then the other fields to type in."""
    w, rules, cursor = sheet.words, sheet.entry.rules, sheet.entry.cursor
    for at, side in enumerate(sides):
        if cards := [
            w(f"entered.{part}") for part in EntryPart if part in parts_of(side) & CARD_PARTS
        ]:
            yield _cards_note, at, w("pad.also", name=names[at], what=w.listed(cards))
        for line in score.sides[at].lines:
            if line.item in (Item.ADJUSTMENT, Item.SPECIAL_HAND):
                yield line_row, line, (), at, names[at]
        yield from side_remarks(sheet, hand, score, at)
    if cursor.way is Way.TOTAL:
        yield (_total_hint,)
    else:
        yield (
            _other_fields,
            types_apart(cursor),
            family_of(rules).counts_unplayed_cards(sides[cursor.side]),
        )


def _cards_note(sheet: Sheet, index: int, words: str) -> ft.Control:
    return row([chip(words, sheet.do(at_cards, Area.TABLE, side=index), ink=FELT, expand=1)])


def _total_hint(sheet: Sheet) -> ft.Control:
    return remark(sheet.words("sheet.hint_total"))


def _other_fields(sheet: Sheet, apart: bool, has_unplayed: bool) -> ft.Control:
    w = sheet.words
    fields = {"net": w("pad.as_net")} if apart else {"table": w("pad.as_two")}
    fields |= {"unplayed": w("sheet.unplayed")} if has_unplayed else {}
    return row(
        chip(label, sheet.do(typed.at_figure, name), ink=FELT, expand=1)
        for name, label in fields.items()
    )


def _line(
    sheet: Sheet, names: tuple[str, ...], slot: str, label: str, cells: list[View | None], each: int
) -> ft.Control:
    return sheet.keep(f"pad {slot}", _drawn_line, names, slot, label, cells, each)


def _drawn_line(
    sheet: Sheet, names: tuple[str, ...], slot: str, label: str, cells: list[View | None], each: int
) -> ft.Control:
    w, width, count = sheet.words, felt_width(sheet.session) - 8, len(cells)
    least = _NARROWEST_CELL if cells[0] and cells[0][0] is not figure_cell else 60
    label_room = max(text_size(_LABEL_BETWEEN, BAR_SCALE), width / 4)
    # With two sides the label stands between them, as on a printed pad; else before, or above.
    in_line = (width - label_room) / count - 4 >= least
    room = (width - label_room * in_line) / count - 4
    drawn = [
        sheet.keep(f"cell {slot} {at}", *_cell(cell, at, labelled(w, name, label), room))
        for at, (name, cell) in enumerate(zip(names, cells, strict=True))
    ]
    caption = sheet.keep(f"label {slot}", _label, label, each, label_room if in_line else None)
    if not in_line:
        return column([caption, row(drawn, 4)], 0)
    drawn.insert(1 if count == 2 else 0, caption)
    return row(drawn, 4)


def _cell(view: View | None, index: int, name: str, room: float) -> View:
    return (view[0], index, name, room, *view[1:]) if view else (empty_cell,)


def _label(sheet: Sheet, label: str, each: int, width: float | None) -> ft.Control:
    shown = f"{label} {sheet.words.signed(each)}" if each else label
    words = note(
        shown,
        FELT.text,
        most=1.5,
        room=(width or inf) * 1.1,
        text_align=CENTRE,
        style=TIGHT,
        width=width,
    )
    return ft.Semantics(content=words, exclude_semantics=True)

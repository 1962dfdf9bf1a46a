"""The pad: every side in a column, with counters, the base worked out, and points typed."""

from collections.abc import Iterator
from math import inf

import flet as ft

from companion.model.entering import Area, Way
from companion.play import typed
from companion.play.parts import CARD_PARTS, EntryPart, editable, parts_of
from companion.play.shown import figures_in_use
from companion.play.ways import at_cards, types_apart
from companion.ui.screens.sheet.cells import (
    empty_cell,
    field_cell,
    figure_cell,
)
from companion.ui.screens.sheet.control import Sheet
from companion.ui.screens.sheet.counters import PadRow, counter_rows
from companion.ui.screens.sheet.lines import (
    View,
    line_row,
    side_remarks,
    stacked,
)
from companion.ui.screens.sheet.sides import sides_in_sight, solo_row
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
    shown = sides_in_sight(sheet, len(sides), _NARROWEST_CELL + 8)

    def drawn(line: PadRow) -> ft.Control:
        cells = {at: line.cells[at] for at in shown}
        return sheet.keep(f"pad {line.slot}", _drawn_line, names, line._replace(cells=[]), cells)

    listed = [
        *map(drawn, counter_rows(sheet, hand, sides, score)),
        sheet.keep("pad notes", stacked, list(_notes(sheet, hand, sides, score, names))),
    ]
    figures = figures_in_use(rules, sides, cursor, sheet.visited)
    pinned = list(map(drawn, _figures(sheet, sides, score, figures)))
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


def _figures(
    sheet: Sheet, sides: list[Side], score: HandScore, figures: list[str]
) -> Iterator[PadRow]:
    w, cursor, afresh = sheet.words, sheet.entry.cursor, sheet.types_afresh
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
        yield PadRow("base", w("pad.base"), [(figure_cell, base, False) for base in bases])
    for name in figures:
        label = w("pad.points" if name == "net" and only_net else f"pad.{name}")
        active = cursor.side if name == typed.figure_name(cursor) else None
        counts = family_of(sheet.entry.rules).counts_unplayed_cards
        cells: list[View | None] = [
            (field_cell, name, typed.figure_text(side, name), at == active, at == active and afresh)
            if name != "unplayed" or counts(side)
            else None
            for at, side in enumerate(sides)
        ]
        yield PadRow(name, label, cells)
    if itemised and not only_net:
        yield PadRow("points", w("pad.points"), [(figure_cell, each, False) for each in points])
    if itemised and not sheet.session.is_short:
        yield PadRow("sum", w("pad.sum"), [(figure_cell, total, True) for total in score.totals])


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


def _drawn_line(
    sheet: Sheet, names: tuple[str, ...], line: PadRow, cells: dict[int, View | None]
) -> ft.Control:
    w, width, count = sheet.words, felt_width(sheet.session) - 8, len(cells)
    label_room = max(text_size(_LABEL_BETWEEN, BAR_SCALE), width / (4 if count > 1 else 2))
    # With two sides the label stands between them, as on a printed pad; else before, or above.
    in_line = (width - label_room) / count - 4 >= _NARROWEST_CELL
    room = (width - label_room * in_line) / count - 4
    drawn = [
        sheet.keep(
            f"cell {line.slot} {at}", *_cell(cell, at, labelled(w, names[at], line.label), room)
        )
        for at, cell in cells.items()
    ]
    caption = sheet.keep(
        f"label {line.slot}", _label, line.label, line.each, label_room if in_line else None
    )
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

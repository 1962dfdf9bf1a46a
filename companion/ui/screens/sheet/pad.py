"""The pad: every side in a column, with counters, the base worked out, and points typed."""

from collections.abc import Iterator

import flet as ft

from companion.model.entering import CursorArea, InputMethod
from companion.play import typed
from companion.play.cursors import at_cards
from companion.play.parts import CARD_PARTS, EntryPart, editable, parts_of
from companion.play.side_view import figures_in_use
from companion.ui.screens.sheet.cells import (
    empty_cell,
    field_cell,
    figure_cell,
)
from companion.ui.screens.sheet.controller import Sheet
from companion.ui.screens.sheet.counters import PadRow, counter_rows, lines_shown, unpriced_rows
from companion.ui.screens.sheet.lines import (
    DrawCall,
    line_row,
    side_remarks,
    stacked,
)
from companion.ui.screens.sheet.pad_extras import more_lines_button, other_ways
from companion.ui.screens.sheet.pad_layout import PadLayout
from companion.ui.screens.sheet.sides import solo_row
from companion.ui.screens.sheet.trumps import trump_line
from companion.ui.shell import theme
from companion.ui.widgets.basics import (
    BAR_SCALE,
    CENTRE,
    FELT,
    TIGHT,
    column,
    fitted,
    note,
    row,
)
from companion.ui.widgets.buttons import chip
from companion.ui.widgets.felt_rows import remark
from companion.ui.widgets.keypad import felt_width
from companion.words.phrases import labelled
from scoring import Hand, HandScore, Item, Mode, Side, SideScore, base_of, family_of

_TYPED = (Item.CARDS_NET, Item.BARE_TOTAL)
_MOST_PINNED_WHEN_SHORT = 3
_BASE_AND_MORE = "base and more"  # the row that has a button in place of its label


def pad(
    sheet: Sheet, hand: Hand, score: HandScore, layout: PadLayout
) -> Iterator[ft.Control | None]:
    """Yields the counters, which scroll if they must, then the figures, pinned next to the keys."""
    rules, cursor = sheet.entry.rules, sheet.entry.cursor
    sides = [editable(side) for side in hand.sides]
    names = sheet.session.side_names(sheet.record, hand.solo)
    width = felt_width(sheet.session) - 8

    def drawn(line: PadRow) -> ft.Control:
        cells = {at: line.cells[at] for at in layout.sides}
        bare = line._replace(cells=[])
        return sheet.keep(f"pad {line.slot}", _drawn_line, names, bare, cells, layout)

    lines = lines_shown(sheet, sides, score, layout)
    counters = [*counter_rows(sheet, lines, hand, sides, score), *unpriced_rows(sheet, sides)]
    figures = figures_in_use(rules, sides, cursor, sheet.visited)
    is_pad = cursor.way is InputMethod.PAD
    more_in_base = is_pad and layout.is_tight and layout.label_width is not None
    pinned = list(_figures(sheet, sides, score, figures, more_in_base))
    if sheet.session.is_short and len(pinned) > _MOST_PINNED_WHEN_SHORT:
        # No room for them all: only the row being typed stays in sight.
        counters += (line for line in pinned if line.slot != typed.figure_name(cursor))
        pinned = [line for line in pinned if line.slot == typed.figure_name(cursor)]

    trump = trump_line(sheet, hand, score, is_pad and layout.shows_occasional_lines)
    listed = [solo_row(sheet, hand.solo), trump, *map(drawn, counters)]
    if notes := list(_notes(sheet, hand, sides, score, names)):
        listed.append(sheet.keep("pad notes", stacked, notes))
    if is_pad and not more_in_base:
        listed.append(sheet.keep("more lines", more_lines_button, width, False))
    yield column(listed, layout.gap, scroll=ft.ScrollMode.ALWAYS, expand=True, key="pad")
    ways = sheet.keep("ways", _ways, width) if is_pad and not layout.is_tight else None
    yield column([*map(drawn, pinned), ways], layout.gap, key="figures")


def _ways(sheet: Sheet, width: float) -> ft.Control:
    return row(other_ways(sheet, width, in_footer=False), 4)


def _base_and_points(side: Side, score: SideScore) -> tuple[int | None, int | None]:
    """Returns a side's base and its card points, with None for what a bare total hides."""
    lines = [line for line in score.lines if line.item is not Item.BARE_TOTAL]
    if side.mode is Mode.TOTAL:
        return (base_of(lines) if lines else None), None
    return base_of(lines), sum(line.points for line in lines if not line.is_base)


def _has_only_typed_points(score: HandScore) -> bool:
    return all(line.is_base or line.item in _TYPED for side in score.sides for line in side.lines)


def _figures(
    sheet: Sheet, sides: list[Side], score: HandScore, figures: list[str], more_in_base: bool
) -> Iterator[PadRow]:
    """Yields the rows of the base, of each typed figure, and of the points."""
    w = sheet.words
    bases, points = zip(*map(_base_and_points, sides, score.sides), strict=True)
    is_itemised = figures != ["total"] or any(bases) or any(points)
    # Where the net figure is all of the points, it stands in their row.
    only_net = set(figures) - {"total"} == {"net"} and _has_only_typed_points(score)
    if more_in_base:
        captioned: list[DrawCall | None] = [(figure_cell, base, w("pad.base")) for base in bases]
        yield PadRow(_BASE_AND_MORE, w("pad.base"), captioned)
    elif is_itemised:
        yield PadRow("base", w("pad.base"), [(figure_cell, base) for base in bases])
    for name in figures:
        label = w("pad.points" if name == "net" and only_net else f"pad.{name}")
        yield PadRow(name, label, [_field(sheet, name, at, side) for at, side in enumerate(sides)])
    if is_itemised and not only_net:
        yield PadRow("points", w("pad.points"), [(figure_cell, each) for each in points])


def _field(sheet: Sheet, name: str, index: int, side: Side) -> DrawCall | None:
    """Returns the cell in which a side's figure is typed, or None if it has no such figure."""
    entry = sheet.entry
    if name == "unplayed" and not family_of(entry.rules).counts_unplayed_cards(side):
        return None
    is_active = index == entry.cursor.side and name == typed.figure_name(entry.cursor)
    afresh = is_active and sheet.types_afresh
    return field_cell, name, typed.figure_text(side, name), is_active, afresh


def _notes(
    sheet: Sheet, hand: Hand, sides: list[Side], score: HandScore, names: tuple[str, ...]
) -> Iterator[DrawCall]:
    """Yields a row for each thing that counts but has no line on the pad."""
    w, cursor = sheet.words, sheet.entry.cursor
    for at, side in enumerate(sides):
        if card_parts := parts_of(side) & CARD_PARTS:
            cards = [w(f"entered.{part}") for part in EntryPart if part in card_parts]
            yield _cards_note, at, w("pad.also", name=names[at], what=w.listed(cards))
        for line in score.sides[at].lines:
            if line.item in (Item.ADJUSTMENT, Item.SPECIAL_HAND):
                yield line_row, line, (), at, names[at]
        yield from side_remarks(sheet, hand, score, at, names[at])
    if cursor.way is InputMethod.TOTAL:
        yield (_total_hint,)


def _cards_note(sheet: Sheet, index: int, words: str) -> ft.Control:
    return row([chip(words, sheet.do(at_cards, CursorArea.TABLE, side=index), ink=FELT, expand=1)])


def _total_hint(sheet: Sheet) -> ft.Control:
    return remark(sheet.words("sheet.hint_total"))


def _drawn_line(
    sheet: Sheet,
    names: tuple[str, ...],
    line: PadRow,
    cells: dict[int, DrawCall | None],
    layout: PadLayout,
) -> ft.Control:
    """Returns a row of cells with its label: between two sides, or else before or above them."""
    w, label = sheet.words, line.short_label or line.label
    drawn = [
        sheet.keep(
            f"cell {line.slot} {at}",
            *_cell(cell, at, labelled(w, names[at], line.label), layout.cell_width),
        )
        for at, cell in cells.items()
    ]
    if line.slot == _BASE_AND_MORE:
        caption = sheet.keep("more lines", more_lines_button, layout.label_width, True)
    else:
        caption = sheet.keep(f"label {line.slot}", _label, label, line.each, layout.label_width)
    if layout.label_width is None:
        return column([caption, row(drawn, 4)], 0)
    drawn.insert(1 if len(cells) == 2 else 0, caption)
    return row(drawn, 4)


def _cell(call: DrawCall | None, index: int, name: str, room: float) -> DrawCall:
    """Returns the call with what every cell is given put before its own values."""
    if not call:
        return (empty_cell,)
    draw, *values = call
    return draw, index, name, room, *values


def _label(sheet: Sheet, label: str, each: int, width: float | None) -> ft.Control:
    shown = f"{label} {sheet.words.signed(each)}" if each else label
    if width is None:
        words: ft.Control = note(shown, FELT.text, most=BAR_SCALE, text_align=CENTRE, style=TIGHT)
    else:
        written = fitted(shown, 15, FELT.text, width, theme.TARGET)
        words = ft.Container(written, width=width, alignment=ft.Alignment.CENTER)
    return ft.Semantics(content=words, exclude_semantics=True)

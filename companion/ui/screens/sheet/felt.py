"""The felt, for entry by cards: melds, the cards in hand, and every other line of the score."""

from collections.abc import Iterator
from typing import NamedTuple

import flet as ft

from companion.model.entering import Cursor, CursorArea
from companion.play import side_edits, typed
from companion.play.entry import Entry, LoosePlace
from companion.play.parts import editable
from companion.play.side_view import MeldView, lines_beside, meld_views, three_colours
from companion.ui.screens.sheet.controller import Sheet
from companion.ui.screens.sheet.keys import has_one_counter
from companion.ui.screens.sheet.lines import (
    DrawCall,
    counter_row,
    line_row,
    loose_places,
    side_remarks,
    stacked,
    three_holders,
    threes_name,
    whose,
)
from companion.ui.screens.sheet.pad_layout import sides_in_sight
from companion.ui.screens.sheet.sides import players_of, solo_row
from companion.ui.screens.sheet.trumps import trump_line
from companion.ui.widgets.basics import FELT, column, row, wrap
from companion.ui.widgets.buttons import chip
from companion.ui.widgets.felt_rows import loose_row, meld_hint, meld_row, meld_tools
from scoring import Card, CardGroup, Hand, HandScore, Item, Line, PadLine

# The list grows by this many empty rows at once, because Flutter builds all of its rows again
# whenever one is added, but only one when it is filled.
_SPARE_ROWS = 12
_NARROWEST_SIDE = 230


class _LooseCards(NamedTuple):
    """Cards that are in no meld: a player's hand, or a pot that was never played."""

    label: str
    cards: CardGroup
    points: int


def felt(sheet: Sheet, hand: Hand, score: HandScore) -> Iterator[ft.Control | None]:
    session, here = sheet.session, sheet.entry.cursor.side
    yield None if session.is_short and sheet.entry.cursor.meld else solo_row(sheet, hand.solo)
    yield trump_line(sheet, hand, score, has_room=not session.is_short)
    if not session.is_tablet or len(sides_in_sight(sheet, len(hand.sides), _NARROWEST_SIDE)) == 1:
        yield from _side(sheet, hand, score, here)
        return
    sides = (column(_side(sheet, hand, score, at), 2, expand=1) for at in range(len(hand.sides)))
    yield row(sides, 4, expand=True, vertical_alignment=ft.CrossAxisAlignment.STRETCH)


def _side(sheet: Sheet, hand: Hand, score: HandScore, index: int) -> Iterator[ft.Control | None]:
    """Yields a side's list, then the row at the cursor, which is pinned next to the keys."""
    session, entry = sheet.session, sheet.entry
    cursor, has_cursor = entry.cursor, index == entry.cursor.side
    if not has_cursor:
        entry = Entry(entry.rules, editable(hand.sides[index]), Cursor(side=index))
    problems = [problem for problem in score.problems if problem.side == index]
    melds = meld_views(entry, problems, has_cursor)
    lines = lines_beside(melds, score.sides[index])
    groups = _loose_groups(sheet, hand, entry, lines)
    held = groups.pop((cursor.area, cursor.player), None) if has_cursor else None
    current = next((meld for meld in melds if meld.key == entry.cursor.meld), None)
    # The list scrolls to its end, so its last meld is in sight without being pinned.
    pins_meld = session.is_short or cursor.editing or current not in melds[-1:]
    pinned: list[ft.Control | None] = []
    if current:
        at_cursor = sheet.keep("at cursor", meld_row, current, index, True) if pins_meld else None
        pinned = [at_cursor, meld_tools(sheet, entry)]
    elif held:
        pinned = _pinned_loose_cards(sheet, held)
    if session.is_short and current and (cursor.editing or current.has_a_question):
        yield column(pinned, 2, scroll=ft.ScrollMode.AUTO, expand=True, key=f"alone {index}")
        return
    counters = [*_three_counters(sheet, hand, index), *_own_counters(entry)]
    rows = _meld_rows(melds, index, current, pins_meld)
    names = tuple(players_of(sheet, hand, index).values())
    others = [
        *_loose_rows(groups, index, shows_empty=len(names) > 1 or session.is_tablet),
        *((line_row, line, names, index) for line in lines),
        *side_remarks(sheet, hand, score, index),
    ]
    yield sheet.keep(f"list {index}", _list, index, counters, rows, others, not cursor.editing)
    yield column(pinned, 2, key=f"pinned {index}") if any(pinned) else None


def _pinned_loose_cards(sheet: Sheet, held: _LooseCards) -> list[ft.Control | None]:
    cursor = sheet.entry.cursor
    view = held.label, held.cards, cursor.area, cursor.player, True, cursor.side, held.points
    return [
        sheet.keep("at cursor", loose_row, *view),
        None if held.cards else sheet.keep("figure", _as_figure, cursor.area),
    ]


def _meld_rows(
    melds: list[MeldView], index: int, current: MeldView | None, pins_current: bool
) -> list[DrawCall | None]:
    """Returns the list's rows, with None for an empty one, so that no meld changes its row."""
    rows: list[DrawCall | None] = [None if melds else (_hint,)]
    for at, meld in enumerate(melds):
        if meld is current and pins_current:
            rows.append(None)
        else:
            rows.append((meld_row, meld, index, meld is current, f"cards {index} {at}"))
    while len(rows) % _SPARE_ROWS:
        rows.append(None)
    return rows


def _loose_rows(
    groups: dict[LoosePlace, _LooseCards], index: int, shows_empty: bool
) -> Iterator[DrawCall]:
    for (area, player), group in groups.items():
        if group.cards or shows_empty or area is CursorArea.UNPLAYED:
            yield loose_row, group.label, group.cards, area, player, False, index, group.points


def _list(
    sheet: Sheet,
    index: int,
    counters: list[DrawCall],
    rows: list[DrawCall | None],
    others: list[DrawCall],
    follows: bool,
) -> ft.Control:
    parts = [
        sheet.keep(f"threes {index}", stacked, counters),
        *(sheet.keep(f"meld {index} {at}", _filled, view) for at, view in enumerate(rows)),
        sheet.keep(f"others {index}", stacked, others),
    ]
    return column(
        parts,
        0,
        scroll=ft.ScrollMode.AUTO,
        auto_scroll=follows,
        auto_scroll_animation=0,
        expand=True,
    )


def _filled(sheet: Sheet, call: DrawCall | None) -> ft.Control:
    if not call:
        return ft.Container()
    draw, *values = call
    return ft.Container(draw(sheet, *values))


def _hint(sheet: Sheet) -> ft.Control:
    return meld_hint(sheet.words, sheet.entry.rules)


def _as_figure(sheet: Sheet, area: CursorArea) -> ft.Control:
    return wrap([chip(sheet.words("sheet.as_figure"), sheet.do(typed.at_figure, area), ink=FELT)])


def _loose_groups(
    sheet: Sheet, hand: Hand, entry: Entry, lines: list[Line]
) -> dict[LoosePlace, _LooseCards]:
    """Returns them by area and player. A cost that is shown with them is taken out of `lines`."""
    side, players = entry.side, players_of(sheet, hand, entry.cursor.side)

    def take_points(item: Item) -> int:
        points = sum(line.points for line in lines if line.item is item)
        lines[:] = [line for line in lines if line.item is not item]
        return points

    # A cost stands beside its cards only where they account for all of it.
    is_whole_cost = len(players) == 1 and any(side.leftover) and not side.sums.hand
    points = take_points(Item.CARDS_LEFT) if is_whole_cost else 0
    groups = {}
    for place, label in loose_places(sheet, hand, entry).items():
        if place[0] is CursorArea.UNPLAYED:
            points = take_points(Item.UNPLAYED) if side.unplayed and not side.sums.unplayed else 0
        groups[place] = _LooseCards(label, entry.at(*place).loose_cards, points)
    return groups


def _three_counters(sheet: Sheet, hand: Hand, index: int) -> Iterator[DrawCall]:
    rules, w, side = sheet.entry.rules, sheet.words, hand.sides[index]
    if has_one_counter(rules):
        return
    for place, name in three_holders(sheet, hand, index).items():
        for colour in three_colours(rules, [side]):
            label = whose(w, threes_name(w, rules, colour), name)
            count = side_edits.count_threes(side, colour, place)
            yield _three_counter, label, index, colour, place, count


def _three_counter(
    sheet: Sheet, label: str, index: int, colour: Card, place: int, count: int
) -> ft.Control:
    def change(by: int) -> None:
        sheet.do(side_edits.add_three, colour, place, by, side=index)()

    return counter_row(sheet.words, label, count, change)


def _own_counters(entry: Entry) -> Iterator[DrawCall]:
    for line in entry.rules.lines:
        count = entry.side.own_lines.count(line.key)
        if not line.item and (count or not line.hidden):
            yield _own_counter, line, entry.cursor.side, count


def _own_counter(sheet: Sheet, line: PadLine, index: int, count: int) -> ft.Control:
    def change(by: int) -> None:
        sheet.do(side_edits.add_own_line, line.key, by, side=index)()

    return counter_row(sheet.words, line.name, count, change)

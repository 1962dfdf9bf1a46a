"""Where the cursor goes for each input method. Moving it never changes a score."""

from collections.abc import Sequence
from dataclasses import replace

from companion.model.entering import Cursor, CursorArea, InputMethod
from companion.model.records import GameRecord
from companion.play.entry import Entry
from companion.play.parts import CARD_PARTS, FIGURE_PARTS, EntryPart, editable, parts_of
from scoring import Side, Table, family_of

_APART = CARD_PARTS | {EntryPart.TABLE_FIGURE, EntryPart.HAND_FIGURE}


def cursor_in(way: InputMethod, side: Side, index: int, apart: bool = False) -> Cursor:
    """Returns the cursor at what is left to enter. `apart` types table and hand separately."""
    parts, area = parts_of(side), CursorArea.TABLE
    if way is InputMethod.PAD and EntryPart.MELDS in parts and EntryPart.NET not in parts:
        area = CursorArea.HAND
    elif way is InputMethod.PAD and (EntryPart.NET in parts or not (apart or parts & _APART)):
        area = CursorArea.NET
    elif (
        way is InputMethod.CARDS
        and EntryPart.TABLE_FIGURE in parts
        and EntryPart.MELDS not in parts
    ):
        area = CursorArea.HAND
    return Cursor(side=index, way=way, area=area)


def types_apart(cursor: Cursor) -> bool:
    return cursor.way is InputMethod.PAD and cursor.area in (CursorArea.TABLE, CursorArea.HAND)


def cursor_for(side: Side, index: int, otherwise: Cursor) -> Cursor:
    """Returns a cursor in the method that the side was entered by, or else that of `otherwise`."""
    parts, way = parts_of(editable(side)), otherwise.way
    if EntryPart.TOTAL in parts:
        way = InputMethod.TOTAL
    elif EntryPart.MELDS in parts:
        way = InputMethod.CARDS
    elif parts & FIGURE_PARTS:
        way = InputMethod.PAD
    elif parts & CARD_PARTS:
        way = InputMethod.CARDS
    return cursor_in(way, editable(side), index, types_apart(otherwise))


def usual_cursor(record: GameRecord) -> Cursor | None:
    """Where an empty sheet opens: in the way that this table scored its last hand."""
    if not record.game.hands:
        return record.opens_at
    last = cursor_for(
        record.game.hands[-1].sides[0], 0, Cursor(way=InputMethod.PAD, area=CursorArea.NET)
    )
    return cursor_in(last.way, Side(), 0, types_apart(last))


def first_cursor(record: GameRecord) -> Cursor:
    return usual_cursor(record) or cursor_in(InputMethod.PAD, Side(), 0)


def with_input_method(entry: Entry, way: InputMethod) -> Entry:
    cursor = entry.cursor
    return replace(entry, cursor=cursor_in(way, entry.side, cursor.side, types_apart(cursor)))


def at_cards(entry: Entry, area: CursorArea, player: int = 0) -> Entry:
    return entry.with_cursor(way=InputMethod.CARDS).at(area, player)


def on_a_row(entry: Entry, players: int) -> Entry:
    """Returns the entry with its cursor on a row that the side still has, so that no card goes in
    unseen."""
    cursor = entry.cursor
    if cursor.player >= (players if entry.rules.hands_per_player else 1):
        return entry.at(cursor.area)
    is_at_unplayed = cursor.way is InputMethod.CARDS and cursor.area is CursorArea.UNPLAYED
    if is_at_unplayed and not family_of(entry.rules).counts_unplayed_cards(entry.side):
        return entry.at(CursorArea.HAND)
    return entry


def regrouped(table: Table, side: int, was: int | None, solo: int | None) -> int:
    """Returns the number that a player's side has, once somebody plays alone or no longer does."""
    if (was is None) == (solo is None) or side >= len(table.sides(was)):
        return side
    seat = table.sides(was)[side][0]
    return next(at for at, seats in enumerate(table.sides(solo)) if seat in seats)


def moved_to(sides: Sequence[Side], cursor: Cursor, index: int, stays: bool = False) -> Cursor:
    """Returns the cursor on another side. The pad and totals show every side, so those stay.

    After a side in melds the next is in melds too, unless the pad `stays` for a tap on it.
    """
    side, left = editable(sides[index]), editable(sides[min(cursor.side, len(sides) - 1)])
    if cursor.way is InputMethod.CARDS or (left.melds and not (side.sums.items or stays)):
        usual = cursor_for(left, index, cursor) if left.melds else cursor
        return cursor_for(side, index, usual)
    return cursor_in(cursor.way, side, index, types_apart(cursor))

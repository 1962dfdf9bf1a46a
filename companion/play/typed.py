"""The number keypad, and lines typed on a keyboard."""

import re

from companion.model.entering import Cursor, CursorArea, InputMethod
from companion.play.entry import Entry
from companion.play.meld_edits import delete_last_card
from companion.play.side_edits import add_three
from scoring import (
    LARGEST_NUMBER,
    LONGEST_SUM,
    THREE,
    Code,
    InputError,
    Problem,
    Side,
    parse_cards,
    parse_sum,
)

NUMBER_ROWS = ("123+-", "456x", "7890")
FIGURES = ("net", "table", "hand", "unplayed", "total")
_SIGNS = "+-x"
_LONGEST_TERM = 6


def figure_name(cursor: Cursor) -> str:
    """The typed field under the cursor."""
    return "total" if cursor.way is InputMethod.TOTAL else cursor.area


def at_figure(entry: Entry, name: str) -> Entry:
    way, area = (
        (InputMethod.TOTAL, CursorArea.TABLE)
        if name == "total"
        else (InputMethod.PAD, CursorArea(name))
    )
    return entry.with_cursor(way=way).at(area)


def figure_text(side: Side, name: str) -> str:
    text: str = side.total if name == "total" else getattr(side.sums, name)
    return text


def press_number(entry: Entry, key: str, afresh: bool = False) -> Entry:
    """Types a key. With `afresh`, a digit replaces the figure; plus and times go on from it."""
    text = "" if afresh and key not in "+x" else figure_text(entry.side, figure_name(entry.cursor))
    return with_figure(entry, with_key(text, key))


def with_key(text: str, key: str) -> str:
    if key in _SIGNS:
        return (text.rstrip(_SIGNS) + key).lstrip("+x")
    if len(re.split(r"[-+x]", text)[-1]) >= _LONGEST_TERM:
        raise InputError(Problem(Code.NUMBER_TOO_LARGE, limit=LARGEST_NUMBER))
    return text + key


def delete_last(entry: Entry) -> Entry:
    if entry.cursor.way is InputMethod.CARDS:
        return delete_last_card(entry)
    return with_figure(entry, figure_text(entry.side, figure_name(entry.cursor))[:-1])


def enter_line(entry: Entry, line: str) -> Entry:
    """Adds a typed meld, cards or a sum, by where the cursor is. Raises `InputError`."""
    if entry.cursor.way is not InputMethod.CARDS:
        parse_sum(line)
        return with_figure(entry, line.strip())
    cards, entry = parse_cards(line), entry.with_cursor(repeats=(), one_by_one=False)
    if entry.cursor.area is not CursorArea.TABLE:
        return entry.with_loose_cards((*entry.loose_cards, *cards))
    colours = {colour.is_red: colour for colour in entry.rules.laid_threes}
    if all(card.rank == THREE and card.is_red in colours for card in cards):
        for card in cards:
            entry = add_three(entry, colours[card.is_red], entry.cursor.player)
        return entry
    if entry.cursor.editing:
        return entry.with_meld((*entry.meld_cards, *cards))
    return entry.with_new_meld(cards)


def with_figure(entry: Entry, text: str) -> Entry:
    if len(text) > LONGEST_SUM:
        raise InputError(Problem(Code.TEXT_TOO_LONG, limit=LONGEST_SUM))
    name = figure_name(entry.cursor)
    if name == "total" and not entry.side.total.startswith(text):  # typed, not deleted
        entry = entry.with_side(special_hand=None)  # which would outrank it
    if name == "net" and text != entry.side.sums.net:
        entry = entry.with_sums(melded=None)  # the answer was about the figure as it stood
    return entry.with_side(total=text) if name == "total" else entry.with_sums(**{name: text})

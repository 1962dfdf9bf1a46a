"""The number keypad, and lines typed on a keyboard."""

import re

from companion.model.records import Area
from companion.play.card_keys import delete_last_card
from companion.play.facts import add_three
from companion.play.position import Entry
from scoring import LONGEST_SUM, THREE, Mode, Side, parse_cards, parse_sum

NUMBER_ROWS = ("123+", "456-", "7890")
SUM_FIELDS = {Area.TABLE: "table", Area.HAND: "hand", Area.UNPLAYED: "unplayed"}
_LONGEST_TERM = 6


def typed_text(side: Side, area: Area) -> str:
    return side.total if side.mode is Mode.TOTAL else getattr(side.sums, SUM_FIELDS[area])


def press_number(entry: Entry, key: str) -> Entry:
    text = typed_text(entry.side, entry.cursor.area)
    if key in "+-":
        text = (text.rstrip("+-") + key).removeprefix("+")
    elif len(re.split("[+-]", text)[-1]) < _LONGEST_TERM:
        text += key
    return _with_text(entry, text) if len(text) <= LONGEST_SUM else entry


def delete_last(entry: Entry) -> Entry:
    if entry.side.mode is Mode.MELDS:
        return delete_last_card(entry)
    return _with_text(entry, typed_text(entry.side, entry.cursor.area)[:-1])


def enter_line(entry: Entry, line: str) -> Entry:
    """A meld, more cards or a sum, by where the cursor is. Raises `InputError`."""
    if entry.side.mode is not Mode.MELDS:
        parse_sum(line)
        return _with_text(entry, line.strip())
    cards = parse_cards(line)
    if entry.cursor.area is not Area.TABLE:
        return entry.with_loose_cards((*entry.loose_cards, *cards))
    colours = {colour.is_red: colour for colour in entry.rules.laid_threes}
    if all(card.rank == THREE and card.is_red in colours for card in cards):
        for card in cards:
            entry = add_three(entry, colours[card.is_red], entry.cursor.player)
        return entry
    if entry.cursor.editing:
        return entry.with_meld((*entry.meld_cards, *cards))
    return entry.with_new_meld(cards)


def _with_text(entry: Entry, text: str) -> Entry:
    if entry.side.mode is Mode.TOTAL:
        return entry.with_side(total=text)
    field = SUM_FIELDS[entry.cursor.area]
    return entry.with_side(sums=entry.side.sums.model_copy(update={field: text}))

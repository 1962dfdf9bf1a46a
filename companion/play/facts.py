"""Edits other than cards: the pot, closing, threes, counters, and who plays alone."""

from dataclasses import replace

from companion.model.records import Area
from companion.play.position import Entry, group_of, with_group
from scoring import (
    LONGEST_SUM,
    MOST_SHORT_OPENINGS,
    Adjustment,
    Card,
    Hand,
    Item,
    Mode,
    Pot,
    Rules,
    Side,
    family_of,
    parse_sum,
)


def set_mode(entry: Entry, mode: Mode, area: Area = Area.TABLE, player: int = 0) -> Entry:
    return entry.with_side(mode=mode).at(area, player)


def clear(entry: Entry) -> Entry:
    return replace(entry, side=Side(mode=entry.side.mode)).at(Area.TABLE)


def set_pot(entry: Entry, pot: Pot) -> Entry:
    entry = entry.with_side(pot=pot)
    if family_of(entry.rules).counts_unplayed_cards(entry.side):
        return entry if entry.side.mode is Mode.TOTAL else entry.at(Area.UNPLAYED)
    return entry.at(Area.HAND) if entry.cursor.area is Area.UNPLAYED else entry


def set_closed(entry: Entry, closed: bool) -> Entry:
    return entry.with_side(closed=closed, concealed=False)


def set_concealed(entry: Entry, concealed: bool) -> Entry:
    return entry.with_side(concealed=concealed, closed=entry.side.closed or concealed)


def count_threes(side: Side, colour: Card, player: int) -> int:
    return sum(card.is_red == colour.is_red for card in group_of(side.threes, player))


def add_three(entry: Entry, colour: Card, player: int = 0, change: int = 1) -> Entry:
    others = (c for c in group_of(entry.side.threes, player) if c.is_red != colour.is_red)
    count = max(0, count_threes(entry.side, colour, player) + change)
    cards = tuple(sorted((*others, *[colour] * count)))
    return entry.with_side(threes=with_group(entry.side.threes, player, cards))


def add_item(entry: Entry, item: Item, change: int) -> Entry:
    sums = entry.side.sums
    count = max(0, sums.items.count(item) + change)
    items = (*(other for other in sums.items if other is not item), *[item] * count)
    return entry.with_side(sums=sums.model_copy(update={"items": items}))


def add_short_opening(entry: Entry, change: int) -> Entry:
    count = min(max(0, entry.side.short_openings + change), MOST_SHORT_OPENINGS)
    return entry.with_side(short_openings=count)


def add_adjustment(entry: Entry, adjustment: Adjustment) -> Entry:
    return entry.with_side(adjustments=(*entry.side.adjustments, adjustment))


def remove_adjustment(entry: Entry, adjustment: Adjustment) -> Entry:
    kept = list(entry.side.adjustments)
    if adjustment in kept:
        kept.remove(adjustment)
    return entry.with_side(adjustments=tuple(kept))


def agree_bonus(entry: Entry, meld_index: int, item: Item | None) -> Entry:
    melds = (
        meld.model_copy(update={"agreed": item}) if at == meld_index else meld
        for at, meld in enumerate(entry.side.melds)
    )
    return entry.with_side(melds=tuple(melds))


def set_solo(rules: Rules, hand: Hand, solo: int | None) -> Hand:
    """Regroups a three-player hand. Nothing that was entered is dropped."""
    sides = list(hand.sides)
    if hand.solo is None and solo is not None:
        alone = sides.pop(solo)
        sides = [alone, _pooled(rules, *sides)]
        if rules.has_pot and not alone.pot_taken:
            sides[0] = alone.model_copy(update={"pot": Pot.TAKEN})
    elif hand.solo is not None and solo is None:
        alone, pair = sides
        # Only what was entered player by player can be told apart again.
        own = {"leftover": pair.leftover[:1], "threes": pair.threes[:1]}
        second = Side(mode=pair.mode, leftover=pair.leftover[1:], threes=pair.threes[1:])
        sides = [pair.model_copy(update=own), second]
        sides.insert(hand.solo, alone)
    return hand.model_copy(update={"sides": tuple(sides), "solo": solo})


def nobody_alone(rules: Rules, hand: Hand) -> Hand:
    """Nobody took a pot, or the pile, so all three score for themselves."""
    hand = set_solo(rules, hand, None)
    if not rules.has_pot:
        return hand
    sides = tuple(side.model_copy(update={"pot": Pot.NOT_TAKEN}) for side in hand.sides)
    return hand.model_copy(update={"sides": sides})


def _pooled(rules: Rules, first: Side, second: Side) -> Side:
    def both(name: str) -> tuple[tuple[Card, ...], ...]:
        groups = tuple(sum(getattr(side, name), ()) for side in (first, second))
        if not any(groups):
            return ()
        return groups if rules.hands_per_player else (groups[0] + groups[1],)

    def added(one: str, other: str) -> str:
        joined = f"{one.rstrip('+-')}{'' if other.startswith('-') else '+'}{other}".strip("+")
        return joined if len(joined) <= LONGEST_SUM else f"{parse_sum(one)}{parse_sum(other):+}"

    melds = (*first.melds, *second.melds)
    sums = {
        name: added(getattr(first.sums, name), getattr(second.sums, name))
        for name in ("table", "hand", "unplayed")
    }
    pots = [side.pot for side in (first, second) if side.pot_taken]
    return Side(
        mode=first.mode if first != Side() else second.mode,
        melds=tuple(meld.model_copy(update={"key": key}) for key, meld in enumerate(melds, 1)),
        leftover=both("leftover"),
        threes=both("threes"),
        unplayed=first.unplayed + second.unplayed,
        sums=first.sums.model_copy(update={**sums, "items": first.sums.items + second.sums.items}),
        total=added(first.total, second.total),
        closed=first.closed or second.closed,
        concealed=first.concealed or second.concealed,
        pot=pots[0] if pots else None,
        short_openings=max(first.short_openings, second.short_openings),
        adjustments=first.adjustments + second.adjustments,
    )

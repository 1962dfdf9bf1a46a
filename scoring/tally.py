"""Melds and typed sums reduced to the same few figures, so that one scorer serves both."""

from dataclasses import replace
from functools import lru_cache

from scoring.counted import Tally
from scoring.entry import Mode, Pot, Side
from scoring.families import family_of
from scoring.lines import Item
from scoring.melds import read_meld
from scoring.numbers import parse_sum
from scoring.presets import Rules
from scoring.problems import Code, InputError, Problem, Severity
from scoring.reading import Reading


@lru_cache(maxsize=256)
def tally(rules: Rules, side: Side) -> Tally:
    if side.mode is Mode.MELDS:
        return _from_melds(rules, side)
    if side.mode is Mode.SUMS:
        return _from_sums(rules, side)
    total, problems = _typed(side.total, "total")
    return Tally(bare_total=total, problems=problems)


def has_unplayed(rules: Rules, side: Side) -> bool:
    """Cards entered for a pot are kept when the answer about it changes, but stop counting."""
    return rules.has_foot or (rules.has_pot and side.pot is Pot.TAKEN_UNPLAYED)


def meld_worth(
    rules: Rules, reading: Reading, agreed: Item | None = None
) -> tuple[Item | None, int]:
    """What a meld counts as, and its cards plus its bonus. An illegal one is what was agreed."""
    item = reading.item if reading.legal else agreed
    bonus = rules.tariff().get(item, 0) if item and item.is_canasta else 0
    return item, reading.card_points + bonus


def _from_melds(rules: Rules, side: Side) -> Tally:
    readings = tuple(read_meld(rules, meld.cards, going_out=side.closed) for meld in side.melds)
    items = [
        meld_worth(rules, reading, meld.agreed)[0]
        for meld, reading in zip(side.melds, readings, strict=True)
    ]
    counted = Tally(
        laid=sum(reading.card_points for reading in readings),
        melded=any(meld.cards for meld in side.melds),
        items=tuple((item, None) for item in items if item),
        threes=side.threes,
        readings=readings,
    )
    unplayed = side.unplayed if has_unplayed(rules, side) else ()
    return family_of(rules).with_held_cards(counted, side.leftover, unplayed)


def _from_sums(rules: Rules, side: Side) -> Tally:
    set_aside = side.sums.unplayed if has_unplayed(rules, side) else ""
    laid, table_problems = _typed(side.sums.table.strip() or "0", "table")
    left, hand_problems = _typed(side.sums.hand.strip() or "0", "hand")
    unplayed, unplayed_problems = _typed(set_aside.strip() or "0", "unplayed")
    problems = (*table_problems, *hand_problems, *unplayed_problems)
    if laid < 0:
        problems += (Problem(Code.NEGATIVE_TABLE, Severity.MISSING, field="table"),)
    return Tally(
        laid=laid,
        # People write what is left in hand as 15 or as -15.
        left=abs(left),
        unplayed=abs(unplayed),
        melded=laid > 0 or any(item.is_canasta for item in side.sums.items),
        items=tuple((item, None) for item in side.sums.items if item in rules.tariff()),
        threes=side.threes,
        problems=problems,
    )


def _typed(text: str, name: str) -> tuple[int, tuple[Problem, ...]]:
    try:
        return parse_sum(text), ()
    except InputError as error:
        return 0, tuple(replace(problem, field=name) for problem in error.problems)

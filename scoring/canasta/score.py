"""The parts of a Canasta score that Burraco does not have: threes, feet and held cards."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from scoring.canasta.rules import CanastaRules
from scoring.cards import ACE, SEVEN, THREE, CardGroup
from scoring.counted import Tally
from scoring.entry import Side
from scoring.lines import Item, Line
from scoring.problems import Code, Problem, Severity

_HELD_RANKS = {SEVEN: Item.HELD_SEVENS, ACE: Item.HELD_ACES}
_HELD_LIMIT = 3


def with_held_cards(
    rules: CanastaRules, counted: Tally, hands: Sequence[CardGroup], feet: CardGroup
) -> Tally:
    items = list(counted.items)
    threes = [*counted.threes, *[()] * (len(hands) + 1)]
    for player, hand in enumerate(hands):
        ranks = Counter(card.rank for card in hand)
        items += [(item, None) for rank, item in _HELD_RANKS.items() if ranks[rank] >= _HELD_LIMIT]
        held = tuple(card for card in hand if card.is_red_three)
        if rules.held_three_is_laid:
            threes[player] += held
        else:
            items += [(Item.HELD_THREES, player if rules.personal_threes else None)] * len(held)
    in_feet = tuple(card for card in feet if card.is_red_three)
    if rules.held_three_is_laid:
        threes[0] += in_feet
    else:
        items += [(Item.HELD_THREES, None)] * len(in_feet)
    return replace(
        counted,
        left=sum(_face_value(rules, hand) for hand in hands),
        unplayed=_face_value(rules, feet),
        items=tuple(items),
        threes=tuple(threes),
    )


def _face_value(rules: CanastaRules, cards: CardGroup) -> int:
    """Of all but red threes with a price of their own."""
    priced = rules.held_three_is_laid or rules.held_three_penalty
    return rules.points(card for card in cards if not (priced and card.is_red_three))


def three_and_foot_lines(rules: CanastaRules, counted: Tally) -> Iterator[Line]:
    sign = _threes_sign(rules, counted)
    pooled = tuple(card for group in counted.threes for card in group)
    groups = list(enumerate(counted.threes)) if rules.personal_threes else [(None, pooled)]
    for player, cards in groups:
        for colour in rules.laid_threes:
            if count := sum(card.rank == THREE and card.is_red == colour.is_red for card in cards):
                each = count * rules.three_value
                flat = sign < 0 and rules.threes_minus_each
                points = each if flat else dict(rules.three_sets).get(count, each)
                item = Item.RED_THREES if colour.is_red else Item.BLACK_THREES
                yield Line(item, sign * points, count, player)
    if counted.unplayed:
        yield Line(Item.UNPLAYED, -counted.unplayed)


def canasta_problems(rules: CanastaRules, side: Side, counted: Tally) -> Iterator[Problem]:
    hangs_on_it = rules.threes_need == "meld" and not rules.threes_always_minus
    if counted.melded is None and hangs_on_it and any(counted.threes):
        yield Problem(Code.MELDED_UNKNOWN, Severity.MISSING)
    colours = {colour.is_red for colour in rules.laid_threes}
    for card in sorted({card for group in side.threes for card in group}):
        if card.rank != THREE or card.is_red not in colours:
            yield Problem(Code.NOT_A_THREE, Severity.MISSING, card=card)


def _threes_sign(rules: CanastaRules, counted: Tally) -> int:
    if rules.threes_always_minus:
        return -1
    earned = {
        "nothing": True,
        "meld": counted.melded,
        "canasta": counted.canastas >= 1,
        "two_canastas": counted.canastas >= 2,
    }[rules.threes_need]
    if earned:
        return 1
    return 0 if rules.threes_level_on_one and counted.canastas == 1 else -1

"""Threes that do not meld: what they pay when laid aside, and cost when held."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from scoring.cards import BLACK_THREE, RED_THREE, THREE, CardGroup
from scoring.counted import Tally
from scoring.entry import Side
from scoring.lines import Item, Line
from scoring.problems import Code, Problem, Severity
from scoring.rules import BaseRules

_HELD_CARDS = {Item.HELD_THREES: RED_THREE, Item.HELD_BLACK_THREES: BLACK_THREE}


def with_held_cards(
    rules: BaseRules, counted: Tally, hands: Sequence[CardGroup], unplayed: CardGroup
) -> Tally:
    """The tally with what these cards cost."""
    items = list(counted.items)
    threes = [*counted.threes, *[()] * (len(hands) + 1)]
    groups = [*enumerate(hands), (None, unplayed)] if rules.has_threes else []
    for player, cards in groups:
        red = tuple(card for card in cards if card.is_red_three)
        if rules.held_three_is_laid:
            threes[player or 0] += red
        else:
            items += [(Item.HELD_THREES, player if rules.personal_threes else None)] * len(red)
        black = sum(card.rank == THREE for card in cards) - len(red)
        items += [(Item.HELD_BLACK_THREES, None)] * (black if rules.held_black_three else 0)
    return replace(
        counted,
        left=sum(_face_value(rules, hand) for hand in hands),
        unplayed=_face_value(rules, unplayed),
        items=tuple(items),
        threes=tuple(threes),
    )


def with_unpriced_threes(
    rules: BaseRules, counted: Tally, items: Sequence[tuple[Item, int | None]]
) -> Tally:
    """Held threes, counted on the pad under rules that priced them, count as the cards would."""
    for item, player in items:
        if (card := _HELD_CARDS.get(item)) and item not in rules.tariff():
            held = with_held_cards(rules, counted, [*[()] * (player or 0), (card,)], ())
            counted = replace(counted, left=counted.left + held.left, threes=held.threes)
    return counted


def _face_value(rules: BaseRules, cards: CardGroup) -> int:
    """Of all but threes with a price of their own."""
    priced = {
        True: rules.has_threes and (rules.held_three_is_laid or rules.held_three_penalty),
        False: rules.has_threes and rules.held_black_three is not None,
    }
    return rules.points(card for card in cards if not (card.rank == THREE and priced[card.is_red]))


def three_lines(rules: BaseRules, counted: Tally) -> Iterator[Line]:
    if not (rules.has_threes and any(counted.threes)):
        return
    sign = _sign(rules, counted)
    pooled = tuple(card for group in counted.threes for card in group)
    groups = list(enumerate(counted.threes)) if rules.personal_threes else [(None, pooled)]
    for player, cards in groups:
        for colour in (RED_THREE, *[BLACK_THREE] * (BLACK_THREE in rules.laid_threes)):
            if count := sum(card.rank == THREE and card.is_red == colour.is_red for card in cards):
                each = count * rules.three_value
                flat = sign < 0 and rules.threes_minus_each
                points = sign * (each if flat else dict(rules.three_sets).get(count, each))
                if not rules.laid_threes:
                    points = -count * (rules.held_three_penalty or rules.value(colour))
                item = Item.RED_THREES if colour.is_red else Item.BLACK_THREES
                yield Line(item, points, count, player)


def three_problems(rules: BaseRules, side: Side, counted: Tally) -> Iterator[Problem]:
    if not (rules.has_threes and any(counted.threes)):
        return
    hangs_on_it = rules.threes_need == "meld" and not rules.threes_always_minus
    if counted.melded is None and hangs_on_it and rules.laid_threes:
        yield Problem(Code.MELDED_UNKNOWN, Severity.MISSING)
    for card in sorted({card for group in side.threes for card in group}):
        if not (card.is_red_three or (card.rank == THREE and BLACK_THREE in rules.laid_threes)):
            yield Problem(Code.NOT_A_THREE, Severity.MISSING, card=card)


def _sign(rules: BaseRules, counted: Tally) -> int:
    if rules.threes_always_minus:
        return -1
    earned = {
        "nothing": True,
        "meld": counted.melded,
        "canasta": counted.canastas >= 1,
        "two_canastas": counted.canastas >= 2,
        "ranks": set(rules.items_to_close) <= set(counted.kinds),
    }[rules.threes_need]
    if earned:
        return 1
    return 0 if rules.threes_level_on_one and counted.canastas == 1 else -1

"""The parts of a Canasta score that Burraco does not have: feet, and held sevens and aces."""

from collections import Counter
from collections.abc import Iterator, Sequence

from scoring.cards import ACE, SEVEN, CardGroup
from scoring.counted import Tally
from scoring.lines import Item, Line

_HELD_RANKS = {SEVEN: Item.HELD_SEVENS, ACE: Item.HELD_ACES}
_HELD_LIMIT = 3


def held_items(hands: Sequence[CardGroup]) -> Iterator[Item]:
    for hand in hands:
        ranks = Counter(card.rank for card in hand)
        yield from (item for rank, item in _HELD_RANKS.items() if ranks[rank] >= _HELD_LIMIT)


def foot_lines(counted: Tally) -> Iterator[Line]:
    if counted.unplayed:
        yield Line(Item.UNPLAYED, -counted.unplayed)

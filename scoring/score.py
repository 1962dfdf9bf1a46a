"""The score of one hand, with its working."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import lru_cache

from scoring.checks import hand_problems
from scoring.counted import Tally
from scoring.entry import Hand, Mode, Side
from scoring.families import family_of
from scoring.lines import Item, Line
from scoring.presets import Rules, with_trump
from scoring.problems import Problem, Severity
from scoring.reading import Reading
from scoring.tally import melds_count, tally
from scoring.threes import three_lines


@dataclass(frozen=True)
class SideScore:
    lines: tuple[Line, ...]
    melds: tuple[Reading, ...]

    @property
    def total(self) -> int:
        return sum(line.points for line in self.lines)


@dataclass(frozen=True)
class HandScore:
    sides: tuple[SideScore, ...]
    problems: tuple[Problem, ...]

    @property
    def totals(self) -> tuple[int, ...]:
        return tuple(side.total for side in self.sides)

    @property
    def is_incomplete(self) -> bool:
        """Whether the score hangs on something that has not been entered."""
        return any(problem.severity is Severity.MISSING for problem in self.problems)

    @property
    def against_rules(self) -> bool:
        return any(problem.severity is Severity.ERROR for problem in self.problems)


@lru_cache(maxsize=512)
def score_hand(rules: Rules, hand: Hand) -> HandScore:
    """Score a hand, finished or not. Faults are listed, never raised.

    >>> from scoring import Hand, Side, preset
    >>> we = Side(melds=["3h-9h", "k x4"], leftover=["4d qs"], closed=True)
    >>> they = Side(melds=["a a a"], leftover=["jk"], pot="not_taken")
    >>> score_hand(preset("burraco-club"), Hand(sides=[we, they])).totals
    (370, -85)
    """
    rules = with_trump(rules, hand.trump)
    sides = []
    for side in hand.sides:
        counted = tally(rules, side)
        adjustments = (Line(Item.ADJUSTMENT, a.points, reason=a.reason) for a in side.adjustments)
        lines = (*_named(rules, _lines(rules, hand, side, counted)), *_own_lines(rules, side))
        sides.append(SideScore((*lines, *adjustments), counted.readings))
    return HandScore(tuple(sides), tuple(hand_problems(rules, hand)))


def _named(rules: Rules, lines: Iterable[Line]) -> Iterable[Line]:
    """The lines with the names that a house rule gives them."""
    names = {line.item: line.name for line in rules.lines if line.name}
    return (replace(line, name=names[line.item]) if line.item in names else line for line in lines)


def _own_lines(rules: Rules, side: Side) -> Iterator[Line]:
    for line in rules.lines:
        count = side.own_lines.count(line.key)
        if count and not line.item:
            yield Line(Item.OWN_LINE, count * line.points, count, name=line.name)


def _tariff_lines(rules: Rules, counted: Tally) -> Iterator[Line]:
    """A line for each counted item, in the order of the tariff and then of the players."""
    counts = Counter(counted.items)
    by_player = sorted(counts, key=lambda entry: entry[1] or 0)
    for priced, points in rules.tariff().items():
        for item, player in by_player:
            if item is priced:
                count = counts[item, player]
                yield Line(item, count * points, count, player)


def _lines(rules: Rules, hand: Hand, side: Side, counted: Tally) -> Iterator[Line]:
    family = family_of(rules)
    if side.special_hand:
        points = family.special_hands.get(side.special_hand, 0)
        name = family.own_hand_name(side.special_hand)
        yield Line(Item.SPECIAL_HAND, points, reason=side.special_hand, name=name)
        return
    if counted.bare_total is not None:
        yield Line(Item.BARE_TOTAL, counted.bare_total)
    if side.mode is Mode.TOTAL:
        return
    if counted.net is not None:
        yield Line(Item.CARDS_NET, counted.net)
    if counted.laid:
        yield Line(
            Item.CARDS_LAID, counted.laid if melds_count(rules, counted.kinds) else -counted.laid
        )
    yield from _tariff_lines(rules, counted)
    closing = family.closing_line(side)
    if side.closed and closing.points:
        yield closing
    yield from three_lines(rules, counted)
    yield from family.own_lines(hand, side, counted)
    if counted.left:
        yield Line(Item.CARDS_LEFT, -counted.left)

"""Best-first exact cover. It knows nothing of cards.

A position is one integer made of counters, each below a guard bit, so that one subtraction both
makes a move and tells whether it fits. Moves are tried only for the first counter that is left.
Prices for the counters bound what any position can still gain, so the first cover is the best.
"""

from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from heapq import heappop, heappush
from math import gcd
from operator import mul
from typing import Final, Generic, NamedTuple

from scoring.referee.marks import Marks, how_many, less, unpacked
from scoring.referee.prices import Column, profit, row_prices, without_profit
from scoring.referee.work import T, Work

# What a broken condition costs: more than any score, so the best cover breaks the fewest.
BREACH = 10**7
_FORFEIT = 1000 * BREACH
_HOPELESS = -_FORFEIT / 2
_STEPS_PER_REPORT = 64  # a report passes up through every generator of the search

Position = tuple[int, Marks]
# A plain tuple, for speed: rank, doubts, age, gain, hope, position, the visit before, its move.
_Visit = tuple[float, int, int, int, float, Position, "_Visit | None", int]
_DOUBTS: Final = 1
_GAIN: Final = 3
_BEFORE: Final = 6
_MOVE: Final = 7


@dataclass(frozen=True)
class Move(Generic[T]):
    """A move may add to a counter, by a negative use, if it takes from an earlier one."""

    uses: Mapping[Hashable, int]
    gain: int = 0
    marks: Marks = 0
    meaning: T | None = None
    doubts: int = 0  # of covers that gain alike, the one with the fewest wins
    empties: Hashable = None  # a counter that must be zero afterwards


class _Packed(NamedTuple):
    use: int
    checked: int
    price: float
    gain: int
    marks: Marks
    doubts: int
    number: int


def best_cover(
    counters: Mapping[Hashable, int], moves: Sequence[Move[T]], wanted: Marks
) -> Work[list[T] | None]:
    """The meanings of the moves that bring every counter to zero for the highest gain.

    Each wanted mark that is missed costs a breach. Of equal moves, later ones are preferred.
    """
    rows = {key: row for row, key in enumerate(counters)}
    totals = list(counters.values())
    columns: list[Column] = []
    for move in moves:
        entries = sorted((rows[key], amount) for key, amount in move.uses.items() if amount)
        columns.append((move.gain, entries))
        yield 1
    prices, mark_prices = yield from _prices(totals, columns, [m.marks for m in moves], wanted)
    board = _Board(totals, prices, mark_prices, gcd(BREACH, *(move.gain for move in moves)))
    for number, (move, column) in enumerate(zip(moves, columns, strict=True)):
        board.add(number, move, column, rows.get(move.empties))
        yield 1
    chosen = yield from board.search(wanted)
    if chosen is None:
        return None
    return [meaning for number in chosen if (meaning := moves[number].meaning) is not None]


def _prices(
    totals: list[int], columns: list[Column], marks: list[Marks], wanted: Marks
) -> Work[tuple[list[float], list[float]]]:
    """A price for each counter, and a cost of at most a breach for each mark still wanted."""
    wants = unpacked(wanted).rstrip(b"\0")
    rows = range(len(totals), len(totals) + len(wants))
    marked = [
        (gain, [*entries, *zip(rows, unpacked(got), strict=False)] if got else entries)
        for (gain, entries), got in zip(columns, marks, strict=True)
    ]
    spare_or_missed = [c for row in rows for c in ((0, [(row, -1)]), (-BREACH, [(row, 1)]))]
    prices = yield from row_prices([*totals, *wants], marked + spare_or_missed, _FORFEIT)
    for row in rows:
        prices[row] = min(0, max(-BREACH, prices[row]))
    prices = yield from without_profit(prices, marked)
    return prices[: rows.start], prices[rows.start :]


class _Board:
    def __init__(
        self, totals: list[int], prices: list[float], mark_prices: list[float], grain: int
    ) -> None:
        self.width = width = sum(totals).bit_length() + 1
        self.guards = sum(1 << (row + 1) * width - 1 for row in range(len(totals)))
        self.start = self.guards + sum(total << row * width for row, total in enumerate(totals))
        self.prices, self.grain = prices, grain
        self.start_price = sum(total * price for total, price in zip(totals, prices, strict=True))
        self.cost_of = cache(lambda lack: sum(map(mul, mark_prices, unpacked(lack))))
        self.moves: list[list[_Packed]] = [[] for _ in totals]

    def add(self, number: int, move: Move[T], column: Column, emptied: int | None) -> None:
        width = self.width
        use = sum(amount << row * width for row, amount in column[1])
        checked = self.guards | (0 if emptied is None else (1 << width) - 1 << emptied * width)
        price = move.gain - profit(self.prices, column)
        packed = _Packed(use, checked, price, move.gain, move.marks, move.doubts, number)
        self.moves[column[1][0][0]].append(packed)

    def search(self, wanted: Marks) -> Work[list[int] | None]:
        guards, cost_of, grain, width = self.guards, self.cost_of, self.grain, self.width
        first: _Visit = (0.0, 0, 0, 0, self.start_price, (self.start, wanted), None, 0)
        best = {(self.start, wanted): first}
        # Among equals the newest position comes first, so that a good line is followed to its end.
        queue, age, steps = [first], 0, 0
        while queue:
            _, doubts, _, gain, hope, position, _, _ = visit = heappop(queue)
            if best[position] is not visit:
                continue
            state, wanted = position
            if not (left := state ^ guards):
                return _path(visit)
            moves, before = self.moves[((left & -left).bit_length() - 1) // width], age
            for use, checked, price, more, marks, doubt, number in moves:
                if (rest := state - use) & checked != guards:
                    continue
                lack = less(wanted, marks) if wanted and marks else wanted
                ahead = -BREACH * how_many(lack) if rest == guards else hope - price + cost_of(lack)
                more, doubt, reached = gain + more, doubts + doubt, (rest, lack)
                known = best.get(reached)
                is_better = not known or (more, -doubt) > (known[_GAIN], -known[_DOUBTS])
                if is_better and more + ahead > _HOPELESS:
                    age -= 1
                    rank = -((more + ahead + 0.5) // grain)
                    onward = (rank, doubt, age, more, hope - price, reached, visit, number)
                    best[reached] = onward
                    heappush(queue, onward)
            steps += 1 + before - age + len(moves) // 16
            if steps >= _STEPS_PER_REPORT:
                yield steps
                steps = 0
        return None


def _path(visit: _Visit) -> list[int]:
    numbers = []
    while before := visit[_BEFORE]:
        numbers.append(visit[_MOVE])
        visit = before
    return numbers[::-1]

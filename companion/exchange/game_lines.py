"""The lines of a table that make one game, and the rows that are in none."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from itertools import pairwise
from operator import is_

from companion.exchange.questions import TableError
from companion.exchange.result_lines import ResultLine, SideKey
from companion.exchange.rows import Row
from companion.exchange.sections import Section
from scoring import Points, Rules

RulesOf = Callable[[ResultLine], Rules]


@dataclass(slots=True)
class PastGame:
    lines: list[ResultLine]
    has_hands: bool = False
    total: ResultLine | None = None  # the row of totals under its hands
    corrected_in: str = ""  # a later row that may be this game again, put right
    turn: float = 0  # its place in that day's play

    @property
    def first(self) -> ResultLine:
        return self.lines[0]

    @property
    def lines_and_total(self) -> list[ResultLine]:
        return [*self.lines, self.total] if self.total else self.lines

    @property
    def rows(self) -> list[Row]:
        return list(dict.fromkeys(row for line in self.lines_and_total for row in line.rows))

    @property
    def totals(self) -> dict[SideKey, Points]:
        sides = self.first.scores
        return {side: sum(line.points.get(side, 0) for line in self.lines) for side in sides}

    @property
    def trailing_winner(self) -> SideKey | None:
        """Its row's `implied_winner`, if that side has fewer points than the other."""
        winner, points = None if self.has_hands else self.first.implied_winner, self.first.points
        return winner if winner and points[winner] < max(points.values()) else None


@dataclass
class RowReport:
    """What became of the rows that are in no game."""

    sections: list[Section] = field(default_factory=list)
    faults: list[TableError] = field(default_factory=list)  # results that cannot be read
    passed_over: list[TableError] = field(default_factory=list)  # titles, notes, byes and sums

    def drop(self, game: PastGame, fault: TableError) -> None:
        """Lists each of the game's rows: with its own fault, or else as a part of this game."""
        faults = (fault, *(line.fault for line in game.lines_and_total))
        own = {each.place: each for each in faults if each}
        self.faults += own.values()
        others = (row.place for row in game.rows if row.place not in own)
        at_fault = fault.place or game.first.place
        self.faults += (TableError("same_game", place, row=at_fault) for place in others)


def is_past_target(totals: dict[SideKey, Points], rules: Rules) -> bool:
    return max(totals.values(), default=0) >= rules.target


def out_of_step(game: PastGame) -> ResultLine | None:
    """The first hand that has other sides than the game, or not the next number."""
    start = game.first.hand if game.first.section.is_own else 1
    for number, line in enumerate(game.lines, start):
        is_next = line.hand == number or not (line.hand or game.first.hand)
        if not is_next or line.scores.keys() != game.first.scores.keys():
            return line
    return None


def find_order_of_play(games: list[PastGame]) -> None:
    """Gives each its `turn`: by its round, by its number, or else the way that the days go."""
    days = defaultdict(list)
    for game in games:
        days[game.first.day.toordinal()].append(game)
    is_newest_first = len(days) > 2 and _go_down(days)  # of two, one may have been forgotten
    for rows in days.values():
        numbers = [int(g.first.counter) for g in rows if re.fullmatch(r"\d{1,9}", g.first.counter)]
        is_reversed = _go_down(numbers) if len(numbers) == len(rows) else is_newest_first
        played = rows[::-1] if is_reversed else rows.copy()
        played.sort(key=lambda game: 0 if game.has_hands else game.first.hand)
        # Between the turns that its rows would give, which an earlier import may have.
        shift = 0 if all(map(is_, played, rows)) else 0.5
        for turn, game in enumerate(played, 1):
            game.turn = turn + shift


def _go_down(numbers: Iterable[int]) -> bool:
    return all(earlier > later for earlier, later in pairwise(numbers))

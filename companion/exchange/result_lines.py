"""What the rows of a table of results say, before they are made into games."""

import re
from collections import defaultdict
from dataclasses import dataclass
from datetime import date
from itertools import pairwise

from companion.exchange.headers import Role
from companion.exchange.rows import Row
from scoring import Points

Names = tuple[str, ...]


@dataclass
class ResultLine:
    """The points that one or more rows give to the sides of a game, or of one hand."""

    row: Row
    day: date
    points: dict[tuple[Names, str], Points]  # by a side's players, and its cell
    totals: list[Points | None]
    results: list[str]
    victory_points: list[Points | None]
    about: dict[Role, str]


@dataclass
class PastGame:
    lines: list[ResultLine]
    has_hands: bool
    is_settled: bool = False  # by a row of totals, which tells how to read its figures

    @property
    def first(self) -> ResultLine:
        return self.lines[0]

    @property
    def sides(self) -> list[Names]:
        return [names for names, _ in self.first.points]

    def read_as_running_totals(self) -> None:
        for before, line in reversed(list(pairwise(self.lines))):
            line.points = {side: n - before.points.get(side, 0) for side, n in line.points.items()}

    def join_partners(self) -> None:
        """With a column for each player, those who score alike throughout are one side."""
        if any(line.points.keys() != self.first.points.keys() for line in self.lines):
            return
        alike = defaultdict[tuple[Points, ...], list[tuple[Names, str]]](list)
        for side in self.first.points:
            alike[tuple(line.points[side] for line in self.lines)].append(side)
        sizes = {len(team) for team in alike.values()}
        if len(alike) > 1 and len(sizes) == 1 and all(len(names) == 1 for names in self.sides):
            for line in self.lines:
                line.points = {
                    (tuple(names[0] for names, _ in team), team[0][1]): line.points[team[0]]
                    for team in alike.values()
                }


def number_in(text: str) -> int:
    """The first, so that a spreadsheet's 2.0 and a player's 2/4 are both 2."""
    found = re.search(r"\d{1,4}", text)
    return int(found[0]) if found else 0

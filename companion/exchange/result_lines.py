"""What the rows of a table of results say, before they are made into games."""

import re
from collections import defaultdict
from dataclasses import dataclass
from datetime import date
from itertools import pairwise

from companion.exchange.headers import Role
from companion.exchange.rows import Row
from companion.model.roster import name_key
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

    @property
    def people(self) -> set[str]:
        return {name_key(name) for names, _ in self.points for name in names if name}


@dataclass
class PastGame:
    lines: list[ResultLine]
    has_hands: bool
    is_turned: bool = False  # its two sides are not in the table's order
    is_settled: bool = False  # by a row of totals, which tells how to read its figures

    @property
    def first(self) -> ResultLine:
        return self.lines[0]

    @property
    def sides(self) -> list[Names]:
        return [names for names, _ in self.first.points]

    def put_larger_team_first(self) -> None:
        """As a table seats uneven teams."""
        if len(self.sides) != 2 or not 1 < len(self.sides[0]) < len(self.sides[1]):
            return
        for line in self.lines:
            line.points = dict(reversed(line.points.items()))
            for each in (line.totals, line.results, line.victory_points):
                each.reverse()
        self.is_turned = True

    def read_as_running_totals(self) -> None:
        for before, line in reversed(list(pairwise(self.lines))):
            line.points = {side: n - before.points.get(side, 0) for side, n in line.points.items()}

    def drop_absent(self) -> None:
        """With a column for each player, nothing but 0 is one who stayed at home."""
        playing = {side for line in self.lines for side, n in line.points.items() if n}
        scores = {tuple(line.points.get(side) for line in self.lines) for side in playing}
        for line in self.lines if len(scores) > 1 else ():
            line.points = {side: n for side, n in line.points.items() if side in playing}

    def join_partners(self) -> None:
        """With a column for each player, those who score alike throughout are one side."""
        if any(line.points.keys() != self.first.points.keys() for line in self.lines):
            return
        alike = defaultdict[tuple[Points, ...], list[tuple[Names, str]]](list)
        for side in self.first.points:
            alike[tuple(line.points[side] for line in self.lines)].append(side)
        sizes = {len(team) for team in alike.values()}
        are_teams = len(alike) > 1 and min(sizes) > 1 and max(sizes) - min(sizes) <= 1
        if are_teams and all(len(names) == 1 for names in self.sides):
            for line in self.lines:
                line.points = {
                    (tuple(names[0] for names, _ in team), team[0][1]): line.points[team[0]]
                    for team in alike.values()
                }


def number_in(text: str) -> int:
    """The first, so that a spreadsheet's 2.0 and a player's 2/4 are both 2."""
    found = re.search(r"\d{1,4}", text)
    return int(found[0]) if found else 0

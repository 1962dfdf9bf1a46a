"""What the rows of a table of results say, before they are made into games."""

import re
from dataclasses import dataclass
from datetime import date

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
    about: dict[Role, str]


@dataclass
class PastGame:
    lines: list[ResultLine]
    has_hands: bool

    @property
    def first(self) -> ResultLine:
        return self.lines[0]

    @property
    def sides(self) -> list[Names]:
        return [names for names, _ in self.first.points]


def number_in(text: str) -> int:
    """The first, so that a spreadsheet's 2.0 and a player's 2/4 are both 2."""
    found = re.search(r"\d{1,4}", text)
    return int(found[0]) if found else 0

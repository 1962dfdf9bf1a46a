"""What one row of results says, once it is read."""

import re
from dataclasses import dataclass, field
from datetime import date, timedelta
from itertools import product

from companion.exchange.cells import is_absent
from companion.exchange.headers import Role, is_said, role_of, words_of
from companion.exchange.questions import TableError
from companion.exchange.rows import Row
from companion.exchange.sections import Section
from companion.words.dates import time_in
from scoring import Points

VERDICTS = {Role.WINNER, Role.RESULT, Role.VICTORY}
SideKey = frozenset[str]


@dataclass(slots=True)
class Score:
    names: tuple[str, ...]
    points: Points
    total: Points | None = None
    victory_points: Points | None = None
    has_won: bool = False


@dataclass(slots=True)
class ResultLine:
    """The points that one row, or a row for each side, gives in a game or in one of its hands."""

    rows: list[Row]
    section: Section
    day: date
    about: dict[Role, str]
    hand: int = 0  # its number, if it has one
    is_total: bool = False
    is_odd: bool = False  # it stands apart from the results, as an average or a record does
    scores: dict[SideKey, Score] = field(default_factory=dict)
    fault: TableError | None = None

    @property
    def points(self) -> dict[SideKey, Points]:
        return {side: score.points for side, score in self.scores.items()}

    @property
    def highest(self) -> Points:
        return max(self.points.values(), default=0)

    @property
    def place(self) -> str:
        return self.rows[0].place

    @property
    def time(self) -> timedelta | None:
        return time_in(self.about.get(Role.TIME) or self.about.get(Role.DATE, ""))

    @property
    def counter(self) -> str:
        """What may number its game: a label, or else a first column that has no other role."""
        is_unread = self.section.columns[0].role is Role.IGNORED
        return self.about.get(Role.GAME) or (self.rows[0].cell(0) if is_unread else "")

    @property
    def rules_title(self) -> str:
        return self.about.get(Role.RULES, "").removeprefix("'")

    @property
    def victory_points(self) -> dict[SideKey, Points]:
        """Empty, unless every side has them."""
        stated = {side: score.victory_points for side, score in self.scores.items()}
        known = {side: points for side, points in stated.items() if points is not None}
        return known if known == stated else {}

    @property
    def verdict(self) -> object:
        """A value that is equal for lines that name the same winner, and None if it names none."""
        said = [self.about[role] for role in VERDICTS & self.about.keys()]
        if not said or any(
            is_said(cell, "unfinished") or is_said(cell, "abandoned") for cell in said
        ):
            return None
        winners = frozenset(side for side, score in self.scores.items() if score.has_won)
        return winners or frozenset(self.victory_points.items()) or frozenset(said)

    @property
    def implied_winner(self) -> SideKey | None:
        """Of a row's two sides: that under "Winners", or as a W or L beside "Opponent" says."""
        if not len(self.scores) == len(self.section.sides) == 2:
            return None
        for key, side in zip(self.scores, self.section.sides, strict=True):
            if any(role_of(column.header) is Role.WINNER for column in side[Role.NAMES]):
                return key
        mark = self.about.get(Role.RESULT, "")
        if self.section.opponents is None or is_said(mark, "won") == is_said(mark, "lost"):
            return None
        return list(self.scores)[1 if self.is_marked_lost else 0]

    @property
    def is_marked_lost(self) -> bool:
        """For the side that is named first. If that is the opponents, a W says so."""
        mark = self.about.get(Role.RESULT, "")
        has_lost, has_won = is_said(mark, "lost"), is_said(mark, "won")
        return has_lost != has_won and has_lost != (self.section.opponents == 0)

    @property
    def notes(self) -> list[str]:
        """Its texts that have no role, or say how it went."""
        columns = (c for c in self.section.having(Role.IGNORED, Role.RESULT) if c.is_text)
        return [cell for c, row in product(columns, self.rows) if (cell := row.cell(c.at))]

    @property
    def remark(self) -> str:
        """A note that sets it apart: a plain No, one of few in its column, or like no other."""
        for column, row in product(self.section.having(Role.IGNORED), self.rows):
            cell, is_rare = row.cell(column.at), 2 * len(column.cells) <= len(self.section.rows) + 1
            if is_said(cell, "no"):
                return f"{column.header[:40]}: {cell}"
            is_a_sentence = " " in cell and column.times[cell] == 1
            if column.is_text and not is_absent(cell) and (is_rare or is_a_sentence):
                return cell
        return ""

    def noted_as(self, *kinds: str) -> str:
        """Returns a note in which it is called that. A tick stands for its column's header."""
        for column, row in product(self.section.having(Role.IGNORED, Role.RESULT), self.rows):
            cell = row.cell(column.at)
            is_ticked = cell == "1" or is_said(cell, "won") or (column.is_dates and cell)
            note = column.header if is_ticked else cell
            parts = (*re.split(r"[,;:.!(]| [-–—] ", note), *words_of(note))
            if any(is_said(part, kind) for part in parts for kind in kinds):
                return note
        return ""

    def fail(self, cause: str, **values: object) -> None:
        self.fault = self.fault or TableError(cause, self.place, **values)


def number_in(text: str) -> int:
    """Returns its first number or 0, so a spreadsheet's 2.0 and a player's 2/4 are both 2."""
    found = re.search(r"\d{1,4}", text)
    return int(found[0]) if found else 0

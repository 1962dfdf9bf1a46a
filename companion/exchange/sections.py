"""The rows that share a header, and the plain type of each of their columns."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from itertools import pairwise, zip_longest

from companion.exchange.cells import (
    UNSAVED_FORMULA,
    is_absent,
    is_ditto,
    names_in,
    points_in,
    two_scores,
)
from companion.exchange.headers import Role, has_word, is_said, role_of, side_named
from companion.exchange.questions import Questions, Topic, answer_key
from companion.exchange.rows import Row
from companion.model.roster import name_key
from companion.words.dates import readings
from scoring import Points

days_of = lru_cache(maxsize=4096)(readings)
LEAST_HIGH_SCORE = 200  # a side reaches this some time; a count or an opening minimum does not


def mostly(answers: Iterable[object]) -> bool:
    """Whether more of these are true than false."""
    counts = Counter(map(bool, answers))
    return counts[True] > counts[False]


@dataclass(eq=False)
class Column:
    at: int
    header: str
    cells: list[str]  # those that hold something
    subject: str  # what the player calls it: its header, or else its number
    role: Role | None = None  # until it is known

    def __post_init__(self) -> None:
        self.whose = side_named(self.header)  # if it holds a side's points

    @cached_property
    def figures(self) -> list[Points]:
        return [points for points in map(points_in, self.cells) if points is not None]

    @cached_property
    def times(self) -> Counter[str]:
        return Counter(self.cells)

    @cached_property
    def is_figures(self) -> bool:
        return 2 * (len(self.figures) + self.cells.count(UNSAVED_FORMULA)) > len(self.cells)

    @cached_property
    def is_dates(self) -> bool:
        return mostly(map(days_of, self.cells))

    @property
    def is_text(self) -> bool:
        return bool(self.cells) and not self.is_figures and not self.is_dates

    @cached_property
    def is_in_fives(self) -> bool:
        return mostly(figure % 2.5 == 0 for figure in [*filter(None, self.figures)] or self.figures)

    @cached_property
    def is_high(self) -> bool:
        return any(abs(figure) >= LEAST_HIGH_SCORE for figure in self.figures)

    @cached_property
    def holds_pairs(self) -> bool:
        return mostly(len(names_in(cell)) > 1 for cell in set(self.cells))

    @cached_property
    def is_against(self) -> bool:
        """Whether it is about the opponents."""
        return has_word(self.header, "against")

    @cached_property
    def losing_marks(self) -> set[str]:
        """V is a win in Italian, but a loss beside the German G or the Dutch W."""
        wins = {cell for cell in set(self.cells) if is_said(cell, "won")}
        losses = {mark for mark in wins if is_said(mark, "lost")}
        return losses if wins - losses else set()

    def said(self, questions: Questions) -> Role | None:
        """The role that the player gave it, now or last time."""
        for answers in (questions.given, questions.remembered):
            for name in (self.subject, str(self.at + 1), self.header):
                if name and answer_key(Topic.COLUMN, name) in answers:
                    return Role(answers[answer_key(Topic.COLUMN, name)])
        return None

    def settle(self, questions: Questions, proposed: Role, is_sure: bool) -> None:
        """Takes the role that was said, or else the proposed one."""
        if said := self.said(questions):
            questions.given[answer_key(Topic.COLUMN, self.subject)] = said
        shown = proposed if is_sure else ""
        values: dict[str, object] = {
            "text": ", ".join(cell.removesuffix(" 00:00:00") for cell in self.cells[:3])[:60],
            "likely_role": proposed,
        }
        values["only_zeros"] = self.is_figures and not any(self.figures)
        self.role = Role(questions.ask(Topic.COLUMN, self.subject, shown, proposed, **values))


def beside_first_names(columns: list[Column]) -> list[Column]:
    """Returns the columns that may hold surnames, as "Nom" does beside "Prénom"."""
    others = [column for column in columns if not has_word(column.header, "first_name")]
    if 2 * len(others) != len(columns) or any(role_of(c.header) is Role.SURNAME for c in others):
        return []
    return others


SideColumns = dict[Role, list[Column]]


@dataclass(eq=False)
class Section:
    """All the rows that stand under the same headers, on whatever sheet."""

    headers: tuple[str, ...]
    rows: list[Row] = field(default_factory=list)
    sides: list[SideColumns] = field(default_factory=list)  # of one row, once they are known
    is_own: bool = False  # the app wrote it
    letters: str | None = None  # by which its winners name each side, once that is worked out
    as_written: tuple[str, ...] = ()  # its headers, before "We" became "Al & Bo"

    @cached_property
    def columns(self) -> list[Column]:
        rows = [row.cells for row in self.rows if not row.lone_text]
        rows = rows or [row.cells for row in self.rows]
        keys, columns = Counter(map(name_key, self.headers)), []
        for at, (header, *cells) in enumerate(zip_longest(self.headers, *rows, fillvalue="")):
            filled = [cell for cell in cells if not is_absent(cell) and not is_ditto(cell)]
            is_clear = keys[name_key(header)] == 1 and re.search(r"\D", header)
            columns.append(Column(at, header, filled, header if is_clear else str(at + 1)))
        return columns

    def having(self, *roles: Role | None) -> list[Column]:
        return [column for column in self.columns if column.role in roles]

    @property
    def unknown_texts(self) -> list[Column]:
        return [column for column in self.having(None) if column.is_text]

    @property
    def unknown_figures(self) -> list[Column]:
        return [column for column in self.having(None) if column.is_figures]

    @cached_property
    def has_a_higher_second(self) -> bool:
        """Whether the second of two sides has more points in some row, as in "900-2100"."""
        first, second = (side[Role.POINTS][0] for side in self.sides)
        pairs = [(row.cell(first.at), row.cell(second.at)) for row in self.rows]
        if first.role is Role.BOTH:
            pairs = [(both[1], both[2]) for both in map(two_scores, first.cells) if both]
        return any((points_in(one) or 0) < (points_in(other) or 0) for one, other in pairs)

    @cached_property
    def opponents(self) -> int | None:
        """Which of a row's two sides they are, if the headers say."""
        columns = ([*side[Role.NAMES], *side[Role.POINTS]] for side in self.sides)
        are_against = [any(column.is_against for column in own) for own in columns]
        return are_against.index(True) if sorted(are_against) == [False, True] else None

    @property
    def may_hold_partners(self) -> list[Column]:
        """Unknown columns that follow one of single names, and whose cells may be names too."""
        unknown, found = self.unknown_texts, []
        for before, column in pairwise(self.columns):
            is_after_names = before.role is Role.NAMES or before in found
            if is_after_names and column in unknown and not before.holds_pairs:
                found.append(column)
        return [column for column in found if mostly(map(_may_be_a_name, column.cells))]


def _may_be_a_name(cell: str) -> bool:
    return cell[0].isupper() and not is_said(cell, "won") and not role_of(cell, exactly=True)

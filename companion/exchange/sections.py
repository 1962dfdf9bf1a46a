"""A file's rows under their headers, and the plain type of each column."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from itertools import groupby, pairwise, product, zip_longest

from companion.exchange.cells import (
    UNSAVED_FORMULA,
    is_a_letter,
    is_absent,
    is_ditto,
    names_in,
    points_in,
    two_scores,
)
from companion.exchange.headers import Role, has_word, is_said, role_of, side_named
from companion.exchange.questions import Questions, TableError, Topic, answer_key
from companion.exchange.rows import Row
from companion.model.roster import name_key, search_key
from companion.words.dates import readings
from scoring import Points

days_of = lru_cache(maxsize=4096)(readings)
_LEGEND = re.compile(r"([^:=]+?) ?[:=] ?(\D+)")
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
    def names_winners_by_initials(self) -> bool:
        """Whether each winner who is written as a letter has it for the initial of a side."""
        firsts = [column for side in self.sides for column in side[Role.NAMES][:1]]
        for row, column in product(self.rows, self.having(Role.WINNER)):
            initials = [search_key(row.cell(first.at))[:1] for first in firsts]
            winner = search_key(row.cell(column.at))
            if is_a_letter(winner) and winner[0] not in initials:
                return False
        return True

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


HeaderTest = Callable[[Row, Row | None, Section | None], bool]


def sections_of(
    rows: Sequence[Row], is_header: HeaderTest, left_out: list[TableError], apart: bool = False
) -> list[tuple[Row, Section]]:
    """Each row that is no header, with its section. Titles and hidden sheets go to `left_out`.
    With `apart`, a header that comes again begins a new section."""
    sections: dict[tuple[str, ...], Section] = {}
    placed = []
    for _, group in groupby(rows, lambda row: row.sheet):
        section, header, sheet, sides = None, None, list(group), dict[str, str]()
        for above, row, below in zip([None, *sheet], sheet, [*sheet[1:], None], strict=False):
            if legend := _LEGEND.fullmatch(row.lone_text):
                sides[name_key(legend[1])] = legend[2]
            if not row.number:
                left_out.append(TableError("hidden", sheet=row.sheet))
            elif is_header(row, below, section if section and section.headers else None):
                if header:
                    left_out.append(TableError("no_result", header.place))
                # New players' names may be written over their own columns only.
                before = section.headers if section and not header and not row.cell(0) else ()
                pairs = zip_longest(_with_sides_above(row, above), before, fillvalue="")
                headers = tuple(cell or earlier for cell, earlier in pairs)
                headers = _with_their_players(headers, below, sides)
                section, header = Section(headers), row
                section = section if apart else sections.setdefault(headers, section)
            elif not section and row.lone_text and not days_of(row.lone_text):
                left_out.append(TableError("no_result", row.place))
            else:
                section, header = section or sections.setdefault((), Section(())), None
                section.rows.append(row)
                placed.append((row, section))
    return placed


def _with_their_players(
    headers: tuple[str, ...], below: Row | None, sides: dict[str, str]
) -> tuple[str, ...]:
    """Under the line "We: Al & Bo", the points that are headed "We" are theirs."""
    named = list(headers)
    for at, header in enumerate(headers):
        is_over_points = below and points_in(below.cell(at)) is not None
        if is_over_points and role_of(header, exactly=True) is Role.NAMES:
            named[at] = sides.get(name_key(header), header)
    return tuple(named)


def _with_sides_above(header: Row, above: Row | None) -> Sequence[str]:
    """Returns the headers, each with the side's name that stands over it, as on a pad."""
    has_names = any(role_of(cell) is Role.NAMES for cell in header.cells)
    if not above or has_names or above.lone_text or any(map(points_in, above.cells)):
        return header.cells
    headers, side = [], ""
    for at, cell in enumerate(header.cells):
        side = above.cell(at) or side
        headers.append(f"{side} {cell}".strip() if cell and header.cells.count(cell) > 1 else cell)
    return headers


def is_header_of_results(row: Row, below: Row | None, section: Section | None) -> bool:
    """Whether it has known headers, or names over figures. Hands may be headed 1, 2 or 50, 90."""
    filled = {at: cell for at, cell in enumerate(row.cells) if cell}
    numbers = [points for points in map(points_in, filled.values()) if points is not None]
    if numbers and numbers[-1] >= LEAST_HIGH_SCORE:
        return False
    known = list(filter(None, (role_of(cell, exactly=True) for cell in filled.values())))
    if numbers:
        is_labels = len(numbers) > 1 and numbers == sorted(set(numbers)) and numbers[0] > 0
        is_new = not section or not section.rows or row.cells == section.headers
        return is_labels and is_new and Role.NAMES in known and not any(map(days_of, row.cells))
    if row.lone_text or any(map(days_of, filled.values())):
        return False
    over_figures = [
        at
        for at, cell in filled.items()
        if below and points_in(below.cell(at)) is not None and not is_absent(cell)
    ]
    if not section or not section.rows:
        return bool(known) or len(over_figures) > 1
    changed = [at for at, cell in filled.items() if (cell,) != section.headers[at : at + 1]]
    are_names = all(at in over_figures and filled[at][0].isupper() for at in changed)
    are_names = are_names and not any(is_said(cell, "won") for cell in filled.values())
    return are_names or (2 * len(known) > len(filled) and bool(over_figures))

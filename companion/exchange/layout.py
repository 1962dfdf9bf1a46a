"""Which rows of a table are results, and what each of its columns holds."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import islice
from math import inf

from companion.exchange.cells import points_in
from companion.exchange.headers import Role, is_header, role_of, side_number
from companion.exchange.rows import Row
from companion.words.dates import Order, readings

_ROWS_SAMPLED = 50


@dataclass
class Layout:
    """`roles` and the two answers may be corrected before the results are read."""

    headers: tuple[str, ...]
    rows: list[Row]
    roles: list[Role]
    order: Order | None = None
    short_games_count: bool = True  # those in which nobody reached the target

    def columns(self, role: Role) -> list[int]:
        """By the side that their headers name, if all do; else as they stand."""
        found = [at for at, own in enumerate(self.roles) if own is role]
        numbers = [side_number(self.headers[at]) for at in found]
        if None in numbers:
            return found
        return [at for _, at in sorted(zip(numbers, found, strict=True))]

    def example(self, column: int) -> str:
        return next(iter(_sample(self.rows, column)), "")


def layout_of(rows: list[Row]) -> Layout:
    header = next((row for row in rows[:_ROWS_SAMPLED] if is_header(row.cells)), None)
    if header:
        # A workbook's other sheets are read too, from where they have the same header.
        starts = {row.sheet: row.number for row in reversed(rows) if row.cells == header.cells}
        rows = [r for r in rows if r.number > starts.get(r.sheet, inf) and r.cells != header.cells]
    width = max((len(row.cells) for row in (*rows, header) if row), default=0)
    headers = (*(header.cells if header else ()), *[""] * width)[:width]
    roles = list(map(role_of, headers))
    has_scores = Role.SCORE in roles or Role.TOTAL in roles
    if Role.SCORE not in roles:
        roles = [Role.SCORE if role is Role.TOTAL else role for role in roles]

    def by_contents(at: int) -> Role:
        cells = _sample([row for row in rows[: 4 * _ROWS_SAMPLED] if len(row.cells) > 2], at)
        figures = _mostly(points_in(cell) is not None for cell in cells)
        if (
            header
            and headers[at]
            and not has_scores
            and figures
            and roles[at] in (None, Role.NAMES)
        ):
            return Role.OWN_SCORE
        if role := roles[at]:
            return role
        if (
            Role.DATE not in roles
            and not figures
            and _mostly(bool(readings(cell)) for cell in cells)
        ):
            return Role.DATE
        if header or not cells:
            return Role.IGNORED
        return Role.SCORE if figures else Role.NAMES

    return Layout(headers, rows, [by_contents(at) for at in range(width)])


def cell_at(row: Row, column: int) -> str:
    return row.cells[column] if column < len(row.cells) else ""


def _sample(rows: Iterable[Row], column: int) -> list[str]:
    return list(islice(filter(None, (cell_at(row, column) for row in rows)), _ROWS_SAMPLED))


def _mostly(answers: Iterable[bool]) -> bool:
    counts = Counter(answers)
    return counts[True] > counts[False]

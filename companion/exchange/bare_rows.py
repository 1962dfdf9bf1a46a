"""Rows with nothing but figures, which may be games or may sum up the rows above them."""

from collections import Counter
from functools import cache

from companion.exchange.cells import points_in
from companion.exchange.headers import Role
from companion.exchange.rows import Row
from companion.exchange.sections import Column, Section


class BareRows:
    """Follows the columns of points down a table."""

    def __init__(self) -> None:
        self._sums, self._since_a_total = Counter[Column](), Counter[Column]()
        self._counts = Counter[Column]()
        self._has_bare_games, self._closing_rows = False, cache(_closing_rows)
        self.stands_out = False  # whether the last row may be an average, a best or a difference

    def note(self, row: Row, section: Section, is_bare: bool, is_total: bool) -> bool:
        """Returns whether the row is a total, though it may have no label."""
        columns = [side[Role.POINTS][0] for side in section.sides]
        figures = {column: points_in(row.cell(column.at)) or 0 for column in columns}
        if is_bare and len(section.rows) > 2:
            sums = self._sums, self._since_a_total
            is_total |= any(figures.items() <= each.items() for each in sums)
        if is_total:
            self._since_a_total.clear()
            return True
        if is_bare:
            is_closing = row in self._closing_rows(section)
            self.stands_out = is_closing and not self._has_bare_games
            self.stands_out |= all(self._is_the_average(*each) for each in figures.items())
            self._has_bare_games |= not is_closing
        self._sums.update(figures)
        self._since_a_total.update(figures)
        self._counts.update(column for column in columns if figures[column])
        return False

    def _is_the_average(self, column: Column, figure: float) -> bool:
        count = self._counts[column]
        return count > 1 and abs(figure - self._sums[column] / count) <= 1


def _closing_rows(section: Section) -> set[Row]:
    """Those under the last date, in a table of several dates."""
    columns = section.having(Role.DATE)
    dated = [at for at, row in enumerate(section.rows) if any(row.cell(c.at) for c in columns)]
    return set(section.rows[dated[-1] + 1 :]) if len(dated) > 1 else set()

"""A file's sheets as one table, with one header and one figure to a cell."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import count, groupby, islice
from typing import NamedTuple

from companion.exchange.headers import Role, is_header, opening_minimums, plain, role_of, words_for
from companion.exchange.result_lines import number_in
from companion.exchange.rows import MOST_COLUMNS, Row
from companion.words.dates import readings

ROWS_SAMPLED = 50
DASHES = "-–—/"
_TWO_SCORES = re.compile(r"([-−]?\d[\d.,]*) ?(?:[xX×:/–—-]|a|to) ?([-−]?\d[\d.,]*)")


class Shaped(NamedTuple):
    headers: tuple[str, ...]  # as many as the widest row has cells
    rows: list[Row]
    unread: list[Row]  # a result from each sheet with other columns


def shaped(rows: list[Row]) -> Shaped:
    header = next((row for row in rows[:ROWS_SAMPLED] if is_header(row.cells)), None)
    unread: list[Row] = []
    if header:
        sheets, rows = [list(own) for _, own in groupby(rows, lambda row: row.sheet)], []
        for sheet in sheets:
            rows += (read := _under(header, sheet))
            dated = (r for r in sheet[:ROWS_SAMPLED] if any(map(readings, r.cells)) and r.cells[2:])
            unread += () if read else islice(dated, 1)
    width = max((len(row.cells) for row in (*rows, header) if row), default=0)
    headers = (*(header.cells if header else ()), *[""] * width)[:width]
    roles = list(map(role_of, headers))
    if roles.count(Role.HAND) == 1:
        rows = with_rounds_numbered(rows, roles.index(Role.HAND))
    for at in (at for at, role in enumerate(roles) if role in (Role.SCORE, Role.RESULT)):
        if roles.count(Role.SCORE) < 2 and mostly(map(_TWO_SCORES.fullmatch, sample(rows, at))):
            rows = [row._replace(cells=_split(row.cells, at)) for row in rows]
            return Shaped(_split(headers, at), rows, unread)
    return Shaped(headers, rows, unread)


def _split(cells: tuple[str, ...], at: int) -> tuple[str, ...]:
    """Makes two cells of `3100 x 2300`. Anything else stands in both."""
    found = _TWO_SCORES.fullmatch("".join(cells[at : at + 1]))
    return (*cells[:at], *(found.groups() if found else cells[at : at + 1] * 2), *cells[at + 1 :])


def with_rounds_numbered(rows: list[Row], at: int) -> list[Row]:
    labels = opening_minimums({number_in(cell_at(row, at)) for row in rows} - {0})
    numbers = {label: str(number) for number, label in enumerate(labels, 1)}
    return [
        row._replace(cells=(*row.cells[:at], number, *row.cells[at + 1 :]))
        if (number := numbers.get(number_in(cell_at(row, at))))
        else row
        for row in rows
    ]


def _under(header: Row, sheet: list[Row]) -> list[Row]:
    """Its rows in the order of this header's columns, if it has all of those that matter."""
    own = next((row for row in sheet[:ROWS_SAMPLED] if is_header(row.cells)), None)
    if not own:
        return []
    rows = [row for row in sheet if row.number > own.number]
    if own.cells == header.cells:
        return rows
    places = dict(zip(_numbered(own.cells), count()))
    wanted = _numbered(header.cells)
    if any(name not in places and role_of(name[0]) is not Role.IGNORED for name in wanted):
        return []
    # A column that the header lacks could be a third side.
    others = (role_of(name) for name, _ in places.keys() - set(wanted))
    has_scores = Role.SCORE in map(role_of, header.cells)
    if any(role in (Role.NAMES, Role.SCORE) or not (role or has_scores) for role in others):
        return []
    columns = [places.get(name, MOST_COLUMNS) for name in wanted]
    moved = (row._replace(cells=tuple(cell_at(row, at) for at in columns)) for row in rows)
    return [row for row in moved if any(row.cells)]


def _numbered(headers: Sequence[str]) -> list[tuple[str, int]]:
    """Each with how often it has stood before."""
    names = list(map(plain, headers))
    return [(name, names[:at].count(name)) for at, name in enumerate(names)]


def cell_at(row: Row, column: int) -> str:
    return row.cells[column] if column < len(row.cells) else ""


def sat_out(cell: str) -> bool:
    """Whether it stands where a side that did not play has no points."""
    if cell[-1:].isdigit():
        return False
    return not cell.strip(DASHES + "xX") or plain(cell) in words_for("said.absent")


def sample(rows: Iterable[Row], column: int) -> list[str]:
    cells = (cell for row in rows if not sat_out(cell := cell_at(row, column)))
    return list(islice(cells, ROWS_SAMPLED))


def mostly(answers: Iterable[object]) -> bool:
    counts = Counter(map(bool, answers))
    return counts[True] > counts[False]

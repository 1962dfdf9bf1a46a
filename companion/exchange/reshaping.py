"""Makes an ordinary table of results that stand sideways, or in lines of text."""

import re
from collections.abc import Sequence
from itertools import dropwhile, zip_longest

from companion.exchange.cells import is_absent, points_in, two_scores, without_unit
from companion.exchange.days import names_a_day
from companion.exchange.headers import Role, role_of
from companion.exchange.rows import MOST_COLUMNS, Row
from companion.exchange.sections import mostly
from companion.exchange.written_lines import scores_on, table_of_lines


def as_a_table(rows: Sequence[Row]) -> Sequence[Row]:
    return table_of_lines(rows) or _upright(_divided_at_gaps(rows))


def _upright(rows: Sequence[Row]) -> Sequence[Row]:
    """A file that is one table with a column for each date is read with its columns as rows."""
    table = list(dropwhile(lambda row: row.lone_text, rows)) if len(rows) <= MOST_COLUMNS else []
    if len(table) < 2 or len({row.sheet for row in rows}) > 1:
        return rows
    are_days = [names_a_day(cell) and points_in(cell) is None for cell in table[0].cells]
    are_over_points = any(points_in(cell) for cell in table[1].cells[1:])
    if are_days[0] or not mostly(are_days[1:]) or sum(are_days) < 2 or not are_over_points:
        return rows
    first, last = table[0].number, table[-1].number
    columns = enumerate(zip_longest(*(row.cells for row in table), fillvalue=""))
    turned = (
        Row(first + at, cells, label=f"{first}-{last} ({cells[0] or at + 1})")
        for at, cells in columns
    )
    return [*rows[: -len(table)], *(row for row in turned if any(row.cells))]


def _divided_at_gaps(rows: Sequence[Row]) -> Sequence[Row]:
    """Divides columns that are lined up with spaces. A blank leaves its row's figures in doubt."""
    if any(len(row.cells) > 1 for row in rows):
        return rows
    divided = [tuple(re.split(" {2,}", row.cells[0])) for row in rows]
    results = [cells for cells in divided if len(cells) > 1 and any(map(_holds_points, cells))]
    width = max(map(len, results), default=0)
    if not 0 < width <= MOST_COLUMNS:
        return rows
    are_figures = all(_holds_points(cell) or is_absent(cell) for own in results for cell in own[1:])
    may_lack_a_corner = are_figures and mostly(_is_a_date_or_a_number(own[0]) for own in results)
    table, at_the_top = [], set(divided[: divided.index(results[0])])
    for row, cells in zip(rows, divided, strict=True):
        may_be_names = may_lack_a_corner and len(cells) == width - 1 > 1
        may_be_names = may_be_names and all(map(_may_be_a_side, cells))
        if len(cells) == width:
            table.append(row._replace(cells=cells))
        elif may_be_names and cells in at_the_top:
            table.append(row._replace(cells=("", *cells)))
        else:  # further down, new names cannot be told from a remark
            is_in_doubt = may_be_names or _may_be_a_result(row.cells[0], cells)
            table.append(row._replace(fault="one_cell" if is_in_doubt else ""))
    return table


def _may_be_a_result(line: str, cells: Sequence[str]) -> bool:
    scores = len(scores_on(line))
    return scores > 1 or (len(cells) > 1 and scores > 0) or any(map(_holds_points, cells[1:]))


def _holds_points(cell: str) -> bool:
    return points_in(without_unit(cell)) is not None or bool(two_scores(cell))


def _is_a_date_or_a_number(cell: str) -> bool:
    """Such as "3", or "Hand 3"."""
    is_numbered = cell.isdecimal() and len(cell) <= 2
    return names_a_day(cell) or is_numbered or role_of(cell, exactly=True) in (Role.HAND, Role.GAME)


def _may_be_a_side(header: str) -> bool:
    return not re.search(r"\d|[!?]$|\w\w\.$", header) and role_of(header) in (None, Role.NAMES)

"""Finds a file's header rows, and puts every other row under its own."""

from collections.abc import Callable, Sequence
from itertools import groupby, zip_longest

from companion.exchange.cells import is_absent, points_in
from companion.exchange.headers import Role, is_said, role_of
from companion.exchange.legends import (
    changes_partners,
    sides_named_at_the_foot,
    sides_named_in,
    with_new_partners,
    with_their_players,
)
from companion.exchange.questions import TableError
from companion.exchange.rows import Row
from companion.exchange.sections import LEAST_HIGH_SCORE, Section, days_of

HeaderTest = Callable[[Row, Row | None, Section | None], bool]


def sections_of(
    rows: Sequence[Row], is_header: HeaderTest, left_out: list[TableError], apart: bool = False
) -> list[tuple[Row, Section]]:
    """Each row that is no header, with its section. Titles and hidden sheets go to `left_out`.
    With `apart`, a header that comes again begins a new section."""
    sections: dict[tuple[str, ...], Section] = {}
    placed = []
    for _, group in groupby(rows, lambda row: row.sheet):
        section, header, sheet = None, None, list(group)
        sides = sides_named_at_the_foot(sheet)
        for above, row, below in zip([None, *sheet], sheet, [*sheet[1:], None], strict=False):
            legend = sides_named_in(row)
            if sides or not (section and section.headers):  # between pads, it may be either's
                sides |= legend
            if not row.number:
                left_out.append(TableError("hidden", sheet=row.sheet))
            elif changes_partners(legend.keys() & sides.keys(), row, below, section):
                left_out.append(TableError("no_result", row.place))
            elif is_header(row, below, section if section and section.headers else None):
                if header:
                    left_out.append(TableError("no_result", header.place))
                # New players' names may be written over their own columns only.
                before = section.headers if section and not header and not row.cell(0) else ()
                pairs = zip_longest(_with_sides_above(row, above), before, fillvalue="")
                headers = tuple(cell or earlier for cell, earlier in pairs)
                named = with_their_players(headers, below, sides)
                section, header = Section(named, as_written=headers), row
                section = section if apart else sections.setdefault(named, section)
            elif not section and row.lone_text and not days_of(row.lone_text):
                left_out.append(TableError("no_result", row.place))
            else:
                section, header = section or sections.setdefault((), Section(())), None
                if sides and not row.lone_text:
                    section = with_new_partners(section, sides, sections)
                section.rows.append(row)
                placed.append((row, section))
    return placed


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

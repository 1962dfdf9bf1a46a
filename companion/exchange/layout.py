"""Which rows of a table are results, and what each of its columns holds."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import count, groupby, islice

from companion.exchange.cells import points_in
from companion.exchange.headers import Role, is_header, plain, role_of, side_number
from companion.exchange.rows import MOST_COLUMNS, Row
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
    unread: list[Row] = field(default_factory=list)  # a result from each sheet with other columns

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
    unread: list[Row] = []
    if header:
        sheets, rows = [list(own) for _, own in groupby(rows, lambda row: row.sheet)], []
        for sheet in sheets:
            rows += (read := _under(header, sheet))
            dated = (
                r for r in sheet[:_ROWS_SAMPLED] if any(map(readings, r.cells)) and r.cells[2:]
            )
            unread += () if read else islice(dated, 1)
    width = max((len(row.cells) for row in (*rows, header) if row), default=0)
    headers = (*(header.cells if header else ()), *[""] * width)[:width]
    roles = list(map(role_of, headers))
    has_scores = Role.SCORE in roles or Role.TOTAL in roles
    if Role.SCORE not in roles:
        whole = {Role.TOTAL: Role.SCORE, Role.BASE: Role.IGNORED}
        roles = [role and whole.get(role, role) for role in roles]

    if roles.count(Role.NAMES) == 1 and Role.WINNER in roles and roles.count(Role.SCORE) == 2:
        roles[roles.index(Role.WINNER)] = Role.NAMES  # beside the losers
    first_rows = [row for row in rows[: 4 * _ROWS_SAMPLED] if len(row.cells) > 2]
    samples = [_sample(first_rows, at) for at in range(width)]
    of_figures = [_mostly(points_in(cell) is not None for cell in cells) for cells in samples]
    has_names = (Role.NAMES, False) in zip(roles, of_figures, strict=True)

    def by_contents(at: int) -> Role:
        cells, figures = samples[at], of_figures[at]
        if (
            header
            and headers[at]
            and not has_scores
            and figures
            and roles[at] in (None, Role.NAMES)
        ):
            return Role.OWN_SCORE
        if roles[at] is Role.NAMES and figures and has_names:
            return Role.IGNORED  # such as "Books Team 1"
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

    layout = Layout(headers, rows, [by_contents(at) for at in range(width)], unread=unread)
    # With a column for each hand, only the totals are read.
    if layout.roles.count(Role.HAND) > 1 or _has_a_clubs_rounds(layout):
        layout.roles = [Role.IGNORED if role is Role.HAND else role for role in layout.roles]
    return layout


def _under(header: Row, sheet: list[Row]) -> list[Row]:
    """Its rows in the order of this header's columns, if it has all of those that matter."""
    own = next((row for row in sheet[:_ROWS_SAMPLED] if is_header(row.cells)), None)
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


def _has_a_clubs_rounds(layout: Layout) -> bool:
    """A game's later hands have the names of its first; a club's later rounds have others."""
    if Role.HAND not in layout.roles or {Role.GAME, Role.TOTAL} & set(layout.roles):
        return False
    at, columns = layout.roles.index(Role.HAND), layout.columns(Role.NAMES)
    dates, day = layout.columns(Role.DATE), ""
    met, is_new = set[tuple[frozenset[str], float]](), []
    for row in layout.rows[: 4 * _ROWS_SAMPLED]:
        names = frozenset(filter(None, (plain(cell_at(row, column)) for column in columns)))
        if dates and cell_at(row, dates[0]) not in ("", day):
            day, met = cell_at(row, dates[0]), set()
        if (number := points_in(cell_at(row, at)) or 0) > 1:
            is_new.append(bool(names) and (names, number - 1) not in met)
        met.add((names, number))
    return _mostly(is_new)


def cell_at(row: Row, column: int) -> str:
    return row.cells[column] if column < len(row.cells) else ""


def _sample(rows: Iterable[Row], column: int) -> list[str]:
    return list(islice(filter(None, (cell_at(row, column) for row in rows)), _ROWS_SAMPLED))


def _mostly(answers: Iterable[bool]) -> bool:
    counts = Counter(answers)
    return counts[True] > counts[False]

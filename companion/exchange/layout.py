"""Which rows of a table are results, and what each of its columns holds."""

import re
from dataclasses import dataclass, field

from companion.exchange.cells import points_in
from companion.exchange.headers import Role, plain, role_of, side_named, side_number, words_for
from companion.exchange.rows import Row
from companion.exchange.shaping import ROWS_SAMPLED, cell_at, mostly, sample, shaped
from companion.exchange.total_columns import roles_beside_totals
from companion.model.values import ID_PATTERN
from companion.words.dates import Order, readings


@dataclass
class Layout:
    """`roles` and the answers may be corrected before the results are read."""

    headers: tuple[str, ...]
    rows: list[Row]
    roles: list[Role]
    order: Order | None = None
    running_totals: bool | None = None  # rather than each hand's points
    rows_are_hands: bool | None = None  # though no column numbers them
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
        return next(iter(sample(self.rows, column)), "")

    def unused_figures(self) -> list[str]:
        """The headers of columns that are not read, though they may hold points."""
        likely = (None, Role.NAMES, Role.SCORE, Role.BASE)
        kinds_read = {role_of(self.headers[at]) for at in self.columns(Role.SCORE)}
        return [
            header
            for at, header in enumerate(self.headers)
            if self.roles[at] is Role.IGNORED
            and header
            and role_of(header) in (*likely, *kinds_read & {Role.HAND})
            and any(points_in(cell) is not None for cell in sample(self.rows, at))
        ]

    def lacks_totals(self) -> bool:
        """Hands in columns may be each hand's points or running totals, so they are not added."""
        has_points = Role.SCORE in self.roles or Role.OWN_SCORE in self.roles
        return not has_points and list(map(role_of, self.headers)).count(Role.HAND) > 1

    def may_be_hands(self) -> bool:
        """Whether its rows, which have every side and no number, could be hands."""
        return Role.HAND not in self.roles and self.roles.count(Role.SCORE) != 1

    def round_column(self) -> int | None:
        """One that could number a game's hands, or a night's games."""
        roles = list(map(role_of, self.headers))
        is_plain = roles.count(Role.HAND) != 1 or {Role.GAME, Role.TOTAL} & set(self.roles)
        return None if is_plain else roles.index(Role.HAND)


def layout_of(rows: list[Row]) -> Layout:
    headers, rows, unread = shaped(rows)
    width, has_header = len(headers), any(headers)
    roles = list(map(role_of, headers))
    if roles.count(Role.RESULT) == 2 and Role.SCORE not in roles:
        roles = [Role.SCORE if role is Role.RESULT else role for role in roles]
    has_scores = Role.SCORE in roles or Role.TOTAL in roles
    if Role.SCORE not in roles and Role.TOTAL in roles:
        whole = {Role.TOTAL: Role.SCORE, Role.BASE: Role.IGNORED}
        roles = [role and whole.get(role, role) for role in roles]

    if roles.count(Role.NAMES) == 1 and Role.WINNER in roles and roles.count(Role.SCORE) == 2:
        roles[roles.index(Role.WINNER)] = Role.NAMES  # beside the losers
    first_rows = [row for row in rows[: 4 * ROWS_SAMPLED] if len(row.cells) > 2]
    samples = [sample(first_rows, at) for at in range(width)]
    of_figures = [mostly(points_in(cell) is not None for cell in cells) for cells in samples]
    has_names = (Role.NAMES, False) in zip(roles, of_figures, strict=True)

    def by_contents(at: int) -> Role:
        cells, figures = samples[at], of_figures[at]
        if headers[at] and not has_scores and figures and roles[at] in (None, Role.NAMES):
            return Role.OWN_SCORE
        if roles[at] is Role.SCORE and not has_names and _names_a_side(headers[at]):
            return Role.OWN_SCORE  # such as "Anna points"
        if roles[at] is Role.NAMES and figures and has_names:
            return Role.IGNORED  # such as "Books Team 1"
        if roles[at] is Role.TABLE and figures:
            return Role.IGNORED  # a club's table number
        if roles[at] is Role.GAME and Role.RULES not in roles and _are_titles(cells):
            return Role.RULES  # which game, rather than its number
        if role := roles[at]:
            return role
        if (
            Role.DATE not in roles
            and not figures
            and mostly(bool(readings(cell)) for cell in cells)
        ):
            return Role.DATE
        if has_header or not cells:
            return Role.IGNORED
        return Role.SCORE if figures else Role.NAMES

    layout = Layout(headers, rows, [by_contents(at) for at in range(width)], unread=unread)
    for at in _nicknames(layout):
        layout.roles[at] = Role.IGNORED
    if not any(re.fullmatch(ID_PATTERN, layout.example(at)) for at in layout.columns(Role.GAME)):
        for at, role in roles_beside_totals(layout.columns, first_rows).items():
            layout.roles[at] = role
    # With a column for each hand, only the totals are read.
    if layout.roles.count(Role.HAND) > 1 or _has_a_clubs_rounds(layout):
        layout.roles = [Role.IGNORED if role is Role.HAND else role for role in layout.roles]
    return layout


def _nicknames(layout: Layout) -> list[int]:
    """The columns of teams' names, where others have their players."""
    names, sides = layout.columns(Role.NAMES), layout.roles.count(Role.SCORE)
    teams = [at for at in names if words_for("header.team") & {*plain(layout.headers[at]).split()}]
    others = [at for at in names if at not in teams]
    return teams if len(teams) == sides and others and not len(others) % max(1, sides) else []


def _are_titles(cells: list[str]) -> bool:
    return mostly(len(cell) > 3 and not any(map(str.isdigit, cell)) for cell in cells)


def _names_a_side(header: str) -> bool:
    name = side_named(header)
    return name != header and len(name) > 1 and role_of(name) in (None, Role.NAMES)


def _has_a_clubs_rounds(layout: Layout) -> bool:
    """A game's later hands have the names of its first; a club's later rounds have others."""
    if Role.HAND not in layout.roles or {Role.GAME, Role.TOTAL} & set(layout.roles):
        return False
    at, columns = layout.roles.index(Role.HAND), layout.columns(Role.NAMES)
    dates, day = layout.columns(Role.DATE), ""
    met, is_new = set[tuple[frozenset[str], float]](), []
    for row in layout.rows[: 4 * ROWS_SAMPLED]:
        names = frozenset(filter(None, (plain(cell_at(row, column)) for column in columns)))
        if dates and cell_at(row, dates[0]) not in ("", day):
            day, met = cell_at(row, dates[0]), set()
        if (number := points_in(cell_at(row, at)) or 0) > 1:
            is_new.append(bool(names) and (names, number - 1) not in met)
        met.add((names, number))
    # Several tables with no second round are a club's first.
    return mostly(is_new) if is_new else len(met) > 1

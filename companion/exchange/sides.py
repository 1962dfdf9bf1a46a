"""Which of a table's columns belong to which side, once they have their roles."""

from companion.exchange.cells import two_sides
from companion.exchange.headers import Role, has_word, words_of
from companion.exchange.questions import TableError
from companion.exchange.sections import Column, Section, SideColumns, mostly

_OF_A_SIDE = (Role.NAMES, Role.SURNAME, Role.BASE, Role.TOTAL, Role.VICTORY)


def points_of_each_side(section: Section) -> list[Column]:
    """Returns a column for each side that one row holds."""
    points = section.having(Role.POINTS, Role.PLAYER)
    return points or section.having(Role.BOTH) * 2 or section.having(Role.ROUND)[:1]


def _once_a_side(section: Section, role: Role) -> list[Column]:
    """Returns the columns of that role; twice, a lone one that has "Al vs Bo"."""
    columns = section.having(role)
    is_lone = role is Role.NAMES and len(columns) == 1 and len(points_of_each_side(section)) == 2
    return columns * 2 if is_lone and mostly(map(two_sides, columns[0].cells)) else columns


def makes_sides(section: Section) -> bool:
    """Whether the points are written in one way, and each side has as many names."""
    ways = {c.role for c in section.having(Role.POINTS, Role.PLAYER, Role.BOTH, Role.ROUND)}
    sides, names = len(points_of_each_side(section)), len(_once_a_side(section, Role.NAMES))
    if len(ways) != 1 or len(section.having(Role.BOTH)) > 1:
        return False
    if Role.PLAYER in ways:
        return sides > 1 and not names
    return names > 0 and names % sides == 0


def sides_of(section: Section) -> list[SideColumns]:
    anchors = points_of_each_side(section)
    if not makes_sides(section):
        raise TableError("columns", names=len(section.having(Role.NAMES)), scores=len(anchors))
    sides: list[SideColumns] = [{Role.POINTS: [anchor]} for anchor in anchors]
    for role in _OF_A_SIDE:
        columns = _once_a_side(section, role)
        if len(columns) % len(anchors) and role in (Role.BASE, Role.SURNAME):
            raise TableError("uneven", header=columns[0].header, sides=len(anchors))
        for side, share in zip(sides, _shared_out(columns, anchors), strict=True):
            side[role] = share
    return sorted(sides, key=lambda side: (side[Role.NAMES] or side[Role.POINTS])[0].at)


def _shared_out(columns: list[Column], anchors: list[Column]) -> list[list[Column]]:
    """For each side's column of points, its share of these: those whose headers have its own
    word, as "Away team" has that of "Away score", or "North" of "NS"; or else the next few, with
    the opponents last."""
    size, left_over = divmod(len(columns), len(anchors))
    words = [_stems(anchor) for anchor in anchors]
    common = set.intersection(*words)

    def goes_with(column: Column, own: set[str]) -> bool:
        initials = "".join(word for word in own if len(word) <= 2)
        is_initial = len(_stems(column)) == 1 and min(_stems(column))[0] in initials
        return is_initial or not own.isdisjoint(_stems(column))

    shares = [[c for c in columns if goes_with(c, own - common)] for own in words]
    if {len(share) for share in shares} == {size} and len(set().union(*shares)) == len(columns):
        return shares
    places = list(range(len(anchors)))
    are_in_turns = any(anchors[0].at < column.at < anchors[-1].at for column in columns)
    both_tell = any(map(_is_against, anchors)) and any(map(_is_against, columns))
    if len(anchors) == 2 and both_tell and not are_in_turns:
        columns = sorted(columns, key=_is_against)
        places.sort(key=lambda at: _is_against(anchors[at]))
    return [[] if left_over else columns[at * size :][:size] for at in places]


def _is_against(column: Column) -> bool:
    return has_word(column.header, "against")


def _stems(column: Column) -> set[str]:
    """So that "Loser" and "Losing score" have one in common."""
    return {word[:3] for word in words_of(column.header)}

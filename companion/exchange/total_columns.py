"""A Total beside the points may run on from row to row, or add up its own row."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from companion.exchange.cells import points_in
from companion.exchange.headers import Role, plain
from companion.exchange.rows import Row
from companion.exchange.shaping import cell_at


class _Side(NamedTuple):
    names: Sequence[int]
    parts: Sequence[int]
    total: int


def roles_beside_totals(
    columns: Callable[[Role], list[int]], rows: Sequence[Row]
) -> dict[int, Role]:
    """The roles to change: a total that does not run on is its row's score."""
    names, totals, scores, bases = map(columns, (Role.NAMES, Role.TOTAL, Role.SCORE, Role.BASE))
    count = len(totals)
    is_of_all_sides = count == 1 < len(names) == len(scores)
    if not (count and scores) or is_of_all_sides or len(scores) % count or len(names) % count:
        return {}

    def share(of_all: list[int], side: int) -> list[int]:
        size = len(of_all) // count
        return of_all[side * size :][:size]

    sides = [
        _Side(share(names, side), share(scores, side) + share(bases, side), total)
        for side, total in enumerate(totals)
    ]
    if _runs_on(rows, sides):
        return {}
    if len(scores) == count and _adds_up(rows, sides):
        return dict.fromkeys(totals, Role.IGNORED)
    return dict.fromkeys(scores + bases, Role.IGNORED) | dict.fromkeys(totals, Role.SCORE)


def _runs_on(rows: Sequence[Row], sides: Sequence[_Side]) -> bool:
    """Whether more totals go on from a side's last one than are neither that nor their row's."""
    going_on = others = 0
    for side in sides:
        last, name = dict[str, float](), ""
        for row in rows:
            name = " ".join(plain(cell_at(row, at)) for at in side.names).strip() or name
            if (total := points_in(cell_at(row, side.total))) is not None:
                rest = total - sum(points_in(cell_at(row, at)) or 0 for at in side.parts)
                going_on += rest == last.get(name) != 0
                others += rest not in (0, last.get(name, rest))
                last[name] = total
    return going_on > others


def _adds_up(rows: Sequence[Row], sides: Sequence[_Side]) -> bool:
    """Whether each total is the sum of the parts beside it."""
    return all(
        points_in(cell_at(row, side.total))
        in (None, sum(points_in(cell_at(row, at)) or 0 for at in side.parts))
        for side in sides
        for row in rows
    )

"""A season's earlier nights, typed or pasted: on each line a player or pair, then scores."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from companion.exchange.cells import points_in
from companion.exchange.entry_list import EntryError, names_in
from companion.exchange.headers import Role, role_of
from companion.exchange.rows import Row, Trouble, rows_of_text
from companion.exchange.shaping import cell_at, sat_out
from companion.history.work import finish
from companion.model.nights import MOST_NIGHTS
from companion.model.roster import person_key
from companion.words.dates import month_of
from scoring import Points


class EarlierNights(NamedTuple):
    scores: dict[str, list[Points]]  # by name
    unused: list[str]  # the headers of columns that are no nights


class _Line(NamedTuple):
    row: Row
    names: list[str]
    scores: list[Points]


def read_earlier(text: str, most: int) -> EarlierNights:
    """Raises `EntryError`, for a score beyond `most` too, or `InputError`."""
    try:
        rows = finish(rows_of_text(text)) if text.strip() else []
    except Trouble:
        raise _refusal(Row(1, (text.splitlines()[0],))) from None
    header = rows.pop(0).cells if rows and _is_header(rows[0].cells) else ()
    others = {at for at, cell in enumerate(header) if cell and not _is_a_night(cell)}
    lines = [_line(row, others) for row in rows]
    if not header:
        _drop_totals(lines)
    spelt, scores = dict[str, str](), dict[str, list[Points]]()
    for line in (line for line in lines if line.scores):
        for name in line.names:
            own = scores.setdefault(spelt.setdefault(person_key(name), name), [])
            own += line.scores
            if len(own) > MOST_NIGHTS or any(abs(score) > most for score in own):
                raise _refusal(line.row)
    if lines and not scores:
        raise _refusal(lines[0].row)
    figures = (at for at in others if any(points_in(cell_at(r, at)) is not None for r in rows))
    return EarlierNights(scores, [header[at] for at in sorted(figures)])


def _is_header(cells: Sequence[str]) -> bool:
    is_figure = [points_in(cell) is not None for cell in cells]
    return not cells[0] or Role.NAMES in map(role_of, cells) or not any(is_figure)


def _is_a_night(header: str) -> bool:
    """A date, or a night's number."""
    words = "".join(c if c.isalpha() else " " for c in header.casefold()).split()
    is_numbered = role_of(header) in (Role.EVENING, Role.HAND, Role.GAME, Role.DATE)
    return any(map(str.isdigit, header)) and (is_numbered or all(map(month_of, words)))


def _line(row: Row, others: set[int]) -> _Line:
    """Figures before the names are places."""
    names, scores = list[str](), list[Points]()
    for at, cell in enumerate(row.cells):
        if sat_out(cell):
            continue
        if (points := points_in(cell)) is not None:
            scores += [points] if names and at not in others else []
        elif not scores and cell[0].isalpha() and not cell.split()[-1].isdigit():
            names += names_in(cell, 2)
        elif at not in others:
            raise _refusal(row)
    if len(names) not in (1, 2):
        raise _refusal(row)
    return _Line(row, names, scores)


def _drop_totals(lines: list[_Line]) -> None:
    """With no header, a last figure that mostly adds up the others is a total."""
    telling = [line for line in lines if line.scores[2:]]
    if 2 * sum(map(_adds_up, telling)) > len(telling):
        for line in (line for line in lines if line.scores):
            if not _adds_up(line):
                raise EntryError("total", line=line.row.number)
            line.scores.pop()


def _adds_up(line: _Line) -> bool:
    return sum(line.scores[:-1]) == line.scores[-1]


def _refusal(row: Row) -> EntryError:
    return EntryError("scores", line=row.number, text="; ".join(row.cells)[:80])


def written_earlier(title: str, earlier: Iterable[tuple[str, Sequence[Points]]]) -> str:
    """Under a header, so that no last score is taken for a total."""
    rows = [[name, *map(str, scores)] for name, scores in earlier]
    header = [title, *map(str, range(1, max(map(len, rows), default=0)))]
    return "\n".join("; ".join(row) for row in (header, *rows)) if rows else ""

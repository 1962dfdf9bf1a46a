"""A season's earlier nights, typed or pasted: on each line a player or pair, then scores."""

from collections.abc import Container, Iterable, Sequence
from datetime import date
from itertools import accumulate, zip_longest
from typing import NamedTuple

from companion.exchange.cells import points_in
from companion.exchange.entry_list import EntryError, names_in
from companion.exchange.headers import Role, plain, role_of, words_for
from companion.exchange.rows import Row, Trouble, rows_of_text
from companion.exchange.shaping import cell_at, sat_out
from companion.history.work import finish
from companion.model.roster import person_key
from companion.words.dates import month_of, readings
from scoring import Points

Scores = list[Points | None]  # night by night
_LONGEST_ORDINAL = 2  # the letters of G1, 1ª or 2nd


class EarlierNights(NamedTuple):
    scores: dict[str, Scores]  # by name
    unused: list[str]  # the headers of columns that are no nights
    is_one_total: bool


class _Line(NamedTuple):
    row: Row
    names: list[str]
    scores: Scores


def read_earlier(
    text: str, most: int, known: Container[str], held: Sequence[date] = ()
) -> EarlierNights:
    """Raises `EntryError` or `InputError`. With no header to go by, `most` is the highest score.

    `known` are the `person_key`s of the players, and `held` the days of the app's own nights.
    """
    try:
        rows = finish(rows_of_text(text)) if text.strip() else []
    except Trouble:
        raise _refusal(Row(1, (text.splitlines()[0],))) from None
    at = next((at for at, row in enumerate(rows[:3]) if _is_header(row.cells)), -1)
    header, rows = rows[at].cells if at >= 0 else (), rows[at + 1 :]
    rows = [row for row in rows if not _is_a_summary(row)]
    if header:
        # A figure with nothing over it is one more night.
        width = max((len(row.cells) for row in rows), default=0)
        more = range(len(header), width)
        header = (*header, *map(str, more))
    if not (nights := _night_columns(header)) and header:
        raise EntryError("no_nights")
    nights = [at for at in nights if not any(_is_on(header[at], day) for day in held)]
    lines = [_line(row, header, nights, known) for row in rows]
    if not header:
        _drop_totals(lines)
        _refuse_worked_out_figures(lines)
    spelt, scores, first = dict[str, str](), dict[str, Scores](), dict[str, int]()
    for line in lines:
        if not header and any(abs(score or 0) > most for score in line.scores):
            raise EntryError("too_high", line=line.row.number, limit=most)
        for name in (spelt.setdefault(person_key(name), name) for name in line.names):
            pairs = list(zip_longest(scores.get(name, ()), line.scores))
            if any(None not in pair for pair in pairs):
                raise EntryError("twice", name=name, first=first[name], line=line.row.number)
            scores[name] = [new if old is None else old for old, new in pairs]
            first[name] = line.row.number
    scores = {name: own for name, own in scores.items() if set(own) - {None}}
    if lines and not scores:
        raise _refusal(lines[0].row)
    others = (at for at, cell in enumerate(header) if cell and at not in nights)
    unused = [header[at] for at in others if any(points_in(cell_at(r, at)) for r in rows)]
    return EarlierNights(scores, unused, any(not _is_a_night(header[at]) for at in nights))


def _is_header(cells: Sequence[str]) -> bool:
    has_figures = any(points_in(cell) is not None for cell in cells)
    has_words = any(cell[:1].isalpha() and not sat_out(cell) for cell in cells)
    is_named = Role.NAMES in map(role_of, cells) or (
        not has_figures and any(map(_is_a_night, cells))
    )
    return len(cells) > 1 and (is_named or not has_words)


def _is_a_summary(row: Row) -> bool:
    return plain(next(filter(None, row.cells))) in words_for("header.total") | words_for(
        "said.no_game"
    )


def _night_columns(header: Sequence[str]) -> list[int]:
    """With no column for each night, the standings so far count as one."""
    roles = list(map(role_of, header))
    so_far = [roles.index(role) for role in (Role.VICTORY, Role.TOTAL, Role.SCORE) if role in roles]
    return [at for at, cell in enumerate(header) if _is_a_night(cell)] or so_far[:1]


def _is_a_night(header: str) -> bool:
    """A date, or a night's number."""
    words = "".join(c if c.isalpha() else " " for c in header.casefold()).split()
    role = role_of(header)
    is_short = role is None and all(month_of(w) or len(w) <= _LONGEST_ORDINAL for w in words)
    is_numbered = role in (Role.EVENING, Role.HAND, Role.GAME, Role.DATE) or not words
    is_numbered |= not words_for("header.evening").isdisjoint(words)
    return any(map(str.isdigit, header)) and (is_numbered or is_short)


def _is_on(header: str, day: date) -> bool:
    """A header may leave the year out."""
    written = (header, f"{header}/{day.year}", f"{header} {day.year}")
    return any(day in readings(text).values() for text in written)


def _line(row: Row, header: Sequence[str], nights: list[int], known: Container[str]) -> _Line:
    named = [at for at, c in enumerate(row.cells) if c[:1].isalpha() and not sat_out(c)]
    if header:
        named = [at for at in named if at < min(nights, default=len(header))]
    cells = [_unmarked(row.cells[at]) for at in named]
    if any(plain(cell) in words_for("header.surname") for cell in header):
        cells = [" ".join(cells)]
    names = [name for cell in cells for name in _people(cell, known)]
    if len(names) not in (1, 2) or any(name.split()[-1].isdigit() for name in names):
        raise _refusal(row)
    columns = nights if header else range(named[-1] + 1, len(row.cells))
    written = [cell_at(row, at) for at in columns]
    if any(points_in(cell) is None and not sat_out(cell) for cell in written):
        raise _refusal(row)
    return _Line(row, names, list(map(points_in, written)))


def _unmarked(cell: str) -> str:
    """The app's own standings have marks after some names."""
    name, _, marks = cell.partition(" (")
    known = words_for("club.withdrawn") | words_for("club.penalised")
    return name if marks and known.issuperset(map(plain, marks.split(","))) else cell


def _people(cell: str, known: Container[str]) -> list[str]:
    """`Anna-Bruno` is a pair if both play here; `Anna-Maria` may be one."""
    parts = [part.strip() for part in cell.split("-")]
    is_pair = person_key(cell) not in known and all(person_key(part) in known for part in parts)
    return parts if is_pair else names_in(cell, 2)


def _drop_totals(lines: list[_Line]) -> None:
    """With no header, a last figure that mostly adds up the others is a total."""
    telling = [line for line in lines if line.scores[2:]]
    if 2 * sum(map(_adds_up, telling)) > len(telling):
        for line in (line for line in lines if line.scores):
            if not _adds_up(line):
                raise EntryError("total", line=line.row.number)
            line.scores.pop()


def _refuse_worked_out_figures(lines: list[_Line]) -> None:
    """A total or an attendance in any other place cannot be told from a night."""
    telling = [line.scores for line in lines if line.scores[2:]]
    for at in range(max(map(len, telling), default=0)):
        if 2 * sum(_is_worked_out(scores, at) for scores in telling) > len(telling) > 1:
            raise EntryError("needs_header", n=at + 1)


def _is_worked_out(scores: Scores, at: int) -> bool:
    """Whether it adds up, or counts, two or more figures from either end of its line."""
    if not any(scores[at : at + 1]):
        return False
    ends = scores[:at], scores[:at:-1]
    runs = [[score or 0 for score in end] for end in ends]
    runs += ([int(score is not None) for score in end] for end in ends)
    return any(scores[at] in list(accumulate(run))[1:] for run in runs)


def _adds_up(line: _Line) -> bool:
    return sum(filter(None, line.scores[:-1])) == line.scores[-1]


def _refusal(row: Row) -> EntryError:
    return EntryError("scores", line=row.number, text="; ".join(row.cells)[:80])


def written_earlier(title: str, earlier: Iterable[tuple[str, Sequence[Points | None]]]) -> str:
    """Under a header, so that no last score is taken for a total."""
    rows = [[name, *("-" if n is None else str(n) for n in scores)] for name, scores in earlier]
    header = [title, *map(str, range(1, max(map(len, rows), default=0)))]
    return "\n".join("; ".join(row) for row in (header, *rows)) if rows else ""

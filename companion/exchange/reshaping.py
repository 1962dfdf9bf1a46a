"""Makes an ordinary table of results that were written sideways, or as lines of text."""

import re
from collections.abc import Sequence
from itertools import dropwhile, groupby, zip_longest

from companion.exchange.cells import names_in, points_in, two_scores, two_sides
from companion.exchange.days import names_a_day
from companion.exchange.rows import MOST_COLUMNS, Row
from companion.exchange.sections import LEAST_HIGH_SCORE, days_of, mostly
from companion.words import search_keys

_LONGEST_LINE, _MOST_WORDS_A_DATE = 300, 7
_GAP = re.compile(" {2,}")
_FIGURE = re.compile(r"((?:(?<![^\s(:=x/-])[-−–]|(?<![^\W_x]))\d(?:[.,]?\d)*)(?![^\W_x])")
_TIME_OR_COUNTER = re.compile(r"^\W*\d\d?(?::\d\d)+(?: ?[aApP][mM])?|^\D*\d{1,3}[.):]\s")
_THOUSANDS_APART = re.compile(r"(?<![\d./:-])(\d\d?), (\d{3})(?!\d)")  # by a comma taken for CSV's
_MARKS = " ,;:.=()[]-–—"


def as_a_table(rows: Sequence[Row]) -> Sequence[Row]:
    return _from_lines(rows) or _upright(_divided_at_gaps(rows))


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
        Row(first + at, cells, label=f"{first}–{last} ({cells[0] or at + 1})")
        for at, cells in columns
    )
    return [*rows[: -len(table)], *(row for row in turned if any(row.cells))]


def _divided_at_gaps(rows: Sequence[Row]) -> Sequence[Row]:
    """Divides columns that are lined up with spaces, unless a blank leaves a figure in doubt."""
    if any(len(row.cells) > 1 for row in rows):
        return rows
    divided = [row._replace(cells=tuple(_GAP.split(row.cells[0]))) for row in rows]
    widths = {len(row.cells) for row in divided} - {1}
    return divided if len(widths) == 1 and min(widths) <= MOST_COLUMNS else rows


def _from_lines(rows: Sequence[Row]) -> list[Row]:
    """Reads lines such as "12/3/2025 Al & Bo 2100 - Cy & Di 900", if most of the file is such."""
    lines = {row: _as_written(row) for row in rows}
    results = {row: _result_on(line) for row, line in lines.items() if not _has_cells(line)}
    if not any(results.values()):
        return []
    if not mostly(results.get(row) for row, line in lines.items() if _scores_on(line)):
        return []
    sides = max(map(len, results.values())) // 2 - 1
    table, has_begun = [], False
    for _, sheet in groupby(rows, lambda row: row.sheet):
        for at, row in enumerate(sheet):
            if at == 0:
                table.append(row._replace(cells=("Date", "Notes", *("Side", "Points") * sides)))
            cells = results.get(row) or _result_on(lines[row])
            has_begun = has_begun or bool(cells)
            if cells or _scores_on(lines[row]) < (1 if has_begun else 2):  # a title may have a year
                table.append(row._replace(cells=cells or (lines[row],)))
            else:
                table.append(row._replace(cells=_date_and_the_rest(lines[row])[0], fault="written"))
    return table


def _as_written(row: Row) -> str:
    return _THOUSANDS_APART.sub(r"\1,\2", _GAP.sub(", ", ", ".join(row.cells)))


def _has_cells(line: str) -> bool:
    return any(points_in(cell) is not None or two_scores(cell) for cell in line.split(", "))


def _scores_on(line: str) -> int:
    """Returns how many of its figures are high enough for a score, and no part of its date."""
    figures = _FIGURE.findall(_date_and_the_rest(line)[0][1])
    return sum((points_in(figure) or 0) >= LEAST_HIGH_SCORE for figure in figures)


def _date_and_the_rest(line: str) -> list[tuple[str, str]]:
    """Returns each way to read the line's start: as a date, as one with no year, and as none."""
    words = line[:_LONGEST_LINE].split()
    ways = [("", " ".join(words))]
    for count, word in enumerate(words[:_MOST_WORDS_A_DATE], 1):
        day = " ".join(words[:count]).strip(_MARKS)
        is_a_name = word[0].isalpha() and word not in search_keys("reading.beside_a_date")
        if len(re.findall(r"\d+", day)) > 3 or (ways[0][0] and is_a_name) or days_of(ways[0][0]):
            break
        if names_a_day(day):
            ways.insert(0, (day, " ".join(words[count:])))
    return ways


def _result_on(line: str) -> tuple[str, ...]:
    """Returns its date, its remarks, and each side's names and points; or nothing."""
    for day, rest in _date_and_the_rest(line) if len(line) <= _LONGEST_LINE else ():
        parts = _FIGURE.split(_TIME_OR_COUNTER.sub("", rest))
        names, remarks = _sides(parts)
        points = parts[1::2]
        # Brackets round only some of the figures may mean a minus.
        is_plain = len({text.endswith("(") for text in parts[:-1:2]}) == 1
        are_points = is_plain and all(figure[-1] in "05" for figure in points)
        if len(names) == len(points) > 1 and are_points and all(map(_may_be_names, names)):
            sides = zip(names, points, strict=True)
            return day, remarks.strip(_MARKS), *(cell for side in sides for cell in side)
    return ()


def _sides(parts: list[str]) -> tuple[list[str], str]:
    """Returns each side's names and any remarks, given a line's texts and figures in turn."""
    first, *others = (text.strip(_MARKS) for text in parts[::2])
    label, _, first = first.rpartition(": ")  # such as who sent the message
    remarks = ", ".join([label, *others[-1:]])
    if len(parts) != 5 or not two_scores("".join(parts[1:4])):
        return [first, *(_without_versus(text) for text in others[:-1])], remarks
    both = two_sides(first) or re.fullmatch(r"(.+) [-–—] (.+)", first)
    return (list(both.groups()), remarks) if both else ([first, others[-1]], label)


def _without_versus(text: str) -> str:
    both = two_sides(f"- {text}")
    return both[2] if both and both[1] == "-" else text


def _may_be_names(text: str) -> bool:
    """Words in lower case around a name are likelier a remark than a part of it."""
    if not re.fullmatch(r"[^\W\d][^:;,!?()]*", text):
        return False
    names = [name.split() for name in names_in(text)]
    return not any(
        len(words) > 1 and (words[0].islower() or words[-1].islower()) for words in names
    )

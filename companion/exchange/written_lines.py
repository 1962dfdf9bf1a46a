"""Results that were typed as lines of text, such as "12/3/2025 Al & Bo 2100 - Cy & Di 900".

A line is read only if nothing in it is left in doubt. Any other that has points is a fault.
"""

import re
from collections.abc import Iterator, Sequence
from datetime import date
from itertools import groupby

from companion.exchange.cells import (
    names_in,
    points_in,
    two_scores,
    two_sides,
    with_versus,
    without_unit,
)
from companion.exchange.days import names_a_day, says_when_written
from companion.exchange.headers import (
    Role,
    has_word,
    is_a_weekday,
    is_said,
    mentions,
    role_of,
    says_total,
    words_of,
)
from companion.exchange.legends import sides_named_in
from companion.exchange.rows import Row
from companion.exchange.sections import LEAST_HIGH_SCORE
from companion.model.roster import name_key

_LONGEST_LINE, _LOWEST_SCORE, _EARLIEST_YEAR = 300, -1000, 1990
_WORD = r"[^\W\d]+"
_DAYS = (
    r"\d{1,4}([./-])\d\d?(?:\2\d{1,4}|\.)?",
    rf"\d\d?\w?\w?\.? (?:de |of )?{_WORD}\.?(?:,? (?:de )?\d{{4}})?",
    rf"{_WORD}\.? \d\d?\w?\w?(?:,? \d{{4}})?",
)
# A weekday may stand before a date, and a time after it.
_TIME = r"\W*\d\d?(?::\d\d)+(?: ?[aApP][mM])?"
_WEEKDAY = rf"\W*+(?:{_WORD}\W++)??"
_DATES = [re.compile(rf"{_WEEKDAY}\b({day})(?![\w/]|[.,]\d)(?:{_TIME})?") for day in _DAYS]
_COUNTER = re.compile(rf"^\W*(?:\d+[.)]|{_WORD} #?\d\d?(?:[.):]| -))\s")  # "7." or "Game 7:"
_RANK = re.compile(r"^\d[.)] (?=[^\W\d])")
_IN_BRACKETS = re.compile(r" ?\(([^()\d]+)\)$")
_FIGURE = re.compile(r"((?:(?<![^\s(:=x/-])[-−–]|(?<![^\W_x]))\d(?:[.,]?\d)*)(?![^\W_x])")
# By a space, or by a comma that was taken for CSV's.
_THOUSANDS_APART = re.compile(r"(?<![\d./:])(?<!\d-)(\d\d?)(?:, |\s)(\d{3})(?!\d)")
_MISTYPED_SCORE = re.compile(r"\b\d[\doOlI]{2,}\b")  # such as 9o0
_MARKS = " ,;:.=()[]/-–—"
_TROPHIES = " 🏆🥇👑"
_IN_NO_NAME = ("points", "total", "game", "hand", "round", "table", "ignored")


def table_of_lines(rows: Sequence[Row]) -> list[Row]:
    """Returns them as a table under a header; nothing if most of the file is a table already."""
    lines = _as_written(rows)
    loose = {line: _result_on(line) for line in lines if not _has_cells(line)}
    written = sum(bool(loose[line]) or _has_points(line, 2) for line in lines if line in loose)
    if not written and all(line in loose for line in lines):
        joined = list(_with_sides_joined(rows, lines))
        return table_of_lines(joined) if len(joined) < len(rows) else []
    if not written or written <= sum(_has_points(line) for line in lines if line not in loose):
        return []
    results = [loose[line] if line in loose else _result_on(line) for line in lines]
    table = list(_divided(rows, lines, results))
    sides = max(2, *(len(row.cells) // 2 - 1 for row in table))
    headers = ("Date", "Notes", *("Side", "Points") * sides)
    sheets = (list(sheet) for _, sheet in groupby(table, lambda row: row.sheet))
    return [row for sheet in sheets for row in (Row(1, headers, sheet[0].sheet), *sheet)]


def _with_sides_joined(rows: Sequence[Row], lines: list[str]) -> Iterator[Row]:
    """Where no line is a result, those with figures that follow each other are one game's sides."""
    games: list[list[Row]] = []
    next_place = None
    for row, line in zip(rows, lines, strict=True):
        day, is_a_side = _date_and_the_rest(line)[0], _may_be_a_side(line)
        if day or not is_a_side or (row.sheet, row.number) != next_place:
            games.append([])
        unranked = _RANK.sub("", line) if is_a_side and not day else line
        games[-1].append(row._replace(cells=(unranked,), stands_apart=unranked != line))
        next_place = (row.sheet, row.number + 1) if is_a_side else None
    for first, *others in games:
        texts = [row.cells[0].rstrip(_TROPHIES) for row in (first, *others)]
        # Beside two sides, "Summer 2025" or "Hands 5" may be a third, or a remark.
        is_sure = len(texts) < 3 or (_has_points(texts[0]) and _has_points(texts[-1]))
        label = f"{first.number}-{others[-1].place}" if others else ""
        joined = " - ".join(texts)[: _LONGEST_LINE + 1]
        yield first._replace(cells=(joined,), label=label, fault="" if is_sure else "written")


def _may_be_a_side(line: str) -> bool:
    if _date_and_the_rest(line)[0]:
        return bool(scores_on(line))
    is_a_heading = _date_and_the_rest(line, anywhere=True)[0] and not _has_points(line)
    return (_has_a_number(line) or mentions(line, "cancelled")) and not is_a_heading


def _has_a_number(line: str) -> bool:
    """One that may be a score or a day, unlike that in "Game 2" or "(3 clean ones)"."""
    is_an_aside = re.fullmatch(r"\(\D*\d (?![A-Z][a-z]+\))\D+\)", line)
    return bool(re.search(r"\d", line)) and not (is_an_aside or _counts_games(line))


def _counts_games(line: str) -> bool:
    """As the headings "Game 2" and "Rematch" do. "Round 2" or "Group 2" may be another evening."""
    is_numbered = len(words_of(line)) == 2 and has_word(line, "game", "hand", "table")
    return is_numbered or (is_said(line, "same_evening") and not re.search(r"\d", line))


def _divided(
    rows: Sequence[Row], lines: list[str], results: list[tuple[str, ...]]
) -> Iterator[Row]:
    """Each result has its own date, or that of the heading above it."""
    day, has_begun, is_day_in_doubt, remark_at = "", False, False, -1
    who_is: dict[str, str] = {}  # by a line such as "We = Al & Bo"
    for row, line, cells in zip(rows, lines, results, strict=True):
        who_is |= sides_named_in(Row(0, (line,)))
        if who_is:
            cells = (*cells[:2], *(who_is.get(name_key(cell), cell) for cell in cells[2:]))
        is_a_heading = not (cells or _has_points(line))
        if is_a_heading and not has_begun and says_when_written(line):
            yield row._replace(cells=(line,))
            continue
        has_begun = has_begun or bool(cells)
        if own := cells[0] if cells else _date_and_the_rest(line, anywhere=is_a_heading)[0]:
            day, is_day_in_doubt = own, False
        elif has_begun and not cells and _may_be_a_date(line):
            day, is_day_in_doubt = line, True  # the date above must not stand in for it
        if is_a_heading and not (has_begun and scores_on(line) and not own):
            casts_doubt = mentions(line, "cancelled") or (says_total(line) and not own)
            if casts_doubt or (has_begun and not (own or _counts_games(line))):
                remark_at = row.number
            yield row._replace(cells=(line,))
        elif cells and not is_day_in_doubt:
            is_apart = row.stands_apart or (row.number == remark_at + 1 and not own)
            yield row._replace(cells=(day, *cells[1:]), was_text=True, stands_apart=is_apart)
        else:
            yield row._replace(cells=(day, line), fault="date" if cells else "written")


def scores_on(line: str) -> list[float]:
    """Returns its figures that are high enough for a score, and no part of its date."""
    figures = map(points_in, _FIGURE.findall(_date_and_the_rest(line)[1][:_LONGEST_LINE]))
    return [figure for figure in figures if figure and abs(figure) >= LEAST_HIGH_SCORE]


def _has_points(line: str, at_least: int = 1) -> bool:
    """A title may have years, and a heading a date at its end."""
    scores = scores_on(line)
    if len(scores) < at_least:
        return False
    is_dated = _date_and_the_rest(line, anywhere=True)[0]
    is_a_title = _are_years(scores) and (is_dated or len(_FIGURE.findall(line)) == len(scores))
    return not is_a_title


def _may_be_a_date(line: str) -> bool:
    return is_a_weekday(line) or (_has_a_number(line) and _are_years(scores_on(line)))


def _are_years(figures: list[float]) -> bool:
    return all(_EARLIEST_YEAR <= figure <= date.today().year + 1 for figure in figures)


def _as_written(rows: Sequence[Row]) -> list[str]:
    lines = [re.sub(" {2,}", ", ", ", ".join(row.cells)) for row in rows]
    if any(role_of(cell, exactly=True) is Role.POINTS for row in rows[:9] for cell in row.cells):
        return lines  # a table may have "Pair 1,250"
    return [_THOUSANDS_APART.sub(r"\1,\2", line) for line in lines]


def _has_cells(line: str) -> bool:
    cells = without_unit(line).split(", ")
    return any(points_in(cell) is not None or two_scores(cell) for cell in cells)


def _date_and_the_rest(line: str, anywhere: bool = False) -> tuple[str, str]:
    """Returns the date that it begins with, or has `anywhere`, and what follows."""
    search = re.Pattern.search if anywhere else re.Pattern.match
    for text in (_COUNTER.sub("", line), line):
        for found in filter(None, (search(form, text[:_LONGEST_LINE]) for form in _DATES)):
            if names_a_day(found[1]):
                return found[1], text[found.end() :]
    return "", line


def _result_on(line: str) -> tuple[str, ...]:
    """Returns its date, its remarks, and each side's names and points; or nothing."""
    if len(line) > _LONGEST_LINE:
        return ()
    remark = _IN_BRACKETS.search(line)
    if remark and remark[1].islower() and (cells := _result_on(line[: remark.start()])):
        return cells[0], f"{cells[1]}, {remark[1]}".strip(_MARKS), *cells[2:]
    line, winner = with_versus(line)
    day, rest = _date_and_the_rest(line)
    if not _FIGURE.search(rest):
        return ()
    for own, text in ((day, rest), ("", line)):  # in "1. Jan 2010 - Piet 900", Jan is a player
        parts = _FIGURE.split(without_unit(_COUNTER.sub("", text)))
        (names, remarks), points = _sides(parts), parts[1::2]
        # Brackets round only some of the figures may mean a minus.
        is_plain = len({before.endswith("(") for before in parts[:-1:2]}) == 1
        are_points = is_plain and all(map(_may_be_points, points))
        if are_points and winner is not None:
            figures = [points_in(figure) or 0 for figure in points]
            are_points = len(figures) == 2 and figures[winner] > figures[1 - winner]
        is_dated_otherwise = not own and re.search(r"\d", parts[0])  # as by "Sat 22nd:"
        if (
            len(names) == len(points) > 1
            and are_points
            and not is_dated_otherwise
            and _are_sides(names, parts[-1])
        ):
            sides = zip(names, points, strict=True)
            return own, remarks.strip(_MARKS), *(cell for side in sides for cell in side)
    return ()


def _may_be_points(figure: str) -> bool:
    """In "Al -2200" the dash is likelier no minus."""
    points = points_in(figure)
    return points is not None and points % 5 == 0 and points > _LOWEST_SCORE


def _sides(parts: list[str]) -> tuple[list[str], str]:
    """Returns each side's names and any remarks, given a line's texts and figures in turn."""
    first, *others = (text.strip(_MARKS) for text in parts[::2])
    label, _, first = first.rpartition(": ")  # such as who sent the message
    remarks = ", ".join([label, *others[-1:]])
    if len(parts) != 5 or not parts[2].strip() or not two_scores("".join(parts[1:4])):
        return [first, *map(_without_versus, others[:-1])], remarks
    both = two_sides(first) or re.fullmatch(r"(.+) [-–—] (.+)", first)
    return (list(both.groups()), remarks) if both else ([first, others[-1]], label)


def _without_versus(text: str) -> str:
    word, _, rest = text.partition(" ")
    return rest if two_sides(f"a {word.lower()} b") and rest else text


def _are_sides(texts: list[str], after: str) -> bool:
    """A remark beside the names must not pass for a part of one, or for one more side."""
    if not all(re.fullmatch(r"[^\W\d][^:;,!?()]*", text) and " - " not in text for text in texts):
        return False
    sides = [names_in(text) for text in texts]
    if _MISTYPED_SCORE.search(after):
        return False
    if len(sides) > 2 and (after.strip(_MARKS) or len(set(map(len, sides))) > 1):
        return False
    names = [name.split() for side in sides for name in side]
    if any(has_word(words[at], *_IN_NO_NAME) for words in names for at in (0, -1)):
        return False
    if all(len(words) == 1 and words[0].islower() for words in names[1:]):
        return len(names[0]) == 1  # a keyboard gives the first a capital
    return not any(words[0].islower() or words[-1].islower() for words in names)

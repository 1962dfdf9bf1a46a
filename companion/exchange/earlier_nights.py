"""The scores of a season's nights from before the app."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from datetime import date
from itertools import accumulate, zip_longest

from companion.exchange.cells import is_absent, names_in, points_in
from companion.exchange.club_lists import (
    ListQuestions,
    list_sections,
    names_on,
    names_under,
    settle_names,
    spelt,
)
from companion.exchange.headers import Role, bare, has_word, is_said, role_of, words_of
from companion.exchange.questions import TableError, Topic
from companion.exchange.rows import Row
from companion.exchange.same_people import KnownNames
from companion.exchange.sections import Column, Section, days_of, mostly
from companion.model.nights import MOST_NIGHTS
from companion.model.roster import Roster
from companion.words import Words
from companion.words.dates import month_of
from scoring import Points
from scoring.tournament import VICTORY_POINTS_A_TABLE

Scores = list[Points | None]  # night by night
_Line = tuple[Row, list[str], Scores]  # with its cells of names


def read_earlier(
    text: str, most: int | None, roster: Roster, held: Sequence[date], reading: ListQuestions
) -> dict[str, Scores]:
    """Returns each player's scores, night by night. Raises `TableError`.

    `most` is the most victory points of a night, or None in a season that goes by points. `held`
    are the days of the nights that were run in the app.
    """
    people, scores, nights = KnownNames(roster, reading), dict[str, Scores](), 0
    starts, first_lines = dict[object, int](), dict[str, int]()
    for section in list_sections(text, reading):
        section.rows = [row for row in section.rows if not _is_no_entry(row, reading)]
        while section.rows and _is_a_footer(section.rows[-1], people):
            reading.passed_over.append(TableError("sums", section.rows.pop().place))
        lines = _under_headers(section, most, held, reading) if section.headers else _typed(section)
        # A header of several nights that comes again is that of a division, or of the next page.
        table = section.headers if len(section.having(Role.NIGHT)) > 1 else section
        start = starts.setdefault(table, nights)
        for row, cells, own in lines:
            names = _one_or_a_pair(row, cells, roster, reading)
            if most and not section.headers and any(abs(score or 0) > most for score in own):
                raise TableError("too_high", line=row.number, limit=most)
            for name in (spelt(people, name, names, row.number) for name in names):
                pairs = list(zip_longest(scores.get(name, ()), [None] * start + own))
                if any(None not in pair for pair in pairs):
                    first = first_lines[name]
                    raise TableError("entered_twice", name=name, first=first, line=row.number)
                scores[name] = [new if old is None else old for old, new in pairs]
                first_lines[name] = row.number
            nights = max(nights, start + len(own))
    scores = {name: own for name, own in scores.items() if set(own) - {None}}
    if text.strip() and not scores and not reading.open:
        raise TableError("no_nights")
    if nights > MOST_NIGHTS:
        raise TableError("too_many_nights", limit=MOST_NIGHTS)
    return _without_nights_twice(scores, nights, reading)


def _is_no_entry(row: Row, reading: ListQuestions) -> bool:
    first = next(filter(None, row.cells))
    words = [word for word in words_of(first) if not has_word(word, "points", "victory")]
    if is_said(" ".join(words), "total") or is_said(first, "no_game"):
        reading.passed_over.append(TableError("sums", row.place))
        return True
    title = row.lone_text if reading.sections else ""
    may_be_a_score = points_in(title.rpartition(" ")[2]) is not None  # as in "Zeno 30"
    if title and (days_of(title) or has_word(title, "evening") or not may_be_a_score):
        reading.passed_over.append(TableError("no_result", row.place))  # the next sheet's title
        return True
    return False


def _is_a_footer(row: Row, people: KnownNames) -> bool:
    """As a last row that is called "Highest" or "Players" is."""
    first = next(filter(None, row.cells))
    is_a_label = role_of(first, exactly=True) in (Role.IGNORED, Role.TABLE, Role.POINTS)
    is_a_label |= has_word(first, "players")
    return is_a_label and first[0].isalpha() and not people.knows(first)


def _without_nights_twice(
    scores: dict[str, Scores], nights: int, reading: ListQuestions
) -> dict[str, Scores]:
    """A longer copy of a sheet repeats its nights, and a sheet of totals adds them up."""
    dropped = 0
    for number in range(2, nights + 1):
        at = number - 1 - dropped
        is_in_doubt = _tells_nothing_new(at, scores.values())
        if is_in_doubt and reading.ask(Topic.TWICE, str(number)) == "skip":
            scores = {name: own[:at] + own[at + 1 :] for name, own in scores.items()}
            dropped += 1
    return scores


def _tells_nothing_new(night: int, scores: Iterable[Scores]) -> bool:
    """Whether most of its scores are those of one night before it, or the sums of all of those."""
    played = {tuple(own) for own in scores if any(own[night : night + 1])}  # a pair counts once
    sums = [sum(filter(None, own[:night])) == own[night] for own in played]
    repeats = ([own[before] == own[night] for own in played] for before in range(night))
    return any(sum(alike) > 1 and mostly(alike) for alike in (sums, *repeats))


def _one_or_a_pair(row: Row, cells: list[str], roster: Roster, reading: ListQuestions) -> list[str]:
    """Returns the row's players. `Ada-Ugo` is two if both are known, and the whole is not."""
    names = [name for cell in cells for name in names_on(cell, 1)]
    if len(names) == 1:
        names = names_in(names[0])
    if len(names) == 1 and not roster.named(names[0]):
        halves = names[0].split("-")
        if all(map(roster.named, halves)):
            names = halves
        elif "," in names[0] and reading.ask(Topic.COMMAS, ",", text=names[0]) == "two":
            names = names_in(names[0], ",")
    if len(names) not in (1, 2) or any(name.split()[-1].isdigit() for name in names):
        raise _refusal(row)
    return names


def _under_headers(
    section: Section, most: int | None, held: Sequence[date], reading: ListQuestions
) -> list[_Line]:
    others = settle_names(section, reading)
    roles = _proposed_roles([column for column in others if column.figures], most, reading)
    for column in others:
        is_held = any(_is_on(column.header, day) for day in held)
        role = Role.IGNORED if is_held else roles.get(column, Role.IGNORED)
        column.settle(reading, role or Role.IGNORED, is_sure=role is not None)
    lines = []
    for row in section.rows:
        rounds = _scores(row, [row.cell(column.at) for column in section.having(Role.ROUND)])
        cells = [row.cell(column.at) for column in section.having(Role.NIGHT)]
        # Victory points in brackets are not negative, but left out of the best nights.
        nights = _scores(row, [cell.strip("()") for cell in cells] if most else cells)
        if rounds:  # together they are one night
            nights.append(sum(filter(None, rounds)) if set(rounds) - {None} else None)
        lines.append((row, list(map(_unmarked, names_under(section, row))), nights))
    return lines


def _proposed_roles(
    figures: list[Column], most: int | None, reading: ListQuestions
) -> dict[Column, Role | None]:
    """Returns the roles of the columns that count, with None for those that are in doubt."""
    # A sheet may give both match points and victory points. Only the season's own count.
    in_victory = [column for column in figures if has_word(column.header, "victory")]
    in_points = [column for column in figures if has_word(column.header, "points")]
    wanted, other = (in_victory, in_points) if most else (in_points, in_victory)
    if wanted:
        figures = [column for column in figures if column in wanted or column not in other]
    series = Counter(bare(column.header) for column in figures)
    numbered = [c for c in figures if _is_numbered(c.header, series[bare(c.header)] > 1)]
    numbered = numbered or _nights_without_numbers(figures)
    if any(_names_a_night(column.header) for column in numbered):
        numbered = [c for c in numbered if _names_a_night(c.header) or not c.header]
    rest = [column for column in figures if column not in numbered]
    totals = list(filter(_is_a_total, rest))
    totals += [column for column in rest if column in in_victory + in_points]
    are_nights = numbered and not _are_rounds(numbered, most, reading)
    if totals and not are_nights:
        rivals = set(filter(_is_a_total, totals))
        return dict.fromkeys(rivals) if len(rivals) > 1 else {totals[0]: Role.NIGHT}
    lacking = sum(totals[-1].figures) - sum(sum(c.figures) for c in numbered) if totals else 0
    doubts = [c for c in rest if not role_of(c.header) or (lacking and sum(c.figures) == lacking)]
    doubts += (column for column in numbered if _may_be_no_night(column, numbered, most))
    if len(set(wanted) & set(numbered)) > 1:  # "Night 1 table", beside "Night 1 VP"
        doubts += (column for column in numbered if column not in wanted)
    roles: dict[Column, Role | None] = dict.fromkeys(
        numbered, Role.NIGHT if are_nights else Role.ROUND
    )
    return roles | dict.fromkeys(doubts)


def _is_a_total(column: Column) -> bool:
    return has_word(column.header, "total")


def _nights_without_numbers(figures: list[Column]) -> list[Column]:
    """Returns those headed "First night" and "Second night", or "VP" again and again."""
    times = Counter(column.header for column in figures)
    named = [c for c in figures if has_word(c.header, "evening") and not _is_a_total(c)]
    alike = [c for c in figures if times[c.header] > 1 and has_word(c.header, "victory", "points")]
    totals = [sum(c.figures) for c in figures if has_word(c.header, "total", "victory", "points")]
    # "Best night" is none. A total may be that of the best few, and so be below their sum.
    are_plain = all(role_of(column.header) is not Role.IGNORED for column in named)
    parts = (c for c in figures if c in named or role_of(c.header) is Role.BASE)
    make_the_total = sum(sum(column.figures) for column in parts) >= min(totals, default=0)
    return named if len(named) > 1 and are_plain and make_the_total else alike


def _may_be_no_night(column: Column, numbered: list[Column], most: int | None) -> bool:
    """It has no header and stands before the others, as a rank does, or is too high for a night."""
    if not column.header:
        return any(other.header and other.at > column.at for other in numbered)
    return bool(most and max(column.figures) > most) and not has_word(column.header, "evening")


def _is_numbered(header: str, is_in_a_series: bool) -> bool:
    """A date, or the number of a night or a round. A figure with nothing over it is one more."""
    words = [word for word in words_of(header) if not word.isdecimal()]
    is_known = has_word(header, "evening", "round", "game", "date", "victory", "points")
    is_short = all(month_of(word) or len(word) <= len("nd") for word in words)
    has_number = len(words) < len(words_of(header)) and not has_word(header, "total", "rank")
    is_a_month = len(words) == 1 and bool(month_of(words[0]))
    return not header or is_a_month or (has_number and (is_known or is_short or is_in_a_series))


def _names_a_night(header: str) -> bool:
    is_dated = re.search(r"\d[./-]\d", header) or any(map(month_of, words_of(header)))
    return bool(is_dated) or has_word(header, "evening")


def _are_rounds(numbered: list[Column], most: int | None, reading: ListQuestions) -> bool:
    header = numbered[0].header
    highest = max(figure for column in numbered for figure in [0, *column.figures])
    shown = ""
    if _names_a_night(header) or (most and highest > VICTORY_POINTS_A_TABLE):
        shown = "nights"
    elif has_word(header, "round", "victory"):
        shown = "rounds"
    return reading.ask(Topic.NUMBERED, shown=shown, text=header) == "rounds"


def _is_on(header: str, day: date) -> bool:
    """A header may leave the year out."""
    texts = (header, f"{header}/{day.year}", f"{header} {day.year}")
    return any(day in days_of(text).values() for text in texts)


def _unmarked(cell: str) -> str:
    """The app's own standings have marks after some names."""
    name, _, marks = cell.partition(" (")
    return name if marks and all(is_said(mark, "marks") for mark in marks.split(",")) else cell


def _typed(section: Section) -> list[_Line]:
    """With no header, each line has names and then nights, and may end in their sum."""
    lines = []
    for row in section.rows:
        named = [at for at, c in enumerate(row.cells) if c[:1].isalpha() and not is_absent(c)]
        if named and not row.cells[named[0]].islower():  # "ill" after Ugo is nobody's name
            named = [at for at in named if " " in row.cells[at] or not row.cells[at].islower()]
        names = [row.cells[at] for at in named]
        lines.append((row, names, _scores(row, row.cells[max(named, default=0) + 1 :])))
    telling = [own for _, _, own in lines if len(own) > 2]
    if mostly(sum(filter(None, own[:-1])) == own[-1] for own in telling):
        for row, _, own in lines:
            if own and own.pop() != sum(filter(None, own)):
                raise TableError("total", line=row.number)
    for at in range(max(map(len, telling), default=0) if len(telling) > 1 else 0):
        if mostly(_is_worked_out(own, at) for own in telling):
            raise TableError("needs_header", n=at + 1)
    return lines


def _is_worked_out(scores: Scores, at: int) -> bool:
    """Whether it adds up, or counts, two or more figures from either end of its line."""
    ends = scores[:at], scores[:at:-1]
    runs = [[score or 0 for score in end] for end in ends]
    runs += ([int(score is not None) for score in end] for end in ends)
    return any(scores[at : at + 1]) and any(scores[at] in [*accumulate(run)][1:] for run in runs)


def _scores(row: Row, cells: Sequence[str]) -> Scores:
    if any(points_in(cell) is None and not is_absent(cell) for cell in cells):
        raise _refusal(row)
    return list(map(points_in, cells))


def _refusal(row: Row) -> TableError:
    return TableError("scores", line=row.number, text="; ".join(row.cells)[:80])


def written_earlier(w: Words, earlier: Iterable[tuple[str, Iterable[Points | None]]]) -> str:
    """Returns the scores as text, under a header so that no last score is taken for a total."""
    rows = [[name, *("-" if n is None else str(n) for n in scores)] for name, scores in earlier]
    header = [w("club.player")]
    header += (w("past.night", n=n) for n in range(1, max(map(len, rows), default=0)))
    return "\n".join("; ".join(row) for row in (header, *rows)) if rows else ""

"""Reads each row of a table of results strictly, as its mapping says."""

import re
from collections.abc import Sequence
from dataclasses import replace
from datetime import date
from functools import cache

from companion.exchange.cells import (
    UNSAVED_FORMULA,
    is_absent,
    is_ditto,
    is_no_name,
    names_in,
    points_in,
    team_with_players,
    tidy_name,
    two_scores,
    two_sides,
    without_unit,
)
from companion.exchange.column_figures import ColumnFigures
from companion.exchange.days import (
    DayReader,
    names_a_day,
    names_a_month,
    names_several_days,
    says_when_written,
    whole_date,
)
from companion.exchange.headers import Role, has_word, is_said, words_of
from companion.exchange.questions import Questions, TableError, Topic
from companion.exchange.result_lines import ResultLine, Score, number_in
from companion.exchange.rows import Row
from companion.exchange.same_people import KnownNames
from companion.exchange.sections import Column, Section, SideColumns, days_of
from companion.exchange.winners import (
    give_the_winner_their_points,
    is_named_as_winner,
    settle_a_shared_letter,
)
from companion.model.roster import name_key, search_key
from companion.model.values import LONGEST_NAME
from scoring import Points

_ABOUT_THE_GAME = set(Role) - {Role.IGNORED, Role.NAMES, Role.POINTS, Role.PLAYER}
# A date, a game and a hand are those above even without one, and names have their own rule.
_REPEATED_BY_A_DITTO = _ABOUT_THE_GAME - {Role.DATE, Role.GAME, Role.HAND, Role.SURNAME}
_DIVIDED_OTHERWISE = re.compile(r"(?:[\t;,|][^\t;,|]*){2}[\t;,|] ?-?\d+$")


class LineReader:
    """Reads rows in order. A date, a game's number or names that are left out are those above."""

    def __init__(
        self, placed: Sequence[tuple[Row, Section]], people: KnownNames, questions: Questions
    ) -> None:
        self._days, self._people, self._questions = DayReader(placed, questions), people, questions
        sections = {section for _, section in placed if not section.is_own}
        cells = {cell for s in sections for column in s.having(Role.NAMES) for cell in column.cells}
        cells |= {column.header for s in sections for column in s.having(Role.PLAYER)}
        sides = {tuple(names_in(cell)) for cell in cells}
        self._couples = people.full_names(sides)
        typed = [(row, section) for row, section in placed if row.was_text and section.sides]
        if typed:
            firsts = (row.cell(c.at) for row, s in typed for c in s.sides[0][Role.NAMES][:1])
            begin_a_line = {name for cell in firsts for name in names_in(cell)[:1]}
            people.ask_about_words_beside({name for side in sides for name in side}, begin_a_line)
        self._sheet: str | None = None
        self._last_row, self._has_begun = 0, False
        self._heading = ""  # the latest that gave a date
        self._stamp: object = None  # the other dates in the row above, such as a form's timestamp
        self._carried: dict[Role, str] = {}
        self._above: dict[Column, str] = {}
        self._split = cache(self._names_in)
        self._figures = ColumnFigures()

    def lines(self, row: Row, section: Section) -> list[ResultLine]:
        """Returns the row's line, or one for each hand that has a column. Raises `TableError` for a
        row that is no result; a result that cannot be read has a `fault`."""
        if row.sheet != self._sheet:
            self._sheet, self._has_begun = row.sheet, False
            self._carried = {Role.DATE: row.sheet} if days_of(row.sheet) else {}
        is_after_a_gap, self._last_row = row.number > self._last_row + 1, row.number
        line = ResultLine([row], section, date.min, _about(row, section, self._above))
        if row.fault or _DIVIDED_OTHERWISE.search(row.lone_text):
            self._carry(line)
            line.fail(row.fault or "one_cell", text=row.cell(0)[:30])
            return [line]
        if row.lone_text and points_in(row.lone_text) is None:
            self._note_any_date(row, section)
            raise TableError("no_result", row.place)
        if self._is_a_dated_heading(row, section):
            self._heading = self._carried[Role.DATE] = row.cells[0]
            raise TableError("no_result", row.place)
        self._has_begun = True
        names = [row.cell(column.at) for side in section.sides for column in side[Role.NAMES]]
        if not section.is_own:
            labels = _labels(line, names)
            if any(is_said(label, "no_game") for label in labels):
                self._carry(line)
                raise TableError("no_game", row.place)
            line.is_total = any(map(_says_total, labels))
        is_one_side = len(section.sides) == 1
        if is_one_side and line.is_total and (not names[0] or _says_total(names[0])):
            raise TableError("sums", row.place)
        is_bare = not any(names) and not {Role.DATE, Role.HAND, Role.GAME} & line.about.keys()
        has_date = Role.DATE in line.about
        stamp = [days_of(row.cell(c.at)) for c in section.having(Role.IGNORED) if c.is_dates]
        if not has_date and any(stamp) and stamp != self._stamp and section.having(Role.DATE):
            self._carried[Role.DATE] = ""
        self._stamp = stamp if any(stamp) else self._stamp
        self._carry(line)
        goes_on = line.is_total or (not any(names) and (line.hand > 1 or not has_date))
        self._read_sides(line, takes_names_above=goes_on and not is_one_side)
        try:
            line.day = self._days.day(self._carried.get(Role.DATE, ""), row, section)
        except TableError as fault:
            line.fault = line.fault or fault
        columns = (side[Role.POINTS][0] for side in section.sides)
        figures = {column: points_in(row.cell(column.at)) or 0 for column in columns}
        line.is_total |= is_bare and len(section.rows) > 2 and self._figures.add_up_to(figures)
        is_a_summary = is_bare and self._figures.are_summed_up_by(figures)
        is_a_summary |= is_bare and self._figures.are_dwarfed_by(figures)
        self._figures.add(figures, line.is_total)
        is_apart = is_bare and is_after_a_gap and bool(section.having(Role.DATE, Role.NAMES))
        is_labelled = not (has_date or any(names)) and _has_words_for_a_number(row, section)
        line.is_odd = is_apart or is_labelled or is_a_summary or row.is_under_a_remark
        rounds = section.having(Role.ROUND)
        return _by_round(line, rounds) if rounds else [line]

    def _note_any_date(self, row: Row, section: Section) -> None:
        """A date by itself heads the rows under it, unless it is when the file was written."""
        if says_when_written(" ".join(row.cells)):
            if self._has_begun and names_a_day(row.lone_text):
                self._carried[Role.DATE] = ""  # between games, it may be either
            return
        dates = section.having(Role.DATE)
        text = row.lone_text
        if names_several_days(text):
            self._carried[Role.DATE] = ""
        elif names_a_day(text) and (not dates or row.cell(dates[0].at) or row.cell(0)):
            self._heading = self._carried[Role.DATE] = text
        elif self._has_begun and (names_a_month(text) or self._heads_another_evening(text)):
            self._carried[Role.DATE] = ""  # the day above is not that of the rows below

    def _heads_another_evening(self, text: str) -> bool:
        """As "Week 2" does under "Week 1 - 14/01/2025"."""
        is_headed = self._heading and self._heading == self._carried.get(Role.DATE)
        is_alike = words_of(text)[:1] == words_of(self._heading)[:1]
        return bool(is_headed and (is_alike or has_word(text, "evening")))

    def _is_a_dated_heading(self, row: Row, section: Section) -> bool:
        """A date and some words, in a table that has no column for dates."""
        has_figures = any(points_in(cell) is not None or two_scores(cell) for cell in row.cells[1:])
        return not (has_figures or section.having(Role.DATE)) and bool(days_of(row.cells[0]))

    def _carry(self, line: ResultLine) -> None:
        roles = [Role.DATE, Role.GAME]
        if len(line.section.sides) == 1 and not line.is_total:
            roles.append(Role.HAND)
        for role in roles:
            cell = line.about.get(role, "")
            if cell and not (_says_total(cell) or is_said(cell, "no_game")):
                self._carried[role] = cell
            elif role in self._carried and (role is Role.DATE or line.section.having(role)):
                line.about[role] = self._carried[role]
        line.hand = 0 if line.is_total else number_in(line.about.get(Role.HAND, ""))

    def _read_sides(self, line: ResultLine, takes_names_above: bool) -> None:
        row, sides = line.rows[0], line.section.sides
        playing = []
        for at, side in enumerate(sides):
            cell = self._points_cell(row, side, at)
            names = self._side_names(line, at, takes_names_above and bool(cell))
            # Points that are missing beside names are a fault, but a player may have sat out.
            is_expected = side[Role.NAMES] and names and (len(sides) > 1 or not cell)
            if is_expected or not is_absent(cell):
                playing.append((at, names, cell))
        if not playing:
            raise TableError("no_result", row.place)
        everyone = [name for _, names, _ in playing for name in names]
        for at, names, cell in playing:
            score = _score(line, sides[at], cell)
            score.names = tuple(self._people.spelling(name, everyone) for name in names)
            score.has_won = is_named_as_winner(line, sides[at], at, names)
            key = frozenset(map(name_key, score.names))
            if not names:
                line.fail("no_names")
            elif key in line.scores:
                line.fail("twice", name=names[0])
            line.scores[key] = score
        settle_a_shared_letter(line)
        give_the_winner_their_points(line, self._questions)

    def _points_cell(self, row: Row, side: SideColumns, at: int) -> str:
        column = side[Role.POINTS][0]
        cell = row.cell(column.at)
        both = two_scores(cell) if column.role is Role.BOTH else None
        if column.role is Role.BOTH and not both and at:
            return ""
        return both[at + 1] if both else cell

    def _side_names(self, line: ResultLine, at: int, goes_on: bool) -> list[str]:
        row, side = line.rows[0], line.section.sides[at]
        points = side[Role.POINTS][0]
        cells = {points: points.whose} if points.role is Role.PLAYER else {}
        for column in (*side[Role.NAMES], *side[Role.SURNAME]):
            if not goes_on and (line.section.is_own or not is_ditto(row.cell(column.at))):
                self._above[column] = row.cell(column.at).strip("-–—")
            cells[column] = self._above.get(column, "")
            if column in line.section.sides[at - 1][Role.NAMES] and len(line.section.sides) == 2:
                both = two_sides(cells[column])  # the two sides share this cell
                cells[column] = both[at + 1] if both else ""
        for first, last in zip(side[Role.NAMES], side[Role.SURNAME], strict=False):
            cells[first] = f"{cells[first]} {cells.pop(last)}".strip()
        is_own = line.section.is_own
        names = [name for place in cells.items() for name in self._split(*place, is_own)]
        if not is_own:
            names = list(map(self._people.without_remark, names))
        if any(len(name) > LONGEST_NAME for name in names):
            line.fail("long_name", limit=LONGEST_NAME)
        elif UNSAVED_FORMULA in names:
            line.fail("formula")
        return names

    def _names_in(self, column: Column, cell: str, is_own: bool) -> list[str]:
        """`Rossi, Maria` is one person under Player, and two under Pair."""
        if is_own:
            return names_in(cell.removeprefix("'").replace(" & ", "\t") + "\t")
        if is_no_name(cell):
            return []
        names = names_in(cell)
        if (team := team_with_players(cell)) and self._is_one_person(cell, "("):
            return [tidy_name(team[1])]
        if tuple(names) in self._couples:
            return list(self._couples[tuple(names)])
        is_one_each = has_word(column.header, "player") and not has_word(column.header, "players")
        may_be_one = is_one_each and not column.holds_pairs and not re.search(r"[&+/;]", cell)
        if len(names) > 1 and may_be_one and self._is_one_person(cell, "and"):
            return [tidy_name(cell)]  # such as Ana Costa e Silva
        mark = "," if "," in cell or len(names) > 1 else "-"
        each_has_one = len(names) > 1 and all(name.count(mark) == 1 for name in names)
        if mark not in cell or each_has_one or is_one_each:
            return names
        is_a_pair = has_word(column.header, "pair") and len(names) == 1
        return names_in(cell, mark) if is_a_pair or not self._is_one_person(cell, mark) else names

    def _is_one_person(self, cell: str, mark: str) -> bool:
        """One answer holds for all the names that this mark may part."""
        # Until it is answered, two: as one, "Al, Bo" and "Bo, Al" would raise a second question.
        text = cell[: 2 * LONGEST_NAME]
        return self._questions.ask(Topic.COMMAS, mark, likely="two", text=text) == "one"


def _labels(line: ResultLine, names: list[str]) -> list[str]:
    """Returns the cells that may call the row a total or a bye."""
    row = line.rows[0]
    labels = [next(filter(None, row.cells)), line.about.get(Role.HAND, ""), *names]
    cells = [row.cell(side[Role.POINTS][0].at) for side in line.section.sides]
    if len(cells) > 1 and len(set(names)) > 1 and all(names) and all(map(points_in, cells)):
        return [label for label in labels if label not in names]  # a player may be called Bye
    return labels


def _has_words_for_a_number(row: Row, section: Section) -> bool:
    """Whether it begins with a label, such as "Best", where the other rows count."""
    first = next(column for column in section.columns if row.cell(column.at))
    is_a_counter = first.is_figures and first.role in (Role.GAME, Role.IGNORED)
    return is_a_counter and row.cell(first.at)[0].isalpha()


def _about(row: Row, section: Section, above: dict[Column, str]) -> dict[Role, str]:
    """Its cells by their roles. Several columns may tell one game from another."""
    about: dict[Role, str] = {}
    for column in section.columns:
        cell = row.cell(column.at)
        if is_ditto(cell) and not section.is_own:
            cell = above.get(column, "") if column.role in _REPEATED_BY_A_DITTO else ""
        if not cell:
            continue
        if column.role in _REPEATED_BY_A_DITTO:
            above[column] = cell
        if column.role is Role.GAME:
            about[Role.GAME] = f"{about.get(Role.GAME, '')} {search_key(cell)}".strip()
        elif column.role is Role.WINNER and Role.WINNER in about and number_in(column.header):
            about[Role.WINNER] += f" & {cell}"
        elif column.role is Role.DATE:
            about[Role.DATE] = whole_date(cell, row, section)
        elif column.role in _ABOUT_THE_GAME:
            about[column.role] = cell
    return about


def _score(line: ResultLine, side: SideColumns, cell: str) -> Score:
    row = line.rows[0]
    parts = [cell, *(row.cell(column.at) or "0" for column in side[Role.BASE])]
    total, victory_points = (
        points_in(row.cell(side[role][0].at)) if side[role] else None
        for role in (Role.TOTAL, Role.VICTORY)
    )
    return Score((), sum(_points(line, part) for part in parts), total, victory_points)


def _by_round(line: ResultLine, rounds: list[Column]) -> list[ResultLine]:
    """A hand for each column up to the last that is filled, and then the row's total."""
    ((side, score),) = line.scores.items()
    cells = [line.rows[0].cell(column.at) for column in rounds]
    while len(cells) > 1 and is_absent(cells[-1]):
        cells.pop()
    figures = [_points(line, cell) for cell in cells]

    def line_of(points: Points, hand: int) -> ResultLine:
        scores = {side: replace(score, points=points, total=None)}
        return replace(line, rows=line.rows.copy(), hand=hand, is_total=not hand, scores=scores)

    lines = [line_of(points, hand) for hand, points in enumerate(figures, 1)]
    return lines if score.total is None else [*lines, line_of(score.total, 0)]


def _points(line: ResultLine, cell: str) -> Points:
    points = points_in(without_unit(cell))
    if points is None:
        causes = {UNSAVED_FORMULA: "formula", "": "no_points"}
        line.fail(causes.get(cell, "points"), text=cell[:30])
    return points or 0


def _says_total(cell: str) -> bool:
    words = [word for word in words_of(cell) if not word.isdecimal()]
    return any(is_said(word, "total") for word in words[:2])

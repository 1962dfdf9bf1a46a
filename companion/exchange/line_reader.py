"""Reads each row of a table of results strictly, as its mapping says."""

import re
from collections.abc import Sequence
from dataclasses import replace
from datetime import date

from companion.exchange.carried_cells import CarriedCells
from companion.exchange.cells import (
    UNSAVED_FORMULA,
    is_absent,
    is_ditto,
    points_in,
    two_scores,
    without_unit,
)
from companion.exchange.column_figures import ColumnFigures
from companion.exchange.days import (
    DayReader,
    whole_date,
)
from companion.exchange.headers import Role, is_said, says_total
from companion.exchange.questions import Questions, TableError
from companion.exchange.result_lines import ResultLine, Score, number_in
from companion.exchange.rows import Row
from companion.exchange.same_people import KnownNames
from companion.exchange.sections import Column, Section, SideColumns
from companion.exchange.side_names import NameReader
from companion.exchange.winners import (
    give_the_winner_their_points,
    is_named_as_winner,
    settle_a_shared_letter,
)
from companion.model.roster import name_key, search_key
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
        self._names, self._carried = NameReader(placed, people, questions), CarriedCells()
        self._figures, self._last_row = ColumnFigures(), 0
        self._above: dict[Column, str] = {}

    def lines(self, row: Row, section: Section) -> list[ResultLine]:
        """Returns the row's line, or one for each hand that has a column. Raises `TableError` for a
        row that is no result; a result that cannot be read has a `fault`."""
        self._carried.enter_sheet(row.sheet)
        is_after_a_gap, self._last_row = row.number > self._last_row + 1, row.number
        line = ResultLine([row], section, date.min, _about(row, section, self._above))
        if row.fault or _DIVIDED_OTHERWISE.search(row.lone_text):
            self._carried.fill_in(line)
            line.fail(row.fault or "one_cell", text=row.cell(0)[:30])
            return [line]
        if self._carried.take_heading(row, section):
            raise TableError("no_result", row.place)
        names = [row.cell(column.at) for side in section.sides for column in side[Role.NAMES]]
        if not section.is_own:
            labels = _labels(line, names)
            if any(is_said(label, "no_game") for label in labels):
                self._carried.fill_in(line)
                raise TableError("no_game", row.place)
            line.is_total = any(map(says_total, labels))
        is_one_side = len(section.sides) == 1
        if is_one_side and line.is_total and (not names[0] or says_total(names[0])):
            raise TableError("sums", row.place)
        is_bare = not any(names) and not {Role.DATE, Role.HAND, Role.GAME} & line.about.keys()
        has_date = Role.DATE in line.about
        self._carried.fill_in(line)
        goes_on = line.is_total or (not any(names) and (line.hand > 1 or not has_date))
        self._read_sides(line, takes_names_above=goes_on and not is_one_side)
        try:
            line.day = self._days.day(self._carried.date, row, section, self._carried.undated)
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
        line.is_odd = is_apart or is_labelled or is_a_summary or row.stands_apart
        rounds = section.having(Role.ROUND)
        return _by_round(line, rounds) if rounds else [line]

    def _read_sides(self, line: ResultLine, takes_names_above: bool) -> None:
        row, sides = line.rows[0], line.section.sides
        playing = []
        for at, side in enumerate(sides):
            cell = self._points_cell(row, side, at)
            names = self._names.of_side(line, at, takes_names_above and bool(cell))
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


def _labels(line: ResultLine, names: list[str]) -> list[str]:
    """Returns the cells that may call the row a total or a bye."""
    row = line.rows[0]
    labels = [next(filter(None, row.cells)), line.about.get(Role.HAND, ""), *names]
    cells = [row.cell(side[Role.POINTS][0].at) for side in line.section.sides]
    if sum(points_in(cell) is not None for cell in cells) < 2:  # or else the others played
        labels += (cell for cell in cells if is_said(cell, "no_game"))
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
    points = points_in(without_unit(cell.partition(" ")[2] if says_total(cell) else cell))
    if points is None:
        causes = {UNSAVED_FORMULA: "formula", "": "no_points"}
        line.fail(causes.get(cell, "points"), text=cell[:30])
    return points or 0

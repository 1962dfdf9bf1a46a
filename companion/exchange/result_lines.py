"""Reads each row of a table of results strictly, as its mapping says."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from datetime import date, timedelta
from functools import cache
from itertools import product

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
    says_when_written,
    whole_date,
)
from companion.exchange.headers import Role, bare, has_word, is_said, role_of, words_of
from companion.exchange.questions import Questions, TableError, Topic
from companion.exchange.rows import Row
from companion.exchange.same_people import KnownNames
from companion.exchange.sections import Column, Section, SideColumns, days_of
from companion.model.roster import name_key, search_key
from companion.model.values import LONGEST_NAME
from companion.words.dates import time_in
from scoring import Points

_ABOUT_THE_GAME = set(Role) - {Role.IGNORED, Role.NAMES, Role.POINTS, Role.PLAYER}
# A date, a game and a hand are those above even without one, and names have their own rule.
_REPEATED_BY_A_DITTO = _ABOUT_THE_GAME - {Role.DATE, Role.GAME, Role.HAND, Role.SURNAME}
_DIVIDED_OTHERWISE = re.compile(r"(?:[\t;,|][^\t;,|]*){2}[\t;,|] ?-?\d+$")
VERDICTS = {Role.WINNER, Role.RESULT, Role.VICTORY}
SideKey = frozenset[str]


@dataclass(slots=True)
class Score:
    names: tuple[str, ...]
    points: Points
    total: Points | None = None
    victory_points: Points | None = None
    has_won: bool = False


@dataclass(slots=True)
class ResultLine:
    """The points that one row, or a row for each side, gives in a game or in one of its hands."""

    rows: list[Row]
    section: Section
    day: date
    about: dict[Role, str]
    hand: int = 0  # its number, if it has one
    is_total: bool = False
    is_odd: bool = False  # it stands apart from the results, as an average or a record does
    scores: dict[SideKey, Score] = field(default_factory=dict)
    fault: TableError | None = None

    @property
    def points(self) -> dict[SideKey, Points]:
        return {side: score.points for side, score in self.scores.items()}

    @property
    def place(self) -> str:
        return self.rows[0].place

    @property
    def time(self) -> timedelta | None:
        return time_in(self.about.get(Role.TIME) or self.about.get(Role.DATE, ""))

    @property
    def rules_title(self) -> str:
        return self.about.get(Role.RULES, "").removeprefix("'")

    @property
    def victory_points(self) -> dict[SideKey, Points]:
        """Empty, unless every side has them."""
        stated = {side: score.victory_points for side, score in self.scores.items()}
        known = {side: points for side, points in stated.items() if points is not None}
        return known if known == stated else {}

    @property
    def verdict(self) -> object:
        """A value that is equal for lines that name the same winner, and None if it names none."""
        said = [self.about[role] for role in VERDICTS & self.about.keys()]
        if not said or any(
            is_said(cell, "unfinished") or is_said(cell, "abandoned") for cell in said
        ):
            return None
        winners = frozenset(side for side, score in self.scores.items() if score.has_won)
        return winners or frozenset(self.victory_points.items()) or frozenset(said)

    @property
    def implied_winner(self) -> SideKey | None:
        """Of a row's two sides: that under "Winners", or as a W or L beside "Opponent" says."""
        if not len(self.scores) == len(self.section.sides) == 2:
            return None
        for key, side in zip(self.scores, self.section.sides, strict=True):
            if any(role_of(column.header) is Role.WINNER for column in side[Role.NAMES]):
                return key
        mark = self.about.get(Role.RESULT, "")
        if self.section.opponents is None or is_said(mark, "won") == is_said(mark, "lost"):
            return None
        return list(self.scores)[1 if self.is_marked_lost else 0]

    @property
    def is_marked_lost(self) -> bool:
        """For the side that is named first. If that is the opponents, a W says so."""
        mark = self.about.get(Role.RESULT, "")
        has_lost, has_won = is_said(mark, "lost"), is_said(mark, "won")
        return has_lost != has_won and has_lost != (self.section.opponents == 0)

    def noted_as(self, *kinds: str) -> str:
        """Returns a note in which it is called that. A tick stands for its column's header."""
        for column, row in product(self.section.having(Role.IGNORED, Role.RESULT), self.rows):
            cell = row.cell(column.at)
            is_ticked = cell == "1" or is_said(cell, "won") or (column.is_dates and cell)
            note = column.header if is_ticked else cell
            parts = (*re.split(r"[,;:(]", note), *words_of(note))
            if any(is_said(part, kind) for part in parts for kind in kinds):
                return note
        return ""

    def fail(self, cause: str, **values: object) -> None:
        self.fault = self.fault or TableError(cause, self.place, **values)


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
        if names_a_day(row.lone_text) and (not dates or row.cell(dates[0].at) or row.cell(0)):
            self._carried[Role.DATE] = row.lone_text
        elif self._has_begun and names_a_month(row.lone_text):
            self._carried[Role.DATE] = ""  # the day above is in another month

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
            score.has_won = _has_won(line, sides[at], at, names)
            key = frozenset(map(name_key, score.names))
            if not names:
                line.fail("no_names")
            elif key in line.scores:
                line.fail("twice", name=names[0])
            line.scores[key] = score
        _give_the_winner_their_points(line, self._questions)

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
        if (team := team_with_players(cell)) and self._is_one_person(cell):
            return [tidy_name(team[1])]
        if tuple(names) in self._couples:
            return list(self._couples[tuple(names)])
        mark = "," if "," in cell or len(names) > 1 else "-"
        each_has_one = len(names) > 1 and all(name.count(mark) == 1 for name in names)
        is_one_each = has_word(column.header, "player") and not has_word(column.header, "players")
        if mark not in cell or each_has_one or is_one_each:
            return names
        is_a_pair = has_word(column.header, "pair") and len(names) == 1
        return names_in(cell, mark) if is_a_pair or not self._is_one_person(cell) else names

    def _is_one_person(self, cell: str) -> bool:
        # Until it is answered, two: as one, "Al, Bo" and "Bo, Al" would raise a second question.
        text = cell[: 2 * LONGEST_NAME]
        return self._questions.ask(Topic.COMMAS, likely="two", text=text) == "one"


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


def _give_the_winner_their_points(line: ResultLine, questions: Questions) -> None:
    """The points under "Winning score" go with the winner, whichever side is named first. So may
    the first of "2100-900", or those under a header that is not known."""
    columns = [side[Role.POINTS][0] for side in line.section.sides]
    if not len(columns) == len(line.scores) == 2 or columns[0].role is Role.PLAYER:
        return
    first, second = line.scores.values()
    first_has_lost = not first.has_won and (second.has_won or line.is_marked_lost)
    if columns[0].role is not Role.BOTH and any(
        has_word(c.header, "winner", "high") for c in columns
    ):
        losers = columns[0 if first_has_lost else 1].header
        has_a_winner = first_has_lost or (first.has_won and not second.has_won)
        is_swapped = has_a_winner and has_word(losers, "winner", "high")
    else:
        may_be_the_winners = (
            columns[0].role is Role.BOTH or len({bare(c.header) for c in columns}) > 1
        )
        is_in_doubt = first_has_lost and first.points > second.points and may_be_the_winners
        is_the_sides = line.section.has_a_higher_second or any(c.is_against for c in columns)
        shown = "side" if is_the_sides else ""
        is_swapped = (
            is_in_doubt and questions.ask(Topic.FIRST, "", shown, row=line.place) == "winner"
        )
    if is_swapped:
        first.points, second.points = second.points, first.points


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


def number_in(text: str) -> int:
    """Returns its first number or 0, so a spreadsheet's 2.0 and a player's 2/4 are both 2."""
    found = re.search(r"\d{1,4}", text)
    return int(found[0]) if found else 0


def _says_total(cell: str) -> bool:
    return any(is_said(word, "total") for word in words_of(cell)[:2])


def _has_won(line: ResultLine, side: SideColumns, at: int, names: list[str]) -> bool:
    """A winner is written by name, or by the side's header, number or initial."""
    winner = line.about.get(Role.WINNER, "")
    is_one_side = len(line.section.sides) == 1
    mark = line.about.get(Role.RESULT, winner)
    if is_one_side and (is_said(mark, "won") or winner == "1"):
        columns = line.section.having(Role.RESULT, Role.WINNER)
        return not any(mark in column.losing_marks for column in columns)
    if not winner:
        return False
    said = words_of(" ".join(names_in(winner)))
    if said and set(said) <= set(words_of(" ".join(names))):
        return True
    if len(names) == 1 and words_of(names[0]) in map(words_of, names_in(winner, ",")):
        return True  # their partner has a column or a row too
    if is_one_side or not said:
        return False
    headers = [words_of(column.header)[: len(said)] for column in side[Role.NAMES]]
    letter = chr(ord("a") + at) if headers else search_key("".join(names))[:1]
    return said in (*headers, (str(at + 1),), (letter,))

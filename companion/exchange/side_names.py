"""Who played on each side of a row of results."""

import re
from collections.abc import Sequence
from functools import cache

from companion.exchange.cells import (
    UNSAVED_FORMULA,
    is_ditto,
    is_no_name,
    names_in,
    team_with_players,
    tidy_name,
    two_sides,
)
from companion.exchange.headers import Role, has_word
from companion.exchange.questions import Questions, Topic
from companion.exchange.result_lines import ResultLine
from companion.exchange.rows import Row
from companion.exchange.same_people import KnownNames
from companion.exchange.sections import Column, Section
from companion.model.values import LONGEST_NAME


class NameReader:
    def __init__(
        self, placed: Sequence[tuple[Row, Section]], people: KnownNames, questions: Questions
    ) -> None:
        self._people, self._questions = people, questions
        self._above: dict[Column, str] = {}
        self._split = cache(self._names_in)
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

    def of_side(self, line: ResultLine, at: int, goes_on: bool) -> list[str]:
        """A ditto stands for the names above, and so does a blank where the game `goes_on`."""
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
        may_be_one = is_one_each and not column.holds_pairs and not re.search(r"[&+/;|]", cell)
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

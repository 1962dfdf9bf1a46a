"""The date, game and hand that a row leaves out, since a heading or a row above has them."""

from datetime import datetime, time, timedelta

from companion.exchange.cells import points_in, two_scores
from companion.exchange.days import names_a_day, names_a_month, names_a_period, says_when_written
from companion.exchange.headers import Role, has_word, is_a_weekday, is_said, says_total, words_of
from companion.exchange.result_lines import ResultLine, number_in
from companion.exchange.rows import Row
from companion.exchange.sections import Section, days_of
from companion.words.dates import time_in

_ONE_SITTING = timedelta(hours=12)


class CarriedCells:
    def __init__(self) -> None:
        self.undated = ""  # the sheet or heading that left the rows below it without a date
        self._sheet: str | None = None
        self._has_begun = False  # the sheet has had a result
        self._heading = ""  # the latest that gave a date
        self._is_used = False  # that heading has had a result
        self._stamps: dict[object, datetime] = {}  # of the row above, as a form writes one
        self._carried: dict[Role, str] = {}

    @property
    def date(self) -> str:
        return self._carried.get(Role.DATE, "")

    def enter_sheet(self, sheet: str) -> None:
        if sheet != self._sheet:
            self._sheet, self.undated, self._has_begun = sheet, sheet, False
            is_of_no_day = says_when_written(sheet) or names_a_period(sheet)
            self._carried = {Role.DATE: sheet} if days_of(sheet) and not is_of_no_day else {}

    def take_heading(self, row: Row, section: Section) -> bool:
        """Returns whether the row is a heading or a note, and keeps any date that it gives."""
        if row.lone_text and points_in(row.lone_text) is None:
            self._note_any_date(row, section)
            return True
        if _is_a_date_and_words(row, section):
            self._head_with(row.cells[0])
            return True
        self._has_begun = self._is_used = True
        return False

    def _note_any_date(self, row: Row, section: Section) -> None:
        """A date by itself heads the rows under it, unless it is when the file was written."""
        text, dates = row.lone_text, section.having(Role.DATE)
        if says_when_written(" ".join(row.cells)):
            if self._has_begun and names_a_day(text):
                self._drop_the_date(row)  # between games, it may be either
        elif names_a_period(text):
            self._drop_the_date(row)
        elif names_a_day(text) and (not dates or row.cell(dates[0].at) or row.cell(0)):
            self._head_with(text)
        elif self._has_begun and (names_a_month(text) or self._may_head_another_evening(text)):
            self._drop_the_date(row)

    def _head_with(self, text: str) -> None:
        self._heading, self._carried[Role.DATE], self._is_used = text, text, False

    def _drop_the_date(self, row: Row) -> None:
        self._carried[Role.DATE], self.undated = "", f"{row.lone_text[:40]} ({row.place})"

    def _may_head_another_evening(self, text: str) -> bool:
        """Where headings give the dates, "Week 2" or "At Ann's" may stand in the place of one."""
        is_dated_by_headings = self._is_used and self._heading and self.date in (self._heading, "")
        is_more_of_it = has_word(text, "round", "game", "hand", "table")
        is_more_of_it |= is_said(text, "same_evening")
        return bool(is_dated_by_headings) and not (is_more_of_it or _is_a_remark(text))

    def fill_in(self, line: ResultLine) -> None:
        if stamps := _stamps_in(line):
            before, self._stamps = self._stamps, stamps
            gaps = (abs(stamps[key] - before[key]) for key in stamps.keys() & before.keys())
            if before and not any(gap < _ONE_SITTING for gap in gaps):
                self._carried[Role.DATE] = ""
        roles = [Role.DATE, Role.GAME]
        if len(line.section.sides) == 1 and not line.is_total:
            roles.append(Role.HAND)
        for role in roles:
            cell = line.about.get(role, "")
            if cell and not (says_total(cell) or is_said(cell, "no_game")):
                self._carried[role] = cell
            elif role in self._carried and (role is Role.DATE or line.section.having(role)):
                line.about[role] = self._carried[role]
        line.hand = 0 if line.is_total else number_in(line.about.get(Role.HAND, ""))


def _is_a_remark(text: str) -> bool:
    """As "Great night!" and "(Bo dealt)" are, but not "Friday night!"."""
    tells_a_day = any(word.isdecimal() or is_a_weekday(word) for word in words_of(text))
    is_an_aside = text.startswith("(") or text.endswith("!") or not words_of(text)
    return says_total(text) or (is_an_aside and not tells_a_day)


def _is_a_date_and_words(row: Row, section: Section) -> bool:
    has_figures = any(points_in(cell) is not None or two_scores(cell) for cell in row.cells[1:])
    return not (has_figures or section.having(Role.DATE)) and bool(days_of(row.cells[0]))


def _stamps_in(line: ResultLine) -> dict[object, datetime]:
    """Returns each reading of its timestamps that stand beside the day of play."""
    others = line.section.having(Role.IGNORED) if line.section.having(Role.DATE) else []
    cells = {column: line.rows[0].cell(column.at) for column in others if column.is_dates}
    return {
        (column, order): datetime.combine(day, time()) + clock
        for column, cell in cells.items()
        if (clock := time_in(cell))
        for order, day in days_of(cell).items()
    }

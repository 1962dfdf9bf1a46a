"""The date, game and hand that a row leaves out, since a heading or a row above has them."""


from companion.exchange.cells import (
    points_in,
    two_scores,
)
from companion.exchange.days import (
    names_a_day,
    names_a_month,
    names_several_days,
    says_when_written,
)
from companion.exchange.headers import Role, has_word, is_said, says_total, words_of
from companion.exchange.result_lines import ResultLine, number_in
from companion.exchange.rows import Row
from companion.exchange.sections import Section, days_of


class CarriedCells:
    def __init__(self) -> None:
        self._sheet: str | None = None
        self._has_begun = False  # the sheet has had a result
        self._heading = ""  # the latest that gave a date
        self._stamp: object = None  # the other dates in the row above, such as a form's timestamp
        self._carried: dict[Role, str] = {}

    @property
    def date(self) -> str:
        return self._carried.get(Role.DATE, "")

    def enter_sheet(self, sheet: str) -> None:
        if sheet != self._sheet:
            self._sheet, self._has_begun = sheet, False
            self._carried = {Role.DATE: sheet} if days_of(sheet) else {}

    def take_heading(self, row: Row, section: Section) -> bool:
        """Returns whether the row is a heading or a note, and keeps any date that it gives."""
        if row.lone_text and points_in(row.lone_text) is None:
            self._note_any_date(row, section)
            return True
        if self._is_a_dated_heading(row, section):
            self._heading = self._carried[Role.DATE] = row.cells[0]
            return True
        self._has_begun = True
        return False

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
        is_headed = self._heading and self._heading == self.date
        is_alike = words_of(text)[:1] == words_of(self._heading)[:1]
        return bool(is_headed and (is_alike or has_word(text, "evening")))

    def _is_a_dated_heading(self, row: Row, section: Section) -> bool:
        """A date and some words, in a table that has no column for dates."""
        has_figures = any(points_in(cell) is not None or two_scores(cell) for cell in row.cells[1:])
        return not (has_figures or section.having(Role.DATE)) and bool(days_of(row.cells[0]))

    def fill_in(self, line: ResultLine) -> None:
        row, section = line.rows[0], line.section
        stamp = [days_of(row.cell(c.at)) for c in section.having(Role.IGNORED) if c.is_dates]
        if any(stamp) and stamp != self._stamp:
            self._stamp = stamp
            if section.having(Role.DATE):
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

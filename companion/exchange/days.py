"""The day of each row of results. What the table leaves open about it is asked."""

import re
from calendar import month_abbr
from collections.abc import Sequence
from datetime import date, timedelta

from companion.exchange.cells import points_in
from companion.exchange.headers import Role, has_word, mentions, role_of
from companion.exchange.questions import Questions, TableError, Topic, answer_key
from companion.exchange.rows import Row
from companion.exchange.sections import Column, Section, days_of, mostly
from companion.model.roster import search_key
from companion.words.dates import Order, month_of

_LEAP_YEAR = 2024
_HALF_A_YEAR = timedelta(days=183)
_YEAR_FIRST = "ymd"
_SHORT_YEAR_FIRST = re.compile(r"(?<![\d:./-])(\d\d)[./-](\d\d?)[./-](\d\d?)(?![\d:])")
_WORKBOOK_DATE = re.compile(r"\d{4}-\d\d-\d\d 00:00:00")
_FROM_DAY_TO_DAY = re.compile(r"\b(\d+[./-]\d+(?:[./-]\d+)?)\s\S{1,3}\s\d+[./-]\d+[./-]\d")
# Both are written alike, unlike Tuesday and January in "mar 14-gen-2025".
_FROM_MONTH_TO_MONTH = re.compile(
    r"\b([^\W\d]+)\.?(\W?'?)\d+(?: ?[-–—/] ?| (?!de |of )\S{1,3} )([^\W\d]+)\.?\2\d"
)
_MONTHS = {str(number): month_abbr[number] for number in range(1, 13)}


class DayReader:
    """Reads the rows' dates, in the order of the file."""

    def __init__(self, placed: Sequence[tuple[Row, Section]], questions: Questions) -> None:
        sections = {section for _, section in placed}
        cells = {cell for s in sections for column in s.having(Role.DATE) for cell in column.cells}
        order = _order_of_dates(cells | _other_dates(placed, questions), questions)
        self._swapped = _swapped_back(cells, questions)
        self._questions, self._is_year_first = questions, order == _YEAR_FIRST
        self._order = Order.MONTH_FIRST if self._is_year_first else Order(order)
        self._year, self._last_without_a_year = "", ("", date.min)
        self._step = timedelta()  # between the last two such dates that differed

    def day(self, written: str, row: Row, section: Section, undated: str) -> date:
        """`undated` says which rows are asked about, if it has none. Raises `TableError`."""
        if not written and not section.having(Role.DATE):
            written = self._questions.ask(Topic.DATE, undated, likely=date.today().isoformat())
        written = self._swapped.get(written, written)
        if not days_of(written) and self._order in _in_year(written):
            written = _with_year(written, self._year_of(written, row))
        day = days_of(_with_century(written) if self._is_year_first else written).get(self._order)
        if not day:
            raise TableError("date" if written else "no_date", row.place, text=written[:30])
        if day > date.today() + timedelta(days=1):
            raise TableError("future", row.place, text=written[:30])
        return day

    def _year_of(self, written: str, row: Row) -> str:
        """Asks again on each sheet, and where the dates turn back or jump by half a year."""
        day, (sheet, before) = _in_year(written)[self._order], self._last_without_a_year
        turns_back = self._step.days * (day - before).days < 0
        is_told = answer_key(Topic.YEAR, row.place) in self._questions.given
        self._step = day - before or self._step
        if sheet != row.sheet or abs(day - before) > _HALF_A_YEAR or turns_back or is_told:
            self._step = timedelta()
            likely = str(date.today().year - 1)
            self._year = self._questions.ask(
                Topic.YEAR, row.place, likely=likely, text=written[:30]
            )
        self._last_without_a_year = row.sheet, day
        return self._year


def whole_date(written: str, row: Row, section: Section) -> str:
    """Returns it with its month and year, where those have their own columns or name its sheet."""
    if days_of(written):
        return written
    month, year = (_cell_under(kind, row, section) for kind in ("month", "year"))
    month = month or (row.sheet if names_a_month(row.sheet) else "")
    if month and written.isdecimal():
        written = f"{written} {_MONTHS.get(month.lstrip('0'), month)}"
    has_its_year = re.fullmatch(r"\d{4}", year) and _in_year(written)
    return _with_year(written, year) if has_its_year else written


def _cell_under(kind: str, row: Row, section: Section) -> str:
    known = (column for column in section.columns if role_of(column.header, exactly=True))
    return next((row.cell(column.at) for column in known if has_word(column.header, kind)), "")


def says_when_written(text: str) -> bool:
    """As "Exported 2025-04-22" does, which is the date of no game."""
    return mentions(text, "written_on")


def names_a_day(text: str) -> bool:
    return bool(days_of(text) or _in_year(text))


def names_a_period(text: str) -> bool:
    """As "Results 14/01/2025 - 21/01/2025" and "Sep 24 - Jun 25" do."""
    months = _FROM_MONTH_TO_MONTH.findall(search_key(text))
    if any(month_of(first) and month_of(last) for first, _, last in months):
        return True
    found = _FROM_DAY_TO_DAY.search(text)
    return bool(found and names_a_day(found[1]))


def holds_days(column: Column) -> bool:
    """Under a header such as "Date", they may lack their year."""
    is_headed_so = role_of(column.header) is Role.DATE
    return column.is_dates or (is_headed_so and mostly(map(names_a_day, column.cells)))


def names_a_month(text: str) -> bool:
    """As "February" or "Feb 2025" does."""
    return bool(re.fullmatch(r"[^\W\d]+\W*(?:(?:de )?\d{4})?", text)) and names_a_day(f"1 {text}")


def _with_year(written: str, year: object) -> str:
    return f"{written.rstrip('./')}/{year}"


def _in_year(written: str) -> dict[Order, date]:
    """Reads a date such as "13-Jan", which is how Excel saves one that was typed without a year."""
    numbers, has_words = len(re.findall(r"\d+", written)), re.search(r"[^\W\d]", written)
    has_no_year = numbers == (1 if has_words else 2)
    return days_of(_with_year(written, _LEAP_YEAR)) if has_no_year else {}


def _with_century(written: str) -> str:
    return _SHORT_YEAR_FIRST.sub(r"20\1-\2-\3", written)


def _may_have_the_year_first(texts: set[str]) -> list[str]:
    """Returns those such as 25/03/14, if their first figures vary less than their last."""
    short = {text: found for text in texts if (found := _SHORT_YEAR_FIRST.search(text))}
    firsts, lasts = ({found[at] for found in short.values()} for at in (1, 3))
    fits = len(firsts) < len(lasts) and all(days_of(_with_century(text)) for text in short)
    return list(short) if fits else []


def _swapped_back(cells: set[str], questions: Questions) -> dict[str, str]:
    """Returns dates as they were meant, if they were typed into a spreadsheet that expected the
    other order. It took those that it could for dates, and left only the others as text."""
    readings = {cell: list(days_of(cell).values()) for cell in cells if days_of(cell)}
    taken = {cell: days[0] for cell, days in readings.items() if _WORKBOOK_DATE.fullmatch(cell)}
    left_as_text = {len(readings[cell]) for cell in readings.keys() - taken.keys()}
    if left_as_text != {1} or any(day.day > 12 for day in taken.values()):
        return {}
    meant = {cell: day.replace(month=day.day, day=day.month) for cell, day in taken.items()}
    first = min((cell for cell in taken if meant[cell] != taken[cell]), default="")
    if first and questions.ask(Topic.SWAPPED, kept=taken[first], other=meant[first]) == "yes":
        return {cell: day.isoformat() for cell, day in meant.items()}
    return {}


def _other_dates(placed: Sequence[tuple[Row, Section]], questions: Questions) -> set[str]:
    """Returns those in headings, in sheets' names and in answers."""
    texts = {row.lone_text for row, _ in placed if points_in(row.lone_text) is None}
    texts |= {row.sheet for row, _ in placed if days_of(row.sheet)}
    return texts | {answer for key, answer in questions.given.items() if key.startswith("date:")}


def _order_of_dates(texts: set[str], questions: Questions) -> str:
    """Returns the order that some date proves, or else asks."""
    readings = {text: days_of(text) or _in_year(text) for text in texts}
    shown = {order for days in readings.values() if len(days) == 1 for order in days}
    doubtful = [text for text, days in readings.items() if len(set(days.values())) > 1]
    if short := _may_have_the_year_first(texts):
        return questions.ask(Topic.DATES, text=min(short)[:30])
    if not doubtful:
        is_told = questions.given.get(answer_key(Topic.DATES)) == _YEAR_FIRST
        return _YEAR_FIRST if is_told else min(shown, default=Order.DAY_FIRST)
    only = min(shown) if len(shown) == 1 else ""
    return questions.ask(Topic.DATES, shown=only, text=min(doubtful)[:30], ruled_out=_YEAR_FIRST)

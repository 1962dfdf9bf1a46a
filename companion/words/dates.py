"""Dates as people write them, in any of the app's languages."""

import re
from collections.abc import Mapping
from contextlib import suppress
from datetime import date, timedelta
from enum import StrEnum
from functools import cache

from companion.model.roster import search_key
from companion.words import Words, spellings

_NUMERIC = re.compile(
    r"(?<![\d:])(\d{1,4}) ?[./-] ?(\d{1,2}) ?[./-] ?(\d{4}|\d{1,2})(?![\d:]|[./]\d)"
)
_LABEL = re.compile(r"^\D+\d+ ?[:–—-] ")  # such as "Game 1 - "
_EARLIEST_YEAR = 1940
_SPREADSHEET_DAY_ZERO = date(1899, 12, 30)


class Order(StrEnum):
    DAY_FIRST = "dmy"
    MONTH_FIRST = "mdy"


def month_of(word: str) -> int | None:
    """Returns the month's number, by its name or its first three letters or more."""
    found = (month for name, month in _month_names().items() if name.startswith(word))
    return next(found, None) if len(word) >= 3 else None


@cache
def _month_names() -> dict[str, int]:
    return {
        search_key(name).rstrip("."): month
        for form in ("month_name", "month_in_date", "month_spelt")
        for month in range(1, 13)
        for name in spellings(f"{form}.{month}")
    }


@cache
def _time() -> re.Pattern[str]:
    """Hours and minutes, then the mark of the morning or that of the afternoon, if any."""
    am, pm = (
        "|".join(re.escape(search_key(mark)) for mark in spellings(f"reading.{half}"))
        for half in ("am", "pm")
    )
    clock = r"(?<!\d)(\d{1,2}):(\d\d)(?::\d\d(?:\.\d+)?)?"
    return re.compile(rf"{clock} ?(?:({am})\b|({pm})\b)?(?:z|[+-]\d\d:?\d\d)?")


def readings(text: str) -> dict[Order, date]:
    """Returns the day that the text names, under each order in which it makes sense."""
    written = _time().sub(" ", search_key(text))
    if numeric := _NUMERIC.search(written):
        first, second, third = map(int, numeric.groups())
        if len(numeric[1]) == 4:
            return _possible(dict.fromkeys(Order, (first, second, third)))
        orders = {
            Order.DAY_FIRST: (third, second, first),
            Order.MONTH_FIRST: (third, first, second),
        }
        return _possible(orders)
    if compact := re.fullmatch(r"\s*(\d{4})(\d\d)(\d\d)\s*", written):
        return _possible(dict.fromkeys(Order, tuple(map(int, compact.groups()))))
    if serial := re.fullmatch(r"\s*(\d{5})([.,]\d+)?\s*", written):
        day = _SPREADSHEET_DAY_ZERO + timedelta(days=int(serial[1]))
        return _possible(dict.fromkeys(Order, (day.year, day.month, day.day)))
    # The last of them, since Tuesday is "mar" in Italian and Spanish.
    months = list(filter(None, map(month_of, re.findall(r"[^\W\d]+", written))))
    numbers = re.findall(r"\d{1,8}", written)
    if len(numbers) > 2 and _LABEL.match(written):
        return readings(_LABEL.sub("", written))
    if not months or len(numbers) != 2:
        return {}
    day_number, year = map(int, numbers[::-1] if len(numbers[0]) == 4 else numbers)
    return _possible(dict.fromkeys(Order, (year, months[-1], day_number)))


def days_meant(w: Words, typed: str) -> set[date]:
    """Returns the days that a date may be, when somebody types it in this language."""
    read = readings(typed)
    usual = {day for order, day in read.items() if order in w("format.date_order").split()}
    return usual or set(read.values())


def time_in(text: str) -> timedelta | None:
    """Returns the time of day in the text, counted from midnight, or None."""
    found = _time().search(search_key(text))
    if not found:
        return None
    hours, am, pm = int(found[1]), found[3], found[4]
    if am or pm:
        hours = hours % 12 + (12 if pm else 0)
    return timedelta(hours=hours % 24, minutes=int(found[2]) % 60)


def _possible(candidates: Mapping[Order, tuple[int, ...]]) -> dict[Order, date]:
    found, tomorrow = {}, date.today() + timedelta(days=1)
    for order, (year, month, day) in candidates.items():
        if year < 100:
            year += 2000 if year + 2000 <= tomorrow.year else 1900
        with suppress(ValueError):
            if year >= _EARLIEST_YEAR:
                found[order] = date(year, month, day)
    return found

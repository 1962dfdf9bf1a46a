"""A CSV file, a workbook or pasted text, as rows of text. The libraries load when first needed."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from math import inf
from typing import NamedTuple

from companion.exchange.cells import DITTO
from companion.exchange.headers import Role, role_of
from companion.exchange.questions import TableError
from companion.history.work import Progress, Work
from companion.words import spellings
from companion.words.dates import readings

LARGEST_FILE_MB = 20
MOST_ROWS = 100_000  # under a header
MOST_COLUMNS = 60
LONGEST_CELL = 2_000
_LIMITS = {
    "too_large": LARGEST_FILE_MB,
    "too_long": MOST_ROWS,
    "too_wide": MOST_COLUMNS,
    "long_cell": LONGEST_CELL,
}
_MOST_LINES_A_ROW = 30
_ENCODINGS = ["utf_8", "cp1252", "utf_16", "utf_16_le", "utf_16_be"]
_DELIMITERS = "\t;,|"


class Row(NamedTuple):
    number: int  # as a spreadsheet shows it; 0 stands for the whole of a hidden sheet
    cells: tuple[str, ...]
    sheet: str = ""
    label: str = ""  # where it stands, if it was a column
    was_text: bool = False  # a line, in which the cells were found
    stands_apart: bool = False  # such a line, if it is ranked, or after one like "Season so far"
    fault: str = ""  # the cause, if it could not be divided into cells

    @property
    def place(self) -> str:
        if self.label:
            return self.label
        return f"{self.number} ({self.sheet})" if self.sheet else str(self.number)

    @property
    def lone_text(self) -> str:
        """What it holds, if that is only one thing, as a title, a note or a labelled date is."""
        texts = set(self.cells) - {""}
        if len(texts) == 2 and any(role_of(text, exactly=True) is Role.DATE for text in texts):
            texts = set(filter(readings, texts))
        return texts.pop() if len(texts) == 1 else ""

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""


def rows_of_file(content: bytes) -> Work[list[Row]]:
    """Returns the file's rows that are not empty. Raises `TableError`."""
    from charset_normalizer import from_bytes

    from companion.exchange.workbooks import workbook_rows

    if len(content) > LARGEST_FILE_MB * 10**6:
        raise past_the_limit("too_large")
    if content.startswith(b"PK\x03\x04"):
        return (yield from _tidied(workbook_rows(content)))
    if decoded := _in_another_alphabet(content):
        return (yield from rows_of_text(decoded))
    # The library's own favourite may be Windows-1252 for a short file that is sound UTF-8.
    texts = from_bytes(content, cp_isolation=_ENCODINGS, threshold=inf, preemptive_behaviour=False)
    for text in sorted(texts, key=lambda t: (t.encoding != "utf_8", t.encoding != "cp1252")):
        if "\0" not in str(text):
            return (yield from rows_of_text(str(text)))
    raise TableError("not_a_table")


def _in_another_alphabet(content: bytes) -> str:
    """The text, if Windows wrote it in Greek or the like. Western text never has three accented
    letters in a row, and UTF-8 never has these bytes. Libraries would take "Zé" for Greek."""
    if b"\0" not in content and re.search(rb"[\xc0-\xfe]{3}", content):
        for encoding in spellings("reading.encoding"):
            with suppress(UnicodeDecodeError):
                return content.decode(encoding)
    return ""


def rows_of_text(text: str) -> Work[list[Row]]:
    if len(text) > LARGEST_FILE_MB * 10**6:
        raise past_the_limit("too_large")
    text = text.lstrip("\ufeff").rstrip(_DELIMITERS + " \r\n")
    if max(text.count("\n"), text.count("\r")) > MOST_ROWS:
        raise past_the_limit("too_long")
    return (yield from _tidied(_csv_rows(io.StringIO(text, newline=None).readlines())))


def _delimiter(lines: Sequence[str]) -> str:
    """A title has no delimiter, and figures have commas, so the header tells best."""

    def headings_in(line: str) -> tuple[int, int]:
        cells = re.split(f"[{_DELIMITERS}]", line)[:MOST_COLUMNS]
        known = [cell for cell in cells if role_of(cell, exactly=True)]
        return len(known) if len(cells) > 1 else 0, len(cells)

    sample = max((line[:LONGEST_CELL] for line in lines[:50]), key=headings_in, default="")
    sample = re.sub(r";(?=,\w|$)", "", sample) if "," in sample else sample  # a Greek question mark
    if re.search(r"\S  +\S.*  ", sample):  # columns lined up with spaces, and their thousands
        sample = re.sub(r"(?<=\d),(?=\d{3}(?:  |$))", "", sample.rstrip())
    sniffer = csv.Sniffer()
    sniffer.preferred = list(_DELIMITERS)
    try:
        return sniffer.sniff(sample, _DELIMITERS).delimiter
    except csv.Error:
        return "\t"  # it has one column


def _csv_rows(lines: list[str]) -> Iterator[Row]:
    """A quote that is never closed, or a ditto mark, must not swallow the rows after it."""
    delimiter, at, number = _delimiter(lines), 0, 0
    bar = re.escape(delimiter)
    while at < len(lines):
        number += 1
        if len(lines[at]) > MOST_COLUMNS * LONGEST_CELL:
            is_wide = lines[at].count(delimiter) > MOST_COLUMNS
            raise past_the_limit("too_wide" if is_wide else "long_cell", str(number))
        following, cells = lines[at : at + _MOST_LINES_A_ROW], []
        reader = csv.reader(following, delimiter=delimiter, skipinitialspace=True, strict=True)
        with suppress(csv.Error):
            cells = next(reader)
        swallowed = sum(cell.count(delimiter) for cell in cells if "\n" in cell)
        if cells and (reader.line_num == 1 or swallowed < len(cells) - 1):
            at += reader.line_num
        else:
            line = re.sub(f'(?<![^{bar}]) ?" ?(?={bar}|$)', DITTO, lines[at])
            if line.count('"') % 2:
                line = "".join(line.rsplit('"', 1))
            cells = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))
            at += 1
        yield Row(number, tuple(cells))


def past_the_limit(cause: str, place: str = "") -> TableError:
    return TableError(cause, place, limit=_LIMITS[cause])


def _tidied(rows: Iterable[Row]) -> Work[list[Row]]:
    kept: list[Row] = []
    for row in rows:
        if max(map(len, row.cells), default=0) > LONGEST_CELL:
            raise past_the_limit("long_cell", row.place)
        cells = [cell.strip() for cell in row.cells]
        while cells and not cells[-1]:
            cells.pop()
        if len(cells) > MOST_COLUMNS:
            raise past_the_limit("too_wide", row.place)
        if cells:
            kept.append(Row(row.number, tuple(cells), row.sheet))
        yield Progress("past.reading", len(kept), 0)
    return kept

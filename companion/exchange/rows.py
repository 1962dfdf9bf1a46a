"""A CSV file, a workbook or pasted text, as rows of text. The libraries load when first needed."""

import csv
import io
import unicodedata
import zipfile
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from companion.exchange.headers import is_header_line
from companion.history.work import Progress, Work
from companion.words import Words

LARGEST_FILE_MB = 20
MOST_ROWS = 100_000
MOST_COLUMNS = 60
_LARGEST_UNZIPPED = 200 * 10**6
_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "cp1252"]


class Row(NamedTuple):
    number: int  # as a spreadsheet shows it
    cells: tuple[str, ...]
    sheet: str = ""

    @property
    def place(self) -> str:
        return f"{self.number} ({self.sheet})" if self.sheet else str(self.number)


class Trouble(Exception):
    """Why a file, or one of its rows, cannot be read. `cause` is a key in the catalog."""

    def __init__(self, cause: str, row: Row | None = None, **values: object) -> None:
        super().__init__(cause)
        self.cause, self.row, self.values = cause, row, values

    def text(self, w: Words) -> str:
        cause = w(f"trouble.{self.cause}", **self.values)
        return w("trouble.in_row", row=self.row.place, cause=cause) if self.row else cause


def rows_of_file(content: bytes) -> Work[list[Row]]:
    """Raises `Trouble`. Empty rows are left out."""
    if len(content) > LARGEST_FILE_MB * 10**6:
        raise Trouble("too_large", limit=LARGEST_FILE_MB)
    if content.startswith(b"PK\x03\x04"):
        return (yield from _gathered(_workbook_rows(content)))
    from charset_normalizer import from_bytes

    text = from_bytes(content, cp_isolation=_ENCODINGS, threshold=1).best()
    if text is None or "\0" in str(text):
        raise Trouble("not_a_table")
    return (yield from rows_of_text(str(text)))


def rows_of_text(text: str) -> Work[list[Row]]:
    if len(text) > LARGEST_FILE_MB * 10**6:
        raise Trouble("too_large", limit=LARGEST_FILE_MB)
    # A title has no delimiter, and figures have commas, so the header tells best.
    lines = [line for line in text[:20_000].splitlines() if line.strip()] or [""]
    sample = next(filter(is_header_line, lines), lines[-1])[:2000]
    sniffer = csv.Sniffer()
    sniffer.preferred = list("\t;,|")
    try:
        delimiter = sniffer.sniff(sample, delimiters="\t;,|").delimiter
        cells = csv.reader(
            io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True
        )
        return (yield from _gathered(Row(at, tuple(row)) for at, row in enumerate(cells, 1)))
    except csv.Error:
        raise Trouble("not_a_table") from None


def _workbook_rows(content: bytes) -> Iterator[Row]:
    from openpyxl import load_workbook

    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            is_huge = sum(part.file_size for part in archive.infolist()) > _LARGEST_UNZIPPED
        sheets = (
            []
            if is_huge
            else load_workbook(io.BytesIO(content), read_only=True, data_only=True).worksheets
        )
        for sheet in sheets:
            values = sheet.iter_rows(
                max_col=MOST_COLUMNS + 1, max_row=MOST_ROWS + 1, values_only=True
            )
            for at, row in enumerate(values, 1):
                yield Row(at, tuple(map(_as_typed, row)), sheet.title if len(sheets) > 1 else "")
    # A damaged workbook fails in its zip, its XML or its values, each with errors of its own.
    except Exception:
        raise Trouble("not_a_table") from None
    if is_huge:
        raise Trouble("too_large", limit=LARGEST_FILE_MB)


def _as_typed(value: object) -> str:
    if isinstance(value, float):
        return f"{value:.4f}".removesuffix(".0000")  # four places cannot pass for thousands
    return "" if value is None else str(value)


def _gathered(rows: Iterable[Row]) -> Work[list[Row]]:
    kept = []
    for row in rows:
        cells = [unicodedata.normalize("NFC", cell).strip().lstrip("\ufeff") for cell in row.cells]
        while cells and not cells[-1]:
            cells.pop()
        if len(cells) > MOST_COLUMNS:
            raise Trouble("too_wide", row, limit=MOST_COLUMNS)
        if row.number > MOST_ROWS and cells:
            raise Trouble("too_long", limit=MOST_ROWS)
        if cells:
            kept.append(row._replace(cells=tuple(cells)))
        yield Progress("past.reading", len(kept), 0)
    if not kept:
        raise Trouble("empty")
    return kept

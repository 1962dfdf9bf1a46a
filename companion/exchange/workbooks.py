"""The rows of an Excel workbook, as Excel shows them."""

import html
import io
import re
from collections import defaultdict
from collections.abc import Iterator
from typing import Any
from zipfile import ZipFile

from companion.exchange.cells import UNSAVED_FORMULA
from companion.exchange.questions import TableError
from companion.exchange.rows import LONGEST_CELL, MOST_COLUMNS, MOST_ROWS, Row, past_the_limit
from companion.words.dates import readings

LARGEST_UNPACKED_MB = 60
MOST_CELLS = 2_000_000  # with the empty ones that a workbook lists
# openpyxl builds a whole row or cell before it can be refused, and in the mode that reads a row
# at a time it tells of no merged cell or missing value. So these are found in the XML first.
_LONG_TEXT = re.compile(rb"<[tv](?: [^<>]*)?>([^<]{%d,})" % (LONGEST_CELL + 1))
_FILLED_PAST_BH = re.compile(rb'<c r="(?:B[I-Z]|[C-Z][A-Z]|[A-Z]{3})(\d+)"[^<>]*><(?:v>[^<]|is)')
_ROW_NUMBER = re.compile(rb'[^>]*? r="(\d{1,9})"')
_MERGED = re.compile(rb'<mergeCell ref="([A-Z]{1,3}\d+:[A-Z]{1,3}\d+)"')
_NO_VALUE = re.compile(
    rb'<c r="(\w+)"(?![^<>]*t="str")[^<>]*><f\b[^<>]*>(?:[^<]*</f>)?(?:<v ?/>|<v></v>)?</c>'
)
_LARGEST_ROW_BYTES, _EXCELS_ROWS = 10**6, 2**20


def workbook_rows(content: bytes) -> Iterator[Row]:
    """Raises `TableError`."""
    try:
        archive = ZipFile(io.BytesIO(content))
        _check_limits(archive)
        from openpyxl import load_workbook

        sheets = load_workbook(io.BytesIO(content), read_only=True, data_only=True).worksheets
        for sheet in sheets:
            if sheet.sheet_state == "visible":
                is_telling = (
                    len(sheets) > 1 or readings(sheet.title) or readings(f"1 {sheet.title}")
                )
                yield from _sheet_rows(archive, sheet, sheet.title if is_telling else "")
            else:
                yield Row(0, (sheet.title,), sheet.title)
    except TableError:
        raise
    # A damaged workbook fails in its zip, its XML or its values, each with errors of its own.
    except Exception:
        raise TableError("not_a_table") from None


def _check_limits(archive: ZipFile) -> None:
    if sum(part.file_size for part in archive.infolist()) > LARGEST_UNPACKED_MB * 10**6:
        raise TableError("too_large_unpacked", limit=LARGEST_UNPACKED_MB)
    rows = cells = 0
    for name in archive.namelist():
        xml = archive.read(name) if re.search("worksheets/|sharedStrings", name) else b""
        for text in _LONG_TEXT.finditer(xml):
            start = text[1][: 10 * LONGEST_CELL + 10]  # a character may take ten bytes here
            if len(html.unescape(start.decode(errors="ignore"))) > LONGEST_CELL:
                raise past_the_limit("long_cell")
        if too_far := _FILLED_PAST_BH.search(xml):  # the 60th column
            raise past_the_limit("too_wide", too_far[1].decode())
        if "worksheets/" in name:
            rows += _last_filled_row(xml)
            cells += xml.count(b"<c")
        if cells > MOST_CELLS:
            raise TableError("too_many_cells", limit=MOST_CELLS)
        if rows > MOST_ROWS + 1:
            raise past_the_limit("too_long")


def _last_filled_row(xml: bytes) -> int:
    """Raises `TableError` for a row that is far too wide."""
    if xml.count(b"<row") > _EXCELS_ROWS:
        return _EXCELS_ROWS
    rows = xml.partition(b"</sheetData>")[0].split(b"<row")[1:]
    if max(map(len, rows), default=0) > _LARGEST_ROW_BYTES:
        raise past_the_limit("too_wide")
    while rows and b"</v>" not in rows[-1] and b"</is>" not in rows[-1]:
        rows.pop()
    stated = _ROW_NUMBER.match(rows[-1]) if rows else None
    return int(stated[1]) if stated else len(rows)


def _sheet_rows(archive: ZipFile, sheet: Any, title: str) -> Iterator[Row]:
    """Each of a merged range's cells has its value."""
    from openpyxl.utils import coordinate_to_tuple, range_boundaries

    xml = archive.read(sheet._worksheet_path)
    unsaved = {coordinate_to_tuple(cell.decode()) for cell in _NO_VALUE.findall(xml)}
    merged = defaultdict[Any, list[Any]](list)
    for area in _MERGED.findall(xml):
        left, top, right, bottom = range_boundaries(area.decode())
        merged[top].append((left, right, bottom))
    spreading: dict[int, tuple[str, int]] = {}  # by column: a text, and the last row that has it
    sheet.reset_dimensions()  # some programs state them wrongly
    for number, values in enumerate(sheet.iter_rows(max_row=MOST_ROWS + 1, values_only=True), 1):
        cells = dict(enumerate(map(_as_typed, values), 1))
        cells |= {at: UNSAVED_FORMULA for at in cells if (number, at) in unsaved}
        for left, right, bottom in merged.get(number, ()):
            columns = range(left, min(right, MOST_COLUMNS) + 1)
            spreading |= dict.fromkeys(columns, (cells.get(left, ""), bottom))
        cells |= {at: text for at, (text, bottom) in spreading.items() if number <= bottom}
        shown = tuple(cells.get(at + 1, "") for at in range(max(cells, default=0)))
        yield Row(number, shown, title)


def _as_typed(value: object) -> str:
    if isinstance(value, float):
        return f"{value:.4f}".removesuffix(".0000")  # four places cannot pass for thousands
    return "" if value is None else str(value)

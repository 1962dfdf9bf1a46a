"""Quotes, workbooks and limits: from a file's bytes to its rows."""

import io
import zipfile

import pytest

from companion.exchange.questions import TableError
from companion.exchange.workbooks import workbook_rows
from companion.words import Words
from tests.support.importing import imported, planned, results, rows_of, workbook

HEADER = ["Date", "Team 1", "Team 2", "Score 1", "Score 2"]
GAME = ["2025-01-14", "Al", "Bo", 2100, 900]


def five_games(*notes, at=5):
    rows = [HEADER, *([f"2025-01-1{n}", "Al", "Bo", 2100, 100 * n] for n in range(5))]
    for_each = zip(rows, ("Notes", *notes), strict=True)
    return "\n".join(",".join(map(str, [*row[:at], note, *row[at:]])) for row, note in for_each)


@pytest.mark.parametrize("at", [0, 2, 5])
@pytest.mark.parametrize(
    "notes",
    [
        ("cake", '"', '"', '"', '"'),
        ("cake", '"', '"', '"', ""),
        ('"never closed', "", "", "", ""),
        ('"never closed', "", '"tea, cake"', "", 'a 9" pie'),
        ('"rain, wind, cold\nand late"', "", '"""Wow"""', "", ""),
    ],
)
def test_no_quote_swallows_a_row(store, notes, at):
    imported(store, five_games(*notes, at=at))
    assert [game[2] for game in results(store)] == [(2100, 100 * n) for n in range(5)]


def test_a_ditto_mark_repeats_a_date_or_names(store):
    imported(
        store,
        ",".join(HEADER) + '\n2025-01-14,Al,Bo,2100,900\n",Cy,Bo,5,2200\n2025-01-21,",Di,5,2300',
    )
    assert [game[:2] for game in results(store)[1:]] == [
        ("2025-01-14", ["Cy", "Bo"]),
        ("2025-01-21", ["Cy", "Di"]),
    ]


def test_a_row_with_other_delimiters_or_a_figure_too_many_is_not_passed_by(store):
    start = ",".join(HEADER) + "\n2025-01-14,Al,Bo,2100,900\n"
    assert [f.cause for f in planned(store, start + "2025-01-15;Al;Bo;5;2200").faults] == [
        "one_cell"
    ]
    assert planned(store, start + "2025-01-15,Al,Bo,2,100,900").questions.open


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "utf-16-le", "utf-16-be", "cp1252"])
@pytest.mark.parametrize("cell", ["Zoë", "–120", "D’Amico", "João", "Niccolò", "Zé"])
def test_one_odd_letter_in_a_short_file_is_read_rightly(encoding, cell):
    assert rows_of(f"a,b,c\n1,2,{cell}".encode(encoding))[1].cells == ("1", "2", cell)


@pytest.mark.parametrize("name", ["Εύα", "Άννα", "ΜΑΡΙΑ"])
def test_one_short_greek_name_is_read_rightly(name):
    assert rows_of(f"a,b,c\n1,2,{name}".encode("cp1253"))[1].cells == ("1", "2", name)


@pytest.mark.parametrize("cell", ["É", "\u200b", "🎉"])
def test_sound_utf_8_is_never_read_as_something_else(cell):
    content = "Data;Al;Bo;Nota" + f"\n2024-03-01;2100;900;{cell}" * 30
    assert rows_of(content)[1].cells[3] == cell


def test_a_hidden_sheet_is_named_and_not_read(store):
    def hide(book):
        book["Sheet2"].sheet_state = "hidden"

    content = workbook([HEADER, GAME], [HEADER, ["2020-01-14", "Cy", "Di", 5, 2200]], then=hide)
    assert "“Sheet2” is hidden" in planned(store, content).passed_over[0].text(Words())
    assert imported(store, content) == {"added": 1}


@pytest.mark.parametrize(
    "rows",
    [
        [HEADER, GAME, [*GAME[:3], "=2000+5", 5]],
        [["Date", "Al", "Bo", "Cy"], [GAME[0], 2100, 900], [GAME[0], 2150, 800, "=2000+500"]],
    ],
)
def test_a_formula_with_no_saved_value_is_named(store, rows):
    plan = planned(store, workbook(rows), columns={"Cy": "player"})
    assert [(fault.place, fault.cause) for fault in plan.faults] == [("3 (Sheet1)", "formula")]


def test_merged_cells_have_their_value_in_each(store):
    def merge(book):
        for area in ("A1:E1", "A3:A4", "B3:C3", "D3:E3", "B4:C4", "D4:E4"):
            book["Sheet1"].merge_cells(area)

    rows = [["Club"], ["Date", "Al", "Bo", "Cy", "Di"], [GAME[0], 2100, None, 900]]
    imported(store, workbook([*rows, [None, 700, None, 2300]], then=merge))
    assert [game[:3] for game in results(store)] == [
        (GAME[0], ["Al & Bo", "Cy & Di"], totals) for totals in ((2100, 900), (700, 2300))
    ]


def test_a_sheet_that_is_named_by_its_date_needs_no_other(store):
    def name(book):
        book["Sheet1"].title, book["Sheet2"].title = "14-01-2025", "4-2-2025"

    imported(store, workbook(*[[HEADER[1:], GAME[1:]]] * 2, then=name))
    assert [game[0] for game in results(store)] == ["2025-01-14", "2025-02-04"]


def with_xml(added):
    """A workbook with this after its last row."""
    source, file = zipfile.ZipFile(io.BytesIO(workbook([HEADER, GAME]))), io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name in source.namelist():
            xml = source.read(name).replace(b"</row></sheetData>", b"</row>%b</sheetData>" % added)
            archive.writestr(name, xml)
    return file.getvalue()


@pytest.mark.parametrize(
    ("make", "said"),
    [
        (lambda: with_xml(b" " * 61 * 10**6), "larger than 60 MB"),
        (lambda: with_xml(b"<row>%b</row>" % (b"<c/>" * 10**6)), "60 columns"),
        (lambda: with_xml(b"<row><c><v>%b</v></c></row>" % (b"1" * 10**6)), "2000 characters"),
        (lambda: with_xml(b'<row r="100002"><c><v>1</v></c></row>'), "100,000 rows"),
        (lambda: with_xml(b'<row r="3"><c r="BZ3"><v>1</v></c></row>'), "60 columns"),
        (lambda: with_xml(b"<row>%b</row>" % (b"<c/>" * 10**5) * 21), "2,000,000 cells"),
        (lambda: with_xml(b"")[:900], "cannot read this file"),
        (lambda: b"\x89PNG\0\0\xff", "cannot read this file"),
        (lambda: b"a;" * 99, "60 columns"),
        (lambda: b"a;b\n" * 100_002, "100,000 rows"),
        (lambda: b"Date;Al\nA%bB;5" % (b" " * 130_000), "2000 characters"),
        (lambda: b"a" * 21 * 10**6, "20 MB"),
    ],
)
def test_a_refusal_names_the_limit(make, said):
    with pytest.raises(TableError) as refusal:
        rows_of(make())
    assert said in refusal.value.text(Words())


@pytest.mark.parametrize(
    ("cell", "cause"),
    [
        (b'<c t="inlineStr"><is><t>%b</t></is></c>' % (b"x" * 2001), "long_cell"),
        (b'<c r="BI3"><v>1</v></c>', "too_wide"),
    ],
    ids=["long", "wide"],
)
def test_a_workbook_past_a_limit_is_refused_before_any_row_is_read(cell, cause):
    with pytest.raises(TableError, match=cause):
        next(workbook_rows(with_xml(b'<row r="3">%b</row>' % cell)))


def test_a_cell_at_the_limits_is_read_however_many_bytes_it_takes():
    text = "é&amp;".encode() * 1000
    rows = rows_of(with_xml(b'<row><c r="BH3" t="inlineStr"><is><t>%b</t></is></c></row>' % text))
    assert rows[-1].cells[59] == "é&" * 1000


def test_empty_rows_that_only_have_a_format_pass_no_limit():
    assert len(rows_of(with_xml(b'<row r="900000"><c r="XFD900000" s="0"/></row>'))) == 2


def test_utf_8_with_only_minus_signs_to_show_for_it():
    content = "Game\tHand\tAl\tBo\n" + "1\t1\t+160\t+255\n1\t2\t−20\t+115\n" * 4
    assert rows_of(content)[2].cells[2] == "−20"

"""Workbooks as spreadsheets, NodeXL and Gephi save them."""

import io
import re
from zipfile import ZipFile

import openpyxl
import pytest

import hideme
from tests.readers.samples import links, links_of, read
from tests.readers.test_tables import KITE, PAIRS

HEADED = [("Name", "Friend"), *PAIRS]
NUMBER = {"Ada": 11, "Bo": 12, "Cy": 13, "Di": 14, "Ed": 15}


def workbook(merged=(), **sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
        for cells in merged:
            sheet.merge_cells(cells)
    book.save(data := io.BytesIO())
    return data.getvalue()


def rewritten(data, pattern, replacement):
    with ZipFile(io.BytesIO(data)) as source, ZipFile(copy := io.BytesIO(), "w") as target:
        for name in source.namelist():
            target.writestr(name, re.sub(pattern, replacement, source.read(name)))
    return copy.getvalue()


def test_a_strict_workbook_is_read(tmp_path):
    usual = rb"http://schemas.openxmlformats.org/(spreadsheetml|officeDocument|drawingml)/2006/"
    data = rewritten(workbook(Sheet=HEADED), usual, rb"http://purl.oclc.org/ooxml/\1/")
    assert links_of(read(tmp_path, "a.xlsx", data)) == KITE


def test_a_merged_cell_stands_in_each_of_its_rows(tmp_path):
    rows = [["Friends"], ("Name", "Friend"), ("Ada", "Bo"), ("Ada", "Cy"), ("Bo", "Cy"), *PAIRS[3:]]
    data = workbook(["A1:B1", "B4:B5", "A3:A4"], Sheet=rows)
    assert links_of(read(tmp_path, "a.xlsx", data)) == KITE


@pytest.mark.parametrize("gap", ["\n", "_x000D_\n", "_x000A_"])
@pytest.mark.parametrize("options", [{}, {"columns": "A,B"}, {"layout": "friends"}])
def test_a_line_break_in_a_name_does_not_make_two_people(tmp_path, gap, options):
    rows = [*HEADED, ("Ed", f"Flo{gap}Roy"), ("Ada", f"Gus{gap}Li"), ("Gus Li", "Bo")]
    network = read(tmp_path, "a.xlsx", workbook(Sheet=rows), **options)
    assert links_of(network) == KITE | links("Ed-Flo_Roy Ada-Gus_Li Bo-Gus_Li")


@pytest.mark.parametrize(
    "rows", [[*HEADED, ("Ed", "=A2")], [*HEADED, ("=A2", "=B7")], [HEADED[0], ("=X1", "=Y1")]]
)
def test_formulas_without_values_are_refused_among_the_people(tmp_path, rows):
    with pytest.raises(hideme.HidemeError, match=r"no value is saved for \d formula"):
        read(tmp_path, "a.xlsx", workbook(Sheet=rows))


def test_other_formulas_do_no_harm(tmp_path):
    data = workbook(Sheet=[("Name", "Friend", "Length"), *((a, b, "=LEN(A2)") for a, b in PAIRS)])
    assert "ignored 6 formulas without a value" in read(tmp_path, "a.xlsx", data).notes
    data = workbook(Sheet=[*HEADED, ("Ed", "=A2")])
    saved = rewritten(data, rb"><f>A2</f><v ?/?>(</v>)?", b' t="str"><f>A2</f><v>Ada</v>')
    assert links_of(read(tmp_path, "b.xlsx", saved)) == KITE | links("Ada-Ed")


@pytest.mark.parametrize("title", ["Nodes", "Vertices", "Pupils"])
@pytest.mark.parametrize("head", [("nodeID", "Name"), ("Person ID", "Full name"), ("No.", "Label")])
def test_a_sheet_of_people_gives_the_names(tmp_path, title, head):
    people = [head, *((number, name) for name, number in NUMBER.items())]
    edges = [("From", "To"), *((NUMBER[a], NUMBER[b]) for a, b in PAIRS)]
    assert links_of(read(tmp_path, "a.xlsx", workbook(**{title: people}, Ties=edges))) == KITE


def test_a_sheet_called_edges_is_read_and_the_others_are_named(tmp_path):
    groups = [("Group", "Vertex"), ("G1", "Ada"), ("G1", "Ed")]
    network = read(tmp_path, "a.xlsx", workbook(Groups=groups, Edges=HEADED))
    assert links_of(network) == KITE
    assert "left out 1 other sheet: 'Groups'" in network.notes

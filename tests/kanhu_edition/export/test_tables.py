import csv
import io
from zipfile import ZipFile

import pytest
from markdown_it import MarkdownIt
from openpyxl import load_workbook

from kanhu_edition.export.tables import Provenance, Table
from kanhu_edition.text import wording
from kanhu_rules import KanhuError


def test_columns_line_up_around_chinese():
    table = Table(["set", "n"], [["穿山甲", 3], ["hu", 120]])
    assert table.to_text() == "set       n\n穿山甲    3\nhu      120\n"


def test_text_cannot_become_a_formula():
    table = Table(["a"], [["=1+1"], ["@x"], ['say "a,b"'], [-3], ["-0.5"]])
    cells = [cell for (cell,) in csv.reader(io.StringIO(table.to_csv()))]
    assert cells == ["a", "'=1+1", "'@x", 'say "a,b"', "-3", "-0.5"]


def test_text_cannot_become_markup():
    markdown = Table(["a"], [["<b>x</b> | *y*\n[z](u)"]]).to_markdown()
    html = MarkdownIt("commonmark").enable("table").render(markdown)
    assert "<td>&lt;b&gt;x&lt;/b&gt; | *y* [z](u)</td>" in html


def cells_for_excel(*cells):
    content = Table(["a"], [[cell] for cell in cells]).to_excel_csv()
    return [cell for (cell,) in csv.reader(io.StringIO(content.decode("utf-8-sig")))][1:]


@pytest.mark.parametrize(
    "cell", ["2-8-9", "1/3", "9 9 9", "1:30", "1.2.3", "Mar-1", "3月4日", "1e5", "007", 10**16 + 1]
)
def test_excel_is_kept_from_converting_a_cell(cell):
    assert cells_for_excel(cell) == [f'="{cell}"']


def test_figures_and_ids_reach_excel_as_they_are():
    cells = [0, 29, -3, 0.198, 1e-06, "7.044%", "1.0.0", "douhu.12", "e1+bonus=double", "一萬"]
    assert cells_for_excel(*cells) == list(map(str, cells))
    assert cells_for_excel('=1-2"&A1') == ["'=1-2\"&A1"]


def test_only_a_file_that_needs_it_has_a_byte_order_mark():
    assert Table(["a"], [["萬"]]).to_excel_csv() == "\ufeffa\n萬\n".encode()
    assert Table(["a"], [["b"]]).to_excel_csv() == b"a\nb\n"


def in_a_workbook(*cells, heading="a"):
    content = Table([heading], [[cell] for cell in cells]).to_xlsx()
    return [(c.value, c.data_type) for c in load_workbook(io.BytesIO(content)).active["A"][1:]]


def test_a_workbook_has_figures_as_numbers():
    found = in_a_workbook(29, 0.198, "7.044%", "−3", "+2", "4,060", 925166131890000)
    assert found == [(n, "n") for n in (29, 0.198, 0.07044, -3, 2, 4060, 925166131890000)]


@pytest.mark.parametrize(
    "text",
    ["1.1.0", "=1+1", "{=A1}", "@x", "9 0 9", "007", "1e5", "<r>a</r>", "http://a", "1" * 16],
)
def test_a_workbook_keeps_text_as_text(text):
    assert in_a_workbook(text, "3") == [(text, "s"), ("3", "s")]


def test_a_workbook_changes_no_id_and_loses_nothing():
    assert in_a_workbook("0", "9", heading="id") == [("0", "s"), ("9", "s")]
    assert in_a_workbook(10**16 + 1) == [("10000000000000001", "s")]
    with pytest.raises(KanhuError, match="row 2 of “a”"):
        in_a_workbook("x", "x" * 40_000)


def test_a_workbook_holds_no_time_of_its_making():
    archive = ZipFile(io.BytesIO(Table(["a"], []).to_xlsx()))
    assert {entry.date_time[0] for entry in archive.infolist()} == {1980}
    assert archive.read("docProps/core.xml").count(b"T00:00:00Z") == 2


def test_a_command_stays_text_in_a_note():
    note = Provenance("1", [], ["*A*."], "kanhu replay '`<b>`'").note(wording("en"), markdown=True)
    assert MarkdownIt("commonmark").renderInline(note) == (
        "Kanhu Edition 1. *A*. Remake with: <code>kanhu replay '`&lt;b&gt;`'</code>"
    )

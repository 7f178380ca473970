import csv
import io
import time
import zipfile

import pytest
from lxml import etree, html

from citecue.sheets.cells import Line, Link
from citecue.sheets.csv import as_csv
from citecue.sheets.markdown import as_markdown
from citecue.sheets.note import as_note
from citecue.sheets.xlsx import as_xlsx
from tests.support.workbooks import read_workbook

PAGE = Link("page 4", "zotero://open-pdf/library/items/ABCD2345?page=4")
ROWS = [["Paper", "Year", "Size"], ["Müller 王", 2020, [Line(["We had ", "42 owls", "."], PAGE)]]]


def field(text):
    return next(csv.reader(io.StringIO(as_csv([[text]]).removeprefix("\ufeff"))))[0]


def test_csv_is_as_excel_on_windows_wants_it():
    row = f'"Müller 王",2020,"We had 42 owls. (page 4, {PAGE.target})"'
    assert as_csv(ROWS) == f'\ufeff"Paper","Year","Size"\r\n{row}\r\n'


@pytest.mark.parametrize(
    "text",
    [
        "=1+1",
        "+1",
        "-A1",
        "@SUM(A1)",
        "＝1",
        "007",
        "1e5",
        "1,200.5",
        "12%",
        "$5",
        "(5)",
        "3/4",
        "2020-01",
        "12:30",
        "1 1/2",
        "2020-01-02 10:00",
        "may2020",
        "MARCH1",
        "5 Mar",
        "Sept 2",
        "March 5, 2020",
        "3 PM",
        "TRUE",
    ],
)
def test_csv_guards_what_a_spreadsheet_would_run_or_convert(text):
    assert field(text) == f"'{text}"


@pytest.mark.parametrize(
    "text", ["E12-1020", "e2020", "D09-1149", "10.1145/3292500.3330701", "10.1000/182", "mayer2020", "marx1867", "E"]
)
def test_csv_leaves_other_text_alone(text):
    assert field(text) == text


def test_a_long_run_of_digits_is_quick():
    started = time.process_time()
    assert field("1" * 50_000 + "x")[0] == field("1 " * 20_000 + "x")[0] == "1"
    assert time.process_time() - started < 1


def test_markdown_has_bold_words_and_links_but_no_other_markup():
    assert as_markdown(ROWS).endswith(f"| Müller 王 | 2020 | We had **42 owls**. ([page 4]({PAGE.target})) |\n")
    odd = [Line(["a|b\n<i>", "(n=*7*) ", "x"], Link("[p]", "https://doi.org/10.1/a(b) c"))]
    written = r"| a\|b \<i\>(**n=\*7**\*) x ([\[p\]](https://doi.org/10.1/a%28b%29%20c)) |"
    assert as_markdown([[odd]]).splitlines()[0] == written


def test_a_note_keeps_text_as_text():
    note = html.fromstring(as_note([*ROWS, ["<b>&", "", []]], "<Owls>", ["2 papers."]))
    assert {node.tag for node in note.iter()} == {"div", "h1", "p", "table", "tbody", "tr", "th", "td", "strong", "a"}
    assert note.xpath("//h1/text() | //strong/text() | //a/@href") == ["<Owls>", "42 owls", PAGE.target]
    assert note.xpath("//tr[3]/td/p/text()") == ["<b>&"]


def test_a_workbook_has_bold_words_live_links_and_numbers():
    paper, year, size = read_workbook(as_xlsx(ROWS))[1]
    assert (paper.value, year.value) == ("Müller 王", 2020)
    assert size == ("We had 42 owls. (page 4)", ["42 owls"], PAGE.target)


@pytest.mark.parametrize("text", ["=1+1", "{=A1}", "007", "E12-1020", "https://a.example", "<r><t>x</r>", "<&>"])
def test_a_workbook_stores_text_as_it_is(text):
    _, (plain, marked) = read_workbook(as_xlsx([["A", "B"], [text, [Line(["", text])]]]))
    assert (plain, marked.value, "".join(marked.bold)) == ((text, [], None), text, text)


def test_a_text_too_long_for_excel_is_cut_and_not_dropped():
    assert read_workbook(as_xlsx([["A"], [[Line(["a" * 40_000, "b"])]]]))[1][0].value.endswith("aaa…")


def test_no_format_passes_on_a_path_or_a_control_character():
    private = Link("page\x1b 2", "file:///home/me/secret.pdf#page=2")
    rows = [["A", "B"], [private, [Line(["x\x07", "y\u202e"], private)]]]
    with zipfile.ZipFile(io.BytesIO(as_xlsx(rows))) as book:
        parts = [etree.tostring(etree.fromstring(book.read(name)), encoding="unicode") for name in book.namelist()]
    for text in (as_csv(rows), as_markdown(rows), as_note(rows, "T"), "".join(parts)):
        assert "page 2" in text
        assert not any(word in text for word in ("secret", "\x1b", "\x07", "\u202e", "_x00"))

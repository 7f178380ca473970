import csv
import io
from base64 import b64decode

import pytest
from lxml import html

from citecue.api.errors import RequestError
from tests.support.fakes import Indexer
from tests.support.pdf_fixture import write_pdf
from tests.support.reviewed import IN_PDF, NAPS, OWLS, SIZE
from tests.support.routes import ask
from tests.support.workbooks import read_workbook


@pytest.fixture
def table(table):
    table.attach(table.bare, f"1 Methods\n{IN_PDF}")
    table.retract(table.naps)
    table.zotero.edit(table.naps, extra="Citation Key: E12-1020")
    table.sync()
    table.change("owls", "words", "42")
    return table


def csv_rows(table, **fields):
    return list(csv.DictReader(io.StringIO(table.ask("exportReview", format="csv", **fields)["text"][1:])))


def test_csv_has_doi_retraction_source_and_link(table):
    owls, naps, bare = csv_rows(table)
    assert (owls["DOI"], owls[SIZE], owls[f"{SIZE} (source)"]) == ("10.1145/329.333", "42", "own words")
    assert (naps["Citekey"], naps["Retracted"], naps[SIZE], owls["Retracted"]) == ("E12-1020", "retracted", NAPS, "")
    assert (bare[SIZE], bare[f"{SIZE} (source)"]) == (IN_PDF, "page 1")
    assert bare[f"{SIZE} (link)"].startswith("zotero://open-pdf/")


def test_a_workbook_has_the_answer_in_bold_and_links_to_doi_and_page(table):
    file = table.ask("exportReview", format="xlsx")
    head, owls, _, bare = read_workbook(b64decode(file["content"]))
    assert (file["name"], file["rows"], [cell.value for cell in head[-2:]]) == (
        "review-sleep.xlsx",
        3,
        [SIZE, f"{SIZE} (source)"],
    )
    assert (owls[4].link, owls[6].value, owls[7].value) == ("https://doi.org/10.1145/329.333", 42, "own words")
    assert (bare[6].value, "310" in bare[6].bold[0], bare[7].link[:9]) == (IN_PDF, True, "zotero://")


def test_markdown_and_a_note_tell_own_words_and_retractions(table):
    markdown = table.ask("exportReview", format="markdown")["text"]
    note = html.fromstring(table.ask("exportReview", format="note")["text"])
    assert (len(markdown.splitlines()), len(note.xpath("//tr")), note.findtext("h1")) == (5, 4, "Sleep")
    for text in (markdown.replace("**", ""), note.text_content()):
        assert all(part in text for part in ("42 (own words)", "Retracted: Birch 2020", "10.1145/329.333", IN_PDF))
        assert OWLS not in text


def test_the_rows_are_those_on_screen(table):
    table.ask("changeReview", exclude=["bare"])
    shown = [row["id"] for row in table.read()["rows"]]
    assert [row["Citekey"] for row in csv_rows(table)] == ["owls", "E12-1020"]
    table.zotero.file_in(table.lava, table.shelf)
    table.sync()
    assert [row["Citekey"] for row in csv_rows(table, rows=shown[::-1])] == ["E12-1020", "owls"]
    assert csv_rows(table, rows=[]) == []
    with pytest.raises(RequestError, match="has left the library"):
        csv_rows(table, rows=["user-GONE2345"])


def test_no_export_of_a_folder_of_pdfs_has_a_path(tmp_path):
    (tmp_path / "secret").mkdir()
    write_pdf(tmp_path / "secret" / "one.pdf", "Bedtime in the schools of the north", f"2 Methods\n{IN_PDF}")
    indexer = Indexer(tmp_path, tmp_path / "secret")
    indexer.sync()
    engine = indexer.engine()
    ask("createReview", engine, {"name": "../T", "search": {}, "questions": [SIZE]})
    (row,) = ask("review", engine, {"review": "../T", "seconds": 60})["rows"]
    assert row["cells"][0]["quote"]["link"].startswith("file:")
    for format in ("xlsx", "csv", "markdown", "note"):
        file = ask("exportReview", engine, {"review": "../T", "format": format})
        text = file.get("text") or str(read_workbook(b64decode(file["content"])))
        assert ("310" in text, "guessed record" in text, "file:" in text, "secret" in text) == (
            True,
            True,
            False,
            False,
        )
        assert file["name"].startswith("review-t.")

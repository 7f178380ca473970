"""Checks what the evidence table keeps of a record, and what it leaves out."""

import base64
import csv
import io
import unicodedata

import pytest
from msgspec.structs import replace

from citecue_core.moves.labels import Move
from tests.support.fakes import Indexer, engine_of, paper
from tests.support.results import ABSTRACT, NOTE, PAGE, TITLE, answer_with, result
from tests.support.routes import search, show_item, table
from tests.support.workbooks import read_workbook
from tests.support.zotero_fixture import ZoteroFolder

ESCAPES = "\x1b[2J\x1b]0;title\x07\x9b31m\x08\u202e"


@pytest.mark.parametrize("format", ["csv", "markdown"])
def test_a_paper_is_marked_if_any_copy_of_it_is_retracted(tmp_path, format):
    zotero = ZoteroFolder(tmp_path / "Zotero")
    naps = zotero.add_item("Naps cure colds", DOI="10.5555/naps")
    zotero.add_item("Naps cure colds", DOI="10.5555/naps", abstractNote="We gave naps to patients.")
    zotero.execute("CREATE TABLE retractedItems (itemID INTEGER PRIMARY KEY, data TEXT, flag INT DEFAULT 0)")
    zotero.execute("INSERT INTO retractedItems VALUES (?, '{}', 0)", naps.row)
    zotero.add_item("Corals bleach", abstractNote="We warmed corals.")
    indexer = Indexer(tmp_path, zotero.path)
    indexer.sync()
    text = table(indexer.engine(), {"format": format})["text"]
    assert ("Retracted: Naps cure colds" in text, "Corals bleach" in text, text.count("Retracted")) == (True, True, 1)


@pytest.mark.parametrize("format", ["csv", "markdown"])
def test_no_field_brings_a_control_character(tmp_path, format):
    odd = paper(f"key{ESCAPES}", f"Naps{ESCAPES}", f"We gave {ESCAPES} naps.", author=f"Doe{ESCAPES}")
    text = table(engine_of(tmp_path, odd), {"format": format})["text"]
    assert "naps." in text
    assert {c for c in text.removeprefix("\ufeff") if unicodedata.category(c) in ("Cc", "Cf")} <= set("\r\n")


def test_a_control_character_does_not_hide_a_formula(tmp_path):
    text = table(engine_of(tmp_path, paper("\x07=1+1", "Naps", "We gave naps.")), {})["text"]
    assert list(csv.reader(io.StringIO(text)))[1][0] == "'=1+1"


def test_spreadsheet_cells_stay_text(tmp_path):
    odd = paper("1e5", '=HYPERLINK("x"), 文本', "Methods: -2+3 was used. Results: @risk rose.", author="+Lab")
    text = table(engine_of(tmp_path, odd), {"moves": ["result", "method"]})["text"]
    assert list(csv.reader(io.StringIO(text.encode().decode("utf-8-sig")))) == [
        ["Citekey", "Authors", "Year", "Title", "Method", "Result", "DOI"],
        ["'1e5", "'+Lab, A.", "2020", '\'=HYPERLINK("x"), 文本', "'-2+3 was used.", "'@risk rose.", ""],
    ]
    assert text.startswith("\ufeff")


def test_markdown_cells_stay_text(tmp_path):
    odd = paper("a_b", "A | B <img src=x>", "Methods: [Click](x) *now*.")
    engine = engine_of(tmp_path, odd)
    assert table(engine, {"moves": ["method"], "format": "markdown"})["text"].splitlines() == [
        "| Citekey | Authors | Year | Title | Method | DOI |",
        "| --- | --- | --- | --- | --- | --- |",
        r"| a\_b | Doe, A. | 2020 | A \| B \<img src=x\> | \[Click\](x) \*now\*. |  |",
        "",
        search(engine, {"moves": ["method"]})["summary"],
    ]


@pytest.fixture
def found(tmp_path, monkeypatch):
    """Gives a function that returns the table of made-up results."""
    engine = engine_of(
        tmp_path, paper("E12-1020", "Naps", DOI="https://doi.org/10.5555/a(1)"), paper("b", "Bees"), paper("c", "Cod")
    )

    def found(*results, **request):
        answer_with(monkeypatch, "citecue.features.search.table.search", *results)
        return table(engine, {"query": "naps", **request})

    return found


def rows(reply):
    return list(csv.DictReader(io.StringIO(reply["text"].removeprefix("\ufeff"))))


MATCH, OTHER = result("E12-1020", ABSTRACT), result("b", ABSTRACT, close=False)


def test_a_table_has_the_matches_only(found):
    reply = found(MATCH, OTHER, moves=["method"])
    expected = {"Citekey": "E12-1020", "Authors": "Doe, A.", "Year": "2020", "Title": "Naps", "Method": "Adults slept."}
    assert (rows(reply), reply["rows"], reply["notices"]) == ([expected | {"DOI": "10.5555/a(1)"}], 1, [])
    assert rows(found(OTHER)) == []


def test_others_are_kept_apart(found):
    assert [(row["Citekey"], row["Match"]) for row in rows(found(MATCH, OTHER, others=1))] == [
        ("E12-1020", "yes"),
        ("b", "no"),
    ]
    reply = found(MATCH, OTHER, others=1, format="markdown")
    matches, summary, heading, others = reply["text"].split("\n\n")
    assert (summary, heading) == (reply["summary"], "The nearest others, which do not match:")
    assert ("Naps" in matches, "Bees" in matches, "Naps" in others, "Bees" in others) == (True, False, False, True)


def test_a_table_that_is_cut_short_says_so(found):
    reply = found(MATCH, result("b", ABSTRACT), limit=1, format="markdown")
    assert reply["notices"] == ["The table stops at its limit of 1 paper."]
    assert reply["text"].endswith(f"{reply['notices'][0]}\n")


@pytest.mark.parametrize(
    ("sentence", "shown"),
    [
        (NOTE, "Ask Ada. (your note)"),
        (TITLE, "Naps (title)"),
        (PAGE, "Recall rose. (result, page 4)"),
        (replace(ABSTRACT, move=Move.BACKGROUND), "Adults slept. (background, abstract)"),
        (replace(ABSTRACT, move=None), "Adults slept. (abstract)"),
    ],
)
def test_a_sentence_that_no_column_takes_is_other_text(found, sentence, shown):
    first, second = rows(found(MATCH, result("b", sentence), moves=["method"]))
    assert (first["Other text"], second["Method"], second["Other text"]) == ("", "", shown)


def test_a_sentence_of_two_moves_is_in_both_columns(found):
    [row] = rows(found(result("b", ABSTRACT, replace(ABSTRACT, text="It helped.", also=Move.RESULT))))
    assert (row["Method"], row["Result"], "Other text" in row) == ("Adults slept. It helped.", "It helped.", False)


def test_a_workbook_has_the_same_cells_and_links_the_doi(found):
    results = MATCH, result("b", PAGE, NOTE), result("c", close=False)
    sheet = read_workbook(base64.b64decode(found(*results, format="xlsx", others=1)["content"]))
    head, *body = ([str(cell.value) for cell in row] for row in sheet)
    assert [dict(zip(head, row, strict=True)) for row in body] == rows(found(*results, others=1))
    assert [cell.link for row in sheet for cell in row if cell.link] == ["https://doi.org/10.5555/a%281%29"]


@pytest.mark.parametrize("format", ["csv", "markdown"])
def test_no_path_is_passed_on(found, format):
    text = found(result("b", PAGE), format=format)["text"]
    assert ("Recall rose. (page 4)" in text, "file:" in text, "ada" in text) == (True, False, False)


def test_a_paper_that_matches_by_a_note_is_in_the_table_as_in_the_list(tmp_path):
    zotero = ZoteroFolder(tmp_path / "Zotero")
    zotero.add_note(zotero.add_item("Kelp", abstractNote="We dived."), "<p>Urchin barrens flip back in a decade.</p>")
    zotero.add_item("Corals bleach", abstractNote="We warmed corals.")
    indexer = Indexer(tmp_path, zotero.path)
    indexer.sync()
    engine, request = indexer.engine(), {"query": "urchin barrens"}
    reply = table(engine, request)
    listed = [paper["title"] for paper in search(engine, request)["results"] if paper["close"]]
    assert [row["Title"] for row in rows(reply)] == listed == ["Kelp"]
    assert "The table quotes your own notes on 1 paper." in reply["notices"]


def test_a_duplicate_is_not_given_the_other_copys_abstract_as_its_own(tmp_path):
    shared, fuller = "Tanks were heated for a week.", "Larvae were counted with a hand lens each morning."
    copies = (
        paper("full", "Corals in warm water", f"{shared} {fuller}", DOI="10.5555/corals"),
        paper("short", "Corals in warm water", shared, DOI="10.5555/corals"),
    )
    engine = engine_of(tmp_path, *copies)

    def sources(key):
        request = {"filter": {"items": [show_item(engine, key)["id"]]}}
        [card] = search(engine, request)["results"]
        assert ("duplicate" in table(engine, request)["text"]) == (key == "short")
        return card["citekey"], {one["text"]: one.get("source") for one in card["sentences"]}

    assert sources("full") == ("full", {shared: None, fuller: None})
    assert sources("short") == ("short", {shared: None, fuller: "abstract of its duplicate full"})

"""Checks what the evidence table keeps of a record, and what it leaves out."""

import csv
import io
import unicodedata

import pytest

from tests.support.fakes import Indexer, engine_of, paper
from tests.support.routes import table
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
        ["Citekey", "Authors", "Year", "Title", "Method", "Result"],
        ["'1e5", "'+Lab, A.", "2020", '\'=HYPERLINK("x"), 文本', "'-2+3 was used.", "'@risk rose."],
    ]
    assert text.startswith("\ufeff")


def test_markdown_cells_stay_text(tmp_path):
    odd = paper("a_b", "A | B <img src=x>", "Methods: [Click](x) *now*.")
    assert table(engine_of(tmp_path, odd), {"moves": ["method"], "format": "markdown"})["text"].splitlines() == [
        "| Citekey | Authors | Year | Title | Method |",
        "| --- | --- | --- | --- | --- |",
        r"| a\_b | Doe, A. | 2020 | A \| B \<img src=x\> | \[Click\](x) \*now\*. |",
    ]

"""Checks how the evidence table quotes full texts. The fake head gives one move to all of a paper's own text."""

import csv
import io
from pathlib import Path

import pytest

from citecue.api.errors import RequestError
from tests.support.citing_library import CLAIM, CitingLibrary
from tests.support.fakes import Indexer, paper, write_library
from tests.support.routes import table

METHOD = "Turbidity was measured every hour with a portable nephelometer, and the samples were stored at four degrees."
BORROWED = "Alder et al. found that sea urchins double their grazing in warm winters."
CORESC = str(Path(__file__).parents[4] / "coresc")


def with_text(folder, text, move=None, **settings):
    (folder / "fish.txt").write_text(text, encoding="utf-8")
    indexer = Indexer(folder, write_library(folder / "library.json", paper("fish", "Fish", file="fish.txt")))
    indexer.models.body_move = move
    indexer.sync(**settings)
    return indexer.engine()


def column(engine, heading, **request):
    return [row[heading] for row in csv.DictReader(io.StringIO(table(engine, request)["text"]))]


def test_a_body_sentence_comes_with_its_page_and_link(tmp_path):
    library = CitingLibrary(tmp_path)
    indexer = Indexer(tmp_path, library.zotero.path)
    indexer.models.body_move = "result"
    indexer.sync()
    engine, link = indexer.engine(), f"zotero://open-pdf/library/items/{library.pdf}?page=2"
    request = {"query": "juvenile lumpfish", "moves": ["result"]}
    assert column(engine, "Result", **request)[0] == f"{CLAIM} (page 2, {link})"
    assert f"| {CLAIM} ([page 2]({link})) |" in table(engine, request | {"format": "markdown"})["text"]


def test_a_paper_with_no_abstract_has_its_own_sentences_in_their_columns(tmp_path):
    engine = with_text(tmp_path, f"## Methods\n\n{METHOD}\n\n## Results\n\n{BORROWED} {CLAIM}\n")
    assert column(engine, "Method", moves=["method"]) == [f"{METHOD} (full text)"]
    assert BORROWED not in table(engine, {"moves": ["result", "conclusion"]})["text"]


def test_a_body_sentence_stays_text(tmp_path):
    engine = with_text(tmp_path, "=SUM(tanks) | was <b>heated</b> for a week and then drained.", "method")
    assert column(engine, "Method", moves=["method"])[0].startswith("'=SUM(tanks)")
    assert r"\| was \<b\>heated" in table(engine, {"format": "markdown"})["text"]


def test_coresc_labels_head_the_table(tmp_path):
    engine = with_text(tmp_path, f"## Experimental\n\n{METHOD}\n\n## Results\n\n{CLAIM}\n", coresc=CORESC)
    assert column(engine, "Experiment (CoreSC)", coresc=["Experiment"]) == [f"{METHOD} (full text)"]


def test_coresc_labels_are_refused_while_they_are_off(tmp_path):
    with pytest.raises(RequestError, match=r"are off.*--coresc"):
        table(with_text(tmp_path, METHOD), {"coresc": ["Experiment"]})

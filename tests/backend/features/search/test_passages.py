"""Checks search in full texts. The fake head gives one move to all of a paper's own text."""

from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from citecue.api.errors import RequestError
from citecue_core.home import Settings
from citecue_core.models.heads.coresc import CoreScTagger
from citecue_core.moves.labels import CoreSc, CoreScTag
from tests.support.citing_library import CLAIM, QUOTED, CitingLibrary
from tests.support.fakes import FakeBodyMoveTagger, Indexer, paper, write_library
from tests.support.routes import abstracts, search, show_item, suggest

METHOD = "Turbidity was measured every hour with a portable nephelometer, and the samples were stored at four degrees."
BORROWED = "Alder et al. found that sea urchins double their grazing in warm winters."
CORESC = str(Path(__file__).parents[4] / "coresc")


@pytest.fixture
def library(tmp_path):
    return CitingLibrary(tmp_path)


@pytest.fixture
def indexer(tmp_path, library):
    indexer = Indexer(tmp_path, library.zotero.path)
    indexer.models.body_move = "result"
    return indexer


def with_text(folder, text, move=None, abstract="", **settings):
    """If no `move` is given, the text is tagged by the shipped head that reads the wording."""
    (folder / "fish.txt").write_text(text, encoding="utf-8")
    papers = paper("fish", "Fish", abstract, file="fish.txt"), paper("bare", "Pollinators")
    indexer = Indexer(folder, write_library(folder / "library.json", *papers))
    indexer.models.body_move = move
    indexer.sync(**settings)
    return indexer.engine()


def texts(engine, **request):
    matches = search(engine, request | {"others": 0})["results"]
    return [sentence["text"] for paper in matches for sentence in paper["sentences"]]


@pytest.mark.parametrize("with_vectors", [True, False])
def test_a_body_sentence_comes_with_its_move_page_and_link(library, indexer, with_vectors):
    indexer.sync()
    engine = indexer.engine() if with_vectors else replace(indexer.engine(), embed=None)
    expected = {"text": CLAIM, "move": "result", "coresc": None, "kind": "body", "source": "page 2", "page": 2}
    expected |= {"marked": None, "verbatim": True, "corrected": False}
    expected["link"] = f"zotero://open-pdf/library/items/{library.pdf}?page=2"
    request = {"query": "juvenile lumpfish", "moves": ["result"]}
    assert search(engine, request)["results"][0]["sentences"] == [expected]
    assert expected in search(engine, {"moves": ["result"]})["results"][0]["sentences"]
    assert suggest(engine, {"before": CLAIM})["suggestions"][0]["evidence"][0] == expected
    assert texts(engine, moves=["result"], filter={"year_to": 2015}) == []


def test_a_paper_with_no_abstract_is_found_by_its_methods(tmp_path):
    engine = with_text(tmp_path, f"## Methods\n\n{METHOD}\n\n## Results\n\n{CLAIM}\n")
    assert texts(engine, query="nephelometer", moves=["method"]) == texts(engine, moves=["method"]) == [METHOD]
    assert texts(engine, query="nephelometer", moves=["result"]) == []
    assert search(engine, {"moves": ["method"]})["summary"] == "1 of 2 papers matches. 1 had only a title to search."


@pytest.mark.parametrize("move", ["result", None])
def test_other_peoples_findings_are_not_a_papers_results(tmp_path, move):
    engine = with_text(tmp_path, f"## Results\n\n{BORROWED} {CLAIM}\n", move)
    own = ["result", "conclusion"]
    assert texts(engine, query="juvenile lumpfish", moves=own) == [CLAIM]
    assert texts(engine, query="sea urchins double their grazing in warm winters", moves=own) == []
    assert texts(engine, query="sea urchins", moves=["background"]) == [BORROWED]


def test_a_numbered_citation_marks_a_finding_as_borrowed(indexer):
    indexer.sync()
    assert QUOTED not in texts(indexer.engine(), query="quahog index", moves=["result"])
    assert texts(indexer.engine(), query="quahog index", moves=["background"])[0] == QUOTED


def test_with_no_query_a_long_paper_gives_its_surest_few_in_their_order(tmp_path, monkeypatch):
    sureness = {"3": 0.8, "17": 0.95, "30": 0.9, "31": 0.7}

    def probabilities(self, sentences, places, states):
        return np.array([[0, 0, sureness.get(s.split()[1], 0.6), 0, 0, 0] for s in sentences])

    monkeypatch.setattr(FakeBodyMoveTagger, "probabilities", probabilities)
    sentences = [f"Tank {number} was heated for a week and then drained." for number in range(40)]
    scrap = "Row 17 0.12 0.45 0.33 0.98 0.11 0.52 0.47 end."
    engine = with_text(tmp_path, " ".join([*sentences, scrap, sentences[17]]), "method")
    assert texts(engine, moves=["method"]) == [sentences[3], sentences[17], sentences[30]]


def test_pointers_to_figures_give_way_to_findings(tmp_path):
    pointers = ["Figure 2 shows the weight of all groups.", "The yields of each plot are listed in Table 3."]
    findings = ["Table 1 shows that the adults stayed.", "The larvae grew faster in warm water.", CLAIM]
    assert texts(with_text(tmp_path, " ".join(pointers + findings), "result"), moves=["result"]) == findings


def test_a_paper_with_only_unsure_sentences_is_not_listed(tmp_path, monkeypatch):
    monkeypatch.setattr(FakeBodyMoveTagger, "probabilities", lambda *_: np.array([[0.3, 0, 0.4, 0.3, 0, 0]]))
    engine = with_text(tmp_path, METHOD, "method")
    assert search(engine, {"moves": ["method"]})["total"] == 0
    assert texts(engine, query="nephelometer", moves=["method"]) == [METHOD]


def test_a_sentence_that_the_abstract_has_keeps_the_abstracts_move(tmp_path):
    engine = with_text(tmp_path, f"{METHOD} {CLAIM}", "result", f"Methods: {METHOD} Results: Fish left.")
    assert texts(engine, moves=["result"]) == ["Fish left.", CLAIM]
    assert texts(engine, query="nephelometer").count(METHOD) == 1


def test_notes_stay_out_of_a_search_by_move(library, indexer):
    note = "Urchin barrens flip back within a decade."
    library.zotero.add_note(library.kelp, f"<p>{note}</p>")
    indexer.sync()
    engine, query = indexer.engine(), "urchin barrens"
    assert texts(engine, query=query)[0] == note
    assert note not in texts(engine, query=query, moves=["result"])


def test_coresc_labels_are_refused_until_the_setting_has_taken_effect(indexer):
    indexer.sync()
    engine = indexer.engine()
    assert search(engine, {})["coresc_labels"] == show_item(engine, "review")["coresc_labels"] == []
    assert {sentence["coresc"] for sentence in show_item(engine, "review")["sentences"]} == {None}
    with pytest.raises(RequestError, match=r"are off.*--coresc"):
        search(engine, {"coresc": ["Experiment"]})
    indexer.home.remember(Settings(coresc=CORESC))
    with pytest.raises(RequestError, match="--coresc setting is on, but"):
        search(engine, {"coresc": ["Experiment"]})


def test_coresc_labels_narrow_search(tmp_path):
    text = f"## Experimental\n\n{METHOD}\n\n## Results\n\n{CLAIM}\n"
    engine = with_text(tmp_path, text, abstract="Coasts hold most of the life in the sea.", coresc=CORESC)
    assert texts(engine, coresc=["Experiment"]) == texts(engine, query="turbidity", coresc=["Experiment"]) == [METHOD]
    assert texts(engine, coresc=["Experiment"], moves=["result"]) == texts(engine, coresc=["Method"]) == []
    with pytest.raises(RequestError, match="a list of Background, Motivation"):
        search(engine, {"coresc": ["method"]})

    item = show_item(engine, "fish")
    (sentence,) = item["sentences"]
    assert item["coresc_labels"] == search(engine, {})["coresc_labels"] == list(CoreSc)
    assert sentence["text"] in texts(engine, coresc=[sentence["coresc"]])
    assert abstracts(engine, {"items": [item["id"]]})["abstracts"] == {item["id"]: [sentence]}


def test_other_peoples_findings_are_not_coresc_results_either(tmp_path, monkeypatch):
    always_result = [CoreScTag(CoreSc.RESULT, 0.9)]
    monkeypatch.setattr(CoreScTagger, "tag", lambda self, sentences, *_: always_result * len(sentences))
    engine = with_text(tmp_path, f"## Results\n\n{BORROWED} {CLAIM}\n", "result", coresc=CORESC)
    assert texts(engine, coresc=["Result"]) == [CLAIM]

import os
import sqlite3
from contextlib import closing

import pytest

from citecue_core.moves.paper import BodySentence, ReferenceMark
from citecue_core.moves.passages import EMBEDDED_CHARACTERS, passages_of
from citecue_core.progress import Stage
from tests.support.citing_library import ABSTRACT, CITING, CLAIM, FIRST_PAGE, KELP, QUOTED, SECOND_PAGE, CitingLibrary
from tests.support.fakes import Indexer, engine_of, paper
from tests.support.pdf_fixture import write_pdf
from tests.support.routes import search, show_item, suggest


@pytest.fixture
def library(tmp_path):
    return CitingLibrary(tmp_path)


@pytest.fixture
def indexer(tmp_path, library):
    return Indexer(tmp_path, library.zotero.path)


def best(indexer, text):
    found = suggest(indexer.engine(), {"before": text})["suggestions"][0]
    return found["citekey"], found["evidence"][0]


def keys(items):
    return [item["citekey"] for item in items]


def test_a_pdf_gives_its_citations_in_its_own_words(library, indexer):
    summary = indexer.sync()
    review, tides = (show_item(indexer.engine(), key) for key in ("review", "tides"))
    assert (summary.full_texts, summary.citations, summary.problems) == (1, 2, [])
    assert (keys(review["cites"]), review["cited_by"]) == (["tides", "kelp"], [])
    assert (keys(tides["cited_by"]), tides["cites"]) == (["review"], [])
    assert (
        tides["cited_by"][0]["sentences"]
        == review["cites"][0]["sentences"]
        == [
            {
                "text": QUOTED,
                "marked": [f"{CITING[:-1]} ", "[1]", "."],
                "verbatim": True,
                "corrected": False,
                "move": None,
                "kind": "citation",
                "source": "as cited by Elm 2020",
                "page": 1,
                "link": f"zotero://open-pdf/library/items/{library.pdf}?page=1",
                "cited_by": review["id"],
            }
        ]
    )


def test_a_work_is_found_by_the_words_of_those_who_cite_it(indexer):
    indexer.sync()
    found = suggest(indexer.engine(), {"before": "We report the quahog index", "filter": {"year_to": 2015}})
    first = found["suggestions"][0]
    assert (first["citekey"], first["evidence"][0]["source"]) == ("tides", "as cited by Elm 2020")


def test_a_claim_in_the_body_is_found_with_its_page(indexer):
    indexer.sync()
    key, evidence = best(indexer, "Juvenile lumpfish abandon nests when turbidity is high")
    assert (key, evidence["text"], evidence["source"], evidence["page"]) == ("review", CLAIM, "page 2", 2)
    found = search(indexer.engine(), {"query": "juvenile lumpfish"})["results"][0]
    assert (found["citekey"], found["sentences"][0]) == ("review", evidence)


def test_filters_and_moves_hold_for_passages(indexer):
    indexer.sync()
    engine, early = indexer.engine(), {"year_to": 2015}
    assert "review" not in keys(suggest(engine, {"before": CLAIM, "filter": early})["suggestions"])
    assert "review" not in keys(search(engine, {"query": CLAIM, "filter": early})["results"])
    assert CLAIM not in str(search(engine, {"query": CLAIM, "moves": ["background"]}))


def test_a_missing_abstract_comes_from_the_pdf_and_gives_way_to_the_users(library, indexer):
    indexer.sync()
    review = show_item(indexer.engine(), "review")
    assert " ".join(sentence["text"] for sentence in review["sentences"]) == ABSTRACT
    assert (review["abstract_from_pdf"], "abstract" in review["csl"]) == (True, False)
    assert all(sentence["move"] for sentence in review["sentences"])

    library.zotero.edit(library.review, abstractNote="Coasts are changing.")
    indexer.sync()
    review = show_item(indexer.engine(), "review")
    assert (review["sentences"][0]["text"], review["abstract_from_pdf"]) == ("Coasts are changing.", False)


def test_a_second_sync_does_nothing_and_a_resaved_pdf_costs_no_encoding(library, indexer):
    stages = []
    indexer.sync(lambda progress: stages.append(progress.stage))
    edition = indexer.engine().catalogue.edition
    assert list(dict.fromkeys(stages))[-1] == Stage.PASSAGES
    assert any(CLAIM in text for text in indexer.encoder.excerpts)

    summary = indexer.sync()
    assert (summary.changed, summary.embedded, indexer.engine().catalogue.edition) == (0, 0, edition)
    os.utime(library.path(library.pdf), (0, 0))
    indexer.sync()
    assert (indexer.encoder.titles, indexer.encoder.excerpts) == ([], [])


def test_a_removed_pdf_takes_everything_with_it(library, indexer):
    indexer.sync()
    before = indexer.engine()
    library.zotero.trash(library.pdf)
    indexer.sync()
    review = show_item(indexer.engine(), "review")
    assert (review["cites"], review["sentences"]) == ([], [])
    for engine in (before, indexer.engine()):
        assert CLAIM not in str(suggest(engine, {"before": CLAIM}))
    with closing(sqlite3.connect(indexer.home.index_database)) as db:
        assert [db.execute(f"SELECT * FROM {table}").fetchall() for table in ("passages", "excerpts")] == [[], []]


def test_an_item_added_later_is_found_in_the_lists_already_read(library, indexer):
    indexer.sync()
    library.zotero.add_item("Larval drift along open coasts of the north", authors=["Dogwood, D."], date="1999")
    library.zotero.trash(library.kelp)
    stages = set()
    indexer.sync(lambda progress: stages.add(progress.stage))
    assert [item["year"] for item in show_item(indexer.engine(), "review")["cites"]] == [1999, 2011]
    assert Stage.FILES not in stages

    library.zotero.edit(library.tides, title="Another paper altogether, on river deltas")
    indexer.sync()
    assert [item["year"] for item in show_item(indexer.engine(), "review")["cites"]] == [1999]


def test_two_copies_of_a_paper_cite_once(library, indexer):
    copy = library.zotero.add_item("Coastal ecosystems under pressure", authors=["Elm, E."], date="2020")
    library.attach(copy, FIRST_PAGE, SECOND_PAGE)
    indexer.sync()
    engine = indexer.engine()
    assert [len(item["sentences"]) for item in show_item(engine, "tides")["cited_by"]] == [1]
    assert engine.catalogue.citation_index().counts.max() == 1


def test_a_bad_pdf_is_reported_each_time_and_stops_nothing(library, indexer):
    bad = library.zotero.attach(library.tides, content=b"<html>Sign in to download</html>")
    for _ in range(2):
        summary = indexer.sync()
        assert [(problem.kind, problem.where) for problem in summary.problems] == [
            ("file without text", str(library.path(bad)))
        ]
        assert (summary.citations, "not a PDF" in summary.problems[0].cause) == (2, True)


def test_a_fault_in_the_parser_costs_one_file(indexer, monkeypatch):
    monkeypatch.setattr("citecue_indexer.attachments.reading.read_paper", lambda pages, title: pages[99])
    summary = indexer.sync()
    assert (summary.embedded, ["IndexError" in problem.cause for problem in summary.problems]) == (3, [True])


@pytest.mark.parametrize(
    ("cache", "is_used"),
    [
        (b"Zotero alone knows that walruses hum at night.\fAnd this is the second page of the text.", True),
        (b"Zotero alone knows that walruses hum at night.", False),
        (b"Zotero alone knows that walruses hum at night.\f\xff\xfe", False),
    ],
    ids=["whole", "cut short", "damaged"],
)
def test_zoteros_text_cache_is_used_only_when_whole(library, indexer, cache, is_used):
    library.path(library.pdf, ".zotero-ft-cache").write_bytes(cache)
    indexer.sync()
    found = [str(search(indexer.engine(), {"query": query})) for query in ("walruses hum", "juvenile lumpfish")]
    assert ("walruses" in found[0], "lumpfish" in found[1]) == (is_used, not is_used)


def test_notes_and_highlights_are_evidence(library, indexer):
    zotero = library.zotero
    note = zotero.add_note(library.kelp, "<div><h1>Mine</h1><p>Urchin <b>barrens</b> flip at p &lt; .05.</p></div>")
    zotero.add_note(None, "<p>A loose thought about urchin barrens.</p>")
    zotero.annotate(library.pdf, "Saltmarsh buries carbon quickly", "Use for the grant proposal", '{"pageIndex": 6}')
    zotero.annotate(library.pdf, position='{"type": "FragmentSelector"}')
    indexer.sync()
    found = [best(indexer, text) for text in ("urchin barrens flip", "saltmarsh buries carbon", "the grant proposal")]
    assert [(key, evidence["text"], evidence["source"]) for key, evidence in found] == [
        ("kelp", "Urchin barrens flip at p < .05.", "your note"),
        ("review", "Saltmarsh buries carbon quickly", "your highlight, page 7"),
        ("review", "Use for the grant proposal", "your note, page 7"),
    ]
    zotero.trash(note)
    indexer.sync()
    assert "Urchin" not in str(suggest(indexer.engine(), {"before": "urchin barrens flip"}))


def test_quotes_show_the_printed_page_and_open_the_file_at_its_position(library, indexer):
    write_pdf(library.path(library.pdf), f"{FIRST_PAGE}\n\n213", f"{SECOND_PAGE}\n\n214")
    library.zotero.annotate(library.pdf, "Saltmarsh buries carbon quickly", position='{"pageIndex": 1}')
    indexer.sync()
    quotes = [best(indexer, text)[1] for text in (CLAIM, "saltmarsh buries carbon", ABSTRACT.split(". ")[1])]
    quotes += show_item(indexer.engine(), "tides")["cited_by"][0]["sentences"]
    assert [(quote["source"], quote["printed_page"], quote["link"][-6:]) for quote in quotes] == [
        ("page 214", "214", "page=2"),
        ("your highlight, page 214", "214", "page=2"),
        ("abstract, page 213", "213", "page=1"),
        ("as cited by Elm 2020", "213", "page=1"),
    ]


def test_a_text_file_is_a_full_text_without_pages(tmp_path):
    (tmp_path / "kelp.txt").write_text(f"## Results\n\n{CLAIM}\n", encoding="utf-16")
    engine = engine_of(tmp_path, paper("kelp", KELP, file="kelp.txt"))
    evidence = suggest(engine, {"before": CLAIM})["suggestions"][0]["evidence"][0]
    assert (evidence["text"], evidence["source"], evidence["page"], evidence["link"]) == (
        CLAIM,
        "full text",
        None,
        None,
    )


def test_the_budget_goes_to_the_papers_own_claims():
    borrowed = [BodySentence("Others said so. " * 30, 1, n, "Background", (ReferenceMark(0, (0,)),)) for n in range(60)]
    passages = passages_of([*borrowed, BodySentence(CLAIM, 9, 60, "Results", ())])
    assert (len(passages), passages[-1].page, passages[-1].is_embedded) == (61, 9, True)
    assert 0.9 * EMBEDDED_CHARACTERS < sum(len(p.text) for p in passages if p.is_embedded) <= EMBEDDED_CHARACTERS

import json
import sqlite3
from contextlib import closing

import pytest
from click.testing import CliRunner

from citecue.catalogue.cited_works import cited_in_sentence
from citecue.cli import citecue
from citecue_core.library.graph import citation_graph
from citecue_core.progress import Stage
from citecue_indexer.stages import cited_works
from tests.support.citing_library import CITING, KELP, TIDES, CitingLibrary
from tests.support.fakes import Indexer, engine_of, paper
from tests.support.routes import ask, suggest

DRIFT = "Larval drift along open coasts of the north"
CURRENTS = "Currents carry the larvae of many species far along the shore"
SPONGES = "Sponges filter the water of harbours"
SECOND = f"""Harbours and their animals

1 Introduction
Harbours are crowded with animals that came on the hulls of ships.
Young barnacles float for weeks before they settle on a hull [1].
A single sponge clears a bathtub of plankton every day [2].
Tides stir the nutrients of the harbour's mouth twice a day [3].

References
1. Dogwood D. Larval drift along the open coasts of the north. Ocean Notes. 1999;2:5-17. doi:10.1234/on.5
2. Fir F, Hazel H. {SPONGES}. Harbour Notes. 2015;3:1-4.
3. Alder A. {TIDES}. Preprint Notes. 2006;1:7-8."""


@pytest.fixture
def library(tmp_path):
    library = CitingLibrary(tmp_path)
    zotero = library.zotero
    library.second = zotero.add_item(
        "Harbours and their animals", authors=["Oak, O."], date="2021", extra="Citation Key: harbours"
    )
    library.attach(library.second, SECOND)
    library.private = zotero.add_collection("Private")
    return library


@pytest.fixture
def indexer(tmp_path, library):
    indexer = Indexer(tmp_path, library.zotero.path)
    indexer.sync()
    return indexer


def listed(indexer):
    return {work["authors"][0]: work["cited_by"] for work in ask("missing", indexer.engine())["works"]}


def at_cursor(engine, before, **request):
    return suggest(engine, {"before": before, "after": ".", **request})["missing"]


def test_the_most_cited_work_is_first_with_what_its_references_say(indexer):
    reply = ask("missing", indexer.engine(), {"limit": 1})
    (work,) = reply["works"]
    assert reply["total"] == 2  # The library has Alder's, though in a version of another year.
    assert (work["authors"], work["year"], work["doi"]) == (["Dogwood, D."], 1999, "10.1234/on.5")
    assert work["title"].replace("the open", "open") == DRIFT
    assert work["title"] in work["reference"]
    assert work["cited_by"] == ["harbours", "review"]
    assert {(quote["source"], quote["marked"][1]) for quote in work["evidence"]} == {
        ("as cited by Elm 2020", "[3]"),
        ("as cited by Oak 2021", "[1]"),
    }
    assert all(quote["link"].endswith("?page=1") for quote in work["evidence"])


def test_the_spellings_of_a_work_are_one_node_of_the_graph(indexer):
    catalogue = indexer.engine().catalogue
    names = citation_graph(catalogue.works, catalogue.citation_index().citers).names
    assert ["dogwood" in name for name in names[len(catalogue.works) :]].count(True) == 1


def test_copies_of_a_citing_paper_count_once(library, indexer):
    library.attach(library.second, SECOND)
    library.attach(library.zotero.add_item("Harbours and their animals", authors=["Oak, O."], date="2021"), SECOND)
    indexer.sync()
    assert list(map(len, listed(indexer).values())) == [2, 1]


def test_a_work_leaves_the_list_when_it_is_added_and_no_list_is_parsed_again(library, indexer, monkeypatch):
    monkeypatch.setattr(cited_works, "parsed_list", None)
    added = library.zotero.add_item(DRIFT, authors=["Dogwood, D."], date="2003")
    indexer.sync()
    assert list(listed(indexer)) == ["Fir, F."]
    library.zotero.trash(added)
    indexer.sync()
    assert list(listed(indexer)) == ["Dogwood, D.", "Fir, F."]

    stages = []
    indexer.sync(lambda progress: stages.append(progress.stage))
    assert Stage.REFERENCES not in stages


def test_nothing_is_merged_again_when_a_field_changes_that_no_reference_gives(library, indexer, monkeypatch):
    library.zotero.file_in(library.kelp, library.private)
    indexer.sync(leave_out=("Private",))
    monkeypatch.setattr(cited_works, "gather_works", None)
    for item in (library.second, library.kelp):
        library.zotero.edit(item, abstractNote="It has been rewritten.")
    assert indexer.sync().changed == 1


def test_what_is_left_out_is_neither_missing_nor_a_source(library, indexer):
    stale = indexer.engine()
    assert ask("missing", stale)["total"] == 2
    for item in (library.second, library.kelp):
        library.zotero.file_in(item, library.private)
    indexer.sync(leave_out=("Private",))
    assert listed(indexer) == {"Dogwood, D.": ["review"]}
    for engine in (indexer.engine(), stale):
        shown = json.dumps([ask("missing", engine), at_cursor(engine, "Young barnacles float for weeks")])
        assert not any(secret in shown for secret in (KELP, SPONGES, "barnacles", "Oak", "10.1234"))


def test_works_are_listed_while_a_citing_file_is_read_again(indexer):
    engine = indexer.engine()
    assert ask("missing", engine)["total"] == 2
    with closing(sqlite3.connect(indexer.home.folder / "index.sqlite")) as index, index:
        index.execute("DELETE FROM reference_lists WHERE entries LIKE '%Sponges%'")
    reply = ask("missing", engine)
    assert ([work["year"] for work in reply["works"]], reply["total"]) == ([1999], 1)
    assert "being read again" in reply["notices"][0]
    assert SPONGES not in json.dumps(at_cursor(engine, "This was settled by Fir and Hazel (2015)"))


def test_a_missing_work_is_shown_apart_when_it_fits_best(indexer):
    reply = suggest(indexer.engine(), {"before": CURRENTS, "after": "."})
    (work,) = reply["missing"]
    assert work["authors"] == ["Dogwood, D."]
    assert work["evidence"][0]["marked"] == [f"{CURRENTS} ", "[3]", "."]
    assert not any("Larval" in one["title"] for one in reply["suggestions"])


def test_works_past_the_limit_on_embedding_are_found_by_their_words(tmp_path, library, monkeypatch):
    monkeypatch.setattr("citecue_indexer.cited.texts.MOST_TEXTS", 0)
    indexer = Indexer(tmp_path, library.zotero.path)
    indexer.sync()
    assert [work["year"] for work in at_cursor(indexer.engine(), CURRENTS)] == [1999]


def test_a_claim_that_credits_someone_else_gets_no_stand_in(indexer):
    assert at_cursor(indexer.engine(), f"Teak et al. (2018) found that c{CURRENTS[1:]}") == []


@pytest.mark.parametrize("before", ["{}, as Fir (2015) and", "Teak et al. (2018) studied sponges; {}"])
def test_a_name_that_belongs_to_another_citation_is_not_the_claims(indexer, before):
    assert [work["year"] for work in at_cursor(indexer.engine(), before.format(CURRENTS))] == [1999]


def test_a_claim_that_names_a_missing_work_gets_it(indexer):
    (work,) = at_cursor(indexer.engine(), "This was settled by Fir and Hazel (2015)")
    assert work["title"] == SPONGES


@pytest.mark.parametrize(
    "before", ["", CITING[:-1], "Inflation rose in the third quarter", f"As Alder (2011) says, c{CURRENTS[1:]}"]
)
def test_none_is_shown_when_the_library_has_the_work_or_nothing_fits(indexer, before):
    assert at_cursor(indexer.engine(), before) == []


def test_a_filter_limits_the_citing_papers_and_the_missing_works_year(library, indexer):
    library.zotero.file_in(library.second, library.private)
    indexer.sync()
    engine, sponge = indexer.engine(), "A single sponge clears a bathtub of plankton every day"
    assert len(at_cursor(engine, sponge, filter={"year_from": 2015, "year_to": 2015})) == 1
    for filter in ({"year_to": 2014}, {"year_from": 2016}, {"exclude_collections": ["Private"]}):
        assert at_cursor(engine, sponge, filter=filter) == []
    (work,) = at_cursor(engine, CURRENTS, filter={"exclude_collections": ["Private"]})
    assert (work["cited_by"], len(work["evidence"])) == (["review"], 1)


def test_the_works_that_a_sentence_cites(indexer):
    catalogue = indexer.engine().catalogue
    review, tides = map(catalogue.works.row, ("review", "tides"))
    found = [cited_in_sentence(catalogue, review, text) for text in (f"{CURRENTS}.", CITING, "No such sentence.")]
    assert [[(one.reference.title, one.row) for one in own] for own in found] == [[(DRIFT, None)], [(TIDES, tides)], []]


def test_a_library_with_no_full_texts_is_told_what_to_do(tmp_path):
    reply = ask("missing", engine_of(tmp_path, paper("kelp", KELP)))
    assert (reply["works"], reply["total"]) == ([], 0)
    assert "Attach PDFs" in reply["notices"][0]


def test_the_command(indexer, tmp_path, monkeypatch):
    monkeypatch.setattr("citecue.engine.load_engine", lambda _: indexer.engine())

    def run(*options):
        return CliRunner().invoke(citecue, ["missing", "--home", str(tmp_path / "fake-home"), *options]).output

    shown = " ".join(run("--limit", "1").split())
    assert "Dogwood · 1999 · doi:10.1234/on.5 Cited by 2: @harbours, @review" in shown
    assert "2 works that your library lacks" in shown
    assert [work["year"] for work in json.loads(run("--json"))["works"]] == [1999, 2015]

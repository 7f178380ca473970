"""Checks that the user's picks, words and exclusions outlast whatever happens to the library."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from citecue.api.errors import RequestError
from citecue_core.errors import HomeError
from tests.support.fakes import Indexer, paper, write_library
from tests.support.reviewed import FINDING, IN_PDF, NAPS, OWLS, SIZE
from tests.support.routes import ask, join, split


def test_a_cell_takes_a_sentence_or_words_or_nothing_and_goes_back(table):
    picked = table.change("owls", "sentence", FINDING)
    assert (picked["state"], picked["chosen"], picked["quote"]["text"]) == ("sentence", True, FINDING)
    written = table.change("owls", "words", " 42 keepers\r\nof\x1b owls ")
    assert (written["state"], written["quote"], written["text"]) == ("words", None, "42 keepers\nof owls")
    assert table.change("owls", "not_found")["text"] == table.texts()["owls"] == "not found"
    automatic = table.change("owls", "automatic")
    assert (automatic["chosen"], automatic["quote"]["text"]) == (False, OWLS)


def test_a_sentence_that_was_not_offered_has_its_answer_marked_too(table, monkeypatch):
    monkeypatch.setattr("citecue.features.reviews.editing._best", lambda *_: [])
    assert "42" in table.change("owls", "sentence", OWLS)["quote"]["marked"][1]


def test_only_the_papers_own_sentence_can_be_picked(table):
    with pytest.raises(RequestError, match="no such sentence"):
        table.change("owls", "sentence", NAPS)


def test_a_paper_that_is_not_in_the_table_has_no_cell_to_change(table):
    with pytest.raises(RequestError, match="lava is not in this table"):
        table.change("lava", "words", "mine")


def test_other_sentences_are_the_best_or_those_with_some_words(table):
    def offered(**fields):
        return table.ask("cellSentences", item="owls", column=SIZE, **fields)["sentences"]

    assert offered()[0]["text"] == OWLS
    assert [one["marked"][1] for one in offered(query="SLEPT  long")] == ["slept long"]
    assert [one["text"] for one in offered(query="winters owl")] == [FINDING]
    assert offered(query=".*") == []


def test_choices_outlast_a_new_index_a_new_citekey_and_a_renamed_column(table):
    table.change("owls", "sentence", FINDING)
    table.change("bare", "words", "about 300")
    table.ask("changeReview", exclude=["naps"])
    table.ask("changeColumn", column=SIZE, question="how many people")
    table.zotero.edit(table.bare, extra="Citation Key: renamed")
    table.engine.home.index_database.unlink()
    table.sync()
    assert table.texts() == {"owls": FINDING, "renamed": "about 300"}


def test_a_removed_column_comes_back_with_its_cells(table):
    table.change("owls", "words", "mine")
    table.ask("changeColumn", column=SIZE, remove=True)
    table.ask("changeReview", questions=["Sample size"])
    assert table.texts()["owls"] == "mine"


def test_a_paper_that_leaves_comes_back_with_its_cells(table):
    table.change("owls", "words", "mine")
    table.change("naps", "words", "also mine")
    table.read()
    table.zotero.trash(table.owls)
    table.zotero.file_in(table.naps)
    table.sync()
    review = table.read()
    assert (list(table.texts()), [one["citekey"] for one in review["left"]]) == (["bare"], ["naps"])
    assert "lacks 1 paper" in review["notices"][0]
    table.zotero.restore(table.owls)
    table.sync()
    table.ask("changeReview", include=["naps"])
    assert table.texts() == {"owls": "mine", "naps": "also mine", "bare": "no text"}


def test_no_sentence_is_kept_of_a_paper_that_has_left(table):
    table.read()
    table.zotero.delete(table.naps)
    table.sync()
    stored = table.engine.home.reviews_database.read_bytes()
    assert (b"patients" in stored, b"owls" in stored) == (False, True)


def test_a_damaged_store_is_named_and_left_as_it_is_and_stops_no_sync(table):
    table.engine.home.reviews_database.write_bytes(b"half a table" * 100)
    table.sync()
    with pytest.raises(HomeError, match=r"reviews\.sqlite is damaged.*backup"):
        table.read()
    assert table.engine.home.reviews_database.read_bytes() == b"half a table" * 100


def test_a_pick_follows_its_page_and_outlasts_its_file(table):
    def quote():
        return table.read()["rows"][2]["cells"][0]["quote"]

    first = table.attach(table.bare, f"1 Methods\n{IN_PDF}")
    table.sync()
    table.change("bare", "sentence", IN_PDF)
    table.zotero.trash(first)
    table.sync()
    assert (quote()["text"], quote()["source"], quote()["link"]) == (IN_PDF, "page 1 of an earlier text", None)
    table.attach(table.bare, "1 Introduction\nSchools start early.", f"2 Methods\n{IN_PDF}")
    table.sync()
    assert (quote()["text"], quote()["source"]) == (IN_PDF, "page 2")


def test_joined_papers_show_the_words_of_both_and_a_split_gives_each_its_own(table):
    table.change("owls", "words", "first")
    table.change("naps", "words", "second")
    join(table.engine, {"items": ["owls", "naps"]})
    table.sync()
    assert sorted(table.texts().values()) == ["first\nsecond", "no text"]
    split(table.engine, {"items": [f"user-{table.naps}"]})
    table.sync()
    assert table.texts() == {"owls": "first", "naps": "second", "bare": "no text"}


def test_choices_pass_to_the_record_that_survives_a_merge_in_zotero(table):
    table.change("owls", "words", "mine")
    table.ask("changeReview", exclude=["naps"])
    table.zotero.merge(table.add("owls2", "Sleep in owls", "Alder"), table.owls)
    table.zotero.merge(table.add("naps2", "Of naps", "Birch"), table.naps)
    table.sync()
    assert table.texts() == {"owls2": "mine", "bare": "no text"}


def test_choices_outlast_a_new_key_in_a_bibliography(tmp_path):
    def engine_with(key):
        indexer = Indexer(
            tmp_path, write_library(tmp_path / "library.json", paper(key, "How long do owls sleep", OWLS))
        )
        indexer.sync()
        return indexer.engine()

    engine = engine_with("old")
    ask("createReview", engine, {"name": "T", "items": ["old"], "questions": [SIZE]})
    ask("changeCell", engine, {"review": "T", "item": "old", "column": SIZE, "to": "words", "text": "mine"})
    (row,) = ask("review", engine_with("new"), {"review": "T"})["rows"]
    assert (row["citekey"], row["cells"][0]["text"]) == ("new", "mine")


def test_a_tab_cannot_write_over_words_that_it_has_not_seen(table):
    seen = table.read()["rows"][0]["cells"][0]["revision"]
    first = table.change("owls", "words", "first tab", revision=seen)
    assert table.change("owls", "words", "first tab", revision=seen) == first  # A retry is no conflict.
    with pytest.raises(RequestError, match="changed elsewhere"):
        table.change("owls", "words", "second tab", revision=seen)
    assert table.texts()["owls"] == "first tab"
    assert table.change("owls", "words", "second tab", revision=first["revision"])["text"] == "second tab"


def test_changes_at_the_same_moment_are_all_kept(table):
    with ThreadPoolExecutor(8) as pool:
        list(pool.map(lambda number: table.ask("changeReview", questions=[f"question {number}"]), range(8)))
    assert len(table.ask("review")["columns"]) == 9

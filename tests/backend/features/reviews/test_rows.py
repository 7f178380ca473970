"""Checks which papers and columns a table has, and that it follows the library."""

import pytest

from citecue.api import requests
from citecue.api.errors import FilterError, NotFoundError, RequestError
from citecue.features.reviews import cells
from tests.support.reviewed import IN_PDF, NAPS, OWLS, SIZE
from tests.support.routes import ask, search


def keys(papers):
    return [paper["citekey"] for paper in papers]


def questions(review):
    return [column["question"] for column in review["columns"]]


def test_a_collection_gives_a_row_for_each_paper_with_its_own_sentence(table):
    review = table.read()
    assert (review["name"], review["source"]) == ("Sleep", "All papers in “Sleep”")
    assert review["summary"] == "3 papers (2 with only an abstract, 1 with no text)."
    assert table.texts() == {"owls": OWLS, "naps": NAPS, "bare": "no text"}
    assert "42" in review["rows"][0]["cells"][0]["quote"]["marked"][1]


def test_a_paper_that_does_not_answer_says_what_was_searched(table):
    table.ask("changeReview", include=["lava"])
    assert table.texts()["lava"] == "not found in the abstract"
    table.attach(table.lava, "1 Introduction\nBasalt is dark, and it is heavy for its bulk.")
    table.sync()
    assert table.texts()["lava"] == "not found"


def test_a_search_gives_its_matches_and_follows_the_library(table):
    def matches():
        return sorted(one["citekey"] for one in search(table.engine, {"query": "owls"})["results"] if one["close"])

    table.id = ask("createReview", table.engine, {"search": {"query": "owls"}})["id"]
    assert keys(table.read()["rows"]) == matches() == ["owls"]
    table.add("more", "Owls hunt voles", "Elm", "We watched owls hunt at dusk.")
    table.sync()
    assert sorted(keys(table.read()["rows"])) == matches() == ["more", "owls"]


def test_rows_come_at_once_and_each_request_reads_more(table):
    first = table.ask("review")
    assert (keys(first["rows"]), first["pending"]) == (["owls", "naps", "bare"], 3)
    second = table.ask("review", seconds=1e-9)
    assert [row["cells"][0]["state"] for row in second["rows"]] == ["sentence", "pending", "pending"]


def test_only_what_has_changed_is_read_again(table, monkeypatch):
    table.read()
    attachment = table.attach(table.bare, "1 Introduction\nSchools start early.", f"2 Methods\n{IN_PDF}")
    table.retract(table.naps)
    table.sync()
    asked, answers = [], cells.answers
    monkeypatch.setattr(cells, "answers", lambda *arguments: asked.append(arguments[2]) or answers(*arguments))
    _, naps, bare = table.read()["rows"]
    quote = bare["cells"][0]["quote"]
    assert (quote["text"], quote["source"], asked) == (IN_PDF, "page 2", [[SIZE]])
    assert quote["link"].startswith(f"zotero://open-pdf/library/items/{attachment}?page=2")
    assert naps["retracted"]
    table.ask("changeReview", questions=["main result"])
    table.read()
    assert asked[1:] == [["main result"]] * 3


def test_a_renamed_collection_is_followed_and_a_deleted_one_is_told_of(table):
    table.zotero.execute("UPDATE collections SET collectionName = 'Rest'")
    table.zotero.file_in(table.lava, table.shelf)
    table.sync()
    assert (table.read()["source"], len(table.texts())) == ("All papers in “Rest”", 4)
    table.change("owls", "words", "42")
    table.zotero.trash_collection(table.shelf)
    table.sync()
    review = table.read()
    assert (review["rows"], keys(review["left"])) == ([], ["owls"])
    assert "There is no collection" in review["notices"][0]


def test_papers_are_excluded_and_included(table):
    table.ask("changeReview", exclude=["naps"], include=["lava"])
    review = table.read()
    assert (keys(review["rows"]), keys(review["excluded"])) == (["owls", "bare", "lava"], ["naps"])
    table.ask("changeReview", include=["naps"])
    assert (len(table.texts()), table.read()["excluded"]) == (4, [])
    table.zotero.file_in(table.naps)
    table.sync()
    assert list(table.texts()) == ["owls", "bare", "lava"]  # Taking it back in did not tie it to the table.


def test_a_selection_waits_for_an_item_that_is_not_indexed_yet(table):
    table.id = ask("createReview", table.engine, {"items": ["owls", "user-NEWITEM2"]})["id"]
    assert "lacks 1 paper" in table.read()["notices"][0]
    table.add("new", "Dreams", "Elm", key="NEWITEM2")
    table.sync()
    assert (keys(table.read()["rows"]), table.read()["notices"]) == (["owls", "new"], [])


def test_columns_are_added_once_moved_renamed_and_removed(table):
    assert questions(table.ask("changeReview", questions=["data", " Sample  SIZE", "aim"])) == [SIZE, "data", "aim"]
    assert questions(table.ask("changeColumn", column="aim", position=0)) == ["aim", SIZE, "data"]
    assert questions(table.ask("changeColumn", column="data", question="corpus")) == ["aim", SIZE, "corpus"]
    assert questions(table.ask("changeColumn", column=SIZE, remove=True)) == ["aim", "corpus"]
    with pytest.raises(RequestError, match="“Aim” already"):
        table.ask("changeColumn", column="corpus", question="Aim")


def test_names_stay_distinct_and_deleting_leaves_no_text(table):
    other = ask("createReview", table.engine, {"name": "sleep"})
    assert other["name"] == "sleep 2"
    with pytest.raises(RequestError, match="Another table"):
        table.ask("changeReview", name="Sleep 2")
    table.change("owls", "words", "a private remark")
    table.read()
    table.ask("deleteReview")
    assert [one["id"] for one in ask("reviews", table.engine)["reviews"]] == [other["id"]]
    stored = b"".join(path.read_bytes() for path in table.engine.home.folder.glob("reviews.sqlite*"))
    assert b"private remark" not in stored
    assert b"patients" not in stored


def test_bad_input_is_refused_by_name_and_changes_nothing(table, monkeypatch):
    before = ask("reviews", table.engine)
    with pytest.raises(FilterError, match="nearest are: Sleep"):
        ask("createReview", table.engine, {"search": {"filter": {"collections": ["Slep"]}}})
    with pytest.raises(NotFoundError, match="owlz"):
        table.ask("changeReview", questions=["aim"], exclude=["naps"], include=["owlz"])
    with pytest.raises(NotFoundError, match="The tables are: “Sleep”"):
        table.ask("review", review="Wake")
    with pytest.raises(RequestError, match="needs a question"):
        table.ask("changeReview", questions=[" ? "])
    with pytest.raises(RequestError, match="at most 30"):
        table.ask("changeReview", questions=[f"question {number}" for number in range(30)])
    monkeypatch.setattr(requests, "MOST_REVIEW_PAPERS", 3)
    with pytest.raises(RequestError, match="4 papers, and the limit"):
        ask("createReview", table.engine, {"search": {}})
    assert (ask("reviews", table.engine), table.read()["excluded"]) == (before, [])

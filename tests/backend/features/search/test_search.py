"""Checks search with the fake encoder and tagger, so the authors' headings give the moves."""

from dataclasses import replace

import pytest

from citecue.api.errors import RequestError
from tests.support.fakes import engine_of, paper
from tests.support.routes import search

NAPS = paper(
    "naps",
    "Naps and learning",
    "Methods: We fitted a mixed-effects model. Adults slept. Results: Naps had no effect on recall. © 2020 Example.",
    author="Okafor",
)
CORAL = paper(
    "coral", "Corals", "Methods: Tanks were heated. Results: The effect on recall of a model was mixed.", year=1999
)
CHINESE = paper("zh", "午睡研究", "【方法】随机分组。【结果】成绩提高。", author="王")
BARE = paper("bare", "Pollinator decline in farmland", author="Haddad")


@pytest.fixture
def engine(tmp_path):
    return engine_of(tmp_path, NAPS, CORAL, CHINESE, BARE)


def found(engine, query="", **request):
    results = search(engine, {"query": query, **request})["results"]
    return [(paper["citekey"], [sentence["text"] for sentence in paper["sentences"]]) for paper in results]


@pytest.mark.parametrize("with_vectors", [True, False])
@pytest.mark.parametrize(
    ("query", "move", "best"),
    [
        ("Which of my papers used a mixed-effects model?", "method", ("naps", ["We fitted a mixed-effects model."])),
        ("which found no effect on recall?", "result", ("naps", ["Naps had no effect on recall."])),
        ("分组", "method", ("zh", ["随机分组。"])),
    ],
)
def test_a_question_finds_the_very_sentence(engine, with_vectors, query, move, best):
    assert found(engine if with_vectors else replace(engine, embed=None), query, moves=[move])[0] == best


def test_the_sentence_of_the_chosen_move_is_shown(engine):
    assert found(engine, "model", moves=["result"], others=0) == [
        ("coral", ["The effect on recall of a model was mixed."])
    ]
    assert found(engine, "model", moves=["method"])[0] == ("naps", ["We fitted a mixed-effects model."])


def test_a_paper_with_no_abstract_is_found_by_title_or_author(engine):
    (paper,) = search(engine, {"query": "pollinators", "moves": ["method"], "others": 0})["results"]
    assert [(one["kind"], one["text"]) for one in paper["sentences"]] == [("title", BARE["title"])]
    assert found(engine, "Haddad 2020") == [("bare", [])]


def test_a_narrow_filter_and_a_wordy_rival_hide_nothing(tmp_path):
    wordy = paper("wordy", "Wordy", " ".join(f"Tanks were heated on day {n}." for n in range(900)))
    others = [paper(f"k{n}", f"Tanks {n}", "Tanks were heated.") for n in range(250)]
    engine = engine_of(tmp_path, wordy, NAPS | {"issued": {"date-parts": [[1950]]}}, *others)
    assert [key for key, _ in found(engine, "Tanks were heated on day", filter={"year_to": 1960})] == ["naps"]
    results = found(engine, "Tanks were heated on day", limit=252)
    assert (len(results), results[0][0], len(results[0][1])) == (252, "wordy", 3)


def test_no_query_lists_every_sentence_of_the_moves(engine):
    assert found(engine, moves=["method"]) == [
        ("coral", ["Tanks were heated."]),
        ("naps", ["We fitted a mixed-effects model.", "Adults slept."]),
        ("zh", ["随机分组。"]),
    ]
    assert search(engine, {"limit": 1})["total"] == 3
    assert found(engine, moves=["other"]) == [("naps", ["© 2020 Example."])]


def test_an_unknown_move_is_an_error(engine):
    with pytest.raises(RequestError, match="a list of background, objective"):
        search(engine, {"moves": ["methods"]})


def test_a_library_with_no_abstracts(tmp_path):
    reply = search(engine_of(tmp_path, BARE), {"query": "bees", "moves": ["method"]})
    assert (reply["matches"], reply["summary"]) == (0, "No match among 1 paper. 1 had only a title to search.")


def test_title_matches_leave_room_for_sentences(tmp_path):
    titles = [paper(f"k{number}", f"Recall {number}") for number in range(30)]
    assert "naps" in dict(found(engine_of(tmp_path, NAPS, *titles), "recall"))


def test_only_papers_that_answer_are_close(engine):
    def close(**request):
        return [paper["citekey"] for paper in search(engine, request)["results"] if paper["close"]]

    assert close(query="tanks were heated", moves=["method"]) == ["coral"]
    assert close(query="quasars", moves=["method"]) == close(query="?") == []
    assert close(query="Haddad") == ["bare"]
    assert len(close(moves=["method"])) == 3


def test_every_match_is_counted_and_the_others_come_after(tmp_path):
    heated = [paper(f"k{n}", f"Reef {n}", "Methods: We heated the tanks.") for n in range(130)]
    engine = engine_of(tmp_path, NAPS, BARE, *heated)

    def shape(**request):
        reply = search(engine, {"query": "tanks", **request})
        return [paper["close"] for paper in reply["results"]], reply["matches"]

    assert shape() == ([True] * 20, 130)
    assert shape(others=1) == ([True] * 130 + [False], 130)
    assert shape(others=1, limit=4) == ([True] * 4, 130)
    assert shape(limit=500) == ([True] * 130 + [False] * 2, 130)

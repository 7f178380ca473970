import random
from itertools import combinations
from math import dist

import pytest

from tests.support.citing_library import CitingLibrary
from tests.support.fakes import Indexer, engine_of, paper
from tests.support.routes import ask

TOPICS = {
    "barn owl": "talon feather hoot roost pellet raptor plumage",
    "lava flow": "magma basalt crater tephra pumice volcano caldera",
    "bank run": "deposit credit interest lender panic insurance mortgage",
}


def papers_on_topics(each):
    pick = random.Random(0).sample
    return [
        paper(f"{topic[:4]}{n}", f"A study of the {topic} and {', '.join(pick(words.split(), 3))}", year=1900 + n)
        for topic, words in TOPICS.items()
        for n in range(each)
    ]


@pytest.fixture(scope="module")
def engine(tmp_path_factory):
    return engine_of(tmp_path_factory.mktemp("mapped"), *papers_on_topics(12))


@pytest.mark.parametrize("is_embedded", [True, False])
def test_topics_are_named_clusters_that_lie_apart_even_without_citations(tmp_path, is_embedded):
    engine = engine_of(tmp_path, *papers_on_topics(12))
    if not is_embedded:
        engine.catalogue.embeddings = None
    drawn = ask("map", engine)
    names = [name.split(", ")[0] for name in drawn["clusters"]]
    assert sorted(names) == sorted(TOPICS)
    assert all(names[one["cluster"]] in one["title"] for one in drawn["papers"])

    def apart(one, other):
        return dist((one["x"], one["y"]), (other["x"], other["y"]))

    for one in drawn["papers"]:
        assert 0 <= min(one["x"], one["y"]) <= max(one["x"], one["y"]) <= 1
        assert sorted(drawn["papers"], key=lambda other: apart(one, other))[1]["cluster"] == one["cluster"]
    assert min(apart(*pair) for pair in combinations(drawn["papers"], 2)) > 0.02


def test_a_library_always_gets_the_same_map(engine, tmp_path):
    assert ask("map", engine_of(tmp_path, *reversed(papers_on_topics(12)))) == ask("map", engine)


def test_a_search_maps_its_matches_and_a_filter_what_passes_it(engine):
    for request in ({"query": "lava flow"}, {"query": "zzzz qqqq"}):
        found = ask("search", engine, request | {"others": 0})
        assert {one["id"] for one in ask("map", engine, request)["papers"]} == {one["id"] for one in found["results"]}
    assert ask("map", engine, {"filter": {"year_to": 1901}})["summary"] == "6 papers."


@pytest.mark.parametrize("count", [0, 1, 2, 3, 7])
def test_a_few_papers_with_no_word_in_common_have_a_map(tmp_path, count):
    titles = ["Owls", "Lava", "Banks", "?!", "海獺", "Tides", "Ferns"][:count]
    drawn = ask("map", engine_of(tmp_path, *(paper(str(n), title) for n, title in enumerate(titles))))
    assert len({(one["x"], one["y"]) for one in drawn["papers"]}) == count
    assert all(drawn["clusters"][one["cluster"]] for one in drawn["papers"])


def test_citations_are_links_and_past_the_limit_the_most_cited_stay(tmp_path, monkeypatch):
    indexer = Indexer(tmp_path, CitingLibrary(tmp_path).zotero.path)
    indexer.sync()
    engine = indexer.engine()
    papers, review = ask("map", engine)["papers"], ask("item", engine, {"reference": "review"})
    [links] = [one["cites"] for one in papers if one["id"] == review["id"]]
    cited = {one["id"] for one in review["cites"]}
    assert {papers[at]["id"] for at in links} == cited != set()
    monkeypatch.setattr("citecue.features.map.map.MOST_MAPPED", len(cited))
    drawn = ask("map", engine)
    assert {one["id"] for one in drawn["papers"]} == cited
    assert f"so of {len(papers)} it shows" in drawn["notices"][0]

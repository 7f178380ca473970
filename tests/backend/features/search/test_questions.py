"""Checks that questions are understood as people ask them. The authors' headings give the moves."""

import random
from dataclasses import replace

import pytest

from citecue.questions.question import parse_question
from citecue.retrieval import wording
from citecue.retrieval.query import prepare
from citecue_core.models.hub import MULTILINGUAL
from citecue_core.moves.tagged import LabelFilter
from tests.support.fakes import engine_of, paper
from tests.support.routes import correct, search

PAPERS = (
    paper("defines", "Spam", "Methods: We trained a support vector machine (SVM) on mail.", author="Mintz", year=2009),
    paper("short", "Faces", "Methods: We sorted photographs with SVMs and a kernel.", author="Mintz", year=2012),
    paper("long", "Soils", "Methods: We used support vector machines on spectra.", author="Bird"),
    paper("cites", "Trees", "Background: SVM is popular. Methods: We grew a random forest.", author="van der Berg"),
    paper("titled", "Tagging with conditional random fields", "Methods: We tagged some news.", DOI="10.1000/Tag"),
    paper("E12-1020", "Rats", "Methods: Rats were fed the oil (n = 7 per group). Results: Glucose declined by 75%."),
    paper("null", "Mice", "Methods: We studied a tumour. Results: The oil had no effect on glucose."),
    paper("scattered", "Woods", "Methods: In the forest we drew random plots with a z-curve."),
    paper("word2vec", "Owls", "Methods: We watched a bird through a touch screen, and drew a p-curve."),
    paper("embeds", "Words", "Methods: We trained word2vec on news."),
)


@pytest.fixture(scope="module", params=["with vectors", "by keywords"])
def engine(request, tmp_path_factory):
    engine = engine_of(tmp_path_factory.mktemp("questions"), *PAPERS)
    return engine if request.param == "with vectors" else replace(engine, embed=None)


def matches(engine, query, *moves):
    results = search(engine, {"query": query, "moves": list(moves), "others": 0})["results"]
    return {paper["citekey"] for paper in results}


@pytest.mark.parametrize("moves", [(), ("method",)])
@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ("SVM", {"defines", "short", "long"}),
        ("Which papers used SVM?", {"defines", "short", "long"}),
        ("did anyone use svms", {"defines", "short", "long"}),
        ("support vector machine", {"defines", "short", "long"}),
        ("conditional random fields", {"titled"}),
        ("tumor", {"null"}),
        ("touchscreen", {"word2vec"}),
        ("z-curve", {"scattered"}),
        ("tumour or spectra", {"null", "long"}),
        ("SVMs or conditional random fields", {"defines", "short", "long", "titled"}),
        ("which papers used a tumour, spectra or a touchscreen?", {"null", "long", "word2vec"}),
        ('"random forest" or "on mail"', {"cites", "defines"}),
        ("tumour OR a bird through a screen", {"null", "word2vec"}),
        ("SVM NOT kernel", {"defines", "long"}),
        ("Mintz photographs", {"short"}),
        ("papers by Mintz", {"defines", "short"}),
        ('"ͺ" -ͺ', set()),
        ("sample size", {"E12-1020"}),
        ("which report a sample size", {"E12-1020"}),
        ('"random forest"', {"cites"}),
        ("“n=7”", {"E12-1020"}),
        ('SVM "on mail"', {"defines"}),
        ("SVM -kernel", {"defines", "long"}),
        ('SVM -"on spectra" -@short', {"defines"}),
        ("trained -SVM", {"embeds"}),
        ("E12-1020", {"E12-1020"}),
        ("@long", {"long"}),
        ("https://doi.org/10.1000/tag", {"titled"}),
        ("word2vec", {"word2vec", "embeds"}),
        ("Mintz", {"defines", "short"}),
        ("Mintz 2009", {"defines"}),
        ("mintz et al. (2012)", {"short"}),
        ("van der Berg, 2020", {"cites"}),
        ("Mintz 2009 SVM", {"defines"}),
        ("Mintz 2009 chocolate", set()),
        ("bird", {"word2vec"}),
        ("chocolate cake recipe", set()),
    ],
)
def test_a_question_gets_exactly_its_answers(engine, query, expected, moves):
    mentions = set() if moves else {"cites"} - expected  # With no move, its background may count.
    assert matches(engine, query, *moves) - mentions == expected


def test_a_null_finding_is_told_from_a_positive_one(engine):
    assert matches(engine, "found no effect", "result") == {"null"}
    assert matches(engine, "no effect on glucose", "result") == {"null"}
    assert matches(engine, "glucose declined", "result") == matches(engine, "lower glucose", "result") == {"E12-1020"}


def test_what_a_paper_only_mentions_is_found_as_background(engine):
    assert matches(engine, "SVM", "background") == {"cites"}


def test_a_minus_alone_lists_the_rest(engine):
    assert matches(engine, "-we") == {"E12-1020"}


@pytest.mark.parametrize("query", ["papers that did not use SVM", "Which studies don't use support vector machines?"])
def test_asking_who_did_not_use_a_thing_lists_the_rest(engine, query):
    assert matches(engine, query) == {"titled", "E12-1020", "null", "scattered", "word2vec", "embeds"}


def test_alternatives_share_one_limit_and_one_count(engine):
    reply = search(engine, {"query": "SVM or kernel or tumour", "moves": ["method"], "limit": 2})
    assert (reply["matches"], len(reply["results"])) == (4, 2)


def test_signs_alone_are_near_to_nothing(engine):
    assert search(engine, {"query": '"" - %'})["results"] == []


def test_the_number_in_a_name_stands_by_the_name(tmp_path):
    named = paper("named", "Joints", "Methods: We measured IL-6 in serum.")
    apart = paper("apart", "Cells", "Methods: We measured serum for 6 hours in Rockford, IL.")
    assert matches(engine_of(tmp_path, named, apart), "IL-6") == {"named"}


@pytest.mark.parametrize("query", ["young adults", "Young adults"])
def test_a_word_is_not_taken_for_a_surname(tmp_path, query):
    namesake = paper("namesake", "Falls in older adults", "Methods: We counted falls.", author="Young")
    answer = paper("answer", "Sleep", "Methods: We surveyed young adults.")
    assert matches(engine_of(tmp_path, namesake, answer), query) == {"answer"}


def test_a_quoted_citation_finds_who_cites_it(tmp_path):
    citing = paper("citing", "Mail", "Methods: We filtered mail as Mintz (2009) did.")
    assert matches(engine_of(tmp_path, PAPERS[0], citing), '"Mintz (2009)" mail') == {"citing"}


@pytest.mark.parametrize("count", [0, 1])
def test_a_tiny_library_answers(tmp_path, count):
    engine = engine_of(tmp_path, *PAPERS[:count])
    for query in ("SVM", "SVM or CRF", '"on mail"', "-kernel", "Mintz 2009"):
        assert len(matches(engine, query)) == count, query
    assert not matches(engine, "sample size") | matches(engine, "found no effect", "result")


def test_a_word_or_key_of_one_character_is_found(tmp_path):
    engine = engine_of(
        tmp_path, paper("a", "睡眠研究", "我们测量了大鼠的睡眠。"), paper("b", "睡眠调查", "我们测量了睡眠。")
    )
    assert matches(engine, "鼠") == matches(engine, '"鼠"') == matches(engine, "@a") == {"a"}
    assert matches(engine, "睡眠 -鼠") == {"b"}


def test_a_run_of_chinese_is_spelt_term_by_term(engine, monkeypatch):
    spelt = []
    monkeypatch.setattr(wording, "other_terms", lambda word: spelt.append(word) or set())
    matches(engine, "传热" * 100)
    assert set(spelt) == {"传热", "热传"}


@pytest.mark.parametrize(
    ("text", "is_foreign"), [("tumor maligno grave", True), ("spectra", False), ("BERT", False), ("Mintz", False)]
)
def test_only_unknown_words_are_taken_for_another_language(engine, monkeypatch, text, is_foreign):
    monkeypatch.setattr("citecue.retrieval.query.built_in_name", lambda _: MULTILINGUAL)
    assert prepare(engine, parse_question(text), LabelFilter()).is_foreign == (is_foreign and bool(engine.embed))


def test_a_correction_decides_the_move_and_hides_nothing(tmp_path):
    engine = engine_of(tmp_path, *PAPERS)
    correct(engine, {"item": "null", "sentence": "We studied a tumour.", "move": "other"})
    assert matches(engine, "tumour") == matches(engine, "tumour", "other") == {"null"}
    assert matches(engine, "tumour", "method") == set()


def test_any_query_gets_a_consistent_reply(engine):
    pieces = ['"', "“", "-", " -", "@", "(", ")", "?", " or ", ",", "SVM", "no effect", "Mintz", "2009", "n", "7", "的"]
    pieces += [" OR ", " NOT ", "ͺ", "did not use "]
    pieces += ["which papers ", " that report ", "sample size", "\0", "²", "İ", "ß", "_", "́", " ", " ", " "]
    generator = random.Random(0)
    for _ in range(150):
        query = "".join(generator.choices(pieces, k=generator.randint(1, 7)))
        reply = search(engine, {"query": query})
        close = [paper["close"] for paper in reply["results"]]
        assert close == sorted(close, reverse=True), query
        assert sum(close) == reply["matches"], query
        assert len({paper["id"] for paper in reply["results"]}) == len(close), query

"""These tests use the fake encoder, the fake combiner and the fake judge."""

from dataclasses import replace

import numpy as np
import pytest

from citecue.catalogue.keywords import KeywordIndex, Postings
from citecue.claims.verdict import Judge
from citecue.ranking import rank
from citecue_core.text.term_codes import joined_codes, split_codes
from tests.support.fake_judge import FALSE, FakeJudge
from tests.support.fakes import engine_of, paper
from tests.support.routes import fill, suggest

FINDING = "Acidified water increased the bleaching of staghorn corals by 37.6%."
REPORT = "Alder et al. showed that parrotfish grazing clears seaweed from reefs."
ORIGINAL = "We found that parrotfish grazing clears seaweed from reefs."
FILLER = [f"We surveyed the corals of reef {name} with divers." for name in "Ava Bel Cor Dun Eve Fay Gil".split()]
TEXTS = {
    "heat": [*FILLER, "Acidified water and the bleaching of staghorn corals were our concern.", FINDING],
    "review": [*FILLER, REPORT],
    "grazing": [*FILLER, ORIGINAL],
}


@pytest.fixture(scope="module")
def engine(tmp_path_factory):
    folder = tmp_path_factory.mktemp("reading")
    for name, sentences in TEXTS.items():
        (folder / f"{name}.txt").write_text("\n\n".join(sentences), encoding="utf-8")
    return engine_of(
        folder,
        paper("heat", "Stress in corals", "Reefs feed millions. We watched them.", author="Okafor", file="heat.txt"),
        paper("review", "What is known of reefs", "Reefs are in decline.", author="Birch", file="review.txt"),
        paper("grazing", "Fish of the lagoon", "Lagoons hold many fish.", author="Cedar", file="grazing.txt"),
    )


@pytest.fixture
def judged(engine):
    return replace(engine, judge=FakeJudge())


def best(engine, text, **request):
    return suggest(engine, {"before": text, **request})["suggestions"][0]


def favouring(engine, citekey, monkeypatch, lead):
    """Makes the first ranking prefer one work, as it does a paper that is much cited."""
    row, gather = engine.catalogue.works.row(citekey), rank.gather

    def biased(*arguments, **named):
        found = gather(*arguments, **named)
        signals = {name: np.zeros_like(values) for name, values in found.signals.items()}
        return replace(found, signals=signals | {"keywords_clause": np.float32(lead / 5) * (found.rows == row)})

    monkeypatch.setattr(rank, "gather", biased)


def test_the_paper_that_says_it_beats_the_first_rankings_favourite(engine, monkeypatch):
    favouring(engine, "review", monkeypatch, lead=2)
    assert best(engine, "Staghorn corals bleach more in acidified water.")["citekey"] == "heat"


def test_a_papers_own_finding_beats_a_report_of_it(engine, monkeypatch):
    favouring(engine, "review", monkeypatch, lead=1)
    assert best(engine, "Parrotfish grazing clears seaweed.")["citekey"] == "grazing"


def test_a_work_with_only_a_title_keeps_its_place(tmp_path, monkeypatch):
    engine = engine_of(tmp_path, paper("title", "On reefs"), paper("abstract", "Stress in corals", FINDING))
    favouring(engine, "title", monkeypatch, lead=0.5)
    assert best(engine, FINDING)["citekey"] == "title"


def test_the_evidence_has_the_claims_figure(engine):
    quote = best(engine, "Staghorn corals bleach about 38% more in acidified water.")["evidence"][0]
    assert (quote["text"], quote["kind"]) == (FINDING, "body")


@pytest.mark.parametrize(
    ("text", "verdict"),
    [
        ("Acidified water increased the bleaching of staghorn corals.", "supports"),
        ("Acidified water reduced the bleaching of staghorn corals.", "on-topic"),
        ("The bleaching of staghorn corals increased acidified water.", "on-topic"),
    ],
)
def test_the_first_answer_says_supports_only_for_the_papers_very_words(engine, text, verdict):
    assert best(engine, text)["verdict"] == verdict


@pytest.mark.parametrize("doubt", ["It is not true that", "We asked whether", "It isn't clear that", "Lee et al. say"])
def test_words_that_the_paper_does_not_assert_are_no_support(tmp_path, doubt):
    engine = engine_of(tmp_path, paper("one", "Reefs", f"{doubt} acidified water bleaches staghorn corals."))
    assert best(engine, "Acidified water bleaches staghorn corals.")["verdict"] == "on-topic"


@pytest.mark.parametrize(
    ("text", "notice"),
    [
        ("Zimmer et al. surveyed the corals of a reef.", "Your library has no work by Zimmer."),
        ("Okafor and Birch surveyed the corals of a reef.", "Your library has no work by Okafor and Birch."),
        ("Divers survey the corals of a reef with ReefNet.", "No work in your library mentions “ReefNet”."),
        (
            "Sunscreen still nearly always poisons corals.",
            "The nearest work in your library does not mention “Sunscreen” or “poisons”.",
        ),
    ],
)
def test_what_the_library_lacks_gets_no_stand_in(engine, text, notice):
    unsure = engine.combiner.weights | {
        "fit": np.zeros_like(engine.combiner.weights["fit"]),
        "fit_bias": np.ones(1, np.float32),
    }
    reply = suggest(replace(engine, combiner=replace(engine.combiner, weights=unsure)), {"before": text})
    assert (reply["nothing_fits"], reply["notices"]) == (True, [notice])
    assert 0 < reply["suggestions"][0]["confidence"] <= 0.25


@pytest.mark.parametrize(
    "text",
    [
        "Okafor et al. surveyed the corals of a reef.",
        "We surveyed the corals of each reef with our ReefNet.",
        "Divers survey the corals of a reef (DSCR).",
        "Die divers zählen die corals auf dem reef mit einer Kamera.",
    ],
)
def test_a_known_author_the_writers_own_names_and_another_language_lack_nothing(engine, text):
    reply = suggest(engine, {"before": text})
    assert (reply["nothing_fits"], reply["notices"]) == (False, [])


def test_titles_alone_cannot_show_that_a_name_is_lacking(tmp_path):
    engine = engine_of(tmp_path, paper("title", "Surveying the corals of a reef"))
    assert not suggest(engine, {"before": "Divers survey the corals of a reef with ReefNet."})["nothing_fits"]


def test_an_author_who_is_named_without_a_year_is_preferred(engine):
    assert best(engine, "Birch et al. surveyed corals with divers.")["citekey"] == "review"


def test_only_a_second_look_asks_the_judge(engine, judged):
    request = {"before": "The bleaching of staghorn corals is increased by acidified water."}
    first = suggest(judged, request)
    assert (first["provisional"], first["suggestions"][0]["verdict"], judged.judge.read) == (True, "on-topic", [])

    second = suggest(judged, request | {"second_look": True})
    work = second["suggestions"][0]
    assert (second["provisional"], work["verdict"], work["evidence"][0]["text"]) == (False, "supports", FINDING)
    assert not suggest(engine, request)["provisional"]
    assert suggest(engine, request | {"second_look": True}) == suggest(engine, request)


def test_the_sentence_that_reports_a_result_beats_the_one_that_announces_it(tmp_path):
    aim, result = "We examined otter density and kelp cover.", "We found otter density behind kelp cover."
    engine = engine_of(tmp_path, paper("kelp", "Coasts", f"{aim} {result}"))
    assert best(engine, "Otter density predicts kelp cover.")["evidence"][0]["text"] == result


def test_a_comparison_is_not_proved_by_a_sentence_on_one_of_its_sides(tmp_path):
    engine = engine_of(tmp_path, paper("naps", "Naps and coffee", "Short afternoon naps improved recall in adults."))
    judged, text = replace(engine, judge=FakeJudge()), "Short afternoon naps improve recall in adults"
    verdicts = [best(judged, one, second_look=True)["verdict"] for one in (text, f"{text} more than coffee")]
    assert verdicts == ["supports", "on-topic"]


def reason_to_leave(engine, text):
    (mark,) = fill(engine, {"text": f"{text} [?].", "format": "markdown", "min_confidence": 0.01})["marks"]
    assert mark["confident"] == (mark["reason"] is None)
    return mark["reason"]


@pytest.mark.parametrize("judge", [None, FakeJudge()])
@pytest.mark.parametrize(
    ("sentences", "text", "is_left"),
    [
        ([REPORT], "Parrotfish grazing clears seaweed from reefs", True),
        ([REPORT, ORIGINAL], "Parrotfish grazing clears seaweed from reefs", False),
        ([REPORT, ORIGINAL], "It was first shown on reefs that parrotfish grazing clears seaweed", True),
        ([REPORT], "Birch et al. note that parrotfish grazing clears seaweed from reefs", False),
    ],
)
def test_a_work_that_only_credits_another_is_never_taken(tmp_path, judge, sentences, text, is_left):
    (tmp_path / "a.txt").write_text(
        "\n\n".join([*FILLER, "The first reef is shown on the map.", *sentences]), encoding="utf-8"
    )
    engine = engine_of(tmp_path, paper("review", "Parrotfish on reefs", author="Birch", file="a.txt"))
    reason = reason_to_leave(replace(engine, judge=judge), text)
    assert reason == (f"The best work credits another for this: “{REPORT}”" if is_left else None)


def test_a_work_without_the_claims_figure_is_never_taken(engine):
    text = "Acidified water increased the bleaching of staghorn corals by"
    assert reason_to_leave(engine, f"{text} 38%") is None
    assert reason_to_leave(engine, f"{text} 91%") == "The best work does not seem to give the figure “91%”."


def test_a_work_that_contradicts_is_shown_and_never_taken(tmp_path):
    papers = paper("heat", "Stress in corals", FINDING), paper("naps", "Naps", "A nap improved finger tapping.")
    judged = replace(engine_of(tmp_path, *papers), judge=FakeJudge())
    text = "Acidified water reduced the bleaching of staghorn corals"
    work = best(judged, text, second_look=True)
    assert (work["citekey"], work["verdict"], work["evidence"][0]["text"]) == ("heat", "contradicts", FINDING)

    (mark,) = fill(judged, {"text": f"{text} [?].", "format": "markdown", "min_confidence": 0.01})["marks"]
    assert (mark["confident"], mark["reason"]) == (False, f"The best work says the opposite: “{FINDING}”")


DENIAL = "Acidified water does not increase the bleaching of staghorn corals"
LEANS_TO_FOLLOW = [0, 2, -4]


@pytest.mark.parametrize(
    ("claim", "abstract", "logits", "verdict"),
    [
        (DENIAL, FINDING, FALSE, "contradicts"),
        (DENIAL, "We photographed the bleaching of staghorn corals in acidified water.", FALSE, "on-topic"),
        (DENIAL, "The bleaching of staghorn corals in acidified water was not filmed.", LEANS_TO_FOLLOW, "on-topic"),
        (DENIAL.replace("does not increase", "increases"), FINDING, LEANS_TO_FOLLOW, "supports"),
    ],
)
def test_a_denial_gets_no_verdict_from_a_sentence_that_only_shares_its_topic(
    tmp_path, claim, abstract, logits, verdict
):
    papers = paper("heat", "Stress in corals", abstract), paper("naps", "Naps", "A nap improved finger tapping.")
    judge = Judge(lambda: lambda pairs: np.array([logits] * len(pairs), np.float32))
    work = best(replace(engine_of(tmp_path, *papers), judge=judge), claim, second_look=True)
    assert (work["citekey"], work["verdict"]) == ("heat", verdict)


def test_the_index_tells_which_texts_hold_which_words():
    blocks = [["kelp otter"] + [""] * 300, ["otter", "urchin kelp"]]
    index = KeywordIndex(*(Postings.of(*split_codes(joined_codes(map(str.split, texts)))) for texts in blocks))
    held = index.held_by(["kelp", "otter", "whale"], np.array([302, 0, 256, 301]))
    assert held.astype(int).tolist() == [[1, 0, 0], [1, 1, 0], [0, 0, 0], [0, 1, 0]]

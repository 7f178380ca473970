"""Tests the checks that read the cited paper, with the fake encoder and the fake judge."""

from dataclasses import replace

import pytest

from citecue.api.records import read_reply
from citecue.api.replies import Findings
from citecue.checks import CHECKS, claims_without_source, weak_matches
from citecue.checks.cache import Budget
from citecue.checks.review import Review
from citecue.claims.verdict import Judge
from citecue.cli.commands.check.report import print_findings
from citecue.features.check import check as feature
from citecue_core.errors import ModelError
from tests.support.fake_judge import FakeJudge
from tests.support.fakes import Indexer, paper, write_library
from tests.support.routes import check

RECALL = "A daytime nap increased the recall of word pairs by 23.5% in young adults."
COFFEE = "Lindqvist et al. (2011) reported that strong coffee delays the onset of evening drowsiness."
CORAL = "Marine heat waves bleached the branching corals of shallow lagoons."
FILLER = [f"Every visit to the {room} was written down in a book." for room in "hall lab shed dock yard barn".split()]
TABLE = "Group Recall\nChildren 31.2 40.4\nAdults 23.5 18.0"
TEXTS = {
    "naps": [RECALL, "We tested 48 students in a quiet bedroom.", TABLE, COFFEE, *FILLER],
    "coral": [CORAL, "Divers photographed each colony twice a year.", "The survey ended in spring.", *FILLER],
}
PAPERS = [
    paper("naps", "Naps and memory", author="Okafor", file="naps.txt"),
    paper("coral", "Reefs in warm water", author="Abe", file="coral.txt"),
    paper("coffee", "Coffee at night", author="Lindqvist", year=2011),
    paper("trees", "Street trees", "Street trees lowered the summer temperature of pavements by 4.2 °C."),
]


@pytest.fixture(scope="module")
def indexer(tmp_path_factory):
    folder = tmp_path_factory.mktemp("papers")
    for name, paragraphs in TEXTS.items():
        (folder / f"{name}.txt").write_text("\n\n".join(paragraphs), "utf-8")
    indexer = Indexer(folder, write_library(folder / "library.json", *PAPERS))
    indexer.sync()
    return indexer


@pytest.fixture
def engine(indexer, monkeypatch):
    # The fake encoder has no trained models, so the two checks that use them are left out.
    monkeypatch.setattr(Review, "models", True)
    monkeypatch.setattr(feature, "CHECKS", [one for one in CHECKS if one not in (claims_without_source, weak_matches)])
    indexer.home.computed_database.unlink(missing_ok=True)
    return replace(indexer.engine(), judge=FakeJudge())


def checked(engine, text, format="markdown"):
    return check(engine, {"text": text, "format": format})


def only_finding(engine, text, format="markdown"):
    (finding,) = checked(engine, text, format)["findings"]
    return finding


def test_a_wrong_number_is_shown_beside_the_papers(engine):
    finding = only_finding(engine, "A daytime nap increased the recall of word pairs by 32.5% [@naps].")
    assert (finding["kind"], finding["quote"]["text"], finding["suggestions"]) == ("wrong-number", RECALL, [])
    assert finding["message"] == "The sentence says 32.5%, but the paper says 23.5%."


def test_a_number_that_is_set_as_a_formula_is_checked(engine):
    finding = only_finding(engine, r"A daytime nap increased recall by $32.5\%$ in young adults \cite{naps}.", "latex")
    assert finding["kind"] == "wrong-number"


def test_a_figure_from_a_table_is_not_questioned(engine):
    text = "Among children, a daytime nap increased the recall of lists by {}% [@naps]."
    assert only_finding(engine, text.format("41.2"))["kind"] == "wrong-number"
    assert checked(engine, text.format("31.2"))["findings"] == checked(engine, text.format("31"))["findings"] == []


def test_a_table_does_not_excuse_a_figure_that_the_very_sentence_refutes(engine):
    assert only_finding(engine, RECALL.replace("23.5", "31.2")[:-1] + " [@naps].")["kind"] == "wrong-number"


def test_a_sentence_that_goes_on_about_the_work_is_read(engine):
    sequel = "They found that a daytime nap increased the recall of word pairs by 32.5%."
    text = f"@naps tested students in a quiet bedroom. {sequel}"
    finding = only_finding(engine, text)
    assert (finding["kind"], finding["key"], finding["sentence"]) == ("wrong-number", "naps", sequel)
    assert text[finding["start"] : finding["end"]] == sequel


@pytest.mark.parametrize(
    "opening",
    [
        "@naps tested students in a quiet bedroom.\n\n",
        "@naps tested students in a quiet bedroom. Others used a hall. ",
        "@naps and @coffee tested students in a quiet bedroom. ",
        "We tested students in a quiet bedroom [@naps]. ",
    ],
)
def test_a_sentence_that_may_go_on_about_others_is_not_read(engine, opening):
    text = f"{opening}They reported that a daytime nap increased the recall of word pairs by 32.5%."
    assert checked(engine, text)["findings"] == []


def test_a_citation_in_a_run_on_sentence_does_not_count_as_judged(engine):
    reply = checked(engine, "A daytime nap " + "and a long walk " * 50 + "reduced recall [@naps].")
    assert (reply["judged"], reply["unread"], reply["fully_checked"]) == (0, 1, False)
    assert reply["notices"][0].startswith("Cited in too long a sentence, so not compared")


def test_a_reversed_finding_quotes_the_paper(engine):
    finding = only_finding(engine, "A daytime nap reduced the recall of word pairs in young adults [@naps].")
    assert (finding["kind"], finding["quote"]["text"]) == ("reversed", RECALL)
    assert finding["message"] == "The sentence says “reduced”, but the paper says “increased”."


def test_a_footnote_that_only_cites_answers_for_its_sentence(engine):
    finding = only_finding(engine, "A daytime nap increased the recall of word pairs by 32.5%.[^1]\n\n[^1]: [@naps]")
    assert finding["kind"] == "wrong-number"


def test_a_second_hand_citation_offers_the_credited_work(engine):
    finding = only_finding(engine, "Strong coffee delays the onset of evening drowsiness [@naps].")
    assert (finding["kind"], finding["quote"]["text"]) == ("second-hand", COFFEE)
    assert "Lindqvist 2011" in finding["message"]
    assert finding["suggestions"][0]["edit"]["text"] == "coffee"


def test_a_better_source_comes_with_its_sentence(engine):
    finding = only_finding(engine, "Marine heat waves bleached the branching corals [@naps].")
    (work,) = finding["suggestions"]
    assert (finding["kind"], work["citekey"], work["verdict"]) == ("better-source", "coral", "supports")
    assert work["evidence"][0]["text"] == CORAL


def test_the_terminal_quotes_both_papers_for_a_better_source(engine, capsys):
    print_findings(read_reply(checked(engine, "Marine heat waves bleached the branching corals [@naps]."), Findings), 0)
    said = capsys.readouterr().out
    assert "The cited paper's nearest sentence (full text): “" in said
    assert f"It says (full text): “{CORAL}”" in said


def test_each_round_tells_how_far_the_papers_are_read(engine, monkeypatch):
    monkeypatch.setattr(Budget, "is_spent", True)
    text = "A daytime nap increased the recall of word pairs [@naps]. Marine heat waves bleached corals [@coral]."
    first, second = checked(engine, text), checked(engine, text)
    assert (first["complete"], first["progress"]) == (False, {"stage": "papers", "done": 1, "total": 2})
    assert second["complete"]


@pytest.mark.parametrize(
    "text",
    [
        "A daytime nap increased the recall of word pairs by about 25% [@naps].",
        "A daytime nap increased the recall of word pairs by over 20% [@naps].",
        "A daytime nap of 90 minutes increased the recall of word pairs [@naps].",
        "We found that a daytime nap increased the recall of word pairs by 12% [@naps].",
        "Unlike [@naps], a daytime nap reduced the recall of word pairs in young adults.",
        "A daytime nap increased the recall of word pairs [@naps], but only by 12% in our young adults.",
        "A daytime nap increased the recall of word pairs by 32.5% [@naps; @coffee].",
        "Marine heat waves bleached the branching corals [@naps; @coral].",
        "Marine heat waves bleached the branching corals [@coral], and a nap increased recall [@naps].",
        "Strong coffee delays the onset of evening drowsiness [reviewed in @naps].",
        "Marine heat waves bleached the branching corals [@trees].",
        "Marine heat waves bleached the branching corals [@coffee].",
    ],
)
def test_a_citation_that_may_be_sound_is_left_alone(engine, text):
    assert checked(engine, text)["findings"] == []


def test_an_abstract_can_show_a_wrong_number_and_is_counted(engine):
    text = "Street trees lowered the summer temperature of pavements by 7 °C [@trees]. So [@coffee; @naps]."
    reply = checked(engine, text)
    assert [(one["kind"], one["quote"]["kind"]) for one in reply["findings"]] == [("wrong-number", "abstract")]
    assert (reply["judged"], reply["by_abstract"], reply["by_title"], reply["fully_checked"]) == (3, 1, 1, True)
    assert "1 citation only by an abstract and 1 citation only by a title" in reply["notices"][0]


def broken_model():
    raise ModelError("The judge cannot be loaded.")


@pytest.mark.parametrize("judge", [None, Judge(broken_model)])
def test_without_the_judge_a_check_is_not_whole(engine, judge):
    reply = checked(replace(engine, judge=judge), "A daytime nap reduced the recall of word pairs [@naps].")
    assert (reply["findings"], reply["fully_checked"]) == ([], False)
    assert reply["notices"][0].startswith("Reversed findings were not checked: ")


def test_a_new_process_reads_only_the_edited_sentence(engine, indexer):
    text = "A daytime nap increased the recall of word pairs [@naps]. Marine heat waves bleached {} corals [@coral]."
    checked(engine, text.format("branching"))
    again = replace(indexer.engine(), judge=FakeJudge())
    checked(again, text.format("shallow"))
    assert {claim for _, claim in again.judge.read} == {"Marine heat waves bleached shallow corals."}


def test_titles_alone_are_checked_whole_without_the_judge(engine):
    reply = checked(replace(engine, judge=None), "Strong coffee delays the onset of drowsiness [@coffee].")
    assert (reply["fully_checked"], reply["by_title"], len(reply["notices"])) == (True, 1, 1)


def test_a_work_that_the_filter_leaves_out_is_named_but_not_offered(engine):
    text = "Strong coffee delays the onset of evening drowsiness [@naps]."
    (finding,) = check(engine, {"text": text, "format": "markdown", "filter": {"year_from": 2012}})["findings"]
    assert (finding["kind"], finding["suggestions"]) == ("second-hand", [])

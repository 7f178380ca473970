import json

import numpy as np
import pytest

from citecue.api.replies import Verdict
from citecue.claims.verdict import Case, Judge, Judgement
from citecue.engine import load_engine
from citecue_core.home import Home
from citecue_core.models.entailment import load_judge
from tests.support.fake_judge import FALSE, FOLLOWS, FakeJudge
from tests.support.programs import citecue

CLAIM = "Short naps improve recall in adults."
ASIDE = "The adults were students."
PROOF = "In adults, recall was better after short naps."
REVERSE = "In adults, recall was worse after short naps."


def always(logits):
    return Judge(lambda: lambda pairs: np.array([logits] * len(pairs), np.float32))


@pytest.mark.parametrize(("sentence", "verdict"), [(PROOF, Verdict.SUPPORTS), (REVERSE, Verdict.CONTRADICTS)])
def test_the_sentence_that_decides_is_named(sentence, verdict):
    judgement = FakeJudge()(CLAIM, "Naps", ["Prices rose.", ASIDE, sentence])
    assert (judgement.verdict, judgement.sentence) == (verdict, 2)
    assert 0.8 < max(judgement.support, judgement.contradiction) <= judgement.support + judgement.contradiction <= 1


def test_cases_are_judged_together_as_they_are_alone_and_no_pair_is_read_twice():
    cases = [Case(CLAIM, "", [PROOF, ASIDE]), Case(CLAIM, "", []), Case(CLAIM, "", [ASIDE, REVERSE])]
    judge = FakeJudge()
    assert judge.many(cases) == [judge(*case) for case in cases] == [FakeJudge()(*case) for case in cases]
    assert [premise for premise, _ in judge.read] == [PROOF, ASIDE, REVERSE, f"{ASIDE} {REVERSE}"]


@pytest.mark.parametrize(
    ("claim", "sentence"),
    [
        ("Las siestas cortas mejoran el recall de los adultos.", PROOF),
        (CLAIM, "Kurze Naps sind für das Gedächtnis der Erwachsenen nicht von Nutzen."),
        (CLAIM, "We asked whether short naps improve recall in adults."),
        (CLAIM, "Prices rose."),
        ("Short naps improve recall by 12%.", PROOF),
        ("Short naps improve recall by 12%.", "Short naps improve recall by 31%."),
        ("Naps of 20 min improve recall by 12%.", "Naps of 20 min improve recall by 31%."),
        ("", ""),
    ],
)
def test_a_sentence_that_cannot_decide_does_not_even_load_the_model(claim, sentence):
    assert Judge(lambda: pytest.fail("it was loaded"))(claim, "", [sentence]) == Judgement()


def test_the_quote_has_the_claims_figure_however_it_is_rounded():
    sentences = ["Short naps improve recall.", "Short naps improve recall by 11.8%."]
    judgement = FakeJudge()("Short naps improve recall by about 12%.", "", sentences)
    assert (judgement.verdict, judgement.sentence) == (Verdict.SUPPORTS, 1)


def test_a_sentence_on_another_subject_contradicts_nothing():
    assert always(FALSE)(CLAIM, "Tides", ["Adult crabs feed at night."]).verdict == Verdict.ON_TOPIC


def test_a_sentence_that_plainly_points_the_other_way_is_no_support_whatever_the_model_says():
    assert always(FOLLOWS)(CLAIM, "", [REVERSE]).verdict == Verdict.ON_TOPIC


def test_shared_words_are_no_proof_of_a_finding():
    method = "We measured recall in adults who took short naps."
    assert always([0, 3, -3])(CLAIM, "", [method]).verdict == Verdict.ON_TOPIC
    assert always(FOLLOWS)(CLAIM, "", [method]).verdict == Verdict.SUPPORTS


def test_a_contradiction_is_withdrawn_if_the_sentences_together_bear_the_claim_out():
    judge = Judge(
        lambda: (
            lambda pairs: np.array(
                [FALSE if premise == REVERSE else FOLLOWS if REVERSE in premise else [0, 3, 0] for premise, _ in pairs],
                np.float32,
            )
        )
    )
    assert judge(CLAIM, "", [REVERSE]).verdict == Verdict.CONTRADICTS
    assert judge(CLAIM, "", [REVERSE, ASIDE]).verdict != Verdict.CONTRADICTS


def test_the_real_judge_is_prepared_by_a_sync_and_reads_as_it_does_in_float32(warm_home):
    summary = json.loads(citecue("index", "--judge", "on", "--json", "--home", warm_home).stdout)
    assert summary["problems"] == []
    judge = load_engine(Home(warm_home)).judge
    expected = {
        PROOF: Verdict.SUPPORTS,
        REVERSE: Verdict.CONTRADICTS,
        "Short naps had no effect on recall in adults.": Verdict.CONTRADICTS,
        "We measured recall in adults who took short naps.": Verdict.ON_TOPIC,
        "Exercise improved balance in adults.": Verdict.ON_TOPIC,
    }
    assert {sentence: judge(CLAIM, "", [sentence]).verdict for sentence in expected} == expected

    pairs = [("Recall was higher after sleep.", "Sleep lowers recall."), ("Naps \ud800 help. " * 9999, CLAIM)]
    logits = load_judge(Home(warm_home))(pairs)
    assert logits[0] == pytest.approx([-2.76, -1.58, 4.33], abs=0.6)  # These are the logits that transformers gives.
    assert np.isfinite(logits).all()

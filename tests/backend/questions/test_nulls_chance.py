import random
import time

import pytest

from citecue.questions.nulls import asked_finding, may_be_null, null_chance
from citecue.questions.nulls.statements import UNLIKELY, statements
from citecue_core.text.words import terms

NULL = [
    "There was no significant between‐group difference in pain.",
    "Zinc had little effect on growth.",
    "Adding a gazetteer does not help.",
    "The larger model didn’t yield any further gain.",
    "We failed to replicate the priming effect.",
    "Neither dose changed heart rate.",
    "Clutch size was unaffected by the supplement.",
    "Relapse rates were comparable.",
    "Bleeding was similar in both treatment groups.",
    "The lexicon gives only a marginal improvement.",
    "The tagger performs no better than the baseline.",
    "The difference was negligible.",
    "Falls were fewer with training, but this did not reach significance.",
    "Recovery took 12 and 13 days (P = .41).",
    "Recovery took 12 and 13 days (p>0.05).",
    "Recovery took 12 and 13 days (p=0·41).",
    "The odds ratio for stroke was 0.91 (95% CI 0.70–1.18).",
    "Weight changed by −0.4 kg (95% confidence interval [CI], −1.1 to 0.3).",
    "两组的住院时间差异无统计学意义。",
]
NOT_NULL = [
    "",
    "Nesting declined by 75%.",
    "Parse features are particularly helpful.",
    "Recovery took 9 and 13 days (P = .004).",
    "Recovery took 9 and 13 days (p = 0.3 × 10-5).",
    "The odds ratio for stroke was 0.71 (95% CI 0.60–0.88).",
    "The mean score was 1.1 (95% CI 0.8 to 1.4).",
    "We apply dropout (p = 0.5) to each layer.",
    "The effect of zinc has not been studied.",
    "Little is known about the effect of zinc.",
    "No study has examined the effect of zinc.",
    "The method does not require a parser.",
    "We did not measure changes in diet.",
    "Zinc not only improved growth but also reduced fever.",
    "Growth improved (data not shown).",
    "Inhaled NO improved oxygenation.",
    "Patients who did not improve were given a second dose.",
    "Training stops if accuracy does not improve.",
    "We hypothesized that zinc would have no effect.",
    "The groups did not differ at baseline.",
    "Previous studies found no effect of zinc.",
    "The decoder is unchanged.",
    "By Lemma 2, this does not increase the regret.",
    "Pairs were no more than three words apart.",
    "The gain was not negligible.",
    "Zinc was not as effective as iron.",
    "It halves the memory with negligible loss.",
    "Journals seldom publish nonsignificant results.",
    "No side effects were seen.",
]


@pytest.mark.parametrize("sentence", NULL)
def test_null_findings(sentence):
    assert null_chance(sentence) > 0.5


@pytest.mark.parametrize("sentence", NOT_NULL)
def test_other_sentences(sentence):
    assert null_chance(sentence) < 0.5


@pytest.mark.parametrize(
    ("sentence", "null", "positive"),
    [
        ("Insulin rose, but glucose did not change.", "glucose", "insulin"),
        ("Insulin rose and glucose did not change.", "glucose", "insulin"),
        ("Glucose was unchanged, whereas insulin fell.", "glucose", "insulin"),
        ("Zinc improved growth but not appetite.", "zinc appetite", "zinc improved growth"),
        ("Zinc improved growth with no effect on appetite.", "zinc appetite", "zinc growth"),
        ("The arms differed in pain (p = 0.01), and nausea (p = 0.6).", "nausea", "pain"),
        ("Pain fell; no differences in sleep, mood and nausea were seen.", "nausea", "pain"),
        ("Bigrams helped, while trigrams did not.", "trigrams", "bigrams"),
        ("Pain fell, and no side effects were seen.", "side effects", "pain"),
        ("血压显著降低，但心率无明显变化。", "心率", "血压"),
    ],
)
def test_the_statement_with_the_subject_counts(sentence, null, positive):
    assert null_chance(sentence, terms(null)) > 0.5 > null_chance(sentence, terms(positive))


def test_a_sentence_without_the_subject_is_less_likely():
    sentence = "Glucose did not change."
    assert UNLIKELY < null_chance(sentence, terms("appetite")) < null_chance(sentence, terms("glucose"))


def test_the_prefilter_passes_every_cue_and_no_plain_sentence():
    assert not may_be_null("Nesting declined by 75% over the decade.")
    chooser, words = random.Random(0), " ".join(NULL + NOT_NULL).split()
    for _ in range(1000):
        sentence = " ".join(chooser.choices(words, k=chooser.randint(1, 8)))
        assert may_be_null(sentence) or all(one.chance == UNLIKELY for one in statements(sentence)), sentence
        assert 0 < null_chance(sentence, ["zinc"]) < 1


@pytest.mark.parametrize(
    "piece", ["no ", "not ", "(", "a, ", "but not b ", "(p = 0.5) ", "ci 1", "similar to ", "无", "a"]
)
def test_a_long_text_costs_no_more_than_its_length(piece):
    def seconds(length):
        text = "no effect " + piece * (length // len(piece))
        start = time.process_time()
        null_chance(text, ["zinc"])
        asked_finding(text)
        return time.process_time() - start

    assert seconds(16_000) < 24 * seconds(2000) + 0.1

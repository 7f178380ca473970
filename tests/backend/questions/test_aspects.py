import random
import time

import pytest

from citecue.questions.aspects import aspect_of
from citecue.questions.aspects.kinds import kinds
from citecue_core.text.words import terms


@pytest.mark.parametrize(
    ("question", "kind", "rest"),
    [
        ("Sample size", "sample size", ""),
        ("1. sample_size (N):", "sample size", ""),
        ("Summary of results", "main result", ""),
        ("which papers report a sample size?", "sample size", ""),
        ("How many participants were enrolled?", "sample size", ""),
        ("Was the sample size reported?", "sample size", ""),
        ("sample size of the pilot study", "sample size", "pilot"),
        ("data set size", "sample size", ""),
        ("Which datasets were used?", "data set", ""),
        ("key findings", "main result", ""),
        ("What did the authors find?", "main result", ""),
        ("limitations of the data set", "limitations", "data set"),
        ("which species?", "organism", ""),
        ("participants' age", "age", "participants"),
        ("length of follow-up", "follow-up", ""),
        ("daily dose of aspirin", "dose", "daily aspirin"),
        ("where was the study done?", "place", ""),
        ("Where are the data deposited?", "availability", ""),
        ("Were the animals randomised?", "randomisation", "animals randomised"),
        ("How many layers?", "count", "layers"),
        ("hazard ratio", "effect size", "hazard ratio"),
    ],
)
def test_a_question_asks_for_the_kind_that_heads_it(question, kind, rest):
    aspect = aspect_of(question)
    assert (aspect.kind.name, aspect.rest) == (kind, rest)


@pytest.mark.parametrize(
    "text",
    ["", "?", "SVM", "dose response curve", "Were the patients treated?", "How was the oil extracted?", "a " * 999],
)
def test_other_texts_ask_for_no_known_kind(text):
    assert aspect_of(text) is None


@pytest.mark.parametrize(
    ("question", "sentence"),
    [
        ("sample size", "Rats were put in three groups («n = 7 per group»)."),
        ("sample size", "In 2019, «120 patients» were enrolled."),
        ("sample size", "«Forty-two healthy volunteers» took part."),
        ("sample size", "The corpus consists of «1,204 news articles»."),
        ("data set", "We evaluate on the «Penn Treebank»."),
        ("dose", "They were given «2.5 mg/kg» of it."),
        ("follow-up", "Those aged 40 years were followed for «18 months»."),
        ("country", "The trial was conducted in «Nairobi, Kenya»."),
        ("species", "We ringed 40 «tits (Parus major)»."),
        ("effect size", "The gap was wide («Cohen's d = 0.82»)."),
        ("limitations", "A limitation of our study is that «diet was self-reported»."),
        ("software", "We fitted the models in «Stata 17»."),
        ("funding", "This work was supported by «the Alder Trust»."),
    ],
)
def test_the_answering_words_are_found(question, sentence):
    before, answer, after = sentence.replace("»", "«").split("«")
    hit = aspect_of(question).find(before + answer + after)
    assert hit.span == (len(before), len(before) + len(answer))
    assert hit.strength >= 0.7


@pytest.mark.parametrize(
    ("question", "sentence"),
    [
        ("sample size", "Section 4 reviews the work of 2019."),
        ("sample size", "It took 12 weeks for patients to recover."),
        ("sample size", "It is trivial when n = 2."),
        ("dose", "The dose was not recorded."),
        ("country", "Kits were from Acme (Boston, USA)."),
        ("limitations", "Arthritis causes activity limitation."),
    ],
)
def test_lookalikes_are_no_answers(question, sentence):
    assert aspect_of(question).find(sentence) is None


@pytest.mark.parametrize("kind", kinds(), ids=lambda kind: kind.name)
def test_each_kind_finds_its_example_which_has_one_of_its_cues(kind):
    assert list(kind.hits(kind.example))
    assert kind.cues & set(terms(kind.example))


def test_finding_takes_linear_time():
    words = "we used 12 1,2 twenty-one Aa Bb, and of the patients data limitation is ( n = supported in".split()
    shuffled = " ".join(random.Random(0).choices(words, k=150)) + " "

    def seconds(text):
        started = time.process_time()
        for kind in kinds():
            list(kind.hits(text))
        return time.process_time() - started

    seconds("")  # This compiles the patterns.
    for piece in (shuffled, "1 " * 150, "Aa " * 100, "a" * 300, "a-" * 150):
        assert seconds(8 * piece) < 24 * seconds(piece) + 0.1

import pytest

from citecue.catalogue.keywords import KeywordIndex
from citecue.claims.claim import Claim, nearest_sentences, sentence_terms
from citecue.claims.names import names_in


def claim(text, *library):
    return Claim.of(text, KeywordIndex.of(map(sentence_terms, library)).idf)


def test_the_sentence_with_the_rare_words_is_nearest():
    sentences = ["Corals grow slowly.", "Corals spawn at night.", "Acidified water bleached them.", "Corals eat."]
    assert [at for at, _ in nearest_sentences("Corals suffer in acidified water", sentences, 2)] == [2, 0]


@pytest.mark.parametrize("text", ["", "the of", "1" * 5000, "1,1" * 2000])
def test_a_claim_with_nothing_to_compare_matches_nothing(text):
    assert [match.score for _, match in nearest_sentences(text, ["Corals grow."], 1)] == [0]
    assert nearest_sentences(text, [], 1) == []


@pytest.mark.parametrize(
    ("sentence", "share"),
    [("Growth fell by 67.6%.", 1), ("Growth fell by 0.68.", 1), ("Growth fell by 41%.", 0), ("Growth fell.", 0)],
)
def test_a_figure_may_be_rounded(sentence, share):
    assert claim("Growth fell by about 68%").match(sentence).figures == share


@pytest.mark.parametrize(
    ("text", "sentence"),
    [
        ("Tumours are recognised", "Tumors are recognized"),
        ("Behavior", "Behaviour"),
        ("CRFs use coreference", "A CRF uses co-reference"),
    ],
)
def test_another_spelling_is_the_same_word(text, sentence):
    assert claim(text, sentence).match(sentence).words == pytest.approx(1)


@pytest.mark.parametrize(
    ("sentence", "names"),
    [
        ("Training with Adam on ImageNet raises p53 levels. Nobody knows why.", ["Adam", "ImageNet", "p53"]),
        ("Die Grammatik der Sprache wird mit HPSG beschrieben.", ["HPSG"]),
        ("Heat Tolerance Of Corals", []),
    ],
)
def test_a_capital_makes_a_name_only_in_english_prose(sentence, names):
    assert list(names_in(sentence).values()) == names

"""Describes each of a paper's nearest sentences to the verdict's model, and rules out those that cannot decide."""

import math
import re
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from citecue.claims.claim import sentence_terms
from citecue.claims.direction import Agreement, agreement, has_direction, subject_terms
from citecue.claims.names import name_terms, names_in
from citecue_core.arrays import Floats, softmax
from citecue_core.text.language import is_other_than_english
from citecue_core.text.quantities import quantities
from citecue_core.text.quantity_agreement import agrees

SENTENCES = 3  # The judge reads no more of a paper than this.
_OPENING_TERMS = 2  # A claim's subject mostly stands first.
_LOGIT_SCALE = 3
_QUESTION = re.compile(
    r"(?i)\bwhether\b(?! or not)|\?\W*$|\b(?:we hypothesi[sz]ed|(?:is|are|remains?) (?:un(?:known|clear)|not known))\b"
)
_ANSWER = re.compile(r"(?i)\b(?:found|find|show|showed|observed|revealed|demonstrated?)\b")


class Case(NamedTuple):
    claim: str
    title: str
    sentences: Sequence[str]  # They are the paper's nearest to the claim, best first.


def candidates(case: Case) -> list[int]:
    """Returns the positions of the sentences that could decide, which are the only ones that the model need read.

    Such a sentence is English, shares a word with the claim, and does more than ask a question. It also has one of the
    claim's figures, since the model takes any other number for a contradiction, even one that measures something else.
    """
    if is_other_than_english(case.claim):
        return []
    sentences, words = case.sentences[:SENTENCES], subject_terms(case.claim)
    figures = [figure for figure in quantities(case.claim) if figure.unit.base or not figure.is_word]
    held = [
        {figure for figure in figures if any(agrees(figure, other) for other in stated)}
        for stated in map(quantities, (*sentences, case.title) if figures else ())
    ]
    if set(figures).difference(*held):
        return []
    return [
        position
        for position, sentence in enumerate(sentences)
        if (not figures or held[position])
        and words & subject_terms(sentence)
        and not is_other_than_english(sentence)
        and (_only_asks(case.claim) or not _only_asks(sentence))
    ]


def sentence_signals(case: Case, positions: Sequence[int], logits: Floats) -> Floats:
    """Returns a row for each of these sentences, given what the entailment model made of each."""
    words, names = subject_terms(case.claim), frozenset(names_in(case.claim))
    opening = frozenset([term for term in name_terms(case.claim) if term in words][:_OPENING_TERMS])
    in_title = sentence_terms(case.title)
    in_any = in_title.union(*map(sentence_terms, case.sentences[:SENTENCES]))
    rows = []
    for position, own in zip(positions, logits, strict=True):
        sentence = case.sentences[position]
        held, direction = sentence_terms(sentence), agreement(case.claim, sentence)
        rows.append(
            [
                *leanings(own),
                softmax(own)[0],
                _share(words, held),
                _share(words, held | in_title),
                _share(words, in_any),
                _share(names, in_any),
                _share(opening, held | in_title),
                math.log1p(len(words & held)),
                direction == Agreement.AGREES,
                direction == Agreement.OPPOSED,
                has_direction(case.claim) and has_direction(sentence),
                1,
            ]
        )
    return np.array(rows, np.float32)


def leanings(logits: Floats) -> Floats:
    """Returns how much likelier than "left open" the model finds it that the claim follows, and that it is false."""
    return np.asarray((logits[[0, 2]] - logits[1]) / _LOGIT_SCALE, np.float32)


def _only_asks(sentence: str) -> bool:
    return bool(_QUESTION.search(sentence)) and not _ANSWER.search(sentence)


def _share(wanted: frozenset[str], held: frozenset[str]) -> float:
    return len(wanted & held) / len(wanted) if wanted else 1

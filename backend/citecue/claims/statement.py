"""Scores one of a work's sentences as evidence for a claim."""

import math
from dataclasses import dataclass
from functools import lru_cache
from operator import mul
from typing import NamedTuple

from citecue.claims.claim import Claim, Match, sentence_terms
from citecue.claims.direction import has_direction, is_negated
from citecue_core.moves.attribution import is_borrowed
from citecue_core.moves.labels import Move
from citecue_core.moves.passages import PassageText
from citecue_core.moves.tagged import TaggedSentence

_NEARLY_ALL = 0.8
_FINDINGS = (Move.RESULT, Move.CONCLUSION)
_is_borrowed = lru_cache(4096)(is_borrowed)


class Merits(NamedTuple):
    """Holds what speaks for a sentence as evidence. Those with a default are costly, so only the best get them."""

    words: float
    telling_words: float  # Each term is weighed by how rare it is within this work, as its topic is everywhere in it.
    title_words: float  # A sentence need not repeat what the title says.
    figures: float
    in_abstract: float
    abstract_cosine: float
    passage_cosine: float
    is_finding: float
    is_background: float
    body_words: float  # The telling words stand in for the cosine that a sentence of a full text lacks.
    is_quoted: float  # It rises from 0 to 1 as the sentence nears all of the claim's words.
    is_borrowed: float = 0
    both_directed: float = 0
    both_negated: float = 0


# `benchmarks.claims.train` prints these.
WEIGHTS = Merits(
    words=5.39,
    telling_words=6.26,
    title_words=5.84,
    figures=7.04,
    in_abstract=1.15,
    abstract_cosine=8.95,
    passage_cosine=1.27,
    is_finding=1.19,
    is_background=-1.77,
    body_words=1.13,
    is_quoted=6.0,
    is_borrowed=-1.0,
    both_directed=1.81,
    both_negated=1.52,
)


class Statement(NamedTuple):
    """Holds one of a work's sentences, as compared with a claim. `present.statement_quote` makes its quote.

    It is a tuple because hundreds are made at each keystroke.
    """

    sentence: TaggedSentence
    match: Match
    merits: Merits
    score: float  # It is a logit of the softmax over the work's sentences.
    passage: PassageText | None = None  # It is None for a sentence of the abstract.
    cites: bool = False  # The paper has a citation mark in this sentence.

    @property
    def text(self) -> str:
        """Returns the sentence without its citation marks."""
        return self.sentence.text

    @property
    def is_own(self) -> bool:
        """Tells whether the paper speaks for itself here, and does not only report another's work."""
        return not _is_borrowed(self.text, self.cites)

    def weighed_closely(self, claim: Claim) -> "Statement":
        """Returns it with the costly merits. A sentence that reverses the claim has them too, as it is to the point."""
        merits = self.merits._replace(
            is_borrowed=not self.is_own,
            both_directed=claim.is_directed and has_direction(self.text),
            both_negated=claim.is_directed and is_negated(claim.text) and is_negated(self.text),
        )
        return self._replace(merits=merits, score=_score(merits))


@dataclass(frozen=True)
class Scorer:
    """Scores the sentences of one work."""

    claim: Claim
    telling: dict[str, float]  # Each term has its share of the claim's idf within this work.
    title: frozenset[str]  # The title has these of the claim's terms.

    def __call__(
        self, sentence: TaggedSentence, cosine: float, passage: PassageText | None = None, cites: bool = False
    ) -> Statement:
        """Takes the sentence's own cosine in an abstract, its passage's elsewhere, and 0 if there is no vector."""
        shared = sentence_terms(sentence.text) & self.claim.terms
        match, telling = self.claim.match_with(sentence.text, shared), math.fsum(map(self.telling.__getitem__, shared))
        merits = Merits(
            match.words,
            telling,
            math.fsum(map(self.claim.weights.__getitem__, self.title - shared)),
            match.figures,
            not passage,
            0 if passage else cosine,
            cosine if passage else 0,
            sentence.move in _FINDINGS,
            cites or sentence.move == Move.BACKGROUND,
            telling if passage else 0,
            max(0, match.words - _NEARLY_ALL) / (1 - _NEARLY_ALL),
        )
        return Statement(sentence, match, merits, _score(merits), passage, cites)


def _score(merits: Merits) -> float:
    return float(sum(map(mul, merits, WEIGHTS)))

"""Scores one of a work's sentences as evidence for a claim."""

import math
from dataclasses import dataclass
from functools import lru_cache
from operator import mul
from typing import NamedTuple

from citecue.claims.claim import Claim, Match, sentence_terms
from citecue.claims.direction import has_direction, is_negated
from citecue.claims.wording import assertiveness, shared_forms
from citecue_core.library.items import TextKind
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
    abstract_lead: float  # Its cosine is this much above that of the abstract's average sentence.
    passage_cosine: float
    is_finding: float
    is_background: float
    body_words: float  # The telling words stand in for the cosine that a sentence of a full text lacks.
    is_quoted: float  # It rises from 0 to 1 as the sentence nears all of the claim's words.
    is_borrowed: float = 0
    both_directed: float = 0
    both_negated: float = 0
    asserts: float = 0
    shared_forms: float = 0


# `benchmarks.claims.train` prints these.
WEIGHTS = Merits(
    words=6.08,
    telling_words=5.45,
    title_words=5.74,
    figures=6.17,
    in_abstract=1.82,
    abstract_cosine=5.74,
    abstract_lead=7.07,
    passage_cosine=1.77,
    is_finding=0.6,
    is_background=-2.09,
    body_words=-0.82,
    is_quoted=6.0,
    is_borrowed=-1.0,
    both_directed=1.48,
    both_negated=1.16,
    asserts=1.21,
    shared_forms=2.81,
)


class Statement(NamedTuple):
    """Holds one of a work's sentences, as compared with a claim. `present.statement_quote` makes its quote.

    It is a tuple because hundreds are made at each keystroke.
    """

    row: int  # It is from the work in this row.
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

    @property
    def is_note(self) -> bool:
        """Tells whether the user wrote it, so that it is not the paper's word."""
        return bool(self.passage and self.passage.kind == TextKind.NOTE)

    def weighed_closely(self, claim: Claim) -> "Statement":
        """Returns it with the costly merits. A sentence that reverses the claim has them too, as it is to the point."""
        merits = self.merits._replace(
            is_borrowed=not self.is_own,
            both_directed=claim.is_directed and has_direction(self.text),
            both_negated=claim.is_directed and is_negated(claim.text) and is_negated(self.text),
            asserts=assertiveness(self.text),
            shared_forms=shared_forms(claim.text, self.text),
        )
        return self._replace(merits=merits, score=_score(merits))


@dataclass(frozen=True)
class Scorer:
    """Scores the sentences of one work."""

    claim: Claim
    row: int
    telling: dict[str, float]  # Each term has its share of the claim's idf within this work.
    title: frozenset[str]  # The title has these of the claim's terms.
    usual_cosine: float  # It is the mean of the abstract's sentences.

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
            0 if passage else cosine - self.usual_cosine,
            cosine if passage else 0,
            sentence.move in _FINDINGS,
            cites or sentence.move == Move.BACKGROUND,
            telling if passage else 0,
            max(0, match.words - _NEARLY_ALL) / (1 - _NEARLY_ALL),
        )
        return Statement(self.row, sentence, match, merits, _score(merits), passage, cites)


def _score(merits: Merits) -> float:
    return float(sum(map(mul, merits, WEIGHTS)))

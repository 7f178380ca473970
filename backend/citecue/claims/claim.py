"""Holds what a writer claims, and measures how much of it a sentence says."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple, Self

from citecue.catalogue.keywords import KeywordIndex
from citecue.claims.names import name_terms, names_in
from citecue_core.arrays import Floats

Idf = Callable[[Sequence[str]], dict[str, float]]

_FIGURE = re.compile(r"(?<![\w.])\d+(?:\.\d+)?")
_FIGURES_WEIGHT = 0.3
_NAMES_WEIGHT = 0.1
_CACHED_SENTENCES = 4096


class Match(NamedTuple):
    """Says how much of a claim a sentence holds. Each share runs from 0 to 1."""

    words: float  # It is the share of the claim's terms, each weighed by its idf.
    figures: float  # It is 0 if the claim has none.
    names: float  # It is 0 if the claim names nothing.

    @property
    def score(self) -> float:
        return self.words + _FIGURES_WEIGHT * self.figures + _NAMES_WEIGHT * self.names


@dataclass(frozen=True)
class Claim:
    text: str
    weights: Mapping[str, float]  # Each term has its share of the claim's idf.
    names: Mapping[str, str]  # Each named thing stands as it is written, under its term.
    figures: frozenset[str]
    vector: Floats | None = None  # The encoder gave it for the text as a query.

    @classmethod
    def of(cls, text: str, idf: Idf, vector: Floats | None = None) -> Self:
        weights = idf(name_terms(text))
        total = sum(weights.values()) or 1
        shares = {term: weight / total for term, weight in weights.items()}
        return cls(text, shares, names_in(text), frozenset(_FIGURE.findall(text)), vector)

    def match(self, sentence: str) -> Match:
        held = sentence_terms(sentence)
        figures = self.figures and len(self.figures.intersection(_FIGURE.findall(sentence))) / len(self.figures)
        return Match(
            words=sum(weight for term, weight in self.weights.items() if term in held),
            figures=figures or 0.0,
            names=len(held.intersection(self.names)) / max(1, len(self.names)),
        )


def nearest_sentences(claim: str, sentences: Sequence[str], count: int) -> list[tuple[int, Match]]:
    """Returns the positions of the sentences that come nearest to a claim, best first. It needs no library.

    A term counts for less the more of these sentences hold it.
    """
    read = Claim.of(claim, KeywordIndex.of(map(sentence_terms, sentences)).idf)
    return sorted(enumerate(map(read.match, sentences)), key=lambda one: -one[1].score)[:count]


@lru_cache(maxsize=_CACHED_SENTENCES)  # The same sentences are weighed at each keystroke.
def sentence_terms(sentence: str) -> frozenset[str]:
    return frozenset(name_terms(sentence))

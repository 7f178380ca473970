"""Holds what a writer claims, and measures how much of it a sentence says."""

import math
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import NamedTuple, Self

from citecue.catalogue.keywords import KeywordIndex
from citecue.claims.direction import has_direction
from citecue.claims.names import name_terms, names_in
from citecue_core.arrays import Floats
from citecue_core.text.quantities import Quantity, quantities
from citecue_core.text.quantity_agreement import agrees

Idf = Callable[[Sequence[str]], dict[str, float]]

_NUMBER = re.compile(r"\d{1,12}(?:[.,]\d{1,12}){0,4}")
_LIKE_DIGITS = 0.06  # The logarithms of two numbers that may agree differ by a whole number, give or take this.
_LONGEST_SENTENCE = 1500  # No figure is looked for in a text of more characters, which is a table run together.
_RESPELLINGS = tuple(
    (re.compile(pattern), other)
    for pattern, other in (
        (r"(?<=\w{3}[iy])s(?=e[sdr]?\b|ing\b|ations?\b)", "z"),
        (r"(?<=\w{3}y)z(?=e[sdr]?\b|ing\b)", "s"),
        (r"(?<=\w{3})our", "or"),
        (r"(?<=\w{3})or(?=s?\b|al\b|ing\b|ed\b)", "our"),
        (r"(?<=[a-z])ae(?=m)", "e"),
    )
)
_WORD = re.compile(r"[A-Za-z]{5,}")
_PREFIXED = re.compile(r"\b([a-z]{2,4})-([a-z]{3,})")
_FIGURES_WEIGHT = 0.3
_NAMES_WEIGHT = 0.1
_CACHED_SENTENCES = 4096


class Match(NamedTuple):
    """Says how much of a claim a sentence holds. Each share runs from 0 to 1."""

    words: float  # It is the share of the claim's terms, each weighed by its idf.
    figures: float  # It is 0 if the claim has none. Rounding and units are allowed for.
    names: float  # It is 0 if the claim names nothing.

    @property
    def score(self) -> float:
        return self.words + _FIGURES_WEIGHT * self.figures + _NAMES_WEIGHT * self.names


@dataclass(frozen=True)
class Claim:
    text: str
    weights: Mapping[str, float]  # Each term has its share of the claim's idf. They are in the text's order.
    names: Mapping[str, str]  # Each named thing stands as it is written, under its term.
    figures: Sequence[Quantity]
    substance: float  # It nears 1 as the claim gains rare words. Holding all of a few common ones proves little.
    vector: Floats | None = None  # The encoder gave it for the text as a query.

    @classmethod
    def of(cls, text: str, idf: Idf, vector: Floats | None = None) -> Self:
        weights = idf(name_terms(_WORD.sub(lambda word: _usual_spelling(word[0], idf), text)))
        total, unknown = sum(weights.values()), idf([""])[""]
        shares = {term: weight / total for term, weight in weights.items()}
        figures = quantities(text[:_LONGEST_SENTENCE])
        return cls(text, shares, names_in(text), figures, total / (total + unknown / 2), vector)

    @cached_property
    def terms(self) -> frozenset[str]:
        return frozenset(self.weights)

    @cached_property
    def is_directed(self) -> bool:
        """Tells whether it says more, less, better, worse or no effect."""
        return has_direction(self.text)

    def share_in(self, held: frozenset[str]) -> float:
        """Returns the share of the claim's idf that lies within these terms."""
        return math.fsum(map(self.weights.__getitem__, held & self.terms))

    def match(self, sentence: str) -> Match:
        return self.match_with(sentence, sentence_terms(sentence) & self.terms)

    def match_with(self, sentence: str, held: frozenset[str]) -> Match:
        """Returns the match of a sentence that is known to hold these of the claim's terms."""
        words = math.fsum(map(self.weights.__getitem__, held))
        figures = self._figures_in(sentence) if self.figures and words else 0.0
        return Match(words, figures, len(held.intersection(self.names)) / len(self.names) if self.names else 0.0)

    def _figures_in(self, sentence: str) -> float:
        """Returns the share of the figures that the sentence states. It is parsed only if it has like digits."""
        has_like_digits = any(
            abs((mine - theirs + 0.5) % 1 - 0.5) < _LIKE_DIGITS
            for theirs in _logarithms(sentence)
            for mine in self._own_logarithms
        )
        may_agree = has_like_digits or not self._number_words.isdisjoint(sentence_terms(sentence))
        stated = _quantities(sentence) if may_agree and len(sentence) <= _LONGEST_SENTENCE else ()
        return sum(any(agrees(mine, theirs) for theirs in stated) for mine in self.figures) / len(self.figures)

    @cached_property
    def _own_logarithms(self) -> list[float]:
        return [math.log10(abs(figure.value)) for figure in self.figures if figure.value]

    @cached_property
    def _number_words(self) -> frozenset[str]:
        return frozenset(term for figure in self.figures if figure.is_word for term in name_terms(figure.text))


def nearest_sentences(claim: str, sentences: Sequence[str], count: int) -> list[tuple[int, Match]]:
    """Returns the positions of the sentences that come nearest to a claim, best first. It needs no library.

    A term counts for less the more of these sentences hold it.
    """
    read = Claim.of(claim, KeywordIndex.of(map(sentence_terms, sentences)).idf)
    return sorted(enumerate(map(read.match, sentences)), key=lambda one: -one[1].score)[:count]


@lru_cache(_CACHED_SENTENCES)  # The same sentences are weighed at each keystroke.
def sentence_terms(sentence: str) -> frozenset[str]:
    """Returns the sentence's terms. A word such as "co-reference" counts both in parts and as one."""
    joined = map("".join, _PREFIXED.findall(sentence)) if "-" in sentence else ()
    return frozenset(name_terms(" ".join([sentence, *joined])))


_quantities = lru_cache(_CACHED_SENTENCES)(quantities)


@lru_cache(_CACHED_SENTENCES)
def _logarithms(sentence: str) -> list[float]:
    """Returns the logarithm of each number's digits, wherever its decimal point is."""
    digits = (int(re.sub("[.,]", "", number)) for number in _NUMBER.findall(sentence))
    return [math.log10(number) for number in digits if number]


def _usual_spelling(word: str, idf: Idf) -> str:
    """Returns the British or the American spelling, whichever the library uses more. The stemmer keeps them apart."""
    spellings = list(dict.fromkeys([word, *(pattern.sub(other, word) for pattern, other in _RESPELLINGS)]))
    return word if len(spellings) == 1 else min(spellings, key=lambda one: sum(idf(name_terms(one)).values()))

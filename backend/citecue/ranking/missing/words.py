"""Measures how the words at the cursor match each cited work's title, and the sentences that cite it."""

import math
from collections.abc import Iterable, Mapping

import numpy as np

from citecue.catalogue.cited_works import OpenCitedWorks
from citecue.catalogue.keywords import SMOOTHING
from citecue.ranking.context import Context
from citecue.ranking.scaling import Signals
from citecue_core.arrays import Floats
from citecue_core.library.cited_works import TermField, idf
from citecue_core.text.words import terms

_OUTSIDE_CLAUSE = 0.5  # A word of the sentence counts this much if it is not in the cursor's clause.
_SATURATION = 0.5  # A word that one paper uses of a work counts 1 / (1 + this), and more if others use it too.
_NEAR_TERMS, _FADING_TERMS = 12, 4  # A term's weight fades to 1/e over this many terms from the cursor.
_AFTER_CURSOR = 0.6  # A term after the cursor counts this much of one before it.
_OWN_WORDS = 0.15  # These are the odds that a word of a citing sentence is there for the sake of the cited work.
_MOST_WORKS_OF_A_TERM = 10_000

Weights = Mapping[str, float]


def by_words(cited: OpenCitedWorks, context: Context) -> Signals:
    """Returns the signals that come from words, for every work."""
    focus = dict.fromkeys(context.sentence_terms, _OUTSIDE_CLAUSE) | dict.fromkeys(context.clause_terms, 1.0)
    near = _near_cursor(context)
    before, last = dict.fromkeys(terms(context.previous), 1.0), dict.fromkeys(context.last_words, 1.0)
    titles = _Field(cited, TermField.TITLE, focus | near | before)
    citing = _Field(cited, TermField.CITING, focus | near, _SATURATION)
    title = titles.share(focus)
    return {
        "title": title,
        "title_share": title * titles.whole(focus) / (cited.graph.works.title_weights + SMOOTHING),
        "title_near": titles.share(near),
        "title_before": titles.share(before),
        "citing_near": citing.share(near),
        "last_words": _Field(cited, TermField.LAST_WORDS, last, _SATURATION).share(last),
        "typical": citing.typicality(focus),
        "typical_near": citing.typicality(near),
    }


class _Field:
    """Holds the works that have each of some terms in one field.

    In a large library, a term that very many works have would take most of the time, and tell little. It is left out.
    """

    def __init__(self, cited: OpenCitedWorks, field: TermField, words: Iterable[str], saturation: float = 0) -> None:
        words = list(words)
        found = zip(words, cited.store.postings(field, words), strict=True)
        self._works, self._saturation = cited.graph.works, np.float32(saturation)
        self._postings = {word: one for word, one in found if len(one.works) <= _MOST_WORKS_OF_A_TERM}
        holders = np.array([len(one.works) for one in self._postings.values()])
        self._idf: dict[str, float] = dict(zip(self._postings, idf(holders, len(self._works)).tolist(), strict=True))

    def whole(self, weights: Weights) -> float:
        return SMOOTHING + sum(weight * self._idf.get(word, 0) for word, weight in weights.items())

    def share(self, weights: Weights) -> Floats:
        """Returns the share of the terms' weighted idf that each work has."""
        sums, whole = np.zeros(len(self._works), np.float32), self.whole(weights)
        for word in filter(self._postings.__contains__, weights):
            works, counts = self._postings[word]
            sums[works] += weights[word] * self._idf[word] / whole * (counts / (counts + self._saturation))
        return sums

    def typicality(self, weights: Weights) -> Floats:
        """Returns how much likelier the terms are to be said of each work than of any, on a log scale.

        Nearly every word of its subject has been said of a famous work by someone. Here a word counts by the share of
        the work's citers that use it.
        """
        sums, starts = np.zeros(len(self._works), np.float32), self._works.starts
        entries = int(starts[-1])
        scale = math.sqrt(2 + sum(weights.values())) * math.log(2 + entries)
        for word in filter(self._postings.__contains__, weights):
            works, counts = self._postings[word]
            of_work = np.divide(counts, starts[1:][works] - starts[works] + 1, dtype=np.float32)
            sums[works] += weights[word] / scale * np.log1p(_OWN_WORDS * entries / (int(counts.sum()) + 0.5) * of_work)
        return sums


def _near_cursor(context: Context) -> dict[str, float]:
    """Returns the terms beside the cursor, each with a weight that fades with its distance."""
    sides = (terms(context.lead)[::-1], 1.0), (terms(context.sentence[len(context.lead) :]), _AFTER_CURSOR)
    weights: dict[str, float] = {}
    for side, most in sides:
        for distance, term in enumerate(side[:_NEAR_TERMS]):
            weights[term] = max(weights.get(term, 0), most * math.exp(-distance / _FADING_TERMS))
    return weights

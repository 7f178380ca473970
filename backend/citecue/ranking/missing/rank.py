"""Picks the works that fit the text at the cursor and are not in the library.

The library's own cited works are scored by the same signals, which tells whether one of them fits better.
"""

import math

import numpy as np

from citecue.catalogue.cited_works import OpenCitedWorks
from citecue.ranking.missing import signals
from citecue.ranking.query import Query
from citecue.ranking.rank import Ranking
from citecue.ranking.scaling import Signals, best_rows
from citecue_core.arrays import Floats, Ints, Mask

_WEIGHTS = {
    "title": 2.0,
    "title_share": 1.5,
    "citing": 5.0,
    "citing_near": 3.5,
    "last_words": 3.0,
    "named": 5.0,
    "author": 2.0,
    "best_cosine": 4.0,
    "mean_cosine": 3.5,
    "title_cosine": 2.0,
    "cited_by": 0.5,
    "co_cited": 0.5,
    "cited_by_cited": 0.5,
    "cited_by_best_matches": 1.3,
}
_BY_WORDS = 40
_MOST_CITERS = 20  # More would let a famous work be shown for anything.
# A work that is not embedded gets the cosines that usually go with its words' score.
_LEAST_MEANING, _MEANING_PER_WORDS = 2.0, 0.5
_MOST_SHOWN = 3
_WIDEST_GAP = 3.0  # A work that scores this much less than the best is not shown.
_LEAST_SCORE = 5.5
_BEHIND_HELD = 1.5  # One of the library's works may score this much more, since a sentence often cites several.
# The best work needs this score if the library's first has a confidence of a half, and more as its log-odds rise.
_AT_EVEN_ODDS, _PER_LOG_ODDS = 6.0, 2.0


def rank_missing(cited: OpenCitedWorks, query: Query, own: Ranking, allowed: Mask, among: Mask) -> list[int]:
    """Returns up to three of the allowed works that the library lacks, the best first, or none if its own fit better.

    `own` ranks the library's works, and `among` marks those whose references count.
    """
    first = own.works[0] if own.works else None
    if query.named or (first and first.proof and first.proof.backs_claim and not own.nothing_fits):
        return []
    works, scores, is_named = _scored(cited, query, allowed, among)
    is_held = cited.graph.is_held[works]
    best = best_rows(scores * ~is_held, _MOST_SHOWN)
    if not len(best):
        return []
    confidence = first.confidence if first else 0.0
    needed = _LEAST_SCORE if is_named[best[0]] else _needed(scores[is_held].max(initial=0), confidence)
    return works[best[scores[best] >= scores[best[0]] - _WIDEST_GAP]].tolist() if scores[best[0]] >= needed else []


def _scored(cited: OpenCitedWorks, query: Query, allowed: Mask, among: Mask) -> tuple[Ints, Floats, Mask]:
    """Returns the candidates, their scores, and which of them the text names by author and year."""
    counts = cited.graph.counts(among)
    names, needs_author = signals.by_names(cited, query)
    allowed = allowed & ((names["author"] * counts if needs_author else counts) > 0)
    words, rest = (
        _summed(signals.by_words(cited, query)),
        _summed(names | {"cited_by": np.log(counts.clip(1, _MOST_CITERS))}),
    )
    matching = best_rows((words + rest) * (allowed & (words + names["author"] > 0)), _BY_WORDS)
    works = np.union1d(matching, signals.nearest_in_meaning(cited, query, allowed))
    cosines, is_embedded = signals.by_meaning(cited, query, works)
    meaning = np.where(is_embedded, _summed(cosines), _LEAST_MEANING + _MEANING_PER_WORDS * words[works])
    scores = words[works] + rest[works] + meaning + _summed(signals.by_graph(cited, query, works))
    return works, scores, names["named"][works] > 0


def _needed(best_held: float, confidence: float | None) -> float:
    """Returns the score at which a missing work fits better than the library's own."""
    if confidence is None:
        return max(_LEAST_SCORE, best_held)
    log_odds = math.log((confidence + 0.01) / (1.01 - confidence))
    return max(_LEAST_SCORE, best_held - _BEHIND_HELD, _AT_EVEN_ODDS + _PER_LOG_ODDS * log_odds)


def _summed(values: Signals) -> Floats:
    return np.asarray(sum(_WEIGHTS[name] * own for name, own in values.items()))

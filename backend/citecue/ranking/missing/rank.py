"""Picks the works that fit the text at the cursor and are not in the library.

The library's own cited works are scored by the same signals, which tells whether one of them fits better.
"""

from typing import NamedTuple

import numpy as np

from citecue.catalogue.cited_works import OpenCitedWorks
from citecue.ranking.look.quick import FITNESS_WEIGHTS
from citecue.ranking.missing import signals
from citecue.ranking.missing.names import by_names
from citecue.ranking.query import Query
from citecue.ranking.rank import Ranking
from citecue.ranking.scaling import Signals, best_rows
from citecue_core.arrays import Floats, Ints, Mask

# `benchmarks.missing.train` prints these.
WORD_WEIGHTS = {
    "title": 3.34,
    "title_share": 0.65,
    "title_near": 2.62,
    "citing": 2.53,
    "citing_near": 2.87,
    "last_words": 3.1,
}
MEANING_WEIGHTS = {"title_cosine": 2.05, "best_cosine": 4.59, "mean_cosine": 3.23}
SETTING_WEIGHTS = {
    "title_before": 1.57,
    "before_cosine": 2.66,
    "co_cited": 4.31,
    "cited_by_cited": 1.28,
    "cited_by_best_matches": 1.09,
    "cited_by_nearest": 1.09,
}
_LEAST_MEANING, _MEANING_PER_WORDS = 0.81, 0.46  # A work that is not embedded gets the usual cosines for its words.

# The training set has no names, and chose its works for being much cited, so it cannot teach these.
_NAME_WEIGHTS = {"named": 5.0, "author": 2.0}
_PRIOR_WEIGHTS = {"cited_by": 1.0}

_BY_WORDS = 60
_MOST_SHOWN = 3
_WIDEST_GAP = 6.0  # A work that scores this much less than the best is not shown.
_LEAST_FIT = 4.5
_BEHIND_HELD = 0.5  # One of the library's works may score this much more, since a sentence often cites several.
_PER_OWN_WORD, _AT_NO_OWN_WORD = 2.0, -3.0  # The best work needs more, the more the first suggestion says the claim.
_OWN_WORD = FITNESS_WEIGHTS._replace(about=0, cited_for=0)


class Candidates(NamedTuple):
    works: Ints
    signals: Signals
    fits: Floats  # This part of each score comes from the sentence itself.
    scores: Floats


def rank_missing(cited: OpenCitedWorks, query: Query, own: Ranking, allowed: Mask, among: Mask) -> list[int]:
    """Returns up to three of the allowed works that the library lacks, the best first, or none if its own fit better.

    `own` ranks the library's works, and `among` marks those whose references count.
    """
    first = own.works[0] if own.works else None
    if query.named or (first and first.proof and first.proof.backs_claim and not own.nothing_fits):
        return []
    works, values, fits, scores = candidates(cited, query, allowed, among)
    is_held = cited.graph.is_held[works]
    best = best_rows(scores * ~is_held, _MOST_SHOWN)
    if not len(best) or fits[best].max() < _LEAST_FIT:
        return []
    if not values["named"][best[0]] and scores[best[0]] < _needed(cited, query, own, works[is_held], scores[is_held]):
        return []
    return [int(works[at]) for at in best if scores[at] >= scores[best[0]] - _WIDEST_GAP]


def candidates(cited: OpenCitedWorks, query: Query, allowed: Mask, among: Mask) -> Candidates:
    """Scores the allowed works that come nearest by words or by meaning, whether or not the library has them."""
    counts = cited.graph.counts(among)
    names, may_be_meant = by_names(cited, query.context)
    allowed = allowed & may_be_meant & (counts > 0)
    every = signals.by_words(cited, query) | names | signals.by_fame(counts)
    words = _summed(every, WORD_WEIGHTS | _NAME_WEIGHTS)
    matching = best_rows((words + _summed(every, _PRIOR_WEIGHTS)) * (allowed & (words > 0)), _BY_WORDS)
    works = np.union1d(matching, signals.nearest_in_meaning(cited, query, allowed))

    cosines, is_embedded = signals.by_meaning(cited, query, works)
    values = {name: own[works] for name, own in every.items()} | cosines | signals.by_graph(cited, query, works)
    usual = _LEAST_MEANING + _MEANING_PER_WORDS * _summed(values, WORD_WEIGHTS)
    fits = words[works] + np.where(is_embedded, _summed(values, MEANING_WEIGHTS), usual)
    return Candidates(works, values, fits, fits + _summed(values, SETTING_WEIGHTS | _PRIOR_WEIGHTS))


def _needed(cited: OpenCitedWorks, query: Query, own: Ranking, held: Ints, scores: Floats) -> float:
    """Returns the score at which a missing work fits better than the library's own.

    It must come near those that papers cite for the like, and outweigh what the first suggestion itself says.
    """
    in_sentence = {row for rows, citation in query.cited if not citation.sentences_away for row in rows}
    is_rival = np.array([cited.graph.held_rows.get(work) not in in_sentence for work in held.tolist()], bool)
    fitness = own.look.fitness.get(own.works[0].row) if own.look and own.works and not own.nothing_fits else None
    own_word = float(np.dot(fitness, _OWN_WORD)) if fitness else 0.0
    return max(float(scores[is_rival].max(initial=0)) - _BEHIND_HELD, _AT_NO_OWN_WORD + _PER_OWN_WORD * own_word)


def _summed(values: Signals, weights: dict[str, float]) -> Floats:
    return np.asarray(sum(weight * values[name] for name, weight in weights.items()))

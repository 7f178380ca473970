"""Picks the works that fit the text at the cursor and are not in the library.

The scores are logits. The library's own cited works get them too, which tells how likely a missing work is meant.
"""

from typing import NamedTuple

import numpy as np

from citecue.catalogue.cited_works import OpenCitedWorks
from citecue.ranking.look.quick import FITNESS_WEIGHTS
from citecue.ranking.missing import signals
from citecue.ranking.missing.names import by_names
from citecue.ranking.missing.words import by_words
from citecue.ranking.query import Query
from citecue.ranking.rank import Ranking
from citecue.ranking.scaling import Signals, best_rows
from citecue_core.arrays import Floats, Ints, Mask

# `benchmarks.missing.train` prints these.
WORD_WEIGHTS = {
    "title": 2.48,
    "title_share": 0.56,
    "title_near": 3.26,
    "citing_near": 2.15,
    "last_words": 2.34,
    "typical": 4.48,
    "typical_near": 4.89,
}
MEANING_WEIGHTS = {"title_cosine": 2.2, "best_cosine": 4.39, "mean_cosine": 2.6}
SETTING_WEIGHTS = {
    "title_before": 1.53,
    "before_cosine": 2.59,
    "co_cited": 3.74,
    "cited_by_cited": 1.08,
    "cited_by_best_matches": 0.87,
    "cited_by_nearest": 1.23,
}
_LEAST_MEANING, _MEANING_PER_WORDS = 0.64, 0.61  # A work that is not embedded gets the usual cosines for its words.

# The training set has no names, and chose its works for being much cited later, so it cannot teach these.
_NAME_WEIGHTS = {"named": 5.0, "author": 2.0}
_FAME_WEIGHTS, _AGE_WEIGHTS = {"cited_by": 1.1}, {"recent": 0.8}

_BY_WORDS = 60
_MOST_SHOWN = 3
_WIDEST_GAP = 5.0  # A work that scores this much less than the best is not shown.
_LEAST_FIT = 4.0
_LEAST_CHANCE = 0.2  # The works are shown if one of them is this likely to be meant.
_UNKNOWN_WORK = 9.0  # A work that no paper cites, or none at all, competes with this score.
_PER_OWN_WORD, _AT_NO_OWN_WORD = 2.0, -1.0  # The first suggestion scores by how far it says the claim itself.
_OWN_WORD = FITNESS_WEIGHTS._replace(about=0, cited_for=0)


class Candidates(NamedTuple):
    works: Ints
    signals: Signals
    fits: Floats  # This part of each score comes from the sentence itself.
    scores: Floats


def rank_missing(cited: OpenCitedWorks, query: Query, own: Ranking, allowed: Mask, among: Mask) -> list[int]:
    """Returns up to three of the allowed works that the library lacks, the best first, or none if all are unlikely.

    `own` ranks the library's works, and `among` marks those whose references count.
    """
    if query.named:
        return []
    works, values, fits, scores = candidates(cited, query, allowed, among)
    best = best_rows(scores * ~cited.graph.is_held[works], _MOST_SHOWN)
    if not len(best) or fits[best].max() < _LEAST_FIT:
        return []
    rivals = [*scores[~_is_in_sentence(cited, query, works)], _first_suggestion_score(own), _UNKNOWN_WORK]
    chance = np.exp(scores[best] - np.logaddexp.reduce(rivals)).sum()
    if chance < _LEAST_CHANCE and not values["named"][best[0]]:
        return []
    return [int(works[at]) for at in best if scores[at] >= scores[best[0]] - _WIDEST_GAP]


def candidates(cited: OpenCitedWorks, query: Query, allowed: Mask, among: Mask) -> Candidates:
    """Scores the allowed works that come nearest by words or by meaning, whether or not the library has them."""
    counts = cited.graph.counts(among)
    names, may_be_meant = by_names(cited, query.context)
    allowed = allowed & may_be_meant & (counts > 0)
    every = by_words(cited, query.context) | names | signals.by_fame(counts)
    words = _summed(every, WORD_WEIGHTS | _NAME_WEIGHTS)
    matching = best_rows((words + _summed(every, _FAME_WEIGHTS)) * (allowed & (words > 0)), _BY_WORDS)
    works = np.union1d(matching, signals.nearest_in_meaning(cited, query, allowed))

    cosines, is_embedded = signals.by_meaning(cited, query, works)
    values = {name: own[works] for name, own in every.items()} | cosines
    values |= signals.by_graph(cited, query, works) | signals.by_age(cited, works)
    usual = _LEAST_MEANING + _MEANING_PER_WORDS * _summed(values, WORD_WEIGHTS)
    fits = words[works] + np.where(is_embedded, _summed(values, MEANING_WEIGHTS), usual)
    return Candidates(works, values, fits, fits + _summed(values, SETTING_WEIGHTS | _FAME_WEIGHTS | _AGE_WEIGHTS))


def _is_in_sentence(cited: OpenCitedWorks, query: Query, works: Ints) -> Mask:
    """Marks the library's works that the sentence cites already, which the writer is not looking for."""
    in_sentence = {row for rows, citation in query.cited if not citation.sentences_away for row in rows}
    return np.array([cited.graph.held_rows.get(work) in in_sentence for work in works.tolist()], bool)


def _first_suggestion_score(own: Ranking) -> float:
    """Returns the score of the first suggestion by what it says itself, since no paper need have cited it."""
    if own.nothing_fits or not (own.works and own.look and (fitness := own.look.fitness.get(own.works[0].row))):
        return _AT_NO_OWN_WORD
    confidence = 1.0 if own.works[0].confidence is None else own.works[0].confidence
    return _AT_NO_OWN_WORD + _PER_OWN_WORD * confidence * float(np.dot(fitness, _OWN_WORD))


def _summed(values: Signals, weights: dict[str, float]) -> Floats:
    return np.asarray(sum(weight * values[name] for name, weight in weights.items()))

"""Picks the works that fit the text at the cursor and are not in the library.

The library's own cited works are scored by the same signals, which tells whether one of them fits better.
"""

import numpy as np

from citecue.catalogue.cited_works import OpenCitedWorks
from citecue.ranking.missing.signals import by_graph, by_meaning, by_words, nearest_in_meaning
from citecue.ranking.query import Query
from citecue.ranking.rank import Ranking
from citecue.ranking.scaling import Signals
from citecue_core.arrays import Floats, Ints, Mask

WEIGHTS = {
    "title_share": 3.0,
    "title": 2.0,
    "citing": 4.0,
    "last_words": 2.0,
    "best_cosine": 4.0,
    "mean_cosine": 2.0,
    "title_cosine": 3.0,
    "cited_by": 0.7,
    "co_cited": 1.0,
    "cited_by_cited": 0.5,
    "cited_by_best_matches": 0.5,
    "named": 8.0,
    "author": 3.0,
}
_MOST_SHOWN = 3
_LEAST_SCORE = 6.0
_BY_WORDS = 40


def rank_missing(cited: OpenCitedWorks, query: Query, own: Ranking, allowed: Mask, among: Mask) -> list[int]:
    """Returns up to three of the allowed works that the library lacks, the best first.

    `own` ranks the library's works, and `among` marks those whose references count.
    """
    works, signals = candidates(cited, query, allowed, among)
    scores = _scores(signals)
    order = np.argsort(-scores, kind="stable")[:_MOST_SHOWN]
    if not len(works) or cited.graph.is_held[works[order[0]]]:
        return []
    return [int(works[at]) for at in order if scores[at] >= _LEAST_SCORE and not cited.graph.is_held[works[at]]]


def candidates(cited: OpenCitedWorks, query: Query, allowed: Mask, among: Mask) -> tuple[Ints, Signals]:
    """Returns the cited works that are worth scoring, with their signals."""
    counts = cited.graph.counts(among)
    allowed = allowed & (counts > 0)
    signals = by_words(cited, query)
    rough = _scores(signals) * allowed
    signals["cited_by"] = np.log(np.maximum(counts, 1))
    works = np.flatnonzero(rough)
    if len(works) > _BY_WORDS:
        rough = rough[works] + WEIGHTS["cited_by"] * signals["cited_by"][works]
        works = works[np.argpartition(-rough, _BY_WORDS)[:_BY_WORDS]]
    works = np.union1d(works, nearest_in_meaning(cited, query, allowed))
    signals = {name: values[works] for name, values in signals.items()}
    return works, signals | by_meaning(cited, query, works) | by_graph(cited, query, works)


def _scores(signals: Signals) -> Floats:
    return np.asarray(sum(WEIGHTS[name] * values for name, values in signals.items()))

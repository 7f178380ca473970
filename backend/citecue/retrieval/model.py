"""Turns a search's measures into the odds that each work answers, and into the order of the works.

All the parts are linear, and `python -m benchmarks.search.train` fits them.
"""

import json
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from citecue.ranking.scaling import Signals
from citecue.retrieval.signals import Measures
from citecue_core.arrays import Floats, Ints, softmax

WEIGHTS = Path(__file__).parent / "weights.json"
BIAS = "bias"
SHARPNESS = 3  # A work's odds are nearly those of its best statement, and a second as good adds a little.
NEVER = -12.0  # These log odds stand for no chance at all.
_ANCHORS = 20

Weights = dict[str, float]

# "Found no effect" and "sample size" have no words to match. These weights are set by hand, as such questions are few.
_BY_KIND: Weights = {"not_null": -6, "lacks_aspect": -6, "background": -4, "credits_others": -3, "cosine": 1, BIAS: 2.5}


class Scores(NamedTuple):
    statements: Floats  # These are log odds, and so are the next.
    works: Floats
    relevance: Floats


@dataclass(frozen=True)
class SearchModel:
    by_meaning: Weights  # These weigh any statement.
    by_words: Weights  # These weigh one that has all the question's words, and need no vectors.
    by_company: Weights  # These weigh a work's odds, and its likeness to the works that answer best.
    relevance: Weights  # These order the works by how near they are, which counts most for a long text.

    def score(self, measures: Measures) -> Scores:
        statements = self.statement_odds(measures)
        odds = self.work_odds(measures, statements)
        if measures.has_terms:
            odds = np.where(odds > NEVER, weighed(self.by_company, company(measures, odds)), NEVER)
        return Scores(statements, odds, weighed(self.relevance, measures.works | nearness(measures)))

    def statement_odds(self, measures: Measures) -> Floats:
        signals = statement_signals(measures)
        if not measures.has_terms:
            return weighed(_BY_KIND, signals)
        by_words = np.where(signals["has_all"] > 0, weighed(self.by_words, signals), -np.inf)
        return np.asarray(np.logaddexp(SHARPNESS * weighed(self.by_meaning, signals), SHARPNESS * by_words) / SHARPNESS)

    def work_odds(self, measures: Measures, statements: Floats) -> Floats:
        shares = np.exp(SHARPNESS * statements.astype(np.float64)) * measures.may_answer
        sums = np.bincount(measures.places, shares, len(measures.directions))
        return np.asarray(np.log(sums.clip(min=np.exp(SHARPNESS * NEVER))) / SHARPNESS, np.float32)


@cache
def shipped_model() -> SearchModel:
    return SearchModel(**json.loads(WEIGHTS.read_bytes()))


def statement_signals(measures: Measures) -> Signals:
    """Returns each statement's signals, with those of its work."""
    return measures.statements | {name: values[measures.places] for name, values in measures.works.items()}


def company(measures: Measures, odds: Floats) -> Signals:
    """Returns each work's odds with its likeness to the best works, since papers that answer tend to be alike."""
    best, likeness = _likeness(measures, odds, _ANCHORS)
    return {"odds": odds, "like_the_best": likeness @ softmax(odds[best])}


def nearness(measures: Measures) -> Signals:
    """Returns each work's likeness to the others that are nearest to the query."""
    best, likeness = _likeness(measures, measures.works["standard_cosine"] + 3 * measures.works["keywords"], 8)
    others = len(best) - np.isin(np.arange(len(likeness)), best)
    return {"like_the_nearest": likeness.sum(axis=1) / others.clip(min=1).astype(np.float32)}


def weighed(weights: Weights, signals: Signals) -> Floats:
    parts = [weight * signals[name] for name, weight in weights.items() if name != BIAS]
    return np.asarray(np.sum(parts, axis=0) + weights.get(BIAS, 0), np.float32)


def _likeness(measures: Measures, scores: Floats, count: int) -> tuple[Ints, Floats]:
    """Returns the places of the best works, and a row for each work with its cosine to each of those but itself."""
    best = np.argsort(-scores, kind="stable")[:count]
    likeness = measures.directions @ measures.directions[best].T
    likeness[best, np.arange(len(best))] = 0
    return best, likeness

"""Fits the weights that rank the missing works on `acl`, and prints them for `ranking/missing/rank.py`.

python -m benchmarks.missing.train

The questions are the first-time citations of the dev split. The loss is a softmax over each question's candidates.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from scipy.optimize import minimize

from benchmarks.common import writing
from benchmarks.common.data import parser_for, report
from benchmarks.common.encoder import CachedEncoder
from benchmarks.missing.acl import thinned_libraries
from citecue.catalogue.cited_works import open_cited_works
from citecue.ranking.missing.rank import MEANING_WEIGHTS, SETTING_WEIGHTS, WORD_WEIGHTS, candidates
from citecue.ranking.query import make_query
from citecue.ranking.scaling import signal_matrix
from citecue_core.arrays import Floats, Mask
from citecue_core.models.hub import ENGLISH

# The set chose its works by their citations in all years, so it misleads about fame, age and the number of citing
# sentences. Those are fitted only so that the signals need not stand in for them.
_BIASED = ("cited_by", "recent", "texts")
_NAMES = [*WORD_WEIGHTS, *MEANING_WEIGHTS, *SETTING_WEIGHTS, *_BIASED]
_DISCOUNT = 0.75  # For the same reason, a question counts less the fewer papers cite its answer.
_DECAY = 3e-4


class Example(NamedTuple):
    values: Floats
    is_right: Mask
    citers: float


def main() -> None:
    parser_for(__doc__).parse_args()
    examples = list(_examples())
    weights = dict(zip(_NAMES, _fitted([one for one in examples if one.is_right.any()]).round(2).tolist(), strict=True))
    for group in (WORD_WEIGHTS, MEANING_WEIGHTS, SETTING_WEIGHTS):
        report(**{name: weights[name] for name in group})

    values = np.vstack([one.values for one in examples])
    words, meaning = (
        values @ [weights[name] * (name in own) for name in _NAMES] for own in (WORD_WEIGHTS, MEANING_WEIGHTS)
    )
    slope, intercept = np.polyfit(words, meaning, 1).round(2).tolist()
    report(least_meaning=intercept, meaning_per_words=slope)
    hits = [one.is_right[np.argsort(-one.values @ list(weights.values()))[:3]].any() for one in examples]
    report(questions=len(hits), in_first_three=round(float(np.mean(hits)), 3))


def _examples() -> Iterator[Example]:
    acl, encoder = writing.load("acl"), CachedEncoder(ENGLISH)
    questions = [(one.context(), one.answers) for one in acl.questions("drafting") if one.first_time]
    for catalogue in thinned_libraries(acl, encoder):
        with open_cited_works(catalogue) as cited:
            assert cited
            graph, everything = cited.graph, np.ones(len(catalogue.works), bool)
            rows = np.array([graph.held_rows.get(work, -1) for work in range(len(graph.works))])
            for context, answers in questions:
                if (is_right := np.isin(rows, catalogue.works.rows(answers))).any():
                    query = make_query(catalogue, context, encoder.queries)
                    # A work that the draft cites by its key is not missing.
                    allowed = ~np.isin(rows, [row for own, _ in query.cited for row in own])
                    found = candidates(cited, query, allowed, everything)
                    citers = float(graph.counts(everything)[is_right].max())
                    values = found.signals | {"texts": np.log(np.diff(graph.works.text_starts)[found.works] - 0.5)}
                    yield Example(signal_matrix(values, _NAMES), is_right[found.works], citers)


def _fitted(examples: Sequence[Example]) -> Floats:
    values, is_right = np.vstack([one.values for one in examples]), np.concatenate([one.is_right for one in examples])
    owners = np.repeat(np.arange(len(examples)), [len(one.is_right) for one in examples])
    shares = np.array([1 - _DISCOUNT / one.citers for one in examples])
    shares /= shares.sum()

    def loss(weights: Floats) -> tuple[float, Floats]:
        odds = np.exp(values @ weights)
        total, right = np.bincount(owners, odds), np.bincount(owners, odds * is_right)
        errors = shares[owners] * odds * (1 / total[owners] - is_right / right[owners])
        return shares @ np.log(total / right) + _DECAY * weights @ weights, errors @ values + 2 * _DECAY * weights

    bounds = [(None if name in _BIASED else 0, None) for name in _NAMES]
    return np.asarray(minimize(loss, np.zeros(len(_NAMES)), jac=True, bounds=bounds).x)


if __name__ == "__main__":
    main()

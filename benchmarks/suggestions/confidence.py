"""Fits the combiner's two logistic models: that of each work's confidence, and that of whether anything fits."""

from collections.abc import Sequence

import numpy as np
from sklearn.linear_model import LogisticRegression

from benchmarks.common.writing import CORPORA
from benchmarks.suggestions.examples import Example, Examples
from citecue.ranking.combiner import Combiner, among_leaders, calibration_inputs
from citecue_core.arrays import Floats


def calibration_weights(sets: dict[str, Examples], combiner: Combiner) -> dict[str, Floats]:
    inputs, right = [], []
    for name, found in sets.items():
        for example in found.own[:: 3 if name in CORPORA else 1]:
            scores, order = combiner.scores(example.candidates.signals), example.order(combiner)
            inputs.append(calibration_inputs(scores, example.candidates.absolute_signals, order)[order[:10]])
            right.append(example.right[order[:10]])
    model = LogisticRegression(C=100, max_iter=1000).fit(np.concatenate(inputs), np.concatenate(right))
    return {"calibration": np.array([*model.coef_[0], model.intercept_[0]], np.float32)}


def fit_weights(sets: dict[str, Examples], combiner: Combiner, otherwise: Combiner | None = None) -> dict[str, Floats]:
    """Returns the weights for whether anything fits. A signal that is 0 in all the sets gets that of `otherwise`."""
    own = (found.own[::4] if name in CORPORA else found.drafting for name, found in sets.items())
    small = (found.small_library for found in sets.values())
    fitting = _leaders(combiner, [example for examples in (*own, *small) for example in examples])
    asked = [
        examples for found in sets.values() for name, examples in found.other_fields.items() if _may_ask(name, sets)
    ]
    asked += (found.small_other_field for found in sets.values() if _may_ask(next(iter(found.other_fields)), sets))
    unfitting = _leaders(combiner, [example for examples in asked for example in examples])
    inputs = np.vstack([fitting, unfitting])
    model = LogisticRegression(C=1000, class_weight="balanced", max_iter=1000)
    model.fit(inputs, np.arange(len(inputs)) < len(fitting))
    weights = np.array(model.coef_[0], np.float32)
    if otherwise:
        known = dict(zip(otherwise.absolute_signals, otherwise.weights["fit"], strict=True))
        for position in np.flatnonzero(~inputs.any(axis=0)):
            weights[position] = known.get(combiner.absolute_signals[position], 0)
    return {"fit": weights, "fit_bias": np.array(model.intercept_, np.float32)}


def _may_ask(name: str, sets: dict[str, Examples]) -> bool:
    """Tells whether that set's drafts may be trained on: it is open, and not the one that is left out."""
    return name in sets or name in CORPORA


def _leaders(combiner: Combiner, examples: Sequence[Example]) -> Floats:
    names = combiner.absolute_signals
    return np.array([among_leaders(e.candidates.absolute_signals, names, e.order(combiner)) for e in examples])

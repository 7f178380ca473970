"""Fits the parts of the search's model. A signal's weight keeps the sign that common sense gives it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize
from scipy.special import expit

from citecue.ranking.scaling import Signals, signal_matrix
from citecue.retrieval.model import BIAS, SHARPNESS, Weights, statement_signals
from citecue.retrieval.signals import Measures
from citecue_core.arrays import Floats, Mask

# Each signal has the weight that it would get with no data. A 0 lets it take either sign.
Priors = Mapping[str, float]

_PULL_OF_PRIORS = 0.5


@dataclass(frozen=True)
class Example:
    measures: Measures
    grades: Floats  # Each candidate has one.
    weight: float


def fit_odds(examples: Sequence[Example], by_meaning: Priors, by_words: Priors) -> tuple[Weights, Weights]:
    """Fits the two ways of weighing a statement at once. Only works are labelled, so a work's best statement learns."""
    starts = np.cumsum([0, *(len(one.grades) for one in examples)])
    places = np.concatenate([one.measures.places + start for one, start in zip(examples, starts[:-1], strict=True)])
    signals = _joined([statement_signals(one.measures) for one in examples])
    may_answer = np.concatenate([one.measures.may_answer for one in examples])
    parts = [
        (_with_bias(signals, priors)[kept], places[kept])
        for priors, kept in ((by_meaning, may_answer), (by_words, may_answer & (signals["has_all"] > 0)))
    ]
    is_answer = np.concatenate([one.grades > 0 for one in examples])
    weights = np.repeat([one.weight for one in examples], np.diff(starts))

    def loss(values: Floats) -> tuple[float, Floats]:
        shares = [
            np.exp(SHARPNESS * (matrix @ own.astype(np.float32)).clip(-25, 25).astype(np.float64))
            for (matrix, _), own in zip(parts, np.split(values, [len(by_meaning) + 1]), strict=True)
        ]
        sums = 1e-40 + sum(np.bincount(own, one, len(weights)) for (_, own), one in zip(parts, shares, strict=True))
        total, errors = _log_loss(np.log(sums) / SHARPNESS, is_answer, weights)
        slopes = [
            ((errors / sums)[own] * one).astype(np.float32) @ matrix
            for (matrix, own), one in zip(parts, shares, strict=True)
        ]
        return total, np.concatenate(slopes)

    fitted = _minimised(loss, [*by_meaning.items(), (BIAS, 0), *by_words.items(), (BIAS, 0)])
    return dict(fitted[: len(by_meaning) + 1]), dict(fitted[len(by_meaning) + 1 :])


def fit_logistic(signals: Sequence[Signals], examples: Sequence[Example], priors: Priors) -> Weights:
    matrix = _with_bias(_joined(signals), priors)
    is_answer = np.concatenate([one.grades > 0 for one in examples])
    weights = np.concatenate([np.full(len(one.grades), one.weight) for one in examples])

    def loss(values: Floats) -> tuple[float, Floats]:
        total, errors = _log_loss(matrix @ values, is_answer, weights)
        return total, errors @ matrix

    return dict(_minimised(loss, [*priors.items(), (BIAS, 0)]))


def fit_order(signals: Sequence[Signals], examples: Sequence[Example], priors: Priors) -> Weights:
    """Fits weights under which, of two candidates, the one with the higher grade scores higher."""
    differences, weights = [], []
    for own, example in zip(signals, examples, strict=True):
        gaps, matrix = example.grades[:, None] - example.grades, signal_matrix(own, list(priors))
        better, worse = np.nonzero(gaps > 0)
        differences.append(matrix[better] - matrix[worse])
        weights.append(example.weight * gaps[better, worse] / (gaps[better, worse].sum() or 1))
    pairs, pair_weights = np.vstack(differences), np.concatenate(weights)

    def loss(values: Floats) -> tuple[float, Floats]:
        total, errors = _log_loss(pairs @ values, np.ones(len(pairs), bool), pair_weights)
        return total, errors @ pairs

    return dict(_minimised(loss, list(priors.items())))


def _log_loss(odds: NDArray[np.floating], truths: Mask, weights: NDArray[np.floating]) -> tuple[float, Floats]:
    """Returns the loss, and its slope at each of the log odds."""
    return float(weights @ (np.logaddexp(0, odds) - truths * odds)), weights * (expit(odds) - truths)


def _minimised(
    loss: Callable[[Floats], tuple[float, Floats]], priors: Sequence[tuple[str, float]]
) -> list[tuple[str, float]]:
    names, usual = [name for name, _ in priors], np.array([value for _, value in priors], float)
    pull = _PULL_OF_PRIORS * (np.array(names) != BIAS)

    def pulled(values: Floats) -> tuple[float, Floats]:
        total, slopes = loss(values)
        return total + pull @ (values - usual) ** 2 / 2, slopes + pull * (values - usual)

    bounds = [(0 if value > 0 else None, 0 if value < 0 else None) for value in usual]
    fitted = minimize(pulled, usual - 3 * (pull == 0), jac=True, method="L-BFGS-B", bounds=bounds, tol=1e-10).x
    return list(zip(names, fitted.round(3).tolist(), strict=True))


def _joined(signals: Sequence[Signals]) -> Signals:
    return {name: np.concatenate([own[name] for own in signals]) for name in signals[0]}


def _with_bias(signals: Signals, priors: Priors) -> Floats:
    return np.pad(signal_matrix(signals, list(priors)), ((0, 0), (0, 1)), constant_values=1)

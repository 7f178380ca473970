"""Turns a method's scores into proposals, each with its confidence and the filed items that it resembles."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from citecue_core.arrays import Floats, Ints, Mask, sigmoid
from citecue_indexer.filing.data import FilingData, Scorer

LEAST_CONFIDENCE = 0.5
MOST_PROPOSALS = 3
_RESEMBLING = 3
_FOLDS = 3
_FORGOTTEN_SHARE = 0.15  # Each fold forgets whole collections that hold this share of the filed items.
_ROWS_AT_ONCE = 1000
# The weights of the features start here, and stay here in a library that is too small to say otherwise.
_PRIOR = np.array([6.0, 6.0, 0.0, -0.3, -5.0], np.float32)
_PRIOR_PRECISION = np.array([0.3, 0.3, 0.3, 3.0, 0.3])
_TRUSTED_COLLECTIONS = (2, 5)  # The folds count for nothing up to the first number, and in full from the second.
_FEW_FILED = 6  # With so few, filed items may fit no better than strangers, and the likeness counts for half.
_UNFILED_SAMPLE = 500
_UNSEEN_STRANGERS = 4  # A few unfiled items that fit say little of those that will be added.
_USUAL_STRANGER_SCORE = 0.65  # The prior allows for this score from an item that is like nothing filed.
_KERNEL_SHRINKAGE = 11  # That score shrinks towards 0 as if so many more items were filed elsewhere.


class ProposedCollection(NamedTuple):
    collection: int
    confidence: float
    resembles: list[int]  # Each is a position among the filed items.


@dataclass(frozen=True)
class FiledItems:
    """Holds the filed items' vectors, and the collections that hold each."""

    vectors: Floats
    members: Mask

    @classmethod
    def of(cls, data: FilingData) -> "FiledItems":
        return cls(data.vectors[data.filed], data.members)


def calibrate(data: FilingData, scorer: Scorer, is_slow: bool = False) -> Floats:
    """Returns the weights that turn scores into probabilities, fitted on filed items that the method is not shown.

    Every filed item fits somewhere, so each fold also forgets whole collections: their items then fit nowhere.
    A few collections are too few to forget any, and the folds then teach that the nearest is always right. So
    they count only as far as the unfiled items look like filed ones. A slow method is trained on one fold only.
    """
    generator = np.random.default_rng(0)
    folds = generator.permutation(len(data.filed)) % _FOLDS
    trust = _trust_in_forgetting(data.members)
    unfiled = np.setdiff1d(np.arange(len(data.vectors)), data.filed)
    unfiled = np.random.default_rng(0).permutation(unfiled)[: 0 if trust == 1 else _UNFILED_SAMPLE]
    features, right, alike = [np.zeros((0, len(_PRIOR)), np.float32)], [np.zeros(0, bool)], []
    for fold in range(1 if is_slow else _FOLDS):
        hidden = folds == fold
        forgotten = _in_forgotten_collections(data.members, generator)
        shown = data.without(hidden | forgotten)
        known = shown.members.any(axis=0)
        # With one collection left there are no wrong answers, and the fold would teach only "yes".
        if hidden.any() and not shown.members[:, known].all():
            rows = np.concatenate([data.filed[hidden], unfiled])
            parts = _features(scorer(shown, rows), data.vectors[rows], FiledItems.of(shown))
            own, others = np.split(np.concatenate([part for _, part in parts]), [hidden.sum()])
            leading = known & (np.argsort(np.argsort(-own[..., 0], axis=1), axis=1) < 2 * MOST_PROPOSALS)
            features.append(own[leading])
            right.append(data.members[hidden][leading])
            alike.append(_share_alike(others, own))
    trust = max(trust, float(np.mean(alike or [0])) * len(data.filed) / (len(data.filed) + _FEW_FILED))
    fitted = _fit_logistic(np.vstack(features), np.concatenate(right))
    return np.asarray(trust * fitted + (1 - trust) * _cautious_weights(data.members), np.float32)


def choose(
    scores: Floats, vectors: Floats, filed: FiledItems, calibration: Floats, above: Mask
) -> list[list[ProposedCollection]]:
    """Returns each item's choices, or none if nothing fits. `above[a, b]` says that collection a holds collection b."""
    chosen, in_use = [], filed.members.any(axis=0)
    for part, features in _features(scores, vectors, filed):
        for probabilities, vector in zip(sigmoid(features @ calibration), vectors[part], strict=True):
            likely = (probabilities >= LEAST_CONFIDENCE) & in_use
            narrowest = np.flatnonzero(likely & ~above[:, likely].any(axis=1))
            best = narrowest[np.argsort(-probabilities[narrowest])][:MOST_PROPOSALS]
            chosen.append(
                [
                    ProposedCollection(int(c), round(float(probabilities[c]), 3), _nearest(vector, filed, c))
                    for c in best
                ]
            )
    return chosen


def _features(scores: Floats, vectors: Floats, filed: FiledItems) -> Iterator[tuple[slice, Floats]]:
    """Yields slices of the items, with the features of each pair of an item and a collection.

    They are the score, the cosine of the nearest member, the gap to the best score, the collection's size, and 1.
    """
    members = [np.flatnonzero(column) for column in filed.members.T]
    sizes = np.log1p(filed.members.sum(axis=0))
    for start in range(0, len(vectors), _ROWS_AT_ONCE):
        part = slice(start, start + _ROWS_AT_ONCE)
        cosines, own = filed.vectors @ vectors[part].T, scores[part].clip(-0.5, 1.5)
        nearest = np.array([cosines[rows].max(axis=0, initial=0) for rows in members]).T
        parts = np.broadcast_arrays(own, nearest, own - own.max(axis=1, keepdims=True), sizes, 1)
        yield part, np.stack(parts, axis=-1).astype(np.float32)


def _nearest(vector: Floats, filed: FiledItems, collection: int) -> list[int]:
    rows: Ints = np.flatnonzero(filed.members[:, collection])
    return [int(row) for row in rows[np.argsort(-filed.vectors[rows] @ vector)[:_RESEMBLING]]]


def _in_forgotten_collections(members: Mask, generator: np.random.Generator) -> Mask:
    """Picks collections at random, and returns which of the filed items they hold."""
    forgotten = np.zeros(len(members), bool)
    for collection in generator.permutation(members.shape[1]):
        if (more := forgotten | members[:, collection]).mean() <= _FORGOTTEN_SHARE or (
            not forgotten.any() and more.mean() <= 2 * _FORGOTTEN_SHARE
        ):
            forgotten = more
    return forgotten


def _share_alike(unfiled: Floats, filed: Floats) -> float:
    """Estimates the share of unfiled items that fit some collection, from the features of both kinds.

    Half of those that do should fit as well as the median filed item does, and few of the rest.
    """
    best_of_unfiled, best_of_filed = ((features @ _PRIOR).max(axis=1) for features in (unfiled, filed))
    return min(1.0, 2 * int((best_of_unfiled >= np.median(best_of_filed)).sum()) / (len(unfiled) + _UNSEEN_STRANGERS))


def _trust_in_forgetting(members: Mask) -> float:
    """Returns from 0 to 1, as there are enough collections for the folds to have items that fit nowhere."""
    # A parent that only gathers its children adds a column, but no new kind of row.
    collections = min(members.any(axis=0).sum(), len(np.unique(members, axis=0)))
    return float(np.interp(collections, _TRUSTED_COLLECTIONS, (0, 1)))


def _cautious_weights(members: Mask) -> Floats:
    """Returns the prior, less what any item at all scores for a collection that holds most of what is filed."""
    stranger_score = members.sum(axis=0).max(initial=0) / (len(members) + _KERNEL_SHRINKAGE)
    weights = _PRIOR.copy()
    weights[-1] -= _PRIOR[0] * max(0, stranger_score - _USUAL_STRANGER_SCORE)
    return weights


def _fit_logistic(features: Floats, right: Mask) -> Floats:
    """Returns the weights of a logistic regression, with a Gaussian prior."""
    from scipy.optimize import minimize  # It is slow to import, and most syncs train nothing.

    def loss(weights: Floats) -> tuple[float, Floats]:
        logits, pull = features @ weights, _PRIOR_PRECISION * (weights - _PRIOR)
        errors = (np.logaddexp(0, logits) - right * logits).sum()
        return errors + pull @ (weights - _PRIOR) / 2, features.T @ (sigmoid(logits) - right) + pull

    return np.asarray(minimize(loss, _PRIOR.astype(np.float64), jac=True, method="L-BFGS-B").x, np.float32)

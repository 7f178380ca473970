"""Trains the verdict's weights on SciFact's train and dev splits, and reports them under cross-validation by paper.

python -m benchmarks.support.train
"""

import zlib
from collections.abc import Sequence
from functools import cache

import numpy as np
from safetensors.numpy import save_file
from scipy.optimize import minimize
from scipy.special import log_softmax, logsumexp, softmax

from benchmarks.common.data import parser_for, report
from benchmarks.support.measure import figures
from benchmarks.support.model import cached_logits
from benchmarks.support.sets import Example, abstracts
from citecue.api.replies import Verdict
from citecue.claims.verdict import Judge, Judgement, second_reading
from citecue.claims.verdict_model import WEIGHTS, VerdictModel, joint_signals, pooled
from citecue.claims.verdict_signals import SENTENCES, Case, candidates, sentence_signals
from citecue_core.arrays import Floats

_ORDER = (Verdict.SUPPORTS, Verdict.CONTRADICTS, Verdict.ON_TOPIC)
_FOLDS = 5
_DECAY = 1.0


def train(examples: Sequence[Example]) -> VerdictModel:
    usable = [one for one in examples if len(_signals(one.case))]
    alone = _fit([_signals(one.case) for one in usable], [one.label for one in usable])
    signals, labels = [], []
    for one in usable:
        odds = pooled(_signals(one.case) @ alone)
        if pair := second_reading(one.case, odds):
            signals.append(joint_signals(odds, cached_logits([pair])[0])[None])
            labels.append(one.label)
    return VerdictModel(alone, _fit(signals, labels))


def cross_validated(examples: Sequence[Example]) -> list[Judgement]:
    folds = [zlib.crc32(example.paper.encode()) % _FOLDS for example in examples]
    judges = [
        Judge(lambda: cached_logits, train([one for one, own in zip(examples, folds, strict=True) if own != fold]))
        for fold in range(_FOLDS)
    ]
    return [judges[fold](*example.case) for example, fold in zip(examples, folds, strict=True)]


@cache
def _signals(case: Case) -> Floats:
    positions = candidates(case)
    logits = cached_logits([(case.sentences[position], case.claim) for position in positions])
    return sentence_signals(case, positions, logits)


def _fit(cases: Sequence[Floats], labels: Sequence[Verdict]) -> Floats:
    """Fits a multinomial logistic model in which any of a case's rows may give it its label."""
    inputs = np.array([np.pad(rows, ((0, SENTENCES - len(rows)), (0, 0))) for rows in cases], np.float64)
    padding = np.where(inputs[..., -1:] == 1, 0, -np.inf)  # The last signal of each real row is the bias's 1.
    targets = np.array([[label == verdict for verdict in _ORDER] for label in labels])
    decay = np.append(np.full(inputs.shape[-1] - 1, _DECAY), 0)[:, None]

    def loss(flat: Floats) -> tuple[float, Floats]:
        weights = flat.reshape(-1, 2)
        odds = inputs @ weights + padding
        logs = log_softmax(np.pad(logsumexp(odds, axis=1), ((0, 0), (0, 1))), axis=1)
        errors = (np.exp(logs) - targets)[:, None, :2] * softmax(odds, axis=1)
        gradient = np.einsum("crs,crv->sv", inputs, errors) + decay * weights
        return (decay * weights**2).sum() / 2 - logs[targets].sum(), gradient.ravel()

    fitted = minimize(loss, np.zeros(2 * inputs.shape[-1]), jac=True, method="L-BFGS-B")
    return np.asarray(fitted.x.reshape(-1, 2), np.float32)


def main() -> None:
    parser_for(__doc__).parse_args()
    examples = abstracts("scifact", "train", "dev")
    save_file(vars(train(examples)), WEIGHTS)
    report(set="scifact, cross-validated", **figures(examples, cross_validated(examples)))


if __name__ == "__main__":
    main()

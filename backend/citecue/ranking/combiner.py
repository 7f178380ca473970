"""Combines each candidate's signals into one score, and turns scores into confidence."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Self

import numpy as np
from safetensors import SafetensorError, safe_open
from safetensors.numpy import save_file

from citecue.ranking.scaling import Signals, signal_matrix
from citecue.ranking.signals import FUSED, SIGNAL_NAMES
from citecue.ranking.signals.absolute import ABSOLUTE_SIGNALS, FOR_CALIBRATION, OF_THE_FIELD
from citecue_core.arrays import Floats, Ints, sigmoid
from citecue_core.errors import ModelError
from citecue_core.models.hub import built_in_name

WEIGHTS = Path(__file__).parent / "weights"

# In a weights file, "earned" holds the monotone signals' weights, and "closeness" names the absolute signals.
_TENSORS = ("linear", "earned", "hidden", "hidden_bias", "output", "calibration", "fit", "fit_bias")
_RETRAIN = "Give --combiner a file from benchmarks.suggestions.train."
_LEADERS = 3  # The absolute signals of this many of the best candidates stand for the query.
_FIELD = 10  # This many stand for its field.
_FUSION_K = 5


@dataclass(frozen=True)
class Combiner:
    """Adds a linear model to one hidden layer, which also sets how much the monotone signals count for each work."""

    encoder: str  # It was trained with the encoder of this identity.
    signals: list[str]  # They are in the order of the weights.
    absolute_signals: list[str]  # They tell whether anything fits, and are in the order of their weights.
    weights: dict[str, Floats]

    @classmethod
    def load(cls, path: Path) -> Self:
        """Reads a weights file. Raises ModelError if it is none, or if it weighs a signal that is not computed."""
        try:
            with safe_open(path, "numpy") as file:
                about = json.loads((file.metadata() or {})["combiner"])
                weights = {name: file.get_tensor(name) for name in _TENSORS}
            combiner = cls(about["encoder"], about["signals"], about["closeness"], weights)
        except (OSError, SafetensorError, KeyError, ValueError) as error:
            raise ModelError(f"{path} holds no ranking weights ({error}). {_RETRAIN}") from error
        unknown = [name for name in combiner.signals if name not in SIGNAL_NAMES]
        unknown += [name for name in combiner.absolute_signals if name not in ABSOLUTE_SIGNALS]
        if unknown:
            raise ModelError(f"{path} weighs signals that this version lacks: {', '.join(unknown)}. {_RETRAIN}")
        return combiner

    @classmethod
    def shipped(cls, encoder: str) -> Self | None:
        """Returns the weights that ship for a built-in encoder, or None for any other."""
        name = built_in_name(encoder)
        return cls.load(WEIGHTS / f"{name}.safetensors") if name else None

    def save(self, path: Path) -> None:
        about = {"encoder": self.encoder, "signals": self.signals, "closeness": self.absolute_signals}
        path.parent.mkdir(parents=True, exist_ok=True)
        save_file(self.weights, path, {"combiner": json.dumps(about)})

    def scores(self, signals: Signals) -> Floats:
        """Returns each candidate's score, as a logit of the softmax over all the candidates."""
        values, w = signal_matrix(signals, self.signals), self.weights
        added, gate = (np.tanh(values @ w["hidden"] + w["hidden_bias"]) @ w["output"]).T
        return np.asarray(values @ w["linear"] + added + values @ w["earned"] * np.logaddexp(0, gate + 0.5), np.float32)

    def fit_probability(self, absolute: Signals, order: Ints) -> float:
        """Returns the probability that anything in the library fits. `order` lists the candidates, best first."""
        leaders = among_leaders(absolute, self.absolute_signals, order)
        return float(sigmoid(leaders @ self.weights["fit"] + self.weights["fit_bias"])[0])

    def confidences(self, scores: Floats, absolute: Signals, order: Ints, fit_probability: float) -> Floats:
        """Returns the probability that the writer cites each candidate. One citation can hold several works."""
        *slopes, bias = self.weights["calibration"]
        calibrated = sigmoid(calibration_inputs(scores, absolute, order) @ slopes + bias)
        return calibrated * np.float32(min(1, 2 * fit_probability))


def fused_ranks(signals: Signals) -> Floats:
    """Returns scores by reciprocal rank fusion, for when no trained weights apply. Ties share their worst rank."""
    columns = [signals[name] for name in FUSED if name in signals]
    fused = np.zeros_like(columns[0])
    for values in columns:
        ranks = len(values) - np.searchsorted(np.sort(values), values)
        fused += (values > 0) / (_FUSION_K + ranks)
    return fused


def among_leaders(absolute: Signals, names: Sequence[str], order: Ints) -> Floats:
    """Returns each named signal's highest value among the best few candidates, or its mean if it is of the field."""
    values = signal_matrix(absolute, names)[order[:_FIELD]]
    return np.asarray(np.where(np.isin(names, OF_THE_FIELD), values.mean(axis=0), values[:_LEADERS].max(axis=0)))


def calibration_inputs(scores: Floats, absolute: Signals, order: Ints) -> Floats:
    """Returns a row for each candidate: the log odds of its softmax share, a hinge of that, and the query's signals."""
    shares = np.exp(scores - np.logaddexp.reduce(scores)).clip(1e-9, 0.999)
    odds = np.log(shares / (1 - shares))
    of_the_query = np.tile(among_leaders(absolute, FOR_CALIBRATION, order), (len(odds), 1))
    return np.asarray(np.column_stack([odds, odds.clip(min=-1), of_the_query]), np.float32)

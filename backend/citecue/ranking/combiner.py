"""From signals to one score, and from scores to confidence."""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Self

import numpy as np
from safetensors import SafetensorError, safe_open

from citecue.ranking.scaling import Signals
from citecue_indexer.arrays import Floats, Ints
from citecue_indexer.errors import ModelError
from citecue_indexer.models.hub import built_in_name

WEIGHTS = Path(__file__).parent / "weights"
_LEADERS = 3
_FUSED = ("meaning_clause", "meaning_sentence", "keywords_clause", "keywords_sentence", "earlier_sentence")
_FUSION_OFFSET = 5


@dataclass(frozen=True)
class Combiner:
    """A linear model and one hidden layer, side by side."""

    encoder: str
    signals: list[str]
    closeness: list[str]
    weights: dict[str, Floats]

    @classmethod
    def load(cls, path: Path) -> Self:
        try:
            with safe_open(path, "numpy") as file:
                about = json.loads((file.metadata() or {})["combiner"])
                names = ("linear", "hidden", "hidden_bias", "output", "calibration", "fit", "fit_bias")
                return cls(
                    about["encoder"], about["signals"], about["closeness"], {n: file.get_tensor(n) for n in names}
                )
        except (OSError, SafetensorError, KeyError, ValueError) as error:
            raise ModelError(
                f"{path} holds no ranking weights ({error}). Give --combiner one from benchmarks.train_combiner."
            ) from error

    @classmethod
    def shipped(cls, encoder: str) -> Self | None:
        name = built_in_name(encoder)
        return cls.load(WEIGHTS / f"{name}.safetensors") if name else None

    def scores(self, signals: Signals) -> Floats:
        values, w = table(signals, self.signals), self.weights
        return np.asarray(
            values @ w["linear"] + np.tanh(values @ w["hidden"] + w["hidden_bias"]) @ w["output"], np.float32
        )

    def fit(self, closeness: Signals, order: Ints) -> float:
        """The chance that the library has something apt."""
        leaders = closest_leaders(closeness, self.closeness, order)
        return float(_sigmoid(leaders @ self.weights["fit"] + self.weights["fit_bias"])[0])

    def chances(self, scores: Floats) -> Floats:
        """That the writer cites each work, given that something fits. One citation can hold several."""
        slope, bias = self.weights["calibration"]
        return _sigmoid(slope * log_odds(scores) + bias)


def fused_ranks(signals: Signals) -> Floats:
    """Reciprocal rank fusion, for when there are no trained weights. Ties share the worst of their ranks."""
    views = [signals[name] for name in _FUSED if name in signals]
    fused = np.zeros_like(views[0])
    for view in views:
        ranks = len(view) - np.searchsorted(np.sort(view), view)
        fused += (view > 0) / (_FUSION_OFFSET + ranks)
    return fused


def table(signals: Signals, names: list[str]) -> Floats:
    return np.stack([signals[name] for name in names], axis=1).astype(np.float32)


def closest_leaders(closeness: Signals, names: list[str], order: Ints) -> Floats:
    return np.asarray(table(closeness, names)[order[:_LEADERS]].max(axis=0), np.float32)


def log_odds(scores: Floats) -> Floats:
    shares = np.exp(scores - np.logaddexp.reduce(scores)).clip(1e-9, 0.999)
    return np.asarray(np.log(shares / (1 - shares)), np.float32)


def _sigmoid(values: Floats) -> Floats:
    return np.asarray(0.5 + 0.5 * np.tanh(values / 2), np.float32)

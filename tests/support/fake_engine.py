"""Builds an engine over a home that was indexed with the fake encoder. It ranks by a combiner, like the product."""

import numpy as np

from citecue.catalogue.catalogue import Catalogue
from citecue.engine import Engine, MoveTagger, QueryEncoder
from citecue.ranking.combiner import Combiner
from citecue.ranking.signals import MONOTONE, SIGNAL_NAMES
from citecue_core.arrays import unit
from citecue_core.models.encoder import DEPTHS
from citecue_core.models.heads.matcher import Matcher

# These are set by hand, so that a test's outcome can be foreseen from its words. The fake encoder sees only runs of
# letters, so keywords count for more than they do in the shipped weights. Any other signal has a weight of 0.
_RANKING = {
    "keywords_clause": 5.0,
    "keywords_sentence": 3.0,
    "meaning_clause": 0.3,
    "meaning_sentence": 0.2,
    "matcher": 0.1,
    "citing_keywords": 3.0,
    "citing_overlap": 3.0,
    "passage_overlap": 10.0,
    "passage_meaning": 4.0,
}
# Something fits if one of the best works is like the sentence, or a passage or a citing sentence of it is.
_FIT = {"sentence": 17.0, "citing": 20.0, "passage_overlap": 20.0, "passage_meaning": 20.0}
_FIT_BIAS = -5.0
# Confidence is a work's share of the softmax while that is small, and then levels off at .55. So `fill --auto` takes
# no work unless a test lowers its bar.
_CALIBRATION = [1, -0.85, 0, 0, -0.85]


class FakeMatcher(Matcher):
    """Reads a text as the sum of its tokens' states, and gives log odds that grow with the two cosines."""

    def __init__(self):
        weights = {
            "paper.sentences.query.weight": np.zeros((1, 1)),
            "hidden.weight": np.zeros((1, 5)),
            "hidden.bias": [0],
            "output.weight": [[0, 0, 0], [0, 0.5, 0.5]],
            "output.bias": [0, -2],
        }
        super().__init__(_arrays(weights))

    def tower(self, side, spans, vector):
        return np.concatenate([np.zeros(1, np.float32), unit(np.concatenate(spans).sum(axis=0)), vector])


def fake_sentence_head(states):
    """Returns each sentence's states at the last depth, at length 1, as its vector."""
    return unit(states[:, -states.shape[1] // DEPTHS :])


def fake_combiner(encoder="fake@1"):
    """Returns a linear combiner with the weights above."""
    weights = np.array([_RANKING.get(name, 0) for name in SIGNAL_NAMES])
    is_monotone = np.isin(SIGNAL_NAMES, MONOTONE)
    tensors = {
        "linear": weights * ~is_monotone,
        "earned": weights * is_monotone,
        "hidden": np.zeros((len(weights), 1)),
        "hidden_bias": [0],
        "output": [[0, 0]],
        "calibration": _CALIBRATION,
        "fit": list(_FIT.values()),
        "fit_bias": [_FIT_BIAS],
    }
    return Combiner(encoder, list(SIGNAL_NAMES), list(_FIT), _arrays(tensors))


def fake_engine(home, encoder, models):
    catalogue = Catalogue.load(home, matcher_for=lambda identity: models.heads(identity).matcher)
    tag = MoveTagger(encoder, models.heads("fake@1").abstract_moves)
    return Engine(home, catalogue, QueryEncoder(encoder), tag, fake_combiner())


def _arrays(weights):
    return {name: np.array(values, np.float32) for name, values in weights.items()}

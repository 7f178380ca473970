"""Gives each sentence of an abstract its move, with an ensemble of small TextCNNs over its states and words."""

from collections.abc import Sequence
from functools import cache

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from citecue_core.arrays import Floats, Ints, softmax
from citecue_core.models.encoder import Encoder, EncoderInput
from citecue_core.models.heads import Tagger, shipped_file, standardised
from citecue_core.models.heads.body_moves import lexical_codes
from citecue_core.moves.abstracts import AbstractSentence
from citecue_core.moves.labels import Move, Tag

KERNELS = (2, 3, 4)
WORD_BUCKETS = 2**13
_EDGE = 3  # This many sentences at each end have a feature of their own.


class AbstractMoveTagger(Tagger):
    tag_format = "-chances"

    def read(self, encoder: Encoder, sentences: Sequence[AbstractSentence]) -> tuple[Tag, ...]:
        """Encodes the sentences, and returns their moves."""
        text = EncoderInput(tuple(sentence.text for sentence in sentences))
        return self.tag(sentences, encoder.documents([text])[0].states) if sentences else ()

    def tag(self, sentences: Sequence[AbstractSentence], states: Floats) -> tuple[Tag, ...]:
        """Returns each sentence's move. A heading or a copyright line limits the moves that the network may pick."""
        if not sentences:
            return ()
        allowed = np.array([[not s.allowed or move in s.allowed for move in Move] for s in sentences])
        probabilities = (self.probabilities([s.text for s in sentences], states) + 1e-6) * allowed
        probabilities /= probabilities.sum(axis=1, keepdims=True)
        return tuple(map(Tag.of, probabilities.tolist()))

    def probabilities(self, sentences: Sequence[str], states: Floats) -> Floats:
        """Returns a row for each sentence, with the probability of each move."""
        w = self.weights
        projected = np.maximum(self._layer("projection", tagger_inputs(states, w["mean"], w["spread"])), 0)
        filtered = np.concatenate(
            [self._convolution(f"convolutions.{n}", projected) for n in range(len(KERNELS))], axis=-1
        )
        logits = self._layer("output", np.maximum(filtered, 0))
        if sentences and (table := w.get("wording.weight")) is not None:  # The multilingual tagger reads only states.
            by_words = [table[:, codes].sum(axis=1) / len(codes) ** 0.5 for codes in map(word_codes, sentences)]
            logits = logits + np.stack(by_words, axis=1)
        return np.asarray(softmax(logits).mean(axis=0), np.float32)

    def _layer(self, name: str, values: Floats) -> Floats:
        return np.asarray(values @ self.weights[f"{name}.weight"].mT + self.weights[f"{name}.bias"][:, None])

    def _convolution(self, name: str, values: Floats) -> Floats:
        """Convolves along the sentences, so that each is read with its neighbours."""
        filters = self.weights[f"{name}.weight"]
        kernel = filters.shape[-1]
        windows = sliding_window_view(np.pad(values, ((0, 0), padding(kernel), (0, 0))), kernel, axis=1)
        products = windows.reshape(*values.shape[:2], -1) @ filters.reshape(*filters.shape[:2], -1).mT
        return np.asarray(products + self.weights[f"{name}.bias"][:, None])


def word_codes(sentence: str) -> Ints:
    """Returns the hashes of the words and pairs of words. A mean state blurs such cues as "we show that"."""
    return lexical_codes(sentence) % WORD_BUCKETS


def padding(kernel: int) -> tuple[int, int]:
    return kernel // 2, (kernel - 1) // 2


@cache
def shipped_tagger(encoder: str) -> AbstractMoveTagger | None:
    file = shipped_file("moves", encoder)
    return AbstractMoveTagger.from_bytes(file) if file else None


def tagger_inputs(states: Floats, mean: Floats, std: Floats) -> Floats:
    """Returns for each sentence its standardised states, and features of its position."""
    index = np.arange(len(states))[:, None]
    share = (index + 0.5) / len(states)
    waves = [np.cos(np.pi * share * frequency) for frequency in (1, 2, 3)]
    position = np.hstack([*waves, index == np.arange(_EDGE), index[::-1] == np.arange(_EDGE)])
    standard = standardised(states, mean, std)
    # What all of an abstract's sentences share is its topic, which says nothing of their moves.
    standard -= standard.sum(axis=0) / (len(states) + 3)
    # The position is scaled up, so that it counts among a thousand other inputs.
    return np.hstack([1.3 * standard, 4 * position], dtype=np.float32)

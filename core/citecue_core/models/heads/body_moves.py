"""Labels the sentences of a passage from their encoder states, their words and their position in the paper."""

import re
import zlib
from abc import ABC, abstractmethod
from collections.abc import Sequence
from functools import cache
from itertools import pairwise
from typing import ClassVar

import numpy as np

from citecue_core.arrays import Floats, Ints, softmax
from citecue_core.models.heads import WEIGHTS, Scheme, Tagger, shipped_file, standardised
from citecue_core.moves.attribution import is_borrowed, speaks_of_itself, speaks_of_others
from citecue_core.moves.labels import CoreScTag, Move, Tag
from citecue_core.moves.position import Section, SentencePosition
from citecue_core.text.words import UNSPACED

LEXICAL = "wording"  # The head that reads only words has this in place of an encoder's identity.
BUCKETS = 2**15
POSITION_DIMENSIONS = 32
_FILE_PREFIX = "zones"
_OWN_CLAIMS = np.array([move in (Move.OBJECTIVE, Move.RESULT, Move.CONCLUSION) for move in Move])
# Stop words stay: "was", "we" and "may" tell more about a move than the nouns do.
_TOKEN = re.compile(rf"[{UNSPACED}]|[^\W\d_{UNSPACED}]+|[\d%=<±°]")


class PassageTagger(Tagger, ABC):
    """Runs an ensemble of small networks, which read each sentence with its two neighbours.

    Each scheme of labels has a subclass, which turns the probabilities into tags.
    """

    scheme: ClassVar[Scheme]

    @abstractmethod
    def tag(
        self, sentences: Sequence[str], positions: Sequence[SentencePosition], states: Floats | None
    ) -> Sequence[Tag | CoreScTag]:
        """Returns a tag for each sentence. `states` may be None for a head that does not read them."""

    @property
    def reads_states(self) -> bool:
        return "mean" in self.weights

    def probabilities(
        self, sentences: Sequence[str], positions: Sequence[SentencePosition], states: Floats | None
    ) -> Floats:
        """Returns a row for each sentence, with the probability of each label."""
        w = self.weights
        inputs = position_inputs(sentences, positions)
        if states is not None and self.reads_states:
            inputs = np.hstack([standardised(states, w["mean"], w["spread"]), inputs])
        hidden = np.maximum(inputs @ w["projection.weight"].mT + w["projection.bias"][:, None], 0)
        padded = np.pad(hidden, ((0, 0), (1, 1), (0, 0)))
        with_neighbours = np.concatenate([hidden, padded[:, :-2], padded[:, 2:]], axis=-1)
        logits = (with_neighbours @ w["output.weight"].mT + w["output.bias"][:, None]).mean(axis=0)
        logits += [w["wording"][codes].sum(axis=0) / len(codes) ** 0.5 for codes in map(lexical_codes, sentences)]
        return softmax(logits)


class BodyMoveTagger(PassageTagger):
    scheme = Scheme.MOVES
    tag_format = "-chances"

    def tag(
        self, sentences: Sequence[str], positions: Sequence[SentencePosition], states: Floats | None
    ) -> tuple[Tag, ...]:
        """Returns each sentence's move. An aim, a result or a conclusion is background when it is someone else's."""
        probabilities = self.probabilities(sentences, positions, states)
        for row, sentence, position in zip(probabilities, sentences, positions, strict=True):
            if is_borrowed(sentence, position.cites):
                row[list(Move).index(Move.BACKGROUND)] += row[_OWN_CLAIMS].sum()
                row[_OWN_CLAIMS] = 0
        return tuple(map(Tag.of, probabilities.tolist()))


@cache
def shipped_body_move_tagger(encoder: str) -> BodyMoveTagger | None:
    """Returns the head for the encoder with this identity, or for `LEXICAL` the one that needs no encoder."""
    if encoder == LEXICAL:
        return BodyMoveTagger.from_bytes((WEIGHTS / f"{_FILE_PREFIX}-{LEXICAL}.safetensors").read_bytes())
    file = shipped_file(_FILE_PREFIX, encoder)
    return BodyMoveTagger.from_bytes(file) if file else None


def position_encoding(positions: Floats, dimensions: int) -> Floats:
    """Returns Wang and others' sentence-position embedding, for positions that run from 0 to 1."""
    angles = 1000 * positions[:, None] / 10000 ** (np.arange(0, dimensions, 2) / dimensions)
    return np.stack([np.sin(angles), np.cos(angles)], axis=-1).reshape(len(positions), -1).astype(np.float32)


def position_inputs(sentences: Sequence[str], positions: Sequence[SentencePosition]) -> Floats:
    """Returns for each sentence its position's encoding, and then flags for its headings and whose work it tells of."""
    flags = [
        [bool(named & section) for named in (position.heading, position.chapter) for section in map(int, Section)]
        + [position.cites, speaks_of_itself(sentence), speaks_of_others(sentence)]
        for sentence, position in zip(sentences, positions, strict=True)
    ]
    encoded = position_encoding(np.array([own.position for own in positions], np.float32), POSITION_DIMENSIONS)
    # The flags are scaled up, so that they count among a thousand other inputs.
    return np.hstack([encoded, 4 * np.array(flags)], dtype=np.float32)


def lexical_codes(sentence: str) -> Ints:
    """Returns the hashes of the sentence's words and pairs of words. All numbers count as one word."""
    words = ["^", *_TOKEN.findall(re.sub(r"\d+", "0", sentence.lower()))]
    grams = {*words, *map(" ".join, pairwise(words))}
    return np.array(sorted(zlib.crc32(gram.encode()) % BUCKETS for gram in grams), np.int64)

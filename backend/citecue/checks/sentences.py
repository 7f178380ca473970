"""Encodes the sentences that are judged, and finds the works that match each one best."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from citecue.catalogue.catalogue import Catalogue
from citecue.checks.cache import Budget, BudgetedCache
from citecue.drafts.sentences import DraftSentence
from citecue.ranking.scaling import best_rows
from citecue_core.arrays import Floats, Ints
from citecue_core.home import Home
from citecue_core.models.encoder import Encoder
from citecue_core.store.computed import remembered
from citecue_core.text.words import terms

_CLOSEST_WORKS = 10
_KEYWORD_WEIGHT, _TITLE_WEIGHT = 0.02, 0.2  # Each brings its score to the spread of a cosine.
_CACHED_SENTENCES = 16_384

# The key is the encoder's identity and the sentence, since an encoding holds for every edition of the index.
_ENCODINGS = BudgetedCache[tuple[str, str], tuple[Floats, Floats]](_CACHED_SENTENCES, batch=8)


@dataclass(frozen=True)
class EncodedSentences:
    """Holds what the encoder and the library make of some sentences. Each array has a row for each sentence."""

    sentences: Sequence[DraftSentence]
    vectors: Floats
    states: Floats
    closest: Ints  # Each sentence has the rows of the works that match it best.
    match_scores: Floats


def worth_judging(sentences: Iterable[DraftSentence]) -> list[DraftSentence]:
    return [sentence for sentence in sentences if sentence.is_statement or sentence.placed.keys]


def encode_sentences(
    catalogue: Catalogue, encoder: Encoder, sentences: Sequence[DraftSentence], budget: Budget, home: Home | None = None
) -> EncodedSentences | None:
    """Returns the sentences encoded, or None if the time ran out. With a `home`, the encodings are kept there.

    It takes the encoder itself and not the engine's `embed`, whose lock would make suggestions wait for a whole check.
    """

    def read(texts: list[str]) -> list[Floats]:
        return [np.concatenate([one.vector, one.states[0]]) for one in encoder.queries(texts)]

    def encode(batch: list[tuple[str, str]]) -> list[tuple[Floats, Floats]]:
        texts, width = [text for _, text in batch], encoder.info.dimensions
        joined = remembered(home, f"{identity} with states", texts, read) if home else read(texts)
        return [(one[:width].copy(), one[width:].astype(np.float16)) for one in joined]

    def match(batch: list[str]) -> list[tuple[Ints, Floats]]:
        return _closest_works(catalogue, batch, np.array([encoded[identity, text][0] for text in batch]))

    identity, texts = encoder.info.identity, [sentence.text for sentence in sentences]
    encoded = _ENCODINGS.values([(identity, text) for text in sorted(texts, key=len)], encode, budget)
    if not budget.is_finished:
        return None
    matched = catalogue.derived(_matches).values(texts, match, budget)
    if not budget.is_finished:
        return None
    rows = (encoded[identity, text] + matched[text] for text in texts)
    vectors, states, closest, match_scores = map(np.array, zip(*rows, strict=True))
    return EncodedSentences(sentences, vectors, states.astype(np.float32), closest, match_scores)


def _matches(_: Catalogue) -> BudgetedCache[str, tuple[Ints, Floats]]:
    return BudgetedCache(_CACHED_SENTENCES, batch=64)


def _closest_works(catalogue: Catalogue, texts: list[str], vectors: Floats) -> list[tuple[Ints, Floats]]:
    embeddings = catalogue.embeddings
    assert embeddings
    found = []
    for text, cosines in zip(texts, embeddings.whitened(vectors) @ embeddings.whitened_library.T, strict=True):
        words = terms(text)
        scores = cosines + _KEYWORD_WEIGHT * catalogue.keywords.scores(words)
        scores += _TITLE_WEIGHT * catalogue.title_keywords.share_within(words)
        rows = best_rows(scores + 2, _CLOSEST_WORKS)
        found.append((rows, scores[rows]))
    return found

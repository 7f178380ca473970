"""The sentence of a paper that best supports citing it."""

import numpy as np

from citecue.catalogue import Catalogue
from citecue.features.fields import Json
from citecue.ranking.query import Query
from citecue.structure import Corrections
from citecue_indexer.moves import Move
from citecue_indexer.text.words import terms

_KEYWORD_WEIGHT = 0.5
_BACKGROUND_PENALTY = 0.05  # a paper is cited for what it did, not for what it took as known


def evidence(catalogue: Catalogue, query: Query, row: int, corrections: Corrections) -> list[Json]:
    item = catalogue.works[row].best
    sentences = catalogue.structure(item, corrections)
    usable = [position for position, sentence in enumerate(sentences) if sentence.move != Move.OTHER]
    if not usable:
        return [{"text": item.title, "move": None, "source": "title"}]

    weights = catalogue.keywords.weights(terms(query.context.clause))
    shared = [sum(weights.get(term, 0) for term in set(terms(sentence.text))) for sentence in sentences]
    scores = _KEYWORD_WEIGHT * np.array(shared) / (sum(weights.values()) or 1)
    scores -= _BACKGROUND_PENALTY * np.array([sentence.move == Move.BACKGROUND for sentence in sentences])
    if catalogue.space and query.vectors is not None and catalogue.embedding(item):
        vectors, _ = catalogue.space.sentences(np.array([row]))
        scores += vectors @ catalogue.space.for_sentences(query.vectors[:2].mean(axis=0))
    best = sentences[max(usable, key=scores.__getitem__)]
    return [{"text": best.text, "move": best.move, "source": "abstract"}]

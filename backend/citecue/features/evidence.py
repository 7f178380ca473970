"""The sentence of a paper that best supports citing it."""

import numpy as np

from citecue.catalogue import Catalogue
from citecue.features.fields import Json
from citecue.ranking.query import Query
from citecue_indexer.moves import Move
from citecue_indexer.text.abstracts import abstract_sentences
from citecue_indexer.text.words import terms

_KEYWORD_WEIGHT = 0.5


def evidence(catalogue: Catalogue, query: Query, row: int) -> list[Json]:
    item = catalogue.works[row].best
    sentences = abstract_sentences(item.abstract)
    usable = [position for position, sentence in enumerate(sentences) if sentence.allowed != {Move.OTHER}]
    if not usable:
        return [{"text": item.title, "move": None, "source": "title"}]

    weights = catalogue.keywords.weights(terms(query.context.clause))
    shared = [sum(weights.get(term, 0) for term in set(terms(sentence.text))) for sentence in sentences]
    scores = _KEYWORD_WEIGHT * np.array(shared) / (sum(weights.values()) or 1)
    if catalogue.space and query.vectors is not None and catalogue.embedding(item):
        vectors, _ = catalogue.space.sentences(np.array([row]))
        scores += vectors @ catalogue.space.centred(query.vectors[:2].mean(axis=0))
    best = max(usable, key=scores.__getitem__)
    return [{"text": sentences[best].text, "move": None, "source": "abstract"}]

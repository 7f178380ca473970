"""Searching the full texts, notes and highlights."""

from typing import NamedTuple

from citecue.engine import Engine
from citecue.features.fields import Json
from citecue.features.quotes import passage_quote
from citecue.ranking.scaling import best_rows
from citecue_indexer.arrays import Floats, Mask
from citecue_indexer.text.words import phrase_terms, terms

_PASSAGES_A_PLACE = 3
# These put a score on the scale of the abstracts' sentences.
_KEYWORD_WEIGHT = 0.7
_COSINE_OF_SAME_WORDS = 0.6  # stands in for a passage that has no vector
_WEAKEST = 0.55


class Hit(NamedTuple):
    score: float
    quote: Json


def search_passages(engine: Engine, query: str, vector: Floats | None, allowed: Mask, limit: int) -> dict[int, Hit]:
    """The best sentence of each work that has a good one."""
    catalogue, index = engine.catalogue, engine.catalogue.passages
    matches = index.matches(terms(query), vector, allowed)
    best = [best_rows(scores, _PASSAGES_A_PLACE * limit) for scores in (matches.keywords, matches.cosines)]
    chosen = {int(index.ids[i]): i for rows in best for i in rows}
    overlap = catalogue.sentences.keywords.overlap_with(phrase_terms(query), phrase_terms)

    hits: dict[int, Hit] = {}
    for id, passage in engine.passage_texts(chosen).items():
        sentence, row = max(passage.sentences, key=overlap), int(index.owners[chosen[id]])
        shared = overlap(sentence)
        score = _KEYWORD_WEIGHT * shared + max(float(matches.cosines[chosen[id]]), _COSINE_OF_SAME_WORDS * shared)
        if score > (hits[row].score if row in hits else _WEAKEST):
            hits[row] = Hit(score, passage_quote(catalogue, passage, sentence))
    return hits

"""Searches the full texts, notes and highlights."""

import re
from collections import defaultdict

from citecue.catalogue.catalogue import Catalogue
from citecue.engine import Engine
from citecue.features.search.found import FoundSentence
from citecue.ranking.scaling import best_rows
from citecue_core.arrays import Floats, Mask
from citecue_core.moves.tagged import LabelFilter, passage_sentences
from citecue_core.text.words import fold, phrase_terms, terms

_PASSAGES_PER_RESULT = 3
_FEWEST_PASSAGES = 60  # The best of them may match only in sentences of other moves.
# These put a score on the scale of the abstracts' sentences.
_KEYWORD_WEIGHT = 0.7
_COSINE_OF_SAME_WORDS = 0.6  # It stands in for the cosine of a passage that has no vector.
_LOWEST_SCORE = 0.55
_NOT_LETTERS = re.compile(r"\W+")


def search_passages(
    engine: Engine, query: str, vector: Floats | None, works: Mask, limit: int, labels: LabelFilter | None
) -> dict[int, list[FoundSentence]]:
    """Returns, by work, the best sentence of each passage that has a good one. With no `labels`, notes count too."""
    catalogue, index = engine.catalogue, engine.catalogue.passages
    among = catalogue.passage_moves.holding(labels) if labels else None
    matches = index.matches(terms(query), vector, works, among)
    count = max(_FEWEST_PASSAGES, _PASSAGES_PER_RESULT * limit)
    chosen = {int(index.ids[i]): i for scores in (matches.keywords, matches.cosines) for i in best_rows(scores, count)}
    overlap = catalogue.sentences.keywords.overlap_with(phrase_terms(query), phrase_terms)

    found: dict[int, dict[str, FoundSentence]] = defaultdict(dict)
    for id, passage in engine.passage_texts(chosen).items():
        overlaps = {sentence: overlap(sentence.text) for sentence in passage_sentences(passage)}
        if not (usable := [sentence for sentence in overlaps if not labels or labels.accepts(sentence)]):
            continue
        sentence, row = max(usable, key=overlaps.__getitem__), int(index.owners[chosen[id]])
        shared, most = overlaps[sentence], max(overlaps.values())
        # The vector is the whole passage's, and may owe its match to a neighbour, such as a cited finding.
        cosine = float(matches.cosines[chosen[id]]) * (shared / most if most else 1)
        score = _KEYWORD_WEIGHT * shared + max(cosine, _COSINE_OF_SAME_WORDS * shared)
        text = normalised(sentence.text)
        if score <= _LOWEST_SCORE or (passage.moves and text in normalised_abstract(catalogue, row)):
            continue
        if text not in found[row] or score > found[row][text].score:
            found[row][text] = FoundSentence(sentence, passage, score)
    return {row: list(own.values()) for row, own in found.items()}


def normalised_abstract(catalogue: Catalogue, row: int) -> set[str]:
    """Returns the normalised sentences of a work's abstract.

    A PDF repeats them, and is not quoted for them: the abstract's own moves, with the user's corrections, count.
    """
    return {normalised(sentence.text) for sentence in catalogue.abstracts.tagged(catalogue.works[row].best)}


def normalised(text: str) -> str:
    """Returns only the folded letters and digits, so that two printings of a sentence are equal."""
    return _NOT_LETTERS.sub("", fold(text))

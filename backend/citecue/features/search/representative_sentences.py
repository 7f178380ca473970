"""Picks the few sentences that stand for each move of a full text, for a search with no query."""

import re
from collections import defaultdict
from collections.abc import Sequence
from itertools import islice

import numpy as np

from citecue.engine import Engine
from citecue.features.search.found import FoundSentence
from citecue.retrieval.repeats import normalised, normalised_abstract
from citecue_core.moves.passages import PassageText
from citecue_core.moves.tagged import LabelFilter, passage_sentences

_SENTENCES_PER_CELL = 3
_PASSAGES_PER_CELL = 8  # Only these are read, since a book has thousands.
_LEAST_CONFIDENCE = 0.5
_SENTENCE_CHARACTERS = range(20, 401)  # The rest are mostly scraps of tables and formulas.
_SHARE_OF_LETTERS = 0.6
# "Fig. 2 shows the gains" is a sure result that tells nothing, unlike "Fig. 2 shows that…".
_SIGNPOST = re.compile(
    r"^(?:\w+, )?(?:fig(?:ure)?s?\.?|tables?) ?[\dIVX]+(?!.*\bthat\b)|"
    r"\b(?:is|are) (?:shown|presented|given|listed|summari[sz]ed) in (?:fig|table)",
    re.IGNORECASE,
)


def representative_sentences(
    engine: Engine, rows: Sequence[int], labels: LabelFilter
) -> dict[int, list[FoundSentence]]:
    """Returns each work's sentences, column by column, and within a column in the order of its text."""
    catalogue = engine.catalogue
    works = np.isin(np.arange(len(catalogue.works)), rows)
    found: dict[int, list[FoundSentence]] = defaultdict(list)
    for column in labels.columns:
        passages: dict[int, list[PassageText]] = defaultdict(list)
        ids = catalogue.passage_moves.richest(column, works, _PASSAGES_PER_CELL)
        for _, passage in sorted(engine.passage_texts(ids.tolist()).items()):
            if (row := catalogue.works.row(passage.item)) is not None:
                passages[row].append(passage)
        for row, own in passages.items():
            found[row] += _most_confident(own, column, normalised_abstract(catalogue, row))
    return found


def _most_confident(passages: list[PassageText], column: LabelFilter, seen: set[str]) -> list[FoundSentence]:
    """Returns the sentences that most surely belong in the column. It skips those in `seen`, and adds to that set."""
    fitting = [
        (sentence, passage)
        for passage in passages
        for sentence in passage_sentences(passage)
        if column.accepts(sentence) and (column.coresc or (sentence.confidence or 0) >= _LEAST_CONFIDENCE)
    ]

    def is_new_prose(place: int) -> bool:
        text = fitting[place][0].text
        letters = normalised(text)
        if (
            letters in seen
            or len(text) not in _SENTENCE_CHARACTERS
            or sum(map(str.isalpha, text)) < _SHARE_OF_LETTERS * len(text)
        ):
            return False
        seen.add(letters)
        return True

    def confidence(place: int) -> float:
        sentence, passage = fitting[place]
        if column.coresc:
            return passage.coresc[passage.sentences.index(sentence.text)].confidence
        return sentence.confidence or 0

    ranked = sorted(
        range(len(fitting)), key=lambda place: (bool(_SIGNPOST.search(fitting[place][0].text)), -confidence(place))
    )
    return [
        FoundSentence(*fitting[place]) for place in sorted(islice(filter(is_new_prose, ranked), _SENTENCES_PER_CELL))
    ]

"""Clears a citation that fits its work's abstract badly, if other text shows that the work is on the topic."""

from collections.abc import Sequence

import numpy as np

from citecue.catalogue.catalogue import Catalogue
from citecue.catalogue.citations import CitationIndex
from citecue_core.arrays import Floats

_SHARED_WORDS, _SHARED_MEANING = 0.6, 0.45  # These are well above what some passage of any paper reaches by chance.
_WORDS_ANYWHERE = 0.55  # Few papers have this share of a sentence's words by chance, even in their whole text.


def is_vouched_for(catalogue: Catalogue, index: CitationIndex, row: int, words: Sequence[str], vector: Floats) -> bool:
    """Tells whether the work's full text, or a sentence that cites it, says what its abstract may leave out."""
    alone = np.arange(len(catalogue.works)) == row
    passages = catalogue.passages.matches(words, vector, alone)
    citing, excerpts = index.by_sentence @ alone > 0, index.sentences.excerpts
    overlaps = np.concatenate([passages.overlaps, excerpts.overlaps(words) * citing])
    cosines = np.concatenate([passages.cosines, excerpts.cosines(vector, citing)])
    if (overlaps >= _SHARED_WORDS).any() or (cosines >= _SHARED_MEANING).any():
        return True
    return bool(passages.overlaps.any()) and _share_anywhere(catalogue, row, words) >= _WORDS_ANYWHERE


def _share_anywhere(catalogue: Catalogue, row: int, words: Sequence[str]) -> float:
    """Returns the share of the words' idf that any of the work's passages holds."""
    keywords, own = catalogue.passages.keywords, catalogue.passages.owners == row
    idf = keywords.idf(word for word in words if not word.isdigit())
    held = sum(weight for word, weight in idf.items() if keywords.matched_idf([word])[own].any())
    return held / (sum(idf.values()) or 1)

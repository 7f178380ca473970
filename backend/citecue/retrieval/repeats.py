"""Recognises the sentences of an abstract where a full text prints them again."""

import re

from citecue.catalogue.catalogue import Catalogue
from citecue_core.text.words import fold

_NOT_LETTERS = re.compile(r"\W+")


def normalised_abstract(catalogue: Catalogue, row: int) -> set[str]:
    """Returns the normalised sentences of a work's abstract.

    A PDF repeats them, and is not quoted for them: the abstract's own moves, with the user's corrections, count.
    """
    return {normalised(sentence.text) for sentence in catalogue.abstracts.tagged(catalogue.works[row].best)}


def normalised(text: str) -> str:
    """Returns only the folded letters and digits, so that two printings of a sentence are equal."""
    return _NOT_LETTERS.sub("", fold(text))

"""Finds the things that a sentence names: people, methods, data sets, genes and the like."""

import re

from citecue_core.text.language import is_other_than_english
from citecue_core.text.words import UNSPACED, terms

_WORD = re.compile(rf"[^\W_{UNSPACED}]{{2,}}")
_OPENS_SENTENCE = re.compile(r"(?:^|[.!?:] )[\W\d]*\Z")
_LONGEST_OPENING_CHARACTERS = 12
_PLURAL_ACRONYM = re.compile(r"\b([A-Z]{2,})s\b")


def name_terms(text: str) -> list[str]:
    """Returns the text's terms. The stemmer leaves "CRFs" as it is, so such a plural is taken off first."""
    return terms(_PLURAL_ACRONYM.sub(r"\1", text))


def names_in(sentence: str) -> dict[str, str]:
    """Returns each named thing as it is written, under its term.

    A word that is only capitalised counts in English alone, since German capitalises every noun.
    """
    words = list(_WORD.finditer(sentence))
    has_small_words = any(word[0].islower() and len(word[0]) > 3 for word in words)
    trusts_capitals = has_small_words and not is_other_than_english(sentence)
    found: dict[str, str] = {}
    for word in words:
        before = sentence[max(0, word.start() - _LONGEST_OPENING_CHARACTERS) : word.start()]
        is_capitalised = trusts_capitals and word[0][0].isupper() and not _OPENS_SENTENCE.search(before)
        if is_capitalised or is_coined(word[0]):
            found |= dict.fromkeys(name_terms(word[0]), word[0])
    return found


def is_coined(word: str) -> bool:
    """Tells whether the spelling alone makes the word a name, as in "BLEU", "WordNet" or "p53"."""
    return word[0].isalpha() and any(letter.isupper() or letter.isdigit() for letter in word[1:])

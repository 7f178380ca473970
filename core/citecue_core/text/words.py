"""Folds and compares words, and turns text into the terms that keyword search counts.

The terms are English stems, and pairs of characters in Chinese and Japanese.
"""

import re
import threading
import unicodedata
from functools import lru_cache
from itertools import pairwise

import Stemmer

from citecue_core.text.language import stop_words

UNSPACED = "\u3040-\u30ff\u3400-\u4dbf\u4e00-\u9fff"
_TOKEN = re.compile(rf"([{UNSPACED}]+)|([^\W_{UNSPACED}]{{2,}})")
_ACCENTS = re.compile("[\u0300-\u036f]")
_NEGATION = re.compile(r"\b(?:no|not|neither|nor|never|none|without)\b|n['’]t\b", re.IGNORECASE)
_STOP_WORDS = stop_words("english") | {"et", "al", "also", "however", "may"}
_OPPOSITES = ({"macro", "micro"}, {"inter", "intra"}, {"endo", "ecto"})
_STEMMER = Stemmer.Stemmer("english")
_STEMMER_LOCK = threading.Lock()  # A stemmer keeps state, so threads must take turns.


def fold(text: str) -> str:
    """Returns the text without case, accents or full-width forms."""
    if text.isascii():
        return text.lower()
    return unicodedata.normalize("NFC", _ACCENTS.sub("", unicodedata.normalize("NFKD", text))).casefold()


def folded_letters(text: str) -> str:
    """Returns only the folded letters and digits, so that two printings of a sentence are equal."""
    return "".join(filter(str.isalnum, fold(text)))


def terms(text: str) -> list[str]:
    """Returns the text's terms in order, without English stop words."""
    found: list[str] = []
    for run, word in _TOKEN.findall(fold(text)):
        if run:
            found += [run[i : i + 2] for i in range(max(1, len(run) - 1))]
        elif word not in _STOP_WORDS:
            found.append(_stem(word))
    return found


def phrase_terms(text: str) -> list[str]:
    """Returns the terms, with pairs of neighbours and a term for negation, so that "no effect" is not "effect"."""
    words = terms(_NEGATION.sub(" negated ", text))
    return words + [f"{one} {other}" for one, other in pairwise(words) if one.isascii()]


def is_typo(one: str, other: str) -> bool:
    """Tells whether one letter is added, changed or swapped.

    A changed first letter, as in "cats" for "rats", is no typo.
    """
    start = next((at for at, letter in enumerate(one) if letter != other[at : at + 1]), len(one))
    mine, theirs = one[start:], other[start:]
    if mine == theirs or any({one[:size], other[:size]} in _OPPOSITES for size in (4, 5)):
        return False
    is_swap = mine[:2] == theirs[1::-1] and mine[2:] == theirs[2:]
    return is_swap or (start > 0 and (mine[1:] in (theirs, theirs[1:]) or mine == theirs[1:]))


def is_sure_typo(one: str, other: str) -> bool:
    """Tells whether it is a typo in a long word. A short one may well be another word, as "Wang" and "Wong" are."""
    return min(len(one), len(other)) >= 5 and is_typo(one, other)


@lru_cache(maxsize=50_000)
def _stem(word: str) -> str:
    with _STEMMER_LOCK:
        return str(_STEMMER.stemWord(word))

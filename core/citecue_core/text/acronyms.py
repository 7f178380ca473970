"""Finds the acronyms that a text defines, as in "support vector machines (SVMs)" or "SVM (support vector machine)"."""

import re
from collections.abc import Iterator

_BRACKET = re.compile(r"\(([^()\n]{2,80})\)")
_ACRONYM = re.compile(r"(?=[\w-]*[A-Z][\w-]*[A-Z\d])[A-Za-z][A-Za-z\d-]{1,9}")
_WORD = re.compile(r"[^\W_]+")
_END_OF_CLAUSE = re.compile(r"[.;:()\[\]] ")
_REACH_CHARACTERS = 120
_SPARE_WORDS = 2  # A long form may have this many words that give no letter, such as "of".


def definitions(text: str) -> Iterator[tuple[str, str]]:
    """Yields each acronym, in the singular, with its long form as it is written."""
    for bracket in _BRACKET.finditer(text):
        before = _END_OF_CLAUSE.split(text[max(0, bracket.start() - _REACH_CHARACTERS) : bracket.start()])[-1].strip()
        inside = re.split(r"[,;]", bracket[1])[0].strip()
        last_word = before.rpartition(" ")[2]
        if _ACRONYM.fullmatch(inside) and (long_form := _spelling_out(singular(inside), before)):
            yield singular(inside), long_form
        elif _ACRONYM.fullmatch(last_word) and _spelling_out(singular(last_word), inside) == inside:
            yield singular(last_word), inside


def singular(word: str) -> str:
    """Returns "CRF" for "CRFs", which the stemmer would leave as it is."""
    return word[:-1] if word.endswith("s") and word[-2:-1].isupper() and len(word) > 2 else word


def _spelling_out(acronym: str, text: str) -> str | None:
    """Returns the end of the text that spells out the acronym. Its words' first letters are tried first."""
    letters = [letter for letter in acronym.lower() if letter.isalnum()]
    words = list(_WORD.finditer(text))[-len(letters) - _SPARE_WORDS :]
    endings = [words[start:] for start in reversed(range(len(words))) if words[start][0].lower()[0] == letters[0]]
    by_initials = (ending for ending in endings if _has_in_order("".join(word[0][0] for word in ending), letters))
    by_letters = (ending for ending in endings if _has_in_order("".join(word[0] for word in ending), letters))
    if not (found := next(by_initials, None) or next(by_letters, None)):
        return None
    long_form = text[found[0].start() :]
    return long_form if len(long_form) > 2 * len(letters) and acronym not in long_form else None


def _has_in_order(text: str, letters: list[str]) -> bool:
    rest = iter(text.lower())
    return all(letter in rest for letter in letters)

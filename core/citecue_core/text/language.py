"""Holds each language's stop words, and tells whether a text is English, which decides the choice of encoder."""

import re
import tomllib
from pathlib import Path

_LISTS = tomllib.loads(Path(__file__).with_name("stop_words.toml").read_text("utf-8"))


def stop_words(*languages: str) -> frozenset[str]:
    """Returns the commonest small words of these languages, which are named as in stop_words.toml."""
    return frozenset(word for language in languages for word in _LISTS[language].split())


def all_stop_words() -> frozenset[str]:
    return stop_words(*_LISTS)


_ENGLISH = stop_words("english")
_ALSO_IN_ENGLISH_PAPERS = {"et", "al", "von", "van", "via", "per", "era", "non", "men", "war", "pro"}
_OTHER_LATIN = all_stop_words() - _ENGLISH - _ALSO_IN_ENGLISH_PAPERS
_WORD = re.compile(r"[^\W\d_]+")
# A lone Greek letter is maths, not Greek.
_OTHER_SCRIPT = re.compile(r"[^\W\d_\u0000-\u024f\u1e00-\u1eff]{2,}")


def is_other_than_english(text: str) -> bool:
    words = _WORD.findall(text)
    if sum(map(len, _OTHER_SCRIPT.findall(text))) > 0.25 * sum(map(len, words)):
        return True
    english = sum(word.lower() in _ENGLISH for word in words)
    other = sum(word.lower() in _OTHER_LATIN for word in words if not word.isupper())
    accented = sum(not word.isascii() for word in words if word.islower() and len(word) > 2)
    return other + accented >= max(2, 1.5 * english)

"""Whether two names can mean one journal, meeting or publisher."""

import re

from citecue_indexer.text.words import fold

_LITTLE_WORDS = frozenset("and de der des for fur in la of on the und".split())
_FILLERS = frozenset(
    "annual books co company conf conference inc international ltd meeting press proc proceedings publications "
    "publishers publishing univ university verlag".split()
)
_ASIDE = re.compile(r"\s*[:(].*")
_ACRONYM = re.compile(r"\b[A-Z]{2,}(?![A-Za-z])")


def is_same_journal(one: str, other: str) -> bool:
    """Tells whether one abbreviates the other. "Nature" is not "Nature Physics"."""
    if _abbreviates(_words(one), _words(other)) or _is_acronym(one, other) or _is_acronym(other, one):
        return True
    # Two that both have a subtitle may be sections of one journal.
    return _words(_ASIDE.sub("", one)) == _words(other) or _words(one) == _words(_ASIDE.sub("", other))


def is_same_body(one: str, other: str) -> bool:
    """The names of meetings and publishers are written far more freely than those of journals."""
    if is_same_journal(one, other) or {*_ACRONYM.findall(one)} & {*_ACRONYM.findall(other)} - {"ACM", "IEEE"}:
        return True
    mine, theirs = ({word for word in _words(name) if word.isalpha()} - _FILLERS for name in (one, other))
    return bool(mine and theirs) and (mine <= theirs or theirs <= mine)


def _words(name: str) -> list[str]:
    return [word for word in re.findall(r"[^\W_]+", fold(name)) if word not in _LITTLE_WORDS]


def _abbreviates(one: list[str], other: list[str]) -> bool:
    def is_short_for(short: str, long: str) -> bool:
        is_contraction = short[0] == long[0] and short[-1] == long[-1] and _is_within(short, long)  # As in "Natl".
        return short == long or (short.isascii() and short.isalpha() and (long.startswith(short) or is_contraction))

    pairs = (sorted(pair, key=len) for pair in zip(one, other, strict=False))
    return "".join(one) == "".join(other) or (len(one) == len(other) and all(is_short_for(*pair) for pair in pairs))


def _is_acronym(short: str, long: str) -> bool:
    words = [word for word in _words(short) if word.isalpha() and word not in _FILLERS]
    if len(words) != 1 or len(words[0]) < 3 or words[0].upper() not in short:
        return False
    return _is_within(words[0], "".join(word[0] for word in _words(long)))


def _is_within(letters: str, text: str) -> bool:
    rest = iter(text)
    return all(letter in rest for letter in letters)

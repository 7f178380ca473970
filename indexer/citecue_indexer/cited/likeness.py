"""Compares two descriptions of works, of which each is a reference or a library's record."""

import re
from difflib import SequenceMatcher
from functools import cached_property, lru_cache

from citecue_core.library.cited_works import ParsedReference
from citecue_core.text.words import is_sure_typo
from citecue_indexer.pdf.characters import HAN
from citecue_indexer.pdf.references.authors import folded, letters, surname_key

_WORD = re.compile(rf"[{HAN}]|\d+|[^\W\d_{HAN}]+")
_SUBTITLE = re.compile(r"[:：?—(]| [–-] |\. ")
_SMALL_WORDS = frozenset("a an the of for in on to and with".split())
_LIGATURE = re.compile("ff[il]?|f[il]")
_NUMERALS = dict(zip("i ii iii iv v vi vii viii ix x".split(), map(str, range(1, 11)), strict=True))
_PART = re.compile(r"\b(?:part|vol|volume|teil|study) (?:(?P<letter>[a-e])|(?P<word>one|two|three))\b")
_NOTICES = frozenset(
    "erratum errata corrigendum correction retraction addendum reply comment comments response rejoinder "
    "supplement supplementary revisited".split()
)
_DISTINCTIVE_BYTES = 25
_END_LETTERS = 10
_LETTERS_PER_SLIP = 18

_surname_key = lru_cache(maxsize=2**16)(surname_key)


class Description:
    """Holds a parsed reference in the forms in which it is compared."""

    def __init__(self, parsed: ParsedReference) -> None:
        self.parsed = parsed
        self.title = letters(parsed.title)
        self.name = _surname_key(parsed.authors[0].partition(", ")[0]) if parsed.authors else ""

    @property
    def is_distinctive(self) -> bool:
        return len(self.title.encode()) >= _DISTINCTIVE_BYTES

    @property
    def ends(self) -> tuple[str, ...]:
        """Returns the two ends of the title, of which a slip leaves one whole."""
        return (self.title[:_END_LETTERS], self.title[-_END_LETTERS:]) if self.title else ()

    @cached_property
    def names(self) -> frozenset[str]:
        """Returns the surnames, and the first author's given name, since styles disagree on which is which."""
        family, _, given = "".join(self.parsed.authors[:1]).partition(", ")
        others = [name for name in (letters(given), letters(family + given)) if len(name.encode()) > 2]
        return frozenset(filter(None, (*map(_surname_key, self.parsed.surnames), *others)))

    @cached_property
    def words(self) -> list[str]:
        return [_NUMERALS.get(word, word) for word in _WORD.findall(folded(self.parsed.title))]

    @cached_property
    def main_title(self) -> str:
        return letters(_SUBTITLE.split(self.parsed.title, maxsplit=1)[0])

    @cached_property
    def marks(self) -> frozenset[str]:
        """Returns what sets a work apart from another of nearly its title: numbers, and words such as "erratum"."""
        parts = (part["letter"] or part["word"] for part in _PART.finditer(" ".join(self.words)))
        return frozenset((*parts, *(word for word in self.words if word.isdecimal() or word in _NOTICES)))

    def years_from(self, other: "Description") -> int:
        return abs(self.parsed.year - other.parsed.year) if self.parsed.year and other.parsed.year else 0

    def shares_an_author(self, other: "Description") -> bool:
        return self.name in other.names or other.name in self.names or is_sure_typo(self.name, other.name)

    def has_place_of(self, other: "Description") -> bool:
        """Tells whether the two start on the same page of a volume with the same number."""
        mine, theirs = self.parsed, other.parsed
        return bool(mine.page) and (mine.volume, mine.page) == (theirs.volume, theirs.page)

    def shared_words(self, other: "Description") -> float:
        """Returns the share of the longer title's words that the other has too."""
        mine, theirs = ({word[:6] for word in one.words if word not in _SMALL_WORDS} for one in (self, other))
        return len(mine & theirs) / max(1, len(mine), len(theirs))

    def has_title_of(self, other: "Description") -> bool:
        """Tells whether the titles differ by no more than slips that leave the meaning alone."""
        if self.title == other.title:
            return bool(self.title)
        allowed = min(len(self.title), len(other.title)) // _LETTERS_PER_SLIP
        if abs(len(self.title) - len(other.title)) > 3 * allowed or self.shared_words(other) < 0.4:
            return False
        steps = SequenceMatcher(None, self.words, other.words, autojunk=False).get_opcodes()
        changes = [(self.words[a:b], other.words[c:d]) for step, a, b, c, d in steps if step != "equal"]
        slips = [(mine, theirs) for mine, theirs in changes if "".join(mine) != "".join(theirs)]
        return len(slips) <= allowed and self.marks == other.marks and all(_is_slip(*slip) for slip in slips)

    def lacks_subtitle_of(self, other: "Description") -> bool:
        return bool(self.title) and self.title == other.main_title and self.marks == other.marks


def _is_slip(mine: list[str], theirs: list[str]) -> bool:
    one, other = ("".join(word for word in words if word not in _SMALL_WORDS) for words in (mine, theirs))
    is_plural = one.removesuffix("s") == other.removesuffix("s")
    return is_plural or _LIGATURE.sub("", one) == _LIGATURE.sub("", other) or is_sure_typo(one, other)

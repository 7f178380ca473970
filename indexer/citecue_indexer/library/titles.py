"""How two titles relate, once case, accents and punctuation are set aside."""

import re
from dataclasses import dataclass
from difflib import SequenceMatcher
from functools import cached_property

from citecue_indexer.text.words import UNSPACED, fold

_DISTINCTIVE = 25  # Bytes of UTF-8, so that a Chinese character counts as three letters.
_FEWEST_OPENING_WORDS = 4
_RESPELT = 0.8
_MOSTLY_KEPT = 0.5
_WORD = re.compile(rf"[{UNSPACED}]|[^\W_{UNSPACED}]+[+#]*")
_NOT_LETTERS = re.compile(r"[^\w+#]|_")
# These are a publisher's stamp on a retracted paper, pandoc's markup, and apostrophes, some of which count as letters.
_NOT_THE_TITLE = re.compile(r"^(?:retracted|withdrawn)(?: article)?\s*:|\{\.(?:nocase|smallcaps)\}|['’ʼʻ]")
_SUBTITLE = re.compile(r"[:：?!(\[—]|\.\s|\s[-–]+\s")
_NUMBER = re.compile(
    r".*[\d+#].*|[ivx]+|one|two|three|four|five|first|second|third|fourth|fifth|[一二三四五六七八九十上中下续]"
    r"|part|vol|volume|edition|teil|band|tome"
)
_ABOUT_ANOTHER = frozenset(
    "addendum appendix berichtigung comment commentary comments correction corrections corrigendum discussion errata "
    "erratum rejoinder reply response retraction revisited sequel supplement supplemental supplementary update".split()
)
_GENERIC_WORDS = _ABOUT_ANOTHER | frozenset(
    "a abstract abstracts acknowledgements acknowledgments afterword an and author authors back book books chief "
    "closing concluding conclusion conclusions correspondence editor editorial editors einfuhrung einleitung epilogue "
    "foreword from front general guest in index introduccion introduction introductory issue letter letters matter "
    "memoriam message news note notes obituary opening overview preface president presidents prologo prologue "
    "remarks report review reviews special summary the this to untitled vorwort "
    "前 言 序 绪 论 引 导 编 者 按 卷 首 语 后 记".split()
)
_LITTLE_WORDS = frozenset("a an the".split())


def title_letters(title: str) -> str:
    """Returns what two spellings of one title share. It keeps the difference between C++ and C#."""
    joined = _folded(title).replace(" ", "")
    return joined if joined.isalnum() else _NOT_LETTERS.sub("", joined)


@dataclass(frozen=True)
class Title:
    text: str

    @cached_property
    def letters(self) -> str:
        return title_letters(self.text)

    @cached_property
    def words(self) -> list[str]:
        return _words(self.text)

    @property
    def is_generic(self) -> bool:
        """One author can write many an "Editorial" or "Introduction" in a year."""
        return _GENERIC_WORDS.issuperset(self.words)

    @property
    def is_distinctive(self) -> bool:
        return len(self.letters.encode()) >= _DISTINCTIVE and not self.is_generic

    def is_variant_of(self, other: "Title") -> bool:
        """Tells whether they differ only by a slip of the keyboard, or by a subtitle that one leaves out."""
        if self.names_another_work(other):
            return False
        if self._has_as_main(other) or other._has_as_main(self):
            return True
        if len(self.words) != len(other.words):
            return False
        changed = [(one, two) for one, two in zip(self.words, other.words, strict=True) if one != two]
        return len(changed) <= 2 and all(is_typo(*pair) for pair in changed)

    def is_cut_from(self, other: "Title") -> bool:
        """Tells whether it is the other's opening words, as a title that was cut short is."""
        is_opening = len(self.words) >= _FEWEST_OPENING_WORDS and self.words == other.words[: len(self.words)]
        return is_opening and not self.names_another_work(other)

    def names_another_work(self, other: "Title") -> bool:
        """Tells whether a word that only one has marks a part, a year, an erratum or a reply."""
        return any(word in _ABOUT_ANOTHER or _NUMBER.fullmatch(word) for word in {*self.words} ^ {*other.words})

    def mends(self, old: "Title") -> bool:
        """Tells whether it only respells, adds or drops words. A title with another word for one is another work's."""
        changes = SequenceMatcher(None, old.words[:100], self.words[:100], autojunk=False)
        replaced = (
            ("".join(old.words[start:end]), "".join(self.words[new_start:new_end]))
            for kind, start, end, new_start, new_end in changes.get_opcodes()
            if kind == "replace"
        )
        is_respelt = all(SequenceMatcher(None, *both).ratio() >= _RESPELT for both in replaced)
        return is_respelt and changes.ratio() >= _MOSTLY_KEPT

    def _has_as_main(self, other: "Title") -> bool:
        cuts = list(_SUBTITLE.finditer(self.text))[:3]
        return any(_words(self.text[: cut.start()]) == other.words for cut in cuts)


def is_typo(one: str, other: str) -> bool:
    """Tells whether one letter is added, changed or swapped. A change at the start makes "micro" of "macro"."""
    start = next((at for at, letter in enumerate(one) if letter != other[at : at + 1]), len(one))
    if start < 2 or min(len(one), len(other)) < 4:
        return False
    one, other = one[start:], other[start:]
    is_swap = one[:2] == other[1::-1] and one[2:] == other[2:]
    return is_swap or one[1:] in (other, other[1:]) or one == other[1:]


def _words(text: str) -> list[str]:
    words = _WORD.findall(_folded(text))
    # A last "A" is a part's letter, and not an article.
    return [word for word in words[:-1] if word not in _LITTLE_WORDS] + words[-1:]


def _folded(title: str) -> str:
    return _NOT_THE_TITLE.sub("", fold(title)).replace("&", " and ")

"""Turns a paper's citation into the text that a writer might have on each side of the cursor."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from citecue_core.library.citations import OUTSIDE, CitingSentence
from citecue_core.text.authors import Cue, NamedAuthor, named_authors
from citecue_core.text.words import fold

_CURSOR = "\0"
_YEAR = re.compile(r",? ?\(?\b\d{4}[a-z]?\)?")


class Marked(NamedTuple):
    """Holds a sentence, which has no marks but keeps "Alder (2005) showed", with what it cites at each offset."""

    text: str
    marks: tuple[tuple[int, frozenset[str]], ...]


@dataclass(frozen=True)
class Citing:
    paper: str
    earlier: tuple[Marked, ...]  # These come before the sentence in its passage.
    sentence: Marked
    offset: int
    cited: frozenset[str]  # It cites the library's papers with these citekeys, and the other works with these keys.

    def alone(self) -> tuple[str, str]:
        """Returns the sentence with no citation and no author's name."""

        def renamed(named: NamedAuthor, written: str) -> str:
            is_dated = named.year and not named.surnames[0].isupper()  # "ACE 2003" is a data set.
            is_cited = named.cue == Cue.CITATION or (named.end == self.offset and named.cue == Cue.PERSON)
            return "" if is_dated or is_cited else written

        return _halves(_written(Marked(self.sentence.text, ()), self.offset, renamed, ""))

    def in_draft(self, key: str, author: str, keeps_name: bool) -> tuple[str, str]:
        """Returns the passage up to the sentence's end, which cites the library's works by key, except for this one.

        Where the prose names that work's first author, it loses the year and, unless `keeps_name`, the name.
        """

        def renamed(named: NamedAuthor, written: str) -> str:
            if fold(named.surnames[0]) not in fold(author).split():
                return written
            return _YEAR.sub("", written) if keeps_name else ""

        earlier = (_written(one, None, renamed, key) for one in self.earlier)
        return _halves(" ".join([*earlier, _written(self.sentence, self.offset, renamed, key)]))


def citings(
    paper: str, sentences: Sequence[CitingSentence], targets: Sequence[str], passages: Sequence[Sequence[str]]
) -> Iterator[Citing]:
    """Yields the paper's citations. `targets` has the key of each entry in its reference list."""
    marks = defaultdict(list)
    for one in sentences:
        marks[one.text].append((one.offset, frozenset(filter(None, (targets[int(key)] for key in one.keys)))))
    before = {text: own[:at] for own in passages for at, text in enumerate(own)}
    for text, own in marks.items():
        earlier = tuple(Marked(one, _without(paper, marks.get(one, []))) for one in before.get(text, ()))
        yield from (Citing(paper, earlier, Marked(text, _without(paper, own)), *mark) for mark in own)


def _without(key: str, marks: Sequence[tuple[int, frozenset[str]]]) -> tuple[tuple[int, frozenset[str]], ...]:
    return tuple(dict.fromkeys((offset, keys - {key}) for offset, keys in marks))


def _written(sentence: Marked, cursor: int | None, renamed: Callable[[NamedAuthor, str], str], left_out: str) -> str:
    letters, added = [*sentence.text, ""], defaultdict[int, str](str)
    for named in named_authors(sentence.text):
        written = sentence.text[named.start : named.end]
        if (new := renamed(named, written)) != written:
            letters[named.start : named.end] = [new, *[""] * (len(written) - 1)]
    for offset, keys in _without(left_out, sentence.marks):
        if held := sorted(key for key in keys if not key.startswith(OUTSIDE)):
            added[offset] += f" [{'; '.join(f'@{key}' for key in held)}]"
    if cursor is not None:
        added[cursor] += _CURSOR
    return "".join(added[at] + letter for at, letter in enumerate(letters))


def _halves(text: str) -> tuple[str, str]:
    before, _, after = text.partition(_CURSOR)
    return before, after

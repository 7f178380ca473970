"""A sentence as its source has it. The cleaned text, without citation marks, is for the encoder and keywords only."""

import json
import re
from difflib import SequenceMatcher
from itertools import accumulate
from typing import NamedTuple, Self

CUT = "…"
Span = tuple[int, int]

_TOKEN = re.compile(r"[A-Za-z]+ ?|.", re.DOTALL)
_LONGEST_COMPARED = 3000  # characters, since comparing is slower than linear


class Quote(NamedTuple):
    text: str
    marks: tuple[Span | None, ...] = ()  # for each work that it cites, the part of the text that names it

    def around(self, mark: int) -> tuple[str, str, str] | None:
        """The text before this mark, the mark, and the text after it."""
        start, end = self.marks[mark] or (0, 0)
        return (self.text[:start], self.text[start:end], self.text[end:]) if start < end else None

    def packed(self, cleaned: str) -> str:
        """Only what differs from the cleaned text, so that the index and the server hold no sentence twice."""
        changes = [(start, end, self.text[first:last]) for start, end, first, last in differences(cleaned, self.text)]
        return json.dumps([changes, *self.marks], separators=(",", ":"))

    @classmethod
    def unpacked(cls, packed: str, cleaned: str) -> Self:
        changes, *marks = json.loads(packed)
        for start, end, written in reversed(changes):
            cleaned = cleaned[:start] + written + cleaned[end:]
        return cls(cleaned, tuple(mark and (mark[0], mark[1]) for mark in marks))


def differences(one: str, other: str) -> list[tuple[int, int, int, int]]:
    """Each stretch of `one` that `other` has differently, as its start and end in both."""
    if one == other:
        return []
    if max(len(one), len(other)) > _LONGEST_COMPARED:
        return [(0, len(one), 0, len(other))]
    ours, theirs = _TOKEN.findall(one), _TOKEN.findall(other)
    here, there = ([0, *accumulate(map(len, tokens))] for tokens in (ours, theirs))
    steps = SequenceMatcher(None, ours, theirs, autojunk=False).get_opcodes()
    return [(here[a], here[b], there[c], there[d]) for step, a, b, c, d in steps if step != "equal"]

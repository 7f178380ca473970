"""Knows the kinds of thing that reviewers ask for without naming the answer's words, such as a sample size.

Each kind is described in one of this folder's TOML files, whose fields `kinds.py` explains.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

from citecue.questions.aspects.kinds import Hit, Kind, kinds, pattern

_LONGEST_QUESTION = 300
_LONGEST_NAME = 50
_DECORATION = re.compile(r"[_*\"“”]|^\d{1,2}[.)] ")
_ASKS_WHETHER = pattern("{asks_whether}")
_BEFORE_HEAD = pattern("{lead_in}{modifiers}")
_AFTER_HEAD = pattern(r"(?<=\S){phrase_end}")
_START = re.compile(r"(?<!\S)\S")
_FILLER = pattern(r"(?:{function}|{filler})\b")
_WORD = re.compile(r"\w+(?:[-'’./+]\w+)*\+*")


@dataclass(frozen=True)
class Aspect:
    """Holds what a question asks for, and what else it says."""

    kind: Kind
    name: str  # These words of the question ask for it.
    rest: str  # "Sample size of the pilot study" leaves "pilot".

    @property
    def cues(self) -> frozenset[str]:
        """Returns terms, as `terms` gives them, of which most answering sentences have one."""
        return self.kind.cues

    def find(self, sentence: str) -> Hit | None:
        """Returns the sentence's likeliest answer, in time that is linear in its length."""
        return next(self.kind.hits(sentence), None)


@lru_cache(maxsize=256)
def aspect_of(text: str) -> Aspect | None:
    """Returns what the text asks for, if that is a known kind of thing.

    The kind's name must be the head of the question: "daily dose of aspirin" asks for a dose, and "dose response
    curve" does not.
    """
    question = " ".join(_DECORATION.sub(" ", text).split()) if len(text) <= _LONGEST_QUESTION else ""
    return max(_readings(question), key=lambda aspect: len(aspect.name), default=None)


def topic_words(question: str) -> str:
    """Returns the question without the words that only make it one, such as "what did the authors use"."""
    return " ".join(word for word in _WORD.findall(question) if not _FILLER.fullmatch(word))


def _readings(question: str) -> Iterator[Aspect]:
    """Yields each kind that the question could be asking for."""
    words = () if _ASKS_WHETHER.match(question) else _START.finditer(question)
    starts = [word.start() for word in words if _BEFORE_HEAD.fullmatch(question, 0, word.start())]
    ends = [end.start() for end in _AFTER_HEAD.finditer(question)]
    heads = [(start, end) for start in starts for end in ends if start < end <= start + _LONGEST_NAME]
    for kind in kinds():
        if kind.asks and (opening := kind.asks.match(question)):
            yield Aspect(kind, opening[0], topic_words(question[opening.end() :]))
        for start, end in heads:
            if kind.names and kind.names.fullmatch(question, start, end):
                yield Aspect(kind, question[start:end], topic_words(f"{question[:start]} {question[end:]}"))
            elif kind.topics and kind.topics.fullmatch(question, start, end):
                yield Aspect(kind, question[start:end], topic_words(question))

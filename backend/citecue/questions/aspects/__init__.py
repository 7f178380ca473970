"""Knows the kinds of thing that reviewers ask for without naming the answer's words, such as a sample size.

Each kind is described in one of this folder's TOML files, whose fields `kinds.py` explains.
"""

import re
from dataclasses import dataclass
from functools import lru_cache

from citecue.questions.aspects.kinds import Hit, Kind, kinds, pattern

_LONGEST_QUESTION = 300
_FILLER = pattern(r"(?:{function}|{filler})\b")
_WORD = re.compile(r"\w+(?:[-'’./+]\w+)*\+*")


@dataclass(frozen=True)
class Aspect:
    """Holds what a question asks for, and what else it says."""

    kind: Kind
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
    question = " ".join(text.split())
    if len(question) > _LONGEST_QUESTION:
        return None
    named = [(match, kind) for kind in kinds() for asked in kind.asked if (match := asked.match(question))]
    if not named:
        return None
    match, kind = max(named, key=lambda pair: len(pair[0][1]))
    rest = question if match.lastgroup == "topic" else f"{question[: match.start(1)]} {question[match.end(1) :]}"
    return Aspect(kind, topic_words(rest))


def topic_words(question: str) -> str:
    """Returns the question without the words that only make it one, such as "what did the authors use"."""
    return " ".join(word for word in _WORD.findall(question) if not _FILLER.fullmatch(word))

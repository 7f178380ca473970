"""Tells a null finding, such as "had no effect", from a positive one: in a question, and in a paper's sentence."""

import re
from collections.abc import Collection
from enum import Enum, auto


class Finding(Enum):
    NULL = auto()
    POSITIVE = auto()


_NULL = re.compile(
    r"\b(?:no (?:\w+ ){0,2}?(?:effects?|differences?|associations?|benefits?|improvements?|changes?|evidence)|"
    r"(?:did|does|do|was|were)(?: not|n['’]t)(?: significantly)?(?: (?:help|improve|differ|affect|work|change))?|"
    r"null (?:results?|findings?|effects?)|failed to)\b",
    re.IGNORECASE,
)
_POSITIVE = re.compile(r"\b(?:help|improv|increas|reduc|decreas|outperform)(?:e?s|ed)\b", re.IGNORECASE)


def asked_finding(question: str) -> tuple[Finding | None, str]:
    """Returns the kind of finding that a question asks for, and the words that say what the finding is about."""
    if _NULL.search(question):
        return Finding.NULL, _NULL.sub(" ", question).strip()
    return Finding.POSITIVE if _POSITIVE.search(question) else None, question


def null_chance(sentence: str, subject: Collection[str] = ()) -> float:
    """Returns the chance that the sentence reports a null finding about these terms, or about anything."""
    return 0.9 if _NULL.search(sentence) else 0.05

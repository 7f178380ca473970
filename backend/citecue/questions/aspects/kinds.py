"""Reads the descriptions of the kinds of answer.

Their patterns ignore case, but inside `(?-i:…)`. `{number}` and the like stand for the patterns in words.toml.
Every repetition that can fail is bounded, so a search is linear in the sentence's length.
"""

import re
import tomllib
from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum
from functools import cache, cached_property
from pathlib import Path
from typing import Any, NamedTuple

from citecue_core.moves.labels import Move
from citecue_core.text.edits import Span
from citecue_core.text.words import terms

_FOLDER = Path(__file__).parent
_FILES = ("sample.toml", "methods.toml", "procedures.toml", "findings.toml", "quantities.toml", "declarations.toml")
_WORDS: dict[str, str] = tomllib.loads((_FOLDER / "words.toml").read_text("utf-8"))
_WITH_PLURAL = r"(?:%s)(?:e?s|\(s\))?"
_REFERENCE = re.compile(r"\{([a-z_]+)\}")


class Hit(NamedTuple):
    span: Span  # These are the answering words.
    strength: float  # It is 1 if such words nearly always give the answer, and under 0.5 if they only hint at it.


class Form(StrEnum):
    """Says how far the patterns can be relied on to find an answer."""

    STRICT = "strict"  # A sentence that matches none is no answer, as one without a number gives no dose.
    FIGURE = "figure"  # An answer also needs words of the question, as any number matches "how many".
    LOOSE = "loose"  # They only help, as an outcome can be put in any words.
    UNIVERSAL = "universal"  # They only help, and nearly every paper has an answer, as it has an aim.


@dataclass(frozen=True)
class Kind:
    """Describes one kind of answer."""

    name: str
    names: re.Pattern[str] | None  # Such a noun asks for it, if it heads a question.
    topics: re.Pattern[str] | None  # So does this, and an answer is likely to have the very word, as with "odds ratio".
    asks: re.Pattern[str] | None  # A question that opens so asks for it.
    answers: tuple[tuple[float, str], ...]  # Each pattern has a strength, and may narrow its span by a group.
    cues: frozenset[str]
    example: str  # An answer reads like this.
    moves: tuple[Move, ...]  # An answer usually makes one of these.
    form: Form
    announcement: re.Pattern[str] | None  # The answers may follow such a sentence, without words of their own kind.

    @property
    def is_universal(self) -> bool:
        return self.form == Form.UNIVERSAL

    def hits(self, sentence: str) -> Iterator[Hit]:
        """Yields the sentence's possible answers, strongest first."""
        for strength, answer in self._answers:
            for match in answer.finditer(sentence):
                yield Hit(match.span(match.lastindex or 0), strength)

    @cached_property
    def _answers(self) -> list[tuple[float, re.Pattern[str]]]:
        return [(strength, pattern(rf"(?<!\w)(?:{text})(?!\w)")) for strength, text in self.answers]


def pattern(text: str) -> re.Pattern[str]:
    return re.compile(_expanded(text), re.IGNORECASE)


@cache
def kinds() -> tuple[Kind, ...]:
    files = (tomllib.loads((_FOLDER / name).read_text("utf-8")) for name in _FILES)
    return tuple(_kind(name, fields) for file in files for name, fields in file.items())


def _kind(name: str, fields: dict[str, Any]) -> Kind:
    def optional(field: str, frame: str = "%s") -> re.Pattern[str] | None:
        return pattern(frame % fields[field]) if field in fields else None

    return Kind(
        name,
        optional("names", _WITH_PLURAL),
        optional("topics", _WITH_PLURAL),
        optional("asks", r"(?:%s)\b"),
        tuple(sorted(map(tuple, fields["answers"]), key=lambda answer: -answer[0])),
        frozenset(terms(fields["cues"])),
        fields["example"],
        tuple(map(Move, fields["moves"].split())),
        Form(fields.get("form", Form.STRICT)),
        optional("announcement"),
    )


def _expanded(text: str) -> str:
    """Returns the pattern on one line, with what it refers to written out."""
    return _REFERENCE.sub(lambda found: f"(?:{_expanded(_WORDS[found[1]])})", text.replace("\n", ""))

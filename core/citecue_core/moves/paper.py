"""Defines the records that a paper's full text is read into. Nothing here depends on the library."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from citecue_core.text.edits import Span


@dataclass(frozen=True)
class ReferenceMark:
    """Holds one citation in the text, which may name several works."""

    offset: int  # It stood here in the sentence's cleaned text.
    references: tuple[int, ...]  # Each is a position in `Paper.references`.
    names: tuple[Span | None, ...] = field(default=(), compare=False)  # The written sentence names each work there.


@dataclass(frozen=True)
class BodySentence:
    text: str  # It is cleaned for the encoder and the keywords.
    page: int  # The sentence starts on this page of the file, counted from 1.
    paragraph: int
    section: str  # It is the nearest heading above, or empty if there is none.
    marks: tuple[ReferenceMark, ...]
    chapter: str = field(default="", compare=False)  # It is the nearest main heading above.
    written: str = field(default="", compare=False)  # It is word for word, with its citation marks.


@dataclass(frozen=True)
class Paper:
    abstract: str  # It is empty unless it was found with confidence.
    sentences: tuple[BodySentence, ...]
    references: tuple[str, ...]  # Each entry is one line.
    # It has the sentences that cleaning changed.
    written_abstract: Mapping[str, str] = field(default_factory=dict, compare=False)
    # The title, the abstract and its translation are not among the sentences. Each page's part is under its number.
    front_matter: Mapping[int, str] = field(default_factory=dict, compare=False)
    table_numbers: tuple[str, ...] = field(default=(), compare=False)  # The body prints these outside its sentences.
    page_labels: tuple[str, ...] = field(default=(), compare=False)  # Each page has its printed number, or none has.

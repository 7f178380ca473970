"""What a paper's full text is read into. Nothing here depends on the library."""

from dataclasses import dataclass, field


@dataclass(frozen=True)
class Mark:
    """One citation in the text, which may name several works."""

    offset: int  # where it stood in the sentence's cleaned text
    references: tuple[int, ...]  # positions in Paper.references


@dataclass(frozen=True)
class BodySentence:
    text: str
    page: int  # where it starts, counted from 1 by position in the file
    paragraph: int
    section: str  # the nearest heading above; empty when there is none
    marks: tuple[Mark, ...]
    chapter: str = field(default="", compare=False)  # the nearest main heading above


@dataclass(frozen=True)
class Paper:
    abstract: str  # empty unless it was found with confidence
    sentences: tuple[BodySentence, ...]
    references: tuple[str, ...]  # each entry as one line

"""Holds what a search finds, before it becomes a reply or a table."""

from dataclasses import dataclass
from typing import NamedTuple

from citecue_core.library.items import Item
from citecue_core.moves.passages import PassageText
from citecue_core.moves.tagged import TaggedSentence


class FoundSentence(NamedTuple):
    sentence: TaggedSentence
    passage: PassageText | None = None  # It is None for a sentence of the abstract.
    is_title: bool = False


class Found(NamedTuple):
    row: int
    sentences: list[FoundSentence]
    is_match: bool


@dataclass(frozen=True)
class FoundPaper:
    item: Item  # It is the first of the work's records that passes the filter.
    is_retracted: bool  # One retracted record is enough.
    sentences: list[FoundSentence]
    is_match: bool


@dataclass(frozen=True)
class FoundPapers:
    papers: list[FoundPaper]
    total: int  # With no query, those past the limit count too.
    matches: int  # Those past the limit count too.
    searched: int
    without_text: int
    notices: list[str]

    @property
    def summary(self) -> str:
        among = f"{self.searched:,} paper{'s' * (self.searched != 1)}"
        found = f"{self.matches:,} of {among} match{'es' * (self.matches == 1)}." if self.matches else ""
        bare = f" {self.without_text:,} had only a title to search." if self.without_text else ""
        return (found or f"No match among {among}.") + bare

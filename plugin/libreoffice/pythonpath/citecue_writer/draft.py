"""The document as the backend reads it: its text on each side of the cursor, and its live citations."""

from __future__ import annotations

import re
from dataclasses import dataclass
from enum import Enum, auto

from citecue_writer.client import Json
from citecue_writer.marks import Form
from citecue_writer.office import Uno

CITATION, NOTE_START, NOTE_END = "\ufffc", "\ufff9", "\ufffb"

_GAP = r"[ \u00a0\u202f.。]{0,3}"
# The cursor is beside a citation across a space or a full stop, and beside one that ends or opens a note's text.
_CITATION_BEFORE = re.compile(f"{CITATION}(?:{_GAP}{NOTE_END})?{_GAP}\\Z")
_CITATION_AFTER = re.compile(f"{_GAP}(?:{NOTE_START}{_GAP})?{CITATION}")


class Region(Enum):
    BODY = auto()  # with its tables
    NOTE = auto()
    FRAME = auto()
    BIBLIOGRAPHY = auto()
    MARGIN = auto()  # a header or footer


@dataclass
class Citation:
    mark: Uno
    form: Form
    code: str
    text: str = ""
    holds_cursor: bool = False


@dataclass(frozen=True)
class Draft:
    before: str
    after: str
    citations: list[Citation]  # one for each CITATION in the text
    region: Region  # of the cursor
    preferences: str  # Zotero's, for this document

    @property
    def codes(self) -> list[str]:
        return [citation.code for citation in self.citations]

    @property
    def neighbour(self) -> Citation | None:
        """The citation beside the cursor."""
        end = self._neighbour_end()
        return None if end is None else self.citations[(self.before + self.after).count(CITATION, 0, end) - 1]

    def as_request(self) -> Json:
        """With the cursor touching its neighbour, so that the works in that citation are not suggested again."""
        text, cursor = self.before + self.after, self._neighbour_end() or len(self.before)
        return {"before": text[:cursor], "after": text[cursor:], "format": "plain", "fields": self.codes}

    def _neighbour_end(self) -> int | None:
        if found := _CITATION_BEFORE.search(self.before):
            return found.start() + 1
        found = _CITATION_AFTER.match(self.after)
        return len(self.before) + found.end() if found else None

"""Where citations stand in a source text."""

import re
import unicodedata
from dataclasses import dataclass
from typing import Self


@dataclass(frozen=True)
class CitedKey:
    key: str
    start: int
    end: int

    @classmethod
    def of(cls, match: re.Match[str], offset: int = 0) -> Self:
        """From the group that matched last, or the whole match."""
        group = match.lastindex or 0
        return cls(unicodedata.normalize("NFC", match[group]), offset + match.start(group), offset + match.end(group))


@dataclass(frozen=True)
class SourceCitation:
    start: int
    end: int
    keys: tuple[CitedKey, ...]

"""What a manuscript cites, at its place in the source."""

import re
from bisect import bisect_left
from collections.abc import Collection

from citecue_indexer.text.markup import FORMATS
from citecue_indexer.text.markup.marks import CURSOR, NEW_PARAGRAPH
from citecue_indexer.text.markup.places import CitedKey, SourceCitation

_UNREAD = re.compile(r"\A\ufeff|\r(?=\n)")
_OUR_MARKS = re.compile(f"[{CURSOR}-{NEW_PARAGRAPH}]")


class Normalised:
    """The text as the formats read it, with no byte-order mark or CR, and the way back to the source's offsets."""

    def __init__(self, source: str) -> None:
        self.text = _OUR_MARKS.sub(" ", _UNREAD.sub("", source).replace("\r", "\n"))
        self._removed = [found.start() - count for count, found in enumerate(_UNREAD.finditer(source))]

    def span(self, start: int, end: int) -> tuple[int, int]:
        return start + bisect_left(self._removed, start + 1), end + bisect_left(self._removed, end)

    def key(self, cited: CitedKey) -> CitedKey:
        return CitedKey(cited.key, *self.span(cited.start, cited.end))


def find_citations(text: str, format: str, labels: Collection[str] = ()) -> list[SourceCitation]:
    """In order. `labels` are those that the project's other files define."""
    markup, source = FORMATS[format], Normalised(text)
    not_keys = markup.labels(source.text).union(labels)
    found = []
    for citation in sorted(markup.citations(source.text), key=lambda citation: citation.start):
        if keys := [source.key(cited) for cited in citation.keys if cited.key not in not_keys]:
            found.append(SourceCitation(*source.span(citation.start, citation.end), tuple(keys)))
    return found

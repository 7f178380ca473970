"""Works out who cites what, in the library's papers and in the user's manuscripts."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import PurePath
from typing import NamedTuple

from citecue_core.library.works import Works
from citecue_core.text.quotes import Quote

OUTSIDE = "outside:"  # This starts the key of a work that is not in the library.


@dataclass(frozen=True)
class CitingSentence:
    """Holds one citation in its sentence. A sentence with two citations is held twice."""

    text: str  # The text is cleaned, and has no citation marks.
    offset: int
    keys: tuple[str, ...]
    paragraph: int
    page: int | None = None
    wording: str = ""  # It holds a packed Quote, with a mark for each key.

    @property
    def quote(self) -> Quote:
        return Quote.unpacked(self.wording, self.text)


@dataclass(frozen=True)
class CitingDocument:
    """Holds the citations of an item's file or, if `item` is empty, of a manuscript."""

    path: str
    sentences: Sequence[CitingSentence]
    item: str = ""
    references: Sequence[str] = ()
    attachment: str = ""  # Zotero knows the file by this key.
    page_labels: Sequence[str] = ()  # Each page of the file has its printed number here, if any has one.


class Citation(NamedTuple):
    sentence: CitingSentence
    rows: list[int]


@dataclass(frozen=True)
class Citer:
    """Holds a citing document, with its keys resolved to the rows of works."""

    document: CitingDocument
    work: int | None  # The document is the text of the work in this row.
    citations: list[Citation]
    cited: set[int]
    outside: set[str]


def resolve(documents: Iterable[CitingDocument], works: Works, without: str = "") -> list[Citer]:
    """Returns each document with its keys resolved.

    `without` is the path of the draft being edited. It is left out, as are copies of its sentences in other files.
    """
    documents = sorted(documents, key=lambda document: document.path != without)
    seen: set[tuple[str, int, frozenset[int]]] = set()
    citers = []
    for document in documents:
        # A manuscript named for a citekey is that item's own text.
        work = works.row(document.item or PurePath(document.path).stem)
        citations = []
        for sentence in document.sentences:
            rows = [row for row in works.rows(sentence.keys) if row != work]
            # Folders hold many versions of a paper and libraries many copies, and a sentence counts once.
            if rows and (key := (sentence.text, sentence.offset, frozenset(rows))) not in seen:
                seen.add(key)
                citations.append(Citation(sentence, rows))
        cited = {row for citation in citations for row in citation.rows} | set(works.rows(document.references))
        outside = {key for key in document.references if key.startswith(OUTSIDE)}
        if document.path != without:
            citers.append(Citer(document, work, citations, {row for row in cited if row != work}, outside))
    return citers


def citing_texts(citers: Iterable[Citer]) -> list[str]:
    """Returns the text of each citing sentence, once."""
    return list(dict.fromkeys(sentence.text for citer in citers for sentence, _ in citer.citations if sentence.text))

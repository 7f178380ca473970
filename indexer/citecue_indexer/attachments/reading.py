"""Reads the files of one item."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path

from citecue_core.errors import CiteCueError
from citecue_core.library.items import Attachment
from citecue_core.moves.paper import Paper
from citecue_core.text.files import read_text
from citecue_indexer.attachments.epub import read_epub
from citecue_indexer.attachments.kinds import Kind, kind_of, may_be_a_copy
from citecue_indexer.attachments.pdf_pages import pdf_pages
from citecue_indexer.attachments.snapshot import read_snapshot
from citecue_indexer.pdf.extract.reader import PdfReader, UnreadablePdfError
from citecue_indexer.pdf.page_labels import page_labels
from citecue_indexer.pdf.paper import read_paper
from citecue_indexer.pdf.references.authors import letters
from citecue_indexer.pdf.scans import scan_problems

VERSION = 3  # Raise it when any file would be read differently, and every file is read again at the next sync.

_NOTHING = Paper("", (), ())
_COMPARED_LETTERS = 40
_COMPARED_SENTENCES = 200
_SHARE_OF_A_COPY = 0.3


@dataclass(frozen=True)
class Reading:
    paper: Paper = _NOTHING
    problem: str = ""  # It says why the file, or most of it, gave no text.


@dataclass
class ItemReader:
    """Reads an item's files in order of precedence, and leaves out one that only repeats an earlier one."""

    title: str
    pdf_reader: PdfReader
    _earlier: list[Paper] = field(default_factory=list)

    def read(self, file: Attachment) -> Reading:
        """Raises OSError if the fault may pass."""
        kind = kind_of(file)
        assert kind
        try:
            reading = self._read(file, kind)
        except (UnreadablePdfError, ValueError) as error:
            return Reading(problem=str(error))
        except (OSError, CiteCueError):  # The file is not at fault.
            raise
        except Exception as error:  # Whatever one odd layout does to the parser, the other files must go on.
            return Reading(problem=f"its text could not be parsed ({error!r})")
        if reading.paper == _NOTHING:
            return Reading(problem=reading.problem or "no sentence was found in it")
        if may_be_a_copy(file) and any(_repeats(reading.paper, earlier) for earlier in self._earlier):
            has_references = any(earlier.references for earlier in self._earlier)
            return Reading(Paper(reading.paper.abstract, (), () if has_references else reading.paper.references))
        if not reading.problem:
            self._earlier.append(reading.paper)
        return reading

    def _read(self, file: Attachment, kind: Kind) -> Reading:
        path = Path(file.path)
        match kind:
            case Kind.PDF:
                pages = pdf_pages(file, self.pdf_reader)
                cause, remark = scan_problems(pages)
                if cause:
                    return Reading(problem=cause)
                labels = page_labels(pages, self._declared_labels(path))
                return Reading(replace(read_paper(pages, self.title), page_labels=labels), remark)
            case Kind.TEXT:
                paper = read_paper([read_text(path)])
                return Reading(replace(paper, sentences=tuple(replace(one, page=0) for one in paper.sentences)))
            case Kind.EPUB:
                return Reading(read_epub(path))
            case Kind.SNAPSHOT:
                return Reading(read_snapshot(path))

    def _declared_labels(self, path: Path) -> list[str]:
        try:
            return self.pdf_reader.declared_labels(path)
        except UnreadablePdfError:  # Its text came from Zotero's cache.
            return []


def _repeats(paper: Paper, earlier: Paper) -> bool:
    """Tells whether the earlier paper has much of this one's body, or its abstract and a longer body."""
    known = letters(" ".join([earlier.abstract, *(sentence.text for sentence in earlier.sentences)]))

    def is_known(texts: list[str]) -> bool:
        openings = list(_openings(texts))
        return sum(opening in known for opening in openings) > _SHARE_OF_A_COPY * len(openings)

    is_landing_page = len(paper.sentences) <= len(earlier.sentences) and is_known(paper.abstract.split(". "))
    return is_landing_page or is_known([sentence.text for sentence in paper.sentences])


def _openings(texts: list[str]) -> Iterator[str]:
    """Yields the first letters of sentences from all through the text, which two formats of it will share."""
    for text in texts[:: 1 + len(texts) // _COMPARED_SENTENCES]:
        if opening := letters(text)[:_COMPARED_LETTERS]:
            yield opening

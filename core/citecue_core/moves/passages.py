"""Cuts a full text or a note into the passages that are searched."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby, islice
from typing import NamedTuple

from citecue_core.library.items import TextKind
from citecue_core.moves.corrections import UNCORRECTED, Corrections
from citecue_core.moves.labels import CoreScTag, Tag
from citecue_core.moves.paper import BodySentence
from citecue_core.moves.position import SentencePosition, positions_of
from citecue_core.text.quotes import Quote

EMBEDDED_CHARACTERS = 10_000  # Only this much of each file or note is embedded. The rest is found by its words alone.
_USUAL_CHARACTERS = 500
_FEWEST_CHARACTERS = 200  # With fewer, a paragraph's last sentences join the passage before.

_OWN_CLAIM = re.compile(
    r"\b(?:we|our|this (?:paper|study|work|article)|here|found|show(?:s|ed)?|suggests?|results?)\b|本文|我们|结果|表明",
    re.IGNORECASE,
)
_FINDINGS_SECTION = re.compile(
    r"result|discussion|conclu|finding|summary|ergebnis|diskussion|fazit|résultat|discusión|结[论果语]|讨论|总结",
    re.IGNORECASE,
)
_BACK_MATTER = re.compile(
    r"acknowledg|funding|interest|contribution|appendix|supplement|proof|anhang|annex|anexo|致谢|附录", re.IGNORECASE
)


@dataclass(frozen=True)
class BodyPassage:
    """Holds a run of sentences from one paragraph and page, as the indexer stores it."""

    sentences: tuple[str, ...]
    page: int | None
    is_embedded: bool
    positions: tuple[SentencePosition, ...]
    written: tuple[str, ...] = ()  # The sentences are word for word here.

    @property
    def text(self) -> str:
        return " ".join(self.sentences)


class PassageText(NamedTuple):
    """Holds a passage as it is read back for an answer."""

    item: str
    sentences: list[str]
    page: int | None
    kind: TextKind
    attachment: str
    moves: tuple[Tag, ...] = ()  # Each sentence has one, or else none has, as in a note.
    coresc: tuple[CoreScTag, ...] = ()  # Only embedded passages have them, and only with that setting on.
    wording: Sequence[str] = ()  # Each sentence has a packed Quote.
    positions: Sequence[SentencePosition] = ()  # Each sentence of a full text has one.
    path: str = ""  # Only a full text has one.
    corrections: Corrections = UNCORRECTED  # They are those of its paper, and overrule `moves`.
    page_labels: Sequence[str] = ()  # Each page of the file has its printed number here, if any has one.

    def quote(self, sentence: str) -> Quote:
        """Returns one of the cleaned sentences as it was written."""
        return Quote.unpacked(self.wording[self.sentences.index(sentence)], sentence)


def passages_of(sentences: Sequence[BodySentence]) -> list[BodyPassage]:
    """Returns the passages. Those most likely to state the paper's own claims are marked to be embedded."""
    runs = [run for _, group in groupby(sentences, lambda s: (s.page, s.paragraph)) for run in _runs(list(group))]
    embedded, spent = set(), 0
    for number in sorted(range(len(runs)), key=lambda number: -_priority(runs[number])):
        spent += _length(runs[number])
        if spent <= EMBEDDED_CHARACTERS:
            embedded.add(number)
    positions = positions_of(sentences)
    return [
        BodyPassage(
            tuple(sentence.text for sentence in run),
            run[0].page or None,
            number in embedded,
            tuple(islice(positions, len(run))),
            tuple(sentence.written or sentence.text for sentence in run),
        )
        for number, run in enumerate(runs)
    ]


def _runs(paragraph: list[BodySentence]) -> Iterator[list[BodySentence]]:
    """Yields the paragraph's sentences in runs of about the usual length."""
    run: list[BodySentence] = []
    left = _length(paragraph)
    for sentence in paragraph:
        run.append(sentence)
        left -= len(sentence.text)
        if _length(run) >= _USUAL_CHARACTERS and left >= _FEWEST_CHARACTERS:
            yield run
            run = []
    if run:
        yield run


def _priority(run: Sequence[BodySentence]) -> float:
    """Returns a score that is high for the paper's own claims, and low for citations and back matter."""
    claims = sum(bool(_OWN_CLAIM.search(sentence.text)) and not sentence.marks for sentence in run)
    borrowed = sum(bool(sentence.marks) for sentence in run)
    section = 0.5 * bool(_FINDINGS_SECTION.search(run[0].section)) - 2 * bool(_BACK_MATTER.search(run[0].section))
    return (claims - borrowed) / (len(run) + 1) + section


def _length(run: Sequence[BodySentence]) -> int:
    return sum(len(sentence.text) for sentence in run)

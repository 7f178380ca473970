"""Reads all that a work says in its own words: its title, its abstract and its whole full text."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import zip_longest
from typing import NamedTuple

from citecue.engine import Engine
from citecue_core.library.items import TextKind
from citecue_core.moves.passages import PassageText
from citecue_core.moves.position import Section, SentencePosition, positions_in
from citecue_core.moves.tagged import TaggedSentence, passage_sentences
from citecue_core.text.words import terms

_UNPLACED = SentencePosition(0.5, 0, 0, False)


class PaperSentence(NamedTuple):
    tagged: TaggedSentence
    terms: frozenset[str]
    place: SentencePosition
    passage: PassageText | None = None  # It is None in the title and the abstract.

    @property
    def is_title(self) -> bool:
        return self.place.chapter == Section.TITLE

    @property
    def written(self) -> str:
        """Returns the sentence word for word, with its citation marks."""
        return self.passage.quote(self.tagged.text).text if self.passage else self.tagged.text


@dataclass(frozen=True)
class Paper:
    row: int
    sentences: list[PaperSentence]


def read_paper(engine: Engine, row: int) -> Paper:
    """Returns the work's sentences in order. One that is printed twice, as an abstract often is, comes only once."""
    distinct: dict[tuple[str, ...], PaperSentence] = {}
    for tagged, place, passage in _sentences(engine, row):
        if words := tuple(terms(tagged.text)):
            distinct.setdefault(words, PaperSentence(tagged, frozenset(words), place, passage))
    return Paper(row, list(distinct.values()))


def _sentences(engine: Engine, row: int) -> Iterator[tuple[TaggedSentence, SentencePosition, PassageText | None]]:
    catalogue = engine.catalogue
    item = catalogue.works[row].best
    yield TaggedSentence(item.title, None, None), positions_in(Section.TITLE, 1)[0], None
    abstract = catalogue.abstracts.tagged(item, engine.corrections().of(row))
    for sentence, place in zip(abstract, positions_in(Section.ABSTRACT, len(abstract)), strict=True):
        yield sentence, place, None
    texts = engine.passage_texts(catalogue.passages.ids[catalogue.passages.of_work(row)].tolist())
    # An index that has been built anew since this edition gives the same ids to other works' passages.
    own = [text for _, text in sorted(texts.items()) if catalogue.works.row(text.item) == row]
    # A highlight is the paper's words too, and is all there is of a file that could not be read. A note is not.
    for kind in (TextKind.BODY, TextKind.HIGHLIGHT):
        if passages := [text for text in own if text.kind == kind]:
            for passage in passages:
                for sentence, place in zip_longest(passage_sentences(passage), passage.positions):
                    yield sentence, place or _UNPLACED, passage
            return

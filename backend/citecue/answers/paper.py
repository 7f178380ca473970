"""Reads all that a work says in its own words: its title, its abstract and its whole full text."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import zip_longest
from typing import NamedTuple

import numpy as np

from citecue.engine import Engine
from citecue_core.arrays import Floats
from citecue_core.library.items import TextKind
from citecue_core.moves.labels import Move
from citecue_core.moves.passages import PassageText
from citecue_core.moves.position import Section, SentencePosition, positions_in
from citecue_core.moves.tagged import TaggedSentence, passage_sentences
from citecue_core.text.acronyms import singular
from citecue_core.text.words import terms

_UNPLACED = SentencePosition(0.5, 0, 0, False)
_COMPOUND = re.compile(r"\b\w{1,20}-\w{1,20}\b")
_PLURAL_ACRONYM = re.compile(r"\b[A-Z]{2,10}s\b")


class PaperSentence(NamedTuple):
    tagged: TaggedSentence
    terms: frozenset[str]
    place: SentencePosition
    passage: PassageText | None = None  # It is None in the title and the abstract.
    vector: Floats | None = None  # Only an embedded abstract's sentences have one, which is centred.

    @property
    def text(self) -> str:
        return self.tagged.text

    @property
    def is_title(self) -> bool:
        return self.place.chapter == Section.TITLE

    @property
    def written(self) -> str:
        """Returns the sentence word for word, with its citation marks."""
        return self.passage.quote(self.text).text if self.passage else self.text


@dataclass(frozen=True)
class Paper:
    row: int
    sentences: list[PaperSentence]

    @cached_property
    def vocabulary(self) -> frozenset[str]:
        return frozenset(term for sentence in self.sentences for term in sentence.terms)

    @cached_property
    def first_of_move(self) -> dict[Move | None, int]:
        """Returns the position of the first sentence that makes each move."""
        return {sentence.tagged.move: at for at, sentence in reversed(list(enumerate(self.sentences)))}

    @cached_property
    def title_terms(self) -> frozenset[str]:
        return frozenset(term for sentence in self.sentences[:1] if sentence.is_title for term in sentence.terms)

    @cached_property
    def has_full_text(self) -> bool:
        return any(sentence.passage for sentence in self.sentences)


def read_paper(engine: Engine, row: int) -> Paper:
    """Returns the work's sentences in order. One that is printed twice, as an abstract often is, comes only once."""
    distinct: dict[tuple[str, ...], PaperSentence] = {}
    for sentence in (*_front_matter(engine, row), *_body(engine, row)):
        if words := tuple(terms(sentence.text)):
            distinct.setdefault(words, sentence._replace(terms=frozenset((*words, *_other_spellings(sentence.text)))))
    return Paper(row, list(distinct.values()))


def _other_spellings(text: str) -> list[str]:
    """Returns "preregistered" for "pre-registered" and "CRF" for "CRFs", as terms."""
    joined = (compound.replace("-", "") for compound in (_COMPOUND.findall(text) if "-" in text else ()))
    return terms(" ".join((*joined, *map(singular, _PLURAL_ACRONYM.findall(text)))))


def _front_matter(engine: Engine, row: int) -> Iterator[PaperSentence]:
    catalogue, embeddings = engine.catalogue, engine.catalogue.embeddings
    item = catalogue.works[row].best
    abstract = catalogue.abstracts.tagged(item, engine.corrections().of(row))
    details = embeddings.details(np.array([row]))[0] if embeddings and embeddings.embedded[row] else None
    title = embeddings.for_sentences(details.title) if embeddings and details else None
    yield PaperSentence(TaggedSentence(item.title, None), frozenset(), positions_in(Section.TITLE, 1)[0], None, title)
    vectors = details.sentences if details and len(details.sentences) == len(abstract) else ()
    for sentence, place, vector in zip_longest(abstract, positions_in(Section.ABSTRACT, len(abstract)), vectors):
        yield PaperSentence(sentence, frozenset(), place, None, vector)


def _body(engine: Engine, row: int) -> Iterator[PaperSentence]:
    """Yields the full text. Highlights stand in for one that could not be read, but notes are not the paper's words."""
    works, passages = engine.catalogue.works, engine.catalogue.passages
    texts = engine.passage_texts(passages.ids[passages.of_work(row)].tolist())
    # An index that has been built anew since this edition gives the same ids to other works' passages.
    own = [text for _, text in sorted(texts.items()) if works.row(text.item) == row]
    body, highlights = ([text for text in own if text.kind == kind] for kind in (TextKind.BODY, TextKind.HIGHLIGHT))
    for passage in body or highlights:
        for sentence, place in zip_longest(passage_sentences(passage), passage.positions):
            yield PaperSentence(sentence, frozenset(), place or _UNPLACED, passage)

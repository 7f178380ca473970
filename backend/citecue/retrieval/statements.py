"""Lays out the candidates' titles and sentences as arrays, so that thousands can be weighed at once."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import IntEnum
from functools import cache, partial
from typing import NamedTuple

import numpy as np

from citecue.engine import Engine
from citecue.ranking.scaling import max_by_work
from citecue.retrieval.candidates import Candidates
from citecue.retrieval.query import Query
from citecue.retrieval.repeats import normalised, normalised_abstract
from citecue_core.arrays import Floats, Ints, Mask
from citecue_core.library.items import TextKind
from citecue_core.moves.attribution import speaks_of_itself
from citecue_core.moves.labels import MOVES, Move, Tag
from citecue_core.moves.passages import PassageText
from citecue_core.moves.tagged import LabelFilter, TaggedSentence, passage_sentences
from citecue_core.text.words import terms

_UNTAGGED = Tag((0, 0.25, 0.25, 0.25, 0.25, 0)).chances  # A title or a note tells of the paper's own work.


class Source(IntEnum):
    TITLE = 0
    ABSTRACT = 1
    BODY = 2
    NOTE = 3


class Said(NamedTuple):
    """Holds one statement in words."""

    sentence: TaggedSentence
    source: Source
    passage: PassageText | None = None


class Columns(NamedTuple):
    """Holds a value for each statement, along the last axis of each array."""

    owners: Ints
    sources: Ints
    places: Ints  # Each is a row of the sentence index, or a place among the sentences read from passages.
    terms: Mask
    pairs: Mask
    terms_nearby: Mask  # They may also be in its passage, or in the title and abstract.
    cosines: Floats  # A passage's stands for its sentences'. It is NaN if there is no vector.
    chances: Floats
    speak_of_themselves: Mask
    corrected: Mask
    allowed: Mask  # Each has any CoreSC label that is asked for, and is not outdone within its passage.


@dataclass(frozen=True)
class Statements:
    engine: Engine
    columns: Columns
    from_passages: Sequence[Said]
    abstract: Callable[[int], list[TaggedSentence]]  # It takes a work's row, and parses each abstract only once.

    def read(self, numbers: Ints) -> list[Said]:
        """Returns these statements in words."""
        catalogue = self.engine.catalogue

        def said(row: int, source: int, place: int) -> Said:
            if source == Source.TITLE:
                return Said(TaggedSentence(catalogue.works[row].best.title, None), Source.TITLE)
            if source == Source.ABSTRACT:
                return Said(self.abstract(row)[catalogue.sentences.position(place)], Source.ABSTRACT)
            return self.from_passages[place]

        return list(map(said, *(column[numbers].tolist() for column in self.columns[:3])))


def statements_of(engine: Engine, query: Query, found: Candidates) -> Statements:
    of_passages, said = _of_passages(engine, query, found)
    parts = [_of_titles(engine, query, found), _of_abstracts(engine, query, found), of_passages]
    columns = Columns(*(np.concatenate(own, axis=-1) for own in zip(*parts, strict=True)))
    catalogue, corrections = engine.catalogue, engine.corrections()

    @cache
    def abstract(row: int) -> list[TaggedSentence]:
        return catalogue.abstracts.tagged(catalogue.works[row].best, corrections.of(row))

    return Statements(engine, columns, said, abstract)


def _of_titles(engine: Engine, query: Query, found: Candidates) -> Columns:
    catalogue, rows = engine.catalogue, found.rows
    held, embeddings = found.in_titles[:, rows], catalogue.embeddings
    cosines = np.full(len(rows), np.nan, np.float32)
    if embeddings and query.vector is not None:
        cosines = embeddings.centred(embeddings.vectors(rows)) @ embeddings.centred(query.vector)
    return Columns(
        rows,
        np.full(len(rows), Source.TITLE),
        rows,
        held,
        held[:-1] & held[1:],  # A title is so short that words which it has are seldom far apart.
        found.in_records[:, rows],
        cosines,
        np.tile(np.array(_UNTAGGED, np.float32)[:, None], len(rows)),
        np.ones(len(rows), bool),
        np.zeros(len(rows), bool),
        np.full(len(rows), not query.labels.coresc),
    )


def _of_abstracts(engine: Engine, query: Query, found: Candidates) -> Columns:
    index, corrections, wording = engine.catalogue.sentences, engine.corrections(), query.wording
    rows = np.flatnonzero(np.isin(index.owners, found.rows, kind="table"))
    owners = index.owners[rows]
    return Columns(
        owners,
        np.full(len(rows), Source.ABSTRACT),
        rows,
        *wording.held(index.keywords.held_by(wording.vocabulary, rows).T, owners),
        found.in_records[:, owners],
        index.cosines_of(query.vector, rows),
        index.chances(corrections)[rows].T,
        index.speak_of_themselves[rows],
        index.corrected(corrections)[rows],
        index.holding(LabelFilter(MOVES, query.labels.coresc), corrections)[rows]
        if query.labels.coresc
        else np.ones(len(rows), bool),
    )


def _of_passages(engine: Engine, query: Query, found: Candidates) -> tuple[Columns, list[Said]]:
    index, wording, labels = engine.catalogue.passages, query.wording, query.labels
    texts = engine.passage_texts(index.ids[found.passages].tolist())
    in_abstract = cache(partial(normalised_abstract, engine.catalogue))
    said: list[Said] = []
    read_at: list[int] = []
    for position in found.passages.tolist():
        if (passage := texts.get(int(index.ids[position]))) and (
            passage.kind == TextKind.BODY or not labels.is_narrowed
        ):
            source = Source.BODY if passage.kind == TextKind.BODY else Source.NOTE
            known = in_abstract(int(index.owners[position])) if source == Source.BODY else ()
            new = [sentence for sentence in passage_sentences(passage) if normalised(sentence.text) not in known]
            said += [Said(sentence, source, passage) for sentence in new]
            read_at += [position] * len(new)
    positions, sentences = np.array(read_at, np.int64), [one.sentence for one in said]
    owners, own_terms = index.owners[positions], [_near_terms(one.text) for one in sentences]
    has = np.array([[term in own for term in wording.vocabulary] for own in own_terms], bool)
    in_passage = wording.held(index.keywords.held_by(wording.vocabulary, positions).T, owners)[0]
    chances = [one.sentence.chances if one.source == Source.BODY else _UNTAGGED for one in said]
    held, pairs = wording.held(has.reshape(len(said), len(wording.vocabulary)).T, owners)
    # The vector is the whole passage's, and may owe its match to a neighbour, such as a cited finding.
    shares, places = wording.share(held), np.searchsorted(found.passages, positions)
    most = max_by_work(len(found.passages), places, shares)[places]
    stands_out = (2 * shares >= most) | bool(query.aspect or query.asks_for_null)
    columns = Columns(
        owners,
        np.array([one.source for one in said], np.int64),
        np.arange(len(said)),
        held,
        pairs,
        in_passage | found.in_records[:, owners],
        index.cosines_of(query.vector, positions),
        np.array(chances, np.float32).reshape(-1, len(Move)).T,
        np.array([one.source == Source.NOTE or speaks_of_itself(one.sentence.text) for one in said], bool),
        np.array([one.corrected for one in sentences], bool),
        np.array([not labels.coresc or one.coresc in labels.coresc for one in sentences], bool) & stands_out,
    )
    return columns, said


def _near_terms(text: str) -> set[str]:
    """Returns the terms and their pairs. A word may stand between two, as in "randomised clinical trial"."""
    own = terms(text)
    return {*own, *(f"{one} {other}" for gap in (1, 2) for one, other in zip(own, own[gap:], strict=False))}

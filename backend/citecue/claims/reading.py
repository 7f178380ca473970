"""Reads a work for a claim: finds the sentences of its abstract and its whole full text that come nearest to it."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import zip_longest

import numpy as np

from citecue.catalogue.cache import BatchCache
from citecue.catalogue.catalogue import Catalogue
from citecue.catalogue.passages import PassageMatches
from citecue.claims.claim import Claim, Match
from citecue_core.arrays import Floats, Ints
from citecue_core.errors import HomeError
from citecue_core.moves.attribution import is_borrowed
from citecue_core.moves.labels import Move
from citecue_core.moves.passages import PassageText
from citecue_core.moves.tagged import TaggedSentence, passage_sentences
from citecue_core.store.index import open_index

_PASSAGES = 12  # A sentence holds no more of a claim than its passage does, so the rest seldom have a better one.
_CACHED_PASSAGES = 2048
_COSINE_WEIGHT = 0.6
_COSINE_OF_WORDS = 0.7  # A sentence with all of a claim's words would have about this cosine, if it had a vector.
_BORROWED_PENALTY = 0.1
_BACKGROUND_PENALTY = 0.05  # A paper is cited for what it did, not for what it took as known.


@dataclass(frozen=True)
class Statement:
    """Holds one of a work's sentences, as compared with a claim. `present.statement_quote` makes its quote."""

    sentence: TaggedSentence
    match: Match
    cosine: float  # It is the sentence's own in an abstract, its passage's elsewhere, and 0 without a vector.
    passage: PassageText | None = None  # It is None for a sentence of the abstract.
    cites: bool = False  # The paper has a citation mark in this sentence.

    @property
    def text(self) -> str:
        """Returns the sentence without its citation marks."""
        return self.sentence.text

    @property
    def is_own(self) -> bool:
        """Tells whether the paper speaks for itself here, and does not only report another's work."""
        return not is_borrowed(self.text, self.cites)

    @property
    def score(self) -> float:
        """Returns how well the sentence would serve as evidence."""
        cosine = max(self.cosine, _COSINE_OF_WORDS * self.match.words)
        penalty = _BORROWED_PENALTY if self.cites else _BACKGROUND_PENALTY * (self.sentence.move == Move.BACKGROUND)
        return self.match.score + _COSINE_WEIGHT * cosine - penalty


def claim_in(catalogue: Catalogue, text: str, vector: Floats | None = None) -> Claim:
    """Returns the claim, with its terms weighed by how rare they are in this library."""
    has_full_texts = len(catalogue.passages.ids) > len(catalogue.works)
    return Claim.of(text, (catalogue.passages if has_full_texts else catalogue).keywords.idf, vector)


def read_work(
    catalogue: Catalogue, claim: Claim, row: int, count: int | None = 3, passages: int | None = _PASSAGES
) -> list[Statement]:
    """Returns the `count` sentences of a work that come nearest to the claim, best first.

    They are from its abstract and from that many of its best `passages`. For either number, None means all.
    A work that has only a title has no sentences.
    """
    matches = catalogue.passages.matches(list(claim.weights), claim.vector, np.arange(len(catalogue.works)) == row)
    return read_works(catalogue, claim, [row], matches, passages)[0][:count]


def read_works(
    catalogue: Catalogue, claim: Claim, rows: Sequence[int], matches: PassageMatches, passages: int | None
) -> list[list[Statement]]:
    """Returns each work's sentences, best first. `matches` says which of its passages are worth reading."""
    chosen = [_best_passages(catalogue, matches, row)[:passages] for row in rows]
    ids = catalogue.passages.ids
    texts = _passage_texts(catalogue, [id for positions in chosen for id in ids[positions].tolist()])
    works = []
    for row, positions, cosines in zip(rows, chosen, _abstract_cosines(catalogue, claim, rows), strict=True):
        found = list(_of_abstract(catalogue, claim, row, cosines))
        for id, cosine in zip(ids[positions].tolist(), matches.cosines[positions].tolist(), strict=True):
            found += _of_passage(claim, texts[id], cosine) if id in texts else ()
        works.append(sorted(found, key=lambda statement: -statement.score))
    return works


def has_full_text(catalogue: Catalogue, row: int) -> bool:
    """Tells whether the work has any passage, be it of a file or of the user's notes."""
    return bool((catalogue.passages.owners == row).any())


def _best_passages(catalogue: Catalogue, matches: PassageMatches, row: int) -> Ints:
    own = np.flatnonzero(catalogue.passages.owners == row)
    overlaps = matches.overlaps[own]
    scores = overlaps + np.maximum(matches.cosines[own], overlaps)  # A passage with the very words may have no vector.
    return own[np.argsort(-scores, kind="stable")]


def _abstract_cosines(catalogue: Catalogue, claim: Claim, rows: Sequence[int]) -> list[list[float]]:
    if not catalogue.embeddings or claim.vector is None:
        return [[] for _ in rows]
    vector = catalogue.embeddings.for_sentences(claim.vector)
    return [(own.sentences @ vector).tolist() for own in catalogue.embeddings.details(np.array(rows, np.int64))]


def _of_abstract(catalogue: Catalogue, claim: Claim, row: int, cosines: list[float]) -> Iterator[Statement]:
    sentences = catalogue.abstracts.tagged(catalogue.works[row].best, {})
    for sentence, cosine in zip_longest(sentences, cosines if len(cosines) == len(sentences) else (), fillvalue=0.0):
        if sentence.move != Move.OTHER:
            yield Statement(sentence, claim.match(sentence.text), cosine)


def _of_passage(claim: Claim, passage: PassageText, cosine: float) -> Iterator[Statement]:
    for sentence, position in zip_longest(passage_sentences(passage), passage.positions):
        yield Statement(sentence, claim.match(sentence.text), cosine, passage, bool(position and position.cites))


def _passage_texts(catalogue: Catalogue, ids: Sequence[int]) -> dict[int, PassageText]:
    """Reads passages from disk. One that the indexer has removed since this edition is left out."""

    def read(missing: list[int]) -> Iterator[tuple[int, PassageText]]:
        with suppress(HomeError), open_index(catalogue.home) as index:
            yield from index.full_texts.passage_texts(missing).items()

    return catalogue.derived(_passage_cache).get(ids, read)


def _passage_cache(_: Catalogue) -> BatchCache[int, PassageText]:
    return BatchCache(_CACHED_PASSAGES)

"""Reads a work for a claim: finds the sentences of its abstract and its whole full text that come nearest to it."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import zip_longest
from operator import attrgetter
from typing import NamedTuple

import numpy as np

from citecue.catalogue.cache import BatchCache
from citecue.catalogue.catalogue import Catalogue
from citecue.catalogue.corrections import LibraryCorrections
from citecue.claims.claim import Claim, sentence_terms
from citecue.claims.statement import Scorer, Statement
from citecue_core.arrays import Floats, Ints, Mask
from citecue_core.errors import HomeError
from citecue_core.moves.labels import Move
from citecue_core.moves.passages import PassageText
from citecue_core.moves.tagged import TaggedSentence, passage_sentences
from citecue_core.store.index import open_index

ABSTRACT_DEPTH = 0.4
_FULL_TEXT_PASSAGES = 5  # Fewer are a note or some highlights.
_PASSAGES = 24  # A sentence holds no more of a claim than its passage does, so the rest seldom have a better one.
_CONTENDERS = 8
_PASSAGE_COSINE_WEIGHT = 0.25
_CACHED_PASSAGES = 1024


@dataclass(frozen=True)
class Reading:
    """Holds what was read of one work."""

    claim: Claim
    statements: list[Statement]  # They are best first, but for the costly merits.
    summary: frozenset[str]  # The title and the abstract have these of the claim's terms.
    frequencies: dict[str, int]  # This many passages hold each of the claim's terms.
    passages: int  # The work has this many in all, read or not.

    @property
    def depth(self) -> float:
        """Returns how much of the work there was to read: 1 for a full text, and 0 for a title."""
        return 1.0 if self.passages >= _FULL_TEXT_PASSAGES else ABSTRACT_DEPTH * bool(self.statements)

    def best(self, contenders: int = _CONTENDERS) -> list[Statement]:
        """Returns the statements, best first, after a closer look at the first few."""
        closer = [statement.weighed_closely(self.claim) for statement in self.statements[:contenders]]
        return [*sorted(closer, key=attrgetter("score"), reverse=True), *self.statements[contenders:]]


class _Passage(NamedTuple):
    text: PassageText
    sentences: list[tuple[TaggedSentence, bool]]  # Each comes with whether it has a citation mark.

    @classmethod
    def of(cls, text: PassageText) -> "_Passage":
        placed = zip_longest(passage_sentences(text), text.positions)
        return cls(text, [(one, bool(position and position.cites)) for one, position in placed])

    def corrected(self, corrections: LibraryCorrections) -> "_Passage":
        text = corrections.applied_to(self.text)
        return self if text is self.text else self.of(text)


class _Plan(NamedTuple):
    """Holds all that is known of a work before its passages are fetched."""

    scorer: Scorer
    abstract: list[tuple[TaggedSentence, float]]  # Each sentence comes with its cosine.
    held: Mask  # It has a row for each passage, and a column for each of the claim's terms.
    chosen: Ints  # The passages at these positions are worth reading.


def claim_in(catalogue: Catalogue, text: str, vector: Floats | None = None) -> Claim:
    """Returns the claim, with its terms weighed by how rare they are in this library."""
    has_full_texts = len(catalogue.passages.ids) > len(catalogue.works)
    return Claim.of(text, (catalogue.passages.keywords if has_full_texts else catalogue.keywords).idf, vector)


def read_work(
    catalogue: Catalogue, claim: Claim, row: int, count: int | None = 3, passages: int | None = _PASSAGES
) -> list[Statement]:
    """Returns the `count` sentences of a work that come nearest to the claim, best first.

    They are from its abstract and from that many of its best `passages`. For either number, None means all.
    A work that has only a title has no sentences.
    """
    cosines = catalogue.passages.cosines(claim.vector, np.arange(len(catalogue.works)) == row)
    return read_works(catalogue, claim, {row: passages}, cosines)[row].best()[:count]


def read_works(
    catalogue: Catalogue,
    claim: Claim,
    passages: Mapping[int, int | None],
    cosines: Floats,
) -> dict[int, Reading]:
    """Reads the abstract of the work in each row, and that many of its best passages. Each passage has a cosine."""
    index, rows, corrections = catalogue.passages, list(passages), catalogue.corrections()
    owned = [index.of_work(row) for row in rows]
    held = index.keywords.held_by(list(claim.weights), np.concatenate([np.arange(0), *owned]))
    plans = []
    ends, abstracts = np.cumsum(list(map(len, owned))).tolist(), _abstracts(catalogue, claim, rows, corrections)
    for row, own, end, abstract in zip(rows, owned, ends, abstracts, strict=True):
        own_held = held[end - len(own) : end]
        scorer = _scorer(claim, row, catalogue.works[row].best.title, abstract, own_held)
        weights = np.add(list(scorer.telling.values()), list(claim.weights.values())) / 2
        promise = own_held @ weights + _PASSAGE_COSINE_WEIGHT * cosines[own]
        plans.append(_Plan(scorer, abstract, own_held, own[np.argsort(-promise, kind="stable")[: passages[row]]]))

    texts = _fetch(catalogue, [id for plan in plans for id in index.ids[plan.chosen].tolist()])
    readings = {}
    for row, plan in zip(rows, plans, strict=True):
        chosen = zip(index.ids[plan.chosen].tolist(), cosines[plan.chosen].tolist(), strict=True)
        found = [(texts[id].corrected(corrections), cosine) for id, cosine in chosen if id in texts]
        # An index that has been built anew since this edition gives the same ids to other works' passages.
        readings[row] = _read(plan, [one for one in found if catalogue.works.row(one[0].text.item) == row])
    return readings


def _scorer(claim: Claim, row: int, title: str, abstract: Sequence[tuple[TaggedSentence, float]], held: Mask) -> Scorer:
    counts = dict(zip(claim.weights, held.sum(axis=0).tolist(), strict=True))
    for sentence, _ in abstract:
        for term in sentence_terms(sentence.text) & claim.terms:
            counts[term] += 1
    idf = np.log((len(held) + len(abstract) + 1) / np.add(list(counts.values()), 0.5))
    telling = dict(zip(counts, (idf / (idf.sum() or 1)).tolist(), strict=True))
    usual_cosine = sum(cosine for _, cosine in abstract) / (len(abstract) or 1)
    return Scorer(claim, row, telling, sentence_terms(title).intersection(counts), usual_cosine)


def _read(plan: _Plan, passages: Sequence[tuple[_Passage, float]]) -> Reading:
    score, claim = plan.scorer, plan.scorer.claim
    found = [score(one, cosine) for one, cosine in plan.abstract if one.move != Move.OTHER]
    found += (score(one, cosine, own.text, cites) for own, cosine in passages for one, cites in own.sentences)
    found.sort(key=attrgetter("score"), reverse=True)
    summary = score.title.union(*(sentence_terms(one.text) & claim.terms for one, _ in plan.abstract))
    frequencies = dict(zip(claim.weights, plan.held.sum(axis=0).tolist(), strict=True))
    return Reading(claim, found, summary, frequencies, len(plan.held))


def _abstracts(
    catalogue: Catalogue, claim: Claim, rows: Sequence[int], corrections: LibraryCorrections
) -> Iterator[list[tuple[TaggedSentence, float]]]:
    """Yields each work's sentences with their cosines, which are 0 until it is embedded."""
    for row, cosines in zip(rows, _abstract_cosines(catalogue, claim, rows), strict=True):
        sentences = catalogue.abstracts.tagged(catalogue.works[row].best, corrections.of(row))
        yield list(zip(sentences, cosines if len(cosines) == len(sentences) else [0.0] * len(sentences), strict=True))


def _abstract_cosines(catalogue: Catalogue, claim: Claim, rows: Sequence[int]) -> list[list[float]]:
    if not catalogue.embeddings or claim.vector is None:
        return [[] for _ in rows]
    vector = catalogue.embeddings.for_sentences(claim.vector)
    return [(own.sentences @ vector).tolist() for own in catalogue.embeddings.details(np.array(rows, np.int64))]


def _fetch(catalogue: Catalogue, ids: Sequence[int]) -> dict[int, _Passage]:
    """Reads passages from disk. One that the indexer has removed since this edition is left out."""

    def read(missing: list[int]) -> Iterator[tuple[int, _Passage]]:
        with suppress(HomeError), open_index(catalogue.home) as index:
            for id, text in index.full_texts.passage_texts(missing).items():
                yield id, _Passage.of(text)

    return catalogue.derived(_passage_cache).get(ids, read)


def _passage_cache(_: Catalogue) -> BatchCache[int, _Passage]:
    return BatchCache(_CACHED_PASSAGES)

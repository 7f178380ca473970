"""Scores the whole library cheaply, and picks the works and the passages that are worth reading."""

from dataclasses import dataclass

import numpy as np

from citecue.catalogue.catalogue import Catalogue
from citecue.catalogue.keywords import KeywordIndex
from citecue.ranking.scaling import Signals, best_rows, max_by_work, relative, standardised
from citecue.retrieval.exact import Holders
from citecue.retrieval.query import Query
from citecue_core.arrays import Floats, Ints, Mask
from citecue_core.moves.labels import Move
from citecue_core.moves.tagged import LabelFilter
from citecue_core.text.words import terms

_FEWEST_WORKS = 60
_FEW_WORKS = 5  # Among so few, no word is known to be common.
_NEAREST_SENTENCES = 40
_NEAREST_PASSAGES = 30
_LEAST_SHARE = 0.6  # Every work that has this share of the question's weight is read, however many there are.
_PASSAGES_PER_WORK = 4
_PASSAGES_WITH_CUES = 10  # Cues say less than a question's own words, so more passages are read.
_NULL_CUES = terms("significant difference differ similar comparable unchanged unaffected failed little effect help")
_OWN_WORK = LabelFilter((Move.OBJECTIVE, Move.METHOD, Move.RESULT, Move.CONCLUSION))


@dataclass(frozen=True)
class Candidates:
    rows: Ints  # They are in order, and so are the positions of their passages.
    passages: Ints
    signals: Signals  # Each has a value for each of the rows.
    in_titles: Mask  # It has a row for each term, which marks the library's works, and so has the next.
    in_records: Mask
    in_library: Mask  # It marks the terms that any work has.
    commonness: float  # This share of the works that have passages has the rarest term.


def candidates(catalogue: Catalogue, query: Query, works: Mask, count: int, sure: Holders | None = None) -> Candidates:
    """Returns at least `count` of these works, as far as anything speaks for so many, and all the `sure` ones."""
    wording, passages, everyone = query.wording, catalogue.passages, np.arange(len(works))
    in_titles, in_records = (wording.held_in(own, everyone) for own in (catalogue.title_keywords, catalogue.keywords))
    in_passages = wording.held_in(passages.keywords, passages.owners)
    anywhere = in_records.copy()
    for by_work, by_passage in zip(anywhere, in_passages, strict=True):
        by_work[passages.owners[by_passage]] = True
    signals = _by_meaning(catalogue, query) | {
        "keywords": relative(_bm25(catalogue.keywords, query) * wording.weights.sum()),
        "title_share": wording.share(in_titles),
        "record_share": wording.share(in_records),
        "work_share": wording.share(anywhere),
    }

    passage_shares, cosines = wording.share(in_passages), passages.cosines(query.vector, works)
    share = np.maximum(signals["record_share"], max_by_work(len(works), passages.owners, passage_shares))
    rough = signals["keywords"] + share + signals["standard_cosine"] / 4
    rough += 10 * (query.vector is not None)  # With a vector, every work is more or less near.
    sentences = catalogue.sentences
    found = [
        np.flatnonzero(sure.works if sure else works & (share >= _LEAST_SHARE)),
        best_rows(np.asarray(rough * works), max(count, _FEWEST_WORKS)),
        sentences.owners[sentences.nearest(query.vector, works, _NEAREST_SENTENCES)],
        passages.owners[best_rows(cosines, _NEAREST_PASSAGES)],
    ]
    rows = np.unique(np.concatenate(found))

    cues, moves = _cues(query), catalogue.passage_moves
    promise = passage_shares * bool(wording.terms) + cosines / 2 + relative(passages.keywords.scores(cues)) / 2
    if sure:
        promise[sure.passages] += 2
    promise *= (1 + 0.1 * moves.holding(query.labels) + 0.1 * moves.holding(_OWN_WORK)) * np.isin(passages.owners, rows)
    promising, most = np.flatnonzero(promise > 0), _PASSAGES_WITH_CUES if cues else _PASSAGES_PER_WORK
    chosen = np.sort(passages.best_of_each_work(promising, promise[promising], most))
    own_signals = {name: values[rows].astype(np.float32) for name, values in signals.items()}
    with_passages = anywhere[:, np.unique(passages.owners)]
    commonness = float(with_passages.sum(axis=1).min(initial=len(works))) / (with_passages.shape[1] + _FEW_WORKS)
    return Candidates(rows, chosen, own_signals, in_titles, in_records, np.asarray(anywhere.any(axis=1)), commonness)


def _cues(query: Query) -> list[str]:
    return sorted(query.aspect.cues if query.aspect else _NULL_CUES if query.asks_for_null else ())


def _bm25(index: KeywordIndex, query: Query) -> Floats:
    """Returns BM25 as a share of the most that a text could get. A term counts in the best of its spellings."""
    wording = query.wording
    scores = index.coverage(wording.terms)
    for covers, needs, only_in, not_in in wording.variants:
        if only_in is None and not not_in:
            spelt = [*wording.terms[: covers.start], *needs, *wording.terms[covers.stop :]]
            texts = index.holders(needs[0])
            scores[texts] = np.maximum(scores[texts], index.coverage(spelt)[texts])
    return scores


def _by_meaning(catalogue: Catalogue, query: Query) -> Signals:
    embeddings, names = catalogue.embeddings, ("standard_cosine", "whitened_cosine", "best_cosine")
    if embeddings is None or query.vector is None:
        return dict.fromkeys(names, np.zeros(len(catalogue.works), np.float32))
    cosines = embeddings.cosines(query.vector)
    whitened = embeddings.whitened_library @ embeddings.whitened(query.vector)
    best = np.full_like(whitened, whitened.max())
    return dict(zip(names, (standardised(cosines, cosines), whitened, best), strict=True))

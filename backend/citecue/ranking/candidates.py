"""The works worth scoring for a query, each with its signals."""

from dataclasses import dataclass

import numpy as np

from citecue.catalogue import Catalogue
from citecue.ranking.draft_signals import citation_signals, history_signals, neighbour_signals, neighbours
from citecue.ranking.query import Query
from citecue.ranking.scaling import Signals
from citecue.ranking.text_signals import keyword_signals, meaning_signals
from citecue_indexer.arrays import Floats, Ints, Mask

_FROM_EACH = 50
_SUPPLIERS = (
    "keywords_clause",
    "keywords_sentence",
    "keywords_paragraph",
    "cited_nearby",
    "cited_for_like_sentence",
    "earlier_sentence",
    "earlier_beside",
)


@dataclass(frozen=True)
class Candidates:
    rows: Ints
    signals: Signals
    # Signals compare a work with the rest of the library, and one of those is always best.
    # These measure it alone, which tells whether anything fits at all.
    closeness: Signals


def gather(catalogue: Catalogue, query: Query, allowed: Mask, at_least: int = 0) -> Candidates:
    cited = citation_signals(catalogue, query)
    everywhere = keyword_signals(catalogue, query.context) | cited | history_signals(query, cited)
    found = [_best(everywhere[name], allowed) for name in _SUPPLIERS]
    found.append(np.array([row for row in query.named if allowed[row]], np.int64))

    space, views = catalogue.space, query.vectors
    if space is None or views is None:
        found.append(
            np.argsort(np.where(allowed, -everywhere["keywords_sentence"], 1), kind="stable")[
                : min(at_least, allowed.sum())
            ]
        )
        rows = np.unique(np.concatenate(found))
        return Candidates(rows, {name: values[rows] for name, values in everywhere.items()}, {})

    near = neighbours(cited["cited_nearby"])
    topic = [cited["cited_nearby"][near] @ space.index.vectors(near)] if len(near) else []
    found.append(space.index.nearest(np.array([*views, *topic]), max(_FROM_EACH, at_least), allowed))
    rows = np.unique(np.concatenate(found))
    signals = {name: values[rows] for name, values in everywhere.items()}
    signals |= meaning_signals(space, views, rows) | neighbour_signals(catalogue, space, cited, rows)

    clause, sentence = views[:2] @ space.index.vectors(rows).T
    words = query.context.sentence_terms
    closeness = {
        "clause": clause,
        "sentence": sentence,
        "keywords": catalogue.keywords.coverage(words)[rows],
        "length": np.full(len(rows), np.log1p(len(words)), np.float32),
    }
    return Candidates(rows, signals, closeness)


def _best(scores: Floats, allowed: Mask) -> Ints:
    rows = np.flatnonzero(allowed & (scores > 0))
    return rows[np.argsort(-scores[rows], kind="stable")[:_FROM_EACH]]

"""Measures how a cited work fits the text at the cursor, by its fame, its meaning and the graph."""

import numpy as np

from citecue.catalogue.cited_works import OpenCitedWorks
from citecue.ranking.query import Query
from citecue.ranking.scaling import Signals, max_by_work, relative
from citecue_core.arrays import Floats, Ints, Mask, unit

_MOST_CITERS = 20  # More would let a famous work lead for anything.
_LEAST_LATER = 0.05  # This bounds what a work gains by being newer than nearly all of the papers.
_NEAREST_TEXTS = 60
_NEAREST_PAPERS, _FADING_PAPERS = 20, 8  # A paper's weight fades to 1/e over this many nearer ones.
_NEARNESS_SENTENCES = 12  # A citation's weight fades to 1/e over this many sentences from the cursor.
_LEAST_NEARNESS = 0.1


def by_fame(counts: Floats) -> Signals:
    """Returns the log odds that each work is cited again, which grow with the number of papers that cite it."""
    return {"cited_by": np.log(2 * counts.clip(1, _MOST_CITERS) - 1)}


def by_age(cited: OpenCitedWorks, works: Ints) -> Signals:
    """Makes up for the papers that are too old to cite each of these works, which its fame cannot count."""
    graph = cited.graph
    too_old = np.searchsorted(graph.newest_years, graph.works.years[works]) / max(1, len(graph.newest_years))
    return {"recent": -np.log(1 - (1 - _LEAST_LATER) * too_old).astype(np.float32)}


def nearest_in_meaning(cited: OpenCitedWorks, query: Query, allowed: Mask) -> Ints:
    """Returns the allowed works that have the titles and citing sentences nearest to the cursor's text."""
    if not (query.vectors and (vectors := cited.vectors) and vectors.counts.any()):
        return np.zeros(0, np.int64)
    starts = cited.graph.works.text_starts
    owners = np.repeat(np.arange(len(starts) - 1), np.diff(starts))[vectors.counts > 0]
    return np.asarray(
        owners[vectors.index.nearest(vectors.centred(query.vectors.focus)[None], _NEAREST_TEXTS, allowed[owners])]
    )


def by_meaning(cited: OpenCitedWorks, query: Query, works: Ints) -> tuple[Signals, Mask]:
    """Returns the cosines of these works' texts, and which of the works are embedded."""
    is_embedded = np.zeros(len(works), bool)
    title, best, mean, before = np.zeros((4, len(works)), np.float32)
    if query.vectors and (vectors := cited.vectors) and vectors.counts.any():
        focus, previous = vectors.centred(query.vectors.focus), vectors.centred(query.vectors.views[2])
        starts, places = cited.graph.works.text_starts, np.cumsum(vectors.counts) - 1
        for at in np.flatnonzero(works < len(starts) - 1):
            own = slice(starts[works[at]], starts[works[at] + 1])
            if vectors.counts[own].all():
                is_embedded[at], texts = True, vectors.index.vectors(places[own])
                cosines, total = texts @ focus, unit(texts.sum(axis=0))
                title[at], best[at], mean[at], before[at] = cosines[0], cosines.max(), total @ focus, total @ previous
    return {"title_cosine": title, "best_cosine": best, "mean_cosine": mean, "before_cosine": before}, is_embedded


def by_graph(cited: OpenCitedWorks, query: Query, works: Ints) -> Signals:
    """Returns how these works are linked to those that the draft cites, and to the papers nearest to its text."""
    graph, catalogue = cited.graph, cited.catalogue
    rows = np.array([row for own, _ in query.cited for row in own], np.int64)
    distances = np.array([citation.sentences_away for own, citation in query.cited for _ in own], np.float32)
    nearness = max_by_work(
        len(catalogue.works), rows, np.exp(-distances / _NEARNESS_SENTENCES).clip(min=_LEAST_NEARNESS)
    )
    citers = graph.citers[works]
    co_citing = graph.by_paper @ (nearness / (graph.by_paper.sum(axis=0) + 1))
    matching = relative(catalogue.keywords.scores(query.context.paragraph_terms)) ** 4
    nearest = np.zeros(len(catalogue.works), np.float32)
    if query.vectors and (embeddings := catalogue.embeddings):
        rows = embeddings.nearest([query.vectors.views[1:].mean(axis=0)], None, _NEAREST_PAPERS, embeddings.embedded)
        nearest[rows] = np.exp(-np.arange(len(rows)) / _FADING_PAPERS)
    papers = {
        "co_cited": co_citing,
        "cited_by_cited": nearness,
        "cited_by_best_matches": matching,
        "cited_by_nearest": nearest,
    }
    # Each is a share of the work's citers, since being much cited is a signal of its own.
    return {name: np.sqrt(citers @ weights / (citers.sum(axis=1) + 1)) for name, weights in papers.items()}

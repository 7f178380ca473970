"""Measures how a cited work fits the text at the cursor, by its entry, its citing sentences and the graph."""

from collections.abc import Mapping

import numpy as np

from citecue.catalogue.cited_works import OpenCitedWorks
from citecue.ranking.query import Query
from citecue.ranking.scaling import Signals, max_by_work, relative
from citecue_core.arrays import Floats, Ints, Mask, unit
from citecue_core.library.cited_works import TermField, idf
from citecue_core.text.words import terms

_SMOOTHING = 5  # Adding about one rare word's idf keeps a short title or sentence from matching by chance.
_OUTSIDE_CLAUSE = 0.5  # A word of the sentence counts this much if it is not in the cursor's clause.
_SATURATION = 0.5  # A word that one paper uses of a work counts 1 / (1 + this), and more if others use it too.
_TERMS_BEFORE, _TERMS_AFTER = 6, 4  # These are near the cursor.
_MOST_WORKS_OF_A_TERM = 10_000
_MOST_CITERS = 20  # More would let a famous work lead for anything.
_NEAREST_TEXTS = 60
_NEAREST_PAPERS, _FADING_PAPERS = 20, 8  # A paper's weight fades to 1/e over this many nearer ones.
_NEARNESS_SENTENCES = 12  # A citation's weight fades to 1/e over this many sentences from the cursor.
_LEAST_NEARNESS = 0.1


def by_words(cited: OpenCitedWorks, query: Query) -> Signals:
    """Returns the signals that come from the words of titles and citing sentences, for every work."""
    context = query.context
    focus = dict.fromkeys(context.sentence_terms, _OUTSIDE_CLAUSE) | dict.fromkeys(context.clause_terms, 1.0)
    near = terms(context.lead)[-_TERMS_BEFORE:] + terms(context.sentence[len(context.lead) :])[:_TERMS_AFTER]
    title, whole = _matched(cited, TermField.TITLE, focus)

    def share(field: TermField, weights: Mapping[str, float]) -> Floats:
        return np.divide(*_matched(cited, field, weights, _SATURATION))

    return {
        "title": title / whole,
        "title_share": title / (cited.graph.works.title_weights + _SMOOTHING),
        "title_near": np.divide(*_matched(cited, TermField.TITLE, dict.fromkeys(near, 1))),
        "title_before": np.divide(*_matched(cited, TermField.TITLE, dict.fromkeys(terms(context.previous), 1))),
        "citing": share(TermField.CITING, focus),
        "citing_near": share(TermField.CITING, dict.fromkeys(near, 1)),
        "last_words": share(TermField.LAST_WORDS, dict.fromkeys(context.last_words, 1)),
    }


def by_fame(counts: Floats) -> Signals:
    """Returns the log odds that each work is cited again, which grow with the number of papers that cite it."""
    return {"cited_by": np.log(2 * counts.clip(1, _MOST_CITERS) - 1)}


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


def _matched(
    cited: OpenCitedWorks, field: TermField, weights: Mapping[str, float], saturation: float = 0
) -> tuple[Floats, float]:
    """Returns the weighted idf of the terms that each work has, and that of all the terms.

    In a large library, a term that very many works have would take most of the time, and tell little. It is left out.
    """
    sums = np.zeros(len(cited.graph.works), np.float32)
    postings = cited.store.postings(field, list(weights))
    values = idf(np.array([len(one.works) for one in postings]), len(sums)) * np.array(
        list(weights.values()), np.float32
    )
    whole = float(_SMOOTHING)
    for (works, counts), value in zip(postings, values, strict=True):
        if len(works) <= _MOST_WORKS_OF_A_TERM:
            sums[works] += value * counts / (counts + np.float32(saturation))
            whole += float(value)
    return sums, whole

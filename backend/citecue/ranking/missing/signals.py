"""Measures how a cited work fits the text at the cursor, by its entry, its citing sentences and the graph."""

import re
from collections.abc import Mapping

import numpy as np

from citecue.catalogue.cited_works import OpenCitedWorks
from citecue.ranking.query import Query
from citecue.ranking.scaling import Signals, max_by_work, relative
from citecue_core.arrays import Floats, Ints, Mask
from citecue_core.library.cited_works import TermField, author_term, idf
from citecue_core.text.authors import Cue, named_authors
from citecue_core.text.words import UNSPACED, terms

_SMOOTHING = 5  # Adding about one rare word's idf keeps a short title or sentence from matching by chance.
_OUTSIDE_CLAUSE = 0.5  # A word of the sentence counts this much if it is not in the cursor's clause.
_SATURATION = 0.5  # A word that one paper uses of a work counts 1 / (1 + this), and more if others use it too.
_TERMS_BEFORE, _TERMS_AFTER = 6, 4  # These are near the cursor.
_MOST_WORKS_OF_A_TERM = 10_000
_NEAREST_TEXTS = 60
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
        "citing": share(TermField.CITING, focus),
        "citing_near": share(TermField.CITING, dict.fromkeys(near, 1)),
        "last_words": share(TermField.LAST_WORDS, dict.fromkeys(context.last_words, 1)),
    }


def by_names(cited: OpenCitedWorks, query: Query) -> tuple[Signals, bool]:
    """Marks the works whose first author the cursor's clause names, and those whose year it gives too.

    It also tells whether the clause surely credits someone, so that another's work would be a stand-in.
    """
    context = query.context
    cursor = len(context.lead)
    in_clause = [
        named
        for named in named_authors(context.sentence)
        if named.end > cursor - len(context.clause) and named.start < cursor and (named.year or named.cue >= Cue.PERSON)
    ]
    names = [(name, named.year) for named in in_clause for name in _spellings(named.surnames[0])]
    wanted = {
        "author": [author_term(name) for name, _ in names],
        "named": [author_term(name, year) for name, year in names if year],
    }
    found = {name: np.zeros(len(cited.graph.works), np.float32) for name in wanted}
    for name, own in wanted.items():
        for posting in cited.store.postings(TermField.AUTHOR, own):
            found[name][posting.works] = 1
    return found, any(named.cue == Cue.CITATION for named in in_clause)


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
    title, best, mean = np.zeros((3, len(works)), np.float32)
    if query.vectors and (vectors := cited.vectors) and vectors.counts.any():
        starts, focus = cited.graph.works.text_starts, vectors.centred(query.vectors.focus)
        places = np.cumsum(vectors.counts) - 1
        for at in np.flatnonzero(works < len(starts) - 1):
            own = slice(starts[works[at]], starts[works[at] + 1])
            if vectors.counts[own].all():
                is_embedded[at], texts = True, vectors.index.vectors(places[own])
                cosines, total = texts @ focus, texts.sum(axis=0)
                title[at], best[at], mean[at] = cosines[0], cosines.max(), total @ focus / np.linalg.norm(total)
    return {"title_cosine": title, "best_cosine": best, "mean_cosine": mean}, is_embedded


def by_graph(cited: OpenCitedWorks, query: Query, works: Ints) -> Signals:
    """Returns how these works are linked to those that the draft cites, and to the papers that match its words."""
    graph, catalogue = cited.graph, cited.catalogue
    rows = np.array([row for own, _ in query.cited for row in own], np.int64)
    distances = np.array([citation.sentences_away for own, citation in query.cited for _ in own], np.float32)
    nearness = max_by_work(
        len(catalogue.works), rows, np.exp(-distances / _NEARNESS_SENTENCES).clip(min=_LEAST_NEARNESS)
    )
    citers = graph.citers[works]
    co_citing = graph.by_paper @ (nearness / (graph.by_paper.sum(axis=0) + 1))
    matching = relative(catalogue.keywords.scores(query.context.paragraph_terms)) ** 4
    papers = {"co_cited": co_citing, "cited_by_cited": nearness, "cited_by_best_matches": matching}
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


def _spellings(name: str) -> list[str]:
    """Returns the ways to read a name. Chinese prose runs into one, which has two or three characters."""
    return [name, name[-3:], name[-2:]] if re.match(f"[{UNSPACED}]", name) else [name]

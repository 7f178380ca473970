"""Measures what the draft's other citations say about each work."""

import math
from collections.abc import Callable, Mapping
from functools import cache, lru_cache
from statistics import median

import numpy as np

from citecue.catalogue.catalogue import Catalogue
from citecue.ranking.context import DraftCitation
from citecue.ranking.query import Query
from citecue.ranking.scaling import Signals, max_by_work, relative
from citecue.ranking.signals.group import Shortlist, Signal, SignalGroup, SignalInputs
from citecue_core.arrays import Floats, Ints
from citecue_core.text.words import terms

# Each of these signals fades to 1/e over this many sentences between a citation and the cursor.
_DECAY = {"cited_just_now": 2, "cited_nearby": 12, "cited_in_chapter": 100}
_NEAREST_WORKS = 20
_LEAST_NEARNESS = 0.02
_NEAREST_SENTENCES = 16
_CACHED_SENTENCES = 48
_LAST_WORDS, _LAST_CHARACTERS = 4, 80  # These stand just before one of the draft's citations.


def cited_nearest(library: Mapping[str, Floats]) -> Ints:
    """Returns the works that are cited nearest to the cursor, the nearest first."""
    nearness = library["cited_nearby"]
    nearest = np.argsort(-nearness, kind="stable")[:_NEAREST_WORKS]
    return nearest[nearness[nearest] > _LEAST_NEARNESS]


def _for_library(inputs: SignalInputs) -> Signals:
    """Returns whether, how often, how near and for what wording the draft cites each work."""
    catalogue, query = inputs.catalogue, inputs.query
    size = len(catalogue.works)
    rows = np.array([row for cited, _ in query.cited for row in cited], np.int64)
    citations = [citation for cited, citation in query.cited for _ in cited]
    distances = np.array([citation.sentences_away for citation in citations], np.float32)

    def best(values: Floats | list[float]) -> Floats:
        return max_by_work(size, rows, np.asarray(values, np.float32))

    like_sentence = _term_cosine_with(catalogue, query.context.sentence_terms)
    like_paragraph = _term_cosine_with(catalogue, query.context.paragraph_terms)
    after_like_words = _last_words_shared(catalogue, query.context.last_words)
    counts = np.bincount(rows, minlength=size).astype(np.float32)
    cited = np.minimum(counts, 1)
    distinct = float(cited.sum())
    return {
        **{name: best(np.exp(-distances / decay)) for name, decay in _DECAY.items()},
        "cited": cited,
        "cited_often": np.log(np.maximum(counts, 1)),
        "cited_in_sentence": best(np.asarray(distances == 0, np.float32)),
        "cited_for_like_sentence": best([like_sentence(c.sentence.terms) * (c.sentences_away > 0) for c in citations]),
        "cited_in_like_paragraph": best(
            [like_paragraph(c.paragraph.terms) * (c.paragraphs_away > 0) for c in citations]
        ),
        "cited_in_paragraph": best([c.paragraphs_away == 0 for c in citations]),
        "cited_after_like_words": best([after_like_words(c) for c in citations]),
        "passed_over": _passed_over(catalogue, query),
        # Being cited already counts for more in a large library, and in a draft that repeats its citations.
        "cited_among_few": cited * math.log((size - distinct + 10) / (distinct + 10)),
        "cited_by_repeater": cited * math.log((len(rows) - distinct + 3) / (distinct + 10)),
    }


def _for_candidates(inputs: SignalInputs, shortlist: Shortlist) -> Signals:
    """Returns each candidate's likeness in topic, year and authors to the works that are cited around the cursor."""
    works, library, rows = inputs.catalogue.works, inputs.library, shortlist.rows
    near, years = cited_nearest(library), inputs.catalogue.derived(_years)
    others = rows[:, None] != near
    similarities = (shortlist.whitened @ shortlist.embeddings.whitened_works(near).T) * others
    years_apart = np.log1p(np.abs(years[rows, None] - years[near]))

    def average(values: Floats, nearness: str) -> Floats:
        weights = library[nearness][near]
        return np.asarray(values @ weights / (weights.sum() + 0.5), np.float32)

    shared_author = np.zeros(len(works), np.float32)
    for row in near[::-1]:
        shared_author[works.sharing_an_author(row)] = library["cited_nearby"][row]
    return {
        "like_cited_just_now": average(similarities, "cited_just_now"),
        "like_cited_nearby": average(similarities, "cited_nearby"),
        "years_from_cited_nearby": average(years_apart, "cited_nearby"),
        "author_cited_nearby": shared_author[rows],
    }


def _passed_over(catalogue: Catalogue, query: Query) -> Floats:
    """Returns how much better each work matched the nearest citing sentences than the works that they cite.

    A thesis chapter's own published paper matches all of the chapter, and is cited in none of it.
    """
    chosen: dict[frozenset[str], list[int]] = {}
    for rows, citation in sorted(query.cited, key=lambda cited: cited[1].sentences_away):
        if len(chosen) == _NEAREST_SENTENCES:
            break
        if citation.sentences_away:
            chosen.setdefault(citation.sentence.terms, []).extend(rows)
    total, keyword_match = np.zeros(len(catalogue.works), np.float32), catalogue.derived(_cached_keyword_match)
    for words, rows in chosen.items():
        match = keyword_match(words)
        total += (match - match[rows].max()).clip(min=0)
    return total / np.float32(len(chosen) + 2)


def _cached_keyword_match(catalogue: Catalogue) -> Callable[[frozenset[str]], Floats]:
    """Returns a cached BM25 of all works. The sentences near the cursor stay the same while the writer types."""
    keywords = catalogue.keywords
    return lru_cache(_CACHED_SENTENCES)(lambda words: relative(keywords.scores(words)))


def _years(catalogue: Catalogue) -> Floats:
    """Returns each work's year. One that has none gets the library's median."""
    years = [work.best.year for work in catalogue.works]
    usual = median([year for year in years if year] or [0])
    return np.array([year or usual for year in years], np.float32)


def _term_cosine_with(catalogue: Catalogue, words: list[str]) -> Callable[[frozenset[str]], float]:
    """Returns a function that gives the cosine of any terms with these, weighted by idf.

    Terms stand in for embeddings, since encoding every citing sentence of a book would take a minute.
    """
    idf = catalogue.keywords.idf(words)
    wanted = frozenset(idf)
    length = math.hypot(*idf.values()) or 1.0

    @cache
    def cosine(other: frozenset[str]) -> float:
        return math.fsum(map(idf.__getitem__, wanted & other)) / length / math.sqrt(len(other) + 5)

    return cosine


def _last_words_shared(catalogue: Catalogue, words: list[str]) -> Callable[[DraftCitation], float]:
    """Returns a function that gives the share of these words' idf that stands just before a citation."""
    idf = catalogue.keywords.idf(words)
    whole = sum(idf.values()) + 3

    def share(citation: DraftCitation) -> float:
        sentence = citation.sentence
        if sentence.terms.isdisjoint(idf):
            return 0
        offset = next((one.offset for one in sentence.citations if one.keys == citation.keys), len(sentence.text))
        before = terms(sentence.text[max(0, offset - _LAST_CHARACTERS) : offset])[-_LAST_WORDS:]
        return sum(idf.get(term, 0) for term in set(before)) / whole

    return share


GROUP = SignalGroup(
    signals=(
        Signal("cited_just_now"),
        Signal("cited_nearby", supplies=50),
        Signal("cited_in_chapter"),
        Signal("cited"),
        Signal("cited_often"),
        Signal("cited_in_sentence"),
        Signal("cited_for_like_sentence", supplies=50),
        Signal("cited_in_like_paragraph"),
        Signal("cited_in_paragraph"),
        Signal("cited_after_like_words"),
        Signal("passed_over"),
        Signal("cited_among_few"),
        Signal("cited_by_repeater"),
        Signal("like_cited_just_now"),
        Signal("like_cited_nearby"),
        Signal("years_from_cited_nearby"),
        Signal("author_cited_nearby"),
    ),
    for_library=_for_library,
    for_candidates=_for_candidates,
)

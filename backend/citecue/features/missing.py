"""Lists the works that the library's papers cite and the library lacks: the most cited, or those that fit a claim."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from itertools import islice

import numpy as np
from msgspec.structs import replace

from citecue.api import replies, requests
from citecue.catalogue.cited_works import OpenCitedWorks, open_cited_works
from citecue.engine import Engine
from citecue.features.present import paper_citing_quote
from citecue.ranking.missing.rank import rank_missing
from citecue.ranking.query import Query
from citecue.ranking.rank import Ranking
from citecue_core.arrays import Mask
from citecue_core.errors import HomeError
from citecue_core.library.citations import CitingSentence
from citecue_core.library.items import short_hash
from citecue_core.store.index import open_index
from citecue_core.text.words import terms

_QUOTES = 3
_PAPERS_READ = 12  # A work's quotes come from at most this many of the papers that cite it.
_USUAL_SENTENCE = 160  # A sentence of about this many characters says what a work is for, and little else.
_NO_FULL_TEXTS = (
    "CiteCue finds missing works in the reference lists of your PDFs, and has read none. "
    "Attach PDFs to your items, or give --library a folder of them, and run `citecue index`."
)
_NO_LISTS = "No reference list has been read from your full texts. If indexing is under way, ask again when it is done."
_BEING_READ = "Some reference lists are being read again. Ask again when indexing is done."

Merit = Callable[[CitingSentence], float]


def list_missing(engine: Engine, request: requests.MissingRequest) -> replies.MissingWorks:
    catalogue = engine.catalogue
    with open_cited_works(catalogue) as cited:
        if not cited:
            with open_index(engine.home) as index:
                notice = _NO_LISTS if index.full_texts.count_files() else _NO_FULL_TEXTS
            return replies.MissingWorks(works=[], total=0, notices=[notice])
        everything = np.ones(len(catalogue.works), bool)
        counts = cited.graph.counts(everything) * ~cited.graph.is_held
        total = int(np.count_nonzero(counts))
        most_cited = np.argsort(-counts, kind="stable")[: min(total, request.limit)]
        works = _present_all(cited, most_cited.tolist(), everything, _says_what_it_is)
    gone = len(most_cited) - len(works)
    return replies.MissingWorks(works=works, total=total - gone, notices=[_BEING_READ] if gone else [])


def missing_at_cursor(engine: Engine, query: Query, own: Ranking, filter: requests.Filter) -> list[replies.MissingWork]:
    """Returns the missing works that may well be meant, given the library's `own`.

    The filter's years are for the missing work itself, and the rest of it is for the papers that cite it.
    """
    # The library's own suggestions come from memory, and must outlast a damaged index.
    with suppress(HomeError), open_cited_works(engine.catalogue) as cited:
        if cited and query.context.sentence:
            return _fitting(cited, query, own, filter)
    return []


def _fitting(cited: OpenCitedWorks, query: Query, own: Ranking, filter: requests.Filter) -> list[replies.MissingWork]:
    catalogue = cited.catalogue
    years = cited.graph.works.years
    allowed = np.ones(len(years), bool)
    if filter.year_from is not None or filter.year_to is not None:
        allowed = (years >= max(1, filter.year_from or 0)) & (years <= (filter.year_to or years.max(initial=0)))
    among = catalogue.select(replace(filter, year_from=None, year_to=None)).rows
    overlap = catalogue.keywords.overlap_with(query.context.sentence_terms, terms)

    def merit(sentence: CitingSentence) -> float:
        return overlap(sentence.text) + _says_what_it_is(sentence) / 10

    return _present_all(cited, rank_missing(cited, query, own, allowed, among), among, merit)


def _says_what_it_is(sentence: CitingSentence) -> float:
    """Favours a sentence of a usual length that cites this work alone."""
    length = len(sentence.text) / _USUAL_SENTENCE
    return min(length, 1 / max(length, 1)) / len(sentence.keys)


def _present_all(cited: OpenCitedWorks, works: Iterable[int], among: Mask, merit: Merit) -> list[replies.MissingWork]:
    """Leaves out a work that has no entry, as happens while the files that cite it are read again."""
    return [_present(cited, work, among, merit) for work in works if any(cited.entries(work))]


def _present(cited: OpenCitedWorks, work: int, among: Mask, merit: Merit) -> replies.MissingWork:
    catalogue, citers = cited.catalogue, cited.graph.citers
    best = next(cited.entries(work))
    parsed, doi = best.parsed, cited.doi(work)
    rows = citers.indices[citers.indptr[work] : citers.indptr[work + 1]]
    return replies.MissingWork(
        id=short_hash((parsed.title.casefold(), parsed.surnames[:1], parsed.year, parsed.page, doi))[:16],
        title=parsed.title,
        authors=list(parsed.authors),
        year=parsed.year,
        doi=doi or None,
        cited_by=sorted(catalogue.works[row].best.citekey for row in rows[among[rows]].tolist()),
        reference=best.written,
        evidence=_evidence(cited, work, among, merit),
    )


def _evidence(cited: OpenCitedWorks, work: int, among: Mask, merit: Merit) -> list[replies.Quote]:
    """Returns the best sentence of each of the papers that have the best."""
    by_paper = {}
    for entry in islice(cited.entries(work, among), _PAPERS_READ):
        source = entry.source
        if sentences := source.citations_of(entry.position):
            by_paper[cited.catalogue.works.row(source.item)] = max(sentences, key=merit), entry
    return [
        paper_citing_quote(
            cited.catalogue.items[entry.source.item],
            entry.source,
            sentence,
            [sentence.keys.index(str(entry.position))],
        )
        for sentence, entry in sorted(by_paper.values(), key=lambda pair: -merit(pair[0]))[:_QUOTES]
    ]

"""Searches the library's sentences by query and by move, and groups them by paper."""

import re
from collections import defaultdict
from collections.abc import Mapping
from itertools import islice
from typing import NamedTuple

import numpy as np
from msgspec.structs import asdict

from citecue.api import replies, requests
from citecue.api.errors import RequestError
from citecue.catalogue.catalogue import Catalogue
from citecue.catalogue.corrections import LibraryCorrections
from citecue.engine import Engine
from citecue.features.present import index_notices, passage_quote, present_item, record_sentence
from citecue.features.search.found import FoundPaper, FoundPapers, FoundSentence
from citecue.features.search.passages import search_passages
from citecue.features.search.representative_sentences import representative_sentences
from citecue_core.arrays import Mask
from citecue_core.library.items import Item
from citecue_core.moves.labels import CoreSc, Move
from citecue_core.moves.passages import EMBEDDED_CHARACTERS
from citecue_core.moves.tagged import LabelFilter
from citecue_core.text.words import fold, terms

_PAPERS_FOR_A_QUERY = 20
_LONGEST_QUERY_CHARACTERS = 2000  # The rest is ignored.
_SENTENCES_PER_PAPER = 3
_NEARLY_AS_GOOD = 0.75  # A sentence needs this share of the score of its paper's best one.
_CLOSE_SHARE = 0.5  # A close match needs this share of the best paper's score.
_UNRELATED = 0.25  # A sentence on another subject scores about this at most.
_QUESTION = re.compile(
    r"^(?:which|what)(?: of)?(?: (?:my|the|these))?(?: (?:papers?|stud(?:y|ies)|articles?|ones?))?\s+(?=\S)"
    r"|^哪些(?:论文|文献|研究)(?=\S)",
    re.IGNORECASE,
)


class _Match(NamedTuple):
    row: int
    sentences: list[FoundSentence]
    is_close: bool


def search(engine: Engine, request: requests.SearchRequest) -> replies.SearchResults:
    found = find_papers(engine, request)
    return replies.SearchResults(
        results=[_present_paper(engine.catalogue, paper) for paper in found.papers],
        total=found.total,
        matches=found.matches,
        without_text=found.without_text,
        summary=found.summary,
        coresc_labels=engine.catalogue.coresc_labels,
        notices=found.notices,
    )


def find_papers(engine: Engine, request: requests.Search) -> FoundPapers:
    """Returns the best papers for a query. With no query, it returns all that have a sentence of the wanted moves."""
    catalogue, labels = engine.catalogue, _wanted_labels(engine, request)
    query = _QUESTION.sub("", request.query.strip())[:_LONGEST_QUERY_CHARACTERS]
    selection = catalogue.select(request.filter)
    if query:
        matches = _best(engine, query, labels, selection.rows, request.limit or _PAPERS_FOR_A_QUERY)
        close = [match for match in matches if match.is_close]
        matches = close + [match for match in matches if not match.is_close][: request.others]
        total, matching = len(matches), len(close)
    else:
        matches, total = _all_by_author(engine, labels, selection.rows, request.limit or len(catalogue.works))
        matching = total

    papers = []
    for row, sentences, is_close in matches:
        records = catalogue.works[row].records
        item = next(item for item in records if item.id in selection.item_ids)
        papers.append(FoundPaper(item, any(record.retracted for record in records), sentences, is_close))
    notices = index_notices(engine, query) + _coverage_notices(engine, selection.rows, labels)
    bare = selection.rows & (catalogue.abstracts.present == 0)
    bare[catalogue.passages.owners] = False
    return FoundPapers(papers, total, matching, int(selection.rows.sum()), int(bare.sum()), labels, notices)


def _present_paper(catalogue: Catalogue, paper: FoundPaper) -> replies.SearchResult:
    sentences = [
        passage_quote(catalogue, passage, sentence) if passage else record_sentence(catalogue, paper.item, sentence)
        for sentence, passage, _ in paper.sentences
    ]
    item = present_item(paper.item, retracted=paper.is_retracted)
    return replies.SearchResult(**asdict(item), sentences=sentences, close=paper.is_close)


def _wanted_labels(engine: Engine, request: requests.Search) -> LabelFilter:
    """Returns the labels that the request names, in the order that they have in a paper."""
    if request.coresc and not engine.catalogue.coresc_labels:
        raise RequestError(
            "The --coresc setting is on, but the index has no CoreSC labels yet. They come last in indexing."
            if engine.home.settings().coresc
            else "The CoreSC labels are off. To turn them on, give `citecue serve` or `citecue index` the setting "
            "--coresc with the folder `coresc` of CiteCue's repository."
        )
    moves = tuple(move for move in Move if move in request.moves)
    return LabelFilter(moves, tuple(label for label in CoreSc if label in request.coresc))


def _best(engine: Engine, query: str, labels: LabelFilter, works: Mask, limit: int) -> list[_Match]:
    """Returns the works that the query names, and then those with the best matching sentences."""
    index, corrections = engine.catalogue.sentences, engine.corrections()
    allowed = index.holding(labels, corrections) & works[index.owners]
    vector = engine.embed([query])[0].vector if engine.embed else None

    def in_abstracts(allowed: Mask) -> dict[int, list[FoundSentence]]:
        rows, scores = index.search(query, vector, allowed, limit)
        by_work: dict[int, dict[int, float]] = defaultdict(dict)
        for row, work, score in zip(rows.tolist(), index.owners[rows].tolist(), scores.tolist(), strict=True):
            if len(by_work[work]) < _SENTENCES_PER_PAPER:
                by_work[work][row] = score
        return {
            work: _abstract_sentences(engine.catalogue, work, own, corrections)
            for work, own in islice(by_work.items(), limit)
        }

    found = in_abstracts(allowed)
    in_passages = labels if labels.is_narrowed else None
    for row, own in search_passages(engine, query, vector, works, limit, in_passages).items():
        found[row] = sorted([*found.get(row, ()), *own], key=lambda sentence: -sentence.score)
    scores = {row: own[0].score for row, own in found.items()}

    named = [] if labels.is_narrowed else _named_works(engine, query, works)
    leading = named[: (limit + 1) // 2]  # The other half is kept for matching sentences.
    if unranked := [row for row in leading if row not in found]:
        found |= in_abstracts(allowed & np.isin(index.owners, unranked))
    order = dict.fromkeys([*leading, *sorted(scores, key=lambda row: -scores[row]), *named])
    least_close = max(_UNRELATED, _CLOSE_SHARE * max(scores.values(), default=0))
    return [
        _Match(row, _nearly_best(found.get(row, [])), row in named or scores.get(row, 0) >= least_close)
        for row in islice(order, limit)
    ]


def _nearly_best(ranked: list[FoundSentence]) -> list[FoundSentence]:
    runners_up = ranked[1:_SENTENCES_PER_PAPER]
    return ranked[:1] + [sentence for sentence in runners_up if sentence.score >= _NEARLY_AS_GOOD * ranked[0].score]


def _all_by_author(engine: Engine, labels: LabelFilter, works: Mask, limit: int) -> tuple[list[_Match], int]:
    """Returns the first works that have sentences with these labels, and how many such works there are.

    Each comes with all such sentences of its abstract, and a few of its full text.
    """
    catalogue, corrections = engine.catalogue, engine.corrections()
    index = catalogue.sentences
    by_work: dict[int, dict[int, float]] = defaultdict(dict)
    for row in np.flatnonzero(index.holding(labels, corrections) & works[index.owners]).tolist():
        by_work[int(index.owners[row])][row] = 0
    owners = np.unique(catalogue.passages.owners[catalogue.passage_moves.holding(labels)])
    waiting = sorted(
        {*by_work, *owners[works[owners]].tolist()}, key=lambda row: (*_reference_order(catalogue.works[row].best), row)
    )

    matches: list[_Match] = []
    while waiting and (room := limit - len(matches)):  # A full text may turn out to have no sure sentence.
        rows, waiting = waiting[:room], waiting[room:]
        from_full_texts = representative_sentences(engine, rows, labels)
        for row in rows:
            from_abstract = _abstract_sentences(catalogue, row, by_work[row], corrections)
            if sentences := from_abstract + from_full_texts.get(row, []):
                matches.append(_Match(row, sentences, is_close=True))
    return matches, len(matches) + len(waiting)


def _abstract_sentences(
    catalogue: Catalogue, work: int, scores: Mapping[int, float], corrections: LibraryCorrections
) -> list[FoundSentence]:
    """Returns those sentences of a work's abstract whose rows in the sentence index are the keys of `scores`."""
    abstract = catalogue.abstracts.tagged(catalogue.works[work].best, corrections.of(work))
    return [FoundSentence(abstract[catalogue.sentences.position(row)], score=score) for row, score in scores.items()]


def _reference_order(item: Item) -> tuple[str, int]:
    return fold(item.surnames[0] if item.surnames else item.title), item.year or 0


def _named_works(engine: Engine, query: str, allowed: Mask) -> list[int]:
    """Returns the works whose title, authors and year hold every word of the query. Many have no abstract."""
    catalogue, words = engine.catalogue, set(terms(query))
    by_title = catalogue.title_keywords.scores(words)
    rows = {
        *np.flatnonzero(by_title).tolist(),
        *(row for word in query.split() for row in catalogue.works.by_author(word)),
    }

    def has_all(item: Item) -> bool:
        return words <= set(terms(f"{item.title} {' '.join(item.surnames)} {item.year}"))

    found = [row for row in rows if words and allowed[row] and has_all(catalogue.works[row].best)]
    return sorted(found, key=lambda row: (-by_title[row], row))


def _coverage_notices(engine: Engine, allowed: Mask, labels: LabelFilter) -> list[str]:
    """Returns a notice for each part of the library that this search cannot see."""
    catalogue = engine.catalogue
    bare = allowed & (catalogue.abstracts.present == 0)
    bare[catalogue.passages.owners[catalogue.passage_moves.holding(LabelFilter(tuple(Move)))]] = False
    found = []
    if bare.any():
        found.append(
            "Works with neither an abstract nor a tagged full text cannot be found by move: "
            f"{bare.sum():,} of {allowed.sum():,}."
        )
    if labels.moves and catalogue.abstracts.untagged:
        found.append(f"Abstracts that are not tagged yet are left out: {catalogue.abstracts.untagged:,}.")
    if labels.coresc and catalogue.abstracts.without_coresc:
        found.append(f"Abstracts that have no CoreSC labels yet are left out: {catalogue.abstracts.without_coresc:,}.")
    if labels.coresc and len(catalogue.passages.ids):
        found.append(
            f"Up to {EMBEDDED_CHARACTERS:,} characters of each full text have CoreSC labels. Moves cover all of it."
        )
    return found

"""The library's sentences, by query and by move, grouped by paper."""

import re
from dataclasses import asdict

import numpy as np

from citecue.engine import Engine
from citecue.features.fields import Fields, Json
from citecue.features.notices import notices
from citecue.features.passage_search import search_passages
from citecue.features.records import item_json
from citecue_indexer.arrays import Floats, Mask
from citecue_indexer.moves import Move
from citecue_indexer.records import Item
from citecue_indexer.text.words import fold, terms

SEARCH_FIELDS = ("query", "moves", "limit", "filter")
_ALL = 1_000_000
_LONGEST_QUERY = 2000  # characters that count
_SENTENCES_A_PAPER = 3
_NEARLY_AS_GOOD = 0.75
_CLOSE_SHARE = 0.5  # of the best paper's score
_UNRELATED = 0.25  # about the most that a sentence on another subject scores
_QUESTION = re.compile(
    r"^(?:which|what)(?: of)?(?: (?:my|the|these))?(?: (?:papers?|stud(?:y|ies)|articles?|ones?))?\s+(?=\S)"
    r"|^哪些(?:论文|文献|研究)(?=\S)",
    re.IGNORECASE,
)

Matches = dict[int, list[int]]  # for each work, best first, the positions of its sentences


def search(engine: Engine, request: object) -> Json:
    return run_search(engine, Fields(request, SEARCH_FIELDS), full_text=True)


def run_search(engine: Engine, fields: Fields, full_text: bool = False) -> Json:
    """With no query, every sentence of the chosen moves: the evidence table."""
    catalogue = engine.catalogue
    query = _QUESTION.sub("", fields.text("query").strip())[:_LONGEST_QUERY]
    moves = fields.moves("moves")
    limit = fields.number("limit", 20 if query else _ALL, 1, _ALL)
    selection = catalogue.select(fields.filter())
    corrections = engine.corrections()

    index = catalogue.sentences
    allowed = index.with_moves(moves, corrections) & selection.rows[index.owners]
    vector = engine.embed([query])[0].vector if engine.embed and query else None
    matches, scores = _ranked(engine, query, vector, allowed, limit) if query else (_listed(engine, allowed), {})
    hits = search_passages(engine, query, vector, selection.rows, limit) if full_text and query and not moves else {}
    hits = {row: hit for row, hit in hits.items() if row not in scores or hit.score > scores[row]}
    if hits:
        scores |= {row: hit.score for row, hit in hits.items()}
        matches = {row: matches.get(row, []) for row in sorted(scores, key=lambda row: -scores[row])}
    named = _asked_for(engine, query, selection.rows) if query and not moves else []
    if named:
        leading = named[: (limit + 1) // 2]  # the other half is kept for matching sentences
        unranked = [row for row in leading if row not in matches]
        theirs = _ranked(engine, query, vector, allowed & np.isin(index.owners, unranked), limit)[0] if unranked else {}
        matches = {row: matches.get(row) or theirs.get(row, []) for row in [*leading, *matches, *named]}

    bar = max(_UNRELATED, _CLOSE_SHARE * max(scores.values(), default=0))
    results = []
    for row, positions in list(matches.items())[:limit]:
        work = catalogue.works[row]
        sentences = catalogue.structure(work.best, corrections)
        item = next(item for item in work.records if item.id in selection.item_ids)
        found = [hits[row].quote] if row in hits else []
        found += [asdict(sentences[position]) for position in positions]
        close = not query or row in named or scores.get(row, 0) >= bar
        results.append({**item_json(item), "sentences": found[:_SENTENCES_A_PAPER] if query else found, "close": close})
    return {
        "results": results,
        "total": len(results) if query else len(matches),
        "notices": [*notices(engine, query), *_left_out(engine, selection.rows, moves)],
    }


def _ranked(
    engine: Engine, query: str, vector: Floats | None, allowed: Mask, limit: int
) -> tuple[Matches, dict[int, float]]:
    """Also each work's best score."""
    index = engine.catalogue.sentences
    rows, scores = index.search(query, vector, allowed, limit)
    matches: Matches = {}
    best: dict[int, float] = {}
    for row, owner, score in zip(rows.tolist(), index.owners[rows].tolist(), scores.tolist(), strict=True):
        chosen = matches.setdefault(owner, [])
        if not chosen or (len(chosen) < _SENTENCES_A_PAPER and score >= _NEARLY_AS_GOOD * best[owner]):
            best.setdefault(owner, score)
            chosen.append(index.position(row))
    return matches, best


def _listed(engine: Engine, allowed: Mask) -> Matches:
    index, works = engine.catalogue.sentences, engine.catalogue.works
    matches: Matches = {}
    for row in np.flatnonzero(allowed).tolist():
        matches.setdefault(int(index.owners[row]), []).append(index.position(row))
    return dict(sorted(matches.items(), key=lambda match: _reference_order(works[match[0]].best)))


def _reference_order(item: Item) -> tuple[str, int]:
    return fold(item.surnames[0] if item.surnames else item.title), item.year or 0


def _asked_for(engine: Engine, query: str, allowed: Mask) -> list[int]:
    """Works whose title, authors and year hold every word of the query. Many have no abstract to be found by."""
    catalogue, wanted = engine.catalogue, set(terms(query))
    by_title = catalogue.title_keywords.scores(wanted)
    rows = {
        *np.flatnonzero(by_title).tolist(),
        *(row for word in query.split() for row in catalogue.works.by_author(word)),
    }

    def has_all(item: Item) -> bool:
        return wanted <= set(terms(f"{item.title} {' '.join(item.surnames)} {item.year}"))

    found = [row for row in rows if wanted and allowed[row] and has_all(catalogue.works[row].best)]
    return sorted(found, key=lambda row: (-by_title[row], row))


def _left_out(engine: Engine, allowed: Mask, moves: list[Move]) -> list[str]:
    catalogue = engine.catalogue
    found = []
    if bare := int((allowed & (catalogue.has_abstract == 0)).sum()):
        found.append(f"Works with no abstract have no tagged sentences to search: {bare:,} of {allowed.sum():,}.")
    if moves and catalogue.untagged:
        found.append(f"Abstracts that are not tagged yet are left out: {catalogue.untagged:,}.")
    return found

"""Suggests what to cite at the cursor, among all works or among those that match what has been typed."""

from dataclasses import replace

from msgspec import structs

from citecue.api import replies, requests
from citecue.drafts.draft import Draft
from citecue.drafts.opening import draft_at_cursor
from citecue.drafts.prefixes import matches, names_of, typed_words
from citecue.engine import Engine
from citecue.features.missing import missing_at_cursor
from citecue.features.present import index_notices
from citecue.features.suggest.works import SuggestedWork, suggested_works
from citecue.ranking.context import DraftCitation
from citecue.ranking.look.close import JUDGED, CloseReader
from citecue.ranking.query import Query, make_query
from citecue.ranking.rank import Ranking, rank
from citecue_core.text.language import is_other_than_english

_RIVALS = 20  # Below this many others, a work's confidence is as good as none.


def suggest(engine: Engine, request: requests.SuggestRequest) -> replies.Suggestions:
    selection = engine.catalogue.select(request.filter)
    draft, query = _read(engine, request)
    ranking = rank(engine.catalogue, query, engine.combiner, selection.rows, request.limit, _reader(engine, request))
    works = suggested_works(engine, query, ranking, selection)
    reply = _reply(engine, request, draft, query, works, ranking)
    return structs.replace(reply, missing=missing_at_cursor(engine, query, ranking, request.filter))


def complete(engine: Engine, request: requests.CompleteRequest) -> replies.Suggestions:
    if not (words := typed_words(request.typed)):
        return suggest(engine, request)
    catalogue = engine.catalogue
    selection = catalogue.select(request.filter)
    ids = [id for id, item in catalogue.items.items() if id in selection.item_ids and matches(words, names_of(item))]
    if not ids:
        return replies.Suggestions(
            suggestions=[], nothing_fits=True, notices=index_notices(engine), missing=[], provisional=False
        )

    draft, query = _read(engine, request)
    narrowed = catalogue.select_items(ids)
    ranking = rank(catalogue, query, engine.combiner, narrowed.rows, request.limit, _reader(engine, request))
    # Confidence is a share among rivals, so among the matches alone the last one left would always look certain.
    overall = rank(catalogue, query, engine.combiner, selection.rows, _RIVALS)
    confidences = {ranked.row: ranked.confidence for ranked in overall.works}
    works = [
        work if work.confidence is None else replace(work, confidence=confidences.get(work.row, 0.0))
        for work in suggested_works(engine, query, ranking, narrowed)
    ]
    works.sort(key=lambda work: (work.item.citekey != request.typed, -(work.confidence or 0)))
    return _reply(engine, request, draft, query, works, overall)


def _reader(engine: Engine, request: requests.SuggestRequest) -> CloseReader | None:
    return engine.close_reader if request.second_look else None


def _can_look_closer(engine: Engine, query: Query, works: list[SuggestedWork]) -> bool:
    catalogue, leaders = engine.catalogue, works[: len(JUDGED)]
    has_text = any(catalogue.abstracts.present[work.row] or catalogue.passages.has_any(work.row) for work in leaders)
    is_readable = query.context.sentence_terms and not is_other_than_english(query.context.sentence)
    return bool(engine.close_reader and is_readable and has_text)


def _read(engine: Engine, request: requests.SuggestRequest) -> tuple[Draft, Query]:
    draft, cursor = draft_at_cursor(engine.catalogue, request, cites_project=request.project)
    context = draft.context_at(cursor)
    if request.cited:
        named = ((tuple(filter(None, (one.id, one.citekey, one.uri))), one.sentence) for one in request.cited)
        cited = (context.placed(DraftCitation.apart(names, sentence)) for names, sentence in named)
        context = replace(context, citations=(*context.citations, *cited))
    return draft, make_query(engine.catalogue, context, engine.embed, request.document)


def _reply(
    engine: Engine,
    request: requests.SuggestRequest,
    draft: Draft,
    query: Query,
    works: list[SuggestedWork],
    ranking: Ranking,
) -> replies.Suggestions:
    suggestions = [work.as_suggestion(draft.key_for(work.item) if request.project else None) for work in works]
    lacking = [f"Your library has no work of {one.year} whose first author is {one.name}." for one in query.missing]
    notices = [*(lacking or filter(None, [ranking.lacking])), *index_notices(engine, query.context.sentence)]
    provisional = not request.second_look and _can_look_closer(engine, query, works)
    return replies.Suggestions(
        suggestions=suggestions, nothing_fits=ranking.nothing_fits, notices=notices, missing=[], provisional=provisional
    )

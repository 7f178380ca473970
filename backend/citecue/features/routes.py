"""Binds each route that needs the index to its feature, a function from an engine and a request to a reply."""

from collections.abc import Callable
from pkgutil import resolve_name
from typing import Any

from citecue.api import routes
from citecue.api.records import to_json
from citecue.api.routes import ReplyT, RequestT, Route
from citecue.api.validation import parse_request
from citecue.engine import Engine

# Features are named and not imported, since importing them all would hold up the first suggestion.
# A test checks each one's annotations against its route.
FEATURES: dict[Route[Any, Any], str] = {
    routes.SUGGEST: "suggest.suggest:suggest",
    routes.COMPLETE: "suggest.suggest:complete",
    routes.CHECK: "check.check:check",
    routes.DISMISS: "dismiss:dismiss",
    routes.FILL: "check.check:fill",
    routes.CITE: "cite.cite:cite",
    routes.FIELD: "cite.cite:field",
    routes.COPY: "cite.copy:copy",
    routes.IDENTIFY: "identify:identify",
    routes.SEARCH: "search.search:search",
    routes.TABLE: "search.table:table",
    routes.SIMILAR: "similar:similar",
    routes.MAP: "map.map:map_papers",
    routes.MISSING: "missing:list_missing",
    routes.ITEMS: "items:list_items",
    routes.ITEM: "items:show_item",
    routes.COLLECTIONS: "items:list_collections",
    routes.ABSTRACTS: "items:abstracts",
    routes.FILE: "filing:propose_collections",
    routes.MOVES: "moves:tag_moves",
    routes.CORRECTIONS: "moves:correct_move",
    routes.GUESSES: "records:list_guesses",
    routes.RECORD: "records:correct_record",
    routes.DUPLICATES: "duplicates:list_duplicates",
    routes.SPLIT: "duplicates:split",
    routes.JOIN: "duplicates:join",
    routes.REVIEWS: "reviews.tables:list_reviews",
    routes.CREATE_REVIEW: "reviews.tables:create_review",
    routes.REVIEW: "reviews.rows:read_review",
    routes.CHANGE_REVIEW: "reviews.tables:change_review",
    routes.CHANGE_COLUMN: "reviews.columns:change_column",
    routes.CELL_SENTENCES: "reviews.editing:cell_sentences",
    routes.CHANGE_CELL: "reviews.editing:change_cell",
    routes.EXPORT_REVIEW: "reviews.export:export_review",
    routes.DELETE_REVIEW: "reviews.tables:delete_review",
}


def feature_of(route: Route[RequestT, ReplyT]) -> Callable[[Engine, RequestT], ReplyT]:
    feature: Callable[[Engine, RequestT], ReplyT] = resolve_name(f"citecue.features.{FEATURES[route]}")
    return feature


def answer(route: Route[RequestT, ReplyT], engine: Engine, request: RequestT) -> ReplyT:
    """Answers in this process. Making a record checks no limits, so the request is validated as the server would."""
    return feature_of(route)(engine, parse_request(to_json(request), route.request))

"""Gives suggestions and search results as lists that an editor's panel or picker can show as they are."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from lsprotocol import types
from msgspec.structs import replace

from citecue.api import replies, requests, routes
from citecue.api.validation import parse_request
from citecue.display import (
    as_shown,
    beside_title,
    byline,
    cited_for_this,
    missing_byline,
    missing_title,
    one_line,
    origin_label,
    worth_quoting,
)
from citecue.lsp.buffers import Buffer
from citecue.lsp.features.labels import NOTHING_FITS, confidence_of, flagged_title, why_empty
from citecue.lsp.protocol.background import promptly
from citecue.lsp.session import EditorSession
from citecue_core.errors import CiteCueError
from citecue_core.manuscripts.slots import slot_at

_SUGGESTIONS = 10
_RESULTS = 100
_OTHERS = 5
_QUOTES_PER_SUGGESTION = 2
_PATIENCE_SECONDS = 20  # A list can take long, since it holds up no typing.


@dataclass(frozen=True)
class CardQuote:
    source: str
    text: str
    marked: list[str] | None


@dataclass(frozen=True)
class Card:
    id: str
    title: str
    byline: str
    verdict: str | None  # It is a `Verdict`, about the first quote.
    quotes: list[CardQuote]


@dataclass(frozen=True)
class MissingCard:
    """Shows a work that the library lacks. It has no id, so that no command can cite it."""

    title: str
    byline: str
    reference: str
    doi: str | None
    quotes: list[CardQuote]


@dataclass(frozen=True)
class Listing:
    heading: str
    notices: list[str]
    cards: list[Card]
    missing: list[MissingCard] = field(default_factory=list)
    provisional: bool = False


async def suggestions(
    session: EditorSession, place: types.TextDocumentPositionParams, typed: str, second_look: bool = False
) -> Listing:
    """Returns the works to cite at the cursor. On a key, they are those that could stand in its place."""

    def ask(buffer: Buffer) -> Listing:
        start = end = buffer.positions.offset(place.position)
        if slot := slot_at(buffer.text, start, buffer.project.format):
            start, end = slot.start, slot.end
        request = replace(buffer.complete_request(start, end, typed, _SUGGESTIONS), second_look=second_look)
        reply = session.connection.ask(routes.COMPLETE, request)
        if not reply.suggestions:
            return _empty(why_empty(session.connection, reply.notices, typed))
        heading = f"{NOTHING_FITS} The nearest:" if reply.nothing_fits and not typed else "Cite at the cursor"
        works = as_shown(reply.suggestions, reply.nothing_fits)
        return Listing(
            heading,
            reply.notices,
            [_card(session, work, worth_quoting(work)[:_QUOTES_PER_SUGGESTION]) for work in works],
            list(map(_missing_card, reply.missing)),
            reply.provisional,
        )

    buffer = session.buffer(place.text_document.uri)
    return await _or_the_fault(lambda: ask(buffer)) if buffer else _empty()


async def search(session: EditorSession, query: str, moves: Sequence[str]) -> Listing:
    """Returns the matches of a search under its summary, or else the few nearest works."""

    def ask() -> Listing:
        fields = {"query": query, "moves": moves, "limit": _RESULTS, "others": _OTHERS}
        reply = session.connection.ask(routes.SEARCH, parse_request(fields, requests.SearchRequest))
        matches, heading = [work for work in reply.results if work.close], reply.summary
        if not reply.results:
            return _empty(why_empty(session.connection, reply.notices), heading)
        if not matches:
            heading += " These are only the nearest:"
        elif len(matches) < reply.matches:
            heading += f" The list stops at {len(matches)}."
        cards = [_card(session, work, beside_title(work.sentences)) for work in matches or reply.results]
        return Listing(heading, reply.notices, cards)

    return await _or_the_fault(ask)


async def _or_the_fault(ask: Callable[[], Listing]) -> Listing:
    try:
        return await promptly(ask, _PATIENCE_SECONDS)
    except CiteCueError as error:
        return _empty(str(error))


def _empty(reason: str = "", heading: str = "") -> Listing:
    return Listing(heading, [reason] if reason else [], [])


def _card(session: EditorSession, work: replies.Item, sentences: Sequence[replies.Sentence | replies.Quote]) -> Card:
    """Returns the work's card. The session remembers the work, so that a command needs to carry only its id."""
    item = work.as_library_item()
    session.listed[item.id] = item
    quotes = [
        CardQuote(origin_label(one), one.text, one.marked if isinstance(one, replies.Quote) else None)
        for one in sentences
    ]
    name = " · ".join(filter(None, (confidence_of(work), byline(work, with_verdict=False))))
    verdict = work.verdict if isinstance(work, replies.Candidate) else None
    return Card(item.id, flagged_title(work), name, verdict.value if verdict else None, quotes)


def _missing_card(work: replies.MissingWork) -> MissingCard:
    quotes = [CardQuote(cited_for_this(one), one.text, one.marked) for one in work.evidence[:_QUOTES_PER_SUGGESTION]]
    return MissingCard(missing_title(work), missing_byline(work), one_line(work.reference), work.doi, quotes)

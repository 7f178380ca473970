"""Offers citekeys as completions, with the work that fits best first."""

import asyncio
import secrets
from collections.abc import Sequence
from dataclasses import dataclass, field

from lsprotocol import types
from msgspec.structs import replace

from citecue.api import replies, requests, routes
from citecue.display import Work, as_shown, shortened
from citecue.drafts.prefixes import matches, names_of, typed_words
from citecue.lsp.buffers import Buffer
from citecue.lsp.connection import Connection
from citecue.lsp.features.citing import add_command
from citecue.lsp.features.documentation import about_missing, about_work
from citecue.lsp.features.labels import NOTHING_FITS, missing_label, summary, why_empty
from citecue.lsp.protocol.background import in_background, promptly
from citecue.lsp.protocol.markup import markup
from citecue.lsp.session import EditorSession, UnreadCompletion
from citecue_core.errors import CiteCueError
from citecue_core.library.items import Item
from citecue_core.manuscripts.slots import Slot, fill_slot, slot_at

_MOST_COMPLETIONS = 20  # The library and the bibliography may each give this many.
_LONGEST_DESCRIPTION_CHARACTERS = 26  # With more, VS Code cuts the key short.
_READ_CLOSELY = 3  # A second look at a whole list reads no more works either.
_PAUSE_SECONDS = 0.15  # An editor cancels its question about a row that the highlight only passes.


@dataclass
class _Completions:
    works: dict[str, Work] = field(default_factory=dict)  # Each is listed under the key to write.
    notices: list[str] = field(default_factory=list)  # They are shown with each of the library's works.
    missing: list[replies.MissingWork] = field(default_factory=list)
    nothing_fits: bool = False
    is_provisional: bool = False
    problem: str = ""  # It says why the library gave no works.
    cited: set[str] = field(default_factory=set)  # The key that is being typed does not count.


async def complete(session: EditorSession, params: types.CompletionParams) -> types.CompletionList | None:
    """Returns the completions at the cursor, or None if no citekey goes there."""
    if not (buffer := session.buffer(params.text_document.uri)):
        return None
    cursor = buffer.positions.offset(params.position)
    if not (slot := await in_background(lambda: slot_at(buffer.text, cursor, buffer.project.format))):
        return None
    try:
        found = await promptly(lambda: _find(session.connection, buffer, slot))
    except CiteCueError as error:
        found = _Completions(problem=str(error))

    abilities = _abilities(session)
    items = [_completion(buffer, slot, key, work) for key, work in found.works.items()]
    session.unread = {}
    for rank, (item, work) in enumerate(zip(items, found.works.values(), strict=True)):
        _describe(item, work, found.notices, found.is_provisional, abilities)
        if found.is_provisional and rank < _READ_CLOSELY and isinstance(work, replies.Suggestion) and work.id:
            item.data = secrets.token_hex(8)
            alone = requests.Filter(items=frozenset({work.id}))
            request = replace(buffer.complete_request(slot.start, slot.end, "", 1), second_look=True, filter=alone)
            session.unread[item.data] = UnreadCompletion(buffer, request, work, found.notices)
    typed_place = buffer.positions.range(slot.start, cursor)
    if found.problem:
        items.append(_message(found.problem, slot.typed, typed_place))
    missing = [
        _message(
            missing_label(work), slot.typed, typed_place, markup(about_missing(work), abilities.documentation_format)
        )
        for work in found.missing
    ]
    # One of them may well be meant, but Enter still takes one of the library's own works if any fits.
    items, chosen = [*missing, *items], 0 if found.nothing_fits else len(missing)
    for rank, item in enumerate(items):
        item.sort_text, item.preselect = f"{rank:03}", rank == chosen
    for key, work in found.works.items():
        if isinstance(work, replies.Item):
            session.offers[buffer.uri].make(key, work.as_library_item(), found.cited, adds_on_save=True)
    # An incomplete list makes the editor ask again with each letter, so that the whole library is narrowed.
    return types.CompletionList(is_incomplete=True, items=items)


async def resolve(session: EditorSession, item: types.CompletionItem) -> types.CompletionItem:
    """Returns the highlighted completion with the quote and the verdict of a second look, or else as it was."""
    unread = session.unread.get(str(item.data))
    # Some editors also ask after they have written the key, and add its entry only once they have the answer.
    if not (unread and (buffer := session.buffer(unread.buffer.uri)) and buffer.text == unread.buffer.text):
        return item
    await asyncio.sleep(_PAUSE_SECONDS)
    try:
        reply = await promptly(lambda: session.connection.ask(routes.COMPLETE, unread.request))
    except CiteCueError:  # The details still say that the work has not been read closely.
        return item
    for read in reply.suggestions:
        work = replace(unread.work, evidence=read.evidence, verdict=read.verdict)
        _describe(item, work, unread.notices, False, _abilities(session))
    return item


def _abilities(session: EditorSession) -> types.ClientCompletionItemOptions:
    return session.capability("text_document.completion.completion_item") or types.ClientCompletionItemOptions()


def _find(connection: Connection, buffer: Buffer, slot: Slot) -> _Completions:
    found, entries = _Completions(), _matching_entries(buffer, slot.typed)
    found.cited = {key.key for key in buffer.keys if key.end < slot.start or key.start > slot.end}
    try:
        reply = connection.ask(
            routes.COMPLETE, buffer.complete_request(slot.start, slot.end, slot.typed, _MOST_COMPLETIONS)
        )
    except CiteCueError as error:
        found.problem = str(error)
    else:
        for suggestion in as_shown(reply.suggestions, reply.nothing_fits):
            found.works.setdefault(suggestion.cite_as or suggestion.citekey, suggestion)
        found.notices = [NOTHING_FITS, *reply.notices] if reply.nothing_fits else reply.notices
        # Someone who has begun a key is looking for a work that they have.
        found.missing, found.nothing_fits = [] if slot.typed else reply.missing, reply.nothing_fits
        found.is_provisional = reply.provisional
        if not reply.suggestions:
            found.problem = why_empty(connection, reply.notices, "" if entries or slot.is_bare else slot.typed)
    for entry in entries:
        found.works.setdefault(entry.citekey, entry)
    keys = sorted((key for key in found.works if key not in slot.other_keys), key=lambda key: key != slot.typed)
    found.works = {key: found.works[key] for key in keys}
    return found


def _matching_entries(buffer: Buffer, typed: str) -> list[Item]:
    """Returns the bibliography's entries that match. A co-author's are only there, and they need no server."""
    if not (words := typed_words(typed)):
        return []
    entries = [entry for entry in buffer.bibliography.records.values() if matches(words, names_of(entry))]
    return sorted(entries, key=lambda entry: entry.citekey != typed)[:_MOST_COMPLETIONS]


def _completion(buffer: Buffer, slot: Slot, key: str, work: Work) -> types.CompletionItem:
    edit = fill_slot(buffer.text, slot, [key], buffer.project.format)
    # Editors sort by how well this matches before they look at `sort_text`, so it starts with what was typed.
    searchable = [buffer.text[edit.start : slot.start] + slot.typed, key, *work.authors[:3], work.title]
    return types.CompletionItem(
        key,
        kind=types.CompletionItemKind.Reference,
        filter_text=" ".join(searchable).strip(),
        text_edit=buffer.positions.text_edit(edit),
        command=add_command(buffer, key, work),
    )


def _describe(
    item: types.CompletionItem,
    work: Work,
    notices: Sequence[str],
    is_provisional: bool,
    abilities: types.ClientCompletionItemOptions,
) -> None:
    """Gives the completion what the editor shows of its work, in the list and beside it."""
    line = summary(work)
    item.label_details = types.CompletionItemLabelDetails(description=shortened(line, _LONGEST_DESCRIPTION_CHARACTERS))
    item.detail = None if abilities.label_details_support else line
    item.documentation = markup(about_work(work, notices, is_provisional), abilities.documentation_format)


def _message(
    message: str, typed: str, place: types.Range, details: types.MarkupContent | None = None
) -> types.CompletionItem:
    """Returns a completion that only shows a message and changes nothing. For an empty list, editors show nothing."""
    label = " ".join(message.split())
    return types.CompletionItem(
        label,
        kind=types.CompletionItemKind.Text,
        documentation=details or label,
        filter_text=f"{typed} {label}".strip(),
        text_edit=types.TextEdit(place, typed),
    )

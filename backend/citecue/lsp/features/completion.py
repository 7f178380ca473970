"""Offers citekeys as completions, with the work that fits best first."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from lsprotocol import types

from citecue.api import replies, routes
from citecue.display import Work, as_shown, contradicts, shortened
from citecue.drafts.prefixes import matches, names_of, typed_words
from citecue.lsp.buffers import Buffer
from citecue.lsp.connection import Connection
from citecue.lsp.features.citing import add_command
from citecue.lsp.features.documentation import about_missing, about_work
from citecue.lsp.features.labels import NOTHING_FITS, confidence_of, flagged_title, missing_label, why_empty
from citecue.lsp.protocol.background import in_background, promptly
from citecue.lsp.protocol.markup import markup
from citecue.lsp.session import EditorSession
from citecue_core.errors import CiteCueError
from citecue_core.library.items import Item
from citecue_core.manuscripts.slots import Slot, fill_slot, slot_at

_MOST_COMPLETIONS = 20  # The library and the bibliography may each give this many.
_LONGEST_DESCRIPTION_CHARACTERS = 26  # With more, VS Code cuts the key short.


@dataclass
class _Completions:
    works: dict[str, Work] = field(default_factory=dict)  # Each is listed under the key to write.
    notices: list[str] = field(default_factory=list)  # They are shown with each of the library's works.
    missing: list[replies.MissingWork] = field(default_factory=list)
    nothing_fits: bool = False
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

    abilities = session.capability("text_document.completion.completion_item") or types.ClientCompletionItemOptions()
    items = [_completion(buffer, slot, key, work, found.notices, abilities) for key, work in found.works.items()]
    typed_place = buffer.positions.range(slot.start, cursor)
    if found.problem:
        items.append(_message(found.problem, slot.typed, typed_place))
    missing = [
        _message(
            missing_label(work), slot.typed, typed_place, markup(about_missing(work), abilities.documentation_format)
        )
        for work in found.missing
    ]
    # They fit better than the library's own works, but Enter still takes one of those if any fits.
    items, chosen = [*missing, *items], 0 if found.nothing_fits else len(missing)
    for rank, item in enumerate(items):
        item.sort_text, item.preselect = f"{rank:03}", rank == chosen
    for key, work in found.works.items():
        if isinstance(work, replies.Item):
            session.offers[buffer.uri].make(key, work.as_library_item(), found.cited, adds_on_save=True)
    # An incomplete list makes the editor ask again with each letter, so that the whole library is narrowed.
    return types.CompletionList(is_incomplete=True, items=items)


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


def _completion(
    buffer: Buffer,
    slot: Slot,
    key: str,
    work: Work,
    notices: Sequence[str],
    abilities: types.ClientCompletionItemOptions,
) -> types.CompletionItem:
    edit = fill_slot(buffer.text, slot, [key], buffer.project.format)
    warnings = "Contradicts:" if contradicts(work) else "", "Guessed:" if work.guessed else ""
    summary = " ".join(filter(None, (confidence_of(work), *warnings, flagged_title(work))))
    # Editors sort by how well this matches before they look at `sort_text`, so it starts with what was typed.
    searchable = [buffer.text[edit.start : slot.start] + slot.typed, key, *work.authors[:3], work.title]
    return types.CompletionItem(
        key,
        label_details=types.CompletionItemLabelDetails(description=shortened(summary, _LONGEST_DESCRIPTION_CHARACTERS)),
        kind=types.CompletionItemKind.Reference,
        detail=None if abilities.label_details_support else summary,
        documentation=markup(about_work(work, notices), abilities.documentation_format),
        filter_text=" ".join(searchable).strip(),
        text_edit=buffer.positions.text_edit(edit),
        command=add_command(buffer, key, work),
    )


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

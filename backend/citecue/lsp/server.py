"""Binds each message of the protocol to the feature that answers it."""

from dataclasses import asdict
from pathlib import Path

from lsprotocol import types

from citecue.lsp.features import listings
from citecue.lsp.features.citing import ADD_COMMAND, CitingCommands
from citecue.lsp.features.completion import complete, resolve
from citecue.lsp.features.diagnostics import Diagnostics
from citecue.lsp.features.findings import DISMISS_COMMAND, OPEN_COMMAND
from citecue.lsp.features.hover import hover
from citecue.lsp.features.status import watch_status
from citecue.lsp.protocol.redaction import log_without_messages
from citecue.lsp.session import EditorSession
from citecue_core.manuscripts.formats import FORMATS


def run(home: Path) -> None:
    """Serves one editor on standard input and output, until it exits."""
    log_without_messages()
    session = EditorSession(home)
    diagnostics = Diagnostics(session)
    citing = CitingCommands(session, on_added=diagnostics.refresh_all)
    _follow_documents(session, diagnostics, citing)
    _answer_requests(session, diagnostics, citing)
    session.start_io()


def _follow_documents(session: EditorSession, diagnostics: Diagnostics, citing: CitingCommands) -> None:
    @session.feature(types.INITIALIZE)
    def initialize(params: types.InitializeParams) -> None:
        session.configure(params.initialization_options)

    @session.feature(types.INITIALIZED)
    def initialized(_: types.InitializedParams) -> None:
        session.spawn(watch_status(session, on_new_index=diagnostics.refresh_all))

    @session.feature(types.TEXT_DOCUMENT_DID_OPEN)
    def opened(params: types.DidOpenTextDocumentParams) -> None:
        session.note_text(params.text_document.uri)
        diagnostics.refresh(params.text_document.uri, pause=0)

    @session.feature(types.TEXT_DOCUMENT_DID_CHANGE)
    def changed(params: types.DidChangeTextDocumentParams) -> None:
        session.note_text(params.text_document.uri)
        diagnostics.refresh(params.text_document.uri)

    @session.feature(types.TEXT_DOCUMENT_DID_SAVE)
    async def saved(params: types.DidSaveTextDocumentParams) -> None:
        session.edited.discard(params.text_document.uri)
        await citing.add_accepted(params.text_document.uri)
        diagnostics.refresh_all()

    @session.feature(types.TEXT_DOCUMENT_DID_CLOSE)
    def closed(params: types.DidCloseTextDocumentParams) -> None:
        session.edited.discard(params.text_document.uri)
        session.offers.pop(params.text_document.uri, None)
        diagnostics.forget(params.text_document.uri)


def _answer_requests(session: EditorSession, diagnostics: Diagnostics, citing: CitingCommands) -> None:
    triggers = sorted({sign for format in FORMATS.values() if format.language_ids for sign in format.triggers})
    options = types.CompletionOptions(trigger_characters=triggers, resolve_provider=True)

    @session.feature(types.TEXT_DOCUMENT_COMPLETION, options)
    async def completion(params: types.CompletionParams) -> types.CompletionList | None:
        return await complete(session, params)

    @session.feature(types.COMPLETION_ITEM_RESOLVE)
    async def highlighted(item: types.CompletionItem) -> types.CompletionItem:
        return await resolve(session, item)

    @session.feature(types.TEXT_DOCUMENT_HOVER)
    async def hovering(params: types.HoverParams) -> types.Hover | None:
        return await hover(session, params)

    @session.feature(types.TEXT_DOCUMENT_CODE_ACTION, types.CodeActionOptions([types.CodeActionKind.QuickFix]))
    async def code_action(params: types.CodeActionParams) -> list[types.CodeAction]:
        return await diagnostics.quick_fixes(params)

    @session.command(DISMISS_COMMAND)
    async def dismiss(id: str) -> None:
        await diagnostics.dismiss(id)

    @session.command(OPEN_COMMAND)
    async def open_quote(id: str) -> None:
        await diagnostics.open_quote(id)

    @session.command(ADD_COMMAND)
    async def add(uri: str, id: str, *key: str) -> None:
        await citing.add(uri, id, *key[:1])

    @session.command("citecue.cite")
    async def cite(place: types.TextDocumentPositionParams, id: str) -> None:
        await citing.cite(place, id)

    @session.command("citecue.suggest")
    async def suggest(place: types.TextDocumentPositionParams, typed: str) -> object:
        return asdict(await listings.suggestions(session, place, typed))

    @session.command("citecue.secondLook")
    async def second_look(place: types.TextDocumentPositionParams, typed: str) -> object:
        return asdict(await listings.suggestions(session, place, typed, second_look=True))

    @session.command("citecue.search")
    async def search(query: str, moves: list[str]) -> object:
        return asdict(await listings.search(session, query, moves))

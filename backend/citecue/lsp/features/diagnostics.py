"""Checks each open document as it changes, publishes its findings, and answers for what can be done about them."""

import asyncio
from collections.abc import Sequence

from lsprotocol import types

from citecue.api import replies, requests, routes
from citecue.api.errors import RequestError
from citecue.api.replies import FindingKind
from citecue.lsp.buffers import Buffer
from citecue.lsp.features.findings import SOURCE, diagnostic, other_actions, quick_fix, still_good
from citecue.lsp.protocol.background import in_background, promptly
from citecue.lsp.session import EditorSession
from citecue_core.errors import CiteCueError

_TYPING_PAUSE_SECONDS = 1.0


class Diagnostics:
    def __init__(self, session: EditorSession) -> None:
        self._session = session
        self._checks: dict[str, asyncio.Task[None]] = {}  # Each check is listed under its document's URI.
        # Findings are kept with the text that they were found in.
        self._found: dict[str, tuple[str, Sequence[replies.Finding]]] = {}
        self._one_at_a_time = asyncio.Lock()  # Completions need the server's other threads.

    def refresh(self, uri: str, pause: float = _TYPING_PAUSE_SECONDS) -> None:
        """Checks the document after a pause, in place of any check of it that is waiting or under way."""
        self._cancel(uri)
        self._checks[uri] = self._session.spawn(self._check(uri, pause))

    def refresh_all(self) -> None:
        for uri in self._session.documents:
            self.refresh(uri, pause=0)

    def forget(self, uri: str) -> None:
        self._cancel(uri)
        if self._found.pop(uri, None):
            self._session.text_document_publish_diagnostics(types.PublishDiagnosticsParams(uri, []))

    async def quick_fixes(self, params: types.CodeActionParams) -> list[types.CodeAction]:
        """Returns the fixes of the findings in a range. There are none if the text has changed since the check."""
        text, findings = self._found.get(params.text_document.uri, ("", []))
        buffer = self._session.buffer(params.text_document.uri)
        if not buffer or buffer.text != text:
            return []
        start, end = map(buffer.positions.offset, (params.range.start, params.range.end))
        if not (here := [one for one in findings if one.start <= end and start <= one.end]):
            return []
        # If a work is also retracted or off topic, another work is a better fix than adding its entry.
        here.sort(key=lambda finding: finding.kind == FindingKind.MISSING_ENTRY)
        fixes = await in_background(lambda: [(one, work) for one in here for work in still_good(buffer, one)])
        for _, work in fixes:
            if work.id:
                self._session.offers[buffer.uri].make(
                    work.citekey, work.as_library_item(), buffer.cited, adds_on_save=False
                )
        others = [action for finding in here for action in other_actions(buffer, finding, self._opens_links)]
        return [quick_fix(buffer, finding, work) for finding, work in fixes] + others

    async def dismiss(self, id: str) -> None:
        """Dismisses a finding, and takes it off the screen without waiting for the next check."""
        try:
            request = requests.DismissRequest(findings=(id,))
            await promptly(lambda: self._session.connection.ask(routes.DISMISS, request))
        except CiteCueError as error:
            self._session.tell(f"The finding was not dismissed. {error}")
            return
        for uri, (text, findings) in list(self._found.items()):
            if (buffer := self._session.buffer(uri)) and buffer.text == text and any(one.id == id for one in findings):
                self._publish(buffer, [one for one in findings if one.id != id])
        self.refresh_all()  # A round that is under way may still have it.

    async def open_quote(self, id: str) -> None:
        """Opens the paper that a finding quotes. The link is the server's own, and never one that was sent here."""
        findings = (finding for _, found in self._found.values() for finding in found)
        if link := next((one.quote.link for one in findings if one.id == id and one.quote), None):
            await self._session.window_show_document_async(types.ShowDocumentParams(link, external=True))

    @property
    def _opens_links(self) -> bool:
        """Tells whether a quick fix can open a link. Any other editor gets the link in the diagnostic."""
        return bool(self._session.capability("window.show_document.support"))

    def _cancel(self, uri: str) -> None:
        if check := self._checks.pop(uri, None):
            check.cancel()

    async def _check(self, uri: str, pause: float) -> None:
        await asyncio.sleep(pause)
        if not (buffer := self._session.buffer(uri)):
            return
        try:
            if not await in_background(lambda: self._prepare(buffer)):
                self._publish(buffer, [])
                return
            while not (reply := await self._one_round(buffer)).complete:
                self._publish(buffer, reply.findings)
            self._publish(buffer, reply.findings)
        except CiteCueError as error:
            # A fault of the server needs no mark: the status tells of it, and its next change brings a new check.
            self._session.window_log_message(types.LogMessageParams(types.MessageType.Info, f"Not checked. {error}"))
            self._publish(buffer, [], refusal=str(error) if isinstance(error, RequestError) else "")

    def _prepare(self, buffer: Buffer) -> bool:
        """Readies what the first completion would have to wait for, and returns whether to check the document."""
        _ = buffer.bibliography
        if buffer.seems_scholarly and not self._session.wants_findings:
            self._session.connection.start_if_absent()
        return buffer.seems_scholarly and self._session.wants_findings

    async def _one_round(self, buffer: Buffer) -> replies.Findings:
        """Asks the server once. It goes on even if this task is cancelled, so the turn lasts until it has answered."""
        await self._one_at_a_time.acquire()
        asked = in_background(lambda: self._session.connection.ask(routes.CHECK, buffer.check_request()))
        asked.add_done_callback(lambda _: self._one_at_a_time.release())
        return await asyncio.shield(asked)

    def _publish(self, buffer: Buffer, findings: Sequence[replies.Finding], refusal: str = "") -> None:
        self._found[buffer.uri] = (buffer.text, findings)
        diagnostics = [diagnostic(buffer, finding, with_link=not self._opens_links) for finding in findings]
        if refusal:
            start, warning = buffer.positions.range(0, 0), types.DiagnosticSeverity.Warning
            diagnostics.append(types.Diagnostic(start, refusal, warning, code="not-checked", source=SOURCE))
        self._session.text_document_publish_diagnostics(types.PublishDiagnosticsParams(buffer.uri, diagnostics))

"""Putting a chosen work in the bibliography, and its citation in the document."""

import asyncio
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from lsprotocol import types
from pygls.exceptions import JsonRpcException

from citecue.bibliography import NowhereToAddError
from citecue.bibliography.changes import Change
from citecue.editing import Edit
from citecue.errors import RequestError
from citecue.features.fields import Json
from citecue.lsp.background import in_background
from citecue.lsp.buffers import Buffer
from citecue.lsp.insertion import insertion
from citecue.lsp.positions import Positions
from citecue.lsp.session import Session
from citecue_indexer.errors import CiteCueError

ADD = "citecue.add"


def adding(buffer: Buffer, work: Json) -> types.Command | None:
    """None for an entry that the library lacks: it came from the bibliography."""
    command = types.Command(title="Add to the bibliography", command=ADD, arguments=[buffer.uri, work["id"]])
    return command if work["id"] else None


class Citing:
    """A fault that the user can mend is shown to them, and does not fail the request."""

    def __init__(self, session: Session, on_added: Callable[[], None]) -> None:
        self._session = session
        self._on_added = on_added
        self._one_at_a_time = asyncio.Lock()
        self._waiting: dict[Path, dict[str, Json]] = {}  # by id, the works of each project that has a file on offer

    async def cite(self, place: types.TextDocumentPositionParams, id: str) -> None:
        uri = place.text_document.uri
        with self._faults_shown():
            item = await self._item(id)
            if not (buffer := self._session.buffer(uri)):
                raise RequestError("Open a LaTeX, Markdown, Quarto or Typst file to cite in.")
            cursor = buffer.positions.offset(place.position)
            if edit := await in_background(lambda: insertion(buffer, cursor, buffer.bibliography.key_for(item))):
                await self._edit(uri, buffer.text, edit)
            await self._add(uri, item)

    async def add(self, uri: str, id: str) -> None:
        with self._faults_shown():
            await self._add(uri, await self._item(id))

    async def add_accepted(self, uri: str) -> None:
        """Not every editor runs a completion's command. What it has saved shows what was accepted."""
        offered, buffer = self._session.offered.pop(uri, {}), self._session.buffer(uri)
        if not (offered and buffer):
            return
        with self._faults_shown():
            citations = await in_background(lambda: buffer.citations)
            for key in dict.fromkeys(key.key for citation in citations for key in citation.keys if key.key in offered):
                with self._faults_shown():
                    await self._add(uri, offered[key])

    @contextmanager
    def _faults_shown(self) -> Iterator[None]:
        try:
            yield
        except CiteCueError as error:
            self._session.tell(str(error))

    async def _item(self, id: str) -> Json:
        session = self._session
        return session.shown.get(id) or await session.promptly(lambda: session.connection.item(id))

    async def _add(self, uri: str, item: Json, path: Path | None = None) -> None:
        session = self._session
        async with self._one_at_a_time:
            if not (buffer := session.buffer(uri)):
                return
            if buffer.path is None:
                raise RequestError("Save this document, and CiteCue will add what you cite to its bibliography.")
            offered = session.offered.get(uri, {})
            session.offered[uri] = {key: other for key, other in offered.items() if other["id"] != item["id"]}
            try:
                if change := await in_background(lambda: buffer.bibliography.addition(item, path)):
                    await self._apply(change, buffer)
                    self._on_added()
            except NowhereToAddError as error:
                if (root := buffer.project.root) not in self._waiting:
                    session.spawn(self._offer(uri, root, error))
                self._waiting.setdefault(root, {})[item["id"]] = item

    async def _offer(self, uri: str, root: Path, error: NowhereToAddError) -> None:
        """The user may take any time to answer, or never do."""
        session, spare = self._session, error.spare
        choice = types.MessageActionItem(f"Use {spare.name}")
        question = f"{error} CiteCue can use {spare.name} for it, and name that file in the document."
        try:
            answer = await session.window_show_message_request_async(
                types.ShowMessageRequestParams(types.MessageType.Warning, question, [choice])
            )
        except JsonRpcException:  # an editor that cannot ask
            session.tell(f"{error} Name {spare.name} as a bibliography in the document, and cite it again.")
            return
        finally:
            items = self._waiting.pop(root)
        if answer != choice or not (buffer := session.buffer(uri)):
            return
        with self._faults_shown():
            if change := await in_background(lambda: buffer.bibliography.declaration(spare)):
                await self._apply(change, buffer)
            elif spare not in buffer.project.bibliographies:
                session.tell(
                    f"CiteCue could not see where to name {spare.name} in the document. Name it there yourself."
                )
            for item in items.values():
                await self._add(uri, item, spare)
            self._on_added()

    async def _apply(self, change: Change, buffer: Buffer) -> None:
        """Through the editor only where it holds the newer text: an edit there is not saved."""
        if change.path in buffer.unsaved and (uri := self._session.uri_of(change.path)):
            await self._edit(uri, change.source, Edit(change.start, change.end, change.text))
            if change.path != buffer.path:
                self._session.tell(
                    f"CiteCue added to {change.path.name}. Save it before you compile.", types.MessageType.Info
                )
        else:
            await in_background(change.write)

    async def _edit(self, uri: str, source: str, edit: Edit) -> None:
        workspace = self._session.workspace
        place = Positions(source, workspace.position_codec).range(edit.start, edit.end)
        request = types.ApplyWorkspaceEditParams(types.WorkspaceEdit({uri: [types.TextEdit(place, edit.text)]}), "Cite")
        is_current = workspace.get_text_document(uri).source == source
        if not (is_current and (await self._session.workspace_apply_edit_async(request)).applied):
            raise RequestError("The text has just changed, or the editor refused the edit. Try again.")

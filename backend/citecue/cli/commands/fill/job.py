"""Takes a manuscript through the steps of `fill`: find its marks, pick works for them, and write the citations."""

import sys
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from msgspec.structs import replace

from citecue.api import replies, requests, routes
from citecue.backend import Backend
from citecue.cli.commands.fill.picking import MarkChoice, pick_by_asking, pick_confident
from citecue.cli.manuscripts import ask_until_complete, read_source, require_format
from citecue.cli.terminal import confirm, print_notices, shown_path
from citecue.cli.works import under_keys_to_write
from citecue.editing.outputs import CopyWriter, WrittenFile
from citecue_core.errors import CiteCueError, explained
from citecue_core.manuscripts.formats import Format
from citecue_core.manuscripts.office import is_office

if TYPE_CHECKING:
    from citecue.editing.fill import AddedEntry

_LARGEST_SENT_BYTES = routes.COPY.largest_body // 2  # The server takes such a file even in base64.
_NOT_WRITTEN = "It could not be written."
_NO_CONFIDENCE = "This index gives no confidence, so --auto takes nothing. Leave it out to choose yourself."


@dataclass(frozen=True)
class Outcome:
    """Records what `fill` did. If writing failed part of the way, it has the error and what was written before it."""

    reply: replies.Marks  # Its notices are those from before the picking.
    choices: Sequence[MarkChoice]
    written: Sequence[WrittenFile]
    added: Sequence["AddedEntry"]
    notices: list[str]  # Writing the files gave these.
    error: CiteCueError | None


@dataclass(frozen=True)
class FillJob:
    file: Path
    copies: CopyWriter
    home: Path
    request: requests.FillRequest
    auto: bool
    allow_outside: bool
    folder: Path | None = None  # The user named this folder, so all of it counts as the project's.

    def fill(self, format: Format | None) -> Outcome:
        return self._fill_office_file() if is_office(self.file) else self._fill_text_file(format)

    def _fill_text_file(self, format: Format | None) -> Outcome:
        """Writes the citations into the manuscript's own files, and their entries into its bibliography."""
        from citecue.editing.fill import PendingFill

        read_source(self.file)  # This clearly refuses a file that is missing, binary or too long.
        format = require_format(self.file, format)
        pending, backend = PendingFill(self.file, format, self.copies, self._may_write_outside), Backend(self.home)
        unsaved = tuple(requests.UnsavedFile(document=str(path), text=text) for path, text in pending.texts.items())
        reply = ask_until_complete(backend, routes.FILL, replace(self.request, format=format.name, unsaved=unsaved))
        reply = replace(reply, notices=pending.project.notices + reply.notices)

        paths = [Path(mark.file or self.file) for mark in reply.marks]
        choices = [
            MarkChoice(mark, pending.texts[path], obstacle=pending.why_left_alone(path))
            for mark, path in zip(reply.marks, paths, strict=True)
        ]
        look_up = requests.CompleteRequest(before="", format=format.name, project=True)
        reply = self._pick(choices, reply, backend, look_up)
        picks = [
            (choice, pending.cite(path, choice.mark.start, choice.mark.end, choice.items))
            for choice, path in zip(choices, paths, strict=True)
            if choice.works
        ]

        def save() -> None:
            while obstacles := pending.prepare(None if self.auto else _may_declare):
                question = f"{obstacles[0]}\nMend that and try again? If not, such marks are left as they are."
                if not self._user_agrees(question):
                    break
            pending.save()

        error = self._save_with_retries(save)
        for choice, pick in picks:
            choice.keys, choice.obstacle = pick.keys, "" if pick.keys else pick.obstacle or _NOT_WRITTEN
        return Outcome(reply, choices, pending.written, pending.added, pending.notices, error)

    def _fill_office_file(self) -> Outcome:
        """Writes a copy with live citations. It is made of the file as it was read, whatever is saved meanwhile."""
        from citecue.cli.office import OfficeCopy

        copy, backend = OfficeCopy(self.file, self.copies), Backend(self.home)
        reply = ask_until_complete(backend, routes.FILL, self.request)
        content = copy.content_with(reply.marks)
        choices = [MarkChoice(mark, copy.original.text, obstacle=mark.obstacle or "") for mark in reply.marks]
        look_up = requests.CompleteRequest(before="", fields=tuple(copy.original.codes))
        reply = self._pick(choices, reply, backend, look_up)
        chosen = {choice.mark.start: choice for choice in choices if choice.works}
        if not (chosen or self.copies.output):
            return Outcome(reply, choices, [], [], [], None)

        ask = backend.ask if len(content) <= _LARGEST_SENT_BYTES else backend.ask_in_process
        filled = ask(routes.COPY, _copy_request(content, str(self.file), list(chosen.values())))
        for left in filled.left or ():
            chosen.pop(left.start).obstacle = left.reason
        error = self._save_with_retries(lambda: copy.save(filled.content)) if chosen or self.copies.output else None
        for choice in chosen.values():
            if error:
                choice.obstacle = _NOT_WRITTEN
            else:
                choice.keys = [work.citekey for work in choice.works]
        return Outcome(reply, choices, copy.written, [], filled.notices + copy.notices, error)

    def _pick(
        self, choices: Sequence[MarkChoice], reply: replies.Marks, backend: Backend, look_up: requests.CompleteRequest
    ) -> replies.Marks:
        """Sets the works of each choice, and returns the reply with any notice that the picking adds.

        `look_up` says how the manuscript's text is to be read when the picker asks about one mark.
        """

        def look_for(choice: MarkChoice, typed: str) -> replies.Suggestions:
            request = replace(
                look_up,
                document=choice.mark.file,
                before=choice.source[: choice.mark.start],
                after=choice.source[choice.mark.end :],
                typed=typed,
                limit=self.request.limit,
                filter=self.request.filter,
                second_look=True,
            )
            found = backend.ask(routes.COMPLETE, request)
            return replace(found, suggestions=under_keys_to_write(found.suggestions))

        fillable = [choice for choice in choices if not choice.obstacle]
        if not self.auto:
            print_notices(reply.notices)
            pick_by_asking(fillable, look_for)
            return reply
        pick_confident(fillable)
        has_confidence = all(work.confidence is not None for one in fillable for work in one.mark.suggestions)
        return reply if has_confidence else replace(reply, notices=[*reply.notices, _NO_CONFIDENCE])

    def _user_agrees(self, question: str) -> bool:
        """Asks someone at a terminal. A script never agrees, since its answers were written for other questions."""
        return not self.auto and sys.stdin.isatty() and confirm(question)

    def _may_write_outside(self, path: Path) -> bool:
        if self.allow_outside or (self.folder and path.is_relative_to(self.folder)):
            return True
        return self._user_agrees(f"{path} is outside the project's folder. Write to it?")

    def _save_with_retries(self, save: Callable[[], None]) -> CiteCueError | None:
        """Returns the error, if one remains. The picks took work, so the user gets the chance to mend it."""
        while True:
            try:
                save()
            except (CiteCueError, OSError) as error:
                if not self._user_agrees(f"{explained(error)}\nYour picks are kept meanwhile. Try again?"):
                    return explained(error)
            else:
                return None


def _may_declare(problem: str, spare: Path) -> bool:
    return confirm(f"{problem}\nAdd it to {shown_path(spare)}, and name that file in the document?")


def _copy_request(content: bytes, name: str, choices: Sequence[MarkChoice]) -> requests.CopyRequest:
    """Returns a request in which a work that has left the library meanwhile costs no other mark its citation."""
    citations = (
        requests.FilledMark(start=choice.mark.start, items=tuple(item.id for item in choice.items))
        for choice in choices
    )
    shown = (
        requests.ShownItem(id=work.id or "", title=work.title, authors=tuple(work.authors), year=work.year)
        for choice in choices
        for work in choice.works
    )
    return requests.CopyRequest(
        content=content, name=name, citations=tuple(citations), shown=tuple(shown), partial=True
    )

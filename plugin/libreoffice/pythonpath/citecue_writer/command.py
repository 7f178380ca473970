"""One use of the command: read the document, ask, let the user choose, insert. All that waits is in a thread."""

from __future__ import annotations

import traceback
from collections.abc import Callable
from functools import partial
from threading import Event, Thread
from urllib.parse import quote

import uno

from citecue_writer import rules, wording
from citecue_writer.asking import Update, updates
from citecue_writer.client import Json, call
from citecue_writer.cursor import citing_place
from citecue_writer.dialog import ROWS, Dialog
from citecue_writer.draft import Citation, Draft
from citecue_writer.errors import ExplainedError, explained
from citecue_writer.home import home_folder
from citecue_writer.insertion import insert_citation, replace_citation
from citecue_writer.office import Uno, on_main_thread, service, setting, warn
from citecue_writer.reading import read_draft

_PAGES = 5
_DETAILS = ("container-title", "volume", "issue", "edition", "page", "DOI")


def suggest_citations() -> None:
    frame = service("frame.Desktop").getCurrentFrame()
    try:
        _Command(frame.getController().getModel(), frame.getContainerWindow()).run()
    except Exception as error:  # LibreOffice would drop it without a word
        warn(frame.getContainerWindow(), _reported(error))


class _Command:
    _draft: Draft

    def __init__(self, document: Uno, window: Uno) -> None:
        self._document = document
        self._home = home_folder(setting("Home"))
        self._place = citing_place(document)
        self._closed = Event()
        self._advice = ""
        self._notices: list[str] = []
        self._edit: Callable[[], None] | None = None
        self._dialog = Dialog(window, self._choose, self._start)

    def run(self) -> None:
        """The dialog is modal, so the document stays as it was read."""
        try:
            self._start()
            self._dialog.run()
        finally:
            self._closed.set()
            self._dialog.dispose()
        if self._edit:
            self._edit()

    def _start(self) -> None:
        self._dialog.show_message("Looking for sources…")
        self._in_background(self._ask, self._show_fault)

    def _ask(self) -> None:
        draft = read_draft(self._document, self._place, self._closed)
        self._post(self._show_draft, draft)
        if not (draft.before + draft.after).strip():
            self._post(self._dialog.show_message, "Write a sentence to see what you could cite for it.")
            return
        request = draft.as_request() | {"limit": _PAGES * ROWS}
        if (url := self._document.getURL()).startswith("file:"):
            request["document"] = uno.fileUrlToSystemPath(url)
        for update in updates(self._home, "suggest", request, self._closed):
            self._post(self._show_update, update)

    def _show_draft(self, draft: Draft) -> None:
        self._draft = draft
        obstacle = rules.obstacle(self._document, self._place, draft)
        self._advice = obstacle or rules.caution(self._document, draft)
        self._dialog.show_draft(wording.surroundings(draft))
        self._dialog.allow_inserting(not obstacle)
        if draft.neighbour and not obstacle and rules.can_change_untracked(self._document):
            tracking = " (this change is not tracked)" if self._document.RecordChanges else ""
            self._dialog.offer_joining(wording.clipped(draft.neighbour.text, 50) + tracking)

    def _show_update(self, update: Update) -> None:
        progress = wording.progress(update.status)
        # A better answer must not move the list under the user's hand.
        if update.status and update.answer and self._dialog.is_untouched:
            self._notices = wording.notices(update.status, update.answer)
            self._dialog.show_suggestions(update.answer["suggestions"], self._verdict(update.answer))
        if self._dialog.chosen:
            self._dialog.show_notice(" ".join([self._advice, *self._notices, progress]))
        else:
            reason = "\n\n".join(self._notices) or "There is nothing to suggest here."
            self._dialog.show_message(progress or reason)

    def _verdict(self, answer: Json) -> str:
        if not answer["nothing_fits"]:
            return "Tick one or several:"
        return f"Nothing {'else ' if self._draft.neighbour else ''}in your library seems to fit. The nearest:"

    def _show_fault(self, message: str) -> None:
        self._dialog.show_notice("")
        self._dialog.show_message(message, offers_retry=True)

    def _choose(self) -> None:
        joined = self._draft.neighbour if self._dialog.joins else None
        chosen = list(self._dialog.chosen)
        request = {
            "items": [item["id"] for item in chosen],
            "add_to": joined.code if joined else None,
            "fields": self._draft.codes,
            "preferences": self._draft.preferences,
        }
        self._dialog.allow_inserting(False)
        self._in_background(partial(self._fetch_field, request, chosen, joined), self._show_refusal)

    def _fetch_field(self, request: Json, chosen: list[Json], joined: Citation | None) -> None:
        for update in updates(self._home, "field", request, self._closed):
            if update.answer:
                if changed := next(filter(self._has_changed, chosen), None):
                    message = f"Nothing was inserted. {wording.short_name(changed)} has changed in your library."
                    self._post(self._show_fault, message)
                else:
                    self._post(self._finish, joined, update.answer)
                return
            self._post(self._dialog.show_notice, wording.progress(update.status))

    def _has_changed(self, shown: Json) -> bool:
        """The field was asked for by id, and the library may have given that id to another work meanwhile."""
        return _facts(call(self._home, f"items/{quote(shown['id'], safe='')}")) != _facts(shown)

    def _show_refusal(self, message: str) -> None:
        self._dialog.show_notice(f"Nothing was inserted. {message}")
        self._dialog.allow_inserting(True)

    def _finish(self, joined: Citation | None, field: Json) -> None:
        if joined:
            self._edit = partial(replace_citation, self._document, joined, field)
        else:
            form = rules.form_for(self._document, self._draft, field["bookmark"])
            self._edit = partial(insert_citation, self._document, self._place, self._draft, field, form)
        self._dialog.close()

    def _in_background(self, work: Callable[[], None], on_fault: Callable[[str], None]) -> None:
        def guarded() -> None:
            try:
                work()
            except Exception as error:
                self._post(on_fault, _reported(error))

        Thread(target=guarded, daemon=True).start()

    def _post(self, show: Callable[..., None], *arguments: object) -> None:
        def if_open() -> None:
            try:
                if not self._closed.is_set():
                    show(*arguments)
            except Exception as error:
                self._show_fault(_reported(error))

        on_main_thread(if_open)


def _facts(item: Json) -> list[object]:
    return [item["title"], item["authors"], item["year"], *map(item["csl"].get, _DETAILS)]


def _reported(error: Exception) -> str:
    if not isinstance(error, ExplainedError):
        traceback.print_exc()
    return explained(error)

"""Runs the command: it reads the document, asks, lets the user choose, and inserts. All waiting is done in a thread."""

from __future__ import annotations

import traceback
from collections.abc import Callable
from functools import partial
from threading import Event, Thread
from urllib.parse import quote

import uno

from citecue_writer import display, rules
from citecue_writer.client import Json, call
from citecue_writer.cursor import cursor_in, place_of
from citecue_writer.dialog import ROWS, Dialog
from citecue_writer.draft import Citation, Draft, Region
from citecue_writer.errors import UserError, error_message
from citecue_writer.home import home_folder
from citecue_writer.insertion import insert_citation, replace_citation
from citecue_writer.office import Uno, on_main_thread, service, setting, warn
from citecue_writer.polling import Update, updates
from citecue_writer.reading import read_draft

_PAGES = 5
_READING = "Reading the papers…"
_DETAILS = ("container-title", "volume", "issue", "edition", "page", "DOI")


def suggest_citations() -> None:
    frame = service("frame.Desktop").getCurrentFrame()
    try:
        _Command(frame.getController().getModel(), frame.getContainerWindow()).run()
    except Exception as error:  # LibreOffice would drop it without a word.
        warn(frame.getContainerWindow(), _reported(error))


class _Command:
    _draft: Draft
    _neighbour: Citation | None = None  # The backend says which citation is beside the cursor.

    def __init__(self, document: Uno, window: Uno) -> None:
        self._document = document
        self._home = home_folder(setting("Home"))
        self._place = cursor_in(document)
        self._closed = Event()
        self._obstacle = self._advice = ""
        self._notices: list[str] = []
        self._awaited: Json | None = None  # The second look at this request is still wanted.
        self._edit: Callable[[], None] | None = None
        self._dialog = Dialog(window, self._choose, self._start)

    def run(self) -> None:
        """Shows the dialog, and then makes the chosen edit. It is modal, so the document stays as it was read."""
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
        beside = None
        if draft.citations and (reply := self._cite(draft.as_request() | {"items": []}, self._dialog.show_message)):
            beside = reply["joins"]
        if beside is not None:
            self._post(self._offer_joining, draft.citations[beside])
        # With the cursor touching that citation, the works in it are not suggested again.
        request = draft.as_request(beside) | {"limit": _PAGES * ROWS}
        if (url := self._document.getURL()).startswith("file:"):
            request["document"] = uno.fileUrlToSystemPath(url)
        status: Json = {}
        answer: Json = {}
        for update in updates(self._home, "suggest", request, self._closed):
            self._post(self._show_update, update)
            status, answer = update.status or status, update.answer or answer
        if answer.get("provisional") and not self._closed.is_set():
            self._look_again(request | {"second_look": True}, status)

    def _look_again(self, request: Json, status: Json) -> None:
        """Asks for the second look at once, since the writer has paused by opening the dialog."""
        self._post(self._await, request)
        try:
            answer = call(self._home, "suggest", request)
        except UserError:  # The first answer is still good.
            answer = None
        self._post(self._show_second_look, request, status, answer)

    def _cite(self, request: Json, show_progress: Callable[[str], None]) -> Json | None:
        """Returns the reply of /v1/cite once the backend is up, or None if the dialog is closed first."""
        for update in updates(self._home, "cite", request, self._closed):
            if update.answer:
                return update.answer
            self._post(show_progress, display.progress(update.status))
        return None

    def _show_draft(self, draft: Draft) -> None:
        self._draft = draft
        self._obstacle = rules.obstacle(self._document, self._place, draft)
        self._advice = self._obstacle or rules.caution(self._document, draft)
        self._dialog.show_draft(display.surroundings(draft))
        self._dialog.allow_inserting(not self._obstacle)

    def _offer_joining(self, neighbour: Citation) -> None:
        self._neighbour = neighbour
        if not self._obstacle and rules.can_change_untracked(self._document):
            tracking = " (this change is not tracked)" if self._document.RecordChanges else ""
            self._dialog.offer_joining(display.clipped(neighbour.text, 50) + tracking)

    def _show_update(self, update: Update) -> None:
        progress = display.progress(update.status)
        # A better answer must not move the list under the user's hand.
        if update.status and update.answer and self._dialog.is_untouched:
            self._show_answer(update.status, update.answer)
        if self._dialog.chosen:
            self._dialog.show_notice(" ".join([self._advice, *self._notices, progress]))
        else:
            reason = "\n\n".join(self._notices) or "There is nothing to suggest here."
            self._dialog.show_message(progress or reason)

    def _await(self, request: Json) -> None:
        self._awaited = request
        self._dialog.show_notice(" ".join([self._advice, *self._notices, _READING]))

    def _show_second_look(self, request: Json, status: Json, answer: Json | None) -> None:
        if request is not self._awaited:
            return
        if answer and answer["suggestions"] and self._dialog.is_untouched:
            self._show_answer(status, answer)
        elif answer:
            self._dialog.revise_evidence(answer["suggestions"])
            self._dialog.show_missing(answer["missing"])
        self._dialog.show_notice(" ".join([self._advice, *self._notices]))

    def _show_answer(self, status: Json, answer: Json) -> None:
        self._notices = display.notices(status, answer)
        self._dialog.show_suggestions(answer["suggestions"], self._heading(answer))
        self._dialog.show_missing(answer["missing"])

    def _heading(self, answer: Json) -> str:
        if not answer["nothing_fits"]:
            return "Tick one or several:"
        return f"Nothing {'else ' if self._neighbour else ''}in your library seems to fit. The nearest:"

    def _show_fault(self, message: str) -> None:
        self._awaited = None
        self._dialog.show_notice("")
        self._dialog.show_message(message, offers_retry=True)

    def _choose(self) -> None:
        chosen, self._awaited = list(self._dialog.chosen), None
        request = self._draft.as_request() | {
            "items": [item["id"] for item in chosen],
            "preferences": self._draft.preferences,
            "join": self._dialog.joins,
        }
        self._dialog.allow_inserting(False)
        self._in_background(partial(self._fetch_citation, request, chosen), self._show_refusal)

    def _fetch_citation(self, request: Json, chosen: list[Json]) -> None:
        if not (reply := self._cite(request, self._dialog.show_notice)):
            return
        if changed := next(filter(self._has_changed, chosen), None):
            message = f"Nothing was inserted. {display.short_name(changed)} has changed in your library."
            self._post(self._show_fault, message)
        elif reply["field"]:
            self._post(self._finish, reply)
        else:
            self._post(self._show_refusal, "That citation has these works already.")

    def _has_changed(self, shown: Json) -> bool:
        """Returns whether the work that has this id now differs from the one that the user saw."""
        return _facts(call(self._home, f"items/{quote(shown['id'], safe='')}")) != _facts(shown)

    def _show_refusal(self, message: str) -> None:
        self._dialog.show_notice(f"Nothing was inserted. {message}")
        self._dialog.allow_inserting(True)

    def _finish(self, reply: Json) -> None:
        field, joins = reply["field"], reply["joins"]
        if joins is not None:
            self._edit = partial(replace_citation, self._document, self._draft.citations[joins], field)
        else:
            form = rules.form_for(self._document, self._draft, field["bookmark"])
            place, in_note = place_of(reply["edit"], self._draft), field["note"] and self._draft.region is Region.BODY
            self._edit = partial(insert_citation, self._document, place, field, form, bool(in_note))
        self._dialog.close()

    def _in_background(self, work: Callable[[], None], on_fault: Callable[[str], None]) -> None:
        def guarded() -> None:
            try:
                work()
            except Exception as error:
                self._post(on_fault, _reported(error))

        Thread(target=guarded, daemon=True).start()

    def _post(self, show: Callable[..., None], *arguments: object) -> None:
        """Calls `show` on the main thread, unless the dialog has been closed."""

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
    """Returns the message for the user, and logs an error that was not expected."""
    if not isinstance(error, UserError):
        traceback.print_exc()
    return error_message(error)

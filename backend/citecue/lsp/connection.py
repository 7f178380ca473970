"""Finds the server, starts one when there is none and it is needed, and says in words how it is."""

import subprocess
import sys
import threading
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

import psutil

from citecue.api import replies, requests, routes
from citecue.api.client import Client
from citecue.api.discovery import Address, serve_command
from citecue.api.errors import ServerError
from citecue.api.routes import ReplyT, RequestT, Route
from citecue.display import counted
from citecue.server.homes import SAMPLE_LIBRARY
from citecue_core.errors import CiteCueError

_HELLO_SECONDS = 3
_ANSWER_SECONDS = 30
_CHECK_SECONDS = 300  # Nobody waits for a check, whose round may have to load the judge on a busy machine.
_RETRY_SECONDS = 15  # A server that failed to start is not tried again sooner.


@dataclass(frozen=True)
class ServerStatus:
    state: Literal["stopped", "starting", "indexing", "ready", "error"]
    message: str
    edition: int | str | None = None  # The server has loaded this edition of the index.


class Connection:
    """Reaches the server. Its methods block, and may be called from any thread."""

    def __init__(self, home: Path) -> None:
        self._home = home
        self._lock = threading.Lock()
        self._process: subprocess.Popen[str] | None = None
        self._failure = ""
        self._next_try = 0.0

    def ask(self, route: Route[RequestT, ReplyT], request: RequestT) -> ReplyT:
        """Returns the route's reply. If no server runs, it starts one and raises ServerError without waiting."""
        if client := Client.find(self._home, _HELLO_SECONDS):
            return client.call(route, request, _CHECK_SECONDS if route is routes.CHECK else _ANSWER_SECONDS)
        self._start()
        raise ServerError(self._status_without_server().message)

    def item(self, reference: str) -> replies.WholeItem:
        return self.ask(routes.ITEM, requests.ItemRequest(reference=reference))

    def start_if_absent(self) -> None:
        if not Client.find(self._home, _HELLO_SECONDS):
            self._start()

    def status(self) -> ServerStatus:
        """Returns how the server is. This starts none, so one that the user stops stays stopped until they write."""
        try:
            if not (client := Client.find(self._home, _HELLO_SECONDS)):
                return self._status_without_server()
            self._failure, self._next_try = "", 0.0
            status = client.call(routes.STATUS, requests.Nothing(), _HELLO_SECONDS)
        except CiteCueError as error:
            return ServerStatus("error", str(error))
        return ServerStatus(status.state, _in_words(status), status.edition)

    def why_not_ready(self) -> str:
        """Returns what keeps the server from giving whole answers. It is empty if nothing does."""
        status = self.status()
        return "" if status.state == "ready" else status.message

    def _status_without_server(self) -> ServerStatus:
        if self._process:
            return ServerStatus("starting", "CiteCue is starting. Try again in a few seconds.")
        if self._failure:
            return ServerStatus("error", self._failure)
        return ServerStatus("stopped", "CiteCue is not running. It starts when you cite.")

    def _start(self) -> None:
        with self._lock:
            if self._process or time.monotonic() < self._next_try:
                return
            self._process = process = subprocess.Popen(
                [*serve_command(self._home), "--tethered"],
                stdin=subprocess.PIPE,  # The system closes it however this process ends, and the server then stops.
                stdout=subprocess.DEVNULL,
                stderr=subprocess.PIPE,
                encoding="utf-8",
                errors="replace",
                cwd=Path(sys.prefix).anchor,  # Windows cannot rename a folder that a process is in.
                creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
            )
        threading.Thread(target=self._follow, args=(process,), daemon=True).start()

    def _follow(self, process: "subprocess.Popen[str]") -> None:
        """Passes the server's messages to the editor's log until it ends. If it failed, its last line says why."""
        last_line = ""
        with process:
            for line in process.stderr or ():
                print(line, end="", file=sys.stderr)
                last_line = line.strip() or last_line
        if process.returncode > 0:
            other = Address.read(self._home)
            if other and other.pid != process.pid and psutil.pid_exists(other.pid):
                self._failure = f"CiteCue's server (process {other.pid}) is not answering. If that lasts, end it."
            else:
                self._failure = f"CiteCue could not start. {last_line}"
            self._next_try = time.monotonic() + _RETRY_SECONDS
        self._process = None


def _in_words(status: replies.Status) -> str:
    if status.paused:
        return "Indexing is paused. Resume it on the page that `citecue open` opens."
    if progress := status.progress:
        return f"CiteCue is indexing. {progress.summary}."
    if status.error:
        return status.error.message
    if status.library == str(SAMPLE_LIBRARY):
        return "CiteCue is using its sample library. For your own, run `citecue index --library PATH`."
    return f"CiteCue is ready, with {counted(status.items, 'item')}."

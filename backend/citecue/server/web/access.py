"""Gives the web page the token, and a way to tell this server from another program on the port."""

import json
import secrets
import threading
from contextlib import suppress
from dataclasses import replace

from werkzeug.exceptions import Unauthorized

from citecue.api import replies, requests
from citecue.api.discovery import HOST, Address
from citecue_core.home import Home, write_json

_MOST_UNUSED_LINKS = 32


class Invitations:
    """Makes links that work once. The token itself would linger in the browser's history and in the process list."""

    def __init__(self, address: Address) -> None:
        self._address = address
        self._landings: dict[str, str | None] = {}
        self._lock = threading.Lock()

    def link(self, landing: str | None = None) -> str:
        """Returns a link to an address within the page. That may hold a query, so it too stays out of the link."""
        with self._lock:
            self._landings[code := secrets.token_urlsafe(16)] = landing
            if len(self._landings) > _MOST_UNUSED_LINKS:
                del self._landings[next(iter(self._landings))]
        return f"http://{HOST}:{self._address.port}/#invitation={code}"

    def accept(self, request: requests.SessionRequest) -> replies.Session:
        """Trades a link's code for the token."""
        with self._lock:
            if request.invitation not in self._landings:
                raise Unauthorized("This link has been used. Run `citecue open` for a new one.")
            return replies.Session(token=self._address.token, address=self._landings.pop(request.invitation))


class PageSecretFile:
    """Keeps a secret in the home's `page.json`, which an open page holds in memory only. It outlasts restarts.

    Whatever takes the port after us can serve a page of its own, and so read and write the browser's storage for this
    address. So the page encrypts unsaved text with this secret, and wants a proof made with it as well as the token's.
    """

    def __init__(self, home: Home) -> None:
        self._file = home.folder / "page.json"
        self._lock = threading.Lock()
        self._value = ""

    @property
    def value(self) -> str:
        """Returns the secret, which is made when a page first asks for it."""
        with self._lock:
            self._value = self._value or self._read() or self._create()
            return self._value

    def proof(self, address: Address, challenge: str) -> str:
        """Returns the address's proof, made with the secret in place of the token."""
        return replace(address, token=self.value).proof(challenge)

    def _read(self) -> str:
        try:
            return bytes.fromhex(json.loads(self._file.read_bytes())["secret"]).hex()
        except (OSError, ValueError, KeyError, TypeError):
            return ""

    def _create(self) -> str:
        value = secrets.token_hex(32)
        with suppress(OSError):  # On a full disk the page still works, for as long as this server runs.
            write_json(self._file, {"secret": value})
        return value

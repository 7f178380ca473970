"""Lets the web page open a PDF of the library that is not in Zotero."""

import secrets
from collections import deque
from pathlib import Path
from urllib.parse import quote

from flask import Response, send_file

from citecue.api import replies, requests
from citecue.api.errors import NotFoundError
from citecue.catalogue.catalogue import Catalogue
from citecue.features.present import pdf_address

_MOVED = "That PDF is no longer where it was indexed."


class PdfLinks:
    """Makes links that each open one file. A new tab cannot send the token, so a link has a secret of its own."""

    def __init__(self) -> None:
        self._files: deque[tuple[str, Path]] = deque(maxlen=256)

    def make(self, catalogue: Catalogue, request: requests.PdfLinkRequest) -> replies.PdfLink:
        address, sign, page = request.link.partition("#")
        paths = (file.path for item in catalogue.items.values() for file in item.attachments)
        path = next((Path(path) for path in paths if pdf_address(path) == address), None)
        if not (path and path.is_file()):
            raise NotFoundError(_MOVED)
        self._files.append((code := secrets.token_urlsafe(16), path))
        return replies.PdfLink(url=f"/pdf/{code}/{quote(path.name)}{sign}{page}")

    def send(self, code: str, name: str) -> Response:
        """Sends the file of this code. The name is only for the browser to show."""
        if not (path := dict(self._files.copy()).get(code)):
            raise NotFoundError("This link has expired. Click the quote's source again.")
        try:
            return send_file(path, "application/pdf")
        except OSError:
            raise NotFoundError(_MOVED) from None

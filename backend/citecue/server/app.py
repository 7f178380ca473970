"""Serves the routes over HTTP. It admits a request, validates it, hands it on, and words any error."""

import hmac
import logging
from collections.abc import Callable
from functools import partial
from typing import Any

from flask import Flask, Response, jsonify, request
from werkzeug.exceptions import Forbidden, HTTPException, Unauthorized

from citecue.api import replies, requests, routes
from citecue.api.discovery import HOST, Address
from citecue.api.errors import http_status
from citecue.api.records import to_json
from citecue.api.routes import ReplyT, RequestT, Route, needs_token
from citecue.api.validation import parse_body, parse_parameters
from citecue.features.routes import FEATURES, feature_of
from citecue.server.service import Service
from citecue.server.web.access import Invitations, PageSecretFile
from citecue.server.web.checking import PageChecker
from citecue.server.web.drafts import PadDrafts
from citecue.server.web.files import page_files
from citecue.server.web.folders import list_folder
from citecue.server.web.pdfs import PdfLinks
from citecue.server.web.problems import list_problems
from citecue.server.web.settings import PageSettings
from citecue_core.errors import CiteCueError
from citecue_core.home import Home

log = logging.getLogger(__name__)


def create_app(service: Service, address: Address, invitations: Invitations, home: Home) -> Flask:
    """Returns the app. `home` is the one that the user gave; the service's own may be the sample's folder in it."""
    app = Flask(__name__, static_folder=None)
    app.before_request(lambda: _admit(address))
    app.register_error_handler(Exception, _error_response)
    app.register_blueprint(page_files)
    pdfs = PdfLinks()
    app.add_url_rule("/pdf/<code>/<name>", view_func=pdfs.send)
    secret, drafts = PageSecretFile(home), PadDrafts(home)
    checker, settings = PageChecker(home), PageSettings(service, home)

    def hello(asked: requests.HelloRequest) -> replies.Proof:
        page_proof = None if asked.page is None else secret.proof(address, asked.challenge)
        return replies.Proof(proof=address.proof(asked.challenge), page_proof=page_proof)

    def sync(_: requests.Nothing) -> replies.Status:
        service.request_sync()
        return service.status()

    def pause(asked: requests.PauseRequest) -> replies.Status:
        service.pause(asked.paused)
        return service.status()

    def run_feature(route: Route[RequestT, ReplyT], asked: RequestT) -> ReplyT:
        return feature_of(route)(service.engine, asked)

    _bind(app, routes.HELLO, hello)
    _bind(app, routes.STATUS, lambda _: service.status())
    _bind(app, routes.SYNC, sync)
    _bind(app, routes.PAUSE, pause)
    _bind(app, routes.INVITATIONS, lambda request: replies.Invitation(url=invitations.link(request.address)))
    _bind(app, routes.SESSION, invitations.accept)
    _bind(app, routes.PAGE_SECRET, lambda _: replies.PageSecret(secret=secret.value))
    _bind(app, routes.PDF_LINK, lambda asked: pdfs.make(service.engine.catalogue, asked))
    _bind(app, routes.DRAFTS, drafts.summaries)
    _bind(app, routes.DRAFT, drafts.read)
    _bind(app, routes.SAVE_DRAFT, drafts.save)
    _bind(app, routes.IMPORT_DRAFT, drafts.import_file)
    _bind(app, routes.DELETE_DRAFT, drafts.delete)
    _bind(app, routes.CHECK_FILES, lambda asked: checker.check(service.engine, asked))
    _bind(app, routes.SETTINGS, settings.read)
    _bind(app, routes.CHANGE_SETTING, settings.change)
    _bind(app, routes.FOLDER, list_folder)
    _bind(app, routes.PROBLEMS, lambda _: list_problems(service.engine.catalogue, service.problems()))
    for route in FEATURES:
        _bind(app, route, partial(run_feature, route))
    return app


def _bind(app: Flask, route: Route[RequestT, ReplyT], handler: Callable[[RequestT], ReplyT]) -> None:
    def view(**in_path: str) -> tuple[Response, int]:
        return jsonify(to_json(handler(_read_request(route, in_path)))), route.status

    # A citekey can hold slashes, even two together.
    rule = route.path.format_map({name: f"<path:{name}>" for name in route.path_fields})
    app.add_url_rule(rule, route.name, view, methods=[route.method], merge_slashes=not route.path_fields)


def _read_request(route: Route[RequestT, Any], in_path: dict[str, str]) -> RequestT:
    if route.has_body:
        request.max_content_length = route.largest_body
        return parse_body(request.get_data(cache=False), route.request)
    names = route.request.__struct_encode_fields__
    if route.in_headers:
        return parse_parameters({name: request.headers.get(name, "") for name in names}, route.request)
    takes_query = len(names) > len(in_path)
    return parse_parameters(request.args.to_dict() | in_path if takes_query else in_path, route.request)


def _admit(address: Address) -> None:
    """Refuses a request that is addressed to another host, or that lacks the token where it is needed."""
    # A web page can point its own name at 127.0.0.1, but cannot choose the Host that its browser sends.
    hosts = [f"{name}{port}" for name in (HOST, "localhost") for port in (f":{address.port}", "")]
    if request.headers.get("Host", "").lower() not in hosts:
        raise Forbidden(f"This server answers only as {hosts[0]} or {hosts[2]}.")
    scheme, _, token = request.headers.get("Authorization", "").partition(" ")
    is_owner = scheme.lower() == "bearer" and hmac.compare_digest(token.encode(), address.token.encode())
    if needs_token(request.path) and not is_owner:
        raise Unauthorized("Send “Authorization: Bearer <token>”, with the token from server.json in CiteCue's home.")


def _error_response(error: Exception) -> tuple[Response, int, list[tuple[str, str]]]:
    headers = []
    if isinstance(error, CiteCueError):
        status, code, message = http_status(error), error.code, str(error)
    elif isinstance(error, HTTPException):
        status, code, message = error.code or 500, error.name.lower().replace(" ", "_"), error.description or ""
        headers = [header for header in error.get_headers() if header[0] == "Allow"]
        if status == 413 and (largest := request.max_content_length):
            message = f"A request can be at most {largest // 2**20} MiB. Send the chapter, not the book."
    else:
        log.exception("Unexpected fault in %s", request.endpoint)
        status, code = 500, "internal"
        message = "CiteCue met a fault of its own. The server's terminal has the details."
    return jsonify(to_json(replies.Failure(error=replies.Error(code=code, message=message)))), status, headers

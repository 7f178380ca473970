"""Checks the Python client against the app, served from a thread of this process with the fake encoder."""

import json
import subprocess
import sys
import threading
from dataclasses import asdict, replace
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest
from msgspec.structs import replace as replace_fields
from werkzeug.serving import make_server

from citecue.api import replies, requests, routes
from citecue.api.client import Client
from citecue.api.discovery import HOST, Address, address_file
from citecue.api.errors import FilterError, NotFoundError, ServerError
from citecue.catalogue.lookup import find_item
from citecue.server.app import create_app
from citecue.server.homes import IndexTarget
from citecue.server.service import Service
from citecue.server.web.access import Invitations
from citecue_core.home import Settings, write_json
from tests.support.fakes import engine_of, paper
from tests.support.workbooks import read_workbook

AWKWARD_KEY = "a//b?c%20é"
TITLE, ABSTRACT = "Naps and motor learning in adults", "Methods: Adults slept. Results: Naps helped motor learning."


def with_more_fields(value):
    """Returns a reply as a later release might give it."""
    if isinstance(value, list):
        return list(map(with_more_fields, value))
    if not isinstance(value, dict):
        return value
    return {name: inner if name == "csl" else with_more_fields(inner) for name, inner in value.items()} | {"new": [1]}


@pytest.fixture(scope="module")
def engine(tmp_path_factory):
    papers = paper("naps", TITLE, ABSTRACT), paper("copy", TITLE, ABSTRACT), paper(AWKWARD_KEY, "Heat and corals")
    return engine_of(tmp_path_factory.mktemp("client"), *papers)


@pytest.fixture(scope="module")
def address(engine):
    faked = type("Faked", (Service,), {"engine": engine})(IndexTarget(engine.home, Settings()), None, print)
    server = make_server(HOST, 0, None)
    address = Address(server.port, "token", 1)
    server.app = create_app(faked, address, Invitations(address), engine.home)

    @server.app.after_request
    def as_a_later_release(response):
        response.data = json.dumps(with_more_fields(response.json))
        return response

    threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
    yield address
    server.shutdown()


def test_a_reply_is_typed_and_its_unknown_fields_are_ignored(address):
    reply = Client(address).call(routes.SEARCH, requests.SearchRequest(query="naps helped", limit=1))
    [paper] = reply.results
    assert (paper.title, {type(sentence) for sentence in paper.sentences}) == (TITLE, {replies.Sentence})


def test_fields_go_into_the_path_and_the_query(address):
    client = Client(address)
    assert client.call(routes.ITEM, requests.ItemRequest(reference=AWKWARD_KEY)).citekey == AWKWARD_KEY
    page = client.call(routes.ITEMS, requests.ItemsRequest(offset=1, limit=1))
    assert ([item.citekey for item in page.items], page.total) == (["copy"], 3)


def test_a_refusal_has_the_class_that_it_has_in_the_server(address):
    with pytest.raises(NotFoundError, match="nearest citekeys are: naps"):
        Client(address).call(routes.ITEM, requests.ItemRequest(reference="nap"))
    with pytest.raises(FilterError, match="no tag"):
        Client(address).call(routes.SEARCH, requests.SearchRequest(filter=requests.Filter(tags=("none",))))


def test_a_reply_gives_back_the_library_item(address, engine):
    shown = Client(address).call(routes.ITEM, requests.ItemRequest(reference="naps"))
    item, original = shown.as_library_item(), find_item(engine.catalogue, "naps")
    assert (item.id, item.citekey, item.csl) == (original.id, original.citekey, original.csl)
    assert [(other.citekey, is_same_work) for other, is_same_work in item.lookalikes] == [("copy", True)]
    assert replace_fields(shown, id=None).as_library_item().id == ""


def test_a_running_server_with_another_version_of_the_api_is_named(address, tmp_path):
    write_json(address_file(tmp_path), asdict(address))
    assert Client.find(tmp_path).address == address
    write_json(address_file(tmp_path), asdict(replace(address, api_version=2)))
    with pytest.raises(ServerError, match="has version 2 of the API"):
        Client.find(tmp_path)
    write_json(address_file(tmp_path), asdict(replace(address, api_version=2, token="of a server that was killed")))
    assert Client.find(tmp_path) is None


@pytest.fixture
def stand_in():
    """Answers as the server does while it has the token, and records who sent what."""

    class Handler(BaseHTTPRequestHandler):
        protocol_version = "HTTP/1.1"

        def do_GET(self):
            server.heard.append((self.client_address, self.headers["Authorization"]))
            body = json.dumps({"proof": server.address.proof(self.path.partition("=")[2]), "secret": ""}).encode()
            self.send_response(200)
            self.send_header("Content-Length", str(len(body)))
            self.end_headers()
            self.wfile.write(body)

    with HTTPServer((HOST, 0), Handler) as server:
        server.heard, server.address = [], Address(server.server_port, "token", 1)
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()


def test_the_token_follows_a_proof_on_the_same_connection(stand_in):
    Client(stand_in.address).call(routes.PAGE_SECRET, requests.Nothing())
    (first, nothing), (second, token) = stand_in.heard
    assert (first, nothing, token) == (second, None, "Bearer token")


def test_a_port_that_changes_hands_gets_no_token(stand_in):
    client = Client(stand_in.address)
    client.call(routes.PAGE_SECRET, requests.Nothing())
    stand_in.heard.clear()
    stand_in.address = Address(stand_in.server_port, "another", 2)
    with pytest.raises(ServerError):
        client.call(routes.PAGE_SECRET, requests.Nothing())
    assert [token for _, token in stand_in.heard] == [None]


@pytest.mark.parametrize("content", [b"", b"[]", b'{"port": 1}', b"\xff"])
def test_a_damaged_address_means_no_server(tmp_path, content):
    address_file(tmp_path).write_bytes(content)
    assert Client.find(tmp_path) is None


def test_the_client_loads_without_the_slow_imports():
    script = "import sys, citecue.api.client; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout.split()
    assert not {"numpy", "flask", "yaml", "citecue_core.manuscripts"} & set(loaded)


def test_a_workbook_arrives_whole(address):
    table = Client(address).call(routes.TABLE, requests.TableRequest(format="xlsx"))
    assert len(read_workbook(table.content)) == table.rows + 1 == 2

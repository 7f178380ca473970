"""Holds the app to docs/openapi.yaml, with the fake encoder. test_http.py holds a real server to it too."""

import json
import re
from base64 import b64encode
from copy import deepcopy
from itertools import pairwise
from pathlib import Path
from typing import get_type_hints

import pytest
from jsonschema import Draft202012Validator, ValidationError

from citecue.api.discovery import Address
from citecue.api.openapi import description_as_yaml
from citecue.api.records import read_reply, to_json
from citecue.api.routes import ROUTES
from citecue.engine import Engine
from citecue.features.routes import FEATURES, feature_of
from citecue.server.app import create_app
from citecue.server.homes import IndexTarget
from citecue.server.service import Service
from citecue.server.web.access import Invitations
from citecue_core.home import Settings
from tests.support.api_description import API, API_FILE, OPERATIONS, check_exchange, request_schema, resolved
from tests.support.citing_library import ABSTRACT, CITING, CLAIM, KELP, TIDES, CitingLibrary
from tests.support.fakes import Indexer, paper
from tests.support.office_fixture import code, docx, paragraph, preferences, word_citation

ADDRESS = Address(1234, "token", 1)
FILTER = {"exclude_collections": ["Owls"], "libraries": ["user"], "year_from": 1990, "year_to": 2030}
CITED = code(paper("kelp", KELP))
CURSOR = {
    "before": f"Otters return \ufffc. {CITING}",
    "after": "",
    "format": "plain",
    "limit": 5,
    "filter": FILTER,
    "document": "draft.txt",
    "fields": [CITED],
    "cited": [{"citekey": "kelp", "sentence": "Otters return."}],
}
SEARCH = {"query": CLAIM, "moves": [], "coresc": [], "limit": 5, "filter": FILTER}
DRAFT = {
    "document": str(Path("draft.md").absolute()),
    "text": "Tides mix nutrients [?]. Kelp recovers [@kepl].",
    "format": "markdown",
    "unsaved": [{"document": str(Path("other.md").absolute()), "text": ""}],
    "includes": False,
    "seconds": 60,
    "limit": 2,
    "filter": FILTER,
}
WORD = docx(paragraph("Tides mix [?]."), paragraph("Kelp ", word_citation(paper("kelp", KELP)), "."))
UPLOAD = {"content": b64encode(WORD).decode(), "name": "draft.docx"}
SHOWN = [{"id": "tides", "title": TIDES, "authors": ["Alder, A."] * 3000, "year": None}]
SENTENCE = ABSTRACT.partition(". ")[0] + "."
CELL = {"review": "Coasts", "item": "review", "column": "main result"}
REQUESTS = {
    "/v1/sync": [{}],
    "/v1/pause": [{"paused": True}, {"paused": False}],
    "/v1/suggest": [CURSOR],
    "/v1/complete": [CURSOR | {"typed": "ald"}],
    "/v1/similar": [{"item": "kelp", "limit": 2, "filter": FILTER}, {"text": TIDES}],
    "/v1/search": [SEARCH, {"moves": ["result"]}, {"coresc": ["Background"]}, {"query": "Spring tides stir silt"}],
    "/v1/missing": [{"limit": 2}],
    "/v1/table": [SEARCH | {"format": "markdown"}],
    "/v1/check": [DRAFT | {"thorough": True}, UPLOAD, {"text": "[?]"}],
    "/v1/dismiss": [{"findings": ["0123abcd"]}, {"findings": ["0123abcd"], "restore": True}],
    "/v1/fill": [DRAFT | {"min_confidence": 0.5}, UPLOAD],
    "/v1/cite": [
        {"before": "Tides", "after": ".", "format": "latex", "items": ["tides"], "shown": SHOWN},
        {"before": "Tides", "items": ["tides"], "fields": [], "preferences": preferences(), "join": False},
    ],
    "/v1/field": [
        {"items": ["tides"], "add_to": CITED, "fields": [CITED], "preferences": preferences(), "shown": SHOWN}
    ],
    "/v1/copy": [UPLOAD | {"citations": [{"start": 10, "items": ["tides"]}], "shown": SHOWN}],
    "/v1/identify": [{"entries": [{"title": KELP, "author": "Birch", "year": 2014}, {"doi": "10.5555/none"}]}],
    "/v1/file": [{"limit": 1, "filter": {}}],
    "/v1/abstracts": [{"items": ["user-REVIEW22", "unknown"]}],
    "/v1/moves": [{"text": ABSTRACT}, {"sentences": [SENTENCE]}],
    "/v1/corrections": [{"item": "review", "sentence": SENTENCE, "move": move} for move in ("method", None)],
    "/v1/guesses": [{"limit": 5}],
    "/v1/record": [{"item": "kelp", "title": KELP, "authors": ["Birch, A."], "year": 2014, "confirm": True}],
    "/v1/duplicates": [{"limit": 5}],
    "/v1/join": [{"items": ["user-SURVEY22", "user-SURVEY33"]}],
    "/v1/split": [{"items": ["user-LICHEN22"]}],
    "/v1/create-review": [{"name": "Bays", "search": {"query": CLAIM}, "items": ["kelp"], "questions": ["sample"]}],
    "/v1/review": [{"review": "Coasts", "seconds": seconds} for seconds in (0, 60)],
    "/v1/change-review": [{"review": "Coasts", "questions": ["sample"], "include": ["kelp"], "exclude": ["tides"]}],
    "/v1/change-column": [{"review": "Coasts", "column": "main result", "position": 0}],
    "/v1/cell-sentences": [CELL | {"query": "bays", "limit": 2}],
    "/v1/change-cell": [CELL | {"to": "sentence", "text": SENTENCE}],
    "/v1/export-review": [{"review": "Coasts", "format": format} for format in ("xlsx", "note")],
    "/v1/delete-review": [{"review": "Old"}],
    "/v1/invitations": [{}, {"address": "#/search?q=naps"}],
    "/v1/pdf-link": [{"link": "file:///Papers/otters.pdf#page=1"}],
    "/v1/save-draft": [{"id": "a", "text": "Tides", "format": "latex", "name": "a.tex", "editor": "tab", "number": 1}],
    "/v1/import-draft": [{"content": b64encode(b"Tides").decode(), "name": "tides.md"}],
    "/v1/check-files": [{"files": [UPLOAD], "comments": True}, {"text": DRAFT["text"], "format": "markdown"}],
    "/v1/change-setting": [{"encoder": "multilingual"}],
    "/v1/folder": [{"path": str(Path(__file__).parent)}],
    "/v1/map": [{"filter": FILTER}, SEARCH],
    "/v1/delete-draft": [{"id": "gone", "revision": "any"}],
}


@pytest.fixture(scope="module")
def service(tmp_path_factory):
    """Returns a service that is never started, on a library that has something for each part of a reply."""
    folder = tmp_path_factory.mktemp("described")
    library = CitingLibrary(folder)
    zotero = library.zotero
    for words in ("owl talon feather hoot roost pellet raptor", "lava magma basalt crater tephra pumice volcano"):
        shelf = zotero.add_collection(words.split()[0].title() + "s")
        for left_out in words.split():
            zotero.add_item(words.replace(left_out, ""), collections=[shelf])
    zotero.add_item("owl talon feather hoot roost")
    zotero.add_item("Wetlands", key="REVIEW22", abstractNote=ABSTRACT)
    for key in ("LICHEN22", "LICHEN33", "MOSSES22", "MOSSES33"):
        zotero.add_item(f"An atlas of the {key[:6].lower()} of the northern islands", key=key, DOI=f"10.5555/{key[:6]}")
    for volume in "23":
        zotero.add_item("A survey of the ferns of the southern hills", key=f"SURVEY{volume * 2}", volume=volume)
    zotero.relate(library.review, library.kelp)
    zotero.add_note(library.tides, "<p>Spring tides stir silt from the bed of each channel.</p>")
    (folder / "papers").mkdir()
    (folder / "papers" / "old.md").write_text("Estuaries are stirred twice a day [@tides].", encoding="utf-8")
    indexer = Indexer(folder, zotero.path)
    indexer.models.body_move = "result"
    indexer.sync(manuscripts=str(folder / "papers"), coresc=str(Path(__file__).parents[3] / "coresc"))

    class Faked(Service):
        engine = indexer.engine()

    return Faked(IndexTarget(indexer.home, Settings()), None, print)


@pytest.fixture(scope="module")
def client(service):
    client = create_app(service, ADDRESS, Invitations(ADDRESS), service.home).test_client()
    client.environ_base["HTTP_AUTHORIZATION"] = f"Bearer {ADDRESS.token}"
    for name in ("Coasts", "Old"):
        client.post("/v1/create-review", json={"name": name, "items": ["review"], "questions": ["main result"]})
    return client


def exchange(client, method, path, request=None, **options):
    response = client.open(path, method=method, json=request, **options)
    check_exchange(method, path, request, response.status_code, response.json)
    if response.status_code < 400:  # A client's record must hold the whole reply, as --json prints it from there.
        name, _ = client.application.url_map.bind("").match(path.partition("?")[0], method)
        assert json.loads(json.dumps(to_json(read_reply(response.json, ROUTES[name].reply)))) == response.json
    return response.status_code, response.json


def test_the_description_is_up_to_date():
    is_current = API_FILE.read_text(encoding="utf-8") == description_as_yaml()
    assert is_current, "Run `python -m citecue.api.openapi docs/openapi.yaml`, and then `npm run build`."


@pytest.mark.parametrize("route", FEATURES, ids=lambda route: route.name)
def test_a_feature_takes_and_returns_the_records_of_its_route(route):
    assert list(get_type_hints(feature_of(route)).values()) == [Engine, route.request, route.reply]


def test_the_description_has_every_route_and_no_other(client):
    served = set()
    for rule in client.application.url_map.iter_rules():
        path = re.sub(r"<(?:\w+:)?(\w+)>", r"{\1}", rule.rule)
        served |= {(method, path) for method in rule.methods - {"HEAD", "OPTIONS"}}
    assert served == OPERATIONS.keys()
    assert REQUESTS.keys() == {path for (_, path), operation in OPERATIONS.items() if "requestBody" in operation}
    assert API["info"]["version"] == str(ADDRESS.api_version)
    Draft202012Validator.check_schema({"$defs": API["components"]["schemas"]})


# Two of them need a folder of PDFs.
@pytest.mark.parametrize("path", [path for path in REQUESTS if path not in ("/v1/record", "/v1/pdf-link")])
def test_requests_and_replies_are_as_described(client, path):
    for request in REQUESTS[path]:
        status, reply = exchange(client, "POST", path, request)
        assert status in (200, 202), reply
        for name in reply.keys() & {"suggestions", "results", "findings", "marks", "abstracts", "sentences", "merged"}:
            assert reply[name] or request is UPLOAD  # An empty list would fit any description.


def test_what_is_read_is_as_described(client):
    client.post("/v1/save-draft", json={"id": "kept", "text": "Kelp recovers."})
    of_the_page = (
        "/hello?challenge=x&page",
        "/v1/page-secret",
        "/v1/drafts",
        "/v1/drafts/kept",
        "/v1/settings",
        "/v1/problems",
        "/v1/reviews",
    )
    for path in ("/hello?challenge=x", "/v1/status", "/v1/collections", "/v1/items?limit=3&offset=1", *of_the_page):
        assert exchange(client, "GET", path)[0] == 200
    review, tides = (exchange(client, "GET", f"/v1/items/{key}")[1] for key in ("review", "tides"))
    assert all((review["cites"], review["related"], review["attachments"], tides["cited_by"], tides["cited_in"]))


def test_the_files_of_the_page_are_as_described(client):
    for template in ("/", "/static/{name}", "/citecue-zotero.xpi"):
        with client.get(template.format(name="page.js")) as response:
            assert response.mimetype in OPERATIONS["GET", template]["responses"][str(response.status_code)]["content"]


def test_a_field_that_is_not_described_fails_these_tests(client):
    reply = client.get("/v1/items").json
    reply["items"][0]["surprise"] = 1
    with pytest.raises(ValidationError, match="surprise"):
        check_exchange("GET", "/v1/items", None, 200, reply)


def test_every_route_checks_the_host_and_those_so_described_want_the_token(client):
    for (method, template), operation in OPERATIONS.items():
        path = template.format(reference="kelp", name="page.js", id="kept", code="any")
        assert exchange(client, method, path, headers={"Host": "other.localhost:1234"})[0] == 403
        if operation.get("security", API["security"]):
            assert exchange(client, method, path, headers={"Authorization": "Bearer guess"})[0] == 401


def wrong_values(schema, place=()):
    """Yields values that are just past each bound or of the wrong type, with where in a request each goes."""
    schema = resolved(schema)
    if "maximum" in schema:
        yield from ((place, number) for number in (schema["minimum"] - 1, schema["maximum"] + 1))
    if "maxLength" in schema:
        yield place, "a" * (schema["maxLength"] + 1)
    if "maxItems" in schema:
        yield place, [""] * (schema["maxItems"] + 1)
        yield from wrong_values(schema["items"], (*place, 0))
    if "enum" in schema:
        yield place, "none of them"
    if place:
        yield place, "0.5" if schema.get("type") == "number" else 0.5
    for name, inner in schema.get("properties", {}).items():
        yield from wrong_values(inner, (*place, name))


def with_value(request, place, value):
    request = holder = deepcopy(request)
    for step, following in pairwise(place):
        if isinstance(step, str) and not holder.get(step):
            holder[step] = [{}] if following == 0 else {}
        holder = holder[step]
    holder[place[-1]] = value
    return request


@pytest.mark.parametrize("path", REQUESTS)
def test_what_the_description_forbids_is_refused_by_name(client, path):
    schema = resolved(request_schema(OPERATIONS["POST", path]))
    status, reply = exchange(client, "POST", path, {"surprise": 1})
    taken = re.findall(r"\w+", reply["error"]["message"].partition("Its fields are")[2])
    assert (status, set(taken)) == (400, set(schema.get("properties", ())))

    for place, value in wrong_values(schema):
        if "filter" in place[:-1] and path != "/v1/search":  # All routes read a filter alike.
            continue
        request = next((one for one in REQUESTS[path] if place[0] in one), REQUESTS[path][0])
        status, reply = exchange(client, "POST", path, with_value(request, place, value))
        name = next(step for step in reversed(place) if isinstance(step, str))
        assert status == 400, place
        assert f"“{name}”" in reply["error"]["message"] or name in ("filter", "search"), place


def test_a_fault_of_our_own_is_an_error_like_any_other(client, monkeypatch):
    monkeypatch.setattr(Engine, "corrections", lambda _: 1 / 0)
    assert exchange(client, "POST", "/v1/abstracts", {})[0] == 500

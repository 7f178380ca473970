"""Tests the links to PDFs that are not in Zotero, and how the server hands those files to the page."""

from types import SimpleNamespace

import pytest

from citecue.api.discovery import Address
from citecue.api.records import read_reply
from citecue.api.replies import Quote
from citecue.cli.works import origin
from citecue.server.app import create_app
from citecue.server.web.access import Invitations
from tests.support.api_description import check_exchange
from tests.support.pdf_fixture import write_pdf
from tests.support.pdf_folder import OTTERS, PdfFolder, write_paper
from tests.support.routes import suggest, table

ADDRESS = Address(1234, "token", 1)
OWNER = {"Authorization": f"Bearer {ADDRESS.token}"}
CLAIM = "We watched the shore through nine winters"
MORE = "Divers have long admired these forests, and have counted what lives in them at forty sites along the coast."


@pytest.fixture(scope="module")
def library(tmp_path_factory):
    folder = PdfFolder(tmp_path_factory.mktemp("links"))
    folder.pdf = write_pdf(folder / "Otters #1 é.pdf", OTTERS, f"2 Results\n\n{CLAIM}.\n\n{MORE}")
    folder.models.body_move = "result"
    folder.sync()
    folder.quote = suggest(folder.engine(), {"before": CLAIM})["suggestions"][0]["evidence"][0]
    return folder


@pytest.fixture
def client(library):
    service = SimpleNamespace(engine=library.engine())
    return create_app(service, ADDRESS, Invitations(ADDRESS), library.home).test_client()


def trade(client, link):
    response = client.post("/v1/pdf-link", json={"link": link}, headers=OWNER)
    check_exchange("POST", "/v1/pdf-link", {"link": link}, response.status_code, response.json)
    return response


def test_a_quote_links_to_its_page_of_the_file(library):
    assert library.quote["link"] == f"{library.pdf.as_uri()}#page=2"
    assert library.quote["link"] in [
        getattr(span.style, "link", None) for span in origin(read_reply(library.quote, Quote)).spans
    ]


def test_the_page_gets_the_file_by_a_link_that_needs_no_token(library, client):
    path, _, page = trade(client, library.quote["link"]).json["url"].partition("#")
    with client.get(path) as response:
        assert (page, response.mimetype, response.data) == ("page=2", "application/pdf", library.pdf.read_bytes())
    assert client.get("/pdf/unknown/otters.pdf").status_code == 404


def test_a_file_that_is_not_the_librarys_gets_no_link(client, tmp_path):
    assert trade(client, write_paper(tmp_path / "other.pdf", OTTERS).as_uri()).status_code == 404


def test_a_file_that_has_gone_is_said_to_have(library, client, tmp_path):
    url = trade(client, library.quote["link"]).json["url"]
    moved = library.pdf.rename(tmp_path / "moved.pdf")
    try:
        for response in (client.get(url), trade(client, library.quote["link"])):
            assert "no longer where it was" in response.json["error"]["message"]
    finally:
        moved.rename(library.pdf)


def test_an_exported_table_names_no_folder(library):
    text = table(library.engine(), {"query": CLAIM, "moves": ["result"], "format": "markdown"})["text"]
    assert "(page 2)" in text
    assert "Papers" not in text

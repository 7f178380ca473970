"""Tests that a quote from an abstract has the page on which the work's PDF prints it."""

import pytest
from msgspec import convert

from citecue.api.replies import Quote
from citecue.display import origin_label
from tests.support.fakes import Indexer
from tests.support.pdf_fixture import write_pdf
from tests.support.routes import suggest
from tests.support.zotero_fixture import ZoteroFolder

FIRST = "Kelp forests shelter the young of many coastal fishes."
SECOND = "Sea otters keep grazing urchins away from the hold-fasts."
LATE = "Warm currents thinned the canopy in three summers."
UNPRINTED = "Funding for marine parks has doubled within a decade."
PAGES = (
    f"Kelp\n\nAbstract\n{FIRST}\nWe dived at forty sites along the coast, and counted what lived in each of them.",
    f"{SECOND}\n\n1 Introduction\n\nDivers have long admired these forests.",
    f"2 Results\n\n{LATE}",
)


@pytest.fixture(scope="module")
def library(tmp_path_factory):
    folder = tmp_path_factory.mktemp("pages")
    zotero = ZoteroFolder(folder / "zotero")
    kelp = zotero.add_item("Kelp", abstractNote=" ".join([FIRST, SECOND.replace("-", ""), LATE, UNPRINTED]))
    attachment = zotero.attach(kelp, content=write_pdf(folder / "kelp.pdf", *PAGES).read_bytes())
    indexer = Indexer(folder, zotero.path)
    indexer.sync()
    return indexer.engine(), attachment


def quote_for(engine, text):
    quotes = suggest(engine, {"before": text})["suggestions"][0]["evidence"]
    return convert(quotes[0], Quote)


@pytest.mark.parametrize(("text", "page"), [(FIRST, 1), (SECOND, 2), (LATE, 3)])
def test_a_sentence_of_the_abstract_has_its_page_and_link(library, text, page):
    engine, attachment = library
    quote = quote_for(engine, text.replace("-", ""))
    assert (quote.kind, quote.page) == ("abstract", page)
    assert quote.link == f"zotero://open-pdf/library/items/{attachment}?page={page}"
    assert origin_label(quote).lower().endswith(f"abstract, page {page}")


def test_a_sentence_that_the_pdf_lacks_has_no_page(library):
    quote = quote_for(library[0], UNPRINTED)
    assert (quote.text, quote.source, quote.page, quote.link) == (UNPRINTED, "abstract", None, None)

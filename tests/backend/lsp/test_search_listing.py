"""Checks the list that an editor gets for a search."""

import asyncio
from types import SimpleNamespace

import pytest

from citecue.features.routes import answer
from citecue.lsp.features import listings
from tests.support.fakes import engine_of, paper
from tests.support.results import ABSTRACT, SUMMARY, TITLE, answer_with, result

NAPS, BEES, COD = result("naps", TITLE, ABSTRACT), result("bees", TITLE), result("cod", ABSTRACT, close=False)


@pytest.fixture
def listed(tmp_path, monkeypatch):
    engine = engine_of(tmp_path, paper("naps", "Naps"), paper("bees", "Bees"), paper("cod", "Cod"))
    connection = SimpleNamespace(ask=lambda route, request: answer(route, engine, request), why_not_ready=lambda: "")

    def listed(*results):
        answer_with(monkeypatch, "citecue.features.search.search.search", *results)
        listing = asyncio.run(listings.search(SimpleNamespace(connection=connection, listed={}), "naps", []))
        return listing.heading, {card.title: [quote.source for quote in card.quotes] for card in listing.cards}

    return listed


def test_the_matches_stand_under_the_summary(listed, monkeypatch):
    assert listed(NAPS, BEES, COD) == (SUMMARY, {"Naps": ["Method"], "Bees": ["Title"]})
    monkeypatch.setattr(listings, "_RESULTS", 1)
    assert listed(NAPS, BEES) == (f"{SUMMARY} The list stops at 1.", {"Naps": ["Method"]})


def test_the_nearest_are_listed_only_if_nothing_matches(listed):
    assert listed(COD) == (f"{SUMMARY} These are only the nearest:", {"Cod": ["Method"]})
    assert listed() == (SUMMARY, {})

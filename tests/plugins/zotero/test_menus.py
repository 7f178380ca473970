import re

import pytest

from tests.support.citing_library import CLAIM, KELP, REVIEW, TIDES
from tests.support.programs import eventually


@pytest.fixture
def desk(desk):
    """Gives the desk with no browser, and afterwards deletes the review tables."""
    desk.run("window.launchURL = Zotero.launchURL; window.launched = []; Zotero.launchURL = url => launched.push(url)")
    yield desk
    desk.run("Zotero.launchURL = window.launchURL")
    for table in desk.ask("reviews")["reviews"]:
        desk.ask("deleteReview", review=table["id"])


def select(desk, *titles):
    desk.run("await ZoteroPane.selectItems(args[0])", [desk.id_of(title) for title in titles])


def listed(desk):
    return set(desk.run("return ZoteroPane.getSortedItems().map(item => item.getField('title'))"))


def titles_of_new_table(desk):
    [link] = desk.wait("return window.launched")
    assert link.startswith(f"http://127.0.0.1:{desk.backend().address.port}/#invitation=")
    [table] = desk.ask("reviews")["reviews"]
    return {row["title"] for row in desk.ask("review", review=table["id"])["rows"]}


def test_selected_items_start_a_table_a_search_and_a_list_of_similar_papers(desk):
    select(desk, TIDES, KELP)
    desk.use_menu("item", "table")
    assert titles_of_new_table(desk) == {TIDES, KELP}

    desk.use_menu("item", "search-items")
    desk.see(".citecue-scope", "Only the 2 papers")
    desk.type("lumpfish")
    desk.see(".citecue-filter .citecue-remark", "No match among 2")
    desk.click_on(".citecue-scope button")
    desk.see(".citecue-filter blockquote", CLAIM)

    select(desk, "Deep Residual")
    desk.use_menu("item", "similar")
    desk.see(".citecue-alike h2", "Papers like “Deep Residual")
    desk.see(".citecue-alike li:nth-child(-n + 3)", "ImageNet Classification")


def test_a_collection_starts_a_table_that_follows_it_and_finds_similar_papers_outside_it(desk):
    desk.show_collection("medicine")
    members = listed(desk)
    desk.use_menu("collection", "table")
    assert titles_of_new_table(desk) == members
    assert "medicine" in desk.ask("reviews")["reviews"][0]["source"]

    desk.use_menu("collection", "similar")
    desk.see(".citecue-alike li")
    assert not members & set(desk.texts(".citecue-alike .citecue-title"))
    desk.use_menu("collection", "search-list")
    desk.has_focus(".citecue-filter input[type=search]")


def test_the_filters_ticked_papers_start_a_table(desk):
    desk.click_on("#citecue-button")
    desk.type("juvenile lumpfish")
    desk.see(".citecue-filter blockquote", CLAIM)
    ticked = set(desk.texts(".citecue-filter li:has(:checked) .citecue-title"))
    desk.click_on(".citecue-filter footer button", "Review Table")
    assert REVIEW in titles_of_new_table(desk) == ticked


def test_a_table_is_saved_as_a_note_whose_cells_and_links_outlast_an_edit(desk):
    cell = {"review": "Coasts", "item": desk.backend_id(REVIEW), "column": "main result"}
    desk.ask("createReview", name="Coasts", items=[cell["item"], desk.backend_id(KELP)], questions=["main result"])
    desk.ask("changeCell", **cell, to="sentence", text=CLAIM)
    desk.use_tools_menu("tables")
    desk.click_on(".citecue-tables button", "Save as Note")
    desk.click_on(".citecue-tables .citecue-outcome button")
    note = desk.wait(
        "return Zotero.Notes._editorInstances.findLast(one => one._item.getNoteTitle() === 'Coasts')._item.id"
    )

    def html():
        return desk.run("return Zotero.Items.get(args[0]).getNote()", note)

    def contents():
        cells = [re.sub(r"<.*?>|\s", "", cell) for cell in re.findall(r"<t[dh]\b.*?</t[dh]>", html(), re.DOTALL)]
        return cells, re.findall(r'href="(.*?)"', html())

    cells, links = contents()
    assert f"{CLAIM} (page 214)".replace(" ", "") in cells
    editor = "Zotero.Notes._editorInstances.at(-1)._iframeWindow.document"
    desk.click(f"return {editor}.querySelector('.ProseMirror > p')")
    desk.type("Edited")
    eventually(lambda: "Edited" in html(), 30)
    assert contents() == (cells, links)

    desk.click(f"return {editor}.querySelector('a[href$=\"page=2\"]')")
    desk.click(f"return {editor}.querySelector('.link-popup a')")
    desk.wait("return Zotero.Reader.getByTabID(Zotero_Tabs.selectedID)?.itemID === args[0]", desk.pdf)
    desk.run("await Zotero.Reader._readers[0]._initPromise")

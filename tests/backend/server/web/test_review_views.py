"""Tests the views of review tables, by keyboard where a user could do without a mouse."""

import csv

import pytest
from playwright.sync_api import expect

PAPERS = ["he2016deep", "vaswani2017attention"]


@pytest.fixture
def review(pad, page, sample_server):
    """Opens a table of two papers and two questions, and gives its id."""
    id = sample_server.post("create-review", items=PAPERS, questions=["main result", "data set"])["id"]
    page.evaluate("id => location.hash = `#/table/${id}`", id)
    expect(page.locator("#review-rows td .sentence").first).to_be_visible()
    expect(page.locator("#review-progress")).to_be_hidden()
    return id


def test_a_search_becomes_a_table_that_exports_what_it_shows(pad, page, sample_server):
    page.evaluate("location.hash = '#/search?q=neural+networks'")
    page.get_by_role("button", name="Make a review table").press("Enter")
    rows = page.locator("#review-rows tbody tr")
    matches = sample_server.post("search", query="neural networks")["matches"]
    expect(rows).to_have_count(matches)
    page.get_by_role("button", name="Add the column main result").press("Enter")
    expect(page.get_by_role("button", name="Add the column limitations")).to_be_focused()
    rows.first.get_by_role("button", name="Exclude").dblclick()
    expect(rows).to_have_count(matches - 1)
    expect(rows.first.locator(".title")).to_be_focused()
    with page.expect_download() as download:
        page.get_by_role("button", name="Export CSV").press("Enter")
    with download.value.path().open(encoding="utf-8-sig", newline="") as file:
        assert [row["Title"] for row in csv.DictReader(file)] == rows.locator(".title").all_inner_texts()
    page.get_by_role("button", name="Include papers (1 left out)").press("Enter")
    page.get_by_role("dialog").get_by_role("button", name="Include").press("Enter")
    expect(rows).to_have_count(matches)
    page.keyboard.press("Escape")
    page.get_by_role("link", name="Tables").press("Enter")
    expect(page.locator("#saved-reviews li").first).to_contain_text("Matches for “neural networks”")


def test_cells_and_columns_are_changed_by_keyboard_and_keep_the_focus(review, page):
    keys, dialog = page.keyboard, page.get_by_role("dialog")
    cell = page.locator("#review-rows tbody tr").last.locator("td").first
    page.locator("#review-rows .title").first.focus()
    for key in ("ArrowRight", "ArrowDown", "Enter"):
        keys.press(key)
    keys.type("recurrent")
    expect(dialog.locator("li mark").first).to_have_text("recurrent", ignore_case=True)
    dialog.get_by_role("button", name="Use this").first.press("Enter")
    expect(cell).to_contain_text("Your pick")
    expect(cell.get_by_role("button", name="Change")).to_be_focused()

    keys.press("Enter")
    dialog.get_by_label("Your own words").fill("<b>Mine</b>")
    keys.press("Escape")
    page.reload()
    cell.get_by_role("button", name="Change").press("Enter")
    dialog.get_by_label("Your own words").press("Control+Enter")
    expect(cell).to_contain_text("<b>Mine</b>Your words")
    expect(dialog).to_be_hidden()
    keys.press("Enter")
    dialog.get_by_role("button", name="Back to the automatic one").press("Enter")
    expect(cell).not_to_contain_text("Mine")
    expect(dialog).to_be_hidden()
    keys.press("Control+z")
    expect(cell).to_contain_text("Mine")

    headings = page.locator("#review-rows thead button")
    headings.first.press("Enter")
    dialog.get_by_role("button", name="Move right").press("Enter")
    expect(headings).to_have_text(["data set", "main result"])
    expect(headings.last).to_be_focused()
    keys.press("Enter")
    dialog.get_by_role("button", name="Remove").press("Enter")
    expect(headings).to_have_text(["data set"])
    expect(headings.first).to_be_focused()
    keys.press("Control+z")
    expect(page.locator("#review-outcome")).to_have_text("Undone.")
    page.reload()
    expect(page.locator("#review-rows td").last).to_contain_text("Mine")


def test_words_from_another_tab_are_shown_before_they_are_replaced(review, page, sample_server):
    cell, dialog = page.locator("#review-rows td").first, page.get_by_role("dialog")
    cell.get_by_role("button", name="Change").click()
    dialog.get_by_label("Your own words").fill("From here")
    sample_server.post("change-cell", review=review, item=PAPERS[0], column="main result", to="words", text="From afar")
    dialog.get_by_role("button", name="Save").press("Enter")
    expect(dialog).to_contain_text("changed elsewhere")
    expect(dialog.locator(".now")).to_contain_text("From afar")
    dialog.get_by_role("button", name="Save").press("Enter")
    expect(cell).to_contain_text("From here")


def test_a_table_fits_700_pixels_and_keeps_its_place(review, page, sample_server):
    sample_server.post(
        "change-review", review=review, include=[one["id"] for one in sample_server.get("items")["items"]]
    )
    page.reload()
    expect(page.locator("#review-rows tbody tr")).to_have_count(42)
    expect(page.locator("#review-progress")).to_be_hidden()
    page.set_viewport_size({"width": 700, "height": 400})
    main = page.locator("main")
    assert main.evaluate("box => box.scrollWidth <= box.clientWidth")
    assert page.locator("#review-rows td .sentence").first.bounding_box()["width"] > 400
    for width, box in ((700, "main"), (1000, "review-rows")):
        page.set_viewport_size({"width": width, "height": 400})
        expect(page.locator(f"#{box}")).to_have_css("overflow-y", "auto")
        page.locator(f"#{box}").evaluate("box => { box.scrollTo(0, 900); return new Promise(requestAnimationFrame) }")
        page.reload()
        expect(page.locator(f"#{box}")).to_have_js_property("scrollTop", 900)

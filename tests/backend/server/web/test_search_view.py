"""The search view shows an answer that ends, and its list, table and exports agree."""

import csv
import io

from msgspec import to_builtins
from msgspec.structs import replace
from playwright.sync_api import expect

from tests.support.results import ABSTRACT, NOTE, TITLE
from tests.support.zotero_fixture import ZoteroFolder

DROPOUT = "srivastava2014dropout"


def citekeys(box):
    return [text[1:] for text in box.locator(".byline span").all_text_contents() if text.startswith("@")]


def test_the_list_the_table_and_the_export_have_the_matches_alone(page, land, sample_server):
    reply = sample_server.post("search", query="neural networks", moves=["method"], others=10)
    matches = [paper["citekey"] for paper in reply["results"] if paper["close"]]
    land("#/search?q=neural+networks&move=method")
    expect(page.locator("#count")).to_have_text(reply["summary"])
    assert citekeys(page.locator("#results")) == matches != []
    expect(page.locator("#nearest li").first).to_be_hidden()
    page.locator("#others summary").press("Enter")
    expect(page.locator("#nearest li:visible")).to_have_count(len(reply["results"]) - len(matches))

    page.get_by_role("checkbox", name="Evidence table").press("Space")
    expect(page.locator("#results table")).to_be_visible()
    with page.expect_download() as download:
        page.get_by_role("button", name="Export CSV").press("Enter")
    rows = csv.DictReader(io.StringIO(download.value.path().read_text("utf-8-sig")))
    assert [row["Citekey"] for row in rows] == citekeys(page.locator("#results")) == matches

    page.route("**/v1/table", lambda route: route.abort())
    page.get_by_role("button", name="Export Markdown").press("Enter")
    failure = page.locator("#search-outcome")
    expect(failure).to_contain_text("evidence.md could not be made. CiteCue is not running. Start it with citecue")
    expect(failure.locator("code")).to_have_text("citecue serve --open")
    assert failure.bounding_box()["y"] < page.locator("#results").bounding_box()["y"]


def test_the_table_has_the_exports_other_text_and_names_each_source(page, land, sample_server):
    reply = sample_server.post("search", query="neural networks", limit=1)
    duplicate = replace(
        TITLE, text="Recall rose.", kind="abstract", source="abstract of its duplicate b", move="result"
    )
    both = replace(ABSTRACT, text="Naps helped.", move="result", also="method")
    reply["results"][0] |= {"close": True, "sentences": to_builtins([TITLE, ABSTRACT, both, duplicate, NOTE])}
    page.route("**/v1/search", lambda route: route.fulfill(json=reply))
    land("#/search?q=naps&move=method&as=table")
    expect(page.locator("#results thead th")).to_have_text(["Paper", "Method", "Other text"])
    method, other = page.locator("#results td").all()
    expect(method.locator("p")).to_have_text(["MethodAdults slept.", "Resultalso MethodNaps helped."])
    expect(other.locator("p")).to_have_text(
        ["Found by its title.", "ResultRecall rose. abstract of its duplicate b", "Ask Ada. your note"]
    )


def test_the_chosen_collection_is_kept_named_and_heeded(page, visit, tmp_path):
    zotero = ZoteroFolder(tmp_path / "Zotero")
    lab = zotero.add_group(7, "Lab")
    zotero.add_item("Coral bleaching in warm seas", collections=[zotero.add_collection("Reefs")])
    zotero.add_item("Bank runs and deposit insurance", collections=[zotero.add_collection("Banks")])
    zotero.add_item("Sonatas for the violin")
    zotero.add_item("Owls hunt by ear", library=lab)
    visit(zotero.path)
    menu = page.get_by_label("Collection")
    menu.select_option(label="My Library/Banks")
    page.locator("#draft").fill("We return to this in Section 4")
    expect(page.locator("#verdict")).to_contain_text("Nothing in “My Library/Banks” seems to fit")

    page.get_by_role("link", name="Search").click()
    page.keyboard.type('"coral bleaching"\n')
    page.reload()
    expect(page.locator("#count")).to_contain_text("Nothing in “My Library/Banks” seems to answer this.")
    expect(page.get_by_role("button", name="Export CSV")).to_be_hidden()
    page.get_by_role("button", name="Search the whole library").press("Enter")
    expect(page.locator("#results .title")).to_have_text(["Coral bleaching in warm seas"])
    page.go_back()
    expect(menu.locator(":checked")).to_have_text("My Library/Banks")

    page.get_by_role("link", name="Unfiled").click()
    expect(page.locator("#unfiled-summary")).to_have_text("Nothing fits 1 item.")
    menu.select_option(label="Lab")
    expect(page.locator("#unfiled-summary")).to_be_empty()


def test_a_move_is_corrected_where_it_stands_and_the_focus_stays(page, land, sample_server):
    def corrected():
        return [one["move"] for one in sample_server.get(f"items/{DROPOUT}")["sentences"] if one["corrected"]]

    land("#/search?as=table")
    row = page.locator("#results tr", has_text=DROPOUT)
    page.get_by_role("button", name="Show more").click()
    badge = row.locator("button.move").first
    for width, least in ((1100, 160), (700, 250)):
        page.set_viewport_size({"width": width, "height": 600})
        assert row.locator(".sentence").first.bounding_box()["width"] > least
    badge.press("Enter")
    page.keyboard.press("Tab")
    page.keyboard.press("Escape")
    expect(row.get_by_role("group")).to_be_hidden()
    page.keyboard.press("Enter")
    row.get_by_role("group").get_by_role("button", name="Other").press("Enter")
    expect(badge).to_have_text("Other (corrected)")
    expect(badge).to_be_focused()
    assert corrected() == ["other"]

    row.locator(".title").press("Space")
    page.get_by_role("dialog").locator("select", has_text="Undo correction").select_option(label="Undo correction")
    expect(page.get_by_role("dialog")).not_to_contain_text("(corrected)")
    page.keyboard.press("Escape")
    expect(row).not_to_contain_text("(corrected)")
    expect(row.locator(".title")).to_be_focused()
    assert corrected() == []

"""Tests the web page in the real Chromium, against a real server."""

import json
import re
import threading
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

from filelock import FileLock
from playwright.sync_api import expect

from citecue.server.homes import SAMPLE_LIBRARY
from citecue.server.plugins import ZOTERO_PLUGIN
from citecue_core.manuscripts.office.opening import read_office
from tests.support.citing_library import CLAIM, QUOTED, REVIEW, TIDES, CitingLibrary
from tests.support.fakes import paper, write_library
from tests.support.office_fixture import docx, odt, paragraph
from tests.support.zotero_fixture import ZoteroFolder

RESIDUAL = "Residual connections make very deep networks trainable"
# A page of another origin might try this, even with a link and the token in hand.
PRYING = """async ([link, token]) => {
  const { origin, hash } = new URL(link);
  const read = (path, options) => fetch(origin + path, options).then((r) => r.text(), () => "blocked");
  const embed = (tag, path) => new Promise((done) => {
    const element = Object.assign(document.createElement(tag), { src: origin + path });
    element.onload = () => done(tag === "iframe" && !element.contentDocument ? "blocked" : "loaded");
    element.onerror = () => done("blocked");
    document.body.append(element);
  });
  const requests = await Promise.all([
    read("/"),
    read("/hello"),
    read("/v1/items"),
    read("/v1/items", { mode: "no-cors" }),
    read("/v1/items", { headers: { Authorization: `Bearer ${token}` } }),
    read("/v1/search", { method: "POST", body: "{}" }),
    read("/session", { method: "POST", headers: { "CiteCue-Invitation": hash.split("=")[1] } }),
  ]);
  const [script, frame] = [await embed("script", "/static/page.js"), await embed("iframe", "/")];
  return { requests, script, frame, stored: localStorage.length };
}"""


def test_writing_by_keyboard_alone(page, visit):
    visit()
    draft, first = page.get_by_role("textbox", name="Draft"), page.locator("#suggestions li").first
    page.keyboard.type(RESIDUAL)
    expect(first).to_contain_text("Deep Residual Learning")
    expect(first.locator(".move")).to_have_text(re.compile("Background|Objective|Method|Result|Conclusion"))
    expect(page.locator("#suggestions")).to_have_attribute("aria-busy", "false")
    page.keyboard.press("Control+1")
    expect(draft).to_have_value(f"{RESIDUAL} [@he2016deep]")
    page.keyboard.press("ControlOrMeta+z")
    expect(draft).to_have_value(RESIDUAL)

    page.keyboard.type(". We return to this in Section 4")
    expect(page.locator("#verdict")).to_contain_text("Nothing in your library seems to fit")
    page.reload()
    expect(draft).to_have_value(f"{RESIDUAL}. We return to this in Section 4")
    expect(page.locator("#status")).to_have_text("42 sample items")
    with page.expect_download() as download:
        page.get_by_role("link", name="Zotero plugin").press("Enter")
    assert download.value.path().read_bytes() == ZOTERO_PLUGIN.read_bytes()


def test_search_correct_and_export_by_keyboard(page, visit):
    server = visit()
    page.get_by_role("link", name="Search").press("Enter")
    expect(page.get_by_role("searchbox")).to_be_focused()
    page.keyboard.type("turning neurons off during training")
    title = page.locator("#results .title").first
    expect(title).to_contain_text("Dropout")
    title.press("Enter")
    chooser = page.get_by_label("Move of sentence 1")
    chooser.press("End")
    expect(page.get_by_role("dialog").get_by_role("heading", name="Other")).to_be_visible()
    expect(chooser).to_be_focused()
    assert server.get("items/srivastava2014dropout")["sentences"][0]["corrected"]
    page.keyboard.press("Escape")

    page.get_by_role("searchbox").fill("")
    for name in ("Method", "Result", "Evidence table"):
        page.get_by_role("checkbox", name=name).press("Space")
    expect(page.get_by_role("columnheader")).to_have_text(["Paper", "Method", "Result"])
    with page.expect_download() as download:
        page.get_by_role("button", name="Export CSV").press("Enter")
    assert download.value.path().read_bytes() == server.post("table", moves=["method", "result"])["text"].encode()


def test_library_text_stays_text_and_links_lead_into_zotero(page, visit, tmp_path):
    markup = '<img src=x onerror="document.title=1">'
    zotero = ZoteroFolder(tmp_path / "Zotero")
    collection = zotero.add_collection(markup)
    zotero.add_item(f"Naps {markup}", key="NAPS2222", abstractNote=f"Naps help {markup}.", collections=[collection])
    zotero.add_item("Corals", key="CRAL2222", library=zotero.add_group(7, "Lab"))
    visit(zotero.path)
    page.keyboard.type("Naps help")
    links = page.get_by_role("link", name="Show in Zotero")
    expect(links.first).to_have_attribute("href", "zotero://select/library/items/NAPS2222")
    expect(links.last).to_have_attribute("href", "zotero://select/groups/7/items/CRAL2222")
    page.get_by_label("Collection").select_option(label=f"My Library/{markup}")
    expect(links).to_have_count(1)
    page.get_by_role("button", name=f"Naps {markup}").click()
    expect(page.get_by_role("dialog")).to_contain_text(f"Naps help {markup}.")
    assert (page.locator("img").count(), page.title()) == (1, f"Naps {markup} – CiteCue")


def test_indexing_progress_then_a_stopped_server(page, visit, tmp_path):
    abstract = json.loads(SAMPLE_LIBRARY.read_bytes())[0]["abstract"]
    papers = [paper(f"k{number}", f"Paper {number}", abstract) for number in range(70)]
    server = visit(write_library(tmp_path / "library.json", *papers), settled=False)
    expect(page.get_by_role("progressbar")).to_be_visible()
    expect(page.locator("#status")).to_contain_text(re.compile(r"Reading abstracts, \d+ of 70"), timeout=120_000)
    expect(page.locator("#status")).to_have_text("70 items", timeout=120_000)
    server.stop()
    expect(page.get_by_role("alert")).to_contain_text("CiteCue is not running")


def test_a_claim_shows_its_page_and_a_paper_its_neighbourhood(page, visit, tmp_path):
    library = CitingLibrary(tmp_path)
    visit(library.zotero.path)
    page.get_by_role("textbox", name="Draft").fill("Young lumpfish abandon their nests in turbid water")
    first, dialog = page.locator("#suggestions li").first, page.get_by_role("dialog")
    expect(first).to_contain_text(f"{CLAIM} page 2")
    link = f"zotero://open-pdf/library/items/{library.pdf}?page=2"
    expect(first.get_by_role("link", name="page 2")).to_have_attribute("href", link)

    first.get_by_role("button", name=REVIEW).click()
    expect(dialog).to_contain_text("This abstract is from the attached file")
    expect(dialog.get_by_role("img", name="It cites 2 of your papers")).to_contain_text("Birch & Cedar 2014")
    dialog.get_by_role("button", name=TIDES).click()
    expect(dialog.get_by_role("heading", level=2)).to_have_text(TIDES)
    expect(dialog.locator("section", has_text="Cited by (1)")).to_contain_text(QUOTED)
    expect(dialog.locator(".sentence strong")).to_have_text("[1]")
    dialog.get_by_role("img").get_by_text("Elm 2020").click()
    expect(dialog.get_by_role("heading", level=2)).to_have_text(REVIEW)


def test_light_and_dark(page, visit):
    visit()
    colours = []
    for scheme in ("light", "dark"):
        page.emulate_media(color_scheme=scheme)
        style = page.evaluate(
            "(({ color, backgroundColor }) => [color, backgroundColor])(getComputedStyle(document.documentElement))"
        )
        colours.append([int(re.findall(r"\d+", colour)[1]) > 127 for colour in style])
    assert colours == [[False, True], [True, False]]


def test_without_an_invitation_the_page_says_how_to_get_one(page, serve, warm_home):
    page.goto(f"http://127.0.0.1:{serve(warm_home).address['port']}/")
    expect(page.get_by_role("alert")).to_contain_text("citecue open")


def test_a_page_of_another_origin_reads_nothing(page, visit, tmp_path):
    server = visit()
    assert server.address["token"] not in page.url + page.content()
    (tmp_path / "other").mkdir()
    with ThreadingHTTPServer(
        ("127.0.0.1", 0), lambda *a: SimpleHTTPRequestHandler(*a, directory=tmp_path / "other")
    ) as other:
        threading.Thread(target=other.serve_forever, daemon=True).start()
        page.goto(f"http://127.0.0.1:{other.server_port}/")
        seen = page.evaluate(PRYING, [server.post("invitations")["url"], server.address["token"]])
        other.shutdown()
    assert seen == {"requests": ["blocked"] * 7, "script": "blocked", "frame": "blocked", "stored": 0}

    rebound = page.context.new_page()  # Chromium takes any name under .localhost to be this machine.
    for path in ("/", "/hello", "/v1/items"):
        reply = rebound.goto(f"http://rebound.localhost:{server.address['port']}{path}")
        assert (reply.status, reply.json()["error"]["code"]) == (403, "forbidden")


def drop(page, name, data):
    transfer = page.evaluate_handle(
        """([name, bytes]) => {
          const transfer = new DataTransfer();
          transfer.items.add(new File([new Uint8Array(bytes)], name));
          return transfer;
        }""",
        [name, list(data)],
    )
    page.dispatch_event("main", "drop", {"dataTransfer": transfer})


def test_a_dropped_file_is_filled_by_picking(page, visit):
    visit()
    data = docx(paragraph(f"{RESIDUAL} [?]."), paragraph("<w:r><w:t>&lt;b>Ash&lt;/b> cools the air [?].</w:t></w:r>"))
    drop(page, "cut.docx", data[:300])
    expect(page.locator("#fill-notices")).to_contain_text("cut.docx cannot be read: it is cut short")
    drop(page, "thèse.docx", data)
    marks, works = page.locator("#marks button"), page.locator("#candidates li")
    expect(marks).to_have_text([f"paragraph 1{RESIDUAL} [?].", "paragraph 2<b>Ash</b> cools the air [?]."])
    expect(page.get_by_role("button", name="Download the copy")).to_be_disabled()
    page.get_by_role("button", name="Take the confident ones").click()
    expect(page.locator("#tally")).to_have_text("thèse.docx: 1 of 2 marks filled")

    marks.last.press("Enter")
    expect(page.get_by_role("searchbox", name="Look for another work")).to_be_focused()
    page.keyboard.press("Escape")
    expect(marks.last).to_be_focused()
    expect(page.locator("#fit")).to_contain_text("Nothing in your library seems to fit")
    for name in ("Vaswani", "Cohen"):
        page.get_by_role("searchbox", name="Look for another work").fill(name)
        expect(page.locator("#fit")).to_have_text("Matches")
        expect(works.first).to_contain_text(name)
        works.first.get_by_role("button", name="Cite", exact=True).press("Enter")
    page.once("dialog", lambda dialog: dialog.dismiss())
    drop(page, "other.docx", data)
    with page.expect_download() as download:
        page.get_by_role("button", name="Download the copy").click()
    assert download.value.suggested_filename == "thèse.filled.docx"
    texts = [citation.text for citation in read_office(download.value.path()).citations]
    assert texts == ["(He et al., 2016)", "(Vaswani et al., 2017; Cohen, 1962)"]

    page.locator("#file").set_input_files({"name": "none.odt", "mimeType": "", "buffer": odt("No marks.")})
    expect(page.locator("#tally")).to_have_text("none.odt: there is no [?] mark to fill")


def test_unfiled_items_are_shown_with_their_proposed_collection(page, visit, tmp_path):
    zotero = ZoteroFolder(tmp_path / "Zotero")
    for name, titles in {
        "Reefs": ["Coral bleaching in warm seas", "Heat tolerance of corals", "Reef recovery after storms"],
        "Banks": ["Bank runs and deposit insurance", "Mortgage rates and credit", "Liquidity in lending markets"],
    }.items():
        collection = zotero.add_collection(name)
        for title in titles:
            zotero.add_item(title, collections=[collection])
    zotero.add_item("Bleaching of reef corals in a heat wave")
    visit(zotero.path)
    page.get_by_role("link", name="Unfiled").click()
    expect(page.locator("#proposals li")).to_contain_text(re.compile("heat wave.*→ Reefs \\d+%like "))


def test_indexing_is_paused_and_resumed(page, visit, warm_home):
    with FileLock(warm_home / "index.lock"):  # The lock holds the indexer up.
        page.set_viewport_size({"width": 1150, "height": 720})
        server = visit(settled=False)
        expect(page.locator("#status")).to_contain_text("Waiting for another CiteCue")
        header = page.locator("header").bounding_box()
        page.get_by_role("button", name="Pause indexing").click()
        expect(page.locator("#status")).to_contain_text("Paused")
    assert server.get("status")["paused"]
    page.get_by_role("button", name="Resume indexing").click()
    expect(page.locator("#status")).to_have_text("42 sample items")
    expect(page.locator("#pause")).to_be_hidden()
    assert page.locator("header").bounding_box() == header

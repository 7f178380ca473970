"""The Check and Map views, in a narrow window and by keyboard."""

from itertools import combinations

import pytest
from playwright.sync_api import expect

from tests.support.office_fixture import docx, paragraph

DRAFT = "Vaswani et al. [@he2016deep] showed that residual connections make deep networks trainable. See [@nobody]."
DROP = """files => {
    const dataTransfer = new DataTransfer();
    for (const [name, text] of Object.entries(files)) dataTransfer.items.add(new File([text], name));
    document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
}"""


@pytest.fixture(autouse=True)
def _narrow(page):
    page.set_viewport_size({"width": 700, "height": 800})
    yield
    assert page.evaluate("main.scrollWidth <= main.clientWidth")


def test_the_draft_is_checked_and_a_finding_is_dismissed_and_restored(page, pad):
    pad.fill(DRAFT)
    page.get_by_role("link", name="Check", exact=True).press("Enter")
    page.get_by_role("button", name="Check the pad's draft").press("Enter")
    kinds = page.locator("#findings h3")
    expect(kinds).to_have_text(["Wrong author", "Unknown key"])
    page.get_by_role("button", name="Dismiss").press("Enter")
    expect(page.locator("#check-summary")).to_contain_text("1 dismissed")
    expect(page.locator("#check-summary")).to_contain_text("2 citations, ")
    expect(page.get_by_text("1 dismissed finding")).to_be_focused()
    for key in ("Enter", "Tab", "Enter"):
        page.keyboard.press(key)
    expect(kinds).to_have_text(["Wrong author", "Unknown key"])
    expect(page.get_by_role("button", name="Dismiss")).to_be_focused()


def test_files_are_dropped_or_chosen_and_what_is_lacking_is_named(page, pad, tmp_path):
    page.get_by_role("link", name="Check", exact=True).click()
    files = {"main.tex": r"\input{one}\bibliography{refs}", "one.tex": r"Deep networks train \cite{he2016deep}."}
    page.evaluate(DROP, files)
    expect(page.locator("#findings")).to_contain_text("The bibliography refs.bib does not exist")
    expect(page.locator("#check-notices")).to_contain_text("only the files that you choose")

    for name, text in (files | {"refs.bib": "@book{other, title={Owls}}", "data.csv": "1," * 2**21}).items():
        (tmp_path / name).write_text(text, encoding="utf-8")
    page.locator("#check-folder").set_input_files(tmp_path)
    expect(page.locator("#findings h3").first).to_have_text("Missing entry")
    expect(page.locator("#check-notices")).to_contain_text("data.csv")

    word = {"name": "paper.docx", "mimeType": "", "buffer": docx(paragraph("Dropout prevents overfitting [?]."))}
    page.locator("#check-files").set_input_files(word)
    with page.expect_download() as download:
        page.get_by_role("button", name="Download with comments").click()
    assert download.value.suggested_filename == "paper.checked.docx"


def test_the_map_opens_papers_by_click_and_by_keyboard_and_its_labels_lie_apart(page, pad):
    page.get_by_role("link", name="Map", exact=True).click()
    dots = page.locator("#map-canvas [data-cluster]:is(circle)")
    expect(dots).to_have_count(42)
    boxes = page.locator(".map-labels span").evaluate_all("all => all.map(one => one.getBoundingClientRect())")
    assert len(boxes) > page.locator("#map-list summary").count() > 1
    for a, b in combinations(boxes, 2):
        across = min(a["right"], b["right"]) - max(a["left"], b["left"])
        assert min(across, min(a["bottom"], b["bottom"]) - max(a["top"], b["top"])) < 1

    title = page.locator("#map-list a").first.text_content()
    dots.first.click(force=True)
    expect(page.locator("#paper-title")).to_have_text(title)
    page.go_back()
    place = dots.first.get_attribute("cx")
    page.locator("#map-canvas").press("+")
    expect(dots.first).not_to_have_attribute("cx", place)
    page.locator("#map-list summary").first.press("Enter")
    page.keyboard.press("Tab")
    expect(page.locator("#map-caption")).to_contain_text(title)
    page.keyboard.press("Enter")
    expect(page.locator("#paper-title")).to_have_text(title)
    assert "#/paper/" in page.url

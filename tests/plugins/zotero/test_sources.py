"""Zotero's reader shows a quote's sentence, and finds papers for a passage."""

from tests.support.citing_library import CLAIM, KELP, REVIEW

HIGHLIGHTED = """const view = Zotero.Reader.getByTabID(Zotero_Tabs.selectedID)._internalReader._primaryView;
const { pageIndex, rects } = JSON.parse(JSON.stringify(view._highlightedPosition));
const isIn = ({ inlineRect: [l, b, r, t] }) => rects.some(to => l >= to[0] && b >= to[1] && r <= to[2] && t <= to[3]);
return [pageIndex, Array.from(view._pdfPages[pageIndex].chars).filter(isIn).map(({ c }) => c).join("")];"""


def find(desk, words):
    desk.click_on("#citecue-button")
    desk.type(words)


def test_a_source_shows_its_printed_page_and_opens_with_its_sentence_highlighted(desk):
    find(desk, "juvenile lumpfish")
    for _ in ("in a new tab", "in the tab that is open"):
        desk.click_on(".citecue-filter button.citecue-source", "page 214")
        assert desk.wait(HIGHLIGHTED, timeout=60) == [1, CLAIM.replace(" ", "")]
        desk.run("await Zotero.Promise.delay(2500)")  # The reader's own highlight has faded by now.
        assert desk.run(HIGHLIGHTED)
        desk.run(
            """Zotero.Reader._readers[0]._internalReader._primaryView._highlightedPosition = null;
            Zotero_Tabs.select("zotero-pane");"""
        )
    assert desk.run("return Zotero.Items.get(args[0]).getAnnotations().length", desk.pdf) == 0


def test_a_sentence_of_a_web_page_is_found_in_it(desk, tmp_path):
    sentence = "We found that pangolins dig deeper burrows in dry years than in wet ones."
    others = "".join(f"<p>Survey number {n} took a long and rather uneventful week.</p>" for n in range(60))
    page = tmp_path / "page.html"
    page.write_text(f"<html><body><article>{others}<p>{sentence}</p>{others}</article></body></html>", encoding="utf-8")
    [item] = desk.add({"title": "Notes from the field"})
    try:
        desk.run("await Zotero.Attachments.importFromFile({ file: args[0], parentItemID: args[1] })", str(page), item)
        find(desk, "pangolins")
        desk.click_on(".citecue-filter button.citecue-source", "full text")
        state = "const { query, result } = Zotero.Reader._readers[0]._internalReader._state.primaryViewFindState;"
        assert desk.wait(f"{state} return result.total && [query, result.total]", timeout=60) == [sentence, 1]
    finally:
        desk.run("Zotero_Tabs.closeAll(); await Zotero.Items.erase(args[0])", item)


def test_a_selected_passage_finds_the_librarys_papers_until_escape(desk):
    desk.run("await Zotero.Reader.open(args[0])", desk.pdf)
    for words, is_on_page in (("Canopies of large algae return within a decade", False), ("large algae return", True)):
        desk.select_in_reader(words)
        desk.click("return Zotero.Reader._readers[0]._iframeWindow.document.querySelector('.citecue-find')")
        assert "large algae" in desk.see(".citecue-reader .citecue-passage")
        titles = desk.texts(".citecue-reader .citecue-title")
        assert KELP in titles[:3]
        assert REVIEW not in titles
        desk.has_focus(".citecue-reader")
        if is_on_page:
            desk.run("await Zotero.Reader._readers[0].focus()")
            desk.has_focus("browser")
        desk.press("Escape")
        desk.see_no(".citecue-reader")
        desk.has_focus("browser")
        desk.press("Escape")  # The reader drops its selection.

from tests.support.citing_library import CLAIM, KELP, QUOTED, REVIEW, TIDES
from tests.support.programs import eventually

RESNET = "Deep Residual Learning for Image Recognition"
MARKUP = '<img src="x" onerror="Zotero.wasRun = true">'


def test_the_item_pane_shows_the_structured_abstract_and_similar_papers(desk):
    desk.select(RESNET)
    desk.see(".citecue-similar li")
    sentences = desk.ask("item", reference=desk.backend_id(RESNET))["sentences"]
    assert len(sentences) >= 4
    assert desk.texts(".citecue-sentence") == [
        " + ".join(filter(None, (s["move"], s.get("also")))).title() + s["text"] for s in sentences
    ]
    desk.click_on(".citecue-similar .citecue-title", "ImageNet Classification")
    eventually(lambda: desk.selected() == ["ImageNet Classification with Deep Convolutional Neural Networks"])


def test_the_sections_parts_fold_for_every_item_and_its_status_is_on_top(desk):
    desk.run("Zotero.Prefs.clear('extensions.citecue.folded', true)")
    desk.select(REVIEW)
    desk.see(".citecue-similar li")
    desk.see_no(".citecue-cites li")
    desk.click_on(".citecue-cites summary")
    desk.see(".citecue-cites li")
    desk.run("document.querySelector('.citecue-abstract summary').focus()")
    desk.press("Enter")
    desk.select(RESNET)
    desk.see(".citecue-similar li", "ImageNet")
    desk.see_no(".citecue-sentence")
    assert desk.texts(".citecue-section > :first-child.citecue-health") == [desk.texts(".citecue-health")[0]]


def test_the_toolbar_button_the_filter_and_a_body_sentences_move_are_reached_by_keyboard(desk):
    desk.run("document.getElementById('zotero-tb-note-add').focus()")
    for keys, place in [(["ArrowRight"], "#citecue-button"), (["ArrowLeft"], "#zotero-tb-note-add")] * 2:
        desk.press(*keys)
        desk.has_focus(place)
    desk.press("ArrowRight")
    desk.press("Space")
    desk.type("juvenile lumpfish")
    as_tagged = desk.see(".citecue-filter blockquote", CLAIM)
    desk.tab_to("button.citecue-move")
    for choice in ("Objective", "Undo My Correction"):
        desk.press("Enter")
        desk.choose(".citecue-moves", choice)
        desk.see(".citecue-filter blockquote", f"Objective{CLAIM}" if choice == "Objective" else as_tagged)
        desk.has_focus("button.citecue-move")
    desk.press("Escape")
    desk.has_focus("#zotero-items-tree .virtualized-table")
    desk.run("document.getElementById('citecue-button').focus()")
    desk.press("Tab")
    desk.has_focus("[id^=zotero-tb-search], #zotero-tb-search *")


def test_the_section_is_still_there_after_a_visit_to_an_attachment(desk):
    desk.select(REVIEW)
    desk.see(".citecue-cites li")
    desk.run("await ZoteroPane.selectItem(args[0])", desk.pdf)
    desk.see_no(".citecue-cites li")
    desk.select(REVIEW)
    desk.see(".citecue-cites li")


def test_a_move_is_corrected_and_the_correction_undone(desk):
    desk.select(RESNET)
    as_tagged = desk.see(".citecue-sentence")
    desk.click_on("button.citecue-move")
    desk.choose(".citecue-moves", "Conclusion")
    assert desk.see(".citecue-corrected") == "Conclusion"
    assert desk.ask("item", reference=desk.backend_id(RESNET))["sentences"][0]["move"] == "conclusion"
    desk.click_on(".citecue-corrected")
    desk.choose(".citecue-moves", "Undo My Correction")
    desk.see_no(".citecue-corrected")
    assert desk.see(".citecue-sentence") == as_tagged


def test_citations_are_shown_in_the_citing_papers_words_and_open_its_pdf(desk):
    desk.select(REVIEW)
    desk.see(".citecue-cites li")
    assert desk.texts(".citecue-cites .citecue-title") == [TIDES, KELP]
    desk.click_on(".citecue-cites .citecue-title", TIDES)
    quote = desk.see(".citecue-cited-by blockquote")
    assert quote == f"{QUOTED} as cited by Elm 2020, page 213"
    assert desk.see(".citecue-cited-by mark") == "[1]"
    desk.bounds("return document.querySelector('.citecue-cited-by')")
    desk.screenshot(desk.folder / "marked.png")
    assert desk.selected() == [TIDES]
    desk.click_on(".citecue-cited-by .citecue-source")
    desk.wait("return Zotero.Reader.getByTabID(Zotero_Tabs.selectedID)?.itemID === args[0]", desk.pdf)
    desk.run("await Zotero.Reader._readers[0]._initPromise")  # Zotero 8 cannot reopen one that was closed sooner.


def test_the_filter_finds_sentences_of_a_move_within_the_selected_collection(desk):
    desk.click_on("#citecue-button")
    desk.type("fewer deaths")
    desk.click_on(".citecue-choices label", "Result")
    desk.see(".citecue-filter .citecue-title", "Dexamethasone")
    desk.see(".citecue-filter li:first-child .citecue-top + blockquote > .citecue-move", "Result")

    desk.show_collection("machine learning")
    desk.see(".citecue-filter .citecue-remark", "No match among 8 papers")
    assert desk.texts(".citecue-filter li") == []
    desk.see_no(".citecue-filter .citecue-title", "Dexamethasone")
    desk.press("Escape")
    desk.see_no(".citecue-filter")


def test_ticked_papers_are_selected_and_saved_as_a_collection(desk):
    desk.click_on("#citecue-button")
    desk.click_on(".citecue-choices label", "Method")
    desk.click_on(".citecue-filter input[type=search]")
    desk.type("neural network")
    desk.see(".citecue-filter summary", "Nearest others")
    matches = desk.texts(".citecue-filter .citecue-title")
    assert matches == desk.texts(".citecue-filter li:has(:checked) .citecue-title")
    desk.click_on(".citecue-filter summary")
    assert desk.texts(".citecue-filter details li:has(:checked)") == []
    desk.click_on(".citecue-filter details input")
    ticked = sorted(desk.texts(".citecue-filter li:has(:checked) .citecue-title"))
    assert len(ticked) == len(matches) + 1

    desk.click_on(".citecue-filter footer button", "Select in List")
    eventually(lambda: sorted(desk.selected()) == ticked)
    desk.click_on(".citecue-filter footer button", "Save as Collection")
    desk.see(".citecue-filter footer", "Saved")
    desk.show_collection("Method: neural network")
    assert sorted(desk.run("return ZoteroPane.getSortedItems().map(item => item.getField('title'))")) == ticked


def test_matches_beyond_the_first_page_are_counted_and_selected(desk):
    reply = desk.ask("search", moves=["method"])
    total = reply["matches"]
    desk.click_on("#citecue-button")
    desk.click_on(".citecue-choices label", "Method")
    desk.see(".citecue-filter .citecue-remark", reply["summary"])
    assert len(desk.texts(".citecue-filter li")) == 20 < total
    desk.click_on(".citecue-filter footer button", "Select in List")
    eventually(lambda: len(desk.selected()) == total)


def test_the_columns_show_and_sort_by_sentences(desk):
    desk.show_collection("medicine")
    assert desk.texts(".row .cell[class*=method]") == []
    desk.toggle_columns()
    desk.see(".row .cell[class*=method][title*=case-control]", "case-control")
    desk.click_on(".virtualized-table-header .cell", "Result")
    eventually(
        lambda: len(cells := [*filter(None, desk.texts(".row .cell[class*=result]"))]) > 3 and cells == sorted(cells)
    )
    desk.click_on(".virtualized-table-header .cell", "Title")
    desk.toggle_columns()


def test_answers_follow_an_item_into_the_library_and_into_the_trash(desk):
    desk.click_on("#citecue-button")
    desk.type("axolotl limb regeneration")
    desk.see(".citecue-filter .citecue-remark", "No match")
    abstract = f"We amputated the limbs of axolotls & watched their regeneration. It held for n &lt; 5. {MARKUP}"
    [added] = desk.add({"title": f"How axolotls regrow limbs {MARKUP}", "abstract": abstract})
    desk.see(".citecue-filter blockquote", "axolotls & watched")
    desk.select("How axolotls")
    desk.see(".citecue-sentence", MARKUP)
    assert desk.run("return [document.querySelectorAll('.citecue img').length, Zotero.wasRun]") == [0, None]

    items = desk.ask("status")["items"]
    desk.run("await Zotero.Items.trashTx(args[0])", added)
    desk.see_no(".citecue-filter .citecue-title", "axolotls")
    eventually(lambda: desk.ask("status")["items"] == items - 1)


def test_an_unfiled_item_is_filed_by_a_click_and_not_before(desk):
    abstract = "We train a deep convolutional neural network with batch normalisation, which speeds up training."
    [added] = desk.add({"title": "Batch normalisation of deep neural networks", "abstract": abstract})
    filed_in = "return Zotero.Collections.get(Zotero.Items.get(args[0]).getCollections()).map(({ name }) => name)"
    desk.select("Batch normalisation")
    assert "like " in desk.see(".citecue-filing li", "machine learning")
    assert desk.run(filed_in, added) == []
    desk.click_on(".citecue-filing button", "File Here")
    eventually(lambda: desk.run(filed_in, added) == ["machine learning"])
    desk.see_no(".citecue-filing button")
    desk.run("await Zotero.Items.erase(args[0])", added)


def test_a_notice_takes_one_line_until_it_is_opened(desk):
    desk.select(RESNET)
    desk.see(".citecue-sentence")
    desk.see_no(".citecue-notices")
    items = desk.add(*({"title": title, "note": "Citation Key: twice"} for title in ("Newts", "Of quartz")))
    try:
        desk.see(".citecue-notices summary", "One notice")
        desk.see_no(".citecue-notices p")
        desk.click_on(".citecue-notices summary")
        desk.see(".citecue-notices p", "twice")
    finally:
        desk.run("await Zotero.Items.erase(args[0])", items)
    desk.see_no(".citecue-notices")

"""Cites in the real Writer, by keyboard and mouse, from the real backend."""

import pytest

from tests.plugins.libreoffice.documents import (
    citations,
    footnote,
    frame,
    mark,
    paragraph,
    preferences,
    section,
    table,
    titles,
)
from tests.support.programs import eventually

CLAIM = "Residual connections make very deep networks trainable"
RESNET = "Deep Residual Learning for Image Recognition"
HE = "(He et al., 2016)"
ADAM = "(Kingma, 2015, p. 3)"


def adam():
    return mark("kingma2015adam", ADAM, locator="3")


def visible(contents):
    return {name: contents[name] for name in ("text", "footnotes", "endnotes", "frames", "marks", "bookmarks")}


def assert_one_step(writer, before, after):
    """Undo takes it all back, and Redo returns it."""
    writer.press("ctrl+z")
    eventually(lambda: writer.contents()["undo"] == before["undo"], 30)
    assert visible(writer.contents()) == visible(before)
    writer.press("ctrl+y")
    eventually(lambda: writer.contents()["undo"] == after["undo"], 30)
    assert visible(writer.contents()) == visible(after)


def test_the_shortcut_and_enter_cite_the_best_work_in_one_undo_step(writer, compose):
    compose(paragraph(f"Smoking causes lung cancer. {CLAIM}. Insects decline."), "trainable")
    before = writer.contents()
    lines = writer.suggest()
    name, verdict, confidence, title, evidence = lines[2:7]
    assert (name, title) == ("1  He et al. 2016", RESNET)
    assert verdict in ("Supports your claim", "On the topic")
    assert int(confidence.removesuffix("%")) > 50
    assert evidence.startswith("Abstract")
    assert any("sample library" in line for line in lines)

    after = writer.accept()
    assert after["text"] == f"Smoking causes lung cancer. {CLAIM} {HE}. Insects decline."
    assert titles(citations(after)[HE]) == [RESNET]
    assert citations(after)[HE]["properties"]["plainCitation"] == HE
    assert_one_step(writer, before, after)


def test_the_button_and_the_mouse_cite_several_and_typing_goes_on_outside(writer, compose):
    compose(paragraph("We trained the network with Adam and dropout"), "dropout")
    writer.click("Suggest Citations")
    writer.see("%")
    writer.click("Adam: A Method for Stochastic Optimization")
    writer.click("Dropout: A Simple Way to Prevent Neural Networks from Overfitting")
    writer.see("Insert 2 Works")
    writer.click("Insert 2 Works")
    eventually(lambda: writer.contents()["marks"], 30)
    writer.focus("LibreOffice Writer")
    writer.xdotool("type", " here")
    eventually(lambda: writer.contents()["text"].endswith(") here"), 30)

    writer.reopen_as(".odt")
    [(text, citation)] = citations(writer.contents()).items()
    assert text == "(Kingma & Ba, 2015; Srivastava et al., 2014)"
    assert len(citation["citationItems"]) == 2


@pytest.mark.parametrize("cursor", ["trainable", "(Kingma", "p. 3)."])
def test_beside_a_citation_the_work_joins_it(writer, compose, cursor):
    compose(paragraph(f"With the Adam optimiser, {CLAIM.lower()} {adam()}."), cursor)
    before = writer.contents()
    lines = writer.suggest()
    assert f"☑ Add to {ADAM}" in lines
    assert not any("Kingma & Ba" in line for line in lines)

    after = writer.accept()
    joined = "(Kingma, 2015, p. 3; He et al., 2016)"
    assert after["text"] == before["text"].replace(ADAM, joined)
    assert list(citations(after)) == [joined]
    assert citations(after)[joined]["citationItems"][0] == citations(before)[ADAM]["citationItems"][0]
    assert_one_step(writer, before, after)


@pytest.mark.parametrize(
    ("cursor", "order"), [("trainable ", [HE, ADAM]), ("(Kingma", [ADAM, HE]), ("p. 3)", [ADAM, HE])]
)
def test_declining_to_join_leaves_the_neighbour_whole(writer, compose, cursor, order):
    compose(paragraph(f"{CLAIM} {adam()}."), cursor)
    writer.suggest()
    writer.press("alt+a")
    writer.see("Insert He")
    after = writer.accept()
    assert after["text"] == f"{CLAIM} {' '.join(order)}."
    assert set(citations(after)) == {HE, ADAM}


def test_a_work_that_a_coauthor_has_cited_is_recognised_and_cited_as_theirs(writer, compose):
    compose(table(f"Our backbone {mark('he2016deep', '[1]')}") + paragraph(f"{CLAIM}."), "trainable")
    writer.suggest()
    cited = citations(writer.accept())
    assert cited[HE]["citationItems"][0]["uris"] == cited["[1]"]["citationItems"][0]["uris"]


@pytest.mark.parametrize(
    ("text", "cursor", "cited"),
    [
        (f"{CLAIM} [?].", "[?", f"{CLAIM} {HE}."),
        (f"{CLAIM} [citation needed].", "[cita", f"{CLAIM} {HE}."),
        (f"{CLAIM}, “even so.” Then.", "so.”", f"{CLAIM}, “even so” {HE}. Then."),
        (f"😀 {CLAIM} at last.", "train", f"😀 {CLAIM} {HE} at last."),
        (f"{CLAIM} at last.", "trainable ", f"{CLAIM} {HE} at last."),
        (f"{CLAIM} 残差网络。", "残差", f"{CLAIM} 残差{HE}网络。"),
    ],
)
def test_a_citation_takes_its_place_in_the_sentence(writer, compose, text, cursor, cited):
    compose(paragraph(text), cursor)
    writer.suggest()
    after = writer.accept()
    assert (after["text"], list(citations(after))) == (cited, [HE])


def test_after_a_full_stop_the_citation_goes_before_it_and_typing_goes_on(writer, compose):
    compose(paragraph(f"{CLAIM}."), "trainable.")
    writer.suggest()
    assert list(citations(writer.accept())) == [HE]
    writer.focus("LibreOffice Writer")
    writer.xdotool("type", " So")
    eventually(lambda: writer.contents()["text"] == f"{CLAIM} {HE}. So", 30)


def test_selected_text_is_kept(writer, compose):
    compose(paragraph(f"{CLAIM}."), None)
    writer.ask("select", CLAIM, False)
    writer.suggest()
    assert writer.accept()["text"] == f"{CLAIM} {HE}."


@pytest.mark.parametrize(
    ("body", "part"),
    [
        (paragraph("A table:") + table("Smoking causes cancer.", f"{CLAIM}.") + paragraph(""), "text"),
        (paragraph(f"Smoking causes cancer.{footnote(f'{CLAIM}.')}"), "footnotes"),
        (paragraph(f"{frame(f'{CLAIM}.')}Smoking causes cancer."), "frames"),
    ],
    ids=["table", "footnote", "frame"],
)
def test_citing_outside_the_running_text(writer, compose, body, part):
    compose(body, "trainable")
    before = writer.contents()
    writer.suggest()
    after = writer.accept()
    assert f"{CLAIM} {HE}." in str(after[part])
    assert list(citations(after)) == [HE]
    assert_one_step(writer, before, after)


@pytest.mark.parametrize(("note_type", "part"), [(1, "footnotes"), (2, "endnotes")])
def test_a_note_style_gets_a_note_and_the_next_work_joins_it(writer, compose, note_type, part):
    compose(paragraph(f"{CLAIM} [?]."), "[?]", properties=preferences(note_type=note_type))
    before = writer.contents()
    writer.suggest()
    after = writer.accept()
    assert after["text"] in (f"{CLAIM}1.", f"{CLAIM}i.")
    [(text, citation)] = citations(after).items()
    assert (after[part], titles(citation)) == ([text], [RESNET])
    assert_one_step(writer, before, after)

    writer.ask("select", "trainable", True)
    writer.suggest("Add to He et al.")
    joined = writer.accept()
    [(text, citation)] = citations(joined).items()
    assert (joined[part], len(titles(citation))) == ([text], 2)
    assert_one_step(writer, after, joined)


def test_an_empty_footnote_is_for_the_sentence_that_it_hangs_on(writer, compose):
    compose(paragraph(f"{CLAIM}. Smoking causes cancer."), "trainable.", properties=preferences(note_type=1))
    writer.ask("dispatch", ".uno:InsertFootnote")
    writer.suggest()
    after = writer.accept()
    [(text, citation)] = citations(after).items()
    assert (after["footnotes"], titles(citation)) == ([text], [RESNET])


def test_a_tracked_citation_can_be_rejected(writer, compose):
    compose(paragraph(f"{CLAIM} [?]."), "[?]")
    before = writer.contents()
    writer.ask("track_changes")
    writer.suggest()
    after = writer.accept()
    assert (sorted(after["changes"]), list(citations(after))) == (["Delete", "Insert"], [HE])
    writer.ask("dispatch", ".uno:RejectAllTrackedChanges")
    assert visible(writer.contents()) == visible(before)


def test_joining_leaves_no_deleted_citation_behind_and_tracking_on(writer, compose):
    compose(paragraph(f"{CLAIM} {adam()}."), "trainable")
    writer.ask("track_changes")
    assert any("not tracked" in line for line in writer.suggest())
    after = writer.accept()
    assert (len(after["marks"]), after["changes"], after["tracks_changes"]) == (1, [], True)


def test_bookmarks_are_made_survive_docx_and_can_be_joined(writer, compose):
    compose(paragraph(f"{CLAIM}."), "trainable", properties=preferences("Bookmark"))
    writer.suggest()
    writer.accept()
    writer.reopen_as(".docx", HE)
    before = writer.contents()
    assert (before["marks"], titles(citations(before)[HE])) == ({}, [RESNET])
    assert max(len(str(value)) for value in before["properties"].values()) == 255

    assert f"☑ Add to {HE}" in writer.suggest()
    after = writer.accept()
    [(text, citation)] = citations(after).items()
    assert (after["text"], len(titles(citation))) == (f"{CLAIM} {text}.", 2)
    assert_one_step(writer, before, after)
    writer.ask("dispatch", ".uno:Undo")
    assert citations(writer.contents()) == citations(before)


def test_a_docx_that_zotero_has_not_seen_gets_a_bookmark(writer, compose):
    compose(paragraph(f"{CLAIM}."), None)
    writer.reopen_as(".docx", "trainable")
    assert any("choose Bookmarks" in line for line in writer.suggest())
    assert list(writer.accept()["bookmarks"].values()) == [HE]


@pytest.mark.parametrize(
    ("body", "options", "reason"),
    [
        (paragraph(CLAIM), {"read_only": True}, "read-only"),
        (section("Locked", CLAIM, is_protected=True), {}, "protected"),
        (paragraph("Text.") + section("ZOTERO_BIBL {} CSL_BIBLIOGRAPHY RND1", CLAIM), {}, "bibliography"),
        (paragraph("Text."), {"header": paragraph(CLAIM)}, "headers or footers"),
    ],
    ids=["read-only", "protected", "bibliography", "header"],
)
def test_where_nothing_can_be_inserted_the_dialog_says_why(writer, compose, body, options, reason):
    compose(body, "trainable", **options)
    before = writer.contents()
    assert writer.suggest(reason)[-2].endswith("(disabled)")
    writer.press("Return")
    writer.cancel()
    assert writer.contents() == before


def test_with_cells_selected_it_asks_for_a_cursor(writer, compose):
    compose(table(CLAIM, "Other"), "trainable")
    writer.ask("dispatch", ".uno:SelectTable")
    assert "Put the cursor in the text" in "".join(writer.suggest("cursor"))


def test_a_sentence_that_needs_no_source_is_said_to_have_none(writer, compose):
    compose(paragraph("We return to this in Section 4."), "Section 4")
    assert "Nothing in your library seems to fit. The nearest:" in writer.suggest()

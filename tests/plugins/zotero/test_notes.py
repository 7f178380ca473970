import re

import pytest

from tests.plugins.zotero.writing import LOSSES, MODIFIER, RESIDUAL, offered, saved, start_writing
from tests.support.programs import eventually


@pytest.mark.parametrize("in_tab", [False, True], ids=["pane", "tab"])
def test_a_key_or_a_click_cites_at_the_cursor(desk, in_tab):
    note = start_writing(desk, in_tab)
    desk.type(RESIDUAL)
    offered(desk, "Deep Residual Learning")
    assert re.search(r"\d+%", desk.see(".citecue-note li:first-child"))
    assert desk.texts(".citecue-note li:first-child blockquote")
    desk.press(MODIFIER, "1")
    desk.type(f".\n{LOSSES}.")
    desk.press("ArrowLeft")
    offered(desk, "Prospect Theory")
    desk.click_on(".citecue-cite")

    text = f"{RESIDUAL} (He et al., 2016).\n{LOSSES} (Kahneman and Tversky, 1979)."
    eventually(lambda: saved(desk, note) == (text, [[desk.uri("Deep Residual")], [desk.uri("Prospect Theory")]]), 30)
    assert "Deep%20Residual" in desk.run("return Zotero.Items.get(args[0]).getNote()", note)  # A bibliography needs it.


def test_a_second_work_joins_the_citation_and_undo_takes_it_back(desk):
    note = start_writing(desk)
    desk.type(RESIDUAL)
    second = offered(desk, "Deep Residual Learning")[1]
    desk.press(MODIFIER, "1")
    eventually(lambda: saved(desk, note)[1] == [[desk.uri("Deep Residual")]], 30)
    desk.press(MODIFIER, "2")
    eventually(lambda: saved(desk, note)[1] == [[desk.uri("Deep Residual"), desk.uri(second)]], 30)
    desk.press("Accel", "z")
    eventually(lambda: saved(desk, note)[1] == [[desk.uri("Deep Residual")]], 30)
    desk.see_no(".citecue-note li", "Deep Residual Learning")


def test_a_citation_goes_before_a_full_stop_and_takes_the_place_of_a_placeholder(desk):
    note = start_writing(desk)
    desk.type(f"{RESIDUAL}.")
    second = offered(desk, "Deep Residual Learning")[1]
    desk.press(MODIFIER, "1")
    desk.press(MODIFIER, "2")
    desk.type(f" So.\n{LOSSES} (REF).")
    offered(desk, "Prospect Theory")
    desk.press(MODIFIER, "1")
    cited = [[desk.uri("Deep Residual"), desk.uri(second)], [desk.uri("Prospect Theory")]]
    eventually(lambda: saved(desk, note)[1] == cited, 30)
    assert re.sub(r"\(.*?\d{4}\)", "§", saved(desk, note)[0]) == f"{RESIDUAL} §. So.\n{LOSSES} §."


def test_a_note_in_a_window_cites_a_groups_item_and_can_show_it_with_no_main_window(desk):
    desk.run(
        """const group = new Zotero.Group({ groupID: 7, name: "Lab", description: "", editable: true, version: 1 });
        group.filesEditable = true;
        await group.saveTx();
        const item = new Zotero.Item("journalArticle");
        item.libraryID = group.libraryID;
        item.setField("title", "Naps improve motor skills");
        await item.saveTx({ skipSelect: true });"""
    )
    note = desk.new_note("<p>A nap improves a motor skill</p>")
    desk.run("await Zotero.Notes.open(args[0], undefined, { openInWindow: true })", note)
    with desk.window("zotero:note"):
        desk.see(".citecue-note li:first-child", "Naps improve")
        desk.run("Zotero.getMainWindow().close()")
        desk.wait("return !Zotero.getMainWindow()")
        desk.see_no(".citecue-reading")
        desk.click_on(".citecue-note .citecue-title")
        desk.click_on(".citecue-show")
        desk.wait("return Zotero.getMainWindow().ZoteroPane.getSelectedItems()[0].getField('title').startsWith('Naps')")
        offered(desk, "Naps improve")
        desk.click_on(".citecue-cite")
        eventually(lambda: "zotero.org/groups/7/items/" in str(saved(desk, note)), 30)
        desk.run("setTimeout(() => window.close(), 200)")
    desk.see(".citecue-section", "Similar papers")


def test_the_keyboard_goes_from_the_note_to_its_suggestions_and_back(desk):
    note = start_writing(desk)
    desk.type(LOSSES)
    offered(desk, "Prospect Theory")
    desk.press(MODIFIER, "0")
    desk.has_focus(".citecue-fold")
    desk.tab_to(".citecue-title")
    desk.press("Enter")
    desk.see(".citecue-show")
    desk.press("Escape")
    desk.type("!")
    eventually(lambda: saved(desk, note) == (f"{LOSSES}!", []), 30)


def test_the_panel_folds_and_the_preferences_turn_it_off(desk):
    start_writing(desk)
    desk.type(LOSSES)
    desk.see(".citecue-note li")
    desk.click_on(".citecue-fold")
    desk.see_no(".citecue-note li")
    desk.click_on(".citecue-fold")
    desk.see(".citecue-note li")

    desk.run("Zotero.Utilities.Internal.openPreferences(Zotero.PreferencePanes.pluginPanes[0].id)")
    with desk.window("zotero:pref"):
        desk.click_on("#citecue-suggestions")
        desk.press("Accel", "a")
        desk.type("2")
        desk.screenshot(desk.folder / "preferences.png")
    eventually(lambda: len(desk.texts(".citecue-note li")) == 2, 30)
    with desk.window("zotero:pref"):
        desk.click_on("#citecue-preferences checkbox", "Suggest citations")
        desk.run("setTimeout(() => window.close(), 200)")
    desk.see_no(".citecue-note")
    desk.set("suggestInNotes", True)
    desk.set("suggestions", 5)
    desk.see(".citecue-note li")


def test_a_missing_private_api_is_named_and_the_rest_goes_on(desk):
    start_writing(desk)
    desk.run(
        """const page = Zotero.Notes._editorInstances.at(-1)._iframeWindow.wrappedJSObject;
        delete page._currentEditorInstance._editorCore.view;"""
    )
    assert "_editorCore.view" in desk.see(".citecue-note .citecue-remark", "This version of Zotero lacks")
    desk.select("Deep Residual")
    desk.see(".citecue-sentence")
    desk.restart()


def test_an_item_of_a_group_that_has_not_been_viewed_is_shown(desk):
    desk.run(
        """const group = new Zotero.Group({ groupID: 8, name: "Club", description: "", editable: true, version: 1 });
        group.filesEditable = true;
        await group.saveTx();
        const item = new Zotero.Item("journalArticle");
        item.libraryID = group.libraryID;
        item.setField("title", "Otters and the recovery of kelp forests");
        await item.saveTx({ skipSelect: true });"""
    )
    desk.restart()  # Zotero loads a library's items only once it is viewed.
    desk.select("Kelp forests")
    desk.see(".citecue-similar li", "Otters and the recovery")


def test_two_volumes_of_one_title_say_which_they_are(desk):
    desk.run(
        """for (const volume of ["1", "2"]) {
          const item = new Zotero.Item("book");
          item.setField("title", "A history of Baltic amber trade routes");
          item.setField("volume", volume);
          await item.saveTx({ skipSelect: true });
        }"""
    )
    start_writing(desk)
    desk.type("Amber was traded along Baltic routes")
    for volume in ("vol. 1", "vol. 2"):
        desk.see(".citecue-note .citecue-byline", volume)

"""Sets up the real Zotero with a library in it, the plugin installed, and the real backend behind it."""

import json
import os
import shutil
from pathlib import Path

from huggingface_hub.constants import HF_HOME

from citecue.api.client import Client
from citecue.server.homes import SAMPLE_LIBRARY
from tests.support.citing_library import FIRST_PAGE, KELP, REVIEW, SECOND_PAGE, TIDES
from tests.support.pdf_fixture import write_pdf
from tests.support.programs import citecue, eventually
from tests.support.routes import ask_server
from tests.support.zotero_client import ZoteroClient

INDEXING_SECONDS = 600

_ADD_ITEMS = """
const ids = [];
await Zotero.DB.executeTransaction(async () => {
    for (const { keyword, ...csl } of args[0]) {
        const item = new Zotero.Item();
        Zotero.Utilities.Item.itemFromCSLJSON(item, { type: "article-journal", ...csl });
        for (const name of keyword?.split(/, */) ?? []) {
            let collection = Zotero.Collections.getByLibrary(1).find(known => known.name === name);
            if (!collection) {
                collection = new Zotero.Collection({ libraryID: 1, name });
                await collection.save({ skipSelect: true });
            }
            item.addToCollection(collection.id);
        }
        ids.push(await item.save({ skipSelect: true }));
    }
});
return ids;
"""


class Desk(ZoteroClient):
    def __init__(self, program, folder, encoder="english"):
        self.folder, self.home = folder, folder / "home"
        citecue("plugin", "zotero", "--output", folder, "--home", self.home)
        (self.home / "settings.json").write_text(json.dumps({"encoder": encoder}), encoding="utf-8")
        # Only launch.json may lead the plugin to a backend: not the PATH, nor a copy in the developer's own home.
        (folder / "user").mkdir()
        path = os.pathsep.join(place for place in os.get_exec_path() if not shutil.which("citecue", path=place))
        env = {"CITECUE_HOME": str(self.home), "PATH": path, "HOME": str(folder / "user"), "HF_HOME": HF_HOME}
        # A preview loads late, and would move what a test is about to click.
        super().__init__(program, folder, env, {"extensions.zotero.showAttachmentPreview": False})

    def add_sample_library(self):
        self.add(*json.loads(SAMPLE_LIBRARY.read_bytes()))
        *_, review = self.add(_record(TIDES, "Alder", 2011), _record(KELP, "Birch", 2014), _record(REVIEW, "Elm", 2020))
        self.pdf = self.run(
            "return (await Zotero.Attachments.importFromFile({ file: args[0], parentItemID: args[1] })).id",
            str(write_pdf(self.folder / "review.pdf", f"{FIRST_PAGE}\n\n213", f"{SECOND_PAGE}\n\n214")),
            review,
        )

    def install_plugin(self):
        self.plugin = self.install(Path(self.folder, "citecue-zotero.xpi"))

    def add(self, *records):
        return self.run(_ADD_ITEMS, [{k: v for k, v in record.items() if k != "id"} for record in records])

    def backend(self):
        return eventually(lambda: Client.find(self.home))

    def ask(self, route, **fields):
        return ask_server(self.backend(), route, fields)

    def wait_until_indexed(self):
        eventually(lambda: self.ask("status")["state"] == "ready", INDEXING_SECONDS)

    def id_of(self, title):
        return self.run(
            "return (await Zotero.Items.getAll(1)).find(item => item.getField('title').startsWith(args[0])).id", title
        )

    def backend_id(self, title):
        return self.run("return `user-${Zotero.Items.get(args[0]).key}`", self.id_of(title))

    def uri(self, title):
        return self.run("return Zotero.URI.getItemURI(Zotero.Items.get(args[0]))", self.id_of(title))

    def select(self, title):
        self.run("await ZoteroPane.selectItem(args[0])", self.id_of(title))

    def selected(self):
        return self.run("return ZoteroPane.getSelectedItems().map(item => item.getField('title'))")

    def show_collection(self, name=None):
        self.run(
            """const collection = Zotero.Collections.getByLibrary(1).find(known => known.name === args[0]);
            await ZoteroPane.collectionsView.selectByID(collection ? `C${collection.id}` : "L1");
            await ZoteroPane.itemsView.waitForLoad();""",
            name,
        )

    def toggle_columns(self):
        self.run(
            """const columns = ZoteroPane.itemsView.tree._columns;
            columns.getAsArray().forEach(({ pluginID }, position) => pluginID && columns.toggleHidden(position));"""
        )

    def select_in_reader(self, words):
        """Selects words on the first page with the mouse."""
        start, end = self.wait(
            """const view = Zotero.Reader._readers[0]._internalReader._primaryView, frame = view._iframeWindow;
            await view.initializedPromise;
            frame.PDFViewerApplication.page = 1;  // The reader reopens a file where it was left.
            const letters = Array.from(view._pdfPages[0].chars), wanted = args[0].replaceAll(" ", "");
            const start = letters.map(letter => letter.c).join("").indexOf(wanted);
            const [first, last] = [start, start + wanted.length].map(at => view.getClientRect(letters[at].rect, 0));
            const x = frame.mozInnerScreenX - window.mozInnerScreenX;
            const y = frame.mozInnerScreenY - window.mozInnerScreenY;
            return [first, last].map(box => [x + box[0] + 1, y + (box[1] + box[3]) / 2]);""",
            words,
        )
        self.drag(start, end)

    def texts(self, selector):
        return self.run(f"return {_VISIBLE}.map(element => element.textContent)", selector)

    def see(self, selector, words="", seconds=60):
        """Waits for and returns the text of the first visible match that holds the words."""
        return self.wait(f"return {_WITH_WORDS}?.textContent", selector, words, timeout=seconds)

    def see_no(self, selector, words=""):
        self.wait(f"return !{_WITH_WORDS}", selector, words, timeout=60)

    def click_on(self, selector, words=""):
        self.click(f"return {_WITH_WORDS}", selector, words)

    def choose(self, selector, label):
        """Chooses an entry from an open menu, which is a window of its own to the desktop."""
        self.wait(
            """const menu = document.querySelector(args[0]);
            if (menu.state !== "open") return false;
            menu.activateItem([...menu.children].find(entry => entry.label === args[1]));
            return true;""",
            selector,
            label,
        )

    def use_menu(self, opener, name):
        """Right-clicks the selected "item" or "collection", and chooses one of our entries."""
        # With no window manager, the menu of several items closes by itself, even without the plugin.
        self.run("Services.prefs.setBoolPref('ui.popup.disable_autohide', true)")
        self.click(f"return document.querySelector('#zotero-{opener}s-tree .row.selected')", button=2)
        self.wait(
            """const menu = document.querySelector(`#${args[0]} [data-l10n-id=citecue-menu]`);
            if (menu.hidden || menu.parentElement.state !== "open") return false;
            // With no window manager, a submenu that really opens may close its parent.
            menu.menupopup.dispatchEvent(new window.Event("popupshowing"));
            menu.querySelector(`[data-l10n-id=citecue-${args[1]}-menu]`).doCommand();
            Services.prefs.clearUserPref("ui.popup.disable_autohide");
            menu.parentElement.hidePopup();
            return true;""",
            f"zotero-{opener}menu",
            name,
        )

    def use_tools_menu(self, name):
        self.run("document.getElementById('menu_ToolsPopup').openPopup()")
        label = self.wait("return document.querySelector(`[data-l10n-id=citecue-${args[0]}-menu]`)?.label", name)
        self.choose("#menu_ToolsPopup", label)

    def has_focus(self, selector):
        return self.wait("return document.activeElement.matches(args[0])", selector, timeout=10)

    def tab_to(self, selector):
        for _ in range(12):
            self.press("Tab")
            if self.run("return document.activeElement.matches(args[0])", selector):
                return
        raise AssertionError(f"Tab does not reach {selector}")

    def set(self, name, value):
        self.run("Zotero.Prefs.set(`extensions.citecue.${args[0]}`, args[1], true)", name, value)

    def enable_plugin(self, enabled):
        self.run(
            """const { AddonManager } = ChromeUtils.importESModule("resource://gre/modules/AddonManager.sys.mjs");
            await (await AddonManager.getAddonByID(args[0]))[args[1] ? "enable" : "disable"]();""",
            self.plugin,
            enabled,
        )

    def new_note(self, html=""):
        return self.run(
            """const note = new Zotero.Item("note");
            note.setNote(args[0]);
            await note.saveTx({ skipSelect: true });
            return note.id;""",
            html,
        )

    def click_into_note(self):
        self.click(
            """const editor = [...document.querySelectorAll("note-editor")]
                .find(element => element.item && element.closest("#tabs-deck > *").id === Zotero_Tabs.selectedID);
            return editor.querySelector("#editor-view").contentDocument.querySelector(".ProseMirror > :last-child");"""
        )
        self.press("End")


_VISIBLE = """[...document.querySelectorAll(args[0])].filter(element => {
    const tab = element.closest("#tabs-deck > *");
    return element.checkVisibility({ visibilityProperty: true }) && (!tab || tab.id === Zotero_Tabs.selectedID);
})"""
_WITH_WORDS = f"{_VISIBLE}.find(element => element.textContent.includes(args[1]))"


def _record(title, author, year):
    return {"title": title, "author": [{"family": author}], "issued": {"date-parts": [[year]]}}

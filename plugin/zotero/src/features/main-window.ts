// Gives each main window our strings, and the ways to open the panels under the item list.

import { addToListToolbar } from "../internals";
import type { Plugin } from "../plugin";
import { STRINGS_FILE, text } from "../strings";
import { errorMessage } from "../ui/answer-view";
import { widget } from "../ui/dom";
import { announce } from "../ui/panel";
import { MissingList } from "./missing-list";
import { MoveFilter } from "./move-filter";

type Panel = typeof MoveFilter | typeof MissingList;

const openers = new WeakMap<Window, (kind: Panel) => void>();

export function openFilter(): void {
  openPanel(MoveFilter);
}

function openPanel(kind: Panel): void {
  const window = Zotero.getMainWindow();
  if (window) openers.get(window)?.(kind);
}

export function addMenu({ id }: Plugin): void {
  Zotero.MenuManager.registerMenu({
    menuID: "citecue-filter",
    pluginID: id,
    target: "main/menubar/tools",
    menus: [
      { menuType: "menuitem", l10nID: "citecue-filter-menu", onCommand: () => openFilter() },
      { menuType: "menuitem", l10nID: "citecue-missing-menu", onCommand: () => openPanel(MissingList) },
    ],
  });
}

export function addToWindow(window: MainWindow, plugin: Plugin): void {
  if (openers.has(window)) return;
  const lifetime = plugin.lifetime.child();
  window.MozXULElement.insertFTLIfNeeded(STRINGS_FILE);

  let shown: MoveFilter | MissingList | undefined;
  const isOpen = (kind: Panel) => shown instanceof kind && !shown.lifetime.ended;
  const open = (kind: Panel) => {
    window.Zotero_Tabs.select("zotero-pane");
    if (!isOpen(kind)) {
      shown?.lifetime.end(); // There is room for one.
      const opened = lifetime.child();
      try {
        shown = new kind(window, plugin.backend, opened);
      } catch (error) {
        opened.end();
        announce(errorMessage(error));
      }
    }
    shown?.focus();
  };
  openers.set(window, open);

  const attributes = { id: "citecue-button", class: "zotero-tb-button", tooltiptext: text("filter-title") };
  const toggle = widget(window.document, "toolbarbutton", attributes, () =>
    isOpen(MoveFilter) ? shown?.lifetime.end() : open(MoveFilter),
  );
  toggle.style.listStyleImage = `url("${plugin.icon}")`;
  lifetime.listen(window, "unload", ({ target }) => target === window.document && lifetime.end());
  lifetime.defer(() => {
    openers.delete(window);
    toggle.remove();
    window.document.querySelector(`link[href="${STRINGS_FILE}"]`)?.remove();
  });
  addToListToolbar(window, toggle);
}

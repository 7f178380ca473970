// Gives each main window our strings and our toolbar button, and opens the panels under its item list.

import type { Backend } from "../backend/monitor";
import { addToListToolbar } from "../internals";
import type { Lifetime } from "../lifetime";
import type { Plugin } from "../plugin";
import { STRINGS_FILE, text } from "../strings";
import { errorMessage } from "../ui/answer-view";
import { widget } from "../ui/dom";
import { announce } from "../ui/panel";
import { MoveFilter } from "./move-filter";

interface ListPanel {
  lifetime: Lifetime;
  focus(): void;
}

type MakePanel = (window: MainWindow, backend: Backend, lifetime: Lifetime) => ListPanel;

const windows = new WeakMap<Window, { backend: Backend; lifetime: Lifetime; shown?: ListPanel }>();

/** Opens a panel in place of any other, as there is room for one. */
export function openPanel(make: MakePanel): void {
  const window = Zotero.getMainWindow();
  const own = window && windows.get(window);
  if (!window || !own) return;
  window.Zotero_Tabs.select("zotero-pane");
  own.shown?.lifetime.end();
  const lifetime = own.lifetime.child();
  try {
    own.shown = make(window, own.backend, lifetime);
    own.shown.focus();
  } catch (error) {
    lifetime.end();
    announce(errorMessage(error));
  }
}

/** Opens the filter on these items, or else on the whole list. One that is open keeps its question. */
export function openFilter(items: ZoteroItem[] | null = null): void {
  if (!shownFilter()) openPanel((...given) => new MoveFilter(...given));
  Zotero.getMainWindow()?.Zotero_Tabs.select("zotero-pane");
  shownFilter()?.searchOnly(items);
  shownFilter()?.focus();
}

function shownFilter(): MoveFilter | null {
  const window = Zotero.getMainWindow();
  const shown = window && windows.get(window)?.shown;
  return shown instanceof MoveFilter && !shown.lifetime.ended ? shown : null;
}

export function addToWindow(window: MainWindow, plugin: Plugin): void {
  if (windows.has(window)) return;
  const lifetime = plugin.lifetime.child();
  windows.set(window, { backend: plugin.backend, lifetime });
  window.MozXULElement.insertFTLIfNeeded(STRINGS_FILE);

  const attributes = { id: "citecue-button", class: "zotero-tb-button", tooltiptext: text("filter-title") };
  const toggle = widget(window.document, "toolbarbutton", attributes, () =>
    shownFilter() ? shownFilter()?.lifetime.end() : openFilter(),
  );
  toggle.style.listStyleImage = `url("${plugin.icon}")`;
  lifetime.listen(window, "unload", ({ target }) => target === window.document && lifetime.end());
  lifetime.defer(() => {
    windows.delete(window);
    toggle.remove();
    window.document.querySelector(`link[href="${STRINGS_FILE}"]`)?.remove();
  });
  addToListToolbar(window, toggle, lifetime);
}

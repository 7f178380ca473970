// Adds our entries to the Tools menu, and to the menus of items and collections.

import { listedItems, selectedPlace } from "../internals";
import { backendId, isIndexed, libraryName } from "../library";
import type { Plugin } from "../plugin";
import { startTable } from "../review-tables";
import { text } from "../strings";
import { errorMessage } from "../ui/answer-view";
import { announce } from "../ui/panel";
import { openFilter, openPanel } from "./main-window";
import { MissingList } from "./missing-list";
import { SimilarList } from "./similar-list";
import { TableList } from "./table-list";

export function addMenus({ id, icon, backend }: Plugin): void {
  const register = (name: string, target: string, menus: MenuEntry[]) =>
    Zotero.MenuManager.registerMenu({ menuID: `citecue-${name}`, pluginID: id, target, menus });
  const tableOf = (items: ZoteroItem[]) => startTable(backend, { items: items.map(backendId) });
  const tableOfPlace = (window: MainWindow) => {
    const place = selectedPlace(window);
    if (!place) return tableOf(papers(listedItems(window))); // The backend knows nothing of saved searches.
    const filter = { libraries: [libraryName(place.libraryID)], collections: place.key ? [place.key] : [] };
    return startTable(backend, { search: { filter } });
  };

  register("tools", "main/menubar/tools", [
    entry("filter", () => openFilter()),
    entry("tables", () => openPanel((...given) => new TableList(...given))),
    entry("missing", () => openPanel((...given) => new MissingList(...given))),
  ]);
  register("items", "main/library/item", [
    {
      menuType: "submenu",
      l10nID: "citecue-menu",
      icon,
      onShowing: (_, { items = [], setVisible }) => setVisible(items.some((item) => isIndexed(ownerOf(item)))),
      menus: [
        entry("table", (window) => tableOf(selected(window))),
        entry("search-items", (window) => openFilter(selected(window))),
        entry("similar", (window) => showSimilar(selected(window))),
      ],
    },
  ]);
  register("collections", "main/library/collection", [
    {
      menuType: "submenu",
      l10nID: "citecue-menu",
      icon,
      menus: [
        entry("table", tableOfPlace),
        entry("search-list", () => openFilter()),
        entry("similar", (window) => showSimilar(papers(listedItems(window)))),
      ],
    },
  ]);
}

class NoPapers extends Error {}

function entry(name: string, act: (window: MainWindow) => unknown): MenuEntry {
  const onCommand = async () => {
    try {
      const window = Zotero.getMainWindow();
      if (window) await act(window);
    } catch (error) {
      announce(error instanceof NoPapers ? text("filter-empty") : errorMessage(error));
    }
  };
  return { menuType: "menuitem", l10nID: `citecue-${name}-menu`, onCommand };
}

function showSimilar(items: ZoteroItem[]): void {
  openPanel((...given) => new SimilarList(...given, items));
}

function selected(window: MainWindow): ZoteroItem[] {
  return papers(window.ZoteroPane.getSelectedItems());
}

/** Returns the papers among some rows, of which there must be one. A file or a note stands for its paper. */
function papers(rows: ZoteroItem[]): ZoteroItem[] {
  const found = [...new Set(rows.map(ownerOf))].filter(isIndexed);
  if (!found.length) throw new NoPapers();
  return found;
}

function ownerOf(row: ZoteroItem): ZoteroItem {
  return row.topLevelItem ?? row; // The trash also lists collections, which have none.
}

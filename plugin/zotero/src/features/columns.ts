// Adds the Method and Result columns to the item list.

import { Unreachable } from "../../../shared/client";
import type { Move } from "../../../shared/generated/api";
import { AbstractCache } from "../abstract-cache";
import { listedItems, listsLoaded, redrawList, showsAny, sortListIfBy } from "../internals";
import { backendId, isIndexed } from "../library";
import type { Plugin } from "../plugin";
import { errorMessage } from "../ui/answer-view";
import { element } from "../ui/dom";
import { moveName } from "../ui/move-label";

const COLUMNS: Move[] = ["method", "result"];
const LOOK_MS = 250;

export async function addColumns({ id, backend, lifetime }: Plugin): Promise<void> {
  await Zotero.uiReadyPromise;
  await listsLoaded();
  if (lifetime.ended) return;

  let fault = "";
  const cache = new AbstractCache(COLUMNS, async (items) => (await backend.call("abstracts", { items })).abstracts);
  const keys = COLUMNS.map((move) =>
    String(
      Zotero.ItemTreeManager.registerColumn({
        dataKey: move,
        label: moveName(move),
        pluginID: id,
        flex: 6, // The title's is 4.
        zoteroPersist: ["width", "hidden", "sortDirection"],
        dataProvider: (item) => (isIndexed(item) ? cache.cell(backendId(item), move) || fault : ""),
        // A row has one line, so the tooltip gives the rest.
        renderCell: (_row, words, { className }, _isFirst, document) =>
          element(document, "span", { className: `cell ${className}`, title: words }, words),
      }),
    ),
  );
  // Zotero asks for the cells of hidden columns too, and does not say when one is shown.
  const showing = () => Zotero.getMainWindows().filter((window) => showsAny(window, keys));

  const update = async (window: MainWindow) => {
    if (!(await cache.fill()) || lifetime.ended) return;
    redrawList(window);
    // The rows in view came first. With the rest at hand, scrolling and sorting wait for nothing.
    cache.expect(listedItems(window).filter(isIndexed).map(backendId));
    await cache.fill();
    if (lifetime.ended) return;
    redrawList(window);
    await sortListIfBy(window, keys);
  };

  const lookSoon = lifetime.debounce(LOOK_MS, async () => {
    try {
      if (cache.hasRequests && backend.health.state === "running") for (const window of showing()) await update(window);
    } catch (error) {
      if (error instanceof Unreachable) cache.expire();
      else fault = errorMessage(error);
    }
    if (!fault) lookSoon();
  });
  lookSoon();

  backend.onOutdated(lifetime, () => {
    cache.expire();
    if (!fault) Zotero.getMainWindows().forEach(redrawList);
  });
}

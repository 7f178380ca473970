// The item list's Method and Result columns.

import { AbstractCache } from "../abstract-cache";
import { Unreachable } from "../backend/client";
import type { Move } from "../backend/replies";
import { listsLoaded, redrawList, sortListIfBy } from "../internals";
import { backendId, isIndexed } from "../library";
import type { Plugin } from "../plugin";
import { explained } from "../ui/answers";
import { moveName } from "../ui/papers";

const COLUMNS: Move[] = ["method", "result"];

export async function addColumns({ id, backend, lifetime }: Plugin): Promise<void> {
  await Zotero.uiReadyPromise;
  await listsLoaded();
  if (lifetime.ended) return;

  let fault = "";
  const inEachList = async (work: (window: MainWindow) => unknown) => {
    try {
      await Promise.all(Zotero.getMainWindows().map(work));
      fault = "";
    } catch (error) {
      fault = explained(error);
    }
  };

  const fillSoon = lifetime.whenQuiet(30, async () => {
    try {
      if (backend.health.state !== "running" || !(await cache.fill()) || lifetime.ended) return;
    } catch (error) {
      if (!(error instanceof Unreachable)) throw error;
      cache.expire();
    }
    await inEachList(redrawList);
    await inEachList((window) => sortListIfBy(window, keys));
  });
  const fetch = async (items: string[]) => (await backend.call("abstracts", { items })).abstracts;
  const cache = new AbstractCache(COLUMNS, fetch, fillSoon);

  const keys = COLUMNS.map((move) =>
    String(
      Zotero.ItemTreeManager.registerColumn({
        dataKey: move,
        label: moveName(move),
        pluginID: id,
        flex: 3, // the title's is 4
        zoteroPersist: ["width", "hidden", "sortDirection"],
        dataProvider: (item) => (isIndexed(item) ? cache.cell(backendId(item), move) || fault : ""),
      }),
    ),
  );

  backend.onNewAnswers(lifetime, () => {
    cache.expire();
    inEachList(redrawList);
  });
}

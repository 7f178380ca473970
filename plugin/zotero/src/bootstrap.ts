// The hooks that Zotero calls. Zotero waits for each, so none of them waits for anything.

import { client } from "./backend/client";
import { readHomeFile } from "./backend/home";
import { findCommand, launch } from "./backend/launcher";
import { Backend } from "./backend/monitor";
import { addColumns } from "./features/columns";
import { addItemPane } from "./features/item-pane";
import { addMenu, addToWindow, openFilter } from "./features/main-window";
import { addNoteSuggestions } from "./features/notes";
import { addReaderSearch } from "./features/reader";
import { addSync } from "./features/sync";
import { Lifetime } from "./lifetime";
import type { Plugin } from "./plugin";
import { onSetting, setting } from "./settings";
import { explained } from "./ui/answers";
import { announce } from "./ui/panel";

const FEATURES = [addItemPane, addMenu, addColumns, addNoteSuggestions, addReaderSearch, addSync];
const TYPING_MS = 1_500;

let running: Plugin | undefined;

function startup({ id, rootURI }: { id: string; rootURI: string }, reason: number): void {
  const lifetime = new Lifetime();
  const call = client(() => readHomeFile("server.json"));
  const backend = new Backend({ call, findCommand, launch, startsItself: () => setting("startBackend") }, lifetime);
  const plugin = { id, icon: `${rootURI}content/icon.svg`, backend, lifetime };
  running = plugin;

  addStyles(`${rootURI}content/style.css`, lifetime);
  for (const window of Zotero.getMainWindows()) onMainWindowLoad({ window });
  for (const add of FEATURES) attempt(() => add(plugin));
  Zotero.PreferencePanes.register({ pluginID: id, src: `${rootURI}content/preferences.xhtml` }).catch(Zotero.logError);
  onSetting(
    "home",
    lifetime,
    lifetime.whenQuiet(TYPING_MS, () => backend.reconnect()),
  );

  Zotero.uiReadyPromise.then(backend.check);
  // A new user sees at once where CiteCue is, and whether it is indexing or needs installing.
  if (reason === ADDON_INSTALL) openFilter();
}

function shutdown(): void {
  running?.lifetime.end();
  running = undefined;
}

function onMainWindowLoad({ window }: { window: MainWindow }): void {
  attempt(() => running && addToWindow(window, running));
}

/** One feature's fault must not cost the others. */
async function attempt(add: () => unknown): Promise<void> {
  try {
    await add();
  } catch (error) {
    announce(explained(error));
  }
}

/** For all windows at once, as notes and readers open in windows of their own. */
function addStyles(url: string, lifetime: Lifetime): void {
  const { classes, interfaces } = Components;
  const sheets = classes["@mozilla.org/content/style-sheet-service;1"].getService(interfaces.nsIStyleSheetService);
  const uri = Services.io.newURI(url);
  sheets.loadAndRegisterSheet(uri, sheets.AUTHOR_SHEET);
  lifetime.defer(() => sheets.unregisterSheet(uri, sheets.AUTHOR_SHEET));
}

// Zotero logs a warning for each hook that is missing.
const nothing = () => {};
Object.assign(globalThis, {
  startup,
  shutdown,
  onMainWindowLoad,
  onMainWindowUnload: nothing,
  install: nothing,
  uninstall: nothing,
});

// Holds the hooks that Zotero calls. Zotero waits for each, so none of them waits for anything.

import { createClient } from "../../shared/client";
import { readHomeFile } from "./backend/home";
import { findCommand, launch } from "./backend/launcher";
import { Backend } from "./backend/monitor";
import { addColumns } from "./features/columns";
import { addItemPane } from "./features/item-pane";
import { addToWindow, openFilter } from "./features/main-window";
import { addMenus } from "./features/menus";
import { addNoteSuggestions } from "./features/notes";
import { addReaderSearch } from "./features/reader";
import { addSync } from "./features/sync";
import { Lifetime } from "./lifetime";
import type { Plugin } from "./plugin";
import { onSetting, setting } from "./settings";
import { errorMessage } from "./ui/answer-view";
import { announce } from "./ui/panel";

const FEATURES = [addItemPane, addMenus, addColumns, addNoteSuggestions, addReaderSearch, addSync];
const TIMEOUTS = { proofMs: 5_000, replyMs: 60_000 };
const TYPING_MS = 1_500;

let running: Plugin | undefined;

function startup({ id, rootURI }: { id: string; rootURI: string }, reason: number): void {
  const lifetime = new Lifetime();
  const call = createClient(() => readHomeFile("server.json"), TIMEOUTS);
  const backend = new Backend(
    { call, findCommand, launch, startsAutomatically: () => setting("startBackend") },
    lifetime,
  );
  const plugin = { id, icon: `${rootURI}content/icon.svg`, backend, lifetime };
  running = plugin;

  addStyles(`${rootURI}content/style.css`, lifetime);
  for (const window of Zotero.getMainWindows()) onMainWindowLoad({ window });
  for (const add of FEATURES) attempt(() => add(plugin));
  Zotero.PreferencePanes.register({ pluginID: id, src: `${rootURI}content/preferences.xhtml` }).catch(Zotero.logError);
  onSetting(
    "home",
    lifetime,
    lifetime.debounce(TYPING_MS, () => backend.reconnect()),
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

/** Adds a feature and announces any fault, which must not cost the other features. */
async function attempt(add: () => unknown): Promise<void> {
  try {
    await add();
  } catch (error) {
    announce(errorMessage(error));
  }
}

/** Adds the style sheet to all windows at once, as notes and readers open in windows of their own. */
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

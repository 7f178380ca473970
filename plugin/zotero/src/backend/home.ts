// CiteCue's home folder, and what its files say about the backend.

import { setting } from "../settings";
import type { Address } from "./client";

export function userFolder(): string {
  return Services.dirsvc.get("Home", Components.interfaces.nsIFile).path;
}

/** As the `citecue` command finds it, unless the preferences name one. */
export function homeFolder(): string {
  const chosen = (setting("home").trim() || Services.env.get("CITECUE_HOME"))
    .replace(/^"(.*)"$/, "$1") // as Windows copies a path
    .replace(/^~(?=$|[/\\])/, userFolder);
  if (chosen) return chosen;
  if (Zotero.isWin) return PathUtils.join(Services.env.get("LOCALAPPDATA"), "citecue");
  if (Zotero.isMac) return PathUtils.join(userFolder(), "Library", "Application Support", "citecue");
  return PathUtils.join(
    Services.env.get("XDG_DATA_HOME") || PathUtils.join(userFolder(), ".local", "share"),
    "citecue",
  );
}

interface Files {
  "server.json": Address;
  "launch.json": { command?: string[] };
  "settings.json": { library?: string | null };
}

/** Null if it is missing or damaged: the backend writes each of them anew, or says what is wrong. */
export async function readHomeFile<Name extends keyof Files>(name: Name): Promise<Files[Name] | null> {
  try {
    return (await IOUtils.readJSON(PathUtils.join(homeFolder(), name))) as Files[Name];
  } catch {
    return null;
  }
}

/** Whether the backend's library is this Zotero's, by its folder or through one of its APIs. */
export function isThisLibrary(library: string): boolean {
  const folder = Zotero.File.pathToFile(Zotero.DataDirectory.dir);
  folder.normalize();
  const names = [folder.path, PathUtils.join(folder.path, "zotero.sqlite"), "zotero:local", "zotero:web"];
  return names.some((name) => name.toLowerCase() === library.toLowerCase());
}

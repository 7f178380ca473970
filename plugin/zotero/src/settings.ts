import type { Lifetime } from "./lifetime";

/** The defaults of these settings are in addon/prefs.js. */
interface Settings {
  startBackend: boolean;
  home: string;
  suggestInNotes: boolean;
  suggestions: number;
  /** This names the parts of the item pane that are folded, with commas between. */
  folded: string;
}

const BRANCH = "extensions.citecue.";

export function setting<Name extends keyof Settings>(name: Name): Settings[Name] {
  return Zotero.Prefs.get(BRANCH + name, true) as Settings[Name];
}

export function changeSetting<Name extends keyof Settings>(name: Name, value: Settings[Name]): void {
  Zotero.Prefs.set(BRANCH + name, value, true);
}

export function onSetting(name: keyof Settings, lifetime: Lifetime, handler: () => void): void {
  const observer = Zotero.Prefs.registerObserver(BRANCH + name, handler, true);
  lifetime.defer(() => Zotero.Prefs.unregisterObserver(observer));
}

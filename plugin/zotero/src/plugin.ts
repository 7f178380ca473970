import type { Backend } from "./backend/monitor";
import type { Lifetime } from "./lifetime";

/** What each feature is given. */
export interface Plugin {
  id: string;
  icon: string;
  backend: Backend;
  /** Ends when the plugin is disabled. Zotero itself removes what was registered under `id`. */
  lifetime: Lifetime;
}

// Declares what the language server, the extension and the panel's page tell each other.

import type { Verdict } from "../../shared/generated/api";

export interface Quote {
  source: string;
  text: string;
  /** This is the text in three parts, whose middle is the citation mark that means the work. */
  marked?: [string, string, string] | null;
}

export interface Card {
  id: string;
  title: string;
  byline: string;
  /** This says what the first quote does for the claim. A search's result has none. */
  verdict: Verdict | null;
  quotes: Quote[];
}

/** This is a work that the library lacks. It has no id, so it cannot be cited. */
export interface MissingCard {
  title: string;
  byline: string;
  reference: string;
  doi: string | null;
  quotes: Quote[];
}

/** This is the reply to `citecue.suggest`, `citecue.secondLook` and `citecue.search`, worded for the user. */
export interface Listing {
  heading: string;
  notices: string[];
  cards: Card[];
  missing: MissingCard[];
  /** If this is true, a second look may change the list. */
  provisional: boolean;
}

export const EMPTY: Listing = { heading: "", notices: [], cards: [], missing: [], provisional: false };

export interface Status {
  state: "stopped" | "starting" | "indexing" | "ready" | "error";
  message: string;
}

export type FromPage =
  | { kind: "search"; query: string; moves: string[] }
  | { kind: "cite"; id: string }
  | { kind: "copy"; reference: string }
  | { kind: "reach" }
  | { kind: "hold"; hasFocus: boolean };
export type ToPage =
  | { kind: "show"; listing: Listing }
  | { kind: "dim"; isBehind: boolean }
  | { kind: "refuse"; reason: string }
  | { kind: "focus" };

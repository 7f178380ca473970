// The backend's requests and replies, as far as the plugin uses them. docs/openapi.yaml has them all.

export const MOVES = ["background", "objective", "method", "result", "conclusion", "other"] as const;
export type Move = (typeof MOVES)[number];

export interface Item {
  id: string;
  title: string;
  authors: string[];
  year: number | null;
  distinction: string;
  retracted: boolean;
  csl: Record<string, unknown>;
}

export interface Sentence {
  text: string;
  move: Move | null;
  corrected?: boolean;
  coresc?: string | null;
}

export interface Quote extends Sentence {
  kind?: "abstract" | "title" | "body" | "note" | "highlight" | "citation" | "manuscript";
  source?: string;
  page?: number | null;
  link?: string | null;
  /** The text in three parts, whose middle is the citation mark that means the work. */
  marked?: [string, string, string] | null;
  verbatim?: boolean;
}

export interface Paper extends Item {
  sentences: Quote[];
}

export interface Match extends Paper {
  close: boolean;
}

export interface FullPaper extends Paper {
  abstract_from_pdf: boolean;
  cites: Paper[];
  cited_by: Paper[];
}

export interface Suggestion extends Item {
  confidence: number | null;
  evidence: Quote[];
}

export interface Proposal {
  collection: string;
  path: string;
  confidence: number;
  resembles: Item[];
}

export interface Progress {
  stage: string;
  done: number;
  total: number | null;
  seconds_left: number | null;
}

export interface Status {
  state: "indexing" | "ready" | "error";
  paused: boolean;
  library: string | null;
  edition: string;
  progress: Progress | null;
  error: { message: string } | null;
  notices?: string[];
}

export interface Replies {
  status: Status;
  sync: Status;
  pause: Status;
  suggest: { suggestions: Suggestion[]; nothing_fits: boolean; notices: string[] };
  search: { results: Match[]; notices: string[] };
  similar: { results: (Item & { evidence?: Quote[] })[]; nothing_fits?: boolean };
  file: { results: { proposals: Proposal[] }[] };
  abstracts: { abstracts: Record<string, Sentence[]> };
  corrections: FullPaper;
  [item: `items/${string}`]: FullPaper;
}

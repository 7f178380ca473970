// Asks the backend what could be cited at a place in a note.

import type { MissingWork, Quote, Suggestion } from "../../../shared/generated/api";
import type { Backend } from "../backend/monitor";
import type { NoteEditor } from "../internals";
import { libraryName, type WithItem, withZoteroItems } from "../library";
import { setting } from "../settings";

const MOST = 9; // There is one for each digit.

/** This is the place in the note that the backend is asked about. */
export interface Question {
  place: string;
  /** This is null where nothing can be cited. */
  draft: { before: string; after: string } | null;
}

export interface Answer {
  suggestions: WithItem<Suggestion>[];
  missing: MissingWork[];
  place: string;
  /** This is the id of a message, or "". */
  heading: string;
  notices: string[];
  /** A second look is due for a provisional answer, and has given a second one. */
  stage: "provisional" | "second" | "only";
}

export async function answerTo(
  { place, draft }: Question,
  editor: NoteEditor,
  backend: Backend,
  isSecondLook: boolean,
): Promise<Answer> {
  if (!draft) return { suggestions: [], missing: [], place, heading: "note-hint", notices: [], stage: "only" };
  // The other members of a group could not follow a citation of anything outside it.
  const library = libraryName(editor.note.libraryID);
  const filter = { libraries: library === "user" ? [] : [library] };
  const limit = Math.min(Math.max(setting("suggestions"), 1), MOST);
  const written = editor.view.dom.textContent;
  const reply = await backend.call("suggest", { ...draft, format: "plain", limit, filter, second_look: isSecondLook });
  const suggestions = await withZoteroItems(reply.suggestions.map((work) => withoutOwnQuotes(work, written)));
  const doubt = !suggestions.length ? "note-none" : reply.nothing_fits ? "nothing-fits" : "";
  const heading = doubt && backend.isBehind ? "still-reading" : doubt;
  const stage = isSecondLook ? "second" : reply.provisional ? "provisional" : "only";
  return { suggestions, missing: reply.missing, place, heading, notices: reply.notices, stage };
}

/** A saved note is indexed, but its own sentences are no evidence for themselves. A verdict goes with its quote. */
function withoutOwnQuotes(work: Suggestion, written: string): Suggestion {
  const isOwn = ({ kind, text }: Quote) =>
    kind === "note" && text.split("…").every((part) => written.includes(part.trim()));
  const evidence = work.evidence.filter((quote) => !isOwn(quote));
  return { ...work, evidence, verdict: evidence[0] === work.evidence[0] ? work.verdict : "on-topic" };
}

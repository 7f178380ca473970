// Follows the cursor in a note, and inserts live citations there.

import type { Suggestion } from "../../../shared/generated/api";
import { placeOf } from "../../../shared/numbering";
import type { Backend } from "../backend/monitor";
import type { NoteEditor } from "../internals";
import { backendId, type WithItem } from "../library";
import { canCiteAt, citationBeside, draftAround, insertionAt, type Place, paragraphAround, placeOfEdit } from "../note";
import type { Question } from "./note-answer";

/** This says where a citation goes for the question of this name. It holds while punctuation is added, not deleted. */
interface Target {
  question: string;
  place: Place;
  leastSize: number;
}

/** The cursor is at a new place, only its closing punctuation has changed, or nothing has. */
type Change = "place" | "punctuation" | null;

export class NoteCursor {
  /** This is as of the last call of `follow`. */
  question: Question = { place: "", draft: null };
  #seen: { note: unknown; position: number } | null = null;
  #target: Target | null = null;

  constructor(
    private readonly editor: NoteEditor,
    private readonly backend: Backend,
    /** Returns whether the writer has just cited at this place, and may add to that citation. */
    private readonly isHeldAt: (place: string) => boolean,
  ) {}

  /** Reads the note, and returns what has changed since it was last read. */
  follow(): Change {
    const { doc, selection } = this.editor.view.state;
    const cursor = selection.$to;
    if (doc === this.#seen?.note && cursor.pos === this.#seen.position) return null;
    const isFirst = !this.#seen;
    this.#seen = { note: doc, position: cursor.pos };
    const sides = draftAround(doc, cursor.pos, idOfUri);
    const draft = canCiteAt(cursor) && (sides.before + sides.after).trim() ? sides : null;
    const place = draft ? placeOf(draft) : "";
    if (place === this.question.place && !isFirst) return "punctuation";
    this.question = { place, draft };
    return "place";
  }

  /** Asks where a citation at the cursor goes. That is the same for all works, so any one will do. */
  async locate(work: WithItem<Suggestion> | undefined): Promise<void> {
    const { doc, selection } = this.editor.view.state;
    const cursor = selection.$to;
    if (!work || !canCiteAt(cursor)) return;
    const question = placeOf(draftAround(doc, cursor.pos, idOfUri));
    if (this.isHeldAt(question)) return;
    const request = { ...paragraphAround(cursor), items: [work.record.id], join: false };
    const { edit } = await this.backend.call("cite", request);
    if (edit && question === this.question.place)
      this.#target = { question, place: placeOfEdit(cursor.pos, edit), leastSize: doc.nodeSize };
  }

  /** Returns where a citation goes, unless the backend was asked about other words. */
  target(): Place | null {
    const target = this.#target;
    const holds = target?.question === this.question.place && this.editor.view.state.doc.nodeSize >= target.leastSize;
    return holds ? target.place : null;
  }

  isBesideCitation(): boolean {
    const target = this.target();
    return Boolean(target && citationBeside(this.editor.view.state.selection.$to, target));
  }

  /** Cites an item at the target. It returns false if the citation there has that item already. */
  cite(item: ZoteroItem, target: Place): boolean {
    const cited = { uris: [Zotero.URI.getItemURI(item)], itemData: Zotero.Utilities.Item.itemToCSLJSON(item) };
    const insertion = insertionAt(this.editor.view.state.selection.$to, target, cited);
    if (!insertion) return false;
    this.editor.insert(insertion);
    this.follow();
    const written = insertion.from + insertion.lead.length; // The next work joins this one.
    const beside = { from: written, to: written, lead: "", trail: "" };
    this.#target = { question: this.question.place, place: beside, leastSize: 0 };
    return true;
  }
}

function idOfUri(uri: string): string | null {
  try {
    const place = Zotero.URI.getURIItemLibraryKey(uri);
    return place ? backendId(place) : null;
  } catch {
    return null; // A note from elsewhere may cite anything.
  }
}

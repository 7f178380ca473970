// The suggestions for one note, and the insertion of a live citation.

import type { Backend } from "../backend/monitor";
import type { Suggestion } from "../backend/replies";
import { canCiteAt, citationBeside, draftAround, insertionAt } from "../draft";
import type { NoteEditor } from "../internals";
import { backendId, type Found, inLibrary, libraryName } from "../library";
import type { Lifetime } from "../lifetime";
import { onSetting, setting } from "../settings";
import { text } from "../strings";
import { Answers, explained } from "../ui/answers";
import { button, type Content, element, remark } from "../ui/dom";
import { panel } from "../ui/panel";
import { paperCard, paperList } from "../ui/papers";

const QUOTES = 2;
const MOST = 9; // one for each digit
const TYPING_MS = 1_500; // how often to ask while the user types with no pause
const LOADING_MS = 5_000;

interface Offer {
  suggestions: Found<Suggestion>[];
  /** Where the paragraph that they are for starts. */
  paragraph?: number;
  heading: string;
  notices: string[];
}

/** Shared by all notes, so that a user who folds the panel away is left in peace. */
let isFolded = false;

export class NoteSuggestions {
  readonly #document: Document;
  readonly #answers: Answers<Offer>;
  readonly #opened = Date.now();
  #offer: Offer | null = null;
  #seen: { note: unknown; position: number } | null = null;
  #changedAt: number | null = null;
  #isUnsupported = false;

  constructor(
    private readonly editor: NoteEditor,
    private readonly backend: Backend,
    lifetime: Lifetime,
  ) {
    const document = editor.element.ownerDocument;
    this.#document = document;
    this.#answers = new Answers(document, backend, lifetime, {
      delay: 0,
      ask: () => this.#suggest(),
      draw: (offer) => this.#draw(offer),
      onClear: () => (this.#offer = null),
    });
    const fold = button(document, "citecue-fold", () => setFolded(!isFolded), text("note-title"));
    const frame = panel(document, backend, lifetime, { name: "note", header: [fold], body: this.#answers.element });
    const setFolded = (folded: boolean) => {
      isFolded = folded;
      fold.ariaExpanded = String(!folded);
      frame.classList.toggle("citecue-folded", folded);
      this.#answers.clear();
      this.#answers.refresh();
    };
    setFolded(isFolded);
    editor.attach(frame);
    lifetime.listen(editor.element, "keydown", (event: KeyboardEvent) => this.#onKey(event));
    onSetting("suggestions", lifetime, this.#answers.refresh);
  }

  /** Asks again once the text or the cursor has changed and come to rest. */
  look(): void {
    try {
      const { state, composing } = this.editor.view;
      const hasChanged = state.doc !== this.#seen?.note || state.selection.$to.pos !== this.#seen.position;
      this.#seen = { note: state.doc, position: state.selection.$to.pos };
      this.#answers.element.classList.toggle("citecue-stale", this.#isStale());
      if (hasChanged) this.#changedAt ??= Date.now();
      if (composing || this.#changedAt === null || (hasChanged && Date.now() - this.#changedAt < TYPING_MS)) return;
      this.#changedAt = null;
      this.#answers.refresh();
    } catch (error) {
      if (this.#isUnsupported || Date.now() - this.#opened < LOADING_MS) return;
      this.#isUnsupported = true;
      this.#answers.clear(explained(error));
    }
  }

  #isStale(): boolean {
    return (
      this.#offer?.paragraph !== undefined && this.#offer.paragraph !== this.editor.view.state.selection.$to.start()
    );
  }

  async #suggest(): Promise<Offer> {
    const nothing = (heading: string) => ({ suggestions: [], heading, notices: [] });
    if (!this.#seen || this.#answers.element.closest(".citecue-folded")) return nothing("note-hint");
    const { doc, selection } = this.editor.view.state;
    const draft = draftAround(doc, selection.$to.pos, idOfUri);
    if (!canCiteAt(selection.$to) || !(draft.before + draft.after).trim()) return nothing("note-hint");
    const [isCited, paragraph] = [citationBeside(selection.$to) !== undefined, selection.$to.start()];

    // The other members of a group could not follow a citation of anything outside it.
    const library = libraryName(this.editor.note.libraryID);
    const filter = { libraries: library === "user" ? [] : [library] };
    const limit = Math.min(Math.max(setting("suggestions"), 1), MOST);
    const reply = await this.backend.call("suggest", { ...draft, format: "plain", limit, filter });
    // A saved note is indexed, but its own sentences are no evidence for themselves.
    const written = draft.before + draft.after;
    for (const suggestion of reply.suggestions) {
      suggestion.evidence = suggestion.evidence.filter(({ kind, text }) => kind !== "note" || !written.includes(text));
    }
    const suggestions = await inLibrary(reply.suggestions);
    // Zotero loads the fields of a library's items only once that library has been viewed.
    await Zotero.Items.loadDataTypes(suggestions.map(({ item }) => item));
    const poor = isCited ? "note-nothing-else-fits" : "nothing-fits";
    const heading = !suggestions.length ? "note-none" : reply.nothing_fits ? poor : "";
    return { suggestions, paragraph, heading, notices: reply.notices };
  }

  #draw(offer: Offer): Content[] {
    const { suggestions, heading, notices } = offer;
    const document = this.#document;
    this.#offer = offer;
    this.#answers.element.scrollTop = 0;
    const cards = suggestions.map((found, position) => this.#card(found, position));
    return [
      heading && remark(document, text(heading)),
      ...notices.map((notice) => remark(document, notice)),
      paperList(document, cards),
    ];
  }

  #card(found: Found<Suggestion>, position: number): HTMLElement {
    const document = this.#document;
    const { confidence, evidence } = found.record;
    const key = element(document, "kbd", {}, `${Zotero.isMac ? "⌃" : "Alt+"}${position + 1}`);
    const cite = button(document, "citecue-button citecue-cite", () => this.#cite(found.item), text("note-cite"), key);
    cite.addEventListener("mousedown", (event) => event.preventDefault()); // the note keeps the focus
    const chance =
      confidence !== null &&
      element(document, "span", { className: "citecue-confidence" }, `${Math.round(100 * confidence)}%`);
    if (chance) chance.title = text("note-confidence");
    return paperCard(document, found, evidence.slice(0, QUOTES), chance, cite);
  }

  /** Zotero switches tabs with Ctrl and a digit, but with Command on a Mac, where Option types characters. */
  #onKey(event: KeyboardEvent): void {
    const { altKey, ctrlKey, metaKey, shiftKey, code } = event;
    const isOurs = (Zotero.isMac ? ctrlKey && !altKey : altKey && !ctrlKey) && !metaKey && !shiftKey;
    const chosen = isOurs && this.#offer?.suggestions[Number(/^Digit(\d)$/.exec(code)?.[1]) - 1];
    if (!chosen) return;
    event.preventDefault();
    event.stopPropagation();
    if (!event.repeat) this.#cite(chosen.item);
  }

  /** Waits for nothing, or the next keys would land before the citation. */
  #cite(item: ZoteroItem): void {
    try {
      const cursor = this.editor.view.state.selection.$to;
      const cited = { uris: [Zotero.URI.getItemURI(item)], itemData: Zotero.Utilities.Item.itemToCSLJSON(item) };
      const insertion = canCiteAt(cursor) && !this.#isStale() && insertionAt(cursor, cited);
      if (insertion) this.editor.insert(insertion);
      this.editor.focus();
    } catch (error) {
      this.#answers.clear(explained(error));
    }
  }
}

function idOfUri(uri: string): string | null {
  try {
    const place = Zotero.URI.getURIItemLibraryKey(uri);
    return place ? backendId(place) : null;
  } catch {
    return null; // a note from elsewhere may cite anything
  }
}

// Shows the suggestions for one note, and inserts live citations.

import type { Suggestion } from "../../../shared/generated/api";
import { Numbering, type Obstacle, placeOf, SETTLING_MS } from "../../../shared/numbering";
import { SecondLook } from "../../../shared/second-look";
import type { Backend } from "../backend/monitor";
import type { NoteEditor } from "../internals";
import { backendId, isUnchanged, type WithItem } from "../library";
import type { Lifetime } from "../lifetime";
import { canCiteAt, citationBeside, draftAround, insertionAt, type Place, paragraphAround, placeOfEdit } from "../note";
import { onSetting, setting } from "../settings";
import { text } from "../strings";
import { AnswerView, errorMessage } from "../ui/answer-view";
import { button, type Content, element } from "../ui/dom";
import { MissingCards } from "../ui/missing";
import { panel } from "../ui/panel";
import { type Answer, answerTo, type Question } from "./note-answer";
import { missingBox, suggestionList } from "./note-list";

const TYPING_MS = 800; // It asks this often while the user types with no pause.
const LOADING_MS = 5_000;
const REFUSAL_MS = 3_000;

/** This says where a citation goes for the question of this name. It holds while punctuation is added, not deleted. */
interface Target {
  question: string;
  place: Place;
  leastSize: number;
}

/** All notes share this, so that a user who folds the panel away is left in peace. */
let isFolded = false;

export class NoteSuggestions {
  readonly #document: Document;
  readonly #view: AnswerView<Answer>;
  readonly #opened = Date.now();
  readonly #numbering = new Numbering();
  readonly #secondLook = new SecondLook<Answer>();
  readonly #missing: ReturnType<typeof missingBox>;
  readonly #reading: HTMLElement;
  readonly #refusal: HTMLElement;
  readonly #hideRefusalSoon: () => void;
  #answer: Answer | null = null;
  #question: Question = { place: "", draft: null };
  #target: Target | null = null;
  #seen: { note: unknown; position: number } | null = null;
  #changedAt: number | null = null;
  #buttonTops: number[] = [];
  #buttonsMovedAt = Number.NEGATIVE_INFINITY;
  #isUnsupported = false;

  constructor(
    private readonly editor: NoteEditor,
    private readonly backend: Backend,
    private readonly lifetime: Lifetime,
  ) {
    const document = editor.element.ownerDocument;
    this.#document = document;
    this.#view = new AnswerView(document, backend, lifetime, {
      pauseMs: 0,
      ask: () => this.#suggest(),
      draw: (answer) => this.#draw(answer),
      onShown: (answer) => this.#number(answer),
      onClear: () => this.#number(null),
    });
    this.#refusal = element(document, "span", { className: "citecue-refusal", role: "alert" });
    this.#hideRefusalSoon = lifetime.debounce(REFUSAL_MS, () => this.#refusal.replaceChildren());
    const fold = button(document, "citecue-fold", () => setFolded(!isFolded), text("note-title"));
    this.#reading = element(document, "span", { className: "citecue-reading", hidden: true }, text("note-reading"));
    this.#missing = missingBox(document, new MissingCards(document, backend, () => editor.note.libraryID));
    const header = [fold, this.#reading, this.#refusal];
    const [body, below] = [this.#view.element, this.#missing.element];
    const frame = panel(document, backend, lifetime, { name: "note", header, body, below });
    const setFolded = (folded: boolean) => {
      isFolded = folded;
      fold.ariaExpanded = String(!folded);
      frame.classList.toggle("citecue-folded", folded);
      this.#startAgain();
    };
    setFolded(isFolded);
    editor.attach(frame);
    lifetime.listen(editor.element, "keydown", (event: KeyboardEvent) => this.#onKey(event));
    for (const type of ["pointermove", "wheel"]) lifetime.listen(frame, type, () => this.#secondLook.holdStill());
    lifetime.defer(() => this.#secondLook.cancel());
    onSetting("suggestions", lifetime, () => this.#startAgain());
  }

  /** Asks again once the text or the cursor has come to rest, and now and then while it has not. */
  look(): void {
    try {
      const hasMoved = this.#follow();
      this.#showReadiness();
      if (this.editor.view.composing || this.#changedAt === null) return;
      if (hasMoved && Date.now() - this.#changedAt < TYPING_MS) return;
      this.#changedAt = null;
      this.#view.askSoon();
    } catch (error) {
      if (this.#isUnsupported || Date.now() - this.#opened < LOADING_MS) return;
      this.#isUnsupported = true;
      this.#view.clear(errorMessage(error));
    }
  }

  /** Reads the note, and returns whether the cursor is at a new place. */
  #follow(): boolean {
    const { doc, selection } = this.editor.view.state;
    const cursor = selection.$to;
    if (doc === this.#seen?.note && cursor.pos === this.#seen.position) return false;
    const isFirst = !this.#seen;
    this.#seen = { note: doc, position: cursor.pos };
    const sides = draftAround(doc, cursor.pos, idOfUri);
    const draft = canCiteAt(cursor) && (sides.before + sides.after).trim() ? sides : null;
    const place = draft ? placeOf(draft) : "";
    if (place === this.#question.place && !isFirst) {
      // A new full stop keeps the list, but it may end an abbreviation that the citation must follow.
      this.#locate(this.#answer?.suggestions[0]).catch(() => {});
      return false;
    }
    this.#question = { place, draft };
    this.#changedAt ??= Date.now();
    return true;
  }

  #startAgain(): void {
    this.#view.clear();
    this.#view.refresh();
  }

  async #suggest(): Promise<Answer> {
    const question = this.#isFolded() ? { ...this.#question, draft: null } : this.#question;
    if (this.#answer && this.#numbering.isHeldAt(question.place)) return this.#answer;
    const first = await this.#ask(question, false);
    if (first.stage !== "provisional") {
      this.#secondLook.cancel();
      return first;
    }
    this.#lookAgain(question);
    // Each save of the note asks again, and going back to the first answer would shuffle the list twice.
    return this.#answer?.stage === "second" && this.#answer.place === first.place ? this.#answer : first;
  }

  async #ask(question: Question, isSecondLook: boolean): Promise<Answer> {
    const answer = await answerTo(question, this.editor, this.backend, isSecondLook);
    await this.#locate(answer.suggestions[0]);
    const target = answer.heading === "nothing-fits" && this.#place();
    const isCited = target && citationBeside(this.editor.view.state.selection.$to, target);
    return isCited ? { ...answer, heading: "note-nothing-else-fits" } : answer;
  }

  #lookAgain(question: Question): void {
    const { place } = question;
    this.#secondLook.follow({
      claim: place,
      ask: () => this.#ask(question, true),
      isWanted: () => {
        if (this.lifetime.ended) return false;
        this.look(); // The cursor may have moved since the note was last read.
        return place === this.#question.place && place === this.#answer?.place && !this.#numbering.isHeldAt(place);
      },
      isInUse: () => this.#view.element.parentElement?.contains(this.#document.activeElement) === true,
      show: (answer) => this.#view.show(answer),
      fail: (error) => {
        if (this.#answer?.stage !== "provisional") return;
        const notices = [...this.#answer.notices, text("note-unread", { message: errorMessage(error) })];
        this.#view.show({ ...this.#answer, notices, stage: "only" });
      },
    });
  }

  /** Asks where a citation at the cursor goes. That is the same for all works, so any one will do. */
  async #locate(work: WithItem<Suggestion> | undefined): Promise<void> {
    const { doc, selection } = this.editor.view.state;
    const cursor = selection.$to;
    if (!work || !canCiteAt(cursor)) return;
    const question = placeOf(draftAround(doc, cursor.pos, idOfUri));
    if (this.#numbering.isHeldAt(question)) return;
    const request = { ...paragraphAround(cursor), items: [work.record.id], join: false };
    const { edit } = await this.backend.call("cite", request);
    if (edit && question === this.#question.place)
      this.#target = { question, place: placeOfEdit(cursor.pos, edit), leastSize: doc.nodeSize };
  }

  /** Returns where a citation goes, unless the backend was asked about other words. */
  #place(): Place | null {
    const target = this.#target;
    const holds = target?.question === this.#question.place && this.editor.view.state.doc.nodeSize >= target.leastSize;
    return holds ? target.place : null;
  }

  #isFolded(): boolean {
    return this.#view.element.closest(".citecue-folded") !== null;
  }

  #draw(answer: Answer): Content[] {
    if (answer.place !== this.#answer?.place) this.#view.element.scrollTop = 0;
    this.#buttonTops = this.#measureButtons();
    return suggestionList(this.#document, answer, (position) =>
      this.#isStill() ? this.#take(position) : this.#refuse("changed"),
    );
  }

  #measureButtons(): number[] {
    return Array.from(this.#view.element.querySelectorAll(".citecue-cite"), (cite) => cite.getBoundingClientRect().top);
  }

  /** Returns whether a click can be meant. A longer quote moves the buttons below it, even if the order stays. */
  #isStill(): boolean {
    return this.#numbering.isSettled(Date.now()) && Date.now() - this.#buttonsMovedAt >= SETTLING_MS;
  }

  #number(answer: Answer | null): void {
    const tops = this.#buttonTops.splice(0);
    if (this.#measureButtons().some((top, at) => top !== (tops[at] ?? top))) this.#buttonsMovedAt = Date.now();
    if (answer === this.#answer) return;
    this.#answer = answer;
    if (!answer) this.#secondLook.cancel();
    this.#missing.show(answer);
    const works = answer?.suggestions.map(({ record: { id, title, authors, year } }) =>
      [id, title, authors, year].join(),
    );
    this.#numbering.show(answer?.place ?? null, works ?? [], Date.now());
    this.#showReadiness();
  }

  /** Dims what cannot be cited. */
  #showReadiness(): void {
    const { place } = this.#question;
    for (const part of [this.#view.element, this.#missing.element])
      part.classList.toggle("citecue-stale", this.#numbering.isBehind(place));
    this.#reading.hidden = this.#answer?.stage !== "provisional" || this.#numbering.isHeldAt(place);
    const haveMoved = Date.now() - this.#buttonsMovedAt < SETTLING_MS;
    this.#view.element.querySelectorAll(".citecue-cite").forEach((cite, position) => {
      const obstacle = this.#numbering.obstacle(position, place, Date.now());
      const label = text(obstacle === "cited" ? "note-cited" : "note-cite");
      cite.ariaDisabled = String(obstacle !== null || haveMoved);
      if (cite.firstChild && cite.firstChild.nodeValue !== label) cite.firstChild.nodeValue = label;
    });
  }

  /** Cites on Alt and a digit, since Ctrl switches tabs. On a Mac it is Control, as Option types characters. */
  #onKey(event: KeyboardEvent): void {
    const { altKey, ctrlKey, metaKey, shiftKey, code } = event;
    const isOurs = (Zotero.isMac ? ctrlKey && !altKey : altKey && !ctrlKey) && !metaKey && !shiftKey;
    if (isOurs) this.#secondLook.holdStill();
    const number = Number(/^Digit([1-9])$/.exec(code)?.[1]);
    if (!(isOurs && number <= setting("suggestions") && this.#answer) || this.#isFolded()) return;
    event.preventDefault();
    event.stopPropagation();
    if (!event.repeat) this.#take(number - 1);
  }

  /** Cites the work at a position. It waits for nothing, or the next keys would land before the citation. */
  #take(position: number): void {
    try {
      this.#follow();
      const found = this.#answer?.suggestions[position];
      const obstacle = this.#numbering.obstacle(position, this.#question.place, Date.now());
      const target = this.#place();
      if (obstacle || !found) this.#refuse(obstacle ?? "absent");
      else if (!target) this.#refuse("behind");
      else if (isUnchanged(found)) this.#cite(found.item, position, target);
      else {
        this.#refuse("edited");
        this.#startAgain();
      }
      this.#showReadiness();
      this.editor.focus();
    } catch (error) {
      this.#view.clear(errorMessage(error));
    }
  }

  #cite(item: ZoteroItem, position: number, place: Place): void {
    const cited = { uris: [Zotero.URI.getItemURI(item)], itemData: Zotero.Utilities.Item.itemToCSLJSON(item) };
    const insertion = insertionAt(this.editor.view.state.selection.$to, place, cited);
    if (!insertion) {
      this.#refuse("cited");
      return;
    }
    this.editor.insert(insertion);
    this.#refusal.replaceChildren();
    this.#follow();
    this.#numbering.noteCited(position, this.#question.place);
    const written = insertion.from + insertion.lead.length; // The next work joins this one.
    const beside = { from: written, to: written, lead: "", trail: "" };
    this.#target = { question: this.#question.place, place: beside, leastSize: 0 };
    this.#view.refresh(); // An answer that is on its way would renumber the list.
  }

  #refuse(reason: Obstacle | "edited"): void {
    this.#refusal.textContent = text(`note-refused-${reason}`);
    this.#hideRefusalSoon();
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

// Keeps the suggestions for one note current, and lets the writer take one.

import { Numbering, type Obstacle } from "../../../shared/numbering";
import { SecondLook } from "../../../shared/second-look";
import type { Backend } from "../backend/monitor";
import type { NoteEditor } from "../internals";
import { isUnchanged } from "../library";
import type { Lifetime } from "../lifetime";
import { onSetting, setting } from "../settings";
import { text } from "../strings";
import { AnswerView, errorMessage } from "../ui/answer-view";
import { button, type Content, element } from "../ui/dom";
import { MissingCards } from "../ui/missing";
import { onEscape, panel } from "../ui/panel";
import { type Answer, answerTo, type Question } from "./note-answer";
import { CiteButtons } from "./note-buttons";
import { NoteCursor } from "./note-cursor";
import { missingBox, suggestionList } from "./note-list";

const TYPING_MS = 800; // It asks this often while the user types with no pause.
const LOADING_MS = 5_000;
const REFUSAL_MS = 3_000;

/** All notes share this, so that a user who folds the panel away is left in peace. */
let isFolded = false;

export class NoteSuggestions {
  readonly #document: Document;
  readonly #view: AnswerView<Answer>;
  readonly #cursor: NoteCursor;
  readonly #buttons: CiteButtons;
  readonly #opened = Date.now();
  readonly #openCards = new Set<string>();
  readonly #numbering = new Numbering();
  readonly #secondLook = new SecondLook<Answer>();
  readonly #missing: ReturnType<typeof missingBox>;
  readonly #reading: HTMLElement;
  readonly #refusal: HTMLElement;
  readonly #hideRefusalSoon: () => void;
  #answer: Answer | null = null;
  #changedAt: number | null = null;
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
    this.#cursor = new NoteCursor(editor, backend, (place) => this.#numbering.isHeldAt(place));
    this.#buttons = new CiteButtons(this.#view.element, this.#numbering);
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
    lifetime.listen(editor.element, "keydown", (event: KeyboardEvent) => this.#onKey(event, fold));
    onEscape(frame, lifetime, () => editor.focus());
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
    const change = this.#cursor.follow();
    // A new full stop keeps the list, but it may end an abbreviation that the citation must follow.
    if (change === "punctuation") this.#cursor.locate(this.#answer?.suggestions[0]).catch(() => {});
    if (change === "place") this.#changedAt ??= Date.now();
    return change === "place";
  }

  #startAgain(): void {
    this.#view.clear();
    this.#view.refresh();
  }

  async #suggest(): Promise<Answer> {
    const question = this.#isFolded() ? { ...this.#cursor.question, draft: null } : this.#cursor.question;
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
    await this.#cursor.locate(answer.suggestions[0]);
    const isCited = answer.heading === "nothing-fits" && this.#cursor.isBesideCitation();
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
        return (
          place === this.#cursor.question.place && place === this.#answer?.place && !this.#numbering.isHeldAt(place)
        );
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

  #isFolded(): boolean {
    return this.#view.element.closest(".citecue-folded") !== null;
  }

  #draw(answer: Answer): Content[] {
    if (answer.place !== this.#answer?.place) {
      this.#view.element.scrollTop = 0;
      this.#openCards.clear();
    }
    this.#buttons.beforeDrawing();
    return suggestionList(this.#document, this.backend, answer, {
      cite: (position) => (this.#buttons.areStill() ? this.#take(position) : this.#refuse("changed")),
      opened: this.#openCards,
    });
  }

  #number(answer: Answer | null): void {
    this.#buttons.afterDrawing();
    if (answer === this.#answer) return;
    this.#answer = answer;
    if (!answer) this.#secondLook.cancel();
    this.#missing.show(answer);
    const works = answer?.suggestions.map(({ record: { id, title, authors, year, verdict } }) =>
      [id, title, authors, year, verdict === "contradicts"].join(),
    );
    this.#numbering.show(answer?.place ?? null, works ?? [], Date.now());
    this.#showReadiness();
  }

  /** Dims what cannot be cited. */
  #showReadiness(): void {
    const { place } = this.#cursor.question;
    for (const part of [this.#view.element, this.#missing.element])
      part.classList.toggle("citecue-stale", this.#numbering.isBehind(place));
    this.#reading.hidden = this.#answer?.stage !== "provisional" || this.#numbering.isHeldAt(place);
    this.#buttons.showReadiness(place);
  }

  /**
   * Cites on Alt and a digit, since Ctrl switches tabs. On a Mac it is Control, as Option types characters.
   * With 0 the focus goes to the panel's heading, because the editor keeps Tab for itself.
   */
  #onKey(event: KeyboardEvent, heading: HTMLElement): void {
    const { altKey, ctrlKey, metaKey, shiftKey, code } = event;
    const isOurs = (Zotero.isMac ? ctrlKey && !altKey : altKey && !ctrlKey) && !metaKey && !shiftKey;
    if (isOurs) this.#secondLook.holdStill();
    if (isOurs && code === "Digit0") {
      event.preventDefault();
      heading.focus();
    }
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
      const obstacle = this.#numbering.obstacle(position, this.#cursor.question.place, Date.now());
      const target = this.#cursor.target();
      if (obstacle || !found) this.#refuse(obstacle ?? "absent");
      else if (!target) this.#refuse("behind");
      else if (!isUnchanged(found)) {
        this.#refuse("edited");
        this.#startAgain();
      } else if (this.#cursor.cite(found.item, target)) this.#keepNumbers(position);
      else this.#refuse("cited");
      this.#showReadiness();
      this.editor.focus();
    } catch (error) {
      this.#view.clear(errorMessage(error));
    }
  }

  #keepNumbers(citedPosition: number): void {
    this.#refusal.replaceChildren();
    this.#numbering.noteCited(citedPosition, this.#cursor.question.place);
    this.#view.refresh(); // An answer that is on its way would renumber the list.
  }

  #refuse(reason: Obstacle | "edited"): void {
    this.#refusal.textContent = text(`note-refused-${reason}`);
    this.#hideRefusalSoon();
  }
}

// Shows the answer to a question, and keeps it current.

import { Refused, Unreachable } from "../../../shared/client";
import type { Backend } from "../backend/monitor";
import { Unsupported } from "../internals";
import type { Lifetime } from "../lifetime";
import { text } from "../strings";
import { type Content, element, fill, fillKeepingFocus, remark } from "./dom";

interface Question<Answer> {
  /** The question is asked once the user has paused for this long. */
  pauseMs: number;
  ask(): Promise<Answer>;
  draw(answer: Answer): Content[];
  /** This is called after each answer, even one that looked like the last and was not drawn again. */
  onShown?(answer: Answer): void;
  /** This is called when an answer is taken away with no new one. */
  onClear?(): void;
}

export class AnswerView<Answer> {
  readonly element: HTMLElement;
  /** Asks again, but still shows an answer that is on its way. */
  readonly askSoon: () => void;
  #changes = 0;
  #drawn: string | null = null;
  #isPressed = false;
  #heldBack: { answer: Answer } | null = null;

  constructor(
    document: Document,
    private readonly backend: Backend,
    private readonly lifetime: Lifetime,
    private readonly question: Question<Answer>,
  ) {
    this.element = element(document, "div", { className: "citecue-answers" });
    this.askSoon = lifetime.debounce(question.pauseMs, () => this.#ask());
    backend.onOutdated(lifetime, this.askSoon);
    this.#holdBackWhilePressed();
  }

  /** Asks again because the question has changed, and drops an answer that is on its way. */
  readonly refresh = (): void => {
    this.#changes++;
    this.#heldBack = null;
    this.askSoon();
  };

  clear(reason = ""): void {
    this.#drawn = this.#heldBack = null;
    this.question.onClear?.();
    fill(this.element, reason && remark(this.element.ownerDocument, reason));
  }

  /** Shows an answer. Drawing the same again would cost the user their focus and their selection, so it does not. */
  show(answer: Answer): void {
    this.#heldBack = this.#isPressed ? { answer } : null;
    if (this.#heldBack) return;
    const drawn = JSON.stringify(answer, (name, value) => (name === "item" ? undefined : value));
    if (drawn !== this.#drawn) fillKeepingFocus(this.element, ...this.question.draw(answer));
    this.#drawn = drawn;
    this.question.onShown?.(answer);
  }

  /** A click is lost if its button is drawn anew between the press and the release, so no answer is shown then. */
  #holdBackWhilePressed(): void {
    const release = this.lifetime.debounce(0, () => {
      this.#isPressed = false;
      if (this.#heldBack) this.show(this.#heldBack.answer);
    });
    this.element.addEventListener("pointerdown", ({ button }) => {
      this.#isPressed = button === 0;
    });
    for (const type of ["pointerup", "pointercancel", "pointerleave"]) this.element.addEventListener(type, release);
  }

  async #ask(): Promise<void> {
    if (this.backend.health.state !== "running") return this.clear();
    const changes = this.#changes;
    const isWanted = () => changes === this.#changes && !this.lifetime.ended;
    try {
      const answer = await this.question.ask();
      if (isWanted()) this.show(answer);
    } catch (error) {
      if (isWanted()) this.clear(errorMessage(error));
    }
  }
}

/** Returns what to tell the user about an error, and logs one that was not expected. */
export function errorMessage(error: unknown): string {
  if (error instanceof Unreachable) return text("fault-unreachable");
  if (error instanceof Unsupported) return text("fault-unsupported", { api: error.message });
  if (error instanceof Refused) return error.code === "not_found" ? text("fault-not-indexed") : error.message;
  Zotero.logError(error);
  return text("fault-unexpected", { message: String(error) });
}

// Follows a provisional list of suggestions with the server's second look, once the writer pauses.

import { debounce } from "./debounce";

export const PAUSE_MS = 700;
/** A list stays as it is for this long after the writer has reached for it. */
export const REACH_MS = 1000;
const RETRY_MS = 100;

export interface Look<Answer> {
  /** This names what is asked about. A look that is under way goes on when the same is asked about again. */
  claim?: string;
  /** Asks the first answer's question again, with `second_look`. */
  ask(): Promise<Answer>;
  /** Returns whether the cursor is still where the question was asked, and nothing has been cited from the list. */
  isWanted(): boolean;
  /** Returns whether a new list must wait, such as while the old one has the keyboard's focus. */
  isInUse?(): boolean;
  /** Replaces the first answer. Pass the new order to `Numbering`, which refuses a number that has just changed. */
  show(answer: Answer): void;
  /** This is called instead of `show` if there is no second answer. The first one is still good. */
  fail(error: unknown): void;
}

/** This asks one question at a time, apart from the first answers, so a slow look never holds those up. */
export class SecondLook<Answer> {
  #look: Look<Answer> | null = null;
  #reachedAt = Number.NEGATIVE_INFINITY;
  readonly #askSoon = debounce(() => this.#ask(), PAUSE_MS);

  /** Call this with each first answer that is `provisional`. It drops a look at any other claim. */
  follow(look: Look<Answer>): void {
    if (look.claim !== undefined && look.claim === this.#look?.claim) return;
    this.#look = look;
    this.#askSoon();
  }

  /** Call this with any other answer, and when the list goes away. */
  cancel(): void {
    this.#look = null;
    this.#askSoon.cancel();
  }

  /** Call this when the writer reaches for the list, by the pointer or by the shortcuts' modifier key. */
  holdStill(): void {
    this.#reachedAt = Date.now();
  }

  async #ask(): Promise<void> {
    const look = this.#look;
    if (!look) return;
    const isWanted = () => look === this.#look && look.isWanted();
    const mustWait = () => Date.now() - this.#reachedAt < REACH_MS || look.isInUse?.();
    try {
      if (!isWanted()) return;
      const answer = await look.ask();
      while (isWanted() && mustWait()) await new Promise((resume) => setTimeout(resume, RETRY_MS));
      if (isWanted()) look.show(answer);
    } catch (error) {
      if (isWanted()) look.fail(error);
    } finally {
      if (look === this.#look) this.#look = null;
    }
  }
}

// Watches the Cite buttons of a note's list, so that a click takes only the work that the writer aimed at.

import { type Numbering, SETTLING_MS } from "../../../shared/numbering";
import { text } from "../strings";

export class CiteButtons {
  #tops: number[] = [];
  #movedAt = Number.NEGATIVE_INFINITY;

  constructor(
    private readonly list: HTMLElement,
    private readonly numbering: Numbering,
  ) {}

  beforeDrawing(): void {
    this.#tops = this.#measure();
  }

  /** Notes whether any button has moved. A longer quote moves those below it, even if the order stays. */
  afterDrawing(): void {
    const tops = this.#tops.splice(0);
    if (this.#measure().some((top, at) => top !== (tops[at] ?? top))) this.#movedAt = Date.now();
  }

  /** Returns whether a click can be meant. */
  areStill(): boolean {
    return this.numbering.isSettled(Date.now()) && !this.#haveMoved();
  }

  /** Dims the buttons that would cite nothing at this place, and marks those that have cited. */
  showReadiness(place: string): void {
    this.#all().forEach((cite, position) => {
      const obstacle = this.numbering.obstacle(position, place, Date.now());
      const label = text(obstacle === "cited" ? "note-cited" : "note-cite");
      cite.ariaDisabled = String(obstacle !== null || this.#haveMoved());
      if (cite.firstChild && cite.firstChild.nodeValue !== label) cite.firstChild.nodeValue = label;
    });
  }

  #haveMoved(): boolean {
    return Date.now() - this.#movedAt < SETTLING_MS;
  }

  #all(): Element[] {
    return Array.from(this.list.querySelectorAll(".citecue-cite"));
  }

  #measure(): number[] {
    return this.#all().map((cite) => cite.getBoundingClientRect().top);
  }
}

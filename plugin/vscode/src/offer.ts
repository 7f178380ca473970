// Remembers the cards on show, and decides whether the writer can have meant the one that they took.

import { Numbering, SETTLING_MS } from "../../shared/numbering";
import type { Card, Listing } from "./messages";

export class Offer {
  private readonly numbering = new Numbering();
  private cards: Card[] = [];
  private layout = "";
  private movedAt = Number.NEGATIVE_INFINITY;

  /** Records the list. `place` names what it answers: a cursor in one version of a document, or a search. */
  show(place: string, { cards, heading, notices, missing }: Listing): void {
    this.cards = cards;
    // A byline has the confidence in it, which moves with every word.
    const works = cards.map(({ id, title, verdict }) => `${id} ${title} ${verdict === "contradicts"}`);
    this.numbering.show(place, works, Date.now());
    // A longer quote, or a work that the library lacks, can push another card's button under the pointer.
    const layout = JSON.stringify([heading, notices, missing, works, cards.map(({ quotes }) => quotes)]);
    if (layout !== this.layout) this.movedAt = Date.now();
    this.layout = layout;
  }

  isBehind(place: string): boolean {
    return this.numbering.isBehind(place);
  }

  /** Takes a card and returns null, or returns why it cannot be cited. A double click does not take it twice. */
  take(id: string, place: string, by: "key" | "pointer"): string | null {
    const position = this.cards.findIndex((card) => card.id === id);
    const obstacle = this.numbering.obstacle(position, place, Date.now());
    if (obstacle === "behind") return "Not cited: the list is still catching up.";
    if (obstacle === "cited") return "That work has just been cited.";
    if (obstacle || (by === "pointer" && Date.now() - this.movedAt < SETTLING_MS))
      return "Not cited: the list has just changed.";
    this.numbering.noteCited(position, place);
    return null;
  }
}

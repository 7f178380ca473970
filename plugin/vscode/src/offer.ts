// The cards on show, and whether the writer can have meant the one that they took.

import { Numbering } from "../../shared/numbering";
import type { Card } from "./messages";

export class Offer {
  private readonly numbering = new Numbering();
  private cards: Card[] = [];

  /** `place` names what the cards answer: a cursor in one version of a document, or a search. */
  show(place: string, cards: Card[]): void {
    this.cards = cards;
    // A byline has the confidence in it, which moves with every word.
    const works = cards.map(({ id, title }) => `${id} ${title}`);
    this.numbering.show(place, works, Date.now());
  }

  isBehind(place: string): boolean {
    return this.numbering.isBehind(place);
  }

  /** Why the card cannot be cited, or else null. It is not given twice, as a double click would ask. */
  take(id: string, place: string, by: "key" | "pointer"): string | null {
    const position = this.cards.findIndex((card) => card.id === id);
    const obstacle = this.numbering.obstacle(position, place, Date.now());
    if (obstacle === "behind") return "Not cited: the list is still catching up.";
    if (obstacle === "cited") return "That work has just been cited.";
    if (obstacle || (by === "pointer" && !this.numbering.isStill(Date.now())))
      return "Not cited: the list has just changed.";
    this.numbering.noteCited(position, place);
    return null;
  }
}

// Which of a list's numbers may be cited now: only one that the writer has had time to see, for the words at the cursor.

/** A key press that comes sooner than this after a change was meant for what stood there before. */
export const SETTLING_MS = 600;

const CLOSING = /(?<![ \u00a0.,;:!?…。，、；：！？])[ \u00a0.,;:!?…。，、；：！？]+$/;

export type Obstacle = "behind" | "absent" | "changed" | "cited";

/** Names what a list is for. Closing a sentence makes no new place, so a full stop moves nothing. */
export function placeOf({ before, after }: { before: string; after: string }): string {
  return `${before.replace(CLOSING, "")}\0${after}`;
}

export class Numbering {
  #place: string | null = null;
  #entries: { work: string; since: number; isCited: boolean }[] = [];

  show(place: string | null, works: string[], now: number): void {
    this.#place = place;
    this.#entries = works.map((work, position) => {
      const earlier = this.#entries[position];
      return { work, since: earlier?.work === work ? earlier.since : now, isCited: false };
    });
  }

  /** The citation has changed the text, but the list stays, so that the next number means what it did. */
  noteCited(position: number, placeAfter: string): void {
    this.#place = placeAfter;
    const entry = this.#entries[position];
    if (entry) entry.isCited = true;
  }

  /** Whether the list must not be replaced, as the writer may take more from it. */
  isHeldAt(place: string): boolean {
    return place === this.#place && this.#entries.some(({ isCited }) => isCited);
  }

  isBehind(place: string): boolean {
    return this.#place !== null && place !== this.#place;
  }

  /** A change to any entry can move another one under the pointer. */
  isStill(now: number): boolean {
    return this.#entries.every(({ since }) => now - since >= SETTLING_MS);
  }

  obstacle(position: number, place: string, now: number): Obstacle | null {
    const entry = this.#entries[position];
    if (place !== this.#place) return "behind";
    if (!entry) return "absent";
    if (now - entry.since < SETTLING_MS) return "changed";
    return entry.isCited ? "cited" : null;
  }
}

// Keeps sentences by move for the item list, which wants each cell at once and cannot wait for the backend.

import type { Move, Sentence } from "../../shared/generated/api";

const BATCH = 250; // This many can be parsed between two frames.
// A cell shows only its first words, so it leaves out those that any paper may begin with.
const FRAME = "(?:in (?:this|the present) (?:paper|study|work|article)|here),? ";
const FINDING = "(?:we|(?:our |the )?(?:experimental )?results) (?:show(?:ed)?|f(?:i|ou)nd|demonstrated?) that ";
const OPENING = new RegExp(`^(?:(?:${FRAME})?${FINDING}|${FRAME}(?=we ))`, "i");

type Cells = Partial<Record<Move, string>>;

export class AbstractCache {
  readonly #cells = new Map<string, Cells>();
  readonly #asked = new Set<string>();
  readonly #wanted = new Set<string>();

  constructor(
    private readonly moves: Move[],
    private readonly fetch: (ids: string[]) => Promise<Record<string, Sentence[]>>,
  ) {}

  get hasRequests(): boolean {
    return this.#wanted.size > 0;
  }

  /** Returns what is known now, which may be nothing or out of date, and notes that the item is wanted. */
  cell(id: string, move: Move): string {
    this.#want(id);
    return this.#cells.get(id)?.[move] ?? "";
  }

  /** Asks ahead for the items that have never been fetched. */
  expect(ids: string[]): void {
    for (const id of ids) if (!this.#cells.has(id)) this.#want(id);
  }

  #want(id: string): void {
    if (!this.#asked.has(id)) this.#wanted.add(id);
    this.#asked.add(id);
  }

  /** Marks all cells as out of date. They keep their text, and only those that are looked at are fetched again. */
  expire(): void {
    this.#asked.clear();
    this.#wanted.clear();
  }

  /** Fetches what has been asked for, and returns whether any cell changed. */
  async fill(): Promise<boolean> {
    const wanted = [...this.#wanted];
    this.#wanted.clear();
    let hasChanged = false;
    for (let start = 0; start < wanted.length; start += BATCH) {
      const ids = wanted.slice(start, start + BATCH);
      const abstracts = await this.fetch(ids);
      for (const id of ids) {
        const cells: Cells = {};
        for (const move of this.moves) {
          const sentences = abstracts[id]?.filter((sentence) => sentence.move === move || sentence.also === move) ?? [];
          cells[move] = sentences
            .map(({ text }) => text)
            .join(" ")
            .replace(OPENING, "…");
          hasChanged ||= cells[move] !== (this.#cells.get(id)?.[move] ?? "");
        }
        this.#cells.set(id, cells);
      }
    }
    return hasChanged;
  }
}

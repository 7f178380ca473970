// Finds a quoted sentence among the characters that Zotero's reader has for a PDF's pages.

const SHORTEST_STRETCH = 12; // Fewer letters than this recur by chance.
const LEAST_SHARE = 0.6;

type Rect = [left: number, bottom: number, right: number, top: number];

export interface PrintedCharacter {
  /** A ligature has several letters here. */
  c: string;
  /** This is as high as the character's line. */
  inlineRect: Rect;
  lineBreakAfter?: boolean;
}

/** This is the form in which the reader takes a stretch of text. */
export interface Position {
  pageIndex: number;
  rects: Rect[];
  nextPageRects?: Rect[];
}

/** Returns where a sentence stands on a page and the next, or null if most of it is not there. */
export function positionOf(
  sentence: string,
  pageIndex: number,
  [page = [], next = []]: PrintedCharacter[][],
): Position | null {
  const characters = [...page, ...next];
  const spelt = characters.map(({ c }) => letters(c));
  const owners = spelt.flatMap((own, at) => Array<number>(own.length).fill(at));
  const marked = new Set<number>();
  for (const [start, end] of stretches(letters(sentence), spelt.join(""))) {
    let last = owners[end - 1] ?? 0;
    while (spelt[last + 1] === "" && !characters[last]?.lineBreakAfter) last++; // Closing punctuation belongs to it.
    for (let at = owners[start] ?? 0; at <= last; at++) marked.add(at);
  }
  const rects = lines(page, (at) => marked.has(at));
  const nextPageRects = lines(next, (at) => marked.has(page.length + at));
  if (!rects.length) return nextPageRects.length ? { pageIndex: pageIndex + 1, rects: nextPageRects } : null;
  return nextPageRects.length ? { pageIndex, rects, nextPageRects } : { pageIndex, rects };
}

/** Two programs that read one PDF differ in spaces, hyphens, accents and ligatures, so only the rest is compared. */
function letters(text: string): string {
  return text
    .normalize("NFKD")
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, "");
}

/** Returns the stretches of the text that spell what is wanted. A footer, a figure or a formula may lie between. */
function stretches(wanted: string, text: string): [start: number, end: number][] {
  const shortest = Math.min(SHORTEST_STRETCH, wanted.length);
  const found: [number, number][] = [];
  for (let done = 0, from = 0; shortest && done + shortest <= wanted.length; ) {
    let [start, length] = [text.indexOf(wanted.slice(done, done + shortest), from), shortest];
    if (start < 0) {
      done++;
      continue;
    }
    for (; done + length < wanted.length; length++) {
      const longer = text.indexOf(wanted.slice(done, done + length + 1), start);
      if (longer < 0) break;
      start = longer;
    }
    from = start + length;
    done += length;
    found.push([start, from]);
  }
  return found.reduce((sum, [start, end]) => sum + end - start, 0) >= LEAST_SHARE * wanted.length ? found : [];
}

/** Returns a rectangle for each run of marked characters within a line. */
function lines(characters: PrintedCharacter[], isMarked: (at: number) => boolean): Rect[] {
  const rects: Rect[] = [];
  characters.forEach(({ inlineRect: [left, bottom, right, top] }, at) => {
    if (!isMarked(at)) return;
    const goesOn = at > 0 && isMarked(at - 1) && !characters[at - 1]?.lineBreakAfter;
    const [l, b, r, t] = (goesOn && rects.pop()) || [left, bottom, right, top];
    rects.push([Math.min(l, left), Math.min(b, bottom), Math.max(r, right), Math.max(t, top)]);
  });
  return rects;
}

// Remembers how far each entry of the browser's history was scrolled, and what had the focus there.

import { twinOf } from "./ui/focus";

const STORED = "citecue-positions";
const MOST_ENTRIES = 200;

/** This gives the top and left offsets of each scrolled element, by its id. */
type Offsets = Record<string, [number, number]>;

const offsets = new Map<string, Offsets>(JSON.parse(sessionStorage.getItem(STORED) ?? "[]"));
const focused = new Map<string, WeakRef<HTMLElement>>();

/** Follows the scrolling of a box, and of everything in it that has an id. */
export class Position {
  private entry = "";
  private scrolled = new Set<Element>();
  /** These offsets are yet to be reached, as the content may still be on its way. */
  private wanted: Offsets | null = null;
  private isDrawn = false;

  constructor(private box: HTMLElement) {
    box.addEventListener("scroll", ({ target }) => this.scrolled.add(target as Element), true);
    for (const type of ["wheel", "keydown", "pointerdown"])
      box.addEventListener(type, () => this.isDrawn && this.stopRestoring(), { passive: true });
    new MutationObserver(() => this.approach()).observe(box, { childList: true, subtree: true });
    addEventListener("pagehide", () => {
      this.note();
      sessionStorage.setItem(STORED, JSON.stringify([...offsets].slice(-MOST_ENTRIES)));
    });
  }

  /** Notes where the present entry stands. It must be called before its content is hidden or replaced. */
  leave() {
    this.note();
    this.entry = "";
    this.stopRestoring();
  }

  private note() {
    if (!this.entry) return;
    for (const one of this.scrolled) if (!one.id || !one.isConnected) this.scrolled.delete(one);
    const shown = [this.box, ...this.scrolled].filter((one) => one.checkVisibility());
    const reached: Offsets = Object.fromEntries(shown.map((one) => [one.id, [one.scrollTop, one.scrollLeft]]));
    offsets.delete(this.entry);
    offsets.set(this.entry, this.wanted ?? reached);
    const active = document.activeElement;
    if (active instanceof HTMLElement && this.box.contains(active)) focused.set(this.entry, new WeakRef(active));
  }

  /** Goes to where an entry was left, or to the top if it is new, once `drawing` has settled. */
  async enter(entry: string, drawing: unknown) {
    const wanted: Offsets = offsets.get(entry) ?? { [this.box.id]: [0, 0] };
    [this.entry, this.wanted, this.isDrawn] = [entry, wanted, false];
    this.scroll(wanted);
    await drawing;
    if (this.wanted !== wanted) return;
    this.isDrawn = true;
    this.approach();
  }

  private stopRestoring() {
    this.wanted = null;
  }

  private approach() {
    if (this.wanted && this.isDrawn && this.scroll(this.wanted)) this.stopRestoring();
  }

  /** Scrolls as far as the content allows, and returns whether that was all the way. */
  private scroll(wanted: Offsets) {
    const reached = Object.entries(wanted).map(([id, [top, left]]) => {
      const one = document.getElementById(id);
      one?.scrollTo(left, top);
      return one && Math.abs(one.scrollTop - top) < 1;
    });
    return reached.every(Boolean);
  }
}

/** Returns what had the focus when an entry was left, if it can still be seen. */
export function lastFocused(entry: string, within: HTMLElement): HTMLElement | undefined {
  const last = focused.get(entry)?.deref();
  return last?.checkVisibility() ? last : last && twinOf(last, within);
}

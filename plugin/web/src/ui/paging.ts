import type { Place } from "../address";

const MOST_SHOWN = 100_000;

/** Returns how much of a long list its address asks for. Back and reload then find the list as long as it was. */
export function shownIn({ params }: Place, atFirst: number): number {
  return Math.min(MOST_SHOWN, Math.max(atFirst, Math.floor(Number(params.get("shown"))) || 0));
}

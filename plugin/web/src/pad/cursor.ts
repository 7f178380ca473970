// Keeps the pad's cursor through a reload. Only its place is stored, and none of the text.

import { area } from "./editor";

const CURSOR_KEY = "citecue-cursor";

export function rememberCursor(draft: string): void {
  const { selectionStart: start, selectionEnd: end, selectionDirection: direction } = area;
  sessionStorage.setItem(CURSOR_KEY, JSON.stringify({ draft, start, end, direction }));
}

export function restoreCursor(draft: string): void {
  const stored = JSON.parse(sessionStorage.getItem(CURSOR_KEY) ?? "null");
  if (stored?.draft === draft) area.setSelectionRange(stored.start, stored.end, stored.direction);
}

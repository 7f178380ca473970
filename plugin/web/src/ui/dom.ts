// Finds the page's elements, and shows messages in them.

import { element } from "../../../shared/element";

export function byId<Kind extends HTMLElement>(id: string, kind: new () => Kind): Kind {
  const found = document.getElementById(id);
  if (!(found instanceof kind)) throw new Error(`The page has no ${kind.name} #${id}`);
  return found;
}

/** Shows each notice, which is a string or an error, as a paragraph. */
export function showNotices(place: HTMLElement, notices: unknown[]): void {
  showOnce(
    place,
    notices.map((notice) => element("p", {}, ...withCode(messageOf(notice)))),
  );
}

/** Shows one message. */
export function showText(place: HTMLElement, message: string): void {
  showOnce(place, withCode(message));
}

/** Returns a message's parts. The server writes for a terminal too, and so puts commands between backticks. */
export function withCode(message: string): (HTMLElement | string)[] {
  return message.split(/`([^`\n]+)`/).map((part, at) => (at % 2 ? element("code", {}, part) : part));
}

/** A screen reader announces each write, so the same words are not written again. */
function showOnce(place: HTMLElement, parts: (HTMLElement | string)[]) {
  const text = parts.map((part) => (typeof part === "string" ? part : part.textContent)).join("");
  if (place.textContent !== text) place.replaceChildren(...parts);
}

export function messageOf(notice: unknown): string {
  return notice instanceof Error ? notice.message : String(notice);
}

/** Returns a count with its noun, such as "1,200 papers". */
export function counted(count: number, noun: string): string {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

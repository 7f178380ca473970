// Builds elements. Strings become text nodes, so nothing from the library is ever parsed as markup.

export type Content = Node | string | null | undefined | false;

export function element<Tag extends keyof HTMLElementTagNameMap>(
  document: Document,
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]>,
  ...contents: Content[]
): HTMLElementTagNameMap[Tag] {
  const made = document.createElementNS("http://www.w3.org/1999/xhtml", tag) as HTMLElementTagNameMap[Tag];
  fill(Object.assign(made, properties), ...contents);
  return made;
}

export function fill(parent: Element, ...contents: Content[]): void {
  parent.replaceChildren(...contents.filter((content): content is Node | string => Boolean(content)));
}

/** Fills an element anew. If the focus was in it, it goes to the control that stands in the same place. */
export function fillKeepingFocus(parent: Element, ...contents: Content[]): void {
  const controls = () => Array.from(parent.querySelectorAll<HTMLElement>("button, input, summary"));
  const place = controls().indexOf(parent.ownerDocument.activeElement as HTMLElement);
  fill(parent, ...contents);
  if (place >= 0) (controls()[place] ?? controls().at(-1))?.focus({ preventScroll: true });
}

/** Returns a part that folds under its heading. */
export function fold(
  document: Document,
  heading: string,
  { isOpen, onToggle }: { isOpen: boolean; onToggle(isOpen: boolean): void },
  ...contents: Content[]
): HTMLElement {
  const summary = element(document, "summary", {}, heading);
  const made = element(document, "details", { className: "citecue-part", open: isOpen }, summary, ...contents);
  // The toggle event would also come for a part that is drawn open.
  summary.addEventListener("click", () => onToggle(!made.open));
  return made;
}

export function button(
  document: Document,
  className: string,
  onClick: (event: MouseEvent) => unknown,
  ...contents: Content[]
) {
  const made = element(document, "button", { className, type: "button" }, ...contents);
  made.addEventListener("click", onClick);
  return made;
}

export function remark(document: Document, text: string): HTMLElement {
  return element(document, "p", { className: "citecue-remark" }, text);
}

/** Returns a native widget, such as a menu or a toolbar button. */
export function widget(document: Document, tag: string, attributes: Record<string, string>, onCommand?: () => unknown) {
  const made = document.createXULElement(tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  if (onCommand) made.addEventListener("command", onCommand);
  return made;
}

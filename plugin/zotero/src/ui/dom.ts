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

// Keeps the keyboard's place when what has the focus is drawn again.

/** Follows the focus in a box. If its holder is removed, the focus goes to its twin, or else to where it stood. */
export function keepFocusIn(box: HTMLElement): void {
  let path: HTMLElement[] = [];
  document.addEventListener("focusin", (event) => {
    const inside = event.composedPath().filter((one) => one instanceof HTMLElement && box.contains(one));
    path = inside as HTMLElement[];
  });
  new MutationObserver(() => {
    const [lost] = path;
    if (!lost || lost.isConnected || document.activeElement !== document.body) return;
    const around = path.find((one) => one.isConnected && one.checkVisibility());
    const heir = (around && twinOf(lost, around)) ?? around;
    if (heir && heir.tabIndex < 0) heir.tabIndex = -1;
    heir?.focus({ preventScroll: true });
  }).observe(box, { childList: true, subtree: true });
}

/** Returns what has taken an element's place, which is known by its id or its `data-focus`. */
export function twinOf({ id, dataset: { focus } }: HTMLElement, within: HTMLElement): HTMLElement | undefined {
  if (!id && !focus) return undefined;
  const selector = id ? `#${CSS.escape(id)}` : `[data-focus="${CSS.escape(focus ?? "")}"]`;
  return [...within.querySelectorAll<HTMLElement>(selector)].find((one) => one.checkVisibility());
}

// Draws the header's links. Each leads back to where its view was left, with the collection that is chosen now.

import { element } from "../../shared/element";
import { addressOf, placeAt, withParams } from "./address";
import { followScope, scopeParams } from "./scope";
import { byId } from "./ui/dom";
import { keepFocusIn } from "./ui/focus";
import type { View } from "./view";

const main = byId("main", HTMLElement);
const links = new Map<View, HTMLAnchorElement>();

/** Gives each view its link and its section, and sets it up. */
export function setUpViews(views: View[]) {
  keepFocusIn(main);
  for (const view of views) {
    const { name, label } = view;
    if (!view.under) {
      const link = element("a", { id: `${name}-link`, href: addressOf(name) }, label);
      links.set(view, link);
      byId(view.isUpkeep ? "upkeep-links" : "work-links", HTMLElement).append(link);
    }
    const section = document.getElementById(name) ?? element("section", { id: name, ariaLabel: label, hidden: true });
    section.tabIndex = -1;
    if (!section.isConnected) main.append(section);
    view.setUp?.(section);
  }
}

/** Makes the header say which view is shown, and for which collection. */
export function markView(shown: View, address: string) {
  followScope(shown.isScoped ? placeAt(address).params : null);
  for (const [view, link] of links) {
    const last = view === shown ? address : link.hash;
    link.href = view.isScoped ? withParams(last, scopeParams()) : last;
    link.ariaCurrent = view.name === (shown.under ?? shown.name) ? "page" : null;
  }
}

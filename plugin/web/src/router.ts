// Shows what the address names, and keeps the browser's history. A paper opens over the view that led to it.

import { addressOf, type Params, type Place, placeAt, withParams } from "./address";
import { lastFocused, Position } from "./position";
import { acceptInvitation } from "./server";
import { byId } from "./ui/dom";
import type { View } from "./view";

/** This is kept with each entry of the history. */
interface Entry {
  key: string;
  /** For a paper, this is the view under it, and how many steps back that is. It is 0 if the paper came first. */
  beneath?: { address: string; key: string; steps: number };
}

interface Parts {
  views: View[];
  /** It is called before a view is drawn. */
  onView(view: View, address: string): void;
  /** It is called with the paper's id and the entry's key, or with no id once no paper is open. */
  onPaper(id: string, entry: string): void;
}

const position = new Position(byId("main", HTMLElement));

let parts: Parts;
let entry: Entry | undefined;
let followed = "";
let shown: { view: View; address: string; key: string } | undefined;
/** The browser takes a moment to go back, and anything that is asked meanwhile waits here. */
let waiting: (() => void)[] | null = null;

export function startRouter(given: Parts) {
  parts = given;
  history.scrollRestoration = "manual";
  addEventListener("popstate", async () => {
    await acceptInvitation();
    const asked = waiting ?? [];
    waiting = null;
    follow();
    for (const step of asked) step();
  });
  follow();
}

/** Returns the place of the view on screen, even if a paper is open over it. */
export function currentPlace(): Place {
  return placeAt(shown?.address ?? location.hash);
}

/** Goes to an address. With `replace`, Back does not return to the present one. */
export function go(address: string, { replace = false } = {}): void {
  if (waiting) return void waiting.push(() => go(address, { replace }));
  history[replace || address === location.hash ? "replaceState" : "pushState"](null, "", address);
  follow();
}

/** Goes to the view's address with other parameters. It opens at the top. */
export function goWith(changes: Params, options: { replace?: boolean } = {}): void {
  go(withParams(shown?.address ?? location.hash, changes), options);
}

/** Writes parameters into the view's address, and neither draws, scrolls nor adds to the history. */
export function noteInAddress(changes: Params): void {
  if (waiting) return void waiting.push(() => noteInAddress(changes));
  if (!shown || entry?.beneath) return;
  shown.address = withParams(shown.address, changes);
  history.replaceState(entry, "", shown.address);
  parts.onView(shown.view, shown.address);
}

/** Draws the view on screen again, where it stands. */
export async function refreshView(): Promise<void> {
  await shown?.view.show(currentPlace());
}

/** Names the browser's tab, and so the entry in its history. */
export function nameTab(...names: (string | null | undefined)[]): void {
  document.title = [...names, "CiteCue"].filter(Boolean).join(" – ");
}

/** Returns to the view under the paper. */
export function leavePaper(): void {
  if (!entry?.beneath || waiting) return;
  const { address, key, steps } = entry.beneath;
  // A browser keeps only so many entries, and does nothing if it is asked to go further back.
  if (steps && steps < history.length) {
    waiting = [];
    history.go(-steps);
  } else {
    history.pushState({ key }, "", address);
    follow();
  }
}

function follow() {
  const place = placeAt(location.hash);
  // The second half of a double click on a title adds no entry, so it must not count as a step.
  const repeated = entry?.beneath && location.hash === followed ? entry : null;
  entry = (history.state as Entry | null) ?? repeated ?? newEntry(place);
  followed = location.hash;
  history.replaceState(entry, "");
  const { address, key } = entry.beneath ?? { address: location.hash, key: entry.key };
  if (!entry.beneath) parts.onPaper("", entry.key);
  if (key !== shown?.key) showView(address, key);
  else nameView();
  if (entry.beneath) parts.onPaper(place.id, entry.key);
}

function nameView() {
  nameTab(currentPlace().params.get("q"), shown?.view.label);
}

function newEntry({ view, id }: Place): Entry {
  const key = crypto.randomUUID();
  if (view !== "paper" || !id) return { key };
  if (!shown) return { key, beneath: { address: addressOf("search"), key: crypto.randomUUID(), steps: 0 } };
  const steps = entry?.beneath ? entry.beneath.steps && entry.beneath.steps + 1 : 1;
  return { key, beneath: { address: shown.address, key: shown.key, steps } };
}

function showView(given: string, key: string) {
  const place = placeAt(given);
  const view = parts.views.find(({ name }) => name === place.view) ?? parts.views[0];
  if (!view) return;
  const isOtherView = view !== shown?.view;
  position.leave();
  if (isOtherView)
    for (const dialog of document.querySelectorAll<HTMLDialogElement>("dialog:not(#paper)")) dialog.close();
  shown = { view, address: view.name === place.view ? given : addressOf(view.name), key };
  for (const { name } of parts.views) byId(name, HTMLElement).hidden = name !== view.name;
  parts.onView(view, shown.address);
  nameView();
  const drawing = position.enter(key, view.show(currentPlace()));
  if (isOtherView) giveFocus(view, key, drawing);
}

/** Focuses the view at once. Its section holds the focus for as long as the right element is not drawn. */
async function giveFocus({ name, focus = name }: View, key: string, drawing: Promise<void>) {
  const section = byId(name, HTMLElement);
  const pass = () => (lastFocused(key, section) ?? document.getElementById(focus))?.focus({ preventScroll: true });
  pass();
  if (!section.contains(document.activeElement)) section.focus({ preventScroll: true });
  await drawing;
  if (document.activeElement === section) pass();
}

// Runs the header's menu that limits the page to a collection or a library. The address holds the choice.

import type { Reply } from "../../shared/client";
import type { Filter } from "../../shared/generated/api";
import { goWith } from "./router";
import { byId } from "./ui/dom";

type Scope = { library: string; collection: string };

const WHOLE: Scope = { library: "", collection: "" };

const menu = byId("collection", HTMLSelectElement);

let chosen = WHOLE;
let choices: (Scope & { name: string })[] = [];

menu.onchange = () => goWith(JSON.parse(menu.value));

export function chosenFilter(): Filter {
  const { library, collection } = chosen;
  return { ...(library && { libraries: [library] }), ...(collection && { collections: [collection] }) };
}

/** Returns the parameters that give another address the same collection. */
export function scopeParams(): Scope {
  return chosen;
}

/** Returns the name of the chosen collection or library, or nothing for the whole library. */
export function chosenName(): string {
  return chosen.library || chosen.collection ? (listed()?.name ?? (chosen.collection || chosen.library)) : "";
}

/** Returns the words for what is searched, to follow "Nothing in". */
export function searchedPart(): string {
  return chosenName() ? `“${chosenName()}”` : "your library";
}

/** Returns the id of the library that is chosen, or that holds the chosen collection. */
export function chosenLibrary(): string {
  return listed()?.library ?? chosen.library;
}

/** Takes the choice from an address. A view that does not heed it gives null, and the choice is kept for the next. */
export function followScope(params: URLSearchParams | null) {
  menu.disabled = !params;
  menu.title = params ? "" : "This view does not depend on the collection.";
  if (params) chosen = { library: params.get("library") ?? "", collection: params.get("collection") ?? "" };
  showChoice();
}

export function showCollections({ collections, libraries }: Reply<"collections">) {
  const hasGroups = Object.keys(libraries).length > 1;
  choices = Object.entries(libraries).flatMap(([library, name]) => [
    ...(hasGroups ? [{ library, collection: "", name }] : []),
    ...collections
      .filter((found) => found.library === library)
      .map(({ key, path }) => ({ library, collection: key, name: hasGroups ? `${name}/${path}` : path })),
  ]);
  showChoice();
}

function listed() {
  return choices.find(
    ({ library, collection }) => collection === chosen.collection && library === (chosen.library || library),
  );
}

function showChoice() {
  // An address may name a collection that has gone. The menu must not then claim the whole library.
  const current = chosenName() ? (listed() ?? { ...chosen, name: chosenName() }) : null;
  const all = [...new Set([{ ...WHOLE, name: "Whole library" }, ...choices, ...(current ? [current] : [])])];
  const options = all.map(({ name, ...scope }) => new Option(name, JSON.stringify(scope)));
  const wording = (list: Iterable<HTMLOptionElement>) => Array.from(list, ({ text, value }) => text + value).join();
  // Replacing the options would close the menu under the user's hand.
  if (wording(options) !== wording(menu.options)) menu.replaceChildren(...options);
  menu.selectedIndex = current ? all.indexOf(current) : 0;
}

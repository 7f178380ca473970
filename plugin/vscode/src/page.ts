// Runs in the panel's page. It builds text nodes only, so that nothing in a library can become markup.

import { debounce } from "../../shared/debounce";
import { capitalised, VERDICTS } from "../../shared/display";
import { element } from "../../shared/element";
import { MOVES } from "../../shared/generated/constants";
import { doiLink, doiOf, MISSING_HEADING } from "../../shared/missing";
import type { Card, FromPage, Listing, MissingCard, Quote, ToPage } from "./messages";

declare function acquireVsCodeApi(): { postMessage(message: FromPage): void };

const MAIN_MOVES = MOVES.filter((move) => move !== "other");
const REFUSAL_MS = 3_000;

const extension = acquireVsCodeApi();
const part = (selector: string) => document.querySelector(selector) as HTMLElement;
const query = part("input") as HTMLInputElement;
const toggles = MAIN_MOVES.map(toggle);
const drawn = new Map<string, string>();
const hideRefusal = debounce(() => part("#refusal").replaceChildren(), REFUSAL_MS);

function toggle(move: string): HTMLElement {
  const button = element("button", { type: "button", ariaPressed: "false" }, capitalised(move));
  button.onclick = () => {
    button.ariaPressed = String(button.ariaPressed === "false");
    search();
  };
  return button;
}

function search(): void {
  const moves = MAIN_MOVES.filter((_, index) => toggles[index]?.ariaPressed === "true");
  extension.postMessage({ kind: "search", query: query.value.trim(), moves });
}

function entry({ id, title, byline, verdict, quotes }: Card): HTMLElement {
  const onclick = () => extension.postMessage({ kind: "cite", id });
  const ariaLabel = `Cite ${title}${verdict === "contradicts" ? `. ${VERDICTS[verdict]}` : ""}`;
  const cite = element("button", { type: "button", ariaLabel, onclick }, "Cite");
  return element(
    "li",
    {},
    element("div", { className: "top" }, element("h3", {}, title), cite),
    element("p", { className: "byline" }, byline),
    verdict ? element("p", { className: `verdict ${verdict}` }, VERDICTS[verdict]) : "",
    ...quotes.map(quoted),
  );
}

/** Returns a work that the library lacks. Only the first is open, so that the library's own stay in sight. */
function missingEntry(work: MissingCard, position: number): HTMLElement {
  const { title, byline, reference, quotes } = work;
  const doi = doiOf(work);
  const onclick = () => extension.postMessage({ kind: "copy", reference });
  return element(
    "details",
    { open: position === 0 },
    element("summary", {}, title, " ", element("span", { className: "byline" }, byline)),
    ...quotes.map(quoted),
    element(
      "p",
      { className: "actions" },
      element("button", { type: "button", className: "secondary", title: reference, onclick }, "Copy Reference"),
      doi ? element("a", { href: doiLink(doi) }, doi) : "",
    ),
  );
}

function quoted({ source, text, marked }: Quote): HTMLElement {
  const words = marked ? [marked[0], element("mark", {}, marked[1]), marked[2]] : [text];
  return element("p", { className: "quote" }, element("span", { className: "source" }, source), ...words);
}

function refuse(reason: string): void {
  part("#refusal").textContent = reason;
  hideRefusal();
}

function receive({ data }: MessageEvent<ToPage>): void {
  if (data.kind === "show") show(data.listing);
  else if (data.kind === "dim") part("main").ariaBusy = String(data.isBehind);
  else if (data.kind === "refuse") refuse(data.reason);
  else query.focus();
}

function show({ heading, notices, cards, missing, provisional }: Listing): void {
  part("#reading").textContent = provisional ? "Reading the papers…" : "";
  part("main > h2").textContent = heading;
  part("#notices").replaceChildren(...notices.map((notice) => element("p", {}, notice)));
  draw("ol", cards, cards.map(entry));
  draw("#missing", missing, missing.length ? [element("h2", {}, MISSING_HEADING), ...missing.map(missingEntry)] : []);
  reportFocus(); // A button that is removed may lose the focus without an event.
}

/** Draws a part only if its data has changed, since drawing takes the keyboard's focus away. */
function draw(selector: string, data: unknown, children: HTMLElement[]): void {
  if (JSON.stringify(data) !== drawn.get(selector)) part(selector).replaceChildren(...children);
  drawn.set(selector, JSON.stringify(data));
}

function reportFocus(): void {
  extension.postMessage({ kind: "hold", hasFocus: document.hasFocus() && part("main").matches(":focus-within") });
}

part("#moves").append(...toggles);
part("form").onsubmit = (event) => event.preventDefault();
query.oninput = search;
part("main").onpointermove = () => extension.postMessage({ kind: "reach" });
for (const event of ["focusin", "focusout", "blur"]) addEventListener(event, reportFocus);
addEventListener("message", receive);
search();

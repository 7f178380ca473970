// Draws one finding of a check: its place, its message, the words that it rests on, and the works that it offers.

import { capitalised, percentage, VERDICTS } from "../../../../shared/display";
import { element } from "../../../../shared/element";
import type { Quote, Remedy, ReportedFinding } from "../../../../shared/generated/api";
import { paperHeading } from "../../ui/paper";
import { quoted } from "../../ui/quotes";

const SEVERITIES = { fault: "Must be mended", note: "Worth a look", guess: "A model's guess" };

/** `onToggle` is called when the user dismisses or restores the finding. */
export function findingCard(finding: ReportedFinding, onToggle: () => void): HTMLElement {
  const { kind, severity, place, message, sentence, quote, remedies, id, dismissed } = finding;
  const heading = element("h3", {}, capitalised(kind.replaceAll("-", " ")));
  const isMark = severity === "guess" && !id; // The writer has left it, so no model has guessed.
  const facts = [...(isMark ? [] : [SEVERITIES[severity]]), place].map((fact) => element("span", {}, fact));
  const toggle = element("button", { className: "insert", type: "button" }, dismissed ? "Restore" : "Dismiss");
  toggle.ariaDescription = `${heading.textContent}, ${place}`;
  toggle.onclick = onToggle;
  const card = element(
    "li",
    { className: "finding" },
    element("div", { className: "top" }, element("div", { className: "byline" }, heading, ...facts), id ? toggle : ""),
    element("p", {}, message),
    sentence ? said("You wrote", element("p", { className: "sentence" }, sentence)) : "",
    quote ? paperSays(kind, quote) : "",
    remedies.length ? said(remedyLead(remedies), element("ul", {}, ...remedies.map(remedy))) : "",
  );
  card.dataset.severity = severity;
  return card;
}

function said(lead: string, words: HTMLElement) {
  return element("div", { className: "said" }, element("span", {}, lead), words);
}

function paperSays(kind: string, quote: Quote) {
  if (quote.kind === "title") return said("Its title", element("p", { className: "sentence" }, quote.text));
  return said(kind === "better-source" ? "Its nearest sentence" : "The paper says", quoted(quote));
}

function remedyLead(remedies: Remedy[]) {
  return remedies.some(({ fits }) => fits === false) ? "Nothing fits. The nearest" : "Consider";
}

function remedy(work: Remedy) {
  // A key that only the bibliography has is no paper of the library, so there is nothing to open.
  if (!work.id) return element("li", {}, element("strong", {}, work.title), ` @${work.citekey}`);
  const confidence = work.confidence === null ? "" : percentage(work.confidence);
  const extras = [
    ...(confidence ? [element("span", { className: "confidence", title: "Confidence" }, confidence)] : []),
    ...(work.verdict === "contradicts" ? [element("mark", {}, VERDICTS.contradicts)] : []),
  ];
  return element("li", {}, paperHeading(work, ...extras), ...work.evidence.map(quoted));
}

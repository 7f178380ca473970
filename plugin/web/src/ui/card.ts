// Draws a suggested work, with its confidence, its evidence and what that does for the claim.

import { percentage, sourceWithPage, VERDICTS } from "../../../shared/display";
import { element } from "../../../shared/element";
import type { Candidate } from "../../../shared/generated/api";
import { paperHeading } from "./paper";
import { correctable } from "./quotes";

const QUOTES = 2;

export function suggestionCard(suggestion: Candidate, citeButton: HTMLElement) {
  const evidence = suggestion.evidence
    .filter(({ kind }) => kind !== "title")
    .slice(0, QUOTES)
    .map((quote) => correctable(quote, suggestion));
  const heading = paperHeading(suggestion, ...confidence(suggestion.confidence));
  return element(
    "li",
    {},
    element("div", { className: "top" }, heading, citeButton),
    verdictLine(suggestion),
    ...evidence,
  );
}

/** Says what the first quote does for the claim, and where that quote is. */
function verdictLine({ verdict, evidence: [quote] }: Candidate) {
  if (!verdict) return "";
  const line = element("p", { className: "verdict" }, element("strong", {}, VERDICTS[verdict]));
  if (quote) line.append(` · ${sourceWithPage(quote)}`);
  line.dataset.verdict = verdict;
  return line;
}

function confidence(chance: number | null) {
  if (chance === null) return [];
  const meter = element("meter", { value: chance, ariaLabel: "Confidence" });
  return [element("span", { className: "confidence", title: "Confidence" }, meter, percentage(chance))];
}

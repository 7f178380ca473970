// Shows the report of a check, with the dismissed findings folded away under the others.

import { element } from "../../../../shared/element";
import type { CheckReport, ReportedFinding } from "../../../../shared/generated/api";
import { counted } from "../../ui/dom";
import { findingCard } from "./finding";

const PAGE = 100;

const standing = element("ol", { id: "findings", className: "cards", ariaLabel: "Findings" });
const more = element("button", { type: "button", hidden: true }, "Show more");
const dismissedCount = element("summary", {});
const dismissed = element("ol", { id: "dismissed", className: "cards", ariaLabel: "Dismissed findings" });
const fold = element("details", { hidden: true }, dismissedCount, dismissed);

export const results = element("div", { className: "check-results" }, standing, more, fold);

let limit = PAGE;

export function showFindings(report: CheckReport | null, onToggle: (finding: ReportedFinding) => void) {
  if (!report) limit = PAGE;
  const all = report?.findings ?? [];
  const [kept, hidden] = [all.filter((one) => !one.dismissed), all.filter((one) => one.dismissed)];
  const cards = (findings: ReportedFinding[]) => findings.map((one) => findingCard(one, () => onToggle(one)));
  const focused = toggles().indexOf(document.activeElement as HTMLElement);
  standing.replaceChildren(...cards(kept.slice(0, limit)));
  dismissed.replaceChildren(...cards(hidden));
  dismissedCount.textContent = counted(hidden.length, "dismissed finding");
  fold.hidden = !hidden.length;
  more.hidden = kept.length <= limit;
  more.onclick = () => {
    limit += PAGE;
    showFindings(report, onToggle);
    const first = standing.children[limit - PAGE] as HTMLElement;
    first.tabIndex = -1;
    first.focus();
  };
  // The keyboard goes on from the finding that has taken the place of the one that went.
  if (report && focused >= 0) (toggles()[focused] ?? toggles().at(-1) ?? dismissedCount).focus();
}

function toggles() {
  return [...results.querySelectorAll<HTMLElement>(".finding > .top > button")].filter((one) => one.checkVisibility());
}

// Turns a listing into the rows of the picker.

import { type QuickInputButton, type QuickPickItem, QuickPickItemKind, ThemeIcon } from "vscode";
import { VERDICTS } from "../../shared/display";
import { doiOf, MISSING_HEADING } from "../../shared/missing";
import type { Card, Listing, MissingCard, Quote } from "./messages";
import { copyReference, openDoi } from "./missing";

export interface Choice extends QuickPickItem {
  /** Only a work that can be cited has one. */
  id?: string;
  isMissing?: boolean;
  buttons?: (QuickInputButton & { press(): void })[];
}

const LEAD = 45; // At most this many characters come before a citation mark, so that it is in sight.

export function choices({ cards, missing, notices }: Listing): Choice[] {
  const rows: Choice[] = [
    ...missing.map(missingRow),
    ...(missing.length ? [{ label: "In your library", kind: QuickPickItemKind.Separator }] : []),
    ...cards.map(workRow),
    ...notices.map((notice) => ({ label: `$(info) ${literal(notice)}` })),
  ];
  return rows.map((row) => ({ ...row, alwaysShow: true })); // The server has narrowed the list already.
}

function workRow({ id, title, byline, verdict, quotes }: Card): Choice {
  const said = verdict ? VERDICTS[verdict] : "";
  // A narrow row is cut at its end, so a warning comes first.
  const label = verdict === "contradicts" ? [`$(warning) ${said}`, literal(byline)] : [literal(byline), said];
  return { id, label: label.filter(Boolean).join(" · "), description: literal(title), detail: detail(quotes) };
}

function missingRow(work: MissingCard): Choice {
  const doi = doiOf(work);
  const button = (icon: string, tooltip: string, press: () => void) => ({
    iconPath: new ThemeIcon(icon),
    tooltip,
    press,
  });
  return {
    isMissing: true,
    label: [`$(circle-slash) ${MISSING_HEADING}`, literal(work.byline)].filter(Boolean).join(" · "),
    description: literal(work.title),
    detail: detail(work.quotes),
    buttons: [
      button("copy", "Copy the reference", () => copyReference(work.reference)),
      ...(doi ? [button("link-external", "Open its DOI", () => openDoi(doi))] : []),
    ],
  };
}

function detail([first]: Quote[]): string | undefined {
  return first && literal(`${first.source}: ${withArrows(first)}`);
}

/** Returns the text so that the picker does not draw "$(name)" as an icon. */
function literal(text: string): string {
  return text.replaceAll("$(", "\\$(");
}

/** Returns a quote with arrows at its citation mark, since a picker's row is one line of plain text. */
function withArrows({ text, marked }: Quote): string {
  if (!marked) return text;
  const [before, mark, after] = marked;
  const lead = before.length > LEAD ? `…${before.slice(-LEAD).replace(/^\S{0,15} /, "")}` : before;
  return `${lead}►${mark}◄${after}`;
}

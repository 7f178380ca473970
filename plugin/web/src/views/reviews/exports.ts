// Exports the rows that are on screen, once their cells are filled.

import type { ExportReviewRequest, WholeReview } from "../../../../shared/generated/api";
import { call } from "../../server";
import { counted, messageOf } from "../../ui/dom";
import { fromBase64, offerFile } from "../../ui/files";
import { button } from "./controls";
import { tell } from "./outcome";
import { filled } from "./reading";

type Format = ExportReviewRequest["format"];

const FILES: [Format, string][] = [
  ["xlsx", "Excel"],
  ["csv", "CSV"],
  ["markdown", "Markdown"],
];

/** `current` gives the table as it is now shown. */
export function exportButtons(current: () => WholeReview | undefined) {
  async function exported(format: Format) {
    const asked = current();
    tell(asked?.pending ? "The export follows when the papers are read." : "");
    await filled();
    const { id = "", rows = [] } = (current()?.id === asked?.id ? current() : asked) ?? {};
    return call("export-review", { review: id, format, rows: rows.map((row) => row.id) });
  }

  async function download(format: Format) {
    const { name, media_type, text = "", content, rows } = await exported(format);
    offerFile(content ? fromBase64(content) : new Blob([text], { type: `${media_type};charset=utf-8` }), name);
    tell(`${name}, with ${counted(rows, "paper")}, is among your downloads.`);
  }

  async function copy() {
    // A browser lets a page write to the clipboard only during the click, so it is given a promise.
    const reply = exported("note");
    const note = reply.then(({ text = "" }) => new Blob([text], { type: "text/html" }));
    await Promise.all([note, navigator.clipboard.write([new ClipboardItem({ "text/html": note })])]);
    tell(["The table is copied. Paste it into a note in Zotero.", ...(await reply).notices].join(" "));
  }

  const fail = (error: unknown) => tell(new Error(`The table could not be exported. ${messageOf(error)}`));
  return [
    ...FILES.map(([format, name]) => button(name, () => download(format).catch(fail), { ariaLabel: `Export ${name}` })),
    button("Copy for a Zotero note", () => copy().catch(fail)),
  ];
}

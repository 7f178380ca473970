// Starts and opens review tables, which the web page shows, and saves one as a note.

import type { CreateReviewRequest } from "../../shared/generated/api";
import type { Backend } from "./backend/monitor";
import type { Lifetime } from "./lifetime";

const READING_SECONDS = 3;

export async function startTable(backend: Backend, papers: CreateReviewRequest): Promise<void> {
  await openTable(backend, (await backend.call("create-review", papers)).id);
}

export async function openTable(backend: Backend, id: string): Promise<void> {
  Zotero.launchURL((await backend.call("invitations", { address: `#/table/${id}` })).url);
}

/**
 * Saves a table as a new note, once its papers are read. It returns null if the lifetime ends before that.
 * The note goes into My Library, since a table may quote what a group's members must not see.
 */
export async function saveAsNote(
  backend: Backend,
  review: string,
  lifetime: Lifetime,
  onProgress: (done: number, total: number) => void,
): Promise<{ note: ZoteroItem; notices: string[] } | null> {
  for (let seconds = 0; ; seconds = READING_SECONDS) {
    const { pending, rows } = await backend.call("review", { review, seconds });
    if (lifetime.ended) return null;
    if (!pending) break;
    onProgress(rows.length - pending, rows.length);
  }
  const { text = "", notices } = await backend.call("export-review", { review, format: "note" });
  const note = new Zotero.Item("note");
  note.libraryID = Zotero.Libraries.userLibraryID;
  note.setNote(text);
  await note.saveTx({ skipSelect: true });
  return { note, notices };
}

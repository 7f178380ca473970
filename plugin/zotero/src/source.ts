// Opens the file that a quote is from, with the sentence highlighted. Nothing is stored in the file or the library.

import { inMainWindow, zoteroItem } from "./library";
import { OpenFile } from "./reader-internals";
import { positionOf } from "./sentence-place";

const FILE_LINK = /^zotero:\/\/open-pdf\/(?:library|groups\/(\d+))\/items\/(\w+)(?:\?page=(\d+))?$/;

export function isFileLink(link: string): boolean {
  return FILE_LINK.test(link);
}

/** Opens a quote's link, and returns false if its attachment has gone. */
export async function openSource(link: string, sentence: string): Promise<boolean> {
  const [, group, key, page] = FILE_LINK.exec(link) ?? [];
  const attachment = await zoteroItem(`${group ? `group-${group}` : "user"}-${key}`);
  if (!attachment) return false;
  const location = page ? { pageIndex: Number(page) - 1 } : undefined;
  // This is a double click on the file, so it follows the user's choice of reader, and fetches a file that is not here.
  await inMainWindow((window) => window.ZoteroPane.viewAttachment(attachment.id, null, false, { location }));

  const file = await OpenFile.of(attachment.id);
  if (file && location) {
    const { pageIndex } = location;
    const pages = [await file.characters(pageIndex), await file.characters(pageIndex + 1)];
    const position = positionOf(sentence, pageIndex, pages);
    if (position) file.highlight(position);
  } else file?.find(longestUncut(sentence));
  return true;
}

function longestUncut(sentence: string): string {
  return sentence
    .split("…")
    .reduce((longest, part) => (part.length > longest.length ? part : longest))
    .trim();
}

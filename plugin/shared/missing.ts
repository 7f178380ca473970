// Words the works that the library lacks. All their fields were read from PDFs, so none of them is trusted.

import { authorYear, type Language } from "./display";
import type { MissingWork } from "./generated/api";

export const MISSING_HEADING = "Not in your library";

// A DOI has no space and no control character.
const DOI = /^10\.\d{4,9}(?:\.\d+)*\/[^\s\p{C}]+$/u;

/** Returns the work's title, or its whole reference if that gave none. */
export function missingTitle({ title, reference }: MissingWork): string {
  return title || reference;
}

/** Returns a short name such as "Lee et al. 2019", or "" if the reference gave neither authors nor a year. */
export function missingByline(work: MissingWork, language?: Language): string {
  return work.authors.length || work.year ? authorYear(work, language) : "";
}

/** Returns the work's DOI, if it has the form of one. */
export function doiOf({ doi }: Pick<MissingWork, "doi">): string | null {
  return doi && DOI.test(doi) ? doi : null;
}

/** Returns the address of a DOI from `doiOf`. It is one segment after the prefix, so no `..`, `?` or `#` can act. */
export function doiLink(doi: string): string {
  return `https://doi.org/${encodeURIComponent(doi).replace("%2F", "/")}`;
}

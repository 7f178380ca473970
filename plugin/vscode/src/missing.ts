// Does what can be done with a work that the library lacks.

import { env, Uri, window } from "vscode";
import { doiLink } from "../../shared/missing";

const MESSAGE_MS = 3_000;

export async function copyReference(reference: string): Promise<void> {
  await env.clipboard.writeText(reference);
  window.setStatusBarMessage("The reference is copied.", MESSAGE_MS);
}

export function openDoi(doi: string): void {
  env.openExternal(Uri.parse(doiLink(doi)));
}

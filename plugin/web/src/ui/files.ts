// Takes files from the user and gives files back. Their bytes go to and from the server in base64.

import { element } from "../../../shared/element";

/** Calls `onFile` with the first of the files that are dropped anywhere on the page, and with them all. */
export function acceptDrops(onFile: (file: File, transfer: DataTransfer) => void) {
  const hasFiles = (event: DragEvent) => event.dataTransfer?.types.includes("Files");
  addEventListener("dragover", (event) => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    document.body.classList.add("dragging");
  });
  addEventListener("dragleave", () => document.body.classList.remove("dragging"));
  addEventListener("drop", (event) => {
    const { dataTransfer } = event;
    const file = dataTransfer?.files[0];
    document.body.classList.remove("dragging");
    if (!file) return;
    event.preventDefault();
    onFile(file, dataTransfer);
  });
}

export async function toBase64(file: File, largestMiB: number): Promise<string> {
  if (file.size > largestMiB * 2 ** 20)
    throw new Error(`${file.name} is over ${largestMiB} MiB, which is the most for this page. Use \`citecue fill\`.`);
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).split(",")[1] ?? "");
    reader.onerror = () => reject(new Error(`${file.name} cannot be read. Is it a folder, or still being saved?`));
    reader.readAsDataURL(file);
  });
}

/** Has the browser save a file among the user's downloads. */
export function offerFile(content: Blob, name: string): void {
  const href = URL.createObjectURL(content);
  element("a", { href, download: name }).click();
  URL.revokeObjectURL(href);
}

export function fromBase64(content: string) {
  const bytes = atob(content);
  return new Blob([new Uint8Array(bytes.length).map((_, at) => bytes.charCodeAt(at))], {
    type: "application/octet-stream",
  });
}

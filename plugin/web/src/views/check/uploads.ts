// Reads the files and folders that the user has chosen or dropped, and tells what it had to leave out.

import type { UploadedFile } from "../../../../shared/generated/api";
import { FORMATS } from "../../../../shared/generated/constants";
import { toBase64 } from "../../ui/files";

export interface Chosen {
  /** This is its path within what was chosen. */
  name: string;
  file: File;
}

const MIB = 2 ** 20;
const LARGEST_MIB = 100;
const LARGEST_OTHER_MIB = 2;
const MOST_FILES = 5000;
const MOST_NAMED = 5;
const MANUSCRIPTS = [...FORMATS.flatMap(({ suffixes }) => suffixes), ".ipynb", ".docx", ".docm", ".odt"];
const BIBLIOGRAPHY = /\.(bib|bibtex|bbl|json|ya?ml|ris|nbib|enw|xml)$/i;
const NOT_TEXT = /^(image|audio|video|font)\/|^application\/(pdf|postscript|(x-)?(g?zip|tar))/;
const NOT_OF_THE_PROJECT = /(^|\/)(\.|~\$|(node_modules|site-packages|renv|_build|_site)\/)/;

export function isManuscript(name: string): boolean {
  return MANUSCRIPTS.some((suffix) => name.toLowerCase().endsWith(suffix));
}

export function chosenIn(input: HTMLInputElement): Chosen[] {
  return Array.from(input.files ?? [], (file) => ({ name: file.webkitRelativePath || file.name, file }));
}

/** Returns the dropped files, with all that are in dropped folders. It must be called during the event. */
export async function dropped(transfer: DataTransfer): Promise<Chosen[]> {
  const entries = Array.from(transfer.items, (item) => item.webkitGetAsEntry()).filter((entry) => entry !== null);
  if (!entries.some((entry) => entry.isDirectory))
    return Array.from(transfer.files, (file) => ({ name: file.name, file }));
  const found: Chosen[] = [];
  for (const entry of entries) {
    if (NOT_OF_THE_PROJECT.test(entry.name + (entry.isDirectory ? "/" : ""))) continue;
    if (entries.length > 4 * MOST_FILES) throw tooMany();
    if (entry.isDirectory) {
      const reader = (entry as FileSystemDirectoryEntry).createReader();
      const next = () => new Promise<FileSystemEntry[]>((resolve, reject) => reader.readEntries(resolve, reject));
      for (let batch = await next(); batch.length; batch = await next()) entries.push(...batch);
    } else {
      const file = await new Promise<File>((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject));
      found.push({ name: entry.fullPath.slice(1), file });
    }
  }
  return found;
}

/** Returns what to send, and notices of what could not be. Pictures and the like are left out without a word. */
export async function read(all: Chosen[]): Promise<{ files: UploadedFile[]; notices: string[] }> {
  const isAlone = all.length === 1;
  const texts = all.filter(({ name, file }) => isAlone || !(NOT_OF_THE_PROJECT.test(name) || NOT_TEXT.test(file.type)));
  const isNeeded = ({ name }: Chosen) => isAlone || isManuscript(name) || BIBLIOGRAPHY.test(name);
  const large = texts.filter((one) => !isNeeded(one) && one.file.size > LARGEST_OTHER_MIB * MIB);
  const wanted = texts.filter((one) => !large.includes(one));
  if (!wanted.length) throw new Error("There is no manuscript in what you chose.");
  if (wanted.length > MOST_FILES) throw tooMany();
  if (wanted.reduce((sum, { file }) => sum + file.size, 0) > LARGEST_MIB * MIB)
    throw new Error(`That is over ${LARGEST_MIB} MiB, which is the most to send. Check it where it lies, below.`);

  const files: UploadedFile[] = [];
  const failed: Chosen[] = [];
  for (const one of wanted) {
    try {
      files.push({ name: one.name, content: await toBase64(one.file, LARGEST_MIB) });
    } catch (error) {
      if (isAlone) throw error;
      failed.push(one);
    }
  }
  const notices = [
    large.length
      ? `These are over ${LARGEST_OTHER_MIB} MiB and are no manuscripts, so were not read: ${named(large)}.`
      : "",
    failed.length ? `The browser could not read these: ${named(failed)}.` : "",
  ];
  return { files, notices: notices.filter(Boolean) };
}

function named(files: Chosen[]) {
  const names = files.slice(0, MOST_NAMED).map(({ name }) => name);
  return names.join(", ") + (files.length > MOST_NAMED ? ` and ${files.length - MOST_NAMED} more` : "");
}

function tooMany() {
  const most = MOST_FILES.toLocaleString("en");
  return new Error(`That is more than ${most} files. Choose the manuscript's own folder, or check it where it lies.`);
}

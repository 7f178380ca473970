// Lists, starts and deletes drafts, and opens and saves them as files.

import { element } from "../../../shared/element";
import type { Draft, WholeDraft } from "../../../shared/generated/api";
import { FORMATS } from "../../../shared/generated/constants";
import { addressOf } from "../address";
import { go } from "../router";
import { scopeParams } from "../scope";
import { call } from "../server";
import { byId, counted, messageOf, showNotices } from "../ui/dom";
import { offerFile, toBase64 } from "../ui/files";
import { area, chosenFormat } from "./editor";
import { currentDraft, discard, showRemark, switchTo } from "./saving";

const LARGEST_MIB = 20; // The longest draft fits in this, at four bytes a character.
const SUFFIXES = FORMATS.flatMap(({ suffixes }) => suffixes);

const dialog = byId("drafts", HTMLDialogElement);
const list = byId("draft-list", HTMLElement);
const notices = byId("drafts-notices", HTMLElement);
const input = byId("draft-file", HTMLInputElement);

export function setUpDrafts() {
  byId("list-drafts", HTMLButtonElement).onclick = async () => {
    await relist([]);
    dialog.showModal();
  };
  byId("close-drafts", HTMLButtonElement).onclick = () => dialog.close();
  byId("new-draft", HTMLButtonElement).onclick = () => open(async () => undefined);
  byId("open-draft", HTMLButtonElement).onclick = () => input.click();
  input.accept = SUFFIXES.join();
  input.onchange = () => {
    if (input.files?.[0]) openFile(input.files[0]);
    input.value = ""; // The same file can then be chosen again, once it is edited.
  };
  byId("save-draft", HTMLButtonElement).onclick = saveFile;
}

export function isDraftFile({ name }: File) {
  return hasSuffix(name, SUFFIXES);
}

function hasSuffix(name: string, suffixes: readonly string[]): boolean {
  return suffixes.some((suffix) => name.toLowerCase().endsWith(suffix));
}

export function openFile(file: File) {
  go(addressOf("write", scopeParams()));
  return open(async () => {
    if (/\.(doc[xm]?|odt|pdf|rtf)$/i.test(file.name))
      throw new Error(`${file.name} is not plain text. For a .docx or .odt, use “Fill a file”.`);
    return call("import-draft", { name: file.name, content: await toBase64(file, LARGEST_MIB) });
  });
}

async function open(find: () => Promise<WholeDraft | undefined>) {
  try {
    await switchTo(await find());
  } catch (error) {
    showRemark(messageOf(error));
  }
  dialog.close();
  area.focus();
}

function saveFile() {
  const { name } = currentDraft();
  const suffixes = FORMATS.find((format) => format.name === chosenFormat())?.suffixes ?? [];
  const stem = name.replace(/\.[^.]*$/, "") || "draft";
  const fitting = hasSuffix(name, suffixes) ? name : stem + suffixes[0];
  offerFile(new Blob([area.value], { type: "application/octet-stream" }), fitting);
}

async function relist(remarks: unknown[]) {
  try {
    const { drafts } = await call("drafts");
    list.replaceChildren(...drafts.map(row));
    showNotices(notices, drafts.length ? remarks : ["There is no draft yet. What you write is saved as you type."]);
  } catch (error) {
    list.replaceChildren();
    showNotices(notices, [error]);
  }
}

function row(draft: Draft) {
  const isOpen = draft.id === currentDraft().id;
  const title = draft.title || "An empty draft";
  const when = new Date(1000 * draft.saved).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
  const facts = [draft.name, when, counted(draft.characters, "character")].filter(Boolean);
  const opener = element("button", { className: "title", type: "button" }, title);
  opener.onclick = () => (isOpen ? dialog.close() : open(() => call(`drafts/${draft.id}`)));
  const byline = element("p", { className: "byline" }, ...facts.map((fact) => element("span", {}, fact)));
  if (isOpen) byline.prepend(element("mark", { className: "chosen" }, "In the pad"));
  const remover = element("button", { className: "insert", type: "button" }, "Delete");
  remover.onclick = () => confirm(`Delete “${title}”? This cannot be undone.`) && remove(draft);
  return element("li", {}, element("div", { className: "top" }, element("div", {}, opener, byline), remover));
}

async function remove({ id, revision }: Draft) {
  try {
    await call("delete-draft", { id, revision });
    if (id === currentDraft().id) discard();
    await relist([]);
  } catch (error) {
    await relist([error]);
  }
  byId("close-drafts", HTMLButtonElement).focus();
}

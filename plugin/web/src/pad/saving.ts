// Saves the draft in the pad as it is typed, and keeps up with other tabs.

import { Refused } from "../../../shared/client";
import { debounce } from "../../../shared/debounce";
import type { WholeDraft } from "../../../shared/generated/api";
import { call, pageSecret } from "../server";
import { byId, messageOf, showNotices } from "../ui/dom";
import { rememberCursor, restoreCursor } from "./cursor";
import { area, chosenFormat, formatMenu } from "./editor";
import { type DraftEdit, forgetUnsaved, importOldDraft, keepUnsaved, recoverUnsaved } from "./unsaved";

const OPEN_DRAFT_KEY = "citecue-open-draft";
const RETRY_MS = 1000;
/** Saves are this far apart, and a second more for each million characters. */
const REST_MS = 100;
const BOTH_KEPT = "This draft was changed in another tab too. Both texts are kept: the other is under Drafts.";

const state = byId("saved", HTMLElement);
const notices = byId("draft-notices", HTMLElement);

let current: DraftEdit;
let savedNumber = 0;
let failure = "";
let isInBrowser = true;
let remark = "";
let onReplaced = () => {};

const saveSoon = debounce(async () => {
  await save();
  await new Promise((resume) => setTimeout(resume, REST_MS + current.text.length / 1000));
}, 0);
const retry = debounce(saveSoon, RETRY_MS);

/** Starts saving. `onOtherText` is called whenever the pad's text is replaced. */
export function setUpSaving(onOtherText: () => void) {
  onReplaced = onOtherText;
  current = newEdit();
  area.addEventListener("input", edited);
  formatMenu.addEventListener("change", () => (current.base || area.value) && edited());
  addEventListener("focus", catchUp);
  document.addEventListener("visibilitychange", () => document.hidden || catchUp());
  addEventListener("pagehide", () => area.readOnly || rememberCursor(current.id));
  addEventListener("beforeunload", (event) => isUnsaved() && event.preventDefault());
}

export function currentDraft(): Readonly<DraftEdit> {
  return current;
}

/** Shows a message under the pad, until another draft is opened. */
export function showRemark(message: string) {
  remark = message;
  showState();
}

/** Opens this tab's draft, or else the latest. The pad takes no text until then, as it could keep none. */
export async function openLastDraft() {
  if (!area.readOnly) return catchUp();
  try {
    await call("drafts"); // This also fetches the secret that recovery needs.
    const leftBehind = await recoverAll();
    const { drafts } = await call("drafts");
    const last = sessionStorage.getItem(OPEN_DRAFT_KEY) ?? "";
    const first = drafts.find(({ id }) => id === (leftBehind.ids.get(last) ?? last)) ?? drafts[0];
    const draft = first && (await call(`drafts/${first.id}`));
    if (!area.readOnly) return;
    show(draft);
    restoreCursor(current.id);
    showRemark(leftBehind.remark);
  } catch (error) {
    if (!pageSecret() || !area.readOnly) return;
    show(undefined);
    showRemark(`Your drafts cannot be opened. ${messageOf(error)}`);
  }
}

/** Saves what the browser holds. A text that cannot be saved stays there, and does not block the other drafts. */
async function recoverAll() {
  try {
    const ids = await recoverUnsaved();
    await importOldDraft();
    return { ids, remark: [...ids].some(([was, is]) => was !== is) ? BOTH_KEPT : "" };
  } catch (error) {
    return { ids: new Map(), remark: `A draft in this browser is not saved yet, and stays there. ${messageOf(error)}` };
  }
}

/** Opens a draft, or a new one if none is given. It rejects if the pad's present text cannot be saved. */
export async function switchTo(draft?: WholeDraft) {
  while (isUnsaved()) {
    await save();
    if (failure) throw new Error(`The draft in the pad is not saved, so it stays open. ${failure}`);
  }
  show(draft);
}

/** Empties the pad, whose draft the user has deleted. */
export function discard() {
  forgetUnsaved(current);
  show(undefined);
}

function newEdit(draft?: WholeDraft): DraftEdit {
  return {
    id: draft?.id ?? crypto.randomUUID(),
    text: draft?.text ?? "",
    format: draft?.format ?? chosenFormat(),
    name: draft?.name ?? "",
    base: draft?.revision ?? "",
    editor: crypto.randomUUID(),
    number: 0,
  };
}

function show(draft: WholeDraft | undefined) {
  [current, savedNumber, failure, remark] = [newEdit(draft), 0, "", ""];
  [area.value, formatMenu.value, area.readOnly] = [current.text, current.format, false];
  sessionStorage.setItem(OPEN_DRAFT_KEY, current.id);
  showState();
  onReplaced();
}

function isUnsaved() {
  return savedNumber < current.number;
}

async function edited() {
  Object.assign(current, { text: area.value, format: chosenFormat(), number: current.number + 1 });
  showState();
  saveSoon();
  isInBrowser = await keepUnsaved(current).then(
    () => true,
    () => false,
  );
}

async function save() {
  if (!isUnsaved()) return;
  const sent = { ...current };
  try {
    const { id, revision } = await call("save-draft", sent);
    if (sent.editor !== current.editor || sent.number <= savedNumber) return;
    if (id !== current.id) remark = BOTH_KEPT;
    [current.id, current.base, savedNumber, failure] = [id, revision, sent.number, ""];
    sessionStorage.setItem(OPEN_DRAFT_KEY, id);
    if (!isUnsaved()) forgetUnsaved(current);
  } catch (error) {
    if (sent.editor !== current.editor || !isUnsaved()) return;
    failure = messageOf(error);
    retry();
  }
  showState();
}

/** Shows what another tab has saved, unless there is anything here to lose. */
async function catchUp() {
  const { id, base, editor, number } = current;
  if (!base || isUnsaved()) return;
  const isDeleted = (error: unknown) => error instanceof Refused && error.code === "not_found";
  const draft = await call(`drafts/${id}`).catch((error) => (isDeleted(error) ? null : undefined));
  if (draft === undefined || editor !== current.editor || number !== current.number) return;
  if (!draft) {
    current.base = "";
    return showRemark("This draft was deleted in another tab. If you edit it, it is saved again.");
  }
  if (draft.revision === base) return;
  const cursor = area.selectionEnd;
  show(draft);
  area.setSelectionRange(cursor, cursor);
}

function showState() {
  const label = failure ? "Not saved" : isUnsaved() ? "Saving…" : current.base ? "Saved" : "";
  const advice = isInBrowser
    ? "This browser keeps your text until CiteCue is back at this address. You can also save it to a file."
    : "This browser has no room for it, so save it to a file before you close the page.";
  state.textContent = label;
  state.classList.toggle("warning", Boolean(failure));
  showNotices(notices, [failure && `${failure} ${advice}`, remark].filter(Boolean));
}

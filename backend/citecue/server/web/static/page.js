// Bundled from plugin/web/src by `npm run build`. Do not edit it.


// plugin/web/src/address.ts
function placeAt(address) {
  const [, view5 = "", id = "", query2 = ""] = /^#?\/?([^/?]*)\/?([^?]*)\??(.*)$/s.exec(address) ?? [];
  return { view: view5, id: decoded(id), params: new URLSearchParams(query2) };
}
function addressOf(view5, params = {}, id = "") {
  const query2 = String(params instanceof URLSearchParams ? params : changed(new URLSearchParams(), params));
  return `#/${view5}${id && `/${encodeURIComponent(id)}`}${query2 && `?${query2}`}`;
}
function withParams(address, changes) {
  const { view: view5, id, params } = placeAt(address);
  return addressOf(view5, changed(params, changes), id);
}
function changed(params, changes) {
  for (const [name, given] of Object.entries(changes)) {
    params.delete(name);
    for (const value of [given].flat()) if (value) params.append(name, value);
  }
  return params;
}
function decoded(text2) {
  try {
    return decodeURIComponent(text2);
  } catch {
    return text2;
  }
}

// plugin/web/src/position.ts
var STORED = "citecue-positions";
var MOST_ENTRIES = 200;
var offsets = new Map(JSON.parse(sessionStorage.getItem(STORED) ?? "[]"));
var focused = /* @__PURE__ */ new Map();
var Position = class {
  constructor(box) {
    this.box = box;
    box.addEventListener("scroll", ({ target }) => this.scrolled.add(target), true);
    for (const type of ["wheel", "keydown", "pointerdown"])
      box.addEventListener(type, () => this.isDrawn && this.stopRestoring(), { passive: true });
    new MutationObserver(() => this.approach()).observe(box, { childList: true, subtree: true });
    addEventListener("pagehide", () => {
      this.leave();
      sessionStorage.setItem(STORED, JSON.stringify([...offsets].slice(-MOST_ENTRIES)));
    });
  }
  box;
  entry = "";
  scrolled = /* @__PURE__ */ new Set();
  /** These offsets are yet to be reached, as the content may still be on its way. */
  wanted = null;
  isDrawn = false;
  /** Notes where the present entry stands. It must be called before its content is hidden or replaced. */
  leave() {
    if (!this.entry) return;
    for (const one of this.scrolled) if (!one.id || !one.isConnected) this.scrolled.delete(one);
    const shown4 = [this.box, ...this.scrolled].filter((one) => one.checkVisibility());
    const reached = Object.fromEntries(shown4.map((one) => [one.id, [one.scrollTop, one.scrollLeft]]));
    offsets.delete(this.entry);
    offsets.set(this.entry, this.wanted ?? reached);
    const active = document.activeElement;
    if (active instanceof HTMLElement && this.box.contains(active)) focused.set(this.entry, new WeakRef(active));
    this.entry = "";
    this.stopRestoring();
  }
  /** Goes to where an entry was left, or to the top if it is new, once `drawing` has settled. */
  async enter(entry2, drawing) {
    const wanted = offsets.get(entry2) ?? { [this.box.id]: [0, 0] };
    [this.entry, this.wanted, this.isDrawn] = [entry2, wanted, false];
    await drawing;
    if (this.wanted !== wanted) return;
    this.isDrawn = true;
    this.approach();
  }
  stopRestoring() {
    this.wanted = null;
  }
  approach() {
    if (!this.wanted || !this.isDrawn) return;
    const reached = Object.entries(this.wanted).map(([id, [top, left]]) => {
      const one = document.getElementById(id);
      one?.scrollTo(left, top);
      return one && Math.abs(one.scrollTop - top) < 1;
    });
    if (reached.every(Boolean)) this.stopRestoring();
  }
};
function lastFocused(entry2) {
  const last = focused.get(entry2)?.deref();
  return last?.checkVisibility() ? last : void 0;
}

// plugin/shared/client.ts
var Unreachable = class extends Error {
  constructor(reason) {
    super(reason);
    this.reason = reason;
  }
  reason;
};
var Refused = class extends Error {
  constructor(message, code) {
    super(message);
    this.code = code;
  }
  code;
};
function createClient(readAddress, { proofMs, replyMs }) {
  return async (route, ...[request2]) => {
    const address = await readAddress();
    if (!address) throw new Unreachable("no-address");
    await within(proofMs, requireProof(address));
    const options = {
      method: request2 ? "POST" : "GET",
      headers: { Authorization: `Bearer ${address.token}`, "Content-Type": "application/json" },
      body: JSON.stringify(request2)
    };
    const { ok, status, reply } = await within(replyMs, exchange(address, `/v1/${route}`, options));
    if (ok && reply) return reply;
    const unreadable = `CiteCue's answer could not be read (status ${status}). Try again.`;
    throw new Refused(reply?.error?.message ?? unreadable, reply?.error?.code);
  };
}
function hexadecimal(bytes) {
  return Array.from(new Uint8Array(bytes), (byte) => byte.toString(16).padStart(2, "0")).join("");
}
async function requireProof(address) {
  const { port, token, pageSecret: pageSecret2 } = address;
  const challenge = hexadecimal(crypto.getRandomValues(new Uint8Array(16)).buffer);
  const { reply } = await exchange(address, `/hello?challenge=${challenge}${pageSecret2 ? "&page" : ""}`);
  const message = `${port}:${challenge}`;
  if (reply?.proof !== await hmac(token, message)) throw new Unreachable("wrong-token");
  if (pageSecret2 && reply.page_proof !== await hmac(pageSecret2, message)) throw new Unreachable("wrong-secret");
}
async function hmac(secret2, message) {
  const utf8 = new TextEncoder();
  const algorithm = { name: "HMAC", hash: "SHA-256" };
  const key2 = await crypto.subtle.importKey("raw", utf8.encode(secret2), algorithm, false, ["sign"]);
  return hexadecimal(await crypto.subtle.sign("HMAC", key2, utf8.encode(message)));
}
async function exchange({ host = "127.0.0.1", port }, path, options = {}) {
  try {
    const url = `http://${host}:${Number(port)}${path}`;
    const response = await fetch(url, { ...options, cache: "no-store", credentials: "omit", redirect: "error" });
    return { ok: response.ok, status: response.status, reply: parsed(await response.text()) };
  } catch {
    throw new Unreachable("no-answer");
  }
}
function parsed(text2) {
  try {
    return JSON.parse(text2);
  } catch {
    return null;
  }
}
function within(limitMs, result) {
  if (limitMs === void 0) return result;
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => reject(new Unreachable("no-answer")), limitMs);
    result.then(resolve, reject).finally(() => clearTimeout(timer));
  });
}

// plugin/web/src/server.ts
var TOKEN_KEY = "citecue-token";
var PROOF_MS = 6e4;
var LOCKED = "This page has no key to the running CiteCue. Run `citecue open` in a terminal.";
var ADVICE = {
  "no-address": LOCKED,
  "no-answer": "CiteCue is not running. Start it with `citecue serve --open`.",
  "wrong-token": LOCKED,
  "wrong-secret": "Another home or another program has this address now. Run `citecue open` for a new page."
};
var secret = "";
var send = createClient(
  async () => {
    const token = localStorage.getItem(TOKEN_KEY);
    return token ? { host: location.hostname, port: Number(location.port || 80), token, pageSecret: secret } : null;
  },
  { proofMs: PROOF_MS }
);
var call = async (route, ...body2) => {
  try {
    secret ||= (await send("page-secret")).secret;
    return await send(route, ...body2);
  } catch (error) {
    throw error instanceof Unreachable ? new Error(ADVICE[error.reason]) : error;
  }
};
function pageSecret() {
  return secret;
}
async function acceptInvitation() {
  const invitation = new URLSearchParams(location.hash.slice(1)).get("invitation");
  if (!invitation) return;
  history.replaceState(null, "", "/");
  const response = await fetch("/session", { method: "POST", headers: { "CiteCue-Invitation": invitation } });
  if (!response.ok) return;
  const { token, address } = await response.json();
  localStorage.setItem(TOKEN_KEY, token);
  if (address) history.replaceState(null, "", address);
}

// plugin/shared/element.ts
function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

// plugin/web/src/ui/dom.ts
function byId(id, kind) {
  const found2 = document.getElementById(id);
  if (!(found2 instanceof kind)) throw new Error(`The page has no ${kind.name} #${id}`);
  return found2;
}
function showNotices(place2, notices10) {
  const messages = notices10.map(messageOf);
  if (place2.textContent !== messages.join("")) place2.replaceChildren(...messages.map((text2) => element("p", {}, text2)));
}
function messageOf(notice) {
  return notice instanceof Error ? notice.message : String(notice);
}
function counted(count2, noun) {
  return `${count2.toLocaleString("en")} ${noun}${count2 === 1 ? "" : "s"}`;
}

// plugin/web/src/router.ts
var position = new Position(byId("main", HTMLElement));
var parts;
var entry;
var shown;
var waiting = null;
function startRouter(given) {
  parts = given;
  history.scrollRestoration = "manual";
  addEventListener("popstate", async () => {
    await acceptInvitation();
    const asked = waiting ?? [];
    waiting = null;
    follow();
    for (const step of asked) step();
  });
  follow();
}
function currentPlace() {
  return placeAt(shown?.address ?? location.hash);
}
function go(address, { replace = false } = {}) {
  if (waiting) return void waiting.push(() => go(address, { replace }));
  history[replace || address === location.hash ? "replaceState" : "pushState"](null, "", address);
  follow();
}
function goWith(changes, options = {}) {
  go(withParams(shown?.address ?? location.hash, changes), options);
}
function refreshView() {
  shown?.view.show(currentPlace());
}
function leavePaper() {
  if (!entry?.beneath || waiting) return;
  const { address, key: key2, steps } = entry.beneath;
  if (steps && steps < history.length) {
    waiting = [];
    history.go(-steps);
  } else {
    history.pushState({ key: key2 }, "", address);
    follow();
  }
}
function follow() {
  const place2 = placeAt(location.hash);
  entry = history.state ?? newEntry(place2);
  history.replaceState(entry, "");
  const { address, key: key2 } = entry.beneath ?? { address: location.hash, key: entry.key };
  if (!entry.beneath) parts.onPaper("", entry.key);
  if (key2 !== shown?.key) showView(address, key2);
  if (entry.beneath) parts.onPaper(place2.id, entry.key);
}
function newEntry({ view: view5, id }) {
  const key2 = crypto.randomUUID();
  if (view5 !== "paper" || !id) return { key: key2 };
  if (!shown) return { key: key2, beneath: { address: addressOf("search"), key: crypto.randomUUID(), steps: 0 } };
  const steps = entry?.beneath ? entry.beneath.steps && entry.beneath.steps + 1 : 1;
  return { key: key2, beneath: { address: shown.address, key: shown.key, steps } };
}
function showView(given, key2) {
  const place2 = placeAt(given);
  const view5 = parts.views.find(({ name }) => name === place2.view) ?? parts.views[0];
  if (!view5) return;
  const isOtherView = view5 !== shown?.view;
  position.leave();
  shown = { view: view5, address: view5.name === place2.view ? given : addressOf(view5.name), key: key2 };
  for (const { name } of parts.views) byId(name, HTMLElement).hidden = name !== view5.name;
  parts.onView(view5, shown.address);
  position.enter(key2, view5.show(currentPlace()));
  if (isOtherView) (lastFocused(key2) ?? byId(view5.focus ?? view5.name, HTMLElement)).focus({ preventScroll: true });
}

// plugin/web/src/scope.ts
var WHOLE = { library: "", collection: "" };
var menu = byId("collection", HTMLSelectElement);
var chosen = WHOLE;
var choices = [];
menu.onchange = () => goWith(JSON.parse(menu.value));
function chosenFilter() {
  const { library, collection } = chosen;
  return { ...library && { libraries: [library] }, ...collection && { collections: [collection] } };
}
function scopeParams() {
  return chosen;
}
function chosenName() {
  return chosen.library || chosen.collection ? listed()?.name ?? (chosen.collection || chosen.library) : "";
}
function followScope(params) {
  menu.disabled = !params;
  menu.title = params ? "" : "This view does not depend on the collection.";
  if (params) chosen = { library: params.get("library") ?? "", collection: params.get("collection") ?? "" };
  showChoice();
}
function showCollections({ collections, libraries }) {
  const hasGroups = Object.keys(libraries).length > 1;
  choices = Object.entries(libraries).flatMap(([library, name]) => [
    ...hasGroups ? [{ library, collection: "", name }] : [],
    ...collections.filter((found2) => found2.library === library).map(({ key: key2, path }) => ({ library, collection: key2, name: hasGroups ? `${name}/${path}` : path }))
  ]);
  showChoice();
}
function listed() {
  return choices.find(
    ({ library, collection }) => collection === chosen.collection && library === (chosen.library || library)
  );
}
function showChoice() {
  const current3 = chosenName() ? listed() ?? { ...chosen, name: chosenName() } : null;
  const all = [.../* @__PURE__ */ new Set([{ ...WHOLE, name: "Whole library" }, ...choices, ...current3 ? [current3] : []])];
  const options = all.map(({ name, ...scope }) => new Option(name, JSON.stringify(scope)));
  const wording = (list9) => Array.from(list9, ({ text: text2, value }) => text2 + value).join();
  if (wording(options) !== wording(menu.options)) menu.replaceChildren(...options);
  menu.selectedIndex = current3 ? all.indexOf(current3) : 0;
}

// plugin/web/src/header.ts
var POLL_MS = 1e3;
var SAMPLE_PATH = /citecue.sample.library\.json$/;
var statusLine = byId("status", HTMLElement);
var bar = byId("progress", HTMLProgressElement);
var pause = byId("pause", HTMLButtonElement);
var fault = byId("fault", HTMLElement);
var plugin = byId("plugin", HTMLElement);
var noticesBox = byId("library-notices", HTMLElement);
var edition = null;
var hiddenNotices = [];
function indexEdition() {
  return edition;
}
async function followLibrary(onChange, onConnected) {
  for (; ; ) {
    try {
      const status = document.hidden ? null : await call("status");
      if (status) showStatus(status);
      if (status && status.edition !== edition) {
        if (edition === null) onConnected();
        showCollections(await call("collections"));
        edition = status.edition;
        onChange();
      }
    } catch (error) {
      const wasConnected = edition !== null;
      edition = null;
      if (wasConnected) onChange();
      statusLine.textContent = "Not connected";
      bar.hidden = pause.hidden = plugin.hidden = true;
      showFault(messageOf(error));
    }
    await new Promise((resume) => setTimeout(resume, POLL_MS));
  }
}
function showStatus({ items, library, progress, paused, error, notices: notices10 }) {
  showFault(error?.message ?? "");
  showLibraryNotices(notices10);
  plugin.hidden = false;
  bar.hidden = !progress || paused && !progress.total;
  pause.hidden = !progress && !paused;
  pause.textContent = paused ? "Resume indexing" : "Pause indexing";
  pause.onclick = () => call("pause", { paused: !paused }).then(showStatus, (failure2) => showFault(failure2.message));
  const isSample = SAMPLE_PATH.test(library ?? "");
  statusLine.textContent = progress?.stage ?? counted(items, isSample ? "sample item" : "item");
  statusLine.title = isSample ? "For your own library, run “citecue index --library PATH”." : library ?? "";
  if (!progress?.total) return bar.removeAttribute("value");
  bar.value = progress.done / progress.total;
  const left = progress.seconds_left === null ? "" : `, ${Math.ceil(progress.seconds_left / 60) || 1} min left`;
  statusLine.textContent += `: ${progress.done.toLocaleString("en")} of ${progress.total.toLocaleString("en")}${left}`;
  statusLine.title = statusLine.textContent;
}
function showLibraryNotices(notices10) {
  const [first = "", ...rest] = notices10.filter((notice) => !hiddenNotices.includes(notice));
  byId("hide-notices", HTMLButtonElement).onclick = () => {
    hiddenNotices = notices10;
    noticesBox.hidden = true;
  };
  const summary5 = byId("first-notice", HTMLElement);
  const heading2 = rest.length ? `${first} (${counted(rest.length, "more notice")})` : first;
  noticesBox.hidden = !first;
  noticesBox.classList.toggle("lone", !rest.length);
  if (summary5.textContent !== heading2) summary5.textContent = heading2;
  showNotices(byId("other-notices", HTMLElement), rest);
}
function showFault(message) {
  fault.hidden = !message;
  if (fault.textContent !== message) fault.textContent = message;
}

// plugin/web/src/navigation.ts
var main = byId("main", HTMLElement);
var links = /* @__PURE__ */ new Map();
function setUpViews(views) {
  for (const view5 of views) {
    const { name, label } = view5;
    if (!view5.under) {
      const link2 = element("a", { id: `${name}-link`, href: addressOf(name) }, label);
      links.set(view5, link2);
      byId(view5.isUpkeep ? "upkeep-links" : "work-links", HTMLElement).append(link2);
    }
    const section = document.getElementById(name) ?? element("section", { id: name, ariaLabel: label, hidden: true });
    section.tabIndex = -1;
    if (!section.isConnected) main.append(section);
    view5.setUp?.(section);
  }
}
function markView(shown4, address) {
  followScope(shown4.isScoped ? placeAt(address).params : null);
  for (const [view5, link2] of links) {
    const last = view5 === shown4 ? address : link2.hash;
    link2.href = view5.isScoped ? withParams(last, scopeParams()) : last;
    link2.ariaCurrent = view5.name === (shown4.under ?? shown4.name) ? "page" : null;
  }
}

// plugin/shared/generated/constants.ts
var MOVES = [
  "background",
  "objective",
  "method",
  "result",
  "conclusion",
  "other"
];
var FORMATS = [
  {
    "name": "plain",
    "title": "Plain text",
    "suffixes": [
      ".txt"
    ]
  },
  {
    "name": "markdown",
    "title": "Markdown",
    "suffixes": [
      ".md",
      ".markdown",
      ".qmd",
      ".rmd"
    ]
  },
  {
    "name": "latex",
    "title": "LaTeX",
    "suffixes": [
      ".tex",
      ".ltx",
      ".rnw",
      ".snw",
      ".rtex"
    ]
  },
  {
    "name": "typst",
    "title": "Typst",
    "suffixes": [
      ".typ"
    ]
  },
  {
    "name": "org",
    "title": "Org",
    "suffixes": [
      ".org"
    ]
  },
  {
    "name": "rst",
    "title": "reStructuredText",
    "suffixes": [
      ".rst",
      ".rest"
    ]
  }
];

// plugin/web/src/ui/files.ts
function acceptDrops(onFile) {
  const hasFiles = (event) => event.dataTransfer?.types.includes("Files");
  addEventListener("dragover", (event) => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    document.body.classList.add("dragging");
  });
  addEventListener("dragleave", () => document.body.classList.remove("dragging"));
  addEventListener("drop", (event) => {
    const file2 = event.dataTransfer?.files[0];
    document.body.classList.remove("dragging");
    if (!file2) return;
    event.preventDefault();
    onFile(file2);
  });
}
async function toBase64(file2, largestMiB) {
  if (file2.size > largestMiB * 2 ** 20)
    throw new Error(`${file2.name} is over ${largestMiB} MiB, which is the most for this page. Use \`citecue fill\`.`);
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).split(",")[1] ?? "");
    reader.onerror = () => reject(new Error(`${file2.name} cannot be read. Is it a folder, or still being saved?`));
    reader.readAsDataURL(file2);
  });
}
function offerFile(content, name) {
  const href = URL.createObjectURL(content);
  element("a", { href, download: name }).click();
  URL.revokeObjectURL(href);
}
function fromBase64(content) {
  const bytes = atob(content);
  return new Blob([new Uint8Array(bytes.length).map((_, at) => bytes.charCodeAt(at))], {
    type: "application/octet-stream"
  });
}

// plugin/web/src/pad/editor.ts
var DEFAULT_FORMAT = "markdown";
var area = byId("draft", HTMLTextAreaElement);
var formatMenu = byId("format", HTMLSelectElement);
var isComposing = false;
function setUpEditor() {
  formatMenu.append(...FORMATS.map(({ name, title }) => new Option(title, name)));
  formatMenu.value = DEFAULT_FORMAT;
  area.addEventListener("compositionstart", () => isComposing = true);
  area.addEventListener("compositionend", () => isComposing = false);
}
function chosenFormat() {
  return formatMenu.value;
}
async function compositionEnded() {
  if (isComposing) await new Promise((resume) => area.addEventListener("compositionend", resume, { once: true }));
}
function replaceRange(start, end, text2, selection) {
  const focused2 = document.activeElement;
  area.focus();
  if (document.activeElement !== area) throw new Error("you have left the pad.");
  area.setSelectionRange(start, end);
  document.execCommand("insertText", false, text2);
  area.setSelectionRange(...selection);
  if (focused2 instanceof HTMLElement) focused2.focus();
}

// plugin/shared/debounce.ts
function debounce(task, pauseMs, longestWaitMs = Number.POSITIVE_INFINITY) {
  let timer;
  let deadline = null;
  let running = Promise.resolve();
  let isQueued = false;
  const run = () => {
    isQueued = false;
    return task();
  };
  const enqueue = () => {
    deadline = null;
    if (!isQueued) running = running.then(run, run);
    isQueued = true;
  };
  const cancel = () => clearTimeout(timer);
  const schedule = () => {
    cancel();
    deadline ??= Date.now() + longestWaitMs;
    timer = setTimeout(enqueue, Math.max(0, Math.min(pauseMs, deadline - Date.now())));
  };
  return Object.assign(schedule, { cancel });
}

// plugin/web/src/pad/unsaved.ts
var UNSAVED = "citecue-unsaved-";
var OLD_DRAFT = "citecue-draft";
var OLD_FORMAT = "citecue-format";
var NONCE_BYTES = 12;
var ARGUMENTS_A_CALL = 8192;
var key;
var lastBegun = 0;
var lastDone = 0;
async function homeKey() {
  const bytes = await crypto.subtle.digest("SHA-256", new TextEncoder().encode(`unsaved:${pageSecret()}`));
  return crypto.subtle.importKey("raw", bytes, "AES-GCM", false, ["encrypt", "decrypt"]);
}
async function keepUnsaved(edit) {
  const turn = ++lastBegun;
  const iv = crypto.getRandomValues(new Uint8Array(NONCE_BYTES));
  const plain = new TextEncoder().encode(JSON.stringify(edit));
  key ??= await homeKey();
  const encrypted = new Uint8Array(await crypto.subtle.encrypt({ name: "AES-GCM", iv }, key, plain));
  if (turn <= lastDone) return;
  lastDone = turn;
  let stored = String.fromCharCode(...iv);
  for (let at = 0; at < encrypted.length; at += ARGUMENTS_A_CALL)
    stored += Reflect.apply(String.fromCharCode, null, encrypted.subarray(at, at + ARGUMENTS_A_CALL));
  localStorage.setItem(UNSAVED + edit.editor, stored);
}
function forgetUnsaved(edit) {
  lastDone = lastBegun;
  localStorage.removeItem(UNSAVED + edit.editor);
}
async function recoverUnsaved() {
  key ??= await homeKey();
  const ids = /* @__PURE__ */ new Map();
  for (const [name, stored] of Object.entries(localStorage)) {
    const edit = name.startsWith(UNSAVED) && await decrypted(stored, key);
    if (!edit) continue;
    ids.set(edit.id, (await call("save-draft", edit)).id);
    if (localStorage.getItem(name) === stored) localStorage.removeItem(name);
  }
  return ids;
}
function decrypted(stored, key2) {
  const bytes = Uint8Array.from(stored, (character) => character.charCodeAt(0));
  return crypto.subtle.decrypt({ name: "AES-GCM", iv: bytes.slice(0, NONCE_BYTES) }, key2, bytes.slice(NONCE_BYTES)).then(
    (plain) => JSON.parse(new TextDecoder().decode(plain)),
    () => null
  );
}
async function importOldDraft() {
  const text2 = localStorage.getItem(OLD_DRAFT);
  if (text2) {
    const id = hexadecimal(await crypto.subtle.digest("SHA-256", new TextEncoder().encode(text2)));
    await call("save-draft", {
      id,
      text: text2,
      format: localStorage.getItem(OLD_FORMAT) ?? void 0
    });
  }
  if (localStorage.getItem(OLD_DRAFT) !== text2) return;
  localStorage.removeItem(OLD_DRAFT);
  localStorage.removeItem(OLD_FORMAT);
}

// plugin/web/src/pad/saving.ts
var OPEN_DRAFT_KEY = "citecue-open-draft";
var RETRY_MS = 1e3;
var REST_MS = 100;
var BOTH_KEPT = "This draft was changed in another tab too. Both texts are kept: the other is under Drafts.";
var state = byId("saved", HTMLElement);
var notices = byId("draft-notices", HTMLElement);
var current;
var savedNumber = 0;
var failure = "";
var isInBrowser = true;
var remark = "";
var onReplaced = () => {
};
var saveSoon = debounce(async () => {
  await save();
  await new Promise((resume) => setTimeout(resume, REST_MS + current.text.length / 1e3));
}, 0);
var retry = debounce(saveSoon, RETRY_MS);
function setUpSaving(onOtherText) {
  onReplaced = onOtherText;
  current = newEdit();
  area.addEventListener("input", edited);
  formatMenu.addEventListener("change", () => (current.base || area.value) && edited());
  addEventListener("focus", catchUp);
  document.addEventListener("visibilitychange", () => document.hidden || catchUp());
  addEventListener("beforeunload", (event) => isUnsaved() && event.preventDefault());
}
function currentDraft() {
  return current;
}
function showRemark(message) {
  remark = message;
  showState();
}
async function openLastDraft() {
  if (!area.readOnly) return catchUp();
  try {
    await call("drafts");
    const leftBehind = await recoverAll();
    const { drafts } = await call("drafts");
    const last = sessionStorage.getItem(OPEN_DRAFT_KEY) ?? "";
    const first = drafts.find(({ id }) => id === (leftBehind.ids.get(last) ?? last)) ?? drafts[0];
    const draft = first && await call(`drafts/${first.id}`);
    if (!area.readOnly) return;
    show(draft);
    showRemark(leftBehind.remark);
  } catch (error) {
    if (!pageSecret() || !area.readOnly) return;
    show(void 0);
    showRemark(`Your drafts cannot be opened. ${messageOf(error)}`);
  }
}
async function recoverAll() {
  try {
    const ids = await recoverUnsaved();
    await importOldDraft();
    return { ids, remark: [...ids].some(([was, is]) => was !== is) ? BOTH_KEPT : "" };
  } catch (error) {
    return { ids: /* @__PURE__ */ new Map(), remark: `A draft in this browser is not saved yet, and stays there. ${messageOf(error)}` };
  }
}
async function switchTo(draft) {
  while (isUnsaved()) {
    await save();
    if (failure) throw new Error(`The draft in the pad is not saved, so it stays open. ${failure}`);
  }
  show(draft);
}
function discard() {
  forgetUnsaved(current);
  show(void 0);
}
function newEdit(draft) {
  return {
    id: draft?.id ?? crypto.randomUUID(),
    text: draft?.text ?? "",
    format: draft?.format ?? chosenFormat(),
    name: draft?.name ?? "",
    base: draft?.revision ?? "",
    editor: crypto.randomUUID(),
    number: 0
  };
}
function show(draft) {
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
    () => false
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
async function catchUp() {
  const { id, base, editor, number } = current;
  if (!base || isUnsaved()) return;
  const isDeleted = (error) => error instanceof Refused && error.code === "not_found";
  const draft = await call(`drafts/${id}`).catch((error) => isDeleted(error) ? null : void 0);
  if (draft === void 0 || editor !== current.editor || number !== current.number) return;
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
  const advice = isInBrowser ? "This browser keeps your text until CiteCue is back at this address. You can also save it to a file." : "This browser has no room for it, so save it to a file before you close the page.";
  state.textContent = label;
  state.classList.toggle("warning", Boolean(failure));
  showNotices(notices, [failure && `${failure} ${advice}`, remark].filter(Boolean));
}

// plugin/web/src/pad/drafts.ts
var LARGEST_MIB = 20;
var SUFFIXES = FORMATS.flatMap(({ suffixes }) => suffixes);
var dialog = byId("drafts", HTMLDialogElement);
var list = byId("draft-list", HTMLElement);
var notices2 = byId("drafts-notices", HTMLElement);
var input = byId("draft-file", HTMLInputElement);
function setUpDrafts() {
  byId("list-drafts", HTMLButtonElement).onclick = async () => {
    await relist([]);
    dialog.showModal();
  };
  byId("close-drafts", HTMLButtonElement).onclick = () => dialog.close();
  byId("new-draft", HTMLButtonElement).onclick = () => open(async () => void 0);
  byId("open-draft", HTMLButtonElement).onclick = () => input.click();
  input.accept = SUFFIXES.join();
  input.onchange = () => {
    if (input.files?.[0]) openFile(input.files[0]);
    input.value = "";
  };
  byId("save-draft", HTMLButtonElement).onclick = saveFile;
}
function isDraftFile({ name }) {
  return hasSuffix(name, SUFFIXES);
}
function hasSuffix(name, suffixes) {
  return suffixes.some((suffix) => name.toLowerCase().endsWith(suffix));
}
function openFile(file2) {
  go(addressOf("write", scopeParams()));
  return open(async () => {
    if (/\.(doc[xm]?|odt|pdf|rtf)$/i.test(file2.name))
      throw new Error(`${file2.name} is not plain text. For a .docx or .odt, use “Fill a file”.`);
    return call("import-draft", { name: file2.name, content: await toBase64(file2, LARGEST_MIB) });
  });
}
async function open(find) {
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
async function relist(remarks) {
  try {
    const { drafts } = await call("drafts");
    list.replaceChildren(...drafts.map(row));
    showNotices(notices2, drafts.length ? remarks : ["There is no draft yet. What you write is saved as you type."]);
  } catch (error) {
    list.replaceChildren();
    showNotices(notices2, [error]);
  }
}
function row(draft) {
  const isOpen = draft.id === currentDraft().id;
  const title = draft.title || "An empty draft";
  const when = new Date(1e3 * draft.saved).toLocaleString(void 0, { dateStyle: "medium", timeStyle: "short" });
  const facts = [draft.name, when, counted(draft.characters, "character")].filter(Boolean);
  const opener = element("button", { className: "title", type: "button" }, title);
  opener.onclick = () => isOpen ? dialog.close() : open(() => call(`drafts/${draft.id}`));
  const byline2 = element("p", { className: "byline" }, ...facts.map((fact) => element("span", {}, fact)));
  if (isOpen) byline2.prepend(element("mark", { className: "chosen" }, "In the pad"));
  const remover = element("button", { className: "insert", type: "button" }, "Delete");
  remover.onclick = () => confirm(`Delete “${title}”? This cannot be undone.`) && remove(draft);
  return element("li", {}, element("div", { className: "top" }, element("div", {}, opener, byline2), remover));
}
async function remove({ id, revision }) {
  try {
    await call("delete-draft", { id, revision });
    if (id === currentDraft().id) discard();
    await relist([]);
  } catch (error) {
    await relist([error]);
  }
  byId("close-drafts", HTMLButtonElement).focus();
}

// plugin/shared/display.ts
var ENGLISH = {
  authors: (first, second, count2) => count2 > 2 ? `${first} et al.` : count2 === 2 ? `${first} & ${second}` : first,
  noYear: "n.d."
};
var VERDICTS = {
  supports: "Supports your claim",
  contradicts: "Contradicts your claim",
  "on-topic": "On the topic"
};
function sourceWithPage({ source = "", page }) {
  return !page || source.includes(`page ${page}`) ? source : [source, `page ${page}`].filter(Boolean).join(", ");
}
function authorYear({ authors, year }, language = ENGLISH) {
  const [first, second = ""] = authors.map((author) => author.split(",")[0]);
  return `${first ? language.authors(first, second, authors.length) : ""} ${year ?? language.noYear}`.trim();
}
function percentage(share) {
  return `${Math.round(100 * share)}%`;
}
function capitalised(word) {
  return word.charAt(0).toUpperCase() + word.slice(1);
}

// plugin/web/src/ui/file-link.ts
function fileLink(link2, words) {
  if (!link2.startsWith("file:")) return element("a", { href: link2, title: "Open the file in Zotero" }, words);
  const fault2 = element("span", { role: "alert" });
  const open3 = element("button", { className: "source", type: "button", title: "Open the PDF in a new tab" }, words);
  open3.onclick = async () => {
    fault2.textContent = "";
    try {
      window.open((await call("pdf-link", { link: link2 })).url, "_blank", "noopener");
    } catch (error) {
      fault2.textContent = ` ${messageOf(error)}`;
    }
  };
  return element("span", {}, open3, fault2);
}

// plugin/web/src/ui/quotes.ts
function moveName(move) {
  return move ? capitalised(move) : "Not tagged yet";
}
function inColourOf(move, node) {
  node.dataset.move = move ?? "";
  return node;
}
function moveBadge(move) {
  return inColourOf(move, element("span", { className: "move" }, moveName(move)));
}
function quoted(excerpt) {
  const { text: text2, marked, move, kind = "abstract", link: link2 } = excerpt;
  const source = sourceWithPage(excerpt);
  const title = "The citation of this work";
  const [before = text2, mark = "", after = ""] = marked ?? [];
  const words = [before, mark && element("strong", { className: "cites", title }, mark), after];
  const badge = kind === "abstract" ? moveBadge(move) : "";
  if (badge && !link2 && !excerpt.page) return element("p", { className: "sentence" }, badge, ...words);
  const origin = link2 ? fileLink(link2, source) : source;
  return element("p", { className: "sentence" }, badge, ...words, " ", element("cite", {}, origin));
}
function quotedWithLabels(excerpt) {
  const line = quoted(excerpt);
  if (excerpt.kind === "body" && excerpt.move) line.prepend(moveBadge(excerpt.move));
  line.append(...corescLabel(excerpt));
  return line;
}
function corescLabel({ coresc: coresc2 }) {
  return coresc2 ? [element("span", { className: "coresc" }, `CoreSC: ${coresc2}`)] : [];
}

// plugin/web/src/ui/links.ts
var SHOWN_A_SIDE = 8;
var ROW = 26;
var WIDTH = 720;
var MARGIN = 190;
var LONGEST_NAME = 26;
function linkParts(paper, open3) {
  const entry2 = (item) => {
    const title = element("button", { className: "title", type: "button", onclick: () => open3(item) }, item.title);
    return [
      title,
      element("span", { className: "byline" }, authorYear(item), item.guessed ? " (guessed record)" : ""),
      ...sentences(item.sentences)
    ];
  };
  const lists = {
    "Cites in your library": paper.cites.map(entry2),
    "Cited by": paper.cited_by.map(entry2),
    "Cited in your manuscripts": paper.cited_in.map((file2) => [file2.path, ...sentences(file2.sentences)]),
    Related: paper.related.map((item) => entry2({ ...item, sentences: [] }))
  };
  const sections = Object.entries(lists).filter(([, entries]) => entries.length).map(
    ([heading2, entries]) => element(
      "section",
      { className: "links" },
      element("h3", {}, `${heading2} (${entries.length})`),
      element("ol", { className: "cards" }, ...entries.map((parts2) => element("li", {}, ...parts2)))
    )
  );
  return paper.cites.length || paper.cited_by.length ? [neighbourhood(paper, open3), ...sections] : sections;
}
function sentences(quotes) {
  const [first, ...rest] = quotes.map((quote) => {
    const notes = [quote.page && `page ${quote.page}`, quote.verbatim === false && "not word for word"];
    return quoted({ ...quote, source: notes.filter(Boolean).join(", ") });
  });
  const more4 = element("details", {}, element("summary", {}, `${rest.length} more`), ...rest);
  return first ? [first, ...rest.length ? [more4] : []] : [];
}
function neighbourhood(paper, open3) {
  const height = ROW * (Math.min(SHOWN_A_SIDE, Math.max(paper.cites.length, paper.cited_by.length)) + 2);
  const centre = { x: WIDTH / 2, y: (height + ROW) / 2 };
  const nodes = [paper.cites, paper.cited_by].flatMap((items, side) => {
    const most = items.toSorted((a, b) => b.sentences.length - a.sentences.length).slice(0, SHOWN_A_SIDE);
    const shown4 = items.filter((item) => most.includes(item));
    const x = side ? WIDTH - MARGIN : MARGIN;
    return shown4.map((item, row2) => ({ item, side, x, y: centre.y + ROW * (row2 - (shown4.length - 1) / 2) }));
  });
  const among = paper.neighbour_links.flatMap((ids) => {
    const [from, to] = ids.map((id) => nodes.find(({ item }) => item.id === id));
    return from && to ? [shape("path", { class: "among", d: curve(from, to) })] : [];
  });
  const spokes = nodes.map((node) => {
    const width = Math.min(4, 1 + node.item.sentences.length / 2);
    return shape("path", { d: curve(node, centre), "stroke-width": width });
  });
  const dots = nodes.map(({ item, side, x, y }) => {
    const label = text(shortened(authorYear(item)), x + (side ? 10 : -10), y + 4, side ? "start" : "end");
    const dot = shape("g", {}, shape("title", {}, item.title), shape("circle", { cx: x, cy: y, r: 5 }), label);
    dot.addEventListener("click", () => open3(item));
    return dot;
  });
  const caption = (name, { length }) => length > SHOWN_A_SIDE ? `${name}: ${SHOWN_A_SIDE} of ${length}` : name;
  return shape(
    "svg",
    {
      class: "neighbourhood",
      viewBox: `0 0 ${WIDTH} ${height}`,
      role: "img",
      "aria-label": `It cites ${paper.cites.length} of your papers, and is cited by ${paper.cited_by.length}`
    },
    ...among,
    ...spokes,
    ...dots,
    shape("circle", { class: "centre", cx: centre.x, cy: centre.y, r: 9 }),
    text(paper.cites.length ? caption("Cites", paper.cites) : "", MARGIN - 10, 16, "end"),
    text("This paper", centre.x, 16, "middle"),
    text(paper.cited_by.length ? caption("Cited by", paper.cited_by) : "", WIDTH - MARGIN + 10, 16, "start")
  );
}
function curve(from, to) {
  const bulge = Math.sign(WIDTH / 2 - from.x) * (15 + Math.abs(from.y - to.y) / 4);
  const middle = from.x === to.x ? from.x + bulge : (from.x + to.x) / 2;
  return `M ${from.x} ${from.y} C ${middle} ${from.y} ${middle} ${to.y} ${to.x} ${to.y}`;
}
function shortened(name) {
  const characters = [...name];
  return characters.length > LONGEST_NAME ? `${characters.slice(0, LONGEST_NAME - 6).join("")}… ${name.slice(-4)}` : name;
}
function text(content, x, y, anchor) {
  return shape("text", { x, y, "text-anchor": anchor }, content);
}
function shape(tag, attributes, ...children) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, String(value));
  made.append(...children);
  return made;
}

// plugin/web/src/ui/record.ts
var TYPES = {
  "article-journal": "Journal article",
  "paper-conference": "Conference paper",
  article: "Preprint",
  chapter: "Chapter",
  book: "Book",
  thesis: "Thesis",
  report: "Report",
  document: "Other"
};
var DETAILS = {
  container: ["Journal or book", "container-title"],
  volume: ["Volume", "volume"],
  issue: ["Issue", "issue"],
  pages: ["Pages", "page"],
  publisher: ["Publisher", "publisher"],
  doi: ["DOI", "DOI"]
};
function recordForm(paper, onSaved) {
  const changes = {};
  const notices10 = element("div", { className: "notices", role: "alert" });
  const save2 = (body2) => call("record", { item: paper.id ?? paper.citekey, ...body2 }).then(
    onSaved,
    (error) => showNotices(notices10, [error])
  );
  const confirm2 = element("button", { className: "main" }, paper.guessed ? "Confirm this record" : "Save");
  const reset = element("button", { type: "button", hidden: paper.guessed }, "Go back to the guess");
  reset.onclick = () => save2({ reset: true });
  const file2 = element("p", { className: "byline" }, paper.attachments[0]?.path ?? "");
  const actions2 = element("p", { className: "actions" }, confirm2, reset);
  const form2 = element("form", {}, file2, ...fields(paper, changes), actions2, notices10);
  form2.onsubmit = (event) => {
    event.preventDefault();
    save2({ ...changes, confirm: true });
  };
  const state2 = paper.guessed ? "This record was guessed from its PDF. Correct or confirm it." : "You have confirmed this record.";
  return element("details", { className: "record" }, element("summary", {}, state2), form2);
}
function nameLine(name) {
  if (name.literal) return `{${name.literal}}`;
  const family = [name["dropping-particle"], name["non-dropping-particle"], name.family].filter(Boolean).join(" ");
  return [family, name.given, name.suffix].filter(Boolean).join(", ");
}
function fields(paper, changes) {
  function field(label, variable, control, read) {
    control.oninput = () => Object.assign(changes, read(control.value));
    const doubt = paper.doubtful.includes(variable) ? element("mark", {}, "unsure") : "";
    return element(
      "label",
      { className: control instanceof HTMLTextAreaElement ? "wide" : "" },
      element("span", {}, `${label} `, doubt),
      control
    );
  }
  const title = element("textarea", { value: paper.title, required: true, rows: 2 });
  const names = paper.csl.author ?? [];
  const authors = element("textarea", { value: names.map(nameLine).join("\n"), rows: 3 });
  const year = element("input", { value: String(paper.year ?? ""), inputMode: "numeric", pattern: "[12][0-9]{3}" });
  const type = element("select", {}, ...Object.entries(TYPES).map(([value, label]) => new Option(label, value)));
  type.value = String(paper.csl.type);
  return [
    field("Title", "title", title, (value) => ({ title: value })),
    field("Authors, one on each line", "author", authors, (value) => ({ authors: value.split("\n") })),
    field("Year", "issued", year, (value) => ({ year: Number(value) })),
    field("Type", "type", type, (value) => ({ type: value })),
    ...Object.entries(DETAILS).map(([name, [label, variable]]) => {
      const input3 = element("input", { value: String(paper.csl[variable] ?? "") });
      return field(label, variable, input3, (value) => ({ [name]: value }));
    })
  ];
}

// plugin/web/src/ui/paper.ts
var dialog2 = byId("paper", HTMLDialogElement);
var body = byId("paper-body", HTMLElement);
var wasCorrected = false;
var opening;
function setUpPaper(onCorrected) {
  byId("close", HTMLButtonElement).onclick = () => dialog2.close();
  dialog2.onclose = () => {
    if (!dialog2.open) leavePaper();
    if (wasCorrected) onCorrected();
    wasCorrected = false;
  };
}
function paperHeading(item, ...extras) {
  const title = element(
    "button",
    { className: "title", type: "button", ariaHasPopup: "dialog" },
    item.title || item.citekey
  );
  title.onclick = () => open2(item);
  return element("div", {}, title, byline(item, extras));
}
async function editRecord(item) {
  open2(item);
  await opening;
  body.querySelector(".record")?.setAttribute("open", "");
  body.querySelector("textarea")?.focus();
}
function open2(item) {
  return openPaper(item.id ?? item.citekey);
}
function openPaper(reference) {
  go(addressOf("paper", {}, reference));
}
function showPaper(reference) {
  if (!reference) return dialog2.close();
  opening = show2(call(`items/${encodeURIComponent(reference)}`)).then(() => {
    dialog2.showModal();
    dialog2.scrollTop = 0;
    byId("close", HTMLButtonElement).focus();
  });
}
function byline(item, extras) {
  const facts = [authorYear(item), item.distinction, `@${item.citekey}`];
  const parts2 = facts.filter(Boolean).map((text2) => element("span", {}, text2));
  const link2 = item.link ? [element("a", { href: item.link }, "Show in Zotero")] : [];
  const warnings = [item.retracted && "Retracted", item.guessed && "Guessed record"].filter(Boolean);
  const marks2 = warnings.map((warning) => element("mark", {}, String(warning)));
  return element("p", { className: "byline" }, ...marks2, ...extras, ...parts2, ...link2);
}
async function show2(coming) {
  try {
    const paper = await coming;
    const parts2 = paper.sentences.length ? abstractParts(paper) : [element("p", { className: "part" }, "This item has no abstract.")];
    if (paper.abstract_from_pdf)
      parts2.push(element("p", { className: "byline note" }, "This abstract is from the attached file."));
    if (paper.correctable) parts2.unshift(recordForm(paper, showCorrected));
    else if (paper.csl.note) parts2.push(element("p", { className: "byline note" }, String(paper.csl.note)));
    body.replaceChildren(
      element("h2", { id: "paper-title" }, paper.title),
      byline(paper, []),
      ...parts2,
      ...linkParts(paper, open2)
    );
  } catch (error) {
    showNotices(body, [error]);
  }
}
async function showCorrected(paper) {
  wasCorrected = true;
  await show2(paper);
  body.querySelector("summary")?.focus();
}
function abstractParts(paper) {
  const parts2 = [];
  paper.sentences.forEach((sentence, position3) => {
    if (sentence.move !== paper.sentences[position3 - 1]?.move) {
      parts2.push(
        inColourOf(
          sentence.move,
          element("section", { className: "part" }, element("h3", {}, moveName(sentence.move)))
        )
      );
    }
    const text2 = element(
      "p",
      { className: "sentence" },
      sentence.text,
      element("small", {}, sentence.corrected ? " (corrected)" : ""),
      ...corescLabel(sentence)
    );
    parts2.at(-1)?.append(element("div", { className: "top" }, text2, moveChooser(paper, sentence, position3)));
  });
  return parts2;
}
function moveChooser(paper, sentence, position3) {
  const chooser2 = element(
    "select",
    { ariaLabel: `Move of sentence ${position3 + 1}` },
    ...MOVES.map((move) => new Option(moveName(move), move))
  );
  if (sentence.corrected) chooser2.add(new Option("Undo correction", ""));
  chooser2.value = sentence.move ?? "";
  chooser2.onchange = async () => {
    wasCorrected = true;
    const move = chooser2.value || null;
    await show2(call("corrections", { item: paper.id, sentence: sentence.text, move }));
    body.querySelectorAll(".part select")[position3]?.focus();
  };
  return chooser2;
}

// plugin/web/src/views/duplicates.ts
var PAGE = 100;
var FOUND = 8;
var NAMED_AUTHORS = 2;
var view = byId("duplicates", HTMLElement);
var notices3 = byId("duplicates-notices", HTMLElement);
var typed = byId("join-query", HTMLInputElement);
var found = byId("join-found", HTMLElement);
var joinButton = byId("join-chosen", HTMLButtonElement);
var more = byId("more-duplicates", HTMLButtonElement);
var chosen2 = /* @__PURE__ */ new Map();
var matches = [];
var limit = PAGE;
var drawn = "";
var isChanging = false;
var hasFailed = false;
var refreshDuplicates = debounce(async () => {
  if (view.hidden) return;
  try {
    draw(await call("duplicates", { limit }));
    if (hasFailed) showRemarks([]);
  } catch (error) {
    showRemarks([error]);
  }
}, 0);
var duplicatesView = {
  name: "duplicates",
  label: "Duplicates",
  focus: "join-query",
  isUpkeep: true,
  setUp: setUpDuplicates,
  show: refreshDuplicates
};
function setUpDuplicates() {
  typed.oninput = debounce(lookFor, 200);
  joinButton.onclick = () => change("join", [...chosen2.values()]);
  more.onclick = () => {
    limit += 2 * PAGE;
    refreshDuplicates();
  };
}
function showRemarks(remarks) {
  hasFailed = remarks[0] instanceof Error;
  showNotices(notices3, remarks);
}
function draw(reply) {
  const { merged, apart, total_merged, total_apart } = reply;
  if (drawn === JSON.stringify(reply)) return;
  drawn = JSON.stringify(reply);
  byId("merged-heading", HTMLElement).textContent = `Merged into one work (${total_merged.toLocaleString("en")})`;
  byId("apart-heading", HTMLElement).textContent = `Alike, but kept apart (${total_apart.toLocaleString("en")})`;
  byId("merged", HTMLElement).replaceChildren(...merged.map(mergedCard));
  byId("apart", HTMLElement).replaceChildren(...apart.map(apartCard));
  more.hidden = merged.length === total_merged && apart.length === total_apart;
}
function mergedCard({ items, reason }) {
  const isPair = items.length === 2;
  const rows = items.map((item) => record(item, isPair ? "" : action("Split off", "split", [item])));
  return groupCard(reason, action(isPair ? "Split" : "Split all", "split", items), rows);
}
function apartCard({ items, reason }) {
  const rows = items.map((item) => record(item, ""));
  return groupCard(reason, action("Join", "join", items), rows);
}
function groupCard(reason, button, rows) {
  return element("li", {}, element("div", { className: "top reason" }, element("p", {}, reason), button), ...rows);
}
function record(item, button) {
  const { csl } = item;
  const numbers = { volume: csl.volume, issue: csl.issue, edition: csl.edition, pages: csl.page, DOI: csl.DOI };
  const facts = [
    item.authors.slice(0, NAMED_AUTHORS).join("; "),
    String(csl.type ?? "").split("-").reverse().join(" "),
    // CSL has "article-journal" for a journal article.
    csl["container-title"],
    ...Object.entries(numbers).map(([name, value]) => value && `${name} ${value}`)
  ];
  const heading2 = paperHeading(item);
  heading2.append(element("p", { className: "byline" }, facts.filter(Boolean).join(" · ")));
  return element("div", { className: "top" }, heading2, button);
}
function action(label, route, items) {
  const button = element("button", { className: "insert", type: "button" }, label);
  button.onclick = (event) => event.detail < 2 && change(route, items);
  return button;
}
function chooser(item) {
  const button = element("button", { className: "insert", type: "button" }, "Choose");
  button.ariaPressed = String(chosen2.has(item.id));
  button.onclick = () => {
    if (!chosen2.delete(item.id)) chosen2.set(item.id, item);
    button.ariaPressed = String(chosen2.has(item.id));
    showChosen();
  };
  return button;
}
function showChosen() {
  joinButton.disabled = chosen2.size < 2;
  joinButton.textContent = chosen2.size < 2 ? "Join the chosen" : `Join the ${chosen2.size} chosen`;
}
async function lookFor() {
  const words = typed.value.trim();
  try {
    matches = words ? (await call("complete", { typed: words, before: "", limit: FOUND })).suggestions : [];
    showRemarks(words && !matches.length ? ["No author, title or citekey has that."] : []);
    const key2 = words.replace(/^@/, "");
    const isKey = /^\S+$/.test(key2) && (key2 !== words || !matches.length);
    if (isKey && !matches.some(({ citekey }) => citekey === key2)) matches.push({ id: key2, citekey: key2 });
    drawMatches();
  } catch (error) {
    showRemarks([error]);
  }
}
function drawMatches() {
  const works = [...chosen2.values(), ...matches.filter(({ id }) => !chosen2.has(id))];
  found.replaceChildren(
    ...works.map((one) => element("li", {}, "csl" in one ? record(one, chooser(one)) : formerKey(one)))
  );
}
function formerKey(choice) {
  const hint = `If @${choice.citekey} was the key of a work that has left your library, join it to its successor.`;
  return element("div", { className: "top" }, element("p", { className: "byline" }, hint), chooser(choice));
}
async function change(route, items) {
  if (isChanging) return;
  isChanging = true;
  view.ariaBusy = "true";
  try {
    await call(route, { items: items.map(({ id }) => id) });
    draw(await call("duplicates", { limit }));
    const keys = items.map(({ citekey }) => `@${citekey}`).join(", ");
    showRemarks([route === "join" ? `Joined into one work: ${keys}.` : `Split apart: ${keys}.`]);
    for (const { id } of items) chosen2.delete(id);
    [matches, typed.value] = [[], ""];
    drawMatches();
    showChosen();
    notices3.focus({ preventScroll: true });
  } catch (error) {
    showRemarks([error]);
  }
  isChanging = false;
  view.ariaBusy = null;
}

// plugin/shared/numbering.ts
var SETTLING_MS = 600;
var CLOSING = /(?<![ \u00a0.,;:!?…。，、；：！？])[ \u00a0.,;:!?…。，、；：！？]+$/;
function placeOf({ before, after }) {
  return `${before.replace(CLOSING, "")}\0${after}`;
}
var Numbering = class {
  #place = null;
  #entries = [];
  /** Records that a list is now on screen. Each of `works` is any text that identifies an entry. */
  show(place2, works, now) {
    this.#place = place2;
    this.#entries = works.map((work, position3) => {
      const earlier = this.#entries[position3];
      return { work, since: earlier?.work === work ? earlier.since : now, isCited: false };
    });
  }
  /** Records a citation. It has changed the text, but the list stays, so that the next number means what it did. */
  noteCited(position3, placeAfter) {
    this.#place = placeAfter;
    const entry2 = this.#entries[position3];
    if (entry2) entry2.isCited = true;
  }
  /** Returns whether the list must not be replaced, because the writer has cited from it and may take more. */
  isHeldAt(place2) {
    return place2 === this.#place && this.#entries.some(({ isCited }) => isCited);
  }
  /** Returns whether the list answers another place than this one. */
  isBehind(place2) {
    return this.#place !== null && place2 !== this.#place;
  }
  /** Returns whether no entry has just changed. A click needs that, as any change can move the other entries. */
  isSettled(now) {
    return this.#entries.every(({ since }) => now - since >= SETTLING_MS);
  }
  /** Returns why the entry at a position cannot be cited, or null if it can. */
  obstacle(position3, place2, now) {
    const entry2 = this.#entries[position3];
    if (place2 !== this.#place) return "behind";
    if (!entry2) return "absent";
    if (now - entry2.since < SETTLING_MS) return "changed";
    return entry2.isCited ? "cited" : null;
  }
};

// plugin/shared/second-look.ts
var PAUSE_MS = 700;
var REACH_MS = 1e3;
var RETRY_MS2 = 100;
var SecondLook = class {
  #look = null;
  #reachedAt = Number.NEGATIVE_INFINITY;
  #askSoon = debounce(() => this.#ask(), PAUSE_MS);
  /** Call this with each first answer that is `provisional`. It drops a look at any other claim. */
  follow(look) {
    if (look.claim !== void 0 && look.claim === this.#look?.claim) return;
    this.#look = look;
    this.#askSoon();
  }
  /** Call this with any other answer, and when the list goes away. */
  cancel() {
    this.#look = null;
    this.#askSoon.cancel();
  }
  /** Call this when the writer reaches for the list, by the pointer or by the shortcuts' modifier key. */
  holdStill() {
    this.#reachedAt = Date.now();
  }
  async #ask() {
    const look = this.#look;
    if (!look) return;
    const isWanted = () => look === this.#look && look.isWanted();
    const mustWait = () => Date.now() - this.#reachedAt < REACH_MS || look.isInUse?.();
    try {
      if (!isWanted()) return;
      const answer = await look.ask();
      while (isWanted() && mustWait()) await new Promise((resume) => setTimeout(resume, RETRY_MS2));
      if (isWanted()) look.show(answer);
    } catch (error) {
      if (isWanted()) look.fail(error);
    } finally {
      if (look === this.#look) this.#look = null;
    }
  }
};

// plugin/web/src/ui/card.ts
var QUOTES = 2;
function suggestionCard(suggestion, citeButton) {
  const evidence = suggestion.evidence.filter(({ kind }) => kind !== "title").slice(0, QUOTES).map(quotedWithLabels);
  const heading2 = paperHeading(suggestion, ...confidence(suggestion.confidence));
  return element(
    "li",
    {},
    element("div", { className: "top" }, heading2, citeButton),
    verdictLine(suggestion),
    ...evidence
  );
}
function verdictLine({ verdict: verdict3, evidence: [quote] }) {
  if (!verdict3) return "";
  const line = element("p", { className: "verdict" }, element("strong", {}, VERDICTS[verdict3]));
  if (quote) line.append(` · ${sourceWithPage(quote)}`);
  line.dataset.verdict = verdict3;
  return line;
}
function confidence(chance) {
  if (chance === null) return [];
  const meter = element("meter", { value: chance, ariaLabel: "Confidence" });
  return [element("span", { className: "confidence", title: "Confidence" }, meter, percentage(chance))];
}

// plugin/shared/missing.ts
var MISSING_HEADING = "Not in your library";
var DOI = /^10\.\d{4,9}(?:\.\d+)*\/[^\s\p{C}]+$/u;
function missingTitle({ title, reference }) {
  return title || reference;
}
function missingByline(work, language) {
  return work.authors.length || work.year ? authorYear(work, language) : "";
}
function doiOf({ doi }) {
  return doi && DOI.test(doi) ? doi : null;
}
function doiLink(doi) {
  return `https://doi.org/${encodeURIComponent(doi).replace("%2F", "/")}`;
}

// plugin/web/src/ui/missing.ts
var QUOTES2 = 2;
var HOW_TO_ADD = "Copied. In Zotero, click Add Item(s) by Identifier, which is the wand, and paste it.";
var drawnWorks = /* @__PURE__ */ new WeakMap();
function showMissingForClaim(box, works) {
  box.hidden = !works.length;
  if (!box.firstChild) {
    const heading2 = element("summary", {}, `${MISSING_HEADING}; cited for this by…`);
    box.append(heading2, element("ol", { className: "cards" }));
  }
  if (box.lastElementChild && showMissing(box.lastElementChild, works)) box.scrollTop = 0;
}
function showMissing(list9, works) {
  if (drawnWorks.get(list9) === JSON.stringify(works)) return false;
  drawnWorks.set(list9, JSON.stringify(works));
  list9.replaceChildren(...works.map(card));
  return true;
}
function card(work) {
  const sentences2 = work.evidence.map(quoted);
  const rest = sentences2.splice(QUOTES2);
  const more4 = rest.length ? element("details", {}, element("summary", {}, `${rest.length} more`), ...rest) : "";
  const outcome = element("p", { className: "byline outcome", role: "status" });
  const top = element("div", { className: "top" }, heading(work), actions(work, outcome));
  return element("li", { className: "missing-work" }, top, outcome, ...sentences2, more4, citers(work));
}
function heading(work) {
  const [name, doi] = [missingByline(work), doiOf(work)];
  const byline2 = element("p", { className: "byline" }, name && element("span", {}, name));
  if (doi) byline2.append(element("a", { href: doiLink(doi), target: "_blank", rel: "noreferrer" }, `doi.org/${doi}`));
  return element("div", {}, element("strong", { title: work.reference }, missingTitle(work)), byline2);
}
function actions(work, outcome) {
  const copier = (label, text2, done) => {
    const button = element("button", { className: "insert", type: "button" }, label);
    button.onclick = async () => {
      try {
        await navigator.clipboard.writeText(text2);
        outcome.textContent = done;
      } catch (error) {
        outcome.textContent = `Not copied (${messageOf(error)}). Select it here: ${text2}`;
      }
    };
    return button;
  };
  const doi = doiOf(work);
  const buttons = [copier("Copy reference", work.reference, "Copied.")];
  if (doi) buttons.push(copier("Copy DOI for Zotero", doi, HOW_TO_ADD));
  return element("p", { className: "actions" }, ...buttons);
}
function citers({ cited_by: citekeys }) {
  const papers = citekeys.map(
    (citekey) => element(
      "button",
      { className: "citer", type: "button", ariaHasPopup: "dialog", onclick: () => openPaper(citekey) },
      `@${citekey}`
    )
  );
  const count2 = element("span", {}, `Cited by ${citekeys.length} of your papers:`);
  return element("p", { className: "byline citers" }, count2, ...papers);
}

// plugin/web/src/views/picker.ts
var FOUND2 = 8;
var NO_LETTER = /\P{L}/gu;
var MOST_LETTERS_AROUND = 20;
var panel = byId("picker", HTMLElement);
var verdict = byId("fit", HTMLElement);
var typed2 = byId("look-for", HTMLInputElement);
var list2 = byId("candidates", HTMLElement);
var missing = byId("mark-missing", HTMLDetailsElement);
var current2 = null;
var shown2 = [];
var requotedAt = Number.NEGATIVE_INFINITY;
var secondLook = new SecondLook();
var lookSoon = debounce(lookFor2, 200);
var askAboutMarkSoon = debounce(askAboutMark, 200);
panel.onpointermove = panel.onwheel = () => secondLook.holdStill();
typed2.oninput = () => {
  list2.ariaBusy = "true";
  lookSoon();
};
function pickFor(picking) {
  if (picking?.chosen !== current2?.chosen) {
    typed2.value = "";
    showMissingForClaim(missing, []);
  }
  current2 = picking;
  panel.hidden = !picking;
  typed2.hidden = Boolean(picking?.mark.obstacle);
  lookFor2();
}
function standsAlone({ before, after, sentence }) {
  const own = (before + after).replace(NO_LETTER, "");
  return own.length <= MOST_LETTERS_AROUND && !own.includes((sentence ?? "").replace(NO_LETTER, ""));
}
async function lookFor2() {
  const [asked, words] = [current2, typed2.value];
  if (!asked) return;
  const { mark } = asked;
  if (!words.trim()) askAboutMarkSoon();
  if (mark.obstacle) return show3([], mark.obstacle);
  if (!words.trim()) {
    const fits = mark.confident || mark.suggestions[0]?.fits;
    const heading2 = fits ? "Cite one or several" : "Nothing in your library seems to fit. The nearest:";
    return show3(mark.suggestions, mark.suggestions.length ? heading2 : "There is nothing to suggest here.");
  }
  const context = contextOf(mark);
  const isWanted = () => asked === current2 && words === typed2.value;
  try {
    const reply = await call("complete", { typed: words, ...context, limit: FOUND2, filter: chosenFilter() });
    if (!isWanted()) return;
    show3(reply.suggestions, reply.suggestions.length ? "Matches" : "No author or title has that.");
    if (reply.provisional) lookAgain(mark);
  } catch (error) {
    if (isWanted()) show3([], messageOf(error));
  }
}
async function askAboutMark() {
  const mark = current2?.mark;
  if (!mark) return;
  const reply = await call("suggest", { ...contextOf(mark), format: "plain", filter: chosenFilter() }).catch(
    () => null
  );
  if (mark !== current2?.mark) return;
  showMissingForClaim(missing, reply?.missing ?? []);
  if (reply?.provisional) lookAgain(mark);
}
function lookAgain(mark) {
  const works = shown2;
  if (!works.length) return;
  const filter = { items: works.map(({ id, citekey }) => id ?? citekey) };
  const request2 = { ...contextOf(mark), format: "plain", limit: works.length, filter, second_look: true };
  secondLook.follow({
    ask: async () => (await call("suggest", request2)).suggestions,
    isWanted: () => works === shown2 && mark === current2?.mark,
    isInUse: () => list2.contains(document.activeElement),
    show(read) {
      const before = JSON.stringify(works);
      for (const one of read)
        Object.assign(works.find((work) => work.id === one.id) ?? {}, { evidence: one.evidence, verdict: one.verdict });
      if (JSON.stringify(works) === before) return;
      show3(works, verdict.textContent);
      requotedAt = performance.now();
      for (const button of list2.querySelectorAll(".insert")) button.animate({ opacity: [0.45, 0.45] }, SETTLING_MS);
    },
    fail(error) {
      verdict.textContent = `The papers could not be read more closely: ${messageOf(error)}`;
    }
  });
}
function contextOf(mark) {
  return standsAlone(mark) ? { before: mark.sentence ?? "" } : { before: mark.before, after: mark.after };
}
function show3(works, heading2) {
  if (!current2) return;
  const { chosen: chosen4, onChange } = current2;
  const others = [...chosen4.values()].filter(({ id }) => !works.some((work) => work.id === id));
  verdict.textContent = heading2;
  shown2 = works;
  const cards = [...works, ...others].map((work) => {
    const button = element("button", { className: "insert", type: "button" }, "Cite");
    button.ariaPressed = String(chosen4.has(work.id));
    button.onclick = ({ timeStamp }) => {
      if (timeStamp - requotedAt < SETTLING_MS) return;
      if (!chosen4.delete(work.id)) chosen4.set(work.id, work);
      button.ariaPressed = String(chosen4.has(work.id));
      onChange();
    };
    return suggestionCard(work, button);
  });
  list2.replaceChildren(...cards);
  list2.ariaBusy = "false";
}

// plugin/web/src/views/fill.ts
var SHOWN = 6;
var LARGEST_MIB2 = 100;
var SECONDS_A_REQUEST = 3;
var input2 = byId("file", HTMLInputElement);
var tally = byId("tally", HTMLElement);
var list3 = byId("marks", HTMLElement);
var notices4 = byId("fill-notices", HTMLElement);
var takeButton = byId("take-confident", HTMLButtonElement);
var saveButton = byId("save-copy", HTMLButtonElement);
var file = null;
var marks = [];
var choices2 = [];
var position2 = 0;
var isUnsaved2 = false;
var refreshFill = debounce(async () => {
  if (file && list3.checkVisibility()) await findMarks(file);
}, 200);
var fillView = {
  name: "fill",
  label: "Fill a file",
  focus: "choose",
  isScoped: true,
  setUp: setUpFill,
  show: refreshFill
};
function setUpFill() {
  byId("choose", HTMLButtonElement).onclick = () => input2.click();
  input2.onchange = () => {
    if (input2.files?.[0]) fillFile(input2.files[0]);
    input2.value = "";
  };
  takeButton.onclick = takeConfident;
  saveButton.onclick = saveCopy;
  addEventListener("beforeunload", (event) => isUnsaved2 && event.preventDefault());
}
async function fillFile(given) {
  if (isUnsaved2 && !confirm(`You have not downloaded your choices for ${file?.name}. Discard them?`)) return;
  go(addressOf("fill", scopeParams()));
  [file, marks, choices2, position2, isUnsaved2] = [null, [], [], 0, false];
  showNotices(notices4, []);
  draw2();
  tally.textContent = `Reading ${given.name}…`;
  try {
    file = { name: given.name, content: await toBase64(given, LARGEST_MIB2) };
    refreshFill();
  } catch (error) {
    fail(error);
  }
}
async function findMarks(asked) {
  try {
    while (asked === file) {
      const reply = await call("fill", { ...asked, limit: SHOWN, seconds: SECONDS_A_REQUEST, filter: chosenFilter() });
      if (asked !== file) return;
      if (reply.complete) {
        marks = reply.marks.filter((mark) => "place" in mark);
        choices2 = marks.map((_, at) => choices2[at] ?? /* @__PURE__ */ new Map());
        showNotices(notices4, reply.notices);
        return draw2();
      }
      tally.textContent = `Finding works for ${asked.name}: ${reply.progress.done} of ${reply.progress.total}`;
    }
  } catch (error) {
    if (asked === file) fail(error);
  }
}
function fail(error) {
  if (!marks.length) file = null;
  draw2();
  showNotices(notices4, [error]);
}
function draw2() {
  drawMarks();
  const [mark, chosen4] = [marks[position2], choices2[position2]];
  pickFor(mark && chosen4 ? { mark, chosen: chosen4, onChange: changed2 } : null);
}
function changed2() {
  isUnsaved2 = choices2.some((chosen4) => chosen4.size);
  drawMarks();
}
function drawMarks() {
  const filled = choices2.filter((chosen4) => chosen4.size).length;
  const count2 = marks.length ? `${filled} of ${counted(marks.length, "mark")} filled` : "there is no [?] mark to fill";
  tally.textContent = file ? `${file.name}: ${count2}` : "";
  byId("drop", HTMLElement).hidden = marks.length > 0;
  takeButton.hidden = saveButton.hidden = !marks.length;
  saveButton.disabled = !filled;
  list3.replaceChildren(...marks.map(markRow));
}
function markRow(mark, at) {
  const names = [...choices2[at]?.values() ?? []].map((work) => authorYear(work)).join("; ");
  const shown4 = element("mark", { className: names && "chosen" }, names ? `(${names})` : mark.placeholder ?? "[?]");
  const button = element(
    "button",
    { type: "button", ariaCurrent: at === position2 ? "true" : null },
    element("span", { className: "byline" }, mark.place),
    element(
      "span",
      { className: "sentence" },
      standsAlone(mark) ? `${mark.sentence} ` : "",
      mark.before,
      shown4,
      mark.after
    )
  );
  const reason = mark.obstacle ?? (!names && mark.reason);
  button.onclick = () => {
    position2 = at;
    draw2();
    list3.querySelectorAll("button")[at]?.focus();
  };
  return element("li", {}, button, reason ? element("p", { className: "byline why" }, reason) : "");
}
function takeConfident() {
  let taken = 0;
  for (const [at, { confident, obstacle, suggestions }] of marks.entries()) {
    if (!confident || obstacle || !suggestions[0] || choices2[at]?.size) continue;
    if (suggestions[0].verdict === "contradicts") continue;
    choices2[at]?.set(suggestions[0].id, suggestions[0]);
    taken += 1;
  }
  changed2();
  draw2();
  showNotices(notices4, [`Took the best match for ${counted(taken, "mark")}. Look them over before you download.`]);
}
async function saveCopy() {
  if (!file) return;
  const name = file.name.replace(/(\.[^.]*)?$/, ".filled$1");
  const citations = marks.map(({ start }, at) => ({ start, items: [...choices2[at]?.keys() ?? []] })).filter(({ items }) => items.length);
  const works = new Map(choices2.flatMap((chosen4) => [...chosen4]));
  const shown4 = Array.from(works.values(), ({ id, title, authors, year }) => ({ id, title, authors, year }));
  const left = marks.length - citations.length;
  const remaining = left ? ` It still has ${counted(left, "[?] mark")}.` : "";
  try {
    const reply = await call("copy", { ...file, citations, shown: shown4 });
    offerFile(fromBase64(reply.content), name);
    isUnsaved2 = false;
    showNotices(notices4, [`${name} is among your downloads.${remaining}`, ...reply.notices]);
  } catch (error) {
    showNotices(notices4, [error]);
  }
}

// plugin/web/src/views/guesses.ts
var SHOWN2 = 100;
var view2 = byId("guesses", HTMLElement);
var link = () => byId("guesses-link", HTMLAnchorElement);
var summary = byId("guesses-summary", HTMLElement);
var list4 = byId("guessed", HTMLElement);
var notices5 = byId("guesses-notices", HTMLElement);
var drawn2 = "";
var refreshGuesses = debounce(async () => {
  try {
    const { items, total } = await call("guesses", { limit: view2.hidden ? 0 : SHOWN2 });
    link().hidden = view2.hidden && !total;
    if (!view2.hidden && drawn2 !== JSON.stringify([items, total])) {
      drawn2 = JSON.stringify([items, total]);
      summary.textContent = total ? `${counted(total, "guessed record")}, the least sure first. A bibliography marks each as unverified until you confirm it.` : "No record is a guess.";
      list4.replaceChildren(...items.map(card2));
    }
    showNotices(notices5, []);
  } catch (error) {
    showNotices(notices5, [error]);
  }
}, 0);
var guessesView = {
  name: "guesses",
  label: "Guesses",
  focus: "guesses-summary",
  isUpkeep: true,
  setUp() {
    link().hidden = true;
  },
  show: refreshGuesses
};
function card2(item) {
  const edit = element("button", { className: "insert", type: "button", ariaHasPopup: "dialog" }, "Edit");
  edit.onclick = () => editRecord(item);
  const confirm2 = element("button", { className: "insert", type: "button" }, "Confirm");
  confirm2.onclick = (event) => event.detail < 2 && accept(item);
  const { csl } = item;
  const facts = [item.authors.join("; "), csl["container-title"], csl.volume, csl.page, csl.DOI].filter(Boolean);
  const heading2 = paperHeading(item);
  heading2.append(...[facts.join(" · "), item.file].map((line) => element("p", { className: "byline" }, line)));
  const actions2 = element("span", { className: "actions" }, edit, confirm2);
  return element("li", {}, element("div", { className: "top" }, heading2, actions2));
}
async function accept(item) {
  try {
    await call("record", { item: item.id ?? item.citekey, confirm: true });
    summary.focus({ preventScroll: true });
    refreshGuesses();
  } catch (error) {
    showNotices(notices5, [error]);
  }
}

// plugin/web/src/views/missing.ts
var PAGE2 = 20;
var view3 = byId("missing", HTMLElement);
var summary2 = byId("missing-summary", HTMLElement);
var list5 = byId("most-cited", HTMLElement);
var notices6 = byId("missing-notices", HTMLElement);
var more2 = byId("more-missing", HTMLButtonElement);
var retry2 = byId("retry-missing", HTMLButtonElement);
var limit2 = PAGE2;
var refreshMissing = debounce(async () => {
  if (view3.hidden) return;
  try {
    const { works, total, notices: remarks } = await call("missing", { limit: limit2 });
    const found2 = `Your papers cite ${counted(total, "work")} that your library lacks. The most cited come first.`;
    summary2.textContent = total ? found2 : "No work is known to be missing.";
    showMissing(list5, works);
    showNotices(notices6, remarks);
    more2.hidden = works.length >= total;
    retry2.hidden = true;
  } catch (error) {
    summary2.textContent = "The missing works could not be listed.";
    showMissing(list5, []);
    showNotices(notices6, [error]);
    more2.hidden = true;
    retry2.hidden = false;
  }
}, 0);
var missingView = {
  name: "missing",
  label: "Missing",
  focus: "missing-summary",
  isUpkeep: true,
  show: refreshMissing
};
retry2.onclick = () => refreshMissing();
more2.onclick = () => {
  limit2 += PAGE2;
  refreshMissing();
};

// plugin/web/src/views/search.ts
var PAGE3 = 25;
var form = byId("search-form", HTMLFormElement);
var query = byId("query", HTMLInputElement);
var asTable = byId("as-table", HTMLInputElement);
var results = byId("results", HTMLElement);
var count = byId("count", HTMLElement);
var more3 = byId("more", HTMLButtonElement);
var notices7 = byId("search-notices", HTMLElement);
var coresc = element("fieldset", { id: "coresc" });
var MAIN_MOVES = MOVES.filter((move) => move !== "other");
var limit3 = PAGE3;
var drawn3 = "";
var refreshSearch = debounce(search, 200);
var searchView = {
  name: "search",
  label: "Search",
  focus: "query",
  isScoped: true,
  setUp: setUpSearch,
  show: refreshSearch
};
function setUpSearch() {
  const chips = MAIN_MOVES.map((move) => {
    const box = element("input", { type: "checkbox", name: "move", value: move });
    return inColourOf(move, element("label", { className: "chip" }, box, moveName(move)));
  });
  byId("moves", HTMLElement).append(...chips);
  form.onsubmit = (event) => event.preventDefault();
  form.oninput = () => {
    limit3 = PAGE3;
    refreshSearch();
  };
  more3.onclick = () => {
    limit3 += 2 * PAGE3;
    refreshSearch();
  };
  byId("export-csv", HTMLButtonElement).onclick = () => download("csv", "evidence.csv");
  byId("export-markdown", HTMLButtonElement).onclick = () => download("markdown", "evidence.md");
}
function offerCoresc(labels) {
  if (!labels.length) coresc.remove();
  if (!labels.length || coresc.isConnected) return;
  const chips = labels.map((label) => {
    const box = element("input", { type: "checkbox", name: "coresc", value: label, ariaLabel: `CoreSC: ${label}` });
    return inColourOf(null, element("label", { className: "chip" }, box, label));
  });
  coresc.replaceChildren(element("legend", {}, "CoreSC"), ...chips);
  form.append(coresc);
}
function request() {
  const given = new FormData(form);
  const chosen4 = given.getAll("move");
  return {
    query: query.value.trim(),
    moves: MAIN_MOVES.filter((move) => chosen4.includes(move)),
    coresc: given.getAll("coresc"),
    filter: chosenFilter()
  };
}
async function search() {
  if (!form.checkVisibility()) return;
  const asked = request();
  try {
    const reply = await call("search", { ...asked, limit: limit3 });
    const papers = reply.results;
    count.textContent = summary3(asked.query, papers.length, reply.total);
    more3.hidden = asked.query ? papers.length < limit3 : papers.length === reply.total;
    showNotices(notices7, reply.notices);
    offerCoresc(reply.coresc_labels);
    const moves = asked.moves.length ? asked.moves : MAIN_MOVES;
    const drawing = JSON.stringify([papers, moves, asked.coresc, asTable.checked]);
    if (drawing !== drawn3) results.replaceChildren(asTable.checked ? table(papers, moves, asked.coresc) : list6(papers));
    drawn3 = drawing;
  } catch (error) {
    showNotices(notices7, [error]);
    results.replaceChildren();
    drawn3 = count.textContent = "";
  }
}
function summary3(asked, shown4, total) {
  if (!shown4) return "No sentence matches.";
  if (asked) return `The nearest ${counted(shown4, "paper")}, best first`;
  return shown4 < total ? `${shown4} of ${counted(total, "paper")}; an export holds them all` : counted(total, "paper");
}
function list6(papers) {
  const cards = papers.map((paper) => element("li", {}, paperHeading(paper), ...paper.sentences.map(quotedWithLabels)));
  return element("ol", { className: "cards" }, ...cards);
}
function table(papers, moves, labels) {
  const columns = labels.length ? labels : moves;
  const names = labels.length ? labels.map((label) => `${label} (CoreSC)`) : moves.map(moveBadge);
  const head = ["Paper", ...names].map((name) => element("th", { scope: "col" }, name));
  const columnOf = (quote) => labels.length ? quote.coresc : quote.move;
  const tagged = papers.filter(
    ({ sentences: sentences2 }) => !sentences2.length || sentences2.some((s) => !s.kind || s.move)
  );
  const rows = tagged.map((paper) => {
    const data = columns.map((column) => cell(paper.sentences.filter((s) => columnOf(s) === column)));
    return element("tr", {}, element("th", { scope: "row" }, paperHeading(paper)), ...data);
  });
  return element("table", {}, element("thead", {}, element("tr", {}, ...head)), element("tbody", {}, ...rows));
}
function cell(sentences2) {
  const abstract = sentences2.filter((s) => !s.kind).map((s) => s.text);
  return element("td", { className: "sentence" }, abstract.join(" "), ...sentences2.filter((s) => s.kind).map(quoted));
}
async function download(format, name) {
  const asked = request();
  try {
    const { text: text2 } = await call("table", { ...asked, format, limit: asked.query ? limit3 : void 0 });
    offerFile(new Blob([text2], { type: `text/${format};charset=utf-8` }), name);
  } catch (error) {
    showNotices(notices7, [error]);
  }
}

// plugin/web/src/views/unfiled.ts
var SHOWN3 = 200;
var view4 = byId("unfiled", HTMLElement);
var summary4 = byId("unfiled-summary", HTMLElement);
var list7 = byId("proposals", HTMLElement);
var notices8 = byId("unfiled-notices", HTMLElement);
var refreshUnfiled = debounce(async () => {
  if (view4.hidden) return;
  try {
    const { results: results2, total, declined, notices: remarks } = await call("file", { limit: SHOWN3 });
    const fitting = `${counted(total, "unfiled item")} may fit a collection`;
    const parts2 = [
      total && (total > SHOWN3 ? `${fitting}; these are the surest.` : `${fitting}.`),
      results2[0]?.key && "To file one, open it in Zotero, where CiteCue's section has the button.",
      declined && `Nothing fits ${counted(declined, "item")}.`
    ];
    summary4.textContent = parts2.filter(Boolean).join(" ");
    list7.replaceChildren(...results2.map(card3));
    showNotices(notices8, remarks);
  } catch (error) {
    showNotices(notices8, [error]);
  }
}, 0);
var unfiledView = {
  name: "unfiled",
  label: "Unfiled",
  focus: "unfiled-summary",
  isUpkeep: true,
  isScoped: true,
  show: refreshUnfiled
};
function card3(item) {
  const proposals = item.proposals.flatMap(({ path, confidence: confidence2, resembles }) => [
    element("p", {}, "→ ", element("strong", {}, path), ` ${percentage(confidence2)}`),
    ...resembles.map(({ title }) => element("p", { className: "sentence" }, element("cite", {}, `like ${title}`)))
  ]);
  return element("li", {}, paperHeading(item), ...proposals);
}

// plugin/web/src/pad/asking.ts
var SHOWN4 = 6;
function questionAtCursor() {
  const sides = { before: area.value.slice(0, area.selectionEnd), after: area.value.slice(area.selectionEnd) };
  const options = { format: chosenFormat(), limit: SHOWN4, filter: chosenFilter() };
  const request2 = area.value.trim() ? { ...sides, ...options } : null;
  return { claim: JSON.stringify(options) + placeOf(sides), request: request2 };
}
async function answerTo(question, isSecondLook = false) {
  const { claim, request: request2 } = question;
  if (!request2) return noAnswer(question, "Write a sentence to see what you could cite for it.");
  const reply = await call("suggest", { ...request2, second_look: isSecondLook });
  const { suggestions: works, nothing_fits: nothingFits, notices: notices10, missing: missing3 } = reply;
  const found2 = nothingFits ? "Nothing in your library seems to fit. The nearest:" : "Cite at the cursor";
  const heading2 = works.length ? found2 : "There is nothing to suggest here.";
  const isProvisional = reply.provisional && !isSecondLook;
  return { claim, works, missing: missing3, heading: heading2, notices: notices10, nothingFits, isProvisional, isSecondLook };
}
function noAnswer({ claim }, heading2, ...notices10) {
  return {
    claim,
    works: [],
    missing: [],
    heading: heading2,
    notices: notices10,
    nothingFits: false,
    isProvisional: false,
    isSecondLook: false
  };
}

// plugin/web/src/pad/citing.ts
async function prepareCitation(works) {
  const { editor } = currentDraft();
  const before = area.value.slice(0, area.selectionEnd);
  for (; ; ) {
    const [text2, format, count2] = [area.value, chosenFormat(), works.length];
    const reply = await call("cite", {
      before,
      after: text2.slice(before.length),
      format,
      items: works.map(({ id }) => id),
      shown: works.map(({ id, title, authors, year }) => ({ id, title, authors, year }))
    });
    await compositionEnded();
    if (currentDraft().editor !== editor || !area.value.startsWith(before))
      throw new Error("the text before the citation has changed.");
    if (area.value === text2 && chosenFormat() === format && works.length === count2)
      return () => applyEdit(reply, before.length);
  }
}
function applyEdit({ edit }, place2) {
  if (!edit) throw new Error("that citation is there already.");
  const start = place2 + edit.skip.length - edit.delete_before.length;
  const end = place2 + edit.skip.length + edit.delete_after.length;
  const pastCitation = start + edit.insert.length;
  const moved = (offset) => offset <= start ? offset : pastCitation + Math.max(0, offset - end);
  const hasStayed = area.selectionEnd === place2;
  const [from, to] = hasStayed ? [pastCitation, pastCitation] : [moved(area.selectionStart), moved(area.selectionEnd)];
  replaceRange(start, end, edit.insert, [from, to]);
}

// plugin/web/src/pad/suggestions.ts
var PAUSE_MS2 = 150;
var LONGEST_WAIT_MS = 500;
var REFUSAL_MS = 3e3;
var REFUSALS = {
  behind: "the list is still catching up.",
  absent: "the list has no such number.",
  changed: "the list has just changed. Look again.",
  cited: "that citation is there already."
};
var panel2 = byId("pad-works", HTMLElement);
var verdict2 = byId("verdict", HTMLElement);
var reading = byId("reading", HTMLElement);
var refusal = byId("refusal", HTMLElement);
var list8 = byId("suggestions", HTMLElement);
var notices9 = byId("pad-notices", HTMLElement);
var missing2 = byId("pad-missing", HTMLDetailsElement);
var numbering = new Numbering();
var secondLook2 = new SecondLook();
var shown3 = null;
var chosen3 = [];
var buttonsMovedAt = Number.NEGATIVE_INFINITY;
var refreshSuggestions = debounce(suggest, PAUSE_MS2, LONGEST_WAIT_MS);
var undimWhenSettled = debounce(dim, SETTLING_MS / 10);
var hideRefusal = debounce(() => refusal.replaceChildren(), REFUSAL_MS);
function setUpSuggestions() {
  numbering.show("", [], 0);
  for (const type of ["input", "keyup", "pointerup"]) area.addEventListener(type, followCursor);
  document.addEventListener("selectionchange", followCursor);
  formatMenu.addEventListener("change", followCursor);
  panel2.onpointermove = panel2.onwheel = () => secondLook2.holdStill();
  byId("write", HTMLElement).onkeydown = (event) => {
    if (event.ctrlKey) secondLook2.holdStill();
    const number = Number(/^Digit(\d)$/.exec(event.code)?.[1]);
    if (!event.ctrlKey || event.altKey || !(number >= 1 && number <= SHOWN4)) return;
    event.preventDefault();
    if (!event.repeat) take(number - 1, event);
  };
}
function followCursor() {
  dim();
  if (numbering.isBehind(place())) refreshSuggestions();
}
function place() {
  return JSON.stringify([area.selectionEnd, chosenFormat(), chosenFilter(), indexEdition()]) + area.value;
}
function dim() {
  const now = performance.now();
  const isSettled = numbering.isSettled(now) && now - buttonsMovedAt >= SETTLING_MS;
  const isBehind = numbering.isBehind(place());
  list8.ariaBusy = String(isBehind || !isSettled);
  list8.classList.toggle("looked-again", Boolean(shown3?.isSecondLook) && !isBehind);
  missing2.ariaBusy = String(isBehind);
  reading.hidden = !shown3?.isProvisional || isHeld();
  if (!isSettled) undimWhenSettled();
}
function isHeld() {
  return chosen3.length > 0 || numbering.isHeldAt(place());
}
async function suggest() {
  if (isHeld()) return;
  const [asked, question] = [place(), questionAtCursor()];
  const first = await answerTo(question).catch((error) => noAnswer(question, "", error));
  if (isHeld()) return;
  const hasBetter = first.isProvisional && shown3?.isSecondLook && shown3.claim === first.claim;
  show4(hasBetter && shown3 ? shown3 : first, asked);
  if (first.isProvisional) lookAgain2(question);
  else secondLook2.cancel();
}
function lookAgain2(question) {
  secondLook2.follow({
    claim: question.claim,
    ask: () => answerTo(question, true),
    isWanted: () => !isHeld() && questionAtCursor().claim === question.claim,
    isInUse: () => numbering.isBehind(place()) || panel2.contains(document.activeElement),
    show: (answer) => show4(answer, place()),
    fail(error) {
      const reason = `The papers could not be read more closely: ${messageOf(error)}`;
      if (shown3?.isProvisional) show4({ ...shown3, notices: [...shown3.notices, reason], isProvisional: false }, place());
    }
  });
}
function show4(answer, asked) {
  const { works } = answer;
  const tops = buttonTops();
  verdict2.textContent = answer.heading;
  showNotices(notices9, answer.notices);
  list8.classList.toggle("poor", answer.nothingFits);
  if (list8.querySelector(".cited") || JSON.stringify(works) !== JSON.stringify(shown3?.works ?? []))
    list8.replaceChildren(...works.map(card4));
  showMissingForClaim(missing2, answer.missing);
  missing2.classList.toggle("roomy", answer.nothingFits);
  if (buttonTops().some((top, position3) => top !== (tops[position3] ?? top))) buttonsMovedAt = performance.now();
  shown3 = answer;
  const meanings = works.map((work) => `${work.id} ${work.verdict === "contradicts"}`);
  numbering.show(asked, meanings, performance.now());
  followCursor();
}
function buttonTops() {
  return Array.from(list8.querySelectorAll(".insert"), (button) => button.getBoundingClientRect().top);
}
function card4(suggestion, position3) {
  const shortcut = element("kbd", {}, `Ctrl+${position3 + 1}`);
  const button = element("button", { className: "insert", type: "button" }, "Insert ", shortcut);
  button.onclick = (event) => take(position3, event);
  return suggestionCard(suggestion, button);
}
function take(position3, { type, timeStamp }) {
  area.focus();
  followCursor();
  const work = shown3?.works[position3];
  const hasMoved = type === "click" && timeStamp - buttonsMovedAt < SETTLING_MS;
  const obstacle = numbering.obstacle(position3, place(), timeStamp) ?? (hasMoved ? "changed" : null);
  if (obstacle || !work) refuse(REFUSALS[obstacle ?? "absent"]);
  else if (chosen3.includes(work)) refuse(REFUSALS.cited);
  else if (chosen3.push(work) === 1) citeChosen();
}
async function citeChosen() {
  refusal.replaceChildren();
  try {
    const insert = await prepareCitation(chosen3);
    const hasGoneOn = numbering.isBehind(place());
    insert();
    for (const position3 of hasGoneOn ? [] : chosen3.map((work) => shown3?.works.indexOf(work) ?? -1)) {
      numbering.noteCited(position3, place());
      list8.querySelectorAll(".insert")[position3]?.classList.add("cited");
    }
  } catch (error) {
    refuse(messageOf(error));
  }
  chosen3 = [];
  followCursor();
  refreshSuggestions();
}
function refuse(reason) {
  refusal.textContent = `Not inserted: ${reason}`;
  hideRefusal();
}

// plugin/web/src/views/write.ts
var writeView = {
  name: "write",
  label: "Write",
  focus: "draft",
  isScoped: true,
  setUp() {
    setUpEditor();
    setUpSuggestions();
    setUpSaving(followCursor);
    setUpDrafts();
  },
  show() {
    followCursor();
    refreshSuggestions();
  }
};

// plugin/web/src/views/index.ts
var VIEWS = [
  writeView,
  searchView,
  fillView,
  missingView,
  unfiledView,
  duplicatesView,
  guessesView
];

// plugin/web/src/main.ts
function refresh() {
  refreshView();
  refreshGuesses();
}
setUpViews(VIEWS);
setUpPaper(refresh);
acceptDrops((file2) => isDraftFile(file2) ? openFile(file2) : fillFile(file2));
await acceptInvitation();
await openLastDraft();
startRouter({ views: VIEWS, onView: markView, onPaper: showPaper });
followLibrary(refresh, openLastDraft);

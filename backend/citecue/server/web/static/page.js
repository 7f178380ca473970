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

// plugin/web/src/ui/focus.ts
function keepFocusIn(box) {
  let path = [];
  document.addEventListener("focusin", (event) => {
    const inside = event.composedPath().filter((one) => one instanceof HTMLElement && box.contains(one));
    path = inside;
  });
  new MutationObserver(() => {
    const [lost] = path;
    if (!lost || lost.isConnected || document.activeElement !== document.body) return;
    const around = path.find((one) => one.isConnected && one.checkVisibility());
    const heir = (around && twinOf(lost, around)) ?? around;
    if (heir && heir.tabIndex < 0) heir.tabIndex = -1;
    heir?.focus({ preventScroll: true });
  }).observe(box, { childList: true, subtree: true });
}
function twinOf({ id, dataset: { focus } }, within2) {
  if (!id && !focus) return void 0;
  const selector = id ? `#${CSS.escape(id)}` : `[data-focus="${CSS.escape(focus ?? "")}"]`;
  return [...within2.querySelectorAll(selector)].find((one) => one.checkVisibility());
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
    this.scroll(wanted);
    await drawing;
    if (this.wanted !== wanted) return;
    this.isDrawn = true;
    this.approach();
  }
  stopRestoring() {
    this.wanted = null;
  }
  approach() {
    if (this.wanted && this.isDrawn && this.scroll(this.wanted)) this.stopRestoring();
  }
  /** Scrolls as far as the content allows, and returns whether that was all the way. */
  scroll(wanted) {
    const reached = Object.entries(wanted).map(([id, [top, left]]) => {
      const one = document.getElementById(id);
      one?.scrollTo(left, top);
      return one && Math.abs(one.scrollTop - top) < 1;
    });
    return reached.every(Boolean);
  }
};
function lastFocused(entry2, within2) {
  const last = focused.get(entry2)?.deref();
  return last?.checkVisibility() ? last : last && twinOf(last, within2);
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
  return async (route, ...[request]) => {
    const address = await readAddress();
    if (!address) throw new Unreachable("no-address");
    await within(proofMs, requireProof(address));
    const options = {
      method: request ? "POST" : "GET",
      headers: { Authorization: `Bearer ${address.token}`, "Content-Type": "application/json" },
      body: JSON.stringify(request)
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
  showOnce(
    place2,
    notices10.map((notice) => element("p", {}, ...withCode(messageOf(notice))))
  );
}
function showText(place2, message) {
  showOnce(place2, withCode(message));
}
function withCode(message) {
  return message.split(/`([^`\n]+)`/).map((part, at) => at % 2 ? element("code", {}, part) : part);
}
function showOnce(place2, parts2) {
  const text2 = parts2.map((part) => typeof part === "string" ? part : part.textContent).join("");
  if (place2.textContent !== text2) place2.replaceChildren(...parts2);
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
function noteInAddress(changes) {
  if (waiting) return void waiting.push(() => noteInAddress(changes));
  if (!shown || entry?.beneath) return;
  shown.address = withParams(shown.address, changes);
  history.replaceState(entry, "", shown.address);
  parts.onView(shown.view, shown.address);
}
async function refreshView() {
  await shown?.view.show(currentPlace());
}
function nameTab(...names) {
  document.title = [...names, "CiteCue"].filter(Boolean).join(" – ");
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
  else nameView();
  if (entry.beneath) parts.onPaper(place2.id, entry.key);
}
function nameView() {
  nameTab(currentPlace().params.get("q"), shown?.view.label);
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
  nameView();
  position.enter(key2, view5.show(currentPlace()));
  if (isOtherView)
    (lastFocused(key2, byId(view5.name, HTMLElement)) ?? byId(view5.focus ?? view5.name, HTMLElement)).focus({
      preventScroll: true
    });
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
function searchedPart() {
  return chosenName() ? `“${chosenName()}”` : "your library";
}
function chosenLibrary() {
  return listed()?.library ?? chosen.library;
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
  const wording = (list8) => Array.from(list8, ({ text: text2, value }) => text2 + value).join();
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
  bar.hidden = !progress || paused && !progress.share;
  pause.hidden = !progress && !paused;
  pause.textContent = paused ? "Resume indexing" : "Pause indexing";
  pause.onclick = () => call("pause", { paused: !paused }).then(showStatus, (failure2) => showFault(failure2.message));
  const isSample = SAMPLE_PATH.test(library ?? "");
  statusLine.textContent = progress?.summary ?? counted(items, isSample ? "sample item" : "item");
  statusLine.title = isSample ? "For your own library, run “citecue index --library PATH”." : library ?? "";
  if (progress) statusLine.title = progress.summary;
  if (progress?.share) bar.value = progress.share;
  else bar.removeAttribute("value");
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
  showText(summary5, heading2);
  showNotices(byId("other-notices", HTMLElement), rest);
}
function showFault(message) {
  fault.hidden = !message;
  showText(fault, message);
}

// plugin/web/src/navigation.ts
var main = byId("main", HTMLElement);
var links = /* @__PURE__ */ new Map();
function setUpViews(views) {
  keepFocusIn(main);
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
  formatMenu.append(...FORMATS.map(({ name, title: title2 }) => new Option(title2, name)));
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

// plugin/web/src/pad/cursor.ts
var CURSOR_KEY = "citecue-cursor";
function rememberCursor(draft) {
  const { selectionStart: start, selectionEnd: end, selectionDirection: direction } = area;
  sessionStorage.setItem(CURSOR_KEY, JSON.stringify({ draft, start, end, direction }));
}
function restoreCursor(draft) {
  const stored = JSON.parse(sessionStorage.getItem(CURSOR_KEY) ?? "null");
  if (stored?.draft === draft) area.setSelectionRange(stored.start, stored.end, stored.direction);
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
  addEventListener("pagehide", () => area.readOnly || rememberCursor(current.id));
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
    restoreCursor(current.id);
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
  const title2 = draft.title || "An empty draft";
  const when = new Date(1e3 * draft.saved).toLocaleString(void 0, { dateStyle: "medium", timeStyle: "short" });
  const facts = [draft.name, when, counted(draft.characters, "character")].filter(Boolean);
  const opener = element("button", { className: "title", type: "button" }, title2);
  opener.onclick = () => isOpen ? dialog.close() : open(() => call(`drafts/${draft.id}`));
  const byline2 = element("p", { className: "byline" }, ...facts.map((fact) => element("span", {}, fact)));
  if (isOpen) byline2.prepend(element("mark", { className: "chosen" }, "In the pad"));
  const remover = element("button", { className: "insert", type: "button" }, "Delete");
  remover.onclick = () => confirm(`Delete “${title2}”? This cannot be undone.`) && remove(draft);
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

// plugin/web/src/ui/moves.ts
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
function secondMove({ also }) {
  return also ? [inColourOf(also, element("span", { className: "also" }, `also ${moveName(also)}`))] : [];
}
function moveCorrector(sentence2, paper) {
  const badge = element("button", { className: "move", type: "button", title: "Correct this move" });
  badge.dataset.focus = `${paper.id} ${sentence2.text}`;
  const whole = element("span", {}, badge);
  let choices3;
  function draw5() {
    inColourOf(sentence2.move, badge).textContent = moveName(sentence2.move) + (sentence2.corrected ? " (corrected)" : "");
    badge.ariaExpanded = "false";
    choices3 = void 0;
    while (badge.nextSibling) badge.nextSibling.remove();
    whole.append(...secondMove(sentence2));
  }
  function close() {
    badge.focus();
    draw5();
  }
  async function correct(move) {
    const reply = await call("corrections", { item: paper.id ?? paper.citekey, sentence: sentence2.text, move });
    const { move: now, also, corrected } = reply.sentence;
    Object.assign(sentence2, { move: now, also, corrected });
    close();
  }
  badge.onclick = () => {
    if (choices3) return close();
    choices3 = moveChoices(sentence2, correct);
    whole.append(choices3);
    badge.ariaExpanded = "true";
  };
  whole.onkeydown = (event) => {
    if (event.key !== "Escape" || !choices3) return;
    event.preventDefault();
    close();
  };
  draw5();
  return whole;
}
function moveChoices({ move: present, corrected }, correct) {
  const fault2 = element("span", { role: "alert" });
  const choice = (move, label) => {
    const button = element("button", { type: "button", ariaCurrent: move && move === present ? "true" : null }, label);
    button.onclick = () => correct(move).catch((error) => showText(fault2, messageOf(error)));
    return inColourOf(move, button);
  };
  const buttons = MOVES.map((move) => choice(move, moveName(move)));
  if (corrected) buttons.push(choice(null, "Undo correction"));
  const group = { className: "move-choices", role: "group", ariaLabel: "The move of this sentence" };
  return element("span", group, ...buttons, fault2);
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
      showText(fault2, ` ${messageOf(error)}`);
    }
  };
  return element("span", {}, open3, fault2);
}

// plugin/web/src/ui/quotes.ts
function quoted(excerpt) {
  return sentence(excerpt, isOfAbstract(excerpt) ? [moveBadge(excerpt.move), ...secondMove(excerpt)] : []);
}
function correctable(excerpt, paper) {
  const hasMove = excerpt.move && (isOfAbstract(excerpt) || excerpt.kind === "body");
  const line = hasMove ? sentence(excerpt, [moveCorrector(excerpt, paper)]) : quoted(excerpt);
  line.append(...corescLabel(excerpt));
  return line;
}
function isOfAbstract({ kind = "abstract" }) {
  return kind === "abstract";
}
function sentence(excerpt, moves) {
  const { text: text2, marked, link: link2, page } = excerpt;
  const source = sourceWithPage(excerpt);
  const title2 = "The citation of this work";
  const [before = text2, mark = "", after = ""] = marked ?? [];
  const words = [before, mark && element("strong", { className: "cites", title: title2 }, mark), after];
  const line = element("p", { className: "sentence" }, ...moves, ...words);
  if (!isOfAbstract(excerpt) || link2 || page)
    line.append(" ", element("cite", {}, link2 ? fileLink(link2, source) : source));
  return line;
}
function corescLabel({ coresc: coresc2 }) {
  return coresc2 ? [element("span", { className: "coresc" }, `CoreSC: ${coresc2}`)] : [];
}

// plugin/web/src/ui/abstract.ts
function structuredAbstract(paper, onCorrected) {
  if (!paper.sentences.length) return element("p", { className: "part" }, "This item has no abstract.");
  const notices10 = element("div", { className: "notices", role: "alert" });
  const parts2 = element("div", {});
  let sentences2 = paper.sentences;
  let saving = Promise.resolve();
  function correct(sentence2, move) {
    const mine = saving.then(async () => {
      try {
        ({ sentences: sentences2 } = await call("corrections", { item: paper.id ?? paper.citekey, sentence: sentence2, move }));
        showNotices(notices10, []);
        onCorrected();
      } catch (error) {
        showNotices(notices10, [error]);
      }
      if (mine === saving) parts2.replaceChildren(...sections(sentences2, correct));
    });
    saving = mine;
  }
  parts2.append(...sections(sentences2, correct));
  const origin = element("p", { className: "byline note" }, "This abstract is from the attached file.");
  return element("div", {}, notices10, parts2, paper.abstract_from_pdf ? origin : "");
}
function sections(sentences2, correct) {
  const parts2 = [];
  sentences2.forEach((sentence2, position4) => {
    const { text: text2, move, corrected } = sentence2;
    if (move !== sentences2[position4 - 1]?.move)
      parts2.push(inColourOf(move, element("section", { className: "part" }, element("h3", {}, moveName(move)))));
    const labels = [element("small", {}, corrected ? " (corrected) " : " "), ...secondMove(sentence2)];
    const line = element("p", { className: "sentence" }, text2, ...labels, ...corescLabel(sentence2));
    const chooser2 = element(
      "select",
      { id: `move-${position4}`, ariaLabel: `Move of sentence ${position4 + 1}` },
      ...MOVES.map((one) => new Option(moveName(one), one))
    );
    if (corrected) chooser2.add(new Option("Undo correction", ""));
    chooser2.value = move ?? "";
    chooser2.onchange = () => correct(text2, chooser2.value || null);
    parts2.at(-1)?.append(element("div", { className: "top" }, line, chooser2));
  });
  return parts2;
}

// plugin/web/src/ui/links.ts
var SHOWN_A_SIDE = 8;
var ROW = 26;
var WIDTH = 720;
var MARGIN = 190;
var LONGEST_NAME = 26;
function linkParts(paper, title2, open3) {
  const entry2 = (item) => {
    return [
      title2(item),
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
  const sections2 = Object.entries(lists).filter(([, entries]) => entries.length).map(
    ([heading2, entries]) => element(
      "section",
      { className: "links" },
      element("h3", {}, `${heading2} (${entries.length})`),
      element("ol", { className: "cards" }, ...entries.map((parts2) => element("li", {}, ...parts2)))
    )
  );
  return paper.cites.length || paper.cited_by.length ? [neighbourhood(paper, open3), ...sections2] : sections2;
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
  const actions3 = element("p", { className: "actions" }, confirm2, reset);
  const form2 = element("form", {}, file2, ...fields(paper, changes), actions3, notices10);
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
  const title2 = element("textarea", { value: paper.title, required: true, rows: 2 });
  const names = paper.csl.author ?? [];
  const authors = element("textarea", { value: names.map(nameLine).join("\n"), rows: 3 });
  const year = element("input", { value: String(paper.year ?? ""), inputMode: "numeric", pattern: "[12][0-9]{3}" });
  const type = element("select", {}, ...Object.entries(TYPES).map(([value, label]) => new Option(label, value)));
  type.value = String(paper.csl.type);
  return [
    field("Title", "title", title2, (value) => ({ title: value })),
    field("Authors, one on each line", "author", authors, (value) => ({ authors: value.split("\n") })),
    field("Year", "issued", year, (value) => ({ year: Number(value) })),
    field("Type", "type", type, (value) => ({ type: value })),
    ...Object.entries(DETAILS).map(([name, [label, variable]]) => {
      const input3 = element("input", { value: String(paper.csl[variable] ?? "") });
      return field(label, variable, input3, (value) => ({ [name]: value }));
    })
  ];
}

// plugin/web/src/ui/similar.ts
var SHOWN = 8;
var UNFOLDED_KEY = "citecue-similar-unfolded";
function similarPapers(paper, heading2) {
  const notices10 = element("div", { className: "notices", role: "status" });
  const list8 = element("ol", { className: "cards" });
  const box = element("details", { className: "similar" }, element("summary", {}, "Similar papers"), notices10, list8);
  box.ontoggle = async () => {
    sessionStorage.setItem(UNFOLDED_KEY, box.open ? "yes" : "");
    if (!box.open || list8.firstChild) return;
    try {
      const { results: results2, notices: remarks } = await call("similar", { item: paper.id ?? paper.citekey, limit: SHOWN });
      list8.replaceChildren(...results2.map((item) => element("li", {}, heading2(item))));
      showNotices(notices10, results2.length || remarks.length ? remarks : ["There is no paper to compare it with."]);
    } catch (error) {
      showNotices(notices10, [error]);
    }
  };
  box.open = Boolean(sessionStorage.getItem(UNFOLDED_KEY));
  return box;
}

// plugin/web/src/ui/paper.ts
var dialog2 = byId("paper", HTMLDialogElement);
var title = byId("paper-title", HTMLElement);
var body = byId("paper-body", HTMLElement);
var position2 = new Position(body);
var wasCorrected = false;
var shownEntry = "";
var opening;
function setUpPaper(onCorrected) {
  keepFocusIn(body);
  const close = () => {
    position2.leave();
    dialog2.close();
    leavePaper();
  };
  byId("close", HTMLButtonElement).onclick = close;
  dialog2.oncancel = close;
  dialog2.onclose = () => {
    if (!dialog2.open && shownEntry) leavePaper();
    if (wasCorrected) onCorrected();
    wasCorrected = false;
  };
}
function paperHeading(item, ...extras) {
  return element("div", {}, paperTitle(item), byline(item, extras));
}
function paperTitle(item) {
  const href = addressOf("paper", {}, item.id ?? item.citekey);
  const link2 = element("a", { className: "title", href, role: "button", ariaHasPopup: "dialog" });
  link2.append(item.title || item.citekey);
  link2.dataset.focus = href;
  link2.onkeydown = (event) => {
    if (event.key !== " ") return;
    event.preventDefault();
    go(href);
  };
  return link2;
}
async function editRecord(item) {
  open2(item);
  await opening;
  body.querySelector(".record")?.setAttribute("open", "");
  body.querySelector("textarea")?.focus();
}
function open2(item) {
  openPaper(item.id ?? item.citekey);
}
function openPaper(reference) {
  go(addressOf("paper", {}, reference));
}
function showPaper(reference, entry2) {
  if (dialog2.open) position2.leave();
  shownEntry = reference && entry2;
  if (!reference) return dialog2.close();
  opening = load(reference, entry2);
}
async function load(reference, entry2) {
  const paper = await call(`items/${encodeURIComponent(reference)}`).catch((error) => error);
  if (entry2 !== shownEntry) return;
  if (paper instanceof Error) {
    title.textContent = "This paper cannot be shown";
    showNotices(body, [paper]);
  } else draw(paper);
  if (!dialog2.open) dialog2.showModal();
  body.focus();
  position2.enter(entry2, void 0);
}
function byline(item, extras) {
  const facts = [authorYear(item), item.distinction, `@${item.citekey}`];
  const parts2 = facts.filter(Boolean).map((text2) => element("span", {}, text2));
  const link2 = item.link ? [element("a", { href: item.link }, "Show in Zotero")] : [];
  const warnings = [item.retracted && "Retracted", item.guessed && "Guessed record"].filter(Boolean);
  const marks2 = warnings.map((warning) => element("mark", {}, String(warning)));
  return element("p", { className: "byline" }, ...marks2, ...extras, ...parts2, ...link2);
}
function draw(paper) {
  const parts2 = [structuredAbstract(paper, () => wasCorrected = true)];
  if (paper.correctable) parts2.unshift(recordForm(paper, showCorrected));
  else if (paper.csl.note) parts2.push(element("p", { className: "byline note" }, String(paper.csl.note)));
  title.textContent = paper.title || paper.citekey;
  nameTab(title.textContent);
  body.replaceChildren(
    byline(paper, []),
    ...parts2,
    similarPapers(paper, paperHeading),
    ...linkParts(paper, paperTitle, open2)
  );
}
function showCorrected(paper) {
  wasCorrected = true;
  draw(paper);
  body.querySelector("summary")?.focus();
}

// plugin/web/src/ui/paging.ts
var MOST_SHOWN = 1e5;
function shownIn({ params }, atFirst) {
  return Math.min(MOST_SHOWN, Math.max(atFirst, Math.floor(Number(params.get("shown"))) || 0));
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
var drawn = "";
var isChanging = false;
var hasFailed = false;
var refreshDuplicates = debounce(async () => {
  if (view.hidden) return;
  try {
    draw2(await call("duplicates", { limit: limit() }));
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
    noteInAddress({ shown: String(limit() + 2 * PAGE) });
    refreshDuplicates();
  };
}
function limit() {
  return shownIn(currentPlace(), PAGE);
}
function showRemarks(remarks) {
  hasFailed = remarks[0] instanceof Error;
  showNotices(notices3, remarks);
}
function draw2(reply) {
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
    draw2(await call("duplicates", { limit: limit() }));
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
    this.#entries = works.map((work, position4) => {
      const earlier = this.#entries[position4];
      return { work, since: earlier?.work === work ? earlier.since : now, isCited: false };
    });
  }
  /** Records a citation. It has changed the text, but the list stays, so that the next number means what it did. */
  noteCited(position4, placeAfter) {
    this.#place = placeAfter;
    const entry2 = this.#entries[position4];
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
  obstacle(position4, place2, now) {
    const entry2 = this.#entries[position4];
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
      const answer2 = await look.ask();
      while (isWanted() && mustWait()) await new Promise((resume) => setTimeout(resume, RETRY_MS2));
      if (isWanted()) look.show(answer2);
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
  const evidence = suggestion.evidence.filter(({ kind }) => kind !== "title").slice(0, QUOTES).map((quote) => correctable(quote, suggestion));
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
function missingTitle({ title: title2, reference }) {
  return title2 || reference;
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
function showMissing(list8, works) {
  if (drawnWorks.get(list8) === JSON.stringify(works)) return false;
  drawnWorks.set(list8, JSON.stringify(works));
  list8.replaceChildren(...works.map(card));
  return true;
}
function card(work) {
  const sentences2 = work.evidence.map(quoted);
  const rest = sentences2.splice(QUOTES2);
  const more4 = rest.length ? element("details", {}, element("summary", {}, `${rest.length} more`), ...rest) : "";
  const outcome2 = element("p", { className: "byline outcome", role: "status" });
  const top = element("div", { className: "top" }, heading(work), actions(work, outcome2));
  return element("li", { className: "missing-work" }, top, outcome2, ...sentences2, more4, citers(work));
}
function heading(work) {
  const [name, doi] = [missingByline(work), doiOf(work)];
  const byline2 = element("p", { className: "byline" }, name && element("span", {}, name));
  if (doi) byline2.append(element("a", { href: doiLink(doi), target: "_blank", rel: "noreferrer" }, `doi.org/${doi}`));
  return element("div", {}, element("strong", { title: work.reference }, missingTitle(work)), byline2);
}
function actions(work, outcome2) {
  const copier = (label, text2, done) => {
    const button = element("button", { className: "insert", type: "button" }, label);
    button.onclick = async () => {
      try {
        await navigator.clipboard.writeText(text2);
        outcome2.textContent = done;
      } catch (error) {
        outcome2.textContent = `Not copied (${messageOf(error)}). Select it here: ${text2}`;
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
function standsAlone({ before, after, sentence: sentence2 }) {
  const own = (before + after).replace(NO_LETTER, "");
  return own.length <= MOST_LETTERS_AROUND && !own.includes((sentence2 ?? "").replace(NO_LETTER, ""));
}
async function lookFor2() {
  const [asked, words] = [current2, typed2.value];
  if (!asked) return;
  const { mark } = asked;
  if (!words.trim()) askAboutMarkSoon();
  if (mark.obstacle) return show2([], mark.obstacle);
  if (!words.trim()) {
    const fits = mark.confident || mark.suggestions[0]?.fits;
    const heading2 = fits ? "Cite one or several" : `Nothing in ${searchedPart()} seems to fit. The nearest:`;
    return show2(mark.suggestions, mark.suggestions.length ? heading2 : "There is nothing to suggest here.");
  }
  const context = contextOf(mark);
  const isWanted = () => asked === current2 && words === typed2.value;
  try {
    const reply = await call("complete", { typed: words, ...context, limit: FOUND2, filter: chosenFilter() });
    if (!isWanted()) return;
    show2(reply.suggestions, reply.suggestions.length ? "Matches" : "No author or title has that.");
    if (reply.provisional) lookAgain(mark);
  } catch (error) {
    if (isWanted()) show2([], messageOf(error));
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
  const request = { ...contextOf(mark), format: "plain", limit: works.length, filter, second_look: true };
  secondLook.follow({
    ask: async () => (await call("suggest", request)).suggestions,
    isWanted: () => works === shown2 && mark === current2?.mark,
    isInUse: () => list2.contains(document.activeElement),
    show(read) {
      const before = JSON.stringify(works);
      for (const one of read)
        Object.assign(works.find((work) => work.id === one.id) ?? {}, { evidence: one.evidence, verdict: one.verdict });
      if (JSON.stringify(works) === before) return;
      show2(works, verdict.textContent);
      requotedAt = performance.now();
      for (const button of list2.querySelectorAll(".insert")) button.animate({ opacity: [0.45, 0.45] }, SETTLING_MS);
    },
    fail(error) {
      showText(verdict, `The papers could not be read more closely: ${messageOf(error)}`);
    }
  });
}
function contextOf(mark) {
  return standsAlone(mark) ? { before: mark.sentence ?? "" } : { before: mark.before, after: mark.after };
}
function show2(works, heading2) {
  if (!current2) return;
  const { chosen: chosen4, onChange } = current2;
  const others2 = [...chosen4.values()].filter(({ id }) => !works.some((work) => work.id === id));
  showText(verdict, heading2);
  shown2 = works;
  const cards = [...works, ...others2].map((work) => {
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
var SHOWN2 = 6;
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
var position3 = 0;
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
  [file, marks, choices2, position3, isUnsaved2] = [null, [], [], 0, false];
  showNotices(notices4, []);
  draw3();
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
      const reply = await call("fill", { ...asked, limit: SHOWN2, seconds: SECONDS_A_REQUEST, filter: chosenFilter() });
      if (asked !== file) return;
      if (reply.complete) {
        marks = reply.marks.filter((mark) => "place" in mark);
        choices2 = marks.map((_, at) => choices2[at] ?? /* @__PURE__ */ new Map());
        showNotices(notices4, reply.notices);
        return draw3();
      }
      tally.textContent = `Finding works for ${asked.name}: ${reply.progress.done} of ${reply.progress.total}`;
    }
  } catch (error) {
    if (asked === file) fail(error);
  }
}
function fail(error) {
  if (!marks.length) file = null;
  draw3();
  showNotices(notices4, [error]);
}
function draw3() {
  drawMarks();
  const [mark, chosen4] = [marks[position3], choices2[position3]];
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
    { type: "button", ariaCurrent: at === position3 ? "true" : null },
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
    position3 = at;
    draw3();
    list3.querySelectorAll("button")[at]?.focus();
  };
  return element(
    "li",
    {},
    button,
    reason ? element("p", { className: "byline why" }, element("span", {}, ...withCode(reason))) : ""
  );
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
  draw3();
  showNotices(notices4, [`Took the best match for ${counted(taken, "mark")}. Look them over before you download.`]);
}
async function saveCopy() {
  if (!file) return;
  const name = file.name.replace(/(\.[^.]*)?$/, ".filled$1");
  const citations = marks.map(({ start }, at) => ({ start, items: [...choices2[at]?.keys() ?? []] })).filter(({ items }) => items.length);
  const works = new Map(choices2.flatMap((chosen4) => [...chosen4]));
  const shown4 = Array.from(works.values(), ({ id, title: title2, authors, year }) => ({ id, title: title2, authors, year }));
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
var SHOWN3 = 100;
var view2 = byId("guesses", HTMLElement);
var link = () => byId("guesses-link", HTMLAnchorElement);
var summary = byId("guesses-summary", HTMLElement);
var list4 = byId("guessed", HTMLElement);
var notices5 = byId("guesses-notices", HTMLElement);
var drawn2 = "";
var refreshGuesses = debounce(async () => {
  try {
    const { items, total } = await call("guesses", { limit: view2.hidden ? 0 : SHOWN3 });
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
  const actions3 = element("span", { className: "actions" }, edit, confirm2);
  return element("li", {}, element("div", { className: "top" }, heading2, actions3));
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
var refreshMissing = debounce(async () => {
  if (view3.hidden) return;
  try {
    const { works, total, notices: remarks } = await call("missing", { limit: shownIn(currentPlace(), PAGE2) });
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
  noteInAddress({ shown: String(shownIn(currentPlace(), PAGE2) + PAGE2) });
  refreshMissing();
};

// plugin/web/src/search/form.ts
var PAUSE_MS2 = 200;
var READING_MS = 2e3;
var query = byId("query", HTMLInputElement);
var form = byId("search-form", HTMLFormElement);
var coresc = element("fieldset", { id: "coresc" });
var typedAt = null;
var filledFrom = null;
var submitSoon = debounce(() => submit(true), PAUSE_MS2);
function searchIn(params) {
  return {
    query: (params.get("q") ?? "").trim(),
    moves: MOVES.filter((move) => params.getAll("move").includes(move)),
    coresc: params.getAll("coresc"),
    filter: chosenFilter()
  };
}
function setUpForm() {
  byId("moves", HTMLElement).append(...MOVES.map((move) => inColourOf(move, chip("move", move, moveName(move)))));
  form.oninput = ({ target }) => target === query ? submitSoon() : submit(false);
  form.onsubmit = (event) => {
    event.preventDefault();
    endTyping();
  };
  query.onblur = endTyping;
  query.addEventListener("beforeinput", () => {
    if (query.value && query.selectionStart === 0 && query.selectionEnd === query.value.length) endTyping();
  });
}
function fillForm(params) {
  if (String(params) === filledFrom) return;
  filledFrom = String(params);
  submitSoon.cancel();
  typedAt = null;
  if (query.value.trim() !== searchIn(params).query) query.value = searchIn(params).query;
  tick(params);
}
function offerCoresc(labels, params) {
  if (!labels.length) coresc.remove();
  if (!labels.length || coresc.isConnected) return;
  const chips = labels.map((label) => inColourOf(null, chip("coresc", label, label, `CoreSC: ${label}`)));
  coresc.replaceChildren(element("legend", {}, "CoreSC"), ...chips);
  form.append(coresc);
  tick(params);
}
function chip(name, value, label, ariaLabel = null) {
  return element("label", { className: "chip" }, element("input", { type: "checkbox", name, value, ariaLabel }), label);
}
function tick(params) {
  for (const box of form.querySelectorAll("[type=checkbox]"))
    box.checked = params.getAll(box.name).includes(box.value);
}
function endTyping() {
  submit(true);
  typedAt = null;
}
function submit(isTyped) {
  submitSoon.cancel();
  const { view: view5, params } = currentPlace();
  const [was, q] = [searchIn(params).query, query.value.trim()];
  if (view5 !== "search" || isTyped && q === was) return;
  const ticked = (name) => new FormData(form).getAll(name);
  const goesOn = typedAt !== null && (q.startsWith(was) || performance.now() - typedAt < READING_MS);
  goWith(
    { q, move: ticked("move"), coresc: ticked("coresc"), as: ticked("as"), shown: null, others: null },
    { replace: isTyped && goesOn }
  );
  typedAt = isTyped ? performance.now() : null;
}

// plugin/web/src/search/results.ts
var ELSEWHERE = { heading: "Elsewhere", takes: () => true };
function paperList(papers) {
  const cards = papers.map(
    (paper) => element("li", {}, paperHeading(paper), ...paper.sentences.map((sentence2) => correctable(sentence2, paper)))
  );
  return element("ol", { className: "cards" }, ...cards);
}
function evidenceTable(papers, moves, labels) {
  const asked = labels.length ? labels.map(corescColumn) : moves.map(moveColumn);
  const rest = [...asked.length ? [] : MOVES.map(moveColumn), ELSEWHERE];
  const placeOf2 = (sentence2) => asked.find(({ takes }) => takes(sentence2)) ?? asked.find(({ takes }) => takes({ ...sentence2, move: sentence2.also ?? null })) ?? rest.find(({ takes }) => takes(sentence2));
  const used = new Set(papers.flatMap((paper) => paper.sentences.map(placeOf2)));
  const columns = [...asked, ...rest.filter((column) => used.has(column))];
  const head = ["Paper", ...columns.map(({ heading: heading2 }) => heading2)].map((name) => element("th", { scope: "col" }, name));
  const rows = papers.map((paper) => {
    const cells = columns.map((column) => {
      const sentences2 = paper.sentences.filter((sentence2) => placeOf2(sentence2) === column);
      return element("td", {}, ...sentences2.map((sentence2) => correctable(sentence2, paper)));
    });
    return element("tr", {}, element("th", { scope: "row" }, paperHeading(paper)), ...cells);
  });
  const parts2 = [element("thead", {}, element("tr", {}, ...head)), element("tbody", {}, ...rows)];
  return element("table", { className: "evidence" }, ...parts2);
}
function moveColumn(move) {
  return { heading: moveBadge(move), takes: (sentence2) => sentence2.move === move };
}
function corescColumn(label) {
  return { heading: `${label} (CoreSC)`, takes: (sentence2) => sentence2.coresc === label };
}

// plugin/web/src/views/search.ts
var PAGE3 = 25;
var OTHERS = 10;
var answer = byId("answer", HTMLElement);
var results = byId("results", HTMLElement);
var count = byId("count", HTMLElement);
var widen = byId("widen", HTMLButtonElement);
var actions2 = byId("search-actions", HTMLElement);
var more3 = byId("more", HTMLButtonElement);
var others = byId("others", HTMLDetailsElement);
var nearest = byId("nearest", HTMLElement);
var notices7 = byId("search-notices", HTMLElement);
var outcome = byId("search-outcome", HTMLElement);
var latest;
var searching = Promise.resolve();
var askedLast = "";
var drawn3 = /* @__PURE__ */ new Map();
var searchView = {
  name: "search",
  label: "Search",
  focus: "query",
  isScoped: true,
  setUp(section) {
    setUpForm();
    section.onkeydown = stepThroughPapers;
    widen.onclick = () => {
      goWith({ library: null, collection: null });
      query.focus();
    };
    more3.onclick = showMore;
    others.ontoggle = () => currentPlace().view === "search" && noteInAddress({ others: others.open ? "open" : null });
    byId("export-csv", HTMLButtonElement).onclick = () => download("csv", "evidence.csv");
    byId("export-markdown", HTMLButtonElement).onclick = () => download("markdown", "evidence.md");
    byId("open-map", HTMLButtonElement).onclick = () => {
      const { query: q, moves: move, coresc: coresc2 } = searchIn(currentPlace().params);
      go(addressOf("map", { q, move, coresc: coresc2, ...scopeParams() }));
    };
  },
  show(place2) {
    latest = place2;
    fillForm(place2.params);
    const asked = JSON.stringify(searchIn(place2.params));
    if (asked !== askedLast) {
      answer.ariaBusy = "true";
      showNotices(outcome, []);
    }
    askedLast = asked;
    searching = searching.then(() => place2 === latest ? search(place2) : void 0);
    return searching;
  }
};
async function search(place2) {
  const limit2 = shownIn(place2, PAGE3) + OTHERS;
  try {
    const reply = await call("search", { ...searchIn(place2.params), limit: limit2, others: OTHERS });
    if (place2 !== latest) return;
    draw4(reply, place2);
    showNotices(notices7, reply.notices);
  } catch (error) {
    if (place2 !== latest) return;
    showNotices(notices7, [error]);
    showText(count, "");
    drawPapers(results, [], place2);
    actions2.hidden = more3.hidden = others.hidden = true;
    widen.hidden = !chosenName();
  }
  answer.ariaBusy = "false";
}
function draw4(reply, place2) {
  const matches2 = reply.results.filter(({ close }) => close).slice(0, shownIn(place2, PAGE3));
  const rest = reply.results.filter(({ close }) => !close);
  const left = reply.matches - matches2.length;
  showText(count, summary3(reply, searchIn(place2.params).query));
  count.classList.toggle("unanswered", !matches2.length);
  widen.hidden = matches2.length > 0 || !chosenName();
  actions2.hidden = !matches2.length;
  more3.hidden = left <= 0;
  more3.textContent = `Show more (${left.toLocaleString("en")} left)`;
  others.hidden = left > 0 || !rest.length;
  others.open = currentPlace().params.has("others");
  showText(byId("others-heading", HTMLElement), `The nearest ${counted(rest.length, "other paper")}, not matching`);
  offerCoresc(reply.coresc_labels, place2.params);
  drawPapers(results, matches2, place2);
  drawPapers(nearest, rest, place2);
}
function summary3({ matches: matches2, summary: summary5 }, asked) {
  const name = chosenName();
  if (matches2 || !asked) return name ? `In “${name}”: ${summary5}` : summary5;
  return `Nothing in ${searchedPart()} seems to answer this. ${summary5}`;
}
function drawPapers(box, papers, { params }) {
  const { moves, coresc: coresc2 } = searchIn(params);
  const asTable = params.get("as") === "table";
  const drawing = [papers, asTable && [moves, coresc2]];
  if (JSON.stringify(drawing) === JSON.stringify(drawn3.get(box))) return;
  drawn3.set(box, drawing);
  box.replaceChildren(papers.length ? asTable ? evidenceTable(papers, moves, coresc2) : paperList(papers) : "");
}
async function showMore() {
  const shown4 = shownIn(currentPlace(), PAGE3);
  noteInAddress({ shown: String(3 * shown4) });
  await refreshView();
  results.querySelectorAll(".title")[shown4]?.focus();
}
function stepThroughPapers(event) {
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (!step || event.isComposing || event.altKey || event.ctrlKey || event.metaKey || event.shiftKey) return;
  const stops = [query, ...answer.querySelectorAll(".title")].filter((stop) => stop.checkVisibility());
  const at = stops.indexOf(event.target);
  if (at < 0 || !stops[at + step]) return;
  event.preventDefault();
  stops[at + step]?.focus();
}
async function download(format, name) {
  showNotices(outcome, []);
  try {
    const { text: text2, rows } = await call("table", { ...searchIn(currentPlace().params), format, others: 0 });
    offerFile(new Blob([text2], { type: `text/${format};charset=utf-8` }), name);
    showNotices(outcome, [`${name}, with ${counted(rows, "paper")}, is among your downloads.`]);
  } catch (error) {
    showNotices(outcome, [`${name} could not be made.`, error]);
  }
}

// plugin/web/src/views/unfiled.ts
var SHOWN4 = 200;
var view4 = byId("unfiled", HTMLElement);
var summary4 = byId("unfiled-summary", HTMLElement);
var list6 = byId("proposals", HTMLElement);
var notices8 = byId("unfiled-notices", HTMLElement);
var refreshUnfiled = debounce(async () => {
  if (view4.hidden) return;
  const filter = chosenLibrary() ? { libraries: [chosenLibrary()] } : {};
  try {
    const { results: results2, total, declined, notices: remarks } = await call("file", { limit: SHOWN4, filter });
    const fitting = `${counted(total, "unfiled item")} may fit a collection`;
    const parts2 = [
      total && (total > SHOWN4 ? `${fitting}; these are the surest.` : `${fitting}.`),
      results2[0]?.key && "To file one, open it in Zotero, where CiteCue's section has the button.",
      declined && `Nothing fits ${counted(declined, "item")}.`
    ];
    summary4.textContent = parts2.filter(Boolean).join(" ");
    list6.replaceChildren(...results2.map(card3));
    showNotices(notices8, remarks);
  } catch (error) {
    summary4.textContent = "";
    list6.replaceChildren();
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
    ...resembles.map(({ title: title2 }) => element("p", { className: "sentence" }, element("cite", {}, `like ${title2}`)))
  ]);
  return element("li", {}, paperHeading(item), ...proposals);
}

// plugin/web/src/pad/asking.ts
var SHOWN5 = 6;
function questionAtCursor() {
  const sides = { before: area.value.slice(0, area.selectionEnd), after: area.value.slice(area.selectionEnd) };
  const options = { format: chosenFormat(), limit: SHOWN5, filter: chosenFilter() };
  const request = area.value.trim() ? { ...sides, ...options } : null;
  return { claim: JSON.stringify(options) + placeOf(sides), request };
}
async function answerTo(question, isSecondLook = false) {
  const { claim, request } = question;
  if (!request) return noAnswer(question, "Write a sentence to see what you could cite for it.");
  const reply = await call("suggest", { ...request, second_look: isSecondLook });
  const { suggestions: works, nothing_fits: nothingFits, notices: notices10, missing: missing3 } = reply;
  const found2 = nothingFits ? `Nothing in ${searchedPart()} seems to fit. The nearest:` : "Cite at the cursor";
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
      shown: works.map(({ id, title: title2, authors, year }) => ({ id, title: title2, authors, year }))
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
var PAUSE_MS3 = 150;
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
var list7 = byId("suggestions", HTMLElement);
var notices9 = byId("pad-notices", HTMLElement);
var missing2 = byId("pad-missing", HTMLDetailsElement);
var numbering = new Numbering();
var secondLook2 = new SecondLook();
var shown3 = null;
var chosen3 = [];
var buttonsMovedAt = Number.NEGATIVE_INFINITY;
var refreshSuggestions = debounce(suggest, PAUSE_MS3, LONGEST_WAIT_MS);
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
    if (!event.ctrlKey || event.altKey || !(number >= 1 && number <= SHOWN5)) return;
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
  list7.ariaBusy = String(isBehind || !isSettled);
  list7.classList.toggle("looked-again", Boolean(shown3?.isSecondLook) && !isBehind);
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
  show3(hasBetter && shown3 ? shown3 : first, asked);
  if (first.isProvisional) lookAgain2(question);
  else secondLook2.cancel();
}
function lookAgain2(question) {
  secondLook2.follow({
    claim: question.claim,
    ask: () => answerTo(question, true),
    isWanted: () => !isHeld() && questionAtCursor().claim === question.claim,
    isInUse: () => numbering.isBehind(place()) || panel2.contains(document.activeElement),
    show: (answer2) => show3(answer2, place()),
    fail(error) {
      const reason = `The papers could not be read more closely: ${messageOf(error)}`;
      if (shown3?.isProvisional) show3({ ...shown3, notices: [...shown3.notices, reason], isProvisional: false }, place());
    }
  });
}
function show3(answer2, asked) {
  const { works } = answer2;
  const tops = buttonTops();
  verdict2.textContent = answer2.heading;
  showNotices(notices9, answer2.notices);
  list7.classList.toggle("poor", answer2.nothingFits);
  if (list7.querySelector(".cited") || JSON.stringify(works) !== JSON.stringify(shown3?.works ?? []))
    list7.replaceChildren(...works.map(card4));
  showMissingForClaim(missing2, answer2.missing);
  missing2.classList.toggle("roomy", answer2.nothingFits);
  if (buttonTops().some((top, position4) => top !== (tops[position4] ?? top))) buttonsMovedAt = performance.now();
  shown3 = answer2;
  const meanings = works.map((work) => `${work.id} ${work.verdict === "contradicts"}`);
  numbering.show(asked, meanings, performance.now());
  followCursor();
}
function buttonTops() {
  return Array.from(list7.querySelectorAll(".insert"), (button) => button.getBoundingClientRect().top);
}
function card4(suggestion, position4) {
  const shortcut = element("kbd", {}, `Ctrl+${position4 + 1}`);
  const button = element("button", { className: "insert", type: "button" }, "Insert ", shortcut);
  button.onclick = (event) => take(position4, event);
  return suggestionCard(suggestion, button);
}
function take(position4, { type, timeStamp }) {
  area.focus();
  followCursor();
  const work = shown3?.works[position4];
  const hasMoved = type === "click" && timeStamp - buttonsMovedAt < SETTLING_MS;
  const obstacle = numbering.obstacle(position4, place(), timeStamp) ?? (hasMoved ? "changed" : null);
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
    for (const position4 of hasGoneOn ? [] : chosen3.map((work) => shown3?.works.indexOf(work) ?? -1)) {
      numbering.noteCited(position4, place());
      list7.querySelectorAll(".insert")[position4]?.classList.add("cited");
    }
  } catch (error) {
    refuse(messageOf(error));
  }
  chosen3 = [];
  followCursor();
  refreshSuggestions();
}
function refuse(reason) {
  refusal.replaceChildren(element("span", {}, ...withCode(`Not inserted: ${reason}`)));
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

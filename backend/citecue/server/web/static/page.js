// Bundled from plugin/web/src by `npm run build`. Do not edit it.


// plugin/web/src/address.ts
function placeAt(address) {
  const [, view5 = "", id = "", query3 = ""] = /^#?\/?([^/?]*)\/?([^?]*)\??(.*)$/s.exec(address) ?? [];
  return { view: view5, id: decoded(id), params: new URLSearchParams(query3) };
}
function addressOf(view5, params = {}, id = "") {
  const query3 = String(params instanceof URLSearchParams ? params : changed(new URLSearchParams(), params));
  return `#/${view5}${id && `/${encodeURIComponent(id)}`}${query3 && `?${query3}`}`;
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
var call = async (route, ...body3) => {
  try {
    secret ||= (await send("page-secret")).secret;
    return await send(route, ...body3);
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
function showNotices(place3, notices15) {
  showOnce(
    place3,
    notices15.map((notice) => element("p", {}, ...withCode(messageOf(notice))))
  );
}
function showText(place3, message) {
  showOnce(place3, withCode(message));
}
function withCode(message) {
  return message.split(/`([^`\n]+)`/).map((part, at) => at % 2 ? element("code", {}, part) : part);
}
function showOnce(place3, parts2) {
  const text2 = parts2.map((part) => typeof part === "string" ? part : part.textContent).join("");
  if (place3.textContent !== text2) place3.replaceChildren(...parts2);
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
  const place3 = placeAt(location.hash);
  entry = history.state ?? newEntry(place3);
  history.replaceState(entry, "");
  const { address, key: key2 } = entry.beneath ?? { address: location.hash, key: entry.key };
  if (!entry.beneath) parts.onPaper("", entry.key);
  if (key2 !== shown?.key) showView(address, key2);
  else nameView();
  if (entry.beneath) parts.onPaper(place3.id, entry.key);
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
  const place3 = placeAt(given);
  const view5 = parts.views.find(({ name }) => name === place3.view) ?? parts.views[0];
  if (!view5) return;
  const isOtherView = view5 !== shown?.view;
  position.leave();
  shown = { view: view5, address: view5.name === place3.view ? given : addressOf(view5.name), key: key2 };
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
  const wording = (list10) => Array.from(list10, ({ text: text2, value }) => text2 + value).join();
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
var listeners = [];
function onStatus(listener) {
  listeners.push(listener);
}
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
function showStatus(status) {
  const { items, library, progress, paused, error, notices: notices15 } = status;
  for (const listener of listeners) listener(status);
  showFault(error?.message ?? "");
  showLibraryNotices(notices15);
  plugin.hidden = false;
  bar.hidden = !progress || paused && !progress.share;
  pause.hidden = !progress && !paused;
  pause.textContent = paused ? "Resume indexing" : "Pause indexing";
  pause.onclick = () => call("pause", { paused: !paused }).then(showStatus, (failure2) => showFault(failure2.message));
  const isSample = SAMPLE_PATH.test(library ?? "");
  statusLine.textContent = progress?.summary ?? counted(items, isSample ? "sample item" : "item");
  statusLine.title = isSample ? "Choose your own library in Settings." : library ?? "";
  if (progress) statusLine.title = progress.summary;
  if (progress?.share) bar.value = progress.share;
  else bar.removeAttribute("value");
}
function showLibraryNotices(notices15) {
  const [first = "", ...rest] = notices15.filter((notice) => !hiddenNotices.includes(notice));
  byId("hide-notices", HTMLButtonElement).onclick = () => {
    hiddenNotices = notices15;
    noticesBox.hidden = true;
  };
  const summary8 = byId("first-notice", HTMLElement);
  const heading3 = rest.length ? `${first} (${counted(rest.length, "more notice")})` : first;
  noticesBox.hidden = !first;
  noticesBox.classList.toggle("lone", !rest.length);
  showText(summary8, heading3);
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
      const link3 = element("a", { id: `${name}-link`, href: addressOf(name) }, label);
      links.set(view5, link3);
      byId(view5.isUpkeep ? "upkeep-links" : "work-links", HTMLElement).append(link3);
    }
    const section = document.getElementById(name) ?? element("section", { id: name, ariaLabel: label, hidden: true });
    section.tabIndex = -1;
    if (!section.isConnected) main.append(section);
    view5.setUp?.(section);
  }
}
function markView(shown4, address) {
  followScope(shown4.isScoped ? placeAt(address).params : null);
  for (const [view5, link3] of links) {
    const last = view5 === shown4 ? address : link3.hash;
    link3.href = view5.isScoped ? withParams(last, scopeParams()) : last;
    link3.ariaCurrent = view5.name === (shown4.under ?? shown4.name) ? "page" : null;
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
    const { dataTransfer } = event;
    const file2 = dataTransfer?.files[0];
    document.body.classList.remove("dragging");
    if (!file2) return;
    event.preventDefault();
    onFile(file2, dataTransfer);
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
function replaceRange(start2, end, text2, selection) {
  const focused2 = document.activeElement;
  area.focus();
  if (document.activeElement !== area) throw new Error("you have left the pad.");
  area.setSelectionRange(start2, end);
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
  const run2 = () => {
    isQueued = false;
    return task();
  };
  const enqueue = () => {
    deadline = null;
    if (!isQueued) running = running.then(run2, run2);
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
  const { selectionStart: start2, selectionEnd: end, selectionDirection: direction } = area;
  sessionStorage.setItem(CURSOR_KEY, JSON.stringify({ draft, start: start2, end, direction }));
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
function sourceWithPage({ source = "", printed_page, page: position4 }) {
  const page = printed_page ?? position4;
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
  function draw7() {
    inColourOf(sentence2.move, badge).textContent = moveName(sentence2.move) + (sentence2.corrected ? " (corrected)" : "");
    badge.ariaExpanded = "false";
    choices3 = void 0;
    while (badge.nextSibling) badge.nextSibling.remove();
    whole.append(...secondMove(sentence2));
  }
  function close() {
    badge.focus();
    draw7();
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
  draw7();
  return whole;
}
function moveChoices({ move: present, corrected }, correct) {
  const fault2 = element("span", { role: "alert" });
  const choice = (move, label) => {
    const button2 = element("button", { type: "button", ariaCurrent: move && move === present ? "true" : null }, label);
    button2.onclick = () => correct(move).catch((error) => showText(fault2, messageOf(error)));
    return inColourOf(move, button2);
  };
  const buttons = MOVES.map((move) => choice(move, moveName(move)));
  if (corrected) buttons.push(choice(null, "Undo correction"));
  const group2 = { className: "move-choices", role: "group", ariaLabel: "The move of this sentence" };
  return element("span", group2, ...buttons, fault2);
}

// plugin/web/src/ui/file-link.ts
function fileLink(link3, words) {
  if (!link3.startsWith("file:")) return element("a", { href: link3, title: "Open the file in Zotero" }, words);
  const fault2 = element("span", { role: "alert" });
  const open3 = element("button", { className: "source", type: "button", title: "Open the PDF in a new tab" }, words);
  open3.onclick = async () => {
    fault2.textContent = "";
    try {
      window.open((await call("pdf-link", { link: link3 })).url, "_blank", "noopener");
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
  const { text: text2, marked: marked2, link: link3, page } = excerpt;
  const source = sourceWithPage(excerpt);
  const title2 = "The citation of this work";
  const [before = text2, mark2 = "", after = ""] = marked2 ?? [];
  const words = [before, mark2 && element("strong", { className: "cites", title: title2 }, mark2), after];
  const line = element("p", { className: "sentence" }, ...moves, ...words);
  if (!isOfAbstract(excerpt) || link3 || page)
    line.append(" ", element("cite", {}, link3 ? fileLink(link3, source) : source));
  return line;
}
function corescLabel({ coresc: coresc2 }) {
  return coresc2 ? [element("span", { className: "coresc" }, `CoreSC: ${coresc2}`)] : [];
}

// plugin/web/src/ui/abstract.ts
function structuredAbstract(paper, onCorrected) {
  if (!paper.sentences.length) return element("p", { className: "part" }, "This item has no abstract.");
  const notices15 = element("div", { className: "notices", role: "alert" });
  const parts2 = element("div", {});
  let sentences2 = paper.sentences;
  let saving = Promise.resolve();
  function correct(sentence2, move) {
    const mine = saving.then(async () => {
      try {
        ({ sentences: sentences2 } = await call("corrections", { item: paper.id ?? paper.citekey, sentence: sentence2, move }));
        showNotices(notices15, []);
        onCorrected();
      } catch (error) {
        showNotices(notices15, [error]);
      }
      if (mine === saving) parts2.replaceChildren(...sections(sentences2, correct));
    });
    saving = mine;
  }
  parts2.append(...sections(sentences2, correct));
  const origin = element("p", { className: "byline note" }, "This abstract is from the attached file.");
  return element("div", {}, notices15, parts2, paper.abstract_from_pdf ? origin : "");
}
function sections(sentences2, correct) {
  const parts2 = [];
  sentences2.forEach((sentence2, position4) => {
    const { text: text2, move, corrected } = sentence2;
    if (move !== sentences2[position4 - 1]?.move)
      parts2.push(inColourOf(move, element("section", { className: "part" }, element("h3", {}, moveName(move)))));
    const labels2 = [element("small", {}, corrected ? " (corrected) " : " "), ...secondMove(sentence2)];
    const line = element("p", { className: "sentence" }, text2, ...labels2, ...corescLabel(sentence2));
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

// plugin/web/src/ui/shape.ts
function shape(tag, attributes, ...children) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, String(value));
  made.append(...children);
  return made;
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
    ([heading3, entries]) => element(
      "section",
      { className: "links" },
      element("h3", {}, `${heading3} (${entries.length})`),
      element("ol", { className: "cards" }, ...entries.map((parts2) => element("li", {}, ...parts2)))
    )
  );
  return paper.cites.length || paper.cited_by.length ? [neighbourhood(paper, open3), ...sections2] : sections2;
}
function sentences(quotes) {
  const [first, ...rest] = quotes.map((quote) => {
    const notes = [quote.page && `page ${quote.printed_page ?? quote.page}`, quote.verbatim === false && "not word for word"];
    return quoted({ ...quote, source: notes.filter(Boolean).join(", ") });
  });
  const more5 = element("details", {}, element("summary", {}, `${rest.length} more`), ...rest);
  return first ? [first, ...rest.length ? [more5] : []] : [];
}
function neighbourhood(paper, open3) {
  const height = ROW * (Math.min(SHOWN_A_SIDE, Math.max(paper.cites.length, paper.cited_by.length)) + 2);
  const centre = { x: WIDTH / 2, y: (height + ROW) / 2 };
  const nodes = [paper.cites, paper.cited_by].flatMap((items, side) => {
    const most = items.toSorted((a, b) => b.sentences.length - a.sentences.length).slice(0, SHOWN_A_SIDE);
    const shown4 = items.filter((item) => most.includes(item));
    const x = side ? WIDTH - MARGIN : MARGIN;
    return shown4.map((item, row4) => ({ item, side, x, y: centre.y + ROW * (row4 - (shown4.length - 1) / 2) }));
  });
  const among = paper.neighbour_links.flatMap((ids) => {
    const [from, to] = ids.map((id) => nodes.find(({ item }) => item.id === id));
    return from && to ? [shape("path", { class: "among", d: curve(from, to) })] : [];
  });
  const spokes = nodes.map((node) => {
    const width = Math.min(4, 1 + node.item.sentences.length / 2);
    return shape("path", { d: curve(node, centre), "stroke-width": width });
  });
  const dots2 = nodes.map(({ item, side, x, y }) => {
    const label = text(shortened(authorYear(item)), x + (side ? 10 : -10), y + 4, side ? "start" : "end");
    const dot = shape("g", {}, shape("title", {}, item.title), shape("circle", { cx: x, cy: y, r: 5 }), label);
    dot.addEventListener("click", () => open3(item));
    return dot;
  });
  const caption2 = (name, { length }) => length > SHOWN_A_SIDE ? `${name}: ${SHOWN_A_SIDE} of ${length}` : name;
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
    ...dots2,
    shape("circle", { class: "centre", cx: centre.x, cy: centre.y, r: 9 }),
    text(paper.cites.length ? caption2("Cites", paper.cites) : "", MARGIN - 10, 16, "end"),
    text("This paper", centre.x, 16, "middle"),
    text(paper.cited_by.length ? caption2("Cited by", paper.cited_by) : "", WIDTH - MARGIN + 10, 16, "start")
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
  const notices15 = element("div", { className: "notices", role: "alert" });
  const save2 = (body3) => call("record", { item: paper.id ?? paper.citekey, ...body3 }).then(
    onSaved,
    (error) => showNotices(notices15, [error])
  );
  const confirm2 = element("button", { className: "main" }, paper.guessed ? "Confirm this record" : "Save");
  const reset = element("button", { type: "button", hidden: paper.guessed }, "Go back to the guess");
  reset.onclick = () => save2({ reset: true });
  const file2 = element("p", { className: "byline" }, paper.attachments[0]?.path ?? "");
  const actions4 = element("p", { className: "actions" }, confirm2, reset);
  const form2 = element("form", {}, file2, ...fields(paper, changes), actions4, notices15);
  form2.onsubmit = (event) => {
    event.preventDefault();
    save2({ ...changes, confirm: true });
  };
  const state3 = paper.guessed ? "This record was guessed from its PDF. Correct or confirm it." : "You have confirmed this record.";
  return element("details", { className: "record" }, element("summary", {}, state3), form2);
}
function nameLine(name) {
  if (name.literal) return `{${name.literal}}`;
  const family = [name["dropping-particle"], name["non-dropping-particle"], name.family].filter(Boolean).join(" ");
  return [family, name.given, name.suffix].filter(Boolean).join(", ");
}
function fields(paper, changes) {
  function field(label, variable, control, read2) {
    control.oninput = () => Object.assign(changes, read2(control.value));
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
function similarPapers(paper, heading3) {
  const notices15 = element("div", { className: "notices", role: "status" });
  const list10 = element("ol", { className: "cards" });
  const box = element("details", { className: "similar" }, element("summary", {}, "Similar papers"), notices15, list10);
  box.ontoggle = async () => {
    sessionStorage.setItem(UNFOLDED_KEY, box.open ? "yes" : "");
    if (!box.open || list10.firstChild) return;
    try {
      const { results: results3, notices: remarks } = await call("similar", { item: paper.id ?? paper.citekey, limit: SHOWN });
      list10.replaceChildren(...results3.map((item) => element("li", {}, heading3(item))));
      showNotices(notices15, results3.length || remarks.length ? remarks : ["There is no paper to compare it with."]);
    } catch (error) {
      showNotices(notices15, [error]);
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
  const link3 = element("a", { className: "title", href, role: "button", ariaHasPopup: "dialog" });
  link3.append(item.title || item.citekey);
  link3.dataset.focus = href;
  link3.onkeydown = (event) => {
    if (event.key !== " ") return;
    event.preventDefault();
    go(href);
  };
  return link3;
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
  const link3 = item.link ? [element("a", { href: item.link }, "Show in Zotero")] : [];
  const warnings = [item.retracted && "Retracted", item.guessed && "Guessed record"].filter(Boolean);
  const marks2 = warnings.map((warning) => element("mark", {}, String(warning)));
  return element("p", { className: "byline" }, ...marks2, ...extras, ...parts2, ...link3);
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

// plugin/web/src/ui/browse.ts
function pathField(input3, takesFile = () => false) {
  Object.assign(input3, { type: "text", spellcheck: false, autocomplete: "off" });
  const button2 = element("button", { type: "button", ariaHasPopup: "dialog" }, "Browse…");
  button2.ariaLabel = `Browse for: ${input3.ariaLabel}`;
  button2.onclick = async () => {
    const path = await browse(input3.value, takesFile);
    if (!path) return;
    input3.value = path;
    input3.dispatchEvent(new Event("input", { bubbles: true }));
    input3.focus();
  };
  return element("div", { className: "path-field" }, input3, button2);
}
function browse(start2, takesFile) {
  const heading3 = element("h2", { id: "browse-title", tabIndex: -1 }, "Opening…");
  const notices15 = element("div", { className: "notices", role: "alert" });
  const list10 = element("ul", { ariaLabel: "In this folder" });
  const up = element("button", { type: "button" }, "Up");
  const take2 = element("button", { type: "button", className: "main" }, "Choose this folder");
  const cancel = element("button", { type: "button" }, "Cancel");
  const actions4 = element("div", { className: "actions" }, up, take2, cancel);
  const dialog3 = element("dialog", { className: "browse" }, heading3, actions4, notices15, list10);
  dialog3.setAttribute("aria-labelledby", heading3.id);
  function row4({ name, path, is_folder }) {
    const button2 = element("button", { type: "button", className: is_folder ? "folder" : "" }, name);
    if (is_folder) button2.ariaDescription = "Folder";
    button2.onclick = () => is_folder ? open3(path) : dialog3.close(path);
    return element("li", {}, button2);
  }
  async function open3(path) {
    try {
      const folder = await call("folder", { path });
      heading3.textContent = folder.path;
      list10.replaceChildren(...folder.entries.filter(({ name, is_folder }) => is_folder || takesFile(name)).map(row4));
      list10.scrollTop = 0;
      showNotices(notices15, folder.notices);
      up.disabled = !folder.parent;
      up.onclick = () => open3(folder.parent ?? "");
      take2.onclick = () => dialog3.close(folder.path);
      heading3.focus();
    } catch (error) {
      showNotices(notices15, [error]);
    }
  }
  cancel.onclick = () => dialog3.close();
  document.body.append(dialog3);
  dialog3.showModal();
  open3(start2);
  return new Promise((resolve) => {
    dialog3.onclose = () => {
      dialog3.remove();
      resolve(dialog3.returnValue);
    };
  });
}

// plugin/web/src/views/check/finding.ts
var SEVERITIES = { fault: "Must be mended", note: "Worth a look", guess: "A model's guess" };
function findingCard(finding, onToggle) {
  const { kind, severity, place: place3, message, sentence: sentence2, quote, remedies, id, dismissed: dismissed2 } = finding;
  const heading3 = element("h3", {}, capitalised(kind.replaceAll("-", " ")));
  const facts = [SEVERITIES[severity], place3].map((fact) => element("span", {}, fact));
  const toggle2 = element("button", { className: "insert", type: "button" }, dismissed2 ? "Restore" : "Dismiss");
  toggle2.ariaDescription = `${heading3.textContent}, ${place3}`;
  toggle2.onclick = onToggle;
  const card5 = element(
    "li",
    { className: "finding" },
    element("div", { className: "top" }, element("div", { className: "byline" }, heading3, ...facts), id ? toggle2 : ""),
    element("p", {}, message),
    sentence2 ? said("You wrote", element("p", { className: "sentence" }, sentence2)) : "",
    quote ? said(leadOf(kind, quote), quoted(quote)) : "",
    remedies.length ? said(remedyLead(remedies), element("ul", {}, ...remedies.map(remedy))) : ""
  );
  card5.dataset.severity = severity;
  return card5;
}
function said(lead, words) {
  return element("div", { className: "said" }, element("span", {}, lead), words);
}
function leadOf(kind, quote) {
  if (quote.kind === "title") return "Its title";
  return kind === "better-source" ? "Its nearest sentence" : "The paper says";
}
function remedyLead(remedies) {
  return remedies.some(({ fits }) => fits === false) ? "Nothing fits. The nearest" : "Consider";
}
function remedy(work) {
  if (!work.id) return element("li", {}, element("strong", {}, work.title), ` @${work.citekey}`);
  const confidence2 = work.confidence === null ? "" : percentage(work.confidence);
  const extras = [
    ...confidence2 ? [element("span", { className: "confidence", title: "Confidence" }, confidence2)] : [],
    ...work.verdict === "contradicts" ? [element("mark", {}, VERDICTS.contradicts)] : []
  ];
  return element("li", {}, paperHeading(work, ...extras), ...work.evidence.map(quoted));
}

// plugin/web/src/views/check/results.ts
var PAGE = 100;
var standing = element("ol", { id: "findings", className: "cards", ariaLabel: "Findings" });
var more = element("button", { type: "button", hidden: true }, "Show more");
var dismissedCount = element("summary", {});
var dismissed = element("ol", { id: "dismissed", className: "cards", ariaLabel: "Dismissed findings" });
var fold = element("details", { hidden: true }, dismissedCount, dismissed);
var results = element("div", { className: "check-results" }, standing, more, fold);
var limit = PAGE;
function showFindings(report, onToggle) {
  if (!report) limit = PAGE;
  const all = report?.findings ?? [];
  const [kept, hidden] = [all.filter((one) => !one.dismissed), all.filter((one) => one.dismissed)];
  const cards = (findings) => findings.map((one) => findingCard(one, () => onToggle(one)));
  const focused2 = toggles().indexOf(document.activeElement);
  standing.replaceChildren(...cards(kept.slice(0, limit)));
  dismissed.replaceChildren(...cards(hidden));
  dismissedCount.textContent = counted(hidden.length, "dismissed finding");
  fold.hidden = !hidden.length;
  more.hidden = kept.length <= limit;
  more.onclick = () => {
    limit += PAGE;
    showFindings(report, onToggle);
    const first = standing.children[limit - PAGE];
    first.tabIndex = -1;
    first.focus();
  };
  if (report && focused2 >= 0) (toggles()[focused2] ?? toggles().at(-1) ?? dismissedCount).focus();
}
function toggles() {
  return [...results.querySelectorAll(".finding > .top > button")].filter((one) => one.checkVisibility());
}

// plugin/web/src/views/check/uploads.ts
var MIB = 2 ** 20;
var LARGEST_MIB2 = 100;
var LARGEST_OTHER_MIB = 2;
var MOST_FILES = 5e3;
var MOST_NAMED = 5;
var MANUSCRIPTS = [...FORMATS.flatMap(({ suffixes }) => suffixes), ".ipynb", ".docx", ".docm", ".odt"];
var BIBLIOGRAPHY = /\.(bib|bibtex|bbl|json|ya?ml|ris|nbib|enw|xml)$/i;
var NOT_TEXT = /^(image|audio|video|font)\/|^application\/(pdf|postscript|(x-)?(g?zip|tar))/;
var NOT_OF_THE_PROJECT = /(^|\/)(\.|~\$|(node_modules|site-packages|renv|_build|_site)\/)/;
function isManuscript(name) {
  return MANUSCRIPTS.some((suffix) => name.toLowerCase().endsWith(suffix));
}
function chosenIn(input3) {
  return Array.from(input3.files ?? [], (file2) => ({ name: file2.webkitRelativePath || file2.name, file: file2 }));
}
async function dropped(transfer) {
  const entries = Array.from(transfer.items, (item) => item.webkitGetAsEntry()).filter((entry2) => entry2 !== null);
  if (!entries.some((entry2) => entry2.isDirectory))
    return Array.from(transfer.files, (file2) => ({ name: file2.name, file: file2 }));
  const found2 = [];
  for (const entry2 of entries) {
    if (NOT_OF_THE_PROJECT.test(entry2.name + (entry2.isDirectory ? "/" : ""))) continue;
    if (entries.length > 4 * MOST_FILES) throw tooMany();
    if (entry2.isDirectory) {
      const reader = entry2.createReader();
      const next = () => new Promise((resolve, reject) => reader.readEntries(resolve, reject));
      for (let batch = await next(); batch.length; batch = await next()) entries.push(...batch);
    } else {
      const file2 = await new Promise((resolve, reject) => entry2.file(resolve, reject));
      found2.push({ name: entry2.fullPath.slice(1), file: file2 });
    }
  }
  return found2;
}
async function read(all) {
  const isAlone = all.length === 1;
  const texts = all.filter(({ name, file: file2 }) => isAlone || !(NOT_OF_THE_PROJECT.test(name) || NOT_TEXT.test(file2.type)));
  const isNeeded = ({ name }) => isAlone || isManuscript(name) || BIBLIOGRAPHY.test(name);
  const large = texts.filter((one) => !isNeeded(one) && one.file.size > LARGEST_OTHER_MIB * MIB);
  const wanted = texts.filter((one) => !large.includes(one));
  if (!wanted.length) throw new Error("There is no manuscript in what you chose.");
  if (wanted.length > MOST_FILES) throw tooMany();
  if (wanted.reduce((sum, { file: file2 }) => sum + file2.size, 0) > LARGEST_MIB2 * MIB)
    throw new Error(`That is over ${LARGEST_MIB2} MiB, which is the most to send. Check it where it lies, below.`);
  const files = [];
  const failed = [];
  for (const one of wanted) {
    try {
      files.push({ name: one.name, content: await toBase64(one.file, LARGEST_MIB2) });
    } catch (error) {
      if (isAlone) throw error;
      failed.push(one);
    }
  }
  const notices15 = [
    large.length ? `These are over ${LARGEST_OTHER_MIB} MiB and are no manuscripts, so were not read: ${named(large)}.` : "",
    failed.length ? `The browser could not read these: ${named(failed)}.` : ""
  ];
  return { files, notices: notices15.filter(Boolean) };
}
function named(files) {
  const names = files.slice(0, MOST_NAMED).map(({ name }) => name);
  return names.join(", ") + (files.length > MOST_NAMED ? ` and ${files.length - MOST_NAMED} more` : "");
}
function tooMany() {
  const most = MOST_FILES.toLocaleString("en");
  return new Error(`That is more than ${most} files. Choose the manuscript's own folder, or check it where it lies.`);
}

// plugin/web/src/views/check/index.ts
var SECONDS_A_REQUEST = 2;
var BYTES_A_SECOND = 5e6;
var STAGES = { reading: "Reading sentences", papers: "Reading the cited papers", suggesting: "Finding works" };
var ONLY_WHAT_WAS_CHOSEN = "A browser gives only the files that you choose, so a file that is reported missing may be on your disk. Choose the manuscript's whole folder, or check it where it lies.";
var button = (label, id = "") => element("button", { type: "button", ...id && { id } }, label);
var filesInput = element("input", { id: "check-files", type: "file", multiple: true, hidden: true });
var folderInput = element("input", { id: "check-folder", type: "file", webkitdirectory: true, hidden: true });
var pathInput = element("input", { ariaLabel: "Manuscript on this computer", required: true });
var thorough = element("input", { type: "checkbox" });
var mainMenu = element("select", {});
var mainLabel = element("label", { hidden: true }, "Document ", mainMenu);
var [stop, again, download] = [button("Stop"), button("Check again"), button("Download with comments")];
var heading = element("h2", { id: "check-title", tabIndex: -1 });
var summary = element("p", { id: "check-summary", role: "status" });
var bar2 = element("progress", { ariaLabel: "Progress of the check" });
var notices3 = element("div", { id: "check-notices", className: "notices", ariaLive: "polite" });
var actions = element("span", { className: "actions" }, mainLabel, stop, again, download);
var outcome = element("div", { hidden: true }, element("div", { className: "toolbar" }, heading, actions));
var welcome = element(
  "div",
  { className: "check-drop" },
  element("h2", {}, "Drop a manuscript here, with its bibliography, or its folder or .zip"),
  element("p", {}, "The check finds unknown keys, retracted works, claims with no source, and misquoted papers."),
  element("p", {}, "It reads .docx, .odt, LaTeX, Markdown and more. Nothing leaves this computer or is changed.")
);
var subject = null;
var runs = 0;
var checkView = { name: "check", label: "Check", focus: "check-choose", setUp, show() {
}, onDrop };
function setUp(section) {
  const [files, folder] = [button("Choose files", "check-choose"), button("Choose a folder")];
  const draft = button("Check the pad's draft");
  files.onclick = () => filesInput.click();
  folder.onclick = () => folderInput.click();
  draft.onclick = checkDraft;
  for (const input3 of [filesInput, folderInput]) {
    input3.onchange = () => {
      if (input3.files?.length) upload(chosenIn(input3));
      input3.value = "";
    };
  }
  const field = pathField(pathInput, (name) => isManuscript(name) || /\.zip$/i.test(name));
  const inPlace = element("form", {}, field, element("button", {}, "Check"));
  inPlace.onsubmit = (event) => {
    event.preventDefault();
    start("", async () => ({ request: { path: pathInput.value }, notices: [] }));
  };
  thorough.onchange = () => run();
  mainMenu.onchange = () => {
    if (subject) subject.request.main = mainMenu.value;
    run();
  };
  again.onclick = () => subject?.request.text === void 0 ? run() : checkDraft();
  stop.onclick = () => {
    runs++;
    settle("The check was stopped. It goes on from there if you check again.", []);
  };
  download.onclick = () => run({ comments: true });
  const choices3 = element("span", { className: "actions" }, files, folder, draft);
  const strictness = element("label", { title: "More claims without a source, and more false alarms" });
  strictness.append(thorough, " Thorough");
  const hint = "Or check it where it lies, so that its other files are found and your edits are seen";
  outcome.append(summary, bar2, notices3, results);
  section.append(
    element("div", { className: "toolbar" }, choices3, strictness, filesInput, folderInput),
    element("details", { className: "in-place" }, element("summary", {}, hint), inPlace),
    welcome,
    outcome
  );
}
function onDrop(transfer) {
  upload(dropped(transfer));
}
function upload(chosen4) {
  start("", async () => {
    const { files, notices: notices15 } = await read(await chosen4);
    return { request: { files }, notices: notices15 };
  });
}
function checkDraft() {
  start("The pad's draft", async () => {
    if (!area.value.trim()) throw new Error("The pad is empty. Write or open a draft under Write first.");
    return { request: { text: area.value, format: chosenFormat() }, notices: [] };
  });
}
async function start(name, open3) {
  const own = ++runs;
  subject = null;
  heading.textContent = name || "Your manuscript";
  mainLabel.hidden = true;
  showFindings(null, toggle);
  showBusy();
  try {
    const opened = await open3();
    if (own !== runs) return;
    subject = opened;
    await run();
  } catch (error) {
    if (own === runs) settle("It could not be checked.", [error]);
  }
}
async function run({ comments = false, quiet = false } = {}) {
  if (!subject) return;
  const [own, { request }] = [++runs, subject];
  const size = (request.files ?? []).reduce((sum, { content = "" }) => sum + content.length, 0);
  const seconds = SECONDS_A_REQUEST + Math.floor(size / BYTES_A_SECOND);
  if (!quiet && !comments) showBusy();
  try {
    while (own === runs) {
      const report = await call("check-files", { ...request, thorough: thorough.checked, comments, seconds });
      if (own !== runs) return;
      if (report.documents[0]) heading.textContent = report.documents[0];
      if (report.complete) return showReport(report, subject);
      const { stage, done, total } = report.progress;
      showBusy(`${STAGES[stage]}: ${done.toLocaleString("en")} of ${total.toLocaleString("en")}`);
      bar2.value = done / total;
    }
  } catch (error) {
    if (own !== runs) return;
    showFindings(null, toggle);
    settle("It could not be checked.", [error]);
  }
}
function showBusy(words = "Reading the manuscript…") {
  const hadFocus = actions.contains(document.activeElement) && document.activeElement !== mainMenu;
  welcome.hidden = again.hidden = download.hidden = results.inert = true;
  outcome.hidden = bar2.hidden = stop.hidden = false;
  results.ariaBusy = "true";
  summary.textContent = words;
  bar2.removeAttribute("value");
  showNotices(notices3, []);
  if (hadFocus) stop.focus();
}
function settle(words, remarks) {
  const hadFocus = document.activeElement === stop;
  bar2.hidden = stop.hidden = true;
  results.inert = false;
  results.ariaBusy = null;
  again.hidden = !subject || Boolean(subject.request.files);
  summary.textContent = words;
  showNotices(notices3, remarks);
  if (hadFocus) heading.focus();
}
function showReport(report, { request, notices: unread }) {
  const lacksFiles = request.files && report.findings.some(({ kind }) => kind === "missing-file");
  settle(report.summary.join(" "), [...unread, ...lacksFiles ? [ONLY_WHAT_WAS_CHOSEN] : [], ...report.notices]);
  showFindings(report, toggle);
  download.hidden = !report.takes_comments;
  if (!request.main) {
    mainMenu.replaceChildren(...report.documents.map((name2) => new Option(name2)));
    mainLabel.hidden = report.documents.length < 2;
  }
  const name = report.documents[0]?.replace(/.*[\\/]/, "").replace(/\.[^.]*$/, ".checked$&");
  if (report.commented && name) offerFile(fromBase64(report.commented), name);
}
async function toggle({ id, dismissed: dismissed2 }) {
  try {
    await call("dismiss", { findings: [id ?? ""], restore: dismissed2 });
    await run({ quiet: true });
  } catch (error) {
    showNotices(notices3, [error]);
    notices3.scrollIntoView({ block: "nearest" });
  }
}

// plugin/web/src/ui/paging.ts
var MOST_SHOWN = 1e5;
function shownIn({ params }, atFirst) {
  return Math.min(MOST_SHOWN, Math.max(atFirst, Math.floor(Number(params.get("shown"))) || 0));
}

// plugin/web/src/views/duplicates.ts
var PAGE2 = 100;
var FOUND = 8;
var NAMED_AUTHORS = 2;
var view = byId("duplicates", HTMLElement);
var notices4 = byId("duplicates-notices", HTMLElement);
var typed = byId("join-query", HTMLInputElement);
var found = byId("join-found", HTMLElement);
var joinButton = byId("join-chosen", HTMLButtonElement);
var more2 = byId("more-duplicates", HTMLButtonElement);
var chosen2 = /* @__PURE__ */ new Map();
var matches = [];
var drawn = "";
var isChanging = false;
var hasFailed = false;
var refreshDuplicates = debounce(async () => {
  if (view.hidden) return;
  try {
    draw2(await call("duplicates", { limit: limit2() }));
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
  more2.onclick = () => {
    noteInAddress({ shown: String(limit2() + 2 * PAGE2) });
    refreshDuplicates();
  };
}
function limit2() {
  return shownIn(currentPlace(), PAGE2);
}
function showRemarks(remarks) {
  hasFailed = remarks[0] instanceof Error;
  showNotices(notices4, remarks);
}
function draw2(reply) {
  const { merged, apart, total_merged, total_apart } = reply;
  if (drawn === JSON.stringify(reply)) return;
  drawn = JSON.stringify(reply);
  byId("merged-heading", HTMLElement).textContent = `Merged into one work (${total_merged.toLocaleString("en")})`;
  byId("apart-heading", HTMLElement).textContent = `Alike, but kept apart (${total_apart.toLocaleString("en")})`;
  byId("merged", HTMLElement).replaceChildren(...merged.map(mergedCard));
  byId("apart", HTMLElement).replaceChildren(...apart.map(apartCard));
  more2.hidden = merged.length === total_merged && apart.length === total_apart;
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
function groupCard(reason, button2, rows) {
  return element("li", {}, element("div", { className: "top reason" }, element("p", {}, reason), button2), ...rows);
}
function record(item, button2) {
  const { csl } = item;
  const numbers = { volume: csl.volume, issue: csl.issue, edition: csl.edition, pages: csl.page, DOI: csl.DOI };
  const facts = [
    item.authors.slice(0, NAMED_AUTHORS).join("; "),
    String(csl.type ?? "").split("-").reverse().join(" "),
    // CSL has "article-journal" for a journal article.
    csl["container-title"],
    ...Object.entries(numbers).map(([name, value]) => value && `${name} ${value}`)
  ];
  const heading3 = paperHeading(item);
  heading3.append(element("p", { className: "byline" }, facts.filter(Boolean).join(" · ")));
  return element("div", { className: "top" }, heading3, button2);
}
function action(label, route, items) {
  const button2 = element("button", { className: "insert", type: "button" }, label);
  button2.onclick = (event) => event.detail < 2 && change(route, items);
  return button2;
}
function chooser(item) {
  const button2 = element("button", { className: "insert", type: "button" }, "Choose");
  button2.ariaPressed = String(chosen2.has(item.id));
  button2.onclick = () => {
    if (!chosen2.delete(item.id)) chosen2.set(item.id, item);
    button2.ariaPressed = String(chosen2.has(item.id));
    showChosen();
  };
  return button2;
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
    draw2(await call("duplicates", { limit: limit2() }));
    const keys = items.map(({ citekey }) => `@${citekey}`).join(", ");
    showRemarks([route === "join" ? `Joined into one work: ${keys}.` : `Split apart: ${keys}.`]);
    for (const { id } of items) chosen2.delete(id);
    [matches, typed.value] = [[], ""];
    drawMatches();
    showChosen();
    notices4.focus({ preventScroll: true });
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
  show(place3, works, now) {
    this.#place = place3;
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
  isHeldAt(place3) {
    return place3 === this.#place && this.#entries.some(({ isCited }) => isCited);
  }
  /** Returns whether the list answers another place than this one. */
  isBehind(place3) {
    return this.#place !== null && place3 !== this.#place;
  }
  /** Returns whether no entry has just changed. A click needs that, as any change can move the other entries. */
  isSettled(now) {
    return this.#entries.every(({ since }) => now - since >= SETTLING_MS);
  }
  /** Returns why the entry at a position cannot be cited, or null if it can. */
  obstacle(position4, place3, now) {
    const entry2 = this.#entries[position4];
    if (place3 !== this.#place) return "behind";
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
  const heading3 = paperHeading(suggestion, ...confidence(suggestion.confidence));
  return element(
    "li",
    {},
    element("div", { className: "top" }, heading3, citeButton),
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
    const heading3 = element("summary", {}, `${MISSING_HEADING}; cited for this by…`);
    box.append(heading3, element("ol", { className: "cards" }));
  }
  if (box.lastElementChild && showMissing(box.lastElementChild, works)) box.scrollTop = 0;
}
function showMissing(list10, works) {
  if (drawnWorks.get(list10) === JSON.stringify(works)) return false;
  drawnWorks.set(list10, JSON.stringify(works));
  list10.replaceChildren(...works.map(card));
  return true;
}
function card(work) {
  const sentences2 = work.evidence.map(quoted);
  const rest = sentences2.splice(QUOTES2);
  const more5 = rest.length ? element("details", {}, element("summary", {}, `${rest.length} more`), ...rest) : "";
  const outcome3 = element("p", { className: "byline outcome", role: "status" });
  const top = element("div", { className: "top" }, heading2(work), actions2(work, outcome3));
  return element("li", { className: "missing-work" }, top, outcome3, ...sentences2, more5, citers(work));
}
function heading2(work) {
  const [name, doi] = [missingByline(work), doiOf(work)];
  const byline2 = element("p", { className: "byline" }, name && element("span", {}, name));
  if (doi) byline2.append(element("a", { href: doiLink(doi), target: "_blank", rel: "noreferrer" }, `doi.org/${doi}`));
  return element("div", {}, element("strong", { title: work.reference }, missingTitle(work)), byline2);
}
function actions2(work, outcome3) {
  const copier = (label, text2, done) => {
    const button2 = element("button", { className: "insert", type: "button" }, label);
    button2.onclick = async () => {
      try {
        await navigator.clipboard.writeText(text2);
        outcome3.textContent = done;
      } catch (error) {
        outcome3.textContent = `Not copied (${messageOf(error)}). Select it here: ${text2}`;
      }
    };
    return button2;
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
  const { mark: mark2 } = asked;
  if (!words.trim()) askAboutMarkSoon();
  if (mark2.obstacle) return show2([], mark2.obstacle);
  if (!words.trim()) {
    const fits = mark2.confident || mark2.suggestions[0]?.fits;
    const heading3 = fits ? "Cite one or several" : `Nothing in ${searchedPart()} seems to fit. The nearest:`;
    return show2(mark2.suggestions, mark2.suggestions.length ? heading3 : "There is nothing to suggest here.");
  }
  const context = contextOf(mark2);
  const isWanted = () => asked === current2 && words === typed2.value;
  try {
    const reply = await call("complete", { typed: words, ...context, limit: FOUND2, filter: chosenFilter() });
    if (!isWanted()) return;
    show2(reply.suggestions, reply.suggestions.length ? "Matches" : "No author or title has that.");
    if (reply.provisional) lookAgain(mark2);
  } catch (error) {
    if (isWanted()) show2([], messageOf(error));
  }
}
async function askAboutMark() {
  const mark2 = current2?.mark;
  if (!mark2) return;
  const reply = await call("suggest", { ...contextOf(mark2), format: "plain", filter: chosenFilter() }).catch(
    () => null
  );
  if (mark2 !== current2?.mark) return;
  showMissingForClaim(missing, reply?.missing ?? []);
  if (reply?.provisional) lookAgain(mark2);
}
function lookAgain(mark2) {
  const works = shown2;
  if (!works.length) return;
  const filter = { items: works.map(({ id, citekey }) => id ?? citekey) };
  const request = { ...contextOf(mark2), format: "plain", limit: works.length, filter, second_look: true };
  secondLook.follow({
    ask: async () => (await call("suggest", request)).suggestions,
    isWanted: () => works === shown2 && mark2 === current2?.mark,
    isInUse: () => list2.contains(document.activeElement),
    show(read2) {
      const before = JSON.stringify(works);
      for (const one of read2)
        Object.assign(works.find((work) => work.id === one.id) ?? {}, { evidence: one.evidence, verdict: one.verdict });
      if (JSON.stringify(works) === before) return;
      show2(works, verdict.textContent);
      requotedAt = performance.now();
      for (const button2 of list2.querySelectorAll(".insert")) button2.animate({ opacity: [0.45, 0.45] }, SETTLING_MS);
    },
    fail(error) {
      showText(verdict, `The papers could not be read more closely: ${messageOf(error)}`);
    }
  });
}
function contextOf(mark2) {
  return standsAlone(mark2) ? { before: mark2.sentence ?? "" } : { before: mark2.before, after: mark2.after };
}
function show2(works, heading3) {
  if (!current2) return;
  const { chosen: chosen4, onChange } = current2;
  const others2 = [...chosen4.values()].filter(({ id }) => !works.some((work) => work.id === id));
  showText(verdict, heading3);
  shown2 = works;
  const cards = [...works, ...others2].map((work) => {
    const button2 = element("button", { className: "insert", type: "button" }, "Cite");
    button2.ariaPressed = String(chosen4.has(work.id));
    button2.onclick = ({ timeStamp }) => {
      if (timeStamp - requotedAt < SETTLING_MS) return;
      if (!chosen4.delete(work.id)) chosen4.set(work.id, work);
      button2.ariaPressed = String(chosen4.has(work.id));
      onChange();
    };
    return suggestionCard(work, button2);
  });
  list2.replaceChildren(...cards);
  list2.ariaBusy = "false";
}

// plugin/web/src/views/fill.ts
var SHOWN2 = 6;
var LARGEST_MIB3 = 100;
var SECONDS_A_REQUEST2 = 3;
var input2 = byId("file", HTMLInputElement);
var tally = byId("tally", HTMLElement);
var list3 = byId("marks", HTMLElement);
var notices5 = byId("fill-notices", HTMLElement);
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
  showNotices(notices5, []);
  draw3();
  tally.textContent = `Reading ${given.name}…`;
  try {
    file = { name: given.name, content: await toBase64(given, LARGEST_MIB3) };
    refreshFill();
  } catch (error) {
    fail(error);
  }
}
async function findMarks(asked) {
  try {
    while (asked === file) {
      const reply = await call("fill", { ...asked, limit: SHOWN2, seconds: SECONDS_A_REQUEST2, filter: chosenFilter() });
      if (asked !== file) return;
      if (reply.complete) {
        marks = reply.marks.filter((mark2) => "place" in mark2);
        choices2 = marks.map((_, at) => choices2[at] ?? /* @__PURE__ */ new Map());
        showNotices(notices5, reply.notices);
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
  showNotices(notices5, [error]);
}
function draw3() {
  drawMarks();
  const [mark2, chosen4] = [marks[position3], choices2[position3]];
  pickFor(mark2 && chosen4 ? { mark: mark2, chosen: chosen4, onChange: changed2 } : null);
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
function markRow(mark2, at) {
  const names = [...choices2[at]?.values() ?? []].map((work) => authorYear(work)).join("; ");
  const shown4 = element("mark", { className: names && "chosen" }, names ? `(${names})` : mark2.placeholder ?? "[?]");
  const button2 = element(
    "button",
    { type: "button", ariaCurrent: at === position3 ? "true" : null },
    element("span", { className: "byline" }, mark2.place),
    element(
      "span",
      { className: "sentence" },
      standsAlone(mark2) ? `${mark2.sentence} ` : "",
      mark2.before,
      shown4,
      mark2.after
    )
  );
  const reason = mark2.obstacle ?? (!names && mark2.reason);
  button2.onclick = () => {
    position3 = at;
    draw3();
    list3.querySelectorAll("button")[at]?.focus();
  };
  return element(
    "li",
    {},
    button2,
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
  showNotices(notices5, [`Took the best match for ${counted(taken, "mark")}. Look them over before you download.`]);
}
async function saveCopy() {
  if (!file) return;
  const name = file.name.replace(/(\.[^.]*)?$/, ".filled$1");
  const citations = marks.map(({ start: start2 }, at) => ({ start: start2, items: [...choices2[at]?.keys() ?? []] })).filter(({ items }) => items.length);
  const works = new Map(choices2.flatMap((chosen4) => [...chosen4]));
  const shown4 = Array.from(works.values(), ({ id, title: title2, authors, year }) => ({ id, title: title2, authors, year }));
  const left = marks.length - citations.length;
  const remaining = left ? ` It still has ${counted(left, "[?] mark")}.` : "";
  try {
    const reply = await call("copy", { ...file, citations, shown: shown4 });
    offerFile(fromBase64(reply.content), name);
    isUnsaved2 = false;
    showNotices(notices5, [`${name} is among your downloads.${remaining}`, ...reply.notices]);
  } catch (error) {
    showNotices(notices5, [error]);
  }
}

// plugin/web/src/views/guesses.ts
var SHOWN3 = 100;
var view2 = byId("guesses", HTMLElement);
var link = () => byId("guesses-link", HTMLAnchorElement);
var summary2 = byId("guesses-summary", HTMLElement);
var list4 = byId("guessed", HTMLElement);
var notices6 = byId("guesses-notices", HTMLElement);
var drawn2 = "";
var refreshGuesses = debounce(async () => {
  try {
    const { items, total } = await call("guesses", { limit: view2.hidden ? 0 : SHOWN3 });
    link().hidden = view2.hidden && !total;
    if (!view2.hidden && drawn2 !== JSON.stringify([items, total])) {
      drawn2 = JSON.stringify([items, total]);
      summary2.textContent = total ? `${counted(total, "guessed record")}, the least sure first. A bibliography marks each as unverified until you confirm it.` : "No record is a guess.";
      list4.replaceChildren(...items.map(card2));
    }
    showNotices(notices6, []);
  } catch (error) {
    showNotices(notices6, [error]);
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
  const heading3 = paperHeading(item);
  heading3.append(...[facts.join(" · "), item.file].map((line) => element("p", { className: "byline" }, line)));
  const actions4 = element("span", { className: "actions" }, edit, confirm2);
  return element("li", {}, element("div", { className: "top" }, heading3, actions4));
}
async function accept(item) {
  try {
    await call("record", { item: item.id ?? item.citekey, confirm: true });
    summary2.focus({ preventScroll: true });
    refreshGuesses();
  } catch (error) {
    showNotices(notices6, [error]);
  }
}

// plugin/web/src/views/map/camera.ts
var CLOSEST = 24;
var STEP = 1.5;
var KEY_PIXELS = 60;
var DRAG_PIXELS = 4;
var MOVES2 = {
  ArrowLeft: [1, 0],
  ArrowRight: [-1, 0],
  ArrowUp: [0, 1],
  ArrowDown: [0, -1]
};
var Camera = class {
  constructor(box, onChange) {
    this.box = box;
    this.onChange = onChange;
    box.addEventListener("wheel", (event) => this.onWheel(event), { passive: false });
    box.addEventListener("keydown", (event) => this.onKey(event));
    box.addEventListener("pointerdown", (event) => this.onPress(event));
  }
  box;
  onChange;
  zoom = 1;
  x = 0;
  y = 0;
  /** A drag ends with a click, which must open nothing. */
  wasDragged = false;
  reset() {
    this.set(1, 0, 0);
  }
  /** Zooms by so many steps, about a point that stays where it is. */
  zoomBy(steps, x = this.box.clientWidth / 2, y = this.box.clientHeight / 2) {
    const zoom = Math.min(CLOSEST, Math.max(1, this.zoom * STEP ** steps));
    this.set(zoom, x - (x - this.x) * zoom / this.zoom, y - (y - this.y) * zoom / this.zoom);
  }
  moveBy(x, y) {
    this.set(this.zoom, this.x + x, this.y + y);
  }
  set(zoom, x, y) {
    this.zoom = zoom;
    this.x = Math.min(0, Math.max(x, (1 - zoom) * this.box.clientWidth));
    this.y = Math.min(0, Math.max(y, (1 - zoom) * this.box.clientHeight));
    this.onChange();
  }
  onWheel(event) {
    event.preventDefault();
    const { left, top } = this.box.getBoundingClientRect();
    const steps = event.deltaMode ? Math.sign(event.deltaY) : Math.max(-1, Math.min(1, event.deltaY / 120));
    this.zoomBy(-steps, event.clientX - left, event.clientY - top);
  }
  onKey(event) {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const move = MOVES2[event.key];
    if (move) this.moveBy(KEY_PIXELS * move[0], KEY_PIXELS * move[1]);
    else if (event.key === "+" || event.key === "=") this.zoomBy(1);
    else if (event.key === "-") this.zoomBy(-1);
    else if (event.key === "0") this.reset();
    else return;
    event.preventDefault();
  }
  onPress(press) {
    if (press.button) return;
    const [x, y, dragging] = [this.x, this.y, new AbortController()];
    const options = { signal: dragging.signal };
    this.wasDragged = false;
    const follow2 = ({ clientX, clientY }) => {
      const [across, down] = [clientX - press.clientX, clientY - press.clientY];
      this.wasDragged ||= Math.hypot(across, down) > DRAG_PIXELS;
      if (this.wasDragged) this.set(this.zoom, x + across, y + down);
    };
    addEventListener("pointermove", follow2, options);
    for (const type of ["pointerup", "pointercancel"]) addEventListener(type, () => dragging.abort(), options);
  }
};

// plugin/web/src/views/map/labels.ts
var MOST_LABELLED = 300;
var CLUSTER = { font: "600 12px", height: 20, padding: 12 };
var PAPER = { font: "11px", height: 14, padding: 2 };
var LONGEST_BYLINE = 30;
var ruler = element("canvas", {}).getContext("2d");
function showLabels(layer, map2, points2) {
  const [width, height, family] = [layer.clientWidth, layer.clientHeight, getComputedStyle(layer).fontFamily];
  const isInView = (box) => box.x >= 0 && box.y >= 0 && box.x + box.width <= width && box.y + box.height <= height;
  const seen = points2.map((point, at) => ({ ...point, paper: map2.papers[at], box: boxAround(point) })).filter(({ box }) => isInView(box));
  const taken = [];
  const labels2 = [];
  function sizeOf(text2, style) {
    if (ruler) ruler.font = `${style.font} ${family}`;
    return {
      width: Math.ceil(ruler?.measureText(text2).width ?? 8 * text2.length) + style.padding,
      height: style.height
    };
  }
  function add(text2, places) {
    const free = places.find((box) => isInView(box) && !taken.some((other) => overlap(box, other)));
    if (!free) return;
    const label = element("span", {}, text2);
    Object.assign(label.style, { left: `${free.x}px`, top: `${free.y}px`, width: `${free.width}px` });
    taken.push(free);
    labels2.push(label);
    return label;
  }
  for (const [cluster, name] of map2.clusters.entries()) {
    const own = seen.filter(({ paper }) => paper?.cluster === cluster);
    if (!own.length) continue;
    const [x, y] = [median(own.map((one) => one.x)), median(own.map((one) => one.y))];
    const hidden = (box) => seen.filter((one) => overlap(box, one.box)).length;
    const cost = (box) => hidden(box) + ((box.y - y) / box.height + 0.5) ** 2 * Math.max(0.2, own.length / 15);
    for (const terms of [width > 800 ? 3 : 2, 1]) {
      const text2 = name.split(", ").slice(0, terms).join(", ");
      const size = sizeOf(text2, CLUSTER);
      const left = Math.max(0, Math.min(x - size.width / 2, width - size.width));
      const places = [0, -1, 1, -2, 2, -3, 3].map((rows) => ({ ...size, x: left, y: y + (rows - 0.5) * size.height }));
      const label = add(
        text2,
        places.toSorted((one, other) => cost(one) - cost(other))
      );
      if (!label) continue;
      label.dataset.cluster = String(cluster);
      break;
    }
  }
  taken.push(...seen.map(({ box }) => box));
  const named2 = seen.length > MOST_LABELLED ? [] : seen.toSorted((one, other) => other.radius - one.radius);
  for (const { x, y, radius, paper } of named2) {
    const text2 = paper?.byline.slice(0, LONGEST_BYLINE) ?? "";
    const size = sizeOf(text2, PAPER);
    const sides = [x + radius + 1, x - radius - 1 - size.width];
    add(
      text2,
      sides.map((left) => ({ ...size, x: left, y: y - size.height / 2 }))
    );
  }
  layer.replaceChildren(...labels2);
}
function boxAround({ x, y, radius }) {
  return { x: x - radius, y: y - radius, width: 2 * radius, height: 2 * radius };
}
function overlap(one, other) {
  const isBeside = one.x + one.width <= other.x || other.x + other.width <= one.x;
  return !isBeside && one.y + one.height > other.y && other.y + other.height > one.y;
}
function median(values) {
  return values.toSorted((one, other) => one - other)[values.length >> 1] ?? 0;
}

// plugin/web/src/views/map/drawing.ts
var MARGIN2 = 30;
var REACH = 14;
var MOST_STRETCH = 1.8;
var links2 = shape("path", { class: "citations" });
var ownLinks = shape("path", { class: "own-citations" });
var dots = shape("g", {});
var ring = shape("circle", { class: "ring" });
var picture = shape("svg", {}, links2, ownLinks, dots, ring);
var labels = element("div", { className: "map-labels" });
var caption = element("div", { id: "map-caption", hidden: true });
var canvas = element(
  "div",
  {
    id: "map-canvas",
    tabIndex: 0,
    role: "img",
    ariaLabel: "Map of the papers. Plus and minus zoom, and the arrow keys move it. The list has the same papers."
  },
  picture,
  labels,
  caption
);
var camera = new Camera(canvas, drawSoon);
var map = { papers: [], clusters: [] };
var citers2 = [];
var points = [];
var marked = -1;
var frame = 0;
new ResizeObserver(() => camera.moveBy(0, 0)).observe(canvas);
canvas.onpointermove = (event) => mark(event.buttons ? -1 : nearest(event));
canvas.onpointerleave = () => mark(-1);
canvas.onclick = (event) => {
  const paper = map.papers[nearest(event)];
  if (paper && !camera.wasDragged) openPaper(paper.id);
};
function showMap(given) {
  map = given;
  citers2 = map.papers.map(() => []);
  for (const [at, { cites }] of map.papers.entries()) for (const cited of cites) citers2[cited]?.push(at);
  dots.replaceChildren(...map.papers.map(({ cluster }) => shape("circle", { "data-cluster": cluster })));
  const count2 = citers2.flat().length;
  links2.setAttribute("opacity", String(Math.min(0.45, Math.max(0.06, 4 / Math.sqrt(count2)))));
  marked = -1;
  draw4();
}
function reveal(at) {
  const point = points[at];
  const [width, height] = [canvas.clientWidth, canvas.clientHeight];
  if (point && !(point.x > 0 && point.x < width && point.y > 0 && point.y < height))
    camera.moveBy(width / 2 - point.x, height / 2 - point.y);
  mark(at);
}
function stress(cluster) {
  for (const [at, dot] of Array.from(dots.children).entries())
    dot.classList.toggle("faded", cluster !== null && map.papers[at]?.cluster !== cluster);
}
function drawSoon() {
  cancelAnimationFrame(frame);
  frame = requestAnimationFrame(draw4);
}
function draw4() {
  const [width, height] = [canvas.clientWidth, canvas.clientHeight];
  if (!width) return;
  const extent = (of) => 2 * Math.max(0.01, ...map.papers.map((p) => of(p) - 0.5));
  const [wide, tall] = [(width - 2 * MARGIN2) / extent(({ x }) => x), (height - 2 * MARGIN2) / extent(({ y }) => y)];
  const [across, down] = [Math.min(wide, MOST_STRETCH * tall), Math.min(tall, MOST_STRETCH * wide)];
  const room = 0.13 * Math.min(across, down) * camera.zoom ** 0.7 / Math.sqrt(map.papers.length);
  const radius = Math.min(6, Math.max(1.6, room));
  points = map.papers.map(({ x, y }, at) => ({
    x: camera.x + camera.zoom * (width / 2 + (x - 0.5) * across),
    y: camera.y + camera.zoom * (height / 2 + (y - 0.5) * down),
    radius: radius * Math.min(1.8, 1 + 0.15 * Math.sqrt(citers2[at]?.length ?? 0))
  }));
  for (const [at, dot] of Array.from(dots.children).entries()) place(dot, points[at]);
  links2.setAttribute("d", map.papers.map(({ cites }, at) => lines(at, cites)).join(""));
  showLabels(labels, map, points);
  mark(marked);
}
function place(circle, { x, y, radius } = { x: 0, y: 0, radius: 0 }) {
  for (const [name, value] of Object.entries({ cx: x, cy: y, r: radius })) circle.setAttribute(name, value.toFixed(1));
}
function lines(from, to) {
  const at = (paper) => `${points[paper]?.x.toFixed(1)} ${points[paper]?.y.toFixed(1)}`;
  return to.map((other) => `M${at(from)}L${at(other)}`).join("");
}
function nearest({ clientX, clientY }) {
  const { left, top } = picture.getBoundingClientRect();
  const distances = points.map(({ x, y }) => Math.hypot(x + left - clientX, y + top - clientY));
  return distances.indexOf(Math.min(REACH, ...distances));
}
function mark(at) {
  marked = at;
  const [paper, point, citing = []] = [map.papers[at], points[at], citers2[at]];
  place(ring, point && { ...point, radius: point.radius + 3 });
  ownLinks.setAttribute("d", paper ? lines(at, [...paper.cites, ...citing]) : "");
  canvas.classList.toggle("pointing", Boolean(paper));
  caption.hidden = !paper;
  if (!paper || !point) return;
  const facts = [
    paper.retracted && "Retracted",
    paper.byline,
    paper.cites.length && `cites ${counted(paper.cites.length, "paper")} here`,
    citing.length && `cited by ${citing.length}`
  ];
  caption.replaceChildren(element("strong", {}, paper.title), element("p", {}, facts.filter(Boolean).join(" · ")));
  caption.classList.toggle("above", point.y > canvas.clientHeight / 2);
}

// plugin/web/src/views/map/list.ts
var list5 = element("div", { id: "map-list", role: "group", ariaLabel: "Papers by cluster" });
function showList({ papers, clusters }) {
  const folds = clusters.map((name, cluster) => {
    const rows = papers.flatMap((paper, at) => paper.cluster === cluster ? [row2(paper, at)] : []);
    const summary8 = element(
      "summary",
      {},
      element("strong", {}, name),
      element("small", {}, ` ${counted(rows.length, "paper")}`)
    );
    summary8.onfocus = summary8.onpointerenter = () => stress(cluster);
    summary8.onblur = summary8.onpointerleave = () => stress(null);
    const fold2 = element("details", { open: clusters.length === 1 }, summary8, element("ol", {}, ...rows));
    fold2.dataset.cluster = String(cluster);
    return fold2;
  });
  list5.replaceChildren(...folds);
}
function row2({ id, title: title2, byline: byline2, retracted }, at) {
  const link3 = element("a", { href: addressOf("paper", {}, id) }, title2 || byline2);
  link3.onfocus = link3.onpointerenter = () => reveal(at);
  link3.onblur = link3.onpointerleave = () => reveal(-1);
  return element(
    "li",
    {},
    link3,
    " ",
    retracted ? element("mark", {}, "Retracted") : "",
    element("small", {}, ` ${byline2}`)
  );
}

// plugin/web/src/views/map/index.ts
var query = element("input", {
  id: "map-query",
  type: "search",
  ariaLabel: "Map only what matches",
  autocomplete: "off"
});
var boxes = MOVES.filter((move) => move !== "other").map((move) => ({
  move,
  box: element("input", { type: "checkbox" })
}));
var summary3 = element("span", { id: "map-summary", role: "status" });
var asList = element("a", {}, "Show as a search");
var notices7 = element("div", { id: "map-notices", className: "notices" });
var body2 = element("div", { className: "map-body", hidden: true });
var lastAsked = "";
var lastDrawn = "";
var requests = 0;
var mapView = { name: "map", label: "Map", focus: "map-query", isScoped: true, setUp: setUp2, show: show3 };
function setUp2(section) {
  query.placeholder = "Map only the papers that match…";
  const chips = boxes.map(({ move, box }) => {
    box.onchange = () => form2.requestSubmit();
    return inColourOf(move, element("label", { className: "chip" }, box, moveName(move)));
  });
  const moves = element("span", { className: "actions", role: "group", ariaLabel: "Moves" }, ...chips);
  const form2 = element("form", { className: "toolbar" }, query, element("button", {}, "Map"), moves);
  form2.onsubmit = (event) => {
    event.preventDefault();
    goWith({ q: query.value.trim(), move: boxes.filter(({ box }) => box.checked).map(({ move }) => move) });
  };
  const zoom = element(
    "div",
    { className: "map-zoom" },
    element("button", { type: "button", ariaLabel: "Zoom in", onclick: () => camera.zoomBy(1) }, "+"),
    element("button", { type: "button", ariaLabel: "Zoom out", onclick: () => camera.zoomBy(-1) }, "−"),
    element("button", { type: "button", onclick: () => camera.reset() }, "Fit")
  );
  body2.append(element("div", { className: "map-frame" }, canvas, zoom), list5);
  section.append(form2, element("p", { className: "byline" }, summary3, asList), notices7, body2);
}
async function show3({ params }) {
  const request = {
    query: params.get("q") ?? "",
    moves: MOVES.filter((move) => params.getAll("move").includes(move)),
    coresc: params.getAll("coresc"),
    filter: chosenFilter()
  };
  const [own, isNew] = [++requests, JSON.stringify(request) !== lastAsked];
  lastAsked = JSON.stringify(request);
  asList.href = addressOf("search", params);
  if (isNew) {
    query.value = request.query;
    for (const { move, box } of boxes) box.checked = request.moves.includes(move);
    summary3.textContent = "Laying out the papers…";
    body2.ariaBusy = "true";
  }
  try {
    const map2 = await call("map", request);
    if (own !== requests) return;
    summary3.textContent = `${map2.summary} ${legend(map2)}`;
    showNotices(notices7, map2.notices);
    draw5(map2);
  } catch (error) {
    if (own !== requests) return;
    summary3.textContent = "The map could not be drawn.";
    showNotices(notices7, [error]);
    draw5({ papers: [], clusters: [] });
  }
}
function draw5({ papers, clusters }) {
  body2.ariaBusy = null;
  body2.hidden = !papers.length;
  const drawing = JSON.stringify([papers, clusters]);
  if (drawing === lastDrawn) return;
  lastDrawn = drawing;
  camera.reset();
  showMap({ papers, clusters });
  showList({ papers, clusters });
}
function legend({ papers, clusters }) {
  if (papers.length < 2) return "";
  const links3 = papers.reduce((sum, { cites }) => sum + cites.length, 0);
  const lines2 = links3 ? `lines are ${counted(links3, "citation")}` : "no citation among them is known";
  return `Similar papers lie together in ${counted(clusters.length, "cluster")}, and ${lines2}.`;
}

// plugin/web/src/views/missing.ts
var PAGE3 = 20;
var view3 = byId("missing", HTMLElement);
var summary4 = byId("missing-summary", HTMLElement);
var list6 = byId("most-cited", HTMLElement);
var notices8 = byId("missing-notices", HTMLElement);
var more3 = byId("more-missing", HTMLButtonElement);
var retry2 = byId("retry-missing", HTMLButtonElement);
var refreshMissing = debounce(async () => {
  if (view3.hidden) return;
  try {
    const { works, total, notices: remarks } = await call("missing", { limit: shownIn(currentPlace(), PAGE3) });
    const found2 = `Your papers cite ${counted(total, "work")} that your library lacks. The most cited come first.`;
    summary4.textContent = total ? found2 : "No work is known to be missing.";
    showMissing(list6, works);
    showNotices(notices8, remarks);
    more3.hidden = works.length >= total;
    retry2.hidden = true;
  } catch (error) {
    summary4.textContent = "The missing works could not be listed.";
    showMissing(list6, []);
    showNotices(notices8, [error]);
    more3.hidden = true;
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
more3.onclick = () => {
  noteInAddress({ shown: String(shownIn(currentPlace(), PAGE3) + PAGE3) });
  refreshMissing();
};

// plugin/web/src/views/problems/index.ts
var PAGE4 = 50;
var summary5 = element("span", { id: "problems-summary", role: "status" });
var notices9 = element("div", { className: "notices", role: "alert" });
var list7 = element("div", { id: "problem-groups" });
var link2 = element("a", { id: "problem-count", href: addressOf("problems"), hidden: true });
var counts = "";
var drawn3 = "";
var problemsView = { name: "problems", label: "Problems", under: "settings", setUp: setUp3, show: show4 };
function setUp3(section) {
  const again3 = element("button", { type: "button" }, "Read the library again");
  again3.onclick = () => call("sync", {}).catch((error) => showNotices(notices9, [error]));
  section.append(element("div", { className: "toolbar" }, summary5, again3), notices9, list7);
  byId("indexing", HTMLElement).append(link2);
  onStatus(({ problems, state: state3 }) => {
    const total = Object.values(problems).reduce((sum, count2) => sum + count2, 0);
    link2.hidden = !total;
    link2.textContent = counted(total, "problem");
    const before = counts;
    counts = JSON.stringify([problems, state3]);
    if (counts !== before && !section.hidden) show4();
  });
}
async function show4() {
  try {
    const [{ groups }, { state: state3 }] = await Promise.all([call("problems"), call("status")]);
    summary5.textContent = summaryOf(groups, state3);
    showNotices(notices9, []);
    if (JSON.stringify(groups) !== drawn3) list7.replaceChildren(...groups.map(group));
    drawn3 = JSON.stringify(groups);
  } catch (error) {
    showNotices(notices9, [error]);
  }
}
function summaryOf(groups, state3) {
  const count2 = (isUnread) => groups.reduce((sum, { is_unread, problems }) => sum + (is_unread === isUnread ? problems.length : 0), 0);
  const [unread, others2] = [count2(true), count2(false)];
  const found2 = unread ? `${unread.toLocaleString("en")} could not be read.` : "Everything could be read.";
  const doubt = { ready: "", indexing: "Indexing is under way, so more may come.", error: "The last indexing failed." };
  const parts2 = [unread || state3 === "ready" ? found2 : "", others2 ? `${counted(others2, "other remark")}.` : ""];
  return [...parts2, doubt[state3]].join(" ").trim();
}
function group({ kind, is_unread, advice, problems }) {
  const rows = element("ol", {}, ...problems.slice(0, PAGE4).map(row3));
  const more5 = element("button", { type: "button", hidden: problems.length <= PAGE4 }, "Show more");
  more5.onclick = () => {
    const added = problems.slice(rows.children.length, rows.children.length + 4 * PAGE4).map(row3);
    rows.append(...added);
    more5.hidden = rows.children.length === problems.length;
    added[0]?.focus();
  };
  const heading3 = element("h2", {}, `${capitalised(kind)} (${problems.length.toLocaleString("en")})`);
  const words = element("p", { className: "advice" }, element("strong", {}, "What to do: "), advice);
  return element("details", { open: is_unread }, element("summary", {}, heading3), words, rows, more5);
}
function row3({ where, cause, item, title: title2 }) {
  const name = title2 || where;
  const paper = item ? element("a", { href: addressOf("paper", {}, item) }, name) : name;
  return element(
    "li",
    { tabIndex: -1 },
    element("strong", {}, paper),
    name === where ? "" : element("p", { className: "byline" }, where),
    // A cause may start with a file's name, whose letters must stay as they are.
    element("p", {}, /^[a-z]+ /.test(cause) ? capitalised(cause) : cause)
  );
}

// plugin/web/src/search/form.ts
var PAUSE_MS2 = 200;
var READING_MS = 2e3;
var query2 = byId("query", HTMLInputElement);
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
  form.oninput = ({ target }) => target === query2 ? submitSoon() : submit(false);
  form.onsubmit = (event) => {
    event.preventDefault();
    endTyping();
  };
  query2.onblur = endTyping;
  query2.addEventListener("beforeinput", () => {
    if (query2.value && query2.selectionStart === 0 && query2.selectionEnd === query2.value.length) endTyping();
  });
}
function fillForm(params) {
  if (String(params) === filledFrom) return;
  filledFrom = String(params);
  submitSoon.cancel();
  typedAt = null;
  if (query2.value.trim() !== searchIn(params).query) query2.value = searchIn(params).query;
  tick(params);
}
function offerCoresc(labels2, params) {
  if (!labels2.length) coresc.remove();
  if (!labels2.length || coresc.isConnected) return;
  const chips = labels2.map((label) => inColourOf(null, chip("coresc", label, label, `CoreSC: ${label}`)));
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
  const [was, q] = [searchIn(params).query, query2.value.trim()];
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
function evidenceTable(papers, moves, labels2) {
  const asked = labels2.length ? labels2.map(corescColumn) : moves.map(moveColumn);
  const rest = [...asked.length ? [] : MOVES.map(moveColumn), ELSEWHERE];
  const placeOf2 = (sentence2) => asked.find(({ takes }) => takes(sentence2)) ?? asked.find(({ takes }) => takes({ ...sentence2, move: sentence2.also ?? null })) ?? rest.find(({ takes }) => takes(sentence2));
  const used = new Set(papers.flatMap((paper) => paper.sentences.map(placeOf2)));
  const columns = [...asked, ...rest.filter((column) => used.has(column))];
  const head = ["Paper", ...columns.map(({ heading: heading3 }) => heading3)].map((name) => element("th", { scope: "col" }, name));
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
var PAGE5 = 25;
var OTHERS = 10;
var answer = byId("answer", HTMLElement);
var results2 = byId("results", HTMLElement);
var count = byId("count", HTMLElement);
var widen = byId("widen", HTMLButtonElement);
var actions3 = byId("search-actions", HTMLElement);
var more4 = byId("more", HTMLButtonElement);
var others = byId("others", HTMLDetailsElement);
var nearest2 = byId("nearest", HTMLElement);
var notices10 = byId("search-notices", HTMLElement);
var outcome2 = byId("search-outcome", HTMLElement);
var latest;
var searching = Promise.resolve();
var askedLast = "";
var drawn4 = /* @__PURE__ */ new Map();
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
      query2.focus();
    };
    more4.onclick = showMore;
    others.ontoggle = () => currentPlace().view === "search" && noteInAddress({ others: others.open ? "open" : null });
    byId("export-csv", HTMLButtonElement).onclick = () => download2("csv", "evidence.csv");
    byId("export-markdown", HTMLButtonElement).onclick = () => download2("markdown", "evidence.md");
    byId("open-map", HTMLButtonElement).onclick = () => {
      const { query: q, moves: move, coresc: coresc2 } = searchIn(currentPlace().params);
      go(addressOf("map", { q, move, coresc: coresc2, ...scopeParams() }));
    };
  },
  show(place3) {
    latest = place3;
    fillForm(place3.params);
    const asked = JSON.stringify(searchIn(place3.params));
    if (asked !== askedLast) {
      answer.ariaBusy = "true";
      showNotices(outcome2, []);
    }
    askedLast = asked;
    searching = searching.then(() => place3 === latest ? search(place3) : void 0);
    return searching;
  }
};
async function search(place3) {
  const limit3 = shownIn(place3, PAGE5) + OTHERS;
  try {
    const reply = await call("search", { ...searchIn(place3.params), limit: limit3, others: OTHERS });
    if (place3 !== latest) return;
    draw6(reply, place3);
    showNotices(notices10, reply.notices);
  } catch (error) {
    if (place3 !== latest) return;
    showNotices(notices10, [error]);
    showText(count, "");
    drawPapers(results2, [], place3);
    actions3.hidden = more4.hidden = others.hidden = true;
    widen.hidden = !chosenName();
  }
  answer.ariaBusy = "false";
}
function draw6(reply, place3) {
  const matches2 = reply.results.filter(({ close }) => close).slice(0, shownIn(place3, PAGE5));
  const rest = reply.results.filter(({ close }) => !close);
  const left = reply.matches - matches2.length;
  showText(count, summary6(reply, searchIn(place3.params).query));
  count.classList.toggle("unanswered", !matches2.length);
  widen.hidden = matches2.length > 0 || !chosenName();
  actions3.hidden = !matches2.length;
  more4.hidden = left <= 0;
  more4.textContent = `Show more (${left.toLocaleString("en")} left)`;
  others.hidden = left > 0 || !rest.length;
  others.open = currentPlace().params.has("others");
  showText(byId("others-heading", HTMLElement), `The nearest ${counted(rest.length, "other paper")}, not matching`);
  offerCoresc(reply.coresc_labels, place3.params);
  drawPapers(results2, matches2, place3);
  drawPapers(nearest2, rest, place3);
}
function summary6({ matches: matches2, summary: summary8 }, asked) {
  const name = chosenName();
  if (matches2 || !asked) return name ? `In “${name}”: ${summary8}` : summary8;
  return `Nothing in ${searchedPart()} seems to answer this. ${summary8}`;
}
function drawPapers(box, papers, { params }) {
  const { moves, coresc: coresc2 } = searchIn(params);
  const asTable = params.get("as") === "table";
  const drawing = [papers, asTable && [moves, coresc2]];
  if (JSON.stringify(drawing) === JSON.stringify(drawn4.get(box))) return;
  drawn4.set(box, drawing);
  box.replaceChildren(papers.length ? asTable ? evidenceTable(papers, moves, coresc2) : paperList(papers) : "");
}
async function showMore() {
  const shown4 = shownIn(currentPlace(), PAGE5);
  noteInAddress({ shown: String(3 * shown4) });
  await refreshView();
  results2.querySelectorAll(".title")[shown4]?.focus();
}
function stepThroughPapers(event) {
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (!step || event.isComposing || event.altKey || event.ctrlKey || event.metaKey || event.shiftKey) return;
  const stops = [query2, ...answer.querySelectorAll(".title")].filter((stop2) => stop2.checkVisibility());
  const at = stops.indexOf(event.target);
  if (at < 0 || !stops[at + step]) return;
  event.preventDefault();
  stops[at + step]?.focus();
}
async function download2(format, name) {
  showNotices(outcome2, []);
  try {
    const { text: text2, rows } = await call("table", { ...searchIn(currentPlace().params), format, others: 0 });
    offerFile(new Blob([text2], { type: `text/${format};charset=utf-8` }), name);
    showNotices(outcome2, [`${name}, with ${counted(rows, "paper")}, is among your downloads.`]);
  } catch (error) {
    showNotices(outcome2, [`${name} could not be made.`, error]);
  }
}

// plugin/web/src/views/settings/indexing.ts
var state2 = element("p", { id: "indexing-state", className: "about" });
var notices11 = element("div", { className: "notices", role: "alert" });
var pause2 = element("button", { type: "button" }, "Pause");
var again2 = element("button", { type: "button" }, "Read the library again");
var mend = element("a", { id: "mend-library", href: addressOf("settings") }, "Choose the library in Settings");
function indexingPanel() {
  mend.hidden = true;
  byId("fault", HTMLElement).after(mend);
  onStatus(showStatus2);
  again2.onclick = () => act(call("sync", {}));
  const problems = element("a", { href: addressOf("problems") }, "Files that could not be read");
  const actions4 = element("div", { className: "actions" }, pause2, again2, problems);
  return element("div", { className: "setting" }, element("h2", {}, "Indexing"), state2, notices11, actions4);
}
async function act(answer2) {
  try {
    showStatus2(await answer2);
    showNotices(notices11, []);
  } catch (error) {
    showNotices(notices11, [error]);
  }
}
function showStatus2({ items, paused, progress, error }) {
  mend.hidden = error?.code !== "library_unreadable";
  const doing = progress ? progress.summary : error ? "The last reading failed." : "It is up to date.";
  const now = paused ? "Indexing is paused. Saving a setting resumes it." : doing;
  state2.textContent = `The index has ${counted(items, "item")}. ${now}`;
  pause2.textContent = paused ? "Resume" : "Pause";
  pause2.onclick = () => act(call("pause", { paused: !paused }));
}

// plugin/web/src/views/settings/setting.ts
var POLL_MS2 = 500;
function settingForm({ name, title: title2, about, cost, draw: draw7 }) {
  const holder = element("div", { className: "controls" });
  const words = element("p", { className: "about" }, about, cost ? element("strong", {}, ` ${cost}`) : "");
  const save2 = element("button", { className: "main", ariaDescription: title2 }, "Save");
  const cancel = element("button", { type: "button", hidden: true }, "Cancel");
  const outcome3 = element("p", { className: "setting-outcome", role: "status" });
  const form2 = element(
    "form",
    { id: `setting-${name}`, className: "setting" },
    element("fieldset", {}, element("legend", {}, element("h2", {}, title2)), words, holder),
    outcome3,
    element("div", { className: "actions" }, save2, cancel)
  );
  let [latest2, drawn5] = [null, ""];
  let value = () => "";
  let state3 = "stored";
  function enter(next, message = "", tone = "") {
    state3 = next;
    save2.textContent = state3 === "warned" ? "Go ahead" : "Save";
    cancel.hidden = state3 !== "edited" && state3 !== "warned";
    outcome3.textContent = message;
    outcome3.dataset.tone = tone;
  }
  function show6(settings) {
    latest2 = settings;
    const shown4 = JSON.stringify([settings[name], name === "leave_out" && settings.can_leave_out]);
    if (state3 !== "stored" || shown4 === drawn5) return;
    const own = draw7(settings);
    holder.replaceChildren(...own.controls);
    [drawn5, value] = [shown4, own.value];
  }
  async function change2() {
    const confirmed = state3 === "warned";
    enter("saving", "Trying it…");
    const { warning } = await call("change-setting", { [name]: value(), confirmed });
    if (warning) return enter("warned", `${warning} Nothing has changed yet.`, "warning");
    enter("saving", "Saving. It is stored as soon as indexing has started with it.");
    let settings = await call("settings");
    for (; settings.is_saving; settings = await call("settings"))
      await new Promise((resume) => setTimeout(resume, POLL_MS2));
    if (settings.refusal) throw new Error(settings.refusal);
    enter("stored", "Saved.", "good");
    const hadFocus = holder.contains(document.activeElement);
    show6(settings);
    if (hadFocus) save2.focus();
  }
  form2.oninput = () => state3 !== "saving" && enter("edited");
  form2.onsubmit = (event) => {
    event.preventDefault();
    if (state3 !== "saving") change2().catch((error) => enter("edited", `Not changed. ${messageOf(error)}`, "bad"));
  };
  cancel.onclick = () => {
    enter("stored");
    drawn5 = "";
    if (latest2) show6(latest2);
    save2.focus();
  };
  return { form: form2, show: show6 };
}

// plugin/web/src/views/settings/controls.ts
function oneOf(name, current3, options, elsewhere) {
  const boxes2 = options.map(
    ({ value: value2 }) => element("input", { type: "radio", name, value: value2, checked: value2 === current3 })
  );
  const controls = options.map((option, at) => labelled(boxes2[at], option));
  const path = element("input", { ariaLabel: elsewhere?.label ?? "" });
  const other = element("input", { type: "radio", name, checked: !boxes2.some((box) => box.checked) && current3 !== "" });
  if (elsewhere) {
    path.value = other.checked ? current3 : "";
    path.oninput = () => other.checked = true;
    controls.push(labelled(other, elsewhere), pathField(path, elsewhere.takesFile));
  }
  function value() {
    const box = boxes2.find(({ checked }) => checked);
    if (!box && !path.value.trim()) throw new Error("Type a path, or find it with Browse.");
    return box ? box.value : path.value;
  }
  return { controls, value };
}
function anyOf(current3, names, whenNone) {
  const boxes2 = [.../* @__PURE__ */ new Set([...current3, ...names])].map(
    (value) => element("input", { type: "checkbox", value, checked: current3.includes(value) })
  );
  const list10 = element("div", { className: "many" }, ...boxes2.map((box) => labelled(box, { label: box.value })));
  return {
    controls: [boxes2.length ? list10 : element("p", {}, whenNone)],
    value: () => boxes2.filter(({ checked }) => checked).map(({ value }) => value)
  };
}
function labelled(box, { label, hint }) {
  return element("label", {}, box, element("span", {}, label, hint ? element("small", {}, ` ${hint}`) : ""));
}

// plugin/web/src/views/settings/table.ts
var BIBLIOGRAPHY2 = /\.(bib|bibtex|ris|nbib|xml|enw|json|ya?ml|txt)$/i;
function libraryChoices({ library, zotero_folder, has_zotero_key }) {
  const key2 = has_zotero_key ? "It uses the key in ZOTERO_API_KEY." : "It needs a key in ZOTERO_API_KEY at the start.";
  const options = [
    ...zotero_folder ? [{ value: zotero_folder, label: "Zotero on this computer", hint: zotero_folder }] : [],
    { value: "zotero:local", label: "The running Zotero, through its local API", hint: "Zotero must be open." },
    { value: "zotero:web", label: "Your library on zotero.org", hint: key2 },
    { value: "sample", label: "The sample", hint: "A few papers, to try CiteCue." }
  ];
  return oneOf("library", library, options, {
    label: "A file or folder",
    hint: "A .bib, .ris or other exported file, a folder of PDFs, or Zotero's data folder.",
    takesFile: (name) => BIBLIOGRAPHY2.test(name)
  });
}
var SETTINGS = [
  {
    name: "library",
    title: "Library",
    about: "These are the papers that CiteCue searches and suggests. It only reads them, and follows their changes.",
    cost: "Another library is indexed from the start.",
    draw: libraryChoices
  },
  {
    name: "leave_out",
    title: "Leave out",
    about: "Nothing in a ticked collection or library is indexed, nor are its notes.",
    cost: "What you untick is indexed again.",
    draw: ({ leave_out, can_leave_out }) => anyOf(leave_out, can_leave_out, "This library has no collections.")
  },
  {
    name: "manuscripts",
    title: "Your earlier papers",
    about: "CiteCue learns from how you have cited in them, which improves its suggestions.",
    draw: ({ manuscripts }) => oneOf("manuscripts", manuscripts, [{ value: "", label: "None" }], { label: "A folder of manuscripts" })
  },
  {
    name: "encoder",
    title: "Language",
    about: "This picks the model that reads your papers, which is called the encoder.",
    cost: "A change means indexing the whole library again.",
    draw: ({ encoder }) => oneOf(
      "encoder",
      encoder,
      [
        { value: "english", label: "English", hint: "It is the best if you read and write in English." },
        { value: "multilingual", label: "Many languages" }
      ],
      { label: "Another model", hint: "Its folder, or its name on huggingface.co. Suggestions get no confidence." }
    )
  },
  {
    name: "judge",
    title: "Judging claims",
    about: "A second model tells whether a paper supports or contradicts your sentence. It runs on this computer.",
    draw: ({ judge }) => oneOf(
      "judge",
      judge,
      [
        { value: "on", label: "On", hint: "The model is downloaded once." },
        { value: "off", label: "Off", hint: "A check then misses findings that you have reversed." }
      ],
      { label: "On, from a copy of the model", hint: "For a computer that is offline." }
    )
  },
  {
    name: "filing",
    title: "Proposing collections",
    about: "This is how CiteCue learns which collection an unfiled paper belongs in.",
    draw: ({ filing }) => oneOf("filing", filing, [
      { value: "kernel", label: "The usual way", hint: "kernel" },
      { value: "neighbours", label: "By the most similar papers", hint: "neighbours" },
      { value: "logistic", label: "By logistic regression", hint: "logistic" },
      { value: "gcn", label: "By a graph network, which is slow", hint: "gcn" }
    ])
  },
  {
    name: "coresc",
    title: "Finer labels for sentences",
    about: "CoreSC adds eleven labels, such as Hypothesis and Experiment. They are for non-commercial use only.",
    cost: "Turning them on means reading every paper again.",
    draw: ({ coresc: coresc2 }) => oneOf("coresc", coresc2, [{ value: "", label: "Off" }], {
      label: "On, from a folder",
      hint: "It is the folder “coresc” of CiteCue's source."
    })
  }
];

// plugin/web/src/views/settings/index.ts
var notices12 = element("div", { id: "settings-notices", className: "notices", role: "alert" });
var forms = SETTINGS.map(settingForm);
var settingsView = {
  name: "settings",
  label: "Settings",
  isUpkeep: true,
  setUp: (section) => section.append(notices12, indexingPanel(), ...forms.map(({ form: form2 }) => form2)),
  async show() {
    try {
      const settings = await call("settings");
      for (const { show: show6 } of forms) show6(settings);
      showNotices(notices12, []);
    } catch (error) {
      showNotices(notices12, [error]);
    }
  }
};

// plugin/web/src/views/unfiled.ts
var SHOWN4 = 200;
var view4 = byId("unfiled", HTMLElement);
var summary7 = byId("unfiled-summary", HTMLElement);
var list8 = byId("proposals", HTMLElement);
var notices13 = byId("unfiled-notices", HTMLElement);
var refreshUnfiled = debounce(async () => {
  if (view4.hidden) return;
  const filter = chosenLibrary() ? { libraries: [chosenLibrary()] } : {};
  try {
    const { results: results3, total, declined, notices: remarks } = await call("file", { limit: SHOWN4, filter });
    const fitting = `${counted(total, "unfiled item")} may fit a collection`;
    const parts2 = [
      total && (total > SHOWN4 ? `${fitting}; these are the surest.` : `${fitting}.`),
      results3[0]?.key && "To file one, open it in Zotero, where CiteCue's section has the button.",
      declined && `Nothing fits ${counted(declined, "item")}.`
    ];
    summary7.textContent = parts2.filter(Boolean).join(" ");
    list8.replaceChildren(...results3.map(card3));
    showNotices(notices13, remarks);
  } catch (error) {
    summary7.textContent = "";
    list8.replaceChildren();
    showNotices(notices13, [error]);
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
  const { suggestions: works, nothing_fits: nothingFits, notices: notices15, missing: missing3 } = reply;
  const found2 = nothingFits ? `Nothing in ${searchedPart()} seems to fit. The nearest:` : "Cite at the cursor";
  const heading3 = works.length ? found2 : "There is nothing to suggest here.";
  const isProvisional = reply.provisional && !isSecondLook;
  return { claim, works, missing: missing3, heading: heading3, notices: notices15, nothingFits, isProvisional, isSecondLook };
}
function noAnswer({ claim }, heading3, ...notices15) {
  return {
    claim,
    works: [],
    missing: [],
    heading: heading3,
    notices: notices15,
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
function applyEdit({ edit }, place3) {
  if (!edit) throw new Error("that citation is there already.");
  const start2 = place3 + edit.skip.length - edit.delete_before.length;
  const end = place3 + edit.skip.length + edit.delete_after.length;
  const pastCitation = start2 + edit.insert.length;
  const moved = (offset) => offset <= start2 ? offset : pastCitation + Math.max(0, offset - end);
  const hasStayed = area.selectionEnd === place3;
  const [from, to] = hasStayed ? [pastCitation, pastCitation] : [moved(area.selectionStart), moved(area.selectionEnd)];
  replaceRange(start2, end, edit.insert, [from, to]);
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
var list9 = byId("suggestions", HTMLElement);
var notices14 = byId("pad-notices", HTMLElement);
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
  if (numbering.isBehind(place2())) refreshSuggestions();
}
function place2() {
  return JSON.stringify([area.selectionEnd, chosenFormat(), chosenFilter(), indexEdition()]) + area.value;
}
function dim() {
  const now = performance.now();
  const isSettled = numbering.isSettled(now) && now - buttonsMovedAt >= SETTLING_MS;
  const isBehind = numbering.isBehind(place2());
  list9.ariaBusy = String(isBehind || !isSettled);
  list9.classList.toggle("looked-again", Boolean(shown3?.isSecondLook) && !isBehind);
  missing2.ariaBusy = String(isBehind);
  reading.hidden = !shown3?.isProvisional || isHeld();
  if (!isSettled) undimWhenSettled();
}
function isHeld() {
  return chosen3.length > 0 || numbering.isHeldAt(place2());
}
async function suggest() {
  if (isHeld()) return;
  const [asked, question] = [place2(), questionAtCursor()];
  const first = await answerTo(question).catch((error) => noAnswer(question, "", error));
  if (isHeld()) return;
  const hasBetter = first.isProvisional && shown3?.isSecondLook && shown3.claim === first.claim;
  show5(hasBetter && shown3 ? shown3 : first, asked);
  if (first.isProvisional) lookAgain2(question);
  else secondLook2.cancel();
}
function lookAgain2(question) {
  secondLook2.follow({
    claim: question.claim,
    ask: () => answerTo(question, true),
    isWanted: () => !isHeld() && questionAtCursor().claim === question.claim,
    isInUse: () => numbering.isBehind(place2()) || panel2.contains(document.activeElement),
    show: (answer2) => show5(answer2, place2()),
    fail(error) {
      const reason = `The papers could not be read more closely: ${messageOf(error)}`;
      if (shown3?.isProvisional) show5({ ...shown3, notices: [...shown3.notices, reason], isProvisional: false }, place2());
    }
  });
}
function show5(answer2, asked) {
  const { works } = answer2;
  const tops = buttonTops();
  verdict2.textContent = answer2.heading;
  showNotices(notices14, answer2.notices);
  list9.classList.toggle("poor", answer2.nothingFits);
  if (list9.querySelector(".cited") || JSON.stringify(works) !== JSON.stringify(shown3?.works ?? []))
    list9.replaceChildren(...works.map(card4));
  showMissingForClaim(missing2, answer2.missing);
  missing2.classList.toggle("roomy", answer2.nothingFits);
  if (buttonTops().some((top, position4) => top !== (tops[position4] ?? top))) buttonsMovedAt = performance.now();
  shown3 = answer2;
  const meanings = works.map((work) => `${work.id} ${work.verdict === "contradicts"}`);
  numbering.show(asked, meanings, performance.now());
  followCursor();
}
function buttonTops() {
  return Array.from(list9.querySelectorAll(".insert"), (button2) => button2.getBoundingClientRect().top);
}
function card4(suggestion, position4) {
  const shortcut = element("kbd", {}, `Ctrl+${position4 + 1}`);
  const button2 = element("button", { className: "insert", type: "button" }, "Insert ", shortcut);
  button2.onclick = (event) => take(position4, event);
  return suggestionCard(suggestion, button2);
}
function take(position4, { type, timeStamp }) {
  area.focus();
  followCursor();
  const work = shown3?.works[position4];
  const hasMoved = type === "click" && timeStamp - buttonsMovedAt < SETTLING_MS;
  const obstacle = numbering.obstacle(position4, place2(), timeStamp) ?? (hasMoved ? "changed" : null);
  if (obstacle || !work) refuse(REFUSALS[obstacle ?? "absent"]);
  else if (chosen3.includes(work)) refuse(REFUSALS.cited);
  else if (chosen3.push(work) === 1) citeChosen();
}
async function citeChosen() {
  refusal.replaceChildren();
  try {
    const insert = await prepareCitation(chosen3);
    const hasGoneOn = numbering.isBehind(place2());
    insert();
    for (const position4 of hasGoneOn ? [] : chosen3.map((work) => shown3?.works.indexOf(work) ?? -1)) {
      numbering.noteCited(position4, place2());
      list9.querySelectorAll(".insert")[position4]?.classList.add("cited");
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
  mapView,
  checkView,
  fillView,
  missingView,
  unfiledView,
  duplicatesView,
  guessesView,
  settingsView,
  problemsView
];

// plugin/web/src/main.ts
function refresh() {
  refreshView();
  refreshGuesses();
}
setUpViews(VIEWS);
setUpPaper(refresh);
acceptDrops((file2, transfer) => {
  const onDrop2 = VIEWS.find(({ name }) => name === currentPlace().view)?.onDrop;
  return onDrop2 ? onDrop2(transfer) : isDraftFile(file2) ? openFile(file2) : fillFile(file2);
});
await acceptInvitation();
await openLastDraft();
startRouter({ views: VIEWS, onView: markView, onPaper: showPaper });
followLibrary(refresh, openLastDraft);

// Bundled from plugin/web/src by `npm run build`. Do not edit it.


// plugin/web/src/address.ts
function placeAt(address) {
  const [, view5 = "", id2 = "", query4 = ""] = /^#?\/?([^/?]*)\/?([^?]*)\??(.*)$/s.exec(address) ?? [];
  return { view: view5, id: decoded(id2), params: new URLSearchParams(query4) };
}
function addressOf(view5, params = {}, id2 = "") {
  const query4 = String(params instanceof URLSearchParams ? params : changed(new URLSearchParams(), params));
  return `#/${view5}${id2 && `/${encodeURIComponent(id2)}`}${query4 && `?${query4}`}`;
}
function withParams(address, changes) {
  const { view: view5, id: id2, params } = placeAt(address);
  return addressOf(view5, changed(params, changes), id2);
}
function changed(params, changes) {
  for (const [name2, given] of Object.entries(changes)) {
    params.delete(name2);
    for (const value of [given].flat()) if (value) params.append(name2, value);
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
function twinOf({ id: id2, dataset: { focus } }, within2) {
  if (!id2 && !focus) return void 0;
  const selector = id2 ? `#${CSS.escape(id2)}` : `[data-focus="${CSS.escape(focus ?? "")}"]`;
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
      this.note();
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
    this.note();
    this.entry = "";
    this.stopRestoring();
  }
  note() {
    if (!this.entry) return;
    for (const one of this.scrolled) if (!one.id || !one.isConnected) this.scrolled.delete(one);
    const shown6 = [this.box, ...this.scrolled].filter((one) => one.checkVisibility());
    const reached = Object.fromEntries(shown6.map((one) => [one.id, [one.scrollTop, one.scrollLeft]]));
    offsets.delete(this.entry);
    offsets.set(this.entry, this.wanted ?? reached);
    const active = document.activeElement;
    if (active instanceof HTMLElement && this.box.contains(active)) focused.set(this.entry, new WeakRef(active));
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
    const reached = Object.entries(wanted).map(([id2, [top, left]]) => {
      const one = document.getElementById(id2);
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
    const timer2 = setTimeout(() => reject(new Unreachable("no-answer")), limitMs);
    result.then(resolve, reject).finally(() => clearTimeout(timer2));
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
var call = async (route, ...body5) => {
  try {
    secret ||= (await send("page-secret")).secret;
    return await send(route, ...body5);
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
function byId(id2, kind) {
  const found2 = document.getElementById(id2);
  if (!(found2 instanceof kind)) throw new Error(`The page has no ${kind.name} #${id2}`);
  return found2;
}
function showNotices(place3, notices17) {
  showOnce(
    place3,
    notices17.map((notice) => element("p", {}, ...withCode(messageOf(notice))))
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
var followed = "";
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
    for (const step2 of asked) step2();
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
  const repeated = entry?.beneath && location.hash === followed ? entry : null;
  entry = history.state ?? repeated ?? newEntry(place3);
  followed = location.hash;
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
function newEntry({ view: view5, id: id2 }) {
  const key2 = crypto.randomUUID();
  if (view5 !== "paper" || !id2) return { key: key2 };
  if (!shown) return { key: key2, beneath: { address: addressOf("search"), key: crypto.randomUUID(), steps: 0 } };
  const steps = entry?.beneath ? entry.beneath.steps && entry.beneath.steps + 1 : 1;
  return { key: key2, beneath: { address: shown.address, key: shown.key, steps } };
}
function showView(given, key2) {
  const place3 = placeAt(given);
  const view5 = parts.views.find(({ name: name2 }) => name2 === place3.view) ?? parts.views[0];
  if (!view5) return;
  const isOtherView = view5 !== shown?.view;
  position.leave();
  if (isOtherView)
    for (const dialog4 of document.querySelectorAll("dialog:not(#paper)")) dialog4.close();
  shown = { view: view5, address: view5.name === place3.view ? given : addressOf(view5.name), key: key2 };
  for (const { name: name2 } of parts.views) byId(name2, HTMLElement).hidden = name2 !== view5.name;
  parts.onView(view5, shown.address);
  nameView();
  const drawing = position.enter(key2, view5.show(currentPlace()));
  if (isOtherView) giveFocus(view5, key2, drawing);
}
async function giveFocus({ name: name2, focus = name2 }, key2, drawing) {
  const section = byId(name2, HTMLElement);
  const pass = () => (lastFocused(key2, section) ?? document.getElementById(focus))?.focus({ preventScroll: true });
  pass();
  if (!section.contains(document.activeElement)) section.focus({ preventScroll: true });
  await drawing;
  if (document.activeElement === section) pass();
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
  choices = Object.entries(libraries).flatMap(([library, name2]) => [
    ...hasGroups ? [{ library, collection: "", name: name2 }] : [],
    ...collections.filter((found2) => found2.library === library).map(({ key: key2, path }) => ({ library, collection: key2, name: hasGroups ? `${name2}/${path}` : path }))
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
  const options = all.map(({ name: name2, ...scope }) => new Option(name2, JSON.stringify(scope)));
  const wording = (list11) => Array.from(list11, ({ text: text2, value }) => text2 + value).join();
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
  const { items, library, progress: progress2, paused, error, notices: notices17 } = status;
  for (const listener of listeners) listener(status);
  showFault(error?.message ?? "");
  showLibraryNotices(notices17);
  plugin.hidden = false;
  bar.hidden = !progress2 || paused && !progress2.share;
  pause.hidden = !progress2 && !paused;
  pause.textContent = paused ? "Resume indexing" : "Pause indexing";
  pause.onclick = () => call("pause", { paused: !paused }).then(showStatus, (failure2) => showFault(failure2.message));
  const isSample = SAMPLE_PATH.test(library ?? "");
  statusLine.textContent = progress2?.summary ?? counted(items, isSample ? "sample item" : "item");
  statusLine.title = isSample ? "Choose your own library in Settings." : library ?? "";
  if (progress2) statusLine.title = progress2.summary;
  if (progress2?.share) bar.value = progress2.share;
  else bar.removeAttribute("value");
}
function showLibraryNotices(notices17) {
  const [first = "", ...rest] = notices17.filter((notice) => !hiddenNotices.includes(notice));
  byId("hide-notices", HTMLButtonElement).onclick = () => {
    hiddenNotices = notices17;
    noticesBox.hidden = true;
  };
  const summary9 = byId("first-notice", HTMLElement);
  const heading4 = rest.length ? `${first} (${counted(rest.length, "more notice")})` : first;
  noticesBox.hidden = !first;
  noticesBox.classList.toggle("lone", !rest.length);
  showText(summary9, heading4);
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
    const { name: name2, label: label2 } = view5;
    if (!view5.under) {
      const link3 = element("a", { id: `${name2}-link`, href: addressOf(name2) }, label2);
      links.set(view5, link3);
      byId(view5.isUpkeep ? "upkeep-links" : "work-links", HTMLElement).append(link3);
    }
    const section = document.getElementById(name2) ?? element("section", { id: name2, ariaLabel: label2, hidden: true });
    section.tabIndex = -1;
    if (!section.isConnected) main.append(section);
    view5.setUp?.(section);
  }
}
function markView(shown6, address) {
  followScope(shown6.isScoped ? placeAt(address).params : null);
  for (const [view5, link3] of links) {
    const last = view5 === shown6 ? address : link3.hash;
    link3.href = view5.isScoped ? withParams(last, scopeParams()) : last;
    link3.ariaCurrent = view5.name === (shown6.under ?? shown6.name) ? "page" : null;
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
function offerFile(content, name2) {
  const href = URL.createObjectURL(content);
  element("a", { href, download: name2 }).click();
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
  formatMenu.append(...FORMATS.map(({ name: name2, title: title3 }) => new Option(title3, name2)));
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
  let timer2;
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
  const cancel = () => clearTimeout(timer2);
  const schedule = () => {
    cancel();
    deadline ??= Date.now() + longestWaitMs;
    timer2 = setTimeout(enqueue, Math.max(0, Math.min(pauseMs, deadline - Date.now())));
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
  const turn2 = ++lastBegun;
  const iv = crypto.getRandomValues(new Uint8Array(NONCE_BYTES));
  const plain = new TextEncoder().encode(JSON.stringify(edit));
  key ??= await homeKey();
  const encrypted = new Uint8Array(await crypto.subtle.encrypt({ name: "AES-GCM", iv }, key, plain));
  if (turn2 <= lastDone) return;
  lastDone = turn2;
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
  for (const [name2, stored] of Object.entries(localStorage)) {
    const edit = name2.startsWith(UNSAVED) && await decrypted(stored, key);
    if (!edit) continue;
    ids.set(edit.id, (await call("save-draft", edit)).id);
    if (localStorage.getItem(name2) === stored) localStorage.removeItem(name2);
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
    const id2 = hexadecimal(await crypto.subtle.digest("SHA-256", new TextEncoder().encode(text2)));
    await call("save-draft", {
      id: id2,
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
    const first = drafts.find(({ id: id2 }) => id2 === (leftBehind.ids.get(last) ?? last)) ?? drafts[0];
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
    const { id: id2, revision } = await call("save-draft", sent);
    if (sent.editor !== current.editor || sent.number <= savedNumber) return;
    if (id2 !== current.id) remark = BOTH_KEPT;
    [current.id, current.base, savedNumber, failure] = [id2, revision, sent.number, ""];
    sessionStorage.setItem(OPEN_DRAFT_KEY, id2);
    if (!isUnsaved()) forgetUnsaved(current);
  } catch (error) {
    if (sent.editor !== current.editor || !isUnsaved()) return;
    failure = messageOf(error);
    retry();
  }
  showState();
}
async function catchUp() {
  const { id: id2, base, editor, number } = current;
  if (!base || isUnsaved()) return;
  const isDeleted = (error) => error instanceof Refused && error.code === "not_found";
  const draft = await call(`drafts/${id2}`).catch((error) => isDeleted(error) ? null : void 0);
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
  const label2 = failure ? "Not saved" : isUnsaved() ? "Saving…" : current.base ? "Saved" : "";
  const advice = isInBrowser ? "This browser keeps your text until CiteCue is back at this address. You can also save it to a file." : "This browser has no room for it, so save it to a file before you close the page.";
  state.textContent = label2;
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
function isDraftFile({ name: name2 }) {
  return hasSuffix(name2, SUFFIXES);
}
function hasSuffix(name2, suffixes) {
  return suffixes.some((suffix) => name2.toLowerCase().endsWith(suffix));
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
  const { name: name2 } = currentDraft();
  const suffixes = FORMATS.find((format) => format.name === chosenFormat())?.suffixes ?? [];
  const stem = name2.replace(/\.[^.]*$/, "") || "draft";
  const fitting = hasSuffix(name2, suffixes) ? name2 : stem + suffixes[0];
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
  const title3 = draft.title || "An empty draft";
  const when = new Date(1e3 * draft.saved).toLocaleString(void 0, { dateStyle: "medium", timeStyle: "short" });
  const facts = [draft.name, when, counted(draft.characters, "character")].filter(Boolean);
  const opener2 = element("button", { className: "title", type: "button" }, title3);
  opener2.onclick = () => isOpen ? dialog.close() : open(() => call(`drafts/${draft.id}`));
  const byline2 = element("p", { className: "byline" }, ...facts.map((fact) => element("span", {}, fact)));
  if (isOpen) byline2.prepend(element("mark", { className: "chosen" }, "In the pad"));
  const remover = element("button", { className: "insert", type: "button" }, "Delete");
  remover.onclick = () => confirm(`Delete “${title3}”? This cannot be undone.`) && remove(draft);
  return element("li", {}, element("div", { className: "top" }, element("div", {}, opener2, byline2), remover));
}
async function remove({ id: id2, revision }) {
  try {
    await call("delete-draft", { id: id2, revision });
    if (id2 === currentDraft().id) discard();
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
  const badge2 = element("button", { className: "move", type: "button", title: "Correct this move" });
  badge2.dataset.focus = `${paper.id} ${sentence2.text}`;
  const whole = element("span", {}, badge2);
  let choices3;
  function draw8() {
    inColourOf(sentence2.move, badge2).textContent = moveName(sentence2.move) + (sentence2.corrected ? " (corrected)" : "");
    badge2.ariaExpanded = "false";
    choices3 = void 0;
    while (badge2.nextSibling) badge2.nextSibling.remove();
    whole.append(...secondMove(sentence2));
  }
  function close() {
    badge2.focus();
    draw8();
  }
  async function correct(move) {
    const reply = await call("corrections", { item: paper.id ?? paper.citekey, sentence: sentence2.text, move });
    const { move: now, also, corrected } = reply.sentence;
    Object.assign(sentence2, { move: now, also, corrected });
    close();
  }
  badge2.onclick = () => {
    if (choices3) return close();
    choices3 = moveChoices(sentence2, correct);
    whole.append(choices3);
    badge2.ariaExpanded = "true";
  };
  whole.onkeydown = (event) => {
    if (event.key !== "Escape" || !choices3) return;
    event.preventDefault();
    close();
  };
  draw8();
  return whole;
}
function moveChoices({ move: present, corrected }, correct) {
  const fault2 = element("span", { role: "alert" });
  const choice = (move, label2) => {
    const button3 = element("button", { type: "button", ariaCurrent: move && move === present ? "true" : null }, label2);
    button3.onclick = () => correct(move).catch((error) => showText(fault2, messageOf(error)));
    return inColourOf(move, button3);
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
  if (excerpt.kind === "title") return element("p", { className: "byline" }, "Found by its title.");
  const hasMove = excerpt.move && (isOfAbstract(excerpt) || excerpt.kind === "body");
  const line = hasMove ? sentence(excerpt, [moveCorrector(excerpt, paper)]) : quoted(excerpt);
  line.append(...corescLabel(excerpt));
  return line;
}
function isOfAbstract({ kind = "abstract" }) {
  return kind === "abstract";
}
function sentence(excerpt, moves) {
  const { text: text2, marked: marked2, link: link3 } = excerpt;
  const source = sourceWithPage(excerpt);
  const title3 = "The citation of this work";
  const [before = text2, mark2 = "", after = ""] = marked2 ?? [];
  const words = [before, mark2 && element("strong", { className: "cites", title: title3 }, mark2), after];
  const line = element("p", { className: "sentence" }, ...moves, ...words);
  if (link3 || source && source !== "abstract")
    line.append(" ", element("cite", {}, link3 ? fileLink(link3, source) : source));
  return line;
}
function corescLabel({ coresc: coresc2 }) {
  return coresc2 ? [element("span", { className: "coresc" }, `CoreSC: ${coresc2}`)] : [];
}

// plugin/web/src/ui/abstract.ts
function structuredAbstract(paper, onCorrected) {
  if (!paper.sentences.length) return element("p", { className: "part" }, "This item has no abstract.");
  const notices17 = element("div", { className: "notices", role: "alert" });
  const parts2 = element("div", {});
  let sentences2 = paper.sentences;
  let saving = Promise.resolve();
  function correct(sentence2, move) {
    const mine = saving.then(async () => {
      try {
        ({ sentences: sentences2 } = await call("corrections", { item: paper.id ?? paper.citekey, sentence: sentence2, move }));
        showNotices(notices17, []);
        onCorrected();
      } catch (error) {
        showNotices(notices17, [error]);
      }
      if (mine === saving) parts2.replaceChildren(...sections(sentences2, correct));
    });
    saving = mine;
  }
  parts2.append(...sections(sentences2, correct));
  const origin = element("p", { className: "byline note" }, "This abstract is from the attached file.");
  return element("div", {}, notices17, parts2, paper.abstract_from_pdf ? origin : "");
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
  for (const [name2, value] of Object.entries(attributes)) made.setAttribute(name2, String(value));
  made.append(...children);
  return made;
}

// plugin/web/src/ui/links.ts
var SHOWN_A_SIDE = 8;
var ROW = 26;
var WIDTH = 720;
var MARGIN = 190;
var LONGEST_NAME = 26;
function linkParts(paper, title3, open3) {
  const entry2 = (item) => {
    return [
      title3(item),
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
    ([heading4, entries]) => element(
      "section",
      { className: "links" },
      element("h3", {}, `${heading4} (${entries.length})`),
      element("ol", { className: "cards" }, ...entries.map((parts2) => element("li", {}, ...parts2)))
    )
  );
  return paper.cites.length || paper.cited_by.length ? [neighbourhood(paper, open3), ...sections2] : sections2;
}
function sentences(quotes) {
  const [first, ...rest] = quotes.map((quote) => {
    const notes = [
      quote.page && `page ${quote.printed_page ?? quote.page}`,
      quote.verbatim === false && "not word for word"
    ];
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
    const shown6 = items.filter((item) => most.includes(item));
    const x = side ? WIDTH - MARGIN : MARGIN;
    return shown6.map((item, row4) => ({ item, side, x, y: centre.y + ROW * (row4 - (shown6.length - 1) / 2) }));
  });
  const among = paper.neighbour_links.flatMap((ids) => {
    const [from, to] = ids.map((id2) => nodes.find(({ item }) => item.id === id2));
    return from && to ? [shape("path", { class: "among", d: curve(from, to) })] : [];
  });
  const spokes = nodes.map((node) => {
    const width = Math.min(4, 1 + node.item.sentences.length / 2);
    return shape("path", { d: curve(node, centre), "stroke-width": width });
  });
  const dots2 = nodes.map(({ item, side, x, y }) => {
    const label2 = text(shortened(authorYear(item)), x + (side ? 10 : -10), y + 4, side ? "start" : "end");
    const dot = shape("g", {}, shape("title", {}, item.title), shape("circle", { cx: x, cy: y, r: 5 }), label2);
    dot.addEventListener("click", () => open3(item));
    return dot;
  });
  const caption2 = (name2, { length }) => length > SHOWN_A_SIDE ? `${name2}: ${SHOWN_A_SIDE} of ${length}` : name2;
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
function shortened(name2) {
  const characters = [...name2];
  return characters.length > LONGEST_NAME ? `${characters.slice(0, LONGEST_NAME - 6).join("")}… ${name2.slice(-4)}` : name2;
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
  const notices17 = element("div", { className: "notices", role: "alert" });
  const save2 = (body5) => call("record", { item: paper.id ?? paper.citekey, ...body5 }).then(
    onSaved,
    (error) => showNotices(notices17, [error])
  );
  const confirm2 = element("button", { className: "main" }, paper.guessed ? "Confirm this record" : "Save");
  const reset = element("button", { type: "button", hidden: paper.guessed }, "Go back to the guess");
  reset.onclick = () => save2({ reset: true });
  const file2 = element("p", { className: "byline" }, paper.attachments[0]?.path ?? "");
  const actions5 = element("p", { className: "actions" }, confirm2, reset);
  const form3 = element("form", {}, file2, ...fields(paper, changes), actions5, notices17);
  form3.onsubmit = (event) => {
    event.preventDefault();
    save2({ ...changes, confirm: true });
  };
  const state3 = paper.guessed ? "This record was guessed from its PDF. Correct or confirm it." : "You have confirmed this record.";
  return element("details", { className: "record" }, element("summary", {}, state3), form3);
}
function nameLine(name2) {
  if (name2.literal) return `{${name2.literal}}`;
  const family = [name2["dropping-particle"], name2["non-dropping-particle"], name2.family].filter(Boolean).join(" ");
  return [family, name2.given, name2.suffix].filter(Boolean).join(", ");
}
function fields(paper, changes) {
  function field2(label2, variable, control, read3) {
    control.oninput = () => Object.assign(changes, read3(control.value));
    const doubt = paper.doubtful.includes(variable) ? element("mark", {}, "unsure") : "";
    return element(
      "label",
      { className: control instanceof HTMLTextAreaElement ? "wide" : "" },
      element("span", {}, `${label2} `, doubt),
      control
    );
  }
  const title3 = element("textarea", { value: paper.title, required: true, rows: 2 });
  const names = paper.csl.author ?? [];
  const authors = element("textarea", { value: names.map(nameLine).join("\n"), rows: 3 });
  const year = element("input", { value: String(paper.year ?? ""), inputMode: "numeric", pattern: "[12][0-9]{3}" });
  const type = element("select", {}, ...Object.entries(TYPES).map(([value, label2]) => new Option(label2, value)));
  type.value = String(paper.csl.type);
  return [
    field2("Title", "title", title3, (value) => ({ title: value })),
    field2("Authors, one on each line", "author", authors, (value) => ({ authors: value.split("\n") })),
    field2("Year", "issued", year, (value) => ({ year: Number(value) })),
    field2("Type", "type", type, (value) => ({ type: value })),
    ...Object.entries(DETAILS).map(([name2, [label2, variable]]) => {
      const input3 = element("input", { value: String(paper.csl[variable] ?? "") });
      return field2(label2, variable, input3, (value) => ({ [name2]: value }));
    })
  ];
}

// plugin/web/src/ui/similar.ts
var SHOWN = 8;
var UNFOLDED_KEY = "citecue-similar-unfolded";
function similarPapers(paper, heading4) {
  const notices17 = element("div", { className: "notices", role: "status" });
  const list11 = element("ol", { className: "cards" });
  const box = element("details", { className: "similar" }, element("summary", {}, "Similar papers"), notices17, list11);
  box.ontoggle = async () => {
    sessionStorage.setItem(UNFOLDED_KEY, box.open ? "yes" : "");
    if (!box.open || list11.firstChild) return;
    try {
      const { results: results3, notices: remarks } = await call("similar", { item: paper.id ?? paper.citekey, limit: SHOWN });
      list11.replaceChildren(...results3.map((item) => element("li", {}, heading4(item))));
      showNotices(notices17, results3.length || remarks.length ? remarks : ["There is no paper to compare it with."]);
    } catch (error) {
      showNotices(notices17, [error]);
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
  const button3 = element("button", { type: "button", ariaHasPopup: "dialog" }, "Browse…");
  button3.ariaLabel = `Browse for: ${input3.ariaLabel}`;
  button3.onclick = async () => {
    const path = await browse(input3.value, takesFile);
    if (!path) return;
    input3.value = path;
    input3.dispatchEvent(new Event("input", { bubbles: true }));
    input3.focus();
  };
  return element("div", { className: "path-field" }, input3, button3);
}
function browse(start2, takesFile) {
  const heading4 = element("h2", { id: "browse-title", tabIndex: -1 }, "Opening…");
  const notices17 = element("div", { className: "notices", role: "alert" });
  const list11 = element("ul", { ariaLabel: "In this folder" });
  const up = element("button", { type: "button" }, "Up");
  const take2 = element("button", { type: "button", className: "main" }, "Choose this folder");
  const cancel = element("button", { type: "button" }, "Cancel");
  const actions5 = element("div", { className: "actions" }, up, take2, cancel);
  const dialog4 = element("dialog", { className: "browse" }, heading4, actions5, notices17, list11);
  dialog4.setAttribute("aria-labelledby", heading4.id);
  function row4({ name: name2, path, is_folder }) {
    const button3 = element("button", { type: "button", className: is_folder ? "folder" : "" }, name2);
    if (is_folder) button3.ariaDescription = "Folder";
    button3.onclick = () => is_folder ? open3(path) : dialog4.close(path);
    return element("li", {}, button3);
  }
  async function open3(path) {
    try {
      const folder = await call("folder", { path });
      heading4.textContent = folder.path;
      list11.replaceChildren(...folder.entries.filter(({ name: name2, is_folder }) => is_folder || takesFile(name2)).map(row4));
      list11.scrollTop = 0;
      showNotices(notices17, folder.notices);
      up.disabled = !folder.parent;
      up.onclick = () => open3(folder.parent ?? "");
      take2.onclick = () => dialog4.close(folder.path);
      heading4.focus();
    } catch (error) {
      showNotices(notices17, [error]);
    }
  }
  cancel.onclick = () => dialog4.close();
  document.body.append(dialog4);
  dialog4.showModal();
  open3(start2);
  return new Promise((resolve) => {
    dialog4.onclose = () => {
      dialog4.remove();
      resolve(dialog4.returnValue);
    };
  });
}

// plugin/web/src/views/check/finding.ts
var SEVERITIES = { fault: "Must be mended", note: "Worth a look", guess: "A model's guess" };
function findingCard(finding, onToggle) {
  const { kind, severity, place: place3, message, sentence: sentence2, quote, remedies, id: id2, dismissed: dismissed2 } = finding;
  const heading4 = element("h3", {}, capitalised(kind.replaceAll("-", " ")));
  const isMark = severity === "guess" && !id2;
  const facts = [...isMark ? [] : [SEVERITIES[severity]], place3].map((fact) => element("span", {}, fact));
  const toggle2 = element("button", { className: "insert", type: "button" }, dismissed2 ? "Restore" : "Dismiss");
  toggle2.ariaDescription = `${heading4.textContent}, ${place3}`;
  toggle2.onclick = onToggle;
  const card6 = element(
    "li",
    { className: "finding" },
    element("div", { className: "top" }, element("div", { className: "byline" }, heading4, ...facts), id2 ? toggle2 : ""),
    element("p", {}, message),
    sentence2 ? said("You wrote", element("p", { className: "sentence" }, sentence2)) : "",
    quote ? paperSays(kind, quote) : "",
    remedies.length ? said(remedyLead(remedies), element("ul", {}, ...remedies.map(remedy))) : ""
  );
  card6.dataset.severity = severity;
  return card6;
}
function said(lead, words) {
  return element("div", { className: "said" }, element("span", {}, lead), words);
}
function paperSays(kind, quote) {
  if (quote.kind === "title") return said("Its title", element("p", { className: "sentence" }, quote.text));
  return said(kind === "better-source" ? "Its nearest sentence" : "The paper says", quoted(quote));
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
  const [kept2, hidden] = [all.filter((one) => !one.dismissed), all.filter((one) => one.dismissed)];
  const cards = (findings) => findings.map((one) => findingCard(one, () => onToggle(one)));
  const focused2 = toggles().indexOf(document.activeElement);
  standing.replaceChildren(...cards(kept2.slice(0, limit)));
  dismissed.replaceChildren(...cards(hidden));
  dismissedCount.textContent = counted(hidden.length, "dismissed finding");
  fold.hidden = !hidden.length;
  more.hidden = kept2.length <= limit;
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
function isManuscript(name2) {
  return MANUSCRIPTS.some((suffix) => name2.toLowerCase().endsWith(suffix));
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
  const texts = all.filter(({ name: name2, file: file2 }) => isAlone || !(NOT_OF_THE_PROJECT.test(name2) || NOT_TEXT.test(file2.type)));
  const isNeeded = ({ name: name2 }) => isAlone || isManuscript(name2) || BIBLIOGRAPHY.test(name2);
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
  const notices17 = [
    large.length ? `These are over ${LARGEST_OTHER_MIB} MiB and are no manuscripts, so were not read: ${named(large)}.` : "",
    failed.length ? `The browser could not read these: ${named(failed)}.` : ""
  ];
  return { files, notices: notices17.filter(Boolean) };
}
function named(files) {
  const names = files.slice(0, MOST_NAMED).map(({ name: name2 }) => name2);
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
var button = (label2, id2 = "") => element("button", { type: "button", ...id2 && { id: id2 } }, label2);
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
  const field2 = pathField(pathInput, (name2) => isManuscript(name2) || /\.zip$/i.test(name2));
  const inPlace = element("form", {}, field2, element("button", {}, "Check"));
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
    const { files, notices: notices17 } = await read(await chosen4);
    return { request: { files }, notices: notices17 };
  });
}
function checkDraft() {
  start("The pad's draft", async () => {
    if (!area.value.trim()) throw new Error("The pad is empty. Write or open a draft under Write first.");
    return { request: { text: area.value, format: chosenFormat() }, notices: [] };
  });
}
async function start(name2, open3) {
  const own = ++runs;
  subject = null;
  heading.textContent = name2 || "Your manuscript";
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
    mainMenu.replaceChildren(...report.documents.map((name3) => new Option(name3)));
    mainLabel.hidden = report.documents.length < 2;
  }
  const name2 = report.documents[0]?.replace(/.*[\\/]/, "").replace(/\.[^.]*$/, ".checked$&");
  if (report.commented && name2) offerFile(fromBase64(report.commented), name2);
}
async function toggle({ id: id2, dismissed: dismissed2 }) {
  try {
    await call("dismiss", { findings: [id2 ?? ""], restore: dismissed2 });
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
  const rows2 = items.map((item) => record(item, isPair ? "" : action("Split off", "split", [item])));
  return groupCard(reason, action(isPair ? "Split" : "Split all", "split", items), rows2);
}
function apartCard({ items, reason }) {
  const rows2 = items.map((item) => record(item, ""));
  return groupCard(reason, action("Join", "join", items), rows2);
}
function groupCard(reason, button3, rows2) {
  return element("li", {}, element("div", { className: "top reason" }, element("p", {}, reason), button3), ...rows2);
}
function record(item, button3) {
  const { csl } = item;
  const numbers = { volume: csl.volume, issue: csl.issue, edition: csl.edition, pages: csl.page, DOI: csl.DOI };
  const facts = [
    item.authors.slice(0, NAMED_AUTHORS).join("; "),
    String(csl.type ?? "").split("-").reverse().join(" "),
    // CSL has "article-journal" for a journal article.
    csl["container-title"],
    ...Object.entries(numbers).map(([name2, value]) => value && `${name2} ${value}`)
  ];
  const heading4 = paperHeading(item);
  heading4.append(element("p", { className: "byline" }, facts.filter(Boolean).join(" · ")));
  return element("div", { className: "top" }, heading4, button3);
}
function action(label2, route, items) {
  const button3 = element("button", { className: "insert", type: "button" }, label2);
  button3.onclick = (event) => event.detail < 2 && change(route, items);
  return button3;
}
function chooser(item) {
  const button3 = element("button", { className: "insert", type: "button" }, "Choose");
  button3.ariaPressed = String(chosen2.has(item.id));
  button3.onclick = () => {
    if (!chosen2.delete(item.id)) chosen2.set(item.id, item);
    button3.ariaPressed = String(chosen2.has(item.id));
    showChosen();
  };
  return button3;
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
  const works = [...chosen2.values(), ...matches.filter(({ id: id2 }) => !chosen2.has(id2))];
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
    await call(route, { items: items.map(({ id: id2 }) => id2) });
    draw2(await call("duplicates", { limit: limit2() }));
    const keys = items.map(({ citekey }) => `@${citekey}`).join(", ");
    showRemarks([route === "join" ? `Joined into one work: ${keys}.` : `Split apart: ${keys}.`]);
    for (const { id: id2 } of items) chosen2.delete(id2);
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
      const answer3 = await look.ask();
      while (isWanted() && mustWait()) await new Promise((resume) => setTimeout(resume, RETRY_MS2));
      if (isWanted()) look.show(answer3);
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
  const heading4 = paperHeading(suggestion, ...confidence(suggestion.confidence));
  return element(
    "li",
    {},
    element("div", { className: "top" }, heading4, citeButton),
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
function missingTitle({ title: title3, reference }) {
  return title3 || reference;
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
    const heading4 = element("summary", {}, `${MISSING_HEADING}; cited for this by…`);
    box.append(heading4, element("ol", { className: "cards" }));
  }
  if (box.lastElementChild && showMissing(box.lastElementChild, works)) box.scrollTop = 0;
}
function showMissing(list11, works) {
  if (drawnWorks.get(list11) === JSON.stringify(works)) return false;
  drawnWorks.set(list11, JSON.stringify(works));
  list11.replaceChildren(...works.map(card));
  return true;
}
function card(work) {
  const sentences2 = work.evidence.map(quoted);
  const rest = sentences2.splice(QUOTES2);
  const more5 = rest.length ? element("details", {}, element("summary", {}, `${rest.length} more`), ...rest) : "";
  const outcome4 = element("p", { className: "byline outcome", role: "status" });
  const top = element("div", { className: "top" }, heading2(work), actions2(work, outcome4));
  return element("li", { className: "missing-work" }, top, outcome4, ...sentences2, more5, citers(work));
}
function heading2(work) {
  const [name2, doi] = [missingByline(work), doiOf(work)];
  const byline2 = element("p", { className: "byline" }, name2 && element("span", {}, name2));
  if (doi) byline2.append(element("a", { href: doiLink(doi), target: "_blank", rel: "noreferrer" }, `doi.org/${doi}`));
  return element("div", {}, element("strong", { title: work.reference }, missingTitle(work)), byline2);
}
function actions2(work, outcome4) {
  const copier = (label2, text2, done) => {
    const button3 = element("button", { className: "insert", type: "button" }, label2);
    button3.onclick = async () => {
      try {
        await navigator.clipboard.writeText(text2);
        outcome4.textContent = done;
      } catch (error) {
        outcome4.textContent = `Not copied (${messageOf(error)}). Select it here: ${text2}`;
      }
    };
    return button3;
  };
  const doi = doiOf(work);
  const buttons = [copier("Copy reference", work.reference, "Copied.")];
  if (doi) buttons.push(copier("Copy DOI for Zotero", doi, HOW_TO_ADD));
  return element("p", { className: "actions" }, ...buttons);
}
function citers({ cited_by: citekeys }) {
  const papers2 = citekeys.map(
    (citekey) => element(
      "button",
      { className: "citer", type: "button", ariaHasPopup: "dialog", onclick: () => openPaper(citekey) },
      `@${citekey}`
    )
  );
  const count2 = element("span", {}, `Cited by ${citekeys.length} of your papers:`);
  return element("p", { className: "byline citers" }, count2, ...papers2);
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
    const heading4 = fits ? "Cite one or several" : `Nothing in ${searchedPart()} seems to fit. The nearest:`;
    return show2(mark2.suggestions, mark2.suggestions.length ? heading4 : "There is nothing to suggest here.");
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
  const filter = { items: works.map(({ id: id2, citekey }) => id2 ?? citekey) };
  const request = { ...contextOf(mark2), format: "plain", limit: works.length, filter, second_look: true };
  secondLook.follow({
    ask: async () => (await call("suggest", request)).suggestions,
    isWanted: () => works === shown2 && mark2 === current2?.mark,
    isInUse: () => list2.contains(document.activeElement),
    show(read3) {
      const before = JSON.stringify(works);
      for (const one of read3)
        Object.assign(works.find((work) => work.id === one.id) ?? {}, { evidence: one.evidence, verdict: one.verdict });
      if (JSON.stringify(works) === before) return;
      show2(works, verdict.textContent);
      requotedAt = performance.now();
      for (const button3 of list2.querySelectorAll(".insert")) button3.animate({ opacity: [0.45, 0.45] }, SETTLING_MS);
    },
    fail(error) {
      showText(verdict, `The papers could not be read more closely: ${messageOf(error)}`);
    }
  });
}
function contextOf(mark2) {
  return standsAlone(mark2) ? { before: mark2.sentence ?? "" } : { before: mark2.before, after: mark2.after };
}
function show2(works, heading4) {
  if (!current2) return;
  const { chosen: chosen4, onChange } = current2;
  const others2 = [...chosen4.values()].filter(({ id: id2 }) => !works.some((work) => work.id === id2));
  showText(verdict, heading4);
  shown2 = works;
  const cards = [...works, ...others2].map((work) => {
    const button3 = element("button", { className: "insert", type: "button" }, "Cite");
    button3.ariaPressed = String(chosen4.has(work.id));
    button3.onclick = ({ timeStamp }) => {
      if (timeStamp - requotedAt < SETTLING_MS) return;
      if (!chosen4.delete(work.id)) chosen4.set(work.id, work);
      button3.ariaPressed = String(chosen4.has(work.id));
      onChange();
    };
    return suggestionCard(work, button3);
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
  byId("picker", HTMLElement).onkeydown = (event) => {
    if (event.key === "Escape" && !event.defaultPrevented) focusMark();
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
  const filled2 = choices2.filter((chosen4) => chosen4.size).length;
  const count2 = marks.length ? `${filled2} of ${counted(marks.length, "mark")} filled` : "there is no [?] mark to fill";
  tally.textContent = file ? `${file.name}: ${count2}` : "";
  byId("drop", HTMLElement).hidden = marks.length > 0;
  takeButton.hidden = saveButton.hidden = !marks.length;
  saveButton.disabled = !filled2;
  list3.replaceChildren(...marks.map(markRow));
}
function markRow(mark2, at) {
  const names = [...choices2[at]?.values() ?? []].map((work) => authorYear(work)).join("; ");
  const shown6 = element("mark", { className: names && "chosen" }, names ? `(${names})` : mark2.placeholder ?? "[?]");
  const button3 = element(
    "button",
    { type: "button", ariaCurrent: at === position3 ? "true" : null },
    element("span", { className: "byline" }, mark2.place),
    element(
      "span",
      { className: "sentence" },
      standsAlone(mark2) ? `${mark2.sentence} ` : "",
      mark2.before,
      shown6,
      mark2.after
    )
  );
  const reason = mark2.obstacle ?? (!names && forScope(mark2.reason));
  button3.onclick = ({ detail: clicks }) => {
    position3 = at;
    draw3();
    focusMark();
    if (!clicks) byId("look-for", HTMLElement).focus();
  };
  return element(
    "li",
    {},
    button3,
    reason ? element("p", { className: "byline why" }, element("span", {}, ...withCode(reason))) : ""
  );
}
function focusMark() {
  list3.querySelectorAll("button")[position3]?.focus();
}
function forScope(reason) {
  return reason?.replace(/^Nothing in your library/, () => `Nothing in ${searchedPart()}`);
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
  const name2 = file.name.replace(/(\.[^.]*)?$/, ".filled$1");
  const citations = marks.map(({ start: start2 }, at) => ({ start: start2, items: [...choices2[at]?.keys() ?? []] })).filter(({ items }) => items.length);
  const works = new Map(choices2.flatMap((chosen4) => [...chosen4]));
  const shown6 = Array.from(works.values(), ({ id: id2, title: title3, authors, year }) => ({ id: id2, title: title3, authors, year }));
  const left = marks.length - citations.length;
  const remaining = left ? ` It still has ${counted(left, "[?] mark")}.` : "";
  try {
    const reply = await call("copy", { ...file, citations, shown: shown6 });
    offerFile(fromBase64(reply.content), name2);
    isUnsaved2 = false;
    showNotices(notices5, [`${name2} is among your downloads.${remaining}`, ...reply.notices]);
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
  const heading4 = paperHeading(item);
  heading4.append(...[facts.join(" · "), item.file].map((line) => element("p", { className: "byline" }, line)));
  const actions5 = element("span", { className: "actions" }, edit, confirm2);
  return element("li", {}, element("div", { className: "top" }, heading4, actions5));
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
var ROWS = Array.from({ length: 21 }, (_, step2) => step2 / 2 - 5);
var ZOOM_BUTTONS = { width: 115, height: 38 };
var LONGEST_BYLINE = 30;
var ruler = element("canvas", {}).getContext("2d");
function showLabels(layer, map2, points2) {
  const [width, height, family] = [layer.clientWidth, layer.clientHeight, getComputedStyle(layer).fontFamily];
  const isInView = (box) => box.x >= 0 && box.y >= 0 && box.x + box.width <= width && box.y + box.height <= height;
  const seen = points2.map((point, at) => ({ ...point, paper: map2.papers[at], box: boxAround(point) })).filter(({ box }) => isInView(box));
  const taken = [{ ...ZOOM_BUTTONS, x: width - ZOOM_BUTTONS.width, y: 0 }];
  const labels2 = [];
  function sizeOf(text2, style) {
    if (ruler) ruler.font = `${style.font} ${family}`;
    return {
      width: Math.ceil(ruler?.measureText(text2).width ?? 8 * text2.length) + style.padding,
      height: style.height
    };
  }
  function add2(text2, places) {
    const free = places.find((box) => isInView(box) && !taken.some((other) => overlap(box, other)));
    if (!free) return;
    const label2 = element("span", {}, text2);
    Object.assign(label2.style, { left: `${free.x}px`, top: `${free.y}px`, width: `${free.width}px` });
    taken.push(free);
    labels2.push(label2);
    return label2;
  }
  for (const [cluster, name2] of map2.clusters.entries()) {
    const own = seen.filter(({ paper }) => paper?.cluster === cluster);
    if (!own.length) continue;
    const [x, y] = [median(own.map((one) => one.x)), median(own.map((one) => one.y))];
    const hidden = (box) => seen.filter((one) => overlap(box, one.box)).length;
    const cost = (box) => hidden(box) + ((box.y - y) / box.height + 0.5) ** 2 * (own.length / 250);
    for (const terms of [width > 800 ? 3 : 2, 1]) {
      const text2 = name2.split(", ").slice(0, terms).join(", ");
      const size = sizeOf(text2, CLUSTER);
      const left = Math.max(0, Math.min(x - size.width / 2, width - size.width));
      const places = ROWS.map((rows2) => ({ ...size, x: left, y: y + (rows2 - 0.5) * size.height }));
      const label2 = add2(
        text2,
        places.toSorted((one, other) => cost(one) - cost(other))
      );
      if (!label2) continue;
      label2.dataset.cluster = String(cluster);
      break;
    }
  }
  taken.push(...seen.map(({ box }) => box));
  const named2 = seen.length > MOST_LABELLED ? [] : seen.toSorted((one, other) => other.radius - one.radius);
  for (const { x, y, radius, paper } of named2) {
    const text2 = paper?.byline.slice(0, LONGEST_BYLINE) ?? "";
    const size = sizeOf(text2, PAPER);
    const sides = [x + radius + 1, x - radius - 1 - size.width];
    add2(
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
  for (const [name2, value] of Object.entries({ cx: x, cy: y, r: radius })) circle.setAttribute(name2, value.toFixed(1));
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
function showList({ papers: papers2, clusters }) {
  const folds = clusters.map((name2, cluster) => {
    const rows2 = papers2.flatMap((paper, at) => paper.cluster === cluster ? [row2(paper, at)] : []);
    const summary9 = element(
      "summary",
      {},
      element("strong", {}, name2),
      element("small", {}, ` ${counted(rows2.length, "paper")}`)
    );
    summary9.onfocus = summary9.onpointerenter = () => stress(cluster);
    summary9.onblur = summary9.onpointerleave = () => stress(null);
    const fold2 = element("details", { open: clusters.length === 1 }, summary9, element("ol", {}, ...rows2));
    fold2.dataset.cluster = String(cluster);
    return fold2;
  });
  list5.replaceChildren(...folds);
}
function row2({ id: id2, title: title3, byline: byline2, retracted }, at) {
  const link3 = element("a", { href: addressOf("paper", {}, id2) }, title3 || byline2);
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
    box.onchange = () => form3.requestSubmit();
    return inColourOf(move, element("label", { className: "chip" }, box, moveName(move)));
  });
  const moves = element("span", { className: "actions", role: "group", ariaLabel: "Moves" }, ...chips);
  const form3 = element("form", { className: "toolbar" }, query, element("button", {}, "Map"), moves);
  form3.onsubmit = (event) => {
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
  section.append(form3, element("p", { className: "byline" }, summary3, asList), notices7, body2);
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
function draw5({ papers: papers2, clusters }) {
  body2.ariaBusy = null;
  body2.hidden = !papers2.length;
  const drawing = JSON.stringify([papers2, clusters]);
  if (drawing === lastDrawn) return;
  lastDrawn = drawing;
  camera.reset();
  showMap({ papers: papers2, clusters });
  showList({ papers: papers2, clusters });
}
function legend({ papers: papers2, clusters }) {
  if (papers2.length < 2) return "";
  const links3 = papers2.reduce((sum, { cites }) => sum + cites.length, 0);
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
  const rows2 = element("ol", {}, ...problems.slice(0, PAGE4).map(row3));
  const more5 = element("button", { type: "button", hidden: problems.length <= PAGE4 }, "Show more");
  more5.onclick = () => {
    const added = problems.slice(rows2.children.length, rows2.children.length + 4 * PAGE4).map(row3);
    rows2.append(...added);
    more5.hidden = rows2.children.length === problems.length;
    added[0]?.focus();
  };
  const heading4 = element("h2", {}, `${capitalised(kind)} (${problems.length.toLocaleString("en")})`);
  const words = element("p", { className: "advice" }, element("strong", {}, "What to do: "), advice);
  return element("details", { open: is_unread }, element("summary", {}, heading4), words, rows2, more5);
}
function row3({ where, cause, item, title: title3 }) {
  const name2 = title3 || where;
  const paper = item ? element("a", { href: addressOf("paper", {}, item) }, name2) : name2;
  return element(
    "li",
    { tabIndex: -1 },
    element("strong", {}, paper),
    name2 === where ? "" : element("p", { className: "byline" }, where),
    // A cause may start with a file's name, whose letters must stay as they are.
    element("p", {}, /^[a-z]+ /.test(cause) ? capitalised(cause) : cause)
  );
}

// plugin/web/src/views/reviews/controls.ts
var title2 = element("h2", { id: "review-dialog-title" });
var faults = element("div", { className: "notices", role: "alert" });
var body3 = element("div", {});
var dialog3 = element("dialog", { id: "review-dialog", className: "review" });
var opener = "";
function button2(words, act2, more5 = {}) {
  const onclick = ({ detail }) => void (detail < 2 && act2());
  return element("button", { type: "button", onclick, ...more5 }, words);
}
function field(label2, input3) {
  return element("label", { className: "field" }, label2, input3);
}
function form(submit2, ...children) {
  const made = element("form", { className: "actions" }, ...children);
  made.onsubmit = (event) => {
    event.preventDefault();
    submit2();
  };
  return made;
}
function setUpDialog() {
  dialog3.setAttribute("aria-labelledby", title2.id);
  dialog3.append(
    element("div", { className: "top" }, element("div", {}, title2, faults), button2("Close", closeDialog)),
    body3
  );
  dialog3.oncancel = (event) => {
    event.preventDefault();
    closeDialog();
  };
  document.body.append(dialog3);
  keepFocusIn(body3);
  addEventListener("popstate", () => dialog3.close());
}
function openDialog(from, heading4, focus, ...content) {
  opener = from;
  title2.textContent = heading4;
  showFault2();
  body3.replaceChildren(...content);
  dialog3.showModal();
  body3.scrollTop = 0;
  focus.focus();
}
function closeDialog() {
  dialog3.close();
  document.getElementById(opener)?.focus();
}
function showFault2(...errors) {
  showNotices(faults, errors);
}
async function closeAfter(change2) {
  const content = body3.firstChild;
  try {
    await change2;
    if (dialog3.open && content === body3.firstChild) closeDialog();
  } catch (error) {
    showFault2(error);
  }
}

// plugin/web/src/views/reviews/list.ts
var INTRODUCTION = "A review table has a row for each paper and a column for each of your questions. Each cell is the paper's own sentence, with its page.";
var query2 = element("input", { id: "new-review-query", maxLength: 5e3, autocomplete: "off" });
var label = element("span", {});
var notices10 = element("div", { className: "notices", role: "alert" });
var list8 = element("ol", { id: "saved-reviews", className: "cards" });
var tablesView = { name: "tables", label: "Tables", focus: query2.id, isScoped: true, setUp: setUp4, show: show5 };
var making;
async function makeReviewTable(request) {
  if (making) return;
  try {
    making = call("create-review", request);
    go(addressOf("table", {}, (await making).id));
  } finally {
    making = void 0;
  }
}
function setUp4(section) {
  const make = (request) => makeReviewTable(request).then(
    () => query2.value = "",
    (error) => showNotices(notices10, [error])
  );
  query2.placeholder = "Leave it empty for all papers";
  section.classList.add("review");
  section.append(
    element("p", {}, INTRODUCTION),
    form(
      () => make({ search: { query: query2.value, filter: chosenFilter() } }),
      field(label, query2),
      element("button", { className: "main" }, "Make a table"),
      button2("Start with no papers", () => make({}))
    ),
    notices10,
    element("h2", { className: "subheading" }, "Saved tables"),
    list8
  );
}
async function show5() {
  label.textContent = `Papers in ${searchedPart()} that match`;
  try {
    const { reviews } = await call("reviews");
    list8.replaceChildren(...reviews.length ? reviews.map(card3) : [element("li", {}, "There are none yet.")]);
    showNotices(notices10, []);
  } catch (error) {
    showNotices(notices10, [error]);
  }
}
function card3({ id: id2, name: name2, source, columns, changed: changed3 }) {
  const day = new Date(1e3 * changed3).toLocaleDateString("en-GB", { dateStyle: "medium" });
  const facts = [source, counted(columns.length, "question"), `Changed on ${day}`];
  return element(
    "li",
    {},
    element("a", { id: `review-${id2}`, className: "title", href: addressOf("table", {}, id2) }, name2),
    element("p", { className: "byline" }, ...facts.map((fact) => element("span", {}, fact))),
    columns.map(({ question }) => question).join(" · ")
  );
}

// plugin/web/src/views/reviews/outcome.ts
var SHOWN_MS = 8e3;
var outcome2 = element("div", { id: "review-outcome", className: "notices", role: "status" });
var undoButton;
var timer;
function tell(message, undo) {
  clearTimeout(timer);
  outcome2.replaceChildren();
  undoButton = undo && button2("Undo", () => undo().then(() => tell("Undone."), tell), { title: "Ctrl+Z" });
  if (!message) return;
  showNotices(outcome2, [message]);
  if (!undo && typeof message === "string") timer = setTimeout(() => tell(""), SHOWN_MS);
  else
    outcome2.firstElementChild?.append(
      ...undoButton ? [undoButton] : [],
      button2("Close", () => tell(""))
    );
}
function heedOutcomeKeys(event) {
  if (event.key === "Escape") tell("");
  const isUndo = event.key === "z" && (event.ctrlKey || event.metaKey);
  if (!isUndo || !undoButton || event.target instanceof HTMLInputElement && event.target.value) return;
  event.preventDefault();
  undoButton.click();
}

// plugin/web/src/views/reviews/reading.ts
var FIRST_SECONDS = 0.3;
var LONGEST_SECONDS = 2;
var painter;
var id = "";
var turn = 0;
var filling = Promise.resolve();
function paintWith(given) {
  painter = given;
}
function reviewId() {
  return id;
}
async function read2(wanted = id) {
  id = wanted;
  const own = ++turn;
  if (await ask(own, 0)) filling = fill(own);
}
async function filled() {
  for (let awaited; awaited !== filling; await awaited) awaited = filling;
}
async function changeReview(change2) {
  await call("change-review", { review: id, ...change2 });
  await read2();
}
async function fill(own) {
  let seconds = FIRST_SECONDS;
  while (painter.isShown() && own === turn && await ask(own, seconds))
    seconds = Math.min(LONGEST_SECONDS, 2 * seconds);
}
async function ask(own, seconds) {
  try {
    const review = await call("review", { review: id, seconds });
    if (own !== turn) return false;
    painter.draw(review);
    return review.pending > 0;
  } catch (error) {
    if (own === turn) painter.fail(error);
    return false;
  }
}

// plugin/web/src/views/reviews/columns.ts
var USUAL = ["sample size", "data set", "method", "main result", "limitations"];
var newQuestion = element("input", {
  id: "new-question",
  ariaLabel: "A question for a new column",
  placeholder: "Ask each paper a question",
  maxLength: 300,
  required: true,
  autocomplete: "off"
});
var usual = element("span", { className: "actions usual" });
function questionForm() {
  const submit2 = async () => {
    const asked = newQuestion.value;
    if (await add(asked) && newQuestion.value === asked) newQuestion.value = "";
  };
  return form(submit2, newQuestion, element("button", { className: "main" }, "Add column"), usual);
}
function offerQuestions(columns) {
  const lacking = USUAL.filter((one) => !columns.some(({ question }) => question.toLowerCase() === one));
  const offers = lacking.map((one) => button2(`+ ${one}`, () => add(one), { ariaLabel: `Add the column ${one}` }));
  if (offers.map((one) => one.textContent).join("") === usual.textContent) return;
  const at = [...usual.children].indexOf(document.activeElement ?? usual);
  usual.replaceChildren(...offers);
  if (at >= 0) (offers[at] ?? newQuestion).focus();
}
function headingId({ id: id2 }) {
  return `column-${id2}`;
}
function editColumn(column, columns) {
  const at = columns.indexOf(column);
  const question = element("input", { value: column.question, maxLength: 300, required: true });
  const change2 = async (changes) => {
    await call("change-column", { review: reviewId(), column: column.id, ...changes });
    await read2();
  };
  const move = (words, position4) => button2(words, () => closeAfter(change2({ position: position4 })), { disabled: !columns[position4] });
  const restore = async () => {
    await changeReview({ questions: [column.question] });
    await change2({ position: at });
    document.getElementById(headingId(column))?.focus();
  };
  const remove2 = async () => {
    await closeAfter(change2({ remove: true }).then(() => tell(`The column “${column.question}” is removed.`, restore)));
    const neighbour = columns[at + 1] ?? columns[at - 1];
    if (!document.getElementById(headingId(column)))
      document.getElementById(neighbour ? headingId(neighbour) : newQuestion.id)?.focus();
  };
  openDialog(
    headingId(column),
    `The column “${column.question}”`,
    question,
    form(
      () => closeAfter(change2({ question: question.value })),
      field("Question", question),
      element("button", { className: "main" }, "Save")
    ),
    element("p", { className: "byline" }, "Another question is asked of each paper anew. Your picks and words stay."),
    element(
      "p",
      { className: "actions" },
      move("Move left", at - 1),
      move("Move right", at + 1),
      button2("Remove", remove2)
    )
  );
}
async function add(question) {
  try {
    await changeReview({ questions: [question] });
    tell("");
    return true;
  } catch (error) {
    tell(error);
    return false;
  }
}

// plugin/web/src/views/reviews/exports.ts
var FILES = [
  ["xlsx", "Excel"],
  ["csv", "CSV"],
  ["markdown", "Markdown"]
];
function exportButtons(current3) {
  async function exported(format) {
    const asked = current3();
    tell(asked?.pending ? "The export follows when the papers are read." : "");
    await filled();
    const { id: id2 = "", rows: rows2 = [] } = (current3()?.id === asked?.id ? current3() : asked) ?? {};
    return call("export-review", { review: id2, format, rows: rows2.map((row4) => row4.id) });
  }
  async function download3(format) {
    const { name: name2, media_type, text: text2 = "", content, rows: rows2 } = await exported(format);
    offerFile(content ? fromBase64(content) : new Blob([text2], { type: `${media_type};charset=utf-8` }), name2);
    tell(`${name2}, with ${counted(rows2, "paper")}, is among your downloads.`);
  }
  async function copy() {
    const reply = exported("note");
    const note = reply.then(({ text: text2 = "" }) => new Blob([text2], { type: "text/html" }));
    await Promise.all([note, navigator.clipboard.write([new ClipboardItem({ "text/html": note })])]);
    tell(["The table is copied. Paste it into a note in Zotero.", ...(await reply).notices].join(" "));
  }
  const fail3 = (error) => tell(new Error(`The table could not be exported. ${messageOf(error)}`));
  return [
    ...FILES.map(([format, name2]) => button2(name2, () => download3(format).catch(fail3), { ariaLabel: `Export ${name2}` })),
    button2("Copy for a Zotero note", () => copy().catch(fail3))
  ];
}

// plugin/web/src/views/reviews/cells.ts
function cellContent({ state: state3, quote, text: text2, chosen: chosen4 }, ...controls) {
  if (quote) return answer(quote, ...chosen4 ? [badge("Your pick")] : [], ...controls);
  if (state3 === "words") return [element("p", { className: "own" }, text2), foot(badge("Your words"), ...controls)];
  const absence = element("span", { className: "absent" }, state3 === "pending" ? "Reading…" : text2);
  return [foot(absence, ...chosen4 && state3 === "not_found" ? [badge("Your pick")] : [], ...controls)];
}
function answer(quote, ...controls) {
  const [before = quote.text, words = "", after = ""] = quote.marked ?? [];
  const source = sourceWithPage(quote);
  return [
    element("p", { className: "sentence" }, before, words && element("mark", { className: "answer" }, words), after),
    foot(element("cite", {}, quote.link ? fileLink(quote.link, source) : source), ...controls)
  ];
}
function badge(words) {
  return element("mark", { className: "chosen" }, words);
}
function foot(...parts2) {
  return element("p", { className: "byline" }, ...parts2);
}

// plugin/web/src/views/reviews/cell-dialog.ts
var FOUND3 = 30;
function editCell(from, row4, column, current3) {
  const where = { review: reviewId(), item: row4.id, column: column.id };
  const now = element("div", { className: "now" });
  const words = element("textarea", { rows: 2, maxLength: 5e3, required: true });
  const query4 = element("input", { type: "search", maxLength: 300, autocomplete: "off" });
  const count2 = element("p", { className: "byline", role: "status" });
  const list11 = element("ol", { className: "cards" });
  const nothing = button2("Mark as not found", () => change2("not_found"));
  const automatic = button2("Back to the automatic one", () => change2("automatic"));
  const unsaved = `unsaved-${from}`;
  let seen;
  function showCell() {
    seen = current3() ?? seen;
    if (seen) now.replaceChildren(...cellContent(seen));
    nothing.hidden = seen?.state !== "sentence" && seen?.state !== "words";
    automatic.hidden = !seen?.chosen;
  }
  async function save2(to, text2) {
    const before = seen;
    try {
      const { revision } = await call("change-cell", { ...where, to, text: text2, revision: before?.revision });
      const restore = () => call("change-cell", { ...where, to: "words", text: before?.text, revision }).then(() => read2());
      sessionStorage.removeItem(unsaved);
      if (before?.state === "words" && to !== "words") tell(`Your words for ${row4.byline} were replaced.`, restore);
      else tell(`“${column.question}” is saved for ${row4.byline}.`);
    } finally {
      await read2();
      showCell();
    }
  }
  function change2(to, text2 = "") {
    return closeAfter(save2(to, text2));
  }
  function offer(quote) {
    const use = button2("Use this", () => change2("sentence", quote.text), { className: "insert" });
    use.ariaDescription = quote.text;
    return element("li", {}, ...answer(quote, use));
  }
  async function find() {
    const asked = query4.value.trim();
    try {
      const { sentences: sentences2 } = await call("cell-sentences", { ...where, query: asked, limit: FOUND3 });
      if (asked !== query4.value.trim()) return;
      const found2 = sentences2.length < FOUND3 ? counted(sentences2.length, "sentence") : `The first ${FOUND3} sentences`;
      count2.textContent = asked ? `${found2} with these words.` : "The sentences that come nearest to an answer:";
      list11.replaceChildren(...sentences2.map(offer));
    } catch (error) {
      showFault2(error);
    }
  }
  showCell();
  words.value = sessionStorage.getItem(unsaved) ?? (seen?.state === "words" ? seen.text : "");
  words.oninput = () => sessionStorage.setItem(unsaved, words.value);
  const own = form(
    () => change2("words", words.value),
    field("Your own words", words),
    element("button", { className: "main", title: "Ctrl+Enter" }, "Save")
  );
  words.onkeydown = ({ key: key2, ctrlKey, metaKey }) => {
    if (key2 === "Enter" && (ctrlKey || metaKey)) own.requestSubmit();
  };
  query4.oninput = debounce(find, 200);
  openDialog(
    from,
    `${column.question}: ${row4.byline}`,
    seen?.state === "words" ? words : query4,
    element("p", { className: "byline" }, row4.title),
    now,
    element("p", { className: "actions" }, nothing, automatic),
    own,
    form(find, field("Find another sentence in the paper", query4)),
    count2,
    list11
  );
  find();
}

// plugin/web/src/views/reviews/papers.ts
var FOUND4 = 10;
var LEFT = "No longer in the search or collection. Your cells are kept.";
function titleId(id2) {
  return `row-${id2}`;
}
function heading3(paper, ...controls) {
  const href = addressOf("paper", {}, paper.id);
  const title3 = element("a", { id: titleId(paper.id), className: "title", href }, paper.title || paper.citekey);
  const warning = paper.retracted ? [element("mark", {}, "Retracted")] : [];
  return [title3, element("p", { className: "byline" }, ...warning, element("span", {}, paper.byline), ...controls)];
}
function excludeButton(paper) {
  const undo = async () => {
    await changeReview({ include: [paper.id] });
    document.getElementById(titleId(paper.id))?.focus();
  };
  const made = button2("Exclude", exclude, { className: "quiet", ariaLabel: `Exclude ${paper.byline}` });
  async function exclude() {
    const row4 = made.closest("tr");
    const next = (row4?.nextElementSibling ?? row4?.previousElementSibling)?.querySelector(".title")?.id;
    try {
      await changeReview({ exclude: [paper.id] });
      tell(`${paper.byline} is excluded.`, undo);
      document.getElementById(next ?? "review-papers")?.focus();
    } catch (error) {
      tell(error);
    }
  }
  return made;
}
function choosePapers(from, current3) {
  const query4 = element("input", { type: "search", maxLength: 300, autocomplete: "off" });
  const count2 = element("p", { className: "byline", role: "status" });
  const list11 = element("ol", { className: "cards" });
  const { excluded = [], left = [] } = current3() ?? {};
  function choice(ids, title3, ...facts) {
    const isIn = () => Boolean(current3()?.rows.some(({ id: id2 }) => ids.includes(id2)));
    const toggle2 = button2("", change2, { className: "insert", ariaDescription: title3 });
    const mark2 = () => {
      toggle2.textContent = isIn() ? "Included" : "Include";
      toggle2.ariaPressed = String(isIn());
    };
    async function change2() {
      await changeReview({ [isIn() ? "exclude" : "include"]: ids.slice(0, 1) }).then(() => showFault2(), showFault2);
      mark2();
    }
    mark2();
    const byline2 = element("p", { className: "byline" }, ...facts.map((fact) => element("span", {}, fact)));
    return element("li", {}, element("div", { className: "top" }, element("div", {}, title3, byline2), toggle2));
  }
  async function find() {
    const typed3 = query4.value.trim();
    try {
      const found2 = typed3 ? (await call("complete", { typed: typed3, before: "", limit: FOUND4 })).suggestions : [];
      if (typed3 !== query4.value.trim()) return;
      const ofLibrary = (one) => choice([one.id ?? "", ...one.duplicates ?? []], one.title, authorYear(one));
      const outside = (papers2, why) => papers2.map(({ id: id2, title: title3, byline: byline2 }) => choice([id2], title3, byline2, why));
      list11.replaceChildren(
        ...typed3 ? found2.map(ofLibrary) : [...outside(left, LEFT), ...outside(excluded, "Excluded")]
      );
      count2.textContent = typed3 && !found2.length ? "No author or title has that." : "";
    } catch (error) {
      showFault2(error);
    }
  }
  query4.oninput = debounce(find, 200);
  openDialog(from, "Include papers", query4, form(find, field("An author, a title or a citekey", query4)), count2, list11);
  find();
}

// plugin/web/src/views/reviews/grid.ts
var STEPS = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1]
};
var head = element("tr", {});
var body4 = element("tbody", {});
var grid = element("table", { onkeydown: step }, element("thead", {}, head), body4);
var shown3;
var kept = /* @__PURE__ */ new Map();
function drawGrid(review) {
  const { columns, rows: rows2 } = review;
  const before = kept;
  const once = (key2, make) => {
    const text2 = JSON.stringify([review.id, key2]);
    const made = before.get(text2) ?? make();
    kept.set(text2, made);
    return made;
  };
  [shown3, kept] = [review, /* @__PURE__ */ new Map()];
  grid.ariaLabel = review.name;
  grid.style.setProperty("--questions", String(columns.length));
  arrange(head, [
    once([], () => element("th", { scope: "col" }, "Paper")),
    ...columns.map((column) => once([column, columns], () => columnHeading(column, columns)))
  ]);
  const lines2 = rows2.map((row4) => {
    const { cells, ...paper } = row4;
    const first = once([paper], () => element("th", { scope: "row" }, ...heading3(row4, excludeButton(row4))));
    const rest = columns.map((column, at) => once([paper, column, cells[at]], () => cell(row4, column, cells[at])));
    const line = once([row4.id], () => element("tr", {}));
    arrange(line, [first, ...rest]);
    return line;
  });
  arrange(body4, lines2);
}
function arrange(box, children) {
  const wanted = new Set(children);
  for (const child of [...box.children]) if (!wanted.has(child)) child.remove();
  let next = box.firstElementChild;
  for (const child of children)
    if (child === next) next = child.nextElementSibling;
    else box.insertBefore(child, next);
}
function columnHeading(column, columns) {
  const more5 = { id: headingId(column), title: "Rename, move or remove this column", ariaHasPopup: "dialog" };
  return element(
    "th",
    { scope: "col" },
    button2(column.question, () => editColumn(column, columns), more5)
  );
}
function cell(row4, column, content) {
  const id2 = `cell-${row4.id}-${column.id}`;
  const current3 = () => shown3?.rows.find((one) => one.id === row4.id)?.cells[shown3.columns.findIndex((one) => one.id === column.id)];
  const change2 = button2("Change", () => editCell(id2, row4, column, current3), {
    id: id2,
    className: "quiet",
    ariaLabel: `Change “${column.question}” of ${row4.byline}`,
    ariaHasPopup: "dialog"
  });
  const made = element("td", {}, ...content ? cellContent(content, change2) : []);
  made.dataset.question = column.question;
  return made;
}
function step(event) {
  const [down, right] = STEPS[event.key] ?? [0, 0];
  const from = event.target.closest("td, th");
  const row4 = from?.closest("tr");
  if (!from || !row4 || !(down || right) || event.altKey || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  const to = grid.rows[row4.rowIndex + down]?.cells[from.cellIndex + right];
  to?.querySelector("[id]")?.focus();
  to?.scrollIntoView({ block: "nearest", inline: "nearest" });
}

// plugin/web/src/views/reviews/table.ts
var name = element("h2", { id: "review-name", tabIndex: -1 });
var summary6 = element("span", { id: "review-summary", role: "status" });
var progress = element("progress", {});
var reading = element("label", { id: "review-progress", hidden: true }, progress, "");
var notices11 = element("div", { className: "notices", role: "alert" });
var papers = button2("", () => choosePapers(papers.id, () => shown4), { id: "review-papers" });
var rename = button2("Rename or delete", editTable, { id: "review-rename" });
var actions3 = element("span", { className: "actions" });
var tools = element("div", { className: "toolbar" });
var rows = element("div", { id: "review-rows" }, grid);
var shown4;
var tableView = { name: "table", label: "Review table", under: "tables", focus: name.id, setUp: setUp5, show: show6 };
function setUp5(section) {
  setUpDialog();
  paintWith({ draw: draw6, fail: fail2, isShown: () => !section.hidden });
  actions3.append(rename, "Export:", ...exportButtons(() => shown4));
  tools.append(questionForm(), papers);
  section.onkeydown = heedOutcomeKeys;
  section.classList.add("review");
  section.append(
    element("div", { className: "toolbar" }, name, actions3),
    element("p", { className: "byline" }, summary6, reading),
    tools,
    notices11,
    outcome2,
    rows
  );
  addEventListener("focus", () => section.hidden || read2());
}
function show6({ id: id2 }) {
  if (id2 !== reviewId()) {
    shown4 = void 0;
    name.textContent = "Review table";
    showText(summary6, "Finding the papers…");
    showNotices(notices11, []);
    tell("");
    actions3.hidden = tools.hidden = rows.hidden = reading.hidden = true;
  }
  return read2(id2);
}
function draw6(review) {
  const { source, excluded, left, pending } = review;
  const total = review.rows.length;
  const outside = excluded.length + left.length;
  const hint = total && !review.columns.length ? " Add a question to get a column." : "";
  const kept2 = `The search or collection no longer has ${counted(left.length, "paper")} with cells of yours. They are under “Include papers”.`;
  shown4 = review;
  name.textContent = review.name;
  if (placeAt(location.hash).view === tableView.name) nameTab(review.name, tableView.label);
  showText(summary6, `${source}: ${review.summary}${hint}`);
  showText(papers, `Include papers${outside ? ` (${outside.toLocaleString("en")} left out)` : ""}`);
  showNotices(notices11, [...review.notices, ...left.length ? [kept2] : []]);
  reading.hidden = !pending;
  Object.assign(progress, { max: total || 1, value: total - pending });
  reading.lastChild?.replaceWith(` Read ${(total - pending).toLocaleString("en")} of ${counted(total, "paper")}`);
  actions3.hidden = tools.hidden = rows.hidden = false;
  offerQuestions(review.columns);
  drawGrid(review);
}
function fail2(error) {
  showNotices(notices11, [error]);
  reading.hidden = true;
  if (!shown4) showText(summary6, "This table cannot be shown.");
}
function editTable() {
  const input3 = element("input", { value: shown4?.name ?? "", maxLength: 300, required: true });
  const remove2 = async () => {
    if (!confirm(`Delete “${shown4?.name}”, with your picks and words? This cannot be undone.`)) return;
    await closeAfter(
      call("delete-review", { review: reviewId() }).then(() => go(addressOf("tables"), { replace: true }))
    );
  };
  openDialog(
    rename.id,
    "This table",
    input3,
    form(
      () => closeAfter(changeReview({ name: input3.value })),
      field("Name", input3),
      element("button", { className: "main" }, "Save")
    ),
    element("p", { className: "actions" }, button2("Delete the table", remove2))
  );
}

// plugin/web/src/search/form.ts
var PAUSE_MS2 = 200;
var READING_MS = 2e3;
var query3 = byId("query", HTMLInputElement);
var form2 = byId("search-form", HTMLFormElement);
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
  form2.oninput = ({ target }) => target === query3 ? submitSoon() : submit(false);
  form2.onsubmit = (event) => {
    event.preventDefault();
    endTyping();
  };
  query3.onblur = endTyping;
  query3.addEventListener("beforeinput", () => {
    if (query3.value && query3.selectionStart === 0 && query3.selectionEnd === query3.value.length) endTyping();
  });
}
function fillForm(params) {
  const fields2 = JSON.stringify(["q", "move", "coresc", "as"].map((name2) => params.getAll(name2)));
  if (fields2 === filledFrom) return;
  filledFrom = fields2;
  submitSoon.cancel();
  typedAt = null;
  if (query3.value.trim() !== searchIn(params).query) query3.value = searchIn(params).query;
  tick(params);
}
function offerCoresc(labels2, params) {
  if (!labels2.length) coresc.remove();
  if (!labels2.length || coresc.isConnected) return;
  const chips = labels2.map((label2) => inColourOf(null, chip("coresc", label2, label2, `CoreSC: ${label2}`)));
  coresc.replaceChildren(element("legend", {}, "CoreSC"), ...chips);
  form2.append(coresc);
  tick(params);
}
function chip(name2, value, label2, ariaLabel = null) {
  return element("label", { className: "chip" }, element("input", { type: "checkbox", name: name2, value, ariaLabel }), label2);
}
function tick(params) {
  for (const box of form2.querySelectorAll("[type=checkbox]"))
    box.checked = params.getAll(box.name).includes(box.value);
}
function endTyping() {
  submit(true);
  typedAt = null;
}
function submit(isTyped) {
  submitSoon.cancel();
  const { view: view5, params } = currentPlace();
  const [was, q] = [searchIn(params).query, query3.value.trim()];
  if (view5 !== "search" || isTyped && q === was) return;
  const ticked = (name2) => new FormData(form2).getAll(name2);
  const goesOn = typedAt !== null && (q.startsWith(was) || performance.now() - typedAt < READING_MS);
  goWith(
    { q, move: ticked("move"), coresc: ticked("coresc"), as: ticked("as"), shown: null, others: null },
    { replace: isTyped && goesOn }
  );
  typedAt = isTyped ? performance.now() : null;
}

// plugin/web/src/search/results.ts
var OTHER_TEXT = { heading: "Other text", takes: () => true };
function paperList(papers2) {
  const cards = papers2.map(
    (paper) => element("li", {}, paperHeading(paper), ...paper.sentences.map((sentence2) => correctable(sentence2, paper)))
  );
  return element("ol", { className: "cards" }, ...cards);
}
function evidenceTable(papers2, moves, labels2) {
  const allowed = moves.length ? moves : MOVES.filter((move) => move !== "other");
  const named2 = labels2.length ? labels2.map((label2) => corescColumn(label2, allowed)) : allowed.map(moveColumn);
  const placeOf2 = (sentence2) => named2.find(({ takes }) => takes(sentence2)) ?? named2.find(({ takes }) => takes({ ...sentence2, move: sentence2.also ?? null })) ?? OTHER_TEXT;
  const used = new Set(papers2.flatMap((paper) => paper.sentences.map(placeOf2)));
  const asked = moves.length || labels2.length ? named2 : [];
  const columns = [...named2, OTHER_TEXT].filter((column) => asked.includes(column) || used.has(column));
  const head2 = ["Paper", ...columns.map(({ heading: heading4 }) => heading4)].map((name2) => element("th", { scope: "col" }, name2));
  const rows2 = papers2.map((paper) => {
    const cells = columns.map((column) => {
      const sentences2 = paper.sentences.filter((sentence2) => placeOf2(sentence2) === column);
      return element("td", {}, ...sentences2.map((sentence2) => correctable(sentence2, paper)));
    });
    return element("tr", {}, element("th", { scope: "row" }, paperHeading(paper)), ...cells);
  });
  const parts2 = [element("thead", {}, element("tr", {}, ...head2)), element("tbody", {}, ...rows2)];
  const box = element("div", { className: "evidence-box" }, element("table", { className: "evidence" }, ...parts2));
  box.style.setProperty("--columns", String(head2.length));
  return box;
}
function moveColumn(move) {
  return { heading: moveBadge(move), takes: (sentence2) => sentence2.move === move };
}
function corescColumn(label2, moves) {
  const takes = ({ coresc: coresc2, move }) => coresc2 === label2 && moves.some((one) => one === move);
  return { heading: `${label2} (CoreSC)`, takes };
}

// plugin/web/src/views/search.ts
var PAGE5 = 25;
var OTHERS = 10;
var SUFFIXES2 = { csv: "csv", xlsx: "xlsx", markdown: "md" };
var answer2 = byId("answer", HTMLElement);
var results2 = byId("results", HTMLElement);
var count = byId("count", HTMLElement);
var widen = byId("widen", HTMLButtonElement);
var actions4 = byId("search-actions", HTMLElement);
var more4 = byId("more", HTMLButtonElement);
var others = byId("others", HTMLDetailsElement);
var nearest2 = byId("nearest", HTMLElement);
var notices12 = byId("search-notices", HTMLElement);
var outcome3 = byId("search-outcome", HTMLElement);
var latest;
var searching = Promise.resolve();
var askedLast = "";
var lastNotices = [];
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
      query3.focus();
    };
    more4.onclick = showMore;
    others.ontoggle = () => currentPlace().view === "search" && noteInAddress({ others: others.open ? "open" : null });
    for (const format of ["csv", "xlsx", "markdown"])
      byId(`export-${format}`, HTMLButtonElement).onclick = () => download2(format);
    byId("review-search", HTMLButtonElement).onclick = () => makeReviewTable({ search: searchIn(currentPlace().params) }).catch((error) => showNotices(outcome3, [error]));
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
      answer2.ariaBusy = "true";
      showNotices(outcome3, []);
    }
    askedLast = asked;
    searching = searching.then(() => place3 === latest ? search(place3) : void 0);
    return lastSearch();
  }
};
async function lastSearch() {
  const awaited = searching;
  await awaited;
  if (awaited !== searching) await lastSearch();
}
async function search(place3) {
  const limit3 = shownIn(place3, PAGE5) + OTHERS;
  try {
    const reply = await call("search", { ...searchIn(place3.params), limit: limit3, others: OTHERS });
    if (place3 !== latest) return;
    draw7(reply, place3);
    lastNotices = reply.notices;
    showNotices(notices12, lastNotices);
  } catch (error) {
    if (place3 !== latest) return;
    showNotices(notices12, [error]);
    showText(count, "");
    drawPapers(results2, [], place3);
    actions4.hidden = more4.hidden = others.hidden = true;
    widen.hidden = !chosenName();
  }
  answer2.ariaBusy = "false";
}
function draw7(reply, place3) {
  const matches2 = reply.results.filter(({ close }) => close).slice(0, shownIn(place3, PAGE5));
  const rest = reply.results.filter(({ close }) => !close);
  const left = reply.matches - matches2.length;
  showText(count, summary7(reply, searchIn(place3.params).query));
  count.classList.toggle("unanswered", !matches2.length);
  widen.hidden = matches2.length > 0 || !chosenName();
  actions4.hidden = !matches2.length;
  more4.hidden = left <= 0;
  more4.textContent = `Show more (${left.toLocaleString("en")} left)`;
  others.hidden = left > 0 || !rest.length;
  others.open = currentPlace().params.has("others");
  showText(byId("others-heading", HTMLElement), `The nearest ${counted(rest.length, "other paper")}, not matching`);
  offerCoresc(reply.coresc_labels, place3.params);
  drawPapers(results2, matches2, place3);
  drawPapers(nearest2, rest, place3);
}
function summary7({ matches: matches2, summary: summary9 }, asked) {
  const name2 = chosenName();
  if (matches2 || !asked) return name2 ? `In “${name2}”: ${summary9}` : summary9;
  return `Nothing in ${searchedPart()} seems to answer this. ${summary9}`;
}
function drawPapers(box, papers2, { params }) {
  const { moves, coresc: coresc2 } = searchIn(params);
  const asTable = params.get("as") === "table";
  const drawing = [papers2, asTable && [moves, coresc2]];
  if (JSON.stringify(drawing) === JSON.stringify(drawn4.get(box))) return;
  drawn4.set(box, drawing);
  box.replaceChildren(papers2.length ? asTable ? evidenceTable(papers2, moves, coresc2) : paperList(papers2) : "");
}
async function showMore() {
  const shown6 = shownIn(currentPlace(), PAGE5);
  noteInAddress({ shown: String(3 * shown6) });
  await refreshView();
  results2.querySelectorAll(".title")[shown6]?.focus();
}
function stepThroughPapers(event) {
  const step2 = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (!step2 || event.isComposing || event.altKey || event.ctrlKey || event.metaKey || event.shiftKey) return;
  const stops = [query3, ...answer2.querySelectorAll(".title")].filter((stop2) => stop2.checkVisibility());
  const at = stops.indexOf(event.target);
  if (at < 0 || !stops[at + step2]) return;
  event.preventDefault();
  stops[at + step2]?.focus();
}
async function download2(format) {
  const name2 = `evidence.${SUFFIXES2[format]}`;
  showNotices(outcome3, []);
  try {
    const reply = await call("table", { ...searchIn(currentPlace().params), format });
    const text2 = new Blob([reply.text], { type: `text/${format};charset=utf-8` });
    offerFile(reply.content ? fromBase64(reply.content) : text2, name2);
    const remarks = reply.notices.filter((notice) => !lastNotices.includes(notice));
    showNotices(outcome3, [`${name2}, with ${counted(reply.rows, "paper")}, is among your downloads.`, ...remarks]);
  } catch (error) {
    showNotices(outcome3, [`${name2} could not be made. ${messageOf(error)}`]);
  }
}

// plugin/web/src/views/settings/indexing.ts
var state2 = element("p", { id: "indexing-state", className: "about" });
var notices13 = element("div", { className: "notices", role: "alert" });
var pause2 = element("button", { type: "button" }, "Pause");
var again2 = element("button", { type: "button" }, "Read the library again");
var mend = element("a", { id: "mend-library", href: addressOf("settings") }, "Choose the library in Settings");
function indexingPanel() {
  mend.hidden = true;
  byId("fault", HTMLElement).after(mend);
  onStatus(showStatus2);
  again2.onclick = () => act(call("sync", {}));
  const problems = element("a", { href: addressOf("problems") }, "Files that could not be read");
  const actions5 = element("div", { className: "actions" }, pause2, again2, problems);
  return element("div", { className: "setting" }, element("h2", {}, "Indexing"), state2, notices13, actions5);
}
async function act(answer3) {
  try {
    showStatus2(await answer3);
    showNotices(notices13, []);
  } catch (error) {
    showNotices(notices13, [error]);
  }
}
function showStatus2({ items, paused, progress: progress2, error }) {
  mend.hidden = error?.code !== "library_unreadable";
  const doing = progress2 ? progress2.summary : error ? "The last reading failed." : "It is up to date.";
  const now = paused ? "Indexing is paused. Saving a setting resumes it." : doing;
  state2.textContent = `The index has ${counted(items, "item")}. ${now}`;
  pause2.textContent = paused ? "Resume" : "Pause";
  pause2.onclick = () => act(call("pause", { paused: !paused }));
}

// plugin/web/src/views/settings/setting.ts
var POLL_MS2 = 500;
function settingForm({ name: name2, title: title3, about, cost, draw: draw8 }) {
  const holder = element("div", { className: "controls" });
  const words = element("p", { className: "about" }, about, cost ? element("strong", {}, ` ${cost}`) : "");
  const save2 = element("button", { className: "main", ariaDescription: title3 }, "Save");
  const cancel = element("button", { type: "button", hidden: true }, "Cancel");
  const outcome4 = element("p", { className: "setting-outcome", role: "status" });
  const form3 = element(
    "form",
    { id: `setting-${name2}`, className: "setting" },
    element("fieldset", {}, element("legend", {}, element("h2", {}, title3)), words, holder),
    outcome4,
    element("div", { className: "actions" }, save2, cancel)
  );
  let [latest2, drawn5] = [null, ""];
  let value = () => "";
  let state3 = "stored";
  let edits = 0;
  function enter(next, message = "", tone = "") {
    state3 = next;
    save2.textContent = state3 === "warned" ? "Go ahead" : "Save";
    cancel.hidden = state3 !== "edited" && state3 !== "warned";
    outcome4.textContent = message;
    outcome4.dataset.tone = tone;
  }
  function show8(settings) {
    latest2 = settings;
    const shown6 = JSON.stringify([settings[name2], name2 === "leave_out" && settings.can_leave_out]);
    if (state3 !== "stored" || shown6 === drawn5) return;
    const own = draw8(settings);
    holder.replaceChildren(...own.controls);
    [drawn5, value] = [shown6, own.value];
  }
  async function change2() {
    const [own, confirmed] = [edits, state3 === "warned"];
    enter("saving", "Trying it…");
    const { warning } = await call("change-setting", { [name2]: value(), confirmed });
    if (own !== edits) return;
    if (warning) return enter("warned", `${warning} Nothing has changed yet.`, "warning");
    enter("saving", "Saving. It is stored once indexing has worked with it, so leave CiteCue running.");
    let settings = await call("settings");
    for (; settings.is_saving && own === edits; settings = await call("settings"))
      await new Promise((resume) => setTimeout(resume, POLL_MS2));
    if (own !== edits) return;
    latest2 = settings;
    if (settings.refusal) throw new Error(settings.refusal);
    enter("stored", "Saved.", "good");
    const hadFocus = holder.contains(document.activeElement);
    show8(settings);
    if (hadFocus) save2.focus();
  }
  form3.oninput = () => {
    edits++;
    enter("edited");
  };
  form3.onsubmit = (event) => {
    event.preventDefault();
    if (state3 !== "saving") change2().catch((error) => enter("edited", `Not changed. ${messageOf(error)}`, "bad"));
  };
  cancel.onclick = () => {
    enter("stored");
    drawn5 = "";
    if (latest2) show8(latest2);
    save2.focus();
  };
  return { form: form3, show: show8 };
}

// plugin/web/src/views/settings/controls.ts
function oneOf(name2, current3, options, elsewhere) {
  const boxes2 = options.map(
    ({ value: value2 }) => element("input", { type: "radio", name: name2, value: value2, checked: value2 === current3 })
  );
  const controls = options.map((option, at) => labelled(boxes2[at], option));
  const path = element("input", { ariaLabel: elsewhere?.label ?? "" });
  const other = element("input", { type: "radio", name: name2, checked: !boxes2.some((box) => box.checked) && current3 !== "" });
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
  const list11 = element("div", { className: "many" }, ...boxes2.map((box) => labelled(box, { label: box.value })));
  return {
    controls: [boxes2.length ? list11 : element("p", {}, whenNone)],
    value: () => boxes2.filter(({ checked }) => checked).map(({ value }) => value)
  };
}
function labelled(box, { label: label2, hint }) {
  return element("label", {}, box, element("span", {}, label2, hint ? element("small", {}, ` ${hint}`) : ""));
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
    takesFile: (name2) => BIBLIOGRAPHY2.test(name2)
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
var notices14 = element("div", { id: "settings-notices", className: "notices", role: "alert" });
var forms = SETTINGS.map(settingForm);
var settingsView = {
  name: "settings",
  label: "Settings",
  isUpkeep: true,
  setUp: (section) => section.append(notices14, indexingPanel(), ...forms.map(({ form: form3 }) => form3)),
  async show() {
    try {
      const settings = await call("settings");
      for (const { show: show8 } of forms) show8(settings);
      const isTold = forms.some(({ form: form3 }) => form3.querySelector(".setting-outcome:not(:empty)"));
      const refusal2 = settings.refusal && `The last change was not made. ${settings.refusal}`;
      const remark2 = settings.is_saving ? "The last change is still being saved." : refusal2;
      showNotices(notices14, remark2 && !isTold ? [remark2] : []);
    } catch (error) {
      showNotices(notices14, [error]);
    }
  }
};

// plugin/web/src/views/unfiled.ts
var SHOWN4 = 200;
var view4 = byId("unfiled", HTMLElement);
var summary8 = byId("unfiled-summary", HTMLElement);
var list9 = byId("proposals", HTMLElement);
var notices15 = byId("unfiled-notices", HTMLElement);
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
    summary8.textContent = parts2.filter(Boolean).join(" ");
    list9.replaceChildren(...results3.map(card4));
    showNotices(notices15, remarks);
  } catch (error) {
    summary8.textContent = "";
    list9.replaceChildren();
    showNotices(notices15, [error]);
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
function card4(item) {
  const proposals = item.proposals.flatMap(({ path, confidence: confidence2, resembles }) => [
    element("p", {}, "→ ", element("strong", {}, path), ` ${percentage(confidence2)}`),
    ...resembles.map(({ title: title3 }) => element("p", { className: "sentence" }, element("cite", {}, `like ${title3}`)))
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
  const { suggestions: works, nothing_fits: nothingFits, notices: notices17, missing: missing3 } = reply;
  const found2 = nothingFits ? `Nothing in ${searchedPart()} seems to fit. The nearest:` : "Cite at the cursor";
  const heading4 = works.length ? found2 : "There is nothing to suggest here.";
  const isProvisional = reply.provisional && !isSecondLook;
  return { claim, works, missing: missing3, heading: heading4, notices: notices17, nothingFits, isProvisional, isSecondLook };
}
function noAnswer({ claim }, heading4, ...notices17) {
  return {
    claim,
    works: [],
    missing: [],
    heading: heading4,
    notices: notices17,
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
      items: works.map(({ id: id2 }) => id2),
      shown: works.map(({ id: id2, title: title3, authors, year }) => ({ id: id2, title: title3, authors, year }))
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
var reading2 = byId("reading", HTMLElement);
var refusal = byId("refusal", HTMLElement);
var list10 = byId("suggestions", HTMLElement);
var notices16 = byId("pad-notices", HTMLElement);
var missing2 = byId("pad-missing", HTMLDetailsElement);
var numbering = new Numbering();
var secondLook2 = new SecondLook();
var shown5 = null;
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
  list10.ariaBusy = String(isBehind || !isSettled);
  list10.classList.toggle("looked-again", Boolean(shown5?.isSecondLook) && !isBehind);
  missing2.ariaBusy = String(isBehind);
  reading2.hidden = !shown5?.isProvisional || isHeld();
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
  const hasBetter = first.isProvisional && shown5?.isSecondLook && shown5.claim === first.claim;
  show7(hasBetter && shown5 ? shown5 : first, asked);
  if (first.isProvisional) lookAgain2(question);
  else secondLook2.cancel();
}
function lookAgain2(question) {
  secondLook2.follow({
    claim: question.claim,
    ask: () => answerTo(question, true),
    isWanted: () => !isHeld() && questionAtCursor().claim === question.claim,
    isInUse: () => numbering.isBehind(place2()) || panel2.contains(document.activeElement),
    show: (answer3) => show7(answer3, place2()),
    fail(error) {
      const reason = `The papers could not be read more closely: ${messageOf(error)}`;
      if (shown5?.isProvisional) show7({ ...shown5, notices: [...shown5.notices, reason], isProvisional: false }, place2());
    }
  });
}
function show7(answer3, asked) {
  const { works } = answer3;
  const tops = buttonTops();
  verdict2.textContent = answer3.heading;
  showNotices(notices16, answer3.notices);
  list10.classList.toggle("poor", answer3.nothingFits);
  if (list10.querySelector(".cited") || JSON.stringify(works) !== JSON.stringify(shown5?.works ?? []))
    list10.replaceChildren(...works.map(card5));
  showMissingForClaim(missing2, answer3.missing);
  missing2.classList.toggle("roomy", answer3.nothingFits);
  if (buttonTops().some((top, position4) => top !== (tops[position4] ?? top))) buttonsMovedAt = performance.now();
  shown5 = answer3;
  const meanings = works.map((work) => `${work.id} ${work.verdict === "contradicts"}`);
  numbering.show(asked, meanings, performance.now());
  followCursor();
}
function buttonTops() {
  return Array.from(list10.querySelectorAll(".insert"), (button3) => button3.getBoundingClientRect().top);
}
function card5(suggestion, position4) {
  const shortcut = element("kbd", {}, `Ctrl+${position4 + 1}`);
  const button3 = element("button", { className: "insert", type: "button" }, "Insert ", shortcut);
  button3.onclick = (event) => take(position4, event);
  return suggestionCard(suggestion, button3);
}
function take(position4, { type, timeStamp }) {
  area.focus();
  followCursor();
  const work = shown5?.works[position4];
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
    for (const position4 of hasGoneOn ? [] : chosen3.map((work) => shown5?.works.indexOf(work) ?? -1)) {
      numbering.noteCited(position4, place2());
      list10.querySelectorAll(".insert")[position4]?.classList.add("cited");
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
  tablesView,
  tableView,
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
  const onDrop2 = VIEWS.find(({ name: name2 }) => name2 === currentPlace().view)?.onDrop;
  return onDrop2 ? onDrop2(transfer) : isDraftFile(file2) ? openFile(file2) : fillFile(file2);
});
await acceptInvitation();
await openLastDraft();
startRouter({ views: VIEWS, onView: markView, onPaper: showPaper });
followLibrary(refresh, openLastDraft);

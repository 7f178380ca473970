// Talking to the server. The token is kept where only this origin can read it.

const TOKEN = "citecue-token";
const STOPPED = "CiteCue is not running. Start it with `citecue serve --open`.";
const LOCKED = "This page has no key to the running CiteCue. Run `citecue open` in a terminal.";

/** Trades the link's one-time invitation for the token. */
export async function acceptInvitation() {
  const invitation = new URLSearchParams(location.hash.slice(1)).get("invitation");
  if (!invitation) return;
  history.replaceState(null, "", "/");
  const response = await fetch("/session", { method: "POST", headers: { "CiteCue-Invitation": invitation } });
  if (response.ok) localStorage.setItem(TOKEN, (await response.json()).token);
}

/**
 * A POST if there is a body, else a GET.
 * @template {keyof Replies} Route
 * @param {Route} route
 * @param {object} [body]
 * @returns {Promise<Replies[Route]>}
 */
export async function call(route, body) {
  const token = localStorage.getItem(TOKEN);
  if (!token || !(await serverKnows(token))) throw new Error(LOCKED);
  const headers = { Authorization: `Bearer ${token}`, "Content-Type": "application/json" };
  const response = await reach(
    `/v1/${route}`,
    body ? { method: "POST", headers, body: JSON.stringify(body) } : { headers },
  );
  const reply = await response.json();
  if (!response.ok) throw new Error(reply.error.message);
  return reply;
}

/**
 * A tab outlives the server, and another program may have the port by now.
 * @param {string} token
 */
async function serverKnows(token) {
  const challenge = crypto.randomUUID();
  const { proof } = await (await reach(`/hello?challenge=${challenge}`)).json().catch(() => ({}));
  const bytes = new TextEncoder();
  const key = await crypto.subtle.importKey("raw", bytes.encode(token), { name: "HMAC", hash: "SHA-256" }, false, [
    "sign",
  ]);
  const expected = await crypto.subtle.sign("HMAC", key, bytes.encode(`${location.port || 80}:${challenge}`));
  return proof === Array.from(new Uint8Array(expected), (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/**
 * @param {string} url
 * @param {RequestInit} [options]
 */
function reach(url, options) {
  return fetch(url, options).catch(() => Promise.reject(new Error(STOPPED)));
}

/**
 * Runs `task` once calls have paused, and never twice at a time, so that an old reply cannot replace a newer one.
 * @param {() => Promise<void>} task
 * @param {number} pause in milliseconds
 */
export function whenQuiet(task, pause) {
  let timer = 0;
  let running = Promise.resolve();
  let isQueued = false;
  function enqueue() {
    if (isQueued) return;
    isQueued = true;
    running = running.then(() => {
      isQueued = false;
      return task();
    });
  }
  return () => {
    clearTimeout(timer);
    timer = setTimeout(enqueue, pause);
  };
}

// Connects the page to the server. The token is kept where only this origin can read it.

import { type Call, createClient, Unreachable } from "../../shared/client";

const TOKEN_KEY = "citecue-token";
const PROOF_MS = 60_000;
const LOCKED = "This page has no key to the running CiteCue. Run `citecue open` in a terminal.";
const ADVICE: Record<Unreachable["reason"], string> = {
  "no-address": LOCKED,
  "no-answer": "CiteCue is not running. Start it with `citecue serve --open`.",
  "wrong-token": LOCKED,
  "wrong-secret": "Another home or another program has this address now. Run `citecue open` for a new page.",
};

let secret = "";

// A tab outlives the server, and another program may have the port by now. That program's own page could read or
// replace the stored token, so the server must prove that it knows the secret too.
const send = createClient(
  async () => {
    const token = localStorage.getItem(TOKEN_KEY);
    return token ? { host: location.hostname, port: Number(location.port || 80), token, pageSecret: secret } : null;
  },
  { proofMs: PROOF_MS },
);

/** Calls a route. The message of any error is for the user. */
export const call: Call = async (route, ...body) => {
  try {
    secret ||= (await send("page-secret")).secret;
    return await send(route, ...body);
  } catch (error) {
    throw error instanceof Unreachable ? new Error(ADVICE[error.reason]) : error;
  }
};

/** Returns the home's secret, once a call has fetched it. It is never stored, so no later page here can read it. */
export function pageSecret(): string {
  return secret;
}

/** Trades the link's one-time invitation for the token, and goes to the address that it was made for. */
export async function acceptInvitation(): Promise<void> {
  const invitation = new URLSearchParams(location.hash.slice(1)).get("invitation");
  if (!invitation) return;
  history.replaceState(null, "", "/");
  const response = await fetch("/session", { method: "POST", headers: { "CiteCue-Invitation": invitation } });
  if (!response.ok) return;
  const { token, address } = await response.json();
  localStorage.setItem(TOKEN_KEY, token);
  if (address) history.replaceState(null, "", address);
}

// Asking the backend. Nothing is sent until the program at its port has proved that it wrote server.json.

import type { Replies } from "./replies";

const HELLO_MS = 5_000;
const ANSWER_MS = 60_000;

export interface Address {
  port: number;
  token: string;
}

export class Unreachable extends Error {}

/** The backend answered with an error, whose message is for the user. */
export class Refused extends Error {
  constructor(
    message: string,
    readonly code: string,
  ) {
    super(message);
  }
}

/** A POST if there is a body, else a GET. */
export type Call = <Route extends keyof Replies>(route: Route, body?: object) => Promise<Replies[Route]>;

/** The address is read and checked for each request: a killed server leaves its file, and its port to anyone. */
export function client(readAddress: () => Promise<Address | null>): Call {
  return async (route, body) => {
    const address = await readAddress();
    if (!address || !(await within(HELLO_MS, isGenuine(address)))) throw new Unreachable();
    const request = {
      method: body ? "POST" : "GET",
      headers: { Authorization: `Bearer ${address.token}`, "Content-Type": "application/json" },
      body: JSON.stringify(body),
    };
    const { ok, reply } = await within(ANSWER_MS, exchange(address, `/v1/${route}`, request));
    if (!ok) throw new Refused(reply.error.message, reply.error.code);
    return reply;
  };
}

async function exchange({ port }: Address, path: string, request: RequestInit = {}) {
  const url = `http://127.0.0.1:${Number(port)}${path}`;
  const response = await fetch(url, { ...request, cache: "no-store", credentials: "omit", redirect: "error" });
  return { ok: response.ok, reply: await response.json() };
}

async function isGenuine(address: Address): Promise<boolean> {
  const challenge = hex(crypto.getRandomValues(new Uint8Array(16)));
  const { reply } = await exchange(address, `/hello?challenge=${challenge}`);
  const bytes = (text: string) => new TextEncoder().encode(text);
  const key = await crypto.subtle.importKey("raw", bytes(address.token), { name: "HMAC", hash: "SHA-256" }, false, [
    "sign",
  ]);
  const proof = await crypto.subtle.sign("HMAC", key, bytes(`${address.port}:${challenge}`));
  return reply.proof === hex(new Uint8Array(proof));
}

function hex(bytes: Uint8Array): string {
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** A plugin's scope has no AbortController. */
function within<T>(limit: number, answer: Promise<T>): Promise<T> {
  return new Promise((resolve, reject) => {
    const giveUp = () => reject(new Unreachable());
    const timer = setTimeout(giveUp, limit);
    answer.then(resolve, giveUp).finally(() => clearTimeout(timer));
  });
}

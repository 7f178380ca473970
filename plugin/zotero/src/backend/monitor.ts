// Knows how the backend is, starts it when that is wanted, and tells the views of each change.

import type { Lifetime } from "../lifetime";
import { type Call, Unreachable } from "./client";
import type { Status } from "./replies";

const BUSY_POLL_MS = 1_000;
const IDLE_POLL_MS = 3_000;
const RESTART_AFTER_MS = 30_000; // time for whoever stopped it to start it another way

export type Health =
  | { state: "connecting" | "missing" | "stopped" | "starting" }
  | { state: "failed"; output: string }
  | { state: "running"; status: Status };

export interface Child {
  stop(): void;
  /** Settles when it ends: with its last words if it failed. */
  fault: Promise<string | null>;
}

export interface Surroundings {
  call: Call;
  findCommand(): Promise<string[] | null>;
  launch(command: string[]): Promise<Child>;
  startsItself(): boolean;
}

export class Backend {
  health: Health = { state: "connecting" };
  /** Looks at the backend again at once. */
  readonly check: () => void;
  readonly #healthListeners = new Set<() => void>();
  readonly #answerListeners = new Set<() => void>();
  #child: Child | null = null;
  #fault: string | null = null;
  #isStartAsked = false;
  #lastSeen = Number.NEGATIVE_INFINITY;
  #poll: ReturnType<typeof setTimeout> | undefined;

  constructor(
    private readonly surroundings: Surroundings,
    private readonly lifetime: Lifetime,
  ) {
    this.check = lifetime.whenQuiet(0, () => this.#look());
    lifetime.defer(() => {
      clearTimeout(this.#poll);
      this.#child?.stop();
    });
  }

  readonly call: Call = async (route, body) => {
    try {
      const reply = await this.surroundings.call(route, body);
      if (route === "corrections") tell(this.#answerListeners);
      if (route === "sync" || route === "pause") this.check();
      return reply;
    } catch (error) {
      if (error instanceof Unreachable) this.check();
      throw error;
    }
  };

  start(): void {
    this.#isStartAsked = true;
    this.check();
  }

  /** After a change of home, a server that we started is for the wrong one. */
  reconnect(): void {
    this.#child?.stop();
    this.#fault = null;
    this.#lastSeen = Number.NEGATIVE_INFINITY;
    this.check();
  }

  onHealth(lifetime: Lifetime, listener: () => void): void {
    subscribe(this.#healthListeners, lifetime, listener);
  }

  /** When what a view shows may be out of date: a new index, a correction, or the backend's coming or going. */
  onNewAnswers(lifetime: Lifetime, listener: () => void): void {
    subscribe(this.#answerListeners, lifetime, listener);
  }

  async #look(): Promise<void> {
    clearTimeout(this.#poll);
    const before = this.health;
    const now = await this.surroundings.call("status").then(
      (status) => this.#running(status),
      () => this.#absent().catch((error): Health => this.#failed(String(error))),
    );
    if (this.lifetime.ended) return;
    this.#poll = setTimeout(this.check, isBusy(now) ? BUSY_POLL_MS : IDLE_POLL_MS);
    this.health = now;
    if (JSON.stringify(now) !== JSON.stringify(before)) tell(this.#healthListeners);
    if (edition(now) !== edition(before)) tell(this.#answerListeners);
  }

  #running(status: Status): Health {
    this.#lastSeen = Date.now();
    this.#fault = null;
    this.#isStartAsked = false;
    return { state: "running", status };
  }

  async #absent(): Promise<Health> {
    const isAsked = this.#isStartAsked;
    this.#isStartAsked = false;
    if (this.#child) return { state: "starting" };
    const command = await this.surroundings.findCommand();
    if (!command) return { state: "missing" };
    // Starting it again unasked would only fail again.
    if (this.#fault !== null && !isAsked) return this.#failed(this.#fault);
    const isDue = this.surroundings.startsItself() && Date.now() - this.#lastSeen > RESTART_AFTER_MS;
    if (!(isAsked || isDue) || this.lifetime.ended) return { state: "stopped" };
    this.#adopt(await this.surroundings.launch(command));
    return { state: "starting" };
  }

  #adopt(child: Child): void {
    this.#child = child;
    if (this.lifetime.ended) child.stop();
    child.fault.catch(String).then((fault) => {
      this.#child = null;
      this.#fault = fault;
      this.check();
    });
  }

  #failed(output: string): Health {
    this.#fault = output;
    return { state: "failed", output };
  }
}

function isBusy(health: Health): boolean {
  if (health.state !== "running") return health.state === "starting";
  return health.status.state === "indexing" && !health.status.paused;
}

function edition(health: Health): string | null {
  return health.state === "running" ? String(health.status.edition) : null;
}

function subscribe(listeners: Set<() => void>, lifetime: Lifetime, listener: () => void): void {
  listeners.add(listener);
  lifetime.defer(() => listeners.delete(listener));
}

function tell(listeners: Set<() => void>): void {
  for (const listener of listeners) {
    try {
      listener();
    } catch (error) {
      Zotero.logError(error);
    }
  }
}

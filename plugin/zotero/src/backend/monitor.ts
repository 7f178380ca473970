// Knows how the backend is, starts it when that is wanted, and tells the views of each change.

import { type Call, Unreachable } from "../../../shared/client";
import type { Stage, Status } from "../../../shared/generated/api";
import type { Lifetime } from "../lifetime";

const BUSY_POLL_MS = 1_000;
const IDLE_POLL_MS = 3_000;
const RESTART_AFTER_MS = 30_000; // Whoever stopped it has this long to start it another way.
const LONG_SECONDS = 10;
const MANY = 10;
const READING_STAGES: Stage[] = ["embedding", "files", "passages"];
const FETCHING_STAGES: Stage[] = ["download", "export", "judge"];

export type Health =
  | { state: "connecting" | "missing" | "stopped" | "starting" }
  | { state: "failed"; output: string }
  | { state: "running"; status: Status; isBehind: boolean };

export interface Child {
  stop(): void;
  /** This settles when the child ends, with its last output if it failed, and else with null. */
  fault: Promise<string | null>;
}

/** This is what `Backend` needs from outside, which tests replace. */
export interface Environment {
  call: Call;
  findCommand(): Promise<string[] | null>;
  launch(command: string[]): Promise<Child>;
  startsAutomatically(): boolean;
}

export class Backend {
  health: Health = { state: "connecting" };
  /** Looks at the backend again at once. */
  readonly check: () => void;
  readonly #healthListeners = new Set<() => void>();
  readonly #outdatedListeners = new Set<() => void>();
  #child: Child | null = null;
  #fault: string | null = null;
  #isStartAsked = false;
  #lastSeen = Number.NEGATIVE_INFINITY;
  #poll: ReturnType<typeof setTimeout> | undefined;

  constructor(
    private readonly environment: Environment,
    private readonly lifetime: Lifetime,
  ) {
    this.check = lifetime.debounce(0, () => this.#look());
    lifetime.defer(() => {
      clearTimeout(this.#poll);
      this.#child?.stop();
    });
  }

  readonly call: Call = async (route, ...body) => {
    try {
      const reply = await this.environment.call(route, ...body);
      if (route === "corrections") notify(this.#outdatedListeners);
      if (route === "sync" || route === "pause") this.check();
      return reply;
    } catch (error) {
      if (error instanceof Unreachable) this.check();
      throw error;
    }
  };

  /** Returns whether much of the library is still unread. The small sync after each saved note does not count. */
  get isBehind(): boolean {
    return this.health.state === "running" && this.health.isBehind;
  }

  get isSyncing(): boolean {
    return this.health.state === "running" && Boolean(this.health.status.progress);
  }

  start(): void {
    this.#isStartAsked = true;
    this.check();
  }

  /** Starts over after a change of home, since a server that we started is for the wrong one. */
  reconnect(): void {
    this.#child?.stop();
    this.#fault = null;
    this.#lastSeen = Number.NEGATIVE_INFINITY;
    this.check();
  }

  onHealth(lifetime: Lifetime, listener: () => void): void {
    subscribe(this.#healthListeners, lifetime, listener);
  }

  /** Calls the listener when answers may be out of date: after a new index, a correction, a start or a stop. */
  onOutdated(lifetime: Lifetime, listener: () => void): void {
    subscribe(this.#outdatedListeners, lifetime, listener);
  }

  async #look(): Promise<void> {
    clearTimeout(this.#poll);
    const before = this.health;
    const now = await this.environment.call("status").then(
      (status) => this.#running(status),
      () => this.#absent().catch((error): Health => this.#failed(String(error))),
    );
    if (this.lifetime.ended) return;
    this.#poll = setTimeout(this.check, isBusy(now) ? BUSY_POLL_MS : IDLE_POLL_MS);
    this.health = now;
    if (JSON.stringify(now) !== JSON.stringify(before)) notify(this.#healthListeners);
    if (edition(now) !== edition(before)) notify(this.#outdatedListeners);
  }

  #running(status: Status): Health {
    this.#lastSeen = Date.now();
    this.#fault = null;
    this.#isStartAsked = false;
    const before = this.health.state === "running" ? this.health.status.progress : null;
    // The share falls only when one sync ends and the next begins.
    const goesOn = this.isBehind && (status.progress?.share ?? -1) >= (before?.share ?? 0);
    return { state: "running", status, isBehind: goesOn || hasMuchToRead(status) };
  }

  async #absent(): Promise<Health> {
    const isAsked = this.#isStartAsked;
    this.#isStartAsked = false;
    if (this.#child) return { state: "starting" };
    const command = await this.environment.findCommand();
    if (!command) return { state: "missing" };
    // Starting it again unasked would only fail again.
    if (this.#fault !== null && !isAsked) return this.#failed(this.#fault);
    const isDue = this.environment.startsAutomatically() && Date.now() - this.#lastSeen > RESTART_AFTER_MS;
    if (!(isAsked || isDue) || this.lifetime.ended) return { state: "stopped" };
    this.#adopt(await this.environment.launch(command));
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

function hasMuchToRead({ progress, works, embedded }: Status): boolean {
  if (!progress) return false;
  const { id, done, total, seconds_left } = progress;
  if (2 * embedded <= works || FETCHING_STAGES.includes(id)) return true;
  return (seconds_left ?? 0) > LONG_SECONDS || (READING_STAGES.includes(id) && (total ?? 0) - done >= MANY);
}

function isBusy(health: Health): boolean {
  if (health.state !== "running") return health.state === "starting";
  return health.status.state === "indexing" && !health.status.paused;
}

function edition(health: Health): string | null {
  return health.state === "running" ? `${health.status.edition} ${health.isBehind}` : null;
}

function subscribe(listeners: Set<() => void>, lifetime: Lifetime, listener: () => void): void {
  listeners.add(listener);
  lifetime.defer(() => listeners.delete(listener));
}

function notify(listeners: Set<() => void>): void {
  for (const listener of listeners) {
    try {
      listener();
    } catch (error) {
      Zotero.logError(error);
    }
  }
}

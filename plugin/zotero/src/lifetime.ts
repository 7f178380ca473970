/** Collects what has to be undone, so that a feature ends as a whole. */
export class Lifetime {
  ended = false;
  readonly #undoings = new Set<() => void>();

  defer(undo: () => void): void {
    if (this.ended) undo();
    else this.#undoings.add(undo);
  }

  /** One that ends with this one at the latest. */
  child(): Lifetime {
    const child = new Lifetime();
    const end = () => child.end();
    this.defer(end);
    child.defer(() => this.#undoings.delete(end));
    return child;
  }

  listen<E extends Event>(target: EventTarget, type: string, handler: (event: E) => void): void {
    target.addEventListener(type, handler as EventListener, true);
    this.defer(() => target.removeEventListener(type, handler as EventListener, true));
  }

  /** The work runs once the calls have paused for `delay` ms, and never beside itself. */
  whenQuiet(delay: number, work: () => unknown): () => void {
    let timer: ReturnType<typeof setTimeout> | undefined;
    let running: Promise<unknown> = Promise.resolve();
    let isQueued = false;
    const run = () => {
      isQueued = false;
      return this.ended ? undefined : work();
    };
    this.defer(() => clearTimeout(timer));
    return () => {
      clearTimeout(timer);
      if (this.ended) return;
      timer = setTimeout(() => {
        if (!isQueued) running = running.then(run).catch(Zotero.logError);
        isQueued = true;
      }, delay);
    };
  }

  end(): void {
    this.ended = true;
    for (const undo of [...this.#undoings].reverse()) {
      this.#undoings.delete(undo);
      try {
        undo();
      } catch (error) {
        Zotero.logError(error);
      }
    }
  }
}

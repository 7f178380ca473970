const LONGEST_WAIT_MS = 1_000;

/** Asks once the calls have paused, or have gone on for a second. It asks one question at a time, and the last for sure. */
export function latest(ask: () => Promise<void>, pause: number): () => void {
  let timer: ReturnType<typeof setTimeout> | undefined;
  let due: number | null = null;
  let running = Promise.resolve();
  let isQueued = false;
  const run = () => {
    isQueued = false;
    return ask();
  };
  const queue = () => {
    due = null;
    if (!isQueued) running = running.then(run, run);
    isQueued = true;
  };
  return () => {
    clearTimeout(timer);
    due ??= Date.now() + LONGEST_WAIT_MS;
    timer = setTimeout(queue, Math.max(0, Math.min(pause, due - Date.now())));
  };
}

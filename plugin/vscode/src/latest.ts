/** Asks once the calls have paused, and shows only the answer to the last of them. */
export function latest<Answer>(ask: () => Promise<Answer>, show: (answer: Answer) => void, pause: number): () => void {
  let timer: ReturnType<typeof setTimeout> | undefined;
  return () => {
    clearTimeout(timer);
    const mine = setTimeout(async () => {
      const answer = await ask();
      if (timer === mine) show(answer);
    }, pause);
    timer = mine;
  };
}

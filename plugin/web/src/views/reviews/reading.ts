// Keeps the open table up to date. Its rows come at once, and its cells as the server reads the papers.

import type { ChangeReviewRequest, WholeReview } from "../../../../shared/generated/api";
import { call } from "../../server";

const FIRST_SECONDS = 0.3;
const LONGEST_SECONDS = 2;

interface Painter {
  draw(review: WholeReview): void;
  fail(error: unknown): void;
  isShown(): boolean;
}

let painter: Painter;
let id = "";
let turn = 0;
let filling: Promise<void> = Promise.resolve();

export function paintWith(given: Painter) {
  painter = given;
}

export function reviewId() {
  return id;
}

/** Draws a table as it is now. It settles once the rows are there, and their cells go on filling. */
export async function read(wanted = id): Promise<void> {
  id = wanted;
  const own = ++turn;
  if (await ask(own, 0)) filling = fill(own);
}

/** Settles once no more cells are being filled. */
export async function filled(): Promise<void> {
  for (let awaited: unknown; awaited !== filling; await awaited) awaited = filling;
}

export async function changeReview(change: Omit<ChangeReviewRequest, "review">) {
  await call("change-review", { review: id, ...change });
  await read();
}

async function fill(own: number) {
  let seconds = FIRST_SECONDS;
  while (painter.isShown() && own === turn && (await ask(own, seconds)))
    seconds = Math.min(LONGEST_SECONDS, 2 * seconds);
}

/** Returns whether cells are still pending. A reply that a later change has overtaken is not drawn. */
async function ask(own: number, seconds: number) {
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

import assert from "node:assert/strict";
import { test } from "node:test";
import { positionOf } from "../src/sentence-place";

/** Sets lines in type that is one unit wide and high. As in the reader, a space is no character. */
function page(...lines) {
  return lines.flatMap((line, row) =>
    [...line]
      .map((c, x) => ({ c, inlineRect: [x, 0 - row, x + 1, 1 - row], lineBreakAfter: x === [...line].length - 1 }))
      .filter(({ c }) => c !== " "),
  );
}

test("a sentence is found across lines, whatever its hyphens and ligatures", () => {
  const printed = page("So far. The ﬁrst naps im-", "proved recall. Others did not.");
  assert.deepEqual(positionOf("The first naps improved recall.", 4, [printed]), {
    pageIndex: 4,
    rects: [
      [8, 0, 25, 1],
      [0, -1, 14, 0],
    ],
  });
});

test("an earlier sentence that starts alike is passed over", () => {
  const printed = page("We found that naps did nothing.", "We found that naps did raise recall.");
  assert.deepEqual(positionOf("We found that naps did raise recall.", 0, [printed]).rects, [[0, -1, 36, 0]]);
});

test("a sentence goes on past a footer and onto the next page", () => {
  const pages = [page("Juvenile lumpfish abandon", "Marine Letters 213"), page("214 Birch", "their nests in storms.")];
  assert.deepEqual(positionOf("Juvenile lumpfish abandon their nests in storms.", 0, pages), {
    pageIndex: 0,
    rects: [[0, 0, 25, 1]],
    nextPageRects: [[0, -1, 22, 0]],
  });
});

test("Chinese and short highlights are found", () => {
  assert.deepEqual(positionOf("效果显著。", 0, [page("实验表明，效果显著．其次")]).rects, [[5, 0, 10, 1]]);
});

test("nothing is highlighted if the page has only a part of the sentence, or no text", () => {
  const sentence = "Relation extraction improves greatly when parse trees are added to the kernel.";
  assert.equal(positionOf(sentence, 0, [page("Relation extraction is an old task.")]), null);
  assert.equal(positionOf(sentence, 0, [[], []]), null);
  assert.equal(positionOf("…", 0, [page("Anything")]), null);
});

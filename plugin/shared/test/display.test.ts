import assert from "node:assert/strict";
import { test } from "node:test";
import { authorYear, sourceWithPage } from "../display";

test("a short name has up to two surnames, and the year", () => {
  const authors = ["Lee, A.", "World Bank", "Okafor, C."];
  const names = [0, 1, 2, 3].map((count) => authorYear({ authors: authors.slice(0, count), year: 2019 }));
  assert.deepEqual(names, ["2019", "Lee 2019", "Lee & World Bank 2019", "Lee et al. 2019"]);
  assert.equal(authorYear({ authors, year: null }), "Lee et al. n.d.");
});

test("another language words the authors and a missing year in its own way", () => {
  const chinese = { authors: (first) => `${first} 等`, noYear: "" };
  assert.equal(authorYear({ authors: ["李, 明", "王, 芳", "张, 伟"], year: null }, chinese), "李 等");
});

test("a quote's source names its page once", () => {
  assert.equal(sourceWithPage({ source: "your highlight, page 4", page: 4 }), "your highlight, page 4");
  assert.equal(sourceWithPage({ source: "as cited by Lee 2019", page: 4 }), "as cited by Lee 2019, page 4");
  assert.equal(sourceWithPage({ source: "page 1004", page: 2, printed_page: "1004" }), "page 1004");
  assert.equal(sourceWithPage({ source: "abstract", page: null }), "abstract");
});

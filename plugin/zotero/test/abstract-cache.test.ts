import assert from "node:assert/strict";
import { test } from "node:test";
import { AbstractCache } from "../src/abstract-cache";

function cacheOf(abstracts) {
  const [requests, wakings] = [[], []];
  const fetch = async (ids) => {
    requests.push(ids);
    return abstracts;
  };
  return { requests, wakings, cache: new AbstractCache(["method", "result"], fetch, () => wakings.push(1)) };
}

const method = (text) => ({ text, move: "method" });

test("cells are empty at once, and fetched together", async () => {
  const { cache, requests, wakings } = cacheOf({ a: [method("One."), { text: "No.", move: "other" }, method("Two.")] });
  const row = () => [cache.cell("a", "method"), cache.cell("a", "result"), cache.cell("unindexed", "method")];
  assert.deepEqual(row(), ["", "", ""]);
  assert.equal(await cache.fill(), true);
  assert.deepEqual(row(), ["One. Two.", "", ""]);
  assert.equal(await cache.fill(), false);
  assert.deepEqual([requests, wakings.length], [[["a", "unindexed"]], 1]);
});

test("after a new index, old text stays until the cells in view are fetched again", async () => {
  const abstracts = { a: [method("Old.")], b: [method("Unseen.")] };
  const { cache, requests } = cacheOf(abstracts);
  for (const id of "ab") cache.cell(id, "method");
  await cache.fill();
  abstracts.a = [method("New.")];
  cache.expire();
  assert.equal(cache.cell("a", "method"), "Old.");
  assert.equal(await cache.fill(), true);
  assert.deepEqual([cache.cell("a", "method"), requests.at(-1)], ["New.", ["a"]]);
});

test("sorting a large library fetches it in small batches", async () => {
  const { cache, requests } = cacheOf({});
  for (let id = 0; id < 10_000; id++) cache.cell(String(id), "result");
  await cache.fill();
  assert.deepEqual([requests.flat().length, Math.max(...requests.map(({ length }) => length))], [10_000, 250]);
});

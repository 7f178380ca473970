import assert from "node:assert/strict";
import { test } from "node:test";
import { AbstractCache } from "../src/abstract-cache";

function cacheOf(abstracts) {
  const requests = [];
  const fetch = async (ids) => {
    requests.push(ids);
    return abstracts;
  };
  return { requests, cache: new AbstractCache(["method", "result"], fetch) };
}

const method = (text) => ({ text, move: "method" });

test("cells are empty at once, and fetched together", async () => {
  const { cache, requests } = cacheOf({ a: [method("One."), { text: "No.", move: "other" }, method("Two.")] });
  const row = () => [cache.cell("a", "method"), cache.cell("a", "result"), cache.cell("unindexed", "method")];
  assert.deepEqual(row(), ["", "", ""]);
  assert.equal(await cache.fill(), true);
  assert.deepEqual(row(), ["One. Two.", "", ""]);
  assert.equal(await cache.fill(), false);
  assert.deepEqual([requests, cache.hasRequests], [[["a", "unindexed"]], false]);
});

test("after a new index, old text stays until the cells in view are fetched again", async () => {
  const abstracts = { a: [method("Old.")], b: [method("Unseen.")] };
  const { cache, requests } = cacheOf(abstracts);
  for (const id of "ab") cache.cell(id, "method");
  await cache.fill();
  abstracts.a = [method("New.")];
  cache.expire();
  cache.expect(["a", "b"]);
  assert.equal(cache.cell("a", "method"), "Old.");
  assert.equal(await cache.fill(), true);
  assert.deepEqual([cache.cell("a", "method"), requests.at(-1)], ["New.", ["a"]]);
});

test("a large library is fetched in small batches", async () => {
  const { cache, requests } = cacheOf({});
  cache.expect(Array.from({ length: 10_000 }, (_, id) => String(id)));
  await cache.fill();
  assert.deepEqual([requests.flat().length, Math.max(...requests.map(({ length }) => length))], [10_000, 250]);
});

test("a cell has the sentences that make its move second, and starts with its telling words", async () => {
  const both = { text: "In this paper, we prune trees and gain 3 points.", move: "method", also: "result" };
  const { cache } = cacheOf({
    a: [both],
    b: [{ text: "Our results show that naps help.", move: "result" }, method("Our results suggest that it may.")],
  });
  const cells = () => ["a", "b"].flatMap((id) => [cache.cell(id, "method"), cache.cell(id, "result")]);
  cells();
  await cache.fill();
  const pruned = "…we prune trees and gain 3 points.";
  assert.deepEqual(cells(), [pruned, pruned, "Our results suggest that it may.", "…naps help."]);
});

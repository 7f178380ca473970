import assert from "node:assert/strict";
import { test } from "node:test";
import { SETTLING_MS } from "../../shared/numbering";
import { latest } from "../src/latest";
import { Offer } from "../src/offer";

const cards = (...ids) => ids.map((id) => ({ id, title: id, byline: "", quotes: [] }));
const settle = () => new Promise((resume) => setImmediate(resume));

test("a card is cited only at its own place, once it has been seen, and once", ({ mock }) => {
  mock.timers.enable({ apis: ["Date"] });
  const offer = new Offer();
  offer.show("a.tex:1", cards("a", "b"));
  assert.match(offer.take("a", "a.tex:1", "pointer"), /just changed/);
  mock.timers.tick(SETTLING_MS);
  assert.match(offer.take("a", "b.tex:1", "pointer"), /catching up/);
  assert.match(offer.take("gone", "a.tex:1", "pointer"), /just changed/);
  assert.equal(offer.take("a", "a.tex:1", "pointer"), null);
  assert.match(offer.take("a", "a.tex:1", "pointer"), /just been cited/);
});

test("a change further down the list stops a click, but not Enter", ({ mock }) => {
  mock.timers.enable({ apis: ["Date"] });
  const offer = new Offer();
  offer.show("s", cards("a", "b"));
  mock.timers.tick(SETTLING_MS);
  offer.show("sm", cards("a", "c"));
  assert.match(offer.take("a", "sm", "pointer"), /just changed/);
  assert.equal(offer.take("a", "sm", "key"), null);
});

test("steady typing is asked about each second, one question at a time, and its end for sure", async ({ mock }) => {
  mock.timers.enable({ apis: ["Date", "setTimeout"] });
  let [typed, answer] = [0, () => {}];
  const asked = [];
  const refresh = latest(() => {
    asked.push(typed);
    return new Promise((resolve) => (answer = resolve));
  }, 250);
  while (typed < 35) {
    typed++;
    refresh();
    mock.timers.tick(100);
    await settle();
  }
  assert.deepEqual(asked, [10]);
  answer();
  await settle();
  assert.deepEqual(asked, [10, 35]);
});

import assert from "node:assert/strict";
import { test } from "node:test";
import { SETTLING_MS } from "../../shared/numbering";
import { EMPTY } from "../src/messages";
import { Offer } from "../src/offer";

const cards = (...ids) => ({
  ...EMPTY,
  cards: ids.map((id) => ({ id, title: id, byline: "", verdict: "on-topic", quotes: [] })),
});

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

test("new quotes stop a click, and a new contradiction stops Enter too", ({ mock }) => {
  mock.timers.enable({ apis: ["Date"] });
  const afterLook = (change, by) => {
    const offer = new Offer();
    const first = cards("a");
    offer.show("s", first);
    mock.timers.tick(SETTLING_MS);
    offer.show("s", { ...first, cards: [{ ...first.cards[0], ...change }] });
    return offer.take("a", "s", by);
  };
  const quotes = [{ source: "Page 4", text: "A longer quote." }];
  assert.equal(afterLook({ verdict: "supports" }, "pointer"), null);
  assert.equal(afterLook({ quotes }, "key"), null);
  assert.match(afterLook({ quotes }, "pointer"), /just changed/);
  assert.match(afterLook({ verdict: "contradicts" }, "key"), /just changed/);
});

import assert from "node:assert/strict";
import { test } from "node:test";
import { PAUSE_MS, REACH_MS, SecondLook } from "../second-look";

/** Returns a writer whose cursor can be moved, and a server that answers when it is told to. */
function scene(mock) {
  mock.timers.enable({ apis: ["Date", "setTimeout"] });
  const state = { cursor: "a", isInUse: false, asked: [], shown: [], failed: [], replies: [] };
  const second = new SecondLook();
  const firstAnswer = (place) => {
    state.cursor = place;
    second.follow({
      claim: place,
      ask: () => new Promise((resolve, reject) => state.asked.push(place) && state.replies.push({ resolve, reject })),
      isWanted: () => state.cursor === place,
      isInUse: () => state.isInUse,
      show: (answer) => state.shown.push(answer),
      fail: (error) => state.failed.push(error),
    });
  };
  const wait = async (ms) => {
    for (let waited = 0; waited <= ms; waited += 50) {
      if (waited) mock.timers.tick(50);
      await new Promise((resume) => setImmediate(resume));
    }
  };
  return { state, second, firstAnswer, wait };
}

test("only the place where the writer pauses gets a second look", async ({ mock }) => {
  const { state, firstAnswer, wait } = scene(mock);
  for (const place of "abc") {
    firstAnswer(place);
    await wait(PAUSE_MS - 100);
  }
  await wait(100);
  state.replies[0].resolve("about c");
  await wait(5 * PAUSE_MS);
  assert.deepEqual([state.asked, state.shown], [["c"], ["about c"]]);
});

test("a slow look never lands on a newer cursor, and the next waits its turn", async ({ mock }) => {
  const { state, firstAnswer, wait } = scene(mock);
  firstAnswer("a");
  await wait(PAUSE_MS);
  firstAnswer("b");
  await wait(PAUSE_MS);
  assert.deepEqual(state.asked, ["a"]);
  state.replies[0].resolve("about a");
  await wait(0);
  state.cursor = "c"; // Its first answer has not come yet.
  state.replies[1].resolve("about b");
  await wait(PAUSE_MS);
  assert.deepEqual([state.asked, state.shown], [["a", "b"], []]);
});

test("first answers that keep coming for one claim do not put its second look off", async ({ mock }) => {
  const { state, firstAnswer, wait } = scene(mock);
  for (let times = 0; times < 4; times++) {
    firstAnswer("a");
    await wait(PAUSE_MS / 2);
  }
  state.replies[0].resolve("about a");
  await wait(0);
  assert.deepEqual([state.asked, state.shown], [["a"], ["about a"]]);
  firstAnswer("a");
  await wait(PAUSE_MS);
  assert.deepEqual(state.asked, ["a", "a"]);
});

test("a list that the writer reaches for or is in stays until they let go", async ({ mock }) => {
  const { state, second, firstAnswer, wait } = scene(mock);
  firstAnswer("a");
  await wait(PAUSE_MS);
  second.holdStill();
  state.replies[0].resolve("about a");
  await wait(REACH_MS - 100);
  state.isInUse = true;
  await wait(REACH_MS);
  assert.deepEqual(state.shown, []);
  state.isInUse = false;
  await wait(100);
  assert.deepEqual(state.shown, ["about a"]);
});

test("a look that is cancelled shows nothing, and one that fails says so", async ({ mock }) => {
  const { state, second, firstAnswer, wait } = scene(mock);
  firstAnswer("a");
  await wait(PAUSE_MS);
  second.cancel();
  state.replies[0].resolve("about a");
  firstAnswer("b");
  await wait(PAUSE_MS);
  state.replies[1].reject("no model");
  await wait(0);
  assert.deepEqual([state.shown, state.failed], [[], ["no model"]]);
});

import assert from "node:assert/strict";
import { test } from "node:test";
import { Unreachable } from "../../shared/client";
import { Backend } from "../src/backend/monitor";
import { Lifetime } from "../src/lifetime";

globalThis.Zotero = { logError: assert.ifError };

function watch(t, overrides = {}) {
  t.mock.timers.enable({ apis: ["setTimeout", "Date"] });
  const world = { status: null, command: ["citecue"], startsAutomatically: true, children: [], ...overrides };
  const lifetime = new Lifetime();
  const backend = new Backend(
    {
      call: async () => world.status ?? Promise.reject(new Unreachable()),
      findCommand: async () => world.command,
      startsAutomatically: () => world.startsAutomatically,
      async launch() {
        const child = { isStopped: false, stop: () => (child.isStopped = true) };
        child.fault = new Promise((resolve) => (child.end = resolve));
        world.children.push(child);
        return child;
      },
    },
    lifetime,
  );
  const after = async (seconds) => {
    for (let step = 0; step < 10 * seconds; step++) {
      t.mock.timers.tick(100);
      await new Promise(setImmediate);
    }
    return backend.health.state;
  };
  backend.check();
  return { world, backend, lifetime, after };
}

const READY = { state: "ready", edition: "1" };

test("an installed backend is started once, and stopped with the plugin", async (t) => {
  const { world, lifetime, after } = watch(t);
  assert.equal(await after(60), "starting");
  world.status = READY;
  assert.equal(await after(2), "running");
  lifetime.end();
  assert.deepEqual(
    world.children.map(({ isStopped }) => isStopped),
    [true],
  );
});

test("one that runs already is left to its owner, who has time to restart it", async (t) => {
  const { world, after } = watch(t, { status: READY });
  assert.equal(await after(1), "running");
  world.status = null;
  assert.deepEqual([await after(20), world.children.length], ["stopped", 0]);
  assert.deepEqual([await after(20), world.children.length], ["starting", 1]);
});

test("a missing backend is started as soon as it is installed", async (t) => {
  const { world, after } = watch(t, { command: null });
  assert.equal(await after(1), "missing");
  world.command = ["citecue"];
  assert.equal(await after(4), "starting");
});

test("with the preference off, only the button starts it", async (t) => {
  const { backend, after } = watch(t, { startsAutomatically: false });
  assert.equal(await after(60), "stopped");
  backend.start();
  assert.equal(await after(1), "starting");
});

test("one that fails is reported, and not tried again until asked", async (t) => {
  const { world, backend, after } = watch(t);
  await after(1);
  world.children[0].end("No space left");
  await after(120);
  assert.deepEqual([backend.health, world.children.length], [{ state: "failed", output: "No space left" }, 1]);
  backend.start();
  assert.equal(await after(1), "starting");
});

test("views ask again for a new edition, a correction and a lost backend, but not for progress", async (t) => {
  const { world, backend, lifetime, after } = watch(t, { status: READY });
  await after(1);
  const asked = t.mock.fn();
  backend.onOutdated(lifetime, asked);
  const counts = [];
  for (const status of [
    { ...READY, state: "indexing" },
    { ...READY, edition: "2" },
  ]) {
    world.status = status;
    await after(4);
    counts.push(asked.mock.callCount());
  }
  await backend.call("corrections", {});
  counts.push(asked.mock.callCount());
  world.status = null;
  await after(4);
  assert.deepEqual([...counts, asked.mock.callCount()], [0, 1, 2, 3]);
});

test("a first index and a long sync are told of until they end, and a small sync is not", async (t) => {
  const { world, backend, after } = watch(t);
  const isBehind = async (progress, embedded = 900) => {
    world.status = { state: "indexing", edition: "1", works: 900, embedded, progress };
    await after(60);
    return backend.isBehind;
  };
  const [start, late] = [
    { id: "library", share: 0 },
    { id: "graph", share: 0.6 },
  ];
  assert.deepEqual([await isBehind(start, 0), await isBehind(late), await isBehind(null)], [true, true, false]);
  assert.deepEqual([await isBehind(start), await isBehind(late)], [false, false]);
  assert.equal(await isBehind({ id: "files", done: 898, total: 900, share: 0.3 }), false);
  assert.equal(await isBehind({ id: "files", done: 850, total: 900, share: 0.3 }), true);
  assert.deepEqual([await isBehind(late), await isBehind(start)], [true, false]);
  assert.equal(await isBehind({ id: "tagging", seconds_left: 600, share: 0.3 }), true);
});

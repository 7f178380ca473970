import assert from "node:assert/strict";
import { test } from "node:test";
import { isAsIndexed } from "../src/identity";

const csl = {
  title: "Programming in <i>C++</i>",
  volume: "1",
  editor: [{ literal: "ISO" }],
  author: [{ family: "Li", given: "É." }],
};
const li = { lastName: "Li", firstName: "E\u0301." };
const iso = { lastName: "ISO", firstName: "" };

function agrees(changes, creators = [li, iso]) {
  const fields = { title: "Programming in <i>C++</i>", volume: "1", date: "2020-00-00 2020", ...changes };
  return isAsIndexed({ getField: (name) => fields[name] ?? "", getCreators: () => creators }, { csl, year: 2020 });
}

test("an item is as indexed after its case has changed or details have been filled in", () => {
  assert.ok(agrees({}));
  assert.ok(agrees({ title: "programming in <i>c++</i>.", DOI: "10.1000/1", date: "2020-05-00 May 2020" }));
});

test("an item with another title, volume, year or author is not", () => {
  for (const changes of [{ title: "Programming in <i>C#</i>" }, { volume: "3" }, { date: "2021-00-00 2021" }]) {
    assert.ok(!agrees(changes), JSON.stringify(changes));
  }
  assert.ok(!agrees({}, [{ ...li, lastName: "Ali" }, iso]));
  assert.ok(!agrees({}, [{ ...li, firstName: "F." }, iso]));
  assert.ok(!agrees({}, []));
});

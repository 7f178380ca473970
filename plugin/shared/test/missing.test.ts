import assert from "node:assert/strict";
import { test } from "node:test";
import { doiLink, doiOf, missingByline, missingTitle } from "../missing";

test("only what has the form of a DOI is one", () => {
  for (const doi of ["10.1000/a.1", "10.1002/(SICI)1-2(1999)3:4<5::AID-X6>3.0.CO;2-#", "10.1000.10/ü"])
    assert.equal(doiOf({ doi }), doi);
  for (const doi of [null, "", "10.1/a", "10.1000/", "10.1000/a b", "10.1000/a\n", "10.1000/\ud800", "x:10.1000/a"])
    assert.equal(doiOf({ doi }), null, String(doi));
});

test("a DOI's link names that DOI and nothing else", () => {
  for (const doi of ["10.1000/a/b", "10.1000/../../x", "10.1000/a?b=c#d", "10.1000/%2e%2e\\@x", '10.1000/"><b>']) {
    const { origin, pathname, search, hash } = new URL(doiLink(doi));
    assert.deepEqual([origin, decodeURIComponent(pathname), search, hash], ["https://doi.org", `/${doi}`, "", ""]);
  }
});

test("a reference that could not be taken apart stands for its work", () => {
  const work = { title: "", authors: [], year: null, reference: "Nature 12, 3." };
  assert.deepEqual([missingTitle(work), missingByline(work)], ["Nature 12, 3.", ""]);
  assert.equal(missingByline({ ...work, authors: ["Lee, A."], year: 2019 }), "Lee 2019");
});

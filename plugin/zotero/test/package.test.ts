import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { FluentBundle, FluentResource } from "@fluent/bundle";
import { STAGES } from "../../shared/generated/constants";
import { zoteroFiles } from "../../tools/bundles";

const files = zoteroFiles();
const strings = (locale) => new FluentResource(files[`locale/${locale}/citecue.ftl`]);
const ids = (locale) => strings(locale).body.map(({ id }) => id);

test("the plugin has the package's version", () => {
  const project = readFileSync(new URL("../../../pyproject.toml", import.meta.url), "utf8");
  assert.equal(JSON.parse(files["manifest.json"]).version, /^version = "(.*)"/m.exec(project)[1]);
});

test("every message that is asked for exists, in both languages", () => {
  const source = files["bootstrap.js"] + files["content/preferences.xhtml"];
  const asked = [...source.matchAll(/(?:\btext\("|(?:l10nID: |data-l10n-id=)"citecue-)([\w-]+)"/g)].map(
    ([, id]) => `citecue-${id}`,
  );
  asked.push(...[...source.matchAll(/\bentry\("([\w-]+)"/g)].map(([, name]) => `citecue-${name}-menu`));
  assert.ok(asked.length > 30);
  assert.deepEqual(
    asked.filter((id) => !ids("en-US").includes(id)),
    [],
  );
  assert.deepEqual(ids("zh-CN"), ids("en-US"));
});

test("each of the indexer's stages has a Chinese name of its own", () => {
  // A pause is no stage of the work, and has a line of its own.
  const stages = STAGES.filter((stage) => stage !== "paused");
  const bundle = new FluentBundle("zh-CN");
  bundle.addResource(strings("zh-CN"));
  const name = (stage) => bundle.formatPattern(bundle.getMessage("citecue-stage").value, { id: stage });
  assert.ok(stages.length > 5);
  assert.deepEqual(
    stages.filter((stage) => name(stage) === name("Unknown")),
    [],
  );
});

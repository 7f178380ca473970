// Makes every file that is generated or bundled. They are committed, so that installing CiteCue needs no Node.js.
// With --check it writes nothing, and fails if a committed file is not what its sources give.

import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { pageFile, zoteroPlugin } from "./bundles";
import { ROOT, readText } from "./files";
import { apiConstants, apiTypes, vscodeManifest } from "./generate";

type Content = string | Uint8Array;

/** The generated sources come first, because the bundles are made from them. */
const OUTPUTS: Record<string, () => Content | Promise<Content>> = {
  "plugin/shared/generated/api.ts": apiTypes,
  "plugin/shared/generated/constants.ts": apiConstants,
  "plugin/vscode/package.json": vscodeManifest,
  "backend/citecue/server/web/static/page.js": () => pageFile(".js"),
  "backend/citecue/server/web/static/style.css": () => pageFile(".css"),
  "backend/citecue/server/plugins/citecue-zotero.xpi": zoteroPlugin,
};

function holds(path: string, content: Content): boolean {
  if (!existsSync(join(ROOT, path))) return false;
  return typeof content === "string" ? readText(path) === content : readFileSync(join(ROOT, path)).equals(content);
}

for (const [path, make] of Object.entries(OUTPUTS)) {
  const content = await make();
  if (holds(path, content)) continue;
  if (process.argv.includes("--check")) {
    console.error(`${path} is out of date. Run \`npm run build\`, and commit the result.`);
    process.exitCode = 1;
  } else {
    mkdirSync(dirname(join(ROOT, path)), { recursive: true });
    writeFileSync(join(ROOT, path), content);
    console.log(`Wrote ${path}`);
  }
}

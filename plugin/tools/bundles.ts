// Bundles the web page and the Zotero plugin. The same sources always give the same bytes.

import { readdirSync, statSync } from "node:fs";
import { join, sep } from "node:path";
import { type BuildOptions, buildSync } from "esbuild";
import { strToU8, zipSync } from "fflate";
import { ROOT, readText } from "./files";

const ADDON = "plugin/zotero/addon";

function bundle(entry: string, options: BuildOptions, suffix = ".js"): string {
  const { outputFiles } = buildSync({
    ...options,
    absWorkingDir: ROOT,
    entryPoints: [entry],
    bundle: true,
    outdir: "unwritten",
    write: false,
  });
  return outputFiles.find(({ path }) => path.endsWith(suffix))?.text ?? "";
}

/** Returns the web page's script, or the stylesheets that it imports. */
export function pageFile(suffix: ".js" | ".css"): string {
  const notice = "Bundled from plugin/web/src by `npm run build`. Do not edit it.";
  const banner = { js: `// ${notice}\n`, css: `/* ${notice} */\n` };
  return bundle("plugin/web/src/main.ts", { format: "esm", target: "es2023", charset: "utf8", banner }, suffix);
}

/** Returns the texts of the Zotero plugin's files, by their names in the .xpi. */
export function zoteroFiles(): Record<string, string> {
  const names = readdirSync(join(ROOT, ADDON), { recursive: true, encoding: "utf8" })
    .filter((name) => statSync(join(ROOT, ADDON, name)).isFile())
    .map((name) => name.replaceAll(sep, "/"))
    .sort();
  return {
    ...Object.fromEntries(names.map((name) => [name, readText(`${ADDON}/${name}`)])),
    "content/logo.svg": readText("backend/citecue/server/web/static/icon.svg"),
    "bootstrap.js": bundle("plugin/zotero/src/bootstrap.ts", { target: "firefox140" }),
  };
}

/** Returns the bytes of the .xpi. */
export function zoteroPlugin(): Uint8Array {
  const entries = Object.entries(zoteroFiles()).map(([name, text]) => [name, strToU8(text)]);
  return zipSync(Object.fromEntries(entries), { mtime: new Date(2000, 0) });
}

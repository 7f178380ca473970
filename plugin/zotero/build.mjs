// Builds the .xpi. The same source gives the same bytes, so the copy in the Python package can be checked.

import { mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join, sep } from "node:path";
import { fileURLToPath } from "node:url";
import { buildSync } from "esbuild";
import { zipSync } from "fflate";

const HERE = fileURLToPath(new URL(".", import.meta.url));
const ROOT = join(HERE, "..", "..");
const NAME = "citecue-zotero.xpi";

export const PACKAGED = join(ROOT, "backend", "citecue", "plugins", NAME);

export function xpi() {
  const { outputFiles } = buildSync({
    absWorkingDir: HERE,
    entryPoints: ["src/bootstrap.ts"],
    bundle: true,
    target: "firefox140",
    write: false,
  });
  const addon = join(HERE, "addon");
  const files = readdirSync(addon, { recursive: true, encoding: "utf8" })
    .filter((name) => statSync(join(addon, name)).isFile())
    .map((name) => [name.replaceAll(sep, "/"), join(addon, name)])
    .concat([["content/logo.svg", join(ROOT, "backend", "citecue", "web", "static", "icon.svg")]])
    .sort()
    .map(([name, path = ""]) => [name, Buffer.from(readFileSync(path, "utf8").replaceAll("\r\n", "\n"))]);
  return zipSync(
    { ...Object.fromEntries(files), "bootstrap.js": outputFiles[0]?.contents },
    { mtime: new Date(2000, 0) },
  );
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  const built = xpi();
  mkdirSync(join(ROOT, "dist"), { recursive: true });
  for (const path of [PACKAGED, join(ROOT, "dist", NAME)]) writeFileSync(path, built);
  console.log(`Built dist/${NAME}`);
}

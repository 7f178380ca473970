// Bundles the extension and packs it as dist/citecue.vsix at the root of the repository.

import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createVSIX } from "@vscode/vsce";
import { build } from "esbuild";

rmSync("dist", { recursive: true, force: true });
const shared = { bundle: true, minify: true, outdir: "dist", target: "es2022" };
await build({ ...shared, entryPoints: ["src/page.ts"] });
const { metafile } = await build({
  ...shared,
  entryPoints: ["src/extension.ts"],
  external: ["vscode"],
  platform: "node",
  metafile: true,
});

// The licences of what is bundled ask to travel with it.
const bundled = Object.keys(metafile.inputs).flatMap((file) => file.match(/.*node_modules\/(?:@[^/]+\/)?[^/]+/) ?? []);
const licences = ["../..", ...new Set(bundled)].flatMap((folder) =>
  readdirSync(folder)
    .filter((name) => /^licen[cs]e/i.test(name))
    .map((name) => `${folder.split("node_modules/")[1] ?? "CiteCue"}\n\n${readFileSync(`${folder}/${name}`, "utf8")}`),
);
writeFileSync("dist/licences.txt", licences.join("\n\n"));

mkdirSync("../../dist", { recursive: true });
await createVSIX({
  packagePath: "../../dist/citecue.vsix",
  dependencies: false,
  allowMissingRepository: true,
  skipLicense: true,
});

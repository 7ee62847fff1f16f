// Bundles each file directly in web/src into static/js. The result is committed, so that
// running the site needs no Node, and depends only on the sources and the lock file.

import { readFileSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { build } from "esbuild";

const root = join(import.meta.dirname, "..");
const outdir = join(root, "static/js");

/**
 * The notice of every package that ended up in the bundle.
 * @param {string[]} inputs
 * @returns {string}
 */
function licences(inputs) {
  const folders = inputs.flatMap((path) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(path)?.[0] ?? []);
  const notices = [...new Set(folders)].sort().map((folder) => {
    const read = (/** @type {string} */ file) => readFileSync(join(root, folder, file), "utf8");
    const { name, version } = JSON.parse(read("package.json"));
    const file = readdirSync(join(root, folder)).find((entry) => /^licen[cs]e/i.test(entry));
    if (!file) throw new Error(`${name} is bundled but has no licence file`);
    return `${name} ${version}\n\n${read(file).trim()}\n`;
  });
  const heading = "The scripts in this folder include these libraries. Written by `npm run build`.\n";
  return [heading, ...notices].join(`\n${"-".repeat(79)}\n\n`);
}

const { metafile, outputFiles } = await build({
  absWorkingDir: root,
  entryPoints: ["web/src/*.ts", "web/offline/service-worker.ts"],
  entryNames: "[name]",
  outdir,
  chunkNames: "[name]-[hash]",
  bundle: true,
  splitting: true,
  format: "esm",
  target: "es2022",
  minify: true,
  legalComments: "none",
  metafile: true,
  write: false,
});

// Only after a good build, so that a syntax error leaves the last bundle in place.
for (const file of readdirSync(outdir)) rmSync(join(outdir, file));
for (const file of outputFiles) writeFileSync(file.path, file.contents);
writeFileSync(join(outdir, "LICENSES.txt"), licences(Object.keys(metafile.inputs)));

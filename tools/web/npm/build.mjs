// Writes the files of the npm package. tools/package.sh builds what this needs, and packs them.
// Usage: node build.mjs WASM_FOLDER OUT

import { execFileSync } from "node:child_process";
import * as fs from "node:fs";
import { join } from "node:path";
import { bundle } from "../wasm/bundle.mjs";

const [wasm, out] = process.argv.slice(2);
const source = (/** @type {string} */ name) => join(import.meta.dirname, name);

await bundle(source("merels.js"), join(out, "merels.js"), { wasm, minify: false });
execFileSync(
  source("../node_modules/.bin/tsc"),
  ["-p", source("tsconfig.json"), "--outDir", join(out, "types")],
  { stdio: "inherit" },
);
fs.copyFileSync(join(wasm, "merels.wasm"), join(out, "merels.wasm"));

// Development servers such as Vite's move a package's script away from its other files, so they get
// a script that holds the WebAssembly itself.
const embedded = `data:application/wasm;base64,${fs.readFileSync(join(wasm, "merels.wasm"), "base64")}`;
const script = fs.readFileSync(join(out, "merels.js"), "utf8");
fs.writeFileSync(
  join(out, "merels.development.js"),
  script.replace(
    'readResource(new URL("merels.wasm", import.meta.url))',
    `readResource(new URL("${embedded}"))`,
  ),
);
fs.copyFileSync(source("../../../LICENSE"), join(out, "LICENSE"));
fs.copyFileSync(source("../../../docs/npm.md"), join(out, "README.md"));

const project = fs.readFileSync(source("../../../CMakeLists.txt"), "utf8");
const manifest = {
  name: "merels",
  version: project.match(/Merels VERSION (\S+)/)?.[1],
  description: "Exact values and perfect play for Nine Men's Morris, from a Merels database",
  license: "MIT",
  type: "module",
  exports: {
    ".": {
      types: "./types/npm/merels.d.ts",
      development: "./merels.development.js",
      default: "./merels.js",
    },
    "./merels.wasm": "./merels.wasm",
  },
  engines: { node: ">=20.19" },
};
fs.writeFileSync(join(out, "package.json"), `${JSON.stringify(manifest, null, 2)}\n`);

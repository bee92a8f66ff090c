// Joins a script with all that it imports, for the site and for the npm package.

import { join } from "node:path";
import { build } from "esbuild";

/**
 * @param {string} script
 * @param {string} outfile
 * @param {{wasm: string, site?: object, minify?: boolean}} options `wasm` is the folder that
 *   build.sh fills, and `site` is what the module "#site" exports
 */
export async function bundle(script, outfile, { wasm, site = {}, minify = true }) {
  /** @param {import("esbuild").PluginBuild} bundler */
  function setup(bundler) {
    bundler.onResolve({ filter: /^#merels.mjs$/ }, () => ({ path: join(wasm, "merels.mjs") }));
    bundler.onResolve({ filter: /^#site$/ }, () => ({ path: "site", namespace: "made" }));
    const contents = JSON.stringify(site);
    bundler.onLoad({ filter: /./, namespace: "made" }, () => ({ contents, loader: "json" }));
  }
  const plugins = [{ name: "generated modules", setup }];
  await build({ entryPoints: [script], outfile, bundle: true, format: "esm", minify, plugins });
}

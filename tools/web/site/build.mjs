// Writes the static site. tools/package.sh builds what this needs, and calls it.
// Usage: node build.mjs PROGRAM WASM_FOLDER DB OUT [PUZZLES]

import { execFileSync, spawn, spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { once } from "node:events";
import * as fs from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { titleOf } from "../page/model/overview.js";
import { DIFFICULTIES } from "../page/modes/training.js";
import { bundle } from "../wasm/bundle.mjs";

// Smaller pieces bring fewer unwanted bytes, but some hosts allow only 20,000 files. With this size
// the standard game and its distances fit.
const PIECE_SIZE = 32 << 10;

const [program, wasm, database, out, puzzlesOfEachSort = "50"] = process.argv.slice(2);
const source = (/** @type {string} */ name) => join(import.meta.dirname, name);
const write = (/** @type {string} */ name, /** @type {string | Uint8Array} */ content) =>
  fs.writeFileSync(join(out, name), content);

/**
 * What `merels serve` answers.
 * @param {string} path of a database
 * @param {string} route
 */
async function ask(path, route) {
  const server = spawn(program, ["serve", "--db", path, "--port", "0"], { stdio: "pipe" });
  let complaint = "";
  server.stderr.on("data", (text) => (complaint += text));
  const [address] = await Promise.race([once(server.stdout, "data"), once(server, "close")]);
  if (server.exitCode !== null) throw new Error(complaint.trim());
  const reply = await fetch(`${`${address}`.trim()}api/${route}`);
  const json = await reply.json();
  server.kill();
  if (!reply.ok) throw new Error(json.error);
  return json;
}

/** A folder is packed, with its distances if it has any. */
function compactFile() {
  if (fs.statSync(database).isFile()) return database;
  const file = join(out, "whole.mrlz");
  // The standard output of tools/package.sh is only the site's path.
  execFileSync(program, ["pack", "--db", database, "--to", file], { stdio: [0, 2, 2] });
  return file;
}

/** @param {string} file */
async function writePieces(file) {
  const digest = createHash("sha256");
  const handle = fs.openSync(file, "r");
  const { size } = fs.fstatSync(handle);
  fs.mkdirSync(join(out, "db"));
  const buffer = new Uint8Array(PIECE_SIZE);
  for (let number = 0; number * PIECE_SIZE < size; number++) {
    const piece = buffer.subarray(0, fs.readSync(handle, buffer));
    digest.update(piece);
    write(`db/${number}.bin`, gzipSync(piece));
  }
  fs.closeSync(handle);
  const folder = `db-${digest.digest("hex").slice(0, 12)}`;
  fs.renameSync(join(out, "db"), join(out, folder));
  return { folder, size, pieceSize: PIECE_SIZE };
}

/** A small game, or a part of one, may have fewer puzzles than are asked for, or none. */
function makePuzzles() {
  return ["win", "save"].flatMap((kind) =>
    Object.values(DIFFICULTIES).flatMap((range) => {
      const sort = ["--kind", kind, "--difficulty", range, "--count", puzzlesOfEachSort];
      const command = ["puzzles", "--db", database, "--json", ...sort];
      const { stdout, stderr } = spawnSync(program, command);
      const lines = `${stdout}`.split("\n").filter(Boolean);
      console.error(`${lines.length} puzzles to ${kind}, of difficulty ${range}. ${stderr}`.trim());
      return lines.map((line) => {
        const { position, solution, difficulty } = JSON.parse(line);
        return { position, kind, solution, difficulty };
      });
    }),
  );
}

/**
 * @param {object} site
 * @param {string} title
 */
async function writePage(site, title) {
  for (const name of ["main.js", "worker.js", "style.css"]) {
    await bundle(source(name), join(out, name), { wasm, site });
  }
  for (const name of ["index.html", "manifest.json"]) {
    write(name, fs.readFileSync(source(name), "utf8").replace("TITLE", title));
  }
  const icon = source("../page/icon.svg");
  write("icon.svg", fs.readFileSync(icon));
  for (const size of ["192", "512"]) {
    write(`icon-${size}.png`, execFileSync("rsvg-convert", ["--width", size, icon]));
  }
  // Every visitor waits for this file, and Zopfli's gzip is 4% smaller than zlib's.
  write("lookup.bin", execFileSync("zopfli", ["-c", join(wasm, "merels.wasm")]));
}

async function writeServiceWorker() {
  const names = fs.readdirSync(out).filter((name) => fs.statSync(join(out, name)).isFile());
  const digest = createHash("sha256");
  for (const name of names) digest.update(fs.readFileSync(join(out, name)));
  const files = names.map((name) => (name === "index.html" ? "./" : name));
  const site = { files, version: digest.digest("hex").slice(0, 12) };
  await bundle(source("service_worker.js"), join(out, "service-worker.js"), { wasm, site });
}

try {
  fs.mkdirSync(out);
  const file = compactFile();
  write("overview.json", JSON.stringify(await ask(file, "overview")));
  await writePage({ database: await writePieces(file) }, titleOf(await ask(file, "game")));
  if (file !== database) fs.rmSync(file);
  write("puzzles.json", JSON.stringify(makePuzzles()));
  await writeServiceWorker();
} catch (error) {
  console.error(`The site could not be made: ${/** @type {Error} */ (error).message}`);
  process.exitCode = 1;
}

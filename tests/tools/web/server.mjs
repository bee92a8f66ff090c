// Starts `merels serve` on a small game for the tests, and removes both afterwards.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after } from "node:test";

export const PROGRAM = process.env.MERELS_PROGRAM ?? "../../build/merels";

export function temporaryFolder() {
  const folder = mkdtempSync(join(tmpdir(), "merels-web-"));
  process.on("exit", () => rmSync(folder, { recursive: true }));
  return folder;
}

export async function startServer(options, env = process.env) {
  const server = spawn(PROGRAM, ["serve", "--port", "0", ...options], { env });
  after(() => server.kill());
  const [line] = await once(server.stdout, "data");
  return { url: `${line}`.trim(), server };
}

export const serveDatabase = (path, ...options) => startServer(["--db", path, ...options]);

export async function serve(...solveOptions) {
  const folder = temporaryFolder();
  execFileSync(PROGRAM, ["solve", "--db", folder, ...solveOptions], { stdio: "ignore" });
  return { folder, ...(await serveDatabase(folder)) };
}

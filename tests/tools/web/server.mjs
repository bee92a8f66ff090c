// Starts `merels serve` on a small game for the tests, and removes both afterwards.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after } from "node:test";

export const PROGRAM = process.env.MERELS_PROGRAM ?? "../../build/merels";

export async function serve(...solveOptions) {
  const folder = mkdtempSync(join(tmpdir(), "merels-web-"));
  execFileSync(PROGRAM, ["solve", "--db", folder, ...solveOptions], { stdio: "ignore" });
  const server = spawn(PROGRAM, ["serve", "--db", folder, "--port", "0"]);
  after(() => {
    server.kill();
    rmSync(folder, { recursive: true });
  });
  const [line] = await once(server.stdout, "data");
  return { url: `${line}`.trim(), folder, server };
}

// A server whose game is not solved yet.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { test } from "node:test";
import { setTimeout } from "node:timers/promises";
import { PROGRAM, serveDatabase, startServer, temporaryFolder } from "./server.mjs";

const get = async (url, route) => (await fetch(`${url}api/${route}`)).json();
const solve = (url, headers) => fetch(`${url}api/solve`, { method: "POST", body: "", headers });

test("only the server's own page can start a solve", async () => {
  const folder = temporaryFolder();
  const { url } = await serveDatabase(folder, "--stones", "3", "--cors", "*");
  const { solved, offered, cost } = await get(url, "solving");
  assert.deepEqual([solved, offered], [false, true]);
  assert.match(cost, /takes under a second and up to .* of disk/);
  for (const Origin of ["https://example.org", "null", "http://127.0.0.1:1"]) {
    assert.equal((await solve(url, { Origin })).status, 403);
  }
  assert.equal((await solve(url)).status, 403);
  assert.equal((await fetch(`${url}api/solve`)).status, 405);
  assert.deepEqual(readdirSync(folder), []);

  assert.equal((await solve(url, { Origin: new URL(url).origin })).status, 200);
  while (!(await get(url, "solving")).solved) await setTimeout(20);
  assert.equal((await get(url, "probe?position=start")).value, "win");
});

test("a server that other machines can reach offers no solve", async () => {
  const folder = temporaryFolder();
  const served = await serveDatabase(folder, "--stones", "3", "--host", "0.0.0.0");
  const url = served.url.replace("0.0.0.0", "127.0.0.1");
  const { offered, command } = await get(url, "solving");
  assert.equal(offered, false);
  assert.match(command, /^merels solve --db /);
  assert.equal((await solve(url, { Origin: new URL(url).origin })).status, 403);
  assert.deepEqual(readdirSync(folder), []);
});

test("tables that another process makes are noticed, for other rules too", async () => {
  const env = { ...process.env, XDG_DATA_HOME: temporaryFolder(), MERELS_DB: "" };
  const { url } = await startServer(["--stones", "3"], env);
  const make = (...options) =>
    execFileSync(PROGRAM, ["solve", "--stones", "3", ...options], { env, stdio: "ignore" });
  assert.match((await get(url, "probe?position=start")).error, /not solved yet/);
  make("--max-total", "6");
  assert.ok((await get(url, "overview")).missing.length > 0);
  make();
  assert.equal((await get(url, "probe?position=start")).value, "win");
  assert.deepEqual((await get(url, "overview")).missing, []);
  assert.equal((await get(url, "game?limit=9")).draw_after, null);
  make("--draw-after", "9");
  assert.equal((await get(url, "game?limit=9")).draw_after, 9);
});

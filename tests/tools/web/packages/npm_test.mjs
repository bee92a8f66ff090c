// Installs the npm package outside the checkout, and compares its answers with the server's.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import * as fs from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { launch } from "../browser/launch.mjs";
import { WON } from "../games.mjs";
import { PROGRAM, serve, serveDatabase, temporaryFolder } from "../server.mjs";
import { makePackage } from "../site.mjs";
import { StaticHost } from "../static_host.mjs";

const project = temporaryFolder();
const inProject = (program, ...words) => `${execFileSync(program, words, { cwd: project })}`;
fs.writeFileSync(join(project, "package.json"), '{"type": "module"}');
inProject("npm", "install", "--offline", "--no-audit", makePackage("npm"));
const { open, RequestError } = await import(join(project, "node_modules/merels/merels.js"));

const file = join(project, "standard.mrlz");
const { folder } = await serve("--stones", "5");
execFileSync(PROGRAM, ["pack", "--db", folder, "--to", file, "--with-distance"], { stdio: "pipe" });
const { url } = await serveDatabase(file);
const askServer = async (route, query) =>
  (await fetch(`${url}api/${route}?${new URLSearchParams(query)}`)).json();
const host = await new StaticHost(project).start();

test("every answer in some games is the server's", async () => {
  const database = await open(file);
  assert.deepEqual(database.game, await askServer("game", {}));
  const values = new Set();
  for (let seed = 1; seed <= 6; seed++) {
    let position = seed === 6 ? WON : database.game.start;
    for (let ply = 0; ply < 30 && !(await database.legalMoves(position)).ending; ply++) {
      const order = ply % 2 ? "plain" : "pressure";
      const probe = await database.probe(position, { order });
      assert.deepEqual(probe, await askServer("probe", { position, order }));
      assert.equal(await database.outcome(position), probe.value);
      values.add(probe.value);
      const options = { level: ply % 2 ? 1 : 4 + seed, seed };
      const step = await database.chooseMove(position, options);
      assert.deepEqual(step, await askServer("opponent", { position, ...options }));
      position = await database.play(position, step.move);
      assert.equal(position, step.position);
    }
  }
  assert.equal(values.size, 3);
  assert.deepEqual(
    await database.bestLine(WON),
    (await askServer("line", { position: WON })).moves,
  );
  const [{ move }] = await database.bestLine(WON);
  const why = await database.explain(WON, move);
  assert.deepEqual(why, await askServer("why", { position: WON, move }));
  assert.equal(why.win.moves[0].move, move);
});

test("a board with a centre, where captures may be declined, has the folder's values", async () => {
  const rules = ["--rules", "seven-mens", "--stones", "4", "--capture", "may"];
  const seven = await serve(...rules, "--ending-draw-after", "8");
  const packed = join(project, "seven.mrlz");
  execFileSync(PROGRAM, ["pack", "--db", seven.folder, "--to", packed], { stdio: "pipe" });
  const database = await open(packed);
  assert.deepEqual([database.game.points.length, database.game.ending_draw_after], [17, 8]);
  let position = "start";
  for (const move of "d4 b6 d6 f6 d5x- b2 f2 b4xf2 d5-e5".split(" ")) {
    position = await database.play(position, move);
    const reply = await fetch(`${seven.url}api/probe?position=${position}`);
    assert.deepEqual(await database.probe(position), await reply.json());
  }
});

test("it opens bytes, a Blob, a file's URL, and an address with or without ranges", async () => {
  const bytes = fs.readFileSync(file);
  const expected = await askServer("probe", { position: WON });
  for (const from of [
    bytes,
    new Uint8Array(bytes).buffer,
    new Blob([bytes]),
    pathToFileURL(file),
  ]) {
    assert.deepEqual(await (await open(from)).probe(WON), expected);
  }
  for (const ranges of [false, true]) {
    Object.assign(host, { ranges, served: [] });
    assert.deepEqual(await (await open(`${host.url}standard.mrlz`)).probe(WON), expected);
    assert.ok(ranges ? host.bytesServed < bytes.length / 2 : host.bytesServed === bytes.length);
  }
});

test("a path is open only during a lookup, whatever the working directory is by then", async (t) => {
  const before = process.cwd();
  t.after(() => process.chdir(before));
  const descriptors = () =>
    fs.readdirSync("/proc/self/fd").filter((it) => {
      const link = `/proc/self/fd/${it}`;
      return fs.existsSync(link) && fs.readlinkSync(link) === fs.realpathSync(file);
    });
  process.chdir(project);
  const database = await open("standard.mrlz");
  process.chdir(before);
  const probes = await Promise.all([database.probe(WON), database.probe("start")]);
  assert.deepEqual(
    probes.map((it) => it.value),
    ["win", "draw"],
  );
  assert.deepEqual(descriptors(), []);
});

test("a file that is truncated, replaced or removed gives an error until it is back", async () => {
  const [path, aside] = ["changing.mrlz", "aside.mrlz"].map((name) => join(project, name));
  fs.copyFileSync(file, path);
  const database = await open(path);
  const changed = { status: 500, message: /changing.mrlz has changed since it was opened/ };
  fs.renameSync(path, aside);
  await assert.rejects(database.probe("start"), { code: "ENOENT" });
  await assert.rejects(database.probe("nonsense"), { status: 400 });
  fs.writeFileSync(path, fs.readFileSync(file).reverse());
  await assert.rejects(database.probe("start"), changed);
  fs.renameSync(aside, path);
  assert.equal((await database.probe(WON)).value, "win");
  fs.truncateSync(path, 1000);
  await assert.rejects(database.probe("start"), changed);
});

test("outcome() reads every text that probe() does", async () => {
  const database = await open(file);
  for (const text of [WON, WON.replaceAll(" ", "_"), `\n${WON}\r\n`]) {
    assert.equal(await database.outcome(text), "win");
  }
  for (const text of ["nonsense", " ", `${WON}\n${WON}`]) {
    await assert.rejects(database.outcome(text), { status: 400 });
  }
});

test("a host may stop honouring ranges, but not change the file", async (t) => {
  t.after(() => Object.assign(host, { ranges: false, tamper: async (path, bytes) => bytes }));
  const openWithRanges = () => {
    host.ranges = true;
    return open(`${host.url}standard.mrlz`);
  };
  const [database, changed, shortened] = await Promise.all([1, 2, 3].map(openWithRanges));
  host.ranges = false;
  // The start's tables lie beyond the pieces that opening has read.
  assert.deepEqual(await database.probe("start"), await askServer("probe", { position: "start" }));
  host.tamper = async (path, bytes) => bytes.subarray(1);
  await assert.rejects(changed.probe("start"), /no longer gives the same file/);
  host.ranges = true;
  await assert.rejects(shortened.probe("start"), /another range/);
});

test("level 10 finishes a won game from outcomes alone, and says that it is not perfect", async () => {
  const small = join(project, "outcomes.mrlz");
  execFileSync(PROGRAM, ["pack", "--db", folder, "--to", small, "--without-distance"]);
  const [attacker, defender] = await Promise.all([open(small), open(file)]);
  let step = { position: "***O@O**/O*******/**@***@* b m s 3 0 3 0" };
  for (let ply = 0; ply < 5; ply++) {
    step = await (ply % 2 ? defender : attacker).chooseMove(step.position);
    assert.equal(step.perfect, ply % 2 === 1);
  }
  assert.equal(step.ending, "stones");
});

test("bad input and bad files give errors that name the cause", async () => {
  const fails = (promise, status, message) =>
    assert.rejects(promise, (error) => {
      assert.ok(error instanceof RequestError);
      assert.match(error.message, message);
      return error.status === status;
    });
  const database = await open(file);
  await fails(database.probe("nonsense"), 400, /nonsense/);
  await fails(database.play("start", "a1 a1"), 400, /a1/);
  await fails(open(join(project, "package.json")), 500, /not a compact Merels database/);
  await fails(open(new Uint8Array()), 500, /the database/);
  await fails(open(fs.readFileSync(file).subarray(0, 100_000)), 500, /truncated/);
  await fails(open(`${host.url}absent.mrlz`), 502, /absent.mrlz gives the status 404/);
  await assert.rejects(open(join(project, "absent.mrlz")), /no such file.*absent.mrlz/);
  await assert.rejects(open(folder), /is a folder/);
  await assert.rejects(open(7), TypeError);
});

test("the README's example passes the type checker and runs, and a wrong type does not pass", () => {
  const readme = fs.readFileSync(join(project, "node_modules/merels/README.md"), "utf8");
  const [, example] = readme.match(/```js\n(.*?)```/s);
  const tsc = join(import.meta.dirname, "../../../../tools/web/node_modules/.bin/tsc");
  const check = (code) => {
    fs.writeFileSync(join(project, "example.ts"), code);
    inProject(tsc, "--strict", "--module", "nodenext", "--target", "es2022", "example.ts");
  };
  check(example);
  assert.match(inProject(process.execPath, "example.js"), /^draw\n/);
  assert.throws(
    () => check(`${example}\nconst wrong: number = probe.value;`),
    ({ stdout }) => `${stdout}`.includes("TS2322"),
  );
});

test("it works in a browser", async (t) => {
  fs.writeFileSync(join(project, "index.html"), "<!doctype html><title>Test</title>");
  const browser = await launch("chromium");
  t.after(() => browser.close());
  const page = await browser.newPage();
  await page.goto(host.url);
  const probe = await page.evaluate(async (position) => {
    const merels = await import("./node_modules/merels/merels.js");
    return (await merels.open("standard.mrlz")).probe(position);
  }, WON);
  assert.deepEqual(probe, await askServer("probe", { position: WON }));
});

test("it works in Vite's development server and in its builds, with no settings", async (t) => {
  const vite = await import("../../../../tools/web/node_modules/vite/dist/node/index.js");
  const script = `import { open } from "merels";
    window.value = open("/standard.mrlz").then((it) => it.outcome("${WON}"));`;
  fs.mkdirSync(join(project, "public"));
  fs.copyFileSync(file, join(project, "public/standard.mrlz"));
  fs.writeFileSync(join(project, "main.js"), script);
  fs.writeFileSync(join(project, "index.html"), '<script type="module" src="/main.js"></script>');
  const local = { host: "127.0.0.1" };
  const settings = { root: project, logLevel: "error", server: local, preview: local };
  const browser = await launch("chromium");
  t.after(() => browser.close());
  const valueFrom = async (server) => {
    t.after(() => server.close());
    const page = await browser.newPage();
    await page.goto(server.resolvedUrls.local[0]);
    return page.evaluate("window.value");
  };
  assert.equal(await valueFrom(await (await vite.createServer(settings)).listen()), "win");
  process.env.NODE_ENV = "production"; // The development server has set it otherwise.
  await vite.build(settings);
  assert.equal(await valueFrom(await vite.preview(settings)), "win");
});

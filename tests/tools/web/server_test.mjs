import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { once } from "node:events";
import { connect } from "node:net";
import { test } from "node:test";
import { PROGRAM, serve, serveDatabase } from "./server.mjs";

const { url, folder, server } = await serve("--max-total", "7");
const { hostname, port } = new URL(url);
const FEN = "***@@@**/*****O**/OO****O* w m s 4 0 3 0";
const probe = (query) => fetch(`${url}api/probe?${new URLSearchParams(query)}`);

const GAME = `[FEN "${FEN}"]\n\n*\n`;
const POST = "POST /api/analyse HTTP/1.1\r\n";
const analyse = (body, query = "") => fetch(`${url}api/analyse${query}`, { method: "POST", body });

async function open(bytes) {
  const socket = connect(port, hostname).on("error", () => {});
  await once(socket, "connect");
  socket.write(bytes);
  return socket;
}

async function statusOf(bytes) {
  const socket = await open(bytes);
  const [reply] = await once(socket, "data");
  socket.destroy();
  return Number(`${reply}`.split(" ")[1]);
}

// Everything that the server sends until it closes the connection.
async function allReplies(socket) {
  return (await socket.toArray()).join("");
}

test("it listens on loopback, and a second server is refused the port", () => {
  assert.equal(hostname, "127.0.0.1");
  const second = spawnSync(PROGRAM, ["serve", "--db", folder, "--port", port]);
  assert.equal(second.status, 1);
  assert.match(`${second.stderr}`, /in use/);
});

test("200 clients at once get what probe --json prints", async () => {
  const expected = `${execFileSync(PROGRAM, ["probe", "--db", folder, "--json", FEN])}`;
  const ask = async () => (await probe({ position: FEN })).text();
  for (const reply of await Promise.all(Array.from({ length: 200 }, ask))) {
    assert.equal(reply, expected);
  }
  assert.equal(await (await probe({ position: FEN.replaceAll(" ", "_") })).text(), expected);
});

test("errors are JSON, with 400 for bad input and 404 for a missing table", async () => {
  for (const [query, status, reason] of [
    [{}, 400, /give position/],
    [{ moves: "a1 a1" }, 400, /ply 2/],
    [{ position: FEN, limit: "x" }, 400, /limit/],
    [{ position: '<b>"\xff' }, 400, /not a position/],
    [{ position: "start" }, 404, /9 and 9 in hand.*merels solve/],
  ]) {
    const reply = await probe(query);
    assert.equal(reply.status, status);
    assert.match((await reply.json()).error, reason);
  }
});

test("it serves no file from disk", async () => {
  for (const path of ["/../package.json", "/package.json", "/3-3-0-0.wins.mrl", `${folder}/`]) {
    assert.equal(await statusOf(`GET ${path} HTTP/1.1\r\n\r\n`), 404);
  }
});

test("oversized and malformed requests are refused", async () => {
  for (const [request, status] of [
    ["nonsense\r\n\r\n", 400],
    [`GET /?${"x".repeat(10_000)} HTTP/1.1\r\n\r\n`, 414],
    [`GET / HTTP/1.1\r\n${"A: b\r\n".repeat(10_000)}`, 431],
    [`${POST}Content-Length: 99999999999\r\n\r\n`, 413],
    [`${POST}Content-Length: -1\r\n\r\n`, 400],
    [`${POST}\r\n`, 411],
    [`GET / HTTP/1.1\r\n${"A: b\r\n".repeat(5_400)}\r\n`, 200],
    [`GET / HTTP/1.1\r\n${"A: b\r\n".repeat(5_500)}\r\n`, 431],
    [`${POST}Transfer-Encoding: gzip\r\n\r\n`, 400],
    ["DELETE /api/probe HTTP/1.1\r\n\r\n", 405],
  ]) {
    assert.equal(await statusOf(request), status);
  }
});

test("a body over the limit is refused before it has all been sent", async () => {
  const chunk = `10000\r\n${" ".repeat(0x10000)}\r\n`;
  for (const start of [
    `Content-Length: ${2 ** 20 + 1}\r\n\r\n`,
    `Content-Length: ${2 ** 20 + 1}\r\n\r\nabc`,
    `Content-Length: ${2 ** 20 + 1}\r\nExpect: 100-continue\r\n\r\n`,
    `Transfer-Encoding: chunked\r\n\r\n${chunk.repeat(17)}`,
  ]) {
    assert.equal(await statusOf(POST + start), 413);
  }
  assert.equal((await analyse(GAME.padEnd(2 ** 20, "\n"))).status, 200);
});

test("one connection carries several requests, but never one hidden in a body", async () => {
  const statuses = async (bytes) =>
    (await allReplies(await open(bytes))).match(/(?<=^HTTP.... )\d+/gm);
  const last = "GET /api/game HTTP/1.1\r\nConnection: close\r\n\r\n";
  const chunks = `${GAME.length.toString(16)}\r\n${GAME}\r\n0\r\n\r\n`;
  const upload = `${POST}Transfer-Encoding: chunked\r\nExpect: 100-continue\r\n\r\n${chunks}`;
  assert.deepEqual(await statuses(`GET /none HTTP/1.1\r\n\r\n${upload}${last}`), [
    "404",
    "100",
    "200",
    "200",
  ]);
  const hiding = `POST /none HTTP/1.1\r\nContent-Length: ${last.length}\r\n\r\n${last}`;
  assert.deepEqual(await statuses(hiding), ["404"]);
  const head = await allReplies(await open(last.replace("GET", "HEAD")));
  assert.match(head, /Content-Length: [1-9]\d*\r\n\r\n$/);
});

test("a misspelt or contradictory parameter is refused", async () => {
  for (const [query, reason] of [
    ["position=start&move=d6", /'move'.*'moves'/],
    ["position=start&MOVES=d6", /'moves'/],
    ["moves=d6&postion=start", /'position'/],
    ["moves=d6&pos=start", /'position'/],
    ["moves=d6&fen=start", /'position'/],
    ["moves=d6&moves=d2", /twice/],
  ]) {
    const reply = await probe(query);
    assert.equal(reply.status, 400);
    assert.match((await reply.json()).error, reason);
  }
  assert.equal((await analyse(GAME, "?limt=5")).status, 400);
  assert.equal((await analyse(GAME, "?limit=5&limit=6")).status, 400);
});

test("every route reports unknown parameters, except those that begin with _", async () => {
  for (const ask of [
    async (query) => (await probe(`position=${FEN}&${query}`)).json(),
    async (query) => (await fetch(`${url}api/game?${query}`)).json(),
    async (query) => (await fetch(`${url}api/stats?${query}`)).json(),
    async (query) => (await (await analyse(GAME + GAME, `?${query}`)).json())[1],
  ]) {
    const plain = await ask("");
    assert.ok(!plain.error, plain.error);
    assert.deepEqual(await ask("_=123"), plain);
    assert.deepEqual(await ask("t=1&rules=lasker"), {
      ...plain,
      ignored_parameters: ["rules", "t"],
    });
  }
});

test("posted records are decoded as files are", async () => {
  const text = `[White "Müller"]\n${GAME}`;
  const expected = await (await analyse(text)).text();
  assert.match(expected, /Müller/);
  const saved = text.replaceAll("\n", "\r\n");
  for (const bytes of [Buffer.from(`\ufeff${saved}`, "utf16le"), Buffer.from(saved, "latin1")]) {
    assert.equal(await (await analyse(bytes)).text(), expected);
  }
});

test("on loopback it refuses a foreign Host", async () => {
  const statusAs = (host) => statusOf(`GET /api/game HTTP/1.1\r\nHost: ${host}\r\n\r\n`);
  for (const host of [`127.0.0.1:${port}`, "LocalHost", "localhost:1", `[::1]:${port}`]) {
    assert.equal(await statusAs(host), 200, host);
  }
  for (const host of [
    `example.org:${port}`,
    "localhost.example",
    "127.0.0.1.example",
    "192.0.2.1",
  ]) {
    assert.equal(await statusAs(host), 403, host);
  }
});

test("reviews beyond the queue get 503, and probes are still answered", async () => {
  const body = GAME.repeat(300);
  const head = `${POST}Connection: close\r\nContent-Length: ${body.length + 1}\r\n\r\n`;
  let refused = [];
  // On a busy machine, the reviews may happen to be done as fast as the server reads them.
  for (let round = 0; round < 10 && refused.length === 0; round++) {
    // Each request lacks its last byte at first, so that all 30 are completed at the same moment.
    const sockets = await Promise.all(Array.from({ length: 30 }, () => open(head + body)));
    server.kill("SIGSTOP");
    await Promise.all(sockets.map((socket) => new Promise((sent) => socket.write("\n", sent))));
    server.kill("SIGCONT");
    assert.equal((await probe({ position: FEN })).status, 200);
    const replies = await Promise.all(sockets.map(allReplies));
    refused = replies.filter((reply) => !reply.startsWith("HTTP/1.1 200"));
  }
  assert.ok(refused.length > 0 && refused.length <= 20, `${refused.length} were refused`);
  for (const reply of refused) assert.match(reply, /^HTTP.1.1 503.*Retry-After: 1.*"error"/s);
  assert.equal((await analyse(GAME)).status, 200);
});

test("the oldest of too many stalled uploads gives way to a new one", async () => {
  const stalled = [];
  while (stalled.length < 64) {
    const socket = await open(`${POST}Content-Length: 9\r\nExpect: 100-continue\r\n\r\n`);
    await once(socket, "data");
    stalled.push(socket.pause());
  }
  assert.equal((await analyse(GAME)).status, 200);
  assert.match(await allReplies(stalled[0]), /^HTTP.1.1 503/);
  for (const socket of stalled) socket.destroy();
});

test("clients that stall do not hold up the others", async () => {
  const stalled = await Promise.all(Array.from({ length: 300 }, () => open("GET / HT")));
  assert.equal((await probe({ position: FEN })).status, 200);
  assert.ok(stalled.every((socket) => socket.bytesRead === 0)); // so none had been timed out
  for (const socket of stalled) socket.destroy();
});

test("another site may read the replies only if --cors names it", async () => {
  const allowed = (reply) => reply.headers.get("Access-Control-Allow-Origin");
  assert.equal(allowed(await probe({ position: FEN })), null);
  assert.equal((await fetch(`${url}api/analyse`, { method: "OPTIONS" })).status, 405);

  const shared = await serveDatabase(folder, "--cors", "https://Example.org:443/");
  for (const route of ["game", "probe?position=nonsense"]) {
    assert.equal(allowed(await fetch(`${shared.url}api/${route}`)), "https://example.org");
  }
  const preflight = await fetch(`${shared.url}api/analyse`, { method: "OPTIONS" });
  assert.deepEqual(
    [preflight.status, allowed(preflight), preflight.headers.get("Access-Control-Allow-Methods")],
    [200, "https://example.org", "POST"],
  );
  shared.server.kill();

  for (const origin of ["example.org", "https://", "https://a.org/page", "https://a\r\nX: y", ""]) {
    const { status, stderr } = spawnSync(PROGRAM, ["serve", "--db", folder, "--cors", origin]);
    assert.equal(status, 2);
    assert.match(`${stderr}`, /--cors/);
  }
});

test("SIGINT ends it cleanly", async () => {
  server.kill("SIGINT");
  assert.deepEqual(await once(server, "exit"), [0, null]);
});

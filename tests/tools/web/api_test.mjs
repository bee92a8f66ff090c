// The routes that the board needs beside those of server_test.mjs.

import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { test } from "node:test";
import { BEFORE_BLOCKADE, BEFORE_MILL, PLACED, SHUFFLE, SPOILT, TWO_PLIES, WON } from "./games.mjs";
import { PROGRAM, serve, startServer, temporaryFolder } from "./server.mjs";

const four = await serve("--stones", "4", "--distance", "end");
const nine = await serve("--max-total", "6");
const partial = await serve("--rules", "morabaraba", "--draw-after", "10", "--max-total", "6");

async function ask({ url }, route, query = {}, body) {
  const method = body === undefined ? "GET" : "POST";
  const reply = await fetch(`${url}api/${route}?${new URLSearchParams(query)}`, { method, body });
  return { status: reply.status, ...(await reply.json()) };
}

const named = ({ moves }, name) => moves.find(({ move }) => move === name);

test("moves needs no table, and tells mills and endings", async () => {
  assert.equal((await ask(partial, "moves", { position: "start" })).moves.length, 24);
  const mill = await ask(four, "moves", { position: BEFORE_MILL });
  assert.deepEqual(named(mill, "g4-g7xd2").mills, [["a7", "d7", "g7"]]);
  assert.deepEqual(named(mill, "g4-g1").mills, []);
  const diagonal = await ask(partial, "moves", { moves: "a1 d7 b2 d6" });
  assert.deepEqual(named(diagonal, "c3xd7").mills, [["a1", "b2", "c3"]]);
  const blocking = named(await ask(four, "moves", { position: BEFORE_BLOCKADE }), "b4-a4");
  assert.equal(blocking.ending, "blockade");
  const drawn = await ask(partial, "moves", { position: `${WON} 0 0 0 0 0 0 0 10 30` });
  assert.deepEqual([drawn.ending, drawn.moves], ["no_progress", []]);
});

test("game has the board, and the name under which the first release stored games", async () => {
  const twelve = await serve("--rules", "twelve-mens", "--max-total", "6");
  const { rules, lasting_name, points, links, mills } = await ask(twelve, "game");
  assert.deepEqual([rules, lasting_name], ["twelve-mens", "morabaraba --full-board loss"]);
  assert.deepEqual([points.length, links.length, mills.length], [24, 40, 20]);
  assert.equal((await ask(four, "game")).lasting_name, "standard --stones 4");
});

test("steps show the centre's mills, a declined capture and the ending limit", async () => {
  const rules = ["--rules", "seven-mens", "--capture", "may", "--ending-draw-after", "5"];
  const seven = await serve(...rules, "--max-total", "6");
  const opening = "d6 b6 d4 f6 d3 b2";
  const declined = named(await ask(seven, "moves", { moves: opening }), "d5x-");
  assert.deepEqual(declined.mills.map(String).sort(), ["d3,d4,d5", "d4,d5,d6"]);
  const { record } = await ask(seven, "read", {}, `${opening} d5x- f2`);
  assert.deepEqual([record.moves[6].position, record.moves[7].move], [declined.position, "f2"]);
  const ending = async (position) =>
    named(await ask(seven, "moves", { position: `${position} 0 0 0 0 0 0 0 4 30` }), "d4-d3")
      .ending;
  assert.equal(await ending("O*O*****/*@*@*@**/********/O w m s 3 0 3 0"), "no_progress");
  assert.equal(await ending("OOO*****/*@*@*@*@/********/O w m s 4 0 4 0"), null);
});

test("read says when the database lacks a record's ending limit", async () => {
  const text = '[MerelsRules "standard --stones 4 --ending-draw-after 20"]\n1. a1';
  assert.match(`${(await ask(four, "read", {}, text)).notes}`, /ignore the limit of 20 plies/);
});

test("probe says whether play can reach a position, if the database knows", async () => {
  const three = await serve("--rules", "three-mens", "--reachable");
  assert.equal((await ask(three, "probe", { moves: "d4" })).reachable, true);
  const afterMill = "OO*@@@*O/********/******** w m s 3 0 3 0";
  assert.equal((await ask(three, "probe", { position: afterMill })).reachable, false);
});

test("read gives a position, or one game of a text and the names of all", async () => {
  const position = await ask(four, "read", {}, `${WON}\n`);
  assert.ok(position.record.start.startsWith(WON));
  assert.deepEqual(position.record.moves, []);
  const text = `${SPOILT}\n\n1. a7 d6 2. d7 f4 (2... g7) 3. g7xf4 *`;
  const { record, games } = await ask(four, "read", { game: 2 }, text);
  assert.deepEqual(games, ["Player One – Player Two, 0-1", "White – Black, *"]);
  assert.deepEqual(record.moves[4].mills, [["a7", "d7", "g7"]]);
  assert.equal(record.moves[3].variations[0].moves[0].ending, null);
  const utf16 = Buffer.from(`\ufeff${text.replaceAll("\n", "\r\n")}`, "utf16le");
  assert.deepEqual((await ask(four, "read", { game: 2 }, utf16)).record, record);
});

test("read refuses what cannot be shown, and names no option", async () => {
  for (const [text, query, reason] of [
    ["", {}, /no game and no position/],
    [WON.replace("3 0 3 0", "3 9 3 0"), {}, /too many stones/],
    ['[FEN "nonsense"]\n1. a1', {}, /not a position/],
    ['[Variant "Morabaraba"]\n1. a1', {}, /no table holds/],
    ["4, 13, 19", {}, /ambiguous/],
    [SPOILT, { game: 2 }, /only 1 game/],
  ]) {
    const { status, error } = await ask(four, "read", query, text);
    assert.equal(status, 400, text);
    assert.match(error, reason);
    assert.doesNotMatch(error, /--format/);
  }
  const { record } = await ask(four, "read", { format: "openspiel" }, "4, 13, 19");
  assert.deepEqual(
    record.moves.map(({ move }) => move),
    ["d6", "f4", "d2"],
  );
});

test("analyse reads every format as the command does, whether or not it is named", async () => {
  const cases = Object.entries(TWO_PLIES).flatMap(([format, text]) => [[text], [text, format]]);
  for (const [input, format] of [...cases, ["4, 13, 19", "openspiel"]]) {
    const options = ["--db", nine.folder, "--json", ...(format ? ["--format", format] : [])];
    const printed = JSON.parse(spawnSync(PROGRAM, ["analyse", "-", ...options], { input }).stdout);
    assert.ok(printed.plies.length >= 2, input);
    const reply = await ask(nine, "analyse", format && { format }, input);
    assert.deepEqual(reply, { status: 200, 0: { ...printed, file: reply[0]?.file } }, input);
  }
  assert.match((await ask(four, "analyse", { format: "go" }, "a1")).error, /the formats are/);
});

test("outcomes answers each line, also where a table is missing", async () => {
  const { position } = named(await ask(four, "moves", { position: WON }), "a4-c5");
  const { outcomes } = await ask(four, "outcomes", {}, `start\n${WON}\n${position}`);
  assert.deepEqual(outcomes, ["draw", "win", "loss"]);
  assert.deepEqual((await ask(partial, "outcomes", {}, "start")).outcomes, ["unknown"]);
  assert.equal((await ask(four, "outcomes", {}, "start\n".repeat(201))).status, 400);
});

test("line is the line of probe --line", async () => {
  const printed = execFileSync(PROGRAM, ["probe", "--db", four.folder, "--json", "--line", WON]);
  const { moves } = await ask(four, "line", { position: WON });
  assert.deepEqual(
    moves.map(({ move }) => move),
    JSON.parse(printed).line,
  );
  assert.equal(moves.at(-1).ending, "stones");
  assert.equal((await ask(partial, "line", { position: "start" })).status, 404);
});

test("opponent follows its level and seed, and only level 10 needs tables", async () => {
  const move = async (seed) =>
    (await ask(partial, "opponent", { moves: "d6", level: 1, seed })).move;
  const moves = await Promise.all([1, 1, 2, 3, 4, 5, 6].map(move));
  assert.equal(moves[0], moves[1]);
  assert.ok(new Set(moves).size > 1);
  assert.match((await ask(four, "opponent", { position: WON })).move, /a4-c5|d5-c4/);
  assert.equal((await ask(partial, "opponent", { moves: "d6", level: 10 })).status, 404);
  assert.equal((await ask(four, "opponent", { moves: "d6", level: 11 })).status, 400);
  const over = await ask(four, "opponent", { position: BEFORE_BLOCKADE, moves: "b4-a4" });
  assert.equal(over.error, "the game is over");
});

test("puzzle has the kind and difficulty that are asked for", async () => {
  const puzzle = await ask(four, "puzzle", { kind: "win", difficulty: "3-4", seed: 1 });
  assert.ok(puzzle.kind === "win" && [3, 4].includes(puzzle.difficulty));
  const { moves } = await ask(four, "probe", { position: puzzle.position });
  assert.equal(moves[0].move.split("x")[0], puzzle.solution[0].split("x")[0]);
  assert.equal((await ask(four, "puzzle", { difficulty: "20" })).status, 400);
});

test("overview agrees with stats, and lists what is missing", async () => {
  const [overview, stats] = [await ask(four, "overview"), await ask(four, "stats")];
  assert.deepEqual([overview.start, overview.missing], ["draw", []]);
  assert.equal(overview.total.draws, stats.total.draws);
  assert.equal(overview.longest[0].plies, stats.total.dtw.longest_win.plies);
  const { start, missing } = await ask(partial, "overview");
  assert.equal(start, "unknown");
  assert.equal(missing.length, (await ask(partial, "stats")).subspaces_missing);
});

test("a limit is checked to the end of the game, and the opponent knows the draw rules", async () => {
  const probe = await ask(four, "probe", { position: WON, limit: 3 });
  assert.deepEqual([probe.value, probe.within_limit], ["win", true]);
  const within = async (limit) => (await ask(four, "outcomes", { limit }, WON)).within_limit;
  assert.deepEqual([await within(2), await within(3)], [[false], [true]]);

  assert.equal((await ask(four, "opponent", { position: WON, limit: 3 })).perfect, true);
  assert.equal((await ask(four, "opponent", { position: WON, level: 9 })).perfect, false);
  const moves = [...PLACED, ...SHUFFLE, ...SHUFFLE].join(" ");
  assert.equal((await ask(four, "opponent", { moves })).status, 200);
  assert.match((await ask(four, "opponent", { moves, repetition: "yes" })).error, /is over/);
  assert.match((await ask(four, "opponent", { moves, limit: 8 })).error, /is over/);
});

test("the server takes a limit's database from the data folder", async () => {
  const data = temporaryFolder();
  const env = { ...process.env, XDG_DATA_HOME: data, MERELS_DB: "" };
  for (const limit of [[], ["--draw-after", "2"]]) {
    execFileSync(PROGRAM, ["solve", "--stones", "3", ...limit], { env, stdio: "ignore" });
  }
  const server = await startServer(["--stones", "3"], env);
  assert.equal((await ask(server, "game", { limit: 2 })).draw_after, 2);
  assert.equal((await ask(server, "game", { limit: 3 })).draw_after, null);
  assert.equal((await ask(server, "probe", { position: WON })).value, "win");
  assert.equal((await ask(server, "probe", { position: WON, limit: 2 })).value, "draw");
});

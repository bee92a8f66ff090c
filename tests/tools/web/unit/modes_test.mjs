// The modes without a browser. The replies are a real server's, and the tests work the clock.

import assert from "node:assert/strict";
import { test } from "node:test";
import { RequestError, apiOf, askServer } from "../../../../tools/web/page/data/api.js";
import { Lookups } from "../../../../tools/web/page/data/lookups.js";
import { Store } from "../../../../tools/web/page/data/store.js";
import { writeLink } from "../../../../tools/web/page/model/link.js";
import { Play } from "../../../../tools/web/page/modes/play.js";
import { Session } from "../../../../tools/web/page/modes/session.js";
import { BEFORE_BLOCKADE, NEAR_LIMIT, PLACED, SHUFFLE, SPOILT, WON } from "../games.mjs";
import { serve } from "../server.mjs";

const { url } = await serve("--stones", "4", "--distance", "end");
const absoluteFetch = fetch;
globalThis.fetch = (address, options) => absoluteFetch(new URL(address, url), options);
const api = apiOf(askServer);
const game = await api.game();

class Visit {
  timers = [];
  entries = [{ state: null }];
  #arrived = () => {};

  constructor(address = "./", routes = api) {
    const timer = (action) => this.timers.push(action);
    const store = () => new Store(() => undefined, "");
    const lookups = new Lookups(routes, () => this.#arrived(), timer);
    const history = {
      pushState: (state, _, address) => this.entries.push({ state, address }),
      replaceState: (state, _, address) => this.entries.splice(-1, 1, { state, address }),
    };
    this.context = { game, lookups, timer, settings: store(), random: () => 1e-9 };
    this.session = new Session(this.context, store(), history);
    this.session.arrive(null, address);
  }

  /** Takes in all replies, reading what the page would draw. No time passes. */
  async replies() {
    for (;;) {
      this.session.update();
      const { scene, verdict, prompt, holdingMoves } = this.session.board ?? {};
      if (!this.context.lookups.busy) return { scene, prompt, holdingMoves, text: verdict?.text };
      await new Promise((arrived) => (this.#arrived = arrived));
    }
  }

  async pauses() {
    let shown = await this.replies();
    while (this.timers.length > 0) {
      this.timers.shift()();
      shown = await this.replies();
    }
    return shown;
  }

  async play(...moves) {
    let shown = await this.replies();
    for (const point of moves.flatMap((move) => move.split(/[-x]/).filter(Boolean))) {
      this.session.board.tap(point);
      shown = await this.replies();
    }
    return shown;
  }

  async load(text) {
    this.session.load({ text });
    await this.replies();
    return this.session.analysis;
  }

  async startGame(position, terms = {}) {
    this.session.playFrom = (await api.moves(position)).position;
    Object.assign(this.session.terms, terms);
    this.session.startGame();
    await this.pauses();
    return this.session.play;
  }
}

test("a saved game is read back as it was, whatever its names and comments hold", async () => {
  const visit = new Visit();
  const analysis = await visit.load(
    SPOILT.replace("One", '\\"O\\\\ne\\"').replace("e3-d2", "e3-d2?!"),
  );
  analysis.tree.root.comment = "(first) 1-0";
  await visit.play("a4-c5");
  analysis.node.comment = "a } brace; and a { too";
  analysis.mainLine[1].comment = `${"long ".repeat(30)}[White "x"] 1. a1`;
  const copy = await visit.load(analysis.text);
  assert.notEqual(copy, analysis);
  assert.equal(copy.tree.players[0], 'Player "O\\ne"');
  assert.deepEqual(copy.tree.toJSON().moves, analysis.tree.toJSON().moves);
  assert.equal(copy.text, analysis.text);
});

test("a link brings back the whole record and the place in a variation", async () => {
  const visit = new Visit();
  const analysis = await visit.load(SPOILT);
  await visit.play("a4-c5");
  const other = new Visit(writeLink(analysis.wholeLink));
  await other.replies();
  assert.equal(other.session.analysis.text, analysis.text);
  assert.equal(other.session.analysis.node.name, "1. a4-c5");
});

test("a record that stops before its capture is completed by one tap", async () => {
  const visit = new Visit("./?moves=a7_d6_d7_f4_g7");
  await visit.play("xf4", "b2");
  assert.match(visit.session.analysis.text, /3\. g7xf4 b2 \*/);
});

test("a deletion can be undone", async () => {
  const analysis = await new Visit().load(SPOILT);
  const { text } = analysis;
  analysis.step(2);
  analysis.deleteMove();
  assert.equal(analysis.line.length, 2);
  analysis.undoDeletion();
  assert.deepEqual([analysis.text, analysis.ply], [text, 2]);
});

test("a best line that comes after the user has moved on is dropped", async () => {
  const visit = new Visit();
  const analysis = await visit.load(SPOILT);
  const { text } = analysis;
  analysis.askForBestLine();
  visit.session.update();
  analysis.step(1);
  await visit.replies();
  assert.equal(analysis.text, text);
});

test("the opponent's move waits for a pause, and taps meanwhile do nothing", async () => {
  const visit = new Visit();
  const play = await visit.startGame("start");
  await visit.play("a7", "d7", "g7");
  assert.equal(play.latest.ply, 1);
  await visit.pauses();
  assert.equal(play.latest.ply, 2);
});

test("a take-back during the opponent's pause cancels its move", async () => {
  const visit = new Visit();
  const play = await visit.startGame("start", { colour: 1 });
  const free = (await visit.replies()).scene.position.stones.has("a1") ? "g7" : "a1";
  await visit.play(free);
  play.takeBack();
  assert.equal((await visit.pauses()).text, "Your turn");
  assert.deepEqual([play.latest.ply, play.canTakeBack], [1, false]);
});

test("a game ends by blockade, the limit, repetition or resignation, with its result", async () => {
  const visit = new Visit();
  const ending = ({ end, record }) => `${end?.reason} ${record.result}`;
  let play = await visit.startGame(BEFORE_BLOCKADE);
  await visit.play("b4-a4");
  assert.equal(ending(play), "blockade 1-0");
  for (const limited of [false, true]) {
    play = await visit.startGame(NEAR_LIMIT, { limited });
    await visit.play("a7-a4");
    assert.equal(ending(play), limited ? "no_progress 1/2-1/2" : "undefined *");
  }
  const { record } = await api.read([...PLACED, ...SHUFFLE, ...SHUFFLE].join(" "), {});
  assert.equal(ending(new Play(visit.context, { ...play.terms, record })), "repetition 1/2-1/2");
  play = await visit.startGame("start");
  play.resign();
  assert.equal(ending(play), "resignation 0-1");
});

test("a puzzle counts once, and as solved only without a wrong move or help", async () => {
  const visit = new Visit("./?mode=train");
  const puzzles = visit.session.training;
  const figures = () => ["solved", "tried", "streak"].map((name) => puzzles.progress[name]);
  await visit.replies();
  for (const move of puzzles.exercise.task.solution.filter((_, ply) => ply % 2 === 0)) {
    await visit.play(move);
    await visit.pauses();
  }
  assert.deepEqual([puzzles.exercise.state, ...figures()], ["solved", 1, 1, 1]);
  puzzles.next();
  await visit.replies();
  puzzles.exercise.reveal();
  await visit.pauses();
  const { exercise } = puzzles;
  assert.deepEqual(
    exercise.line.slice(1).map(({ move }) => move),
    exercise.task.solution,
  );
  assert.deepEqual([...figures(), puzzles.progress.bestStreak], [1, 2, 0, 1]);
});

test("a retried mistake takes any move that keeps the value", async () => {
  const visit = new Visit();
  await visit.load(SPOILT);
  visit.session.retryMistakes(0);
  assert.equal((await visit.play("a4-a7")).text, "a4-a7 loses");
  await visit.pauses();
  assert.equal((await visit.play("g1", "d5-c5")).text, "Solved");
  assert.doesNotMatch(visit.session.analysis.text, /a4-a7|d5-c5/);
});

test("a failed request is made again, but bad input is not", async () => {
  let down = true;
  const probe = (position) =>
    down ? Promise.reject(new RequestError("down", 503)) : api.probe(position);
  const visit = new Visit(writeLink({ position: WON }), { ...api, probe });
  assert.equal((await visit.replies()).text, "No value yet");
  down = false;
  assert.equal((await visit.pauses()).text, "White wins in 3 plies");
  await visit.load("nonsense");
  assert.deepEqual([visit.timers, visit.session.dialog], [[], "open"]);
});

test("Back restores the game before a load, with its variations", async () => {
  const visit = new Visit();
  const first = await visit.load(SPOILT);
  await visit.play("a4-c5");
  await visit.load("1. d6 f4");
  const { state, address } = visit.entries.at(-2);
  visit.session.arrive(state, address);
  assert.equal(visit.session.analysis.text, first.text);
  assert.equal(visit.session.analysis.node.move, "a4-c5");
});

test("a game is analysed and saved under the limit that it was played with", async () => {
  const visit = new Visit();
  await visit.load(`NMoveRule = 2\n[FEN "${WON}"]\n*`);
  assert.equal((await visit.replies()).text, "A draw with best play");
  const { text } = visit.session.analysis;
  assert.match(text, /--stones 4 --draw-after 2"/);
  assert.equal((await visit.load(text)).tree.limit, 2);

  await visit.startGame(WON);
  visit.session.review();
  assert.equal(visit.session.analysis.tree.limit, 100);
});

test("a win or a mistake that the limit may undo is said to be open", async () => {
  const open = (value) => ({ ...value, within_limit: null });
  const probe = async (position) => {
    const reply = await api.probe(position);
    return { ...open(reply), moves: reply.moves.map(open) };
  };
  const outcomes = async (positions) => ({
    ...(await api.outcomes(positions)),
    within_limit: positions.map(() => null),
  });
  const visit = new Visit("./", { ...api, probe, outcomes });
  const analysis = await visit.load(`NMoveRule = 100\n[FEN "${WON}"]\n*`);
  assert.equal((await visit.replies()).text, "White wins, if the move limit allows");
  const { move } = analysis.probe.value.moves.find(({ value }) => value !== "win");
  assert.match((await visit.play(move)).prompt, /, unless the move limit changes that\./);
});

// The parts of the page's model that need no replies.

import assert from "node:assert/strict";
import { test } from "node:test";
import { Store } from "../../../../tools/web/page/data/store.js";
import { readLink, writeLink } from "../../../../tools/web/page/model/link.js";
import { MoveEntry } from "../../../../tools/web/page/model/move_entry.js";
import { missingText, percent, stonesNeeded } from "../../../../tools/web/page/model/overview.js";
import { spokenMove } from "../../../../tools/web/page/model/position.js";
import { writeRecord } from "../../../../tools/web/page/model/record_text.js";
import { Tree, movesTo } from "../../../../tools/web/page/model/tree.js";
import { verdictOf } from "../../../../tools/web/page/model/values.js";

const START = "********/********/******** w p p 0 9 0 9";
const step = (move) => ({ move, position: `after ${move}`, mills: [], ending: null });
const grow = (node, moves) => moves.split(" ").reduce((at, move) => at.play(step(move)), node);
const written = (tree) => writeRecord(tree, { rules: "standard", start: START }).split("\n\n")[1];

function branched() {
  const tree = new Tree({ start: START });
  grow(tree.root, "d6 f4 d2");
  return { tree, leaf: grow(tree.root, "d6 b4 f4") };
}

test("another move makes a variation, and the same move does not", () => {
  const { tree, leaf } = branched();
  assert.equal(grow(tree.root, "d6 b4 f4"), leaf);
  assert.deepEqual(movesTo(tree.root.last), ["d6", "f4", "d2"]);
  assert.equal(written(tree), "1. d6 f4 (1... b4 2. f4) 2. d2 *\n");
});

test("a variation is promoted one level at a time, and deleted with what follows", () => {
  const { tree, leaf } = branched();
  const inner = grow(leaf.parent, "g7");
  inner.promote();
  assert.equal(written(tree), "1. d6 f4 (1... b4 2. g7 (2. f4)) 2. d2 *\n");
  inner.promote();
  assert.equal(written(tree), "1. d6 b4 (1... f4 2. d2) 2. g7 (2. f4) *\n");
  inner.parent.remove();
  assert.equal(written(tree), "1. d6 f4 2. d2 *\n");
});

test("a tree survives JSON, with its comments and numbers", () => {
  const { tree, leaf } = branched();
  Object.assign(leaf.parent, { commentBefore: "Or", comment: "then", marks: "!?" });
  const copy = new Tree(JSON.parse(JSON.stringify(tree)));
  assert.equal(written(copy), "1. d6 f4 ({Or} 1... b4!? {then} 2. f4) 2. d2 *\n");
  const late = new Tree({ start: START.replace(" w ", " b "), first_number: 17 });
  assert.equal(grow(new Tree(late.toJSON()).root, "a1").name, "17... a1");
});

test("a line stops before an illegal move, which stays in the tree", () => {
  const tree = new Tree({ start: START, moves: [step("a1"), { move: "a1", error: "no" }] });
  assert.equal(tree.root.last.ply, 1);
  assert.equal(tree.root.last.illegalNext.error, "no");
  grow(tree.root.last, "d6");
  assert.equal(written(tree), "1. a1 a1 (1... d6) *\n");
});

test("a move is entered tap by tap, and a useless tap changes nothing", () => {
  const entry = new MoveEntry(["a1-a4", "g4-g7xb2xc4", "g4-g7xb2xd2", "g4-g1"].map(step));
  for (const point of ["a1", "g4", "a4", "g7", "a1", "c4", "d2"]) {
    assert.equal(entry.tap(point), undefined, point);
  }
  assert.deepEqual([...entry.choices.keys()], ["b2"]);
  assert.equal(entry.tap("b2").move, "g4-g7xb2xc4");
});

test("a capture is declined only when that is asked for, and only where it is allowed", () => {
  const moves = ["g7x-", "g7xb2x-", "g7xb2xc4", "a1"].map(step);
  const after = (...taps) => {
    const entry = new MoveEntry(moves);
    return taps.map((point) => entry.tap(point)?.move);
  };
  assert.deepEqual(after("-", "g7", "-"), [undefined, undefined, "g7x-"]);
  assert.deepEqual(after("g7", "b2", "-"), [undefined, undefined, "g7xb2x-"]);
  assert.deepEqual(after("g7", "c4", "-", "b2"), [undefined, undefined, undefined, "g7xb2xc4"]);
  assert.equal(spokenMove("g4-g7xb2x-"), "g4 to g7, taking b2 and no other");
});

test("links are read as they are written, and long ones stay out of the query", () => {
  const link = { position: START, moves: ["d6", "f4"], ply: 1 };
  assert.deepEqual(readLink(writeLink(link)), { ...readLink("./"), ...link });
  const long = { moves: Array(2000).fill("a1-a4"), record: '[White "A & B #1"]' };
  assert.ok(writeLink(long).startsWith("./#"));
  assert.deepEqual(readLink(writeLink(long)), { ...readLink("./"), ...long });
});

test("a verdict never passes the next capture off as the end", () => {
  const fen = "O**@*O**/@*@*****/******O* b m s 3 0 3 0";
  const text = (dtc, dtw) => verdictOf({ value: "loss", dtc, dtw }, fen).text;
  assert.equal(text(4, 12), "White wins in 12 plies");
  assert.equal(text(4, null), "White wins; capture in 4 plies");
  assert.equal(text(null, null), "White wins with best play");
});

test("statistics are put into words", () => {
  const moving = (mine, theirs, wins) => {
    return { board: [mine, theirs], hands: [0, 0], wins, draws: 100 - wins, losses: 0 };
  };
  const subspaces = [moving(3, 3, 80), moving(4, 3, 10), moving(5, 3, 60), moving(3, 4, 0)];
  assert.deepEqual(stonesNeeded({ subspaces }), [
    "Against 3 stones, you usually win with 3, and with 5.",
    "Against 4 stones, 3 are usually not enough to win.",
  ]);
  assert.deepEqual(stonesNeeded({ subspaces: subspaces.slice(0, 2) }), [
    "Against 3 stones, you usually win only with 3.",
  ]);
  assert.equal(missingText({ subspaces, missing: [] }), "");
  assert.match(missingText({ subspaces, missing: [moving(4, 4)] }), /some later positions with 8/);
  assert.deepEqual([0, 0.001, 0.999, 1].map(percent), ["0%", "<1%", ">99%", "100%"]);
});

test("a store works on where the browser refuses storage", () => {
  const store = new Store(() => assert.fail("blocked"), "");
  assert.equal(store.read("key"), undefined);
  assert.equal(store.write("key", [1]), false);
  assert.deepEqual(store.read("key"), [1]);
});

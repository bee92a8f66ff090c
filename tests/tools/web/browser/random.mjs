/* global document */
// Clicks at random, and checks after each click that the page agrees with the server's probe.

import assert from "node:assert/strict";
import { test } from "node:test";
import { SPOILT } from "../games.mjs";

const CLICKS = Number(process.env.MERELS_CLICKS ?? 80);
const FEN_ORDER = "d5 e5 e4 e3 d3 c3 c4 c5 d6 f6 f4 f2 d2 b2 b4 b6 d7 g7 g4 g1 d1 a1 a4 a7";

/** Park and Miller's generator. */
function generator(seed) {
  return (count) => (seed = (seed * 48271) % 0x7fffffff) % count;
}

function stonesIn(fen) {
  const marks = fen.replaceAll("/", "");
  const colours = FEN_ORDER.split(" ").map((point, i) => [
    point,
    { O: "white", "@": "black" }[marks[i]],
  ]);
  return Object.fromEntries(colours.filter(([, colour]) => colour));
}

/** What the page shows, and what can be clicked. Puzzles are left out, since they take seconds. */
function look() {
  const all = (selector) => [...document.querySelectorAll(selector)];
  const open = document.querySelector("dialog[open]");
  const others = "nav a:not([href*=train]), main a, .panel button, .controls button";
  const controls = all(open ? "dialog button, dialog .choice label" : others).filter(
    ({ textContent }) => !/^(Puzzles|Save the game|Diagram|Copy)/.test(textContent),
  );
  for (const control of all("[data-random]")) delete control.dataset.random;
  controls.forEach((control, i) => (control.dataset.random = i));
  const points = open ? [] : all(".point");
  const useful = (it) => it.matches(".movable") || /can |wins|draws|loses/.test(it.ariaLabel);
  const text = (selector) => document.querySelector(selector)?.textContent;
  return {
    controls: controls.length,
    points: points.map(({ dataset }) => dataset.point),
    useful: points.filter(useful).map(({ dataset }) => dataset.point),
    position: document.querySelector("main").dataset.position,
    mode: text("nav [aria-current]"),
    verdict: text(".verdict"),
    capturing: all(".takeable > g").length > 0,
    listed: all(".ranking b").map(({ textContent }) => textContent),
  };
}

export function randomTests({ user, four, reference, browser, size, isStatic }) {
  const probe = async (fen) => (await fetch(`${reference}api/probe?position=${fen}`)).json();
  const successors = async (fen) => (await probe(fen)).moves.map(({ position }) => position);

  async function assertTapWasLegal(before, after) {
    if (!before.position || after.position === before.position || after.mode === "Train") return;
    const reachable = await successors(before.position);
    if (after.mode === "Play")
      reachable.push(...(await Promise.all(reachable.map(successors))).flat());
    assert.ok(reachable.includes(after.position), `${before.position} to ${after.position}`);
  }

  async function assertPageIsTrue({ position, capturing, mode, verdict, listed }) {
    if (!position) return;
    if (!capturing) assert.deepEqual(await user.stones(), stonesIn(position));
    if (mode !== "Analyse" || verdict === "The game is drawn") return;
    const { value, dtc, dtw, moves } = await probe(position);
    const winner = (value === "win") === position.includes(" w ") ? "White" : "Black";
    const [whiteHand, blackHand] = [5, 7].map((field) => Number(position.split(" ")[field]));
    const byDtc = whiteHand + blackHand > 0 ? " with best play" : `; capture in ${dtc} pl`;
    const wins = `${winner} wins${isStatic ? byDtc : ` in ${dtw} pl`}`;
    const won = dtw === 0 ? `${winner} has won` : wins;
    assert.ok(verdict.startsWith(value === "draw" ? "A draw" : won), `${verdict}: ${position}`);
    assert.deepEqual(listed.sort(), moves.map(({ move }) => move).sort());
  }

  test("random clicks keep to the rules", async () => {
    const seed = Number(process.env.MERELS_SEED ?? size.width + browser.length);
    const random = generator(seed);
    await user.visit(four);
    await user.page.evaluate(() => (Math.random = () => 0.5)); // for the opponent's seed
    await user.load(SPOILT);
    const positions = new Set();
    let before = await user.page.evaluate(look);
    for (let click = 0; click < CLICKS; click++) {
      const kind = random(10);
      const points = kind < 7 && before.useful.length > 0 ? before.useful : before.points;
      const point = kind < 8 && points.length > 0 ? points[random(points.length)] : undefined;
      await user.click(point ?? `[data-random="${random(before.controls)}"]`);
      const after = await user.page.evaluate(look);
      if (point) await assertTapWasLegal(before, after);
      await assertPageIsTrue(after);
      positions.add(after.position);
      before = after;
    }
    assert.ok(positions.size >= 10, `seed ${seed} reached only ${positions.size} positions`);
  });
}

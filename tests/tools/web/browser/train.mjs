// The Train mode.

import assert from "node:assert/strict";
import { test } from "node:test";
import { choosePuzzle } from "../../../../tools/web/site/puzzles.js";
import { SPOILT } from "../games.mjs";

export function trainTests({ user, four, reference, isStatic }) {
  const ask = async (query) => (await fetch(`${reference}api/${query}`)).json();

  async function puzzle(query) {
    if (!isStatic) return ask(`puzzle?${new URLSearchParams(query)}`);
    return choosePuzzle(await (await fetch(`${four}puzzles.json`)).json(), query);
  }

  async function beginWithSeed(seed) {
    const progress = JSON.stringify({ seed });
    const key = `merels/1/${(await ask("game")).rules}/puzzles`;
    await user.page.evaluate((key, value) => localStorage.setItem(key, value), key, progress);
    await user.visit(`${four}?mode=train`);
  }

  test("a puzzle is failed, tried again and solved, and the progress is kept", async () => {
    await beginWithSeed(0);
    await user.click("Find the win");
    const { position, solution } = await puzzle({ kind: "win", difficulty: "3-4", seed: 1 });
    assert.equal(await user.position(), position);
    assert.equal(await user.count(".badge"), 0);
    const wrong = (await ask(`probe?position=${position}`)).moves.at(-1).move;
    await user.play(wrong);
    assert.match(await user.text(".verdict"), new RegExp(`${wrong} (loses|only draws)`));
    const { refutation } = await ask(`why?position=${position}&move=${wrong}`);
    assert.ok((await user.text(".prompt")).includes(`answers ${refutation.moves[0].move}.`));
    await user.click("Try again");
    await user.play(...solution.filter((_, ply) => ply % 2 === 0));
    assert.equal(await user.text(".verdict"), "Solved");
    const { win } = await ask(`why?position=${position}&move=${solution[0]}`);
    assert.equal(await user.text(".why p"), win.reason);
    await user.click("Next");
    const next = await user.position();
    assert.notEqual(next, position);
    await user.visit(`${four}?mode=train`);
    assert.deepEqual([await user.position(), await user.text(".progress dd")], [next, "0 of 1"]);
  });

  test("a puzzle has the chosen difficulty, and a hint", async () => {
    await beginWithSeed(0);
    await user.click("Find the win", "Medium", "Hint");
    const { position, solution } = await puzzle({ kind: "win", difficulty: "5-6", seed: 2 });
    assert.equal(await user.position(), position);
    assert.ok((await user.text(".prompt")).startsWith(`Look at ${solution[0].slice(0, 2)}.`));
    assert.equal(await user.count(".suggestion"), 1);
  });

  test("each mistake of a loaded game is tried again", async () => {
    await user.visit(four);
    await user.load(SPOILT);
    const mistakes = await user.count(".move.mistake");
    await user.click("Train", "Retry its mistakes");
    assert.equal(await user.text(".retries h2"), `Mistake 1 of ${mistakes}`);
    assert.match(await user.text(".prompt"), /a4-f6 turned a win into a loss/);
    await user.play("c3-e5");
    assert.equal(await user.text(".verdict"), "Solved");
    for (let left = mistakes - 1; left > 0; left--) await user.click("Next", "Solution");
    await user.click("Next");
    assert.equal(await user.text(".verdict"), "That was the last mistake");
  });
}

/* global document, innerWidth, scrollTo */
// What must be in view, at any size.

import assert from "node:assert/strict";
import { test } from "node:test";
import { BEFORE_MILL, PLACED, SHUFFLE, SPOILT, WON } from "../games.mjs";

export function layoutTests({ user, four, partial }) {
  const fitsWidth = () =>
    user.page.evaluate(() => document.documentElement.scrollWidth <= innerWidth);

  async function assertEssentialsInView() {
    await user.page.evaluate(() => scrollTo(0, 0));
    for (const part of [".board", ".player.active", ".verdict", ".prompt", ".controls"]) {
      assert.ok(await user.sees(part), `${part} with "${await user.text(".prompt")}"`);
    }
    assert.ok(await user.sees(".controls > :last-child"));
    assert.ok(await fitsWidth());
  }

  test("the board, turn, prompt, verdict and buttons are in view, also at a mill", async () => {
    await user.visit(`${four}?position=${BEFORE_MILL}`);
    await user.click("g4", "g7", "d6");
    await assertEssentialsInView();
    await user.load(SPOILT.replace("One", "with a very long name".repeat(5)));
    for (const name of ["Next mistake", ".game .corner button", "Analyse", "Set up", "Play"]) {
      await user.click(name);
      await assertEssentialsInView();
    }
    await user.click("Database");
    assert.ok(await fitsWidth());
  });

  test("a verdict with a distance to a capture leaves room for a long prompt", async () => {
    await user.visit(`${partial}?position=${WON}&moves=a4-f6`);
    assert.match(await user.text(".verdict"), /capture in/);
    await assertEssentialsInView();
    assert.ok(await user.page.$eval(".status", (it) => it.scrollHeight <= it.clientHeight));
  });

  test("the error of a bad text is in view beside it", async () => {
    await user.visit(four);
    await user.load("nonsense");
    assert.equal(await user.text("dialog .error"), "The text holds no game and no position.");
    assert.ok((await user.sees("dialog .error")) && (await user.sees("dialog textarea")));
  });

  test("the list follows the current move of a long game", async () => {
    await user.visit(`${four}?moves=${[PLACED, ...Array(40).fill(SHUFFLE)].flat().join("_")}`);
    await user.page.$eval(".moves", (list) => list.scrollIntoView({ block: "center" }));
    for (const key of ["ArrowLeft", "Home", "ArrowRight", "End"]) {
      await user.press(key);
      if (key !== "Home") assert.ok(await user.sees("[aria-current=step]"), key);
    }
  });
}

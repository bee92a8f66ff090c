/* global axe, document */
// Use by keyboard and screen reader, and axe's checks in light and dark.

import assert from "node:assert/strict";
import { test } from "node:test";
import { BEFORE_MILL, SPOILT } from "../games.mjs";
import { require } from "./launch.mjs";

export function accessTests({ user, four, browser, whiteWinsIn }) {
  const focused = () => user.page.evaluate(() => document.activeElement.ariaLabel);

  test("a move is made with the keyboard alone, and is announced", async () => {
    await user.visit(`${four}?position=${BEFORE_MILL}`);
    for (let tabs = 0; !(await focused())?.startsWith("a7"); tabs++) {
      assert.ok(tabs < 10, "Tab does not reach the board");
      await user.press("Tab");
    }
    await user.press("ArrowRight", "ArrowRight", "ArrowDown", "Enter", "ArrowUp");
    assert.match(await focused(), /^g7, empty, can move here, (wins|draws)/);
    await user.press(" ");
    assert.match(await user.text("[role=status]"), /Take a marked stone/);
    await user.press("d", "2");
    assert.match(await user.text("[role=status]"), /White closed a mill: g4 to g7, taking d2\./);
    assert.match(await focused(), /^g7, white/);
  });

  test("a game is analysed with keys alone", async () => {
    await user.visit(four);
    await user.load(SPOILT);
    const current = () => user.text("[aria-current=step] .name");
    await user.press("m");
    assert.equal(await current(), "a4-f6");
    await user.press("ArrowLeft", "l", "End");
    assert.equal(await user.text(".verdict"), "White has won");
    await user.press("Escape", "ArrowRight", "ArrowDown");
    assert.equal(await user.text(".verdict"), whiteWinsIn("2 plies"));
    await user.press("ArrowUp", "v");
    assert.deepEqual([await current(), await user.text(".verdict")], ["a4-f6", "Black's turn"]);
  });

  test("a dialog takes the keyboard, and Escape gives it back", async () => {
    await user.visit(four);
    await user.press("o", "d", "6");
    assert.equal(await user.page.$eval("dialog textarea", ({ value }) => value), "d6");
    await user.press("Escape", "a", "1");
    assert.deepEqual([await user.count("dialog[open]"), await user.moves()], [0, ["a1"]]);
  });

  // Puppeteer cannot switch Firefox's colour scheme.
  for (const scheme of browser === "chromium" ? ["dark", "light"] : []) {
    test(`axe finds nothing in any mode, in ${scheme}`, async () => {
      await user.page.emulateMediaFeatures([{ name: "prefers-color-scheme", value: scheme }]);
      await user.visit(four);
      await user.page.evaluate(`${require("axe-core").source}; 0`);
      await user.load(SPOILT.replace("2. f6-g7", "{A remark} (1... e3-e4) 2. f6-f6"));
      for (const clicks of [
        ["Next mistake"],
        ["Share"],
        ["Close", "Set up"],
        ["Cancel", ".game .corner button"],
        ["Puzzles"],
        ["Play", "d6"],
        ["New game"],
        ["Close", "Database"],
        ["Help"],
      ]) {
        await user.click(...clicks);
        const violations = await user.page.evaluate(async () => {
          const { violations } = await axe.run({ resultTypes: ["violations"], preload: false });
          return violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`);
        });
        assert.deepEqual(violations, [], `after ${clicks}`);
      }
    });
  }
}

/* global Element, document, getComputedStyle */
// The Analyse mode: moves, variations, mistakes, and setting up.

import assert from "node:assert/strict";
import { test } from "node:test";
import { BEFORE_MILL, PLACED, SHUFFLE, SPOILT, WON } from "../games.mjs";

const GAME = ["a4-f6", "e3-d2", "f6-g7", "d2-e3"];

export function analyseTests({ user, four, diagonal, browser, isStatic, whiteWinsIn }) {
  test("stones are placed, taken, slid and flown, by taps and by dragging", async () => {
    await user.visit(four);
    assert.equal(await user.count(".badge"), 24);
    await user.play("a7", "d6", "d7", "f4", "g7xf4");
    assert.deepEqual([await user.count(".mill"), await user.count("[data-taken=f4]")], [1, 1]);
    await user.play("b2", "a1", "d2", "a1-d1");
    await user.click("Flip the board");
    assert.ok((await user.place("a1"))[0] > (await user.place("g1"))[0]);
    await user.drag("b2", "g4");
    await user.drag("d1", "e5");
    await user.addressEnds("?moves=a7_d6_d7_f4_g7xf4_b2_a1_d2_a1-d1_b2-g4");
  });

  // The browsers run with reduced motion, and Puppeteer can change that only in Chromium.
  if (browser === "chromium") {
    test("a tapped move is animated, and a dragged one is not", async (t) => {
      await user.page.emulateMediaFeatures([
        { name: "prefers-reduced-motion", value: "no-preference" },
      ]);
      t.after(() => user.page.emulateMediaFeatures([]));
      await user.visit(`${four}?position=${WON}`);
      await user.page.evaluate(() => {
        const { animate } = Element.prototype;
        Element.prototype.animate = function (...motion) {
          document.title += ` ${this.dataset.stone}`;
          return animate.apply(this, motion);
        };
        document.title = "Animated:";
      });
      await user.play("a4-c5");
      // Otherwise a finger on the stone would scroll the page.
      const action = await user.page.$eval(".movable", (it) => getComputedStyle(it).touchAction);
      assert.equal(action, "none");
      await user.drag("f4", "g1");
      assert.deepEqual(await user.moves(), ["a4-c5", "f4-g1"]);
      assert.equal(await user.page.title(), "Animated: c5");
    });
  }

  test("a better move at a mistake is a variation, and the game is one step away", async () => {
    await user.visit(four);
    await user.load(SPOILT);
    await user.click("Next mistake");
    assert.match(await user.text(".prompt"), /1\. a4-f6 turned a win into a loss/);
    await user.click("Step back");
    await user.play("a4-c5");
    assert.equal(await user.text(".verdict"), whiteWinsIn("2 plies"));
    assert.deepEqual(await user.moves(), GAME.toSpliced(1, 0, "a4-c5"));
    assert.equal(await user.text(".game h2"), "Player One – Player Two");
    await user.click("Back to game", "Last position");
    assert.match(await user.text("[aria-current=step]"), /d2-e3/);
  });

  test("all the moves that avoid a mistake are named, and can be tried", async () => {
    await user.visit(`${four}?position=${WON}&moves=a4-f6`);
    assert.equal(await user.text(".holding p"), "12 moves would have won:");
    const moves = await user.texts(".holding button");
    assert.equal(new Set(moves).size, 12);
    await user.click(".holding button:last-child");
    assert.deepEqual(await user.texts(".variation .name"), [moves[11]]);
    assert.match(await user.text(".verdict"), /White wins/);
  });

  test("the best line is followed, promoted and deleted", async () => {
    await user.visit(`${four}?position=${WON}&moves=a4-f6&ply=0`);
    await user.click("Best line", "Last position");
    assert.equal(await user.text(".verdict"), "White has won");
    await user.click("Promote");
    assert.deepEqual(await user.texts(".variation .name"), ["a4-f6"]);
    await user.click(".variation .move", "Delete from here");
    assert.equal(await user.count(".variation"), 0);
    assert.equal((await user.moves()).length, 3);
  });

  test("a repetition draws, and says so", async () => {
    await user.visit(`${four}?moves=${[...PLACED, ...SHUFFLE].join("_")}`);
    await user.play(...SHUFFLE);
    assert.equal(await user.text(".verdict"), "The game is drawn");
    await user.play(SHUFFLE[0]);
    assert.equal((await user.moves()).length, 16);
    await user.visit(`${four}?moves=${[PLACED, ...Array(30).fill(SHUFFLE)].flat().join("_")}`);
    assert.equal(await user.text(".prompt"), "The same position has come three times.");
  });

  test("a tap on a point that cannot be taken leaves the capture to be made", async () => {
    await user.visit(`${four}?position=${BEFORE_MILL}`);
    await user.click("g4", "g7", "d6", "a1", "g7");
    assert.match(await user.text(".prompt"), /g7 cannot be taken; take a marked stone/);
    assert.equal(await user.count(".takeable > g"), 1);
    await user.click("d2");
    assert.deepEqual(await user.moves(), ["g4-g7xd2"]);
  });

  test("the arrow keys step after Show values is ticked", async () => {
    await user.visit(`${four}?moves=a7_d6_d7`);
    await user.click("Show values");
    assert.equal(await user.count(".badge, .ranking li, .chart"), 0);
    await user.click("Show values");
    await user.press("ArrowLeft");
    assert.deepEqual(await user.stones(), { a7: "white", d6: "black" });
  });

  test("a position is set up, and what is wrong with it shows at once", async () => {
    await user.visit(four);
    await user.click("Set up", "Clear the board", "a4", "d5", "c3", "Black", "d6", "f4");
    assert.match(await user.text(".prompt"), /Black has only 2 stones/);
    await user.click("Done", "e3", "g1", "g1");
    assert.equal(await user.text(".verdict"), "Set up a position");
    await user.click("Done");
    assert.equal(await user.text(".verdict"), whiteWinsIn("3 plies"));
  });

  test("diagonals are drawn, and a double mill takes two stones without any table", async () => {
    await user.visit(`${diagonal}?position=w:wa7,d7,g4,g1,f6:bb2,d2,c4,e3,d5:20`);
    const lines = await user.page.$eval(".lines", (path) => path.getAttribute("d"));
    assert.equal(lines.match(/M/g).length, 40);
    assert.equal(await user.text(".verdict"), "Not in this database");
    assert.match(await user.text(".values"), isStatic ? /5 stones against 5/ : /merels solve/);
    await user.play("f6-g7xc4xb2");
    assert.deepEqual([await user.moves(), await user.count(".mill")], [["f6-g7xb2xc4"], 2]);
  });

  test("an order that rests on dtc says so", async () => {
    await user.visit(`${diagonal}?position=w:wa4,d5,c3:bd6,f4,e3:20`);
    assert.match(await user.text(".values"), /not always the quickest/);
    await user.visit(`${four}?position=${WON}`);
    assert.equal(/not always/.test(await user.text(".values")), isStatic);
  });
}

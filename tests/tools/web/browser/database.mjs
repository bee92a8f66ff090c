// The Database mode.

import assert from "node:assert/strict";
import { test } from "node:test";

export function databaseTests({ user, four, partial, isStatic, whiteWinsIn }) {
  test("a partial database says what it lacks", async () => {
    await user.visit(`${partial}?mode=database`);
    assert.equal(await user.text(".summary h2"), "This database holds only part of the game");
    assert.match(await user.text(".missing"), /whole opening.*every later position with 9 or more/);
    assert.equal(await user.count("td[title]"), 6);
  });

  test("the longest win opens with its line", async () => {
    await user.visit(`${four}?mode=database`, { wait: false });
    await user.shows(".summary h2", "the game is a draw");
    assert.equal(await user.count(".missing"), 0);
    const [moves, plies] = isStatic ? [13, 25] : [17, 33]; // by dtc, and by dtw
    assert.equal(await user.text(".longest b"), `${moves} moves (${plies} plies)`);
    const link = await user.page.$eval(".longest a", ({ href }) => href);
    for (const open of [() => user.click(".longest a"), () => user.visit(link)]) {
      await open();
      assert.equal(await user.text(".verdict"), whiteWinsIn(`${plies} plies`));
      assert.equal((await user.moves()).length, plies);
      await user.click("Step forward");
      assert.equal(await user.text(".verdict"), whiteWinsIn(`${plies - 1} plies`));
    }
  });
}

// The Play mode.

import assert from "node:assert/strict";
import { test } from "node:test";
import { BEFORE_BLOCKADE, NEAR_LIMIT, PLACED, SHUFFLE, WON } from "../games.mjs";

export function playTests({ user, proxy, four, partial, reference }) {
  test("values are hidden, a hint is given, and taking back undoes both moves", async () => {
    await user.visit(`${four}?mode=play`);
    await user.play("d6");
    assert.equal((await user.moves()).length, 2);
    assert.equal(await user.count(".badge, .ranking, .chart, .suggestion"), 0);
    await user.click("Hint");
    assert.match(await user.text(".verdict"), /Hint: [a-g]\d draws/);
    await user.click("Take back");
    assert.deepEqual([await user.text(".verdict"), await user.stones()], ["Your turn", {}]);
    await user.play("a1");
    assert.equal((await user.stones()).a1, "white");
  });

  test("a second click never plays the opponent's move", async () => {
    await user.visit(`${four}?mode=play`);
    const release = proxy.hold("opponent");
    await user.clickOnly("d6", "a1", "g7");
    assert.equal(await user.text(".verdict"), "Your opponent is thinking…");
    assert.deepEqual(await user.stones(), { d6: "white" });
    release();
    await user.settled();
    assert.deepEqual([(await user.moves()).length, await user.text(".verdict")], [2, "Your turn"]);
  });

  test("level 10 wins a won game, and one tap reviews it", async () => {
    await user.visit(`${four}?position=${WON}`);
    await user.click("Play from here", "Black", "10", "Start the game");
    await user.play("f4-g1");
    assert.equal(await user.text(".verdict"), "White has won");
    assert.equal(await user.text(".prompt"), "Black has fewer than three stones.");
    await user.click("Review");
    assert.equal(await user.text(".game h2"), "Merels, level 10 – You");
    assert.equal(await user.text(".result"), "1-0");
  });

  test("a blockade and a resignation end the game", async () => {
    await user.visit(`${four}?position=${BEFORE_BLOCKADE}`);
    await user.click("Play from here", "Start the game");
    await user.play("b4-a4");
    assert.equal(await user.text(".verdict"), "You have won");
    assert.equal(await user.text(".prompt"), "Black is blocked and cannot move.");
    await user.click("New game", "Start the game", "Resign", "d6");
    assert.deepEqual([await user.text(".prompt"), await user.stones()], ["White resigned.", {}]);
  });

  test("the no-progress limit and a repetition draw the game", async () => {
    await user.visit(`${four}?position=${NEAR_LIMIT}`);
    await user.click("Play from here", "Start the game");
    await user.play("a7-a4");
    assert.equal(await user.text(".verdict"), "The game is drawn");
    assert.equal(await user.text(".prompt"), "The limit on moves without a capture is reached.");

    // The opponent is made to shuffle too.
    await user.visit(`${four}?moves=${PLACED.join("_")}`);
    await user.click("Play from here", "Start the game");
    proxy.replace("opponent", async (query) => {
      const { moves } = await (await fetch(`${reference}api/moves?${query}`)).json();
      return moves.find(({ move }) => SHUFFLE.includes(move));
    });
    await user.play(SHUFFLE[0], SHUFFLE[2], SHUFFLE[0], SHUFFLE[2]);
    assert.equal(await user.text(".prompt"), "The same position has come three times.");
    await user.click("Review");
    assert.equal(await user.text(".result"), "½-½");
  });

  test("without the opening's tables the lower levels play, and level 10 says why not", async () => {
    await user.visit(`${partial}?mode=play`);
    await user.play("d6");
    assert.equal((await user.moves()).length, 2);
    await user.click("New game", "10", "Start the game", "d6");
    assert.equal(await user.text(".prompt"), "This database does not cover the position.");
  });
}

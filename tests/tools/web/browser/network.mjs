/* global document, location */
// Replies that are slow or fail.

import assert from "node:assert/strict";
import { test } from "node:test";
import { WON } from "../games.mjs";

export function networkTests({ user, proxy, four, whiteWinsIn }) {
  test("while values fail, moves can be made, and the values return by themselves", async () => {
    const mend = proxy.fail("probe");
    await user.visit(`${four}?position=${WON}`);
    await user.shows(".failure", "The server does not answer.Retry");
    await user.play("a4-c5");
    assert.deepEqual(await user.moves(), ["a4-c5"]);
    mend();
    await user.shows(".verdict", whiteWinsIn("2 plies"));
    await user.until(() => !document.querySelector(".failure"));
  });

  test("a game goes on once the opponent answers again", async () => {
    await user.visit(`${four}?mode=play`);
    const mend = proxy.fail("opponent", 500);
    await user.clickOnly("d6");
    await user.shows(".failure", "The disk is asleep.");
    mend();
    await user.page.evaluate(() => document.querySelector(".failure button")?.click());
    await user.shows(".verdict", "Your turn");
    assert.equal((await user.moves()).length, 2);
  });

  test("a link outlasts a server that is down at first", async () => {
    const mends = [proxy.fail("game"), proxy.fail("read", 503)];
    await user.visit(`${four}?moves=a7_d6`);
    await user.shows(".failure", "does not answer");
    mends[0]();
    await user.shows(".failure", "asleep");
    mends[1]();
    await user.shows(".moves", "d6");
  });

  test("a move shows before its values come, and waiting shows", async () => {
    await user.visit(`${four}?position=${WON}`);
    const releases = [proxy.hold("probe"), proxy.hold("moves")];
    await user.clickOnly("a4", "c5");
    assert.equal((await user.stones()).c5, "white");
    assert.equal(await user.count("body[data-busy=true]"), 1);
    assert.equal(await user.count(".badge, .ranking li"), 0);
    await user.clickOnly("f4", "g1"); // These taps are kept until the legal moves have come.
    for (const release of releases) release();
    await user.settled();
    assert.deepEqual(await user.moves(), ["a4-c5", "f4-g1"]);
    assert.equal(await user.text(".verdict"), whiteWinsIn("1 ply"));
  });

  test("a slow load that is given up changes nothing, and all comes from one site", async () => {
    await user.visit(`${four}?moves=d6`);
    const release = proxy.hold("read");
    await user.click("Open");
    await user.fill("dialog textarea", "1. a1 a4");
    await user.clickOnly("Load", "Close");
    release();
    await user.settled();
    assert.deepEqual(await user.moves(), ["d6"]);
    const elsewhere = await user.page.evaluate(() =>
      performance
        .getEntriesByType("resource")
        .map(({ name }) => name)
        .filter((name) => !name.startsWith(location.origin + location.pathname)),
    );
    assert.deepEqual(elsewhere, []);
  });
}

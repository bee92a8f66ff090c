/* global document */
// Other boards, and captures that may be declined.

import assert from "node:assert/strict";
import { test } from "node:test";

export function boardTests({ user, three, may }) {
  const focused = () => user.page.evaluate(() => document.activeElement.dataset.point);

  test("a small board fills the picture, and its centre is a point like any other", async () => {
    await user.visit(three);
    assert.equal(await user.page.title(), "Merels: three-mens, solved");
    assert.equal(await user.count(".point"), 9);
    const [[left], [right]] = [await user.place("c4"), await user.place("e4")];
    assert.ok(right - left > (await user.page.$eval(".board", (it) => it.clientWidth)) / 2);
    await user.play("d4", "d5", "c5", "e3", "c3", "e5", "d4-c4xd5");
    assert.equal(await user.text(".verdict"), "White has won");
    await user.press("ArrowLeft");
    await user.drag("d4", "d3");
    assert.equal((await user.moves()).at(-1), "d4-d3");
    await user.page.focus("[data-point=c4]");
    await user.press("ArrowRight");
    assert.equal(await focused(), "d4");
  });

  test("a position is set up on the board's own points", async () => {
    await user.visit(three);
    await user.click("Set up", "Clear the board", "d4", "c5", "c3", "Black", "d5", "e3", "e5");
    await user.press("a", "7");
    await user.click("Done");
    assert.ok((await user.position()).startsWith("@@*@*O*O/********/********/O w"));
    assert.equal((await user.stones()).d4, "white");
  });

  test("a capture is declined with a button or a key, and a link keeps that", async () => {
    await user.visit(`${may}?moves=b6_c5_d6_d5`);
    await user.click("f6");
    assert.match(await user.text(".prompt"), /Take a marked stone, or none/);
    assert.ok(await user.sees("[title^='Take no stone']"));
    await user.click("[title^='Take no stone']");
    await user.press("e", "5", "-");
    const moves = ["b6", "c5", "d6", "d5", "f6x-", "e5x-"];
    assert.deepEqual(await user.moves(), moves);
    await user.addressEnds(moves.join("_"));
    await user.visit(user.page.url());
    assert.deepEqual([await user.moves(), await user.count(".board [data-stone]")], [moves, 6]);
    await user.click("Share");
    const record = await user.page.$eval("#share-record", (field) => field.value);
    await user.click("Close", "New");
    await user.paste(record);
    assert.deepEqual(await user.moves(), moves);
  });

  test("a link may stop before a capture, which can then be declined", async () => {
    await user.visit(`${may}?moves=b6_c5_d6_d5_f6`);
    assert.equal((await user.moves()).at(-1), "f6");
    await user.press("-");
    assert.equal((await user.moves()).at(-1), "f6x-");
  });

  test("each board keeps its own game", async () => {
    await user.visit(`${three}?mode=play`);
    await user.play("d4");
    const moves = await user.moves();
    await user.visit(`${may}?mode=play`);
    assert.deepEqual(await user.moves(), []);
    await user.play("b6");
    await user.visit(`${three}?mode=play`);
    assert.deepEqual([moves.length, await user.moves()], [2, moves]);
  });
}

// Explanations, opening trees, and the first solve.

import assert from "node:assert/strict";
import { test } from "node:test";
import { SPOILT } from "../games.mjs";
import { serveDatabase, temporaryFolder } from "../server.mjs";

export function studyTests({ user, four, isStatic }) {
  test("a mistake has its reason, and its refutation can be stepped through", async () => {
    await user.visit(four);
    await user.load(SPOILT);
    await user.click("Next mistake");
    assert.match(await user.text(".why"), /Black.*(threats|mill).*was missed: .*White.* threats/s);
    await user.click("Show the win");
    await user.press("End");
    assert.equal(await user.text(".verdict"), "White has won");
    await user.click("Back to game", "Next mistake", "Show why");
    await user.press("End");
    assert.equal(await user.text(".verdict"), "Black has won");
  });

  test("an opening tree opens as a game, and one that is too large is refused", async () => {
    await user.visit(`${four}?moves=d6`);
    await user.click("Opening tree", "Both");
    await user.page.select("dialog select", "6");
    await user.click("Make the tree");
    assert.match(await user.text("dialog .error"), /too large to read/);
    await user.page.select("dialog select", "3");
    await user.click("Black", "Make the tree");
    assert.match(await user.text(".game"), /A repertoire for Black after 1\. d6/);
    assert.ok((await user.count(".variation")) > 5);
  });

  test(
    "the page offers the first solve, and then shows the values",
    { skip: isStatic },
    async () => {
      const { url } = await serveDatabase(temporaryFolder(), "--stones", "3");
      await user.visit(`${url}?moves=d6`);
      await user.shows(".banner", "not solved yet");
      await user.click("Solve it now");
      await user.shows(".verdict", "White wins");
      assert.equal(await user.count(".banner"), 0);
    },
  );
}

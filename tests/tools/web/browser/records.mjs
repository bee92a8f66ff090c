/* global DataTransfer, DragEvent, HTMLAnchorElement, createImageBitmap, document, window */
// Games that come into the page and leave it: texts, files, links, and the browser's history.

import assert from "node:assert/strict";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { SPOILT, TWO_PLIES, WON, WON_ELSEWHERE } from "../games.mjs";

export function recordTests({ user, four, partial, whiteWinsIn }) {
  test("the picker of a file's games always agrees with the board", async () => {
    await user.visit(four);
    await user.load(`${SPOILT}\n\n[White "Other"]\n1. d6 f4 *`);
    await user.fill(".game select", "2");
    assert.deepEqual(await user.moves(), ["d6", "f4"]);
    await user.click("New");
    assert.deepEqual([await user.count(".game select"), await user.moves()], [0, []]);
    await user.travel(-1);
    assert.equal(await user.page.$eval(".game select", ({ value }) => value), "2");
    assert.equal(await user.text(".game h2"), "Other – Black");
  });

  test("a game with an illegal move is shown whole, with that move marked", async () => {
    await user.visit(four);
    await user.load("1. a1 d6 2. d6 f4 3. b2 1-0");
    assert.deepEqual(await user.moves(), ["a1", "d6", "d6", "f4", "b2"]);
    assert.deepEqual(await user.texts(".illegal"), ["2. d6illegal"]);
    assert.equal(await user.text(".prompt"), "2. d6 is illegal: d6 is occupied.");
  });

  test("a PlayOK game with a double capture asks for the tournament rules in words", async () => {
    await user.visit(partial);
    await user.load("1. 1 4 2. 2 5 3. 15 16 4. 24 18 5. 3x4x5");
    assert.match(await user.text(".prompt"), /it needs the tournament rules/);
    await user.page.evaluate(() => window.scrollTo(0, 0));
    assert.ok(await user.sees(".prompt"));
    assert.equal(await user.count(".chart"), 0); // This database lacks the opening.
    assert.match(await user.text(".notes"), /tournament rules, in which a double mill takes two/);
    assert.doesNotMatch(await user.text(".notes"), /--|merels/);
  });

  test("a position or a game in any program's format is pasted anywhere on the page", async () => {
    await user.visit(partial); // Ludii's game has nine stones.
    for (const text of [WON, ...WON_ELSEWHERE]) {
      await user.paste("start");
      await user.paste(`${text}\n`);
      assert.ok((await user.position()).startsWith(WON), text);
    }
    for (const text of Object.values(TWO_PLIES)) {
      await user.paste("start");
      await user.paste(text);
      assert.deepEqual(await user.moves(), ["a1", "a7"], text);
    }
  });

  test("an ambiguous list of numbers is read once its format is chosen", async () => {
    await user.visit(four);
    await user.load("4, 13, 19");
    assert.match(await user.text(".error"), /ambiguous/);
    await user.fill("dialog select", "openspiel");
    await user.click("Load");
    assert.deepEqual(await user.moves(), ["d6", "f4", "d2"]);
  });

  test("a link in the first release's form opens at its ply", async () => {
    await user.visit(`${four}?position=start&moves=a7_d6_d7&ply=2`);
    assert.deepEqual(await user.stones(), { a7: "white", d6: "black" });
    assert.deepEqual(await user.moves(), ["a7", "d6", "d7"]);
  });

  test("a link with an illegal move shows the game up to it, and is kept", async () => {
    await user.visit(`${four}?moves=a1_d6_d6_f4`);
    assert.deepEqual(await user.stones(), { a1: "white", d6: "black" });
    assert.match(await user.text(".prompt"), /d6 is occupied/);
    await user.addressEnds("?moves=a1_d6_d6_f4");
  });

  test("a link that cannot be read gives its reason, and the board still works", async () => {
    await user.visit(`${four}?position=nonsense`);
    assert.match(await user.text(".error"), /link cannot be read.*not a position/);
    await user.reload();
    assert.match(await user.text(".error"), /not a position/);
    await user.click("Close", "d6");
    await user.addressEnds("?moves=d6");
  });

  test("a reload keeps everything, and Back undoes loads and changes of mode", async () => {
    await user.visit(`${four}?moves=d6`);
    await user.load(SPOILT);
    await user.play("a4-c5");
    await user.click("Play", "Colour, level", "Black", "7", "Start the game");
    const stones = await user.stones();
    await user.reload();
    assert.deepEqual(await user.texts(".player b"), ["Level 7", "You"]);
    assert.deepEqual(await user.stones(), stones);
    await user.travel(-2);
    await user.reload();
    assert.deepEqual(await user.texts(".player b"), ["Player One", "Player Two"]);
    assert.deepEqual(await user.texts(".variation [aria-current] .name"), ["a4-c5"]);
    await user.travel(-1);
    assert.deepEqual(await user.moves(), ["d6"]);
    await user.travel(1);
    assert.equal((await user.moves()).length, 5);
  });

  test("names and comments stay text", async () => {
    await user.visit(four);
    await user.load('[White "<img src=x>"]\n1. d6 {<b>bold</b>} *');
    assert.equal(await user.text(".game h2"), "<img src=x> – Black");
    assert.equal(await user.text(".comment"), "<b>bold</b>");
    assert.equal(await user.count("main img, .comment b"), 0);
  });

  test("a file is opened in its own encoding, and a dropped one too", async (t) => {
    const folder = mkdtempSync(join(tmpdir(), "merels-web-"));
    t.after(() => rmSync(folder, { recursive: true }));
    writeFileSync(join(folder, "game.txt"), '\ufeff[White "Müller"]\r\n1. d6 *', "utf16le");
    await user.visit(four);
    await user.click("Open");
    await (await user.page.$("[type=file]")).uploadFile(join(folder, "game.txt"));
    await user.shows(".game h2", "Müller");
    const drop = (text) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([text], "dropped.txt"));
      document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
    };
    await user.page.evaluate(drop, WON);
    await user.shows(".verdict", whiteWinsIn("3 plies"));
    await user.page.evaluate(drop, "d6 ".repeat(400_000));
    await user.shows(".error", "at most 1 MiB");
  });

  test("a game is saved, drawn, and shared by a link with its comments", async () => {
    await user.visit(four);
    await user.load(SPOILT);
    await user.play("a4-c5");
    await user.fill("[aria-label=Comment]", "The quick way");
    // The files are caught on their way to the disk.
    await user.page.evaluate(() => {
      const make = URL.createObjectURL;
      const blobs = {};
      window.saved = {};
      URL.createObjectURL = (blob) => {
        const address = make(blob);
        blobs[address] = blob;
        return address;
      };
      HTMLAnchorElement.prototype.click = function () {
        window.saved[this.download] = blobs[this.href];
      };
    });
    await user.click("Share", "Save the game", "Diagram as SVG", "Diagram as PNG");
    await user.until(() => window.saved["diagram.png"]);
    const [record, svg, width] = await user.page.evaluate(async () => [
      await window.saved["Player One - Player Two.pgn"].text(),
      await window.saved["diagram.svg"].text(),
      (await createImageBitmap(window.saved["diagram.png"])).width,
    ]);
    assert.match(record, /1\. a4-f6 \(1\. a4-c5 {The quick way}\) 1\.\.\. e3-d2 .* 0-1\n$/);
    assert.match(record, /^\[MerelsRules "[a-z-]+ --stones 4"\]$/m);
    assert.deepEqual([svg.match(/data-stone/g).length, width], [6, 1000]);
    await user.visit(await user.page.$eval("#share-link", ({ value }) => value));
    assert.equal(await user.text(".variation"), "1. a4-c5The quick way");
  });
}

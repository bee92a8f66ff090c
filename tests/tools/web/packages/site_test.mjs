/* global caches, document */
// What only the static site has: its size, its pieces, and play without a network.
// browser_test.mjs runs the board's own tests on it.

import assert from "node:assert/strict";
import { after, afterEach, before, beforeEach, describe, test } from "node:test";
import { PHONE, launch } from "../browser/launch.mjs";
import { User } from "../browser/user.mjs";
import { WON } from "../games.mjs";
import { serve } from "../server.mjs";
import { hostSite, makePackage } from "../site.mjs";

const host = await hostSite((await serve("--stones", "4")).folder);
const untouched = host.tamper;
const isPiece = (path) => /\/\d+\.bin$/.test(path);
const won = `${host.url}?position=${WON}`;

test("what is no database gives a message, and no site", () => {
  assert.throws(() => makePackage("site", "absent"), /There is no database at absent/);
  assert.throws(() => makePackage("site", import.meta.filename), /not a compact Merels database/);
});

for (const name of process.env.MERELS_BROWSERS?.split(",") ?? ["chromium", "firefox"]) {
  describe(name, () => {
    let browser, context;
    const user = new User();
    before(async () => (browser = await launch(name)));
    after(() => browser?.close());
    beforeEach(async () => {
      Object.assign(host, { served: [], tamper: untouched, down: false });
      context = await browser.createBrowserContext();
      user.attach(await context.newPage());
      await user.page.setViewport(PHONE);
    });
    afterEach(() => context.close());

    test("the first board takes under 500 KB, and a piece is fetched only once", async () => {
      // Everything that comes after the first board waits for the service worker.
      let release;
      const held = new Promise((resolve) => (release = resolve));
      host.tamper = async (path, bytes) => (path.includes("service") && (await held), bytes);
      await user.visit(host.url);
      assert.equal(await user.count(".badge"), 24);
      assert.ok(host.bytesServed < 500_000, `${host.bytesServed}`);
      release();

      await user.visit(won);
      const fetched = host.served.filter(({ path }) => isPiece(path)).length;
      const kept = async (count) => {
        const pieces = (await caches.keys()).find((it) => it.includes("pieces"));
        return (await (await caches.open(pieces)).keys()).length === count;
      };
      await user.until(kept, fetched);
      host.served = [];
      await user.reload();
      assert.equal(await user.text(".verdict"), "White wins; capture in 3 plies");
      assert.ok(!host.served.some(({ path }) => isPiece(path)));
    });

    const flipped = (bytes) => bytes.map((byte, i) => (i === bytes.length >> 1 ? byte ^ 1 : byte));
    for (const [fault, spoil, message] of [
      ["missing", () => undefined, "The site lacks db-"],
      ["changed", flipped, ".bin is damaged"],
      ["cut short", (bytes) => bytes.subarray(0, -9), ".bin is damaged"],
      ["a page of HTML", () => Buffer.from("<!doctype html>"), ".bin is damaged"],
    ]) {
      test(`a piece that is ${fault} gives a message and no value, until it is mended`, async () => {
        const spoilt = (path) => isPiece(path) && !path.endsWith("/0.bin");
        host.tamper = async (path, bytes) => (spoilt(path) ? spoil(bytes) : bytes);
        await user.visit(`${host.url}?position=w:wa7,d7,g4,c3:bb6,d6,f6,d2:20`);
        await user.shows(".failure", message);
        assert.equal(await user.count(".badge, .ranking li"), 0);
        host.tamper = untouched;
        await user.page.evaluate(() => document.querySelector(".failure button")?.click());
        await user.shows(".ranking li");
      });
    }

    test("once all is stored, every mode works without the host", async () => {
      await user.visit(`${host.url}?mode=database`);
      await user.shows(".offline button", "Store it all");
      host.tamper = async (path, bytes) => (path.endsWith("/2.bin") ? undefined : bytes);
      await user.click(".offline button");
      await user.shows(".offline [role=alert]", "2.bin");
      await user.shows(".offline button", "Store it all");
      host.tamper = untouched;
      await user.click(".offline button");
      await user.shows(".offline", "Everything is stored");

      host.down = true;
      await user.visit(won);
      assert.equal(await user.text(".verdict"), "White wins; capture in 3 plies");
      await user.click("Train");
      await user.shows(".prompt", "Only one move");
      await user.click("Play", "d6");
      await user.shows(".verdict", "Your turn");
      await user.click("Database");
      await user.shows(".summary h2", "the game is a draw");
      assert.equal(await user.count(".failure"), 0);

      await user.shows(".offline button", "Remove");
      await user.click(".offline button");
      await user.shows(".offline button", "Store it all");
      await user.visit(won);
      await user.shows(".failure", "not stored on your device");
    });

    test("it can be installed", { skip: name !== "chromium" }, async () => {
      const page = await browser.newPage(); // A private window would be refused.
      await page.goto(host.url);
      const session = await page.createCDPSession();
      const { installabilityErrors } = await session.send("Page.getInstallabilityErrors");
      assert.deepEqual(installabilityErrors, []);
      await page.close();
    });
  });
}

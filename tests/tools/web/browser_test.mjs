// Runs the tests of browser/ in Chromium and Firefox, each at the sizes of a desktop and a phone.
//
// MERELS_BROWSERS=chromium chooses a browser, and --test-name-pattern chooses tests.
// MERELS_SUITES=all runs every test in both browsers and at both sizes.
// MERELS_STATIC=1 runs them on the static site instead of `merels serve`.

import assert from "node:assert/strict";
import { after, afterEach, before, beforeEach, describe } from "node:test";
import { accessTests } from "./browser/access.mjs";
import { analyseTests } from "./browser/analyse.mjs";
import { boardTests } from "./browser/boards.mjs";
import { databaseTests } from "./browser/database.mjs";
import { DESKTOP, PHONE, launch } from "./browser/launch.mjs";
import { layoutTests } from "./browser/layout.mjs";
import { networkTests } from "./browser/network.mjs";
import { playTests } from "./browser/play.mjs";
import { Proxy } from "./browser/proxy.mjs";
import { randomTests } from "./browser/random.mjs";
import { recordTests } from "./browser/records.mjs";
import { studyTests } from "./browser/study.mjs";
import { trainTests } from "./browser/train.mjs";
import { User } from "./browser/user.mjs";
import { serve } from "./server.mjs";
import { askProxyFirst, hostSite } from "./site.mjs";

const GAMES = {
  four: ["--stones", "4", "--distance", "end"],
  partial: ["--max-total", "8"],
  diagonal: ["--rules", "morabaraba", "--double-mill", "two", "--max-total", "6"],
  three: ["--rules", "three-mens", "--distance", "end"],
  may: ["--rules", "five-mens", "--stones", "4", "--capture", "may", "--distance", "end"],
};

// Firefox is slower, so it leaves out the suites that test little of the browser.
const MOST = [analyseTests, boardTests, recordTests, studyTests, accessTests, layoutTests];
const ALL = [...MOST, playTests, trainTests, databaseTests, networkTests, randomTests];
const RUNS = {
  chromium: [
    [DESKTOP, ALL],
    [PHONE, [boardTests, layoutTests]],
  ],
  firefox: [
    [PHONE, MOST],
    [DESKTOP, [layoutTests]],
  ],
};

const isStatic = process.env.MERELS_STATIC === "1";
// The site has no dtw. With three stones left, the next capture ends the game, so the number stays.
const whiteWinsIn = (plies) => `White wins${isStatic ? "; capture" : ""} in ${plies}`;
const proxy = await new Proxy().start();
const sites = {};
for (const [name, options] of Object.entries(GAMES)) {
  const { url, folder } = await serve(...options);
  sites[name] = proxy.add(name, isStatic ? (await hostSite(folder)).url : url);
  sites.reference ??= url;
}

for (const name of process.env.MERELS_BROWSERS?.split(",") ?? Object.keys(RUNS)) {
  describe(name, () => {
    const problems = [];
    let browser;
    const user = new User();
    before(async () => {
      browser = await launch(name);
      user.attach(await browser.newPage());
      if (isStatic) await user.page.evaluateOnNewDocument(askProxyFirst);
      user.page.on("pageerror", (error) => problems.push(error.message));
    });
    after(() => browser?.close());

    for (const [size, suites] of RUNS[name]) {
      describe(`${size.width} by ${size.height}`, () => {
        beforeEach(async () => {
          // A page that is no board, so that nothing is saved after the storage has been cleared.
          await user.visit(proxy.origin, { wait: false });
          await user.page.evaluate(() =>
            [localStorage, sessionStorage].forEach((it) => it.clear()),
          );
          await user.page.setViewport(size);
        });
        afterEach(() => {
          proxy.reset();
          assert.deepEqual(problems.splice(0), []);
        });
        for (const suite of process.env.MERELS_SUITES === "all" ? ALL : suites) {
          suite({ user, proxy, ...sites, browser: name, size, isStatic, whiteWinsIn });
        }
      });
    }
  });
}

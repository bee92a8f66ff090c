/* global document, MutationObserver, window */
// Times the static site in Chromium, over a slow link and with an empty cache for each position.
// Usage, after `npm ci` in tools/web: node tools/bench/site_latency.mjs SITE_FOLDER < POSITIONS
// where POSITIONS has a FEN on each line.

import { readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { PHONE, launch } from "../../tests/tools/web/browser/launch.mjs";
import { User } from "../../tests/tools/web/browser/user.mjs";
import { StaticHost } from "../../tests/tools/web/static_host.mjs";

const ROUND_TRIP = 50; // milliseconds
const BYTES_A_MILLISECOND = 10e6 / 8 / 1000;

const host = await new StaticHost(process.argv[2]).start();
// All replies share one link, so each waits for those before it.
let linkFree = 0;
host.tamper = async (path, bytes) => {
  linkFree =
    Math.max(linkFree, performance.now() + ROUND_TRIP) + bytes.length / BYTES_A_MILLISECOND;
  await sleep(linkFree - performance.now());
  return bytes;
};

/** What has been served since the last call, and how long ago that was. */
let since = 0;
function lap() {
  const result = { ms: performance.now() - since, kB: host.bytesServed / 1000 };
  [since, host.served] = [performance.now(), []];
  return result;
}

// Runs in the page: pastes a position, and waits until it is on the board with its moves' values.
function paste(fen) {
  const event = new Event("paste");
  event.clipboardData = { files: [], getData: () => fen };
  const shown = () =>
    document.querySelector("main").dataset.position.startsWith(fen.split(" ")[0]) &&
    document.querySelector(".ranking li");
  return new Promise((resolve) => {
    const changes = { subtree: true, childList: true, attributes: true };
    new MutationObserver(() => shown() && resolve()).observe(document.body, changes);
    window.dispatchEvent(event);
  });
}

const browser = await launch("chromium");
const laps = { "the first board": [], "the values": [], "the rest, with pressure": [] };
const [boards, values, rests] = Object.values(laps);
for (const fen of readFileSync(0, "utf8").split("\n").filter(Boolean)) {
  const context = await browser.createBrowserContext();
  const user = new User();
  user.attach(await context.newPage());
  await user.page.setViewport(PHONE);
  lap();
  await user.visit(host.url, { wait: false });
  await user.until(() => document.querySelector("[data-point]"));
  boards.push(lap());
  await user.page.evaluate(() => navigator.serviceWorker.ready.then(() => {}));
  await user.settled();
  lap();
  await user.page.evaluate(paste, fen);
  values.push(lap());
  await user.settled();
  rests.push(lap());
  await context.close();
}
await browser.close();

for (const [what, list] of Object.entries(laps)) {
  const figures = ["ms", "kB"].map((unit) => {
    const sorted = list.map((it) => Math.round(it[unit])).sort((a, b) => a - b);
    const at = (share) => `${sorted[Math.floor(share * (sorted.length - 1))]} ${unit}`;
    return `median ${at(0.5)}, 90th percentile ${at(0.9)}, most ${at(1)}`;
  });
  console.log(`${what}: ${figures.join("; ")}`);
}

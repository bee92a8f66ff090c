/* global document, requestAnimationFrame, window */
// Plays random games on the web board in Chromium, and times the frames that answer each move.
// Usage, after `npm ci` in tools/web: node tools/bench/board_latency.mjs http://127.0.0.1:8024/ [MOVES]

import { PHONE, launch } from "../../tests/tools/web/browser/launch.mjs";
import { User } from "../../tests/tools/web/browser/user.mjs";

const [server, moves = 240] = process.argv.slice(2);
const PLIES_IN_A_GAME = 60;

// Runs in the page. Each time is from the click to the end of the first frame that has the news.
function timeNextClick() {
  const main = document.querySelector("main");
  const before = main.dataset.position;
  const frameWith = (news, click) =>
    new Promise((resolve) => {
      const drawn = () => resolve(performance.now() - click.timeStamp);
      const frame = () => (news() ? setTimeout(drawn) : requestAnimationFrame(frame));
      requestAnimationFrame(frame);
    });
  const moved = () => main.dataset.position !== before;
  const valued = () => moved() && main.querySelector(".ranking li, .players:not(:has(.active))");
  window.times = new Promise((resolve) => {
    const time = (click) =>
      resolve(Promise.all([frameWith(moved, click), frameWith(valued, click)]));
    window.addEventListener("click", time, { once: true, capture: true });
  });
}

const browser = await launch("chromium");
const user = new User();
user.attach(await browser.newPage());
await user.page.setViewport(PHONE);
await user.page.emulateMediaFeatures([{ name: "prefers-reduced-motion", value: "no-preference" }]);
const times = [];
for (let legal = []; times.length < moves; legal = await user.texts(".ranking b")) {
  if (legal.length === 0 || (await user.moves()).length === PLIES_IN_A_GAME) {
    await user.visit(server);
    continue;
  }
  const points = legal[(times.length * 7919) % legal.length].split(/[-x]/);
  await user.click(...points.slice(0, -1));
  await user.page.evaluate(timeNextClick);
  await user.clickOnly(points.at(-1));
  times.push(await user.page.evaluate(() => window.times));
  await user.settled();
}
await browser.close();

["the move", "its values"].forEach((what, i) => {
  const sorted = times.map((pair) => Math.round(pair[i])).sort((a, b) => a - b);
  const at = (share) => sorted[Math.floor(share * (sorted.length - 1))];
  console.log(`${what}: median ${at(0.5)} ms, 95th percentile ${at(0.95)} ms, longest ${at(1)} ms`);
});

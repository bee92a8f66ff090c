// Starts the page, and connects the session to the browser.
//
// Every event changes the session and then calls refresh(), which draws the page again from it. So
// no part of the page can disagree with another.

import { Lookups } from "./data/lookups.js";
import { Store } from "./data/store.js";
import { titleOf } from "./model/overview.js";
import { Session } from "./modes/session.js";
import { press } from "./view/keyboard.js";
import { Page } from "./view/page.js";

/**
 * @import {Api, Game} from "./data/api.js"
 * @import {Timer} from "./data/lookups.js"
 * @import {Banner, ExtraCard} from "./view/page.js"
 */

// Milliseconds between saves. Safari refuses a page that changes its address more often.
const SAVE_INTERVAL = 350;

/**
 * @param {Api} api
 * @param {{extraCard?: ExtraCard, banner?: (lookups: Lookups, timer: Timer) => Banner}} extras what
 *   only the static site or only the server's page has
 */
export function start(api, { extraCard, banner }) {
  /** @type {Session | undefined} */
  let session;
  let [drawingPlanned, savePlanned] = [false, false];
  /** @type {Timer} */
  const timer = (action, milliseconds) =>
    setTimeout(() => {
      action();
      refresh();
    }, milliseconds);
  const lookups = new Lookups(api, refresh, timer);
  const page = new Page(lookups, refresh, { extraCard, banner: banner?.(lookups, timer) });

  // One event may ask for this several times.
  function refresh() {
    if (!drawingPlanned) queueMicrotask(draw);
    drawingPlanned = true;
  }

  function draw() {
    drawingPlanned = false;
    const game = lookups.get("game").value;
    if (game) session ??= begin(game, lookups, timer, refresh);
    session?.update();
    page.draw(session);
    if (savePlanned) return;
    savePlanned = true;
    setTimeout(() => {
      savePlanned = false;
      session?.save();
    }, SAVE_INTERVAL);
  }
  refresh();
}

/**
 * @param {Game} game
 * @param {Lookups} lookups
 * @param {Timer} timer
 * @param {() => void} refresh
 */
function begin(game, lookups, timer, refresh) {
  document.title = titleOf(game);
  // The number is that of the form in which games are stored, and must change with it.
  const prefix = `merels/1/${game.lasting_name}/`;
  const settings = new Store(() => localStorage, prefix);
  const context = { game, lookups, settings, timer, random: Math.random };
  const session = new Session(context, new Store(() => sessionStorage, prefix), history);
  session.arrive(history.state, location.href);

  /**
   * @template {keyof WindowEventMap} Type
   * @param {Type} type
   * @param {(event: WindowEventMap[Type]) => unknown} handler
   */
  const on = (type, handler) =>
    addEventListener(type, (event) => {
      handler(event);
      refresh();
    });
  /**
   * @param {Event} event
   * @param {DataTransfer | null} data
   */
  const receive = (event, data) => {
    const text = data?.files[0] ?? data?.getData("text/plain");
    const intoField = event.target instanceof Element && event.target.matches("input, textarea");
    if (!text || (intoField && typeof text === "string")) return;
    event.preventDefault();
    session.load({ text });
  };
  on("keydown", (event) => press(event, session));
  on("popstate", (event) => session.arrive(event.state, location.href));
  on("paste", (event) => receive(event, event.clipboardData));
  on("drop", (event) => receive(event, event.dataTransfer));
  addEventListener("dragover", (event) => event.preventDefault());
  // A phone may close a hidden page without any further event.
  document.addEventListener("visibilitychange", () => session.save());
  addEventListener("pagehide", () => session.save());
  return session;
}

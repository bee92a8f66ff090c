// Draws the whole page from the session.

import { COLOURS } from "../model/position.js";
import { sentence } from "../model/values.js";
import { BoardMode } from "../modes/board_mode.js";
import { analyseParts, setupParts } from "./analyse.js";
import { Board } from "./board.js";
import { databaseView } from "./database.js";
import { dialog } from "./dialogs.js";
import { h, render } from "./dom.js";
import { Layout } from "./layout.js";
import { revealCurrentMove } from "./move_list.js";
import { playParts } from "./play.js";
import { decliningControls, players, status } from "./table.js";
import { trainParts } from "./train.js";
import { button, linkTo } from "./widgets.js";

/**
 * @import {Lookups} from "../data/lookups.js"
 * @import {Verdict} from "../model/values.js"
 * @import {Scene} from "../modes/board_mode.js"
 * @import {ModeName, Session} from "../modes/session.js"
 * @import {Description} from "./dom.js"
 * @typedef {(refresh: () => void) => Description} ExtraCard one more card for the Database mode
 * @typedef {(session: Session) => Description | undefined} Banner a card that comes before a mode's own
 * @typedef {{scene: Scene, flipped: boolean, players: string[], verdict: Verdict, prompt: string,
 *            announcement: string}} Display
 */

/** @type {[ModeName, string][]} */
const TABS = [
  ["analyse", "Analyse"],
  ["play", "Play"],
  ["train", "Train"],
  ["database", "Database"],
];

export class Page {
  #board = new Board();
  /** What a screen reader was last given to say. */
  #announcement = "";
  /** @type {unknown} the node to which the list of moves was last scrolled */
  #revealed;
  #lookups;
  #refresh;
  #extraCard;
  #banner;

  /**
   * @param {Lookups} lookups
   * @param {() => void} refresh updates the session and calls draw()
   * @param {{extraCard?: ExtraCard, banner?: Banner}} extras
   */
  constructor(lookups, refresh, { extraCard, banner }) {
    this.#banner = banner;
    this.#extraCard = () => extraCard?.(refresh);
    this.#lookups = lookups;
    this.#refresh = refresh;
  }

  /** @param {Session | undefined} session there is none until the rules have come */
  draw(session) {
    const display = session && session.mode !== "database" ? displayOf(session) : undefined;
    if (display && display.verdict.tone !== "waiting") {
      this.#announcement = `${display.announcement} ${display.verdict.text}. ${display.prompt}`;
    }
    const main =
      session &&
      (display
        ? this.#table(session, display)
        : databaseView(session, this.#banner?.(session) ?? this.#extraCard()));
    const live = h("p.spoken", { role: "status" }, display && this.#announcement);
    const parts = [header(session), this.#failure(), main, session && dialog(session), live];
    render(document.body, parts, this.#refresh);

    const board = session?.board instanceof BoardMode ? session.board : undefined;
    document.body.dataset.busy = `${this.#lookups.busy || board?.pausing === true}`;
    if (session && display) {
      this.#board.animate(display.scene, new Layout(session.context.game, display.flipped));
    }
    if (board?.node !== this.#revealed) revealCurrentMove();
    this.#revealed = board?.node;
    const element = document.querySelector("dialog");
    if (!session?.dialog) element?.close();
    else if (!element?.open) element?.showModal();
  }

  #failure() {
    const { failure } = this.#lookups;
    const text = failure && h("span", {}, sentence(failure.message));
    const retry = button("Retry", () => this.#lookups.retry());
    return failure && h("div.failure", { role: "alert" }, text, retry);
  }

  /**
   * @param {Session} session
   * @param {Display} display
   */
  #table(session, { scene, flipped, players: names, verdict, prompt }) {
    const { board, setup, training } = session;
    const { controls, panel } = setup
      ? setupParts(session, setup)
      : training
        ? trainParts(session, training)
        : (session.mode === "play" ? playParts : analyseParts)(session);
    const tap = (/** @type {string} */ point) => {
      if (!session.loading?.link) session.board?.tap(point);
      this.#refresh();
    };
    const inGame = board instanceof BoardMode ? board : undefined;
    const layout = new Layout(session.context.game, flipped);
    return h(
      "main.table",
      { "data-position": inGame?.node.position },
      players(names, scene.position, !board || inGame?.end !== undefined),
      this.#board.view(scene, layout, tap),
      status(verdict, prompt),
      h("div.controls", {}, inGame?.entry?.declining ? decliningControls(inGame) : controls),
      h("div.panel", { key: session.mode }, this.#banner?.(session), panel),
    );
  }
}

/**
 * What the board shows and what is said of it. While there is nothing to show, it is empty.
 * @param {Session} session
 * @returns {Display}
 */
function displayOf({ board, training, loading }) {
  if (board && !loading?.link) {
    const { scene, flipped, players, verdict, prompt, announcement } = board;
    return { scene, flipped, players, verdict, prompt, announcement };
  }
  const { waiting = true, text = "Opening the link…", detail = "" } = training?.notice ?? {};
  return {
    scene: { position: { stones: new Map(), hands: [0, 0], turn: 0 } },
    flipped: false,
    players: COLOURS,
    verdict: { text, tone: waiting ? "waiting" : "unknown" },
    prompt: detail,
    announcement: "",
  };
}

/** @param {Session | undefined} session */
function header(session) {
  const name = h("h1", {}, h("img", { src: "icon.svg", alt: "" }), h("span", {}, "Merels"));
  if (!session) return h("header", {}, name);
  const current = session.setup ? "analyse" : session.training ? "train" : session.mode;
  const tabs = TABS.map(([mode, label]) => {
    const link = linkTo(mode === "analyse" ? {} : { mode }, () => session.switchTo(mode));
    return h("a", { ...link, "aria-current": mode === current ? "page" : undefined }, label);
  });
  return h(
    "header",
    {},
    name,
    h("nav", { "aria-label": "Modes" }, tabs),
    h("span.rules", {}, `Rules: ${session.context.game.rules}`),
    button("Help", () => session.showDialog("help"), { icon: "help", bare: true, keys: "?" }),
  );
}

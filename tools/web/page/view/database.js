// The Database mode: who usually wins with what, and the longest wins.

import * as words from "../model/overview.js";
import { COLOURS, readFen, turnOf } from "../model/position.js";
import { OUTCOMES, SIGNS, counted, plies, sentence } from "../model/values.js";
import { h } from "./dom.js";
import { drawing } from "./drawing.js";
import { Layout } from "./layout.js";
import { card, legend, linkTo, menu, quiet, spoken } from "./widgets.js";

/**
 * @import {Overview, Stones, Tally} from "../data/api.js"
 * @import {Session} from "../modes/session.js"
 * @import {Child} from "./dom.js"
 */

/** The stones in hand of the table that is shown, the mover's first. */
let shownHands = "0,0";

/**
 * @param {Session} session
 * @param {Child} extraCard
 */
export function databaseView(session, extraCard) {
  const { value: overview, error } = session.context.lookups.get("overview");
  if (!overview) {
    const text = error && !error.temporary ? sentence(error.message) : "Counting the positions…";
    return h("main.database", {}, card("summary", "The database", h("p", {}, text)));
  }
  const summary = summaryCard(overview, session.context.game.rules);
  const cards = [summary, extraCard, tableCard(overview), longestCard(overview, session)];
  return h("main.database", {}, cards);
}

/** @param {Overview} overview */
function tableCard(overview) {
  const choices = [...new Set(overview.subspaces.map(({ hands }) => `${hands}`))];
  const shown = overview.subspaces.filter(({ hands }) => `${hands}` === shownHands);
  /** @type {[string, string][]} */
  const options = choices.map((hands) => [
    hands,
    hands === "0,0" ? "None: all are placed" : hands.replace(/(.*),(.*)/, "$1 yours, $2 theirs"),
  ]);
  const needed = words.stonesNeeded(overview).map((text) => h("li", {}, text));
  return card(
    "usual",
    "Who usually wins with what",
    h("p", {}, "Once all stones are placed, with you to move and both sides playing perfectly:"),
    h("ul.needed", {}, needed),
    choices.length > 1 && menu("Stones in hand", options, shownHands, (it) => (shownHands = it)),
    h("div.wide", { tabindex: 0, role: "group", "aria-label": "Table of outcomes" }, table(shown)),
    legend("you win", "a draw", "you lose"),
    quiet(
      "Each cell gives the commonest outcome and its share. Every arrangement of the stones " +
        "counts once, however unlikely it is in a real game.",
    ),
  );
}

/**
 * @param {Overview} overview
 * @param {string} rules
 */
function summaryCard(overview, rules) {
  const missing = words.missingText(overview);
  const starts = {
    win: "White wins with perfect play",
    draw: "With perfect play, the game is a draw",
    loss: "Black wins with perfect play",
    unknown: "This database holds only part of the game",
  };
  const [won, drawn, lost] = words.sharesOf(overview.total).map(words.percent);
  const size = words.sizeOf(overview.total).toLocaleString("en");
  return card(
    "summary",
    starts[overview.start],
    missing && h("p.missing", {}, missing),
    h(
      "p",
      {},
      `The database holds ${size} positions under the rules “${rules}”. ` +
        `The side to move wins ${won} of them, draws ${drawn} and loses ${lost}.`,
    ),
    bar(overview.total),
  );
}

/** @param {Tally} tally */
function bar(tally) {
  const parts = words
    .sharesOf(tally)
    .map((share, i) => h(`i.${OUTCOMES[i]}`, { style: `flex-grow: ${share}` }));
  return h("span.bar", { "aria-hidden": true }, parts);
}

/** @param {(Stones & Tally)[]} subspaces with the same hands */
function table(subspaces) {
  const [mine, theirs] = [0, 1].map((side) =>
    [...new Set(subspaces.map(({ board }) => board[side]))].sort((a, b) => a - b),
  );
  const rows = mine.map((own) => {
    const cells = theirs.map((other) =>
      cell(subspaces.find(({ board }) => board[0] === own && board[1] === other)),
    );
    return h("tr", {}, h("th", { scope: "row" }, own), cells);
  });
  const heads = theirs.map((count) => h("th", { scope: "col" }, count));
  return h(
    "table",
    {},
    h("caption", {}, "Your stones on the board (rows) against your opponent's (columns)"),
    h("thead", {}, h("tr", {}, h("td"), heads)),
    h("tbody", {}, rows),
  );
}

/** @param {(Stones & Tally) | undefined} subspace */
function cell(subspace) {
  if (!subspace) return h("td.absent", {}, spoken("not in the database"));
  const { outcome, share } = words.usualOutcome(subspace);
  const [won, drawn, lost] = words.sharesOf(subspace).map(words.percent);
  const shares = `${won} won, ${drawn} drawn, ${lost} lost`;
  const title = `${words.stonesText(subspace)}: ${words.usualText(subspace)} (${shares})`;
  const figure = [h("b", {}, SIGNS[outcome]), words.percent(share)];
  const shown = h("span.figure", { "aria-hidden": true }, figure);
  return h(`td.${outcome}`, { title }, shown, bar(subspace), spoken(title));
}

/**
 * @param {Overview} overview
 * @param {Session} session
 */
function longestCard({ longest, longest_by }, session) {
  const layout = new Layout(session.context.game, false);
  const items = longest.map((win) => {
    const { position } = win;
    const open = () => session.analyse({ record: { start: position }, bestLine: true });
    const length = `${counted(Math.ceil(win.plies / 2), "move")} (${plies(win.plies)})`;
    const link = h(
      "a",
      linkTo({ position, bestLine: true }, open),
      drawing({ position: readFen(position) }, layout),
      h("b", {}, length),
      h("span.quiet", {}, `${COLOURS[turnOf(position)]} wins with ${words.stonesText(win)}`),
    );
    return h("li", {}, link);
  });
  const measure =
    longest_by === "dtw"
      ? "These count to the end of the game, against the best defence."
      : "These count to the next capture, against the best defence. The win itself takes longer.";
  const remark =
    items.length > 0
      ? `${measure} Open one to step through it.`
      : "This database lacks the distances for that.";
  return card("longest", "The longest wins", quiet(remark), h("ol", {}, items));
}

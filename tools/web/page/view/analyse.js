// The buttons and the cards of the Analyse mode, and of setting up a position.

import { mistakeText } from "../model/mistakes.js";
import { COLOURS } from "../model/position.js";
import { counted, moveValueText, sentence } from "../model/values.js";
import { illegalText } from "../modes/analysis.js";
import { h } from "./dom.js";
import { chart, moveList } from "./move_list.js";
import { flipButton, stepButtons } from "./table.js";
import {
  COLOUR_OPTIONS,
  button,
  card,
  checkbox,
  choice,
  menu,
  quiet,
  row,
  sign,
  typed,
} from "./widgets.js";

/**
 * @import {ExplainedLine, RankedMove} from "../data/api.js"
 * @import {Node} from "../model/tree.js"
 * @import {Analysis} from "../modes/analysis.js"
 * @import {Session} from "../modes/session.js"
 * @import {Setup} from "../modes/setup.js"
 * @import {Parts} from "./table.js"
 */

// More would not fit on a move's line.
const MOST_NAMED_TRAPS = 2;

/**
 * @param {Session} session
 * @returns {Parts}
 */
export function analyseParts(session) {
  const { analysis } = session;
  const tools = h(
    "div.tools",
    {},
    button("Open", () => session.showDialog("open"), { icon: "open", keys: "O" }),
    button("Share", () => session.showDialog("share"), { icon: "share", keys: "S" }),
    button("Set up", () => session.switchTo("setup"), { icon: "edit" }),
    button("New", () => session.analyse(), { icon: "add" }),
  );
  return {
    controls: [...stepButtons(analysis), nextAction(session), flipButton(analysis)],
    panel: [
      tools,
      notesCard(analysis),
      gameCard(session),
      mistakeCard(analysis),
      whyCard(analysis),
      valuesCard(session),
    ],
  };
}

/**
 * The one action that fits beside the step buttons on a phone.
 * @param {Session} session
 */
function nextAction(session) {
  const { analysis } = session;
  const main = true;
  if (analysis.inVariation) {
    return button("Back to game", () => analysis.backToGame(), { main, keys: "Escape" });
  }
  if (analysis.showsValues && analysis.mistakes.length > 0) {
    return button("Next mistake", () => analysis.nextMistake(), { main, keys: "M" });
  }
  const empty = analysis.line.length === 1 && analysis.node.position === session.context.game.start;
  return empty ? button("Open a game", () => session.showDialog("open")) : bestLineButton(analysis);
}

/** @param {Analysis} analysis */
const bestLineButton = (analysis) =>
  button("Best line", () => analysis.askForBestLine(), { keys: "L", disabled: !analysis.canMove });

/** @param {Analysis} analysis */
function notesCard({ tree, notes, node }) {
  const illegal = new Set([tree.root.last.illegalNext, node.illegalNext]);
  const texts = [...illegal].flatMap((it) => (it ? [illegalText(it)] : [])).concat(notes);
  const paragraphs = texts.map((text) => h("p", {}, sentence(text)));
  return texts.length > 0 && card("notes", "About this record", paragraphs);
}

/** @param {Session} session */
function gameCard(session) {
  const { analysis } = session;
  const { tree, node, source, showsValues } = analysis;
  const hasMoves = tree.root.children.length > 0;
  const named = tree.tag("White") || tree.tag("Black");
  const event = ["Event", "Site", "Date"].map((name) => tree.tag(name)).filter(Boolean);
  const mistakes = showsValues ? analysis.mistakes.length : 0;
  const retry = () => session.retryMistakes();
  const list = moveList(tree, {
    current: node,
    select: (chosen) => analysis.select(chosen),
    isMistake: (move) => analysis.mistakeAt(move),
  });
  return card(
    "game",
    named ? tree.players.join(" – ") : "Game",
    mistakes > 0 && h("div.corner", {}, button(`Retry ${counted(mistakes, "mistake")}`, retry)),
    event.length > 0 && quiet(event.join(" · ")),
    source &&
      menu(
        "Game in this file",
        source.games.map((name, i) => [`${i + 1}`, `${i + 1}. ${name}`]),
        `${session.loading?.game ?? source.game}`,
        (game) => session.load({ ...source, game: Number(game) }),
      ),
    showsValues && analysis.mainLine.length > 2 && !analysis.uncovered && chart(analysis),
    hasMoves || tree.root.comment
      ? list
      : quiet("Make a move, or paste or drop a game or a position."),
    (hasMoves || analysis.canUndoDeletion) && editing(analysis),
  );
}

/** @param {Analysis} analysis */
function editing(analysis) {
  const { node } = analysis;
  const comment = h("input", {
    value: node.comment,
    placeholder: node.parent ? `Comment on ${node.name}` : "Comment on the game",
    "aria-label": "Comment",
    oninput: typed((text) => (node.comment = text)),
  });
  const remove = () => analysis.deleteMove();
  return h(
    "div.editing",
    {},
    comment,
    node.branches.length > 0 && button("Promote", () => node.promote()),
    analysis.canUndoDeletion
      ? button("Undo delete", () => analysis.undoDeletion(), { icon: "undo" })
      : button("Delete from here", remove, { icon: "bin", bare: true, disabled: !node.parent }),
  );
}

/** @param {Analysis} analysis */
function mistakeCard(analysis) {
  const { node, holdingMoves } = analysis;
  const [mistake, parent] = [analysis.mistakeAt(node), node.parent];
  if (!mistake || !parent) return undefined;
  const verb = mistake.before === "win" ? "won" : "held";
  const moves = holdingMoves?.map(({ move }) => button(move, () => analysis.tryMove(move, parent)));
  return card(
    "holding",
    `${node.name} ${mistakeText(mistake)}`,
    moves && row(h("p", {}, `${counted(moves.length, "move")} would have ${verb}:`), moves),
  );
}

/** @param {Analysis} analysis */
function whyCard(analysis) {
  const { node } = analysis;
  const why = analysis.mistakeAt(node) && analysis.explanationOf(node);
  if (!why || !node.parent) return undefined;
  return card(
    "why",
    "Why",
    explanation(analysis, node, why.refutation, "Show why"),
    explanation(analysis, node.parent, why.win, "Show the win", "The win that was missed: "),
  );
}

/**
 * @param {Analysis} analysis
 * @param {Node} from
 * @param {ExplainedLine | null | undefined} line
 * @param {string} label of the button that plays it
 * @param {string} lead
 */
function explanation(analysis, from, line, label, lead = "") {
  if (!line) return undefined;
  const text = h("p", {}, lead + (line.reason ?? line.moves.map(({ move }) => move).join(" ")));
  return row(
    text,
    button(label, () => analysis.showLine(from, line.moves)),
  );
}

/** @param {Session} session */
function valuesCard(session) {
  const { analysis } = session;
  const { value: probe, error } = analysis.probe;
  const { position } = analysis.node;
  const unsure = probe?.value === "win" && probe.ranked_by !== "dtw";
  const ranking = probe?.moves.map((move) => rankedMove(analysis, move));
  const playOn = () => {
    session.showDialog("terms");
    session.playFrom = position;
  };
  return card(
    "values",
    analysis.end ? "The game is over" : `${COLOURS[analysis.turn]}'s moves`,
    h(
      "div.corner",
      {},
      checkbox("Show values", analysis.showsValues, (shown) => (analysis.showsValues = shown)),
    ),
    error && !error.temporary && quiet(sentence(error.message)),
    h("ol.ranking", {}, ranking),
    unsure && quiet("The first move keeps the win, but is not always the quickest."),
    row(
      bestLineButton(analysis),
      button("Play from here", playOn, { disabled: !analysis.canMove }),
      button("Opening tree", () => session.showDialog("openings"), { disabled: !analysis.canMove }),
    ),
  );
}

/**
 * @param {Analysis} analysis
 * @param {RankedMove} ranked
 */
function rankedMove(analysis, ranked) {
  const { move, value, replies, losing = [] } = ranked;
  const named = losing.length <= MOST_NAMED_TRAPS ? ` (${losing.join(", ")})` : "";
  const verb = losing.length === 1 ? "loses" : "lose";
  const traps = losing.length > 0 ? `; ${losing.length} of ${replies} replies ${verb}${named}` : "";
  const text = h("span.quiet", {}, moveValueText(ranked, analysis.node.position) + traps);
  const properties = { type: "button", onclick: () => analysis.tryMove(move) };
  return h("li", {}, h("button", properties, sign(value), h("b", {}, move), " ", text));
}

/**
 * @param {Session} session
 * @param {Setup} setup
 * @returns {Parts}
 */
export function setupParts(session, setup) {
  const { position, flipped } = setup;
  const checked = setup.check.value;
  const done = () =>
    checked &&
    session.analyse({ record: { start: checked.position, ending: checked.ending }, flipped });
  const hands = COLOURS.map((name, colour) => {
    const counts = Array(session.context.game.stones[colour] + 1).keys();
    /** @type {[string, string][]} */
    const options = Array.from(counts, (count) => [`${count}`, `${count}`]);
    const choose = (/** @type {string} */ count) => (position.hands[colour] = Number(count));
    return menu(`In ${name}'s hand`, options, `${position.hands[colour]}`, choose);
  });
  return {
    controls: [
      choice("Stone to put", COLOUR_OPTIONS, setup.colour, (colour) => (setup.colour = colour)),
      button("Cancel", () => session.switchTo("analyse")),
      button("Done", done, { main: true, disabled: !checked }),
    ],
    panel: [
      card(
        "setup",
        "The position",
        choice("To move", COLOUR_OPTIONS, position.turn, (turn) => (position.turn = turn)),
        row(hands),
        row(
          button("Clear the board", () => setup.clear()),
          button("Starting position", () => setup.reset()),
        ),
      ),
    ],
  };
}

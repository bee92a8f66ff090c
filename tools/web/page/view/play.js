// The buttons and the cards of the Play mode.

import { COLOURS } from "../model/position.js";
import { PERFECT_LEVEL, QUIET_LIMIT } from "../modes/play.js";
import { moveList } from "./move_list.js";
import { flipButton, stepButtons } from "./table.js";
import { COLOUR_OPTIONS, button, card, checkbox, choice, quiet, row } from "./widgets.js";

/**
 * @import {Context} from "../modes/board_mode.js"
 * @import {Terms} from "../modes/play.js"
 * @import {Session} from "../modes/session.js"
 * @import {Parts} from "./table.js"
 */

/**
 * @param {Terms} terms
 * @param {Context} context
 */
function highestLevelText({ limited }, { game, lookups }) {
  const tables = limited ? (lookups.get("game", QUIET_LIMIT).value ?? game) : game;
  if (tables.distance === "none") {
    return "Level 10 is not perfect here: the database has no distances, so it may not finish a won game.";
  }
  return limited && tables.draw_after === null
    ? "Level 10 plays from the database, but the move limit may cost it a very long win."
    : "Level 10 plays perfectly, from the database.";
}

/**
 * @param {Terms} terms
 * @param {Context} context
 */
function levelText(terms, context) {
  const { level } = terms;
  if (level === PERFECT_LEVEL) return highestLevelText(terms, context);
  const reach = level <= 3 ? "a move or so" : level <= 6 ? "two or three moves" : "several moves";
  return `Level ${level} looks ${reach} ahead, and can be beaten.`;
}

/**
 * @param {Session} session
 * @returns {Parts}
 */
export function playParts(session) {
  const { play } = session;
  const { end, tree } = play;
  const [, back, forward] = stepButtons(play);
  const chooseTerms = () => session.showDialog("terms");
  const takeBack = button("Take back", () => play.takeBack(), { keys: "T" });
  const hint = () => play.askForHint();
  const actions = end
    ? [button("New game", chooseTerms), button("Review", () => session.review(), { main: true })]
    : [
        play.canTakeBack ? takeBack : button("Colour, level", chooseTerms, { main: true }),
        button("Hint", hint, { icon: "hint", keys: "H", disabled: !play.canMove }),
      ];
  return {
    controls: [back, forward, ...actions, flipButton(play)],
    panel: [
      card(
        "game",
        `You play ${COLOURS[play.colour]}`,
        quiet(levelText(play.terms, session.context)),
        play.missing && quiet(play.missing),
        tree.root.children.length > 0 &&
          moveList(tree, { current: play.node, select: (node) => play.goTo(node) }),
        row(
          button("New game", chooseTerms, { icon: "add" }),
          end ? play.canTakeBack && takeBack : button("Resign", () => play.resign()),
          !end && button("Analyse", () => session.review()),
        ),
      ),
    ],
  };
}

/**
 * The content of the dialog that starts a game.
 * @param {Session} session
 */
export function termsForm(session) {
  const { terms } = session;
  /** @type {[number, string][]} */
  const levels = Array.from({ length: PERFECT_LEVEL }, (_, i) => [i + 1, `${i + 1}`]);
  const limit = `A draw after ${QUIET_LIMIT / 2} moves each without a capture`;
  return [
    choice("Your colour", COLOUR_OPTIONS, terms.colour, (colour) => (terms.colour = colour)),
    choice("Level", levels, terms.level, (level) => (terms.level = level)),
    quiet(levelText(terms, session.context)),
    session.context.game.draw_after === null &&
      checkbox(limit, terms.limited, (limited) => (terms.limited = limited)),
    button("Start the game", () => session.startGame(), { main: true }),
  ];
}

// The keys that work wherever the focus is, unless it is in a control that needs them.

import { NO_STONE } from "../model/position.js";
import { BoardMode } from "../modes/board_mode.js";

/**
 * @import {Game} from "../data/api.js"
 * @import {Session} from "../modes/session.js"
 */

/**
 * For the help. No shortcut is a letter from a to g, since those begin the names of points.
 * @param {Game} game
 */
export const keysOf = ({ points: [, point], capture }) => [
  [[...point].join(" "), `Tap the point ${point}`],
  ...(capture === "may" ? [[NO_STONE, "Take no stone after a mill"]] : []),
  ["← →", "Step back and forward"],
  ["Home End", "The first and the last position"],
  ["↑ ↓", "Another variation of the last move"],
  ["Esc", "Cancel half a move, or go back to the game"],
  ["M", "Next mistake"],
  ["L", "Best line"],
  ["V", "Show or hide the values"],
  ["O, S", "Open, share"],
  ["H, T, N", "Hint, take back, next puzzle"],
  ["R", "Flip the board"],
  ["Tab", "Reach the board, where the arrows choose a point and Enter taps it"],
];

const TYPING = "textarea, select, input:not([type=checkbox], [type=radio])";

/** The key before, which may be the first half of a point's name. */
let previous = "";

/**
 * @param {KeyboardEvent} event
 * @param {Session} session
 */
export function press(event, session) {
  const target = /** @type {Element} */ (event.target);
  if (event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey) return;
  if (session.dialog || target.matches(TYPING)) return;
  if (event.key.startsWith("Arrow") && target.matches("[type=radio]")) return;
  const key = event.key.toLowerCase();
  const point = previous + key;
  previous = key;
  if (session.context.game.points.includes(point)) return session.board?.tap(point);
  const action = actions(session)[key];
  // A key that finds nothing to do returns false, and is left to the browser.
  if (action && action() !== false) event.preventDefault();
}

/**
 * @param {Session} session
 * @returns {Record<string, (() => unknown) | undefined>}
 */
function actions(session) {
  const { analysis, play, training, board, mode } = session;
  return {
    "?": () => session.showDialog("help"),
    o: () => session.showDialog("open"),
    ...(board && { r: () => (board.flipped = !board.flipped) }),
    ...(board instanceof BoardMode && {
      arrowleft: () => board.step(-1),
      arrowright: () => board.step(1),
      home: () => board.step(-Infinity),
      end: () => board.step(Infinity),
      escape: () => board.cancelEntry(),
      [NO_STONE]: () => board.tap(NO_STONE),
    }),
    ...(mode === "analyse" && {
      arrowup: () => analysis.switchVariation(-1),
      arrowdown: () => analysis.switchVariation(1),
      escape: () => (analysis.entry?.begun ? analysis.cancelEntry() : analysis.backToGame()),
      m: () => analysis.nextMistake(),
      l: () => analysis.askForBestLine(),
      v: () => (analysis.showsValues = !analysis.showsValues),
      s: () => session.showDialog("share"),
    }),
    ...(mode === "play" && { h: () => play.askForHint(), t: () => play.takeBack() }),
    ...(training && { h: () => training.exercise?.askForHint(), n: () => training.next() }),
  };
}

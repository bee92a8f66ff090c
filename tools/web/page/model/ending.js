// How a game ends. The API knows the endings that a position shows. The others depend on the game's
// history or on its players, and are found here.

import { COLOURS, keyOf, quietPliesOf, turnOf } from "./position.js";
import { toneOf } from "./values.js";

/**
 * @import {Ending} from "../data/api.js"
 * @import {Node} from "./tree.js"
 * @import {Verdict} from "./values.js"
 * @typedef {{reason: Ending | "repetition" | "resignation", winner: number | null}} End
 */

/**
 * Why the game is over at a node, if it is. A record that goes on after a repetition was played
 * without that rule, so a repetition ends only a line's last position.
 * @param {Node} node
 * @param {number} [limit] plies without a capture or placement that draw, besides the rules' own
 * @returns {End | undefined}
 */
export function endAt(node, limit = Infinity) {
  if (node.ending) {
    const lost = node.ending === "stones" || node.ending === "blockade";
    return { reason: node.ending, winner: lost ? 1 - turnOf(node.position) : null };
  }
  if (node.children.length > 0) return undefined;
  const key = `${keyOf(node.position)} `;
  const occurrences = node.path.filter(({ position }) => position.startsWith(key)).length;
  if (occurrences >= 3) return { reason: "repetition", winner: null };
  return quietPliesOf(node.position) >= limit ? { reason: "no_progress", winner: null } : undefined;
}

/** @param {End} end */
export const resultOf = ({ winner }) => (winner === null ? "1/2-1/2" : ["1-0", "0-1"][winner]);

/**
 * @param {End} end
 * @returns {Verdict}
 */
export const endVerdict = ({ winner }) =>
  winner === null
    ? { text: "The game is drawn", tone: "draw" }
    : { text: `${COLOURS[winner]} has won`, tone: toneOf(winner) };

/** @param {End} end */
export function endReason({ reason, winner }) {
  const loser = COLOURS[1 - (winner ?? 0)];
  return {
    stones: `${loser} has fewer than three stones.`,
    blockade: `${loser} is blocked and cannot move.`,
    resignation: `${loser} resigned.`,
    full_board: "The board is full.",
    no_progress: "The limit on moves without a capture is reached.",
    repetition: "The same position has come three times.",
  }[reason];
}

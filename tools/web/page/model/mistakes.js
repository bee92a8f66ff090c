// Finds the mistakes of a game from the outcomes of its positions.

import { turnOf } from "./position.js";
import { WORTH, opposite } from "./values.js";

/**
 * @import {Outcome} from "../data/api.js"
 * @import {Node} from "./tree.js"
 * @typedef {{outcome(position: string): Outcome | undefined,
 *            doubts(position: string): boolean}} Outcomes those that are known so far
 */

/**
 * @param {number} colour
 * @param {Node} node
 * @param {Outcomes} known
 * @returns {Outcome}
 */
export function outcomeFor(colour, { position }, known) {
  const outcome = known.outcome(position) ?? "unknown";
  return turnOf(position) === colour ? outcome : opposite(outcome);
}

/**
 * Such as "gave away the win".
 * @param {{before: Outcome, after: Outcome, doubtful: boolean}} mistake
 */
export const mistakeText = ({ before, after, doubtful }) =>
  (before === "win" && after === "loss" ? "turned a win into a loss" : `gave away the ${before}`) +
  (doubtful ? ", unless the move limit changes that" : "");

/**
 * The mover's outcome before and after a node's move, if the move has made it worse. It is
 * `doubtful` if the no-progress limit may change either of them.
 * @param {Node} node
 * @param {Outcomes} known
 */
export function mistakeAt(node, known) {
  if (!node.parent) return undefined;
  const before = outcomeFor(node.mover, node.parent, known);
  const after = outcomeFor(node.mover, node, known);
  const doubtful = known.doubts(node.parent.position) || known.doubts(node.position);
  return WORTH[after] < WORTH[before] ? { before, after, doubtful } : undefined;
}

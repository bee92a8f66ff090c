// The value of the position, and the list of its moves.

import { byId, html } from "./dom.js";
import { COLOURS, readFen } from "./position.js";
import { badge, distanceText } from "./values.js";

/** @import {Probe, RankedMove} from "./api.js" */

/**
 * @param {Probe} probe
 * @param {boolean} over
 * @param {boolean} placing
 */
function verdictOf(probe, over, placing) {
  const { turn } = readFen(probe.position);
  if (probe.value === "draw") return over ? "The game is drawn" : "Draw";
  const winner = COLOURS[probe.value === "win" ? turn : 1 - turn];
  if (over) return `${winner} has won`;
  const distance = distanceText(probe, placing);
  return `${winner} wins${probe.dtw === null && distance ? "," : ""} ${distance}`;
}

/**
 * @param {Probe} probe
 * @param {{over: boolean, placing: boolean, withValues: boolean}} state
 * @param {(move: RankedMove) => void} play
 */
export function showMoves(probe, { over, placing, withValues }, play) {
  const mover = COLOURS[readFen(probe.position).turn];
  byId("verdict").textContent =
    withValues || over ? verdictOf(probe, over, placing) : `${mover} to move`;
  const items = (withValues && !over ? probe.moves : []).map((move) => {
    const distance = html("span", { class: "quiet" }, distanceText(move, placing));
    const button = html("button", {}, html("b", {}, move.move), distance, badge(move.value));
    button.onclick = () => play(move);
    return html("li", {}, button);
  });
  byId("moves").replaceChildren(...items);
}

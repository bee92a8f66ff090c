// Values in words and signs, so that colour is never the only cue.

import { COLOURS, readFen, turnOf } from "./position.js";

/**
 * @import {Outcome, Value} from "../data/api.js"
 * @typedef {"white" | "black" | "draw" | "right" | "wrong" | "unknown" | "waiting"} Tone
 * @typedef {{text: string, tone: Tone}} Verdict the headline under the board, and its symbol
 */

export const OUTCOMES = /** @type {const} */ (["win", "draw", "loss"]);
export const SIGNS = { win: "+", draw: "=", loss: "−", unknown: "?" };

/** NaN makes every comparison with an unknown outcome false. */
export const WORTH = { win: 1, draw: 0, loss: -1, unknown: NaN };

/**
 * @param {Outcome} outcome
 * @returns {Outcome}
 */
export const opposite = (outcome) =>
  outcome === "win" ? "loss" : outcome === "loss" ? "win" : outcome;

/**
 * A win or loss that the no-progress limit is known to undo becomes a draw.
 * @template {Value} T
 * @param {T} value
 * @returns {T}
 */
export const underLimit = (value) =>
  value.within_limit === false ? { ...value, value: "draw", dtc: null, dtw: null } : value;

/**
 * Whether this is a win or loss that the no-progress limit may undo.
 * @param {Value} value
 */
export const isDoubtful = ({ value, within_limit }) =>
  within_limit === null && (value === "win" || value === "loss");

const DOUBT = ", if the move limit allows";

/**
 * @param {number} number
 * @param {string} one
 * @param {string} [many]
 */
export const counted = (number, one, many = `${one}s`) => `${number} ${number === 1 ? one : many}`;

/** @param {number} number */
export const plies = (number) => counted(number, "ply", "plies");

/**
 * The API's messages are clauses, such as "g7 is occupied", whose first word may name a point.
 * @param {string} clause
 */
export const sentence = (clause) =>
  clause.replace(/^[a-z](?!\d)/, (letter) => letter.toUpperCase()).replace(/[^.?!]$/, "$&.");

/**
 * @param {number} colour
 * @returns {Tone}
 */
export const toneOf = (colour) => (colour === 0 ? "white" : "black");

/**
 * The distance worth showing. A dtc says nothing while stones are placed, since it is then 1.
 * @param {Value} value
 * @param {string} fen
 */
export function distanceOf({ dtc, dtw }, fen) {
  return dtw ?? (readFen(fen).hands.some((hand) => hand > 0) ? null : dtc);
}

/**
 * What follows "wins" or "loses". A dtc is only the wait for the next capture, and must say so.
 * @param {Value} value
 * @param {string} fen
 */
function distanceText(value, fen) {
  const distance = distanceOf(value, fen);
  if (distance === null) return "";
  return `${value.dtw === null ? "; capture" : ""} in ${plies(distance)}`;
}

/**
 * What a move does, such as "wins in 9 plies".
 * @param {Value} value
 * @param {string} fen before the move
 */
export function moveValueText(value, fen) {
  const verb = { win: "wins", draw: "draws", loss: "loses", unknown: "has no known value" };
  return verb[value.value] + distanceText(value, fen) + (isDoubtful(value) ? DOUBT : "");
}

/**
 * @param {Value} value for the side to move
 * @param {string} fen
 * @returns {Verdict}
 */
export function verdictOf(value, fen) {
  if (value.value === "unknown") return { text: "Not in this database", tone: "unknown" };
  if (value.value === "draw") return { text: "A draw with best play", tone: "draw" };
  const winner = value.value === "win" ? turnOf(fen) : 1 - turnOf(fen);
  const how = isDoubtful(value) ? DOUBT : distanceText(value, fen) || " with best play";
  const text = `${COLOURS[winner]} wins${how}`;
  return { text, tone: toneOf(winner) };
}

// The words and signs for a value, so that colour is never the only cue.

import { html } from "./dom.js";

/** @import {Outcome, Value} from "./api.js" */

export const SIGNS = { win: "+", draw: "=", loss: "−", unknown: "?" };

/** @param {number} number */
export const plies = (number) => `${number} ${number === 1 ? "ply" : "plies"}`;

/** @param {Outcome} outcome */
export const badge = (outcome) =>
  html("span", { class: `badge ${outcome}` }, `${SIGNS[outcome]} ${outcome}`);

/**
 * A dtc is only the wait for the next capture, and says nothing while stones are placed.
 * @param {Value} value
 * @param {boolean} placing
 */
export function distanceText({ dtc, dtw }, placing) {
  if (dtw !== null) return `in ${plies(dtw)}`;
  return dtc === null || placing ? "" : `next capture in ${plies(dtc)}`;
}

/**
 * @param {Value} value
 * @param {boolean} placing
 */
export const shortText = ({ value, dtc, dtw }, placing) =>
  `${SIGNS[value]}${dtw ?? (placing ? null : dtc) ?? ""}`;

// The values that the page has asked for under one no-progress limit, or under none.

import { WORTH, isDoubtful, opposite, underLimit } from "../model/values.js";

/**
 * @import {Outcome, Outcomes, Probe, Value} from "./api.js"
 * @import {Answer, Lookups} from "./lookups.js"
 */

// A long game's mistakes appear in parts of this many plies, which are few enough to come quickly.
const OUTCOMES_IN_A_REQUEST = 50;

export class Values {
  /** @type {Map<string, Value>} by position, for the side to move, without distances */
  #known = new Map();
  #lookups;
  #limit;

  /**
   * @param {Lookups} lookups
   * @param {number | undefined} limit
   */
  constructor(lookups, limit) {
    this.#lookups = lookups;
    this.#limit = limit;
  }

  /**
   * @param {string} position
   * @param {"probe" | "pressure"} route
   * @returns {Answer<Probe>}
   */
  probe(position, route = "probe") {
    const answer = this.#lookups.get(route, position, this.#limit);
    if (!answer.value || !this.#limit) return answer;
    const moves = answer.value.moves.map(underLimit);
    moves.sort((a, b) => WORTH[b.value] - WORTH[a.value] || 0);
    return { value: { ...underLimit(answer.value), moves } };
  }

  /**
   * The probe of a position. If its drawing moves are not in order of pressure, a probe that has
   * that order replaces it when it comes.
   * @param {string} position
   */
  probeWithPressure(position) {
    const first = this.probe(position);
    const lacksOrder = first.value?.moves.some((it) => it.value === "draw" && !("replies" in it));
    const second = lacksOrder ? this.probe(position, "pressure") : {};
    return second.value ? second : first;
  }

  /**
   * The value for the side to move, without distances, if some reply has told it.
   * @param {string} position
   */
  value(position) {
    return this.#known.get(position);
  }

  /** @param {string} position */
  outcome(position) {
    return this.value(position)?.value;
  }

  /**
   * Whether the position is won or lost in the tables, but may be a draw under the limit.
   * @param {string} position
   */
  doubts(position) {
    const value = this.value(position);
    return value !== undefined && isDoubtful(value);
  }

  /**
   * Asks for those outcomes that are not known yet, and returns whether all are.
   * @param {string[]} positions
   */
  needOutcomes(positions) {
    const unknown = [...new Set(positions)].filter((position) => !this.#known.has(position));
    if (unknown.length > 0 && !this.#lookups.awaits("outcomes")) {
      this.#lookups.get("outcomes", unknown.slice(0, OUTCOMES_IN_A_REQUEST), this.#limit);
    }
    return unknown.length === 0;
  }

  /** @param {Probe} probe */
  noteProbe({ position, value, within_limit, moves }) {
    this.#note(position, value, within_limit);
    for (const move of moves) this.#note(move.position, opposite(move.value), move.within_limit);
  }

  /**
   * @param {string[]} positions
   * @param {Outcomes} reply
   */
  noteOutcomes(positions, { outcomes, within_limit }) {
    positions.forEach((position, i) => this.#note(position, outcomes[i], within_limit?.[i]));
  }

  /**
   * A search may settle what another left open, so a doubt never replaces a certainty.
   * @param {string} position
   * @param {Outcome} outcome
   * @param {boolean | null | undefined} within_limit
   */
  #note(position, outcome, within_limit) {
    const value = underLimit({ value: outcome, dtc: null, dtw: null, within_limit });
    if (!isDoubtful(value) || !this.#known.has(position)) this.#known.set(position, value);
  }
}

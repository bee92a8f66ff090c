// A turn in the making: the clicks so far, and the legal moves that still fit them.

import { partsOf } from "./position.js";

/**
 * @import {RankedMove} from "./api.js"
 * @import {Position} from "./position.js"
 */

export class Turn {
  from = "";
  to = "";
  /** @type {string[]} */
  taken = [];

  /** @param {RankedMove[]} moves best first */
  constructor(moves) {
    this.moves = moves.map((ranked) => ({ ranked, ...partsOf(ranked.move) }));
  }

  /** Whether the stone has landed, so that only captures are left to choose. */
  get capturing() {
    return this.to !== "" || this.moves[0]?.to === "";
  }

  get #fitting() {
    return this.moves.filter(
      ({ from, to, taken }) =>
        from === this.from && to === this.to && this.taken.every((stone) => taken.includes(stone)),
    );
  }

  /** Each point that may be clicked next, with the best move that it leads to. */
  get choices() {
    /** @type {Map<string, RankedMove>} */
    const choices = new Map();
    for (const { ranked, from, to, taken } of this.capturing ? this.#fitting : this.moves) {
      const points = this.capturing ? taken : [from === this.from ? to : this.from ? "" : from];
      for (const point of points) {
        if (point && !choices.has(point) && !this.taken.includes(point)) choices.set(point, ranked);
      }
    }
    return choices;
  }

  /**
   * A click on any other point starts the turn again.
   * @param {string} point
   * @returns {RankedMove | undefined} the move, once it is whole
   */
  click(point) {
    const starts = this.moves.some(({ from }) => from === point);
    if (!this.choices.has(point)) {
      [this.from, this.to, this.taken] = [starts && point !== this.from ? point : "", "", []];
    } else if (this.capturing) {
      this.taken.push(point);
    } else if (starts) {
      this.from = point;
    } else {
      this.to = point;
    }
    return this.#fitting.find(({ taken }) => taken.length === this.taken.length)?.ranked;
  }

  /**
   * The board with the clicks so far made.
   * @param {Position} position
   * @returns {Position}
   */
  preview(position) {
    const stones = new Map(position.stones);
    const hands = [...position.hands];
    if (this.to) {
      stones.set(this.to, position.turn);
      if (!stones.delete(this.from)) hands[position.turn]--;
    }
    for (const stone of this.taken) stones.delete(stone);
    return { ...position, stones, hands };
  }
}

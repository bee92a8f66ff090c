// A move that is being entered: the taps so far, and the legal moves that still fit them.

import { NO_STONE, partsOf } from "./position.js";

/**
 * @import {Step} from "../data/api.js"
 * @import {Position} from "./position.js"
 */

export class MoveEntry {
  from = "";
  to = "";
  /** @type {string[]} */
  taken = [];
  /** The point of the last tap, if that tap could do nothing. */
  refused = "";
  #moves;

  /** @param {Step[]} steps the legal moves */
  constructor(steps) {
    this.#moves = steps.map((step) => ({ step, ...partsOf(step.move) }));
  }

  /** Whether the stone has landed, so that only captures are left to choose. */
  get capturing() {
    return this.to !== "" || this.#moves[0]?.to === "";
  }

  get begun() {
    return this.from !== "" || this.to !== "" || this.taken.length > 0;
  }

  get canPlace() {
    return this.#moves.some(({ from }) => from === "");
  }

  /** The stones that may be picked up now. */
  get movable() {
    return new Set(this.capturing ? [] : this.#moves.map(({ from }) => from).filter(Boolean));
  }

  /** The mills that the stone has closed by landing. */
  get mills() {
    return this.capturing ? this.#fitting[0].step.mills : [];
  }

  get #fitting() {
    return this.#moves.filter(
      ({ from, to, taken }) =>
        from === this.from && to === this.to && this.taken.every((stone) => taken.includes(stone)),
    );
  }

  /** The moves that take just the stones that have been tapped. */
  get #whole() {
    return this.#fitting.filter(({ taken }) => taken.length === this.taken.length);
  }

  /** The move that takes no further stone, if the rules allow that instead of a capture. */
  get declining() {
    return this.#whole.find(({ declines }) => declines)?.step;
  }

  /** Each point that takes the move a step further, with the names of the moves that it leaves. */
  get choices() {
    /** @type {Map<string, string[]>} */
    const choices = new Map();
    for (const { step, from, to, taken } of this.capturing ? this.#fitting : this.#moves) {
      const next = from === this.from ? [to] : this.from ? [] : [from];
      for (const point of this.capturing ? taken : next) {
        if (this.taken.includes(point)) continue;
        choices.set(point, [...(choices.get(point) ?? []), step.move]);
      }
    }
    return choices;
  }

  /**
   * @param {string} point or NO_STONE, to decline a capture
   * @returns {Step | undefined} the move, once it is whole
   */
  tap(point) {
    if (point === NO_STONE) return this.declining;
    this.refused = "";
    if (this.movable.has(point)) this.from = point === this.from ? "" : point;
    else if (!this.choices.has(point)) this.refused = point;
    else if (this.capturing) this.taken.push(point);
    else this.to = point;
    return this.#whole.find(({ declines }) => !declines)?.step;
  }

  /**
   * The board with the taps so far made.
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

  /** What to do next, as a clause that follows "White to move: ". */
  get instruction() {
    const { from, refused } = this;
    const stone = `marked stone${this.declining ? ", or none" : ""}`;
    if (this.capturing && refused) return `${refused} cannot be taken; take a ${stone}`;
    if (this.capturing) return `a mill! Take ${this.taken.length > 0 ? "another" : "a"} ${stone}`;
    if (from) return refused ? `${from} cannot go to ${refused}` : `choose where ${from} goes`;
    if (!this.canPlace) return refused ? "choose a stone that can move" : "choose a stone";
    return this.movable.size > 0 ? "place or move a stone" : "place a stone";
  }
}

// Sets up a position to analyse. The API checks it after every change.

import { COLOURS, pointsOf, readFen, writeFen } from "../model/position.js";
import { sentence } from "../model/values.js";

/**
 * @import {Verdict} from "../model/values.js"
 * @import {Context, Scene} from "./board_mode.js"
 */

export class Setup {
  /** The colour that a tap puts on the board. */
  colour = 0;
  players = COLOURS;
  announcement = "";
  entry = undefined;
  #context;

  /**
   * @param {Context} context
   * @param {string} fen
   * @param {boolean} flipped
   */
  constructor(context, fen, flipped) {
    this.#context = context;
    this.position = readFen(fen);
    this.flipped = flipped;
  }

  get fen() {
    return writeFen(this.position);
  }

  /** The position as the API writes it, or the reason why it cannot occur. */
  get check() {
    return this.#context.lookups.get("moves", this.fen);
  }

  /**
   * Puts a stone on a point, or removes one of the chosen colour. A side that has no stone to spare
   * takes it from its hand.
   * @param {string} point
   */
  tap(point) {
    const { position, colour } = this;
    if (position.stones.get(point) === colour) position.stones.delete(point);
    else position.stones.set(point, colour);
    const spare = this.#context.game.stones[colour] - pointsOf(position, colour).length;
    position.hands[colour] = Math.max(0, Math.min(position.hands[colour], spare));
  }

  clear() {
    this.position = { stones: new Map(), hands: [0, 0], turn: this.position.turn };
  }

  reset() {
    this.position = readFen(this.#context.game.start);
  }

  /** @returns {Scene} */
  get scene() {
    return { position: this.position };
  }

  /** @returns {Verdict} */
  get verdict() {
    const { value, error } = this.check;
    if (error && !error.temporary) return { text: "This position cannot occur", tone: "wrong" };
    return { text: "Set up a position", tone: value ? "right" : "waiting" };
  }

  get prompt() {
    const { error } = this.check;
    if (error) return sentence(error.message);
    return `${COLOURS[this.position.turn]} to move. Tap to add or remove ${COLOURS[this.colour]}'s stones.`;
  }
}

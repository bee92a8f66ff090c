// Sets a position up by clicking.

import { byId, field } from "./dom.js";
import { writeFen } from "./position.js";

/**
 * @import {Board} from "./board.js"
 * @import {Position} from "./position.js"
 */

export class Setup {
  /** @type {Map<string, number>} */
  #stones = new Map();
  #board;

  /**
   * @param {Board} board
   * @param {(fen: string) => void} onDone
   * @param {() => void} onCancel
   */
  constructor(board, onDone, onCancel) {
    this.#board = board;
    byId("setup-form").oninput = () => this.#show();
    byId("setup-form").onsubmit = (event) => {
      event.preventDefault();
      onDone(writeFen(this.#position));
    };
    byId("setup-cancel").onclick = onCancel;
    byId("setup-clear").onclick = () =>
      this.open({ stones: new Map(), hands: [0, 0], turn: 0, quietPlies: 0 });
  }

  get isOpen() {
    return !byId("setup").hidden;
  }

  set isOpen(open) {
    byId("setup").hidden = !open;
    byId("panels").hidden = byId("controls").hidden = open;
  }

  /** @param {Position} position */
  open({ stones, hands, turn }) {
    this.#stones = new Map(stones);
    field("setup-turn").value = `${turn}`;
    field("setup-white").value = `${hands[0]}`;
    field("setup-black").value = `${hands[1]}`;
    this.isOpen = true;
    this.#show();
  }

  /** @param {string} point */
  click(point) {
    const colour = this.#stones.get(point);
    if (colour === 1) this.#stones.delete(point);
    else this.#stones.set(point, colour === 0 ? 1 : 0);
    this.#show();
  }

  /** @returns {Position} */
  get #position() {
    const [turn, ...hands] = ["turn", "white", "black"].map((id) => +field(`setup-${id}`).value);
    return { stones: this.#stones, hands, turn, quietPlies: 0 };
  }

  #show() {
    this.#board.show(this.#position);
  }
}

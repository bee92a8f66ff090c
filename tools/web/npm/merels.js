// The npm package: exact values for Nine Men's Morris, from a compact Merels database.

import { Lookup } from "../wasm/lookup.js";
import { readResource, sourceOf } from "./sources.js";

export { RequestError } from "../page/data/api.js";

/**
 * @import * as replies from "../page/data/api.js"
 * @typedef {replies.ChosenStep} ChosenStep
 * @typedef {replies.Explanation} Explanation
 * @typedef {replies.Game} Game
 * @typedef {replies.LegalMoves} LegalMoves
 * @typedef {replies.Outcome} Outcome
 * @typedef {replies.Probe} Probe
 * @typedef {replies.RankedMove} RankedMove
 * @typedef {replies.Step} Step
 */

/**
 * Opens a compact file, as `merels pack` writes it. Only the parts that lookups need are read.
 * @param {string | URL | Blob | ArrayBuffer | Uint8Array} from an address, the bytes, or in Node a
 *   path
 */
export async function open(from) {
  const wasm = readResource(new URL("merels.wasm", import.meta.url));
  const { ask } = await Lookup.start(...(await Promise.all([sourceOf(from), wasm])));
  return new Database(ask, await ask("game"));
}

/**
 * A position is "start", a FEN, or any other text that `merels probe` reads. Bad input, a missing
 * table and a damaged file give a RequestError with the status 400, 404 and 500.
 */
export class Database {
  #ask;

  /**
   * Use open() to get one.
   * @param {replies.Ask} ask
   * @param {Game} game
   */
  constructor(ask, game) {
    this.#ask = ask;
    /** The rules that the database was solved for, and their start position. */
    this.game = game;
  }

  /**
   * The value of a position, and all its moves with their values, best first.
   * @param {string} position
   * @param {{order?: "plain" | "pressure"}} options "pressure" ranks the drawing moves too, by how
   *   hard they make the opponent's life, and reads more of the file
   * @returns {Promise<Probe>}
   */
  probe(position, { order } = {}) {
    return this.#ask("probe", { position, order });
  }

  /**
   * The outcome for the side to move, or "unknown" if the database lacks the table.
   * @param {string} position
   * @returns {Promise<Outcome>}
   */
  async outcome(position) {
    // The route takes a position on each line, and no "_" for a space.
    const plain = typeof position === "string" && /^[^\r\n_]+$/.test(position);
    const line = plain ? position : await this.play(position, "");
    return (await this.#ask("outcomes", {}, line)).outcomes[0];
  }

  /**
   * The legal moves, or how the game has ended. This needs no table.
   * @param {string} position
   * @returns {Promise<LegalMoves>}
   */
  legalMoves(position) {
    return this.#ask("moves", { position });
  }

  /**
   * The FEN after some moves, such as "a7 d6 d7 f4 g7xd6".
   * @param {string} position
   * @param {string} moves
   * @returns {Promise<string>}
   */
  async play(position, moves) {
    return (await this.#ask("moves", { position, moves })).position;
  }

  /**
   * The move of an opponent, from level 1 to 10. Its `perfect` says whether no move is better, which
   * needs level 10 and a file with distances.
   * @param {string} position
   * @param {{level?: number, seed?: number, moves?: string, limit?: number,
   *          repetition?: boolean}} options The seed chooses among equally good moves. `moves` have
   *   been played since `position`, and let level 10 avoid repeating itself. The game is drawn after
   *   `limit` plies without a placement or capture, and with `repetition` when a position comes for
   *   the third time.
   * @returns {Promise<ChosenStep>}
   */
  chooseMove(position, { level, seed, moves, limit, repetition } = {}) {
    const rules = { limit, repetition: repetition ? "yes" : "no" };
    return this.#ask("opponent", { position, moves, level, seed, ...rules });
  }

  /**
   * Why a move wins or loses.
   * @param {string} position
   * @param {string} move
   * @returns {Promise<Explanation>}
   */
  explain(position, move) {
    return this.#ask("why", { position, move });
  }

  /**
   * The best moves of both sides, until the game ends or repeats a position.
   * @param {string} position
   * @returns {Promise<Step[]>}
   */
  async bestLine(position) {
    return (await this.#ask("line", { position })).moves;
  }
}

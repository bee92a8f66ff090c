// The Play mode: one game against the database, with its values hidden.

import { endAt, endVerdict, resultOf } from "../model/ending.js";
import { COLOURS, quietPliesOf, turnOf } from "../model/position.js";
import { Tree } from "../model/tree.js";
import { moveValueText, sentence, toneOf } from "../model/values.js";
import { BoardMode } from "./board_mode.js";

/**
 * @import {GameRecord} from "../data/api.js"
 * @import {End} from "../model/ending.js"
 * @import {Node} from "../model/tree.js"
 * @import {Verdict} from "../model/values.js"
 * @import {Context, Scene} from "./board_mode.js"
 *
 * @typedef {object} Terms what the user chooses for a game
 * @property {number} colour the user's
 * @property {number} level the opponent's
 * @property {boolean} limited whether QUIET_LIMIT applies
 *
 * @typedef {Terms & {record?: GameRecord, seed?: number,
 *                    resigned?: boolean, flipped?: boolean}} SavedPlay
 */

export const PERFECT_LEVEL = 10;

/** Fifty moves each without a capture may draw the game, where the rules have no limit. */
export const QUIET_LIMIT = 100;

// So many moves fit into an address that a server takes.
const LONGEST_HISTORY = 1000;

/** @type {Terms} */
const FIRST_TERMS = { colour: 0, level: 3, limited: true };

export class Play extends BoardMode {
  /** @type {Node | undefined} where a hint has been asked for */
  #hintAt;

  /**
   * @param {Context} context
   * @param {SavedPlay} saved
   */
  constructor(context, saved = FIRST_TERMS) {
    super(context, new Tree(saved.record ?? { start: context.game.start }));
    this.colour = saved.colour;
    this.level = saved.level;
    this.limited = saved.limited;
    if (this.limited && context.game.draw_after === null) this.tree.limit = QUIET_LIMIT;
    this.seed = saved.seed ?? 1 + Math.floor(context.random() * 1e9);
    this.resigned = saved.resigned ?? false;
    this.flipped = saved.flipped ?? false;
    this.node = this.latest;
  }

  /** @returns {Terms} */
  get terms() {
    return { colour: this.colour, level: this.level, limited: this.limited };
  }

  /** @returns {SavedPlay} */
  toJSON() {
    const { terms, seed, resigned, flipped } = this;
    return { ...terms, seed, resigned, flipped, record: this.tree.toJSON() };
  }

  /** Where the game stands. The board may be showing an earlier position. */
  get latest() {
    return this.tree.root.last;
  }

  /** @returns {End | undefined} */
  get end() {
    if (this.resigned) return { reason: "resignation", winner: 1 - this.colour };
    return endAt(this.latest, this.tree.limit);
  }

  get canMove() {
    return !this.end && this.node === this.latest && this.turn === this.colour;
  }

  get players() {
    return COLOURS.map((_, colour) => (colour === this.colour ? "You" : `Level ${this.level}`));
  }

  /** The opponent's move, if it is the opponent's turn. Each ply has a seed of its own. */
  get #reply() {
    const { position, ply, path } = this.latest;
    if (this.end || turnOf(position) === this.colour) return undefined;
    // Only the positions since the last placement or capture can come again.
    const [first, ...later] = path.slice(-1 - Math.min(quietPliesOf(position), LONGEST_HISTORY));
    const moves = later.map(({ move }) => move).join(" ");
    const game = { position: first.position, moves, level: this.level, seed: this.seed + ply };
    return this.context.lookups.get("opponent", game, this.tree.limit);
  }

  update() {
    super.update();
    const reply = this.#reply;
    if (!reply || this.node !== this.latest) return;
    // The user's next moves are fetched during the pause, so that they are ready in time.
    if (reply.value) this.context.lookups.get("moves", reply.value.position);
    if (this.pauseIsOver() && reply.value) this.play(reply.value);
  }

  get #ownLastMove() {
    return this.latest.path.filter(({ parent, mover }) => parent && mover === this.colour).at(-1);
  }

  get canTakeBack() {
    return this.resigned || this.#ownLastMove !== undefined || this.#halfMoved;
  }

  get #halfMoved() {
    return this.entry !== undefined && this.entry.capturing && this.entry.begun;
  }

  /** Undoes the user's last act: a resignation, half a move, or a move with the reply to it. */
  takeBack() {
    if (this.resigned) this.resigned = false;
    else if (!this.#halfMoved) this.#ownLastMove?.remove();
    this.#hintAt = undefined;
    this.goTo(this.latest);
  }

  resign() {
    this.resigned = true;
    this.goTo(this.latest);
  }

  askForHint() {
    this.cancelEntry();
    this.#hintAt = this.node;
  }

  get #hint() {
    const wanted = this.#hintAt === this.node && this.canMove;
    return wanted ? this.values.probe(this.node.position) : undefined;
  }

  /** The game with its players and its result, as the Analyse mode takes it. */
  get record() {
    const { end } = this;
    const names = this.players.map((name) =>
      name === "You" ? name : `Merels, level ${this.level}`,
    );
    const tags = COLOURS.map((name, colour) => ({ name, value: names[colour] }));
    if (end) tags.push({ name: "Termination", value: end.reason.replace("_", " ") });
    return { ...this.tree.toJSON(), tags, result: end ? resultOf(end) : "*" };
  }

  /** @returns {Scene} */
  get scene() {
    const best = this.#hint?.value?.moves[0];
    return { ...super.scene, suggestion: best?.value === "unknown" ? undefined : best?.move };
  }

  /** @returns {Verdict} */
  get verdict() {
    const { end } = this;
    if (end?.winner === this.colour) return { text: "You have won", tone: "right" };
    if (end) return endVerdict(end);
    if (this.node !== this.latest) return { text: "An earlier position", tone: toneOf(this.turn) };
    if (this.#reply?.error) return { text: "Your opponent cannot move", tone: "unknown" };
    if (this.#reply) return { text: "Your opponent is thinking…", tone: "waiting" };
    const hint = this.#hint;
    if (!hint) return { text: "Your turn", tone: toneOf(this.turn) };
    if (!hint.value && !hint.error) return { text: "Looking for a hint…", tone: "waiting" };
    const best = hint.value?.moves[0];
    if (!best || best.value === "unknown") return { text: "No hint is known", tone: "unknown" };
    const value = moveValueText({ ...best, dtc: null }, this.node.position);
    return { text: `Hint: ${best.move} ${value}`, tone: toneOf(this.turn) };
  }

  get prompt() {
    if (!this.end && this.node !== this.latest) return "Step forward to go on with the game.";
    const error = this.#reply?.error;
    if (error?.status === 404) return "This database does not cover the position.";
    return error ? sentence(error.message) : super.prompt;
  }

  /** What the API says of a table that the opponent lacks. */
  get missing() {
    const error = this.#reply?.error;
    return error?.status === 404 ? sentence(error.message) : "";
  }
}

// What the modes with a board share: a place in a game tree, and a move that is being entered.

import { endAt, endReason } from "../model/ending.js";
import { MoveEntry } from "../model/move_entry.js";
import { COLOURS, partsOf, readFen, spokenMove, turnOf } from "../model/position.js";

/**
 * @import {Game, Outcome, Step} from "../data/api.js"
 * @import {Lookups, Timer} from "../data/lookups.js"
 * @import {Store} from "../data/store.js"
 * @import {Position} from "../model/position.js"
 * @import {Node, Tree} from "../model/tree.js"
 *
 * @typedef {object} Context what a mode needs of the world around it
 * @property {Game} game
 * @property {Lookups} lookups
 * @property {Store} settings lasts from one visit to the next
 * @property {Timer} timer updates the page after its action
 * @property {() => number} random from 0 up to 1
 *
 * @typedef {{outcome: Outcome, text: string, description: string}} Badge
 *
 * @typedef {object} Scene what the board shows
 * @property {Position} position
 * @property {string} [lastMove]
 * @property {string[][]} [mills]
 * @property {string} [selected]
 * @property {Set<string>} [movable]
 * @property {Set<string>} [targets] where the selected stone may go
 * @property {Set<string>} [takeable]
 * @property {Map<string, Badge>} [badges]
 * @property {Badge} [decliningBadge] the value of taking no further stone
 * @property {string} [suggestion] a move, or only the point where it begins
 */

// Milliseconds for which a move stays alone on the board before the page answers it. This is long
// enough to see the move, and to outlast a double click.
const PAUSE = 450;

export class BoardMode {
  flipped = false;
  /** @type {MoveEntry | undefined} */
  #entry;
  /** @type {string[]} taps that came before the legal moves did */
  #earlyTaps = [];
  /** @type {{over: boolean} | undefined} */
  #pause;

  /**
   * @param {Context} context
   * @param {Tree} tree
   */
  constructor(context, tree) {
    this.context = context;
    this.tree = tree;
    /** The position on the board. */
    this.node = tree.root;
  }

  get turn() {
    return turnOf(this.node.position);
  }

  get end() {
    return endAt(this.node, this.tree.limit);
  }

  /** The values under this game's rules. */
  get values() {
    return this.context.lookups.values(this.tree.limit);
  }

  /** The nodes that the step buttons follow. */
  get line() {
    return this.tree.root.last.path;
  }

  /** How many moves of the line are on the board. */
  get ply() {
    return this.node.ply - this.tree.root.ply;
  }

  /**
   * Moves along the line. One step back first cancels a move that is half entered.
   * @param {number} plies forwards
   */
  step(plies) {
    if (plies === -1 && this.entry?.begun) return this.cancelEntry();
    const { line } = this;
    this.goTo(line[Math.max(0, Math.min(this.ply + plies, line.length - 1))]);
  }

  /** Whether the user may move now. */
  get canMove() {
    return !this.end;
  }

  get legalMoves() {
    return this.context.lookups.get("moves", this.node.position);
  }

  /** There is none until the legal moves have come, nor while the user may not move. */
  get entry() {
    if (!this.canMove) return undefined;
    const legal = this.legalMoves.value;
    return legal && (this.#entry ??= new MoveEntry(legal.moves));
  }

  /** Whether the page is about to act by itself. */
  get pausing() {
    return this.#pause?.over === false;
  }

  /** Starts a pause at this node, if there has been none, and returns whether it is over. */
  pauseIsOver() {
    if (!this.#pause) {
      const pause = { over: false };
      this.#pause = pause;
      this.context.timer(() => (pause.over = true), PAUSE);
    }
    return this.#pause.over;
  }

  /** @param {Node} node */
  goTo(node) {
    this.node = node;
    this.#pause = undefined;
    this.cancelEntry();
  }

  cancelEntry() {
    this.#entry = undefined;
    this.#earlyTaps = [];
  }

  /** @param {Step} step */
  play(step) {
    this.goTo(this.node.play(step));
  }

  /**
   * A legal move by its name, once the legal moves have come.
   * @param {string | undefined} move
   * @param {Node} from
   */
  stepNamed(move, from = this.node) {
    const legal = this.context.lookups.get("moves", from.position).value;
    return legal?.moves.find((step) => step.move === move);
  }

  /**
   * Why a node's move wins or loses, once the reply has come.
   * @param {Node} node
   */
  explanationOf({ parent, move }) {
    return parent && this.context.lookups.get("why", parent.position, move, this.tree.limit).value;
  }

  /** @param {string} point or NO_STONE, to decline a capture */
  tap(point) {
    const { entry } = this;
    if (!entry && this.canMove && !this.legalMoves.error) this.#earlyTaps.push(point);
    const step = entry?.tap(point);
    if (step) this.play(step);
  }

  /** Acts on the replies that have come. It is called before each drawing of the page. */
  update() {
    if (this.#earlyTaps.length === 0 || !this.entry) return;
    for (const point of this.#earlyTaps.splice(0)) this.tap(point);
  }

  /** @returns {Scene} */
  get scene() {
    const { node, entry } = this;
    const position = readFen(node.position);
    const last = { lastMove: node.move, mills: node.mills };
    if (!entry) return { position, ...last };
    const choices = new Set(entry.choices.keys());
    if (!entry.capturing) {
      const targets = entry.from ? choices : undefined;
      return { position, ...last, selected: entry.from, movable: entry.movable, targets };
    }
    const landing = { lastMove: `${entry.from}-${entry.to}`, mills: entry.mills };
    return { position: entry.preview(position), ...(entry.to ? landing : last), takeable: choices };
  }

  /** The names beside the two hands. */
  get players() {
    return this.tree.players;
  }

  /** The move that led here, for those who cannot see it. */
  get announcement() {
    const { move, mover, mills } = this.node;
    const mill = mills.length > 0 && partsOf(move).to ? " closed a mill:" : ":";
    return move && !this.entry?.begun ? `${COLOURS[mover]}${mill} ${spokenMove(move)}.` : "";
  }

  /** Whose turn it is and what to do next, or why the game is over. */
  get prompt() {
    const { end, entry } = this;
    if (end) return endReason(end);
    return `${COLOURS[this.turn]} to move${entry ? `: ${entry.instruction}` : ""}.`;
  }
}

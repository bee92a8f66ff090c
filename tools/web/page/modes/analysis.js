// The Analyse mode: a game with its variations, and the values of what is on the board.

import { endVerdict } from "../model/ending.js";
import { mistakeAt, mistakeText } from "../model/mistakes.js";
import { COLOURS } from "../model/position.js";
import { writeRecord } from "../model/record_text.js";
import { Tree, movesTo } from "../model/tree.js";
import { SIGNS, distanceOf, moveValueText, sentence, toneOf, verdictOf } from "../model/values.js";
import { BoardMode } from "./board_mode.js";

/**
 * @import {GameRecord, Step} from "../data/api.js"
 * @import {Link} from "../model/link.js"
 * @import {Node} from "../model/tree.js"
 * @import {Verdict} from "../model/values.js"
 * @import {Badge, Context, Scene} from "./board_mode.js"
 *
 * @typedef {{text: string, format?: string, games: string[], game: number}} Source a file of games
 *
 * @typedef {object} SavedAnalysis
 * @property {GameRecord} record
 * @property {string[]} [line] the moves of the current line; by default the main line
 * @property {number} [ply] how many of them are on the board
 * @property {string[]} [notes] what the reader had to say about the record
 * @property {Source} [source]
 * @property {boolean} [flipped]
 * @property {boolean} [bestLine] whether the best line is still to be added
 */

/**
 * Such as "1... a1 is illegal: a1 is occupied."
 * @param {Node} node
 */
export const illegalText = ({ name, error }) =>
  sentence(`${name} is illegal: ${error.replace(/^illegal move '.*?' at ply \d+: /, "")}`);

/**
 * The same in the two lines that a phone has for the prompt.
 * @param {Node} node
 */
function briefIllegalText(node) {
  const [, rules] = node.error.match(/legal under the rules '([\w-]+)'/) ?? [];
  return rules ? `${node.name} is illegal here: it needs the ${rules} rules.` : illegalText(node);
}

export class Analysis extends BoardMode {
  /** The end of the current line, which the step buttons and the chart follow. */
  #tip;
  /** @type {Node | undefined} where the best line has been asked for */
  #bestLineFrom;
  #bestLinePlies = 0;
  /** @type {{record: GameRecord, line: string[]} | undefined} the game before a deletion */
  #beforeDeletion;

  /**
   * @param {Context} context
   * @param {SavedAnalysis} saved
   */
  constructor(context, saved = { record: { start: context.game.start } }) {
    super(context, new Tree(saved.record));
    this.notes = saved.notes ?? [];
    this.source = saved.source;
    this.flipped = saved.flipped ?? false;
    this.#tip = this.tree.find(saved.line ?? []).last;
    this.node = this.line[saved.ply ?? 0] ?? this.#tip;
    if (saved.bestLine) this.askForBestLine(0);
  }

  /** @returns {SavedAnalysis} */
  toJSON() {
    const { notes, source, flipped, ply } = this;
    const bestLine = this.#bestLineFrom === this.node;
    const record = this.tree.toJSON();
    return { record, line: movesTo(this.#tip), ply, notes, source, flipped, bestLine };
  }

  /**
   * The current line, with any illegal moves at its end, so that a faulty link is not cut short.
   * @returns {Link}
   */
  get link() {
    const { position } = this.tree.root;
    const moves = movesTo(this.#tip.continuation.at(-1) ?? this.#tip);
    const start = position === this.context.game.start ? undefined : position;
    return { position: start, moves, ply: this.node === this.#tip ? undefined : this.ply };
  }

  /** The game with its variations and comments, as a file. */
  get text() {
    return writeRecord(this.tree, this.context.game);
  }

  /**
   * A link that brings back the whole record, and the place in it.
   * @returns {Link}
   */
  get wholeLink() {
    const { tags, root } = this.tree;
    const plain =
      tags.every(({ name }) => name === "FEN") &&
      [root, ...root.continuation].every((it) => !it.comment && !it.marks && !it.children[1]);
    return plain ? this.link : { record: this.text, moves: movesTo(this.node) };
  }

  /** @returns {boolean} */
  get showsValues() {
    return this.context.settings.read("values") ?? true;
  }

  set showsValues(shown) {
    this.context.settings.write("values", shown);
  }

  get line() {
    return this.#tip.path;
  }

  get mainLine() {
    return this.tree.root.last.path;
  }

  get inVariation() {
    return this.#tip.branches.length > 0;
  }

  /** @param {Node} node */
  goTo(node) {
    super.goTo(node);
    this.#beforeDeletion = undefined;
    if (!this.line.includes(node) || node === this.#tip) this.#tip = node.last;
  }

  /**
   * Goes to a node and makes its own continuation the current line.
   * @param {Node} node
   */
  select(node) {
    this.#tip = node.last;
    this.goTo(node);
  }

  /**
   * Stepping back out of a variation makes the game the current line again.
   * @param {number} plies forwards
   */
  step(plies) {
    const from = this.node;
    super.step(plies);
    if (this.node.ply < from.ply && this.node.branches.length === 0) this.select(this.node);
  }

  /**
   * Goes to the next or the previous alternative to the last move, and returns whether it has any.
   * @param {number} by
   */
  switchVariation(by) {
    const moves = this.node.parent?.children.filter(({ position }) => position) ?? [];
    if (moves.length < 2) return false;
    this.select(moves[(moves.indexOf(this.node) + by + moves.length) % moves.length]);
    return true;
  }

  backToGame() {
    this.select(this.node.branches[0]?.parent ?? this.node);
  }

  /** Deletes the move on the board and all that follows it. */
  deleteMove() {
    const { node } = this;
    if (!node.parent) return;
    const before = { record: this.tree.toJSON(), line: movesTo(node) };
    node.remove();
    this.select(node.parent);
    this.#beforeDeletion = before;
  }

  get canUndoDeletion() {
    return this.#beforeDeletion !== undefined;
  }

  undoDeletion() {
    if (!this.#beforeDeletion) return;
    this.tree = new Tree(this.#beforeDeletion.record);
    this.select(this.tree.find(this.#beforeDeletion.line));
  }

  /**
   * Plays a move by its name.
   * @param {string} move
   * @param {Node} from
   */
  tryMove(move, from = this.node) {
    const step = this.stepNamed(move, from);
    if (step) this.goTo(from.play(step));
  }

  /**
   * Adds a line, makes it the current one, and goes some way along it.
   * @param {Node} from
   * @param {Step[]} steps
   * @param {number} plies
   */
  showLine(from, steps, plies = 1) {
    let last = from;
    for (const step of steps) last = last.play(step);
    this.#tip = last.last;
    this.goTo(last.path[from.path.length - 1 + plies] ?? last);
  }

  /** @param {number} plies how far to go along the line once it has come */
  askForBestLine(plies = 1) {
    this.#bestLineFrom = this.node;
    this.#bestLinePlies = plies;
  }

  /** The reply about the best line from here, while that line is wanted. */
  get bestLine() {
    if (this.#bestLineFrom !== this.node) this.#bestLineFrom = undefined;
    return (
      this.#bestLineFrom && this.context.lookups.get("line", this.node.position, this.tree.limit)
    );
  }

  update() {
    super.update();
    const best = this.bestLine?.value;
    if (best) {
      this.#bestLineFrom = undefined;
      this.showLine(this.node, best.moves, this.#bestLinePlies);
    }
    // The probe of the position on the board goes first, and brings some of the outcomes with it.
    const { value, error } = this.probe;
    if (value || error || (this.showsValues && this.end)) {
      const nodes = [...this.line, ...this.mainLine];
      this.values.needOutcomes(nodes.map(({ position }) => position));
    }
    // The next position is fetched ahead, so that stepping through a game shows no gaps.
    const next = this.line[this.ply + 1];
    if (value && next) {
      this.context.lookups.get("moves", next.position);
      this.values.probe(next.position);
    }
  }

  get probe() {
    const wanted = this.showsValues && !this.end;
    return wanted ? this.values.probeWithPressure(this.node.position) : {};
  }

  /** @param {Node} node */
  mistakeAt(node) {
    return this.showsValues ? mistakeAt(node, this.values) : undefined;
  }

  /** The mistakes of the game itself, as far as they are known. */
  get mistakes() {
    return this.mainLine.filter((node) => mistakeAt(node, this.values));
  }

  /** Whether the database has turned out to know none of the game's positions. */
  get uncovered() {
    return this.mainLine.every(({ position }) => this.values.outcome(position) === "unknown");
  }

  /** After the last mistake, this goes round to the first. */
  nextMistake() {
    const mistakes = this.showsValues ? this.mistakes : [];
    const next = mistakes.find(({ ply }) => ply > this.node.ply) ?? mistakes[0];
    if (next) this.select(next);
  }

  /** If the move on the board is a mistake: every move that would have held, once they are known. */
  get holdingMoves() {
    const { parent } = this.node;
    const mistake = this.mistakeAt(this.node);
    if (!mistake || !parent) return undefined;
    const probe = this.values.probe(parent.position).value;
    const canBeTried = this.context.lookups.get("moves", parent.position).value;
    return canBeTried && probe?.moves.filter(({ value }) => value === mistake.before);
  }

  /** @returns {Scene} */
  get scene() {
    /** @type {Map<string, Badge>} */
    const badges = new Map();
    for (const [point, moves] of this.entry?.choices ?? []) {
      const badge = this.#badge(moves);
      if (badge) badges.set(point, badge);
    }
    const declining = this.entry?.declining;
    return { ...super.scene, badges, decliningBadge: declining && this.#badge([declining.move]) };
  }

  /**
   * The value of the best of some moves, once it has come.
   * @param {string[]} moves
   * @returns {Badge | undefined}
   */
  #badge(moves) {
    const best = this.probe.value?.moves.find(({ move }) => moves.includes(move));
    if (!best) return undefined;
    const fen = this.node.position;
    const text = SIGNS[best.value] + (distanceOf(best, fen) ?? "");
    return { outcome: best.value, text, description: moveValueText(best, fen) };
  }

  /** @returns {Verdict} */
  get verdict() {
    const { end, probe, turn } = this;
    const { position } = this.node;
    if (end) return endVerdict(end);
    if (!this.showsValues) return { text: `${COLOURS[turn]}'s turn`, tone: toneOf(turn) };
    if (probe.value) return verdictOf(probe.value, position);
    if (probe.error?.temporary) return { text: "No value yet", tone: "unknown" };
    if (probe.error) return verdictOf({ value: "unknown", dtc: null, dtw: null }, position);
    const value = this.values.value(position);
    if (value) return verdictOf(value, position);
    return { text: "Looking it up…", tone: "waiting" };
  }

  /** What went wrong here comes first, unless the user is in the middle of a move. */
  get prompt() {
    const { node } = this;
    if (this.entry?.begun) return super.prompt;
    if (this.bestLine?.error?.status === 404) return "This database has no best line from here.";
    if (node.children[0]?.error) return briefIllegalText(node.children[0]);
    const mistake = this.mistakeAt(node);
    return `${mistake ? `${node.name} ${mistakeText(mistake)}. ` : ""}${super.prompt}`;
  }
}

// A game as a tree of moves. A node's first child continues its line, and the others are variations:
//
//     start ── d6 ── f4 ── d2        1. d6 f4 (1... b4 2. f4) 2. d2
//                └── b4 ── f4
//
// A record's illegal move, and all that follows it, stay in the tree as nodes without a position.

import { COLOURS, turnOf } from "./position.js";

/** @import {GameRecord, Step, WrittenMove} from "../data/api.js" */

export class Node {
  /** @type {Node[]} */
  children = [];
  /** Counted so that White's moves are odd, and the move number is half of it. */
  ply = 0;

  /**
   * @param {Node | null} parent
   * @param {WrittenMove} written
   */
  constructor(parent, written) {
    this.parent = parent;
    if (parent) this.ply = parent.ply + 1;
    this.move = written.move;
    this.position = written.position ?? "";
    this.mills = written.mills ?? [];
    this.ending = written.ending ?? null;
    this.comment = written.comment ?? "";
    /** The comment at the head of a variation. */
    this.commentBefore = "";
    this.marks = written.marks ?? "";
    this.error = written.error ?? "";
  }

  /** The colour that made this node's move. */
  get mover() {
    return (this.ply + 1) % 2;
  }

  /** "12." before a move of White's, and "12..." before one of Black's. */
  get number() {
    return `${Math.ceil(this.ply / 2)}${this.mover === 0 ? "." : "..."}`;
  }

  /** The move with its number, such as "12... g4-g7". */
  get name() {
    return `${this.number} ${this.move}`;
  }

  /** The nodes from the root to this one. */
  get path() {
    /** @type {Node[]} */
    const path = [this];
    for (let node = this.parent; node; node = node.parent) path.push(node);
    return path.reverse();
  }

  /** The nodes that follow if one always takes the first child, whether or not they are legal. */
  get continuation() {
    const nodes = [];
    for (let node = this.children[0]; node; node = node.children[0]) nodes.push(node);
    return nodes;
  }

  /**
   * The last legal position of this node's line.
   * @returns {Node}
   */
  get last() {
    return this.continuation.filter(({ position }) => position).at(-1) ?? this;
  }

  /**
   * The alternatives to this move, if it is the first of them.
   * @returns {Node[]}
   */
  get variations() {
    return this.parent?.children[0] === this ? this.parent.children.slice(1) : [];
  }

  /** The record's next move, if the line stops here because that move is illegal. */
  get illegalNext() {
    return this.children.find(({ error }) => error);
  }

  /** The first move of each variation that leads to this node, outermost first. */
  get branches() {
    return this.path.filter((node) => node.parent && node.parent.children[0] !== node);
  }

  /**
   * The node after a legal move, which is added unless it is there already.
   * @param {Step} step
   * @returns {Node}
   */
  play(step) {
    if (step.move.startsWith("x") && this.parent) return this.#capture(this.parent, step);
    const known = this.children.find(({ move, position }) => position && move === step.move);
    if (known) return known;
    const child = new Node(this, step);
    this.children.push(child);
    return child;
  }

  /**
   * A record may stop between a mill and its capture. The capture then completes that move.
   * @param {Node} parent
   * @param {Step} step
   */
  #capture(parent, { move, position, ending }) {
    const whole = parent.children.find((child) => child.move === this.move + move);
    return whole ?? Object.assign(this, { move: this.move + move, position, ending });
  }

  /** Makes the variation that this node is in the line that it branched from. */
  promote() {
    const first = this.branches.at(-1);
    if (!first?.parent) return;
    // Only a variation can open with a comment, so this one joins that of its first move.
    first.comment = `${first.commentBefore} ${first.comment}`.trim();
    first.commentBefore = "";
    first.parent.children = [first, ...first.parent.children.filter((node) => node !== first)];
  }

  /** Removes this move and all that follows it. */
  remove() {
    if (this.parent) this.parent.children = this.parent.children.filter((node) => node !== this);
  }
}

export class Tree {
  /** @param {GameRecord} record */
  constructor(record) {
    const { start, ending, comment, first_number = 1 } = record;
    /** The no-progress limit that the game was played under, if the database's rules lack it. */
    this.limit = record.limit;
    this.tags = record.tags ?? [];
    this.result = record.result ?? "*";
    this.root = new Node(null, { move: "", position: start, ending, comment });
    this.root.ply = 2 * (first_number - 1) + turnOf(start);
    addLine(this.root, record.moves ?? []);
  }

  /** @param {string} name */
  tag(name) {
    const value =
      this.tags.find((tag) => tag.name.toLowerCase() === name.toLowerCase())?.value ?? "";
    return /^[?.\s-]*$/.test(value) ? "" : value; // Records write "?" for what they do not know.
  }

  get players() {
    return COLOURS.map((colour) => this.tag(colour) || colour);
  }

  /**
   * Finds a node by its moves, or else the last one that they lead to.
   * @param {string[]} moves
   */
  find(moves) {
    let node = this.root;
    for (const move of moves) {
      const child = node.children.find((it) => it.position && it.move === move);
      if (!child) break;
      node = child;
    }
    return node;
  }

  /** @returns {GameRecord} what the constructor takes */
  toJSON() {
    const { position: start, ending, comment, ply, children } = this.root;
    const moves = children.length > 0 ? writtenLine(children[0]) : [];
    const first_number = Math.floor(ply / 2) + 1;
    const { tags, result, limit } = this;
    return { tags, result, start, ending, comment, first_number, moves, ...(limit && { limit }) };
  }
}

/**
 * The moves from the start to a node.
 * @param {Node} node
 */
export const movesTo = (node) => node.path.slice(1).map(({ move }) => move);

/**
 * @param {Node} parent
 * @param {WrittenMove[]} line
 * @param {string} commentBefore
 */
function addLine(parent, line, commentBefore = "") {
  for (const written of line) {
    const node = new Node(parent, written);
    if (written === line[0]) node.commentBefore = commentBefore;
    parent.children.push(node);
    for (const { moves, comment } of written.variations ?? [])
      addLine(parent, moves, comment ?? "");
    parent = node;
  }
}

/**
 * @param {Node} first
 * @returns {WrittenMove[]}
 */
function writtenLine(first) {
  return [first, ...first.continuation].map((node) => {
    const { move, position, mills, ending, comment, marks, error } = node;
    const variations = node.variations.map((other) => ({
      comment: other.commentBefore,
      moves: writtenLine(other),
    }));
    return { move, position, mills, ending, comment, marks, error, variations };
  });
}

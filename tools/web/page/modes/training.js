// The Train mode: a series of exercises, which are either puzzles or the mistakes of a game.

import { mistakeAt, mistakeText } from "../model/mistakes.js";
import { sentence } from "../model/values.js";
import { Exercise } from "./exercise.js";

/**
 * @import {Node} from "../model/tree.js"
 * @import {Analysis} from "./analysis.js"
 * @import {Context} from "./board_mode.js"
 *
 * @typedef {object} Progress
 * @property {string} kind "win", "save", or "" for both
 * @property {keyof typeof DIFFICULTIES} difficulty
 * @property {number} seed of the current puzzle
 * @property {boolean} counted whether the current puzzle is in the figures below
 * @property {number} tried
 * @property {number} solved without a wrong move or help
 * @property {number} streak
 * @property {number} bestStreak
 */

/** Ranges of the difficulty that docs/puzzles.md defines. */
export const DIFFICULTIES = { Easy: "3-4", Medium: "5-6", Hard: "7-8" };

export class Puzzles {
  /** @type {Exercise | undefined} there is none until the puzzle has come */
  exercise;
  #context;

  /** @param {Context} context */
  constructor(context) {
    this.#context = context;
    const seed = Math.floor(context.random() * 1e9);
    const figures = { counted: false, tried: 0, solved: 0, streak: 0, bestStreak: 0 };
    /** @type {Progress} */
    this.progress = { kind: "", difficulty: "Easy", seed, ...figures };
    this.#note(context.settings.read("puzzles"));
    if (this.progress.counted) this.next();
  }

  /** @param {Partial<Progress>} change */
  #note(change) {
    this.#context.settings.write("puzzles", Object.assign(this.progress, change));
  }

  /** @param {number} seed */
  #puzzle(seed) {
    const { kind, difficulty } = this.progress;
    const options = { kind: kind || undefined, difficulty: DIFFICULTIES[difficulty], seed };
    return this.#context.lookups.get("puzzle", options);
  }

  /** @param {Partial<Pick<Progress, "kind" | "difficulty">>} choice */
  next(choice = {}) {
    this.#note({ ...choice, seed: this.progress.seed + 1, counted: false });
    this.exercise = undefined;
  }

  update() {
    const puzzle = this.#puzzle(this.progress.seed).value;
    if (!puzzle) return;
    const exercise = (this.exercise ??= new Exercise(this.#context, {
      record: { start: puzzle.position },
      goal: puzzle.kind === "win" ? "win" : "draw",
      solution: puzzle.solution,
      remark: `Only one move ${puzzle.kind === "win" ? "wins" : "holds"}.`,
    }));
    exercise.update();
    if (!exercise.flawed && exercise.state !== "solved") return;
    if (!this.progress.counted) this.#count(!exercise.flawed);
    if (exercise.state === "solved") this.#puzzle(this.progress.seed + 1); // so that it is ready
  }

  /** @param {boolean} success */
  #count(success) {
    const { tried, solved, bestStreak } = this.progress;
    const streak = success ? this.progress.streak + 1 : 0;
    const figures = { tried: tried + 1, solved: solved + Number(success), streak };
    this.#note({ ...figures, bestStreak: Math.max(bestStreak, streak), counted: true });
  }

  /** What is shown while there is no exercise. */
  get notice() {
    const { error } = this.#puzzle(this.progress.seed);
    if (!error || error.temporary) return { waiting: true, text: "Finding a puzzle…", detail: "" };
    return { waiting: false, text: "No puzzle was found", detail: sentence(error.message) };
  }
}

export class Retries {
  /** @type {Exercise | undefined} there is none while the game is checked, or after the last */
  exercise;
  /** Which of the mistakes is on the board, from 0. */
  index = 0;
  #context;
  #analysis;
  #checked = false;

  /**
   * @param {Context} context
   * @param {Analysis} analysis
   * @param {number} [colour] whose mistakes; by default both sides'
   */
  constructor(context, analysis, colour) {
    this.#context = context;
    this.#analysis = analysis;
    this.colour = colour;
  }

  /** @returns {Node[]} */
  get mistakes() {
    return this.#analysis.mistakes.filter(({ mover }) => mover === (this.colour ?? mover));
  }

  next() {
    this.index = this.index < this.mistakes.length ? this.index + 1 : 0;
    this.exercise = undefined;
  }

  update() {
    const { values, tree, mainLine } = this.#analysis;
    this.#checked = values.needOutcomes(mainLine.map(({ position }) => position));
    const node = this.#checked ? this.mistakes[this.index] : undefined;
    const mistake = node && mistakeAt(node, values);
    if (!mistake || !node.parent) return;
    this.exercise ??= new Exercise(this.#context, {
      record: {
        start: node.parent.position,
        first_number: Math.ceil(node.ply / 2),
        limit: tree.limit,
      },
      goal: mistake.before === "win" ? "win" : "draw",
      solution: [],
      remark: `${node.name} ${mistakeText(mistake)}.`,
    });
    this.exercise.update();
  }

  /** What is shown while there is no exercise. */
  get notice() {
    if (!this.#checked) return { waiting: true, text: "Looking for mistakes…", detail: "" };
    if (this.index === 0) return { waiting: false, text: "No mistakes were found", detail: "" };
    return { waiting: false, text: "That was the last mistake", detail: "Go round again?" };
  }
}

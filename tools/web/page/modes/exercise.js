// One position in which the user must find a move that keeps the value: a puzzle, or a mistake to
// try again. The database judges each move, so any move that keeps the value is right.

import { COLOURS, partsOf } from "../model/position.js";
import { Tree } from "../model/tree.js";
import { toneOf } from "../model/values.js";
import { BoardMode } from "./board_mode.js";

/**
 * @import {GameRecord} from "../data/api.js"
 * @import {Verdict} from "../model/values.js"
 * @import {Context, Scene} from "./board_mode.js"
 *
 * @typedef {object} Task
 * @property {GameRecord} record the position to begin with
 * @property {"win" | "draw"} goal
 * @property {string[]} solution both sides' moves; empty if one right move is enough
 * @property {string} remark what the user is told before the first move
 */

export class Exercise extends BoardMode {
  /** Whether the user has made a wrong move or asked for help. */
  flawed = false;
  /** @type {"asking" | "judging" | "wrong" | "replying" | "solved"} */
  state = "asking";
  /** Whether the page is playing the solution, or has played it. */
  revealed = false;
  #hinted = false;

  /**
   * @param {Context} context
   * @param {Task} task
   */
  constructor(context, task) {
    super(context, new Tree(task.record));
    this.task = task;
    this.colour = this.turn;
  }

  get canMove() {
    return this.state === "asking" && !this.revealed;
  }

  get players() {
    return COLOURS.map((name, colour) => (colour === this.colour ? "You" : name));
  }

  /** The values of the moves that the user is choosing among, or has just chosen among. */
  get #choices() {
    const node = this.turn === this.colour ? this.node : (this.node.parent ?? this.node);
    return this.values.probe(node.position).value?.moves;
  }

  get #rightMove() {
    return this.task.solution[this.ply] ?? this.#choices?.[0].move;
  }

  /** The value of the user's last move, once it has come. */
  get #tried() {
    return this.#choices?.find(({ move }) => move === this.node.move);
  }

  /** @param {number} plies forwards */
  step(plies) {
    if (this.state === "solved") super.step(plies);
    else if (plies < 0) this.tryAgain();
  }

  /** @param {string} point */
  tap(point) {
    // The pause keeps the second half of a double click from wiping out the answer.
    if (this.state !== "wrong") super.tap(point);
    else if (!this.pausing) this.tryAgain();
  }

  tryAgain() {
    const { node } = this;
    if (this.state !== "wrong" || !node.parent) return this.cancelEntry();
    node.remove();
    this.goTo(node.parent);
    this.state = "asking";
  }

  askForHint() {
    this.tryAgain();
    this.flawed = this.#hinted = true;
  }

  reveal() {
    this.tryAgain();
    this.flawed = this.revealed = true;
  }

  update() {
    super.update();
    if (this.state === "asking" && this.turn !== this.colour) this.state = "judging";
    if (this.state === "judging") this.#judge();
    if (this.state === "wrong") this.pauseIsOver();
    if (this.state === "replying" || (this.state === "asking" && this.revealed)) {
      const step = this.stepNamed(this.#rightMove);
      if (!this.pauseIsOver() || !step) return;
      this.play(step);
      this.state = "asking";
      this.update();
    }
  }

  #judge() {
    const tried = this.#tried;
    if (!tried) return;
    const { goal, solution } = this.task;
    if (tried.value !== goal) {
      this.state = "wrong";
      this.flawed = true;
      return;
    }
    this.#hinted = false;
    const goesOn = tried.move === solution[this.ply - 1] && this.ply < solution.length;
    this.state = goesOn ? "replying" : "solved";
  }

  /** The reply that punishes a wrong move. */
  get #refutation() {
    if (this.state !== "wrong") return undefined;
    return this.explanationOf(this.node)?.refutation?.moves[0].move;
  }

  /** Why the user's move is wrong or, once the exercise is solved, why its first move wins. */
  get reason() {
    if (this.state === "wrong") return this.explanationOf(this.node)?.refutation?.reason;
    if (this.state !== "solved" || this.task.goal !== "win") return undefined;
    return this.explanationOf(this.line[1])?.win?.reason;
  }

  /** @returns {Scene} */
  get scene() {
    const hint = this.#hinted && this.canMove && this.#rightMove;
    const { from, to, taken } = partsOf(hint || "");
    return { ...super.scene, suggestion: this.#refutation ?? (from || to || taken[0]) };
  }

  /** @returns {Verdict} */
  get verdict() {
    const { state, task, colour } = this;
    if (this.revealed) return { text: "The solution", tone: toneOf(colour) };
    if (state === "solved") return { text: "Solved", tone: "right" };
    if (state === "judging") return { text: "Checking…", tone: "waiting" };
    if (state === "wrong") {
      const value = this.#tried?.value;
      const fault = value === "draw" ? "only draws" : value === "loss" ? "loses" : "is not known";
      return { text: `${this.node.move} ${fault}`, tone: "wrong" };
    }
    if (this.ply > 0) return { text: "Right. Keep going", tone: "right" };
    const goal = task.goal === "win" ? "Find the win" : "Save the draw";
    return { text: `${goal} for ${COLOURS[colour]}`, tone: toneOf(colour) };
  }

  get prompt() {
    const { state, task, entry } = this;
    if (state === "solved") {
      const moves = this.line.filter(({ parent, mover }) => parent && mover === this.colour);
      const result = task.goal === "win" ? "wins" : "holds the draw";
      return `${COLOURS[this.colour]} ${result} with ${moves.map(({ move }) => move).join(", ")}.`;
    }
    if (state === "wrong") {
      const reply = this.#refutation;
      return `${reply ? `${COLOURS[this.turn]} answers ${reply}. ` : ""}Try again.`;
    }
    const hint = this.#hinted && this.scene.suggestion;
    if (entry?.begun || !this.canMove) return super.prompt;
    if (hint) return `Look at ${hint}. ${super.prompt}`;
    return `${this.ply === 0 ? task.remark : ""} ${super.prompt}`.trim();
  }
}

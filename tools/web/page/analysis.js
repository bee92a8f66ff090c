// The analysis board: ties the line of play to the board, the panels and the keys.

import { analyse, fetchGame } from "./api.js";
import { Board } from "./board.js";
import { byId, field, html, setBusy, showError } from "./dom.js";
import { addressOf, lineInAddress, lineOf, viewOf } from "./line.js";
import { showMoves } from "./moves.js";
import { COLOURS, partsOf, readFen } from "./position.js";
import { showReview } from "./review.js";
import { Setup } from "./setup.js";
import { Turn } from "./turn.js";
import { distanceText, shortText } from "./values.js";

/**
 * @import {Game, RankedMove, Review} from "./api.js"
 * @import {Line, View} from "./line.js"
 */

const REPLY_DELAY = 350; // ms, so that one sees one's own move first

// What the order of the moves does not promise, by the measure that it rests on.
const CAUTIONS = {
  value: " Without distances, the first moves keep the value but may not make progress.",
  dtc: " The order rests only on the plies until a stone is placed or taken, so the first move is not always the quickest win or the longest defence.",
  dtw: "",
};

class Analysis {
  /** @type {View | undefined} */
  #view;
  /** @type {Line} the latest that was asked for, which keys count from */
  #line = { start: "start", moves: [], ply: 0 };
  /** @type {Review | undefined} */
  #record;
  #turn = new Turn([]);
  #game;
  #board;
  #setup;

  /** @param {Game} game */
  constructor(game) {
    this.#game = game;
    this.#board = new Board(game.diagonals, (point) => this.#click(point));
    const visit = (/** @type {string} */ start) => this.go({ start, moves: [], ply: 0 });
    this.#setup = new Setup(this.#board, visit, () => this.go(this.#line));
    byId("new").onclick = () => visit(game.start);
    byId("edit").onclick = () => this.#setup.open(readFen(this.#view?.fen ?? game.start));
    byId("hints").onchange = () => this.#show();
    byId("opponent").onchange = () => this.go(this.#line);
    byId("load").onsubmit = (event) => {
      event.preventDefault();
      const text = field("text").value.trim();
      if (/^([*O@X]+\/[*O@X]+\/|[wb]:|start$)/.test(text)) visit(text);
      else this.#loadGames(text);
    };
    this.#bindSteps();
  }

  /**
   * Shows a line, or the reason why it cannot be shown, and then returns whether it could.
   * @param {Line} line
   * @param {Review} [record] the pasted game that it is
   */
  async go(line, record) {
    this.#line = line;
    setBusy(true);
    const view = await viewOf(line, this.#view).catch((/** @type {Error} */ error) => error);
    if (this.#line !== line) return true; // a later request has overtaken this one
    if (view instanceof Error) {
      this.#line = this.#view ?? line;
      showError(view);
    } else {
      if (record || view.review !== this.#view?.review) this.#record = record;
      this.#line = this.#view = view;
      this.#turn = new Turn(view.probe instanceof Error || this.#over ? [] : view.probe.moves);
      this.#setup.isOpen = false;
      history.replaceState(null, "", addressOf(view));
      showError(view.probe instanceof Error ? view.probe : "");
      this.#show();
    }
    setBusy(!(view instanceof Error) && this.#reply(view));
    return !(view instanceof Error);
  }

  get #over() {
    const view = this.#view;
    if (!view || view.probe instanceof Error) return false;
    const { moves } = view.probe;
    const drawn = readFen(view.fen).quietPlies >= (this.#game.draw_after ?? Infinity);
    return moves.length === 0 || (drawn && partsOf(moves[0].move).to !== "");
  }

  #bindSteps() {
    const steps = { first: -Infinity, undo: -1, redo: 1, last: Infinity };
    const keys = ["Home", "ArrowLeft", "ArrowRight", "End"];
    Object.entries(steps).forEach(([id, step], i) => {
      byId(id).onclick = () => this.#goTo(this.#line.ply + step);
      addEventListener("keydown", (event) => {
        const typing = event.target instanceof Element && event.target.closest("label, form");
        if (event.key !== keys[i] || typing || event.altKey || this.#setup.isOpen) return;
        event.preventDefault();
        this.#goTo(this.#line.ply + step);
      });
    });
  }

  /** @param {number} ply */
  #goTo(ply) {
    this.go({ ...this.#line, ply: Math.max(0, Math.min(ply, this.#line.moves.length)) });
  }

  /** @param {RankedMove} move */
  #play({ move }) {
    if (this.#line !== this.#view) return; // the board is about to change
    const { start, moves, ply } = this.#line;
    const keeps = moves[ply] === move && field("opponent").value === "";
    this.go({ start, moves: keeps ? moves : [...moves.slice(0, ply), move], ply: ply + 1 });
  }

  /** @param {string} point */
  #click(point) {
    if (this.#setup.isOpen) return this.#setup.click(point);
    if (this.#line !== this.#view) return;
    const move = this.#turn.click(point);
    if (move) this.#play(move);
    else this.#show();
  }

  /**
   * The database moves only at the end of the line, so that one can step back through its moves.
   * @param {View} view
   */
  #reply(view) {
    const best = this.#turn.moves[0]?.ranked;
    const mover = COLOURS[readFen(view.fen).turn].toLowerCase();
    if (!best || field("opponent").value !== mover || view.ply < view.moves.length) return false;
    if (view.probe instanceof Error || best.value !== view.probe.value) {
      showError("The best move needs a table that this database does not have.");
      return false;
    }
    setTimeout(() => this.#line === view && !this.#setup.isOpen && this.#play(best), REPLY_DELAY);
    return true;
  }

  /** @param {string} text */
  async #loadGames(text) {
    setBusy(true);
    const records = await analyse(text).catch(showError);
    if (!records) return setBusy(false);
    const load = async (/** @type {Review} */ record) => {
      const { error, warning, plies, rules } = record;
      if (!error || plies.length > 0) await this.go(lineOf(record), record);
      else setBusy(false);
      if (error) showError(`Line ${error.line}: ${error.reason}`);
      else if (warning) showError(warning);
      else if (rules !== this.#game.rules) {
        showError(`The game has the rules '${rules}'. This board shows '${this.#game.rules}'.`);
      }
    };
    const names = records.map(({ white, black }, i) => `${i + 1}. ${white} – ${black}`);
    byId("games").replaceChildren(...names.map((name, value) => html("option", { value }, name)));
    byId("games").hidden = records.length < 2;
    byId("games").onchange = () => load(records[Number(field("games").value)]);
    await load(records[0]);
  }

  /**
   * @param {boolean} withValues
   * @param {boolean} placing
   */
  #hints(withValues, placing) {
    const { choices, from, capturing } = this.#turn;
    const hints = new Map();
    for (const [point, move] of withValues || from || capturing ? choices : []) {
      const description = `${move.value} ${distanceText(move, placing)}`.trim();
      const valued = { kind: move.value, text: shortText(move, placing), description };
      hints.set(
        point,
        withValues ? valued : { kind: "", text: capturing ? "×" : "", description: "" },
      );
    }
    return hints;
  }

  #show() {
    if (!this.#view) return;
    const { fen, moves, ply, probe, review } = this.#view;
    const position = readFen(fen);
    const placing = position.hands.some((hand) => hand > 0);
    const withValues = field("hints").checked;
    const turn = this.#turn;
    const last = partsOf(moves[ply - 1] ?? "");
    this.#board.show(turn.preview(position), {
      hints: this.#hints(withValues, placing),
      chosen: [turn.to || turn.from],
      recent: [last.from, last.to],
    });
    if (probe instanceof Error) {
      byId("verdict").textContent = "No value";
      byId("moves").replaceChildren();
    } else {
      showMoves(probe, { over: this.#over, placing, withValues }, (move) => this.#play(move));
    }
    byId("prompt").textContent = this.#prompt(COLOURS[position.turn]);
    field("fen").value = fen;
    for (const id of ["first", "undo"]) field(id).disabled = ply === 0;
    for (const id of ["redo", "last"]) field(id).disabled = ply === moves.length;
    byId("game").hidden = moves.length === 0 || !withValues;
    if (moves.length > 0) showReview(review, ply, this.#record, (to) => this.#goTo(to));
  }

  /** @param {string} mover */
  #prompt(mover) {
    const turn = this.#turn;
    if (turn.moves.length === 0) return "";
    if (turn.capturing) return "A mill! Click the stone to take.";
    if (turn.from) return `Click where ${turn.from} goes.`;
    const probe = this.#view?.probe;
    const decided = probe && !(probe instanceof Error) && probe.value !== "draw";
    const caution = decided && field("hints").checked ? CAUTIONS[probe.ranked_by] : "";
    return `${mover} to move. Values are for ${mover}.${caution}`;
  }
}

try {
  const game = await fetchGame();
  byId("rules").textContent = `Rules: ${game.rules}`;
  const analysis = new Analysis(game);
  if (!(await analysis.go(lineInAddress()))) {
    const problem = byId("error").textContent;
    await analysis.go({ start: game.start, moves: [], ply: 0 });
    showError(problem);
  }
} catch (error) {
  showError(error);
  setBusy(false);
}

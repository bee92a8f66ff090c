// What the user is doing: the mode, the games that are open, and their place in the browser's history.
//
// Every load and every change of mode makes a new entry in that history. An entry names its games by
// number, and the games themselves are kept in the tab's storage. So Back and a reload restore them
// as they were left, with their variations.

import { readLink, writeLink } from "../model/link.js";
import { Tree, movesTo } from "../model/tree.js";
import { sentence } from "../model/values.js";
import { Analysis } from "./analysis.js";
import { Play } from "./play.js";
import { Setup } from "./setup.js";
import { Puzzles, Retries } from "./training.js";

/**
 * @import {Reading, TreeRequest} from "../data/api.js"
 * @import {Store} from "../data/store.js"
 * @import {Link} from "../model/link.js"
 * @import {SavedAnalysis} from "./analysis.js"
 * @import {Context} from "./board_mode.js"
 *
 * @typedef {"analyse" | "setup" | "play" | "train" | "retry" | "database"} ModeName
 * @typedef {"" | "open" | "share" | "terms" | "openings" | "help"} DialogName
 *
 * @typedef {object} Entry
 * @property {ModeName} mode
 * @property {number} analysis the number of the game in the Analyse mode
 * @property {number} play the number of the game in the Play mode
 * @property {number} [colour] whose mistakes are tried again
 *
 * @typedef {object} Load a text that is being read
 * @property {string | File} text
 * @property {string} [format]
 * @property {number} [game] which of its games, from 1
 * @property {Link} [link] if the text comes from the page's address
 * @property {TreeRequest} [tree] if the text is that of an opening tree, and has still to come
 *
 * @typedef {Pick<History, "pushState" | "replaceState">} Entries
 */

// A tab's storage holds about 5 MB. Back to an older game still finds its line in the address.
const GAMES_KEPT = 30;

export class Session {
  /** @type {DialogName} */
  dialog = "";
  /** Why the last load failed. */
  loadError = "";
  /** @type {Load | undefined} */
  loading;
  /** What the dialog for opening a game holds. */
  draft = { text: "", format: "" };
  /** What the dialog for an opening tree holds. */
  treeChoice = { for: "black", depth: "" };
  /** @type {string | undefined} the position from which the next game is played */
  playFrom;
  /** @type {Setup | undefined} */
  setup;
  /** @type {Puzzles | Retries | undefined} */
  training;
  /** @type {Entry} */
  #entry = { mode: "analyse", analysis: 0, play: 0 };
  /** Whether the address is still the one that the user came with, which is then left alone. */
  #linkInAddress = false;
  #tab;
  #history;

  /**
   * @param {Context} context
   * @param {Store} tab lasts as long as the browser's tab
   * @param {Entries} history
   */
  constructor(context, tab, history) {
    this.context = context;
    this.#tab = tab;
    this.#history = history;
    this.analysis = new Analysis(context);
    this.play = new Play(context);
    /** What the dialog for a new game holds. */
    this.terms = this.play.terms;
  }

  get mode() {
    return this.#entry.mode;
  }

  /** Whatever has the board now. */
  get board() {
    const { mode } = this;
    if (mode === "analyse") return this.analysis;
    return mode === "play" ? this.play : (this.setup ?? this.training?.exercise);
  }

  /**
   * Shows an entry of the history, or else what the address says.
   * @param {Entry | null} entry
   * @param {string} address
   */
  arrive(entry, address) {
    this.#storeGames();
    const link = readLink(address);
    const analysis = entry && this.#tab.read(`${entry.analysis}`);
    const play = (entry && this.#tab.read(`${entry.play}`)) ?? this.context.settings.read("play");
    this.analysis = new Analysis(this.context, analysis ?? undefined);
    this.play = new Play(this.context, play);
    const mode = /** @type {const} */ (["play", "train", "database"]).find(
      (it) => it === link.mode,
    );
    this.#show(
      entry ?? { mode: mode ?? "analyse", analysis: this.#number(), play: this.#number() },
    );
    if (!analysis && (link.record || link.position || link.moves?.length)) {
      const start = link.position ? `[FEN ${JSON.stringify(link.position)}]\n` : "";
      this.loading = { text: link.record ?? `${start}${link.moves?.join(" ")}`, link };
      this.#linkInAddress = true;
    }
  }

  /** Writes down what a reload or Back would need. */
  save() {
    if (this.#linkInAddress) return;
    this.#storeGames();
    this.#history.replaceState(this.#entry, "", this.#address);
  }

  /** @param {ModeName} mode */
  switchTo(mode) {
    if (mode === this.mode) return;
    this.save();
    this.#enter({ mode });
  }

  /** @param {number} [colour] by default both sides */
  retryMistakes(colour) {
    this.save();
    this.#enter({ mode: "retry", colour });
  }

  /** @param {SavedAnalysis} [saved] by default an empty board */
  analyse(saved) {
    this.save();
    this.analysis = new Analysis(this.context, saved);
    this.#enter({ mode: "analyse", analysis: this.#number() });
  }

  /** Takes the game or the exercise on the board to the Analyse mode. */
  review() {
    const exercise = this.training?.exercise;
    const record = exercise?.tree.toJSON() ?? this.play.record;
    this.analyse({ record, flipped: (exercise ?? this.play).flipped });
  }

  startGame() {
    this.save();
    const record = { start: this.playFrom ?? this.context.game.start };
    this.play = new Play(this.context, { ...this.terms, record, flipped: this.play.flipped });
    this.#enter({ mode: "play", play: this.#number() });
  }

  /** @param {DialogName} dialog "" closes it, and gives up what it was doing */
  showDialog(dialog) {
    this.dialog = dialog;
    this.terms = this.play.terms;
    this.loadError = "";
    this.loading = this.playFrom = undefined;
  }

  /** @param {Load} load */
  load(load) {
    this.loadError = "";
    this.loading = load;
  }

  /** Opens a tree of the opening from the position on the board. */
  loadTree() {
    const { tree, node } = this.analysis;
    const { for: side, depth } = this.treeChoice;
    const line = { position: tree.root.position, moves: movesTo(node).join(" ") };
    this.load({ text: "", tree: { ...line, for: side || undefined, depth: depth || undefined } });
  }

  /** Acts on the replies that have come. It is called before each drawing of the page. */
  update() {
    if (this.loading?.tree) this.#awaitTree(this.loading.tree);
    if (this.loading && !this.loading.tree) this.#continueLoading(this.loading);
    // Once the user has begun a game of their own, a link that could not be read has had its day.
    if (!this.loading && this.analysis.tree.root.children.length > 0) this.#linkInAddress = false;
    if (this.mode === "analyse" && !this.loading?.link) this.analysis.update();
    if (this.mode === "play") this.play.update();
    this.training?.update();
  }

  /** @param {TreeRequest} tree */
  #awaitTree(tree) {
    const { value, error } = this.context.lookups.get("openings", tree);
    if (value) this.load({ text: value.record });
    if (!error || error.temporary) return;
    this.showDialog("openings");
    this.loadError = sentence(error.message);
  }

  /** @param {Load} load */
  #continueLoading({ text, format, game, link }) {
    const { value, error } = this.context.lookups.get("read", text, { format, game });
    if (error && !error.temporary) {
      this.showDialog("open");
      this.loadError = `${link ? "The link cannot be read. " : ""}${sentence(error.message)}`;
      if (typeof text === "string") this.draft = { text, format: format ?? "" };
    }
    if (!value) return;
    const saved = opened(value, { text, format, game, link });
    if (!link) {
      this.draft = { text: "", format: "" };
      return this.analyse(saved);
    }
    this.analysis = new Analysis(this.context, saved);
    this.loading = undefined;
    this.#linkInAddress = false;
  }

  get #address() {
    const { mode } = this;
    if (mode === "analyse" || mode === "setup") return writeLink(this.analysis.link);
    return writeLink({ mode: mode === "retry" ? "train" : mode });
  }

  /** A number for a new game. The oldest game makes room for it. */
  #number() {
    // A browser may restore a tab's history without its storage.
    const number =
      Math.max(this.#tab.read("games") ?? 0, this.#entry.analysis, this.#entry.play) + 1;
    this.#tab.write("games", number);
    this.#tab.write(`${number - GAMES_KEPT}`, undefined);
    return number;
  }

  #storeGames() {
    if (this.#entry.analysis === 0 || this.#linkInAddress) return;
    this.#tab.write(`${this.#entry.analysis}`, this.analysis);
    this.#tab.write(`${this.#entry.play}`, this.play);
    if (this.mode === "play") this.context.settings.write("play", this.play);
  }

  /** @param {Partial<Entry>} change */
  #enter(change) {
    this.#show({ ...this.#entry, ...change });
    this.#history.pushState(this.#entry, "", this.#address);
    this.#storeGames();
  }

  /** @param {Entry} entry */
  #show(entry) {
    const { context, analysis } = this;
    this.#entry = entry;
    this.#linkInAddress = false;
    this.showDialog("");
    this.setup = this.training = undefined;
    if (entry.mode === "setup") {
      this.setup = new Setup(context, analysis.node.position, analysis.flipped);
    }
    if (entry.mode === "train") this.training = new Puzzles(context);
    if (entry.mode === "retry") this.training = new Retries(context, analysis, entry.colour);
  }
}

/**
 * How a text that has been read is first shown. A game opens at its start, unless a link says
 * otherwise or it has an illegal move, which is then the first thing to see.
 * @param {Reading} reading
 * @param {Load} load
 * @returns {SavedAnalysis}
 */
function opened({ record, notes, games, text }, { format, game = 1, link }) {
  const source = text ? { text, format, games, game } : undefined;
  if (link?.record) return { record, notes, line: link.moves, ply: link.moves?.length };
  const { last } = new Tree(record).root;
  const ply = link || last.illegalNext ? (link?.ply ?? movesTo(last).length) : 0;
  return { record, notes, source, ply, bestLine: link?.bestLine };
}

// The buttons and the cards of the Train mode.

import { counted } from "../model/values.js";
import { DIFFICULTIES, Puzzles } from "../modes/training.js";
import { h } from "./dom.js";
import { flipButton, stepButtons } from "./table.js";
import { button, card, choice, quiet, row } from "./widgets.js";

/**
 * @import {Session} from "../modes/session.js"
 * @import {Retries} from "../modes/training.js"
 * @import {Parts} from "./table.js"
 */

/**
 * @param {Session} session
 * @param {Puzzles | Retries} training
 * @returns {Parts}
 */
export function trainParts(session, training) {
  const panel =
    training instanceof Puzzles
      ? [puzzlesCard(training), progressCard(training), ownGameCard(session)]
      : [retriesCard(session, training)];
  const reason = training.exercise?.reason;
  const why = reason ? card("why", "Why", h("p", {}, reason)) : undefined;
  return { controls: trainControls(session, training), panel: [why, ...panel] };
}

/**
 * @param {Session} session
 * @param {Puzzles | Retries} training
 */
function trainControls(session, training) {
  const { exercise } = training;
  const next = () => training.next();
  if (!exercise) {
    return [
      session.mode === "retry" && button("Back to game", () => session.switchTo("analyse")),
      button(session.mode === "retry" ? "Once more" : "Next", next, {
        disabled: training.notice.waiting,
      }),
    ];
  }
  if (exercise.state === "solved") {
    const [, back, forward] = stepButtons(exercise);
    const analyse = button("Analyse", () => session.review());
    const onward = button("Next", next, { main: true, keys: "N" });
    return [back, forward, analyse, onward, flipButton(exercise)];
  }
  const disabled = !exercise.canMove && exercise.state !== "wrong";
  return [
    undefined,
    exercise.state === "wrong"
      ? button("Try again", () => exercise.tryAgain(), { main: true, keys: "←" })
      : button("Hint", () => exercise.askForHint(), { icon: "hint", keys: "H", disabled }),
    button("Solution", () => exercise.reveal(), { disabled }),
    button("Skip", next, { keys: "N" }),
    flipButton(exercise),
  ];
}

/** @param {Puzzles} puzzles */
function puzzlesCard(puzzles) {
  const { progress } = puzzles;
  const names = /** @type {(keyof typeof DIFFICULTIES)[]} */ (Object.keys(DIFFICULTIES));
  /** @type {[string, string][]} */
  const kinds = Object.entries({ "": "Both", win: "Find the win", save: "Save the draw" });
  return card(
    "puzzles",
    "Puzzles",
    choice("Kind", kinds, progress.kind, (kind) => puzzles.next({ kind })),
    choice(
      "Difficulty",
      names.map((name) => [name, name]),
      progress.difficulty,
      (difficulty) => puzzles.next({ difficulty }),
    ),
  );
}

/** @param {Puzzles} puzzles */
function progressCard({ progress: { solved, tried, streak, bestStreak } }) {
  const figures = { Solved: `${solved} of ${tried}`, "In a row": streak, "Best run": bestStreak };
  const items = Object.entries(figures).map(([name, figure]) =>
    h("div", {}, h("dt", {}, name), h("dd", {}, figure)),
  );
  return card(
    "progress",
    "Your progress",
    h("dl", {}, items),
    quiet("A puzzle counts as solved if you need no help and make no wrong move."),
  );
}

/** @param {Session} session */
function ownGameCard(session) {
  const loaded = session.analysis.mainLine.length > 1;
  return card(
    "own",
    "Learn from a game",
    quiet("Try again at each mistake of the game that is open in Analyse."),
    row(
      loaded && button("Retry its mistakes", () => session.retryMistakes()),
      button("Open a game", () => session.showDialog("open"), { icon: "open" }),
    ),
  );
}

/**
 * @param {Session} session
 * @param {Retries} retries
 */
function retriesCard(session, retries) {
  const { index, mistakes, exercise, colour = -1 } = retries;
  const { players } = session.analysis;
  /** @type {[number, string][]} */
  const sides = [[-1, "Both"], ...players.entries()];
  return card(
    "retries",
    exercise ? `Mistake ${index + 1} of ${mistakes.length}` : counted(mistakes.length, "mistake"),
    quiet(`${players.join(" – ")}. Any move that keeps the value is right.`),
    choice("Whose mistakes", sides, colour, (side) =>
      session.retryMistakes(side < 0 ? undefined : side),
    ),
    row(
      button("Back to game", () => session.switchTo("analyse")),
      button("Puzzles", () => session.switchTo("train")),
    ),
  );
}

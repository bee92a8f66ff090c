// The offer to solve the game, and the progress of that solve.

import { sentence } from "../model/values.js";
import { h } from "./dom.js";
import { button, row } from "./widgets.js";

/**
 * @import {FirstSolve} from "../data/first_solve.js"
 * @import {Session} from "../modes/session.js"
 */

/**
 * @param {FirstSolve} solve
 * @param {Session} session
 */
export function firstSolveBanner(solve, { mode, analysis }) {
  const { state } = solve;
  if (!state || solve.dismissed || !(state.running || state.cost)) return undefined;
  if (state.running) {
    const percent = Math.floor(100 * (state.share ?? 0));
    const bar = h("progress", { max: 100, value: percent, "aria-label": "Solving" });
    return h("section.card.banner", {}, h("p", {}, `Solving the game: ${percent}%`), bar);
  }
  // Someone who studies the endgames that are solved has no need of the offer.
  if (mode === "analyse" && analysis.values.outcome(analysis.node.position) !== "unknown")
    return undefined;
  const error = solve.refusal ?? state.error;
  const how = state.offered ? "" : ` On the server, run: ${state.command}`;
  return h(
    "section.card.banner",
    {},
    h("p", {}, `The game is not solved yet. ${sentence(state.cost ?? "")}${how}`),
    error && h("p.error", { role: "alert" }, sentence(error)),
    row(
      state.offered && button("Solve it now", () => solve.begin(), { main: true }),
      button("Not now", () => (solve.dismissed = true)),
    ),
  );
}

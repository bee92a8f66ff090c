// The dialog that asks for a tree of the opening.

import { COLOURS } from "../model/position.js";
import { h } from "./dom.js";
import { button, choice, menu, quiet, row } from "./widgets.js";

/** @import {Session} from "../modes/session.js" */

/** @param {Session} session */
export function openingsForm(session) {
  const { treeChoice, loadError } = session;
  /** @type {[string, string][]} */
  const sides = [...COLOURS, ""].map((name) => [name.toLowerCase(), name || "Both"]);
  /** @type {[string, string][]} */
  const depths = ["", 2, 3, 4, 5, 6].map((n) => [`${n}`, n ? `${n} plies` : "A few pages"]);
  const busy = session.loading !== undefined;
  return [
    choice("Repertoire for", sides, treeChoice.for, (side) => (treeChoice.for = side)),
    quiet(
      treeChoice.for
        ? "One sound move in each position, chosen for its traps, and an answer to every reply."
        : "Every move that keeps the value.",
    ),
    menu("Depth", depths, treeChoice.depth, (depth) => (treeChoice.depth = depth)),
    h("p.error", { role: "alert" }, loadError),
    row(button(busy ? "Making it…" : "Make the tree", () => session.loadTree(), { main: true })),
  ];
}

// Draws the board, and reports clicks on its points.

import { byId, html, svg } from "./dom.js";
import { COLOURS, POINTS } from "./position.js";

/**
 * @import {Position} from "./position.js"
 * @typedef {{kind: string, text: string, description: string}} Hint
 * @typedef {{hints?: Map<string, Hint>, chosen?: string[], recent?: string[]}} Marks
 */

const LINES = "M0 0h6v6H0zM1 1h4v4H1zM2 2h2v2H2zM3 0v2m0 2v2M0 3h2m2 0h2";
const DIAGONALS = "M0 0l2 2m2 2l2 2M6 0L4 2M2 4L0 6";

export class Board {
  /** @type {Map<string, SVGElement>} */
  #points = new Map();

  /**
   * @param {boolean} diagonals
   * @param {(point: string) => void} onClick
   */
  constructor(diagonals, onClick) {
    const board = byId("board");
    board.append(svg("path", { class: "lines", d: LINES + (diagonals ? DIAGONALS : "") }));
    for (let i = 0; i < 7; i++) {
      board.append(svg("text", { class: "label", x: i, y: 6.57 }, "abcdefg"[i]));
      board.append(svg("text", { class: "label", x: -0.57, y: i }, `${7 - i}`));
    }
    for (const point of POINTS) {
      const transform = `translate(${"abcdefg".indexOf(point[0])} ${7 - Number(point[1])})`;
      const group = svg("g", { transform, role: "button", tabindex: 0, "data-point": point });
      group.addEventListener("click", () => onClick(point));
      group.addEventListener("keydown", (event) => {
        if (event.key !== "Enter" && event.key !== " ") return;
        event.preventDefault();
        onClick(point);
      });
      this.#points.set(point, group);
      board.append(group);
    }
  }

  /**
   * @param {Position} position
   * @param {Marks} marks
   */
  show(position, { hints = new Map(), chosen = [], recent = [] } = {}) {
    for (const [point, group] of this.#points) {
      const colour = COLOURS[position.stones.get(point) ?? -1]?.toLowerCase();
      const hint = hints.get(point);
      const state = chosen.includes(point) ? "chosen" : recent.includes(point) ? "recent" : "";
      group.setAttribute("class", `point ${state}`);
      const label = [point, colour ?? "empty", hint?.description];
      group.setAttribute("aria-label", label.filter(Boolean).join(", "));
      group.replaceChildren(
        svg("circle", { class: "reach", r: 0.47 }),
        svg("circle", colour ? { class: `stone ${colour}`, r: 0.36 } : { class: "dot", r: 0.09 }),
      );
      if (!hint) continue;
      const width = Math.max(0.36, 0.14 + 0.14 * hint.text.length);
      const pill = { x: -width / 2, y: -0.18, width, height: 0.36, rx: 0.18 };
      group.append(svg("rect", { class: `hint ${hint.kind}`, ...pill }));
      group.append(svg("text", { class: "sign" }, hint.text));
    }
    COLOURS.forEach((name, colour) => showHand(name, position, colour));
  }
}

/**
 * @param {string} name
 * @param {Position} position
 * @param {number} colour
 */
function showHand(name, { hands, turn }, colour) {
  const hand = byId(`hand-${name.toLowerCase()}`);
  const stone = () => html("span", { class: `stone ${name.toLowerCase()}` });
  const label = name + (turn === colour ? " to move" : "");
  hand.classList.toggle("to-move", turn === colour);
  hand.replaceChildren(
    html("span", {}, hands[colour] > 0 ? `${label}, ${hands[colour]} in hand` : label),
    ...Array.from({ length: Math.min(hands[colour], 12) }, stone),
  );
}

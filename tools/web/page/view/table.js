// What every mode with a board shows around it: the players, the verdict, and the step buttons.

import { COLOURS, NO_STONE, pointsOf } from "../model/position.js";
import { h } from "./dom.js";
import { button, icon, sign, spoken } from "./widgets.js";

/**
 * @import {Position} from "../model/position.js"
 * @import {Verdict} from "../model/values.js"
 * @import {BoardMode} from "../modes/board_mode.js"
 * @import {Child} from "./dom.js"
 * @typedef {{controls: Child[], panel: Child[]}} Parts what a mode adds
 */

/**
 * @param {string[]} names
 * @param {Position} position
 * @param {boolean} over whether the game is, so that it is nobody's turn
 */
export function players(names, position, over) {
  const sides = COLOURS.map((colour, i) => {
    const [hand, active] = [position.hands[i], !over && position.turn === i];
    const stones = hand > 0 ? `${hand} in hand` : `${pointsOf(position, i).length} left`;
    return h(
      "div.player",
      { class: active && "active" },
      h(`span.symbol.${colour.toLowerCase()}`),
      names[i] !== colour && spoken(`${colour}: `),
      h("b", {}, names[i]),
      h("span.stones", {}, stones),
      active && spoken(", to move"),
    );
  });
  return h("div.players", {}, sides);
}

/**
 * @param {Verdict} verdict
 * @param {string} prompt
 */
export function status({ text, tone }, prompt) {
  /** @type {Record<string, Child>} */
  const symbols = { draw: "=", unknown: "?", right: icon("right"), wrong: icon("close") };
  return h(
    "div.status",
    {},
    h(`span.symbol.${tone}`, { "aria-hidden": true }, symbols[tone]),
    h("h2.verdict", {}, text),
    h("p.prompt", {}, prompt),
  );
}

/**
 * First, back, forward and last.
 * @param {BoardMode} mode
 */
export function stepButtons(mode) {
  const start = { bare: true, disabled: mode.ply === 0 && !mode.entry?.begun };
  const end = { bare: true, disabled: mode.ply === mode.line.length - 1 };
  return [
    button("First position", () => mode.step(-Infinity), { ...start, icon: "first", keys: "Home" }),
    button("Step back", () => mode.step(-1), { ...start, icon: "back", keys: "←" }),
    button("Step forward", () => mode.step(1), { ...end, icon: "forward", keys: "→" }),
    button("Last position", () => mode.step(Infinity), { ...end, icon: "last", keys: "End" }),
  ];
}

/**
 * While a capture may be declined, these take the place of a mode's own controls. A phone has no
 * other room for them that is in view.
 * @param {BoardMode} mode
 */
export function decliningControls(mode) {
  const [, back] = stepButtons(mode);
  const label = mode.entry?.taken.length ? "Take no other stone" : "Take no stone";
  const decline = button(label, () => mode.tap(NO_STONE), { keys: NO_STONE });
  const badge = mode.scene.decliningBadge;
  if (badge)
    decline.children.push(sign(badge.outcome, badge.text), spoken(`, ${badge.description}`));
  return [back, decline, flipButton(mode)];
}

/** @param {{flipped: boolean}} mode */
export const flipButton = (mode) =>
  button("Flip the board", () => (mode.flipped = !mode.flipped), {
    icon: "flip",
    bare: true,
    keys: "R",
  });

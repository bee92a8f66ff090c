// A game's moves, with their variations and comments, and the chart of its outcomes.

import { outcomeFor } from "../model/mistakes.js";
import { WORTH } from "../model/values.js";
import { h } from "./dom.js";
import { spoken } from "./widgets.js";

/**
 * @import {Node, Tree} from "../model/tree.js"
 * @import {Analysis} from "../modes/analysis.js"
 * @import {Child} from "./dom.js"
 * @typedef {{current: Node, select: (node: Node) => void,
 *            isMistake?: (node: Node) => unknown}} ListOptions
 */

/**
 * @param {Tree} tree
 * @param {ListOptions} options
 */
export function moveList({ root, result }, options) {
  const moves = root.children.length > 0 ? line(root.children[0], options) : [];
  return h(
    "div.moves",
    { role: "group", "aria-label": "Moves", tabindex: 0 },
    comment(root.comment),
    moves,
    result !== "*" && h("span.result", {}, result.replaceAll("1/2", "½")),
  );
}

/** @param {string} text */
const comment = (text) => text && h("span.comment", {}, text);

/**
 * @param {Node} first
 * @param {ListOptions} options
 * @returns {Child[]}
 */
function line(first, options) {
  let interrupted = true;
  return [first, ...first.continuation].flatMap((node) => {
    const move = moveButton(node, node.mover === 0 || interrupted, options);
    const variations = node.variations.map((other) =>
      h("div.variation", { role: "group", "aria-label": "Variation" }, line(other, options)),
    );
    interrupted = variations.length > 0 || node.comment !== "";
    return [comment(node.commentBefore), move, comment(node.comment), ...variations];
  });
}

/**
 * The arrow keys step through the moves, so they are not tab stops.
 * @param {Node} node
 * @param {boolean} numbered
 * @param {ListOptions} options
 */
function moveButton(node, numbered, { current, select, isMistake }) {
  const mistake = Boolean(node.position && isMistake?.(node));
  return h(
    "button.move",
    {
      type: "button",
      class: [mistake && "mistake", node.error && "illegal", !node.position && "unplayed"],
      tabindex: -1,
      "aria-current": node === current ? "step" : undefined,
      onclick: () => select(node.path.findLast(({ position }) => position) ?? node),
    },
    numbered && h("span.number", {}, `${node.number} `),
    h("span.name", {}, node.move + node.marks),
    mistake && h("span.flag", { "aria-hidden": true }, "?"),
    node.error && h("span.flag", {}, "illegal"),
    mistake && spoken(", a mistake"),
  );
}

/**
 * Scrolls the list, but never the page, so that the current move can be seen.
 */
export function revealCurrentMove() {
  const list = document.querySelector(".moves");
  if (!list) return;
  const move = list.querySelector("[aria-current]")?.getBoundingClientRect();
  const { top, bottom, height } = list.getBoundingClientRect();
  if (!move) list.scrollTop = 0;
  else if (move.top < top || move.bottom > bottom) list.scrollTop += move.top - top - height / 2;
}

/**
 * Who wins with best play after each move of the game: White above the middle, and Black below.
 * @param {Analysis} analysis
 */
export function chart(analysis) {
  const nodes = analysis.mainLine;
  const [width, middle, rise] = [400, 28, 22];
  const step = width / nodes.length;
  const worths = nodes.map((node) => WORTH[outcomeFor(0, node, analysis.values)]);
  /** @param {number} worth */
  const area = (worth) => {
    const bars = worths.map((it, i) => (it === worth ? `M${i * step} ${middle}h${step}` : ""));
    return bars.map((bar) => bar && `${bar}v${-worth * rise}h${-step}z`).join("");
  };
  const known = worths.map((it, i) => (Number.isNaN(it) ? "" : `M${i * step} ${middle}h${step}`));
  const marks = analysis.mistakes.map((node) => {
    const place = `${(nodes.indexOf(node) + 0.5) * step} ${middle}`;
    const label = h("text", { y: 3.5 }, "?");
    return h("g.mistake", { transform: `translate(${place})` }, h("circle", { r: 6.5 }), label);
  });
  const here = nodes.indexOf(analysis.node.branches[0]?.parent ?? analysis.node);
  /** @param {MouseEvent & {currentTarget: Element}} event */
  const onclick = ({ clientX, currentTarget }) => {
    const box = currentTarget.getBoundingClientRect();
    const node = nodes[Math.floor(((clientX - box.left) / box.width) * nodes.length)];
    if (node) analysis.select(node);
  };
  const label = "Chart of who wins after each move. The list of moves marks the same mistakes.";
  return h(
    "svg.chart",
    { viewBox: `0 0 ${width} ${2 * middle}`, role: "img", "aria-label": label, onclick },
    h("path.white", { d: area(1) }),
    h("path.black", { d: area(-1) }),
    h("path.axis", { d: known.join("") }),
    h("text.side", { x: 5, y: 13 }, "White wins"),
    h("text.side", { x: 5, y: 2 * middle - 6 }, "Black wins"),
    h("path.cursor", { d: `M${(here + 0.5) * step} 0v${2 * middle}` }),
    marks,
  );
}

// Draws a scene as SVG. The colours are attributes, so that a saved diagram needs no style sheet.

import { partsOf } from "../model/position.js";
import { h } from "./dom.js";

/**
 * @import {Badge, Scene} from "../modes/board_mode.js"
 * @import {Description} from "./dom.js"
 * @import {Layout} from "./layout.js"
 * @typedef {(point: string) => [number, number]} Locate
 */

/** That of a board with three rings. */
const FULL_SIZE = 740;
const STONE = 34;
const INK = "#4a3520";
const [BLUE, RED, GOLD] = ["#1558c0", "#c01d1d", "#f5a800"];
const BADGE_COLOURS = { win: "#16703a", draw: "#6b5b47", loss: "#b3261e", unknown: "#555" };

/**
 * @param {Scene} scene
 * @param {Layout} layout
 */
export function drawing(scene, layout) {
  const { points, size, at } = layout;
  const { position, selected, targets = [], takeable = [], badges = new Map() } = scene;
  const last = partsOf(scene.lastMove ?? "");
  const stones = points.map((point) => {
    const colour = position.stones.get(point);
    return colour !== undefined && stone(at(point), colour, { "data-stone": point, key: colour });
  });
  const font = { "font-family": "system-ui, sans-serif", "text-anchor": "middle" };
  return h(
    "svg",
    { viewBox: `0 0 ${size} ${size}`, "aria-hidden": true, ...font },
    emptyBoard(layout),
    h("g.last", {}, lastMove(last, at)),
    layer("mills", scene.mills ?? [], (mill) => millBand(mill.map(at))),
    layer("taken", last.taken, (point) => takenStone(at(point), position.turn, point)),
    layer("targets", targets, (point) => circle(at(point), 17, { fill: BLUE })),
    h("g.stones", {}, stones),
    selected && ring(at(selected), BLUE, { class: "selected" }),
    layer("takeable", takeable, (point) => sights(at(point))),
    scene.suggestion && suggestion(scene.suggestion, at),
    layer("badges", badges, ([point, it]) => badge(at(point), it, position.stones.has(point))),
  );
}

/** @type {<T>(name: string, items: Iterable<T>, draw: (item: T) => Description) => Description} */
const layer = (name, items, draw) => h(`g.${name}`, {}, [...items].map(draw));

/**
 * @param {number[]} place
 * @param {number} r
 * @param {object} style
 */
const circle = ([cx, cy], r, style) => h("circle", { cx, cy, r, ...style });

/**
 * @param {string} d
 * @param {string} stroke
 * @param {number} width
 * @param {object} style
 */
function stroked(d, stroke, width, style = {}) {
  const round = { "stroke-linecap": "round", "stroke-linejoin": "round" };
  return h("path", { d, fill: "none", stroke, "stroke-width": width, ...round, ...style });
}

/**
 * @param {number[]} place
 * @param {string} stroke
 * @param {object} style
 */
const ring = (place, stroke, style = {}) =>
  circle(place, STONE + 7, { fill: "none", stroke, "stroke-width": 7, ...style });

/**
 * @param {number[]} place
 * @param {number} size
 */
const cross = ([x, y], size) =>
  `M${x - size} ${y - size}l${2 * size} ${2 * size}m0 ${-2 * size}l${-2 * size} ${2 * size}`;

/** @param {Layout} layout */
function emptyBoard({ points, links, files, ranks, size, at }) {
  const lines = links.map((ends) => `M${ends.map(at).join("L")}`);
  // The names and the corners are not enlarged with a small board as much as the stones are.
  const scale = Math.sqrt(size / FULL_SIZE);
  const names = files.flatMap((file, i) => {
    const [x, y] = at(file + ranks[i]);
    return [
      h("text", { x, y: size - 9 * scale }, file),
      h("text", { x: 16 * scale, y: y + 7 * scale }, ranks[i]),
    ];
  });
  return h(
    "g",
    { fill: INK },
    h("rect.wood", { width: size, height: size, rx: 18 * scale, fill: "#e6c896" }),
    stroked(lines.join(""), INK, 5, { class: "lines" }),
    layer("dots", points, (point) => circle(at(point), 9, {})),
    h("g", { "font-size": 21 * scale, "font-weight": 600 }, names),
  );
}

/**
 * @param {number[]} place
 * @param {number} colour
 * @param {object} properties
 */
function stone([x, y], colour, properties) {
  const [fill, stroke, groove] = [
    ["#fdfbf6", "#6d5b44", "#ddd3c1"],
    ["#26272b", "#0c0c0e", "#4a4c54"],
  ][colour];
  return h(
    "g.stone",
    properties,
    circle([x + 1, y + 4], STONE + 1, { fill: "#0004" }),
    circle([x, y], STONE, { fill, stroke, "stroke-width": 2 }),
    circle([x, y], 22, { fill: "none", stroke: groove, "stroke-width": 3 }),
  );
}

/**
 * A halo where the stone has landed, and a trail from where it was.
 * @param {{from: string, to: string}} move
 * @param {Locate} at
 */
function lastMove({ from, to }, at) {
  const glow = { fill: "#2e8fd8", opacity: 0.55 };
  return [
    from && stroked(`M${at(from)}L${at(to)}`, glow.fill, 14, { opacity: 0.4 }),
    from && circle(at(from), 20, glow),
    to && circle(at(to), STONE + 12, glow),
  ];
}

/** @param {number[][]} places */
const millBand = (places) =>
  h(
    "g.mill",
    {},
    stroked(`M${places.join("L")}`, INK, 26),
    stroked(`M${places.join("L")}`, GOLD, 20),
    places.map((place) => circle(place, STONE + 8, { fill: GOLD })),
  );

/**
 * A cross marks where a stone was taken. The stone itself is there only to be faded out.
 * @param {number[]} place
 * @param {number} colour
 * @param {string} point
 */
const takenStone = (place, colour, point) =>
  h(
    "g",
    {},
    stroked(cross(place, 17), RED, 7),
    stone(place, colour, { "data-taken": point, opacity: 0 }),
  );

/** @param {number[]} place of a stone that may be taken */
const sights = (place) =>
  h(
    "g",
    {},
    ring(place, RED, { "stroke-dasharray": "15 7.5" }),
    stroked(cross(place, 11), "#e5484d", 6),
  );

/**
 * An arrow for a slide, and a ring for a point alone.
 * @param {string} move
 * @param {Locate} at
 */
function suggestion(move, at) {
  const { from, to, taken } = partsOf(move);
  const marks = taken.map((point) => stroked(cross(at(point), 14), "#e5484d", 8));
  if (!from) return h("g.suggestion", {}, to && ring(at(to), BLUE), marks);
  const [[x, y], [endX, endY]] = [at(from), at(to)];
  const length = Math.hypot(endX - x, endY - y) - 8;
  const degrees = (Math.atan2(endY - y, endX - x) * 180) / Math.PI;
  const arrow = h("path", {
    d: `M14 -8H${length - 34}v-14l34 22-34 22v-14H14z`,
    transform: `translate(${x} ${y}) rotate(${degrees})`,
    fill: BLUE,
    stroke: "#fff",
    "stroke-width": 2,
  });
  return h("g.suggestion", {}, arrow, marks);
}

/**
 * @param {number[]} place
 * @param {Badge} badge
 * @param {boolean} onStone where it moves aside, so that the stone can still be seen
 */
function badge([x, y], { outcome, text }, onStone) {
  const width = Math.max(40, 14 * text.length + 16);
  const outline = { stroke: "#fff", "stroke-width": 2, fill: BADGE_COLOURS[outcome] };
  return h(
    `g.badge.${outcome}`,
    { transform: onStone ? `translate(${x + 24} ${y - 30})` : `translate(${x} ${y})` },
    h("rect", { x: -width / 2, y: -19, width, height: 38, rx: 19, ...outline }),
    h("text", { y: 8, fill: "#fff", "font-size": 23, "font-weight": 700 }, text),
  );
}

// Reads and writes FENs and the names of moves. Only the server knows the rules.

/**
 * @typedef {object} Position
 * @property {Map<string, number>} stones the colour on each occupied point
 * @property {number[]} hands by colour
 * @property {number} turn 0 for White, 1 for Black
 * @property {number} quietPlies
 */

export const COLOURS = ["White", "Black"];

/** In the order of a FEN: the inner ring first, each ring clockwise from its top. */
export const POINTS =
  "d5 e5 e4 e3 d3 c3 c4 c5 d6 f6 f4 f2 d2 b2 b4 b6 d7 g7 g4 g1 d1 a1 a4 a7".split(" ");

/**
 * @param {string} fen as the server writes it
 * @returns {Position}
 */
export function readFen(fen) {
  const fields = fen.split(" ");
  const marks = fields[0].replaceAll("/", "");
  const stones = new Map();
  POINTS.forEach((point, i) => marks[i] !== "*" && stones.set(point, marks[i] === "O" ? 0 : 1));
  return {
    stones,
    hands: [Number(fields[5]), Number(fields[7])],
    turn: fields[1] === "w" ? 0 : 1,
    quietPlies: Number(fields[15]),
  };
}

/** @param {Position} position */
export function writeFen({ stones, hands, turn }) {
  const marks = POINTS.map((point) => "O@*"[stones.get(point) ?? 2]).join("");
  const onBoard = (/** @type {number} */ colour) =>
    [...stones.values()].filter((stone) => stone === colour).length;
  const board = marks.match(/.{8}/g)?.join("/");
  return `${board} ${"wb"[turn]} p p ${onBoard(0)} ${hands[0]} ${onBoard(1)} ${hands[1]}`;
}

/** @param {string} name such as "g4-g7xf4", "g7" or "xf4" */
export function partsOf(name) {
  const [landing, ...taken] = name.split("x");
  const [to, from = ""] = landing.split("-").reverse();
  return { from, to, taken };
}

/**
 * The address of the board, relative to either page.
 * @param {string} fen
 */
export const boardLink = (fen) => `./?position=${fen.replaceAll(" ", "_")}`;

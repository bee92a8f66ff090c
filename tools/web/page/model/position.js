// Reads and writes FENs and the names of moves. The rules are not here: the page asks for them.

/**
 * @typedef {object} Position
 * @property {Map<string, number>} stones the colour on each occupied point
 * @property {number[]} hands by colour
 * @property {number} turn 0 for White, 1 for Black
 */

export const COLOURS = ["White", "Black"];

/** In the order of a FEN: the inner ring first, each ring clockwise from its top. */
export const POINTS =
  "d5 e5 e4 e3 d3 c3 c4 c5 d6 f6 f4 f2 d2 b2 b4 b6 d7 g7 g4 g1 d1 a1 a4 a7".split(" ");

/** @param {string} fen */
export const turnOf = (fen) => (fen.split(" ")[1] === "w" ? 0 : 1);

/**
 * The plies since the last capture or placement.
 * @param {string} fen
 */
export const quietPliesOf = (fen) => Number(fen.split(" ")[15]);

/**
 * A FEN without its counters, so that a position that comes again has the same key.
 * @param {string} fen
 */
export const keyOf = (fen) => fen.split(" ", 8).join(" ");

/**
 * @param {string} fen as the API writes it
 * @returns {Position}
 */
export function readFen(fen) {
  const fields = fen.split(" ");
  const marks = fields[0].replaceAll("/", "");
  const stones = new Map();
  POINTS.forEach((point, i) => marks[i] !== "*" && stones.set(point, marks[i] === "O" ? 0 : 1));
  return { stones, hands: [Number(fields[5]), Number(fields[7])], turn: turnOf(fen) };
}

/**
 * The points on which a colour has stones.
 * @param {Position} position
 * @param {number} colour
 */
export const pointsOf = ({ stones }, colour) =>
  POINTS.filter((point) => stones.get(point) === colour).sort();

/** @param {Position} position */
export function writeFen(position) {
  const marks = POINTS.map((point) => "O@*"[position.stones.get(point) ?? 2]).join("");
  const counts = position.hands.map((hand, colour) => [pointsOf(position, colour).length, hand]);
  return `${marks.match(/.{8}/g)?.join("/")} ${"wb"[position.turn]} p p ${counts.flat().join(" ")}`;
}

/** @param {string} move such as "g4-g7xf4", "g7" or "xf4" */
export function partsOf(move) {
  const [landing, ...taken] = move.split("x");
  const [to, from = ""] = landing.split("-").reverse();
  return { from, to, taken };
}

/**
 * A move as one would say it: "g4 to g7, taking f4".
 * @param {string} move
 */
export function spokenMove(move) {
  const { from, to, taken } = partsOf(move);
  const capture = taken.length > 0 ? `taking ${taken.join(" and ")}` : "";
  return [from ? `${from} to ${to}` : to, capture].filter(Boolean).join(", ");
}

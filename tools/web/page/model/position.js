// Reads and writes FENs and the names of moves. The rules are not here: the page asks for them.

/**
 * @typedef {object} Position
 * @property {Map<string, number>} stones the colour on each occupied point
 * @property {number[]} hands by colour
 * @property {number} turn 0 for White, 1 for Black
 */

export const COLOURS = ["White", "Black"];

/** The inner ring first, each ring clockwise from its top, and last any centre. */
const FEN_ORDER =
  "d5 e5 e4 e3 d3 c3 c4 c5 d6 f6 f4 f2 d2 b2 b4 b6 d7 g7 g4 g1 d1 a1 a4 a7 d4".split(" ");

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
  [...marks].forEach((mark, i) => mark !== "*" && stones.set(FEN_ORDER[i], mark === "O" ? 0 : 1));
  return { stones, hands: [Number(fields[5]), Number(fields[7])], turn: turnOf(fen) };
}

/**
 * The points on which a colour has stones.
 * @param {Position} position
 * @param {number} colour
 */
export const pointsOf = ({ stones }, colour) =>
  [...stones.keys()].filter((point) => stones.get(point) === colour).sort();

/**
 * An empty centre is left out, which every board accepts.
 * @param {Position} position
 */
export function writeFen(position) {
  const marks = FEN_ORDER.map((point) => "O@*"[position.stones.get(point) ?? 2]).join("");
  const counts = position.hands.map((hand, colour) => [pointsOf(position, colour).length, hand]);
  return `${marks.match(/.{8}|[O@]$/g)?.join("/")} ${"wb"[position.turn]} p p ${counts.flat().join(" ")}`;
}

/** Stands in place of a stone that could be taken, and is not. */
export const NO_STONE = "-";

/** @param {string} move such as "g4-g7xf4", "g7", "xf4" or "g7x-" */
export function partsOf(move) {
  const [landing, ...captures] = move.split("x");
  const [to, from = ""] = landing.split("-").reverse();
  const taken = captures.filter((point) => point !== NO_STONE);
  return { from, to, taken, declines: captures.includes(NO_STONE) };
}

/**
 * A move as one would say it: "g4 to g7, taking f4".
 * @param {string} move
 */
export function spokenMove(move) {
  const { from, to, taken, declines } = partsOf(move);
  const stones = declines ? [...taken, taken.length > 0 ? "no other" : "no stone"] : taken;
  const capture = stones.length > 0 ? `taking ${stones.join(" and ")}` : "";
  return [from ? `${from} to ${to}` : to, capture].filter(Boolean).join(", ");
}

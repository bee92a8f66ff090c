// The site's puzzles are made with it, since making one reads megabytes of the database.

import { RequestError } from "../page/data/api.js";

/** @import {Puzzle, Query} from "../page/data/api.js" */

/**
 * Answers like /api/puzzle. Consecutive seeds go through all the puzzles that fit.
 * @param {Puzzle[]} puzzles
 * @param {Query} query
 */
export function choosePuzzle(puzzles, { kind, difficulty, seed }) {
  const [least, most] = `${difficulty}`.split("-").map(Number);
  const fitting = puzzles.filter(
    (it) => it.kind === (kind ?? it.kind) && it.difficulty >= least && it.difficulty <= most,
  );
  if (fitting.length === 0) throw new RequestError("this site has no such puzzle", 404);
  return fitting[Number(seed) % fitting.length];
}

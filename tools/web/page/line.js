// A line of play and a place in it. It lives in the page's address, so that a link brings it back.

import { analyse, probe } from "./api.js";
import { boardLink } from "./position.js";

/**
 * @import {Probe, Review} from "./api.js"
 * @typedef {{start: string, moves: string[], ply: number}} Line
 * @typedef {Line & {review: Review, probe: Probe | Error, fen: string}} View
 */

/** @returns {Line} */
export function lineInAddress() {
  const query = new URLSearchParams(location.search);
  const moves = (query.get("moves") ?? "").split(/[_\s]+/).filter(Boolean);
  const start = (query.get("position") ?? "start").replaceAll("_", " ");
  return { start, moves, ply: Number(query.get("ply") ?? moves.length) || 0 };
}

/** @param {Line} line */
export function addressOf({ start, moves, ply }) {
  const played = moves.length > 0 ? `&moves=${moves.join("_")}` : "";
  return boardLink(start) + played + (ply < moves.length ? `&ply=${ply}` : "");
}

/**
 * @param {Review} review
 * @returns {Line}
 */
export function lineOf({ plies, position }) {
  return { start: plies[0]?.position ?? position, moves: plies.map(({ move }) => move), ply: 0 };
}

/**
 * Asks the server about a line. A position whose table is missing can still be shown.
 * @param {Line} line
 * @param {View} [last] whose review is used again if it is of the same moves
 * @returns {Promise<View>}
 */
export async function viewOf({ start, moves, ply }, last) {
  let review = last?.start === start && `${last.moves}` === `${moves}` ? last.review : undefined;
  [review] = review
    ? [review]
    : await analyse(`[FEN ${JSON.stringify(start)}]\n${moves.join(" ")}`);
  if (review.error) throw new Error(review.error.reason.replace("bad FEN tag: ", ""));
  const line = lineOf(review);
  line.ply = Math.max(0, Math.min(Math.floor(ply), line.moves.length));
  const fen = review.plies[line.ply]?.position ?? review.position;
  return { ...line, review, fen, probe: await probe(fen).catch((error) => error) };
}

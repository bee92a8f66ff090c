// Puts a database's statistics into a player's words.

import { OUTCOMES, counted } from "./values.js";

/** @import {Game, Overview, Stones, Tally} from "../data/api.js" */

/** @param {Game} game */
export const titleOf = ({ board, rules }) =>
  `Merels: ${board === "nine" ? "Nine Men's Morris" : rules}, solved`;

/** @param {Tally} tally */
export const sizeOf = ({ wins, draws, losses }) => wins + draws + losses;

/**
 * The shares that are won, drawn and lost, from 0 to 1.
 * @param {Tally} tally
 */
export const sharesOf = (tally) =>
  [tally.wins, tally.draws, tally.losses].map((count) => count / sizeOf(tally));

/**
 * Only none and all are written as 0% and 100%.
 * @param {number} share
 */
export function percent(share) {
  if (share > 0 && share < 0.005) return "<1%";
  return share >= 0.995 && share < 1 ? ">99%" : `${Math.round(100 * share)}%`;
}

/**
 * The commonest outcome and its share.
 * @param {Tally} tally
 */
export function usualOutcome(tally) {
  const shares = sharesOf(tally);
  const share = Math.max(...shares);
  return { outcome: OUTCOMES[shares.indexOf(share)], share };
}

/**
 * Such as "you nearly always win".
 * @param {Tally} tally
 */
export function usualText(tally) {
  const { outcome, share } = usualOutcome(tally);
  if (share <= 0.5) return "it can go either way";
  const often = share === 1 ? "always" : share >= 0.95 ? "nearly always" : "usually";
  return { win: `you ${often} win`, draw: `it is ${often} a draw`, loss: `you ${often} lose` }[
    outcome
  ];
}

/** @param {Stones} stones */
export function stonesText({ board, hands }) {
  const inHand = hands[0] + hands[1] > 0 ? `, with ${hands[0]} and ${hands[1]} in hand` : "";
  return `${counted(board[0], "stone")} against ${board[1]}${inHand}`;
}

/**
 * Sentences that say with how many stones, or any more, the mover usually wins once all stones are
 * placed. Neighbouring numbers of the opponent's stones share a sentence if they can.
 * @param {Overview} overview
 */
export function stonesNeeded({ subspaces }) {
  const moving = subspaces.filter(isMoving);
  const counts = [...new Set(moving.map(({ board }) => board[1]))].sort((a, b) => a - b);
  /** @type {{first: number, last: number, text: string}[]} */
  const groups = [];
  for (const theirs of counts) {
    const text = neededText(moving.filter(({ board }) => board[1] === theirs));
    const previous = groups.at(-1);
    if (previous?.text === text) previous.last = theirs;
    else groups.push({ first: theirs, last: theirs, text });
  }
  return groups.map(
    ({ first, last, text }) =>
      `Against ${first}${last > first ? ` to ${last}` : ""} stones, ${text}.`,
  );
}

/** @param {(Stones & Tally)[]} column those with the same number of the opponent's stones */
function neededText(column) {
  const mostFirst = column.toSorted((a, b) => b.board[0] - a.board[0]);
  const most = mostFirst[0].board[0];
  const failing = mostFirst.findIndex((tally) => sharesOf(tally)[0] <= 0.5);
  const enough = failing < 0 ? mostFirst : mostFirst.slice(0, failing);
  // Three stones fly, so they may win where four do not.
  const counts = mostFirst
    .slice(enough.length)
    .filter((tally) => sharesOf(tally)[0] > 0.5)
    .map(({ board }) => `${board[0]}`)
    .reverse();
  const needed = enough.at(-1)?.board[0];
  if (needed) counts.push(`${needed}${needed < most ? " or more" : ""}`);
  if (counts.length === 0) return `${most} are usually not enough to win`;
  return `you usually win ${needed ? "" : "only "}with ${counts.join(", and with ")}`;
}

/** @param {Stones} stones */
const isMoving = ({ hands }) => hands[0] + hands[1] === 0;

/** @param {Stones} stones */
const onBoard = ({ board }) => board[0] + board[1];

/**
 * What the database lacks, or "" if it holds the whole game.
 * @param {Overview} overview
 */
export function missingText({ subspaces, missing }) {
  const gaps = [];
  if (!missing.every(isMoving)) {
    const part = subspaces.every(isMoving) ? "the whole opening" : "part of the opening";
    gaps.push(`${part}, in which stones are placed`);
  }
  const fewest = Math.min(...missing.filter(isMoving).map(onBoard));
  if (fewest < Infinity) {
    const all = subspaces.filter(isMoving).every((stones) => onBoard(stones) < fewest);
    const which = all ? "every later position" : "some later positions";
    gaps.push(`${which} with ${fewest} or more stones on the board`);
  }
  if (gaps.length === 0) return "";
  return `It lacks ${gaps.join(", and ")}. The figures here describe only the rest.`;
}

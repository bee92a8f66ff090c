// The game so far: its chart, its list of moves, and its mistakes.

import { byId, html, svg } from "./dom.js";
import { COLOURS, readFen } from "./position.js";

/** @import {Outcome, Ply, Review} from "./api.js" */

const WORTH = { win: 1, draw: 0, loss: -1, unknown: NaN };
const LEFT = 62;
const WIDTH = 328;

/** @param {Ply} ply */
const isMistake = ({ before, after }) => WORTH[after] < WORTH[before];

/**
 * The chart's height for a value: White's wins are at the top.
 * @param {Outcome} outcome
 * @param {string} fen
 */
const heightOf = (outcome, fen) => 42 - 30 * WORTH[outcome] * (readFen(fen).turn === 0 ? 1 : -1);

/**
 * @param {Review} review
 * @param {number} now
 * @param {(ply: number) => void} goTo
 */
function showChart({ plies }, now, goTo) {
  const x = (/** @type {number} */ ply) => LEFT + (WIDTH * ply) / plies.length;
  const chart = byId("chart");
  chart.replaceChildren();
  ["White wins", "Draw", "Black wins"].forEach((name, i) => {
    chart.append(svg("text", { y: 12 + 30 * i }, name));
    chart.append(svg("path", { class: "guide", d: `M${LEFT} ${12 + 30 * i}h${WIDTH}` }));
  });
  let curve = "";
  const mistakes = [];
  for (const [i, ply] of plies.entries()) {
    const [before, y] = [heightOf(ply.before, ply.position), heightOf(ply.after, ply.position)];
    if (!Number.isNaN(before + y)) curve += `M${x(i)} ${before}L${x(i + 1)} ${y}`;
    if (!isMistake(ply)) continue;
    mistakes.push(svg("circle", { class: "mistake", cx: x(i + 1), cy: y, r: 6 }));
    mistakes.push(svg("text", { class: "mark", x: x(i + 1), y }, "?"));
  }
  chart.append(svg("path", { class: "curve", d: curve }));
  chart.append(svg("path", { class: "now", d: `M${x(now)} 0v84` }), ...mistakes);
  chart.onclick = (event) => {
    const box = chart.getBoundingClientRect();
    const across = (400 * (event.clientX - box.left)) / box.width;
    goTo(Math.round(((across - LEFT) / WIDTH) * plies.length));
  };
}

/**
 * @param {Review} review
 * @param {number} now
 */
function remarkOn({ plies, decisive_ply, decided }, now) {
  const ply = plies[now - 1];
  if (!ply || !isMistake(ply)) return "";
  const held = ply.best.length > 0 ? `; ${ply.best.slice(0, 8).join(", ")} would have held it` : "";
  const effect = decided && decisive_ply === now ? " This decided the game." : "";
  return `${COLOURS[readFen(ply.position).turn]}'s ${ply.move} gave away the ${ply.before}${held}.${effect}`;
}

/**
 * @param {Review} review
 * @param {number} now how many of its plies are on the board
 * @param {Review | undefined} record the pasted game that this is, with its tags
 * @param {(ply: number) => void} goTo
 */
export function showReview(review, now, record, goTo) {
  byId("players").textContent = record
    ? `${record.white} – ${record.black}, ${record.result}`
    : "This game";
  showChart(review, now, goTo);
  const first = readFen(review.plies[0].position).turn;
  const items = review.plies.map((ply, i) => {
    const half = i + first;
    const number = half % 2 === 0 ? `${half / 2 + 1}. ` : i === 0 ? "1… " : "";
    const button = html("button", {}, number + ply.move + (isMistake(ply) ? "?" : ""));
    button.classList.toggle("mistake", isMistake(ply));
    if (i + 1 === now) button.setAttribute("aria-current", "step");
    button.onclick = () => goTo(i + 1);
    return html("li", {}, button);
  });
  byId("plies").replaceChildren(...items);
  const ending = now === review.plies.length && record?.conclusion ? ` ${record.conclusion}.` : "";
  byId("remark").textContent = remarkOn(review, now) + ending;
}

// The page about the database: a heat map by subspace, and the longest wins.

import { fetchStatistics } from "./api.js";
import { byId, field, html, setBusy, showError } from "./dom.js";
import { boardLink } from "./position.js";
import { plies } from "./values.js";

/** @import {Statistics, Subspace, Tally} from "./api.js" */

/** @param {Subspace} subspace */
const handsOf = ({ mover_hand, other_hand }) =>
  mover_hand + other_hand === 0 ? "none" : `mover ${mover_hand}, other ${other_hand}`;

/** @param {Tally} tally */
function percentages({ wins, draws, losses }) {
  return [wins, draws, losses].map((count) => (100 * count) / (wins + draws + losses));
}

/** @param {Subspace | undefined} subspace */
function heatCell(subspace) {
  if (!subspace) return html("td");
  const [won, drawn, lost] = percentages(subspace).map(Math.round);
  const [wins, draws, losses] = [subspace.wins, subspace.draws, subspace.losses].map((count) =>
    count.toLocaleString("en"),
  );
  const title = `${wins} wins, ${draws} draws, ${losses} losses`;
  const cell = html("td", { title }, `+${won}\n=${drawn}\n−${lost}`);
  const leaning = `var(--${won > lost ? "win" : "loss"}) ${Math.abs(won - lost)}%`;
  cell.style.background = `color-mix(in oklab, ${leaning}, var(--draw))`;
  return cell;
}

/** @param {Subspace[]} subspaces all with the same hands */
function showHeatMap(subspaces) {
  const counts = (/** @type {"mover_board" | "other_board"} */ side) =>
    [...new Set(subspaces.map((subspace) => subspace[side]))].sort((a, b) => a - b);
  const columns = counts("other_board");
  const rows = counts("mover_board").map((mine) => {
    const cells = columns.map((theirs) =>
      heatCell(subspaces.find((it) => it.mover_board === mine && it.other_board === theirs)),
    );
    return html("tr", {}, html("th", { scope: "row" }, `${mine}`), ...cells);
  });
  const headings = columns.map((theirs) => html("th", { scope: "col" }, `${theirs}`));
  byId("heat").replaceChildren(html("tr", {}, html("th"), ...headings), ...rows);
}

/** @param {Statistics} statistics */
function showLongestWins({ total, subspaces }) {
  const measure = total.dtw ? "dtw" : "dtc";
  byId("measure").textContent = total.dtw
    ? "To the end of the game, the longest in each subspace."
    : total.dtc
      ? "The longest wait for the next capture in each subspace."
      : "This database lacks distances. Add them with: merels solve";
  const wins = subspaces.flatMap((subspace) => {
    const longest = subspace[measure]?.longest_win;
    return longest ? [{ ...longest, subspace }] : [];
  });
  wins.sort((a, b) => b.plies - a.plies);
  const items = wins.slice(0, 15).map((win) => {
    const { mover_board, other_board, mover_hand, other_hand } = win.subspace;
    const hands = mover_hand + other_hand > 0 ? `, hands ${mover_hand} and ${other_hand}` : "";
    const name = html("b", {}, `${mover_board} against ${other_board}${hands} `);
    return html("li", {}, html("a", { href: boardLink(win.position) }, name, plies(win.plies)));
  });
  byId("longest").replaceChildren(...items);
}

try {
  const statistics = await fetchStatistics();
  const { total, subspaces } = statistics;
  const [won, drawn, lost] = percentages(total).map((share) => share.toFixed(1));
  const positions = (total.wins + total.draws + total.losses).toLocaleString("en");
  byId("rules").textContent = `Rules: ${statistics.rules}`;
  byId("total").textContent =
    `${positions} positions in ${subspaces.length} subspaces: ` +
    `${won}% won, ${drawn}% drawn, ${lost}% lost.` +
    (statistics.subspaces_missing > 0
      ? ` This is not the whole game: ${statistics.subspaces_missing} subspaces are not solved.`
      : "");
  byId("hands").append(...[...new Set(subspaces.map(handsOf))].map((it) => html("option", {}, it)));
  const show = () => showHeatMap(subspaces.filter((it) => handsOf(it) === field("hands").value));
  byId("hands").onchange = show;
  show();
  showLongestWins(statistics);
} catch (error) {
  showError(error);
}
setBusy(false);

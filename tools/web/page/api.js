// The server's JSON. docs/web.md and docs/commands.md describe the fields.

/**
 * @typedef {"win" | "draw" | "loss" | "unknown"} Outcome
 * @typedef {{value: Outcome, dtc: number | null, dtw: number | null}} Value
 * @typedef {Value & {move: string, position: string}} RankedMove
 * @typedef {Value & {position: string, moves: RankedMove[],
 *                    ranked_by: "value" | "dtc" | "dtw"}} Probe
 * @typedef {{rules: string, diagonals: boolean, distance: string, start: string,
 *            draw_after: number | null}} Game
 * @typedef {{move: string, before: Outcome, after: Outcome, best: string[], position: string}} Ply
 * @typedef {{white: string, black: string, result: string, rules: string, plies: Ply[],
 *            position: string, value: Outcome, decisive_ply: number | null, decided: boolean,
 *            conclusion: string | null, warning: string | null,
 *            error: {reason: string, line: number} | null}} Review
 * @typedef {{longest_win: {plies: number, position: string} | null} | null} Distances
 * @typedef {{wins: number, draws: number, losses: number, dtc: Distances, dtw: Distances}} Tally
 * @typedef {Tally & {mover_board: number, other_board: number, mover_hand: number,
 *                    other_hand: number}} Subspace
 * @typedef {{rules: string, total: Tally, subspaces: Subspace[],
 *            subspaces_missing: number}} Statistics
 */

/**
 * @param {string} path
 * @param {RequestInit} [options]
 */
async function ask(path, options) {
  const reply = await fetch(`api/${path}`, options).catch(() => {
    throw new Error("The server does not answer. Is `merels serve` still running?");
  });
  const body = await reply.json();
  if (!reply.ok) throw new Error(body.error);
  return body;
}

/** @returns {Promise<Game>} */
export const fetchGame = () => ask("game");

/** @returns {Promise<Statistics>} */
export const fetchStatistics = () => ask("stats");

/**
 * @param {string} position
 * @returns {Promise<Probe>}
 */
export const probe = (position) =>
  ask(`probe?${new URLSearchParams({ position, order: "pressure" })}`);

/**
 * @param {string} records
 * @returns {Promise<Review[]>}
 */
export const analyse = (records) => ask("analyse", { method: "POST", body: records });

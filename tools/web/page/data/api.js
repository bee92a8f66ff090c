// Every request that the page makes, to a server or to WebAssembly.
// docs/web-api.md describes the routes and their fields.

/**
 * @typedef {"win" | "draw" | "loss" | "unknown"} Outcome
 * @typedef {{value: Outcome, dtc: number | null, dtw: number | null,
 *            within_limit?: boolean | null}} Value
 * @typedef {Value & {move: string, position: string, replies?: number | null,
 *                    losing_replies?: number | null, losing?: string[]}} RankedMove
 * @typedef {Value & {position: string, moves: RankedMove[], reachable?: boolean,
 *                    ranked_by: "value" | "dtc" | "dtw"}} Probe
 * @typedef {{outcomes: Outcome[], within_limit?: (boolean | null)[]}} Outcomes
 * @typedef {{rules: string, lasting_name: string, board: string, points: string[],
 *            links: string[][], mills: string[][], stones: number[], diagonals: boolean,
 *            capture: "must" | "may", distance: string, start: string,
 *            draw_after: number | null, ending_draw_after: number | null}} Game
 * @typedef {"stones" | "blockade" | "full_board" | "no_progress"} Ending
 * @typedef {{move: string, position: string, mills: string[][], ending: Ending | null}} Step
 * @typedef {Step & {perfect: boolean}} ChosenStep
 * @typedef {{position: string, ending: Ending | null, moves: Step[]}} LegalMoves
 * @typedef {{moves: Step[], reason: string | null, motif: string | null}} ExplainedLine
 * @typedef {{refutation: ExplainedLine | null, win: ExplainedLine | null}} Explanation
 * @typedef {{position: string, moves: string, for?: string, depth?: string}} TreeRequest
 * @typedef {{comment: string | null, moves: WrittenMove[]}} Variation
 * @typedef {Partial<Step> & {move: string, comment?: string, marks?: string, error?: string,
 *                            variations?: Variation[]}} WrittenMove
 * @typedef {{name: string, value: string}} Tag
 * @typedef {{start: string, tags?: Tag[], result?: string, ending?: Ending | null,
 *            first_number?: number, comment?: string, moves?: WrittenMove[],
 *            limit?: number}} GameRecord `limit` is a no-progress limit beyond the rules' own
 * @typedef {{record: GameRecord, notes: string[], games: string[], text: string | null}} Reading
 * @typedef {{position: string, kind: "win" | "save", solution: string[],
 *            difficulty: number}} Puzzle
 * @typedef {{wins: number, draws: number, losses: number}} Tally
 * @typedef {{board: number[], hands: number[]}} Stones
 * @typedef {{start: Outcome, total: Tally, subspaces: (Stones & Tally)[], missing: Stones[],
 *            longest_by: "dtc" | "dtw",
 *            longest: (Stones & {plies: number, position: string})[]}} Overview
 * @typedef {Record<string, string | number | undefined>} Query
 * @typedef {(route: string, parameters?: Query, body?: string | Blob) => Promise<any>} Ask
 *   gives a route's reply, or throws a RequestError
 * @typedef {ReturnType<typeof apiOf>} Api
 */

// The server hangs up on a longer body, which would look like a failure that is worth a retry.
const LONGEST_BODY = 1 << 20;
// Milliseconds after which a request counts as failed. Even the slowest route needs far less.
const LONGEST_WAIT = 60_000;

export class RequestError extends Error {
  /**
   * @param {string} message
   * @param {number} status the reply's, or 0 if none came
   */
  constructor(message, status) {
    super(message);
    this.status = status;
  }

  /** Whether the same request may yet succeed. Bad input and missing tables stay as they are. */
  get temporary() {
    return this.status < 400 || this.status === 408 || this.status >= 500;
  }
}

/**
 * The query of an address, without the parameters that are undefined.
 * @param {Query} parameters
 */
export function queryOf(parameters) {
  const given = Object.entries(parameters).filter(([, value]) => value !== undefined);
  return `${new URLSearchParams(given.map(([name, value]) => [name, `${value}`]))}`;
}

/** @type {Ask} */
export async function askServer(route, parameters = {}, body) {
  const method = body === undefined ? "GET" : "POST";
  let reply, json;
  try {
    const signal = AbortSignal.timeout(LONGEST_WAIT);
    reply = await fetch(`api/${route}?${queryOf(parameters)}`, { method, body, signal });
    json = await reply.json();
  } catch {
    throw new RequestError("The server does not answer.", 0);
  }
  if (!reply.ok) throw new RequestError(json.error, reply.status);
  return json;
}

/**
 * @param {number | undefined} limit
 * @param {boolean} slow
 */
const limited = (limit, slow) => (limit ? { limit, search: slow ? "no" : "yes" } : {});

/**
 * @param {Ask} ask
 * @param {{slow?: boolean}} options where lookups are slow, `probe` leaves the order by pressure to
 *   `pressure`, and no request searches for what a limit does to a value
 */
export const apiOf = (ask, { slow = false } = {}) => ({
  /** @type {(limit?: number) => Promise<Game>} */
  game: (limit) => ask("game", { limit }),
  /** @type {(position: string) => Promise<LegalMoves>} */
  moves: (position) => ask("moves", { position }),
  /** @type {(text: string | File, options: {game?: number, format?: string}) => Promise<Reading>} */
  async read(text, options) {
    if (new Blob([text]).size <= LONGEST_BODY) return ask("read", options, text);
    throw new RequestError("The board reads at most 1 MiB at a time.", 413);
  },
  /** @type {(position: string, limit?: number) => Promise<Probe>} */
  probe: (position, limit) =>
    ask("probe", { position, order: slow ? "plain" : "pressure", ...limited(limit, slow) }),
  /** @type {(position: string, limit?: number) => Promise<Probe>} */
  pressure: (position, limit) =>
    ask("probe", { position, order: "pressure", ...limited(limit, slow) }),
  /** @type {(positions: string[], limit?: number) => Promise<Outcomes>} */
  outcomes: (positions, limit) => ask("outcomes", limited(limit, slow), positions.join("\n")),
  /** @type {(position: string, limit?: number) => Promise<{moves: Step[]}>} */
  line: (position, limit) => ask("line", { position, limit }),
  /** @type {(position: string, move: string, limit?: number) => Promise<Explanation>} */
  why: (position, move, limit) => ask("why", { position, move, limit }),
  /** @type {(request: TreeRequest) => Promise<{record: string}>} */
  openings: (request) => ask("openings", request),
  /** @type {(game: {position: string, moves: string, level: number, seed: number},
   *          limit?: number) => Promise<ChosenStep>} */
  opponent: (game, limit) =>
    ask("opponent", { ...game, repetition: "yes", ...limited(limit, slow) }),
  /** @type {(options: {kind?: string, difficulty: string, seed: number}) => Promise<Puzzle>} */
  puzzle: (options) => ask("puzzle", options),
  /** @type {() => Promise<Overview>} */
  overview: () => ask("overview"),
});

// The replies that the page has, or is waiting for.
//
// The modes never await a reply. They ask for what the screen needs now, get it or nothing, and are
// asked again when something arrives. So a late reply cannot act on a position that has been left.

import { opposite } from "../model/values.js";

/**
 * @import {Api, Outcome, Probe, RequestError} from "./api.js"
 * @typedef {(action: () => void, milliseconds: number) => unknown} Timer
 */

/**
 * Neither field is set while the reply is on its way.
 * @template T
 * @typedef {{value?: T, error?: RequestError}} Answer
 */

// Someone who holds an arrow key down passes many positions, and most need never be looked up.
// With two requests to a route at a time, one that is slow still does not hold up the next.
const MOST_REQUESTS_TO_A_ROUTE = 2;
// A long game's mistakes appear in parts of this many plies, which are few enough to come quickly.
const OUTCOMES_IN_A_REQUEST = 50;
// About 10 MB of replies, which is several long games with all their values.
const MOST_ANSWERS = 2000;
// Milliseconds before a failed request is made again. The wait doubles while it keeps failing.
const [SHORTEST_RETRY, LONGEST_RETRY] = [1000, 16000];

export class Lookups {
  /** @type {Map<string, Answer<any>>} */
  #answers = new Map();
  /** @type {Map<string, Outcome>} by position */
  #outcomes = new Map();
  /** @type {string[]} the route of each request that is on its way */
  #pending = [];
  #retryWait = SHORTEST_RETRY;
  #retryPlanned = false;
  #api;
  #changed;
  #timer;

  /**
   * @param {Api} api
   * @param {() => void} changed called when a reply arrives
   * @param {Timer} timer
   */
  constructor(api, changed, timer) {
    this.#api = api;
    this.#changed = changed;
    this.#timer = timer;
  }

  get busy() {
    return this.#pending.length > 0;
  }

  /** The error of a request that will be made again. */
  get failure() {
    return [...this.#answers.values()].find(({ error }) => error?.temporary)?.error;
  }

  /** Forgets the failed requests, so that those that are still needed are made again. */
  retry() {
    for (const [key, { error }] of this.#answers) if (error?.temporary) this.#answers.delete(key);
  }

  /**
   * The reply to a request, which is made if it is new.
   * @template {keyof Api} Route
   * @param {Route} route
   * @param {Parameters<Api[Route]>} parameters
   * @returns {Answer<Awaited<ReturnType<Api[Route]>>>}
   */
  get(route, ...parameters) {
    const key = JSON.stringify([route, parameters], (_, part) =>
      part instanceof File ? [part.name, part.size, part.lastModified] : part,
    );
    const known = this.#answers.get(key);
    if (known) return known;
    if (this.#pending.filter((it) => it === route).length < MOST_REQUESTS_TO_A_ROUTE) {
      this.#request(key, route, parameters);
    }
    return {};
  }

  /**
   * The probe of a position. If its drawing moves are not in order of pressure, a probe that has
   * that order replaces it when it comes.
   * @param {string} position
   */
  probeWithPressure(position) {
    const first = this.get("probe", position);
    const lacksOrder = first.value?.moves.some((it) => it.value === "draw" && !("replies" in it));
    const second = lacksOrder ? this.get("pressure", position) : {};
    return second.value ? second : first;
  }

  /**
   * The outcome for the side to move, if some reply has told it.
   * @param {string} position
   */
  outcome(position) {
    return this.#outcomes.get(position);
  }

  /**
   * Asks for those outcomes that are not known yet, and returns whether all are.
   * @param {string[]} positions
   */
  needOutcomes(positions) {
    const unknown = [...new Set(positions)].filter((position) => !this.#outcomes.has(position));
    if (unknown.length > 0 && !this.#pending.includes("outcomes")) {
      this.get("outcomes", unknown.slice(0, OUTCOMES_IN_A_REQUEST));
    }
    return unknown.length === 0;
  }

  /**
   * @param {string} key
   * @param {keyof Api} route
   * @param {any[]} parameters
   */
  async #request(key, route, parameters) {
    /** @type {Answer<any>} */
    const answer = {};
    this.#answers.set(key, answer);
    const [oldest] = this.#answers.keys();
    if (this.#answers.size > MOST_ANSWERS) this.#answers.delete(oldest);
    this.#pending.push(route);
    try {
      answer.value = await Reflect.apply(this.#api[route], this.#api, parameters);
      if (route === "probe") this.#noteProbe(answer.value);
      if (route === "outcomes") this.#noteOutcomes(parameters[0], answer.value.outcomes);
      if (!this.failure) this.#retryWait = SHORTEST_RETRY;
    } catch (error) {
      answer.error = /** @type {RequestError} */ (error);
      if (answer.error.temporary) this.#planRetry();
    }
    this.#pending.splice(this.#pending.indexOf(route), 1);
    this.#changed();
  }

  /** @param {Probe} probe */
  #noteProbe({ position, value, moves }) {
    this.#outcomes.set(position, value);
    for (const move of moves) this.#outcomes.set(move.position, opposite(move.value));
  }

  /**
   * @param {string[]} positions
   * @param {Outcome[]} outcomes
   */
  #noteOutcomes(positions, outcomes) {
    positions.forEach((position, i) => this.#outcomes.set(position, outcomes[i]));
  }

  #planRetry() {
    if (this.#retryPlanned) return;
    this.#retryPlanned = true;
    this.#timer(() => {
      this.#retryPlanned = false;
      this.retry();
      this.#changed();
    }, this.#retryWait);
    this.#retryWait = Math.min(2 * this.#retryWait, LONGEST_RETRY);
  }
}

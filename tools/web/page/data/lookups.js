// The replies that the page has, or is waiting for.
//
// The modes never await a reply. They ask for what the screen needs now, get it or nothing, and are
// asked again when something arrives. So a late reply cannot act on a position that has been left.

import { Values } from "./values.js";

/**
 * @import {Api, RequestError} from "./api.js"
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
// About 10 MB of replies, which is several long games with all their values.
const MOST_ANSWERS = 2000;
// Milliseconds before a failed request is made again. The wait doubles while it keeps failing.
const [SHORTEST_RETRY, LONGEST_RETRY] = [1000, 16000];

export class Lookups {
  /** @type {Map<string, Answer<any>>} */
  #answers = new Map();
  /** @type {Map<number | undefined, Values>} by no-progress limit */
  #values = new Map();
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

  /** Forgets all that depends on the tables, which a solve has added to. */
  forget() {
    for (const key of this.#answers.keys()) {
      if (!["game", "moves", "read"].includes(JSON.parse(key)[0])) this.#answers.delete(key);
    }
    this.#values.clear();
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

  /** @param {keyof Api} route */
  awaits(route) {
    return this.#pending.includes(route);
  }

  /**
   * The values under the database's rules, or under those and a no-progress limit.
   * @param {number} [limit]
   */
  values(limit) {
    const values = this.#values.get(limit) ?? new Values(this, limit);
    this.#values.set(limit, values);
    return values;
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
      if (route === "probe") this.values(parameters[1]).noteProbe(answer.value);
      if (route === "outcomes")
        this.values(parameters[1]).noteOutcomes(parameters[0], answer.value);
      if (!this.failure) this.#retryWait = SHORTEST_RETRY;
    } catch (error) {
      answer.error = /** @type {RequestError} */ (error);
      if (answer.error.temporary) this.#planRetry();
    }
    this.#pending.splice(this.#pending.indexOf(route), 1);
    this.#changed();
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

// Follows whether the server's game is solved, and asks the server to solve it.

/**
 * @import {Ask} from "./api.js"
 * @import {Timer} from "./lookups.js"
 * @typedef {{solved: boolean, running: boolean, share: number | null, offered: boolean,
 *            cost: string | null, command: string | null, error: string | null}} Solving
 */

// Milliseconds between questions, during a solve and while one may be begun elsewhere.
const [WHILE_RUNNING, WHILE_WAITING] = [500, 2000];

export class FirstSolve {
  /** @type {Solving | undefined} the latest reply, if the game was not solved from the first */
  state;
  /** Whether the user has put the offer away. */
  dismissed = false;
  /** @type {string | undefined} why the server would not begin */
  refusal;
  #ask;
  #timer;
  #solved;

  /**
   * @param {Ask} ask
   * @param {Timer} timer
   * @param {() => void} solved called when the game has been solved while the page was open
   */
  constructor(ask, timer, solved) {
    this.#ask = ask;
    this.#timer = timer;
    this.#solved = solved;
    this.#follow();
  }

  async begin() {
    if (!this.state) return;
    this.state = { ...this.state, running: true, share: 0 };
    try {
      await this.#ask("solve", {}, "");
    } catch (error) {
      this.refusal = /** @type {Error} */ (error).message;
    }
  }

  async #follow() {
    /** @type {Solving | undefined} */
    const state = await this.#ask("solving").catch(() => this.state);
    if (state?.solved && this.state) this.#solved();
    this.state = state?.solved ? undefined : state;
    // The timer draws the page again too.
    this.#timer(() => {}, 0);
    if (state?.solved) return;
    this.#timer(() => this.#follow(), state?.running ? WHILE_RUNNING : WHILE_WAITING);
  }
}

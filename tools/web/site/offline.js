// The card with which a user stores the whole site on the device, to play without a network.

import { sentence } from "../page/model/values.js";
import { h } from "../page/view/dom.js";
import { button, card, quiet, row } from "../page/view/widgets.js";
import { Pieces } from "./pieces.js";

// Pieces are small, so one at a time would leave the connection idle between them.
const DOWNLOADS_AT_ONCE = 16;

/** @param {number} bytes */
const megabytes = (bytes) => `${Math.ceil(bytes / 1e6)} MB`;

export class Offline {
  #pieces = new Pieces();
  /** @type {"unknown" | "impossible" | "partial" | "storing" | "stopping" | "complete"} */
  #state = "unknown";
  #stored = 0;
  #error = "";
  /** @type {Promise<void> | undefined} */
  #pageKept;
  #refresh = () => {};

  /** Has the service worker store the page's own files. After a failure it may be called again. */
  keepPage() {
    return (this.#pageKept ??= this.#install().catch((error) => {
      this.#pageKept = undefined;
      throw error;
    }));
  }

  async #install() {
    await this.#pieces.removeOutdated();
    const { installing } = await navigator.serviceWorker.register("service-worker.js");
    while (installing?.state === "installing") {
      await new Promise((changed) => (installing.onstatechange = changed));
    }
    if (installing?.state === "redundant") throw new Error("the page could not be stored");
  }

  async #check() {
    const possible = "serviceWorker" in navigator && (await this.#pieces.canBeStored());
    const complete = possible && (await this.#pieces.isComplete());
    this.#state = complete ? "complete" : possible ? "partial" : "impossible";
    this.#refresh();
  }

  async #storeAll() {
    [this.#state, this.#stored, this.#error] = ["storing", 0, ""];
    navigator.storage?.persist(); // This asks the browser not to clear it when room is short.
    const numbers = Array(this.#pieces.count).keys();
    const storeSome = async () => {
      for (const number of numbers) {
        if (this.#state !== "storing") return;
        await this.#pieces.store(number);
        if (++this.#stored % 32 === 0) this.#refresh();
      }
    };
    /** @param {Error} error */
    const stop = ({ name, message }) => {
      this.#error = name === "QuotaExceededError" ? "there is not enough room" : message;
      this.#state = "stopping";
    };
    await this.keepPage().catch(stop);
    await Promise.all(Array.from({ length: DOWNLOADS_AT_ONCE }, () => storeSome().catch(stop)));
    if (this.#stored === this.#pieces.count) await this.#pieces.markComplete().catch(stop);
    await this.#check();
  }

  async #remove() {
    await this.#pieces.remove();
    await this.#check();
  }

  /** @param {() => void} refresh */
  view(refresh) {
    this.#refresh = refresh;
    if (this.#state === "unknown") this.#check();
    const { size, count } = this.#pieces;
    const progress = `${megabytes((size * this.#stored) / count)} of ${megabytes(size)}`;
    const storing = [
      h("p", {}, `Storing the database: ${progress}. You can go on playing meanwhile.`),
      h("progress", { max: count, "aria-label": "Stored", value: this.#stored }),
      row(button("Stop", () => (this.#state = "stopping"))),
    ];
    const parts = {
      unknown: [],
      impossible: [h("p", {}, "This needs an https address, and a window that is not private.")],
      partial: [
        h("p", {}, "Values are fetched as you need them. Store them all to play with no network."),
        row(button(`Store it all (${megabytes(size)})`, () => this.#storeAll())),
      ],
      storing,
      stopping: storing,
      complete: [
        h("p", {}, "Everything is stored on this device, so the board works with no network."),
        quiet("Your browser's menu can add it to the home screen."),
        row(button("Remove the stored database", () => this.#remove())),
      ],
    };
    const error = this.#error && h("p.missing", { role: "alert" }, sentence(this.#error));
    return card("offline", "Play offline", error, parts[this.#state]);
  }
}

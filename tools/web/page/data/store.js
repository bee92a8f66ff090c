// Keeps JSON in the browser's storage. The page works on if the browser refuses to store anything.

/** @typedef {Pick<Storage, "getItem" | "setItem" | "removeItem">} TextStorage */

export class Store {
  /** @type {Map<string, string>} what this visit has written, whether or not it was stored */
  #written = new Map();
  #storage;
  #prefix;

  /**
   * @param {() => TextStorage} storage throws where the user has blocked storage
   * @param {string} prefix keeps apart the games of different rules at one address
   */
  constructor(storage, prefix) {
    this.#storage = storage;
    this.#prefix = prefix;
  }

  /**
   * @param {string} key
   * @returns {any} undefined if there is nothing under the key
   */
  read(key) {
    try {
      const text = this.#written.get(key) ?? this.#storage().getItem(this.#prefix + key);
      return text ? JSON.parse(text) : undefined;
    } catch {
      return undefined;
    }
  }

  /**
   * @param {string} key
   * @param {unknown} value undefined to remove the key
   * @returns {boolean} whether it will outlast a reload
   */
  write(key, value) {
    const text = JSON.stringify(value) ?? "";
    this.#written.set(key, text);
    try {
      this.#storage().removeItem(this.#prefix + key); // If there is no room, nothing stale stays.
      if (text) this.#storage().setItem(this.#prefix + key, text);
      return true;
    } catch {
      return false;
    }
  }
}

// Runs the WebAssembly module on a database whose bytes may have to be fetched.
//
// The module cannot wait for the network. When it asks for a piece that is not here, the request
// fails. It is made again once the pieces have come, until it needs no more. A source that can be
// read at once is spared these rounds.

import loadModule from "#merels.mjs";
import { RequestError, queryOf } from "../page/data/api.js";

/**
 * @import {Ask} from "../page/data/api.js"
 * @import {Module} from "#merels.mjs"
 */

/**
 * A compact file that can be read at once.
 * @typedef {object} DirectSource
 * @property {number} size
 * @property {(offset: number, bytes: Uint8Array) => void} read fills `bytes`, or throws
 */

/**
 * A compact file, cut into pieces of equal size but for the last.
 * @typedef {object} PiecedSource
 * @property {number} size
 * @property {number} pieceSize
 * @property {(number: number) => Promise<Uint8Array>} piece
 */

/** @typedef {DirectSource | PiecedSource} Source */

// A request needs all its pieces at once, so they are dropped only while none is running.
const MOST_PIECES_KEPT = 1000;

const encoder = new TextEncoder();

export class Lookup {
  /** @type {Map<number, Uint8Array | Promise<void>>} each piece that is here or on its way */
  #pieces = new Map();
  /** @type {Set<Promise<void>>} what the latest attempt is waiting for */
  #awaited = new Set();
  /** @type {unknown} why a direct read failed in the latest attempt */
  #failure;
  #running = 0;
  #source;
  #module;
  /** The address at which the module calls #read. */
  #reader;

  /**
   * @param {Source} source
   * @param {ArrayBuffer | Uint8Array} wasmBinary
   */
  static async start(source, wasmBinary) {
    return new Lookup(source, await loadModule({ wasmBinary, locateFile: (name) => name }));
  }

  /**
   * @param {Source} source
   * @param {Module} module
   */
  constructor(source, module) {
    this.#source = source;
    this.#module = module;
    this.#reader = module.addFunction(this.#read.bind(this), "idpp");
  }

  /** @type {Ask} */
  ask = async (route, parameters = {}, body = "") => {
    const bytes =
      typeof body === "string" ? encoder.encode(body) : new Uint8Array(await body.arrayBuffer());
    this.#running++;
    try {
      for (;;) {
        const { status, json } = this.#attempt(`/api/${route}?${queryOf(parameters)}`, bytes);
        if (status === 200) return json;
        if (status >= 500 && this.#failure) throw this.#failure;
        if (status < 500 || this.#awaited.size === 0) throw new RequestError(json.error, status);
        await Promise.all(this.#awaited);
      }
    } finally {
      if (--this.#running === 0 && this.#pieces.size > MOST_PIECES_KEPT) this.#pieces.clear();
    }
  };

  /**
   * @param {string} target
   * @param {Uint8Array} body
   */
  #attempt(target, body) {
    const module = this.#module;
    const copies = [module.stringToNewUTF8(target), module._malloc(body.length), module._malloc(4)];
    const [targetCopy, bodyCopy, reply] = copies;
    module.HEAPU8.set(body, bodyCopy);
    this.#awaited = new Set();
    this.#failure = undefined;
    const { size } = this.#source;
    const status = module._lookup(this.#reader, size, targetCopy, bodyCopy, body.length, reply);
    const text = module.UTF8ToString(module.HEAPU32[reply / 4]);
    for (const address of copies) module._free(address);
    return { status, json: JSON.parse(text) };
  }

  /**
   * Copies bytes of the file into the module's memory, and returns whether all were here.
   * @param {number} offset
   * @param {number} address
   * @param {number} size
   */
  #read(offset, address, size) {
    const source = this.#source;
    const bytes = this.#module.HEAPU8.subarray(address, address + size);
    if ("piece" in source) return this.#readPieces(source, offset, bytes);
    try {
      source.read(offset, bytes);
      return true;
    } catch (error) {
      // The module cannot clean up after an exception that is not its own.
      this.#failure = error;
      return false;
    }
  }

  /**
   * @param {PiecedSource} source
   * @param {number} offset
   * @param {Uint8Array} bytes
   */
  #readPieces(source, offset, bytes) {
    const [{ pieceSize }, size] = [source, bytes.length];
    let complete = true;
    for (let done = 0; done < size; done += pieceSize - ((offset + done) % pieceSize)) {
      const piece = this.#piece(source, Math.floor((offset + done) / pieceSize));
      const start = (offset + done) % pieceSize;
      if (piece instanceof Promise) {
        this.#awaited.add(piece);
        complete = false;
      } else {
        bytes.set(piece.subarray(start, start + size - done), done);
      }
    }
    return complete;
  }

  /**
   * @param {PiecedSource} source
   * @param {number} number
   */
  #piece(source, number) {
    const known = this.#pieces.get(number);
    if (known) return known;
    const coming = this.#fetch(source, number);
    // After a failure, the next request that needs the piece asks for it again.
    coming.catch(() => this.#pieces.delete(number));
    this.#pieces.set(number, coming);
    return coming;
  }

  /**
   * @param {PiecedSource} source
   * @param {number} number
   */
  async #fetch(source, number) {
    const { size, pieceSize } = source;
    const bytes = await source.piece(number);
    if (bytes.length !== Math.min(pieceSize, size - number * pieceSize)) {
      throw new RequestError(`piece ${number} of the database has the wrong size`, 500);
    }
    this.#pieces.set(number, bytes);
  }
}

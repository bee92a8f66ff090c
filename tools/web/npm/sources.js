// Reads a compact file from bytes, a Blob, a path or an address.

import { RequestError } from "../page/data/api.js";

/** @import {DirectSource, PiecedSource, Source} from "../wasm/lookup.js" */

// A lookup reads a few kilobytes here and there. Larger pieces would mostly bring what is not used.
const PIECE_SIZE = 32 << 10;

/**
 * The package's types must not need Node's, so these are the parts of node:fs that it uses.
 * @typedef {object} NodeFiles
 * @property {(path: string | URL) => Promise<Blob>} openAsBlob
 * @property {(path: string | URL) => string} realpathSync
 * @property {(path: string | URL) => FileState} statSync
 * @property {(descriptor: number) => FileState} fstatSync
 * @property {(path: string) => number} openSync
 * @property {(descriptor: number, bytes: Uint8Array, at: {position: number}) => number} readSync
 * @property {(descriptor: number) => void} closeSync
 * @typedef {{size: number, mtimeMs: number, isDirectory(): boolean}} FileState
 */

// Unlike an import, this does not make a bundler look for the module when it builds for browsers.
/** @type {NodeFiles} */
const nodeFiles = Reflect.get(globalThis, "process")?.getBuiltinModule?.("node:fs");

/** @param {string | URL} from */
const isFile = (from) => nodeFiles !== undefined && !/^(https?|data):/i.test(`${from}`);

/**
 * @param {string | URL} address
 * @param {RequestInit} [options]
 */
async function fetchOrThrow(address, options) {
  const reply = await fetch(address, options);
  if (reply.ok) return reply;
  throw new RequestError(`${address} gives the status ${reply.status}`, 502);
}

/** @param {URL} url of a file of this package */
export async function readResource(url) {
  return (await (isFile(url) ? nodeFiles.openAsBlob(url) : fetchOrThrow(url))).arrayBuffer();
}

/**
 * @param {string | URL | Blob | ArrayBuffer | Uint8Array} from
 * @returns {Promise<Source>}
 */
export async function sourceOf(from) {
  if (typeof from === "string" || from instanceof URL) {
    return isFile(from) ? pathSource(from) : addressSource(from);
  }
  if (from instanceof Blob) return blobSource(from);
  const bytes = from instanceof ArrayBuffer ? new Uint8Array(from) : from;
  if (!(bytes instanceof Uint8Array)) {
    throw new TypeError("open() takes a path, an address, a Blob or bytes");
  }
  const size = bytes.length;
  /** @type {DirectSource["read"]} */
  function read(offset, into) {
    if (bytes.length < size) throw new RequestError("the database's bytes are gone", 500);
    into.set(bytes.subarray(offset, offset + into.length));
  }
  return { size, read };
}

/**
 * A Database is never closed, so the file is open only during a request that reads it.
 * @param {string | URL} given
 * @returns {DirectSource}
 */
function pathSource(given) {
  const first = nodeFiles.statSync(given);
  if (first.isDirectory()) {
    throw new RequestError(`${given} is a folder; make one file of it with merels pack`, 400);
  }
  const path = nodeFiles.realpathSync(given); // The working directory may change.
  /** @type {{descriptor: number, same: boolean} | undefined} */
  let file;
  function openForRequest() {
    const descriptor = nodeFiles.openSync(path);
    // A request never waits, so it has ended when this runs.
    queueMicrotask(() => {
      file = undefined;
      nodeFiles.closeSync(descriptor);
    });
    const { size, mtimeMs } = nodeFiles.fstatSync(descriptor);
    return { descriptor, same: size === first.size && mtimeMs === first.mtimeMs };
  }
  /** @type {DirectSource["read"]} */
  function read(position, bytes) {
    file ??= openForRequest();
    if (!file.same || nodeFiles.readSync(file.descriptor, bytes, { position }) < bytes.length) {
      throw new RequestError(`${given} has changed since it was opened`, 500);
    }
  }
  return { size: first.size, read };
}

/**
 * @param {Blob} blob
 * @returns {PiecedSource}
 */
function blobSource(blob) {
  /** @param {number} number */
  const piece = async (number) =>
    new Uint8Array(await blob.slice(number * PIECE_SIZE, (number + 1) * PIECE_SIZE).arrayBuffer());
  return { size: blob.size, pieceSize: PIECE_SIZE, piece };
}

/**
 * A host that ignores a range sends the whole file, which then serves every later lookup. A cache
 * in front of a host may do so at any time.
 * @param {string | URL} address
 * @returns {Promise<PiecedSource>}
 */
async function addressSource(address) {
  /** @param {number} number */
  function ask(number) {
    const range = `bytes=${number * PIECE_SIZE}-${(number + 1) * PIECE_SIZE - 1}`;
    return fetchOrThrow(address, { headers: { range } });
  }
  const first = await ask(0);
  if (first.status !== 206) return blobSource(await first.blob());
  await first.body?.cancel();
  const { size } = rangeOf(first);
  if (!size) throw new RequestError(`${address} must expose its header Content-Range`, 502);

  /** @type {Promise<PiecedSource> | undefined} */
  let whole;
  /** @param {Response} reply */
  async function keepWhole(reply) {
    const source = blobSource(await reply.blob());
    if (source.size === size) return source;
    throw new RequestError(`${address} no longer gives the same file`, 502);
  }
  /** @param {number} number */
  async function piece(number) {
    if (whole) return (await whole).piece(number);
    const reply = await ask(number);
    if (reply.status === 206) {
      const range = rangeOf(reply);
      if (range.start === number * PIECE_SIZE && range.size === size) {
        return new Uint8Array(await reply.arrayBuffer());
      }
      throw new RequestError(`${address} gives another range than was asked for`, 502);
    }
    // Several requests may have been on their way, and one copy of the file is enough.
    if (whole) reply.body?.cancel();
    else (whole = keepWhole(reply)).catch(() => (whole = undefined));
    return (await whole).piece(number);
  }
  return { size, pieceSize: PIECE_SIZE, piece };
}

/** @param {Response} reply with a header such as "Content-Range: bytes 0-32767/110000" */
function rangeOf(reply) {
  const [, start, size] = reply.headers.get("Content-Range")?.match(/(\d+)-\d+\/(\d+)/) ?? [];
  return { start: Number(start), size: Number(size) };
}

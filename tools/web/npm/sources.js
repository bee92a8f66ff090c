// Reads a compact file in pieces from bytes, a Blob, a path or an address.

import { RequestError } from "../page/data/api.js";

/** @import {Source} from "../wasm/lookup.js" */

// A lookup reads a few kilobytes here and there. Larger pieces would mostly bring what is not used.
const PIECE_SIZE = 32 << 10;

// Unlike an import, this does not make a bundler look for the module when it builds for browsers.
/** @type {{openAsBlob(path: string | URL): Promise<Blob>, statSync(path: string | URL): {isDirectory(): boolean}}} */
const nodeFiles = Reflect.get(globalThis, "process")?.getBuiltinModule?.("node:fs");

/** @param {string | URL} from */
const isFile = (from) => nodeFiles !== undefined && !/^(https?|data):/i.test(`${from}`);

/** @param {string | URL} path */
function openFile(path) {
  if (nodeFiles.statSync(path).isDirectory()) {
    throw new RequestError(`${path} is a folder; make one file of it with merels pack`, 400);
  }
  return nodeFiles.openAsBlob(path);
}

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
  return (await (isFile(url) ? openFile(url) : fetchOrThrow(url))).arrayBuffer();
}

/**
 * @param {string | URL | Blob | ArrayBuffer | Uint8Array} from
 * @returns {Promise<Source>}
 */
export async function sourceOf(from) {
  if (typeof from === "string" || from instanceof URL) {
    return isFile(from) ? blobSource(await openFile(from)) : addressSource(from);
  }
  if (from instanceof Blob) return blobSource(from);
  const bytes = from instanceof ArrayBuffer ? new Uint8Array(from) : from;
  if (!(bytes instanceof Uint8Array)) {
    throw new TypeError("open() takes a path, an address, a Blob or bytes");
  }
  return { size: bytes.length, pieceSize: bytes.length, piece: async () => bytes };
}

/**
 * @param {Blob} blob
 * @returns {Source}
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
 * @returns {Promise<Source>}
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

  /** @type {Promise<Source> | undefined} */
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

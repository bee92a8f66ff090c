// The site's database: a compact file in pieces, each of which is kept once it has been fetched.

import { database } from "#site";
import { download, unzip } from "./download.js";

// One host may have several sites, and they share its storage. The folder's name is a digest of the
// database, so the pieces of two databases never mix.
const PREFIX = `merels pieces ${new URL(".", location.href)} `;
const CACHE = PREFIX + database.folder;
// This entry is made when all pieces are there. A browser that needs room clears the whole cache.
const COMPLETE = `${database.folder}/complete`;

export class Pieces {
  size = database.size;
  pieceSize = database.pieceSize;
  count = Math.ceil(database.size / database.pieceSize);

  /** Browsers offer no such storage over plain HTTP, and some none in a private window. */
  #cache = globalThis.caches?.open(CACHE).catch(() => undefined);

  async canBeStored() {
    return (await this.#cache) !== undefined;
  }

  /**
   * A piece that cannot be kept, because the device is full, is still good to use.
   * @param {number} number
   */
  async piece(number) {
    const name = nameOf(number);
    const cache = await this.#cache;
    const kept = await cache
      ?.match(name)
      .then(async (reply) => reply && unzip(await reply.arrayBuffer(), name))
      .catch(() => undefined);
    if (kept) return kept;
    const zipped = await download(name, cache ? "no-store" : "default");
    const bytes = await unzip(zipped, name);
    cache?.put(name, new Response(zipped)).catch(() => {});
    return bytes;
  }

  /** @param {number} number */
  async store(number) {
    const name = nameOf(number);
    const cache = await caches.open(CACHE);
    if (await cache.match(name)) return;
    const zipped = await download(name, "no-store");
    await unzip(zipped, name);
    await cache.put(name, new Response(zipped));
  }

  async markComplete() {
    await (await caches.open(CACHE)).put(COMPLETE, new Response());
  }

  async isComplete() {
    return (await caches.match(COMPLETE, { cacheName: CACHE })) !== undefined;
  }

  async remove() {
    await caches.delete(CACHE);
  }

  /** Frees the room of the databases that this site had before. */
  async removeOutdated() {
    for (const name of await caches.keys()) {
      if (name.startsWith(PREFIX) && name !== CACHE) await caches.delete(name);
    }
  }
}

/** @param {number} number */
const nameOf = (number) => `${database.folder}/${number}.bin`;

// Fetches the site's own files. Each failure is a RequestError, worded for the page's user.

import { RequestError } from "../page/data/api.js";

// Milliseconds after which a download counts as failed. The largest file has a third of a megabyte.
const LONGEST_WAIT = 60_000;

/**
 * @param {string} name
 * @param {RequestCache} cache how to use the browser's own cache
 */
export async function download(name, cache = "default") {
  let reply, bytes;
  try {
    reply = await fetch(name, { cache, signal: AbortSignal.timeout(LONGEST_WAIT) });
    bytes = await reply.arrayBuffer();
  } catch {
    const why = "The site does not answer, and this part of it is not stored on your device.";
    throw new RequestError(why, 0);
  }
  if (reply.ok) return bytes;
  const advice = "If the site has just changed, reloading the page helps";
  throw new RequestError(`the site lacks ${name} (status ${reply.status}). ${advice}`, 503);
}

/**
 * The large files are in gzip's format. So they are small on a host that compresses nothing, and
 * its checksum finds any damage.
 * @param {ArrayBuffer} bytes
 * @param {string} name
 */
export async function unzip(bytes, name) {
  try {
    const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
    return new Uint8Array(await new Response(stream).arrayBuffer());
  } catch {
    throw new RequestError(`the site's file ${name} is damaged`, 500);
  }
}

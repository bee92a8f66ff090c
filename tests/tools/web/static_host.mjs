// The plainest of hosts: it serves a folder's files as they are, with no compression and no caching.

import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";

const TYPES = {
  ".css": "text/css",
  ".html": "text/html",
  ".js": "text/javascript",
  ".svg": "image/svg+xml",
};

export class StaticHost {
  /** The path and the size of each reply so far. */
  served = [];
  /** Whether it obeys a Range header. */
  ranges = false;
  /** May change a file's bytes on their way, or take its time. Undefined gives the status 404. */
  tamper = async (path, bytes) => bytes;
  /** Whether it hangs up on every request. */
  down = false;
  #folder;
  #server = createServer({ keepAliveTimeout: 0 }, (asked, reply) => this.#answer(asked, reply));

  constructor(folder) {
    this.#folder = folder;
  }

  async start() {
    this.#server.on("connection", (socket) => socket.unref());
    await once(this.#server.listen(0, "127.0.0.1").unref(), "listening");
    this.url = `http://127.0.0.1:${this.#server.address().port}/`;
    return this;
  }

  get bytesServed() {
    return this.served.reduce((sum, { size }) => sum + size, 0);
  }

  async #answer(asked, reply) {
    if (this.down) return reply.destroy();
    const path = new URL(asked.url, this.url).pathname.replace(/\/$/, "/index.html");
    const file = await readFile(join(this.#folder, path)).catch(() => undefined);
    let bytes = file && (await this.tamper(path, file));
    if (!bytes) return reply.writeHead(404).end("Not found");
    reply.setHeader("Content-Type", TYPES[extname(path)] ?? "application/octet-stream");
    const [, first, last] = (this.ranges && asked.headers.range?.match(/(\d+)-(\d+)/)) || [];
    if (first) {
      const whole = bytes.length;
      bytes = bytes.subarray(Number(first), Number(last) + 1);
      const range = `bytes ${first}-${Number(first) + bytes.length - 1}/${whole}`;
      reply.writeHead(206, { "Content-Range": range });
    }
    this.served.push({ path, size: bytes.length });
    reply.end(bytes);
  }
}

// Stands between the browser and the site, so that a test can hold back, fail or replace replies.

import { once } from "node:events";
import { createServer, request } from "node:http";
import { pipeline } from "node:stream";

/** Each site is served under a folder of its own, so an address that is not relative fails. */
export class Proxy {
  #sites = new Map();
  #rules = new Set();
  // An idle connection stays open, since a request would fail if it were sent just as that closed.
  #server = createServer({ keepAliveTimeout: 0 }, (asked, reply) => this.#answer(asked, reply));

  async start() {
    await once(this.#server.listen(0, "127.0.0.1").unref(), "listening");
    this.origin = `http://127.0.0.1:${this.#server.address().port}`;
    return this;
  }

  /** Returns the address under which the browser finds the site. */
  add(name, url) {
    this.#sites.set(name, url);
    return `${this.origin}/${name}/`;
  }

  /** Holds back the replies of a route until the returned function is called. */
  hold(route) {
    const rule = { route };
    rule.wait = new Promise((resolve) => (rule.release = resolve));
    return this.#impose(rule);
  }

  /** Fails a route, with a status or else by hanging up, until the returned function is called. */
  fail(route, status) {
    return this.#impose({ route, fails: true, status });
  }

  /** Answers a route with the JSON that a function makes from the query. */
  replace(route, answer) {
    return this.#impose({ route, answer });
  }

  #impose(rule) {
    this.#rules.add(rule);
    return () => {
      this.#rules.delete(rule);
      rule.release?.();
    };
  }

  reset() {
    for (const rule of this.#rules) rule.release?.();
    this.#rules.clear();
  }

  async #answer(asked, reply) {
    const [, name, path] = asked.url.match(/^\/([^/?]*)\/?(.*)/);
    const rule = [...this.#rules].find(({ route }) => path.startsWith(`api/${route}?`));
    await rule?.wait;
    if (rule?.answer) return reply.end(JSON.stringify(await rule.answer(path.split("?")[1])));
    if (rule?.status) return reply.writeHead(rule.status).end('{"error": "the disk is asleep"}');
    if (rule?.fails) return reply.destroy();
    if (!this.#sites.has(name)) return reply.writeHead(200, { "Content-Type": "text/html" }).end();
    const { method, headers } = asked;
    const onward = request(this.#sites.get(name) + path, { method, headers }, (answer) =>
      pipeline(answer, reply.writeHead(answer.statusCode, answer.headers), () => {}),
    );
    onward.on("error", () => reply.destroy());
    asked.pipe(onward);
  }
}

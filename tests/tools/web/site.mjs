// Makes the static site of a small game for the tests, and hosts it.

import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { temporaryFolder } from "./server.mjs";
import { StaticHost } from "./static_host.mjs";

/** Runs tools/package.sh, and returns the path of what it made. */
export function makePackage(...words) {
  const script = join(import.meta.dirname, "../../../tools/package.sh");
  const env = { ...process.env, MERELS_DIST: temporaryFolder(), MERELS_PUZZLES: "3" };
  return `${execFileSync(script, words, { env, stdio: "pipe" })}`.trim();
}

export function hostSite(database) {
  return new StaticHost(makePackage("site", database)).start();
}

/**
 * Runs in the page. It makes each request to the worker wait for the same request to the proxy, so
 * that a test can hold back, fail or replace it like a request to a server.
 */
export function askProxyFirst() {
  const { prototype } = globalThis.Worker;
  const { postMessage } = prototype;
  prototype.postMessage = async function (request, [port]) {
    const reply = await fetch(
      `api/${request.route}?${new URLSearchParams(request.parameters)}`,
    ).catch(() => undefined);
    if (!reply) return port.postMessage({ error: "The server does not answer.", status: 0 });
    if (reply.status === 404) return postMessage.call(this, request, [port]);
    const json = await reply.json();
    port.postMessage({ json, error: json.error, status: reply.status });
  };
}

// Answers the page's requests with the WebAssembly module. Each comes with a port for its reply.

import { RequestError } from "../page/data/api.js";
import { Lookup } from "../wasm/lookup.js";
import { download, unzip } from "./download.js";
import { Pieces } from "./pieces.js";

async function startLookup() {
  return Lookup.start(new Pieces(), await unzip(await download("lookup.bin"), "lookup.bin"));
}

/** @type {Promise<Lookup> | undefined} */
let starting;

// After a failure, the next request tries again.
const lookup = () =>
  (starting ??= startLookup().catch((error) => {
    starting = undefined;
    throw error;
  }));

addEventListener("message", async ({ data: { route, parameters, body }, ports: [port] }) => {
  try {
    port.postMessage({ json: await (await lookup()).ask(route, parameters, body) });
  } catch (error) {
    const { message } = /** @type {Error} */ (error);
    port.postMessage({
      error: message,
      status: error instanceof RequestError ? error.status : 500,
    });
  }
});

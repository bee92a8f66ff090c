// Passes the page's requests to worker.js, so that a long lookup never holds up the page.

import { RequestError } from "../page/data/api.js";

/** @import {Ask} from "../page/data/api.js" */

/**
 * @param {string} script
 * @returns {Ask}
 */
export function askWorker(script) {
  /** @type {{worker: Worker, failure: Promise<never>} | undefined} */
  let running;

  // A worker that could not be fetched is started again by the next request.
  function start() {
    const worker = new Worker(script, { type: "module" });
    /** @type {Promise<never>} */
    const failure = new Promise((_, reject) => {
      worker.onerror = () => {
        running = undefined;
        reject(new RequestError(`the site's file ${script} could not be run`, 0));
      };
    });
    return { worker, failure };
  }

  return async (route, parameters, body) => {
    const { worker, failure } = (running ??= start());
    const { port1, port2 } = new MessageChannel();
    worker.postMessage({ route, parameters, body }, [port2]);
    const reply = new Promise((resolve) => (port1.onmessage = ({ data }) => resolve(data)));
    const { json, error, status } = await Promise.race([reply, failure]);
    port1.close();
    if (error) throw new RequestError(error, status);
    return json;
  };
}

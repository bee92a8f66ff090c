// The page of the static site. A worker answers what the server would, and two files that were
// made with the site hold the answers that would need too much of the database.

import { RequestError, apiOf } from "../page/data/api.js";
import { start } from "../page/start.js";
import { download } from "./download.js";
import { Offline } from "./offline.js";
import { choosePuzzle } from "./puzzles.js";

/** @import {Ask} from "../page/data/api.js" */

/** @param {string} name */
async function downloadJson(name) {
  const bytes = await download(name);
  try {
    return JSON.parse(new TextDecoder().decode(bytes));
  } catch {
    throw new RequestError(`the site's file ${name} is damaged`, 500);
  }
}

/** @type {{worker: Worker, failure: Promise<never>} | undefined} */
let running;

// A worker that could not be fetched is started again by the next request.
function startWorker() {
  const worker = new Worker("worker.js", { type: "module" });
  const failure = new Promise((failed) => (worker.onerror = failed)).then(() => {
    running = undefined;
    throw new RequestError("the site's file worker.js could not be run", 0);
  });
  return { worker, failure };
}

/** @type {Ask} The worker keeps a long lookup from holding up the page. */
async function askWorker(route, parameters, body) {
  const { worker, failure } = (running ??= startWorker());
  const { port1, port2 } = new MessageChannel();
  worker.postMessage({ route, parameters, body }, [port2]);
  const reply = new Promise((resolve) => (port1.onmessage = ({ data }) => resolve(data)));
  const { json, error, status } = await Promise.race([reply, failure]);
  port1.close();
  if (error) throw new RequestError(error, status);
  return json;
}

/** @type {Ask} */
async function ask(route, parameters = {}, body) {
  if (route === "overview") return downloadJson("overview.json");
  if (route === "puzzle") return choosePuzzle(await downloadJson("puzzles.json"), parameters);
  const reply = await askWorker(route, parameters, body);
  // The service worker fetches the whole page, so it waits until the board has what it needs.
  if (route === "probe") offline.keepPage().catch(() => {});
  return reply;
}

const offline = new Offline();
start(apiOf(ask, { slow: true }), { extraCard: (refresh) => offline.view(refresh) });

// The page of the static site. A worker answers what the server would, and two files that were
// made with the site hold the answers that would need too much of the database.

import { RequestError, apiOf } from "../page/data/api.js";
import { start } from "../page/start.js";
import { download } from "./download.js";
import { Offline } from "./offline.js";
import { choosePuzzle } from "./puzzles.js";
import { askWorker } from "./worker_client.js";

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

const askLookup = askWorker("worker.js");

/** @type {Ask} */
async function ask(route, parameters = {}, body) {
  if (route === "overview") return downloadJson("overview.json");
  if (route === "puzzle") return choosePuzzle(await downloadJson("puzzles.json"), parameters);
  const reply = await askLookup(route, parameters, body);
  // The service worker fetches the whole page, so it waits until the board has what it needs.
  if (route === "probe") offline.keepPage().catch(() => {});
  return reply;
}

const offline = new Offline();
start(apiOf(ask, { slow: true }), (refresh) => offline.view(refresh));

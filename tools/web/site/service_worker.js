// Keeps the page's own files, so that it starts without a network. pieces.js keeps the database.

import { files, version } from "#site";

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
// One host may have several sites, and they share its storage.
const PREFIX = `merels page ${worker.registration.scope} `;
const CACHE = PREFIX + version;

// A new version changes this script, so the browser installs it at the next visit.
async function install() {
  const cache = await caches.open(CACHE);
  await cache.addAll(files.map((name) => new Request(name, { cache: "no-cache" })));
  await worker.skipWaiting();
}

async function activate() {
  for (const name of await caches.keys()) {
    if (name.startsWith(PREFIX) && name !== CACHE) await caches.delete(name);
  }
  await worker.clients.claim();
}

/** @param {Request} request */
async function answer(request) {
  const address = request.url.replace(/\/index\.html\b/, "/");
  return (await caches.match(address, { cacheName: CACHE, ignoreSearch: true })) ?? fetch(request);
}

worker.addEventListener("install", (event) => event.waitUntil(install()));
worker.addEventListener("activate", (event) => event.waitUntil(activate()));
worker.addEventListener("fetch", (event) => {
  if (!/\/\d+\.bin$/.test(event.request.url)) event.respondWith(answer(event.request));
});

/**
 * Shows a page of our own when the server cannot be reached: on a home screen the browser's has
 * no way out. Nothing is served from the cache while the server answers, so nothing goes stale.
 */

const CACHE = "offline";
const PAGE = "/offline";
const KEPT = [
  PAGE,
  "/static/css/desk.css",
  "/static/css/offline.css",
  "/static/fonts/patrick-hand-latin.woff2",
  "/static/fonts/patrick-hand-latin-ext.woff2",
  "/static/img/wood.webp",
];

/** @type {any} A worker's types cannot be checked together with the pages'. */
const worker = self;

/** @param {{waitUntil: (work: Promise<unknown>) => void}} event */
function install(event) {
  event.waitUntil(caches.open(CACHE).then((cache) => cache.addAll(KEPT)));
  worker.skipWaiting();
}

/** @param {{request: Request, respondWith: (answer: Promise<Response>) => void}} event */
function answer(event) {
  const { request } = event;
  const path = request.mode === "navigate" ? PAGE : new URL(request.url).pathname;
  if (request.method !== "GET" || !KEPT.includes(path)) return;
  const kept = async () => (await caches.match(path, { ignoreVary: true })) ?? Response.error();
  event.respondWith(fetch(request).catch(kept));
}

worker.addEventListener("install", install);
worker.addEventListener("fetch", answer);

/**
 * Shows notifications, and a page of our own when the server cannot be reached: on a home screen
 * the browser's has no way out. No page is served from here while the server answers.
 */

/** @type {any} A worker's types cannot be checked together with the pages'. */
const worker = self;

const CACHE = "offline";
const PAGE = "/offline";
/** @type {string[]} The server puts these before this script, so an upgrade installs it anew. */
const FILES = worker.OFFLINE_FILES;

/** @typedef {{waitUntil: (work: Promise<unknown>) => void}} Extendable */

/** @param {Extendable} event */
function install(event) {
  const keep = async () => {
    await caches.delete(CACHE);
    await (await caches.open(CACHE)).addAll([PAGE, ...FILES]);
  };
  event.waitUntil(keep());
  worker.skipWaiting();
}

/** @param {Request} request */
async function pageFor(request) {
  const response = await fetch(request).catch(() => Response.error());
  // A proxy or a tunnel answers for a server that is down.
  const fromProxy = response.status >= 502 && !response.headers.has("Paperpitch-Page");
  if (response.type !== "error" && !fromProxy) return response;
  return (await caches.match(PAGE, { ignoreVary: true })) ?? response;
}

/** @param {Request} request */
async function fileFor(request) {
  return (await caches.match(request, { ignoreVary: true })) ?? fetch(request);
}

/** @param {{request: Request, respondWith: (answer: Promise<Response>) => void}} event */
function answer(event) {
  const { request } = event;
  if (request.method !== "GET") return;
  if (request.mode === "navigate") event.respondWith(pageFor(request));
  else if (FILES.some((file) => request.url.endsWith(file))) event.respondWith(fileFor(request));
}

/**
 * Every push must show something, or Safari ends the subscription.
 * @param {Extendable & {data: {json: () => any}}} event
 */
function notify(event) {
  const { title, body, url } = event.data.json();
  // A table's newer notice takes the place of its older one.
  const options = { body, icon: "/static/img/icon-192.png", tag: url, renotify: true, data: url };
  event.waitUntil(worker.registration.showNotification(title, options));
}

/** @param {Extendable & {notification: Notification}} event */
function openTable(event) {
  const { notification } = event;
  const address = new URL(notification.data, location.origin).href;
  const go = async () => {
    /** @type {{url: string, focus: () => unknown}[]} */
    const windows = await worker.clients.matchAll({ type: "window", includeUncontrolled: true });
    await (windows.find(({ url }) => url === address)?.focus() ??
      worker.clients.openWindow(address));
  };
  notification.close();
  event.waitUntil(go());
}

worker.addEventListener("install", install);
worker.addEventListener("fetch", answer);
worker.addEventListener("push", notify);
worker.addEventListener("notificationclick", openTable);

// Keeps a copy of the site, so that it works with no network. browser/build.py fills in the version
// and the list of files.
//
// A version is used only once all of its files are stored. It then serves every page that is opened
// from then on. A page that is already open still needs the files of its own version, so those are
// deleted only when no such page is left. The library is not here, and is never touched.

const VERSION = "";
const FILES = [];

const scope = /** @type {any} */ (self);
// Several sites may share an origin, each under its own path.
const PREFIX = `kakuro-sat ${scope.registration.scope} `;
const CACHE = PREFIX + VERSION;
const HOME = scope.registration.scope;

async function storeEverything() {
  const cache = await caches.open(CACHE);
  // A versioned file cannot be stale, so the browser's own cache may supply it.
  const requests = FILES.map(
    (file) => new Request(file, { cache: file.startsWith(VERSION) ? "default" : "no-cache" }),
  );
  await cache.addAll(requests);
  const page = await (await cache.match("index.html")).text();
  if (!page.includes(VERSION)) {
    await caches.delete(CACHE);
    throw new Error("The host has only part of this version, so it is not used yet.");
  }
  await scope.skipWaiting();
}

async function olderCaches() {
  const names = await caches.keys();
  const ours = names.filter((name) => name.startsWith(PREFIX));
  // Caches are listed as they were made, and a later one is a version that is still being stored.
  return ours.slice(0, Math.max(0, ours.indexOf(CACHE)));
}

async function dropOlderVersions() {
  const pages = await scope.clients.matchAll({ type: "window" });
  if (pages.length > 1) return;
  for (const name of await olderCaches()) await caches.delete(name);
}

/** @param {Request} request */
async function storedOrFetched(request) {
  const address = new URL(request.url);
  const file = address.origin + address.pathname;
  const wanted = file.endsWith("/") ? `${file}index.html` : file;
  for (const cacheName of [CACHE, ...(await olderCaches())]) {
    const stored = await caches.match(wanted, { cacheName, ignoreVary: true });
    // Some hosts redirect index.html to its folder, and a browser will not show a stored redirect.
    if (stored) return stored.redirected ? new Response(stored.body, stored) : stored;
  }
  return fetch(request);
}

scope.addEventListener("install", (event) => event.waitUntil(storeEverything()));
scope.addEventListener("activate", (event) => event.waitUntil(scope.clients.claim()));
scope.addEventListener("fetch", (event) => {
  if (event.request.method === "GET" && event.request.url.startsWith(HOME)) {
    event.respondWith(storedOrFetched(event.request));
  }
});
// A page says which version it is, and gets a reply if that is out of date.
scope.addEventListener("message", (event) => {
  if (event.data === VERSION) event.waitUntil(dropOlderVersions());
  else event.source.postMessage(VERSION);
});

/**
 * Keeps the site for use with no network.
 *
 * Every file in a folder has its content's hash in its address, and those at the top are kept
 * under their version, so one version's page can never be given another's files. A new version is
 * downloaded whole before it may take over.
 */

/**
 * The build puts this version's list here. `always` maps each file to its integrity hash.
 * @type {{version: string, always: Record<string, string>, whenUsed: Record<string, string>}}
 */
const FILES = /* files */ { version: "", always: {}, whenUsed: {} };

const scope = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const SITE = new URL("./", scope.location.href);
const CACHE = `bowshot ${SITE.pathname}`;

/** @param {string} file */
function address(file) {
  return new URL(file.includes("/") ? file : `${file}?version=${FILES.version}`, SITE).href;
}

/**
 * @param {Cache} cache
 * @param {[string, string]} entry
 */
async function keep(cache, [file, integrity]) {
  if (await cache.match(address(file))) return;
  const response = await fetch(address(file), { integrity });
  // A copy, since a page may not be answered with a response that was redirected.
  const { status, headers } = response;
  await cache.put(address(file), new Response(await response.blob(), { status, headers }));
}

async function install() {
  const cache = await caches.open(CACHE);
  const kept = (await cache.keys()).map((request) => request.url);
  // Whoever has opened a map must still be able to after an update, with no network.
  const wasUsed = (/** @type {string} */ file) =>
    kept.some((url) => url.startsWith(address(file.replace(/-\w+\.pack$/, "-"))));
  const used = Object.entries(FILES.whenUsed).filter(([file]) => wasUsed(file));
  await Promise.all([...Object.entries(FILES.always), ...used].map((file) => keep(cache, file)));
}

async function activate() {
  const cache = await caches.open(CACHE);
  const wanted = new Set(Object.keys({ ...FILES.always, ...FILES.whenUsed }).map(address));
  // A still newer version may be filling the cache; it will clear up when its turn comes.
  const last = !scope.registration.installing && !scope.registration.waiting;
  for (const request of last ? await cache.keys() : []) {
    if (!wanted.has(request.url)) await cache.delete(request);
  }
  await scope.clients.claim();
}

/** @param {Request} request */
async function respond(request) {
  const path = new URL(request.url).pathname.slice(SITE.pathname.length);
  const cache = await caches.open(CACHE);
  return (await cache.match(address(path || "index.html"))) ?? fetch(request);
}

/** @param {string} message */
async function takeOver(message) {
  const tabs = await scope.clients.matchAll({ type: "window", includeUncontrolled: true });
  const alone = tabs.filter((tab) => tab.url.startsWith(SITE.href)).length <= 1;
  if (message === "take over" || alone) await scope.skipWaiting();
}

scope.addEventListener("install", (event) => event.waitUntil(install()));
scope.addEventListener("activate", (event) => event.waitUntil(activate()));
scope.addEventListener("message", (event) => event.waitUntil(takeOver(event.data)));
scope.addEventListener("fetch", (event) => {
  const { request } = event;
  if (request.method === "GET" && request.url.startsWith(SITE.href)) {
    event.respondWith(respond(request));
  }
});

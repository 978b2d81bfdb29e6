/** The page's end of the static build: it starts the worker and the service worker. */

/**
 * @typedef {(change: Record<string, unknown>) => void} Report
 * @typedef {{method: string, path: string, query: string, body?: Blob | string}} Call
 */

const ENGINE_FAILED = { error: { code: "engine_failed", message: "Bowshot could not load." } };

/**
 * @param {Report} report Told of progress, of storage and of a new version.
 * @returns {(call: Call) => Promise<Response>}
 */
export function open(report) {
  const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  /** @type {Map<number, (response: Response) => void>} */
  const waiting = new Map();
  let calls = 0;
  let failed = false;

  const failure = () => Response.json(ENGINE_FAILED, { status: 503 });

  worker.addEventListener("error", () => {
    failed = true;
    report({ engine: "failed" });
    for (const resolve of waiting.values()) resolve(failure());
    waiting.clear();
  });

  worker.addEventListener("message", ({ data }) => {
    if (data.report) report(data.report);
    if (data.started) keepForOffline(report, worker);
    if (data.saved) askToKeep(report);
    if (!data.id) return;
    const { status, headers, body } = data.reply ?? {};
    waiting.get(data.id)?.(status ? new Response(body, { status, headers }) : failure());
    waiting.delete(data.id);
  });

  return (call) =>
    new Promise((resolve) => {
      if (failed) return resolve(failure());
      calls += 1;
      waiting.set(calls, resolve);
      worker.postMessage({ id: calls, call });
    });
}

/**
 * Asks the browser never to clear saved work. Some browsers prompt, so this waits for a save.
 * @param {Report} report
 */
async function askToKeep(report) {
  if (await navigator.storage?.persist?.()) report({ storage: "kept" });
}

/**
 * @param {Report} report
 * @param {Worker} worker
 */
async function keepForOffline(report, worker) {
  // An installed app is expected to open its map with no network, even the first time.
  const fetchAll = () => worker.postMessage({ fetchAll: true });
  if (matchMedia("(display-mode: standalone)").matches) fetchAll();
  addEventListener("appinstalled", fetchAll);
  try {
    watchVersions(await navigator.serviceWorker.register("service-worker.js"), report);
  } catch (error) {
    console.warn("Bowshot will need a network to start: no service worker.", error);
  }
}

/**
 * @param {ServiceWorkerRegistration} registration
 * @param {Report} report
 */
function watchVersions(registration, report) {
  const workers = navigator.serviceWorker;
  let controlled = workers.controller !== null;
  workers.addEventListener("controllerchange", () => {
    // The old version's files are gone, so no tab may go on with it.
    if (controlled) location.reload();
    controlled = true;
  });
  const announce = () => report({ update: controlled && registration.waiting !== null });
  const follow = () => registration.installing?.addEventListener("statechange", announce);
  registration.addEventListener("updatefound", follow);
  follow();
  announce();
  document.addEventListener("visibilitychange", () => {
    if (!document.hidden) registration.update().catch(() => {});
  });
}

// A version that came during an earlier visit takes over now, before the user has begun.
navigator.serviceWorker
  ?.getRegistration()
  .then((registration) => {
    if (!registration?.waiting) return;
    navigator.serviceWorker.addEventListener("controllerchange", () => location.reload());
    registration.waiting.postMessage("take over if alone");
  })
  .catch(() => {});

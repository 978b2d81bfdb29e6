/** Fetches the engine's files. Each is gzipped in place, so no host needs to compress it. */

/** @typedef {{url: string, size: number}} Pack */

export const SITE = new URL("../../../", import.meta.url);

/** The service worker's cache, so that nothing is downloaded twice. */
const cache = Promise.resolve()
  .then(() => caches.open(`bowshot ${SITE.pathname}`))
  .catch(() => null);

/**
 * @param {Pack} pack
 * @param {(bytes: number) => void} [onBytes] Told of each piece that arrives.
 * @returns {Promise<Uint8Array<ArrayBuffer>>}
 */
export async function fetchPack(pack, onBytes) {
  const url = new URL(pack.url, SITE);
  const kept = await (await cache)?.match(url);
  const response = kept ?? (await fetch(url));
  if (!response.ok || !response.body) throw new Error(`${url} answered ${response.status}`);
  const copy = kept ? null : response.clone();
  const count = new TransformStream({
    transform(piece, out) {
      onBytes?.(piece.length);
      out.enqueue(piece);
    },
  });
  const unzipped = response.body.pipeThrough(count).pipeThrough(new DecompressionStream("gzip"));
  const bytes = new Uint8Array(await new Response(unzipped).arrayBuffer());
  // Only now is it known to be whole: gzip carries a checksum.
  if (copy) await (await cache)?.put(url, copy).catch(() => {});
  return bytes;
}

/**
 * Writes out a pack of files: one line of JSON with each name and size, then their bytes.
 * @param {any} files Emscripten's file system.
 * @param {Uint8Array} pack
 * @param {string} folder
 */
export function unpack(files, pack, folder) {
  let at = pack.indexOf("\n".charCodeAt(0)) + 1;
  for (const [name, size] of JSON.parse(new TextDecoder().decode(pack.subarray(0, at)))) {
    const path = `${folder}/${name}`;
    files.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    files.writeFile(path, pack.subarray(at, at + size), { canOwn: true });
    at += size;
  }
}

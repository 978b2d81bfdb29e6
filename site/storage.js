/**
 * Keeps the SQLite file in IndexedDB, in chunks, so that a move rewrites only what it touched.
 *
 * Saves are counted. A tab loads the chunks newer than its own before a
 * request, and its save is refused if another tab saved meanwhile; the request then runs again.
 */

const CHUNK = 64 * 1024;
const STORES = ["head", "chunks"];

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
function result(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/** @param {IDBTransaction} transaction */
async function head(transaction) {
  return (await result(transaction.objectStore("head").get("head"))) ?? { count: 0, size: 0 };
}

/**
 * @param {string} name
 * @param {any} files Emscripten's file system.
 * @param {string} path
 * @returns {Promise<SavedFile | null>} Null when the browser has no storage to offer.
 */
export async function openSavedFile(name, files, path) {
  try {
    const opening = indexedDB.open(name, 1);
    opening.onupgradeneeded = () => {
      opening.result.createObjectStore("head");
      opening.result.createObjectStore("chunks", { keyPath: "at" }).createIndex("count", "count");
    };
    return new SavedFile(await result(opening), files, path);
  } catch {
    return null;
  }
}

export class SavedFile {
  /** How many saves this tab's copy holds. */
  count = 0;
  /** @type {Set<number>} The chunks written since then. */
  changed = new Set();

  /**
   * @param {IDBDatabase} database
   * @param {any} files
   * @param {string} path
   */
  constructor(database, files, path) {
    this.database = database;
    this.files = files;
    this.path = path;
    this.write = files.write;
    files.writeFile(path, new Uint8Array());
    /** @type {(stream: any, bytes: Uint8Array, from: number, size: number, ...rest: any) => any} */
    files.write = (stream, bytes, from, size, ...rest) => {
      if (stream.path === path) this.noteChange(rest[0] ?? stream.position, size);
      return this.write(stream, bytes, from, size, ...rest);
    };
  }

  /**
   * @param {number} start
   * @param {number} size
   */
  noteChange(start, size) {
    for (let at = start - (start % CHUNK); at < start + size; at += CHUNK) this.changed.add(at);
  }

  /** Brings this tab's copy up to date, dropping whatever it could not save. */
  async load() {
    if (this.changed.size) this.count = 0;
    const transaction = this.database.transaction(STORES);
    const { count, size } = await head(transaction);
    if (count === this.count && !this.changed.size) return;
    const newer = IDBKeyRange.lowerBound(this.count, true);
    const chunks = await result(transaction.objectStore("chunks").index("count").getAll(newer));
    this.files.truncate(this.path, size);
    const stream = this.files.open(this.path, "r+");
    for (const { at, bytes } of chunks) this.write(stream, bytes, 0, bytes.length, at);
    this.files.close(stream);
    this.files.truncate(this.path, size);
    this.count = count;
    this.changed.clear();
  }

  /** @returns {Promise<boolean>} False if another tab saved first. Rejects if there is no room. */
  async save() {
    const transaction = this.database.transaction(STORES, "readwrite", { durability: "strict" });
    if ((await head(transaction)).count !== this.count) return false;
    const count = this.count + 1;
    const { size } = this.files.stat(this.path);
    const chunks = transaction.objectStore("chunks");
    const stream = this.files.open(this.path, "r");
    for (const at of this.changed) {
      if (at >= size) continue;
      const bytes = new Uint8Array(Math.min(CHUNK, size - at));
      this.files.read(stream, bytes, 0, bytes.length, at);
      chunks.put({ at, count, bytes });
    }
    this.files.close(stream);
    chunks.delete(IDBKeyRange.lowerBound(size));
    transaction.objectStore("head").put({ count, size }, "head");
    await new Promise((resolve, reject) => {
      transaction.oncomplete = resolve;
      transaction.onabort = () => reject(transaction.error);
    });
    this.count = count;
    this.changed.clear();
    return true;
  }
}

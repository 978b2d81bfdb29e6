/** What this browser remembers between visits. Where storage is blocked or full, it lasts until the page closes. */

/** @type {Map<string, unknown>} */
const unsaved = new Map();

/**
 * @template Value
 * @param {string} key
 * @param {Value} fallback
 * @returns {Value}
 */
export function recall(key, fallback) {
  if (unsaved.has(key)) return /** @type {Value} */ (unsaved.get(key));
  try {
    return JSON.parse(localStorage.getItem(`bowshot.${key}`) ?? "null") ?? fallback;
  } catch {
    return fallback;
  }
}

/**
 * @param {string} key
 * @param {unknown} value
 */
export function remember(key, value) {
  try {
    localStorage.setItem(`bowshot.${key}`, JSON.stringify(value));
    unsaved.delete(key);
  } catch {
    unsaved.set(key, value);
  }
}

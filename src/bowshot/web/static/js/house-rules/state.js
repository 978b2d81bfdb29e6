/** The house rules that the calculators ask under. */
import { recall, remember } from "../preferences.js";

/** @import { HouseRules } from "../transport/types.js" */

/** The name of the house rules that hold the options chosen on this page. */
export const CHOSEN_OPTIONS = "options";

/** @type {HouseRules[] | null} What a link brought. It lasts for this visit, and leaves the user's own alone. */
let borrowed = null;
const changes = new EventTarget();

/** @returns {HouseRules[]} */
export function houseRules() {
  return borrowed ?? recall("rules", []);
}

/** @param {HouseRules[]} rules */
export function setHouseRules(rules) {
  remember("rules", rules);
  borrowHouseRules(null);
}

/** @param {HouseRules[] | null} rules Null goes back to the user's own. */
export function borrowHouseRules(rules) {
  borrowed = JSON.stringify(rules) === JSON.stringify(recall("rules", [])) ? null : rules;
  changes.dispatchEvent(new Event("change"));
}

/**
 * `rules` with a file's rules added, in place of any of the same name. The page's own options stay on top.
 * @param {HouseRules[]} rules
 * @param {{name: string, rules: import("../transport/types.js").Json}} file
 */
export function withFile(rules, file) {
  const added = { ...file.rules, name: file.name };
  const others = rules.filter((layer) => ![added.name, CHOSEN_OPTIONS].includes(nameOf(layer)));
  return [...others, added, ...rules.filter((layer) => nameOf(layer) === CHOSEN_OPTIONS)];
}

/**
 * @param {HouseRules} layer
 * @returns {string}
 */
export function nameOf(layer) {
  return typeof layer === "string" ? layer : String(layer?.name ?? "");
}

export function areBorrowed() {
  return borrowed !== null;
}

/**
 * @param {() => void} listener
 * @param {AbortSignal} signal
 */
export function onHouseRules(listener, signal) {
  changes.addEventListener("change", listener, { signal });
}

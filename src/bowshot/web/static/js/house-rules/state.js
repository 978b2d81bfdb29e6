/** The house rules that the calculators ask under. */
import { recall, remember } from "../preferences.js";

/** @import { HouseRules } from "../transport/types.js" */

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

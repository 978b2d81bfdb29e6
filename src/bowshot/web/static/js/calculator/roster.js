/** A saved list that changes on screen at once, is saved behind, and follows other devices. */
import { explain } from "../engine.js";
import { t } from "../i18n.js";
import * as api from "../transport/index.js";
import { toast } from "../ui/toast.js";

/**
 * @typedef {{id: string} & Record<string, any>} Item
 * @typedef {{items: () => Item[], update: (change: (items: Item[]) => Item[]) => unknown}} List
 */

/**
 * @param {import("../transport/types.js").RosterKind} kind
 * @param {AbortSignal} signal
 * @param {() => void} onChange
 */
export function createRoster(kind, signal, onChange) {
  /** @type {Item[]} */
  let items = [];
  let saving = 0;

  /** @param {import("../transport/types.js").Roster} roster */
  function take(roster) {
    if (saving > 0 || signal.aborted) return;
    if (JSON.stringify(roster.items) === JSON.stringify(items)) return;
    items = roster.items;
    onChange();
  }

  /** @param {(items: Item[]) => Item[]} change It may run twice: here, and on another device's newer list. */
  async function update(change) {
    items = change(items);
    saving += 1;
    onChange();
    const saved = await api.rosters.update(kind, change).catch((error) => {
      toast(t("calculator.not_saved", { reason: explain(error) }));
    });
    saving -= 1;
    if (saved) take(saved);
  }

  signal.addEventListener("abort", api.rosters.watch(kind, take));
  // If the list cannot be fetched, the notice under the masthead says why.
  const loaded = api.rosters.get(kind).then(take, explain);
  return { items: () => items, loaded, update };
}

/**
 * Changes some fields of one item. What another device did to its other fields stands.
 * @param {List} list
 * @param {string} id
 * @param {Record<string, unknown>} changes
 */
export function amend(list, id, changes) {
  return list.update((all) => all.map((item) => (item.id === id ? { ...item, ...changes } : item)));
}

/**
 * Removes an item, and offers to put it back.
 * @param {List} list
 * @param {string} id
 * @param {string} name
 */
export function remove(list, id, name) {
  const place = list.items().findIndex((item) => item.id === id);
  const gone = list.items()[place];
  if (!gone) return;
  const others = (/** @type {Item[]} */ all) => all.filter((item) => item.id !== id);
  const restore = () => list.update((all) => others(all).toSpliced(place, 0, gone));
  list.update(others);
  toast(t("calculator.removed", { name }), { label: t("calculator.undo"), run: restore });
}

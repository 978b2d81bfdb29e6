/** Saved lists: throwers, shooters, weapons, creatures and house rules. */

import { ApiError, poll, requestJson, write } from "./request.js";

/** @import { Roster, RosterKind } from "./types.js" */

const LOOK_EVERY_MS = 2500;

/** @type {Map<RosterKind, Roster>} The newest that this tab has seen. */
const known = new Map();

/** @type {Promise<unknown>} Updates wait for each other, so they land in the order typed. */
let lastUpdate = Promise.resolve();

/** @param {Roster} roster */
function remember(roster) {
  known.set(roster.kind, structuredClone(roster));
  return roster;
}

/**
 * @param {RosterKind} kind
 * @returns {Promise<Roster>}
 */
export async function get(kind) {
  return remember(await requestJson("GET", `rosters/${kind}`));
}

/**
 * Saves a change. If another device wrote first, `change` runs again on that device's list.
 * @param {RosterKind} kind
 * @param {(items: any[]) => any[]} change
 * @returns {Promise<Roster>}
 */
export function update(kind, change) {
  const done = lastUpdate.then(() => save(kind, change));
  lastUpdate = done.catch(() => {});
  return done;
}

/** @type {typeof update} */
async function save(kind, change) {
  let base = known.get(kind) ?? (await get(kind));
  for (;;) {
    const body = { base_revision: base.revision, items: change(structuredClone(base.items)) };
    try {
      return remember(await write("PUT", `rosters/${kind}`, body));
    } catch (error) {
      if (!(error instanceof ApiError) || !error.current) throw error;
      base = error.current;
    }
  }
}

/**
 * Tells of changes that another device or tab makes.
 * @param {RosterKind} kind
 * @param {(roster: Roster) => void} onChange
 * @returns {() => void} Stops watching.
 */
export function watch(kind, onChange) {
  const seen = () => known.get(kind)?.revision;
  return poll(async () => {
    const roster = await requestJson("GET", `rosters/${kind}`, { query: { after: seen() } });
    if (roster && roster.revision > (seen() ?? -1)) onChange(remember(roster));
  }, LOOK_EVERY_MS);
}

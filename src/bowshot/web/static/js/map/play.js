/** Actions in play. A refusal or a coming fall is put to the game master before anything is saved. */
/** @import { Dice } from "../ruling/types.js" */
/** @import { Table } from "./table.js" */
/** @import { Answer, Choice, Json, Marks, Reply } from "./types.js" */
import { t } from "../i18n.js";
import { offerAgain, turnBack } from "./commands.js";
import { centreOf } from "./geometry.js";
import { fallsOf, turnOf } from "./state.js";

/** The game master may take up any creature at any time: its turn then starts.
 * @param {Table} table @param {string} who @param {Json} action */
export function inTurnOf(table, who, action) {
  return turnOf(table.session.encounter.state)?.who === who ? [action] : [{ do: "start_turn", who }, action];
}

/** Tables whose last action is still on its way, so that a double tap does not do it twice. @type {WeakSet<Table>} */
const playing = new WeakSet();

/** @param {Table} table @param {Json[]} actions @param {Marks} [marks] what to keep on the board meanwhile */
export async function play(table, actions, marks) {
  if (playing.has(table)) return;
  playing.add(table);
  try {
    const { reply } = await table.session.preview({ type: "play", actions });
    const crash = reply.answer.crashes.find((/** @type {Json} */ { cause }) => cause.startsWith("overland"));
    if (reply.answer.refused.length) table.tell(refusal(table, actions, reply, marks));
    else if (crash) table.tell(warning(table, actions, reply, crash.who));
    else await commit(table, actions, reply.seed);
  } catch (error) {
    offerAgain(table, error, () => play(table, actions, marks));
  } finally {
    playing.delete(table);
  }
}

/** @param {Table} table @returns {Choice} */
export const cancel = (table) => ({ label: t("shell.cancel"), run: () => table.cancel() });

/** @param {Table} table @param {Json[]} actions @param {Reply} reply @param {Marks} [marks] @returns {Answer} */
function refusal(table, actions, reply, marks) {
  const { refused, refusals } = reply.answer;
  const overruled = actions.map((action, index) => (refused.includes(index) ? { ...action, anyway: true } : action));
  const anyway = { label: t("map.anyway"), run: () => play(table, overruled, marks) };
  const possible = refusals.every((/** @type {Json} */ { can_overrule }) => can_overrule);
  const text = reply.steps.find(({ rule }) => rule.startsWith("dnd4e.refusal."))?.text ?? reply.summary;
  return { text, tone: "refusal", reply, choices: possible ? [anyway, cancel(table)] : [cancel(table)], marks };
}

/** @param {Table} table @param {Json[]} actions @param {Reply} reply @param {string} who @returns {Answer} */
function warning(table, actions, reply, who) {
  const name = table.session.token(who)?.name ?? who;
  const fall = reply.answer.falls.find((/** @type {Json} */ fall) => fall.who === who);
  const hint =
    fall &&
    t("map.drop", {
      feet: fall.height_ft,
      dice: reply.rolls?.find(({ id }) => id.startsWith("damage"))?.dice ?? t("map.no_dice"),
    });
  const revision = table.session.encounter.revision;
  const go = () =>
    table.session.encounter.revision === revision ? commit(table, actions, reply.seed) : play(table, actions);
  return {
    text: t("map.would_fall", { name }),
    hint,
    tone: "warning",
    choices: [cancel(table), { label: t("map.fall_anyway"), run: go, kind: "danger" }],
    marks: { falls: fallsOf(reply) },
  };
}

/** @param {Table} table @param {Json[]} actions @param {number} [seed] */
async function commit(table, actions, seed) {
  table.tell(undefined);
  try {
    const { reply, encounter } = await table.session.send(() => ({ type: "play", actions, seed }));
    const started = actions.findLast((action) => action.do === "start_turn");
    const token = table.session.token(started?.who) ?? table.selected;
    table.select(token);
    if (token) table.reveal(centreOf(token.at, token.width));
    table.tell(outcome(table, actions, reply, encounter.revision));
    return true;
  } catch (error) {
    offerAgain(table, error, () => play(table, actions));
    return false;
  }
}

/** Gives each typed result to the action that it was rolled for.
 * @param {Json[]} actions @param {Reply} reply @param {Dice["results"]} results */
function withResults(actions, reply, results = {}) {
  return actions.map((action, index) => {
    const own = (reply.rolls ?? []).filter(
      (/** @type {Json} */ roll) => Number(roll.part) === index && roll.id in results,
    );
    return { ...action, results: Object.fromEntries(own.map(({ id }) => [id, results[id]])) };
  });
}

/** What was done. Its dice can still be rolled again, or replaced by the table's own.
 * @param {Table} table @param {Json[]} actions @param {Reply} reply @param {number} revision @returns {Answer} */
function outcome(table, actions, reply, revision) {
  const { session } = table;
  /** @param {Dice["results"]} results */
  async function replay(results) {
    if (session.encounter.revision !== revision) return table.update();
    await turnBack(table, "undo");
    if (session.encounter.revision !== revision + 1) return;
    if (await commit(table, withResults(actions, reply, results), results && reply.seed)) return;
    // The result was one that the dice cannot show: put back what was, and say so.
    const { text } = table.answer;
    await turnBack(table, "redo");
    table.tell({ ...outcome(table, actions, reply, session.encounter.revision), text, tone: "refusal" });
  }
  /** @param {Dice} dice */
  function onDice({ roll, results }) {
    /** @type {Choice} */
    const use = { label: t("map.use_dice"), run: () => replay(results), kind: "primary" };
    return roll ? replay(undefined) : table.tell({ ...told, choices: results ? [use] : [] });
  }
  /** @type {Answer} */
  const told = { text: reply.summary, reply, marks: { falls: fallsOf(reply) }, onDice };
  return told;
}

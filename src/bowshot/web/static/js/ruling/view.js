import { causeOf, explain } from "../engine.js";
import { t } from "../i18n.js";
import { fold, notice } from "../ui/controls.js";
import { el, fill } from "../ui/dom.js";
import { oddsView } from "./odds.js";
import { rollsView } from "./rolls.js";
import { stepList, tableView } from "./steps.js";

/** @import { Dice, Refusal, Reply } from "./types.js" */

/**
 * Shows one ruling after another in the same place. What is folded out, or being typed, stays so.
 * @param {object} [options]
 * @param {(dice: Dice) => unknown} [options.onDice] Ask the same question again with these fields.
 * @param {boolean} [options.summary] False when the caller shows the answer, and errors, itself.
 * @param {boolean} [options.outcome] False when the caller has its own Roll button, and shows the outcome.
 * @param {boolean} [options.tables] False leaves the reply's tables out.
 */
export function rulingView({ onDice, summary: withSummary = true, outcome = true, tables: withTables = true } = {}) {
  const summary = el("p", { class: "ruling-summary", role: "status" });
  const warnings = el("div", { class: "warnings stack" });
  const tables = el("div", { class: "tables stack" });
  const rolls = rollsView(onDice, outcome);
  const stepCount = el("span", { class: "badge" });
  const steps = el("div");
  const odds = el("div", { class: "odds-list" });
  const stepsFold = fold([t("ruling.steps"), stepCount], steps);
  const oddsFold = fold(t("ruling.odds"), odds);
  const workings = el("div", { class: "workings" }, stepsFold, oddsFold);
  const parts = [withSummary && summary, warnings, withTables && tables, rolls.element, workings];
  const element = el("div", { class: "ruling stack", hidden: true }, parts);

  /** @param {Reply | null} reply */
  function draw(reply) {
    summary.textContent = reply?.summary ?? "";
    fill(
      warnings,
      (reply?.warnings ?? []).map((text) => notice(text)),
    );
    fill(tables, (reply?.tables ?? []).map(tableView));
    rolls.show(reply);
    stepCount.textContent = String(reply?.steps.length ?? "");
    fill(steps, stepList(reply?.steps ?? []));
    fill(odds, (reply?.rolls ?? []).map(oddsView));
    stepsFold.hidden = !reply?.steps.length;
    oddsFold.hidden = !reply?.rolls?.length;
  }

  /** @param {Reply | {error: Refusal} | null} reply Null empties it. */
  function show(reply) {
    if (reply === null || !("error" in reply)) {
      element.hidden = reply === null;
      draw(reply);
    } else if (isAboutDice(reply.error) && !rolls.element.hidden) {
      rolls.refuse(causeOf(reply.error));
    } else {
      draw(null);
      element.hidden = !withSummary;
      fill(warnings, notice(explain(reply.error), "bad"));
    }
  }

  return { element, show, rolls: rolls.element, stepsFold };
}

/** @param {Refusal} error */
export function isAboutDice(error) {
  return error.field?.startsWith("results") ?? false;
}

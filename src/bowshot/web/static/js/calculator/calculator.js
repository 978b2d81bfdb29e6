/** What the calculators share: ask at every change, show the answer, and keep the address a link to it. */
import { explain, newestOnly, onReconnect } from "../engine.js";
import { borrowHouseRules, houseRules, onHouseRules } from "../house-rules/state.js";
import { language, t } from "../i18n.js";
import { recall, remember } from "../preferences.js";
import { isAboutDice, rulingView } from "../ruling/view.js";
import { writeAddress } from "../shell/screens.js";
import * as api from "../transport/index.js";
import { button } from "../ui/controls.js";
import { el } from "../ui/dom.js";
import { copyText } from "../ui/transfer.js";
import { aboutField, createForm } from "./form.js";
import { fromLink, toLink } from "./link.js";
import { createPicture } from "./picture.js";
import { createPlate } from "./plate.js";

/** @import { Dice, Refusal, Reply } from "../ruling/types.js" */
/** @import { Values } from "./form.js" */
/**
 * @typedef {object} Design What makes one calculator differ from the others.
 * @property {import("../shell/screens.js").ScreenName} name
 * @property {Values} example
 * @property {(values: Values, ask: (question: Values) => Promise<any>) => Promise<any>} rule
 *   Turns the form's values into a question and asks it. `ask` adds the house rules and the dice.
 * @property {(reply: Reply, values: Values) => import("./plate.js").Headline} headline
 * @property {(reply: Reply, values: Values) => import("./picture.js").Drawing} drawing
 * @property {string[]} [unseen] The values that it keeps without a field.
 * @property {boolean} [hasLongForm] Then the rolls stand under the answer, not under the form.
 * @property {(reply: any) => void} [onShown] Told of each ruling or refusal as it is shown.
 * @property {() => Values} [linked] What a link needs beside the form's values.
 */

/** Half-typed input is usually wrong, so a refusal waits for a pause in the typing. */
export const REFUSAL_DELAY_MS = 700;
const TWO_COLUMNS = "(width >= 56rem)";

/**
 * @param {HTMLElement} root
 * @param {AbortSignal} signal
 * @param {Design} design
 */
export function createCalculator(root, signal, design) {
  /** @type {Dice} */
  let dice = {};
  let refusalTimer = 0;
  const form = createForm(recall(design.name, design.example), () => askWith({}));
  const plate = createPlate(askWith, root, signal);
  const picture = createPicture(signal);
  const view = rulingView({ onDice: askWith, summary: false, outcome: false });
  const question = el("div", { class: "question card" });
  const share = button(t("calculator.copy_link"), copyLink, { icon: "link" });
  const actions = el("div", { class: "row actions" }, share);
  const stepsAreOpen = matchMedia(TWO_COLUMNS).matches && !design.hasLongForm;
  const element = el(
    "div",
    { class: `calculator ${design.name}` },
    plate.element,
    el("div", { class: "illustration plate" }, picture.element, plate.facts),
    el("div", { class: "inputs" }, question, !design.hasLongForm && view.rolls),
    el("div", { class: "details card stack" }, stepsAreOpen ? [actions, view.element] : [view.element, actions]),
  );
  if (!design.hasLongForm) view.rolls.classList.add("card");
  view.stepsFold.open = stepsAreOpen;
  root.append(element);
  root.addEventListener("compositionstart", () => clearTimeout(refusalTimer));
  onHouseRules(() => askWith({}), signal);
  onReconnect(() => askWith(dice), signal);

  const askNewest = newestOnly(
    (/** @type {Values} */ values) =>
      design.rule(values, (asked) => api.ask({ ...asked, ...dice, rules: houseRules() })),
    deliver,
  );

  /** @param {Dice} next */
  function askWith(next) {
    dice = next;
    clearTimeout(refusalTimer);
    remember(design.name, form.values());
    element.ariaBusy = "true";
    return askNewest(form.asked());
  }

  /**
   * @param {Reply | {error: Refusal}} reply
   * @param {Values} values
   */
  function deliver(reply, values) {
    if (signal.aborted) return;
    if ("error" in reply) {
      refusalTimer = window.setTimeout(() => refuse(reply), REFUSAL_DELAY_MS);
      return;
    }
    if (dice.roll) dice = { ...dice, seed: reply.seed };
    form.showError(null);
    plate.show(reply, design.headline(reply, values));
    picture.show(design.drawing(reply, values));
    settle(reply);
  }

  /** @param {{error: Refusal}} reply */
  function refuse(reply) {
    const { error } = reply;
    if (isAboutDice(error) && !view.rolls.hidden) {
      plate.unsettle();
    } else {
      const label = form.showError(error)?.element.querySelector("label, legend")?.textContent;
      plate.refuse(label ? aboutField(label, error) : explain(error), error.code !== "missing");
      picture.show(null);
    }
    settle(reply);
  }

  /** @param {Reply | {error: Refusal}} reply */
  function settle(reply) {
    view.show(reply);
    design.onShown?.(reply);
    element.ariaBusy = "false";
    writeAddress(design.name, link());
  }

  function link() {
    return toLink({ ...form.active(), ...design.linked?.(), ...dice, rules: houseRules(), lang: language() });
  }

  function copyLink() {
    return copyText(new URL(`#${design.name}?${link()}`, location.href).href, t("calculator.link_copied"));
  }

  /** @param {URLSearchParams | null} followed */
  function show(followed) {
    if (!followed) {
      form.refresh();
      return askWith(dice);
    }
    const { rules, roll, seed, results, ...values } = fromLink(followed);
    // A value with no field to show it could never be taken back.
    const known = Object.entries(values).filter(([name]) => form.has(name) || design.unseen?.includes(name));
    form.load(Object.fromEntries(known));
    borrowHouseRules(Array.isArray(rules) ? rules : []);
    return askWith({ roll, seed, results });
  }

  return { form, question, actions, show };
}

/**
 * Calls back with what the pickers offer, now and whenever the house rules change.
 * @param {(catalog: any) => void} listener
 * @param {AbortSignal} signal
 */
export function followCatalog(listener, signal) {
  // A failure here also fails the question, which says why.
  const load = newestOnly(
    () => api.catalog(houseRules()).catch(() => null),
    (catalog) => catalog && listener(catalog),
  );
  onHouseRules(() => load(null), signal);
  onReconnect(() => load(null), signal);
  load(null);
}

/** @param {string[]} names */
export function unitChoices(...names) {
  return names.map((name) => ({ value: name, label: t(`calculator.unit_${name}`) }));
}

/**
 * A catalog's entries, as a picker's choices.
 * @param {{id: string, name: string}[]} entries
 */
export function choicesOf(entries) {
  return entries.map(({ id, name }) => ({ value: id, label: name.charAt(0).toUpperCase() + name.slice(1) }));
}

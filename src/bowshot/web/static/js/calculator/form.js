/** A calculator's inputs, made once, over one plain object of what they hold. */
import { causeOf } from "../engine.js";
import { t } from "../i18n.js";
import { fold } from "../ui/controls.js";
import { el, fill } from "../ui/dom.js";
import { checkField, segmentedField, selectField, textField } from "../ui/fields.js";

/** @import { Choice, Field } from "../ui/fields.js" */
/**
 * @typedef {Record<string, any>} Values
 * @typedef {ReturnType<typeof createForm>} Form
 * @typedef {object} Extras
 * @property {(values: Values) => boolean} [when] Otherwise it is hidden, and left out of the question.
 * @property {(value: any, values: Values) => Values} [also] What else changes when the user changes it.
 * @property {string} [asks] The question's name for it, if that is another.
 * @property {string} [class]
 * @property {boolean} [hideLabel]
 */

/** A number with no unit after it, however it is typed. */
const BARE = /^[\p{N}\s.,/．，／]*$/u;

/**
 * @param {Values} initial
 * @param {() => void} onChange
 */
export function createForm(initial, onChange) {
  let values = { ...initial };
  /** @type {Map<string, {field: Field<any>, blank: unknown, when: Extras["when"], asks: string}>} */
  const fields = new Map();
  /** @type {(() => void)[]} */
  const followers = [];
  /** @type {Map<string, Field<string>>} The unit picker of each measure. */
  const units = new Map();

  /**
   * @template {Field<any>} Made
   * @param {string} name
   * @param {unknown} blank What it shows when it has no value.
   * @param {Extras} extras
   * @param {(onChange: (value: any) => void) => Made} make
   */
  function add(name, blank, extras, make) {
    const field = make((value) => change({ ...extras.also?.(value, values), [name]: value }));
    field.input.dataset.field = name;
    fields.set(name, { field, blank, when: extras.when, asks: extras.asks ?? name });
    return field;
  }

  /** Makes the inputs show the values. */
  function refresh() {
    for (const [name, { field, blank, when }] of fields) {
      field.set(values[name] ?? blank);
      field.element.hidden = when ? !when(values) : false;
    }
    for (const follow of followers) follow();
  }

  /**
   * Changes values without asking again.
   * @param {Values} changes
   */
  function adjust(changes) {
    values = { ...values, ...changes };
    refresh();
  }

  /** @param {Values} changes */
  function change(changes) {
    adjust(changes);
    onChange();
  }

  /** The values that are filled in and in view. */
  function active() {
    const kept = Object.entries(values).filter(([name, value]) => {
      const isBlank = value === undefined || value === null || (typeof value === "string" && value.trim() === "");
      return !isBlank && (fields.get(name)?.when?.(values) ?? true);
    });
    return Object.fromEntries(kept);
  }

  /** The active values as a question has them: each bare number with the unit picked beside it. */
  function asked() {
    const question = active();
    for (const [name, unit] of units) {
      delete question[`${name}_unit`];
      if (name in question && BARE.test(question[name])) question[name] = `${question[name]} ${unit.get()}`;
    }
    return question;
  }

  /**
   * A number beside a unit picker, so that a phone's number pad is enough. A unit typed in takes the picker's place.
   * @param {string} name
   * @param {string} label
   * @param {Choice[]} choices
   * @param {Extras & {placeholder?: string, alsoOnUnit?: Extras["also"]}} [extras]
   */
  function measure(name, label, choices, extras = {}) {
    const number = add(name, "", extras, (onChange) => textField(label, { ...extras, inputmode: "decimal", onChange }));
    const unit = add(`${name}_unit`, choices[0].value, { when: extras.when, also: extras.alsoOnUnit }, (onChange) =>
      selectField(t("calculator.unit_of", { label }), choices, { hideLabel: true, onChange }),
    );
    const joined = el("div", { class: "measure" });
    number.input.replaceWith(joined);
    joined.append(number.input, unit.element);
    units.set(name, unit);
    followers.push(() => {
      if (!unit.get()) unit.set(choices[0].value);
      unit.element.hidden = !BARE.test(number.get());
    });
    return number;
  }

  /**
   * The rare fields, folded away under a count of those in use, so that none acts unseen.
   * @param {Field<any>[]} inside
   */
  function more(...inside) {
    const count = el("span", { class: "badge" });
    const grid = el(
      "div",
      { class: "fields" },
      inside.map((field) => field.element),
    );
    const element = fold([t("calculator.more"), count], grid);
    element.classList.add("wide");
    followers.push(() => {
      const shown = [...fields.values()].filter(({ field }) => inside.includes(field) && !field.element.hidden);
      fill(count, shown.filter(({ field, blank }) => field.get() !== blank).length || null);
      element.hidden = shown.length === 0;
    });
    return element;
  }

  /**
   * Marks the field at fault, and returns it.
   * @param {{field?: string | null, message: string} | null} error
   */
  function showError(error) {
    const named = error?.field?.split(/[.[]/)[0];
    const blamed = [...fields.values()].find(({ asks, field }) => asks === named && !field.element.hidden)?.field;
    for (const { field } of fields.values()) field.setError(error && field === blamed ? causeOf(error) : null);
    const folded = blamed?.element.closest("details");
    if (folded) folded.open = true;
    return blamed;
  }

  return {
    values: () => values,
    has: (/** @type {string} */ name) => fields.has(name),
    active,
    asked,
    measure,
    change,
    adjust,
    refresh,
    more,
    showError,
    /** @param {Values} loaded Takes the place of all the values, but those of the fields that it leaves hidden. */
    load(loaded) {
      values = Object.fromEntries(
        Object.entries(values).filter(([name]) => fields.get(name)?.when?.(loaded) === false),
      );
      adjust(loaded);
    },
    /** @param {(values: Values) => void} follow Called whenever the values change. */
    follow: (follow) => followers.push(() => follow(values)),
    /** @type {(name: string, label: string, extras?: Extras & Parameters<typeof textField>[1]) => ReturnType<typeof textField>} */
    text: (name, label, extras = {}) => add(name, "", extras, (onChange) => textField(label, { ...extras, onChange })),
    /** @type {(name: string, label: string, extras?: Extras & {blank?: boolean}) => Field<boolean>} */
    check: (name, label, extras = {}) =>
      add(name, extras.blank ?? false, extras, (onChange) => checkField(label, { ...extras, onChange })),
    /** @type {(name: string, label: string, choices: Choice[], extras?: Extras) => ReturnType<typeof selectField>} */
    select: (name, label, choices, extras = {}) =>
      add(name, "", extras, (onChange) => selectField(label, choices, { ...extras, onChange })),
    /** @type {(name: string, label: string, choices: Choice[], extras?: Extras) => Field<string>} */
    segments: (name, label, choices, extras = {}) =>
      add(name, choices[0]?.value, extras, (onChange) => segmentedField(label, choices, { ...extras, onChange })),
  };
}

/**
 * A refusal in the words of the field's own label.
 * @param {string} label
 * @param {import("../ruling/types.js").Refusal} error
 */
export function aboutField(label, error) {
  if (error.code === "missing") return t("calculator.fill_in", { label });
  return t("calculator.about_field", { label, message: causeOf(error) });
}

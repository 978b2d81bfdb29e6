/** Labelled inputs. Each is made once, and reports a change only when an input method has finished composing. */
import { el, fill, uniqueId } from "./dom.js";
import { icon } from "./icons.js";

/**
 * @template Value
 * @typedef {object} Field
 * @property {HTMLElement} element
 * @property {HTMLElement} input
 * @property {() => Value} get
 * @property {(value: Value) => void} set Does not count as a change.
 * @property {(message: string | null) => void} setError
 */
/** @typedef {{value: string, label: string, group?: string, icon?: import("./controls.js").Icon}} Choice */
/**
 * @template Value
 * @typedef {object} FieldOptions
 * @property {Value} [value]
 * @property {(value: Value) => void} [onChange]
 * @property {string} [class] In a `.fields` grid: `third`, `wide`, or half a row when left out.
 * @property {boolean} [hideLabel]
 */

/**
 * Calls back on each keystroke, but not in the middle of Japanese composition.
 * @param {HTMLInputElement | HTMLTextAreaElement} input
 * @param {(value: string) => void} callback
 */
export function onTyped(input, callback) {
  input.addEventListener("input", (event) => {
    if (!(/** @type {InputEvent} */ (event).isComposing)) callback(input.value);
  });
  input.addEventListener("compositionend", () => callback(input.value));
}

/**
 * @param {string} label
 * @param {FieldOptions<string> & {placeholder?: string, inputmode?: "numeric" | "decimal", rows?: number}} [options]
 * @returns {Field<string> & {input: HTMLInputElement | HTMLTextAreaElement}}
 */
export function textField(label, options = {}) {
  const { placeholder, inputmode, rows } = options;
  const attributes = { class: "input", placeholder, autocomplete: "off", autocapitalize: "off", spellcheck: "false" };
  const input = rows
    ? el("textarea", { ...attributes, rows })
    : el("input", { ...attributes, type: "text", inputmode });
  input.value = options.value ?? "";
  onTyped(input, (value) => options.onChange?.(value));
  return labelled(label, input, options);
}

/**
 * @param {string} label
 * @param {Choice[]} choices
 * @param {FieldOptions<string>} [options]
 * @returns {Field<string> & {setChoices: (choices: Choice[]) => void}}
 */
export function selectField(label, choices, options = {}) {
  const input = el("select", { class: "input" });
  input.addEventListener("change", () => options.onChange?.(input.value));
  let offering = "";
  /** @param {Choice[]} offered */
  function setChoices(offered) {
    // Rebuilding a list closes it, if it is open.
    if (offering === JSON.stringify(offered)) return;
    offering = JSON.stringify(offered);
    const chosen = input.value;
    const groups = [...new Set(offered.map(({ group }) => group))];
    const optionsOf = (/** @type {string | undefined} */ name) =>
      offered
        .filter(({ group }) => group === name)
        .map(({ value, label }) => el("option", { value, selected: value === chosen }, label));
    fill(input, ...groups.map((label) => (label ? el("optgroup", { label }, optionsOf(label)) : optionsOf(label))));
  }
  setChoices(choices);
  if (options.value !== undefined) input.value = options.value;
  return { ...labelled(label, input, options), setChoices };
}

/**
 * A few choices side by side: radio buttons underneath, so the arrow keys work.
 * @param {string} label
 * @param {Choice[]} choices
 * @param {FieldOptions<string>} [options]
 * @returns {Field<string>}
 */
export function segmentedField(label, choices, options = {}) {
  const name = uniqueId();
  const radios = choices.map(({ value }) =>
    el("input", { type: "radio", name, value, onchange: () => options.onChange?.(value) }),
  );
  const segments = choices.map((choice, index) =>
    el("label", { class: "segment" }, radios[index], choice.icon && icon(choice.icon), choice.label),
  );
  const input = el("div", { class: "segments" }, segments);
  const error = errorLine(input);
  const legend = el("legend", { class: options.hideLabel ? "visually-hidden" : "field-label" }, label);
  /** @param {string | undefined} value */
  function set(value) {
    for (const radio of radios) radio.checked = radio.value === value;
  }
  set(options.value ?? choices[0]?.value);
  return {
    element: el("fieldset", { class: `field ${options.class ?? ""}` }, legend, input, error.element),
    input,
    get: () => radios.find((radio) => radio.checked)?.value ?? "",
    set,
    setError: error.show,
  };
}

/**
 * @param {string} label
 * @param {FieldOptions<boolean>} [options]
 * @returns {Field<boolean>}
 */
export function checkField(label, options = {}) {
  const input = el("input", { type: "checkbox" });
  input.addEventListener("change", () => options.onChange?.(input.checked));
  input.checked = options.value ?? false;
  const error = errorLine(input);
  const row = el("label", { class: "check" }, input, label);
  return {
    element: el("div", { class: `field ${options.class ?? ""}` }, row, error.element),
    input,
    get: () => input.checked,
    set(value) {
      input.checked = value;
    },
    setError: error.show,
  };
}

/**
 * The line under an input that says what is wrong with it.
 * @param {HTMLElement} input
 */
export function errorLine(input) {
  const element = el("p", { class: "field-error", id: uniqueId(), hidden: true });
  input.setAttribute("aria-describedby", element.id);
  /** @param {string | null} message */
  function show(message) {
    element.textContent = message;
    element.hidden = !message;
    input.ariaInvalid = message === null ? null : "true";
  }
  return { element, show };
}

/**
 * @template {HTMLInputElement | HTMLTextAreaElement | HTMLSelectElement} Input
 * @param {string} label
 * @param {Input} input
 * @param {FieldOptions<string>} options
 */
function labelled(label, input, options) {
  input.id = uniqueId();
  const error = errorLine(input);
  let composing = false;
  for (const event of ["compositionstart", "compositionend"]) {
    input.addEventListener(event, () => {
      composing = event === "compositionstart";
    });
  }
  const caption = el("label", { class: options.hideLabel ? "visually-hidden" : "field-label", for: input.id }, label);
  return {
    element: el("div", { class: `field ${options.class ?? ""}` }, caption, input, error.element),
    input,
    get: () => input.value,
    /** @param {string} value */
    set(value) {
      // Writing the same text again would move the caret, and writing any would end a composition.
      if (input.value !== value && !composing) input.value = value;
    },
    setError: error.show,
  };
}

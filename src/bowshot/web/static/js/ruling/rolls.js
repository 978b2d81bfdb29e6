/** A ruling's rolls: one tap rolls them, one copies a chat command, and real dice can be typed in. */
import { formatChance, formatNumber, formatSigned, language, t } from "../i18n.js";
import { recall, remember } from "../preferences.js";
import { button } from "../ui/controls.js";
import { el, fill } from "../ui/dom.js";
import { errorLine, onTyped, selectField } from "../ui/fields.js";
import { icon } from "../ui/icons.js";
import { copyText } from "../ui/transfer.js";

/** @import { Dice, Reply, Roll } from "./types.js" */

const CHAT_TOOLS = [
  { value: "bcdice", label: "BCDice / CCFOLIA" },
  { value: "foundry", label: "Foundry VTT" },
  { value: "roll20", label: "Roll20" },
];
const MOST_FACES_SHOWN = 24;

/** @param {(dice: Dice) => unknown} onDice */
export function rollButton(onDice) {
  const element = button(t("ruling.roll"), roll, { icon: "dice", kind: "primary" });
  element.addEventListener("animationend", () => element.classList.remove("rolling"));
  function roll() {
    // Safari leaves the focus in a field of real dice, which would then keep its old number.
    element.focus();
    element.classList.add("rolling");
    onDice({ roll: true });
  }
  return element;
}

function chatTool() {
  return recall("chat", language() === "ja" ? "bcdice" : "foundry");
}

/**
 * @param {((dice: Dice) => unknown) | undefined} onDice Ask the same question again with these fields.
 *   Without it, the rolls are only shown.
 * @param {boolean} withOutcome
 */
export function rollsView(onDice, withOutcome) {
  /** @type {Map<string, ReturnType<typeof rollRow>>} Kept from reply to reply, so that typing keeps its focus. */
  const rows = new Map();
  /** @type {Reply | null} */
  let shown = null;
  /** @type {string | undefined} */
  let lastTyped;

  const outcome = el("p", { class: "outcome", role: "status" });
  const list = el("div");
  const tool = selectField(t("ruling.chat_tool"), CHAT_TOOLS, { class: "chat-tool", onChange: chooseTool });
  const head = el("div", { class: "rolls-head" }, onDice && rollButton(onDice), outcome);
  const hint = el("p", { class: "muted" });
  const element = el("div", { class: "rolls stack", hidden: true }, withOutcome ? head : hint, list, tool.element);

  /** @param {string} id */
  function typed(id) {
    lastTyped = id;
    const results = [...rows].flatMap(([id, row]) => (row.result() === "" ? [] : [[id, row.result()]]));
    onDice?.(results.length ? { results: Object.fromEntries(results) } : {});
  }

  /** @param {string} value */
  function chooseTool(value) {
    remember("chat", value);
    show(shown);
  }

  /** @param {Reply | null} reply */
  function show(reply) {
    shown = reply;
    const rolls = reply?.rolls ?? [];
    element.hidden = rolls.length === 0 && !reply?.outcome_text;
    outcome.textContent = reply?.outcome_text || (onDice ? t("ruling.or_type") : "");
    outcome.classList.toggle("muted", !reply?.outcome_text);
    hint.textContent = t(rolls.some(({ dice }) => dice === "1d20") ? "ruling.type_d20" : "ruling.type_dice");
    tool.set(chatTool());
    for (const [id, row] of rows) {
      if (rolls.some((roll) => roll.id === id)) continue;
      row.element.remove();
      rows.delete(id);
    }
    rolls.forEach((roll, index) => {
      const row = rows.get(roll.id) ?? rollRow(onDice && (() => typed(roll.id)));
      rows.set(roll.id, row);
      row.show(roll);
      if (list.children[index] !== row.element) list.insertBefore(row.element, list.children[index] ?? null);
    });
  }

  /** @param {string} message Why the typed result cannot be. */
  function refuse(message) {
    outcome.textContent = "";
    (rows.get(lastTyped ?? "") ?? [...rows.values()][0])?.refuse(message);
  }

  return { element, show, refuse };
}

/** @param {(() => void) | undefined} onResult */
function rollRow(onResult) {
  const what = el("div", { class: "roll-what" });
  const input = el("input", { class: "input", inputmode: "numeric", autocomplete: "off", readonly: !onResult });
  const error = errorLine(input);
  const command = el("code");
  const copy = el("button", { type: "button", class: "button roll-copy", onclick: copyCommand }, icon("copy"), command);
  const faces = el("div", { class: "roll-faces", "aria-hidden": "true" });
  const element = el("div", { class: "roll" }, what, input, copy, faces, error.element);
  if (onResult) onTyped(input, onResult);
  input.addEventListener("focus", () => input.select());

  function copyCommand() {
    const text = command.textContent ?? "";
    copyText(text, t("ruling.copied", { command: text }));
  }

  /** @param {Roll} roll */
  function show(roll) {
    fill(what, el("p", { class: "field-label" }, roll.label), describe(roll));
    input.placeholder = `${formatNumber(roll.lowest)}…${formatNumber(roll.highest)}`;
    input.ariaLabel = t("ruling.result_of", { roll: roll.label });
    if (document.activeElement !== input) input.value = String(roll.result ?? "");
    // A phone's number pad has no minus sign.
    input.inputMode = roll.lowest < 0 ? "text" : "numeric";
    command.textContent = roll.chat[chatTool()] ?? "";
    copy.ariaLabel = t("ruling.copy_command", { roll: roll.label, command: command.textContent });
    copy.title = copy.ariaLabel;
    const all = roll.faces ?? [];
    const saysMore = all.length > 1 || all[0] !== roll.result;
    const rolled = saysMore && all.length <= MOST_FACES_SHOWN ? all : [];
    fill(
      faces,
      rolled.map((face) => el("span", { class: "die" }, face)),
    );
    error.show(null);
  }

  /** A whole number, or else the text as it stands, for the engine to read or refuse. */
  function result() {
    const text = input.value.trim();
    return /^-?\d+$/.test(text) ? Number(text) : text;
  }

  return { element, show, result, refuse: error.show };
}

/** @param {Roll} roll */
function describe({ id, dice, modifier, target, under, odds }) {
  const notes = [
    typeof target === "number" && t(under ? "ruling.at_most" : "ruling.at_least", { target }),
    typeof odds.chance === "number"
      ? formatChance(odds.chance)
      : id !== "direction" && t("ruling.mean", { mean: odds.mean }),
  ];
  return el(
    "p",
    {},
    el("span", { class: "roll-dice" }, dice.replace("-", "−"), modifier ? formatSigned(modifier) : ""),
    el("span", { class: "muted" }, ` ${notes.filter(Boolean).join(" · ")}`),
  );
}

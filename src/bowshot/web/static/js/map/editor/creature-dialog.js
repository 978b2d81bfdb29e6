/** A creature's facts: typed, read from a file, or read from a pasted stat block. */
/** @import { Table } from "../table.js" */
/** @import { Json, Token } from "../types.js" */
import { explain } from "../../engine.js";
import { t } from "../../i18n.js";
import * as api from "../../transport/index.js";
import { button, fold, notice } from "../../ui/controls.js";
import { el, fill, uniqueId } from "../../ui/dom.js";
import { checkField, selectField, textField } from "../../ui/fields.js";
import { pickFiles } from "../../ui/transfer.js";
import { editing, insist } from "../commands.js";
import { formDialog, typed } from "../forms.js";
import { speedLineOf } from "../state.js";

/** @param {Table} table */
function creatureForm({ session }) {
  const sizes = session.catalog.sizes.map(({ id, name }) => ({ value: id, label: name }));
  const name = textField(t("editor.name"), { placeholder: t("editor.brush.creature") });
  const side = textField(t("editor.side"), { placeholder: t("editor.no_side") });
  const speed = textField(t("map.speed_line"), { class: "wide", placeholder: t("map.speed_example") });
  const size = selectField(t("editor.size"), sizes);
  const height = textField(t("editor.tall"), { inputmode: "numeric" });
  const athletics = textField(t("editor.athletics"));
  const acrobatics = textField(t("editor.acrobatics"));
  const flying = checkField(t("editor.flying"), { class: "wide" });
  const known = new Set(session.tokens.map(({ sheet }) => sheet.side).filter(Boolean));
  const sides = el(
    "datalist",
    { id: uniqueId() },
    [...known].map((value) => el("option", { value })),
  );
  side.input.setAttribute("list", sides.id);
  const numbers = Object.entries({ height, athletics, acrobatics });
  const fields = [name, side, speed, size, height, athletics, acrobatics, flying];
  return {
    element: el(
      "div",
      { class: "fields" },
      fields.map(({ element }) => element),
      sides,
    ),
    /** @param {Json} creature */
    set(creature) {
      const bulk = String(creature.size ?? "medium");
      if (!sizes.some(({ value }) => value === bulk)) size.setChoices([...sizes, { value: bulk, label: bulk }]);
      size.set(bulk);
      name.set(creature.name ?? creature.id ?? "");
      side.set(creature.side ?? side.get());
      speed.set(creature.speed ?? "");
      flying.set(creature.flying ?? false);
      for (const [key, field] of numbers) field.set(String(creature[key] ?? ""));
    },
    /** @returns {Json} */
    get: () => ({
      name: name.get().trim() || t("editor.brush.creature"),
      side: side.get().trim() || null,
      speed: speed.get().trim() || undefined,
      size: typed(size.get()),
      flying: flying.get(),
      ...Object.fromEntries(numbers.map(([key, field]) => [key, typed(field.get()) ?? null])),
    }),
    /** Has the engine read the speed line now, while it can still be mended. */
    async check() {
      const reply = speed.get().trim() && (await api.ask({ ask: "dnd4e.speed", speed: speed.get() }));
      if (reply?.error) throw reply.error;
    },
  };
}

/** @param {Table} table @param {Json | undefined} last the creature that was last set down
 * @param {Json | undefined} imported @param {(creature: Json) => void} done */
export function newCreature(table, last, imported, done) {
  const form = creatureForm(table);
  const report = el("div", { class: "stack", role: "status" });
  /** @param {Promise<Json> | Json} reading */
  async function take(reading) {
    try {
      const read = await reading;
      if (read.kind !== "dnd4e.creature") return fill(report, notice(t("editor.not_a_creature"), "bad"));
      form.set(read.creature);
      fill(
        report,
        read.warnings.map((/** @type {string} */ text) => notice(text)),
      );
    } catch (error) {
      fill(report, notice(explain(error), "bad"));
    }
  }
  async function pick() {
    const [file] = await pickFiles();
    if (file) await take(api.importFiles([file]));
  }
  const block = textField(t("editor.stat_block"), { rows: 4 });
  const read = button(t("editor.read_block"), () => take(api.importText(block.get())));
  const sources = el(
    "div",
    { class: "stack" },
    block.element,
    el("div", { class: "row" }, read, button(t("editor.from_file"), pick, { icon: "upload" })),
  );
  form.set(last ?? {});
  if (imported) take(imported);
  formDialog({
    title: t("editor.new_creature"),
    body: [fold(t("editor.read_creature"), sources), report, form.element],
    confirm: t("editor.put_on_map"),
    async submit() {
      await form.check();
      const { name, ...creature } = form.get();
      done({ id: name, ...creature });
    },
  });
}

/** @param {Table} table @param {Token} token */
export function changeCreature(table, token) {
  const form = creatureForm(table);
  form.set({ ...token.sheet, name: token.name, speed: speedLineOf(token) });
  const submit = () =>
    insist(
      table,
      editing(() => [{ op: "replace", list: "creatures", id: token.id, value: form.get() }]),
    );
  formDialog({ title: token.name, body: form.element, confirm: t("map.apply"), submit });
}

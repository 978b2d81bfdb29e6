/** The map as a whole: its size, and where its pictures lie. */
/** @import { Table } from "../table.js" */
/** @import { Change, Point } from "../types.js" */
import { t } from "../../i18n.js";
import { el } from "../../ui/dom.js";
import { checkField, textField } from "../../ui/fields.js";
import { editing, insist } from "../commands.js";
import { formDialog, typed } from "../forms.js";

/** @param {Point} size */
export function sizeFields(size) {
  const labels = [t("editor.east"), t("editor.south")];
  const fields = labels.map((label, axis) => textField(label, { value: String(size[axis]), inputmode: "numeric" }));
  return {
    elements: fields.map(({ element }) => element),
    get: () => /** @type {Point} */ (fields.map((field) => typed(field.get()))),
  };
}

/** @param {import("../../transport/types.js").Picture} picture @param {number} index */
function pictureFields(picture, index) {
  const keys = /** @type {const} */ (["x", "y", "z", "width", "height"]);
  const fields = keys.map((key) =>
    textField(t(`editor.picture.${key}`), { value: String(picture[key]), class: "third" }),
  );
  const remove = checkField(t("map.remove"), { class: "third" });
  const legend = el("legend", { class: "eyebrow" }, t("editor.picture", { number: index + 1 }));
  const grid = el(
    "div",
    { class: "fields" },
    [...fields, remove].map(({ element }) => element),
  );
  return {
    element: el("fieldset", { class: "field" }, legend, grid),
    /** @returns {Change} */
    change() {
      const value = {
        hash: picture.hash,
        ...Object.fromEntries(keys.map((key, at) => [key, typed(fields[at].get())])),
      };
      return remove.get()
        ? { op: "remove", list: "pictures", index }
        : { op: "replace", list: "pictures", index, value };
    },
  };
}

/** @param {Table} table */
export function openMapDialog(table) {
  const { scene, encounter } = table.session;
  const size = sizeFields(scene.size);
  const pictures = encounter.pictures.map(pictureFields);
  const changes = () => [{ op: "resize", size: size.get() }, ...pictures.map(({ change }) => change()).reverse()];
  formDialog({
    title: t("editor.map_title"),
    body: [el("div", { class: "fields" }, size.elements), ...pictures.map(({ element }) => element)],
    confirm: t("map.apply"),
    submit: () => insist(table, editing(changes)),
  });
}

import { t } from "../i18n.js";
import { openDialog } from "../ui/dialog.js";
import { checkField } from "../ui/fields.js";

/** @import { HouseRules } from "../transport/types.js" */

/**
 * Lets the user choose house rules.
 * @param {HouseRules[]} rules
 * @param {(rules: HouseRules[]) => unknown} onChange Called at each change.
 */
export function chooseHouseRules(rules, onChange) {
  const others = rules.filter((entry) => entry !== "book");
  const book = checkField(t("shell.book_rules"), {
    value: rules.includes("book"),
    onChange: (on) => onChange(on ? ["book", ...others] : others),
  });
  openDialog({ title: t("shell.house_rules"), body: book.element });
}

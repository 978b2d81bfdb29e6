import { button } from "./controls.js";
import { topLayer } from "./dialog.js";
import { el, fill } from "./dom.js";

const BRIEF_MS = 3500;
const WITH_ACTION_MS = 10000;

const region = el("div", { class: "toasts", role: "status" });
document.body.append(region);
let timer = 0;

/**
 * Says briefly that something was done, perhaps with a way to take it back.
 * @param {string} text
 * @param {{label: string, run: () => unknown}} [action]
 */
export function toast(text, action) {
  const dismiss = () => fill(region);
  const act = () => {
    dismiss();
    action?.run();
  };
  if (region.parentNode !== topLayer()) topLayer().append(region);
  fill(region, el("div", { class: "toast plate" }, text, action && button(action.label, act, { kind: "quiet" })));
  clearTimeout(timer);
  timer = window.setTimeout(dismiss, action ? WITH_ACTION_MS : BRIEF_MS);
}

/**
 * Says what is going on, for as long as it takes.
 * @template Result
 * @param {string} text
 * @param {Promise<Result>} work
 */
export function toastWhile(text, work) {
  toast(text);
  clearTimeout(timer);
  const shown = region.firstChild;
  return work.finally(() => shown?.remove());
}

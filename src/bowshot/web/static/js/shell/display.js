/** Light or dark, and the room that a phone's keyboard leaves. */
import { recall } from "../preferences.js";

const root = document.documentElement;
const prefersDark = matchMedia("(prefers-color-scheme: dark)");
/** A window that has lost this much of its height while a field has the focus has lost it to a keyboard. */
const KEYBOARD_SHARE = 0.2;

/** Sets `data-theme`, and sends the window a `themechange` event. */
export function applyTheme() {
  const chosen = recall("theme", "auto");
  const automatic = prefersDark.matches ? "dark" : "light";
  root.dataset.theme = chosen === "auto" ? automatic : chosen;
  const paper = getComputedStyle(root).getPropertyValue("--paper");
  document.querySelector('meta[name="theme-color"]')?.setAttribute("content", paper);
  dispatchEvent(new Event("themechange"));
}

export function watchDisplay() {
  applyTheme();
  prefersDark.addEventListener("change", applyTheme);
  if (visualViewport) watchKeyboard(visualViewport);
}

/**
 * iOS makes room for its keyboard by sliding the whole page up, sticky parts included;
 * `--viewport-top` lets the answer slide back down into view.
 * @param {VisualViewport} viewport
 */
function watchKeyboard(viewport) {
  let fullHeight = viewport.height;
  function measure() {
    const typing = document.activeElement?.matches("textarea, input:not([type=radio], [type=checkbox])") ?? false;
    const height = viewport.height * viewport.scale;
    fullHeight = typing ? Math.max(fullHeight, height) : height;
    const open = typing && height < fullHeight * (1 - KEYBOARD_SHARE);
    const opened = open && !root.hasAttribute("data-keyboard");
    root.toggleAttribute("data-keyboard", open);
    root.style.setProperty("--viewport-top", `${open ? viewport.offsetTop : 0}px`);
    if (opened) document.activeElement?.scrollIntoView({ block: "nearest" });
  }
  viewport.addEventListener("resize", measure);
  viewport.addEventListener("scroll", measure);
}

/** The four screens: loaded when first shown, chosen by the address's hash. */
import { houseRules, setHouseRules } from "../house-rules/state.js";
import { loadTopics, t } from "../i18n.js";
import { recall, remember } from "../preferences.js";
import { notice } from "../ui/controls.js";
import { byId, el, fill } from "../ui/dom.js";
import { icon } from "../ui/icons.js";

/** @import { HouseRules } from "../transport/types.js" */

/**
 * What a screen's `mount(root, signal)` returns. The signal aborts when the screen is thrown away,
 * as it is at a change of language.
 * @typedef {object} Screen
 * @property {(link: URLSearchParams | null) => unknown} [show] `link` is what follows `?` in an address from elsewhere.
 * @property {() => unknown} [hide]
 * @property {(imported: any, files: File[]) => unknown} [receive] Takes what an import read.
 * @property {() => {rules: HouseRules[], set: (rules: HouseRules[]) => unknown} | null} [houseRules] When it keeps its own.
 *
 * @typedef {{mount: (root: HTMLElement, signal: AbortSignal) => Screen | Promise<Screen>}} ScreenModule
 * @typedef {keyof typeof SCREENS} ScreenName
 */

const SCREENS = {
  throw: { game: "GURPS", module: "../throw/index.js", topics: ["calculator", "throw"] },
  shoot: { game: "Rifts", module: "../shoot/index.js", topics: ["calculator", "shoot"] },
  fall: { game: "D&D 4e", module: "../fall/index.js", topics: ["calculator", "fall"] },
  map: { game: "D&D 4e", module: "../map/index.js", topics: ["map", "editor"] },
};
const NAMES = /** @type {ScreenName[]} */ (Object.keys(SCREENS));

/** @type {Map<ScreenName, {root: HTMLElement, screen: Promise<Screen>}>} */
const mounted = new Map();
/** @type {ScreenName | null} */
let current = null;
/** @type {AbortSignal} */
let lifetime;
let shownAddress = "";

/**
 * Draws the tabs afresh, and forgets every screen.
 * @param {AbortSignal} signal
 */
export function resetScreens(signal) {
  lifetime = signal;
  for (const { root } of mounted.values()) root.remove();
  mounted.clear();
  current = null;
  const tabs = NAMES.map((name) =>
    el(
      "a",
      { class: "tab", id: `tab-${name}`, href: `#${name}` },
      icon(name),
      el("span", {}, t(`shell.${name}`)),
      el("small", {}, SCREENS[name].game),
    ),
  );
  byId("tabs").ariaLabel = t("shell.screens");
  fill(byId("tabs"), tabs);
}

export function currentScreen() {
  return current;
}

/** The house rules of the screen in view if it keeps its own, else the calculators'. */
export async function houseRulesInView() {
  const screen = current && (await mounted.get(current)?.screen);
  return screen?.houseRules?.() ?? { rules: houseRules(), set: setHouseRules };
}

/** The screen that the address names, or else where the user last was; and the link, if it came from elsewhere. */
export function readAddress() {
  const [, asked, query] = /^#([^?]*)\??(.*)$/.exec(location.hash) ?? [];
  const name = [asked, recall("screen", "")].map((wanted) => NAMES.find((known) => known === wanted)).find(Boolean);
  return { name: name ?? "throw", link: query && !history.state?.ours ? new URLSearchParams(query) : null };
}

/**
 * Keeps the address bar a link to what a screen shows. It is marked as ours, so a reload does not take it for a stranger's.
 * @param {ScreenName} name
 * @param {URLSearchParams} link
 */
export function writeAddress(name, link) {
  // The address changes a moment before we are told: a late reply must not undo a tap on a tab.
  if (name !== current || location.hash !== shownAddress) return;
  history.replaceState({ ours: true }, "", `#${name}?${link}`);
  shownAddress = location.hash;
}

/**
 * @param {ScreenName} name
 * @param {URLSearchParams | null} [link]
 * @returns {Promise<Screen>}
 */
export async function showScreen(name, link = null) {
  const left = current !== name && current && mounted.get(current);
  current = name;
  if (readAddress().name !== name) history.pushState(null, "", `#${name}`);
  shownAddress = location.hash;
  remember("screen", name);
  document.documentElement.dataset.screen = name;
  document.title = `${t(`shell.${name}`)} · Bowshot`;
  for (const other of NAMES) byId(`tab-${other}`).ariaCurrent = other === name ? "page" : null;
  const entry = mounted.get(name) ?? mount(name);
  for (const { root } of mounted.values()) root.hidden = root !== entry.root;
  if (left) {
    scrollTo(0, 0);
    left.screen.then((screen) => screen.hide?.());
  }
  const screen = await entry.screen;
  if (current === name) await screen.show?.(link);
  return screen;
}

/** @param {ScreenName} name */
function mount(name) {
  const root = el("section", { id: `screen-${name}`, "aria-label": t(`shell.${name}`) });
  byId("screens").append(root);
  const entry = { root, screen: load(name, root, lifetime) };
  mounted.set(name, entry);
  return entry;
}

/**
 * @param {ScreenName} name
 * @param {HTMLElement} root
 * @param {AbortSignal} signal
 * @returns {Promise<Screen>}
 */
async function load(name, root, signal) {
  const { module, topics } = SCREENS[name];
  try {
    /** @type {[ScreenModule, void]} */
    const [code] = await Promise.all([import(module), loadTopics(...topics)]);
    return signal.aborted ? {} : await code.mount(root, signal);
  } catch (error) {
    reportError(error);
    fill(root, notice(t("shell.screen_failed"), "bad"));
    return {};
  }
}

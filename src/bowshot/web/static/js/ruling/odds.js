import { formatChance, formatNumber, t } from "../i18n.js";
import { el, svg } from "../ui/dom.js";

/** @import { Roll } from "./types.js" */

const MOST_BARS = 60;

/**
 * A roll's odds: its chance of success, or the spread of what it does.
 * @param {Roll} roll
 */
export function oddsView({ label, dice, odds }) {
  const title = el("figcaption", {}, el("strong", {}, label), el("span", { class: "muted" }, ` ${dice}`));
  if (typeof odds.chance === "number") {
    const words = el("p", { class: "muted" }, t("ruling.succeeds", { chance: formatChance(odds.chance) }));
    return el("figure", { class: "odds" }, title, meter(odds.chance), words);
  }
  const axis = [formatNumber(odds.min), t("ruling.mean", { mean: odds.mean }), formatNumber(odds.max)];
  return el(
    "figure",
    { class: "odds" },
    title,
    odds.distribution && histogram(odds.distribution),
    el(
      "p",
      { class: "odds-axis muted" },
      axis.map((text) => el("span", {}, text)),
    ),
  );
}

/** @param {number} chance */
function meter(chance) {
  return svg(
    "svg",
    { class: "odds-chance", viewBox: "0 0 1 1", preserveAspectRatio: "none", "aria-hidden": "true" },
    svg("rect", { class: "odds-meter", width: 1, height: 1 }),
    svg("rect", { width: chance, height: 1 }),
  );
}

/** @param {[number, number][]} distribution */
function histogram(distribution) {
  const bars = gather(distribution);
  const tallest = Math.max(...bars.map((bar) => bar.chance));
  const rects = bars.map(({ from, to, chance }, index) => {
    const values = from === to ? formatNumber(from) : `${formatNumber(from)}–${formatNumber(to)}`;
    const height = chance / tallest;
    const tip = svg("title", {}, t("ruling.bar", { values, chance: formatChance(chance) }));
    return svg("rect", { x: index + 0.08, y: 1 - height, width: 0.84, height }, tip);
  });
  const viewBox = `0 0 ${bars.length} 1`;
  return svg("svg", { viewBox, preserveAspectRatio: "none", "aria-hidden": "true" }, rects);
}

/**
 * Joins neighbouring values until the bars are wide enough to see.
 * @param {[number, number][]} distribution
 */
function gather(distribution) {
  const size = Math.ceil(distribution.length / MOST_BARS);
  /** @type {{from: number, to: number, chance: number}[]} */
  const bars = [];
  distribution.forEach(([value, chance], index) => {
    const bar = bars[Math.floor(index / size)];
    if (bar) Object.assign(bar, { to: value, chance: bar.chance + chance });
    else bars.push({ from: value, to: value, chance });
  });
  return bars;
}

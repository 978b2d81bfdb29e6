/** The Fall screen: a fall onto ground or into water, or a journey. */
import { choicesOf, createCalculator, followCatalog, unitChoices } from "../calculator/calculator.js";
import { formatChance, formatNumber, t } from "../i18n.js";
import { el, loadStyles } from "../ui/dom.js";
import { toast } from "../ui/toast.js";
import { drawFall, drawJourney, lengthsOf } from "./pictures.js";

/** @import { Form, Values } from "../calculator/form.js" */
/** @import { Headline } from "../calculator/plate.js" */

const FALL = "dnd4e.fall";
const TRAVEL = "dnd4e.travel";

/** @param {Values} values */
const isFall = (values) => values.ask !== TRAVEL;
/** @param {Values} values */
const isJourney = (values) => !isFall(values);

/**
 * @param {HTMLElement} root
 * @param {AbortSignal} signal
 */
export async function mount(root, signal) {
  await loadStyles("calculator", "answer", "pictures");
  const example = {
    ask: FALL,
    height: "60",
    surface: "water",
    water_depth: "100",
    speed: t("fall.example_speed"),
    party: t("fall.example_party"),
    terrain: "rough",
    distance: "60",
  };
  const { form, question, show } = createCalculator(root, signal, {
    name: "fall",
    example,
    rule: (values, ask) => ask(toQuestion(values)),
    headline: (reply, values) => (isFall(values) ? fallHeadline(reply) : journeyHeadline(reply.answer)),
    drawing: (reply, values) => (isFall(values) ? drawFall(reply) : drawJourney(reply.answer)),
  });
  const modes = [
    { value: FALL, label: t("fall.a_fall") },
    { value: TRAVEL, label: t("fall.a_journey") },
  ];
  const mode = form.segments("ask", t("calculator.question"), modes, { class: "wide", hideLabel: true });
  question.append(el("div", { class: "fields" }, mode.element, fallFields(form), journeyFields(form, signal)));

  /** @param {any} creature */
  function receive({ name, creature: { speed }, speed: { fly, overland }, athletics }) {
    const party = [form.values().party, speed].filter(Boolean).join("\n");
    const faller = { speed, flying: Boolean(fly || overland), athletics: String(athletics ?? "") };
    form.change(isFall(form.values()) ? faller : { party });
    toast(t("fall.took_creature", { name }));
  }

  return { show, receive };
}

/** @param {Values} values */
function toQuestion({ party, ...fields }) {
  if (isFall(fields)) return { ...fields, ask: FALL };
  const lines = String(party ?? "").split("\n");
  return { ...fields, speed: lines.filter((line) => line.trim()) };
}

/** @param {Form} form */
function fallFields(form) {
  const when = isFall;
  const inWater = (/** @type {Values} */ values) => isFall(values) && values.surface === "water";
  const inFlight = (/** @type {Values} */ values) => isFall(values) && values.flying === true;
  /** @type {import("../ui/fields.js").Choice[]} */
  const surfaces = [
    { value: "ground", label: t("fall.ground"), icon: "ground" },
    { value: "water", label: t("fall.water"), icon: "water" },
  ];
  const units = unitChoices("ft", "square", "m");
  const fields = [
    form.segments("surface", t("fall.surface"), surfaces, { when, class: "wide" }),
    form.measure("height", t("fall.height"), units, { when, class: "key" }),
    form.measure("water_depth", t("fall.water_depth"), units, { when: inWater, class: "key", placeholder: "?" }),
    form.check("flying", t("fall.flying"), { when, class: "wide" }),
    form.text("speed", t("fall.speed"), { when: inFlight, class: "wide", placeholder: t("fall.example_speed") }),
    form.text("acrobatics", t("fall.acrobatics"), { when, class: "wide", inputmode: "numeric" }),
    form.text("athletics", t("fall.athletics"), { when: inFlight, class: "wide" }),
  ];
  return fields.map((field) => field.element);
}

/**
 * @param {Form} form
 * @param {AbortSignal} signal
 */
function journeyFields(form, signal) {
  const when = isJourney;
  const party = form.text("party", t("fall.party"), { when, class: "wide", rows: 3, asks: "speed" });
  const terrain = form.select("terrain", t("fall.terrain"), [], { when });
  const distance = form.measure("distance", t("fall.distance"), unitChoices("mile", "km"), { when, class: "key" });
  followCatalog((catalog) => {
    terrain.setChoices(choicesOf(catalog.dnd4e.travel_terrain));
    form.refresh();
  }, signal);
  return [party.element, terrain.element, distance.element];
}

/**
 * @param {import("../ruling/types.js").Reply} reply
 * @returns {Headline}
 */
function fallHeadline(reply) {
  const { answer, rolls } = reply;
  const roll = rolls?.find(({ id }) => id === "damage");
  const isHalvedAfter = answer.halved && roll?.dice === answer.dice;
  const isLessened = roll && answer.damage_max < roll.highest;
  const [firstDepth] = answer.sink_depths_ft;
  const { damage_min: least, damage_max: most } = answer;
  return {
    figure: roll?.dice ?? t("fall.unhurt"),
    unit: roll && t(isHalvedAfter ? "fall.halved" : isLessened ? "fall.less_acrobatics" : "fall.of_damage"),
    facts: [
      [t("fall.damage"), least < most ? t("calculator.span", { least, most }) : formatNumber(most)],
      [t("fall.prone"), formatChance(answer.prone_chance)],
      firstDepth !== undefined && [t("fall.sinks"), lengthsOf(reply)(firstDepth)],
      answer.halt_chance !== null && [t("fall.halts"), formatChance(answer.halt_chance)],
    ],
  };
}

/**
 * @param {any} answer
 * @returns {Headline}
 */
function journeyHeadline(answer) {
  const timed = answer.hours !== null;
  return {
    figure: formatNumber(timed ? answer.hours : answer.miles_per_day, timed ? 1 : 2),
    unit: timed ? t("fall.hours", { count: answer.hours }) : t("fall.miles_a_day"),
    facts: [
      [t("fall.an_hour"), t("fall.miles_km", { miles: answer.miles_per_hour, km: answer.km_per_hour })],
      [t("fall.a_day"), t("fall.miles_km", { miles: answer.miles_per_day, km: answer.km_per_day })],
    ],
  };
}

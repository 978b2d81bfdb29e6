/** From the points that were touched to the entries of a scene, as changes to an encounter. */
/** @import { Change, Point, Scene, Square, Wall } from "../types.js" */
import { distanceToWall, heightsOf, reaches, squareAt, surfacesAt } from "../geometry.js";

/** A wall's end this near a touch draws it, so that off-grid walls join up. */
const MAGNET = 0.2;
/** The engine keeps points to this fraction of a square. */
const FINEST = 256;

/** @param {string} list @param {object} value @returns {Change} */
export const add = (list, value) => ({ op: "add", list, value });

/** @param {Scene} scene @param {Point} point @param {number} parts of a square to snap to; 0 for none
 * @param {number} level @returns {Point} */
export function snapped(scene, point, parts, level) {
  const ends = (scene.walls ?? [])
    .filter((wall) => reaches(heightsOf(wall), level))
    .flatMap(({ from, to }) => [from, to]);
  const end = ends.find(([x, y]) => Math.hypot(x - point[0], y - point[1]) < MAGNET);
  const fine = parts || FINEST;
  // A square's very centre, where the keyboard points, goes to its north-west corner.
  const [x, y] = point.map((value, axis) =>
    Math.min(Math.max(Math.ceil(value * fine - 0.5) / fine, 0), scene.size[axis]),
  );
  return end ?? [x, y];
}

/** The north-west and south-east squares of the rectangle between two points.
 * @param {Scene} scene @param {Point} a @param {Point} b @returns {[Point, Point]} */
export function cornersOf({ size }, a, b) {
  /** @param {(a: number, b: number) => number} pick @returns {Point} */
  const corner = (pick) => {
    const [x, y] = [0, 1].map((axis) => Math.min(Math.max(Math.floor(pick(a[axis], b[axis])), 0), size[axis] - 1));
    return [x, y];
  };
  return [corner(Math.min), corner(Math.max)];
}

/** @param {Point} from @param {Point} to @param {number} bottom @param {number} top
 * @param {Wall["kind"]} [kind] @returns {Wall} */
export function wallOf(from, to, bottom, top, kind = "wall") {
  return { from, to, kind, bottom, ...(top < Infinity && { top }) };
}

/** @param {[Point, Point]} corners @param {number} bottom @param {number} top */
export function room([[west, north], [lastX, lastY]], bottom, top) {
  /** @type {Point[]} */
  const points = [
    [west, north],
    [lastX + 1, north],
    [lastX + 1, lastY + 1],
    [west, lastY + 1],
  ];
  return points.map((from, index) => add("walls", wallOf(from, points[(index + 1) % 4], bottom, top)));
}

/** Adds a door or a window, and cuts its gap in each wall that it lies along.
 * @param {Scene} scene @param {Wall} panel @returns {Change[]} */
export function setIntoWalls(scene, panel) {
  /** @type {Change[]} */
  const changes = [];
  for (const [index, wall] of (scene.walls ?? []).entries()) {
    const rest = (wall.kind ?? "wall") === "wall" ? around(wall, panel) : undefined;
    // The last is removed first, so that the places of the others hold.
    if (rest) changes.unshift({ op: "remove", list: "walls", index }, ...rest.map((piece) => add("walls", piece)));
  }
  return [...changes, add("walls", panel)];
}

/** What is left of a wall beside, under and over a panel, if the panel lies in it. @param {Wall} wall @param {Wall} panel */
function around(wall, panel) {
  /** @param {Point} point @param {Wall} line */
  const on = (point, line) => distanceToWall(point, line) < 1 / FINEST;
  const fromStart = (/** @type {Point} */ [x, y]) => Math.hypot(x - wall.from[0], y - wall.from[1]);
  const shared = [panel.from, panel.to, wall.from, wall.to]
    .filter((point) => on(point, wall) && on(point, panel))
    .sort((a, b) => fromStart(a) - fromStart(b));
  const [start, end] = [shared[0], shared[shared.length - 1]];
  const [whole, gap] = [heightsOf(wall), heightsOf(panel)];
  if (!start || fromStart(start) === fromStart(end) || gap.bottom >= whole.top || gap.top <= whole.bottom) return;
  /** @type {[Point, Point, number, number][]} */
  const pieces = [
    [wall.from, start, whole.bottom, whole.top],
    [end, wall.to, whole.bottom, whole.top],
    [start, end, whole.bottom, gap.bottom],
    [start, end, gap.top, whole.top],
  ];
  return pieces
    .filter(([a, b, low, high]) => fromStart(a) !== fromStart(b) && low < high)
    .map((piece) => wallOf(...piece));
}

/** The square across the side that a touch is near, unless it is near the middle.
 * @param {Point} point @param {number} level @returns {Square | undefined} */
export function squareAcross(point, level) {
  const [x, y] = squareAt(point, level);
  const [east, south] = [point[0] - x - 0.5, point[1] - y - 0.5];
  if (Math.max(Math.abs(east), Math.abs(south)) < 0.2) return undefined;
  return Math.abs(east) > Math.abs(south) ? [x + Math.sign(east), y, level] : [x, y + Math.sign(south), level];
}

/** A hole in the floor underfoot or, with none there, in the first one overhead.
 * @param {Scene} scene @param {Point} point @param {number} level */
export function murderHole(scene, point, level) {
  const floors = surfacesAt({ ...scene, blocks: [] }, point).filter((z) => z >= level);
  if (!floors.length) return undefined;
  const z = Math.ceil(Math.min(...floors));
  return add("openings", { kind: "murder_hole", between: [squareAt(point, z), squareAt(point, z - 1)] });
}

/** A name that no creature has yet: "Goblin", then "Goblin 2". @param {string} name @param {{id: string}[]} taken */
export function freeName(name, taken) {
  const ids = new Set(taken.map(({ id }) => id));
  const stem = name.replace(/\s+\d+$/, "");
  let candidate = name;
  for (let number = 2; ids.has(candidate); number += 1) candidate = `${stem} ${number}`;
  return candidate;
}

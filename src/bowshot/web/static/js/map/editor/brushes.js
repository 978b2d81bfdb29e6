/** What each of the editor's brushes adds to a scene. */
/** @import { Change, Point, Scene, WallKind } from "../types.js" */
import { squareAt } from "../geometry.js";
import { add, cornersOf, murderHole, room, setIntoWalls, wallOf } from "./shapes.js";

/**
 * @typedef {object} Stroke
 * @property {Point} from
 * @property {Point} to
 * @property {number} level
 * @property {number} height In squares. A wall's may be Infinity: up to the sky.
 * @property {{id: string, hollows?: boolean}} terrain
 *
 * @typedef {object} Brush
 * @property {string} icon
 * @property {"line" | "box" | "side" | "spot"} shape How it is pointed.
 * @property {string} [height] Its usual height, if it has one.
 * @property {(scene: Scene, stroke: Stroke) => Change[]} [draw]
 */

/** @param {WallKind} kind @returns {Brush["draw"]} */
const panel =
  (kind) =>
  (scene, { from, to, level, height }) => {
    const wall = wallOf(from, to, level, level + height, kind);
    return kind === "wall" ? [add("walls", wall)] : setIntoWalls(scene, wall);
  };

/** @param {Scene} scene @param {Stroke} stroke @param {number} lowest @param {number} height */
function box(scene, { from, to }, lowest, height) {
  const [first, last] = cornersOf(scene, from, to);
  return { from: [...first, lowest], to: [...last, lowest + height - 1] };
}

/** @type {Brush["draw"]} */
const terrain = (scene, stroke) => {
  const { level, height, terrain } = stroke;
  // Water and pits that are drawn on the ground are dug down into it.
  const lowest = terrain.hollows && level <= 0 ? Math.min(level + 1, 0) - height : level;
  return [add("terrain", { kind: terrain.id, ...box(scene, stroke, lowest, height) })];
};

/** @type {Record<string, Brush>} */
export const BRUSHES = {
  select: { shape: "spot", icon: "M6 3l12 10-6 1-3 6z" },
  wall: { shape: "line", height: "2", icon: "M3 6h18v12H3zM3 12h18M9 6v6M15 12v6", draw: panel("wall") },
  room: {
    shape: "box",
    height: "2",
    icon: "M4 4h16v16H4zM7 7h10v10H7z",
    draw: (scene, { from, to, level, height }) => room(cornersOf(scene, from, to), level, level + height),
  },
  door: { shape: "line", height: "2", icon: "M4 21h16M7 21V3h10v18M14 12v1", draw: panel("door") },
  window: { shape: "line", height: "1", icon: "M5 4h14v16H5zM12 4v16M5 12h14", draw: panel("window") },
  block: {
    shape: "box",
    height: "2",
    icon: "M12 3l8 4.5v9L12 21l-8-4.5v-9zM4 7.5l8 4.5 8-4.5M12 12v9",
    draw: (scene, stroke) => [add("blocks", box(scene, stroke, stroke.level, stroke.height))],
  },
  floor: {
    shape: "box",
    icon: "M2 13l10-5 10 5-10 5z",
    draw(scene, stroke) {
      const [from, to] = cornersOf(scene, stroke.from, stroke.to);
      return [add("floors", { from, to, z: stroke.level })];
    },
  },
  terrain: { shape: "box", height: "2", icon: "M5 19C5 9 10 5 19 5c0 9-4 14-14 14l8-8", draw: terrain },
  arrow_slit: {
    shape: "side",
    icon: "M8 3h8l-3 9 3 9H8l3-9z",
    draw: (_scene, { from, to, level }) => [
      add("openings", { kind: "arrow_slit", between: [squareAt(from, level), squareAt(to, level)] }),
    ],
  },
  murder_hole: {
    shape: "spot",
    icon: "M16 12a4 4 0 1 1-8 0 4 4 0 0 1 8 0M4 4l5 5M20 4l-5 5M4 20l5-5M20 20l-5-5",
    draw: (scene, { from, level }) => [murderHole(scene, from, level) ?? []].flat(),
  },
  creature: { shape: "spot", icon: "M16 8a4 4 0 1 1-8 0 4 4 0 0 1 8 0M4 21c1-8 15-8 16 0" },
  erase: { shape: "spot", icon: "M9 20l-5-5L15 4l6 6-10 10zM9 10l6 6M9 20h12" },
};

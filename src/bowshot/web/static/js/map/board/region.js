/** @import { Point } from "../types.js" */

/** @typedef {{inside: Path2D, edge: Path2D}} Region */

/** Joins squares into one shape with one outline, which is far quicker to draw than each square.
 * @param {Iterable<Point>} squares @param {number} [stretch] how wide each is drawn @returns {Region} */
export function regionOf(squares, stretch = 1) {
  /** @type {Map<number, Set<number>>} */
  const rows = new Map();
  for (const [x, y] of squares) rows.set(y, (rows.get(y) ?? new Set()).add(x));
  const inside = new Path2D();
  const edge = new Path2D();
  /** @param {number} x @param {number} y @param {number} toX @param {number} toY */
  const side = (x, y, toX, toY) => {
    edge.moveTo(x * stretch, y);
    edge.lineTo(toX * stretch, toY);
  };
  for (const [y, row] of rows) {
    const columns = [...row].sort((a, b) => a - b);
    for (const [west, east] of runs(columns)) {
      inside.rect(west * stretch, y, (east - west) * stretch, 1);
      side(west, y, west, y + 1);
      side(east, y, east, y + 1);
    }
    for (const [beside, line] of [
      [y - 1, y],
      [y + 1, y + 1],
    ]) {
      const open = columns.filter((x) => !rows.get(beside)?.has(x));
      for (const [west, east] of runs(open)) side(west, line, east, line);
    }
  }
  return { inside, edge };
}

/** The start and the end of each unbroken run in sorted numbers. @param {number[]} sorted */
function runs(sorted) {
  /** @type {Point[]} */
  const found = [];
  for (const x of sorted) {
    const last = found.at(-1);
    if (last?.[1] === x) last[1] += 1;
    else found.push([x, x + 1]);
  }
  return found;
}

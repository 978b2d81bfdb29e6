import { svg } from "./dom.js";

/** Strokes on a 24 by 24 grid. */
const PATHS = {
  throw: "M3 20C5 9 11 5 15 6.5M2 20h20M21 10a2.5 2.5 0 1 1-5 0 2.5 2.5 0 0 1 5 0",
  shoot: "M19 12a7 7 0 1 1-14 0 7 7 0 0 1 14 0M12 2v6M12 16v6M2 12h6M16 12h6",
  fall: "M3 4h5v11M15 4v10M11.5 10.5 15 14l3.5-3.5M3 19.5q2.25-2 4.5 0t4.5 0 4.5 0 4.5 0",
  map: "M3 6l6-2 6 2 6-2v14l-6 2-6-2-6 2zM9 4v14M15 6v14",
  dice: "M12 2.5l8.5 4.75v9.5L12 21.5l-8.5-4.75v-9.5zM12 7l5 8.5H7zM12 2.5V7M20.5 16.75 17 15.5M3.5 16.75 7 15.5",
  copy: "M9 9h11v11H9zM15 5V4H4v11h1",
  link: "M10 14a4 4 0 0 0 6 0l3-3a4 4 0 0 0-6-6l-1 1M14 10a4 4 0 0 0-6 0l-3 3a4 4 0 0 0 6 6l1-1",
  print: "M7 8V3h10v5M7 17H4V8h16v9h-3M7 14h10v7H7z",
  download: "M12 4v11M7 10l5 5 5-5M4 20h16",
  upload: "M12 15V4M7 9l5-5 5 5M4 15v5h16v-5",
  book: "M12 6C10 4.5 7 4 3 4.5v14c4-.5 7 0 9 1.5 2-1.5 5-2 9-1.5v-14c-4-.5-7 0-9 1.5v14",
  globe: "M21 12a9 9 0 1 1-18 0 9 9 0 0 1 18 0M3 12h18M12 3c-5 5-5 13 0 18 5-5 5-13 0-18",
  sun: "M16 12a4 4 0 1 1-8 0 4 4 0 0 1 8 0M12 2v2M12 20v2M2 12h2M20 12h2M5 5l1.5 1.5M17.5 17.5 19 19M5 19l1.5-1.5M17.5 6.5 19 5",
  moon: "M20 14.5A8.5 8.5 0 1 1 9.5 4 7 7 0 0 0 20 14.5",
  air: "M3 9h10a2.75 2.75 0 1 0-2.7-3.3M3 13h15a3 3 0 1 1-2.9 3.8M3 17h7",
  space: "M17.5 12a5.5 5.5 0 1 1-11 0 5.5 5.5 0 0 1 11 0M6.5 12.5C-2 19 6 18.5 13 14.5S26 5 16 8",
  water: "M3 7q2.25-2 4.5 0T12 7t4.5 0T21 7M3 12q2.25-2 4.5 0t4.5 0 4.5 0 4.5 0M3 17q2.25-2 4.5 0t4.5 0 4.5 0 4.5 0",
  ground: "M3 10h18M7 10l-4 6M13 10l-4 6M19 10l-4 6",
  card: "M4 4h16v16H4zM4 9h16M4 14.5h16M10 9v11",
  plus: "M12 5v14M5 12h14",
  minus: "M5 12h14",
  close: "M6 6l12 12M18 6 6 18",
  check: "M4.5 12.5l5 5 10-11",
  edit: "M4 20l1-5L16 4l4 4L9 19zM13.5 6.5l4 4",
  trash: "M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13",
  undo: "M9 4 4 9l5 5M4 9h10a5.5 5.5 0 0 1 0 11h-3",
  redo: "M15 4l5 5-5 5M20 9H10a5.5 5.5 0 0 0 0 11h3",
  up: "M6 15l6-6 6 6",
  down: "M6 9l6 6 6-6",
  right: "M9 6l6 6-6 6",
  warning: "M12 3.5 22 20H2zM12 10v4.5M12 17.3v.2",
};

/** @typedef {keyof typeof PATHS} IconName */

/**
 * A decorative icon: one of ours by name, or path data on the same grid.
 * @param {IconName | `M${string}`} name
 */
export function icon(name) {
  const d = PATHS[/** @type {IconName} */ (name)] ?? name;
  return svg("svg", { class: "icon", viewBox: "0 0 24 24", "aria-hidden": "true" }, svg("path", { d }));
}

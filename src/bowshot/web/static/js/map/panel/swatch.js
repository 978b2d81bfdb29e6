/** Small pictures, drawn by the board's own code so that they always match it. */
/** @import { ShadeLook, Token } from "../types.js" */
import { el } from "../../ui/dom.js";
import { SHADES } from "../board/marks.js";
import { paletteFor } from "../board/palette.js";
import { Pen, rectangle } from "../board/pen.js";
import { paintBody } from "../board/tokens.js";

const SIDE = 28;

/** @param {(pen: Pen, square: Path2D) => void} paint one square @param {boolean} [onGround] */
export function swatch(paint, onGround = true) {
  const pixels = SIDE * Math.min(devicePixelRatio, 2);
  const canvas = el("canvas", { class: "map-swatch", width: pixels, height: pixels, "aria-hidden": "true" });
  const pen = new Pen(canvas, paletteFor(document.documentElement), SIDE, [0, 0]);
  const square = rectangle(0, 0, 1, 1);
  if (onGround) pen.fill(square, pen.colours.ground);
  paint(pen, square);
  return canvas;
}

/** @param {ShadeLook} look */
export const shadeSwatch = (look) =>
  swatch((pen, inside) => SHADES[look](pen, { inside, edge: rectangle(0.08, 0.08, 0.84, 0.84) }));

/** @param {Token} token */
export const tokenSwatch = (token) =>
  swatch((pen) => paintBody(pen, { ...token, flying: false }, [0.5, 0.48], 0.42), false);

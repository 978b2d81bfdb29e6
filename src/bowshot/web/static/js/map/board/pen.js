/** @import { Point } from "../types.js" */
/** @import { Palette } from "./palette.js" */
import { texture } from "./textures.js";

const FONT = getComputedStyle(document.documentElement).fontFamily;

const fontOf = (/** @type {number} */ size) => `650 ${Math.round(size)}px ${FONT}`;

/** What is drawn this many pixels outside the view may still reach into it, as a name under its token does. */
const OVERHANG = 90;

/** @typedef {{west: number, north: number, east: number, south: number}} Bounds */

/** Draws in squares, with line widths and lettering in pixels. */
export class Pen {
  /** What is being painted, in squares. @type {Bounds} */
  bounds = { west: -Infinity, north: -Infinity, east: Infinity, south: Infinity };

  /**
   * @param {HTMLCanvasElement} canvas already sized for the screen's density
   * @param {Palette} colours
   * @param {number} scale pixels a square
   * @param {Point} origin the pixel at which square 0, 0 starts
   */
  constructor(canvas, colours, scale, origin) {
    this.ctx = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
    this.colours = colours;
    this.scale = scale;
    this.density = density();
    /** One pixel, in squares. */
    this.px = 1 / scale;
    const { ctx } = this;

    const [x, y] = origin.map((pixel) => Math.round(pixel * this.density));
    ctx.setTransform(scale * this.density, 0, 0, scale * this.density, x, y);
    ctx.lineJoin = "round";
    ctx.textAlign = "center";
    ctx.textBaseline = "middle";
  }

  /** Wipes a rectangle of the canvas's own pixels, and paints only there.
   * @param {number[]} pixels left, top, width and height @param {() => void} paint */
  within([left, top, width, height], paint) {
    const { ctx } = this;
    const transform = ctx.getTransform();
    const { a: scale, e: x, f: y } = transform;
    const [west, north] = [(left - x) / scale, (top - y) / scale];
    this.bounds = { west, north, east: west + width / scale, south: north + height / scale };
    ctx.save();
    ctx.resetTransform();
    ctx.clip(rectangle(left, top, width, height));
    ctx.clearRect(left, top, width, height);
    ctx.setTransform(transform);
    paint();
    ctx.restore();
  }

  /** Slides what is painted by so many of the canvas's pixels. @param {number} right @param {number} down */
  slide(right, down) {
    const { ctx } = this;
    ctx.save();
    ctx.resetTransform();
    ctx.globalCompositeOperation = "copy";
    ctx.drawImage(ctx.canvas, right, down);
    ctx.restore();
  }

  /** @param {Bounds} box */
  shows({ west, north, east, south }) {
    const { bounds } = this;
    const slack = OVERHANG * this.px + 1;
    return (
      west < bounds.east + slack &&
      east > bounds.west - slack &&
      north < bounds.south + slack &&
      south > bounds.north - slack
    );
  }

  /** @param {Path2D} path @param {string | CanvasPattern} style @param {number} [opacity] */
  fill(path, style, opacity = 1) {
    this.faded(opacity, () => {
      this.ctx.fillStyle = style;
      this.ctx.fill(path);
    });
  }

  /** @param {Path2D} path @param {string} kind @param {number} [opacity] @param {string} [ink] */
  hatch(path, kind, opacity = 1, ink = this.colours.faint) {
    this.fill(path, texture(this.ctx, kind, ink, this.scale * this.density), opacity);
  }

  /** @param {Path2D} path @param {string} colour @param {number} pixels
   * @param {{dash?: number[], cap?: CanvasLineCap}} [style] */
  stroke(path, colour, pixels, { dash = [], cap = "butt" } = {}) {
    const { ctx, px } = this;
    ctx.strokeStyle = colour;
    ctx.lineWidth = pixels * px;
    ctx.lineCap = cap;
    ctx.setLineDash(dash.map((length) => length * px));
    ctx.stroke(path);
  }

  /** A line with a rim, which reads on any background.
   * @param {Path2D} path @param {string} colour @param {number} pixels @param {number[]} [dash] */
  trace(path, colour, pixels, dash = []) {
    this.faded(0.85, () => this.stroke(path, this.colours.halo, pixels + 2.5, { cap: "round" }));
    this.stroke(path, colour, pixels, { dash, cap: dash.length ? "butt" : "round" });
  }

  /** @param {number} opacity @param {() => void} draw */
  faded(opacity, draw) {
    const before = this.ctx.globalAlpha;
    this.ctx.globalAlpha = before * opacity;
    draw();
    this.ctx.globalAlpha = before;
  }

  /** Draws with a point as the origin and `unit` squares as 1.
   * @param {Point} at @param {number} unit @param {() => void} draw @param {number} [turn] radians */
  around(at, unit, draw, turn = 0) {
    const { ctx, px } = this;
    ctx.save();
    ctx.translate(at[0], at[1]);
    ctx.rotate(turn);
    ctx.scale(unit, unit);
    this.px = px / unit;
    draw();
    this.px = px;
    ctx.restore();
  }

  /** @param {string} text @param {Point} at @param {number} size @param {string} colour
   * @param {boolean} [rimmed] */
  text(text, at, size, colour, rimmed = false) {
    const { ctx } = this;
    this.around(at, this.px, () => {
      ctx.font = fontOf(size);
      if (rimmed) {
        ctx.setLineDash([]);
        ctx.lineWidth = 3;
        ctx.strokeStyle = this.colours.halo;
        ctx.strokeText(text, 0, 0.5);
      }
      ctx.fillStyle = colour;
      ctx.fillText(text, 0, 0.5);
    });
  }

  /** In pixels. @param {string} text @param {number} size */
  widthOf(text, size) {
    this.ctx.font = fontOf(size);
    return this.ctx.measureText(text).width;
  }

  /** Text on a pill. @param {string} text @param {Point} at @param {string} colour @param {number} [size] */
  badge(text, at, colour, size = 11) {
    this.around(at, this.px, () => {
      const height = size + 4;
      const width = Math.max(this.widthOf(text, size) + size * 0.6, height);
      const pill = new Path2D();
      pill.roundRect(-width / 2, -height / 2, width, height, height / 2);
      this.stroke(pill, this.colours.halo, 2);
      this.fill(pill, colour);
    });
    this.text(text, at, size, this.colours.halo);
  }

  /** @param {Point[]} points @param {string} colour @param {number} [pixels] @param {number[]} [dash] */
  arrow(points, colour, pixels = 3, dash = []) {
    const tip = points[points.length - 1];
    const from = points.findLast(([x, y]) => x !== tip[0] || y !== tip[1]);
    if (!from) return;
    this.trace(polyline(points), colour, pixels, dash);
    const turn = Math.atan2(tip[1] - from[1], tip[0] - from[0]);
    const drawHead = () => {
      const head = new Path2D("M1 0L-2.4 1.9L-1.6 0L-2.4-1.9z");
      this.stroke(head, this.colours.halo, 2);
      this.fill(head, colour);
    };
    this.around(tip, (pixels + 1) * this.px, drawHead, turn);
  }
}

/** Past two device pixels to one, more only costs frames. */
const density = () => Math.min(window.devicePixelRatio || 1, 2);

/** Gives a canvas the pixels that it covers. @param {HTMLCanvasElement} canvas */
export function sharpen(canvas) {
  const width = Math.round(canvas.clientWidth * density());
  const height = Math.round(canvas.clientHeight * density());
  if (canvas.width !== width) canvas.width = width;
  if (canvas.height !== height) canvas.height = height;
}

/** @param {number[][]} points */
export function polyline(points) {
  const path = new Path2D();
  for (const [x, y] of points) path.lineTo(x, y);
  return path;
}

/** @param {number} x @param {number} y @param {number} width @param {number} height @param {number} [round] */
export function rectangle(x, y, width, height, round = 0) {
  const path = new Path2D();
  if (round) path.roundRect(x, y, width, height, round);
  else path.rect(x, y, width, height);
  return path;
}

/** @param {number[]} centre @param {number} radius */
export function circle([x, y], radius) {
  const path = new Path2D();
  path.arc(x, y, radius, 0, 2 * Math.PI);
  return path;
}

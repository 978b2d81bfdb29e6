/** @import { Drag, Point, View } from "../types.js" */
import { centreOf, remembered } from "../geometry.js";
import { Camera } from "./camera.js";
import { watchGestures } from "./gestures.js";
import { paintNotes, paintRoutes, paintShade } from "./marks.js";
import { paletteFor } from "./palette.js";
import { Pen, rectangle, sharpen } from "./pen.js";
import { layersOf, paintGrid } from "./storey.js";
import { paintTokens, placeTokens, tokenAt } from "./tokens.js";
import { wallPainter } from "./walls.js";

/** A map opens no smaller than this many pixels a square, which a finger can still hit. */
const TAPPABLE = 16;
const GLIDE_MS = 260;

/** The map from above. It only draws, and reports where it was touched. */
export class Board {
  camera = new Camera();
  /** The keyboard's square, while the keyboard is in use. @type {Point | undefined} */
  cursor;
  /** @type {View | undefined} */
  #view;
  #frame = 0;
  /** What the map is framed around, until the user moves it. @type {{least: number, focus?: Point} | undefined} */
  #framing;
  /** Tokens on their way from where they were last drawn. @type {Map<string, {from: Point, since: number}>} */
  #gliding = new Map();
  #layers = remembered(layersOf);
  #walls = remembered(wallPainter);
  #placed = remembered(placeTokens);

  /** @param {HTMLCanvasElement} canvas
   * @param {{tap: (point: Point) => void, grab: (point: Point) => Drag | undefined}} listener */
  constructor(canvas, { tap, grab }) {
    this.canvas = canvas;
    watchGestures(canvas, this.camera, { tap, grab, moved: () => this.#moved() });
    new ResizeObserver(() => this.#resized()).observe(canvas);
  }

  /** @param {View} view */
  show(view) {
    const before = this.#view?.tokens;
    if (before && before !== view.tokens && !matchMedia("(prefers-reduced-motion: reduce)").matches) {
      const places = new Map(before.map(({ id, at }) => [id, at]));
      for (const { id, at } of view.tokens) {
        const [x, y] = places.get(id) ?? at;
        if (x !== at[0] || y !== at[1])
          this.#gliding.set(id, { from: [x - at[0], y - at[1]], since: performance.now() });
      }
    }
    this.#view = view;
    this.camera.size = view.scene.size;
    this.redraw();
  }

  /** Frames a map that has just been opened. @param {Point} size @param {Point} [focus] */
  frame(size, focus) {
    this.#view = undefined;
    this.camera.size = size;
    this.#framing = { least: focus ? TAPPABLE : 0, focus };
    this.camera.fit(this.#framing.least, focus);
  }

  showAll() {
    this.#framing = { least: 0 };
    this.camera.fit();
    this.redraw();
  }

  /** @param {number} factor */
  zoom(factor) {
    this.camera.zoom(factor, this.cursor && this.camera.toScreen(centreOf(this.cursor)));
    this.#moved();
  }

  /** @param {Point} point */
  reveal(point) {
    const { x, y } = this.camera;
    this.camera.reveal(point);
    if (x !== this.camera.x || y !== this.camera.y) this.#framing = undefined;
    this.redraw();
  }

  /** @param {Point} point */
  tokenAt(point) {
    const view = this.#view;
    return view && tokenAt(this.#placed(view.scene, view.tokens, view.level), point);
  }

  redraw() {
    this.#frame ||= requestAnimationFrame(() => this.#paint());
  }

  #moved() {
    this.#framing = undefined;
    this.redraw();
  }

  #resized() {
    const { camera, canvas } = this;
    if (!canvas.clientWidth || !canvas.clientHeight) return;
    const turned = camera.width !== canvas.clientWidth || camera.height === 1;
    // When only the panel below grows or shrinks, the map must not slide from under a finger.
    if (!turned) camera.y += (canvas.clientHeight - camera.height) / 2 / camera.scale;
    [camera.width, camera.height] = [canvas.clientWidth, canvas.clientHeight];
    camera.covered = Number.parseFloat(getComputedStyle(canvas).scrollPaddingTop) || 0;
    if (this.#framing && (turned || !this.#view)) camera.fit(this.#framing.least, this.#framing.focus);
    this.#paint();
  }

  #paint() {
    cancelAnimationFrame(this.#frame);
    this.#frame = 0;
    const { camera, canvas } = this;
    if (!this.#view || !canvas.clientWidth) return;
    const { scene, level, backdrops, marks } = this.#view;
    sharpen(canvas);
    const origin = camera.toScreen([0, 0]);
    const pen = new Pen(canvas, paletteFor(canvas), camera.scale, origin);
    // A canvas has no elements to point at, so it tells whoever drives it where its squares are.
    canvas.dataset.view = JSON.stringify([...origin, camera.scale]);
    for (const layer of this.#layers(scene, level, backdrops)) layer.paint(pen);
    paintGrid(pen, camera.bounds);
    if (marks.shade) paintShade(pen, marks.shade, camera.bounds);
    this.#walls(scene, level)(pen);
    paintRoutes(pen, marks);
    paintTokens(pen, this.#tokensOnScreen(this.#view), marks);
    paintNotes(pen, marks);
    if (this.cursor) pen.trace(rectangle(...this.cursor, 1, 1, 0.1), pen.colours.ink, 3);
    if (this.#gliding.size) this.redraw();
  }

  /** @param {View} view */
  #tokensOnScreen({ scene, tokens, level }) {
    const { west, north, east, south } = this.camera.bounds;
    const now = performance.now();
    for (const [id, { since }] of this.#gliding) if (now - since >= GLIDE_MS) this.#gliding.delete(id);
    return this.#placed(scene, tokens, level)
      .filter(
        ({ token: { at, width } }) =>
          at[0] + width >= west && at[0] <= east && at[1] + width >= north && at[1] <= south,
      )
      .map((placed) => {
        const glide = this.#gliding.get(placed.token.id);
        if (!glide) return placed;
        const left = (1 - (now - glide.since) / GLIDE_MS) ** 3;
        const centre = placed.centre.map((value, axis) => value + glide.from[axis] * left);
        return { ...placed, centre: /** @type {Point} */ (centre) };
      });
  }
}

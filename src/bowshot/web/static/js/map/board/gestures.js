/** @import { Drag, Point } from "../types.js" */
/** @import { Camera } from "./camera.js" */

/** A finger wobbles: it must travel this many pixels before a tap becomes a drag. */
const WOBBLE = 7;

/**
 * @typedef {object} Listener
 * @property {(point: Point) => void} tap
 * @property {(point: Point) => Drag | undefined} grab A drag that nobody takes pans the map.
 * @property {() => void} moved The camera has.
 */

/** Turns mouse, pen and touch into taps, drags, pans and zooms.
 * @param {HTMLElement} surface @param {Camera} camera @param {Listener} listener */
export function watchGestures(surface, camera, listener) {
  /** @type {Map<number, Point>} */
  const fingers = new Map();
  /** Where a press began, for as long as it may still be a tap. @type {Point | undefined} */
  let pressed;
  /** @type {Point | undefined} */
  let tapped;
  /** @type {Drag | undefined} */
  let drag;

  /** @param {MouseEvent} event @returns {Point} */
  const pixelOf = (event) => {
    const box = surface.getBoundingClientRect();
    return [event.clientX - box.left, event.clientY - box.top];
  };

  const abandon = () => {
    drag?.cancel?.();
    drag = pressed = undefined;
  };

  surface.addEventListener("pointerdown", (event) => {
    surface.setPointerCapture(event.pointerId);
    fingers.set(event.pointerId, pixelOf(event));
    if (fingers.size === 1 && event.button === 0) pressed = pixelOf(event);
    else abandon();
  });

  surface.addEventListener("pointermove", (event) => {
    const before = fingers.get(event.pointerId);
    if (!before) return;
    const now = pixelOf(event);
    if (pressed) {
      if (gap(now, pressed) < WOBBLE) return;
      drag = listener.grab(camera.toMap(pressed));
      pressed = undefined;
    }
    fingers.set(event.pointerId, now);
    if (drag) return drag.move(camera.toMap(now));
    const other = [...fingers].find(([id]) => id !== event.pointerId)?.[1];
    if (other) camera.zoom(gap(now, other) / Math.max(gap(before, other), 1), middle(before, other));
    camera.pan((now[0] - before[0]) / fingers.size, (now[1] - before[1]) / fingers.size);
    listener.moved();
  });

  surface.addEventListener("pointerup", (event) => {
    fingers.delete(event.pointerId);
    tapped = pressed;
    drag?.drop?.(camera.toMap(pixelOf(event)));
    drag = pressed = undefined;
  });

  // A dialog that opened before the click would take it for a tap outside, and close.
  surface.addEventListener("click", () => {
    if (tapped) listener.tap(camera.toMap(tapped));
    tapped = undefined;
  });

  surface.addEventListener("pointercancel", (event) => {
    fingers.delete(event.pointerId);
    abandon();
  });

  surface.addEventListener("contextmenu", (event) => event.preventDefault());

  surface.addEventListener(
    "wheel",
    (event) => {
      event.preventDefault();
      const lines = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 30;
      // A pinch on a touchpad arrives as small wheel steps with Ctrl held.
      const speed = event.ctrlKey ? 0.01 : 0.0015;
      camera.zoom(Math.exp(-event.deltaY * lines * speed), pixelOf(event));
      listener.moved();
    },
    { passive: false },
  );
}

/** @param {Point} a @param {Point} b */
const gap = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);

/** @param {Point} a @param {Point} b @returns {Point} */
const middle = (a, b) => [(a[0] + b[0]) / 2, (a[1] + b[1]) / 2];

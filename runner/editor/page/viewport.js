// Zoom and pan: between the stage's CSS pixels and the photograph's.
/** @import {Extent, Point} from "./types.js" */
import { byId } from "./dom.js";
import { state, update } from "./state.js";

const MOST_CELLS = 8e6;
const stage = { width: 1, height: 1 };
let isFitted = true;

/** @param {number} value @param {number} low @param {number} high */
export const clamp = (value, low, high) => Math.min(high, Math.max(low, value));

const photoSize = () => state.opened ?? { width: 1, height: 1 };

function fittingScale() {
  const { width, height } = photoSize();
  const margin = Math.min(56, stage.width / 12, stage.height / 12);
  return Math.min((stage.width - margin) / width, (stage.height - margin) / height) || 1;
}

/** Some of the photograph always stays in sight. @param {typeof state.viewport} viewport */
function place({ scale, left, top }) {
  const { width, height } = photoSize();
  const snap = (/** @type {number} */ at) => Math.round(at * devicePixelRatio) / devicePixelRatio;
  update({ viewport: {
    scale,
    left: snap(clamp(left, stage.width / 4 - width * scale, stage.width * 3 / 4)),
    top: snap(clamp(top, stage.height / 4 - height * scale, stage.height * 3 / 4)),
  } });
}

export function fit() {
  const { width, height } = photoSize();
  const scale = fittingScale();
  isFitted = true;
  place({ scale, left: (stage.width - width * scale) / 2, top: (stage.height - height * scale) / 2 });
}

/** @param {number[] | null} box Left, top, right and bottom. */
export function fitBox(box) {
  if (!box) return fit();
  const [left, top, right, bottom] = box;
  const scale = Math.min(48, 0.8 * stage.width / (right - left), 0.8 * stage.height / (bottom - top));
  isFitted = false;
  place({ scale, left: (stage.width - (left + right) * scale) / 2,
    top: (stage.height - (top + bottom) * scale) / 2 });
}

/** @param {number} dx @param {number} dy */
export function pan(dx, dy) {
  const { scale, left, top } = state.viewport;
  isFitted = false;
  place({ scale, left: left + dx, top: top + dy });
}

/** @param {number} factor @param {Point} [about] On the stage. */
export function zoom(factor, about = { x: stage.width / 2, y: stage.height / 2 }) {
  const at = toPhoto(about);
  const least = Math.min(fittingScale() / 2, 1 / devicePixelRatio);
  const scale = clamp(state.viewport.scale * factor, least, Math.max(48, fittingScale()));
  isFitted = false;
  place({ scale, left: about.x - at.x * scale, top: about.y - at.y * scale });
}

/** One pixel of the photograph on one of the screen. */
export const truePixels = () =>
  zoom(1 / devicePixelRatio / state.viewport.scale, state.pointer ? toStage(state.pointer) : undefined);

export const toggleZoom = () => (isFitted ? truePixels() : fit());

/** @param {Point} point */
export function toPhoto({ x, y }) {
  const { scale, left, top } = state.viewport;
  return { x: (x - left) / scale, y: (y - top) / scale };
}

/** @param {Point} point */
export function toStage({ x, y }) {
  const { scale, left, top } = state.viewport;
  return { x: x * scale + left, y: y * scale + top };
}

/** The photograph's pixel that is nearest to a point. @param {Point} point */
export function pixelAt({ x, y }) {
  const { width, height } = photoSize();
  return { x: clamp(Math.floor(x), 0, width - 1), y: clamp(Math.floor(y), 0, height - 1) };
}

/**
 * What is in sight, at about the screen's resolution.
 * @param {number} [margin] As a share of the stage, so that a small pan needs nothing new.
 * @returns {Extent}
 */
export function visibleExtent(margin = 0.12) {
  const { width, height } = photoSize();
  const first = pixelAt(toPhoto({ x: -margin * stage.width, y: -margin * stage.height }));
  const last = pixelAt(toPhoto({ x: (1 + margin) * stage.width, y: (1 + margin) * stage.height }));
  const scale = state.viewport.scale * devicePixelRatio;
  const inSight = Math.min(width * height, stage.width * stage.height / state.viewport.scale ** 2);
  const step = Math.max(1, Math.floor(1 / scale + 0.25), Math.round(Math.sqrt(inSight / MOST_CELLS)));
  const x = first.x - first.x % step;
  const y = first.y - first.y % step;
  const reach = (/** @type {number} */ length) => Math.ceil(length / step) * step;
  return { step, box: [x, y, Math.min(reach(last.x + 1 - x), width - x),
    Math.min(reach(last.y + 1 - y), height - y)] };
}

/** @param {Extent} extent */
export function coversSight({ box: [x, y, width, height], step }) {
  const { box, step: needed } = visibleExtent(0);
  return step === needed && x <= box[0] && y <= box[1] &&
    x + width >= box[0] + box[2] && y + height >= box[1] + box[3];
}

export function followStage() {
  const measure = () => {
    const { width, height } = byId("stage").getBoundingClientRect();
    Object.assign(stage, { width, height });
    if (isFitted) fit(); else place(state.viewport);
  };
  measure();
  new ResizeObserver(measure).observe(byId("stage"));
}

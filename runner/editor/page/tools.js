// What a press, a drag and a release do with the box, the brushes, the wand and points.
/** @import {Point, Tool} from "./types.js" */
import { centreOf } from "./guides.js";
import { addMark, BACKGROUND, currentBox, currentPoints, hasLabels, OBJECT, pointsText, setValue }
  from "./marks.js";
import { holdStill, state, update } from "./state.js";
import { clamp, pixelAt } from "./viewport.js";

/** How near a handle can be grabbed, in the photograph's pixels. */
export const grip = () => (matchMedia("(pointer: coarse)").matches ? 20 : 9) / state.viewport.scale;

/** @param {Point} a @param {Point} b */
export const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);

/** @param {boolean} other */
export function labelFor(other) {
  if (!other) return state.label;
  if (hasLabels()) return 0;
  return state.label === OBJECT ? BACKGROUND : OBJECT;
}

/** @param {(other: boolean) => number} label @returns {Tool} */
const brush = (label) => ({
  press(at, other) {
    const width = Math.max(1, Math.round(state.size / state.viewport.scale));
    update({ line: { label: label(other), width, line: [Math.floor(at.x), Math.floor(at.y)] } });
  },
  drag(at) {
    if (!state.line) return;
    const { line } = state.line;
    const [x, y] = line.slice(-2);
    const next = { x: Math.floor(at.x), y: Math.floor(at.y) };
    if (distance({ x, y }, next) * state.viewport.scale < 1.5) return;
    update({ line: { ...state.line, line: [...line, next.x, next.y] } });
  },
  release() {
    const { line } = state;
    if (!line) return;
    holdStill();
    update({ line: null, lines: [...state.lines, line] });
    addMark(line);
  },
  cancel: () => update({ line: null }),
  cursor: () => (state.size < 8 ? "crosshair" : "none"),
});

export const paintBrush = brush(labelFor);
export const eraser = brush(() => 0);

/** Which of the box's left, top, right and bottom are within reach. @param {Point} at */
function sidesAt({ x, y }) {
  const box = currentBox();
  const reach = grip();
  if (!box || x < box[0] - reach || y < box[1] - reach || x > box[2] + reach || y > box[3] + reach) {
    return [];
  }
  return [x, y].flatMap((at, axis) => {
    const side = at - box[axis] < box[axis + 2] - at ? axis : axis + 2;
    return Math.abs(at - box[side]) <= reach ? side : [];
  });
}

/** @param {Point} at @param {number} side */
const edgeAt = (at, side) => Math.round(side % 2
  ? clamp(at.y, 0, state.opened?.height ?? 0) : clamp(at.x, 0, state.opened?.width ?? 0));

/** @type {number[]} */
let heldSides = [];

/** @type {Tool} */
export const box = {
  press(at) {
    heldSides = sidesAt(at);
    if (heldSides.length > 0) return update({ box: currentBox() });
    heldSides = [2, 3];
    update({ box: [0, 1, 2, 3].map((side) => edgeAt(at, side)) });
  },
  drag(at) {
    update({ box: state.box?.map((edge, side) =>
      (heldSides.includes(side) ? edgeAt(at, side) : edge)) ?? null });
  },
  release() {
    if (!state.box) return;
    const [x0, y0, x1, y1] = state.box.map(Math.round);
    const sides = [Math.abs(x1 - x0), Math.abs(y1 - y0)];
    update({ box: null });
    if (Math.min(...sides) * state.viewport.scale < 4) return; // A stray click.
    setValue(state.targets.box, [Math.min(x0, x1), Math.min(y0, y1), ...sides].join());
  },
  cancel: () => update({ box: null }),
  cursor(at) {
    const [first, second] = sidesAt(at);
    if (first === undefined) return "crosshair";
    if (second === undefined) return first % 2 ? "ns-resize" : "ew-resize";
    return second - first === 1 ? "nwse-resize" : "nesw-resize";
  },
};

/** @param {Point} at */
const isOnPhoto = (at) => distance(at, centreOf(pixelAt(at))) < 1;

let wandLabel = OBJECT;

/** It acts on release, since a press may turn out to begin a pinch. @type {Tool} */
export const wand = {
  press(_at, other) { wandLabel = labelFor(other); },
  release(at) {
    if (!isOnPhoto(at)) return;
    addMark({ label: wandLabel, tool: "magic-wand", values: {
      points: pointsText([pixelAt(at)]),
      tolerance: String(state.tolerance),
      contiguous: String(state.contiguous),
    } });
  },
};

/** @param {Point} at */
const pointNear = (at) => currentPoints().findIndex((point) => distance(centreOf(point), at) <= grip());

let held = { index: -1, gesture: "", hasMoved: false };

/** A click adds a point or removes one, and a drag moves it. @type {Tool} */
export const points = {
  press(at) { held = { index: pointNear(at), gesture: crypto.randomUUID(), hasMoved: false }; },
  drag(at) {
    const all = currentPoints();
    if (held.index < 0 || (!held.hasMoved && pointNear(at) === held.index)) return;
    held.hasMoved = true;
    all[held.index] = pixelAt(at);
    setValue(state.targets.points, pointsText(all), held.gesture);
  },
  release(at) {
    if (held.hasMoved || (held.index < 0 && !isOnPhoto(at))) return;
    const all = currentPoints();
    if (held.index < 0) all.push(pixelAt(at)); else all.splice(held.index, 1);
    setValue(state.targets.points, pointsText(all));
  },
  cursor: (at) => (pointNear(at) < 0 ? "crosshair" : "move"),
};

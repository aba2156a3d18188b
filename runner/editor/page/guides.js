// Draws what keeps its size at any zoom: the box, points, paths and the brush's ring.
/** @import {Point} from "./types.js" */
import { currentBox, currentPoints, markStyle } from "./marks.js";
import { state } from "./state.js";
import { toStage } from "./viewport.js";

/** @typedef {CanvasRenderingContext2D} Pen */

export const BRUSHES = ["object", "background", "label", "eraser"];
const ACCENT = "#ffb454";

/**
 * Begins a path through the centres of pixels.
 * @param {Pen} pen @param {number[]} line @param {(point: Point) => Point} [map]
 */
export function trace(pen, line, map = (point) => point) {
  pen.beginPath();
  for (let i = 0; i < line.length; i += 2) {
    const { x, y } = map({ x: line[i] + 0.5, y: line[i + 1] + 0.5 });
    if (i === 0) pen.moveTo(x - 0.01, y); // A line of no length would have no caps.
    pen.lineTo(x, y);
  }
}

/** With a dark rim, to show on any ground. @param {Pen} pen @param {string} color */
function stroke(pen, color, width = 1.5) {
  pen.strokeStyle = "#0007";
  pen.lineWidth = width + 2;
  pen.stroke();
  pen.strokeStyle = color;
  pen.lineWidth = width;
  pen.stroke();
}

/** @param {Pen} pen @param {Point} at @param {string} color @param {number} radius */
function knob(pen, at, color, radius = 4) {
  const { x, y } = toStage(at);
  pen.beginPath();
  pen.arc(x, y, radius, 0, 2 * Math.PI);
  stroke(pen, color, 1);
  pen.fillStyle = color;
  pen.fill();
}

/** @param {Pen} pen @param {number[]} box */
function drawBox(pen, [left, top, right, bottom]) {
  const isActive = state.tool === "box";
  const from = toStage({ x: left, y: top });
  const to = toStage({ x: right, y: bottom });
  pen.beginPath();
  pen.rect(Math.round(from.x) + 0.5, Math.round(from.y) + 0.5, Math.round(to.x - from.x),
    Math.round(to.y - from.y));
  stroke(pen, isActive ? ACCENT : "#ffb45490", 1);
  for (const x of isActive ? [left, right] : []) {
    for (const y of [top, bottom]) knob(pen, { x, y }, ACCENT);
  }
}

/** @param {Point} pixel */
export const centreOf = ({ x, y }) => ({ x: x + 0.5, y: y + 0.5 });

/** @param {Pen} pen */
export function drawGuides(pen) {
  if (state.peeking) return;
  pen.scale(devicePixelRatio, devicePixelRatio);
  const box = state.box ?? (state.marksShown ? currentBox() : null);
  if (box) drawBox(pen, box);
  for (const path of state.marksShown ? state.report?.paths ?? [] : []) {
    trace(pen, path, toStage);
    stroke(pen, ACCENT);
  }
  for (const point of state.marksShown ? currentPoints() : []) knob(pen, centreOf(point), ACCENT);

  trace(pen, state.wire, toStage);
  stroke(pen, markStyle(state.label), 2);
  state.anchors.forEach((anchor, i) => knob(pen, centreOf(anchor), "#fff", i === 0 ? 6 : 3));

  if (state.pointer && !state.locked && BRUSHES.includes(state.tool)) {
    const { x, y } = toStage(state.pointer);
    pen.beginPath();
    pen.arc(x, y, Math.max(state.size, state.viewport.scale) / 2, 0, 2 * Math.PI);
    stroke(pen, state.tool === "eraser" ? "#fff" : markStyle(state.label));
  }
}

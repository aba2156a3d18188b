// Draws the photograph, the result and the marks, each on a canvas of its own.
/** @import {Layer, Line} from "./types.js" */
/** @import {Look} from "./spans.js" */
/** @import {State} from "./state.js" */
import { byId, make } from "./dom.js";
import { drawGuides, trace } from "./guides.js";
import { hasLabels, isUnmarked, labelColor, markColor, markStyle } from "./marks.js";
import { CHEQUERED, CHEQUERS, paintRuns, pixel } from "./spans.js";
import { state, watch } from "./state.js";

/** @typedef {CanvasRenderingContext2D} Pen */

const BLACK = [0, 0, 0];
const WHITE = [255, 255, 255];
let scratch = new ImageData(1, 1);

/** @param {boolean} isMask @returns {Look} */
function lookOf(isMask) {
  const thin = [{ color: pixel(WHITE, 0.9), width: 1 }];
  if (state.view === "outline") {
    const bold = [{ color: pixel(BLACK, 0.55), width: 4 }, { color: pixel([255, 214, 92]), width: 2 }];
    return { fill: () => 0, lines: isMask ? bold : thin };
  }
  if (state.view === "cutout") {
    const kept = !isMask && hasLabels() ? state.label : null;
    return { fill: (label) => ((kept ? label === kept : label !== 0) ? 0 : CHEQUERED), lines: [] };
  }
  if (state.view === "mask") {
    return { fill: (label) => pixel(label ? (isMask ? WHITE : labelColor(label)) : BLACK), lines: [] };
  }
  // A guess from no marks must not hide the object that the first box is to go around.
  const dimmed = pixel([10, 12, 20], state.targets.box && isUnmarked() ? 0.15 : 0.52);
  const tinted = (/** @type {number} */ label) => (isMask ? 0 : pixel(labelColor(label), 0.38));
  return { fill: (label) => (label ? tinted(label) : dimmed), lines: thin };
}

/** @param {Pen} pen @param {Layer} layer @param {Look} look */
function drawRuns(pen, { window, runs }, look) {
  const { width, height } = pen.canvas;
  if (scratch.width !== width || scratch.height !== height) scratch = new ImageData(width, height);
  if (runs) paintRuns(scratch, window, runs, look);
  pen.putImageData(scratch, 0, 0);
}

/** From here on, the pen's units are the photograph's pixels, and it stays inside. @param {Pen} pen */
function enterPhoto(pen) {
  const { scale, left, top } = state.viewport;
  pen.scale(devicePixelRatio, devicePixelRatio);
  pen.transform(scale, 0, 0, scale, left, top);
  pen.beginPath();
  pen.rect(0, 0, state.opened?.width ?? 0, state.opened?.height ?? 0);
  pen.clip();
}

/** Fills the pen's path. @param {Pen} pen */
function fillChequered(pen) {
  const side = Math.round(CHEQUERS.side * devicePixelRatio);
  const tile = penOf(make("canvas", { width: 2 * side, height: 2 * side }));
  for (const [x, y] of [[0, 0], [0, 1], [1, 0], [1, 1]]) {
    tile.fillStyle = `rgb(${Array(3).fill(CHEQUERS.greys[x ^ y]).join()})`;
    tile.fillRect(x * side, y * side, side, side);
  }
  pen.save();
  pen.resetTransform();
  pen.fillStyle = /** @type {CanvasPattern} */ (pen.createPattern(tile.canvas, "repeat"));
  pen.fill();
  pen.restore();
}

/** @param {Pen} pen @param {Layer | null} layer */
function drawPicture(pen, layer) {
  if (!layer?.picture) return;
  const { picture, window: { box: [x, y], step } } = layer;
  pen.save();
  enterPhoto(pen);
  pen.beginPath();
  pen.rect(x, y, picture.width * step, picture.height * step);
  if (layer.alpha) fillChequered(pen);
  // From three times its size on, a pixel shows as the square that it is.
  pen.imageSmoothingEnabled = state.viewport.scale * devicePixelRatio < 3 || step > 1;
  pen.drawImage(picture, x, y, picture.width * step, picture.height * step);
  pen.restore();
}

/** @param {Pen} pen */
function drawPhoto(pen) {
  if (state.overview !== state.photo) drawPicture(pen, state.overview);
  drawPicture(pen, state.photo);
}

/** @param {Pen} pen */
function drawResult(pen) {
  const { result, view, show, opened } = state;
  const isTranslucent = result?.picture && view === "overlay" && show === opened?.pipeline.result;
  pen.canvas.style.opacity = isTranslucent ? "0.6" : "";
  if (state.peeking || !result) return;
  if (result.runs) return drawRuns(pen, result, lookOf(Boolean(result.mask)));
  if (!isTranslucent) { // A thumbnail, or a picture of another shape, covers only a part.
    pen.fillStyle = "#111214d8";
    pen.fillRect(0, 0, pen.canvas.width, pen.canvas.height);
  }
  drawPicture(pen, result);
}

/** @param {Pen} pen @param {Line} mark */
function drawLine(pen, { label, width, line }) {
  pen.globalCompositeOperation = label === 0 ? "destination-out" : "source-over";
  pen.strokeStyle = markStyle(label);
  pen.lineWidth = Math.max(width, 1.42);
  trace(pen, line);
  pen.stroke();
}

/** @param {Pen} pen */
function drawMarks(pen) {
  // A clean cut-out or mask is what those views are for, so there the marks only hint.
  const isFaint = ["cutout", "mask"].includes(state.view) && !state.line;
  pen.canvas.style.opacity = isFaint ? "0.25" : "0.65";
  if (state.peeking) return;
  if (state.painted && state.marksShown) {
    // A label's marks lie on a region of their own colour, and need a rim.
    const lines = hasLabels() ? [{ color: pixel(BLACK), width: 1 }] : [];
    drawRuns(pen, state.painted, { fill: (label) => label && pixel(markColor(label)), lines });
  }
  enterPhoto(pen);
  for (const line of [...state.lines, state.line]) if (line) drawLine(pen, line);
}

/** @param {HTMLElement} canvas */
const penOf = (canvas) => /** @type {Pen} */ (/** @type {HTMLCanvasElement} */ (canvas).getContext("2d"));

/**
 * @param {string} id
 * @param {(keyof State)[]} layers These are drawn as they arrive, while the next frame is awaited.
 * @param {(keyof State)[]} keys These may change many times within a frame.
 * @param {(pen: Pen) => void} draw
 */
function keepDrawn(id, layers, keys, draw) {
  const pen = penOf(byId(id));
  let isDue = false;
  const redraw = () => {
    if (!isDue) return;
    isDue = false;
    const { canvas } = pen;
    const bounds = canvas.getBoundingClientRect();
    const width = Math.max(1, Math.round(bounds.width * devicePixelRatio));
    const height = Math.max(1, Math.round(bounds.height * devicePixelRatio));
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    pen.clearRect(0, 0, width, height);
    pen.save();
    pen.lineCap = pen.lineJoin = "round";
    if (state.opened) draw(pen);
    pen.restore();
  };
  watch(["opened", "viewport", ...keys], () => {
    if (!isDue) requestAnimationFrame(redraw);
    isDue = true;
  });
  watch(layers, () => {
    queueMicrotask(redraw);
    isDue = true;
  });
}

export function startStage() {
  keepDrawn("photo", [], ["overview", "photo"], drawPhoto);
  keepDrawn("result", ["result"], ["view", "label", "peeking"], drawResult);
  keepDrawn("marks", [], ["painted", "lines", "line", "marksShown", "peeking", "view"], drawMarks);
  keepDrawn("guides", [], ["marks", "targets", "tool", "label", "size", "pointer", "box", "anchors",
    "wire", "report", "marksShown", "peeking", "locked"], drawGuides);
}

// Paints runs of labels straight into the screen's pixels. The work follows the number of runs, and
// an outline is equally thin at any zoom.
/** @import {Extent} from "./types.js" */
import { state } from "./state.js";
import { clamp } from "./viewport.js";

/** A fill that is a chequerboard. As a colour it would be invisible. */
export const CHEQUERED = 1;
export const CHEQUERS = { side: 8, greys: [204, 244] };

/** @param {number[]} color @param {number} [opacity] */
export const pixel = ([red, green, blue], opacity = 1) =>
  (red | green << 8 | blue << 16 | Math.round(255 * opacity) << 24) >>> 0;

/**
 * @typedef {object} Look
 * @property {(label: number) => number} fill
 * @property {{color: number, width: number}[]} lines Along all boundaries, the widest first.
 */

/** The two kinds of row of a chequerboard. @param {number} width */
function chequerRows(width) {
  const side = Math.round(CHEQUERS.side * devicePixelRatio);
  const [dark, light] = CHEQUERS.greys.map((grey) => pixel([grey, grey, grey]));
  const row = new Uint32Array(width + side).fill(dark);
  for (let x = side; x < row.length; x += 2 * side) row.fill(light, x, x + side);
  return (/** @type {number} */ y) => row.subarray(Math.floor(y / side) % 2 * side);
}

/**
 * Where on the screen each cell along an axis begins, and the last ends.
 * @param {Extent} extent @param {number} axis @param {number} limit
 */
function cellEdges({ box, step }, axis, limit) {
  const { scale, left, top } = state.viewport;
  const edges = new Int32Array(Math.ceil(box[2 + axis] / step) + 1);
  for (let cell = 0; cell < edges.length; ++cell) {
    const at = (box[axis] + Math.min(cell * step, box[2 + axis])) * scale + (axis ? top : left);
    edges[cell] = clamp(Math.round(at * devicePixelRatio), 0, limit);
  }
  return edges;
}

/** @param {ImageData} image @param {Extent} extent @param {Int32Array} runs @param {Look} look */
export function paintRuns(image, extent, runs, look) {
  const { width, height } = image;
  const pixels = new Uint32Array(image.data.buffer).fill(0);
  const xs = cellEdges(extent, 0, width);
  const ys = cellEdges(extent, 1, height);
  const columns = xs.length - 1;
  const chequers = chequerRows(width);
  /** @type {Map<number, number>} */
  const fills = new Map();
  /** @type {number[]} Left, top, right and bottom of each piece of boundary. */
  const borders = [];

  /** Where the rows whose runs begin at `a` and `b` differ. */
  const compare = (/** @type {number} */ a, /** @type {number} */ b, /** @type {number} */ y) => {
    for (let begin = 0; begin < columns;) {
      const end = Math.min(runs[a], runs[b]);
      if (runs[a + 1] !== runs[b + 1] && xs[begin] < xs[end]) borders.push(xs[begin], y, xs[end], y);
      if (runs[a] === end) a += 2;
      if (runs[b] === end) b += 2;
      begin = end;
    }
  };

  for (let row = 0, run = 0, above = -1; row + 1 < ys.length; ++row) {
    const top = ys[row];
    const bottom = ys[row + 1];
    if (top < bottom && look.lines.length > 0) {
      if (above >= 0) compare(above, run, top);
      above = run;
    }
    for (let begin = 0; begin < columns; begin = runs[run], run += 2) {
      const left = xs[begin];
      const right = xs[runs[run]];
      if (top === bottom || left === right) continue;
      if (above >= 0 && begin > 0 && left > 0) borders.push(left, top, left, bottom);
      const label = runs[run + 1];
      let fill = fills.get(label);
      if (fill === undefined) fills.set(label, fill = look.fill(label));
      for (let y = top; fill !== 0 && y < bottom; ++y) {
        if (fill === CHEQUERED) pixels.set(chequers(y).subarray(left, right), y * width + left);
        else pixels.fill(fill, y * width + left, y * width + right);
      }
    }
  }
  for (const line of look.lines) paintBorders(pixels, width, borders, line);
}

/**
 * @param {Uint32Array} pixels @param {number} width @param {number[]} borders
 * @param {Look["lines"][0]} line
 */
function paintBorders(pixels, width, borders, line) {
  const thickness = Math.max(1, Math.round(line.width * devicePixelRatio));
  const before = thickness >> 1;
  const after = thickness - before;
  for (let i = 0; i < borders.length; i += 4) {
    const left = Math.max(0, borders[i] - before);
    const right = Math.min(width, borders[i + 2] + after);
    const bottom = Math.min(pixels.length / width, borders[i + 3] + after);
    for (let y = Math.max(0, borders[i + 1] - before); y < bottom; ++y) {
      for (let x = left; x < right; ++x) pixels[y * width + x] = line.color;
    }
  }
}

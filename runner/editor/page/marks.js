// Changes to the marks, their history, and what they mean for the open pipeline.
/** @import {Mark, Marks, Point, Port} from "./types.js" */
import { state, update } from "./state.js";

export const BACKGROUND = 1;
export const OBJECT = 2;
export const PAINTED = ["strokes", "seeds", "trimap"];

let lastGesture = "";

/**
 * @param {Marks} marks
 * @param {string} [gesture] Changes in a row with the same one are undone together.
 */
function commit(marks, gesture = "") {
  if (state.locked) return;
  const past = gesture && gesture === lastGesture ? state.past : [...state.past, state.marks];
  lastGesture = gesture;
  update({ marks, past, future: [] });
}

export function undo() {
  const marks = state.past.at(-1);
  if (!marks || state.locked) return;
  lastGesture = "";
  update({ marks, past: state.past.slice(0, -1), future: [state.marks, ...state.future] });
}

export function redo() {
  const [marks, ...future] = state.future;
  if (marks && !state.locked) update({ marks, past: [...state.past, state.marks], future });
}

/** A history for marks from an earlier session, in which each can be undone. @param {Marks} marks */
export function pastOf(marks) {
  const past = [];
  const drawn = { ...marks.drawn };
  for (const name of Object.keys(drawn)) {
    while (drawn[name].length > 0 && past.length < 200) {
      drawn[name] = drawn[name].slice(0, -1);
      past.unshift({ values: marks.values, drawn: { ...drawn } });
    }
  }
  return past;
}

/** @template T @param {Record<string, T> | undefined} record @param {string} name */
const own = (record, name) => (record && Object.hasOwn(record, name) ? record[name] : undefined);

/** @param {string} name */
export const givenText = (name) => own(state.opened?.given, name) ?? "";
/** @param {string} name */
export const valueText = (name) => own(state.marks.values, name) ?? givenText(name);
/** @param {string} name */
export const drawnOn = (name) => own(state.marks.drawn, name) ?? [];
/** @param {string} name */
export const isSet = (name) => valueText(name) !== "" || drawnOn(name).length > 0;

/** @param {string} name @param {string} text @param {string} [gesture] */
export function setValue(name, text, gesture) {
  if (text === valueText(name)) return;
  const values = { ...state.marks.values, [name]: text };
  if (text === givenText(name)) delete values[name];
  commit({ ...state.marks, values }, gesture);
}

/** @param {Mark} mark */
export function addMark(mark) {
  const name = state.targets.paint;
  commit({ ...state.marks, drawn: { ...state.marks.drawn, [name]: [...drawnOn(name), mark] } });
}

/** Those of the input's file go too. @param {string} name */
export function clearMarks(name) {
  const values = { ...state.marks.values, ...(givenText(name) && { [name]: "" }) };
  commit({ values, drawn: { ...state.marks.drawn, [name]: [] } });
}

/** @param {string} name */
const numbersIn = (name) => valueText(name).split(/[\s,;()[\]]+/).filter(Boolean);

/** As left, top, right and bottom. */
export function currentBox() {
  const sides = [state.opened?.width ?? 0, state.opened?.height ?? 0];
  const bounds = numbersIn(state.targets.box).map((text, i) =>
    parseFloat(text) * (text.endsWith("%") ? sides[i % 2] / 100 : 1));
  if (bounds.length !== 4 || !bounds.every(Number.isFinite)) return null;
  return [bounds[0], bounds[1], bounds[0] + bounds[2], bounds[1] + bounds[3]];
}

/** The part of the box that lies on the photograph, if any does. */
export function boxOnPhoto() {
  const sides = [state.opened?.width ?? 0, state.opened?.height ?? 0];
  const box = currentBox()?.map((edge, i) => Math.min(sides[i % 2], Math.max(0, edge)));
  return box && box[2] > box[0] && box[3] > box[1] ? box : null;
}

export function currentPoints() {
  const numbers = numbersIn(state.targets.points).map(Number);
  return numbers.flatMap((y, i) => (i % 2 ? { x: numbers[i - 1], y } : []));
}

/** @param {Point[]} points */
export const pointsText = (points) => points.map(({ x, y }) => `${x},${y}`).join(";");

/** @param {"inputs" | "outputs"} side @param {string | undefined} name */
export const portNamed = (side, name) =>
  state.opened?.pipeline[side].find((port) => port.name === name);

export const resultKind = () => portNamed("outputs", state.opened?.pipeline.result)?.kind;

/** Whether the brush has many labels, and not just two sides. */
export const hasLabels = () =>
  portNamed("inputs", state.targets.paint)?.kind === "seeds" && resultKind() !== "mask";

/** The first input that the pipeline cannot do without and has not got. */
export const missingInput = () =>
  state.opened?.pipeline.inputs.find((port) => port.required && !isSet(port.name));

/** Whether nothing has been drawn yet, or given in its place. */
export const isUnmarked = () => !state.opened?.pipeline.inputs.some(({ name, kind }) =>
  [...PAINTED, "box", "points"].includes(kind) && isSet(name));

/** For each tool, an input that is needed, or else the likeliest. @param {Port[]} inputs */
export function firstTargets(inputs) {
  const pick = (/** @type {string[]} */ kinds, /** @type {string} */ now) => {
    const ports = kinds.flatMap((kind) => inputs.filter((port) => port.kind === kind));
    const port = ports.find(({ name }) => name === now) ?? ports.find(({ required }) => required);
    return (port ?? ports[0])?.name ?? "";
  };
  const { paint, box, points } = state.targets;
  return { paint: pick(PAINTED, paint), box: pick(["box"], box), points: pick(["points"], points) };
}

/** As red, green and blue. Neighbouring labels lie far apart in hue. @param {number} label */
export function labelColor(label) {
  const hue = (((label - 1) * 0.381966 + 0.56) % 1 + 1) % 1 * 6;
  const ramps = [Math.abs(hue - 3) - 1, 2 - Math.abs(hue - 2), 2 - Math.abs(hue - 4)];
  return ramps.map((ramp) => Math.round(70 + 180 * Math.min(1, Math.max(0, ramp))));
}

/** @param {number} label */
export function markColor(label) {
  if (hasLabels()) return labelColor(label);
  return label === OBJECT ? [53, 217, 138] : [255, 92, 122];
}

/** @param {number} label */
export const markStyle = (label) => `rgb(${markColor(label).join()})`;

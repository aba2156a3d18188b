// The nodes that run, as a column with an arc for each wire. Nested pipelines and loops unfold.
/** @import {Step} from "./types.js" */
import { ask } from "./api.js";
import { byId, drawing, duration, fileName, fill, icon, make } from "./dom.js";
import { state, update, watch } from "./state.js";

/**
 * A node, an input, or a group of the nodes whose paths begin alike.
 * @typedef {{path: string, name: string, depth: number, steps: Step[], isGroup: boolean}} Row
 */

const ROW_HEIGHT = 40;
const SPINE = 56;
/** @type {Set<string>} */
const unfolded = new Set();
/** @type {Step[]} */
let steps = [];

/** The rows in sight, and for each step the row that stands for it. */
function layOut() {
  /** @type {Map<string, Row>} */
  const rows = new Map();
  const homes = steps.map((step) => {
    const names = step.file ? step.path.split(".") : [step.path];
    for (let depth = 0; ; ++depth) {
      const path = names.slice(0, depth + 1).join(".");
      const key = step.use ? path : `input ${path}`;
      const isGroup = depth + 1 < names.length;
      const row = rows.get(key) ?? { path, name: names[depth], depth, steps: [], isGroup };
      rows.set(key, row);
      row.steps.push(step);
      if (!isGroup || !unfolded.has(path)) return row;
    }
  });
  return { rows: [...rows.values()], homes };
}

/** @param {Row} row @param {Record<string, number>} times */
const timeOf = (row, times) => row.steps.reduce((sum, { path, use }) =>
  sum + (use && Object.hasOwn(times, path) ? times[path] : 0), 0);

/** What to ask for, to see a row's value. A lone node has only its outputs. @param {Row} row */
function valueOf({ path, steps: [step], isGroup }) {
  if (!step.file) return step.outputs?.[0];
  return isGroup ? path : `${path}.${step.outputs?.[0]}`;
}

/** @param {Row} row */
const isShown = (row) => state.show === valueOf(row) ||
  (!row.isGroup && Boolean(row.steps[0].use) && state.show.startsWith(`${row.path}.`));

/** @param {Row} row */
function caption({ isGroup, steps: inside, depth }) {
  if (!isGroup) return inside[0].use ?? "input";
  const depthOf = (/** @type {Step} */ step) => step.path.split(".").length - depth;
  const outermost = inside.reduce((best, step) => (depthOf(step) < depthOf(best) ? step : best));
  const count = `${inside.length} node${inside.length > 1 ? "s" : ""}`;
  return `${fileName(outermost.file ?? "").replace(/\.ya?ml$/, "")} · ${count}`;
}

/** @param {Row} row @param {number} longest */
function rowElement(row, longest) {
  const { path, name, depth, isGroup } = row;
  const seconds = timeOf(row, state.times);
  const isFresh = timeOf(row, state.report?.times ?? {}) > 0;
  const show = valueOf(row);
  const fold = () => {
    if (!unfolded.delete(path)) unfolded.add(path);
    draw();
  };
  return make("div", { class: "step", "--depth": depth },
    make("button", { id: show && `node-${path}`, class: "node", disabled: !show,
      "aria-pressed": isShown(row), onclick: () => update({ show }) },
    make("span", { class: "words" }, make("span", { class: "clipped" }, name),
      make("span", { class: "quiet clipped" }, caption(row))),
    seconds > 0 && make("span", {
      class: isFresh ? "time fresh" : "time", "--share": `${100 * seconds / longest}%`,
      title: isFresh ? "It ran for the last change." : "Its result was kept.",
    }, duration(seconds))),
    isGroup ? make("button", { id: `fold-${path}`, class: "plain fold", "aria-label": `Nodes of ${name}`,
      "aria-expanded": unfolded.has(path), onclick: fold }, icon("right")) : make("span", { class: "fold" }));
}

/** @param {Row[]} rows @param {Row[]} homes */
function wires(rows, homes) {
  const heights = new Map(rows.map((row, i) => [row, (i + 0.5) * ROW_HEIGHT]));
  /** @type {Map<string, boolean>} Whether each arc touches the row that is shown. */
  const arcs = new Map();
  steps.forEach((step, i) => {
    for (const from of step.from.map((place) => homes[place])) {
      const [top, bottom] = [heights.get(from) ?? 0, heights.get(homes[i]) ?? 0];
      const x = SPINE - Math.min(68, 2.8 * Math.sqrt(Math.abs(bottom - top)));
      if (top === bottom) continue;
      arcs.set(`M${SPINE} ${top}C${x} ${top} ${x} ${bottom} ${SPINE} ${bottom}`,
        isShown(from) || isShown(homes[i]));
    }
  });
  const picture = drawing("svg", { "aria-hidden": true },
    ...[...arcs].sort((a, b) => Number(a[1]) - Number(b[1]))
      .map(([d, isLit]) => drawing("path", { d, class: isLit && "lit" })),
    ...[...new Set(homes)].map((row) =>
      drawing("circle", { cx: SPINE, cy: heights.get(row), r: 4.5, class: isShown(row) && "lit" })));
  picture.style.height = `${rows.length * ROW_HEIGHT}px`;
  return picture;
}

function draw() {
  const { rows, homes } = layOut();
  const longest = Math.max(...rows.map((row) => timeOf(row, state.times)));
  fill(byId("panel-graph"), make("p", {}, "Click a node to see its output."),
    make("div", { class: "graph" }, wires(rows, homes), ...rows.map((row) => rowElement(row, longest))));
}

/** The node whose value is shown, if it is one of the graph's. */
export const shownStep = () => steps.find(({ path, file, outputs }) =>
  file && outputs?.some((output) => state.show === `${path}.${output}`));

async function refresh() {
  if (state.panel !== "graph" || !state.opened || state.busy) return;
  try {
    steps = (await ask("graph", { item: state.item, marks: state.marks })).nodes;
    draw();
  } catch (error) {
    fill(byId("panel-graph"), make("p", {}, error instanceof Error && error.message));
  }
}

export function startGraph() {
  watch(["panel", "busy"], refresh);
  watch(["show"], () => state.panel === "graph" && draw());
}

// Which tools the pipeline's inputs call for, their buttons, and their options.
/** @import {Tool} from "./types.js" */
import { byId, fill, icon, make } from "./dom.js";
import { BRUSHES } from "./guides.js";
import { BACKGROUND, boxOnPhoto, drawnOn, hasLabels, isSet, markStyle, OBJECT, setValue }
  from "./marks.js";
import { closeWire, dropWire, keepWire, restWire, scissors } from "./scissors.js";
import { state, update, watch } from "./state.js";
import { box, eraser, paintBrush, points, wand } from "./tools.js";
import { clamp } from "./viewport.js";

export const SIZES = { min: 2, max: 160 };

const paints = () => Boolean(state.targets.paint);
const hasSides = () => paints() && !hasLabels();

/**
 * @type {{name: string, title: string, key: string, hint: string, when: () => boolean, tool?: Tool,
 *         label?: number}[]}
 */
export const TOOLS = [
  { name: "box", title: "Box", key: "R", tool: box, when: () => Boolean(state.targets.box),
    hint: "Drag a box around the object, or drag its edges." },
  { name: "points", title: "Points", key: "P", tool: points, when: () => Boolean(state.targets.points),
    hint: "Click to add a point, drag to move it, and click it to remove it." },
  { name: "object", title: "Object", key: "F", tool: paintBrush, label: OBJECT, when: hasSides,
    hint: "Brush along the middle of what is missing. The right button marks background." },
  { name: "background", title: "Background", key: "B", tool: paintBrush, label: BACKGROUND,
    when: hasSides, hint: "Brush along the middle of what should go. The right button marks object." },
  { name: "label", title: "Label brush", key: "B", tool: paintBrush, when: hasLabels,
    hint: "Brush through each part with a label of its own. N begins a new label." },
  { name: "eraser", title: "Eraser", key: "E", tool: eraser, when: paints,
    hint: "Brush over marks to remove them." },
  { name: "wand", title: "Magic wand", key: "W", tool: wand, when: paints,
    hint: "Click to mark all that has the colour under the pointer." },
  { name: "scissors", title: "Scissors", key: "S", tool: scissors, when: paints,
    hint: "Click along an outline, and the wire follows its edge. Click the first point to fill it." },
  { name: "hand", title: "Move", key: "H", when: () => true,
    hint: "Drag to move, and scroll or pinch to zoom." },
];

export const currentTool = () => TOOLS.find(({ name }) => name === state.tool);

/** @param {string} tool */
export function pickTool(tool) {
  if (tool !== "scissors") restWire();
  update({ tool, label: TOOLS.find(({ name }) => name === tool)?.label ?? state.label });
}

export function swapSides() {
  if (!hasSides()) return;
  const [tool, label] = state.label === OBJECT ? ["background", BACKGROUND] : ["object", OBJECT];
  if (["wand", "scissors"].includes(state.tool)) update({ label }); else pickTool(tool);
}

/** @param {number} factor */
export const resizeBrush = (factor) => update({
  size: clamp((factor > 1 ? Math.ceil : Math.floor)(state.size * factor), SIZES.min, SIZES.max),
});

/** Those that are drawn or in sight, and the brush's. */
function labelsInUse() {
  const labels = new Set([state.label, ...drawnOn(state.targets.paint).map(({ label }) => label)]);
  state.painted?.runs?.forEach((label, i) => i % 2 && labels.add(label));
  return [...labels].filter((label) => label > 0).sort((a, b) => a - b);
}

const labelsOnOffer = () => [...new Set([1, 2, ...labelsInUse()])];

export function newLabel() {
  if (hasLabels()) update({ label: Math.min(65535, (labelsInUse().at(-1) ?? 0) + 1) });
}

/** @param {number} by */
export function stepLabel(by) {
  const labels = hasLabels() ? labelsOnOffer() : [];
  update({ label: labels[labels.indexOf(state.label) + by] ?? state.label });
}

function labelPicker() {
  const choices = hasLabels() ? labelsOnOffer().slice(0, 64) : [OBJECT, BACKGROUND];
  const buttons = choices.map((label) => make("button", {
    id: `label-${label}`, "aria-pressed": label === state.label, onclick: () => update({ label }),
  }, make("span", { class: "dot", "--tint": markStyle(label) }),
  hasLabels() ? String(label) : label === OBJECT ? "Object" : "Background"));
  return make("div", { class: "segments", role: "group", "aria-label": "Label" }, ...buttons,
    hasLabels() && make("button", { id: "label-new", title: "New label (N)", onclick: newLabel },
      icon("plus"), "New"));
}

/** @param {string} title @param {"size" | "tolerance"} key @param {{min: number, max: number}} range */
function slider(title, key, range) {
  const shown = make("output");
  const input = make("input", { type: "range", id: key, ...range,
    oninput: () => update({ [key]: input.valueAsNumber }) });
  const show = () => { shown.value = input.value = String(state[key]); };
  watch([key], show);
  show();
  return make("label", {}, title, input, shown);
}

const size = slider("Size", "size", SIZES);
const tolerance = slider("Tolerance", "tolerance", { min: 0, max: 128 });
const contiguous = make("label", {}, "Contiguous", make("input", {
  type: "checkbox", role: "switch", checked: true,
  onchange: () => update({ contiguous: !state.contiguous }),
}));

function wireButtons() {
  const disabled = state.anchors.length < 2;
  return make("div", { class: "buttons" },
    make("button", { id: "wire-fill", disabled, title: "Enter", onclick: closeWire }, "Fill"),
    make("button", { id: "wire-line", disabled, title: "Shift+Enter", onclick: keepWire }, "Keep as line"),
    make("button", { disabled: state.anchors.length === 0, title: "Esc", onclick: dropWire }, "Cancel"));
}

function showOptions() {
  const { tool } = state;
  fill(byId("options"), make("h2", {}, currentTool()?.title),
    (tool === "box" || tool === "points") && make("button", {
      id: "remove", disabled: !isSet(state.targets[tool]), onclick: () => setValue(state.targets[tool], ""),
    }, "Remove"),
    BRUSHES.includes(tool) && size,
    ["label", "wand", "scissors"].includes(tool) && labelPicker(),
    tool === "wand" && tolerance, tool === "wand" && contiguous, tool === "scissors" && wireButtons());
}

function showTools() {
  fill(byId("tools"), ...TOOLS.filter(({ when }) => when()).map(({ name, title, key, label }) =>
    make("button", {
      id: `tool-${name}`, class: "plain", "aria-label": title, "aria-keyshortcuts": key,
      "aria-pressed": name === state.tool, "data-tip": title, "data-key": key,
      "--tint": markStyle(label ?? state.label), onclick: () => pickTool(name),
    }, icon(name))));
}

/** With a box in place, what is left to do is to correct. */
function pickFirstTool() {
  if (!state.opened || currentTool()?.when()) return;
  const offered = TOOLS.filter(({ when }) => when());
  if (hasLabels()) update({ label: 1 });
  pickTool(offered[offered[0].name === "box" && isSet(state.targets.box) && paints() ? 1 : 0].name);
}

export function startToolbox() {
  watch(["opened", "targets"], pickFirstTool);
  // No stroke can mend a box that misses the photograph.
  watch(["opened"], () => state.opened && isSet(state.targets.box) && !boxOnPhoto() && pickTool("box"));
  watch(["opened", "targets", "tool", "label"], showTools);
  watch(["opened", "targets", "tool", "label", "anchors"], showOptions);
  watch(["marks"], () => ["box", "points"].includes(state.tool) && showOptions());
  watch(["painted"], () => hasLabels() && showOptions());
}

// A control for each of the pipeline's inputs, and a button for each output.
/** @import {Port} from "./types.js" */
import { byId, fileName, fill, make } from "./dom.js";
import { clearMarks, drawnOn, givenText, isSet, PAINTED, setValue, valueText } from "./marks.js";
import { state, update, watch } from "./state.js";

/**
 * What stands beside the input's name and below it, and how it follows the marks.
 * @typedef {{beside: HTMLElement, below?: HTMLElement, sync: () => void}} Control
 */

/** @type {(() => void)[]} */
let syncs = [];

/** @param {Port} port */
const effective = (port) => valueText(port.name) || (port.default ?? "");

/** @param {Port} port @returns {Control} */
function toggle(port) {
  const input = make("input", { type: "checkbox", role: "switch",
    onchange: () => setValue(port.name, String(input.checked)) });
  return { beside: input, sync() { input.checked = /^(true|yes|on|1)$/i.test(effective(port)); } };
}

/** @param {Port} port @returns {Control} */
function menu(port) {
  const choices = port.default === undefined ? ["", ...port.choices] : port.choices;
  const select = make("select", { onchange: () => setValue(port.name, select.value) },
    ...choices.map((value) => make("option", { value }, value || "none")));
  return { beside: select, sync() { select.value = effective(port); } };
}

/** Over its range, or up to four times its default where that is open or vast. @param {Port} port */
function slider(port) {
  const usual = Math.max(Number(port.default) || 0, Number(givenText(port.name)) || 0);
  const min = port.min;
  const max = port.max !== undefined && port.max <= 1000 ? port.max : 4 * usual;
  if (min === undefined || min < -1000 || max <= min) return undefined;
  const step = Math.max(10 ** Math.floor(Math.log10((max - min) / 40)), port.kind === "int" ? 1 : 0);
  const input = make("input", {
    type: "range", min: Math.ceil(min / step) * step, max, step, "aria-label": port.name, tabindex: -1,
    oninput: () => setValue(port.name, input.value, port.name),
  });
  return input;
}

/** @param {Port} port @returns {Control} */
function textField(port) {
  const isNumber = ["int", "float"].includes(port.kind);
  const input = make("input", {
    type: "text", class: !isNumber && "wide", spellcheck: "false", autocomplete: "off",
    inputmode: isNumber && "decimal", placeholder: port.default ?? (port.required ? "needed" : "none"),
    onchange: () => setValue(port.name, input.value.trim()),
  });
  const range = isNumber ? slider(port) : undefined;
  return { beside: input, below: range, sync() {
    input.value = effective(port);
    if (range) range.value = effective(port);
  } };
}

/** @param {Port} port @returns {Control} */
function summary(port) {
  const text = make("span", { class: "quiet clipped", title: givenText(port.name) });
  return { beside: text, sync() {
    const count = drawnOn(port.name).length;
    const parts = [fileName(valueText(port.name)), count && `${count} mark${count > 1 ? "s" : ""}`];
    text.textContent = parts.filter(Boolean).join(" + ") || (port.required ? "needed" : "none");
  } };
}

/** @param {Port} port */
function controlFor(port) {
  if (port.kind === "bool") return toggle(port);
  if (port.choices.length > 0) return menu(port);
  return ["int", "float", "text", "box", "points"].includes(port.kind) ? textField(port) : summary(port);
}

/** @param {Port} port */
function targetOf({ kind }) {
  if (PAINTED.includes(kind)) return "paint";
  return kind === "box" || kind === "points" ? kind : undefined;
}

/** Where several inputs share a tool, the one that it changes. @param {Port} port @param {Port[]} all */
function targetPicker(port, all) {
  const target = targetOf(port);
  if (!target || all.filter((other) => targetOf(other) === target).length < 2) return undefined;
  const button = make("button", {
    id: `target-${port.name}`, class: "link target", "aria-label": `Draw on ${port.name}`,
    onclick: () => update({ targets: { ...state.targets, [target]: port.name } }),
  });
  syncs.push(() => {
    const isTarget = state.targets[target] === port.name;
    button.setAttribute("aria-pressed", String(isTarget));
    button.textContent = isTarget ? "being drawn" : "Draw on it";
  });
  return button;
}

/** @param {Port} port @param {number} _index @param {Port[]} all */
function field(port, _index, all) {
  const { name } = port;
  const { beside, below, sync } = controlFor(port);
  const isPainted = PAINTED.includes(port.kind);
  const reset = make("button", {
    class: "link", "aria-label": `${isPainted ? "Clear" : "Reset"} ${name}`,
    onclick: () => (isPainted ? clearMarks(name) : setValue(name, givenText(name))),
  }, isPainted ? "Clear" : "Reset");
  const picker = targetPicker(port, all);
  beside.id = `input-${name}`;
  beside.setAttribute("aria-describedby", `about-${name}`);
  syncs.push(sync, () => {
    reset.hidden = isPainted ? !isSet(name) : valueText(name) === givenText(name);
  });
  return make("div", { class: "field" },
    make("div", {}, make("label", { class: "name", for: beside.id }, name), picker, reset, beside),
    below, make("p", { id: `about-${name}` }, port.about));
}

function showForm() {
  if (!state.opened) return;
  const { about, inputs } = state.opened.pipeline;
  // A file can only come from the command line, so one that was not given needs no room.
  const offered = inputs.filter(({ kind, name, required }) =>
    required || givenText(name) || !["mask", "labels", "field", "other"].includes(kind));
  syncs = [];
  fill(byId("about"), about);
  fill(byId("form"), ...offered.map(field));
}

function showOutputs() {
  if (!state.opened) return;
  fill(byId("outputs"), ...state.opened.pipeline.outputs.map(({ name, about }) => make("button", {
    id: `output-${name}`, title: about, "aria-pressed": name === state.show,
    onclick: () => update({ show: name }),
  }, name)));
}

export function startForm() {
  watch(["opened"], showForm);
  watch(["opened", "locked"], () => {
    byId("panel-inputs").inert = !state.opened || Boolean(state.locked);
  });
  watch(["opened", "marks", "targets"], () => syncs.forEach((sync) => sync()));
  watch(["opened", "show"], showOutputs);
}

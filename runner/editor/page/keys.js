// Keyboard shortcuts, and the sheet that lists them.
import { byId, fill, make } from "./dom.js";
import { pickView, togglePanel, VIEWS } from "./frame.js";
import { boxOnPhoto, hasLabels, redo, undo } from "./marks.js";
import { cancelGesture, holdSpace } from "./pointer.js";
import { isBatch, step } from "./queue.js";
import { hideSaved, save, saveAndNext } from "./saving.js";
import { closeWire, dropAnchor, dropWire, keepWire } from "./scissors.js";
import { state, update } from "./state.js";
import { showResult } from "./status.js";
import { newLabel, pickTool, resizeBrush, stepLabel, swapSides, TOOLS } from "./toolbox.js";
import { fit, fitBox, truePixels, zoom } from "./viewport.js";

/** @typedef {{title: string, keys: Record<string, () => void>, when?: () => boolean}} Shortcut */

const sheet = /** @type {HTMLDialogElement} */ (byId("keys"));
const paints = () => Boolean(state.targets.paint);
const isWiring = () => state.tool === "scissors" && state.anchors.length > 0 && !state.locked;

function escape() {
  if (isWiring()) return dropWire();
  cancelGesture();
  hideSaved();
  showResult();
}

/** The first that has a key gets it. @type {Shortcut[]} */
const SHORTCUTS = [
  ...TOOLS.map(({ name, title, key, when }) => ({ title, when, keys: { [key]: () => pickTool(name) } })),
  { title: "Other side", keys: { X: swapSides }, when: () => paints() && !hasLabels() },
  { title: "New label", keys: { N: newLabel }, when: hasLabels },
  { title: "Other label", keys: { ",": () => stepLabel(-1), ".": () => stepLabel(1) }, when: hasLabels },
  { title: "Brush size", keys: { "[": () => resizeBrush(0.8), "]": () => resizeBrush(1.25) }, when: paints },
  { title: "Fill the wire", keys: { Enter: closeWire }, when: isWiring },
  { title: "Keep the wire as a line", keys: { "Shift+Enter": keepWire }, when: isWiring },
  { title: "Remove an anchor", keys: { Backspace: dropAnchor, "Ctrl+Z": dropAnchor }, when: isWiring },
  { title: "Undo", keys: { "Ctrl+Z": undo } },
  { title: "Redo", keys: { "Ctrl+Shift+Z": redo, "Ctrl+Y": redo } },
  { title: "Views",
    keys: Object.fromEntries(Object.keys(VIEWS).map((view, i) => [i + 1, () => pickView(view)])) },
  { title: "Show the marks", keys: { M: () => update({ marksShown: !state.marksShown }) } },
  { title: "Hold for the bare photograph", keys: { O: () => update({ peeking: true }) } },
  { title: "Hold to move", keys: { Space: () => holdSpace(true) } },
  { title: "Zoom", keys: { "-": () => zoom(1 / 1.5), "+": () => zoom(1.5) } },
  { title: "Fit", keys: { 0: fit } },
  { title: "Fit the box", keys: { 9: () => fitBox(boxOnPhoto()) }, when: () => Boolean(state.targets.box) },
  { title: "True pixels", keys: { Z: truePixels } },
  { title: "Inputs, graph and source", keys: { I: () => togglePanel("inspector") } },
  { title: "Previous and next item", keys: { "←": () => step(-1), "→": () => step(1) }, when: isBatch },
  { title: "Save and next", keys: { "Ctrl+Enter": saveAndNext }, when: isBatch },
  { title: "Save", keys: { "Ctrl+S": save } },
  { title: "Cancel, or back to the result", keys: { Esc: escape } },
  { title: "Shortcuts", keys: { "?": showSheet } },
];

const offered = () => SHORTCUTS.filter(({ when }) => when?.() ?? true);

function showSheet() {
  fill(byId("key-list"), ...offered().map(({ title, keys }) => make("div", {}, make("dt", {}, title),
    make("dd", {}, ...Object.keys(keys).map((key) => make("kbd", {}, key))))));
  sheet.showModal();
}

/** @param {KeyboardEvent} event */
function nameOf(event) {
  /** @type {Record<string, string>} */
  const names = { " ": "Space", "=": "+", Escape: "Esc", ArrowLeft: "←", ArrowRight: "→" };
  const key = names[event.key] ?? (event.key.length === 1 ? event.key.toUpperCase() : event.key);
  // AltGr, which some layouts need for brackets, arrives as Ctrl and Alt.
  const control = (event.ctrlKey || event.metaKey) && !event.altKey;
  const shift = event.shiftKey && (control || key === "Enter");
  return `${control ? "Ctrl+" : ""}${shift ? "Shift+" : ""}${key}`;
}

/** Whether the control in focus has a use of its own for the key. @param {string} name */
function isTaken(name) {
  const focused = document.activeElement;
  if (focused?.matches("input[type=text], select")) return name !== "Ctrl+S";
  if (focused?.matches("input") && ["←", "→"].includes(name)) return true;
  return ["Space", "Enter"].includes(name) && !state.pointer && Boolean(focused?.matches("button, input"));
}

/** @param {KeyboardEvent} event */
function press(event) {
  const name = nameOf(event);
  // Enter leaves a field, or else the next shortcut would be typed into it.
  const { target } = event;
  if (name === "Enter" && !event.isComposing && target instanceof HTMLElement &&
    target.matches("input[type=text], select")) return target.blur();
  const action = offered().find(({ keys }) => Object.hasOwn(keys, name))?.keys[name];
  if (!action || sheet.open || isTaken(name) || (event.altKey && /^[A-Z\d←→]$/.test(name))) return;
  event.preventDefault();
  // Leaving a field commits what was typed, and keeps Space from clicking a button on release.
  const leaves = name === "Ctrl+S" || name === "Space";
  if (leaves && document.activeElement instanceof HTMLElement) document.activeElement.blur();
  action();
}

/** @param {string} [name] All of them, if absent. */
function letGo(name) {
  if (!name || name === "Space") holdSpace(false);
  if (!name || name === "O") update({ peeking: false });
}

export function startKeys() {
  addEventListener("keydown", press);
  addEventListener("keyup", (event) => letGo(nameOf(event)));
  addEventListener("blur", () => letGo());
  byId("keys-toggle").onclick = showSheet;
  byId("keys-close").onclick = () => sheet.close();
}

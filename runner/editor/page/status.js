// What the page says: hints, numbers, errors, and which value is on show.
import { byId, duration, fill, icon, iconButton, make } from "./dom.js";
import { shownStep } from "./graph.js";
import { hasLabels, isUnmarked, missingInput } from "./marks.js";
import { takeOver } from "./running.js";
import { state, update, watch } from "./state.js";
import { currentTool } from "./toolbox.js";

/** @param {string} id @param {import("./dom.js").Child[]} children */
function say(id, ...children) {
  fill(byId(id), ...children);
  byId(id).hidden = !children.some(Boolean);
}

/** The next thing to do, as long as nothing is marked. */
function advice() {
  const { opened, targets, error, line, box, anchors } = state;
  if (!opened || error || state.locked || line || box || anchors.length > 0) return "";
  const missing = missingInput();
  if (!missing && !isUnmarked()) return "";
  const wanted = missing?.name ?? targets.box;
  if (!wanted || state.show !== opened.pipeline.result) return "";
  if (wanted === targets.box) return "Drag a box around the object to begin.";
  if (wanted === targets.points) return "Click on the picture to begin.";
  if (wanted !== targets.paint) return `The pipeline needs its input “${wanted}”.`;
  return hasLabels() ? "Brush through each part with a label of its own."
    : "Brush on the object and on the background to begin.";
}

const LOCKS = {
  stopped: ["kerf edit has stopped, so drawing is off",
    "New marks could not be stored. Start it again, and open the address that it prints."],
  superseded: ["This picture is open in another tab, so drawing is off",
    "Only the tab that opened it last can store marks."],
};

function showLock() {
  const { locked } = state;
  for (const id of ["tools", "options"]) byId(id).inert = Boolean(locked);
  if (!locked) return say("locked");
  const [title, text] = LOCKS[locked];
  say("locked", make("div", { class: "card-head" }, icon("alert"), make("h2", {}, title),
    locked === "superseded" &&
      make("button", { id: "take-over", class: "primary", onclick: takeOver }, "Continue here")),
  make("p", {}, text));
}

function showError() {
  const error = state.locked ? null : state.error;
  say("error",
    error && make("div", { class: "card-head" }, icon("alert"), make("h2", {}, error.title),
      iconButton("close", "Dismiss", () => update({ error: null }))),
    error && make("p", {}, error.text));
}

export function showResult() {
  if (state.opened) update({ show: state.opened.pipeline.result });
}

function showValue() {
  const { show, opened, report, busy } = state;
  say("value", report?.text);
  if (!opened || show === opened.pipeline.result) return say("showing");
  const step = shownStep();
  const outputs = step?.outputs ?? [];
  const select = make("select", { id: "shown-output", "aria-label": "Output",
    onchange: () => update({ show: `${step?.path}.${select.value}` }) },
  ...outputs.map((name) => make("option", { selected: show.endsWith(`.${name}`) }, name)));
  say("showing", make("h2", { class: "clipped" }, step?.path ?? show), outputs.length > 1 && select,
    !busy && make("span", { class: "quiet clipped" },
      [report?.type, report?.size?.replaceAll("x", " × ")].filter(Boolean).join(" · ")),
    iconButton("close", "Back to the result (Esc)", showResult));
}

/** @param {number | null} number */
function rounded(number) {
  if (number === null) return "–";
  return String(Math.abs(number) < 1000 ? Number(number.toPrecision(3)) : Math.round(number));
}

function showNumbers() {
  const { report, result, busy } = state;
  fill(byId("numbers"), ...Object.entries(report?.numbers ?? {}).slice(0, 3).map(([name, number]) =>
    make("span", {}, `${name} `, make("b", {}, rounded(number)))));
  fill(byId("timing"), busy && result?.draft ? "sharpening…" : report && duration(report.seconds));
}

export function startStatus() {
  watch(["tool"], () => fill(byId("hint"), currentTool()?.hint));
  watch(["opened", "marks", "error", "locked", "line", "box", "anchors", "show"],
    () => say("coach", advice()));
  watch(["error", "locked"], showError);
  watch(["locked"], showLock);
  watch(["show", "opened", "report", "busy"], showValue);
  watch(["report", "result", "busy"], showNumbers);
  const showBusy = () => document.body.setAttribute("aria-busy", String(state.busy));
  watch(["busy"], showBusy);
  showBusy();
}

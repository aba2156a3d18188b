// Mouse, pen and touch on the stage. One pointer works the tool, and two fingers zoom and pan. Once
// a pen has been seen, one finger pans too, so that a resting hand leaves no marks.
/** @import {Point, Tool} from "./types.js" */
import { byId } from "./dom.js";
import { state, update, watch } from "./state.js";
import { currentTool } from "./toolbox.js";
import { distance, eraser } from "./tools.js";
import { pan, toPhoto, zoom } from "./viewport.js";

const MIDDLE_BUTTON = 1;
const RIGHT_BUTTON = 2;
const PEN_ERASER = 5;

const stage = byId("stage");
/** @type {Map<number, Point>} Those that pan, where they last were. */
const panning = new Map();
/** @type {{id: number, type: string, tool: Tool, at: Point} | null} */
let working = null;
let hasPen = false;
let isSpaceDown = false;

/** @param {MouseEvent} event */
function onStage(event) {
  const { left, top } = stage.getBoundingClientRect();
  return { x: event.clientX - left, y: event.clientY - top };
}

function showCursor() {
  const tool = isSpaceDown || state.locked ? undefined : currentTool()?.tool;
  if (panning.size > 0) stage.style.cursor = "grabbing";
  else if (!state.opened) stage.style.cursor = "";
  else if (!tool) stage.style.cursor = "grab";
  else stage.style.cursor = (state.pointer && tool.cursor?.(state.pointer)) ?? "crosshair";
}

export function cancelGesture() {
  working?.tool.cancel?.();
  working = null;
}

/** @param {boolean} isDown */
export function holdSpace(isDown) {
  isSpaceDown = isDown;
  showCursor();
}

/** @param {PointerEvent} event */
function press(event) {
  const isFinger = event.pointerType === "touch";
  hasPen ||= event.pointerType === "pen";
  if (!state.opened || (working && !(isFinger && working.type === "touch"))) return;
  if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
  event.preventDefault();
  stage.setPointerCapture(event.pointerId);
  if (working) {
    panning.set(working.id, working.at);
    cancelGesture();
  }
  if (!isFinger) panning.clear();
  const at = onStage(event);
  const tool = event.button === PEN_ERASER && state.targets.paint ? eraser : currentTool()?.tool;
  const pans = isSpaceDown || state.locked || event.button === MIDDLE_BUTTON || (isFinger && hasPen);
  if (!tool || pans || panning.size > 0) {
    panning.set(event.pointerId, at);
  } else {
    working = { id: event.pointerId, type: event.pointerType, tool, at };
    tool.press(toPhoto(at), event.button === RIGHT_BUTTON || event.altKey);
  }
  showCursor();
}

/** @param {number} id @param {Point} from @param {Point} to */
function panOrPinch(id, from, to) {
  panning.delete(id);
  const [other] = panning.values();
  panning.set(id, to);
  if (!other) return pan(to.x - from.x, to.y - from.y);
  pan((to.x - from.x) / 2, (to.y - from.y) / 2);
  zoom(Math.max(1, distance(to, other)) / Math.max(1, distance(from, other)),
    { x: (to.x + other.x) / 2, y: (to.y + other.y) / 2 });
}

/** @param {PointerEvent} event */
function move(event) {
  const at = onStage(event);
  const from = panning.get(event.pointerId);
  if (from) {
    panOrPinch(event.pointerId, from, at);
  } else if (working?.id === event.pointerId) {
    working.at = at;
    const between = event.getCoalescedEvents?.() ?? [];
    for (const each of [...between, event]) working.tool.drag?.(toPhoto(onStage(each)));
  } else if (!working && state.opened && !state.locked) {
    currentTool()?.tool?.hover?.(toPhoto(at));
  }
  if (event.pointerType !== "touch") update({ pointer: from ? null : toPhoto(at) });
}

/** @param {PointerEvent} event */
function release(event) {
  panning.delete(event.pointerId);
  if (working?.id === event.pointerId) {
    if (event.type === "pointerup") working.tool.release?.(toPhoto(onStage(event)));
    cancelGesture();
  }
  showCursor();
}

/** A wheel and a pinch zoom. A sideways swipe, or the wheel with Shift, pans. @param {WheelEvent} event */
function scroll(event) {
  event.preventDefault();
  const unit = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 30;
  if (!event.ctrlKey && (event.shiftKey || Math.abs(event.deltaX) > Math.abs(event.deltaY))) {
    pan(-unit * event.deltaX, -unit * event.deltaY);
  } else {
    const pull = unit * event.deltaY / (event.ctrlKey ? 100 : 450);
    zoom(Math.exp(-Math.sign(pull) * Math.min(0.4, Math.abs(pull))), onStage(event));
  }
  update({ pointer: toPhoto(onStage(event)) });
}

export function startPointer() {
  stage.addEventListener("pointerdown", press);
  stage.addEventListener("pointermove", move);
  stage.addEventListener("pointerup", release);
  stage.addEventListener("pointercancel", release);
  stage.addEventListener("pointerleave", () => update({ pointer: null }));
  stage.addEventListener("wheel", scroll, { passive: false });
  stage.addEventListener("contextmenu", (event) => event.preventDefault());
  watch(["pointer", "tool", "opened", "locked"], showCursor);
  watch(["item", "locked"], cancelGesture);
}

// All that the page shows, and who wants to know when it changes.
/** @import {Item, Layer, Line, Marks, Opened, Point, Report, Source} from "./types.js" */

export const state = {
  items: /** @type {Item[]} */ ([]),
  item: 0,
  opened: /** @type {Opened | null} */ (null),
  source: /** @type {Source | null} */ (null),

  marks: /** @type {Marks} */ ({ values: {}, drawn: {} }),
  past: /** @type {Marks[]} */ ([]),
  future: /** @type {Marks[]} */ ([]),

  tool: "",
  label: 2,
  size: 10, // Of the brush, on the screen.
  tolerance: 32,
  contiguous: true,
  // The inputs that the tools change.
  targets: { paint: "", box: "", points: "" },

  // Gestures that are under way, and lines that the server has not yet painted.
  pointer: /** @type {Point | null} */ (null),
  lines: /** @type {Line[]} */ ([]),
  line: /** @type {Line | null} */ (null),
  box: /** @type {number[] | null} */ (null),
  anchors: /** @type {Point[]} */ ([]),
  wire: /** @type {number[]} */ ([]),

  view: "overlay",
  show: "", // An output or an inner value.
  marksShown: true,
  peeking: false,
  panel: "inputs",
  // A point of the photograph is at x * scale + left on the stage.
  viewport: { scale: 1, left: 0, top: 0 },

  overview: /** @type {Layer | null} */ (null),
  photo: /** @type {Layer | null} */ (null),
  painted: /** @type {Layer | null} */ (null),
  result: /** @type {Layer | null} */ (null),
  report: /** @type {Report | null} */ (null),
  times: /** @type {Record<string, number>} */ ({}),
  busy: true,
  // Why marks cannot be stored, and so cannot be made.
  locked: /** @type {"" | "stopped" | "superseded"} */ (""),
  error: /** @type {{title: string, text: string} | null} */ (null),
};

/** @typedef {typeof state} State */

export const URGENT = true;
const LONGEST_STILL = 60; // In milliseconds.

/** @type {{keys: (keyof State)[], react: () => void, isUrgent: boolean}[]} */
const watchers = [];
/** @type {Set<() => void> | null} What waits while the page holds still. */
let postponed = null;
let stillTimer = 0;

/** @param {(keyof State)[]} keys @param {() => void} react */
export function watch(keys, react, isUrgent = false) {
  watchers.push({ keys, react, isUrgent });
}

/**
 * Until the next run ends, or for a moment, only urgent watchers and those of the result react. A
 * browser that has no frame under way shows the result as it arrives, and leaves the processor to
 * the server meanwhile.
 */
export function holdStill() {
  catchUp();
  postponed = new Set();
  stillTimer = setTimeout(catchUp, LONGEST_STILL);
}

function catchUp() {
  clearTimeout(stillTimer);
  const due = postponed ?? [];
  postponed = null;
  for (const react of due) react();
}

/** @param {Partial<State>} change */
export function update(change) {
  if (change.busy === false || "opened" in change) catchUp();
  const changed = /** @type {(keyof State)[]} */ (Object.keys(change))
    .filter((key) => state[key] !== change[key]);
  Object.assign(state, change);
  for (const { keys, react, isUrgent } of watchers) {
    if (!keys.some((key) => changed.includes(key))) continue;
    if (postponed && !isUrgent && !changed.includes("result")) postponed.add(react); else react();
  }
}

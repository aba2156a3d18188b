// Keeps the layers in step with the marks and with the part that is in sight.
/** @import {Layer, Marks, Point} from "./types.js" */
import { ask, stream, Unreachable } from "./api.js";
import { make } from "./dom.js";
import { patched } from "./drafts.js";
import { boxOnPhoto, firstTargets, missingInput, pastOf, portNamed, resultKind } from "./marks.js";
import { state, update, URGENT, watch } from "./state.js";
import { coversSight, fitBox, visibleExtent } from "./viewport.js";

/** Tells the server which tab is speaking. */
export const tab = crypto.randomUUID();

const KEYS = /** @type {const} */ ({ photo: "photo", marks: "painted", result: "result" });
/** @type {Map<number, {marks: Marks, past: Marks[], future: Marks[], anchors: Point[], wire: number[]}>} */
const histories = new Map();
let serial = 0; // Counts runs and openings. Answers to any but the last are dropped.
let isLooking = false;
/** @type {{draft: Layer, exact: Layer} | null} The last result that came after a draft. */
let sharpened = null;
let stored = state.marks; // The last that the server is known to have on disk.

/** @param {string} title @param {unknown} cause */
export function fail(title, cause) {
  const text = cause instanceof Error ? cause.message : String(cause);
  update({ error: { title: cause instanceof Unreachable ? "kerf edit has stopped" : title, text } });
}

/** @param {any} head @param {Uint8Array<ArrayBuffer>} body @returns {Layer | null} */
function layerOf(head, body) {
  if (!head.window) return null;
  if (!head.channels) return { ...head, runs: new Int32Array(body.buffer) };
  const [width, height] = [2, 3].map((side) => Math.ceil(head.window.box[side] / head.window.step));
  const image = new ImageData(width, height);
  const { data } = image;
  if (head.channels === 4) data.set(body);
  for (let from = 0, to = 0; head.channels === 3 && to < data.length; from += 3, to += 4) {
    data[to] = body[from];
    data[to + 1] = body[from + 1];
    data[to + 2] = body[from + 2];
    data[to + 3] = 255;
  }
  const picture = make("canvas", { width, height });
  picture.getContext("2d")?.putImageData(image, 0, 0);
  return { ...head, picture };
}

/** The cut-out view shows the pipeline's own soft cut-out, after its mask, which is quicker. */
function valuesToShow() {
  const { show, view, opened } = state;
  if (view !== "cutout" || show !== opened?.pipeline.result || !portNamed("outputs", "cutout")) {
    return [show];
  }
  return resultKind() === "mask" ? [show, "cutout"] : ["cutout"];
}

async function run() {
  if (!state.opened || state.locked) return;
  const mine = ++serial;
  const { item, marks, targets: { paint } } = state;
  let unsaved = "";
  /** @type {Layer | null} */
  let draft = null;
  const take = (/** @type {any} */ head, /** @type {Uint8Array<ArrayBuffer>} */ body) => {
    if (mine !== serial) return;
    unsaved ||= head.unsaved;
    const layer = layerOf(head, body);
    if (head.layer === "marks" && !unsaved) stored = marks;
    if (head.layer === "marks") update({ painted: layer, lines: [] });
    if (head.layer === "result") {
      if (draft && layer) sharpened = { draft, exact: layer };
      draft = head.draft ? layer : null;
      update({ result: draft ? patched(draft, sharpened) : layer, error: null });
    }
    if (head.report) update({ report: head.report, times: { ...state.times, ...head.report.times } });
  };
  try {
    for (const show of valuesToShow()) {
      if (mine !== serial) return;
      const window = visibleExtent();
      const answer = stream("run", { tab, serial: mine, item, marks, paint, show, window }, take);
      update({ busy: true });
      await answer;
    }
  } catch (error) {
    if (mine !== serial) return;
    update({ result: null, report: null, error: null });
    const isWaiting = missingInput() && String(error).includes("is missing its input");
    if (!isWaiting) fail("The run failed", error);
  }
  if (mine !== serial) return;
  if (unsaved) fail("The marks could not be stored", unsaved);
  update({ busy: false });
}

/** Fetches the layers that no longer cover what is in sight. One request is under way at a time. */
async function look() {
  if (!state.opened || isLooking) return;
  const layers = /** @type {(keyof KEYS)[]} */ (Object.keys(KEYS)).filter((name) => {
    const layer = state[KEYS[name]];
    if (name === "photo") return !layer || !coversSight(layer.window);
    return layer && !state.busy && !state.locked && !coversSight(layer.window);
  }).reverse();
  if (layers.length === 0) return;
  const { item, opened } = state;
  const asked = serial;
  isLooking = true;
  try {
    await stream("look", { item, layers, window: visibleExtent() }, (head, body) => {
      if (opened !== state.opened || (head.layer !== "photo" && asked !== serial)) return;
      const layer = layerOf(head, body);
      if (!layer) return run(); // The server has closed this item for those of other tabs.
      update({ [KEYS[/** @type {keyof KEYS} */ (head.layer)]]: layer });
      const [, , width, height] = layer?.window.box ?? [];
      const isWhole = width === opened.width && height === opened.height;
      if (head.layer === "photo" && isWhole) update({ overview: layer });
    });
  } catch (error) {
    return fail("The picture could not be shown", error);
  } finally {
    isLooking = false;
  }
  look();
}

/** Opening the item that is open already keeps its view: the pipeline has changed. @param {number} item */
export async function open(item) {
  const before = state.opened;
  const isSame = before && item === state.item;
  // A superseded tab would put its old marks in the place of the other's.
  if (state.locked === "stopped" || (state.locked && isSame)) return;
  const mine = ++serial;
  sharpened = null;
  const { marks, past, future, anchors, wire } = state;
  if (before) histories.set(state.item, { marks, past, future, anchors, wire });
  if (!isSame) {
    update({ item, opened: null, overview: null, photo: null, painted: null, result: null,
      lines: [], line: null, anchors: [], wire: [], past: [], future: [] });
  }
  update({ busy: true, locked: "", error: null, report: null, times: {} });
  try {
    const opened = await ask("open", { tab, serial: mine, item });
    if (isSame ? item !== state.item : mine !== serial) return;
    const known = histories.get(item);
    const isKnown = known && canonical(known.marks) === canonical(opened.marks);
    const history = isKnown ? known : { marks: opened.marks, past: pastOf(opened.marks), future: [] };
    if (!isSame) stored = history.marks;
    const { inputs, result } = opened.pipeline;
    const keepsShow = isSame && state.show !== before.pipeline.result;
    update({ ...(!isSame && history), opened, targets: firstTargets(inputs),
      show: keepsShow ? state.show : result });
  } catch (error) {
    if (mine !== serial) return;
    update({ busy: false });
    fail("This item cannot be opened", error);
  }
}

/** Takes the item back from another tab, with the marks that were made there. */
export function takeOver() {
  update({ opened: null });
  open(state.item);
}

/** The same text for the same marks, whatever the order of their keys. @param {Marks} marks */
const canonical = (marks) => JSON.stringify(marks, (_key, value) =>
  (value instanceof Object && !Array.isArray(value)
    ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1))) : value));

export function startRunning() {
  let fitted = -1;
  watch(["opened"], () => {
    const isNew = state.opened && fitted !== state.item;
    fitted = state.opened ? state.item : -1;
    if (!isNew || !state.opened) return;
    // A reviewer has come for the object, however small it is.
    const box = state.items.length > 1 ? boxOnPhoto() : null;
    const { width, height } = state.opened;
    fitBox(box && 5 * (box[2] - box[0]) * (box[3] - box[1]) < width * height ? box : null);
  });
  let shown = "";
  watch(["opened", "marks", "show", "targets"], () => {
    shown = valuesToShow().join();
    run();
  }, URGENT);
  watch(["view"], () => {
    if (shown !== (shown = valuesToShow().join())) run();
  });
  watch(["opened", "viewport", "busy"], look);
  addEventListener("beforeunload", (event) => {
    const isUnstored = (state.error || state.locked) && state.marks !== stored;
    if (isUnstored || state.anchors.length > 1) event.preventDefault();
  });
}

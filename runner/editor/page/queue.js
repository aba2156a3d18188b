// The items of a batch, the least confident first.
/** @import {Item} from "./types.js" */
import { byId, fileName, fill, icon, make } from "./dom.js";
import { open } from "./running.js";
import { state, update, watch } from "./state.js";

const LISTED = 200; // On either side of the current item.
/** @type {Set<number>} */
const seen = new Set();
/** @type {number[]} */
let order = [];
let isRanking = false;
let ranked = 0;

export const isBatch = () => state.items.length > 1;
export const rankedCount = () => ranked;

/** @param {Item[]} items */
function setItems(items) {
  const rank = (/** @type {number} */ item) => items[item].confidence ?? Number.MAX_VALUE;
  order = [...items.keys()].sort((a, b) => rank(a) - rank(b));
  update({ items });
}

/** @param {number[]} confidences Of the next items. Below 0 is a failure. */
export function addConfidences(confidences) {
  if (confidences.length === 0) return;
  for (const confidence of confidences) state.items[ranked++].confidence = confidence;
  setItems([...state.items]);
}

/** @param {number} item @param {Item["progress"]} progress */
export function setProgress(item, progress) {
  if (state.items[item].progress === progress) return;
  state.items[item].progress = progress;
  update({ items: [...state.items] });
}

/** @param {number} by */
export function step(by) {
  const item = order[order.indexOf(state.item) + by];
  if (item !== undefined) open(item);
}

/** The order may have changed behind the reviewer, so this goes by what is left to look at. */
export const nextToReview = () =>
  order.find((item) => !seen.has(item) && state.items[item].progress !== "saved");

/** @param {number} item */
function entry(item) {
  const { title, progress, confidence } = state.items[item];
  // The confidence is that of the batch's own inputs, which a saved item has left behind.
  const hasFailed = (confidence ?? 0) < 0;
  const failure = progress === "saved" ? "corrected" : "failed";
  return make("li", {}, make("button", {
    id: `item-${item}`, title, "aria-current": item === state.item, onclick: () => open(item),
  }, make("span", { class: "progress", role: "img", "aria-label": progress },
    progress === "saved" && icon("check"), progress === "marked" && make("span", { class: "dot" })),
  make("span", { class: "clipped" }, fileName(title).replace(/(?<=.)\.\w+$/, "")),
  make("span", { class: hasFailed ? `quiet ${failure}` : "quiet" },
    hasFailed ? failure : confidence?.toFixed(2))));
}

function draw() {
  if (!isBatch()) return;
  const { length } = state.items;
  const at = order.indexOf(state.item);
  const saved = state.items.filter(({ progress }) => progress === "saved").length;
  fill(byId("queue-count"), `${at + 1} of ${length}`,
    saved > 0 && make("span", { class: "quiet" }, ` · ${saved} saved`));
  const sorting = ranked < length ? `Ranking ${ranked} of ${length}…` : "Least confident first";
  fill(byId("queue-order"), isRanking ? sorting : "In the batch’s order");
  fill(byId("queue-items"), ...order.slice(Math.max(0, at - LISTED), at + LISTED).map(entry));
  byId("previous").toggleAttribute("disabled", at === 0);
  byId("next").toggleAttribute("disabled", at === length - 1);
}

/** @param {{items: Item[], ranking: boolean}} batch */
export function startQueue({ items, ranking }) {
  isRanking = ranking;
  watch(["items", "item"], draw);
  watch(["opened", "error"], () => {
    if (!state.opened && !state.error) return;
    seen.add(state.item);
    document.getElementById(`item-${state.item}`)?.scrollIntoView({ block: "nearest" });
  });
  let { opened } = state;
  watch(["opened", "marks"], () => {
    if (state.opened && opened === state.opened) setProgress(state.item, "marked");
    opened = state.opened;
  });
  byId("previous").onclick = () => step(-1);
  byId("next").onclick = () => step(1);
  setItems(items);
}

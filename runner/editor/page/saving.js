// Save and Save as test, and the card that tells what was written.
import { ask } from "./api.js";
import { byId, fill, icon, iconButton, make } from "./dom.js";
import { missingInput } from "./marks.js";
import { isBatch, nextToReview, setProgress, step } from "./queue.js";
import { fail, open, tab } from "./running.js";
import { state, update, watch } from "./state.js";
import { pickTool } from "./toolbox.js";

const UNFINISHED = "The scissors’ outline is unfinished. Enter fills it, and Esc cancels it.";

const card = byId("saved");
let isSaving = false;

export const hideSaved = () => { card.hidden = true; };

/** An item that cannot be opened has nothing to save, but must not hold up the review. */
const isDeadEnd = () => isBatch() && !state.opened && !state.busy;

function showButtons() {
  const isOff = isSaving || !state.opened || Boolean(state.locked || missingInput());
  const label = isDeadEnd() ? "Next" : isBatch() ? "Save and next" : "Save";
  byId("save").toggleAttribute("disabled", isOff && !isDeadEnd());
  byId("save-test").toggleAttribute("disabled", isOff);
  byId("save").textContent = isSaving ? "Saving…" : label;
}

/** @param {string} title @param {{files: string[], command: string}} saved */
function tell(title, { files, command }) {
  const copy = make("button", { class: "link", async onclick() {
    await navigator.clipboard.writeText(command);
    copy.textContent = "Copied";
  } }, "Copy command");
  const details = make("div", { class: "details", hidden: true },
    make("p", { class: "quiet" }, files.join("\n")), make("pre", { id: "command" }, command));
  const more = make("button", { id: "saved-more", class: "link", "aria-expanded": false, onclick() {
    details.hidden = !details.hidden;
    more.setAttribute("aria-expanded", String(!details.hidden));
  } }, "Details");
  fill(card,
    make("div", { class: "card-head" }, icon("check"), make("h2", {}, title), more, copy,
      iconButton("close", "Close", hideSaved)), details);
  card.hidden = false;
}

/** @param {"save" | "test"} question @param {boolean} goesOn To the next item, if there is one. */
async function write(question, goesOn) {
  if (isSaving || !state.opened || state.locked) return;
  if (state.anchors.length > 0) {
    pickTool("scissors");
    return fail("Nothing was saved", UNFINISHED);
  }
  const { item, marks } = state;
  isSaving = true;
  hideSaved();
  showButtons();
  try {
    const saved = await ask(question, { tab, item, marks });
    const isUntouched = item === state.item && marks === state.marks;
    if (question === "save" && (isUntouched || item !== state.item)) setProgress(item, "saved");
    const next = goesOn && isUntouched ? nextToReview() : undefined;
    if (next !== undefined) open(next);
    else if (question === "test") tell("Saved as a test", saved);
    else tell(goesOn && isUntouched ? "Saved. That was the last item." : "Saved", saved);
  } catch (error) {
    fail("Nothing was saved", error);
  }
  isSaving = false;
  showButtons();
}

export const save = () => write("save", false);

export function saveAndNext() {
  if (!isDeadEnd()) return write("save", isBatch());
  const next = nextToReview();
  return next === undefined ? step(1) : open(next);
}

export function startSaving() {
  byId("save").onclick = saveAndNext;
  byId("save-test").onclick = () => write("test", false);
  watch(["opened", "marks", "items", "busy", "locked"], showButtons);
  watch(["opened", "marks", "item", "line", "box", "anchors", "show", "view", "source", "locked"],
    hideSaved);
  watch(["anchors"], () => state.error?.text === UNFINISHED && update({ error: null }));
  showButtons();
}

// Save and Save as test, and the card that tells what was written.
import { ask } from "./api.js";
import { byId, fill, icon, iconButton, make } from "./dom.js";
import { missingInput } from "./marks.js";
import { isBatch, nextToReview, setProgress } from "./queue.js";
import { fail, open, tab } from "./running.js";
import { state, watch } from "./state.js";

const card = byId("saved");
let isSaving = false;

export const hideSaved = () => { card.hidden = true; };

function showButtons() {
  const isOff = isSaving || !state.opened || Boolean(missingInput());
  byId("save").toggleAttribute("disabled", isOff);
  byId("save-test").toggleAttribute("disabled", isOff);
  byId("save").textContent = isSaving ? "Saving…" : isBatch() ? "Save and next" : "Save";
}

/** @param {string} title @param {{files: string[], command: string}} saved */
function tell(title, { files, command }) {
  const copy = make("button", { class: "link", async onclick() {
    await navigator.clipboard.writeText(command);
    copy.textContent = "Copied";
  } }, "Copy command");
  fill(card,
    make("div", { class: "card-head" }, icon("check"), make("h2", {}, title), copy,
      iconButton("close", "Close", hideSaved)),
    make("p", { class: "quiet" }, files.join("\n")), make("pre", { id: "command" }, command));
  card.hidden = false;
}

/** @param {"save" | "test"} question @param {boolean} goesOn To the next item, if there is one. */
async function write(question, goesOn) {
  if (isSaving || !state.opened) return;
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
export const saveAndNext = () => write("save", isBatch());

export function startSaving() {
  byId("save").onclick = saveAndNext;
  byId("save-test").onclick = () => write("test", false);
  watch(["opened", "marks", "items"], showButtons);
  watch(["marks", "item", "line", "box"], hideSaved);
  showButtons();
}

// Starts the parts, opens the first item, and keeps an eye on the server.
import { ask, Unreachable } from "./api.js";
import { startForm } from "./form.js";
import { startFrame, togglePanel } from "./frame.js";
import { startGraph } from "./graph.js";
import { startKeys } from "./keys.js";
import { startPointer } from "./pointer.js";
import { addConfidences, nextToReview, rankedCount, startQueue } from "./queue.js";
import { fail, open, startRunning, tab } from "./running.js";
import { startSaving } from "./saving.js";
import { startSource } from "./source.js";
import { startStage } from "./stage.js";
import { state, update } from "./state.js";
import { startStatus } from "./status.js";
import { startToolbox } from "./toolbox.js";
import { followStage } from "./viewport.js";

const POLL_MILLISECONDS = 400;
const LONGEST_RANKING = 5000; // After that, the review begins with what is known.

const pause = (/** @type {number} */ milliseconds) =>
  new Promise((resume) => { setTimeout(resume, milliseconds); });

/** Takes in new confidences, another tab's claim to the item, and the pipeline if it has been saved. */
async function poll() {
  const { item, opened } = state;
  const { changes, confidences, superseded } = await ask("status", { tab, item, ranked: rankedCount() });
  if (superseded && opened && opened === state.opened) update({ locked: "superseded" });
  addConfidences(confidences);
  const known = state.source;
  if (changes === known?.changes) return;
  const source = await ask("source");
  update({ source });
  if (source.mistakes.length > 0) {
    update({ panel: "source" });
    togglePanel("inspector", true);
  } else if (known) {
    await open(state.item);
  }
}

/** The way to it may come back, as a tunnel does. The marks are then sent again. @param {unknown} cause */
async function awaitServer(cause) {
  if (cause instanceof Unreachable) update({ locked: "stopped" });
  else fail("The page failed", cause);
  do await pause(5 * POLL_MILLISECONDS); while (await poll().then(() => false, () => true));
  if (state.locked === "stopped") update({ locked: "" });
  await open(state.item);
}

async function main() {
  startStatus();
  const batch = await ask("start");
  for (const start of [startRunning, () => startQueue(batch), startFrame, startStage, startToolbox,
    startPointer, startForm, startGraph, startSource, startSaving, startKeys, followStage]) start();

  await poll();
  const isUndecided = () => !state.opened && !state.error;
  while (batch.ranking && rankedCount() < state.items.length && isUndecided() &&
    performance.now() < LONGEST_RANKING) {
    await pause(POLL_MILLISECONDS / 2);
    await poll();
  }
  if (isUndecided()) open(nextToReview() ?? 0);
  for (;;) {
    await pause(POLL_MILLISECONDS);
    await poll().catch(awaitServer);
  }
}

main().catch((error) => {
  update({ busy: false });
  fail("The page failed", error);
});

// The live wire: the cheapest path along edges from the last anchor to the pointer.
/** @import {Point, Tool} from "./types.js" */
import { ask } from "./api.js";
import { centreOf } from "./guides.js";
import { addMark, pointsText } from "./marks.js";
import { fail } from "./running.js";
import { state, update } from "./state.js";
import { distance, grip } from "./tools.js";
import { pixelAt } from "./viewport.js";

/** @type {Point[] | null} */
let wanted = null;
let isAsking = false;

/** @param {Point[]} points @returns {Promise<number[]>} */
const pathThrough = async (points) =>
  (await ask("wire", { item: state.item, values: { points: pointsText(points) } })).path;

/** Only the pointer's last place is asked for, however fast it moves. @param {Point[]} points */
async function follow(points) {
  wanted = points;
  if (isAsking) return;
  isAsking = true;
  try {
    for (let asked; (asked = wanted);) {
      wanted = null;
      const wire = await pathThrough(asked);
      if (state.anchors[0] === asked[0]) update({ wire });
    }
  } catch (error) {
    fail("The scissors failed", error);
  }
  isAsking = false;
}

/** @param {Point} at */
const closesAt = (at) => state.anchors.length > 1 && distance(at, centreOf(state.anchors[0])) <= grip();

export function dropWire() {
  wanted = null;
  update({ anchors: [], wire: [] });
}

/** Lets go of the pointer, and keeps the anchors. */
export function restWire() {
  if (state.anchors.length > 0 && !state.locked) follow(state.anchors);
}

export function dropAnchor() {
  if (state.anchors.length <= 1) return dropWire();
  update({ anchors: state.anchors.slice(0, -1) });
  follow(state.anchors);
}

/** Marks all that the wire encloses. */
export function closeWire() {
  const { anchors, label } = state;
  if (anchors.length < 2) return;
  dropWire();
  addMark({ label, tool: "scissors", values: { points: pointsText(anchors), closed: "true" } });
}

/** Marks the wire itself, as a thin line. */
export async function keepWire() {
  const { anchors, label, item } = state;
  if (anchors.length < 2) return;
  dropWire();
  try {
    const line = await pathThrough(anchors);
    if (item === state.item) addMark({ label, width: 3, line });
  } catch (error) {
    fail("The scissors failed", error);
  }
}

/** @param {Point} at */
function aim(at) {
  const { anchors } = state;
  if (anchors.length > 0) follow([...anchors, closesAt(at) ? anchors[0] : pixelAt(at)]);
}

/** An anchor is set on release, so that a finger can aim first. @type {Tool} */
export const scissors = {
  press: aim,
  drag: aim,
  hover: aim,
  release(at) {
    const last = state.anchors.at(-1);
    const isTwice = last && distance(at, centreOf(last)) <= grip() / 3;
    if (closesAt(at) || isTwice) return closeWire();
    update({ anchors: [...state.anchors, pixelAt(at)] });
    follow(state.anchors);
  },
  cursor: (at) => (closesAt(at) ? "pointer" : "crosshair"),
};

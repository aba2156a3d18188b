// The bars and panels round the stage: title, views, history, tabs and zoom.
import { byId, fileName, fill, make } from "./dom.js";
import { portNamed, redo, resultKind, undo } from "./marks.js";
import { isBatch } from "./queue.js";
import { state, update, watch } from "./state.js";
import { toggleZoom, zoom } from "./viewport.js";

export const VIEWS = { overlay: "Overlay", outline: "Outline", cutout: "Cut-out", mask: "Mask" };
const PANELS = { inputs: "Inputs", graph: "Graph", source: "Source" };

const narrow = matchMedia("(max-width: 1000px)");
const hasRegions = () => ["mask", "labels"].includes(resultKind() ?? "mask");

/** @param {string} view */
const suits = (view) =>
  hasRegions() || (view === "cutout" ? Boolean(portNamed("outputs", "cutout")) : view !== "outline");

/** @param {string} view */
export function pickView(view) {
  // A picture has only one view, so choosing another leads back to the result.
  const leaves = !state.result?.runs && state.opened;
  if (suits(view)) update({ view, show: leaves ? leaves.pipeline.result : state.show });
}

/** @param {"inspector" | "queue"} id @param {boolean} [isOpen] */
export function togglePanel(id, isOpen = Boolean(byId(id).hidden)) {
  byId(id).hidden = !isOpen;
  byId(`${id}-toggle`).setAttribute("aria-expanded", String(isOpen));
}

function showTitle() {
  const { opened, items, item } = state;
  const title = items[item]?.title ?? "";
  document.title = `${fileName(title)} – kerf`;
  fill(byId("title"), fileName(title));
  byId("title").title = title;
  fill(byId("subtitle"), opened && `${fileName(opened.pipeline.name)} · ${opened.width} × ${opened.height}`);
}

function showViews() {
  const plain = { mask: "Mask", labels: "Labels" }[resultKind() ?? "mask"] ?? "Result";
  fill(byId("views"), ...Object.entries({ ...VIEWS, mask: plain }).map(([view, title], i) =>
    make("button", { id: `view-${view}`, title: `${title} (${i + 1})`, disabled: !suits(view),
      "aria-pressed": view === state.view, onclick: () => pickView(view) }, title)));
}

function showTabs() {
  const names = Object.keys(PANELS);
  const onkeydown = (/** @type {KeyboardEvent} */ event) => {
    const by = { ArrowLeft: names.length - 1, ArrowRight: 1 }[event.key];
    if (!by) return;
    event.stopPropagation();
    update({ panel: names[(names.indexOf(state.panel) + by) % names.length] });
    byId(`tab-${state.panel}`).focus();
  };
  fill(byId("tabs"), ...Object.entries(PANELS).map(([panel, title]) => make("button", {
    id: `tab-${panel}`, role: "tab", "aria-controls": `panel-${panel}`, onkeydown,
    "aria-selected": panel === state.panel, tabindex: panel === state.panel ? 0 : -1,
    onclick: () => update({ panel }),
  }, title, panel === "source" && Boolean(state.source?.mistakes.length) &&
    make("span", { class: "dot", "--tint": "var(--wrong)", role: "img", "aria-label": "has mistakes" }))));
  for (const panel of names) byId(`panel-${panel}`).hidden = panel !== state.panel;
  byId("inspector").dataset.panel = state.panel;
}

function showButtons() {
  byId("undo").toggleAttribute("disabled", state.past.length === 0 || Boolean(state.locked));
  byId("redo").toggleAttribute("disabled", state.future.length === 0 || Boolean(state.locked));
  byId("marks-toggle").setAttribute("aria-pressed", String(state.marksShown));
  byId("zooming").style.visibility = state.opened ? "" : "hidden";
}

/** A narrow screen starts with all its room for the picture. */
function arrangePanels() {
  byId("queue-toggle").hidden = !isBatch();
  togglePanel("queue", isBatch() && !narrow.matches);
  togglePanel("inspector", !narrow.matches && !(isBatch() && innerWidth < 1300));
}

export function startFrame() {
  byId("undo").onclick = undo;
  byId("redo").onclick = redo;
  byId("zoom").onclick = toggleZoom;
  byId("zoom-in").onclick = () => zoom(1.5);
  byId("zoom-out").onclick = () => zoom(1 / 1.5);
  byId("marks-toggle").onclick = () => update({ marksShown: !state.marksShown });
  byId("inspector-toggle").onclick = () => togglePanel("inspector");
  byId("queue-toggle").onclick = () => togglePanel("queue");
  narrow.onchange = arrangePanels;
  watch(["item"], () => narrow.matches && togglePanel("queue", false));
  watch(["item", "opened"], showTitle);
  let isFirst = true;
  watch(["opened"], () => {
    if (!state.opened) return;
    if (!suits(state.view) || (isFirst && !hasRegions())) update({ view: "mask" });
    isFirst = false;
  });
  watch(["opened", "view"], showViews);
  watch(["panel", "source"], showTabs);
  watch(["past", "future", "marksShown", "locked", "opened"], showButtons);
  watch(["viewport"], () =>
    fill(byId("zoom"), `${Math.round(100 * state.viewport.scale * devicePixelRatio)}%`));
  for (const show of [arrangePanels, showViews, showTabs, showButtons]) show();
}

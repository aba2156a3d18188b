// The pipeline's YAML, with each mistake under its line.
import { byId, fileName, fill, make } from "./dom.js";
import { state, watch } from "./state.js";

const MOST_LINES = 3000;
let chosen = "";

/** @param {string} line */
function coloured(line) {
  return line.split(/((?<!\S)#.*|\$[\w.-]+|(?<![\w.-])[\w.-]+(?=:(?:\s|$)))/).map((part, i) => {
    if (i % 2 === 0) return part;
    return make("span", { class: { "#": "comment", $: "reference" }[part[0]] ?? "key" }, part);
  });
}

function draw() {
  const panel = byId("panel-source");
  const { files = [], mistakes = [] } = state.source ?? {};
  const file = files.find(({ name }) => name === chosen) ?? files[0];
  if (!file) return fill(panel, make("p", {}, "This is a single node, and has no YAML."));

  const lines = file.text.trimEnd().split("\n").slice(0, MOST_LINES);
  const isHere = (/** @type {typeof mistakes[0]} */ mistake) =>
    mistake.file === file.name && mistake.line <= lines.length;
  const note = (/** @type {string} */ text) => make("p", { class: "mistake" }, text);
  const select = make("select", { id: "source-file", "aria-label": "File", onchange() {
    chosen = select.value;
    draw();
  } }, ...files.map(({ name }) =>
    make("option", { value: name, selected: name === file.name }, fileName(name))));

  fill(panel, select,
    ...mistakes.filter((mistake) => !isHere(mistake)).map(({ file: name, line, message }) =>
      note(name ? `${fileName(name)}:${line}: ${message}` : message)),
    ...lines.flatMap((line, i) => {
      const own = mistakes.filter((mistake) => isHere(mistake) && mistake.line === i + 1);
      return [make("div", { class: own.length > 0 ? "line wrong" : "line", "data-line": i + 1 },
        make("span", { "--indent": `${Math.min(20, line.search(/\S|$/)) + 2}ch` }, ...coloured(line))),
      ...own.map(({ message }) => note(message))];
    }),
    make("p", {}, mistakes.length > 0 ? "Until this is mended, the last good version runs."
      : "Save this file in any editor, and it runs again here."));
  panel.querySelector(".wrong")?.scrollIntoView({ block: "center" });
}

export function startSource() {
  watch(["source"], () => { chosen = state.source?.mistakes[0]?.file || chosen; });
  watch(["source", "panel"], () => state.panel === "source" && draw());
}

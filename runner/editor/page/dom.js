// Makes elements. Text only ever becomes text nodes, so no name or message is read as markup.

/** @typedef {Node | string | false | undefined | null} Child */

/**
 * @template {Element} E
 * @param {E} element
 * @param {Record<string, unknown>} attributes Those named `on...` are listeners, and those named
 *     `--...` are CSS variables.
 * @param {Child[]} children
 */
function dress(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") {
      element.addEventListener(name.slice(2), /** @type {EventListener} */ (value));
    } else if (name.startsWith("--") && element instanceof HTMLElement) {
      element.style.setProperty(name, String(value));
    } else if (value !== undefined && (value !== false || name.startsWith("aria-"))) {
      element.setAttribute(name, String(value));
    }
  }
  fill(element, ...children);
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, unknown>} [attributes]
 * @param {Child[]} children
 */
export function make(tag, attributes = {}, ...children) {
  return dress(document.createElement(tag), attributes, children);
}

/** @param {string} tag @param {Record<string, unknown>} attributes @param {Child[]} children */
export function drawing(tag, attributes, ...children) {
  return dress(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/** @param {string} name */
export const icon = (name) =>
  drawing("svg", { "aria-hidden": true }, drawing("use", { href: `#i-${name}` }));

/** @param {string} name @param {string} label @param {() => void} onclick */
export const iconButton = (name, label, onclick) =>
  make("button", { class: "plain", "aria-label": label, title: label, onclick }, icon(name));

/**
 * Replaces the children. The focus stays on the one with the same id.
 * @param {Element} element @param {Child[]} children
 */
export function fill(element, ...children) {
  const focused = element.contains(document.activeElement) && document.activeElement?.id;
  element.replaceChildren(...children.flatMap((child) => child || []));
  if (focused) document.getElementById(focused)?.focus({ preventScroll: true });
}

/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @param {number} seconds */
export function duration(seconds) {
  if (seconds >= 1) return `${seconds.toFixed(1)} s`;
  return `${(1000 * seconds).toFixed(seconds < 0.01 ? 1 : 0)} ms`;
}

/** @param {string} path */
export const fileName = (path) => path.slice(path.lastIndexOf("/") + 1) || path;

// What the server sends and takes.

/**
 * @typedef {object} Port
 * @property {string} name
 * @property {string} about
 * @property {string} type
 * @property {string} kind The nearest type that the page knows, such as "box" or "float".
 * @property {boolean} required
 * @property {string[]} choices
 * @property {string} [default]
 * @property {number} [min]
 * @property {number} [max]
 */

/**
 * @typedef {{name: string, about: string, result: string, inputs: Port[], outputs: Port[]}} Pipeline
 * @typedef {{width: number, height: number, given: Record<string, string>, pipeline: Pipeline,
 *            marks: Marks}} Opened
 * @typedef {{title: string, progress: "new" | "marked" | "saved", confidence?: number}} Item
 */

/**
 * Marks never change in place, so the history can hold on to them.
 * @typedef {{label: number, width: number, line: number[]}} Line
 * @typedef {Line | {label: number, tool: string, values: Record<string, string>}} Mark
 * @typedef {{values: Record<string, string>, drawn: Record<string, Mark[]>}} Marks
 */

/**
 * A part of the photograph, in cells of `step` pixels a side. A layer has a picture of it, or runs:
 * pairs of where each ends in its row, and its label.
 * @typedef {{box: number[], step: number}} Extent
 * @typedef {{window: Extent, picture?: HTMLCanvasElement, runs?: Int32Array, mask?: boolean,
 *            alpha?: boolean, draft?: boolean}} Layer
 */

/**
 * @typedef {object} Report
 * @property {string} type
 * @property {string} [size]
 * @property {string} [text] A value that has no picture, as JSON.
 * @property {number} seconds
 * @property {Record<string, number>} times Of the nodes that ran.
 * @property {Record<string, number | null>} numbers
 * @property {number[][]} paths
 */

/**
 * @typedef {{path: string, from: number[], use?: string, outputs?: string[], file?: string}} Step
 * @typedef {{files: {name: string, text: string}[], changes: number,
 *            mistakes: {file: string, line: number, message: string}[]}} Source
 * @typedef {{x: number, y: number}} Point
 */

/**
 * Its points are in the photograph's pixels. `other` asks for the opposite side.
 * @typedef {object} Tool
 * @property {(at: Point, other: boolean) => void} press
 * @property {(at: Point) => void} [drag]
 * @property {(at: Point) => void} [release]
 * @property {(at: Point) => void} [hover]
 * @property {() => void} [cancel] Drops the gesture in progress.
 * @property {(at: Point) => string} [cursor]
 */

export {};

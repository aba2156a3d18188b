// A draft is coarse. Shown whole, it would make all of the outline flicker at each stroke, so only
// the rows in which it differs from the draft before replace those of the last exact result.
/** @import {Layer} from "./types.js" */

/** The runs of each row. @param {Layer} layer */
function rowsOf({ window: { box, step }, runs = new Int32Array() }) {
  const columns = Math.ceil(box[2] / step);
  const rows = [];
  for (let begin = 0, end = 2; end <= runs.length; end += 2) {
    if (runs[end - 2] === columns) rows.push(runs.subarray(begin, begin = end));
  }
  return rows;
}

/** @param {Layer} draft @param {{draft: Layer, exact: Layer} | null} last */
export function patched(draft, last) {
  if (!last?.exact.runs || JSON.stringify(last.exact.window) !== JSON.stringify(draft.window)) {
    return draft;
  }
  const [now, before, exact] = [draft, last.draft, last.exact].map(rowsOf);
  const rows = now.map((row, y) => (row.every((at, i) => at === before[y][i]) ? exact[y] : row));
  const runs = new Int32Array(rows.reduce((sum, row) => sum + row.length, 0));
  let filled = 0;
  for (const row of rows) {
    runs.set(row, filled);
    filled += row.length;
  }
  return { ...draft, runs };
}

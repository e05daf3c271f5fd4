/** @typedef {string[][]} Table The first row is the header. */

/** Three significant digits, or all the whole ones. @param {number} value */
export const figure = (value) =>
  value.toLocaleString('en', { maximumFractionDigits: value >= 100 ? 0 : value >= 10 ? 1 : 2 });

/** @param {number} value */
export const ratio = (value) => `${value.toFixed(value >= 20 ? 0 : 1)}x`;

/**
 * Markdown that also lines up in a terminal.
 * @param {Table} table
 */
export function markdown([header = [], ...rows]) {
  const widths = header.map((title, at) =>
    Math.max(4, title.length, ...rows.map((row) => row[at]?.length ?? 0)),
  );
  const rule = widths.map((width, at) => (at ? ':'.padStart(width, '-') : '-'.repeat(width)));
  const padded = (/** @type {string[]} */ row) =>
    widths.map((width, at) => (at ? row[at]?.padStart(width) : row[at]?.padEnd(width)));
  return [header, rule, ...rows].map((row) => `| ${padded(row).join(' | ')} |`).join('\n');
}

import { convert, describe, diff, fromContract, infer, merge, plan, toContract } from 'typepivot';
import { wideShape } from '../inputs/csv-shapes.mjs';
import { generate, inputFile } from '../inputs/files.mjs';
import { bestTime, lastOverFirst } from '../measure.mjs';
import { figure, ratio } from '../table.mjs';

/** @import { Report, Settings } from '../run.mjs' */

const WIDTHS = [100, 1000, 10_000];
const ROWS_OF_A_WIDE_FILE = 100;
// Many dialects refuse a table of 10,000 columns.
const DIALECT = 'duckdb';

/** Names that differ only in letter case. @param {number} index */
function collidingName(index) {
  const letters = [...'collidingnames'].map((letter, at) =>
    index & (1 << at) ? letter.toUpperCase() : letter,
  );
  return letters.join('');
}

/**
 * @param {number} width
 * @returns {Promise<Record<string, () => unknown>>}
 */
async function jobsByWidth(width) {
  const { bytes } = generate(wideShape(width), { rows: ROWS_OF_A_WIDE_FILE });
  const schema = await infer(bytes);
  const tight = await infer(bytes, { sizing: 'tight' });
  const contract = await toContract(schema);
  const columns = schema.columns.map((column, at) => ({ ...column, name: collidingName(at) }));
  const planned = await plan(schema, DIALECT);
  const [table] = await describe(planned.sql, { dialect: DIALECT });
  return {
    '`infer`': () => infer(bytes),
    '`infer`, with `into`': () => infer(bytes, { into: table }),
    '`describe`': () => describe(planned.sql, { dialect: DIALECT }),
    '`plan`': () => plan(schema, DIALECT),
    '`plan`, colliding names': () => plan({ ...schema, columns }, DIALECT),
    '`plan`, existing table': () => plan(schema, DIALECT, { existing: tight }),
    '`convert`': () => convert(bytes, planned).pipeTo(new WritableStream()),
    '`merge`': () => merge([schema, schema]),
    '`diff`': () => diff(tight, schema),
    '`toContract`': () => toContract(schema),
    '`fromContract`': () => fromContract(contract),
  };
}

/**
 * @param {number} megabytes
 * @returns {Promise<Record<string, () => unknown>>}
 */
async function jobsBySize(megabytes) {
  const csv = inputFile('mixed', megabytes).bytes;
  const jsonl = inputFile('events', megabytes).bytes;
  const planned = await plan(await infer(csv), DIALECT);
  return {
    '`infer`, CSV': () => infer(csv),
    '`infer`, JSONL': () => infer(jsonl),
    '`convert`': () => convert(csv, planned).pipeTo(new WritableStream()),
  };
}

/**
 * One row for each job, with its time at each step and the growth over the last step.
 * @param {number[]} steps
 * @param {(step: number) => Promise<Record<string, () => unknown>>} jobsAt
 * @param {string} unit
 */
async function growthTable(steps, jobsAt, unit) {
  /** @type {Record<string, number[]>} */
  const times = {};
  for (const step of steps) {
    for (const [title, job] of Object.entries(await jobsAt(step))) {
      times[title] = [...(times[title] ?? []), (await bestTime(job)).ms];
    }
  }
  return [
    ['Milliseconds', ...steps.map((step) => `${figure(step)} ${unit}`), 'Last step'],
    ...Object.entries(times).map(([title, ms]) => [
      title,
      ...ms.map(figure),
      ratio(lastOverFirst(ms.slice(-2))),
    ]),
  ];
}

/**
 * @param {Settings} settings
 * @returns {Promise<Report>}
 */
export async function measure({ megabytes }) {
  const sizes = [megabytes / 100, megabytes / 10, megabytes];
  return {
    tables: [
      await growthTable(sizes, jobsBySize, 'MB'),
      await growthTable(WIDTHS, jobsByWidth, 'columns'),
    ],
  };
}

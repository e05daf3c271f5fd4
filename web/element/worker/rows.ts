// The rows of the grid: as they will land, or with each value that breaks them.
import type { Column, Diagnostic, Plan, QuarantinedRow } from 'typepivot';
import { convert } from 'typepivot';
import { isWithin, misfitsIn } from '../members.js';
import type { Task } from './task.js';
import { watched } from './watched.js';

/** A value that keeps its row out of the table. */
export interface Misfit extends Diagnostic {
  /** Its place in `plan.columns`, or -1 if it is in none of them. */
  at: number;
  value: string | null;
}

export interface GridRow {
  line: number;
  /** For each of `plan.columns`: the value that lands, or the file's own if the row has misfits. */
  cells: (string | null)[];
  misfits: Misfit[];
}

interface Rows {
  file: Blob;
  plan: Plan;
  limit: number;
}

/** Each column that is searched for more misfits costs a pass over the rows that are shown. */
const MAX_SEARCHED_COLUMNS = 32;

/** The plan with no loader's spelling or limits, and with every conflict setting its row aside. */
function lenient(plan: Plan, limits?: { maxRowBytes: number }): Plan {
  const withoutPolicy = (column: Column): Column => ({
    ...column,
    options: column.options && { ...column.options, conflictPolicy: undefined },
    properties: column.properties?.map(withoutPolicy),
    items: column.items && withoutPolicy(column.items),
  });
  const columns = plan.schema.columns.map(withoutPolicy);
  const spelling = { quoteDecimals: true, quoteLongIntegers: true, ...limits };
  return {
    ...plan,
    schema: { ...plan.schema, columns, conflictPolicy: 'quarantine' },
    load: { ...plan.load, jsonl: { ...plan.load.jsonl, spelling } },
  };
}

/** Converts the file and drops the result. `onRow` ends that early by returning false. */
async function eachAside(
  data: Blob | ReadableStream<Uint8Array>,
  plan: Plan,
  signal: AbortSignal,
  onRow: (row: QuarantinedRow) => unknown,
): Promise<void> {
  const enough = new AbortController();
  const rows = convert(data, plan, {
    format: 'jsonl',
    signal: AbortSignal.any([signal, enough.signal]),
    onQuarantine: (row) => onRow(row) === false && enough.abort(),
  });
  try {
    await rows.pipeTo(new WritableStream());
  } catch (thrown) {
    if (!enough.signal.aborted) throw thrown;
  }
}

/** Hands over each row that breaks, whatever the plan would do with it. */
export async function readAsides(
  file: Blob,
  plan: Plan,
  task: Task,
  onRow: (row: QuarantinedRow) => unknown,
): Promise<void> {
  return eachAside(await watched(file, task), lenient(plan), task.signal, onRow);
}

/** A JSON object's members as text. Numbers keep their digits where the browser can give them. */
function cellsByKey(json: string, flattens = false): Map<string, string | null> {
  const { rawJSON } = JSON as { rawJSON?(text: string): object };
  const keepDigits = (_: string, value: unknown, context?: { source: string }): unknown =>
    typeof value === 'number' && rawJSON && context ? rawJSON(context.source) : value;
  const cells = new Map<string, string | null>();
  const add = (record: object, prefix: string): void => {
    for (const [key, value] of Object.entries(record)) {
      const isPlain = value === null || typeof value === 'string';
      cells.set(prefix + key, isPlain ? value : JSON.stringify(value));
      if (flattens && value?.constructor === Object) add(value, `${prefix}${key}_`);
    }
  };
  add(JSON.parse(json, keepDigits), '');
  return cells;
}

function misfitOf({ columns }: Plan, aside: QuarantinedRow): Misfit {
  const { row, json, reason, ...diagnostic } = aside;
  const path = aside.column;
  const own = columns.findIndex(({ name }) => name === path);
  const isParent = ({ name }: { name: string }): boolean => isWithin(path, name);
  return { ...diagnostic, at: own >= 0 ? own : columns.findIndex(isParent) };
}

function brokenRow(plan: Plan, aside: QuarantinedRow): GridRow {
  const { mapping, options } = plan.schema;
  const sources = new Map(mapping?.map(({ column, from }) => [column, from]));
  const written = cellsByKey(aside.json, Boolean(options.flatten));
  const cells = plan.columns.map(({ name, constant }) =>
    constant ? constant.text : written.get(sources.get(name) ?? name),
  );
  return {
    line: aside.line,
    cells: cells.map((cell) => cell ?? null),
    misfits: [misfitOf(plan, aside)],
  };
}

/** `convert` names a row's first misfit only, so each column that has any gets a turn at the front. */
async function addLaterMisfits({ file, plan }: Rows, rows: GridRow[], { signal }: Task) {
  const broken = new Map(rows.filter((row) => row.misfits.length).map((row) => [row.line, row]));
  const firsts = [...broken.values()].map(({ misfits }) => misfits[0]?.at ?? -1);
  const lastLine = Math.max(...broken.keys());
  const leftmost = Math.min(...firsts);
  const withMisfits = new Set(plan.schema.columns.filter(misfitsIn).map(({ name }) => name));
  const suspects = [...plan.columns.entries()].filter(
    ([at, { name }]) => at > leftmost && (withMisfits.has(name) || firsts.includes(at)),
  );
  for (const [at, suspect] of suspects.slice(0, MAX_SEARCHED_COLUMNS)) {
    const columns = [suspect, ...plan.columns.toSpliced(at, 1)];
    await eachAside(file, lenient({ ...plan, columns }), signal, (aside) => {
      const misfits = broken.get(aside.line)?.misfits;
      if (misfits?.every((known) => known.at !== at)) {
        const misfit = misfitOf(plan, aside);
        if (misfit.at === at) misfits.push(misfit);
      }
      return aside.line < lastLine;
    });
  }
}

/** The first `count` rows that land, each as a line of JSON. */
async function landedRows({ file, plan }: Rows, count: number, { signal }: Task) {
  const rows = convert(file, lenient(plan), { format: 'jsonl', signal, onQuarantine() {} });
  const reader = rows.getReader();
  const decoder = new TextDecoder();
  const lines: string[] = [];
  while (lines.length < count) {
    const { value } = await reader.read();
    if (!value) break;
    // A chunk holds whole rows.
    lines.push(...decoder.decode(value).trimEnd().split('\n', count));
  }
  await reader.cancel();
  return lines;
}

/** The start of the file, with the rows that break in their places. */
export async function firstRows(input: Rows, task: Task): Promise<GridRow[]> {
  const { file, plan, limit } = input;
  // Only a row that is set aside comes with its line, and a loader that takes no row has them all.
  const all: QuarantinedRow[] = [];
  const takesNone = lenient(plan, { maxRowBytes: 1 });
  await eachAside(file, takesNone, task.signal, (aside) => all.push(aside) < limit);
  const fits = ({ code }: QuarantinedRow): boolean => code === 'row_not_loadable';
  const landed = await landedRows(input, all.filter(fits).length, task);
  const rows = all.map((aside): GridRow => {
    if (!fits(aside)) return brokenRow(plan, aside);
    const written = cellsByKey(landed.shift() ?? '{}');
    const cells = plan.columns.map(({ targetName }) => written.get(targetName) ?? null);
    return { line: aside.line, cells, misfits: [] };
  });
  await addLaterMisfits(input, rows, task);
  return rows;
}

/** A page of the rows that break, and how many the whole file has, counted up to `most`. */
export async function brokenRows(input: Rows & { skip: number; most?: number }, task: Task) {
  const { file, plan, skip, limit, most = Number.POSITIVE_INFINITY } = input;
  const rows: GridRow[] = [];
  let total = 0;
  await readAsides(file, plan, task, (aside) => {
    if (++total > skip && rows.length < limit) rows.push(brokenRow(plan, aside));
    return total < most;
  });
  await addLaterMisfits(input, rows, task);
  return { rows, total };
}

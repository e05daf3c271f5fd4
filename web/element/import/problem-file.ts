// The rows with problems in the file's own columns, so that they can be fixed and imported in
// their turn. This runs in the worker.
import type { Plan, QuarantinedRow } from 'typepivot';
import { brokenRows, readAsides } from '../worker/rows.js';
import type { Task } from '../worker/task.js';
import { type Explanations, explain } from './explanations.js';

/** Finding each misfit of a row takes memory. Later rows are listed with their first. */
const MOST_FULLY_EXPLAINED = 10_000;
const BYTE_ORDER_MARK = '\ufeff';
/** Excel takes no longer text inside a formula. */
const LONGEST_IN_FORMULA = 255;
/** What a spreadsheet would run, and digits that it would lose. A negative amount is neither. */
const FRAGILE = /^\s*(?:[=@+]|-(?![\d.,]*$))|^0\d+$|^\d{16,}$/;

/** The names of the two columns that are added. */
interface Headers {
  line: string;
  problem: string;
}

interface Writer {
  extension: string;
  add(aside: QuarantinedRow, problem: string): void;
  parts(): string[];
}

const quoted = (text: string): string => `"${text.replaceAll('"', '""')}"`;

/** A spreadsheet shows `="0140"` as that text, and the library reads it as that text. */
const asText = (text: string): string =>
  text.length > LONGEST_IN_FORMULA ? `'${text}` : `=${quoted(text)}`;

function csvWriter(headers: Headers, delimiter: string): Writer {
  const lines: string[] = [];
  let names: string[] | undefined;
  let firstRow: string[] = [];
  let hasFormulas = false;
  const cellOf = (value: unknown): string => {
    if (value === null || value === undefined) return '';
    const isFragile = FRAGILE.test(String(value));
    hasFormulas ||= isFragile;
    return quoted(isFragile ? asText(String(value)) : String(value));
  };
  const lineOf = (cells: string[]): string => `${cells.join(delimiter)}\r\n`;
  return {
    extension: 'csv',
    add({ line, row }, problem) {
      // A download that comes back has the two added columns already.
      names ??= Object.keys(row).filter((name) => !Object.values(headers).includes(name));
      const cells = [String(line), ...[problem, ...names.map((name) => row[name])].map(cellOf)];
      if (firstRow.length === 0) firstRow = cells;
      else lines.push(lineOf(cells));
    },
    parts() {
      const header = [headers.line, headers.problem, ...(names ?? [])].map(cellOf);
      const [line = '', ...cells] = firstRow;
      // Only the start of a file is searched for such formulas, so one is put there.
      const first = [hasFormulas ? quoted(asText(line)) : line, ...cells];
      return [BYTE_ORDER_MARK, lineOf(header), lineOf(first), ...lines];
    },
  };
}

function jsonWriter(headers: Headers): Writer {
  const lines: string[] = [];
  return {
    extension: 'jsonl',
    add({ line, json }, problem) {
      const note = JSON.stringify({ [headers.line]: line, [headers.problem]: problem });
      // The record stays as text, because parsing it would round long numbers.
      lines.push(json === '{}' ? `${note}\n` : `${note.slice(0, -1)},${json.slice(1)}\n`);
    },
    parts: () => lines,
  };
}

export async function problemFile(
  input: { file: Blob; plan: Plan; explanations: Explanations; headers: Headers },
  task: Task,
) {
  const { file, plan, explanations, headers } = input;
  const { format, delimiter = ',' } = plan.schema.file ?? {};
  const isJson = format === 'json' || format === 'jsonl';
  const writer = isJson ? jsonWriter(headers) : csvWriter(headers, delimiter);
  const found = await brokenRows({ file, plan, skip: 0, limit: MOST_FULLY_EXPLAINED }, task);
  const byLine = Map.groupBy(found.rows, ({ line }) => line);
  await readAsides(file, plan, task, (aside) => {
    // Several JSON records can share a line, and they come in the same order in both passes.
    const misfits = byLine.get(aside.line)?.shift()?.misfits ?? [aside];
    writer.add(aside, misfits.map((misfit) => explain(explanations, misfit)).join(' '));
  });
  return { content: new Blob(writer.parts()), extension: writer.extension };
}

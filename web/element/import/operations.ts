// What import mode asks of the worker.
import type { Plan, QuarantinedRow, Schema, StoredInferOptions } from 'typepivot';
import { infer } from 'typepivot';
import { brokenRows, type Misfit, readAsides } from '../worker/rows.js';
import type { Task } from '../worker/task.js';
import { progressReporter } from '../worker/watched.js';
import { doubtsOf } from './doubts.js';
import { type Explanations, explain } from './explanations.js';

export { textSamples } from './text-samples.js';

/** Finding each misfit of a row takes memory. Later rows are listed with their first. */
const MOST_FULLY_EXPLAINED = 10_000;
const BYTE_ORDER_MARK = '\ufeff';

/** Reads the file as the table's columns. Misfits are counted, and stop nothing. */
export async function scanInto(
  input: { file: Blob; options: StoredInferOptions; dialect: string },
  task: Task,
) {
  const schema = await infer(input.file, {
    ...input.options,
    conflictPolicy: 'quarantine',
    signal: task.signal,
    onProgress: progressReporter(task),
    onPreview: (preview: Schema) => preview.complete || task.report({ preview }),
  });
  return { schema, doubts: await doubtsOf({ schema, dialect: input.dialect, task }) };
}

/** A spreadsheet would run such text. A signed number is safe, and must stay a number. */
const looksLikeFormula = (text: string): boolean =>
  /^\s*[=@+-]/.test(text) && !/^\s*[+-][\d\s.,()-]*$/.test(text);

function csvCell(value: unknown): string {
  if (value === null || value === undefined) return '';
  const text = String(value);
  return `"${(looksLikeFormula(text) ? `'${text}` : text).replaceAll('"', '""')}"`;
}

interface ProblemFile {
  file: Blob;
  plan: Plan;
  explanations: Explanations;
  /** The names of the two columns that are added. */
  headers: { line: string; problem: string };
}

/** The rows with problems in the file's own columns, so that they can be fixed and imported. */
export async function problemFile(input: ProblemFile, task: Task) {
  const { file, plan, explanations, headers } = input;
  const found = await brokenRows({ file, plan, skip: 0, limit: MOST_FULLY_EXPLAINED }, task);
  const byLine = new Map(found.rows.map(({ line, misfits }) => [line, misfits]));
  const problemOf = (aside: QuarantinedRow): string => {
    const misfits: Pick<Misfit, 'column' | 'value'>[] = byLine.get(aside.line) ?? [aside];
    return misfits.map((misfit) => explain(explanations, misfit)).join(' ');
  };
  const { format, delimiter = ',' } = plan.schema.file ?? {};
  const isJson = format === 'json' || format === 'jsonl';
  const csvLine = (cells: unknown[]): string => `${cells.map(csvCell).join(delimiter)}\r\n`;
  const lines: string[] = [];
  let names: string[] | undefined;

  await readAsides(file, plan, task, (aside) => {
    if (isJson) {
      // The record stays as text, because parsing it would round long numbers.
      const note = JSON.stringify({
        [headers.line]: aside.line,
        [headers.problem]: problemOf(aside),
      });
      const rest = aside.json === '{}' ? '}' : `,${aside.json.slice(1)}`;
      return lines.push(`${note.slice(0, -1)}${rest}\n`);
    }
    if (!names) {
      // A download that comes back has the two added columns already.
      names = Object.keys(aside.row).filter((name) => !Object.values(headers).includes(name));
      lines.push(BYTE_ORDER_MARK + csvLine([headers.line, headers.problem, ...names]));
    }
    return lines.push(
      csvLine([aside.line, problemOf(aside), ...names.map((name) => aside.row[name])]),
    );
  });
  return { content: new Blob(lines), extension: isJson ? 'jsonl' : 'csv' };
}

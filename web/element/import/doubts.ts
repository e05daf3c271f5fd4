// What must be asked about a file's dates and numbers. This runs in the worker.
import type { Column, ColumnChoices, Diagnostic, Schema } from 'typepivot';
import { infer, plan } from 'typepivot';
import { partsOf, pathOf } from '../members.js';
import { firstRows } from '../worker/rows.js';
import type { Task } from '../worker/task.js';

const TOPICS = [
  'dateOrder',
  'decimalSeparator',
  'twoDigitYearStart',
  'assumeOffset',
  'zoneOffsets',
  'dateFormat',
] as const;

export type Topic = (typeof TOPICS)[number];

export interface Answer {
  /** Empty for the answer that leaves the values as misfits. */
  options: ColumnChoices;
  /** What the example lands as. */
  result?: string;
}

export interface Doubt {
  column: string;
  topic: Topic;
  /** A value as the file writes it. */
  example: string;
  answers: Answer[];
  /** The place of the answer that the file's other columns point to. */
  assumed?: number;
  warning: Diagnostic;
}

interface Context {
  schema: Schema;
  dialect: string;
  task: Task;
}

/** The offsets of the reader's own zone, in winter and in summer. */
function localOffsets(): string[] {
  const zones = new Intl.DateTimeFormat('en', { timeZoneName: 'longOffset' });
  const year = new Date().getFullYear();
  const offsets = [0, 6].map((month) => /[+-]\d\d:\d\d/.exec(zones.format(new Date(year, month))));
  return [...new Set(offsets.flatMap((found) => found ?? []))].filter((one) => one !== '+00:00');
}

/** Has the library read one value, so that an answer shows just what it will do. */
async function landed(value: string, column: string, options: ColumnChoices, context: Context) {
  const { into, twoDigitYearStart, dateOrder, columns } = context.schema.options;
  const own = into?.columns.find(({ name }) => name === column);
  if (!into || !own) return undefined;
  const file = new Blob([`"${value.replaceAll('"', '""')}"\n`]);
  try {
    const schema = await infer(file, {
      into: { ...into, columns: [own] },
      format: 'csv',
      header: [column],
      // An example with a time but no zone is still a good example of its date.
      assumeOffset: 'UTC',
      twoDigitYearStart,
      dateOrder,
      columns: { [column]: { ...columns?.[column], ...options } },
    });
    const planned = await plan(schema, context.dialect);
    const [row] = await firstRows({ file, plan: planned, limit: 1 }, context.task);
    return row?.misfits.length === 0 ? (row.cells[0] ?? undefined) : undefined;
  } catch {
    // This answer cannot read this value, and is shown without a result.
    return undefined;
  }
}

/** The first of the examples that tells the answers apart best, as `01/01/2026` does not. */
async function worked(doubt: Doubt, examples: string[], context: Context): Promise<Doubt> {
  let best = { doubt, results: 0 };
  for (const example of examples) {
    const answers: Answer[] = [];
    for (const { options } of doubt.answers) {
      answers.push({ options, result: await landed(example, doubt.column, options, context) });
    }
    const results = new Set(answers.flatMap(({ result }) => result ?? [])).size;
    if (results > best.results) best = { doubt: { ...doubt, example, answers }, results };
    if (results === answers.length) break;
  }
  return best.doubt;
}

/** A warning is a question if its cures say how the column is written. */
async function doubtOf(warning: Diagnostic, { profile }: Column, context: Context) {
  const { column = '', cures = [], code } = warning;
  const entries = cures.flatMap((cure) => cure.infer?.columns?.[column] ?? []);
  const topic = TOPICS.find((name) => entries.some((entry) => name in entry));
  if (!topic || !profile) return undefined;
  const isAboutMisfits = code === 'misfit_values';
  // A format holds for every value, so one stray number must not raise it.
  if (topic === 'dateFormat' && profile.misfits <= profile.values) return undefined;

  const values = entries
    .map((entry): unknown => entry[topic])
    .filter((value) => value !== undefined);
  if (topic === 'assumeOffset') values.push(...localOffsets());
  const assumed = new Map(Object.entries(profile.spelling)).get(topic);
  const misfits = profile.firstMisfits?.map(({ value }) => value).filter((one) => /\d/.test(one));
  const examples = (isAboutMisfits && misfits) || profile.examples;
  const open: Doubt = {
    column,
    topic,
    example: examples[0] ?? '',
    answers: values.map((value) => ({ options: { [topic]: value } })),
    assumed: code === 'assumed_reading' ? values.indexOf(assumed) : undefined,
    warning,
  };
  const doubt = await worked(open, examples, context);
  return isAboutMisfits ? { ...doubt, answers: [...doubt.answers, { options: {} }] } : doubt;
}

export async function doubtsOf(context: Context): Promise<Doubt[]> {
  const { columns, warnings } = context.schema;
  const byPath = new Map(columns.flatMap(partsOf).map((part) => [pathOf(part), part.at(-1)]));
  const doubts: Doubt[] = [];
  for (const warning of warnings) {
    const column = byPath.get(warning.column ?? '');
    const doubt = column && (await doubtOf(warning, column, context));
    if (doubt) doubts.push(doubt);
  }
  return doubts;
}

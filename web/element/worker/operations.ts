// All that the element asks of the library. Each export is an operation that the page can call.
import type { Plan, PlanOptions, Schema, StoredInferOptions } from 'typepivot';
import * as typepivot from 'typepivot';
import { parse, stringify } from 'yaml';
import { yamlText } from '../../../npm/yaml-text.js';
import { type Problem, toProblem } from '../problem.js';
import type { Task } from './task.js';
import { GZIP_START, progressReporter, startsWith, watched, ZIP_START } from './watched.js';

export { brokenRows, firstRows } from './rows.js';

const PREVIEW_CHARACTERS = 16_000;
const EXCERPT = { searchedBytes: 8 * 2 ** 20, linesEachSide: 3, lineLength: 300 };
const MAX_EARLIER_BYTES = 32 * 2 ** 20;

interface Conversion {
  file: Blob;
  plan: Plan;
  options: typepivot.ConvertSettings;
}

export async function dialects(definitions: object[]): Promise<string[]> {
  for (const definition of definitions) {
    await typepivot.registerDialect(definition as typepivot.DialectDefinition);
  }
  return typepivot.dialects();
}

/** A value that breaks a declared type is a `conflict`, and the schema then lists such lines. */
export async function scan(
  { file, options }: { file: Blob; options: StoredInferOptions },
  task: Task,
): Promise<{ schema: Schema; conflict?: Problem }> {
  const observed = { ...options, signal: task.signal, onProgress: progressReporter(task) };
  const onPreview = (preview: Schema): void => task.report({ preview });
  try {
    return { schema: await typepivot.infer(file, { ...observed, onPreview }) };
  } catch (thrown) {
    const conflict = toProblem(thrown);
    if (conflict.code !== 'type_conflict') throw thrown;
    // With a lower threshold, this policy would change the types of other mixed columns too.
    const listing = { conflictPolicy: 'quarantine', confidenceThreshold: 1 } as const;
    return { schema: await typepivot.infer(file, { ...observed, ...listing }), conflict };
  }
}

/** Numbered lines, or none if the line is far into the file, or the file is packed. */
export async function linesAround(input: { file: Blob; line: number; encoding?: string }) {
  const { file, line, encoding } = input;
  if ((await startsWith(file, ZIP_START)) || (await startsWith(file, GZIP_START))) return [];
  const { searchedBytes, linesEachSide, lineLength } = EXCERPT;
  const text = new TextDecoder(encoding).decode(await file.slice(0, searchedBytes).arrayBuffer());
  const lines = text.trimEnd().split(/\r\n?|\n/, line + linesEachSide);
  if (lines.length < line) return [];
  const skipped = Math.max(line - 1 - linesEachSide, 0);
  return lines
    .slice(skipped)
    .map((one, index): [number, string] => [skipped + index + 1, one.slice(0, lineLength)]);
}

export function plan(input: { schema: Schema; dialect: string; options: PlanOptions }) {
  return typepivot.plan(input.schema, input.dialect, input.options);
}

export function diff({ before, after }: { before: Schema | Plan; after: Schema }) {
  return typepivot.diff('schema' in before ? before.schema : before, after);
}

export async function contractText(schema: Schema): Promise<string> {
  return yamlText(await typepivot.toContract(schema), stringify);
}

/** The tables in an ODCS contract, a stored schema or a stored plan. */
export async function readEarlier(file: Blob): Promise<(Schema | Plan)[]> {
  const refusal = (why: string): Problem => ({
    code: 'unreadable_earlier_version',
    message: `This file cannot be compared: ${why}`,
    hint: 'Choose an ODCS contract, or a schema or plan saved as JSON.',
  });
  if (file.size > MAX_EARLIER_BYTES) throw refusal('it is over 32 MB.');
  let stored: Record<string, unknown>;
  try {
    stored = Object(parse(await file.text()));
  } catch (thrown) {
    throw refusal(toProblem(thrown).message.replace(/:?\n.*/s, '.'));
  }
  if (Array.isArray(stored.columns)) return [stored as unknown as Schema | Plan];
  const tables = 'schema' in stored ? await typepivot.fromContract(stored) : [];
  if (tables.length === 0) throw refusal('it describes no table.');
  return tables;
}

/** The start of the converted file. */
export async function firstLines({ file, plan, options }: Conversion): Promise<string> {
  const rows = typepivot.convert(file, plan, { ...options, onQuarantine() {} });
  const decoder = new TextDecoder();
  const reader = rows.getReader();
  let text = '';
  while (text.length < PREVIEW_CHARACTERS) {
    const { value } = await reader.read();
    if (!value) return text;
    text += decoder.decode(value, { stream: true });
  }
  await reader.cancel();
  return text.slice(0, PREVIEW_CHARACTERS);
}

/** The converted file, and the rows that were set aside as JSON lines. */
export async function convert({ file, plan, options }: Conversion, task: Task) {
  const setAside: string[] = [];
  const converted = typepivot.convert(await watched(file, task), plan, {
    ...options,
    signal: task.signal,
    // `json` is spliced in as text, because parsing it would round long numbers.
    onQuarantine: ({ line, cell, column, reason, json }) =>
      setAside.push(
        `${JSON.stringify({ line, cell, column, reason }).slice(0, -1)},"row":${json}}\n`,
      ),
  });
  const rows = await new Response(converted).blob();
  return { rows, setAside: new Blob(setAside), setAsideCount: setAside.length };
}
export * from '../import/operations.js';

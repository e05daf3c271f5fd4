// Converting the rows: to try them, to show them, or to hand them over.
import type { ConvertSettings, ConvertSummary, OutputFormat, Plan } from 'typepivot';
import * as typepivot from 'typepivot';
import { type Problem, toProblem } from '../problem.js';
import type { Task } from './task.js';
import { watched } from './watched.js';

const PREVIEW_CHARACTERS = 16_000;

const NO_ROW_FITS: Problem = {
  code: 'no_row_fits',
  message: 'Every row would be set aside, so there is nothing to load.',
  hint: 'Look at the rows that break, and change the type that they do not fit.',
};

interface Conversion {
  file: Blob;
  plan: Plan;
  options: ConvertSettings;
}

/** A conversion that is known to go through. */
export interface ReadyRows {
  options: ConvertSettings & { format: OutputFormat };
  /** The formats that the target can load. */
  formats: OutputFormat[];
  /** Absent if the rows were not tried. */
  summary?: ConvertSummary;
}

/** Converts every row and keeps none. It fails where the real conversion would. */
export async function check({ file, plan, options }: Conversion, task: Task) {
  const { promise, resolve } = Promise.withResolvers<ConvertSummary>();
  const hooks = { signal: task.signal, onQuarantine() {}, onSummary: resolve };
  const rows = typepivot.convert(await watched(file, task), plan, { ...options, ...hooks });
  await rows.pipeTo(new WritableStream());
  return promise;
}

/** Settles the format and, with `tries`, proves that every row can be written in it. */
export async function readyRows(
  { tries, ...conversion }: Conversion & { tries: boolean },
  task: Task,
): Promise<ReadyRows> {
  const all = Object.keys(conversion.plan.load) as OutputFormat[];
  const loadable = all.filter((format) => conversion.plan.load[format].statements.length > 0);
  const formats = loadable.length > 0 ? loadable : all;
  const attempt = async (format: OutputFormat): Promise<ReadyRows> => {
    const options = { ...conversion.options, format };
    const summary = tries ? await check({ ...conversion, options }, task) : undefined;
    if (summary?.rowsOut === 0 && summary.rowsIn > 0) throw NO_ROW_FITS;
    return { options, formats, summary };
  };
  const chosen = formats.find((format) => format === conversion.options.format);
  try {
    return await attempt(chosen ?? formats[0] ?? 'csv');
  } catch (thrown) {
    const other = toProblem(thrown).cures?.[0]?.convert?.format;
    if (chosen || !other || !formats.includes(other)) throw thrown;
    return { ...(await attempt(other)), formats: [other] };
  }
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
  // A Response replaces its stream's error with "Failed to fetch", so the pipe is asked first.
  const { readable, writable } = new TransformStream();
  const [piped, gathered] = await Promise.allSettled([
    converted.pipeTo(writable),
    new Response(readable).blob(),
  ]);
  if (piped.status === 'rejected') throw piped.reason;
  if (gathered.status === 'rejected') throw gathered.reason;
  return { rows: gathered.value, setAside: new Blob(setAside), setAsideCount: setAside.length };
}

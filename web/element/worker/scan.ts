// Reading a file to a schema.
import type { Column, ExistingTable, Schema, StoredInferOptions } from 'typepivot';
import { diff, fromContract, infer, mergeOptions, toContract } from 'typepivot';
import { lastingOptions } from '../../../npm/lasting-options.js';
import { isWithin, misfitsIn, partsOf, pathsWithin } from '../members.js';
import { type Problem, toProblem } from '../problem.js';
import { schemaOfEarlier } from './earlier.js';
import type { Task } from './task.js';
import { progressReporter } from './watched.js';

/** A value that breaks a declared type is a `conflict`, and the schema then lists such lines. */
interface Scanned {
  schema: Schema;
  conflict?: Problem;
}

async function scanOnce(file: Blob, options: StoredInferOptions, task: Task): Promise<Scanned> {
  const onPreview = (preview: Schema): void => task.report({ preview });
  const hooks = { signal: task.signal, onProgress: progressReporter(task), onPreview };
  try {
    return { schema: await infer(file, { ...options, ...hooks }) };
  } catch (thrown) {
    const conflict = toProblem(thrown);
    if (conflict.code !== 'type_conflict') throw thrown;
    task.report({ conflict });
    // With a lower threshold, this policy would change the types of other mixed columns too.
    const listing = { conflictPolicy: 'quarantine', confidenceThreshold: 1 } as const;
    return { schema: await infer(file, { ...options, ...listing, ...hooks }), conflict };
  }
}

/** For a trial, of which only the progress is shown. */
const quiet = (task: Task): Task => ({
  ...task,
  report: ({ progress }) => task.report({ progress }),
});

/** What the earlier rows were read with that no file shows. Its columns' options are not here. */
function carriedOptions({ options = {}, conflictPolicy }: Schema): StoredInferOptions {
  const { columns, ...lasting } = lastingOptions(options);
  return { ...lasting, conflictPolicy, flatten: options.flatten };
}

/** How the earlier file's table was found, as far as someone had to say so. */
function shapeOptions({ options = {} }: Schema): StoredInferOptions {
  const { format, delimiter, quote, header, headerRows, skipRows, sheet, recordPath } = options;
  return mergeOptions(
    {},
    { format, delimiter, quote, header, headerRows, skipRows, sheet, recordPath },
  );
}

/** A contract does not say that objects were flattened, but has their members as its columns. */
function wasFlattened({ columns }: Schema, known: Set<string>): boolean {
  const isSpread = ({ name, properties = [] }: Column): boolean =>
    properties.some((member) => {
      const flat = `${name}_${member.name}`;
      return known.has(flat) || isSpread({ ...member, name: flat });
    });
  return columns.some((column) => !known.has(column.name) && isSpread(column));
}

/** A file's shape is sniffed afresh, unless that finds none of the table's columns. */
async function findTable(file: Blob, given: StoredInferOptions, earlier: Schema, task: Task) {
  const known = new Set(earlier.columns.map(({ name }) => name));
  const isTable = ({ schema }: Scanned) => schema.columns.some(({ name }) => known.has(name));
  const options = mergeOptions(carriedOptions(earlier), given);
  const sniffed = { options, ...(await scanOnce(file, options, task)) };
  const shape = isTable(sniffed) ? {} : shapeOptions(earlier);
  if (wasFlattened(sniffed.schema, known)) shape.flatten = true;
  if (Object.keys(shape).length === 0) return sniffed;
  const told = mergeOptions(shape, options);
  const found = await scanOnce(file, told, quiet(task)).catch(() => task.signal.throwIfAborted());
  return found && isTable(found) ? { options: told, ...found } : sniffed;
}

const anyPart = (column: Column, test: (part: Column) => unknown): boolean =>
  partsOf(column).some((lineage) => test(lineage.at(-1) as Column));

/** The columns that someone told how to read, where this file alone would be read otherwise. */
async function correctedColumns(earlier: Schema, found: Schema): Promise<Set<string>> {
  // A mistake in the earlier schema is left for `plan`, which names it better.
  const { changes } = await diff(earlier, found).catch(() => ({ changes: [] }));
  const retyped = new Set(
    changes.filter(({ kind }) => kind === 'retyped').map(({ column }) => column),
  );
  const inFile = new Set(found.columns.map(({ name }) => name));
  const wasCorrected = (column: Column): boolean =>
    anyPart(column, ({ options }) => Object.keys(options ?? {}).length > 0) ||
    (anyPart(column, ({ decidedBy }) => decidedBy === 'contract') &&
      pathsWithin([column]).some((path) => retyped.has(path)));
  const corrected = earlier.columns.filter((one) => inFile.has(one.name) && wasCorrected(one));
  return new Set(corrected.map(({ name }) => name));
}

/** Declares how these columns are read, and leaves their sizes open, since a table may grow. */
async function readingOf(earlier: Schema, names: Set<string>): Promise<Schema> {
  const unsized = (column: Column): Column => {
    const { nullable, bits, unsigned, precision, scale, maxLength, fractionalDigits, ...kept } =
      column;
    const { properties, items } = column;
    return { ...kept, properties: properties?.map(unsized), items: items && unsized(items) };
  };
  const columns = earlier.columns.filter(({ name }) => names.has(name));
  const part = { ...earlier, columns, primaryKey: undefined, uniqueKeys: undefined };
  const [declared = part] = await fromContract(await toContract(part));
  return { ...declared, columns: declared.columns.map(unsized) };
}

/** Reads the file as the table's earlier rows were read, in each column whose values allow that. */
async function scanLikeEarlier(
  file: Blob,
  given: StoredInferOptions,
  earlier: Schema,
  task: Task,
): Promise<Scanned> {
  const { options, ...alone } = await findTable(file, given, earlier, task);
  const names = await correctedColumns(earlier, alone.schema);
  while (names.size > 0) {
    const contract = await readingOf(earlier, names);
    const found = await scanOnce(file, { ...options, contract }, quiet(task)).catch((thrown) => {
      task.signal.throwIfAborted();
      return { schema: alone.schema, conflict: toProblem(thrown) };
    });
    const path = found.conflict?.column;
    const broken = [...names].find((name) => path !== undefined && isWithin(path, name));
    if (broken === undefined) return found.schema === alone.schema ? alone : found;
    names.delete(broken);
    for (const column of found.schema.columns) {
      const stops = !anyPart(column, (part) => part.options?.conflictPolicy);
      if (stops && misfitsIn(column) > 0) names.delete(column.name);
    }
  }
  return alone;
}

/** `existing` is the table that the rows will go into, if there is one. */
export async function scan(
  input: { file: Blob; options: StoredInferOptions; existing?: ExistingTable },
  task: Task,
): Promise<Scanned> {
  const { file, options, existing } = input;
  // The host's own contract already says how to read the file.
  const earlier = !options.contract && (await schemaOfEarlier(existing, options.table));
  return earlier ? scanLikeEarlier(file, options, earlier, task) : scanOnce(file, options, task);
}

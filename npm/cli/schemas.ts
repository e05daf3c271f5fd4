// From the files and flags of a command line to the schemas that they describe.
import {
  type ConflictPolicy,
  type Contract,
  fromManifest,
  infer,
  type ManifestSettings,
  merge,
  mergeOptions,
  type Schema,
  type StoredInferOptions,
} from 'typepivot';
import { lastingOptions } from '../lasting-options.js';
import type { Arguments } from './arguments.js';
import { type Catalogue, catalogueIn, catalogueOrRows, tableIn, tablesIn } from './catalogues.js';
import { setsRowsAside, withholdFlags } from './cures.js';
import { dialectNamed, pickTable, sourceOf, tablesOf } from './declarations.js';
import {
  type ColumnLists,
  type Document,
  parseDocument,
  readDocument,
  recognise,
} from './documents.js';
import { about, badUsage } from './failure.js';
import { fixedTable } from './fixed-table.js';
import { CONFLICT_POLICIES, DECLARING, type Flag, INFERRING, READING } from './flags.js';
import { dataOf, type Input, openInput, spooled } from './input.js';
import { eachPart, openFolder } from './parts.js';
import { QUALIFIED_NAME } from './syntax.js';
import { note, noteOrigin, warn } from './terminal.js';

/** The files of a command line, by the part that each plays. */
export interface Sources {
  rows: Input[];
  stored: Document[];
  contract?: Document;
  source?: Document;
  /** A source that is a dump or a catalogue's rows. */
  catalogue?: Catalogue;
  manifest?: ManifestSettings;
  /** The dialect of `--from`. */
  from?: string;
  /** The options that the rows of `--existing` were read with. */
  earlier?: StoredInferOptions;
}

/** Opens `paths`, and sorts them by what they turn out to be. */
export async function openFiles(
  paths: string[],
  lists: ColumnLists,
  sources: Sources,
): Promise<Sources> {
  for (const path of paths) {
    const file = (await openFolder(path)) ?? (await recognise(path, lists));
    if (Array.isArray(file)) sources.rows.push(...file);
    else if (!('kind' in file)) await addRowsOrCatalogue(sources, file, lists);
    else if (file.kind === 'schema' || file.kind === 'plan') sources.stored.push(file);
    else if (file.kind === 'manifest') await addDocument(sources, 'manifest', file);
    else await addDocument(sources, file.kind === 'source' ? 'source' : 'contract', file);
  }
  return sources;
}

async function addRowsOrCatalogue(sources: Sources, input: Input, lists: ColumnLists) {
  const file = await catalogueOrRows(input, lists === 'are documents' ? sources.from : undefined);
  if ('format' in file) {
    if (sources.catalogue || sources.source) {
      throw badUsage(`${input.path} is a second source.`, 'Pass only one.');
    }
    sources.catalogue = file;
    return;
  }
  if (!sources.from && catalogueIn(file)?.isCertain) {
    note(`${input.path} is read as rows of data. If it lists a table's columns, pass --from.`);
  }
  sources.rows.push(file);
}

async function addSource(sources: Sources, input: Input): Promise<void> {
  const found = catalogueIn(input);
  // A list in JSON needs no dialect, since its type names can have their widest meaning.
  const isList = input.head.toString().trimStart().startsWith('[');
  if (found && (!isList || (found.isCertain && sources.from))) {
    sources.catalogue = { ...found, input: await spooled(input) };
  } else {
    await addDocument(sources, 'source', await about(input.path, () => parseDocument(input)));
  }
}

async function addDocument(
  sources: Sources,
  part: 'contract' | 'source' | 'manifest',
  document: Document,
): Promise<void> {
  if (sources[part] || (part === 'source' && sources.catalogue))
    throw badUsage(`${document.path} is a second ${part}.`, 'Pass only one.');
  if (part !== 'manifest') {
    sources[part] = document;
    return;
  }
  sources.manifest = await about(document.path, () => fromManifest(document.value));
  warn(sources.manifest.warnings, document.path);
}

/** Opens every file that a command line names as an input. */
export async function openSources(args: Arguments): Promise<Sources> {
  const sources: Sources = { rows: [], stored: [], from: await dialectNamed(args.text('from')) };
  for (const part of ['contract', 'source', 'manifest'] as const) {
    const path = args.text(part);
    if (path === undefined) continue;
    if (part === 'source') await addSource(sources, await openInput(path));
    else await addDocument(sources, part, await readDocument(path));
  }
  for (const path of args.all('rows')) {
    sources.rows.push(...((await openFolder(path)) ?? [await openInput(path)]));
  }
  const lists =
    sources.from && !sources.source && !sources.catalogue ? 'are documents' : 'are rows';
  await openFiles(args.positionals, lists, sources);

  const { rows, stored, contract, manifest } = sources;
  const source = sources.source ?? sources.catalogue;
  if (sources.from && !contract && !source && !manifest && rows.length + stored.length > 0) {
    note("--from has no effect: only a column list or a contract has a source's type names.");
  }
  if (rows.length || stored.length || contract || source || manifest) return sources;
  if (process.stdin.isTTY) throw badUsage('Name a file, or - for standard input.');
  await openFiles(['-'], lists, sources);
  if (rows[0]?.head.length === 0) throw badUsage('Name a file, or pipe one to standard input.');
  return sources;
}

/** The parts of `--table`, such as `raw` and `orders`. */
export function tableParts(args: Arguments): string[] | undefined {
  const table = args.text('table');
  const parts = table === undefined ? undefined : QUALIFIED_NAME.read(table);
  if (parts?.includes('')) throw badUsage('--table has an empty part.');
  return parts;
}

/** A contract's tables, narrowed to one if the command line asks for that or needs it. */
async function contractTables(args: Arguments, sources: Sources, needsOne: boolean) {
  const { contract, from, rows } = sources;
  if (!contract || (contract.kind === 'other' && contract.value.columns)) return [];
  const tables = await tablesOf(contract, from);
  if (args.has('contract-table')) return [await pickTable(tables, args.text('contract-table'))];
  const name = tableParts(args)?.at(-1) ?? rows[0]?.stem;
  return tables.length > 1 && (needsOne || name) ? [await pickTable(tables, name)] : tables;
}

/** The tables of a dump or a catalogue, narrowed to one as a contract's are. */
async function describedTables(args: Arguments, sources: Sources, needsOne: boolean) {
  const { catalogue, from, rows } = sources;
  if (!catalogue) return [];
  const named = sources.contract ? undefined : args.text('contract-table');
  const table = named ?? tableParts(args)?.at(-1) ?? rows[0]?.stem;
  // With rows, the flag says how they are encoded.
  const wanted = {
    dialect: from,
    table,
    encoding: rows.length ? undefined : args.text('encoding'),
  };
  if (named || !(table || needsOne)) return tablesIn(catalogue, wanted);
  return [await tableIn(catalogue, wanted)];
}

/** The manifest's contract, replaced by a contract file's, with `--declare` and `--enforcement`. */
function contractOption(args: Arguments, sources: Sources, table?: Schema): Contract | undefined {
  const { description, primaryKey, uniqueKeys } = table ?? {};
  const fromFile = table
    ? { columns: table.columns, description, primaryKey, uniqueKeys }
    : sources.contract?.value;
  const contract = { ...sources.manifest?.infer.contract, ...fromFile } as { columns?: object };
  const declared = args.pairs('declare').map(([name, type]) => [name, { type }] as const);
  if (table) {
    const columns = new Map<string, object>(table.columns.map((column) => [column.name, column]));
    for (const [name, column] of declared) columns.set(name, { name, ...column });
    contract.columns = [...columns.values()];
  } else if (declared.length > 0) {
    contract.columns = { ...contract.columns, ...Object.fromEntries(declared) };
  }
  if (args.has('enforcement')) Object.assign(contract, { enforcement: args.text('enforcement') });
  return Object.keys(contract).length > 0 ? (contract as Contract) : undefined;
}

/**
 * The policy of `--conflict-policy`. Failing that, a quarantine file turns `fail` into its own,
 * unless a flag says which columns it is for.
 */
function conflictPolicy(args: Arguments, usual: ConflictPolicy = 'fail'): ConflictPolicy {
  const isForSome = args.settings.some(
    ({ flag, column, value }) => column !== undefined && setsRowsAside(flag, value),
  );
  const implied =
    args.has('quarantine') && !isForSome && usual !== 'variant_column' ? 'quarantine' : usual;
  return (args.text('conflict-policy') as ConflictPolicy | undefined) ?? implied;
}

function inferOptions(args: Arguments, sources: Sources, table?: Schema): StoredInferOptions {
  const { manifest, rows, from, earlier = {} } = sources;
  const usual = mergeOptions(lastingOptions(earlier), manifest?.infer);
  const options = args.options<StoredInferOptions>(usual, [...READING.flags, ...INFERRING.flags]);
  options.table = tableParts(args)?.at(-1) ?? options.table ?? table?.table ?? rows[0]?.stem;
  options.contract = contractOption(args, sources, table);
  if (sources.source) options.source = sourceOf(sources.source);
  if (from && options.source && !('schema' in options.source)) {
    options.source = { ...options.source, dialect: from };
  }
  if (args.has('message')) Object.assign(options.source ?? {}, { message: args.text('message') });
  options.conflictPolicy = conflictPolicy(args, options.conflictPolicy);
  return options;
}

/** Refuses the flags that would change a decision, where every decision is already stored. */
function refuseInferring(args: Arguments, path: string, stillOpen: readonly Flag[]): void {
  const declaring = DECLARING.flags.filter(({ name }) =>
    ['declare', 'enforcement', 'source', 'into'].includes(name),
  );
  const settled = [...READING.flags, ...INFERRING.flags, ...declaring].filter(
    (flag) => !stillOpen.includes(flag),
  );
  withholdFlags(settled);
  const flag = settled.find(({ name }) => args.has(name))?.name;
  if (!flag) return;
  throw badUsage(
    `--${flag} has no effect, because the types are already decided in ${path}.`,
    'Edit that file, or infer again from the rows.',
  );
}

/** A schema that was decided earlier, with the flags that may still change it. */
function adjusted(schema: Schema, args: Arguments, stillOpen: readonly Flag[]): Schema {
  const table = tableParts(args)?.at(-1) ?? schema.table;
  const options = args.options(schema.options, stillOpen);
  return { ...schema, table, options, conflictPolicy: conflictPolicy(args, schema.conflictPolicy) };
}

/**
 * Reads the rows, if any. There are several schemas only for a contract with several tables.
 * @param stillOpen the flags that apply even to a schema that is already decided
 */
export async function loadSchemas(
  args: Arguments,
  sources: Sources,
  stillOpen: readonly Flag[] = CONFLICT_POLICIES,
): Promise<Schema[]> {
  const { rows, stored, contract, source, manifest } = sources;
  const isInferred = Boolean(
    rows.length || source || manifest?.infer.source || args.has('declare'),
  );
  const isCombined = isInferred || stored.length > 0 || Boolean(contract && sources.catalogue);
  const described = await describedTables(args, sources, isCombined);
  if (described.length && !isCombined)
    return described.map((table) => adjusted(table, args, stillOpen));
  const tables = await contractTables(args, sources, isCombined);
  if (tables.length && !described.length && !isInferred && !stored.length) {
    refuseInferring(args, contract?.path ?? '', stillOpen);
    return tables.map((table) => adjusted(table, args, stillOpen));
  }

  if (contract && stored.length && !rows.length) {
    throw badUsage('A contract applies to rows, not to a stored schema.', 'Pass one or the other.');
  }
  const parts: Schema[] = [];
  for (const document of stored) {
    if (!rows.length) refuseInferring(args, document.path, stillOpen);
    parts.push(...(await tablesOf(document)));
  }
  const options = inferOptions(args, sources, tables[0]);
  if (described[0]) {
    options.source = described[0];
    options.table = tableParts(args)?.at(-1) ?? described[0].qualifiedName?.at(-1) ?? options.table;
  }
  if (rows.length && args.has('into')) options.into = await fixedTable(args, sources.from);
  await eachPart(rows, async (input) => {
    const part = await infer(await dataOf(input, 'reading'), options);
    noteOrigin(part.warnings, input.path);
    parts.push(part);
  });
  if (!parts.length) {
    const path = (source ?? contract)?.path ?? (manifest && args.text('manifest'));
    parts.push(await about(path, () => infer(null, options)));
  }
  const [first] = parts;
  return [adjusted(first && parts.length === 1 ? first : await merge(parts), args, stillOpen)];
}

/** The file that a schema's warnings are about, if there is just one. */
export function soleFile({
  rows,
  stored,
  contract,
  source,
  catalogue,
}: Sources): string | undefined {
  if (rows.length) return rows.length + stored.length === 1 ? rows[0]?.path : undefined;
  return stored.length ? undefined : (source ?? catalogue?.input ?? contract)?.path;
}

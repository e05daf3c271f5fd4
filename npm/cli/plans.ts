// From schemas and the planning flags to plans.
import {
  describe,
  infer,
  matchTables,
  mergeOptions,
  type Plan,
  type PlanOptions,
  plan,
  type Schema,
  type SourceColumns,
  TypePivotError,
} from 'typepivot';
import { standingWarnings } from '../standing-warnings.js';
import type { Arguments } from './arguments.js';
import { catalogueOrRows, tablesIn } from './catalogues.js';
import { dialectNamed, sourceOf, tablesOf } from './declarations.js';
import { type Document, recognise } from './documents.js';
import { about, badUsage } from './failure.js';
import { CONFLICT_POLICIES, PLANNING, TARGET_TYPES } from './flags.js';
import { dataOf, type Input } from './input.js';
import { type Sources, soleFile, tableParts } from './schemas.js';
import { note, warn } from './terminal.js';

/** The stored plan among the sources, if it is the only stored file. */
export function storedPlan({ stored }: Sources): Plan | undefined {
  return stored.length === 1 && stored[0]?.kind === 'plan' ? stored[0].value : undefined;
}

/** The first flag that asks for a table other than the one in a stored plan. */
export function flagThatReplans(args: Arguments, stored: Plan): string | undefined {
  const names = [...PLANNING.flags.map(({ name }) => name), 'table', 'manifest'];
  // Only variant columns change the table. The other policies change what becomes of a row.
  const variant = args.settings.find(
    ({ flag, value }) => CONFLICT_POLICIES.includes(flag) && value === 'variant_column',
  );
  if (variant && stored.schema.conflictPolicy !== 'variant_column') return variant.flag.name;
  return names.find(
    (name) => args.has(name) && !(name === 'to' && args.text(name) === stored.dialect),
  );
}

/** What a stored plan was asked for, so that planning it again changes only what the flags say. */
function optionsOf(stored: Plan, keepsNames: boolean): PlanOptions {
  if (!keepsNames) return stored.options ?? {};
  // A name may have come from an existing table, and so be in no option.
  const names = stored.columns.filter(
    ({ generated, name, targetName }) => !generated && name !== targetName,
  );
  const targetNames = Object.fromEntries(names.map(({ name, targetName }) => [name, targetName]));
  return { ...stored.options, table: stored.tableName, targetNames };
}

function planOptions(args: Arguments, sources: Sources, dialect: string): PlanOptions {
  const flags = PLANNING.flags.filter((flag) => flag !== TARGET_TYPES);
  const stored = storedPlan(sources);
  const usual = stored ? optionsOf(stored, stored.dialect === dialect && !args.has('names')) : {};
  let options = args.options<PlanOptions>(mergeOptions(usual, sources.manifest?.plan), flags);
  options.table = tableParts(args) ?? options.table;
  for (const [column, type] of args.pairs(TARGET_TYPES.name)) {
    options = mergeOptions(options, { targetTypes: { [column]: { [dialect]: type } } });
  }
  return options;
}

/** The flags say how the new rows are read, so none of them mends an error in the earlier rows. */
function withoutCures(error: unknown): never {
  throw error instanceof TypePivotError
    ? new TypePivotError({ ...error.toJSON(), cures: [] })
    : error;
}

/** What `--existing` says of the tables that are already there. */
async function existingTables(file: Input | Document, dialect: string): Promise<(Schema | Plan)[]> {
  if (!('kind' in file)) {
    const found = await catalogueOrRows(file, dialect);
    if ('format' in found) return tablesIn(found, { dialect });
    return [await infer(await dataOf(found, 'reading')).catch(withoutCures)];
  }
  if (file.kind === 'plan') return [file.value];
  if (file.kind !== 'source') return tablesOf(file);
  const source = sourceOf(file);
  const { columns, dialect: named = dialect } = source as SourceColumns;
  return Array.isArray(columns)
    ? describe(columns, { dialect: named })
    : [await infer(null, { source })];
}

/** A dump may have tables of one name in several schemas, and the wrong one must not be altered. */
async function matchExisting(known: Schema[], schemas: Schema[], args: Arguments) {
  const bare = await matchTables(
    known,
    schemas.map(({ table }) => table),
  );
  const qualified = await matchTables(
    known,
    schemas.map(({ table, qualifiedName }) => [
      ...(tableParts(args) ?? qualifiedName ?? []).slice(-2, -1),
      table,
    ]),
  );
  return schemas.map(({ table }, position) => {
    const [matches = [], namesakes = []] = [qualified[position], bare[position]];
    if (matches.length < 2)
      return matches[0] ?? (namesakes.length === 1 ? namesakes[0] : undefined);
    const names = matches.map(({ qualifiedName }) => qualifiedName?.join('.')).join(', ');
    throw badUsage(`Several tables are named "${table}".`, `Pass --table with one of: ${names}`);
  });
}

/** Plans schemas as a command line asks, and prints the warnings. */
export type Planner = (schemas: Schema[]) => Promise<Plan[]>;

/** Checks the target and the planning flags now, so that a mistake costs no scan of a long file. */
export async function startPlanner(args: Arguments, sources: Sources): Promise<Planner> {
  const path = args.text('existing');
  const file =
    path === undefined ? path : await about(path, () => recognise(path, 'are documents'));
  const earlier: Plan | undefined =
    file && 'kind' in file && file.kind === 'plan' ? file.value : undefined;
  const dialect =
    (await dialectNamed(args.text('to'))) ??
    sources.manifest?.dialect ??
    (storedPlan(sources) ?? earlier)?.dialect;
  if (!dialect) {
    throw badUsage('Name the target with --to.', 'Run "typepivot types" to list the dialects.');
  }
  const options = planOptions(args, sources, dialect);
  const known = file ? await about(path, () => existingTables(file, dialect)) : [];
  const knownSchemas = known.map((table) => ('schema' in table ? table.schema : table));
  // A stored part has its own options, and parts merge only if theirs are the same.
  if (known.length === 1 && sources.stored.length === 0) sources.earlier = knownSchemas[0]?.options;

  return async (schemas) => {
    const plans = [];
    const isOneToOne = known.length === 1 && schemas.length === 1;
    const matches = isOneToOne ? knownSchemas : await matchExisting(knownSchemas, schemas, args);
    for (const [position, schema] of schemas.entries()) {
      const match = matches[position];
      const existing = match && known[knownSchemas.indexOf(match)];
      if (file && !existing) note(`${path} has no table "${schema.table}", so it is created.`);
      const place = schemas.length > 1 ? `table ${schema.table}` : soleFile(sources);
      const planning = about(place, () => plan(schema, dialect, { ...options, existing }));
      const planned = await planning.catch((failure) => {
        warn(schema.warnings, place);
        throw failure;
      });
      warn([...standingWarnings(schema, planned), ...planned.warnings], place);
      plans.push(planned);
    }
    return plans;
  };
}

// The table as it is, and as it will be once the plan has run.
import type { Column, ExistingTable, Plan, PlanColumn, PlanOptions, Schema } from 'typepivot';
import { plan as planTable, toContract } from 'typepivot';
import { stringify } from 'yaml';
import { yamlText } from '../../../npm/yaml-text.js';
import { columnsOfTable, schemaOfEarlier } from './earlier.js';

/** How a column of the file differs from the table. */
export interface TableChange {
  /** Its name in the table. */
  column: string;
  /**
   * The values of an `incompatible` column cannot go in. An `absent` one is not in the file, and
   * nor is a `vacated` one, which must therefore begin to allow NULL.
   */
  kind: 'incompatible' | 'added' | 'widened' | 'nullable' | 'vacated' | 'absent';
  /** The column's type in the table, once the plan has run. */
  type: string;
  /** For `widened`: its type until then. */
  before?: string;
}

interface Planning {
  schema: Schema;
  dialect: string;
  options: PlanOptions;
  /** Undefined if it was refused. */
  plan?: Plan;
}

function change({ targetName, targetType }: PlanColumn, kind: TableChange['kind']): TableChange {
  return { column: targetName, kind, type: targetType };
}

function changesOf(column: PlanColumn, before: PlanColumn | undefined): TableChange[] {
  if (!before) return [change(column, 'added')];
  const changes: TableChange[] = [];
  if (column.targetType !== before.targetType) {
    changes.push({ ...change(column, 'widened'), before: before.targetType });
  }
  if (column.nullable && !before.nullable) changes.push(change(column, 'nullable'));
  return changes;
}

/** What the file needs of the table. Undefined if that cannot be worked out. */
export async function tableChanges(input: Planning): Promise<TableChange[] | undefined> {
  const { schema, dialect, options } = input;
  // A plan that may send values to an extra column shows which columns were refused.
  const schemaEvolution = { dataType: 'variant_column' } as const;
  const plan =
    input.plan ??
    (await planTable(schema, dialect, { ...options, schemaEvolution }).catch(() => undefined));
  if (!plan) return undefined;
  const table = await columnsOfTable(dialect, { ...options, table: options.table ?? schema.table });
  const before = new Map(table.map((column) => [column.targetName, column]));
  const diverted = plan.columns.filter((column) => column.diverted);
  const refused = new Set(input.plan ? [] : diverted.map(({ name }) => name));
  const altered = plan.statements.length > 0 ? plan.columns : [];
  const absent = plan.absentColumns?.filter(({ autoFill }) => !autoFill) ?? [];
  const isVacated = (column: PlanColumn): boolean =>
    column.nullable && before.get(column.targetName)?.nullable === false;
  return [
    ...diverted.map((column) => change(column, 'incompatible')),
    ...altered
      .filter(({ name, of = name }) => !refused.has(of))
      .flatMap((column) => changesOf(column, before.get(column.targetName))),
    ...absent.map((column) => change(column, isVacated(column) ? 'vacated' : 'absent')),
  ];
}

/** Each of these families holds a file's values in any of its types. */
const FAMILIES = [['integer', 'decimal', 'float'], ['date', 'timestamp'], ['string']];

/** A column with the sizes that the table gives it, where the table has its kind of type. */
function asInTable(column: Column, { stored, nullable }: PlanColumn): Column {
  const isAlike = (family: string[]) =>
    family.includes(column.type) && family.includes(stored.type);
  if (!FAMILIES.some(isAlike)) return { ...column, nullable };
  const { type, bits, unsigned, precision, scale, maxLength, fractionalDigits } = stored;
  return {
    ...column,
    type,
    nullable,
    bits,
    unsigned,
    precision,
    scale,
    maxLength,
    fractionalDigits,
  };
}

/** The whole table, of which one file may show only some columns and narrower types. */
function tableSchema(schema: Schema, plan: Plan, earlier: Schema | undefined): Schema {
  const byName = (columns: Column[] = []) => new Map(columns.map((one) => [one.name, one]));
  const inFile = byName(schema.columns);
  const known = byName(earlier?.columns);
  const columns = [...plan.columns, ...(plan.absentColumns ?? [])]
    .filter(({ generated, name }) => !generated && !name.startsWith('__dpone__'))
    .map((planned) => {
      const { name, stored, diverted } = planned;
      const column = (diverted ? undefined : inFile.get(name)) ?? known.get(name);
      return asInTable(column ?? ({ name, type: stored.type } as Column), planned);
    });
  return { ...schema, columns };
}

/** The ODCS contract of the file or, if it goes into a table that exists, of that table. */
export async function contractText(input: {
  schema: Schema;
  existing?: ExistingTable;
  plan?: Plan;
}): Promise<string> {
  const { schema, existing, plan } = input;
  const described =
    existing && plan
      ? tableSchema(schema, plan, await schemaOfEarlier(existing, schema.table))
      : schema;
  return yamlText(await toContract(described), stringify);
}

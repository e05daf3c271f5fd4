// What is known of a table that exists: a stored plan, a stored schema or a contract.
import type { ExistingTable, Plan, PlanColumn, PlanOptions, Schema } from 'typepivot';
import { diff, fromContract, infer, matchTables, plan } from 'typepivot';
import { parse } from 'yaml';
import { isPlan } from '../existing.js';
import { type Problem, toProblem } from '../problem.js';

const MAX_EARLIER_BYTES = 32 * 2 ** 20;

const refusal = (why: string): Problem => ({
  code: 'unreadable_earlier_version',
  message: `This file cannot be compared: ${why}`,
  hint: 'Choose a saved plan, an ODCS contract, or a schema saved as JSON.',
});

/** The one of a contract's tables that has this name, or else its first. */
async function tableNamed(tables: Schema[], name = ''): Promise<Schema | undefined> {
  const [matches] = tables.length > 1 && name ? await matchTables(tables, [name]) : [];
  return matches?.[0] ?? tables[0];
}

/** How the table's earlier rows were read. A list of live columns does not say. */
export async function schemaOfEarlier(
  existing: ExistingTable | undefined,
  table: string | undefined,
): Promise<Schema | undefined> {
  if (!existing) return undefined;
  if (isPlan(existing)) return existing.schema;
  if ('formatVersion' in existing) return existing as Schema;
  return 'apiVersion' in existing ? tableNamed(await fromContract(existing), table) : undefined;
}

/** The columns of `options.existing`, just as `plan` takes them to be. */
export async function columnsOfTable(dialect: string, options: PlanOptions): Promise<PlanColumn[]> {
  const { existing, table, names, notNull, onLoss, offsetTimestamp } = options;
  const { columns, ...offsets } = offsetTimestamp ?? {};
  const shared = Object.keys(offsets).length > 0 ? offsets : undefined;
  // A file with no rows and none of the table's columns leaves them all absent, and unchanged.
  const nothing = await infer('typepivot_no_such_column\n', { header: true });
  const settings = { existing, table, names, notNull, onLoss, offsetTimestamp: shared };
  return (await plan(nothing, dialect, settings)).absentColumns ?? [];
}

async function documentIn(file: File): Promise<Record<string, unknown>> {
  if (file.size > MAX_EARLIER_BYTES) throw refusal('it is over 32 MB.');
  const text = await file.text();
  try {
    return Object(file.name.endsWith('.json') ? JSON.parse(text) : parse(text));
  } catch (thrown) {
    throw refusal(toProblem(thrown).message.replace(/:?\n.*|$/s, '.'));
  }
}

/** The tables in an ODCS contract, a stored schema or a stored plan, and the one that is meant. */
export async function readEarlier({ file, name }: { file: File; name: string }): Promise<{
  tables: (Schema | Plan)[];
  existing?: Schema | Plan;
}> {
  const stored = await documentIn(file);
  if ('schema' in stored && !isPlan(stored)) {
    const tables = await fromContract(stored).catch((thrown) => {
      if ('apiVersion' in stored) throw thrown;
      return [];
    });
    if (tables.length > 0) return { tables, existing: await tableNamed(tables, name) };
  }
  if (!isPlan(stored) && !('formatVersion' in stored)) throw refusal('it describes no table.');
  const table = stored as unknown as Schema | Plan;
  try {
    await (isPlan(table) ? columnsOfTable(table.dialect, { existing: table }) : diff(table, table));
  } catch (thrown) {
    const isForeign = toProblem(thrown).code === 'unknown_dialect';
    throw refusal(isForeign ? 'its dialect is not offered here.' : 'a part of it is damaged.');
  }
  return { tables: [table], existing: table };
}

// Turns documents and flags into the declarations that `infer` takes.
import {
  type DialectDefinition,
  fromContract,
  matchTables,
  registerDialect,
  type Schema,
  type StoredInferOptions,
  typeTable,
} from 'typepivot';
import type { Arguments } from './arguments.js';
import { type Document, readDocument } from './documents.js';
import { about, badDocument, badUsage } from './failure.js';

/** Registers each `--dialect-file`. */
export async function registerDialectFiles(args: Arguments): Promise<void> {
  for (const path of args.all('dialect-file')) await registerFile(path);
}

async function registerFile(path: string): Promise<string> {
  const { value } = await readDocument(path);
  // The engine checks the document's form.
  const definition = value as unknown as DialectDefinition;
  await about(path, () => registerDialect(definition));
  return definition.name;
}

/** The name of a dialect that is given by name or by the path of its definition. */
export async function dialectNamed(name: string | undefined): Promise<string | undefined> {
  if (name === undefined) return undefined;
  if (/\.(json|ya?ml)$/i.test(name)) return registerFile(name);
  // Refuses an unknown name before any long file is read.
  await typeTable(name);
  return name;
}

/** The tables of a contract, or the one table of a stored schema or plan. */
export async function tablesOf(document: Document, from?: string): Promise<Schema[]> {
  const { path } = document;
  if (document.kind === 'schema') return [document.value];
  if (document.kind === 'plan') return [document.value.schema];
  if (document.kind === 'odcs') {
    return about(path, () => fromContract(document.value, { sourceDialect: from }));
  }
  throw badDocument(
    path,
    'This is not an ODCS contract, a stored schema or a stored plan.',
    'A contract has "kind: DataContract". A column list goes with --source, a manifest with --manifest.',
  );
}

/** The table with this name, which must be there. */
export async function pickTable(tables: Schema[], name: string | undefined): Promise<Schema> {
  const table = name ? (await matchTables(tables, [name]))[0]?.[0] : undefined;
  if (table) return table;
  throw badUsage(
    name ? `The contract has no table "${name}".` : 'The contract has several tables.',
    `Pass --contract-table with one of: ${tables.map(({ table }) => table).join(', ')}`,
  );
}

/** A column list, a registry reply, or a bare Avro schema, as the `source` option. */
export function sourceOf({ value }: Document): StoredInferOptions['source'] {
  const fields = value as Record<string, unknown>;
  if (Array.isArray(value)) return { columns: value };
  if (Array.isArray(fields.fields)) return { schemaType: 'AVRO', schema: JSON.stringify(value) };
  return value as StoredInferOptions['source'];
}

import type { DialectDefinition } from './dialect-definition.js';
import type { DialectName } from './dialect-names.js';
import { call, engine, serialise, unwrap } from './engine.js';
import { TypePivotError } from './errors.js';
import { type ChunkSink, copyChunk, type Data, Input } from './input.js';
import { checkedOptions } from './options.js';
import { Pacer } from './pacer.js';
import { plain, type Query } from './query.js';
import type { Schema } from './schema.js';

export type { Query } from './query.js';

/** The options of `describe`. */
export interface DescribeOptions {
  /** The system that has the tables: a dialect's name, or a definition. */
  dialect: DialectName | DialectDefinition;
  /** The one table to describe, as `orders`, `sales.orders` or `['sales', 'orders']`. Default: all. */
  table?: string | string[];
  /** What a text or a file holds: a script, or a catalogue's rows. Default: `sql`. */
  format?: 'sql' | 'csv';
  /** A `TextDecoder` label, for a file. Default: UTF-8, or what a byte-order mark says. */
  encoding?: string;
  /** Stops between two chunks or two queries, and rejects with the signal's reason. */
  signal?: AbortSignal;
}

type Settings = Omit<DescribeOptions, 'signal'>;

interface DescribeSession extends ChunkSink {
  start(request: Uint8Array): string;
  commit(bytes: number): string;
  finish(): string;
  delete(): void;
}

type Step = { queries: { sql: string; params: string[] }[] } | { schemas: Schema[] };

/**
 * Gives a schema for each table of a live database, of a catalogue's rows, or of SQL text such as a
 * dump. The text may be a string, a file or a stream.
 *
 * @throws A {@link TypePivotError} for bad input, a bad option or a missing table. What `source`
 * throws is passed on as it is.
 * @example
 * const query = async (sql, params) => (await client.query(sql, params)).rows;
 * const [contacts] = await describe(query, { dialect: 'postgres', table: 'contacts' });
 */
export async function describe(
  source: Query<object> | readonly object[] | Data,
  options: DescribeOptions,
): Promise<Schema[]> {
  const { signal, ...settings } = checkedOptions(options ?? {}, []);
  signal?.throwIfAborted();
  if (typeof source === 'function') return describeDatabase(source, settings, signal);
  if (Array.isArray(source))
    return call('describeRows', { rows: plain(source), options: settings });
  const input = new Input(source as Data, { options: { encoding: settings.encoding } });
  try {
    return await describeText(input, settings, signal);
  } finally {
    input.cancel(signal?.reason);
  }
}

/**
 * For each name, the tables that it may mean: one, none, or several if it needs a qualifier. As in
 * `describe`, the exact spelling wins over another letter case, and `orders` finds `sales.orders`.
 *
 * @example
 * const [[orders]] = await matchTables(await describe(file, { dialect: 'mysql' }), ['orders']);
 */
export async function matchTables(
  tables: readonly Schema[],
  names: readonly (string | string[])[],
): Promise<Schema[][]> {
  const known = tables.map(({ table, qualifiedName }) => qualifiedName ?? table);
  const answers = await call<number[][]>('matchTables', { tables: known, names });
  return answers.map((positions) => positions.map((position) => tables[position] as Schema));
}

async function describeDatabase(query: Query<object>, options: Settings, signal?: AbortSignal) {
  const answers: unknown[] = [];
  for (;;) {
    const step = await call<Step>('describeDatabase', { answers, options });
    if ('schemas' in step) return step.schemas;
    // One at a time, since many drivers have one connection.
    for (const { sql, params } of step.queries) {
      const rows: unknown = await query(sql, params);
      signal?.throwIfAborted();
      if (!Array.isArray(rows) || rows.some(Array.isArray)) {
        throw new TypePivotError({
          code: 'invalid_catalogue',
          message: 'The query function did not return a list of objects.',
          hint: "Return the rows alone, each as an object, and not the driver's whole result.",
        });
      }
      answers.push(plain(rows));
    }
  }
}

async function describeText(input: Input, options: Settings, signal?: AbortSignal) {
  const glue = await engine<{ DescribeSession: new () => DescribeSession }>();
  let chunk = await input.read();
  const session = new glue.DescribeSession();
  try {
    unwrap(session.start(serialise({ options, encoding: input.encoding })));
    const pacer = new Pacer();
    for (; chunk !== undefined; chunk = await input.read()) {
      signal?.throwIfAborted();
      const size = copyChunk(glue, session, chunk);
      // An empty reply says that memory ran out.
      unwrap(size === undefined ? '{}' : session.commit(size));
      if (pacer.isDue(input.bytes)) await pacer.pause(input.bytes);
    }
    return unwrap<Schema[]>(session.finish());
  } finally {
    session.delete();
  }
}

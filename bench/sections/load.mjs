import { pipeline } from 'node:stream/promises';
import { convert, infer, load, plan } from 'typepivot';
import { generate, shapeNamed } from '../inputs/files.mjs';
import { installPeers, requirePeer } from '../peers/install.mjs';
import { startD1 } from '../runtimes/d1.mjs';
import { insertsOf } from '../runtimes/papa-values.mjs';
import { figure, ratio } from '../table.mjs';

/** @import { Plan, Query, Schema } from 'typepivot' */
/** @import { Report } from '../run.mjs' */

/**
 * @typedef {object} Target
 * @property {string} title
 * @property {Plan} planned
 * @property {(sql: string) => Promise<Record<string, unknown>[]>} run
 * @property {(options: { staging: boolean }) => Promise<unknown>} load
 * @property {() => Promise<unknown>} insertValues
 * @property {() => Promise<unknown>} [copy]
 * @property {() => Promise<unknown>} stop
 */

const ROWS = 300_000;
const RUNS = 3;
const ROWS_IN_AN_INSERT = 500;
const SERVER = new URL('../../tests/engines/adapters/postgres-server.mjs', import.meta.url);

/** @type {(bytes: Uint8Array, schema: Schema) => Promise<Target>} */
async function postgres(bytes, schema) {
  const planned = await plan(schema, 'postgres');
  const server = await (await import(SERVER.href)).startPostgresServer();
  const client = new (requirePeer('pg').Client)(server.connection);
  await client.connect();
  /** @type {Query} */
  const query = async (sql, params) => (await client.query(sql, params)).rows;
  return {
    title: 'PostgreSQL, through `pg`',
    planned,
    run: (sql) => query(sql, []),
    load: (options) => load(bytes, planned, query, options),
    async insertValues() {
      const inserts = insertsOf(requirePeer('papaparse'), new TextDecoder().decode(bytes), {
        table: planned.table,
        rowsEach: ROWS_IN_AN_INSERT,
        placeholder: (index) => `$${index + 1}`,
      });
      for (const { sql, params } of inserts) await client.query(sql, params);
    },
    copy() {
      const copying = requirePeer('pg-copy-streams').from(planned.load.csv.statements[0]);
      return pipeline(convert(bytes, planned), client.query(copying));
    },
    stop: () => client.end().finally(server.stop),
  };
}

/** @type {(bytes: Uint8Array, schema: Schema) => Promise<Target>} */
async function d1(bytes, schema) {
  const planned = await plan(schema, 'd1');
  const { send, stop } = await startD1(bytes);
  return {
    title: 'D1, inside workerd',
    planned,
    run: (sql) => send({ sql }),
    load: (options) => send({ planned, options }),
    insertValues: () => send({ planned }),
    stop,
  };
}

/**
 * The best time of each job in seconds. They take turns, and each fills a fresh table.
 * @param {Target} target
 * @param {(() => Promise<unknown>)[]} jobs
 */
async function bestSeconds({ planned, run }, jobs) {
  const best = jobs.map(() => Infinity);
  for (let round = 0; round < RUNS; round++) {
    for (const [index, job] of jobs.entries()) {
      for (const sql of planned.statements) await run(sql);
      const start = performance.now();
      await job();
      best[index] = Math.min(best[index], (performance.now() - start) / 1000);
      const [{ count }] = await run(`SELECT count(*) AS count FROM ${planned.table}`);
      if (Number(count) !== ROWS) throw new Error(`loaded ${count} rows, not ${ROWS}`);
      await run(`DROP TABLE ${planned.table}`);
    }
  }
  return best;
}

/** @returns {Promise<Report>} */
export async function measure() {
  installPeers();
  const { bytes } = generate(shapeNamed('mixed'), { rows: ROWS });
  const schema = await infer(bytes, { table: 'orders' });
  const table = [
    ['Seconds', 'PapaParse and VALUES', 'No staging', 'Ratio', 'Staging', 'Ratio', 'COPY'],
  ];
  for (const start of [postgres, d1]) {
    const target = await start(bytes, schema);
    const jobs = [
      target.insertValues,
      () => target.load({ staging: false }),
      () => target.load({ staging: true }),
      ...(target.copy ? [target.copy] : []),
    ];
    const [peer, direct, staged, copy] = await bestSeconds(target, jobs).finally(target.stop);
    table.push([
      target.title,
      figure(peer),
      ...[figure(direct), ratio(peer / direct)],
      ...[figure(staged), ratio(peer / staged)],
      copy ? figure(copy) : '',
    ]);
  }
  return { tables: [table] };
}

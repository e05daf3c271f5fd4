// Each contender, asked for types that hold for every row of a file, on one thread.
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { condaPrefix } from '../../scripts/toolchain.mjs';
import { bestTime } from '../measure.mjs';
import { startDuckdbWasm } from './duckdb-wasm.mjs';
import { installPeers, requirePeer } from './install.mjs';
import { fread, pyarrow } from './native.mjs';

/** @import { InputFile } from '../inputs/files.mjs' */
/** @import { Counts } from '../measure.mjs' */

/**
 * @typedef {object} Contender
 * @property {string} name
 * @property {(file: InputFile) => boolean} reads
 * @property {(file: InputFile) => Promise<{ ms: number, result: Counts }>} time Its best time, and
 *   the size of the table that it saw.
 */

/**
 * Times a contender from this process, and counts what it saw afterwards.
 * @template Result
 * @param {(file: InputFile) => Result | Promise<Result>} run
 * @param {(result: Result, file: InputFile) => Counts | Promise<Counts>} count
 * @returns {Contender['time']}
 */
const timing = (run, count) => async (file) => {
  const { ms, result } = await bestTime(() => run(file));
  return { ms, result: await count(result, file) };
};

/** @param {InputFile} shape */
export const isUtf8Csv = (shape) => shape.format === 'csv' && !shape.encoding;

/** @param {InputFile} file */
const textOf = (file) => file.bytes.toString(file.encoding);

const DUCKDB_ENCODINGS = { utf16le: 'utf-16', latin1: 'latin-1' };

/**
 * DuckDB's table function for a file, told what it cannot sniff.
 * @param {string} path
 * @param {InputFile} shape
 * @param {string[]} [settings]
 */
export function duckdbReader(path, shape, settings = ['sample_size = -1']) {
  const args = [`'${path.replaceAll("'", "''")}'`, ...settings];
  // Without this, it takes records with sparse keys for one map column.
  if (shape.format !== 'csv')
    return `read_json(${args.join(', ')}, field_appearance_threshold = 0)`;
  if (shape.decimalSeparator) args.push(`decimal_separator = '${shape.decimalSeparator}'`);
  if (shape.encoding) args.push(`encoding = '${DUCKDB_ENCODINGS[shape.encoding]}'`);
  return `read_csv(${args.join(', ')})`;
}

/** @returns {Promise<Contender>} */
async function qsv() {
  const program = join(await condaPrefix('qsv', ['qsv=14']), 'bin', 'qsv');
  /** @type {(command: string, file: InputFile) => string} */
  const call = (command, { delimiter = ',', path }) =>
    execFileSync(program, [...command.split(' '), '--delimiter', delimiter, path], {
      encoding: 'utf8',
    });
  const stats = 'stats --typesonly --infer-dates --dates-whitelist all --jobs 1';
  return {
    name: 'qsv',
    reads: isUtf8Csv,
    time: timing(
      (file) => call(`${stats} --force --cache-threshold 0`, file),
      (types, file) => ({
        rows: Number(call('count', file)),
        columns: types.trim().split('\n').length - 1,
      }),
    ),
  };
}

/**
 * @param {(sql: string) => Promise<Record<string, unknown>[]> | Record<string, unknown>[]} query
 * @param {(file: InputFile) => string} pathOf
 */
function describing(query, pathOf) {
  return timing(
    (file) => query(`DESCRIBE FROM ${duckdbReader(pathOf(file), file)}`),
    async (columns, file) => {
      const reader = duckdbReader(pathOf(file), file, ['sample_size = 2048']);
      const [counts] = await query(`SELECT count(*) AS total FROM ${reader}`);
      return { rows: Number(counts?.total), columns: columns.length };
    },
  );
}

/** @returns {Promise<Contender>} */
async function duckdb() {
  const { DuckDBInstance } = await import('@duckdb/node-api');
  const settings = { threads: '1', autoinstall_known_extensions: 'false' };
  const connection = await (await DuckDBInstance.create(':memory:', settings)).connect();
  const query = async (/** @type {string} */ sql) =>
    (await connection.runAndReadAll(sql)).getRowObjects();
  return { name: 'DuckDB', reads: () => true, time: describing(query, (file) => file.path) };
}

/** @returns {Promise<Contender>} */
async function duckdbWasm() {
  const { put, query } = await startDuckdbWasm();
  const load = (/** @type {InputFile} */ file) => {
    put('input.csv', file.bytes);
    return 'input.csv';
  };
  // Its JSON reader is an extension that it would have to download.
  return {
    name: 'DuckDB-Wasm',
    reads: (file) => file.format === 'csv',
    time: describing(query, load),
  };
}

/** @returns {Contender} */
function udsv() {
  const { inferSchema, initParser } = requirePeer('udsv');
  return {
    name: 'uDSV',
    reads: (file) => file.format === 'csv',
    time: (file) =>
      bestTime(() => {
        const text = textOf(file);
        const schema = inferSchema(text, { col: file.delimiter });
        return { rows: initParser(schema).typedArrs(text).length, columns: schema.cols.length };
      }),
  };
}

/** @type {(file: InputFile, visit: (record: object) => void) => void} */
function eachRecord(file, visit) {
  if (file.format === 'json') JSON.parse(textOf(file)).forEach(visit);
  else for (const line of textOf(file).split('\n')) if (line) visit(JSON.parse(line));
}

/** @type {Contender} */
const jsonParse = {
  name: 'JSON.parse',
  reads: (file) => file.format !== 'csv',
  time: timing(
    (file) => eachRecord(file, () => {}),
    (_, file) => {
      const keys = new Set();
      let rows = 0;
      eachRecord(file, (record) => {
        rows++;
        for (const key in record) keys.add(key);
      });
      return { rows, columns: keys.size };
    },
  ),
};

/** @returns {Promise<Contender[]>} */
export async function startPeers() {
  installPeers();
  return [pyarrow, fread, await qsv(), await duckdb(), await duckdbWasm(), udsv(), jsonParse];
}

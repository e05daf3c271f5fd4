import { converting } from '../comparison.mjs';
import { bestTime } from '../measure.mjs';
import { duckdbReader, isUtf8Csv } from '../peers/contenders.mjs';
import { startDuckdbWasm } from '../peers/duckdb-wasm.mjs';
import { installPeers } from '../peers/install.mjs';
import { pyarrowRewriting } from '../peers/native.mjs';
import { shapesTable } from '../shapes-table.mjs';

/** @import { Contender } from '../peers/contenders.mjs' */
/** @import { Report, Settings } from '../run.mjs' */

const USUAL_SHAPES = [
  ...['mixed', 'numeric', 'text', 'european', 'quoted', 'usdates', 'floats'],
  ...['nullwords', 'amounts', 'monthnames', 'spaced', 'events', 'sparse'],
];

/** @returns {Promise<Contender>} */
async function duckdbRewriting() {
  installPeers();
  const { put, query } = await startDuckdbWasm();
  return {
    name: 'DuckDB-Wasm',
    reads: isUtf8Csv,
    async time(file) {
      const reader = duckdbReader('input.csv', file, []);
      const { ms, result } = await bestTime(() => {
        put('input.csv', file.bytes);
        put('output.csv', new Uint8Array());
        return query(`COPY (FROM ${reader}) TO 'output.csv' (USE_TMP_FILE false)`);
      });
      const columns = query(`DESCRIBE FROM ${reader}`).length;
      return { ms, result: { rows: Number(result[0]?.Count), columns } };
    },
  };
}

/**
 * @param {Settings} settings
 * @returns {Promise<Report>}
 */
export async function measure({ only, megabytes, withPeers }) {
  const peers = withPeers ? [pyarrowRewriting, await duckdbRewriting()] : [];
  return { tables: [await shapesTable(converting, peers, only ?? USUAL_SHAPES, megabytes)] };
}

import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { root } from '../../scripts/run.mjs';
import { duckdbWasmFiles } from '../peers/duckdb-wasm.mjs';
import { installPeers } from '../peers/install.mjs';
import { figure } from '../table.mjs';

/** @import { Report, Settings } from '../run.mjs' */

/** @param {string[]} paths */
function kilobytes(paths) {
  const files = paths.map((path) => readFileSync(path));
  const total = (/** @type {Buffer[]} */ parts) =>
    parts.reduce((sum, part) => sum + part.length / 1000, 0);
  return [total(files), total(files.map((file) => gzipSync(file, { level: 9 })))];
}

/**
 * @param {Settings} settings
 * @returns {Promise<Report>}
 */
export async function measure({ withPeers }) {
  const core = kilobytes(['typepivot.wasm', 'web.js'].map((name) => join(root, 'dist', name)));
  const table = [
    ['KB', 'Plain', 'Gzipped'],
    ['typepivot', ...core.map(figure)],
  ];
  if (withPeers) {
    installPeers();
    table.push(['DuckDB-Wasm', ...kilobytes(duckdbWasmFiles()).map(figure)]);
  }
  return { tables: [table] };
}

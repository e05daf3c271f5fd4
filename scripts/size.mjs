// Prints the gzipped size of each runtime's entry with the wasm, beside the budget.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { root } from './run.mjs';

const BUDGET_BYTES = 350_000;
/** The build is over its budget. Until it is back within it, this keeps it from growing. */
const CEILING_BYTES = 590_000;

/** @param {string} path */
const gzippedSize = (path) => gzipSync(readFileSync(join(root, path)), { level: 9 }).length;
/** @param {number} bytes */
const inKb = (bytes) => `${(bytes / 1000).toFixed(1)} KB`;

const { exports } = JSON.parse(readFileSync(join(root, 'package.json'), 'utf8'));
const wasm = gzippedSize(exports['./typepivot.wasm']);
console.log(`Gzipped: the wasm is ${inKb(wasm)}, and the budget is ${inKb(BUDGET_BYTES)}.`);
for (const [condition, path] of Object.entries(exports['.'])) {
  if (condition === 'types') continue;
  const total = wasm + gzippedSize(path);
  const excess = total > BUDGET_BYTES ? `: ${inKb(total - BUDGET_BYTES)} over the budget` : '';
  console.log(`${condition.padEnd(12)}${inKb(total)} with the wasm${excess}`);
  if (total > CEILING_BYTES) process.exitCode = 1;
}

import { infer } from 'typepivot';
import { ORDERS_CONTRACT } from '../inputs/csv-shapes.mjs';
import { inputFile } from '../inputs/files.mjs';
import { bestTime, checkCounts, countsOf, speedOf } from '../measure.mjs';
import { figure } from '../table.mjs';

/** @import { Report, Settings } from '../run.mjs' */

/**
 * @param {Settings} settings
 * @returns {Promise<Report>}
 */
export async function measure({ megabytes }) {
  const table = [['MB/s', 'No contract', 'Full contract', 'Time taken']];
  for (const name of ['mixed', 'european']) {
    const file = inputFile(name, megabytes);
    const plain = await bestTime(() => infer(file.bytes));
    const declared = await bestTime(() => infer(file.bytes, { contract: ORDERS_CONTRACT }));
    checkCounts(countsOf(declared.result), file);
    const percent = Math.round((100 * declared.ms) / plain.ms);
    table.push([
      file.title,
      figure(speedOf(file, plain.ms)),
      figure(speedOf(file, declared.ms)),
      `${percent}%`,
    ]);
  }
  return { tables: [table] };
}

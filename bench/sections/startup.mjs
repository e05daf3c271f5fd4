import { generate, shapeNamed } from '../inputs/files.mjs';
import { checkCounts, lastOverFirst, median, warmTime } from '../measure.mjs';
import { installPeers } from '../peers/install.mjs';
import { runProbe } from '../probes/run-probe.mjs';
import { startSmallJob } from '../probes/small-job.mjs';
import { figure, ratio } from '../table.mjs';

/** @import { Report, Settings } from '../run.mjs' */

const COLD_RUNS = 7;
const WARM_RUNS = 500;

/**
 * @param {Settings} settings
 * @returns {Promise<Report>}
 */
export async function measure({ withPeers }) {
  if (withPeers) installPeers();
  /** @type {(keyof typeof startSmallJob)[]} */
  const names = withPeers ? ['typepivot', 'DuckDB-Wasm'] : ['typepivot'];
  const file = generate(shapeNamed('mixed'), { size: 1900 });
  const cold = [];
  const warm = [];
  for (const name of names) {
    const probe = () => runProbe('first-answer', [name], file.bytes);
    cold.push(median(Array.from({ length: COLD_RUNS }, probe)));
    const job = await startSmallJob[name]();
    checkCounts({ rows: file.rows, columns: await job(file.bytes) }, file);
    warm.push(await warmTime(WARM_RUNS, () => job(file.bytes)));
  }
  /** @type {(title: string, times: number[]) => string[]} */
  const row = (title, times) => [
    title,
    ...times.map(figure),
    ...(withPeers ? [ratio(lastOverFirst(times))] : []),
  ];
  return {
    tables: [
      [
        ['Milliseconds', ...names, ...(withPeers ? ['Ratio'] : [])],
        row('Import to first answer', cold),
        row('A 2 KB file, warm', warm),
      ],
    ],
  };
}

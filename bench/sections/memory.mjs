import { MB, shapeNamed } from '../inputs/files.mjs';
import { runProbe } from '../probes/run-probe.mjs';
import { figure } from '../table.mjs';

/** @import { Report, Settings } from '../run.mjs' */

/** At the default file size, a stream of 1 GB. */
const STREAM_IN_FILES = 1000 / 16;
/** @type {[operation: string, shape: string][]} */
const JOBS = [
  ['infer', 'mixed'],
  ['infer', 'events'],
  ['convert', 'mixed'],
];

/**
 * @param {Settings} settings
 * @returns {Promise<Report>}
 */
export async function measure({ megabytes }) {
  const streamed = Math.ceil(megabytes * STREAM_IN_FILES);
  const rows = JOBS.map(([operation, shape]) => {
    const { live, resident } = runProbe('long-stream', [operation, shape, `${streamed}`]);
    return [
      `\`${operation}\`: ${shapeNamed(shape).title}`,
      figure(live / MB),
      figure(resident / MB),
    ];
  });
  const header = [`MB of growth over ${figure(streamed)} MB`, 'Live', 'Resident'];
  return { tables: [[header, ...rows]] };
}

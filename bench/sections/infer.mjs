import { inferring } from '../comparison.mjs';
import { CSV_SHAPES } from '../inputs/csv-shapes.mjs';
import { JSON_SHAPES } from '../inputs/json-shapes.mjs';
import { startPeers } from '../peers/contenders.mjs';
import { shapesTable } from '../shapes-table.mjs';

/** @import { Report, Settings } from '../run.mjs' */

/**
 * @param {Settings} settings
 * @returns {Promise<Report>}
 */
export async function measure({ only, megabytes, withPeers }) {
  const shapes = only ?? Object.keys({ ...CSV_SHAPES, ...JSON_SHAPES });
  const peers = withPeers ? await startPeers() : [];
  return { tables: [await shapesTable(inferring, peers, shapes, megabytes)] };
}

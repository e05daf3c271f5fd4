import { inferring } from '../comparison.mjs';
import { AWKWARD_SHAPES } from '../inputs/awkward-shapes.mjs';
import { fread, pyarrow } from '../peers/native.mjs';
import { shapesTable } from '../shapes-table.mjs';

/** @import { Report, Settings } from '../run.mjs' */

/**
 * @param {Settings} settings
 * @returns {Promise<Report>}
 */
export async function measure({ only, megabytes, withPeers }) {
  const shapes = only ?? Object.keys(AWKWARD_SHAPES);
  const peers = withPeers ? [pyarrow, fread] : [];
  return { tables: [await shapesTable(inferring, peers, shapes, megabytes)] };
}

import { existsSync, mkdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { gunzipSync, gzipSync } from 'node:zlib';
import { infer } from 'typepivot';
import { runPython } from '../../scripts/calamine.mjs';
import { root } from '../../scripts/run.mjs';
import { cacheFolder } from '../../scripts/toolchain.mjs';
import { inputFile, MB } from '../inputs/files.mjs';
import { bestTimes, bestTimesInTurn, checkCounts, countsOf } from '../measure.mjs';
import { installPeers } from '../peers/install.mjs';
import { runProbe } from '../probes/run-probe.mjs';
import { figure, ratio } from '../table.mjs';

/** @import { Report, Settings } from '../run.mjs' */

const ROWS_PER_MB = 2000;
const COLUMNS = 12;

/** @param {number} rows */
async function workbookPath(rows) {
  const path = join(cacheFolder, 'bench', `orders-${rows}.xlsx`);
  mkdirSync(dirname(path), { recursive: true });
  if (!existsSync(path)) await runPython(join(root, 'bench/inputs/workbook.py'), [path, `${rows}`]);
  return path;
}

/** @param {string} path */
async function timePeers(path) {
  installPeers();
  const calamine = JSON.parse(await runPython(join(root, 'bench/peers/calamine.py'), [path]));
  const readExcelFile = runProbe('read-excel-file', [path]);
  return [
    { title: 'python-calamine, native', ...calamine },
    { title: 'read-excel-file', ...readExcelFile },
  ];
}

/** @param {Settings} settings */
async function workbookTable({ megabytes, withPeers }) {
  const expected = { rows: Math.ceil(megabytes * ROWS_PER_MB), columns: COLUMNS };
  const path = await workbookPath(expected.rows);
  const growth = runProbe('workbook-memory', [path]) / MB;
  const bytes = readFileSync(path);
  const ours = await bestTimes(() => infer(bytes));
  checkCounts(countsOf(ours.result), expected);
  const peers = (withPeers ? await timePeers(path) : []).map((peer) => {
    checkCounts(peer.result, expected);
    const times = [figure(peer.ms), figure(peer.processorMs)];
    return [peer.title, ...times, ratio(peer.ms / ours.ms), ''];
  });
  const title = `A sheet of ${figure(expected.rows)} rows, ${figure(bytes.length / MB)} MB`;
  return [
    [title, 'ms', 'Processor ms', 'Our speed', 'MB of growth'],
    ['`infer`', figure(ours.ms), figure(ours.processorMs), '', figure(growth)],
    ...peers,
  ];
}

/** @param {Settings} settings */
async function gzipTable({ megabytes }) {
  const rows = [];
  for (const shape of ['mixed', 'events']) {
    const file = inputFile(shape, megabytes);
    const gzip = gzipSync(file.bytes);
    checkCounts(countsOf(await infer(gzip)), file);
    const [alone, plain, ours] = await bestTimesInTurn([
      // In one call, since a stream also waits for its thread, which would flatter us.
      async () => gunzipSync(gzip, { chunkSize: file.bytes.length + 1 }),
      () => infer(file.bytes),
      () => infer(gzip),
    ]);
    const times = [alone.ms, plain.ms, ours.ms, ours.processorMs].map(figure);
    rows.push([file.title, ...times, `${(ours.ms / alone.ms).toFixed(2)}x`]);
  }
  const times = ['zlib alone', '`infer`, plain', '`infer`, gzip', 'Processor'];
  return [['Milliseconds', ...times, 'gzip over zlib alone'], ...rows];
}

/**
 * @param {Settings} settings
 * @returns {Promise<Report>}
 */
export async function measure(settings) {
  return { tables: [await workbookTable(settings), await gzipTable(settings)] };
}

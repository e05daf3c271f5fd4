// Prints read-excel-file's best time for a workbook's first sheet.
import { readFileSync } from 'node:fs';
import { bestTimes } from '../measure.mjs';
import { requirePeer } from '../peers/install.mjs';

const { readSheet } = requirePeer('read-excel-file/node');
const bytes = readFileSync(process.argv[2]);
const times = await bestTimes(async () => {
  const [header, ...rows] = await readSheet(bytes);
  return { rows: rows.length, columns: header.length };
});
console.log(JSON.stringify(times));

// Writes figures into docs/benchmarks.md and the README, between the comments that name their section.
import { readFileSync, writeFileSync } from 'node:fs';
import { cpus, totalmem, type } from 'node:os';
import { join } from 'node:path';
import { root } from '../scripts/run.mjs';
import { chart } from './chart.mjs';

const PAGE = join(root, 'docs', 'benchmarks.md');
const CHART_NAME = 'benchmarks.svg';

/**
 * @param {string} path
 * @param {string} name
 * @param {string} text
 */
function replaceBlock(path, name, text) {
  const block = new RegExp(`(<!-- ${name} -->\n).*?(<!-- end -->)`, 's');
  const page = readFileSync(path, 'utf8');
  if (!block.test(page)) throw new Error(`${path} has no block for ${name}.`);
  writeFileSync(
    path,
    page.replace(block, (_, start, end) => `${start}\n${text}\n\n${end}`),
  );
}

/**
 * @param {string} section
 * @param {string} tables
 * @param {import('./run.mjs').Report} report
 */
export function writeSection(section, tables, { bars, headline }) {
  if (bars) writeFileSync(join(root, 'docs', CHART_NAME), chart(bars));
  if (headline) replaceBlock(join(root, 'README.md'), 'headline', headline);
  const image = bars ? `![The speeds in the table below, as bars](${CHART_NAME})\n\n` : '';
  replaceBlock(PAGE, section, image + tables);
}

/** @param {number} megabytes */
export function writeMachine(megabytes) {
  const memory = Math.round(totalmem() / 2 ** 30);
  const machine = `${cpus()[0]?.model}, ${cpus().length} cores, ${memory} GB, ${type()} ${process.arch}`;
  replaceBlock(
    PAGE,
    'machine',
    `Measured on ${machine}, Node ${process.versions.node}, with generated files of ${megabytes} MB.`,
  );
}

// The benchmark. `node bench/run.mjs --help` lists its sections and options.
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { root } from '../scripts/run.mjs';
import { writeMachine, writeSection } from './docs-page.mjs';
import { inputFile, SHAPES } from './inputs/files.mjs';
import { markdown } from './table.mjs';

/** @import { Table } from './table.mjs' */

/**
 * @typedef {object} Settings
 * @property {string[]} [only] The shapes asked for.
 * @property {string} realFolder
 * @property {number} megabytes
 * @property {boolean} withPeers
 *
 * @typedef {object} Report
 * @property {Table[]} tables
 * @property {import('./comparison.mjs').Comparison[]} [bars] For the chart.
 * @property {string} [headline] For the README.
 * @property {string} [skipped] Why nothing was measured.
 */

const SECTIONS = [
  'real',
  'infer',
  'awkward',
  'contract',
  'convert',
  'load',
  'workbooks',
  'startup',
  'size',
  'memory',
  'scaling',
  'interfaces',
];

const HELP = `Usage: npm run bench -- [SECTION...] [options]

Sections: ${SECTIONS.join(' ')}
Shapes:   ${Object.keys(SHAPES).join(' ')}

  --only SHAPE,...  The shapes for infer, awkward and convert
  --mb N            The size of each generated file (default: 16)
  --real FOLDER     The real CSV files (default: ../shared/corpora/speed)
  --no-peers        Time typepivot alone, in Node alone
  --write           Rewrite the figures in docs/benchmarks.md and the README
  --files           Print the paths of the generated files, and time nothing`;

/** @param {string} message */
function refuse(message) {
  console.error(`${message}\n\n${HELP}`);
  process.exit(2);
}

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    only: { type: 'string' },
    mb: { type: 'string', default: '16' },
    real: { type: 'string', default: join(root, '..', 'shared', 'corpora', 'speed') },
    'no-peers': { type: 'boolean' },
    write: { type: 'boolean' },
    files: { type: 'boolean' },
    help: { type: 'boolean', short: 'h' },
  },
});
const only = values.only?.split(',');
const shapes = only ?? Object.keys(SHAPES);
/** @type {Settings} */
const settings = {
  only,
  realFolder: values.real,
  megabytes: Number(values.mb),
  withPeers: !values['no-peers'],
};
for (const name of positionals) if (!SECTIONS.includes(name)) refuse(`No section "${name}".`);
for (const name of shapes) if (!Object.hasOwn(SHAPES, name)) refuse(`No shape "${name}".`);
if (!(settings.megabytes > 0)) refuse('--mb takes a number above zero.');
if (values.write && (only || !settings.withPeers)) refuse('--write needs every shape and peer.');

if (values.help) {
  console.log(HELP);
} else if (values.files) {
  for (const name of shapes) console.log(inputFile(name, settings.megabytes).path);
} else {
  for (const name of positionals.length ? positionals : SECTIONS) {
    const { measure } = await import(`./sections/${name}.mjs`);
    const report = /** @type {Report} */ (await measure(settings));
    const tables = report.tables.map(markdown).join('\n\n');
    console.log(`\n## ${name}\n\n${report.skipped ? `Skipped: ${report.skipped}` : tables}\n`);
    if (values.write && !report.skipped) writeSection(name, tables, report);
  }
  if (values.write) writeMachine(settings.megabytes);
}

// pyarrow and data.table's fread. Each times itself inside its own process, on one thread.
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { root } from '../../scripts/run.mjs';
import { condaPrefix } from '../../scripts/toolchain.mjs';

/** @import { InputFile } from '../inputs/files.mjs' */
/** @import { Contender } from './contenders.mjs' */

const PACKAGES = ['python=3.12', 'pyarrow-core=25', 'r-data.table=1.18'];

/**
 * @param {string} program
 * @param {string} script
 * @param {string[]} args
 */
async function runScript(program, script, args) {
  const path = join(await condaPrefix('readers', PACKAGES), 'bin', program);
  const output = execFileSync(path, [join(root, 'bench', 'peers', script), ...args], {
    encoding: 'utf8',
    stdio: 'pipe',
    env: { ...process.env, OMP_NUM_THREADS: '1', OPENBLAS_NUM_THREADS: '1' },
  });
  return JSON.parse(output);
}

/** @param {InputFile} file */
const separators = ({ delimiter = ',', decimalSeparator = '.' }) => [delimiter, decimalSeparator];

/** @type {(job: 'read' | 'convert') => Contender['time']} */
const arrowJob = (job) => (file) => {
  const encoding = file.encoding === 'utf16le' ? 'utf-16' : (file.encoding ?? 'utf8');
  const args = [job, file.path, file.format, ...separators(file), encoding];
  return runScript('python', 'arrow.py', args);
};

/** @type {Contender} */
export const pyarrow = {
  name: 'pyarrow',
  reads: (file) => file.format !== 'json',
  time: arrowJob('read'),
};

/**
 * Reads a file, and writes it as CSV, which can hold no nested value.
 * @type {Contender}
 */
export const pyarrowRewriting = {
  name: 'pyarrow',
  reads: (file) => file.format === 'csv',
  time: arrowJob('convert'),
};

/** @type {Contender} */
export const fread = {
  name: 'fread',
  reads: (file) => file.format === 'csv' && file.encoding !== 'utf16le',
  time: (file) => runScript('Rscript', 'fread.R', [file.path, ...separators(file)]),
};

import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { infer } from 'typepivot';
import { root } from '../../scripts/run.mjs';
import { inputFile } from '../inputs/files.mjs';
import { bestTime, checkCounts, countsOf, speedOf } from '../measure.mjs';
import { startChromium } from '../runtimes/chromium.mjs';
import { startWorkerd } from '../runtimes/workerd.mjs';
import { figure } from '../table.mjs';

/** @import { Schema } from 'typepivot' */
/** @import { InputFile } from '../inputs/files.mjs' */
/** @import { Report, Settings } from '../run.mjs' */

/**
 * Gets a file ready, untimed, and returns the job to time.
 * @typedef {(file: InputFile) => Job | Promise<Job>} Interface
 * @typedef {() => Schema | Promise<Schema>} Job
 */

const SMALL_CHUNK_BYTES = 4096;

/** @param {Uint8Array} bytes */
function smallChunks(bytes) {
  let at = 0;
  return new ReadableStream({
    pull(controller) {
      controller.enqueue(bytes.subarray(at, at + SMALL_CHUNK_BYTES));
      at += SMALL_CHUNK_BYTES;
      if (at >= bytes.length) controller.close();
    },
  });
}

/**
 * @param {string} path
 * @param {Uint8Array} [input]
 */
function runCli(path, input) {
  const args = [join(root, 'dist', 'cli.js'), 'schema', 'infer', path, '--format', 'json', '-q'];
  return JSON.parse(execFileSync(process.execPath, args, { input, encoding: 'utf8' }));
}

/** @type {Record<string, Interface>} */
const IN_NODE = {
  'Node, bytes': (file) => () => infer(file.bytes),
  'Node, a string'(file) {
    const text = file.bytes.toString();
    return () => infer(text);
  },
  'Node, a Blob'(file) {
    const blob = new Blob([new Uint8Array(file.bytes)]);
    return () => infer(blob);
  },
  'Node, a stream of 4 KB chunks': (file) => () => infer(smallChunks(file.bytes)),
  'CLI, a file, with process start': (file) => () => runCli(file.path),
  'CLI, a pipe, with process start': (file) => () => runCli('-', file.bytes),
};

/**
 * @param {Record<string, Interface>} interfaces
 * @param {InputFile[]} files
 */
async function timeEach(interfaces, files) {
  const rows = [];
  for (const [title, prepare] of Object.entries(interfaces)) {
    const row = [title];
    for (const file of files) {
      const { ms, result } = await bestTime(await prepare(file));
      checkCounts(countsOf(result), file);
      row.push(figure(speedOf(file, ms)));
    }
    console.error(row.join('  '));
    rows.push(row);
  }
  return rows;
}

/** @param {InputFile[]} files */
async function timeChromium(files) {
  const { inferBlob, stop } = await startChromium(files);
  return timeEach({ 'Chromium, a Blob': (file) => () => inferBlob(file) }, files).finally(stop);
}

/** @param {InputFile[]} files */
async function timeWorkerd(files) {
  const { send, stop } = await startWorkerd();
  /** @type {Record<string, Interface>} */
  const interfaces = {
    async 'workerd, bytes'(file) {
      await send('PUT', file);
      return () => send('GET');
    },
    'workerd, a POST body, with the upload': (file) => () => send('POST', file),
  };
  return timeEach(interfaces, files).finally(stop);
}

/**
 * @param {Settings} settings
 * @returns {Promise<Report>}
 */
export async function measure({ megabytes, withPeers }) {
  const files = ['mixed', 'events'].map((name) => inputFile(name, megabytes));
  const table = [['MB/s', ...files.map(({ title }) => title)], ...(await timeEach(IN_NODE, files))];
  if (withPeers) table.push(...(await timeChromium(files)), ...(await timeWorkerd(files)));
  return { tables: [table] };
}

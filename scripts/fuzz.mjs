// Fuzzes each C++ parser natively, under ASan and UBSan, and the zip reader in Node. See
// docs/fuzzing.md.
import { spawn } from 'node:child_process';
import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { buildNative } from './cmake.mjs';
import { collectSeeds } from './fuzz-seeds.mjs';
import { root, run } from './run.mjs';

/**
 * Each target in tests/fuzz/targets.cpp, with the most bytes that an input may have.
 * @type {Record<string, number>} */
const NATIVE_TARGETS = {
  csv: 2000,
  json: 2000,
  workbook: 6000,
  survey: 3000,
  'number-formats': 200,
  values: 200,
  sieves: 400,
  protobuf: 2000,
  avro: 3000,
  'json-schema': 2000,
  declarations: 2000,
  dialect: 20000,
  schema: 5000,
  plan: 8000,
  contract: 5000,
  manifest: 3000,
  sql: 4000,
  catalogue: 3000,
};
const ZIP_TARGET = 'zip';
const ZIP_FUZZER = join(root, 'tests', 'fuzz', 'zip.mjs');
const TARGETS = [...Object.keys(NATIVE_TARGETS), ZIP_TARGET];
const RUNS_OF_SHORT_JOB = 2000;
const ZIP_RUNS_OF_SHORT_JOB = 400;

const { values: flags, positionals } = parseArgs({
  allowPositionals: true,
  options: { seconds: { type: 'string' }, input: { type: 'string' } },
});
const chosen = TARGETS.filter((target) => positionals.length === 0 || positionals.includes(target));
if (chosen.length < positionals.length || (flags.input && chosen.length !== 1)) {
  console.error('Usage: npm run fuzz -- [--seconds N] [TARGET...] | --input FILE TARGET');
  console.error(`Targets: ${TARGETS.join(', ')}`);
  process.exit(2);
}

const needsBuild = chosen.some((target) => target !== ZIP_TARGET);
const program = needsBuild
  ? join(await buildNative('fuzz', ['-DTYPEPIVOT_SANITIZE=ON'], 'sanitize'), 'fuzz')
  : '';
const folder = join(root, 'build', 'fuzz');

/** @param {string} target */
const environmentFor = (target) => ({
  UBSAN_OPTIONS: 'print_stacktrace=1',
  // Unwinding at each allocation takes a third of the time.
  ASAN_OPTIONS: flags.input ? '' : 'malloc_context_size=0:quarantine_size_mb=16',
  ...process.env,
  TYPEPIVOT_FUZZ_TARGET: target,
});

/**
 * A timed job goes on from the inputs that earlier ones kept. A short one starts afresh.
 * @param {string} target
 * @param {number} maxBytes
 * @param {import('./fuzz-seeds.mjs').Seed[]} seeds
 */
function prepareCorpus(target, maxBytes, seeds) {
  const corpus = join(folder, flags.seconds ? 'kept' : 'fresh', target);
  if (!flags.seconds) rmSync(corpus, { recursive: true, force: true });
  mkdirSync(corpus, { recursive: true });
  for (const [name, input] of seeds) {
    if (name !== target || Buffer.byteLength(input) > maxBytes) continue;
    writeFileSync(join(corpus, createHash('sha1').update(input).digest('hex')), input);
  }
  return corpus;
}

/**
 * @param {string} target
 * @param {number} maxBytes
 * @param {string} corpus
 */
function startNative(target, maxBytes, corpus) {
  const length = flags.seconds
    ? [`-max_total_time=${flags.seconds}`]
    : ['-seed=1', `-runs=${RUNS_OF_SHORT_JOB}`, '-reload=0'];
  const bounds = [`-max_len=${maxBytes}`, '-timeout=30', '-malloc_limit_mb=256'];
  const args = [...length, ...bounds, `-artifact_prefix=${join(folder, target)}-`, corpus];
  return spawn(program, args, { env: environmentFor(target) });
}

function startZip() {
  mkdirSync(folder, { recursive: true });
  const length = flags.seconds
    ? ['--seconds', flags.seconds]
    : ['--runs', `${ZIP_RUNS_OF_SHORT_JOB}`];
  return spawn(process.execPath, [ZIP_FUZZER, ...length, '--finding', join(folder, 'zip-finding')]);
}

/**
 * @param {string} target
 * @param {import('node:child_process').ChildProcessWithoutNullStreams} child its fuzzer
 * @returns {Promise<boolean>} whether nothing was found
 */
async function report(target, child) {
  let log = '';
  child.stderr.setEncoding('utf8').on('data', (text) => {
    log += text;
  });
  const [status] = await once(child, 'close');
  const lines = log.split('\n');
  if (status !== 0) console.error(lines.filter((line) => !/^#\d+\t/.test(line)).join('\n'));
  const outcome = status === 0 ? lines.findLast((line) => line.startsWith('Done')) : 'FAILED';
  console.log(`${target.padEnd(16)}${outcome}`);
  return status === 0;
}

if (flags.input && needsBuild) {
  run(program, [flags.input], environmentFor(positionals[0]));
} else if (flags.input) {
  run(process.execPath, [ZIP_FUZZER, '--input', flags.input]);
} else {
  const seeds = needsBuild ? await collectSeeds() : [];
  /** @param {string} target */
  const start = (target) => {
    if (target === ZIP_TARGET) return startZip();
    const maxBytes = NATIVE_TARGETS[target];
    return startNative(target, maxBytes, prepareCorpus(target, maxBytes, seeds));
  };
  const queue = chosen.values();
  await Promise.all(
    Array.from({ length: availableParallelism() }, async () => {
      for (const target of queue) if (!(await report(target, start(target)))) process.exitCode = 1;
    }),
  );
}

// Line coverage of src/, by the native tests and by the Node tests' calls, replayed natively.
// With file names as arguments, it shows how often each of their lines ran.
import { readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { buildNative } from './cmake.mjs';
import { recordCalls } from './record-calls.mjs';
import { outputOf, root, run } from './run.mjs';
import { compilerPrefix } from './toolchain.mjs';

const LEAST_PERCENT = 90;
/** Recording would change the memory that these measure, or be cut by their limit on a file's size. */
const UNRECORDED = ['limits', 'long-lived', 'out-of-memory', 'cli-output'];

const folder = await buildNative('all', ['-DTYPEPIVOT_COVERAGE=ON'], 'coverage');
const counts = join(folder, 'counts');
rmSync(counts, { recursive: true, force: true });
const env = {
  ...process.env,
  LLVM_PROFILE_FILE: join(counts, '%m.profraw'),
  TYPEPIVOT_FUZZ_TARGET: 'replay',
};

const topics = readdirSync(join(root, 'tests', 'node'))
  .flatMap((name) => /^(.*)\.test\.mjs$/.exec(name)?.[1] ?? [])
  .filter((topic) => !UNRECORDED.includes(topic));
run(join(folder, 'native_tests'), [], env);
// A process for each log, since a test may have registered a dialect.
for (const log of await recordCalls(topics)) run(join(folder, 'fuzz'), ['-verbosity=0', log], env);

const tools = join(await compilerPrefix(), 'bin');
const profile = join(folder, 'all.profdata');
run(join(tools, 'llvm-profdata'), ['merge', '-o', profile, counts]);
const llvmCov = join(tools, 'llvm-cov');
const programs = [join(folder, 'native_tests'), '-object', join(folder, 'fuzz')];
const inputs = [...programs, `-instr-profile=${profile}`, '-sources'];
const shown = process.argv.slice(2);
if (shown.length > 0) run(llvmCov, ['show', ...inputs, ...shown]);

const report = outputOf(llvmCov, ['export', '-summary-only', ...inputs, join(root, 'src')]);
const [{ files, totals }] = JSON.parse(report ?? '').data;
/** @type {(name: string, lines: { covered: number, count: number, percent: number }) => void} */
const print = (name, { covered, count, percent }) =>
  console.log(`${percent.toFixed(1).padStart(5)}%  ${`${covered}/${count}`.padStart(11)}  ${name}`);
for (const { filename, summary } of files) {
  if (summary.lines.percent < LEAST_PERCENT) print(filename.replace(root, ''), summary.lines);
}
print('all of src/', totals.lines);
process.exitCode = totals.lines.percent >= LEAST_PERCENT ? 0 : 1;

// Runs Biome, tsc, clang-format and clang-tidy on the project, or on the files and folders named.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { buildWasm } from './cmake.mjs';
import { installPackages } from './packages.mjs';
import { npmProgram, outputOf, root } from './run.mjs';
import { compilerPrefix, condaPrefix } from './toolchain.mjs';

/** @typedef {[program: string, ...args: string[]]} Command */

const TYPESCRIPT_PROJECTS = ['npm', 'web', '.'];

/**
 * @param {string[]} files
 * @returns {Command[]}
 */
function scriptCommands(files) {
  if (files.length === 0) return [];
  const strictly = ['--error-on-warnings', '--no-errors-on-unmatched'];
  return [
    [npmProgram('biome'), 'check', ...strictly, ...files],
    ...TYPESCRIPT_PROJECTS.filter((folder) => existsSync(join(root, folder, 'tsconfig.json'))).map(
      /** @returns {Command} */
      (folder) => [npmProgram('tsc'), '--project', folder, '--noEmit'],
    ),
  ];
}

/**
 * clang-tidy sees each file as the wasm build does, so it checks the code that ships.
 * @param {string[]} files
 * @returns {Promise<Command[]>}
 */
async function cppCommands(files) {
  if (files.length === 0) return [];
  const format = await condaPrefix('format', ['clang-format=21.1.8']);
  // Version 22 is the first to skip system headers, which makes it ten times as fast.
  const tidy = await condaPrefix('tidy', ['clang-tools=22.1.0']);
  const compiler = join(await compilerPrefix(), 'bin');
  // The quick build's flags name a precompiled header, which only its own compiler can read.
  const release = join(root, 'build', 'release');
  const buildFolder = existsSync(join(release, 'typepivot.wasm')) ? release : await buildWasm();

  const targetFlags = outputOf(join(compiler, 'em++'), [
    '--cflags',
    '-msimd128',
    '-msse4.2',
    '-fwasm-exceptions',
  ]);
  const builtins = outputOf(join(compiler, 'clang++'), ['-print-resource-dir']);
  const flags = `${targetFlags} -resource-dir=${builtins} -Qunused-arguments`;
  const extra = flags.split(/\s+/).map((flag) => `--extra-arg=${flag}`);
  return [
    [join(format, 'bin', 'clang-format'), '--dry-run', '--Werror', ...files],
    ...files
      .filter((file) => file.endsWith('.cpp'))
      .map(
        /** @returns {Command} */
        (file) => [join(tidy, 'bin', 'clang-tidy'), '--quiet', '-p', buildFolder, ...extra, file],
      ),
  ];
}

/**
 * Runs a command, and shows its output only if it fails.
 * @param {Command} command
 */
async function passes([program, ...args]) {
  const child = spawn(program, args, { cwd: root });
  let output = '';
  for (const stream of [child.stdout, child.stderr]) {
    stream.setEncoding('utf8').on('data', (text) => {
      output += text;
    });
  }
  const [status] = await once(child, 'close');
  if (status !== 0) console.error(output);
  return status === 0;
}

installPackages();
const listing = ['ls-files', '-z', '--cached', '--others', '--exclude-standard', '--'];
const files = (outputOf('git', ['-C', root, ...listing, ...process.argv.slice(2)]) ?? '')
  .split('\0')
  .filter((file) => file !== '' && existsSync(join(root, file)));
const commands = [
  ...scriptCommands(files.filter((file) => /\.([cm]?js|jsx|ts|json|css|html)$/.test(file))),
  ...(await cppCommands(files.filter((file) => /\.(cpp|hpp|h)$/.test(file)))),
];
if (commands.length === 0) {
  console.error('There is nothing to lint. Name source files or folders, from the project root.');
  process.exit(2);
}

const queue = commands.values();
let failures = 0;
await Promise.all(
  Array.from({ length: availableParallelism() }, async () => {
    for (const command of queue) {
      if (!(await passes(command))) failures += 1;
    }
  }),
);
console.error(`Lint: ${commands.length - failures} of ${commands.length} checks are clean.`);
process.exitCode = failures === 0 ? 0 : 1;

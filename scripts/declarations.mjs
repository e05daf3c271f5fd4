import { cpSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { npmProgram, root, run } from './run.mjs';

/**
 * Copies the declarations that the entries reach by relative imports.
 * @param {string[]} entries
 * @param {string} from
 * @param {string} to
 */
function copyReached(entries, from, to) {
  const reached = new Set(entries);
  for (const file of reached) {
    cpSync(join(from, file), join(to, file));
    const text = readFileSync(join(from, file), 'utf8');
    for (const [, imported] of text.matchAll(/(?:from |import\()['"](\.\.?\/[\w./-]+)\.js['"]/g)) {
      reached.add(join(dirname(file), `${imported}.d.ts`));
    }
  }
}

/**
 * Writes the declarations of the public entries. The lint script does the type check.
 * @param {string} dist
 */
export function writeDeclarations(dist) {
  const emitted = join(root, 'build', 'types');
  const settings = ['--noCheck', '--noEmit', 'false', '--declaration', '--emitDeclarationOnly'];
  // The element imports the library, so this project has the files of both.
  run(npmProgram('tsc'), ['--project', 'web', ...settings, '--rootDir', root, '--outDir', emitted]);
  copyReached(['index.d.ts'], join(emitted, 'npm'), dist);
  copyReached(['index.d.ts', 'react.d.ts'], join(emitted, 'web', 'element'), join(dist, 'element'));
}

import { execFileSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';

// read-excel-file recurses for each chunk of a sheet, and can overflow the usual stack.
const FLAGS = ['--expose-gc', '--stack-size=6000'];

/**
 * Runs a script of this folder in a new process, and returns the JSON that it prints.
 * @param {string} name
 * @param {string[]} args
 * @param {Uint8Array} [input]
 */
export function runProbe(name, args, input) {
  const script = fileURLToPath(new URL(`${name}.mjs`, import.meta.url));
  return JSON.parse(`${execFileSync(process.execPath, [...FLAGS, script, ...args], { input })}`);
}

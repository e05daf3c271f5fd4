import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { root } from './run.mjs';

/**
 * A file's text, or nothing if it is missing.
 * @param {string} path from the project's root
 */
export function textOf(path) {
  return existsSync(resolve(root, path)) ? readFileSync(resolve(root, path), 'utf8') : '';
}

/**
 * Writes generated files, or with `check` fails the script for each that is out of date. A file
 * that is the same is left alone, so that nothing is rebuilt for it.
 * @param {Record<string, string>} files each text by its path from the project's root
 * @param {{ check?: boolean, command: string }} options `command` is what writes them
 */
export function writeGenerated(files, { check, command }) {
  for (const [path, text] of Object.entries(files)) {
    if (textOf(path) === text) continue;
    if (check) {
      console.error(`${path} is out of date. Run: ${command}`);
      process.exitCode = 1;
    } else {
      mkdirSync(dirname(resolve(root, path)), { recursive: true });
      writeFileSync(resolve(root, path), text);
    }
  }
}

import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { root } from './run.mjs';

const folder = join(root, 'src', 'dialect', 'definitions');

/**
 * The built-in dialects' definitions, in the order of their names.
 * @type {import('typepivot').DialectDefinition[]}
 */
export const definitions = readdirSync(folder)
  .sort()
  .map((file) => JSON.parse(readFileSync(join(folder, file), 'utf8')));

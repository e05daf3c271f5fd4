// Real CSV files from a folder outside the project, with their rows repeated to size.
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { parse } from 'csv-parse/sync';
import { cacheFolder } from '../../scripts/toolchain.mjs';
import { MB } from './files.mjs';

/** @import { InputFile } from './files.mjs' */

const REAL_MEGABYTES = 12;

/** @param {string} folder */
export function realPaths(folder) {
  const names = existsSync(folder) ? readdirSync(folder) : [];
  return names.filter((name) => name.endsWith('.csv')).map((name) => join(folder, name));
}

/**
 * @param {string} source a comma-separated file with a header
 * @returns {InputFile}
 */
export function repeatedFile(source) {
  // Latin-1 keeps each byte as it is.
  const text = readFileSync(source, 'latin1');
  const [head = '', newline = ''] = text.match(/^(?:"[^"]*"|[^\r\n])*(\r\n?|\n)/) ?? [];
  const body = text.slice(head.length).replace(/[\r\n]*$/, newline);
  const copies = Math.ceil((REAL_MEGABYTES * MB) / body.length);
  const bytes = Buffer.from(head + body.repeat(copies), 'latin1');
  const folder = join(cacheFolder, 'bench', 'real');
  const path = join(folder, basename(source));
  mkdirSync(folder, { recursive: true });
  writeFileSync(path, bytes);

  const records = parse(body, { relaxQuotes: true, relaxColumnCount: true, skipEmptyLines: true });
  return {
    title: basename(source, '.csv'),
    format: 'csv',
    path,
    bytes,
    rows: records.length * copies,
    columns: records[0]?.length ?? 0,
  };
}

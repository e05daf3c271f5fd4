// Writes each shape to a file of a given size, once, in the user's cache folder.
import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { cacheFolder } from '../../scripts/toolchain.mjs';
import { AWKWARD_SHAPES } from './awkward-shapes.mjs';
import { CSV_SHAPES } from './csv-shapes.mjs';
import { JSON_SHAPES } from './json-shapes.mjs';
import { Random } from './random.mjs';

/**
 * @typedef {object} Shape
 * @property {string} title
 * @property {'csv' | 'jsonl' | 'json'} format
 * @property {number} columns
 * @property {string} head
 * @property {(random: Random, index: number) => string} row
 * @property {string} [tail]
 * @property {string} [delimiter]
 * @property {string} [decimalSeparator]
 * @property {'utf16le' | 'latin1'} [encoding]
 *
 * @typedef {Shape & { bytes: Buffer, rows: number }} Generated
 * @typedef {Omit<Generated, 'head' | 'row'> & { path: string }} InputFile
 */

export const MB = 1e6;

/** @type {Record<string, Shape>} */
export const SHAPES = { ...CSV_SHAPES, ...AWKWARD_SHAPES, ...JSON_SHAPES };

/** @param {string} name */
export function shapeNamed(name) {
  const shape = SHAPES[name];
  if (!shape) throw new Error(`There is no shape "${name}".`);
  return shape;
}

/**
 * Whole rows of a shape, until they reach either limit.
 * @param {Shape} shape
 * @param {{ size?: number, rows?: number }} limits
 * @returns {Generated}
 */
export function generate(shape, { size = Infinity, rows: maxRows = Infinity }) {
  const random = new Random();
  let text = (shape.encoding === 'utf16le' ? '\ufeff' : '') + shape.head;
  let rows = 0;
  for (let written = 0; written < size && rows < maxRows; rows++) {
    const row = shape.row(random, rows);
    written += Buffer.byteLength(row, shape.encoding);
    text += row;
  }
  return { ...shape, bytes: Buffer.from(text + (shape.tail ?? ''), shape.encoding), rows };
}

/**
 * @param {string} name
 * @param {number} megabytes
 * @returns {InputFile}
 */
export function inputFile(name, megabytes) {
  const shape = shapeNamed(name);
  // The first rows name the file, so a changed shape is generated again.
  const digest = createHash('sha256').update(generate(shape, { rows: 50 }).bytes);
  const folder = join(cacheFolder, 'bench');
  const stem = `${name}-${megabytes}mb-${digest.digest('hex').slice(0, 8)}`;
  const path = join(folder, `${stem}.${shape.format}`);
  const countPath = join(folder, `${stem}.rows`);
  if (!existsSync(countPath)) {
    const { bytes, rows } = generate(shape, { size: megabytes * MB });
    mkdirSync(folder, { recursive: true });
    writeFileSync(path, bytes);
    writeFileSync(countPath, String(rows));
  }
  const rows = Number(readFileSync(countPath, 'utf8'));
  return { ...shape, path, bytes: readFileSync(path), rows };
}

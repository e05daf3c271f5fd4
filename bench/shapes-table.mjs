import { compare, headingsOf } from './comparison.mjs';
import { inputFile } from './inputs/files.mjs';

/** @import { Contender } from './peers/contenders.mjs' */

/**
 * A row of speeds for each generated shape.
 * @param {Contender} ours
 * @param {Contender[]} peers
 * @param {string[]} shapes
 * @param {number} megabytes
 */
export async function shapesTable(ours, peers, shapes, megabytes) {
  const table = [['MB/s', ...headingsOf(ours, peers)]];
  for (const name of shapes) {
    const { title, cells } = await compare(ours, peers, inputFile(name, megabytes));
    table.push([title, ...cells]);
  }
  return table;
}

// typepivot beside its peers on one file.
import { convert, infer, plan } from 'typepivot';
import { bestTime, checkCounts, countsOf, speedOf } from './measure.mjs';
import { figure, ratio } from './table.mjs';

/** @import { InputFile } from './inputs/files.mjs' */
/** @import { Contender } from './peers/contenders.mjs' */

/**
 * Speeds are in MB/s.
 * @typedef {object} Comparison
 * @property {string} title
 * @property {number} speed
 * @property {string} peer The fastest that read the file.
 * @property {number} peerSpeed
 * @property {string[]} cells For a table: each speed, then the ratio to the fastest peer.
 */

/** Only an encoding with no byte-order mark has to be named. @param {InputFile} file */
const inferFile = ({ bytes, encoding }) =>
  infer(bytes, encoding === 'latin1' ? { encoding: 'windows-1252' } : {});

/** @type {Contender} */
export const inferring = {
  name: '`infer`',
  reads: () => true,
  time: (file) => bestTime(async () => countsOf(await inferFile(file))),
};

/** @type {Contender} */
export const converting = {
  name: '`convert`',
  reads: () => true,
  async time(file) {
    const planned = await plan(await inferFile(file), 'postgres');
    const { ms } = await bestTime(async () => {
      for await (const _chunk of convert(file.bytes, planned));
    });
    return { ms, result: countsOf(await infer(convert(file.bytes, planned))) };
  },
};

/** @type {(contender: Contender, file: InputFile) => Promise<number>} */
async function speedOn(contender, file) {
  const { ms, result } = await contender.time(file);
  checkCounts(result, file);
  return speedOf(file, ms);
}

/**
 * A peer that cannot read the file has no speed, and the rest of the run goes on.
 * @param {Contender} peer
 * @param {InputFile} file
 */
async function timePeer(peer, file) {
  if (!peer.reads(file)) return { name: peer.name, speed: 0, cell: '' };
  try {
    const speed = await speedOn(peer, file);
    return { name: peer.name, speed, cell: figure(speed) };
  } catch (error) {
    console.error(`  ${peer.name} failed: ${String(error).trim().split('\n').at(-1)}`);
    return { name: peer.name, speed: 0, cell: 'fails' };
  }
}

/** The headings of a comparison's cells. @type {(ours: Contender, peers: Contender[]) => string[]} */
export const headingsOf = (ours, peers) => [
  ours.name,
  ...peers.map((peer) => peer.name),
  ...(peers.length > 0 ? ['Ratio'] : []),
];

/** @type {(ours: Contender, peers: Contender[], file: InputFile) => Promise<Comparison>} */
export async function compare(ours, peers, file) {
  const speed = await speedOn(ours, file);
  console.error(`${ours.name}, ${file.title}: ${figure(speed)} MB/s`);
  const cells = [figure(speed)];
  let fastest = { name: '', speed: 0 };
  for (const peer of peers) {
    const result = await timePeer(peer, file);
    cells.push(result.cell);
    if (result.speed > fastest.speed) fastest = result;
  }
  if (peers.length > 0) cells.push(fastest.speed > 0 ? ratio(speed / fastest.speed) : '');
  return { title: file.title, speed, peer: fastest.name, peerSpeed: fastest.speed, cells };
}

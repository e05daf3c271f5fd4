import { compare, converting, headingsOf, inferring } from '../comparison.mjs';
import { realPaths, repeatedFile } from '../inputs/real-files.mjs';
import { geometricMean } from '../measure.mjs';
import { fread, pyarrow, pyarrowRewriting } from '../peers/native.mjs';
import { figure, ratio } from '../table.mjs';

/** @import { Comparison } from '../comparison.mjs' */
/** @import { Contender } from '../peers/contenders.mjs' */
/** @import { Report, Settings } from '../run.mjs' */

/** @type {(ours: Contender, peers: Contender[], paths: string[]) => Promise<Comparison[]>} */
async function compareEach(ours, peers, paths) {
  const comparisons = [];
  for (const path of paths) comparisons.push(await compare(ours, peers, repeatedFile(path)));
  return comparisons;
}

/** A file that no peer reads has no ratio. @param {Comparison[]} comparisons */
function summaryOf(comparisons) {
  const speeds = comparisons.map(({ speed }) => speed);
  const ratios = comparisons.flatMap(({ speed, peerSpeed }) =>
    peerSpeed ? speed / peerSpeed : [],
  );
  return {
    mean: { speed: figure(geometricMean(speeds)), ratio: ratio(geometricMean(ratios)) },
    worst: { speed: figure(Math.min(...speeds)), ratio: ratio(Math.min(...ratios)) },
  };
}

/** @type {(ours: Contender, peers: Contender[], comparisons: Comparison[]) => string[][]} */
function tableOf(ours, peers, comparisons) {
  const { mean, worst } = summaryOf(comparisons);
  /** @type {(title: string, summary: typeof mean) => string[]} */
  const summaryRow = (title, summary) => [
    `**${title}**`,
    summary.speed,
    ...peers.map(() => ''),
    ...(peers.length > 0 ? [`**${summary.ratio}**`] : []),
  ];
  return [
    ['MB/s', ...headingsOf(ours, peers)],
    summaryRow('Geometric mean', mean),
    summaryRow('Worst', worst),
    ...comparisons.map(({ title, cells }) => [title, ...cells]),
  ];
}

/** The README's figures. @type {(reading: Comparison[], writing: Comparison[]) => string} */
function headlineOf(reading, writing) {
  const { mean, worst } = summaryOf(reading);
  return [
    `On ${reading.length} real CSV files and one core, \`infer\` reads every row at ${mean.speed} MB/s: ${mean.ratio} the faster of pyarrow and`,
    `data.table's \`fread\`, and ${worst.ratio} on the worst file. \`convert\` runs at ${summaryOf(writing).mean.ratio} pyarrow's read and \`write_csv\`.`,
    'The figures for all files are geometric means.',
  ].join('\n');
}

/**
 * @param {Settings} settings
 * @returns {Promise<Report>}
 */
export async function measure({ realFolder, withPeers }) {
  const paths = realPaths(realFolder);
  if (paths.length === 0) {
    return { tables: [], skipped: `${realFolder} has no CSV files. Name a folder with --real.` };
  }
  const readers = withPeers ? [pyarrow, fread] : [];
  const writers = withPeers ? [pyarrowRewriting] : [];
  const reading = await compareEach(inferring, readers, paths);
  const writing = await compareEach(converting, writers, paths);
  return {
    tables: [tableOf(inferring, readers, reading), tableOf(converting, writers, writing)],
    bars: reading,
    headline: headlineOf(reading, writing),
  };
}

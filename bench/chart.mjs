import { figure, ratio } from './table.mjs';

/** @import { Comparison } from './comparison.mjs' */

const WIDTH = 900;
const LABEL_WIDTH = 350;
const VALUE_WIDTH = 110;
const TOP = 44;
const ROW_HEIGHT = 34;
const BAR_HEIGHT = 12;

/**
 * An SVG chart with two bars for each file: typepivot, and the fastest peer.
 * @param {Comparison[]} bars
 */
export function chart(bars) {
  const longest = Math.max(...bars.flatMap(({ speed, peerSpeed }) => [speed, peerSpeed]));
  /** @type {(y: number, speed: number, colour: string, label: string) => string[]} */
  const bar = (y, speed, colour, label) => {
    const length = Math.round(((WIDTH - LABEL_WIDTH - VALUE_WIDTH) * speed) / longest);
    return [
      `<rect x="${LABEL_WIDTH}" y="${y}" width="${length}" height="${BAR_HEIGHT}" fill="${colour}"/>`,
      `<text x="${LABEL_WIDTH + length + 6}" y="${y + 10}" font-size="11">${figure(speed)} ${label}</text>`,
    ];
  };
  const rows = bars.flatMap(({ title, speed, peer, peerSpeed }, at) => {
    const y = TOP + at * ROW_HEIGHT;
    return [
      `<text x="${LABEL_WIDTH - 8}" y="${y + 17}" text-anchor="end">${title}</text>`,
      ...bar(y, speed, '#0b62c4', `(${ratio(speed / peerSpeed)})`),
      ...bar(y + BAR_HEIGHT + 1, peerSpeed, '#9aa3ad', peer),
    ];
  });
  const title = 'MB/s over every row: typepivot (blue) and the faster peer (grey)';
  const height = TOP + bars.length * ROW_HEIGHT + 8;
  return `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${WIDTH} ${height}" role="img" font-family="sans-serif" font-size="13" fill="#1c2430">
<title>${title}</title>
<rect width="100%" height="100%" fill="#fff"/>
<text x="${LABEL_WIDTH}" y="24" font-weight="bold">${title}</text>
${rows.join('\n')}
</svg>
`;
}

// Files that are not plain RFC 4180, and cells that are not in their commonest spelling. Each must
// be read about as quickly as a tidy file.
/** @import { Cell, Columns } from './csv-shapes.mjs' */
/** @import { Random } from './random.mjs' */
/** @import { Shape } from './files.mjs' */
import { csv, ORDERS, quoted, repeated } from './csv-shapes.mjs';

const MONTHS =
  'January February March April May June July August September October November December'.split(
    ' ',
  );
const ACCENTED = ['Zoë Müller', 'José Peña', 'François Léger', 'Søren Åberg', 'Mia Novak'];

/** @param {(cell: string) => string} change @returns {Columns} */
const ordersWith = (change) =>
  Object.fromEntries(
    Object.entries(ORDERS).map(([name, cell]) => [
      name,
      (random, index) => change(String(cell(random, index))),
    ]),
  );

/** @param {Shape} shape @param {(line: string, random: Random) => string} change @returns {Shape} */
const withLines = (shape, change) => ({
  ...shape,
  row: (random, index) => change(shape.row(random, index), random),
});

/** @param {Cell} cell @param {string} word @returns {Cell} */
const orElse = (cell, word) => (random, index) => (random.chance(20) ? word : cell(random, index));

/** @param {(parts: Record<'year' | 'month' | 'day' | 'name' | 'clock', string>) => string} spell */
const dateAs = (spell) => (/** @type {Random} */ random) => {
  const [year = '', month = '', day = '', clock = ''] = random.timestamp().split(/[-T]/);
  return spell({ year, month, day, clock, name: MONTHS[Number(month) - 1] ?? '' });
};

/** @param {string} title @param {Cell[]} kinds */
const columnsOf = (title, kinds) =>
  csv(title, { id: ORDERS.id, status: ORDERS.status, ...repeated(4, kinds) });

/** @param {Random} random @param {number} count */
const digits = (random, count) => Array.from({ length: count }, () => 1 + random.below(9)).join('');

/** @type {Record<string, Shape>} */
export const AWKWARD_SHAPES = {
  spaced: { ...csv('A space after each comma', ORDERS, { delimiter: ', ' }), delimiter: ',' },
  aligned: csv(
    'Aligned columns',
    ordersWith((cell) => cell.padEnd(cell.length > 12 ? 40 : 12)),
    { head: `${Object.keys(ORDERS).join(' ,')}\n` },
  ),
  inches: csv('An inch mark in one row of five', {
    ...ORDERS,
    note: (random) => (random.chance(20) ? `${random.below(40)}" screen` : random.words(2)),
  }),
  backslashes: csv('Backslash escapes', {
    ...ORDERS,
    note: (random) => `"${random.words(2)}${random.chance(20) ? ' \\"now\\"' : ''}"`,
  }),
  twocharacter: csv('A delimiter of two characters', ORDERS, { delimiter: '||' }),
  crcrlf: csv('CR CR LF line ends', ORDERS, { newline: '\r\r\n' }),
  blanklines: withLines(csv('Blank lines between rows', ORDERS), (line, random) =>
    line.padEnd(line.length + random.below(3), '\n'),
  ),
  windows1252: csv(
    'Windows-1252',
    { ...ORDERS, customer: (random) => random.pick(ACCENTED) },
    { encoding: 'latin1' },
  ),
  longids: columnsOf('Ids of 25 digits', [(random) => digits(random, 25)]),
  monthnames: columnsOf('Month names', [
    dateAs(({ year, name, day }) => quoted(`${name} ${Number(day)}, ${year}`)),
    dateAs(({ year, name, day }) => `${Number(day)} ${name.slice(0, 3)} ${year}`),
  ]),
  otherdates: columnsOf('Dates in four more spellings', [
    dateAs(({ year, month, day }) => `${Number(month)}/${Number(day)}/${year.slice(2)}`),
    dateAs(({ year, month, day, clock }) => `${year}/${month}/${day} ${clock}`),
    dateAs(({ year, month }) => `${year}-${month}`),
    dateAs(({ year, name, day, clock }) => `${day}-${name.slice(0, 3)}-${year} ${clock}`),
  ]),
  nullwords: columnsOf('Numbers with NA', [
    orElse(ORDERS.quantity, 'NA'),
    orElse(ORDERS.amount, 'NULL'),
    orElse((random) => random.pick(['Y', 'N']), 'NA'),
    orElse(ORDERS.ordered_on, 'n/a'),
  ]),
  amounts: columnsOf('Currency and percent', [
    (random) => quoted(`$${random.decimal(1e5, 2).replace(/\B(?=\d{3}\.)/, ',')}`),
    (random) => `${random.decimal(100, 2)}%`,
  ]),
};

/** @import { Random } from './random.mjs' */
/** @import { Shape } from './files.mjs' */

const NAMES = ['Ana Silva', 'Wei Chen', 'Omar Haddad', 'Mia Novak', 'Ivo Petrov', 'Sara Lind'];
const COUNTRIES = ['DE', 'FR', 'US', 'BR', 'JP', 'IN', 'GB', 'SE'];
const STATUSES = ['new', 'paid', 'shipped', 'returned', 'cancelled'];
const NON_LATIN = 'заказ доставка оплата 注文 配達 支払い παραγγελία πληρωμή طلب 주문 🚚'.split(
  ' ',
);

/** @typedef {(random: Random, index: number) => string | number} Cell */
/** @typedef {Record<string, Cell>} Columns */

/** @satisfies {Columns} */
export const ORDERS = {
  id: (_, index) => index + 1,
  reference: (random) => random.uuid(),
  customer: (random) => random.pick(NAMES),
  country: (random) => random.pick(COUNTRIES),
  ordered_on: (random) => random.date(),
  updated_at: (random) => `${random.timestamp()}Z`,
  quantity: (random) => 1 + random.below(500),
  amount: (random) => random.decimal(10_000, 2),
  discount: (random) => (random.chance(30) ? random.decimal(1, 3) : ''),
  paid: (random) => random.pick(['true', 'false']),
  status: (random) => random.pick(STATUSES),
  note: (random) => random.words(random.below(5)),
};

/**
 * Declares every column of the `mixed` shape.
 * @type {import('typepivot').Contract}
 */
export const ORDERS_CONTRACT = {
  columns: {
    id: { type: 'integer', bits: 32, nullable: false },
    reference: { type: 'uuid', nullable: false },
    customer: { type: 'string', maxLength: 40 },
    country: { type: 'string', maxLength: 2 },
    ordered_on: { type: 'date' },
    updated_at: { type: 'timestamptz', fractionalDigits: 0 },
    quantity: { type: 'integer', bits: 16 },
    amount: { type: 'decimal', precision: 9, scale: 2, nullable: false },
    discount: { type: 'decimal', precision: 4, scale: 3 },
    paid: { type: 'boolean' },
    status: { type: 'string', maxLength: 12 },
    note: { type: 'string', maxLength: 200 },
  },
};

/** @param {string | number} cell */
export const quoted = (cell) => `"${String(cell).replaceAll('"', '""')}"`;

/**
 * @param {number} count
 * @param {Cell[]} kinds
 * @returns {Columns}
 */
export function repeated(count, kinds) {
  return Object.fromEntries(
    Array.from({ length: count }, (_, index) => [
      `c${index + 1}`,
      /** @type {Cell} */ (kinds[index % kinds.length]),
    ]),
  );
}

/**
 * @param {string} title
 * @param {Columns} columns
 * @param {Partial<Shape> & { newline?: string, quoteAll?: boolean }} [style]
 * @returns {Shape}
 */
export function csv(title, columns, { delimiter = ',', newline = '\n', quoteAll, ...rest } = {}) {
  const cells = Object.values(columns);
  const line = (/** @type {(string | number)[]} */ values) =>
    (quoteAll ? values.map(quoted) : values).join(delimiter) + newline;
  return {
    title,
    format: 'csv',
    columns: cells.length,
    delimiter,
    head: line(Object.keys(columns)),
    row: (random, index) => line(cells.map((cell) => cell(random, index))),
    ...rest,
  };
}

/** @param {Random} random */
function comment(random) {
  const remark = random.chance(20) ? ` "${random.words(2)}"` : '';
  const pause = random.chance(10) ? '.\n' : ', ';
  return quoted(random.words(10 + random.below(30)) + remark + pause + random.words(20));
}

/** @param {Random} random */
function usTimestamp(random) {
  const [year, month, day, hour, minute] = random.timestamp().split(/\D/);
  const clock = `${Number(hour) % 12 || 12}:${minute}:00 ${Number(hour) < 12 ? 'AM' : 'PM'}`;
  return `${Number(month)}/${Number(day)}/${year} ${clock}`;
}

/** @param {number} count */
export const wideShape = (count) =>
  csv(
    `${count.toLocaleString('en')} columns`,
    repeated(count, [ORDERS.quantity, ORDERS.amount, ORDERS.status, ORDERS.ordered_on]),
  );

export const CSV_SHAPES = {
  mixed: csv('Mixed business columns', ORDERS),
  numeric: csv(
    'Many short numbers',
    repeated(24, [
      (random) => random.below(1000),
      (random) => random.decimal(100, 2),
      (random) => random.below(200) - 100,
      (random) => random.decimal(10, 3),
    ]),
  ),
  text: csv('Long quoted text', {
    id: ORDERS.id,
    title: (random) => quoted(random.words(6)),
    body: comment,
  }),
  european: csv(
    'European spellings',
    {
      ...ORDERS,
      ordered_on: (random) => random.date().split('-').reverse().join('.'),
      amount: (random) => random.decimal(10_000, 2).replace('.', ','),
      discount: (random) => (random.chance(30) ? random.decimal(1, 3).replace('.', ',') : ''),
    },
    { delimiter: ';', decimalSeparator: ',' },
  ),
  quoted: csv('Every field quoted', ORDERS, { quoteAll: true }),
  wide: wideShape(2000),
  single: csv('One column', { amount: ORDERS.amount }),
  empty: csv('Mostly empty cells', {
    id: ORDERS.id,
    ...repeated(
      40,
      [ORDERS.quantity, ORDERS.status, ORDERS.ordered_on, ORDERS.amount].map(
        (cell) => (random) => (random.chance(8) ? cell(random) : ''),
      ),
    ),
  }),
  crlf: csv('CRLF line ends', ORDERS, { newline: '\r\n' }),
  nonlatin: csv('Non-Latin text', {
    id: ORDERS.id,
    name: (random) => random.words(2, NON_LATIN),
    amount: ORDERS.amount,
    note: (random) => random.words(3 + random.below(10), NON_LATIN),
  }),
  utf16: csv('UTF-16', ORDERS, { encoding: 'utf16le' }),
  usdates: csv('US dates with AM/PM', {
    id: ORDERS.id,
    opened: usTimestamp,
    closed: usTimestamp,
    due: (random) => usTimestamp(random).replace(/ .*/, ''),
    status: ORDERS.status,
  }),
  mixedtypes: csv('A column of mixed types', {
    id: ORDERS.id,
    attribute: ORDERS.status,
    value: (random) =>
      random.pick([ORDERS.quantity, ORDERS.amount, ORDERS.ordered_on, ORDERS.paid, ORDERS.status])(
        random,
      ),
    updated_at: ORDERS.updated_at,
  }),
  floats: csv(
    'Floats of 17 digits',
    repeated(8, [
      (random) => random.fraction(),
      (random) => random.fraction() * 100,
      (random) => random.fraction() - 0.5,
    ]),
  ),
  scientific: csv(
    'Scientific notation',
    repeated(8, [(random) => ((random.fraction() - 0.5) * 1000).toExponential(6)]),
  ),
  contacts: csv('Addresses, phones and hashes', {
    name: ORDERS.customer,
    email: (random) => `${random.words(1)}${random.below(100)}@example.com`,
    phone: (random) => `(${200 + random.below(700)}) 555-${1000 + random.below(9000)}`,
    street: (random) => `${1 + random.below(999)} ${random.words(2)} Road`,
    postcode: (random) => String(random.below(100_000)).padStart(5, '0'),
    address: (random) => Array.from({ length: 4 }, () => random.below(256)).join('.'),
    hash: (random) => Array.from({ length: 4 }, () => random.hex(8)).join(''),
  }),
  report: csv('Formatted amounts and dates', {
    day: (random) => new Date(random.date()).toUTCString().slice(5, 16).replaceAll(' ', '-'),
    time: (random) => random.timestamp().slice(11),
    customer: ORDERS.customer,
    price: (random) => `$${random.decimal(900, 2)}`,
    margin: (random) => `${random.decimal(100, 1)}%`,
    total: (random) => quoted(random.decimal(1e6, 2).replace(/\B(?=\d{3}\.)/, ',')),
    paid: (random) => random.pick(['Yes', 'No']),
  }),
};

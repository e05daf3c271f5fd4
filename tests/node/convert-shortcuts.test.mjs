import assert from 'node:assert/strict';
import { test } from 'node:test';
import fc from 'fast-check';
import { converted, storedPlan, textOf } from './convert-support.mjs';

test('dates that end with their year are written as ISO 8601', async () => {
  const file = 'a,b\n1/31/2024 12:05 AM,31.1.2024\n10/2/1999 12:00:09.5 PM,02.10.1999\n';
  assert.equal(
    await converted(file, 'postgres', { header: false }),
    '2024-01-31 00:05:00,2024-01-31\n1999-10-02 12:00:09.5,1999-10-02\n',
  );
});

const oneOf = (list) => fc.constantFrom(...list.split('|'));

/** A plan that sets cells in another spelling aside, as if its first file had had a few. */
async function lenientPlan(dialect, options, firstCell = '') {
  const planned = await storedPlan(`n,v\n0,${firstCell}\n`, dialect, options);
  const { profile } = planned.schema.columns[1];
  profile.grounds = { ...profile.grounds, exceptions: 1e6 };
  return planned;
}

// Spaces after a cell do not change its value, and this many keep it from the shortcuts and the memo.
const PADDING = ' '.repeat(65);

test('the shortcut for dates takes and refuses what the recogniser does', async () => {
  const part = oneOf('1|2|02|9|10|12|13|28|29|31|0|123|x');
  const date = fc
    .tuple(part, part, oneOf('/|/|.|-|:'), oneOf('2024|2023|1999|1500|1499|2200|0001|24|20245'))
    .map(([first, second, mark, year]) => [first, second, year].join(mark));
  const clock = fc.tuple(
    oneOf(' | | |T|_'),
    oneOf('0|1|01|9|11|12|13|23|24|:|1:'),
    oneOf(':00|:59|:60|:5||:07:08|:07:59|:07:60|:07:08.5|:07:08.123456|:07:08.1234567891234'),
    oneOf('|| AM| PM| PM|PM| pm|Z|+00:00| PMZ'),
  );
  const cell = fc.tuple(date, fc.option(clock, { nil: [] })).map((parts) => parts.flat().join(''));
  const cells = fc.sample(cell, { seed: 1, numRuns: 10000 });
  for (const type of ['date', 'timestamp', 'timestamptz']) {
    for (const dateOrder of ['mdy', 'dmy']) {
      const contract = { columns: { v: { type } } };
      const options = { contract, dateOrder, conflictPolicy: 'quarantine', header: true };
      const planned = await lenientPlan('postgres', options);
      const rowsWith = (padding) => {
        const file = `n,v\n${cells.map((text, at) => `${at},"${text}${padding}"\n`).join('')}`;
        return textOf(file, planned, { onQuarantine() {} });
      };
      const rows = await rowsWith('');
      assert.ok(rows.split('\n').length > 50, `${type} ${dateOrder}`);
      assert.equal(rows, await rowsWith(PADDING));
    }
  }
});

test('the shortcut for numbers takes and refuses what the recogniser does', async () => {
  const digits = fc.string({ unit: fc.constantFrom(...'01459'), maxLength: 19, size: 'max' });
  const few = fc.constantFrom('0', '7', '12', '999', '1000');
  const written = fc.tuple(
    fc.constantFrom('', '', '-', '+'),
    fc.oneof(few, digits),
    fc.constantFrom('', '.', '.', ','),
    fc.oneof(few, digits),
    fc.constantFrom('', '', '', '', 'e5', 'E-07', 'e+308', 'e-400', 'e', 'e-', 'e1x', '.5'),
  );
  const cell = fc.oneof(
    written.map((parts) => parts.join('')),
    fc.double({ min: 0.001, max: 1000, noNaN: true }).map(String),
  );
  const cells = fc.sample(cell, { seed: 1, numRuns: 3000 });
  const declarations = [
    { type: 'integer', bits: 64 },
    { type: 'integer', bits: 16, unsigned: true },
    { type: 'decimal', precision: 38, scale: 18 },
    { type: 'decimal', precision: 14, scale: 3 },
    { type: 'float', bits: 64 },
    { type: 'float', bits: 32 },
  ];
  for (const declaration of declarations) {
    for (const dialect of ['postgres', 'sqlite', 'oracle', 'mssql']) {
      for (const decimalSeparator of ['.', ',']) {
        const contract = { columns: { v: declaration } };
        const options = { contract, decimalSeparator, conflictPolicy: 'quarantine', header: true };
        const planned = await lenientPlan(dialect, options);
        const rowsWith = (padding) => {
          const file = `n,v\n${cells.map((text, at) => `${at},"${text}${padding}"\n`).join('')}`;
          return textOf(file, planned, { onQuarantine() {} });
        };
        const rows = await rowsWith('');
        assert.ok(rows.split('\n').length > 20, `${declaration.type} ${dialect}`);
        assert.equal(rows, await rowsWith(PADDING));
      }
    }
  }
});

/** Converts the cells as they are and padded, in each format, and expects the same rows. */
async function assertPaddingChangesNothing(cells, planned, label) {
  for (const format of ['csv', 'jsonl']) {
    const rowsWith = (padding) => {
      const file = `n,v\n${cells.map((text, at) => `${at},"${text}${padding}"\n`).join('')}`;
      return textOf(file, planned, { format, onQuarantine() {} });
    };
    const rows = await rowsWith('');
    assert.ok(rows.split('\n').length > 50, label);
    assert.equal(rows, await rowsWith(PADDING), label);
  }
}

const joined = (...parts) => fc.tuple(...parts).map((texts) => texts.join(''));

test('the shortcut for clocks takes and refuses what the recogniser does', async () => {
  const clock = joined(
    oneOf('00|09|12|23|24|9|x1'),
    oneOf(':00|:59|:60|:5|:07:08|:07:60|:07:08.5|:07:08.|:07:08.1234567|:07:0|-07'),
  );
  const date = oneOf('2024-01-31T|2024-02-29 |2023-02-29 |0001-01-01 |2024-13-01 |2024-01-31');
  const stamp = joined(date, clock, oneOf('||Z|+00:00|+01:00'));
  for (const [type, cell] of Object.entries({
    time: clock,
    timestamp: stamp,
    timestamptz: stamp,
  })) {
    const contract = { columns: { v: { type, fractionalDigits: 3 } } };
    const options = { contract, conflictPolicy: 'quarantine', header: true };
    const cells = fc.sample(cell, { seed: 1, numRuns: 3000 });
    await assertPaddingChangesNothing(cells, await lenientPlan('postgres', options), type);
  }
});

test('an amount is converted like an earlier one only if the recogniser agrees', async () => {
  const shapes = '#|##|#.#|##.##|.##|#.###|#,###|##,###.##|#.###,##|#,#|# ###|###,###,###|#e#|#.#0';
  const marks = ['@', '@', '-@', '+@', '(@)', '@-', ' @ ', 'NA'];
  for (const [unit, first, options] of [
    ['@', '1234.5', {}],
    ['@', '"1,234"\n1,"1,234,567"', {}],
    ['@', '"1,5"', { decimalSeparator: ',' }],
    ['@', '(1.5)', { contract: { columns: { v: { type: 'decimal', precision: 6, scale: 2 } } } }],
    ['$@', '$1234.50', { columns: { v: { type: 'decimal' } } }],
    ['@%', '12.5%', { columns: { v: { type: 'decimal' } } }],
    ['@%', '12.5%', { columns: { v: { type: 'decimal', percentAs: 'fraction' } } }],
    ['@‰', '12.5‰', { columns: { v: { type: 'decimal', percentAs: 'fraction' } } }],
  ]) {
    const digits = fc.array(fc.constantFrom(...'00159'), { minLength: 9, maxLength: 9 });
    const cell = fc.tuple(fc.constantFrom(...marks), oneOf(shapes), digits);
    const cells = fc.sample(cell, { seed: 1, numRuns: 5000 }).map(([mark, shape, left]) => {
      const number = shape.replace(/#/g, () => left.pop());
      return mark.replace('@', () => unit.replace('@', number));
    });
    const settings = { ...options, conflictPolicy: 'quarantine', header: true };
    const planned = await lenientPlan('postgres', settings, first);
    assert.match(planned.schema.columns[1].type, /decimal|integer/, first);
    await assertPaddingChangesNothing(cells, planned, first);
  }
});

test('words for true, false and NULL are written the same however often they come', async () => {
  const words = oneOf('Y|n|TRUE|False|yes|No|t|WAHR|wahr|unchecked|NA|n/a|-|ye|1|tru|\u0014');
  const contract = { columns: { v: { type: 'boolean' } } };
  for (const dialect of ['postgres', 'mysql', 'sqlite']) {
    const options = { contract, conflictPolicy: 'quarantine', header: true };
    const cells = fc.sample(words, { seed: 1, numRuns: 5000 });
    await assertPaddingChangesNothing(cells, await lenientPlan(dialect, options), dialect);
  }
});

test('a row is written the same among many as it is alone', async () => {
  const text = oneOf(`a|two words|"quoted"|"a,b"|"a""b"| a|a |NULL|\\N|a\\b|""||${'x'.repeat(40)}`);
  const cells = [oneOf('7|-12|0|'), text, oneOf('1.5|-0.25|3|NA'), oneOf('2024-01-31|'), text];
  const plain = ['7', 'a', '1.5', '2024-01-31', 'b'];
  // Most cells are plain, so that neighbours are copied together and then are not.
  const odd = fc.sample(fc.tuple(fc.nat(4), fc.tuple(...cells)), { seed: 1, numRuns: 40 });
  const lines = odd.map(([column, values]) => plain.with(column, values[column]).join());
  const many = lines.flatMap((line) => [line, ...Array(700).fill(plain.join())]);
  for (const dialect of ['postgres', 'mysql']) {
    for (const end of ['\n', '\r\n']) {
      const fileOf = (rows) => ['a,b,c,d,e', ...rows, ''].join(end);
      const planned = await storedPlan(fileOf(many), dialect);
      const alone = new Map();
      for (const line of new Set(many)) {
        alone.set(line, await textOf(fileOf([line]), planned, { header: false }));
      }
      const expected = many.map((line) => alone.get(line)).join('');
      assert.equal(await textOf(fileOf(many), planned, { header: false }), expected);
    }
  }
});

test('a JSON value is written the same however its file spaces and escapes it', async () => {
  const values = [{}, [], { a: [1, { 'b c': null }, []], d: 'x y' }, [[true, 'é'], { e: '"' }]];
  const spellings = [
    (text) => text,
    (text) => text.replace(/[{[]/, '$& '),
    (text) => text.replaceAll('é', '\\u00e9').replace('"a"', '"\\u0061"'),
  ];
  const fileOf = (spell) =>
    values.map((value) => `{"v":${spell(JSON.stringify(value))}}\n`).join('');
  const planned = await storedPlan(fileOf(String), 'postgres');
  for (const spell of spellings) {
    assert.equal(await textOf(fileOf(spell), planned, { format: 'jsonl' }), fileOf(String));
  }
});

test("the shortcut for months' names takes and refuses what the recogniser does", async () => {
  const names =
    'Jan|FEB|february|Mar|April|May|june|Jul|Aug|Sep|Sept|Oct|NOVEMBER|Dec|Mai|Ja|Xan|Janu';
  const [day, month] = [oneOf('1|01|9|12|28|29|30|31|32|0|x|123'), oneOf(names)];
  const year = oneOf('2024|2023|1999|1500|1499|2199|2200|0001|24|20245|20x4');
  const mark = oneOf(' | | |-|-|/');
  const cell = fc.oneof(
    joined(day, mark, month, mark, year),
    joined(month, mark, day, oneOf(', |, |,| '), year),
  );
  const cells = fc.sample(cell, { seed: 1, numRuns: 6000 });
  for (const dateOrder of [undefined, 'mdy', 'dmy', 'ymd']) {
    const contract = { columns: { v: { type: 'date' } } };
    const options = { contract, dateOrder, conflictPolicy: 'quarantine', header: true };
    await assertPaddingChangesNothing(cells, await lenientPlan('postgres', options), dateOrder);
  }
});

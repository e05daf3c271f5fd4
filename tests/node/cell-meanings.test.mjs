// Amounts, dates and wrapped JSON as programs export them. Each is loaded, merged and chunked.
import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { infer, merge, mergeOptions, plan } from 'typepivot';
import { errorOf, inChunks } from './inferring.mjs';
import { rowsOf, storedPlan } from './reading.mjs';

const fileOf = (name, cells) =>
  `n,${name}\n${cells.map((cell) => `x,${cell.includes(',') ? `"${cell}"` : cell}\n`).join('')}`;
const settings = { header: true, delimiter: ',', quote: '"' };
const forColumn = (name, entry) => ({ ...settings, columns: { [name]: entry } });
const loaded = async (data, options) =>
  (await rowsOf(data, await storedPlan(data, options))).map((row) => row.at(-1));
const asNumbers = (values) => values.map((value) => (value === null ? null : Number(value)));
const wallClocks = (values) => values.map((value) => value.replace('T', ' ').slice(0, 19));

/** The column's values, after checking that its type holds for parts, chunks and many rows. */
async function read(name, cells, type, options = settings) {
  const data = fileOf(name, cells);
  const whole = await infer(data, options);
  assert.equal(whole.columns[1].type, type);
  assert.deepEqual(await infer(inChunks(data, 3), options), whole);

  const many = Array(60).fill(cells).flat();
  const parts = [many.slice(0, 1), many.slice(1)].map((part) => infer(fileOf(name, part), options));
  const merged = await merge(await Promise.all(parts));
  const decided = ({ columns }) =>
    columns.map((column) => ({ ...column, profile: { ...column.profile, evidence: null } }));
  assert.deepEqual(decided(merged), decided(await infer(fileOf(name, many), options)));
  assert.equal(merged.columns[1].type, type);
  return loaded(data, options);
}

const warningOf = async (name, cells) =>
  (await infer(fileOf(name, cells), settings)).warnings.find(({ column }) => column === name);
const cured = (cure) => mergeOptions(settings, cure.infer);

describe('amounts', () => {
  for (const [name, cells, type, values] of [
    ['v', ['$1,240.00', '-$12.5', '$-3', '($4.10)', '0'], 'decimal', [1240, -12.5, -3, -4.1, 0]],
    ['v', ['1.240,50 €', '3,00 €', '-7 €'], 'decimal', [1240.5, 3, -7]],
    ['v', ['£5', '£1,200'], 'decimal', [5, 1200]],
    ['v', ['CHF 12', 'CHF 007'], 'decimal', [12, 7]],
    ['v', ['12,50 zł', '4,25 zł'], 'decimal', [12.5, 4.25]],
    ['v', ['1.50', '(2.25)', '1,150.00-'], 'decimal', [1.5, -2.25, -1150]],
    ['balance', ['(12)', '7-', '3'], 'integer', [-12, -7, 3]],
    ['v', ["'-12.40", '5.00', "'-1,150.00"], 'decimal', [-12.4, 5, -1150]],
    ['v', ["'-12", '5'], 'integer', [-12, 5]],
    [
      'v',
      ['0.5', '#DIV/0!', '#WERT!', '#¡VALOR!', '#NOM?'],
      'decimal',
      [0.5, null, null, null, null],
    ],
  ]) {
    test(`${cells.join(' ')} are numbers`, async () => {
      assert.deepEqual(asNumbers(await read(name, cells, type)), values);
    });
  }

  for (const cells of [
    ['$5.00', '€6.00'],
    ['CAD1001', 'CAD1002'],
    ['(1)', '(2)', '3'],
    ['1985', '1990-'],
    ['$5', '6', '7'],
    ['€1.240', '€2.500'],
    ['1,799 €', '1,849 €'],
    ['5 kg', '6 kg'],
    ['20%', '0.5'],
  ]) {
    test(`${cells.join(' ')} stay text, with a warning`, async () => {
      assert.deepEqual(await read('v', cells, 'string'), cells);
      assert.equal((await warningOf('v', cells)).column, 'v');
    });
  }

  test('a spreadsheet error is reported, and is text among text', async () => {
    const { code, line } = await warningOf('v', ['1', '#REF!', '2']);
    assert.deepEqual([code, line], ['spreadsheet_error', 3]);
    assert.deepEqual(await read('v', ['a', '#REF!'], 'string'), ['a', '#REF!']);
  });

  test('another currency in the next file is an error', async () => {
    const first = await storedPlan(fileOf('v', ['$5.00']), settings);
    assert.equal(first.schema.columns[1].profile.spelling.unit, '$');
    const euros = fileOf('v', ['€6.00']);
    await assert.rejects(rowsOf(euros, first), { column: 'v', line: 2 });

    const next = async (data, existing) =>
      plan(await infer(data, settings), 'duckdb', { existing });
    const unsigned = await next(fileOf('v', ['7.00']), first);
    for (const existing of [first, unsigned]) {
      assert.equal((await errorOf(next(euros, existing))).code, 'spelling_conflict');
    }
  });

  test('a percentage asks, and each cure gives its reading', async () => {
    const cells = ['20%', '5%', '-0.07%', '1,234.5 %', '0%'];
    const { cures } = await warningOf('v', cells);
    const values = async (cure) => asNumbers(await read('v', cells, 'decimal', cured(cure)));
    assert.deepEqual(await values(cures[0]), [20, 5, -0.07, 1234.5, 0]);
    assert.deepEqual(await values(cures[1]), [0.2, 0.05, -0.0007, 12.345, 0]);
    const commas = await read('v', ['112,5%', '3%'], 'decimal', cured(cures[1]));
    assert.deepEqual(asNumbers(commas), [1.125, 0.03]);
  });

  test('the next file reads its percentages on the same scale', async () => {
    const data = fileOf('v', ['20%']);
    const as = (percentAs) => forColumn('v', { type: 'decimal', percentAs });
    const existing = await storedPlan(data, as('fraction'));
    const error = await errorOf(plan(await infer(data, as('written')), 'duckdb', { existing }));
    assert.deepEqual(error.cures[0].infer, { columns: { v: { percentAs: 'fraction' } } });
  });

  test('one odd value hides no hint, and no cure calls it missing', async () => {
    for (const [cells, code] of [
      [['5%', '6%', '5-10%'], 'number_with_unit'],
      [['£5.00', '£6.00', '+ £7.00'], 'mixed_values'],
    ]) {
      const warning = await warningOf('v', cells);
      assert.equal(warning.code, code);
      assert.match(warning.message, /on line 4/);
      assert.doesNotMatch(JSON.stringify(warning.cures), /nullValues/);
      assert.equal(
        (await infer(fileOf('v', cells), cured(warning.cures[0]))).columns[1].type,
        'decimal',
      );
    }
    assert.equal((await warningOf('v', ['25/12/24', '26/12/24', 'soon'])).code, 'two_digit_year');
  });
});

describe('dates', () => {
  const MONTHS = {
    de: (month) => `14. ${month} 2024`,
    fr: (month) => `14 ${month} 2024`,
    es: (month) => `14 de ${month} de 2024`,
    it: (month) => `14 ${month} 2024`,
    pt: (month) => `14 de ${month} de 2024`,
    nl: (month) => `14-${month}-2024`,
  };
  for (const [locale, dateOf] of Object.entries(MONTHS)) {
    test(`month names in ${locale}, full and short, in any case`, async () => {
      const months = Array.from({ length: 12 }, (_, month) => new Date(Date.UTC(2024, month, 14)));
      for (const month of ['long', 'short']) {
        const format = new Intl.DateTimeFormat(locale, { month, timeZone: 'UTC' });
        const cells = months.map((date) => dateOf(format.format(date)));
        const days = months.map((date) => date.toISOString().slice(0, 10));
        const values = await read(
          'v',
          [...cells, ...cells.map((cell) => cell.toUpperCase())],
          'date',
        );
        assert.deepEqual(values, [...days, ...days]);
      }
    });
  }

  test('times stand after or before the date', async () => {
    const cells = {
      '1er août 2024 à 18:05': '2024-08-01 18:05:00',
      '1º de março de 2024, 07:30': '2024-03-01 07:30:00',
      '2 fevr 2024 07:30': '2024-02-02 07:30:00',
      '11:37:14  3 Sep 2021': '2021-09-03 11:37:14',
      '11:37:14, 25/12/2021': '2021-12-25 11:37:14',
      '9:05 PM - Mar 4, 2022': '2022-03-04 21:05:00',
      '08:15 2021-10-22': '2021-10-22 08:15:00',
    };
    assert.deepEqual(
      wallClocks(await read('v', Object.keys(cells), 'timestamp')),
      Object.values(cells),
    );
  });

  for (const cell of [
    '12 Main 2024',
    '3 out of 10',
    'Mars 2020',
    '2024 Mars',
    '30 févr. 2024',
    '10:30 May 2024',
    '10:30 - 11:30',
  ]) {
    test(`${cell} is text`, async () =>
      assert.deepEqual(await read('v', [cell], 'string'), [cell]));
  }

  test('eight digits are dates under a date header or a declaration', async () => {
    const cells = ['20240128', '', '20240229'];
    const days = ['2024-01-28', null, '2024-02-29'];
    assert.deepEqual(await read('order_date', cells, 'date'), days);
    assert.deepEqual(await read('v', cells, 'date', forColumn('v', { type: 'date' })), days);
    const { profile } = (await infer(fileOf('date', cells), settings)).columns[1];
    assert.deepEqual([profile.min, profile.max], [days[0], days[2]]);
    await read('order_no', cells, 'integer');
    await read('date', ['20240128', '20240230', '20240301'], 'integer');
  });

  test('a table that holds them as integers goes on doing so', async () => {
    const existing = await storedPlan(fileOf('date', ['20240199']), settings);
    const data = fileOf('date', ['20240128']);
    const next = await plan(await infer(data, settings), 'duckdb', { existing });
    assert.deepEqual(await rowsOf(data, next), [['x', 20240128]]);
  });

  for (const [name, cell, type, value] of [
    ['created_at', '1710403200', 'timestamptz', '2024-03-14 08:00:00'],
    ['timestamp', '1710403200000', 'timestamptz', '2024-03-14 08:00:00'],
    ['date', '45365', 'date', '2024-03-14'],
    ['date', '45365.25', 'timestamp', '2024-03-14 06:00:00'],
    ['shipped_at', '45365.75', 'timestamp', '2024-03-14 18:00:00'],
    ['v', '2024-03-14 03:00 CDT', 'timestamptz', '2024-03-14 08:00:00'],
  ]) {
    test(`a cure reads ${cell}, declared or not`, async () => {
      const asked = await warningOf(name, [cell]);
      const refused = await errorOf(infer(fileOf(name, [cell]), forColumn(name, { type })));
      for (const { cures } of [asked, refused]) {
        assert.deepEqual(wallClocks(await read(name, [cell], type, cured(cures[0]))), [value]);
      }
    });
  }

  test('ordinary numbers get no warning', async () => {
    assert.equal(await warningOf('id', ['1710403200']), undefined);
    assert.equal(await warningOf('start', ['45365']), undefined);
    assert.equal(await warningOf('time', ['1710403200', '12']), undefined);
    assert.equal(await warningOf('time', ['45365.5', '0.25']), undefined);
  });

  test('only the zones that are given are read', async () => {
    const options = forColumn('v', { type: 'timestamptz', zoneOffsets: { EST: '-05:00' } });
    const cells = ['2024-01-02 10:00 EST', 'Tue Jan 2 10:00:00 EST 2024'];
    const values = wallClocks(await read('v', cells, 'timestamptz', options));
    assert.deepEqual(values, ['2024-01-02 15:00:00', '2024-01-02 15:00:00']);
    const error = await errorOf(infer(fileOf('v', ['2024-07-02 10:00 CEST']), options));
    assert.equal(error.cures[0].infer.columns.v.zoneOffsets.CEST, '+02:00');
  });
});

test('a bare NULL is missing in text only where a typed column has it too', async () => {
  assert.deepEqual(await loaded('n,v\nNULL,NULL\n2,"NULL"\n3,NA\n4,a\n'), [
    null,
    'NULL',
    'NA',
    'a',
  ]);
  assert.deepEqual(await loaded('n,v\n1,NULL\n2,a\n'), ['NULL', 'a']);
});

describe("MongoDB's wrappers", () => {
  const linesOf = (...values) => values.map((v) => `${JSON.stringify({ n: '$', v })}\n`).join('');

  test('are their values', async () => {
    const instants = linesOf(
      { $date: '1969-12-31T23:59:58Z' },
      { $date: -2000 },
      { $date: { $numberLong: '-2000' } },
    );
    assert.deepEqual(wallClocks(await loaded(instants)), Array(3).fill('1969-12-31 23:59:58'));
    const numbers = linesOf(
      { $numberInt: '5' },
      6,
      { $numberDecimal: '-1.25' },
      { $numberDouble: '2.0' },
    );
    assert.deepEqual(asNumbers(await loaded(numbers)), [5, 6, -1.25, 2]);
    const long = (await infer(linesOf({ $numberLong: '9007199254740993' }))).columns[1];
    assert.deepEqual([long.type, long.profile.max], ['integer', '9007199254740993']);
  });

  test('are read at any depth, and before objects are flattened', async () => {
    const data = linesOf({ note: 'a"b', refs: [{ $oid: '0123' }], size: { $numberInt: '5' } });
    const lines = { format: 'jsonl' };
    assert.deepEqual(await loaded(data, lines), [{ note: 'a"b', refs: ['0123'], size: 5 }]);
    assert.deepEqual(await loaded(data, { ...lines, flatten: true }), [5]);
  });

  test('stay where they are something else, or are declared as objects', async () => {
    for (const value of [{ $oid: 'a', more: 1 }, { $numberLong: '1,2' }, { $ref: 'a' }]) {
      assert.deepEqual(await loaded(linesOf(value)), [value]);
    }
    const v = { type: 'object', properties: { $oid: { type: 'string' } } };
    const data = linesOf({ $oid: 'a' });
    assert.deepEqual(await loaded(data, { contract: { columns: { v } } }), [{ $oid: 'a' }]);
  });
});

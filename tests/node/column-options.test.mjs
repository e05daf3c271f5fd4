// The option `columns`: what is said of one column changes that column and no other.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { infer, merge, mergeOptions, plan, toContract } from 'typepivot';
import { textOf } from './convert-support.mjs';
import { errorOf, typesOf } from './inferring.mjs';

const jsonl = (...records) => records.map((record) => `${JSON.stringify(record)}\n`).join('');
const codesOf = ({ warnings }) => warnings.map(({ code, column }) => `${code} ${column}`);
const load = async (file, options) =>
  textOf(file, await plan(await infer(file, options), 'duckdb'));

for (const [entry, cells, loaded, type] of [
  [{ dateOrder: 'mdy' }, ['01/02/2025'], ['2025-01-02'], 'date'],
  [{ decimalSeparator: ',' }, ['1,125'], ['1.125'], 'decimal'],
  [{ twoDigitYearStart: 1950 }, ['5 Jan 99'], ['1999-01-05'], 'date'],
  [{ nullValues: ['n/k'] }, ['n/k', '7'], ['', '7'], 'integer'],
  [{ emptyStringIsNull: true }, ['""', '', '7'], ['', '', '7'], 'integer'],
  [{ type: 'decimal', scale: 1 }, ['1.5 kg'], ['1.5'], 'decimal'],
  [
    { assumeOffset: '+01:00' },
    ['2024-01-31 10:00Z', '2024-01-31 10:00'],
    ['2024-01-31 10:00:00+00:00', '2024-01-31 09:00:00+00:00'],
    'timestamptz',
  ],
]) {
  test(`${JSON.stringify(entry)} is for its column alone, in infer, merge and convert`, async () => {
    const file = `n;a;b\n${cells.map((cell) => `1;${cell};${cell}\n`).join('')}`;
    const options = { header: true, columns: { A: entry } };
    const schema = await infer(file, options);
    assert.deepEqual(typesOf(schema), { n: 'integer', a: type, b: 'string' });
    assert.deepEqual(schema.columns[2], (await infer(file, { header: true })).columns[2]);
    assert.deepEqual(typesOf(await merge([schema, schema])), typesOf(schema));
    const rows = (await load(file, options)).trimEnd().split('\n').slice(1);
    assert.deepEqual(
      rows.map((row) => row.split(',')[1]),
      loaded,
    );
  });
}

test('a path reaches members and items, which inherit what is said of their parent', async () => {
  const file = jsonl({ user: { age: 7, born: '01/02/2000' }, tags: [1], 'a.b': 1 });
  const columns = {
    user: { dateOrder: 'dmy' },
    'user.age': { bits: 8 },
    'tags[]': { type: 'string' },
    'a.b': { type: 'float' },
  };
  const schema = await infer(file, { columns, format: 'jsonl' });
  const [user, tags, dotted] = schema.columns;
  assert.deepEqual(
    [user.properties[0].bits, user.properties[1].profile.min, tags.items.type, dotted.type],
    [8, '2000-02-01', 'string', 'float'],
  );
  assert.deepEqual(schema.warnings, []);
});

test('an entry wins over a contract in any form, and keeps what it does not mention', async () => {
  const file = 'a,b\n1.5,2\n';
  const declared = {
    a: { type: 'decimal', precision: 5, scale: 1 },
    b: { type: 'integer', bits: 8, nullable: false },
  };
  const schema = await infer(file, { contract: { columns: declared } });
  const columns = { a: { precision: 9 }, b: { type: 'string' } };
  for (const contract of [{ columns: declared }, schema]) {
    for (const data of [file, null]) {
      const [a, b] = (await infer(data, { contract, columns })).columns;
      assert.deepEqual(
        [a.precision, a.scale, b.type, b.bits, b.nullable],
        [9, 1, 'string', undefined, false],
      );
    }
  }
});

test("one column's conflict policy leaves the others failing", async () => {
  const columns = { a: { type: 'integer', conflictPolicy: 'quarantine' }, b: { type: 'integer' } };
  const schema = await infer('a,b\n1,1\nx,2\n', { columns });
  assert.deepEqual([codesOf(schema), schema.conflictPolicy], [['misfit_values a'], 'fail']);
  const error = await errorOf(infer('a,b\n1,1\nx,2\n3,y\n', { columns }));
  assert.deepEqual([error.code, error.column, error.line], ['type_conflict', 'b', 4]);
});

test('an unknown name is reported, and an unknown key is refused', async () => {
  const { warnings } = await infer('amount\n1\n', { columns: { amuont: { type: 'float' } } });
  assert.deepEqual(codesOf({ warnings }), ['column_not_in_data amuont']);
  assert.match(warnings[0].hint, /"amount"/);
  await assert.rejects(infer('a\n1\n', { columns: { a: { dateorder: 'dmy' } } }), {
    code: 'invalid_option',
  });
});

test('a name matches in any letter case of any alphabet', async () => {
  const declared = { GRÖSSE: { type: 'string' } };
  for (const options of [{ contract: { columns: declared } }, { columns: declared }]) {
    assert.deepEqual(typesOf(await infer('id,größe\n1,2\n', options)), {
      id: 'integer',
      größe: 'string',
    });
  }
});

test('a declaration is for one key, and the exact one wins whenever it turns up', async () => {
  const files = [
    jsonl({ ID: 'x', id: 1 }),
    jsonl({ id: 1, ID: 'x' }),
    jsonl({ ID: '7' }, { id: 1 }),
    'ID,id\nx,1\n',
  ];
  const declared = { id: { type: 'float' } };
  for (const options of [{ contract: { columns: declared } }, { columns: declared }]) {
    for (const file of files) {
      assert.deepEqual(typesOf(await infer(file, options)), { ID: 'string', id: 'float' }, file);
    }
  }
});

test('an offset means the same in an option and in a cell', async () => {
  for (const [offset, isValid] of [
    ['+14:00', true],
    ['-0530', true],
    ['+05', true],
    ['+15:00', false],
    ['+05:60', false],
  ]) {
    const { columns } = await infer(`at\n2024-01-31 10:00:00${offset}\n`, { header: true });
    const isTaken = await infer('a\n1\n', { assumeOffset: offset }).then(Boolean, () => false);
    assert.deepEqual([columns[0].type === 'timestamptz', isTaken], [isValid, isValid], offset);
  }
});

test('a code that is declared a decimal or a float is said to lose its spelling', async () => {
  for (const [type, cell, expected] of [
    ['decimal', '00420', ['code_as_number v']],
    ['float', '+4930123456', ['code_as_number v']],
    ['decimal', '0.50', []],
  ]) {
    const schema = await infer(`id,v\n1,10115\n2,${cell}\n`, { columns: { v: { type } } });
    assert.deepEqual(codesOf(schema), expected, cell);
  }
});

test("a member's cure and warning name the column that moves", async () => {
  const file = jsonl({ 'a.b': { ages: ['21'] } }, { 'a.b': { ages: ['old'] } });
  const options = { columns: { 'a.b.ages[]': { type: 'integer' } } };
  const [, move] = (await errorOf(infer(file, options))).cures;
  assert.equal(move.label, 'Move the whole of "a.b" to an extra column in those rows');
  const schema = await infer(file, mergeOptions(options, move.infer));
  const [, variant] = (await plan(schema, 'duckdb')).columns;
  assert.ok(schema.warnings[0].hint.includes(`"${variant.name}", and "a.b" will be NULL`));
});

test('moreNullValues adds to the usual markers, and a contract keeps that', async () => {
  const file = 'n,country\n1,NA\nNA,DE\n-999,FR\ngone,gone\n';
  const moreNullValues = ['gone', '-999'];
  const loaded = 'n,country\n1,NA\n,DE\n,FR\n,\n';
  assert.equal(await load(file, { moreNullValues }), loaded);
  const contract = await toContract(await infer(file, { moreNullValues }));
  assert.equal(await load(file, { contract }), loaded);
  assert.equal(await load(file, { columns: { n: { moreNullValues } } }), `${loaded.trim()}gone\n`);
  assert.equal(
    await load(file, { moreNullValues, nullValues: ['DE'] }),
    loaded.replace(',DE', 'NA,'),
  );
});

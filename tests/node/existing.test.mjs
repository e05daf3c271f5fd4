import assert from 'node:assert/strict';
import { test } from 'node:test';
import { DuckDBInstance } from '@duckdb/node-api';
import { PGlite } from '@electric-sql/pglite';
import startSqlite from '@sqlite.org/sqlite-wasm';
import { dialects, infer, plan, toContract } from 'typepivot';
import { cells, records, sourced, table } from './planning.mjs';

const tight = (csv) => infer(csv, { table: 't', sizing: 'tight' });
const alter = async (before, after, dialect, options) =>
  plan(await after, dialect, { existing: await plan(await before, dialect), ...options });

const BEFORE = 'id,price,name,day,gone\n1,1.5,ab,2024-01-02,7\n';
const AFTER =
  'id,price,name,day,extra\n70000,100.25,abcdef,2024-01-02 10:00:00,x\n,1,a,2024-01-03 00:00:00,y\n';

test('a wider file gives ALTERs that add, widen and relax', async () => {
  const planned = await alter(tight(BEFORE), tight(AFTER), 'postgres');
  assert.deepEqual(planned.statements, [
    'ALTER TABLE t ALTER COLUMN id TYPE INTEGER',
    'ALTER TABLE t ALTER COLUMN id DROP NOT NULL',
    'ALTER TABLE t ALTER COLUMN price TYPE NUMERIC(5,2)',
    'ALTER TABLE t ALTER COLUMN name TYPE VARCHAR(6)',
    'ALTER TABLE t ALTER COLUMN day TYPE TIMESTAMP(0)',
    'ALTER TABLE t ADD COLUMN extra VARCHAR(1)',
    'ALTER TABLE t ALTER COLUMN gone DROP NOT NULL',
  ]);
  assert.deepEqual(
    planned.absentColumns.map((column) => column.name),
    ['gone'],
  );
  const again = await plan(await tight(BEFORE), 'postgres', { existing: planned });
  assert.equal(again.sql, '');
});

const ENGINES = {
  async postgres() {
    const database = new PGlite();
    const run = async (sql) => (await database.exec(sql, { rowMode: 'array' })).at(-1).rows;
    return { run, close: () => database.close() };
  },
  async duckdb() {
    const connection = await (await DuckDBInstance.create(':memory:')).connect();
    const run = async (sql) => (await connection.runAndReadAll(sql)).getRowsJson();
    return { run, close: () => connection.closeSync() };
  },
  async sqlite() {
    const database = new (await startSqlite()).oo1.DB(':memory:');
    const run = (sql) => database.exec({ sql, returnValue: 'resultRows' });
    return { run, close: () => database.close() };
  },
};

for (const [dialect, start] of Object.entries(ENGINES)) {
  test(`${dialect} runs the ALTERs, keeps the old row and takes the new`, async () => {
    const { run, close } = await start();
    const created = await plan(await tight(BEFORE), dialect);
    await run(`${created.sql} INSERT INTO t VALUES (1, 1.5, 'ab', '2024-01-02', 7)`);
    await run((await plan(await tight(AFTER), dialect, { existing: created })).sql);
    await run(`INSERT INTO t (id, price, name, day, extra)
      VALUES (70000, 100.25, 'abcdef', '2024-01-02 10:00:00', 'x'), (NULL, 1, 'a', '2024-01-03', 'y')`);
    const rows = await run(
      `SELECT id, CAST(price AS REAL), name, gone FROM t WHERE id > 0 ORDER BY id`,
    );
    await close();
    assert.deepEqual(rows, [
      [1, 1.5, 'ab', 7],
      [70000, 100.25, 'abcdef', null],
    ]);
  });
}

test('the same schema needs no change, from a plan or a schema, in any dialect', async () => {
  const row = {
    i: 1,
    d: 1.5,
    s: 'x',
    b: true,
    t: '10:00:00',
    at: '2024-01-01T10:00:00Z',
    o: { a: [1] },
    n: null,
  };
  const declared = table(
    ...['float', 'decimal', 'string', 'date', 'json', 'binary', 'uuid'].map((type) => ({
      name: type,
      type,
    })),
  );
  for (const schema of [
    await records([row]),
    await records([row], { sizing: 'tight' }),
    declared,
  ]) {
    for (const dialect of await dialects()) {
      for (const existing of [schema, await plan(schema, dialect)]) {
        assert.deepEqual((await plan(schema, dialect, { existing })).statements, [], dialect);
      }
    }
  }
});

test('an existing column is never narrowed', async () => {
  for (const [type, values] of [
    ['numeric', ['1']],
    ['text', ['1']],
    ['int4', ['1']],
    ['timestamp', ['2024-01-01']],
  ]) {
    const existing = await sourced('postgres', type);
    const { sql, columns } = await plan(await cells(values), 'postgres', { existing });
    assert.deepEqual([sql, columns[0].step], ['', 'existing'], type);
  }
});

test("a live table's sizes count, from fields or from the catalogue's spelling", async () => {
  const schema = await cells(['abcd'], { sizing: 'tight' });
  for (const live of [
    sourced('postgres', 'varchar', { maxLength: 3 }),
    sourced('pg', 'varchar(3)'),
  ]) {
    const { sql } = await plan(schema, 'postgres', { existing: await live });
    assert.equal(sql, 'ALTER TABLE t ALTER COLUMN c TYPE VARCHAR(4);');
  }
});

test('a header in another letter case loads into the same column', async () => {
  const { sql, columns } = await alter(tight('id\n1\n'), tight('ID\n2\n'), 'postgres');
  assert.deepEqual([sql, columns[0].targetName], ['', 'id']);
});

test('a missing companion column is added', async () => {
  const schema = cells(['2024-01-01T10:00:00+01:00']);
  const options = { offsetTimestamp: { mode: 'preserve_offset' } };
  const { sql } = await alter(schema, schema, 'postgres', options);
  assert.equal(sql, 'ALTER TABLE t ADD COLUMN __dpone__tz_offset_minutes__c SMALLINT;');
  await assert.rejects(
    alter(schema, schema, 'postgres', { ...options, schemaEvolution: { enabled: false } }),
    { code: 'schema_frozen' },
  );
});

test('a struct gains fields and wider members', async () => {
  const { sql } = await alter(
    records([{ c: { a: 1, b: 'x' }, id: 1 }]),
    records([{ c: { a: 1.5, z: true }, id: 1 }]),
    'duckdb',
  );
  assert.equal(
    sql,
    'ALTER TABLE t ALTER COLUMN c TYPE STRUCT(a DECIMAL(38,1), b VARCHAR, z BOOLEAN);',
  );
});

test("a live table's struct, counter and enum are understood", async () => {
  const columns = [
    { name: 'c', type: 'STRUCT("a, ""b" DECIMAL(4,1), l INTEGER[])[]' },
    { name: 'id', type: 'INTEGER' },
  ];
  const existing = await infer(null, { source: { dialect: 'duckdb', columns } });
  const schema = await records([{ c: [{ l: [2 ** 40] }], id: 1 }]);
  assert.equal(
    (await plan(schema, 'duckdb', { existing })).sql,
    'ALTER TABLE t ALTER COLUMN c TYPE STRUCT("a, ""b" DECIMAL(4,1), l BIGINT[])[];',
  );

  const live = [
    { name: 'id', type: 'serial', nullable: false },
    { name: 'c', type: 'mood' },
  ];
  const planned = await plan(await cells(['sad']), 'postgres', {
    existing: await infer(null, { source: { dialect: 'postgres', columns: live } }),
  });
  assert.deepEqual([planned.sql, planned.columns[0].lossless], ['', false]);
});

test('one statement both widens and relaxes where the dialect restates the column', async () => {
  const { statements } = await alter(tight('c,d\n1,1\n'), tight('c,d\n300,1\n,1\n'), 'mysql');
  assert.deepEqual(statements, ['ALTER TABLE t MODIFY COLUMN c SMALLINT']);
});

for (const [dialect, values, dataType, code] of [
  ['postgres', ['abc'], 'widen', 'incompatible_change'],
  ['postgres', ['1e300'], 'widen', 'incompatible_change'],
  ['sqlite', ['abc'], 'widen', 'incompatible_change'],
  ['redshift', ['1.5'], 'widen', 'cannot_alter'],
  ['postgres', ['1.5'], 'freeze', 'schema_frozen'],
  ['postgres', ['1.5'], 'quarantine', 'schema_frozen'],
]) {
  test(`${values} after integers in ${dialect} under ${dataType} is ${code}`, async () => {
    const options = { schemaEvolution: { dataType } };
    await assert.rejects(alter(cells(['1']), cells(values), dialect, options), {
      code,
      column: 'c',
    });
  });
}

test('variant_column takes an incompatible change, once', async () => {
  const options = { schemaEvolution: { dataType: 'variant_column' } };
  const schema = await cells(['2024-01-01']);
  const planned = await alter(cells(['1']), schema, 'postgres', options);
  assert.deepEqual(planned.statements, [
    'ALTER TABLE t ALTER COLUMN c DROP NOT NULL',
    'ALTER TABLE t ADD COLUMN __dpone__nc__c DATE',
  ]);
  assert.equal(planned.columns[0].diverted, true);
  assert.equal((await plan(schema, 'postgres', { ...options, existing: planned })).sql, '');
});

test('a plan for another dialect is refused', async () => {
  const schema = await cells(['1']);
  await assert.rejects(plan(schema, 'duckdb', { existing: await plan(schema, 'postgres') }), {
    message: /options\.existing\.dialect/,
  });
});

test('a contract and a live column list are taken as they come', async () => {
  const wider = await tight('a,b\n70000,x\n');
  const columns = [{ name: 'a', type: 'int2' }];
  const contract = await toContract(await tight('a\n1\n'));
  for (const existing of [columns, { dialect: 'postgres', columns }, contract]) {
    assert.deepEqual((await plan(wider, 'postgres', { existing })).statements, [
      'ALTER TABLE t ALTER COLUMN a TYPE INTEGER',
      'ALTER TABLE t ADD COLUMN b VARCHAR(1)',
    ]);
  }
});

test("a stored plan's offset modes and names go on", async () => {
  const at = '2024-01-02T10:00:00+01:00';
  const existing = await plan(await tight(`a,b,c\n${at},${at},${at}\n`), 'mysql', {
    names: 'snake_case',
    offsetTimestamp: {
      mode: 'fixed_timezone',
      timezone: 'Asia/Tokyo',
      columns: { b: { mode: 'preserve_offset' }, c: { mode: 'utc_instant' } },
    },
  });
  const wider = await tight(`a,b,c,New One\n${at},${at},${at},1\n`);
  const next = await plan(wider, 'mysql', { existing });
  assert.deepEqual(next.statements, ['ALTER TABLE t ADD COLUMN new_one TINYINT']);
  assert.deepEqual(next.typeFidelity, existing.typeFidelity);
});

test('a live column that rounds its timestamps is not called lossless', async () => {
  const existing = [{ name: 'c', type: 'smalldatetime' }];
  const { columns } = await plan(await cells(['2024-01-02 10:00:30']), 'mssql', { existing });
  assert.equal(columns[0].lossless, false);
});

test('instants and wall clocks do not meet in one column in silence', async () => {
  const [wall, instant] = [cells(['2024-01-02 10:00:00']), cells(['2024-01-02T10:00:00+01:00'])];
  const codes = async (before, after) =>
    (await alter(before, after, 'mysql')).warnings.map(({ code }) => code);
  assert.deepEqual(await codes(wall, instant), ['zone_may_differ']);
  assert.deepEqual(await codes(instant, wall), ['zone_may_differ']);
  assert.deepEqual(await codes(instant, instant), []);
});

test('Delta widens an integer only to a decimal of 10 whole digits, or 20 for BIGINT', async () => {
  const widen = async (type, scale) => {
    const schema = await infer(`a\n0.${'1'.repeat(scale)}\n`, {
      table: 't',
      contract: { columns: { a: { type: 'decimal' } } },
    });
    const { columns } = await plan(schema, 'databricks', { existing: [{ name: 'a', type }] });
    return columns[0].targetType;
  };
  assert.equal(await widen('SMALLINT', 8), 'DECIMAL(18,8)');
  assert.equal(await widen('SMALLINT', 9), 'DECIMAL(38,9)');
  assert.equal(await widen('BIGINT', 18), 'DECIMAL(38,18)');
  await assert.rejects(widen('BIGINT', 19), { column: 'a' });
});

test('Redshift lengthens a VARCHAR, but not a VARBYTE', async () => {
  const lengthen = async (type, existingType) => {
    const schema = await infer('a\nabcdef\n', {
      table: 't',
      contract: { columns: { a: { type } } },
    });
    const existing = [{ name: 'a', type: existingType, maxLength: 2 }];
    return (await plan(schema, 'redshift', { existing })).sql;
  };
  assert.match(await lengthen('string', 'VARCHAR'), /ALTER COLUMN a TYPE VARCHAR/);
  await assert.rejects(lengthen('binary', 'VARBYTE'), { column: 'a' });
});

test('a value of another type than the table has is refused with its line', async () => {
  const existing = await plan(await infer('id,total\n1,2.50\n'), 'postgres');
  for (const [rows, line] of [
    ['5,\n6,free\n', 3],
    ['5,\n6,\n7,2025-01-31\n', 4],
    ['5,1.5\n6,2.5\n7,3.5\n8,free\n', 5],
  ]) {
    const planning = plan(await infer(`id,total\n${rows}`), 'postgres', { existing });
    await assert.rejects(planning, { code: 'incompatible_change', column: 'total', line });
  }
});

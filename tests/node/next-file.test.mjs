// Next week's file, through a stored plan or an existing table: every value is right, or refused.
import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { infer, merge, plan, toContract } from 'typepivot';
import { storedPlan, textOf } from './convert-support.mjs';

const AT = '2024-01-01T10:00:00+02:00';
const POLICIES = ['fail', 'quarantine', 'variant_column'];
const onQuarantine = () => {};
const csv = (...cells) => `id,v\n${cells.map((cell) => `1,${cell}\n`).join('')}`;
const jsonl = (...values) => values.map((v) => `${JSON.stringify({ id: 1, v })}\n`).join('');

/** Plans each file with the plan of the one before, and converts the last. */
async function through(files, dialect = 'postgres', { format, ...inferOptions } = {}) {
  let planned;
  for (const file of files) {
    const isLive = Array.isArray(file);
    planned = isLive ? file : await storedPlan(file, dialect, inferOptions, { existing: planned });
  }
  const aside = [];
  const rows = await textOf(files.at(-1), planned, {
    format,
    onQuarantine: ({ line }) => aside.push(line),
  });
  return { sql: planned.sql, rows, aside };
}
const unchanged = (rows, aside = []) => ({ sql: '', rows, aside });

describe('a file that contradicts the plan is an error under every policy', () => {
  const dayFirst = csv('25/12/2024');
  for (const [title, first, next, line] of [
    ['a dot, then a semicolon file', csv('1.125', '2.5'), 'id;v\n3;1,125\n', 2],
    ['a comma, then a comma file', 'id;v\n1;1,125\n2;2,5\n', csv('1.125'), 2],
    ['whole numbers, then 1.000', csv('1', '2'), 'id;v\n3;1.000\n', 2],
    ['the month first', dayFirst, csv('01/02/2025', '01/25/2025'), 3],
    ['the same, behind another conflict', dayFirst, `${csv('01/02/2025')}x,01/25/2025\n`, 3],
    ['another delimiter', dayFirst, 'id;v\n1;01/02/2025\n', 2],
    ['another layout', dayFirst, csv('01.02.2025'), 2],
    ['in an array', jsonl(['25/12/2024']), jsonl(['01/02/2025'], ['soon', '01/25/2025']), 2],
  ]) {
    it(title, async () => {
      for (const conflictPolicy of POLICIES) {
        const planned = await storedPlan(first, 'postgres', { conflictPolicy });
        const isFirstConflict = conflictPolicy !== 'fail' || !next.includes('\nx,');
        const code = isFirstConflict ? 'spelling_conflict' : 'type_conflict';
        await assert.rejects(textOf(next, planned, { onQuarantine }), { code, line });
      }
    });
  }

  it('also where a variant column would take the value', async () => {
    const contract = { columns: { v: { type: 'date' } } };
    const planned = await storedPlan(dayFirst, 'postgres', {
      contract,
      conflictPolicy: 'variant_column',
    });
    assert.equal(await textOf(csv('soon'), planned), 'id,v,__dpone__nc__v\n1,,soon\n');
    await assert.rejects(textOf(csv('01/25/2025'), planned), { code: 'spelling_conflict' });
  });
});

describe('what guards identifiers in one file guards them in the next', () => {
  for (const cell of ['1.23457E+14', '12e3', '+4930123456', '00420']) {
    it(cell, async () => {
      const first = csv('123456789012345');
      await assert.rejects(textOf(csv(cell), await storedPlan(first)), { code: 'type_conflict' });
      for (const table of [
        first,
        [
          { name: 'id', type: 'int4' },
          { name: 'v', type: 'int8' },
        ],
      ]) {
        await assert.rejects(through([table, csv(cell)]), { column: 'v' });
      }
    });
  }

  it('NA is text once a file stops quoting its text', async () => {
    const planned = await storedPlan('"id","cc"\n1,"DE"\n2,NA\n');
    assert.equal(await textOf('id,cc\n4,NA\n3,FR\n', planned), 'id,cc\n4,NA\n3,FR\n');
  });
});

describe('text takes the cells as they were written', () => {
  for (const cells of [
    [AT],
    [AT, 'NA'],
    ['9:05'],
    ['NO', 'YES'],
    ['1e3', '+2.50'],
    ['25/12/2024', '""'],
  ]) {
    it(cells.join(' '), async () => {
      const next = csv(...cells);
      for (const dialect of ['postgres', 'duckdb']) {
        const live = [
          { name: 'id', type: 'bigint' },
          { name: 'v', type: 'text', nullable: false },
        ];
        assert.deepEqual(await through([csv('words'), next], dialect), unchanged(next));
        assert.deepEqual(await through([csv('words'), next, next], dialect), unchanged(next));
        assert.deepEqual(await through([live, next], dialect), unchanged(next));
      }
      assert.deepEqual(await through([csv('words'), next], 'sqlite'), unchanged(next));
      const targetTypes = { v: { postgres: 'text' } };
      assert.equal(
        await textOf(next, await storedPlan(next, 'postgres', {}, { targetTypes })),
        next,
      );
    });
  }

  it('also as the items and members of nested values', async () => {
    const next = jsonl({ at: AT, tags: ['9:05'] });
    assert.deepEqual(
      await through([jsonl({ at: 'x', tags: ['DE'] }), next], 'duckdb', { format: 'jsonl' }),
      unchanged(next),
    );
    const targetTypes = { v: { duckdb: 'STRUCT("at" VARCHAR, tags VARCHAR[])' } };
    const planned = await storedPlan(next, 'duckdb', {}, { targetTypes });
    assert.equal(await textOf(next, planned, { format: 'jsonl' }), next);
  });

  it('and is sized for them as they were written', async () => {
    const live = [
      { name: 'id', type: 'bigint' },
      { name: 'v', type: 'varchar(10)' },
    ];
    const { sql } = await through([live, csv('25 December 2024')]);
    assert.match(sql, /ALTER COLUMN v TYPE TEXT/);
  });

  it('but dates that a table keeps in a text type stay dates, also past an empty week', async () => {
    for (const files of [[csv('2024-12-25')], [csv('2024-12-25'), 'id,v\n']]) {
      const next = await through([...files, csv('26.12.2024')], 'sqlite');
      assert.deepEqual(next, unchanged(csv('2024-12-26')));
    }
  });
});

describe('a JSON column takes any JSON value', () => {
  for (const dialect of ['postgres', 'sqlite', 'duckdb']) {
    it(dialect, async () => {
      for (const [value, cell] of [
        [AT, `"""${AT}"""`],
        ['9:05', '"""9:05"""'],
        ['x', '"""x"""'],
        [1.5, '1.5'],
        [true, 'true'],
      ]) {
        assert.deepEqual(
          await through([jsonl(1, 'x', {}), jsonl(value)], dialect),
          unchanged(csv(cell)),
        );
      }
    });
  }
});

describe("with quarantine, the rows that break the table's type are set aside", () => {
  const options = { conflictPolicy: 'quarantine' };
  const live = [
    { name: 'id', type: 'bigint' },
    { name: 'v', type: 'bigint' },
  ];
  for (const [bad, good, word] of [
    [5, 95, 'soon'],
    [1, 1, 'soon'],
    [3, 2, 'soon'],
    [5, 95, '00420'],
  ]) {
    it(`${word} in ${bad} of ${bad + good}`, async () => {
      const numbers = Array(good).fill(7);
      const next = csv(...Array(bad).fill(word), ...numbers);
      const lines = Array.from({ length: bad }, (_, index) => index + 2);
      for (const table of [csv(1), live]) {
        assert.deepEqual(
          await through([table, next], 'postgres', options),
          unchanged(csv(...numbers), lines),
        );
      }
    });
  }

  it('in a member too', async () => {
    const files = [jsonl({ n: 1 }), jsonl({ n: 2 }, { n: 'x' }, { n: 3 })];
    assert.deepEqual(
      await through(files, 'duckdb', { ...options, format: 'jsonl' }),
      unchanged(jsonl({ n: 2 }, { n: 3 }), [2]),
    );
  });

  it('and those that are too large for a column that cannot grow', async () => {
    assert.deepEqual(
      await through([csv(1), csv(1, 2.5)], 'sqlite', options),
      unchanged(csv(1), [3]),
    );
  });
});

it('a file with only a header changes nothing', async () => {
  for (const dialect of ['postgres', 'bigquery', 'clickhouse']) {
    for (const header of ['id,v\n', 'id\n', 'id,v,extra\n']) {
      const { sql, rows } = await through([csv('2024-12-25'), header], dialect, { header: true });
      assert.deepEqual([sql, rows], ['', header.replace(',extra', '')]);
    }
  }
});

it('a file fits the table of its own contract', async () => {
  const data = jsonl(['a', null], [], null);
  const schema = await infer(data);
  const existing = await toContract(schema);
  for (const dialect of ['bigquery', 'clickhouse', 'duckdb', 'postgres']) {
    const altered = await plan(schema, dialect, { existing });
    const created = await plan(schema, dialect);
    assert.deepEqual(
      [altered.sql, altered.columns[1].targetType],
      ['', created.columns[1].targetType],
    );
  }
  await assert.rejects(
    plan(await infer(jsonl([1.5, null])), 'bigquery', {
      existing: await toContract(await infer(jsonl([true, null]))),
    }),
    { code: 'incompatible_change' },
  );
});

describe('a stored plan holds no values', () => {
  const SECRETS = {
    mail: ['ann@example.com', 'b"ob@example.com'],
    card: ['4111111111111111', '-5500005555555559'],
    pay: ['81234.56', '0.0737'],
    born: ['1985-03-14', '1979-11-23'],
    at: ['07:41:19', '08:43:17'],
    zip: ['00420', '01871'],
    mixed: ['271828', 'Zanzibar'],
    unsure: ['03/04/1971', '05/06/1972'],
  };
  const records = [0, 1].map((row) =>
    Object.fromEntries(Object.entries(SECRETS).map(([name, cells]) => [name, cells[row]])),
  );
  const table = [Object.keys(SECRETS), ...records.map(Object.values)]
    .map((cells) => `${cells.join(';')}\n`)
    .join('');

  for (const [format, data] of [
    ['CSV', `Report for Dr Quill\n\n${table}`],
    ['JSONL', records.map((inner) => `${JSON.stringify({ id: 1, inner: [inner] })}\n`).join('')],
  ]) {
    it(`of ${format}, and still plans and merges alike`, async () => {
      const schema = await infer(data);
      const planned = await plan(schema, 'clickhouse');
      const altered = await plan(schema, 'clickhouse', { existing: planned });
      const text = JSON.stringify([planned, altered]);
      for (const secret of [...Object.values(SECRETS).flat(), 'example.com', 'Quill']) {
        assert.ok(!text.includes(secret), secret);
      }
      assert.equal(altered.sql, '');
      assert.equal((await plan(planned.schema, 'clickhouse')).sql, planned.sql);
      assert.equal(
        (await plan(await merge([planned.schema, schema]), 'clickhouse')).sql,
        planned.sql,
      );
    });
  }

  it('but says which reading it took from the earlier rows', async () => {
    const existing = await storedPlan(csv('25/12/2024'));
    const [warning] = (await storedPlan(csv('01/02/2025'), 'postgres', {}, { existing })).schema
      .warnings;
    assert.match(warning.message, /^Column "v" is read day first/);
    assert.equal(warning.cures.length, 2);
    assert.doesNotMatch(JSON.stringify(warning), /2025/);
  });

  it('and its rounded ranges need the same types', async () => {
    for (const value of [
      '127',
      '128',
      '-128',
      '-129',
      '-100',
      '999',
      '9223372036854775807',
      '-9223372036854775808',
    ]) {
      for (const dialect of ['mysql', 'oracle']) {
        const planned = await plan(await infer(csv(value), { sizing: 'tight' }), dialect);
        assert.equal((await plan(planned.schema, dialect)).sql, planned.sql, value);
        assert.equal((await plan(await merge([planned.schema]), dialect)).sql, planned.sql, value);
      }
    }
  });
});

it('a file that writes NULL among its numbers means the same among its bytes', async () => {
  const data = 'n\tb\n1\tabc\nNULL\tNULL\n';
  const schema = await infer(data, { columns: { b: { type: 'binary' } } });
  const text = await textOf(data, await plan(schema, 'postgres'));
  assert.equal(text, 'n,b\n1,"\\x616263"\n,\n');
});

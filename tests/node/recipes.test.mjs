// Each recipe's own program and sample files, on PGlite. tests/engines runs the Worker with D1.
import assert from 'node:assert/strict';
import { after, beforeEach, describe, test } from 'node:test';
import { PGlite } from '@electric-sql/pglite';
import { mergeOptions } from 'typepivot';
import { programOf, recipe } from '../docs/blocks.mjs';
import { workbookOf } from './workbooks.mjs';

const db = await PGlite.create();
after(() => db.close());
const query = async (sql, params) => (await db.query(sql, params)).rows;
const rowsOf = async (sql) => (await db.query(sql, [], { rowMode: 'array' })).rows;

const contacts = recipe('import-into-a-table');
const CONTACTS = 'SELECT tenant_id, email, name, joined_on::text, credit FROM contacts ORDER BY id';
const resetContacts = () => db.exec(`DROP TABLE IF EXISTS contacts; ${contacts.sql[0]}`);

describe('importing into a table', async () => {
  const { check, importContacts } = await programOf('import-into-a-table');
  const [file] = contacts.csv;
  beforeEach(resetContacts);

  test('asks two things, loads, and then updates from a workbook', async () => {
    const { mapping, warnings } = await check(file, query, {});
    const email = mapping.find(({ column }) => column === 'email');
    assert.deepEqual([email.from, email.suggestions[0]], [null, 'E-mail address']);
    const cure = warnings.flatMap(({ cures }) => cures ?? []).find((c) => c.label === 'Day first');
    const choices = mergeOptions({ mapping: { email: 'E-mail address' } }, cure.infer);
    assert.equal((await importContacts(file, query, choices, 7)).inserted, 2);

    const workbook = workbookOf({
      Sheet1: [
        ['Email', 'Name'],
        ['wei@example.com', 'W. Chen'],
      ],
    });
    assert.equal((await importContacts(workbook, query, {}, 7)).updated, 1);
    assert.deepEqual(await rowsOf(CONTACTS), [
      [7, 'ana@example.com', 'Ana Silva', '2026-02-01', '1200.50'],
      [7, 'wei@example.com', 'W. Chen', '2026-04-03', '80.00'],
    ]);
  });

  test('refuses a long name, or sets its row aside', async () => {
    const long = `email,name\na@example.com,Ana\nb@example.com,${'n'.repeat(41)}\n`;
    await assert.rejects(importContacts(long, query, {}, 7), { column: 'name', line: 3 });
    assert.deepEqual(await rowsOf(CONTACTS), []);
    const result = await importContacts(long, query, { conflictPolicy: 'quarantine' }, 7);
    assert.deepEqual([result.inserted, result.setAside.map(({ line }) => line)], [1, [3]]);
  });
});

describe('trusting a browser', async () => {
  const { handleUpload } = await programOf('trusting-a-browser');
  const file = 'email,tenant_id,credit,id\nana@example.com,8,999,5\n';
  beforeEach(resetContacts);

  async function upload(choices, length) {
    const form = new FormData();
    form.set('file', new Blob([file]));
    form.set('choices', typeof choices === 'string' ? choices : JSON.stringify(choices));
    const body = await new Response(form).blob();
    const headers = { 'content-length': length ?? body.size };
    const request = new Request('http://localhost/', { method: 'POST', headers, body });
    const response = await handleUpload(request, query, 7);
    // The upload form shows this.
    assert.equal(typeof (await response.json()).message, response.ok ? 'undefined' : 'string');
    return response.status;
  }

  test('no choice writes another tenant, column or table', async () => {
    for (const [choices, status] of [
      [{}, 200],
      [{ table: 'admins', into: { table: 'admins', columns: [] } }, 422],
      [{ conflictPolicy: 'variant_column' }, 200],
      [{ columns: { credit: { type: 'integer' } } }, 422],
      [{ mapping: { tenant_id: 'tenant_id' } }, 200],
      [{ mapping: { credit: 'credit' } }, 422],
      [{ constants: { tenant_id: 8 } }, 422],
      [{ contract: { columns: { credit: { type: 'integer' } } } }, 422],
    ]) {
      assert.equal(await upload(choices), status, JSON.stringify(choices));
      assert.deepEqual(await rowsOf(CONTACTS), [[7, 'ana@example.com', null, null, null]]);
    }
  });

  test('a broken or large request is turned away', async () => {
    assert.deepEqual([await upload('{'), await upload({}, 20_000_001)], [422, 413]);
  });
});

test("next week's file widens the table, and a bad one changes nothing", async () => {
  const { loadWeek } = await programOf('next-weeks-file');
  const { csv, sql } = recipe('next-weeks-file');
  const storedSql = async () => JSON.parse((await rowsOf('SELECT plan FROM plans'))[0][0]).sql;
  const first = await loadWeek(`Week 4\n\n${csv[0]}`, query);
  assert.match(first.warnings[0].message, /"Week 4"/);
  const { inserted, updated, warnings } = await loadWeek(csv[1], query);
  assert.deepEqual([inserted, updated, warnings[0].code], [1, 1, 'read_like_earlier_rows']);

  const american = 'order_id,day,total\n4,02/25/2026,1\n5,03/01/2026,2\n';
  const conflict = await loadWeek(american, query).catch((error) => error);
  assert.equal(conflict.code, 'spelling_conflict');
  const word = 'order_id,day,total\n4,25/02/2026,free\n';
  await assert.rejects(loadWeek(word, query), { code: 'incompatible_change' });
  const repeated = 'order_id,extra\n4,a\n4,b\n';
  await assert.rejects(loadWeek(repeated, query), { code: 'repeated_key' });
  assert.equal(await storedSql(), sql[0].trim());

  await loadWeek(american, query, conflict.cures[0].infer);
  assert.deepEqual(
    await rowsOf('SELECT to_json(sales)::text FROM sales WHERE order_id IN (2, 5)'),
    [
      ['{"order_id":2,"day":"2026-02-01","total":0.125,"coupon":"SPRING"}'],
      ['{"order_id":5,"day":"2026-03-01","total":2.000,"coupon":null}'],
    ],
  );
});

test('a table is carried from MySQL with its rows', async () => {
  const { carry } = await programOf('between-databases');
  const { sql } = recipe('between-databases');
  // As MySQL 9.6 writes them for the recipe's statement.
  const rows = String.raw`"2",\N,"paid",\N,\N
"3","NULL","paid","0.00",\N
"4","\"a,\
b\\","paid","0.00",\N
"5","","paid","0.00",\N
"6","\\N","new","1.00",\N
"7"," \\n	","new","1.00",\N
"4294967295","00420","new","19.90","2026-01-31 10:00:00.125"
`;
  const planned = await carry(sql[0], rows, query);
  assert.equal(planned.sql, sql[2].trim());
  assert.match(planned.warnings[0].message, /"id" loses its counter/);
  assert.deepEqual(await rowsOf('SELECT id::text, postcode, total, placed::text FROM orders'), [
    ['2', null, null, null],
    ['3', 'NULL', '0.00', null],
    ['4', '"a,\nb\\', '0.00', null],
    ['5', '', '0.00', null],
    ['6', '\\N', '1.00', null],
    ['7', ' \\n\t', '1.00', null],
    ['4294967295', '00420', '19.90', '2026-01-31 10:00:00.125'],
  ]);
});

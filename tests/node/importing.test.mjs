// A customer's file into a table that never changes: `into`, `mapping`, `aliases` and `constants`.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { describe, infer, merge, mergeOptions, plan } from 'typepivot';
import { textOf } from './convert-support.mjs';
import { table } from './planning.mjs';

const [CONTACTS] = await describe(
  `CREATE TYPE tier AS ENUM ('free', 'paid');
   CREATE TABLE contacts (
     id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
     tenant_id int NOT NULL,
     email text NOT NULL,
     first_name varchar(20),
     zip text,
     balance numeric(10,2),
     born_on date,
     tier tier,
     created_at timestamptz NOT NULL DEFAULT now(),
     UNIQUE (tenant_id, email)
   );`,
  { dialect: 'postgres' },
);
const TENANT = { constants: { tenant_id: 7 } };

const sources = ({ mapping }) =>
  Object.fromEntries(mapping.flatMap(({ column, from }) => (from ? [[column, from]] : [])));

async function imported(data, options, planOptions = TENANT) {
  const planned = await plan(
    await infer(data, { into: CONTACTS, ...options }),
    'postgres',
    planOptions,
  );
  assert.deepEqual(planned.statements, []);
  return textOf(data, JSON.parse(JSON.stringify(planned)));
}

/** The header that a table's one text column takes from a file. */
async function matchOf(column, headers) {
  const into = table({ type: 'string', ...(column.name ? column : { name: column }) });
  const data = `${headers.join(';')}\n${headers.map(() => 'x').join(';')}\n`;
  return (await infer(data, { into, header: true, delimiter: ';' })).mapping[0].from;
}

test('the table’s types read the cells, and its order is kept', async () => {
  assert.equal(
    await imported('Balance,ZIP,E-Mail,Shoe size\n"$1,200.00",00420,a@example.org,42\n'),
    'tenant_id,email,zip,balance\n7,a@example.org,00420,1200.00\n',
  );
});

test('a header matches but for case, spaces, accents and punctuation', async () => {
  for (const header of ['first_name', 'First Name', 'FIRSTNAME', ' fírst-näme* ', 'first.name']) {
    assert.equal((await matchOf('first_name', [header, 'other']))?.trim(), header.trim());
  }
  assert.equal(await matchOf('größe', ['GROSSE']), 'GROSSE');
  assert.equal(await matchOf({ name: 'zip', aliases: ['Post code'] }, ['POSTCODE']), 'POSTCODE');
});

test('anything else is not matched', async () => {
  for (const [column, ...headers] of [
    ['discount', 'Discount %'],
    ['orders', '# orders'],
    ['price', 'Price €'],
    ['q11', 'Q1.1'],
    ['email', 'emails'],
    ['email', 'E-mail', 'e_mail'],
    ['名', '姓'],
    ['_', '?'],
  ]) {
    assert.equal(await matchOf(column, headers), null, `${column}: ${headers}`);
  }
  assert.equal(await matchOf('email', ['E-mail', 'email']), 'email');
  const twins = table({ name: 'user_id', type: 'string' }, { name: 'userid', type: 'string' });
  assert.deepEqual(sources(await infer('User ID,x\na,b\n', { into: twins, header: true })), {});
});

const CUSTOMER =
  'E-mail address,Vorname,Postal code,DOB,Plan,Fax\na@example.org,Ann,01234,1990-02-20,paid,x\n';

test('suggestions go by name and by values, and are never used unasked', async () => {
  const schema = await infer(CUSTOMER, { into: CONTACTS });
  assert.deepEqual(sources(schema), {});
  const best = Object.fromEntries(
    schema.mapping.map((entry) => [entry.column, entry.suggestions[0]]),
  );
  assert.deepEqual(best, {
    ...{ tenant_id: undefined, email: 'E-mail address', first_name: 'Vorname', zip: 'Postal code' },
    ...{ balance: undefined, born_on: 'DOB', tier: 'Plan', created_at: undefined },
  });
  const notLoaded = schema.warnings.filter(({ code }) => code === 'column_not_loaded');
  assert.equal(notLoaded.length, 6);
});

test('plan refuses while a required column has no source, and the cure maps it', async () => {
  const error = await imported(CUSTOMER).catch((thrown) => thrown);
  assert.deepEqual([error.code, error.column], ['no_source', 'email']);
  assert.equal(
    await imported(CUSTOMER, mergeOptions({}, error.cures[0].infer)),
    'tenant_id,email\n7,a@example.org\n',
  );
  await assert.rejects(imported('email,zip\na,1\n', { header: true }, {}), {
    code: 'no_source',
    column: 'tenant_id',
  });
});

test('mapping wins over a name, and null leaves a column out', async () => {
  const data = 'email,work,zip\nhome@example.org,work@example.org,123\n';
  assert.equal(
    await imported(data, { mapping: { email: 'work', zip: null } }),
    'tenant_id,email\n7,work@example.org\n',
  );
  await assert.rejects(imported(data, { mapping: { email: 'wrok' } }), { code: 'unknown_column' });
});

test('a constant wins over the file, and nothing outside the table can be written', async () => {
  const data = 'tenant_id,email,id,is_admin\n1,a@example.org,5,true\n';
  assert.equal(await imported(data), 'tenant_id,email\n7,a@example.org\n');
  for (const mapping of [{ is_admin: 'is_admin' }, { id: 'id' }, { 'email) --': 'email' }]) {
    await assert.rejects(imported(data, { mapping }), { code: 'unknown_column' });
  }
  await assert.rejects(imported(data, {}, { constants: { tenant_id: 7, is_admin: true } }), {
    code: 'unknown_column',
  });
  const forged = { table: 'users', columns: { is_admin: { type: 'boolean' } } };
  const planned = await plan(await infer(data, { ...forged, into: CONTACTS }), 'postgres', TENANT);
  assert.equal(planned.table, 'contacts');
  assert.equal(await textOf(data, planned), 'tenant_id,email\n7,a@example.org\n');
});

test('a constant is checked against its column', async () => {
  const data = 'email,zip\na@example.org,1\n';
  const withConstants = (constants) =>
    imported(data, {}, { constants: { tenant_id: 7, ...constants } });
  assert.equal(
    await withConstants({ born_on: '2000-01-31', first_name: 'a,"b"', zip: null }),
    'tenant_id,email,first_name,zip,born_on\n7,a@example.org,"a,""b""",,2000-01-31\n',
  );
  for (const bad of [
    { tenant_id: 'x' },
    { tenant_id: null },
    { tier: 'vip' },
    { balance: 0.125 },
  ]) {
    await assert.rejects(withConstants(bad), { code: 'invalid_option' });
  }
});

test('a constant adds a column to a new table', async () => {
  const constants = { batch: 'b1', share: 0.25, seen: true, a: 9 };
  const planned = await plan(await infer('a,b\n1,2\n'), 'postgres', { constants });
  assert.match(
    planned.sql,
    /batch TEXT NOT NULL,\n {2}share NUMERIC\(18,2\) NOT NULL,\n {2}seen BOOLEAN/,
  );
  assert.equal(await textOf('a,b\n1,2\n', planned), 'b,batch,share,seen,a\n2,b1,0.25,true,9\n');
});

test('a value that the table does not take is a conflict with its line', async () => {
  for (const [header, good, bad] of [
    ['tier', 'free', 'vip'],
    ['balance', '1.25', '1.255'],
    ['first_name', 'Ann', 'x'.repeat(21)],
  ]) {
    const data = `email,${header}\na@example.org,${good}\nb@example.org,${bad}\n`;
    await assert.rejects(infer(data, { into: CONTACTS }), { code: 'type_conflict', line: 3 });
    const schema = await infer(data, { into: CONTACTS, conflictPolicy: 'quarantine' });
    const aside = [];
    await textOf(data, await plan(schema, 'postgres', TENANT), {
      onQuarantine: (row) => aside.push(row),
    });
    assert.deepEqual(aside[0].row, { email: 'b@example.org', [header]: bad });
  }
});

test('JSON records are mapped as CSV is', async () => {
  const data =
    '{"Mail":"a@example.org","ZIP":"00420","x":{"y":1}}\n{"ZIP":null,"Mail":"b@example.org"}\n';
  assert.equal(
    await imported(data, { mapping: { email: 'Mail' } }),
    'tenant_id,email,zip\n7,a@example.org,00420\n7,b@example.org,\n',
  );
});

test('a later file may spell and order its headers otherwise, and its new columns are reported', async () => {
  const schema = await infer('Email,Zip\na@example.org,1\n', { into: CONTACTS });
  let summary;
  const rows = await textOf(
    'ZIP,fax,e-mail\n2,9,b@example.org\n',
    await plan(schema, 'postgres', TENANT),
    {
      onSummary: (given) => {
        summary = given;
      },
    },
  );
  assert.equal(rows, 'tenant_id,email,zip\n7,b@example.org,2\n');
  assert.deepEqual(
    summary.warnings.map(({ code, column }) => [code, column]),
    [['column_not_loaded', 'fax']],
  );
});

test('parts of one import merge', async () => {
  const parts = ['Email,fax\na@example.org,1\n', 'E-mail,zip\nb@example.org,2\n'];
  const merged = await merge(
    await Promise.all(parts.map((part) => infer(part, { into: CONTACTS }))),
  );
  assert.deepEqual(sources(merged), { email: 'Email', zip: 'zip' });
  assert.deepEqual((await plan(merged, 'postgres', TENANT)).statements, []);
});

test('a stored plan holds no example of a column that is not loaded', async () => {
  const schema = await infer('email,secret\na@example.org,hunter2\n', {
    into: CONTACTS,
    header: true,
  });
  assert.deepEqual(schema.otherColumns, [{ name: 'secret', examples: ['hunter2'] }]);
  assert.doesNotMatch(JSON.stringify(await plan(schema, 'postgres', TENANT)), /hunter2/);
});

test('a table that was stripped of its key columns loses those keys, and takes the file', async () => {
  const [whole] = await describe(
    'CREATE TABLE t (id serial PRIMARY KEY, tenant int, email text UNIQUE, UNIQUE (tenant, id))',
    { dialect: 'postgres' },
  );
  const into = { ...whole, columns: whole.columns.filter(({ name }) => name !== 'id') };
  const planned = await plan(await infer('id,email\n7,a@example.com\n', { into }), 'postgres');
  assert.deepEqual(
    planned.columns.map(({ name }) => name),
    ['email'],
  );
  assert.deepEqual([planned.primaryKey ?? [], planned.uniqueKeys], [[], [['email']]]);
  await assert.rejects(plan(into, 'postgres'), { code: 'invalid_schema' });
});

test('no cure asks a fixed table to change', async () => {
  const [into] = await describe('CREATE TABLE t (n int NOT NULL, d date)', { dialect: 'postgres' });
  const labelsOf = ({ cures = [] }) => cures.map(({ label }) => label);
  for (const rows of ['x,2025-01-31\n', ',2025-01-31\n', '1,soon\n']) {
    const error = await infer(`n,d\n1,2025-01-31\n${rows}`, { into }).catch((failure) => failure);
    assert.deepEqual(labelsOf(error), ['Set those rows aside'], rows);
  }

  const unclear = 'n,d\n1,01/02/2025\n';
  const planned = await plan(await infer(unclear, { into }), 'postgres');
  const error = await textOf(unclear, planned).catch((failure) => failure);
  assert.deepEqual(labelsOf(error), ['Day first', 'Month first']);
});

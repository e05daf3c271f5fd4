// Comparing a file with a table that exists, and taking the results away.
import assert from 'node:assert/strict';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { describe, infer, plan, toContract } from 'typepivot';
import { parse } from 'yaml';
import { elementTest, folder, reviewTest, typesOf, visit } from './harness.mjs';

const SALES = 'id,cust,total\n1,Ann,19.90\n2,Bob,5.25\n';
const saved = (name, value) => ({ name, text: JSON.stringify(value) });
const salesPlan = async (dialect, options) =>
  saved('sales.plan.json', await plan(await infer(SALES, { table: 'sales' }), dialect, options));
const panel = (user) => user.element.getByRole('tabpanel').innerText();

const SAVES = {
  plan: async (user) => {
    await user.tab('SQL');
    return user.download('Save plan');
  },
  contract: async (user) => {
    await user.tab('Contract');
    return user.download('Download contract');
  },
};

reviewTest('the changes are those of the table', async (user) => {
  const earlier = await salesPlan('postgres', {
    targetTypes: { cust: { postgres: 'varchar(5)' } },
  });
  await user.open('short.csv', 'id,cust,total\n3,Cy,7\n');
  await user.compareWith(earlier);
  assert.match(await panel(user), /needs no change.*already fits/s);
  assert.doesNotMatch(await panel(user), /major|minor/);

  await user.open('long.csv', 'id,cust,coupon\n3,Christopher Robin,X\n');
  assert.equal((await user.compareWith(earlier)).plan.statements.length, 3);
  assert.match(
    await panel(user),
    /3 changes.*cust\s+It widens from VARCHAR\(5\) to TEXT.*coupon\s+It is added.*minor\s+total\s+The file lacks it/s,
  );
});

const CORRECTED = `due,qty,zip,done,note,kg\n${'01/02/2025,5,00420,1,-x-,4.5 kg\n'.repeat(3)}03/04/2025,many,10115,0,hi,2 kg\n05/06/2025,6,10115,0,hi,2 kg\n`;

for (const [kind, save] of Object.entries(SAVES)) {
  elementTest(
    `a saved ${kind} takes its own file as it was corrected, and can still grow`,
    async (user) => {
      await user.open('orders.csv', CORRECTED);
      await user.press('Day first');
      await user.choose('Type of qty', 'integer');
      await user.press('Set those rows aside');
      await user.choose('Type of zip', 'decimal');
      await user.choose('Type of done', 'boolean');
      await user.choose('Type of kg', 'decimal');
      await user.use('More options');
      await user.enter('NULL markers', '-x-');
      await user.tab('Rows');
      const rows = await user.download('Download rows');
      const earlier = await save(user);

      await user.open('orders.csv', CORRECTED);
      const again = await user.compareWith(earlier);
      assert.deepEqual([again.error, again.plan.sql], [null, '']);
      await user.tab('Rows');
      assert.deepEqual(await user.download('Download rows'), rows);

      await user.open('next.csv', CORRECTED.replace('4.5 kg', '4.125 kg'));
      assert.match(
        (await user.compareWith(earlier)).plan.sql,
        /^ALTER TABLE orders ALTER COLUMN kg TYPE/,
      );
      await user.open('other.csv', CORRECTED.replace(',1,', ',7,'));
      assert.equal((await user.compareWith(earlier)).error.code, 'incompatible_change');
      assert.match(await panel(user), /major\s+done/);
    },
  );

  reviewTest(`a contract that is saved beside a ${kind} describes the table`, async (user) => {
    await user.open('sales.csv', SALES);
    const earlier = await save(user);
    await user.open('week-2.csv', 'id,total,coupon\n3,7,X\n');
    await user.compareWith(earlier);
    const contract = await SAVES.contract(user);
    assert.deepEqual(
      [contract.name, parse(contract.text).schema[0].name],
      ['sales.odcs.yaml', 'sales'],
    );

    await user.open('week-3.csv', 'id,cust,total,coupon,shop\n4,Di,1.25,,Oslo\n');
    assert.equal(
      (await user.compareWith(contract)).plan.sql,
      'ALTER TABLE sales ADD COLUMN shop TEXT;',
    );
  });
}

reviewTest(
  "a dropped plan is compared with, sets the dialect, and keeps its columns' names",
  async (user) => {
    const { name, text } = await salesPlan('duckdb');
    await user.open('next.csv', 'id,cust,total,shop\n3,Cy,7.25,12\n');
    await user.choose('Type of shop', 'string');
    const { plan } = await user.settle(() => user.drop(name, text));
    assert.deepEqual(
      [plan.dialect, plan.sql],
      ['duckdb', 'ALTER TABLE sales ADD COLUMN shop VARCHAR;'],
    );

    await user.use('Edit cust');
    await user.sees('so its name stays');
    assert.equal(await user.field('Name').count(), 0);
    await user.use('Edit shop');
    assert.match((await user.enter('Name', 'store')).plan.sql, /ADD COLUMN store/);

    await user.choose('Dialect', 'mysql');
    assert.match(await user.alert(), /^The plan that you compare with is for duckdb/);
    assert.equal((await user.press('Switch to duckdb')).error, null);
  },
);

elementTest(
  'a dropped JSON file of rows is opened, and a damaged plan is refused',
  async (user) => {
    await user.open('sales.csv', SALES);
    const { name, text } = await salesPlan('postgres');
    for (const damaged of [text.slice(0, 99), text.replace('"stored"', '"lost"')]) {
      await user.tab('SQL');
      await user.drop(name, damaged);
      await user.element.getByRole('tab', { name: 'Changes', selected: true }).waitFor();
      assert.match(await user.alert(), /^This file cannot be compared/);
    }
    const rows = await user.settle(() =>
      user.drop('rows.json', '{"schema":"v1","columns":[{"a":1}]}'),
    );
    assert.equal(rows.schema.table, 'rows');
  },
);

elementTest('each way to describe a table can be `existing`', async (user) => {
  const [described] = await describe('create table t (id integer not null, cust varchar(2))', {
    dialect: 'postgres',
  });
  const listed = [
    { name: 'id', type: 'integer' },
    { name: 'cust', type: 'varchar(2)' },
  ];
  const forms = [
    [
      { column_name: 'id', data_type: 'integer' },
      { column_name: 'cust', data_type: 'character varying', character_maximum_length: 2 },
    ],
    { dialect: 'postgres', columns: listed },
    described,
    await toContract(described),
  ];
  for (const existing of forms) {
    await user.element.evaluate((element) => element.clear());
    await user.assign({ options: { existing, table: 't' } });
    const { error, plan } = await user.open('sales.csv', SALES);
    assert.deepEqual([error, plan.statements.length], [null, 2]);
    await user.tab('Changes');
    assert.match(await panel(user), /2 changes.*cust\s+It widens.*total\s+It is added/s);
  }
});

reviewTest(
  'rows are downloaded once, and the button keeps its place and the focus',
  async (user) => {
    await user.open('sales.csv', SALES);
    await user.tab('Rows');
    await user.code('First converted rows');
    const names = [];
    const note = (download) => names.push(download.suggestedFilename());
    user.page.on('download', note);
    const button = user.button('Download rows');
    await (user.usesKeys ? button.press('Enter') : button.dblclick({ delay: 60 }));
    await user.sees('Downloaded sales.load.csv.');
    assert.ok(await button.evaluate((one) => one.getRootNode().activeElement === one));

    const statement = await user.download('Download statement');
    user.page.off('download', note);
    assert.deepEqual(names, ['sales.load.csv', 'sales.load.sql']);
    assert.match(statement.text, /^COPY sales /);
    await user.use('Copy statement');
    await user.sees('Copied the statement.');
    assert.equal(await user.page.evaluate(() => navigator.clipboard.readText()), statement.text);
  },
);

elementTest('only a format that the target can load these rows from is offered', async (user) => {
  const formats = () => user.field('Format of the rows').locator('option').allInnerTexts();
  await user.open('sales.csv', SALES);
  await user.tab('Rows');
  await user.code('Load statement');
  assert.deepEqual(await formats(), []);
  await user.choose('Dialect', 'bigquery');
  assert.deepEqual(await formats(), ['CSV', 'JSON lines']);

  // BigQuery takes neither a struct nor the text \N from CSV.
  for (const content of ['{"user":{"id":1}}\n', '{"id":1,"note":"\\\\N"}\n']) {
    await user.open('users.jsonl', content);
    await user.tab('Rows');
    assert.equal((await user.download('Download rows')).name, 'users.load.jsonl');
    assert.deepEqual(await formats(), []);
  }
});

reviewTest(
  "a tab can be left before it is drawn, and a dialect's error spares the contract",
  async (user) => {
    await user.open('sales.csv', SALES);
    await user.element.evaluate(async (element) => {
      for (const tab of ['contract', 'rows', 'sql', 'rows', 'contract', 'changes']) {
        element.shadowRoot.getElementById(`tab-${tab}`).click();
        await element.updateComplete;
      }
    });
    await user.use('Edit id');
    assert.equal((await user.enter('Target type', 'nope')).error.code, 'unknown_target_type');
    assert.equal(parse((await SAVES.contract(user)).text).schema[0].properties.length, 3);
  },
);

elementTest("with no dialect, it is an existing plan's, or else PostgreSQL", async (user) => {
  await user.assign({ dialect: undefined });
  assert.equal((await user.open('sales.csv', SALES)).plan.dialect, 'postgres');
  const existing = JSON.parse((await salesPlan('sqlite')).text);
  const result = await user.settle(() => user.assign({ options: { existing } }));
  assert.deepEqual([result.plan.dialect, typesOf(result)[0]], ['sqlite', 'integer']);
});

test('a missing wasm is an error that says what to serve', async (t) => {
  mkdirSync(join(folder, 'no-wasm'));
  for (const name of ['index.js', 'worker.js']) {
    writeFileSync(join(folder, 'no-wasm', name), readFileSync(join(folder, 'element', name)));
  }
  const html = '<script type="module" src="index.js"></script><type-pivot></type-pivot>';
  writeFileSync(join(folder, 'no-wasm/page.html'), html);
  const user = await visit(t, { path: '/no-wasm/page.html', expectErrors: true });
  assert.equal((await user.open('data.csv', 'a\n1\n')).error.code, 'wasm_load_failed');
  assert.match(await user.alert(), /Serve typepivot\.wasm beside the element's script/);
  assert.doesNotMatch(await user.alert(), /loadWasm/);
});

elementTest('a saved plan finds its columns as it was told to', async (user) => {
  await user.open('pairs.csv', 'Ann,Oslo\nBo,Rome\n');
  const { plan } = await user.choose('Header', 'None');
  await user.open('pairs.csv', 'Cy,Bern\nDi,Riga\n');
  const next = await user.compareWith(saved('pairs.plan.json', plan));
  assert.deepEqual([next.plan.sql, next.schema.rows], ['', 2]);
});

elementTest('a contract of flattened objects takes the next file', async (user) => {
  await user.open('users.jsonl', '{"id":1,"home":{"geo":{"lat":1.5}}}\n');
  await user.use('More options');
  await user.settle(() => user.field('Give each member of an object a column').check());
  const contract = await SAVES.contract(user);
  await user.open('next.jsonl', '{"id":2,"home":{"geo":{"lat":2.5}}}\n');
  const { plan } = await user.compareWith(contract);
  assert.deepEqual([plan.sql, plan.columns[1].name], ['', 'home_geo_lat']);
});

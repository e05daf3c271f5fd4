import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { gzipSync } from 'node:zlib';
import { root } from '../../scripts/run.mjs';
import { recipe } from '../docs/blocks.mjs';
import { startD1Worker } from './adapters/d1.mjs';
import { isChosen } from './harness.mjs';

const path = 'examples/d1-import/worker.js';
const read = (file) => readFileSync(join(root, file), 'utf8');

const ifChosen = { skip: !isChosen('d1') && 'not chosen' };

async function serve(t, source) {
  const contents = source.replace("from 'typepivot'", "from '../../dist/workerd.js'");
  const worker = await startD1Worker([{ path, contents }]);
  t.after(() => worker.dispose());
  const post = (body) => {
    const headers = { 'content-length': Buffer.byteLength(body) };
    return worker.dispatchFetch('http://localhost/', { method: 'POST', headers, body });
  };
  return { post, database: await worker.getD1Database('DB') };
}

test('the example Worker takes a POST into D1', ifChosen, async (t) => {
  const { post, database } = await serve(t, read(path));
  const orders = read('examples/data/orders.csv');
  const { table, inserted } = await (await post(orders)).json();
  const rows = await database
    .prepare(`SELECT postcode, unit_price, ordered_on FROM ${table}`)
    .raw();
  assert.equal(inserted, orders.trim().split('\n').length - 1);
  assert.equal(rows.length, inserted);
  assert.deepEqual(rows[0], ['02134', 12.5, '2026-01-03']);

  const refused = await post('a,b\n1,2\n3,"4\n');
  const { error } = await refused.json();
  assert.deepEqual([refused.status, error.code, error.line], [422, 'unclosed_quote', 3]);
});

test("the recipe's Worker adds and updates products, or changes nothing", ifChosen, async (t) => {
  const { js, sql } = recipe('worker-with-d1');
  const { post, database } = await serve(t, js[0]);
  await database.prepare(sql[0]).run();

  const first = await post('Spring prices\n\nSKU;Name;Price;Stock\n00420;Bolt;1,50;7\n');
  assert.match((await first.json()).warnings[0].message, /"Spring prices"/);
  const second = await post(gzipSync('sku,name,price\n00420,Bolt M4,1.75\nA-2,Nut,0.25\n'));
  const { inserted, updated } = await second.json();
  assert.deepEqual([inserted, updated], [1, 1]);

  const refused = await post('sku,name,stock\nA-3,Washer,5\nA-4,Rivet,lots\n');
  const { error } = await refused.json();
  assert.deepEqual([refused.status, error.column, error.line], [422, 'stock', 3]);
  assert.deepEqual(await database.prepare('SELECT * FROM products ORDER BY sku').raw(), [
    ['00420', 'Bolt M4', 1.75, 7],
    ['A-2', 'Nut', 0.25, null],
  ]);
});

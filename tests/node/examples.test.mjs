// The examples that need only Node, and the README's code. tests/runtimes has the other examples.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { test } from 'node:test';
import { root } from '../../scripts/run.mjs';
import { blocksOf } from '../docs/blocks.mjs';

const ORDERS = 'examples/data/orders.csv';

const node = (...args) => spawnSync(process.execPath, args, { cwd: root, encoding: 'utf8' });

test('the Node script prints DDL', () => {
  const { stdout } = node('examples/node-script/plan.mjs', ORDERS, 'duckdb');
  assert.match(stdout, /CREATE TABLE orders \(.*postcode VARCHAR.*unit_price DECIMAL\(18, ?2\)/s);
});

test('the Node script explains bad input', () => {
  const { status, stdout, stderr } = node('examples/node-script/plan.mjs', ORDERS, 'nonesuch');
  assert.deepEqual({ status, stdout }, { status: 1, stdout: '' });
  assert.match(stderr, /"nonesuch".*postgres/s);
});

test('the import of contacts updates one and adds two', () => {
  const { stdout, stderr } = node('examples/contacts-import/import.mjs');
  assert.match(stdout, /^2 added, 1 updated/, stderr);
  assert.match(stdout, /'Ana Silva'.*'00420'.*'1200.00'.*'prefers calls'/);
});

test('the custom dialect writes its own types', () => {
  assert.match(
    node('examples/custom-dialect/plan.mjs').stdout,
    /order_id BIGINT.*postcode STRING/s,
  );
});

test("the README's program loads its file, and prints the SQL that is shown", () => {
  const codeIn = (language) => blocksOf('README.md').find((one) => one.language === language).code;
  const args = ['--input-type=module', '--eval', codeIn('js')];
  const cwd = join(root, 'examples', 'data');
  const { status, stdout, stderr } = spawnSync(process.execPath, args, { cwd, encoding: 'utf8' });
  assert.equal(status, 0, stderr);
  assert.equal(stdout, codeIn('sql'));
});

test("the programs in the first release's README still run", () => {
  const givenFile = `globalThis.file = new File(
    [(await import('node:fs')).readFileSync('${ORDERS}')], 'orders.csv');`;
  const [first, second] = blocksOf('tests/stored/0.1.0/programs.md').map(({ code }) =>
    node('--input-type=module', '--eval', givenFile + code),
  );
  assert.match(first.stdout, /^CREATE TABLE orders \(.*unit_price NUMERIC\(18,2\)/s, first.stderr);
  assert.match(second.stdout, /^COPY orders .*ADD COLUMN coupon TEXT/s, second.stderr);
});

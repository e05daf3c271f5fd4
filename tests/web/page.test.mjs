import assert from 'node:assert/strict';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { infer, toContract } from 'typepivot';
import { folder, typesOf, visit } from './harness.mjs';

test("the host page's dialect, options and theme apply, and can change", async (t) => {
  const user = await visit(t);
  const first = await user.settle(() =>
    user.element.evaluate((element) => {
      element.setAttribute('dialect', 'sqlite');
      element.options = { table: 'visits', dateOrder: 'dmy', names: 'snake_case' };
      element.style.setProperty('--typepivot-accent', 'rgb(1, 2, 3)');
      element.open('Visit Day,n\n01/02/2025,1\n');
    }),
  );
  assert.equal(first.plan.dialect, 'sqlite');
  assert.deepEqual(typesOf(first), ['date', 'integer']);
  assert.match(first.plan.sql, /visits \(\s+visit_day/);
  const download = user.button('Download SQL');
  const colour = await download.evaluate((button) => getComputedStyle(button).backgroundColor);
  assert.equal(colour, 'rgb(1, 2, 3)');

  const assign = (properties) =>
    user.settle(() =>
      user.element.evaluate((element, to) => void Object.assign(element, to), properties),
    );
  assert.match((await assign({ options: { dateOrdr: 'dmy' } })).error.hint, /dateOrder/);
  assert.match((await assign({ options: {}, dialect: 'nope' })).error.message, /nope/);
  assert.equal((await user.choose('Dialect', 'duckdb')).error, null);
  const definitions = [{ name: 'house', extends: 'postgres' }];
  assert.equal((await assign({ definitions, dialect: 'house' })).plan.dialect, 'house');
  assert.equal((await user.choose('Type of n', 'float')).plan.dialect, 'house');

  // A framework assigns equal options on every render, often in answer to the event.
  const restarts = await user.element.evaluate(async (element) => {
    element.options = { ...element.options };
    await element.updateComplete;
    return element.busy;
  });
  assert.equal(restarts, false);
});

test("a correction is laid over the host's contract, in each of its forms", async (t) => {
  const user = await visit(t);
  const declared = { columns: { a: { type: 'float' }, b: { type: 'decimal', scale: 1 } } };
  const schema = await infer(null, { contract: declared });
  for (const contract of [declared, schema, await toContract(schema)]) {
    await user.element.evaluate((element, options) => void Object.assign(element, { options }), {
      contract,
    });
    await user.open('data.csv', 'a,b,c\n1,2,3\n');
    await user.choose('Type of b', 'string');
    await user.button('Edit c').click();
    const result = await user.settle(() => user.field('Nullable').check());
    assert.deepEqual(typesOf(result), ['float', 'string', 'integer']);
    assert.equal(result.schema.columns[2].nullable, true);
    await user.press('Close the file');
  }
});

test("a binary column of the host's contract stays base64 when it is resized", async (t) => {
  const user = await visit(t);
  const declared = { columns: { v: { type: 'binary', contentEncoding: 'base64' } } };
  for (const contract of [declared, await toContract(await infer(null, { contract: declared }))]) {
    await user.element.evaluate((element, options) => void Object.assign(element, { options }), {
      contract,
    });
    await user.open('data.csv', 'v,n\nAP8=,1\n');
    await user.button('Edit v').click();
    const [column] = (await user.enter('Maximum length', '2')).schema.columns;
    assert.deepEqual([column.contentEncoding, column.maxLength], ['base64', 2]);
    await user.press('Close the file');
  }
});

test('a review survives a move to another place in the page', async (t) => {
  const user = await visit(t);
  await user.open('data.csv', 'a,b\n1,2\n');
  await user.choose('Type of a', 'string');
  const moved = await user.settle(() => user.element.evaluate((one) => document.body.append(one)));
  assert.deepEqual(typesOf(moved), ['string', 'integer']);
});

test('a missing worker is an error that says what to serve', async (t) => {
  mkdirSync(join(folder, 'alone'));
  writeFileSync(join(folder, 'alone/index.js'), readFileSync(join(folder, 'element/index.js')));
  const html = '<script type="module" src="index.js"></script><type-pivot></type-pivot>';
  writeFileSync(join(folder, 'alone/page.html'), html);
  const user = await visit(t, { path: '/alone/page.html', expectErrors: true });
  assert.equal((await user.open('data.csv', 'a\n1\n')).error.code, 'worker_failed');
  assert.match(await user.alert(), /worker\.js/);
});

test('a long scan gives a first answer, and can be cancelled and run again', async (t) => {
  const user = await visit(t);
  const open = (megabytes) =>
    user.element.evaluate((element, length) => {
      const megabyte = new Blob([
        '1234567,2025-01-31,some words about the row itself\n'.repeat(20_000),
      ]);
      element.open(new File(['id,day,note\n', ...Array(length).fill(megabyte)], 'long.csv'));
    }, megabytes);
  await open(20_000);
  assert.match(await user.code(), /id +bigint,/i);
  await user.element.getByText(/rows so far/).waitFor();
  assert.ok(await user.element.getByRole('progressbar').isVisible());

  const stopped = await user.press('Cancel');
  assert.deepEqual([stopped.schema.complete, stopped.schema.rows], [false, 10_000]);
  await user.button('Read every row').click();
  await user.button('Cancel').waitFor();

  const whole = await user.settle(() => open(3));
  assert.deepEqual([whole.schema.complete, whole.schema.rows], [true, 60_000]);
});

test('2,000 columns are paged and searched, and all reach the SQL', async (t) => {
  const user = await visit(t);
  const line = (cell) => `${Array.from({ length: 2000 }, (_, n) => cell(n)).join()}\n`;
  await user.open('wide.csv', line((n) => `c${n}`) + line((n) => n));
  assert.match(await user.alert(), /2000 columns, and postgres allows 1600/);
  await user.choose('Dialect', 'duckdb');
  const names = user.element.getByRole('rowheader');
  assert.equal(await names.count(), 50);
  await user.button('Next').click();
  assert.equal((await names.first().innerText()).trim(), 'c50');
  await user.field('Find a column').fill('c1999');
  await user.choose('Type of c1999', 'string');
  assert.match(await user.code(), /c1999 +varchar/i);
});

test('the keyboard reaches a cure, keeps its place, and moves between the tabs', async (t) => {
  const user = await visit(t);
  const { keyboard } = user.page;
  const focused = () =>
    user.element.evaluate((one) => one.shadowRoot.activeElement?.textContent.trim());
  await user.open('days.csv', 'n,day\n1,01/02/2025\n');
  await user.element.getByRole('heading').focus();
  for (let step = 0; step < 15 && (await focused()) !== 'Day first'; step++)
    await keyboard.press('Tab');
  assert.deepEqual(typesOf(await user.settle(() => keyboard.press('Enter'))), ['integer', 'date']);
  assert.equal(await focused(), 'days.csv');

  await user.element.getByRole('tab', { name: 'SQL' }).press('ArrowLeft');
  assert.equal(await user.element.getByRole('tab', { selected: true }).innerText(), 'Changes');
  assert.equal(await focused(), 'Changes');
});

for (const [colorScheme, width] of [
  ['light', 1360],
  ['dark', 360],
]) {
  test(`axe finds nothing and nothing overflows: ${colorScheme}, ${width} px`, async (t) => {
    const user = await visit(t, { colorScheme, width });
    const check = async () => {
      assert.deepEqual(await user.violations(), []);
      assert.equal(await user.page.evaluate(() => document.documentElement.scrollWidth), width);
    };
    await check();
    await user.sample('Shop orders');
    await user.button('More options').click();
    await user.button('Edit placed_at').click();
    await check();
    await user.choose('Type of quantity', 'integer');
    await user.tab('Changes');
    await check();
  });
}

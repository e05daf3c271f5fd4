// What the static page has around the element: its two modes, the translator and the catalogue.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { dialects, typeTable } from 'typepivot';
import { typesOf, visit } from './harness.mjs';

const USERS = {
  'by mouse on a desktop': { width: 1360, colorScheme: 'light' },
  'by keyboard on a phone': { width: 375, colorScheme: 'dark', usesKeys: true },
};

/** One of the page's own parts. */
class Part {
  constructor({ page }, selector, usesKeys) {
    Object.assign(this, { page, usesKeys, root: page.locator(selector) });
  }

  field(label) {
    return this.root.getByLabel(label, { exact: true });
  }

  press(name) {
    const button = this.root.getByRole('button', { name });
    return this.usesKeys ? button.press('Enter') : button.click();
  }

  async choose(label, option) {
    if (!this.usesKeys) return this.field(label).selectOption({ label: option });
    await this.field(label).pressSequentially(option);
    await this.page.keyboard.press('Tab');
  }

  /** The text of each cell, once the work is done. */
  async rows() {
    await this.root.scrollIntoViewIfNeeded();
    await this.root.locator('[aria-busy=true]').waitFor({ state: 'detached' });
    return this.root
      .locator('tbody tr')
      .evaluateAll((rows) =>
        rows.map((row) =>
          [...row.cells].map((cell) => cell.textContent.trim().replace(/\s+/g, ' ')),
        ),
      );
  }
}

async function assertSound(user) {
  assert.deepEqual(await user.violations(), []);
  const width = await user.page.evaluate(() => document.documentElement.scrollWidth);
  assert.equal(width, user.page.viewportSize().width);
}

for (const [how, { usesKeys, ...screen }] of Object.entries(USERS)) {
  test(`the page switches to import mode, and keeps it over a reload, ${how}`, async (t) => {
    const user = await visit(t, screen);
    const demo = new Part(user, '#try', usesKeys);
    await user.settle(() => demo.press('Shop orders'));
    if (usesKeys) await demo.root.getByRole('radio', { checked: true }).press('ArrowRight');
    else await demo.root.getByRole('radio', { name: /Import a file/ }).click();
    await user.element.getByText('Columns that can be imported').waitFor();
    assert.equal(await demo.root.getByRole('button', { name: 'Shop orders' }).count(), 0);

    await user.page.reload();
    await user.element.getByText('Columns that can be imported').waitFor();
    const { choices } = await user.settle(() => demo.press('Bad values'));
    assert.deepEqual(
      JSON.parse(await demo.root.locator('figure code').last().innerText()),
      choices,
    );
    await demo.press('Import 3 rows');
    await user.element
      .getByText(/the file stayed in your browser/)
      .first()
      .waitFor();
    await assertSound(user);
  });

  test(`a pasted table is shown in another dialect, ${how}`, async (t) => {
    const user = await visit(t, { ...screen, path: '/#translate' });
    const translator = new Part(user, '#translator', usesKeys);
    assert.deepEqual((await translator.rows())[0].slice(0, 3), [
      'id',
      'BIGINT UNSIGNED',
      'NUMERIC(20,0)',
    ]);

    await translator.choose('From', 'SQL Server');
    await translator
      .field('CREATE TABLE to translate')
      .fill(
        `CREATE TABLE a (x int); CREATE TABLE b ([<i>] uniqueidentifier, n int, f bit, g shape)`,
      );
    await translator.choose('Table', 'b');
    assert.match(await translator.root.getByRole('alert').innerText(), /"g" has the type "shape"/);
    await assertSound(user);
    await translator.press('Store it as text');
    const rows = await translator.rows();
    assert.deepEqual(
      rows.map((cells) => cells.slice(0, 4)),
      [
        ['<i>', 'uniqueidentifier', 'UUID', 'Affinity'],
        ['n', 'int', 'INTEGER', 'Physical'],
        ['f', 'bit', 'BOOLEAN', 'Pivot'],
        ['g', 'shape', 'TEXT', 'Override'],
      ],
    );
    assert.match(rows[0][4], /uniqueidentifier/i);
    assert.equal(
      await user.page.evaluate(() => document.activeElement.ariaLabel),
      'Translated table',
    );

    await translator.press('Copy SQL');
    await translator.root.getByRole('button', { name: 'Copied' }).waitFor();
    assert.match(await user.page.evaluate(() => navigator.clipboard.readText()), /"<i>" UUID/);
    assert.equal(new URL(user.page.url()).search, '?from=mssql');
    await assertSound(user);
  });

  test(`a search says what a type holds and becomes, and can be reloaded, ${how}`, async (t) => {
    const user = await visit(t, screen);
    const catalogue = new Part(user, '#catalogue', usesKeys);
    await catalogue.field('Search the types').pressSequentially('time');
    await catalogue.choose('Types of', 'PostgreSQL');
    await catalogue.choose('Logical type', 'date');
    await catalogue.choose('What they become in', 'SQL Server');
    const expected = [
      ['Time of day 6 fractional digits', 'TIME(6)'],
      ['Timestamp without time zone 6 fractional digits', 'DATETIME2(6)'],
      ['Timestamp with time zone 6 fractional digits', 'DATETIMEOFFSET(6)'],
    ];
    const shown = async () => (await catalogue.rows()).map((cells) => [cells[2], cells[4]]);
    assert.deepEqual(await shown(), expected);

    await user.page.reload();
    assert.equal(await catalogue.field('Search the types').inputValue(), 'time');
    assert.deepEqual(await shown(), expected);
    await catalogue.field('Logical type').selectOption({ label: 'All' });
    await catalogue.field('Search the types').fill('real');
    await catalogue.root.getByText('Some values may not fit').press('Enter');
    assert.match((await catalogue.rows())[0][4], /cannot store NaN/);
    await assertSound(user);
  });
}

test('each sample opens', async (t) => {
  const user = await visit(t);
  assert.ok(typesOf(await user.sample('Shop orders')).includes('uuid'));
  assert.equal((await user.sample('European export')).schema.file.delimiter, ';');
  assert.ok(typesOf(await user.sample('Nested events')).includes('object'));
  assert.equal((await user.sample('Broken rows')).error.code, 'ragged_row');
  await user.page.getByRole('radio', { name: /Import a file/ }).click();
  assert.equal((await user.sample('Tidy contacts')).plan.columns.length, 6);
  assert.equal((await user.sample('Other headers')).plan, null);
});

test('the translator gives the line of broken SQL, and is empty for none', async (t) => {
  const translator = new Part(await visit(t, { path: '/?from=sqlite&to=nope' }), '#translator');
  const sql = translator.field('CREATE TABLE to translate');
  assert.deepEqual([await sql.inputValue(), await translator.rows()], ['', []]);
  await sql.fill('\nCREATE TABLE t (a TEXT');
  assert.match(await translator.root.getByRole('alert').innerText(), /^Line 2/);
  assert.ok(await translator.root.getByRole('button', { name: 'Copy SQL' }).isDisabled());
  await sql.fill('CREATE TABLE t (a BLOB)');
  assert.equal((await translator.rows())[0][2], 'BYTEA');
});

test('the catalogue has every type of the registry, and what each becomes', async (t) => {
  const catalogue = new Part(await visit(t, { path: '/?of=nope#types' }), '#catalogue');
  const tables = await Promise.all((await dialects()).map((name) => typeTable(name)));
  await catalogue.press('Show all');
  const rows = await catalogue.rows();
  assert.equal(rows.length, tables.flat().length);
  assert.deepEqual(
    rows.filter((cells) => cells[4] === '' || cells[4].includes('No answer')),
    [],
  );
});

test('a search may be written as people paste and say it', async (t) => {
  const catalogue = new Part(await visit(t, { path: '/?becomes=mssql#types' }), '#catalogue');
  const search = async (text) => {
    await catalogue.field('Search the types').fill(text);
    return catalogue.rows();
  };
  const distinct = (rows, at) => [...new Set(rows.map((cells) => cells[at]))];

  for (const [text, dialect] of [
    ['sql server', 'SQL Server'],
    ['SQL-Server', 'SQL Server'],
    ['tsql', 'SQL Server'],
    ['postgresql', 'PostgreSQL'],
    ['postgr', 'PostgreSQL'],
    ['big query', 'BigQuery'],
  ]) {
    assert.deepEqual(distinct(await search(text), 1), [dialect], text);
  }
  for (const [text, type, becomes] of [
    ['mysql varchar(255)', 'VARCHAR', 'varchar(255) → NVARCHAR(510)'],
    ['Numeric (10, 2) postgres', 'NUMERIC', 'Numeric (10, 2) → DECIMAL(10,2)'],
    ['pg timestamp(3) with time zone', 'TIMESTAMPTZ', /→ DATETIMEOFFSET\(3\)$/],
    ['pg varchar(2', 'VARCHAR', /^NVARCHAR/],
    ['pg INT8', 'BIGINT', 'BIGINT'],
    ['pg int8[]', 'BIGINT', 'BIGINT'],
    ['pg uuid not null', 'UUID', 'UNIQUEIDENTIFIER'],
    ['clickhouse Nullable(Int16)', 'Int16', 'SMALLINT'],
    ['sql_variant', 'SQL_VARIANT', 'SQL_VARIANT'],
  ]) {
    const [first] = await search(text);
    assert.equal(first?.[0].split(' ')[0], type, text);
    assert[typeof becomes === 'string' ? 'equal' : 'match'](first[4], becomes, text);
  }

  const zoned = await search('timestamp with time zone');
  assert.ok(zoned.some(([type]) => type.startsWith('DATETIMEOFFSET')));
  assert.ok(zoned.every((cells) => cells[2].startsWith('Timestamp with time zone')));
  assert.deepEqual(await search('no such thing'), []);
  await catalogue.root.getByText('No type matches').waitFor();
});

// Builds examples/nextjs-import around the packed package, and drives it as a customer would.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { cpSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { after, before, test } from 'node:test';
import { launchChromium } from '../../scripts/browsers.mjs';
import { blocksOf } from '../docs/blocks.mjs';
import { stored, workbookOf } from '../node/workbooks.mjs';
import { printed, project, tarball } from './project.mjs';

// Apart from the shared project, so that it has only what the example itself installs.
const cwd = mkdtempSync(join(tmpdir(), 'typepivot-next-'));
const next = join(cwd, 'node_modules', '.bin', 'next');
const env = { NEXT_TELEMETRY_DISABLED: '1' };

/** More pages for the same build: the recipe's form and route, and the review screen in a form. */
function addPages() {
  const [form, handler] = blocksOf('docs/recipes/react-upload.md');
  const pages = {
    'recipe/form.jsx': form.code,
    'recipe/handler.js': handler.code,
    'recipe/upload/route.js': `
      import { describe } from 'typepivot';
      import { query } from '../../../lib/database.js';
      import { handleUpload } from '../handler.js';
      export async function POST(request) {
        await query('CREATE TABLE t (email text NOT NULL)', []);
        const [table] = await describe(query, { dialect: 'postgres', table: 't' });
        return handleUpload(request, table, query);
      }
      export const GET = async () => Response.json(await query('TABLE t', []));`,
    'recipe/page.jsx': `
      import { describe } from 'typepivot';
      import { Upload } from './form.jsx';
      export default async function Page() {
        const [table] = await describe('CREATE TABLE t (email text NOT NULL)', { dialect: 'postgres' });
        return <Upload table={table} url="/recipe/upload" />;
      }`,
    'review/page.jsx': `
      'use client';
      import { useRef, useState } from 'react';
      import 'typepivot/element';
      import { TypePivot } from 'typepivot/react';
      export default function Page() {
        const ref = useRef(null);
        const [sql, setSql] = useState('');
        const keep = ({ detail }) => setSql(detail.plan?.sql ?? 'waiting');
        return <>
          <TypePivot ref={ref} id="review" dialect="postgres" options={{ table: 'kept' }} onStart={keep} onChange={keep} />
          <button onClick={() => ref.current.open('id\\n1\\n')}>Open</button>
          <output>{sql}</output>
        </>;
      }`,
  };
  for (const [path, code] of Object.entries(pages)) {
    mkdirSync(join(cwd, 'app', path, '..'), { recursive: true });
    writeFileSync(join(cwd, 'app', path), code);
  }
}

let server;
let browser;
let origin;

before(async () => {
  cpSync(join(project, 'examples', 'nextjs-import'), cwd, { recursive: true });
  addPages();
  const quietly = ['--prefer-offline', '--ignore-scripts', '--no-audit', '--no-fund'];
  await printed('npm', ['install', '--prefix', cwd, ...quietly, tarball], { cwd });
  await printed(next, ['build'], { cwd, env });
  const settings = { cwd, env: { ...process.env, ...env }, stdio: ['ignore', 'pipe', 'inherit'] };
  server = spawn(next, ['start', '--hostname', '127.0.0.1', '--port', '0'], settings);
  for await (const line of createInterface(server.stdout)) {
    origin ??= /http:\/\/127\.0\.0\.1:\d+/.exec(line)?.[0];
    if (line.includes('Ready')) break;
  }
  assert.ok(origin, 'The server did not start.');
  browser = await launchChromium();
});

after(async () => {
  await browser?.close();
  server?.kill();
  rmSync(cwd, { recursive: true });
});

/** A page fails its test if it logs an error, which is also how React reports a bad hydration. */
async function visit(t, path, expected = /favicon/) {
  const page = await browser.newPage();
  const errors = [];
  page.setDefaultTimeout(60_000);
  page.on('pageerror', (error) => errors.push(error.message));
  page.on('console', (message) => {
    const text = `${message.text()} ${message.location().url}`;
    if (message.type() === 'error' && !expected.test(text)) errors.push(text);
  });
  t.after(async () => {
    await page.close();
    assert.deepEqual(errors, []);
  });
  await page.goto(origin + path);
  await page.getByText('Choose a file').waitFor();
  return page;
}

const give = (page, name, content) =>
  page
    .getByLabel('Choose a file')
    .setInputFiles({ name, mimeType: '', buffer: Buffer.from(content) });
const press = (page, name) => page.getByRole('button', { name }).click();
const contacts = async () => (await fetch(`${origin}/api/contacts`)).json();
const contact = (email, more) => ({
  ...{ tenant_id: 7, email, full_name: null, postcode: null, born: null, credit: null },
  ...{ is_admin: false, ...more },
});
const OTHER_TENANT = contact('ana@example.com', {
  tenant_id: 8,
  full_name: "Another tenant's Ana",
});

async function post(file, choices) {
  const body = new FormData();
  body.set('file', new Blob([file]));
  body.set('choices', typeof choices === 'string' ? choices : JSON.stringify(choices));
  const response = await fetch(`${origin}/api/contacts`, { method: 'POST', body });
  return { status: response.status, ...(await response.json()) };
}

test("a customer's workbook goes through import mode, and is upserted", async (t) => {
  const money = (amount) => stored(amount, '#,##0.00 "€"');
  const workbook = workbookOf({
    'Read me': [['Fill in the next sheet']],
    Kunden: [
      ['Kundenliste'],
      [],
      ['Mail', 'Name', 'PLZ', 'Date of birth', 'Credit', 'is_admin'],
      ['ana@example.com', 'Ana Silva', '00420', '01/02/1990', money(1200.5), true],
      ['bo@example.com', 'Bo Müller', '10115', '03/04/1985', money(30), true],
      [null, 'Nobody', '20095', '05/06/1979', money(1), true],
    ],
  });
  const page = await visit(t, '/');
  await give(page, 'kunden.xlsx', workbook);
  await press(page, 'Use the sheet “Kunden”');
  await press(page, 'Use 3 suggestions');
  await press(page, 'Continue');
  await page.getByRole('radio', { name: 'Day first' }).check();
  await press(page, 'Import 2 rows');
  await page.getByRole('heading', { name: '1 added, 1 updated' }).waitFor();
  assert.deepEqual(await contacts(), [
    contact('ana@example.com', {
      full_name: 'Ana Silva',
      postcode: '00420',
      born: '1990-02-01',
      credit: '1200.50',
    }),
    OTHER_TENANT,
    contact('bo@example.com', {
      full_name: 'Bo Müller',
      postcode: '10115',
      born: '1985-04-03',
      credit: '30.00',
    }),
  ]);
});

test('what only the database can find is shown to the customer, and nothing is loaded', async (t) => {
  const rows = await contacts();
  const page = await visit(t, '/', /favicon|422/);
  await give(
    page,
    'twice.csv',
    'email,postcode\nc@example.com,1\nd@example.com,2\nc@example.com,3\n',
  );
  await press(page, 'Import 3 rows');
  assert.match(await page.locator('type-pivot').getByRole('alert').innerText(), /2 and 4/);
  assert.deepEqual(await contacts(), rows);
});

const SQL = `x"'); DROP TABLE contacts; --`;
const HOSTILE_FILE = `email,is_admin,tenant_id,id,full_name\nana@example.com,true,8,99,"${SQL.replace('"', '""')}"\n`;

test('forged choices that name another column or table, or hold SQL, are refused', async () => {
  const rows = await contacts();
  const table = {
    formatVersion: 1,
    table: 'contacts',
    columns: [{ name: 'is_admin', type: 'boolean' }],
  };
  const forgeries = [
    { into: table },
    { table: 'users' },
    { contract: { columns: { is_admin: { type: 'boolean' } } } },
    { source: { columns: { is_admin: SQL } } },
    { columns: { is_admin: { type: 'boolean' } } },
    { columns: { full_name: { conflictPolicy: 'variant_column' } } },
    { constants: { tenant_id: 8, is_admin: true } },
    { targetNames: { full_name: 'is_admin' } },
    { targetTypes: { email: { postgres: SQL } } },
    { statements: [SQL] },
    { key: ['email'] },
    { mapping: { is_admin: 'is_admin' } },
    { mapping: { id: 'id' } },
    { mapping: { [SQL]: 'email' } },
    { mapping: { email: SQL } },
    { header: [SQL] },
    { encoding: SQL },
    { assumeOffset: SQL },
    '{"__proto__": {"table": "users"}}',
    '{"mapping": {"__proto__": "email"}}',
    'null',
    SQL,
  ];
  for (const choices of forgeries) {
    assert.equal((await post(HOSTILE_FILE, choices)).status, 422, JSON.stringify(choices));
  }
  assert.deepEqual(await contacts(), rows);
});

test("choices that pass can write only the customer's own columns and rows", async () => {
  const [ana, ...others] = await contacts();
  for (const choices of [
    {},
    { mapping: { tenant_id: 'tenant_id' } },
    { conflictPolicy: 'variant_column' },
    { columns: { is_admin: { nullValues: [SQL] }, [SQL]: { dateOrder: 'dmy' } } },
    { flatten: true, nullValues: [SQL.toLowerCase()], comment: '--' },
  ]) {
    const reply = await post(HOSTILE_FILE, choices);
    assert.deepEqual(reply, { status: 200, inserted: 0, updated: 1, skipped: 0 });
    assert.deepEqual(await contacts(), [{ ...ana, full_name: SQL }, ...others]);
  }
  assert.deepEqual(others[0], OTHER_TENANT);
});

test("the recipe's form imports a file", async (t) => {
  const page = await visit(t, '/recipe');
  await give(page, 'one.csv', 'Email,Note\nrecipe@example.com,kept\n,skipped\n');
  await press(page, 'Import 1 row');
  await page.getByRole('heading', { name: '1 row imported' }).waitFor();
  const rows = await (await fetch(`${origin}/recipe/upload`)).json();
  assert.deepEqual(rows, [{ email: 'recipe@example.com' }]);
});

test('plain Node imports both entries, and renders the component', async () => {
  const program = `
    import 'typepivot/element';
    import { createElement } from 'react';
    import { renderToString } from 'react-dom/server';
    import { TypePivot } from 'typepivot/react';
    console.log(renderToString(createElement(TypePivot, { options: {}, theme: 'dark' })));`;
  const html = await printed(process.execPath, ['--input-type=module', '--eval', program], { cwd });
  assert.equal(html, '<type-pivot theme="dark" hidden=""></type-pivot>\n');
});

test("props outlive hydration, and a render does not undo the user's dialect", async (t) => {
  const served = await (await fetch(`${origin}/review`)).text();
  assert.match(served, /<type-pivot [^>]*hidden/);
  const page = await visit(t, '/review');
  await press(page, /^Open$/);
  await page.locator('output', { hasText: /CREATE TABLE kept \(\s*id BIGINT/ }).waitFor();
  await page.getByLabel('Dialect', { exact: true }).selectOption({ label: 'oracle' });
  await page.locator('output', { hasText: /NUMBER/ }).waitFor();
  assert.equal(await page.locator('#review').evaluate(({ dialect }) => dialect), 'oracle');
});

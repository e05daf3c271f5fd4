import assert from 'node:assert/strict';
import { once } from 'node:events';
import { readFile, writeFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { extname, join } from 'node:path';
import { after, test } from 'node:test';
import { promisify } from 'node:util';
import puppeteer from 'puppeteer-core';
import * as vite from 'vite';
import webpack from 'webpack';
import { findBrowser, launchChromium } from '../../scripts/browsers.mjs';
import { run } from '../../scripts/run.mjs';
import { assertJobDone, assertOrdersTable, project } from './project.mjs';
import { assertSiteWorks } from './smoke.mjs';
import { puppeteerTab, webKitTab } from './tabs.mjs';

const STRICT_POLICY = "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'";
// The wasm has no type here, as on many static hosts.
const CONTENT_TYPES = { '.html': 'text/html', '.js': 'text/javascript', '.css': 'text/css' };
const URLS = {
  "'typepivot'": "'/node_modules/typepivot/dist/web.js'",
  "'typepivot/element'": "'/node_modules/typepivot/dist/element/index.js'",
};

const browsers = {
  Chromium: await launchChromium(),
  // Playwright drives only its own build of Firefox.
  Firefox: await puppeteer.launch({
    browser: 'firefox',
    executablePath: findBrowser('firefox'),
    extraPrefsFirefox: { 'network.dns.disabled': true },
  }),
};
after(() => Promise.all(Object.values(browsers).map((browser) => browser.close())));

/** Serves a folder as it is, but for bare imports: a worker has no import map to resolve them. */
async function serve(t, folder, policy = STRICT_POLICY) {
  const server = createServer(async ({ url }, response) => {
    const type = CONTENT_TYPES[extname(url)];
    const body = await readFile(join(folder, url), type && 'utf8').catch(() => undefined);
    response.writeHead(body ? 200 : 404, {
      'Content-Type': type ?? 'application/octet-stream',
      'Content-Security-Policy': policy,
    });
    response.end(type ? body?.replace(/'typepivot(\/element)?'/g, (name) => URLS[name]) : body);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  t.after(() => server.close().closeAllConnections());
  return `http://127.0.0.1:${server.address().port}/index.html`;
}

async function serveWithVite(t, root) {
  const settings = { host: '127.0.0.1', port: 0 };
  const server = await vite.createServer({ root, logLevel: 'error', server: settings });
  t.after(() => server.close());
  return (await server.listen()).resolvedUrls.local[0];
}

async function open(t, url, browser = browsers.Chromium) {
  const page = await browser.newPage();
  t.after(() => page.close());
  page.on('pageerror', (error) => t.diagnostic(error.message));
  await page.goto(url);
  return page;
}

async function textOn(page, selector) {
  const element = await page.waitForSelector(selector);
  return element.evaluate(({ textContent }) => textContent);
}

const reportsOn = (page) =>
  Promise.all(['#page', '#worker'].map(async (id) => JSON.parse(await textOn(page, id))));

async function assertAppWorks(page) {
  (await reportsOn(page)).forEach(assertJobDone);
  assert.match(await textOn(page, '#element'), /id BIGINT.*zip TEXT/s);
}

for (const [name, browser] of Object.entries(browsers)) {
  test(`${name} runs a page, a worker and the element, under a strict CSP`, async (t) => {
    t.diagnostic(await browser.version());
    await assertAppWorks(await open(t, await serve(t, project), browser));
  });

  test(`${name} is told what a CSP that blocks wasm lacks`, async (t) => {
    const page = await open(t, await serve(t, project, "default-src 'self'"), browser);
    for (const { code, hint } of await reportsOn(page)) {
      assert.equal(code, 'wasm_load_failed');
      assert.match(hint, /'wasm-unsafe-eval'/);
    }
  });
}

// tests/web has the element's full tests, in Chromium.
const site = join(project, 'site');
run(process.execPath, ['web/site.mjs', '--out', site]);

test('Firefox runs both modes of the element, and the rest of the page', async (t) => {
  const page = await open(t, await serve(t, site), browsers.Firefox);
  await assertSiteWorks(puppeteerTab(page), site);
});

test('WebKit runs both modes of the element, and the rest of the page', {
  skip: process.platform !== 'linux' && 'WebKitGTK runs on Linux',
}, async (t) => {
  await assertSiteWorks(await webKitTab(t, await serve(t, site)), site);
});

/** Each bundles the app with no configuration, and gives the address that serves it. */
const BUNDLERS = {
  'Vite dev': (t) => serveWithVite(t, project),
  async 'Vite build'(t) {
    await vite.build({ root: project, logLevel: 'error', build: { outDir: 'vite-bundle' } });
    return serve(t, join(project, 'vite-bundle'));
  },
  async webpack(t) {
    const path = join(project, 'webpack-bundle');
    const config = { mode: 'production', context: project, entry: './page.js', output: { path } };
    const stats = await promisify(webpack)(config);
    assert.ok(!stats.hasErrors(), stats.toString());
    const page = '<!doctype html><meta charset=utf-8><script defer src=main.js></script>';
    await writeFile(join(path, 'index.html'), page);
    return serve(t, path);
  },
};

for (const [name, start] of Object.entries(BUNDLERS)) {
  test(`${name} runs a page, a worker and the element`, async (t) => {
    await assertAppWorks(await open(t, await start(t)));
  });
}

test('the upload example shows DDL for a file, and the cure for a broken one', async (t) => {
  const page = await open(t, await serveWithVite(t, join(project, 'examples', 'browser-upload')));
  async function preview(file) {
    await page.getByLabel('CSV or JSONL file').setInputFiles(file);
    await page.getByLabel('Database').selectOption('postgres');
    await page.getByRole('button', { name: 'Preview' }).click();
    return page.textContent('pre:not(:empty)');
  }
  assertOrdersTable(await preview(join(project, 'examples', 'data', 'orders.csv')));
  assert.equal(await page.$eval('progress', ({ position }) => position), 1);
  const buffer = Buffer.from('a,b\n1,2\n3,"4\n');
  assert.match(await preview({ name: 'bad.csv', mimeType: 'text/csv', buffer }), /quote/i);
});

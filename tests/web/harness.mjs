// A browser and a local server for the tests. Each page fails its test if it logs an error,
// which is also how Chromium reports a breach of the content security policy.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { extname, join } from 'node:path';
import { after, before, test } from 'node:test';
import axe from 'axe-core';
import { launchChromium } from '../../scripts/browsers.mjs';
import { run } from '../../scripts/run.mjs';

const PATIENCE_MS = 30_000;
const POLICY = "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'";
const MEDIA_TYPES = {
  '.html': 'text/html',
  '.js': 'text/javascript',
  '.css': 'text/css',
  '.svg': 'image/svg+xml',
};

const BARE_PAGE = `<!doctype html><html lang="en"><meta charset="utf-8"><title>Review</title>
<meta name="viewport" content="width=device-width"><meta name="color-scheme" content="light dark">
<link rel="icon" href="icon.svg"><script type="module" src="element/index.js"></script>
<main><h1>Review</h1><type-pivot dialect="postgres"></type-pivot></main>`;

/** Holds the built page. Tests may add files. */
export const folder = mkdtempSync(join(tmpdir(), 'typepivot-web-'));
/** Every request that the server has seen. */
export const requests = [];

const server = createServer(async (request, response) => {
  requests.push(`${request.method} ${request.url}`);
  const { pathname } = new URL(request.url, 'http://localhost');
  const path = join(folder, pathname === '/' ? 'index.html' : pathname);
  const body = await readFile(path).catch(() => undefined);
  response.writeHead(body ? 200 : 404, {
    'content-type': MEDIA_TYPES[extname(path)] ?? 'application/octet-stream',
    'content-security-policy': POLICY,
  });
  response.end(body);
});
const errors = [];
let browser;
let page;

before(async () => {
  run(process.execPath, ['web/site.mjs', '--out', folder]);
  writeFileSync(join(folder, 'bare.html'), BARE_PAGE);
  await once(server.listen(0, '127.0.0.1'), 'listening');
  browser = await launchChromium();
  page = await browser.newPage({ permissions: ['clipboard-read', 'clipboard-write'] });
  page.setDefaultTimeout(PATIENCE_MS);
  page.on('pageerror', (error) => errors.push(error.message));
  page.on('console', (message) => message.type() === 'error' && errors.push(message.text()));
});

after(async () => {
  await browser?.close();
  server.close();
  rmSync(folder, { recursive: true });
});

/** Loads a page afresh. The tests share one tab, because a new one is slow to start. */
export async function visit(t, options = {}) {
  const { path = '/', width = 1360, colorScheme = 'light', expectErrors = false } = options;
  await page.setViewportSize({ width, height: 900 });
  await page.emulateMedia({ colorScheme });
  errors.length = 0;
  if (!expectErrors) t.after(() => assert.deepEqual(errors, []));
  await page.goto(`http://127.0.0.1:${server.address().port}${path}`);
  await page.getByText('Choose a file').waitFor();
  return new Reviewer(page);
}

const USERS = {
  'by mouse on a desktop': { width: 1360, height: 900, colorScheme: 'light' },
  'by keyboard on a phone': { width: 375, height: 667, colorScheme: 'dark', usesKeys: true },
};

/** An empty element on a page of its own. The page is kept, because its worker is slow to start. */
async function bareElement(t, { width, height, colorScheme, usesKeys }) {
  await page.setViewportSize({ width, height });
  await page.emulateMedia({ colorScheme });
  errors.length = 0;
  t.after(() => assert.deepEqual(errors, []));
  const url = `http://127.0.0.1:${server.address().port}/bare.html`;
  if (page.url() !== url) await page.goto(url);
  const user = new Reviewer(page, usesKeys);
  await user.element.evaluate((element) => element.clear());
  const unset = { options: undefined, strings: undefined, locale: undefined };
  await user.assign({ ...unset, dialect: 'postgres' });
  return user;
}

/** A test for each kind of user. What it leaves on the screen must fit the width, and pass axe. */
export function reviewTest(name, body) {
  for (const [how, traits] of Object.entries(USERS)) {
    test(`${name}, ${how}`, async (t) => {
      const user = await bareElement(t, traits);
      await body(user);
      await user.assertSound();
    });
  }
}

/** The same, once, for what does not depend on the user. */
export function elementTest(name, body) {
  test(name, async (t) => body(await bareElement(t, Object.values(USERS)[0])));
}

/** What a person does on the review screen. */
class Reviewer {
  constructor(page, usesKeys = false) {
    this.page = page;
    this.usesKeys = usesKeys;
    this.element = page.locator('type-pivot');
  }

  /** Runs an action, and returns what the `change` event that follows it carries. */
  async settle(action) {
    await this.element.evaluate((element) => {
      window.settled = undefined;
      const keep = ({ detail }) => Object.assign(window, { settled: JSON.stringify(detail) });
      element.addEventListener('change', keep, { once: true });
    });
    await action();
    const settled = await this.page.waitForFunction(() => window.settled);
    return JSON.parse(await settled.jsonValue());
  }

  pick(name, content, label = /Choose a file|Open another/) {
    const file = { name, mimeType: 'text/plain', buffer: Buffer.from(content) };
    return this.field(label).setInputFiles(file);
  }

  open(...args) {
    return this.settle(() => this.pick(...args));
  }

  sample(name) {
    return this.settle(() => this.page.getByRole('button', { name }).click());
  }

  field(label) {
    return this.element.getByLabel(label, { exact: true });
  }

  button(name) {
    return this.element.getByRole('button', { name, exact: true });
  }

  assign(properties) {
    return this.element.evaluate((element, to) => void Object.assign(element, to), properties);
  }

  /** Uses a button, given by its name or as a locator, that leads to no `change`. */
  use(control) {
    const locator = typeof control === 'string' ? this.button(control).first() : control;
    return this.usesKeys ? locator.press('Enter') : locator.click();
  }

  press(name) {
    return this.settle(() => this.use(name));
  }

  choose(label, option) {
    const select = this.field(label);
    return this.settle(async () => {
      if (!this.usesKeys) return select.selectOption({ label: option });
      const steps = await select.evaluate(
        ({ options, selectedIndex }, text) =>
          [...options].findIndex(({ label }) => label === text) - selectedIndex,
        option,
      );
      await select.focus();
      const key = steps > 0 ? 'ArrowDown' : 'ArrowUp';
      await Promise.all(
        Array.from({ length: Math.abs(steps) }, () => this.page.keyboard.press(key)),
      );
      await this.page.keyboard.press('Tab');
    });
  }

  /** Drops a file on the element. */
  async drop(name, content) {
    const dataTransfer = await this.page.evaluateHandle(
      ([name, content]) => {
        const transfer = new DataTransfer();
        transfer.items.add(new File([content], name));
        return transfer;
      },
      [name, content],
    );
    await this.element.getByRole('heading').dispatchEvent('drop', { dataTransfer });
  }

  /** Loads a downloaded plan, contract or schema to compare with. */
  async compareWith({ name, text }) {
    await this.tab('Changes');
    return this.open(name, text, 'Load a plan, contract or schema');
  }

  /** Waits until the element shows this text. */
  sees(text) {
    return this.element.getByText(text).first().waitFor();
  }

  enter(label, text) {
    return this.settle(async () => {
      await this.field(label).fill(text);
      await this.field(label).press('Enter');
    });
  }

  tab(name) {
    return this.use(this.element.getByRole('tab', { name }));
  }

  code(name = 'SQL') {
    return this.element.getByRole('region', { name }).textContent();
  }

  alert() {
    return this.element.getByRole('alert').innerText();
  }

  async download(name) {
    const started = this.page.waitForEvent('download');
    await this.button(name).and(this.element.locator('[aria-disabled=false]')).waitFor();
    await this.use(name);
    const download = await started;
    return {
      name: download.suggestedFilename(),
      text: readFileSync(await download.path(), 'utf8'),
    };
  }

  /** What axe finds on the page, at any severity. */
  async violations() {
    if (!(await this.page.evaluate(() => 'axe' in window))) await this.page.evaluate(axe.source);
    const { violations } = await this.page.evaluate(() =>
      window.axe.run({ resultTypes: ['violations'] }),
    );
    return violations.flatMap(({ id, nodes }) => nodes.map(({ target }) => `${id}: ${target}`));
  }

  async assertSound() {
    assert.deepEqual(await this.violations(), []);
    const width = await this.page.evaluate(() => document.documentElement.scrollWidth);
    assert.ok(width <= this.page.viewportSize().width, `the page is ${width} px wide`);
  }
}

export const typesOf = ({ schema }) => schema.columns.map(({ type }) => type);

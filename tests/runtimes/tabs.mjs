// One small interface to a page in Firefox and in WebKit. A `find` is a function that runs in the
// page with one argument, and gives an element.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:net';
import { setTimeout } from 'node:timers/promises';
import { findBrowser } from '../../scripts/browsers.mjs';

const PATIENCE_MS = 60_000;

/** Tries until the result is truthy, and fails with the last error. */
export async function eventually(what, attempt) {
  let cause;
  for (const end = Date.now() + PATIENCE_MS; Date.now() < end; await setTimeout(50)) {
    const result = await attempt().catch((error) => {
      cause = error;
    });
    if (result) return result;
  }
  throw new Error(`Gave up waiting for ${what}.`, { cause });
}

export const puppeteerTab = (page) => ({
  evaluate: (script, argument) => page.evaluate(script, argument),
  async click(find, argument) {
    const element = await page.evaluateHandle(find, argument);
    // Puppeteer would click a pinned bar that lies over it.
    await element.evaluate((one) => one.scrollIntoView({ block: 'center' }));
    await element.click();
  },
  upload: async (find, path) => (await page.evaluateHandle(find)).uploadFile(path),
});

async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address();
  await once(server.close(), 'close');
  return port;
}

/** Starts WebKitGTK on a display of its own, and drives it by the WebDriver protocol. */
export async function webKitTab(t, url) {
  const [driverPath, displayPath] = [findBrowser('webkit'), findBrowser('xvfb')];
  const display = spawn(displayPath, ['-displayfd', '1', '-nolisten', 'tcp'], {
    stdio: ['ignore', 'pipe', 'ignore'],
  });
  const [number] = await once(display.stdout, 'data');
  const port = await freePort();
  const driver = spawn(driverPath, [`--port=${port}`, '--host=127.0.0.1'], {
    env: { ...process.env, DISPLAY: `:${Number(number)}`, WEBKIT_DISABLE_COMPOSITING_MODE: '1' },
    stdio: 'ignore',
  });

  let address = `http://127.0.0.1:${port}`;
  async function send(method, path, body) {
    const response = await fetch(address + path, { method, body: JSON.stringify(body) });
    const { value } = await response.json();
    if (!response.ok) throw new Error(`${value.error}: ${value.message}`);
    return value;
  }
  t.after(async () => {
    await send('DELETE', '').catch(() => {});
    driver.kill();
    display.kill();
  });

  await eventually('the driver', () => send('GET', '/status'));
  const { sessionId, capabilities } = await send('POST', '/session', { capabilities: {} });
  t.diagnostic(`WebKitGTK ${capabilities.browserVersion}`);
  address += `/session/${sessionId}`;
  await send('POST', '/url', { url });

  const evaluate = (script, argument = null) =>
    send('POST', '/execute/sync', { script: `return (${script})(arguments[0])`, args: [argument] });
  const pathOf = async (...finding) => `/element/${Object.values(await evaluate(...finding))[0]}`;
  return {
    evaluate,
    click: async (find, argument) => send('POST', `${await pathOf(find, argument)}/click`, {}),
    upload: async (find, text) => send('POST', `${await pathOf(find)}/value`, { text }),
  };
}

// Finds the browsers that the tests drive. CHROMIUM, FIREFOX, WEBKIT and XVFB name a program to use.
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { outputOf, run } from './run.mjs';

const BROWSERS = {
  chromium: {
    debianPackage: 'chromium',
    programs: ['chromium', 'chromium-browser', 'google-chrome'],
    macPath: '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome',
  },
  firefox: {
    debianPackage: 'firefox-esr',
    programs: ['firefox', 'firefox-esr'],
    macPath: '/Applications/Firefox.app/Contents/MacOS/firefox',
  },
  // WebKitGTK has no headless mode, so it needs a display. Neither runs on macOS.
  webkit: { debianPackage: 'webkit2gtk-driver', programs: ['WebKitWebDriver'], macPath: '' },
  xvfb: { debianPackage: 'xvfb', programs: ['Xvfb'], macPath: '' },
};

/**
 * The path of a browser. Root on Debian, as in CI, gets a missing one installed.
 * @param {keyof typeof BROWSERS} name
 * @returns {string}
 */
export function findBrowser(name) {
  const { debianPackage, programs, macPath } = BROWSERS[name];
  const setting = name.toUpperCase();
  const folders = process.env.PATH?.split(delimiter) ?? [];
  const paths = programs.flatMap((program) => folders.map((folder) => join(folder, program)));
  const find = () => process.env[setting] ?? [...paths, macPath].find((path) => existsSync(path));

  if (!find() && process.getuid?.() === 0 && outputOf('apt-get', ['--version'])) {
    const apt = ['-qq', '-o', 'DPkg::Lock::Timeout=300'];
    const env = { ...process.env, DEBIAN_FRONTEND: 'noninteractive' };
    run('apt-get', [...apt, 'update'], env);
    run('apt-get', [...apt, 'install', '-y', '--no-install-recommends', debianPackage], env);
  }
  const path = find();
  if (!path) throw new Error(`This needs ${name}. Install it, or set ${setting} to its path.`);
  return path;
}

/**
 * Starts headless Chromium. It resolves no name but localhost, so a test cannot reach out.
 * @param {string[]} [args] more command-line switches
 * @returns {Promise<import('playwright-core').Browser>}
 */
export async function launchChromium(args = []) {
  const { chromium } = await import('playwright-core');
  const localOnly = '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE localhost, EXCLUDE 127.0.0.1';
  return chromium.launch({
    executablePath: findBrowser('chromium'),
    args: ['--disable-gpu', '--disable-quic', localOnly, ...args],
  });
}

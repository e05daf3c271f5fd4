// Writes the dialects' TypeScript types, and then docs/api/ from all the public declarations.
// It needs no build. With --check it writes nothing, and fails if a file is out of date.
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { textOf, writeGenerated } from '../generated.mjs';
import { installPackages } from '../packages.mjs';
import { root, run } from '../run.mjs';
import { dialectTypes } from './dialect-types.mjs';

const { values: flags } = parseArgs({ options: { check: { type: 'boolean' } } });
const options = { check: flags.check, command: 'npm run docs:api' };
const here = join(root, 'scripts', 'reference');
const drafts = join(root, 'build', 'reference');

/**
 * Lists the exports at the top of their page, because TypeDoc gives it no contents.
 * @param {string} page
 */
function withContents(page) {
  const contents = page.split(/^## /m).flatMap((section) => {
    const headings = [...section.matchAll(/<a id="(.*)"><\/a>\n\n### (.*)/g)];
    const links = headings.map(([, anchor, name]) => `[${name}](#${anchor})`).sort();
    return links.length > 0 ? [`**${section.split('\n')[0]}:** ${links.join(', ')}\n\n`] : [];
  });
  return page.replace(/^(?=## )/m, () => contents.join(''));
}

installPackages();
installPackages(here);
writeGenerated(dialectTypes(), options);

run(join(here, 'node_modules', '.bin', 'typedoc'), ['--options', here, '--out', drafts]);
const notice = '<!-- Written by `npm run docs:api` from the TypeScript declarations. -->\n\n';
for (const page of readdirSync(drafts)) {
  const text = notice + withContents(textOf(join(drafts, page)));
  writeGenerated({ [`docs/api/${page}`]: text }, options);
}

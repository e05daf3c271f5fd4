// Builds the static page into build/site/. `--serve` then serves it on this machine only.
import { cpSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { build, context } from 'esbuild';
import { describe, typeTable } from 'typepivot';
import { definitions } from '../scripts/definitions.mjs';
import { root } from '../scripts/run.mjs';
import { isAboutValues, limitsOf } from '../scripts/type-words.mjs';

const { values: flags } = parseArgs({
  options: {
    serve: { type: 'boolean' },
    port: { type: 'string' },
    out: { type: 'string', default: join(root, 'build', 'site') },
  },
});
const source = join(root, 'web', 'site');
const folder = flags.out;

for (const part of ['element', 'samples']) {
  rmSync(join(folder, part), { recursive: true, force: true });
}
cpSync(join(source, 'public'), folder, { recursive: true });
cpSync(join(root, 'dist', 'element'), join(folder, 'element'), { recursive: true });
await build({
  entryPoints: [join(source, 'main.ts'), join(source, 'style.css')],
  outdir: folder,
  bundle: true,
  minify: true,
  format: 'esm',
  target: 'es2022',
  alias: { typepivot: join(root, 'dist', 'web.js') },
});

/** @param {string} name */
const sample = (name) => readFileSync(join(source, 'public', 'samples', name), 'utf8');

/** @type {(dialect: string) => Promise<import('./site/data.js').Entry[]>} */
const entriesOf = async (dialect) =>
  (await typeTable(dialect)).map(({ type, aliases, sql, logicalType, meaning, holds }) => ({
    dialect,
    type,
    aliases,
    takesArguments: sql.includes('{'),
    logicalType,
    portableType: holds.type,
    meaning,
    limits: limitsOf({ ...holds, traits: holds.traits?.filter(isAboutValues) }),
  }));

const dialects = definitions
  .map(({ name, title = name, aliases = [] }) => ({ name, title, aliases }))
  .sort((one, other) => one.title.localeCompare(other.title, 'en'));
const [contacts] = await describe(sample('contacts.sql'), { dialect: 'postgres' });
/** @type {import('./site/data.js').SiteData} */
const data = {
  dialects,
  entries: (await Promise.all(dialects.map(({ name }) => entriesOf(name)))).flat(),
  importTable: { sql: sample('contacts.sql'), schema: contacts },
  sampleSql: sample('shop.sql'),
};
writeFileSync(join(folder, 'data.json'), JSON.stringify(data));

if (flags.serve) {
  const host = '127.0.0.1';
  const server = await context({});
  const wanted = flags.port === undefined ? undefined : Number(flags.port);
  const { port } = await server.serve({ servedir: folder, host, port: wanted });
  console.log(`Serving http://${host}:${port}/ (Ctrl+C stops it)`);
} else {
  console.log(`Built ${folder}`);
}

// The manual as a whole: its code passes tsc, and its links lead somewhere.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { test } from 'node:test';
import { definitions } from '../../scripts/definitions.mjs';
import { npmProgram, root } from '../../scripts/run.mjs';
import { blocksOf, pages, textOfPage } from '../docs/blocks.mjs';

const compilerOptions = {
  strict: true,
  // The examples are JavaScript, whose parameters have no types.
  noImplicitAny: false,
  checkJs: true,
  noEmit: true,
  skipLibCheck: true,
  moduleDetection: 'force',
  module: 'preserve',
  target: 'es2022',
  jsx: 'react-jsx',
  types: ['node'],
};

/** What tsc prints for these files, against the built package's declarations. */
function complaintsOf(name, files) {
  const folder = join(root, 'build', 'docs', name);
  rmSync(folder, { recursive: true, force: true });
  const include = ['**/*', join(root, 'tests/docs/given.d.ts')];
  const settings = ['tsconfig.json', JSON.stringify({ compilerOptions, include })];
  for (const [path, text] of [...files, settings]) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), text);
  }
  const { status, stdout } = spawnSync(npmProgram('tsc'), [], { cwd: folder, encoding: 'utf8' });
  return { status, stdout };
}

const typed = { skip: !existsSync(join(root, 'dist/index.d.ts')) && 'a quick build has no types' };
const CLEAN = { status: 0, stdout: '' };

test('every documented call passes tsc', typed, () => {
  const files = pages.flatMap((page) =>
    blocksOf(page)
      .filter(({ language }) => /^[jt]sx?$/.test(language))
      // The blank lines make tsc's line numbers those of the page.
      .map(({ language, code, line }) => [`${page}.${line}.${language}`, '\n'.repeat(line) + code]),
  );
  assert.ok(files.length > 30);
  assert.deepEqual(complaintsOf('calls', files), CLEAN);
});

test('codes, dialect names and definitions have types that catch a mistake', typed, () => {
  const program = `
    import type { BuiltInDialect, Code, DialectDefinition } from 'typepivot';
    ${JSON.stringify(definitions)} satisfies (DialectDefinition & { name: BuiltInDialect })[];
    'ragged_row' satisfies Code;
    await plan(schema, 'registered_later');
    // @ts-expect-error
    'ragged_rows' satisfies Code;
    // @ts-expect-error
    'postgress' satisfies BuiltInDialect;
    // @ts-expect-error
    await registerDialect({ name: 'house', extend: 'postgres' });
    // @ts-expect-error
    await plan(schema, { name: 'house', types: { WORDS: { type: 'text' } } });
    // @ts-expect-error
    await describe('', { dialect: { name: 'house', pivot: { text: ['WORDS'] } } });`;
  assert.deepEqual(complaintsOf('types', [['types.ts', program]]), CLEAN);
});

const proseOf = (page) => textOfPage(page).replace(/^```[\s\S]*?^```$/gm, '');

function anchorsOf(page) {
  const slug = (title) => title.toLowerCase().replace(/[^\w -]/g, '');
  return [...proseOf(page).matchAll(/^#+ (.*)|<a id="(.*?)">/gm)].map(
    ([, title, id]) => id ?? slug(title).replaceAll(' ', '-'),
  );
}

test('every link within the project leads to its file and its heading', () => {
  const anchors = new Map(pages.map((page) => [page, anchorsOf(page)]));
  const broken = pages.flatMap((page) =>
    [...proseOf(page).matchAll(/\]\((?!https?:)([^\s)#]*)(?:#([\w-]+))?\)/g)]
      .filter(([, path, anchor]) => {
        const target = path ? join(dirname(page), path) : page;
        return anchor ? !anchors.get(target)?.includes(anchor) : !existsSync(join(root, target));
      })
      .map(([link]) => `${page}: ${link}`),
  );
  assert.deepEqual(broken, []);
});

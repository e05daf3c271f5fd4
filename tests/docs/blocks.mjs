// The manual's pages, and the fenced code in them.
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { root } from '../../scripts/run.mjs';

const namesIn = (folder, options) =>
  readdirSync(join(root, folder), options).map((name) => join(folder, name));

/** Paths from the project's root. */
export const pages = [
  ...namesIn('.'),
  ...namesIn('docs', { recursive: true }),
  ...readdirSync(join(root, 'examples'), { withFileTypes: true })
    .filter((entry) => entry.isDirectory())
    .flatMap(({ name }) => namesIn(join('examples', name))),
  'examples/README.md',
].filter((path) => path.endsWith('.md'));

export const textOfPage = (page) => readFileSync(join(root, page), 'utf8');

export function blocksOf(page) {
  const text = textOfPage(page);
  return [...text.matchAll(/^```(\w*).*\n([\s\S]*?)^```$/gm)].map((match) => ({
    language: match[1],
    code: match[2],
    line: text.slice(0, match.index).split('\n').length,
  }));
}

/** A recipe's code by its language, as in `recipe.sql[0]`. */
export function recipe(name) {
  const byLanguage = {};
  for (const { language, code } of blocksOf(`docs/recipes/${name}.md`)) {
    byLanguage[language] = [...(byLanguage[language] ?? []), code];
  }
  return byLanguage;
}

/** Imports a recipe's program, from inside the package so that it finds `typepivot`. */
export function programOf(name) {
  const folder = join(root, 'build', 'recipes');
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, `${name}.mjs`), recipe(name).js[0]);
  return import(pathToFileURL(join(folder, `${name}.mjs`)));
}

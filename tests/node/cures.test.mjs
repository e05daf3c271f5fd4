import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { test } from 'node:test';
import { infer, mergeOptions, plan } from 'typepivot';
import { allFindings, outcomeOf, placeOf } from './cure-cases.mjs';

const root = new URL('../../', import.meta.url);
const read = (path) => readFileSync(new URL(path, root), 'utf8');
const sourcesIn = (folder, pattern) =>
  readdirSync(new URL(folder, root), { recursive: true })
    .filter((name) => pattern.test(name))
    .map((name) => ({ path: `${folder}/${name}`, text: read(`${folder}/${name}`) }));

const findings = await allFindings();
const applied = [];
for (const finding of findings) {
  for (const cure of finding.diagnostic.cures ?? []) {
    const title = `${finding.name}: ${finding.diagnostic.code}: ${JSON.stringify(cure)}`;
    applied.push({ ...finding, cure, title, cured: await outcomeOf(finding.example, cure) });
  }
}

test('each cure removes its diagnostic', () => {
  // A column that is left out or filled on request is still reported, but as a warning.
  const failed = applied.filter(({ diagnostic, outcome, cured }) =>
    (diagnostic === outcome.error && /^(new|missing)_column$/.test(diagnostic.code)
      ? [cured.error ?? {}]
      : cured.diagnostics
    ).some((left) => placeOf(left) === placeOf(diagnostic)),
  );
  assert.deepEqual(
    failed.map(({ title }) => title),
    [],
  );
});

test('no cure is refused, and none trades a warning for an error', () => {
  const failed = applied.filter(
    ({ outcome, cured: { error } }) => error && (error.option || !outcome.error),
  );
  assert.deepEqual(
    failed.map(({ title, cured }) => `${title}: ${cured.error.message}`),
    [],
  );
});

/** The columns that a cure names. Undefined if it has an option for the whole file or table. */
function columnsOf({ infer: inferring, plan: planning, convert }) {
  const { columns, mapping, targetTypes, targetNames, offsetTimestamp, ...whole } = {
    ...inferring,
    ...planning,
    ...convert,
  };
  const { columns: offsets, ...policy } = offsetTimestamp ?? {};
  if (Object.keys({ ...whole, ...policy }).length > 0) return undefined;
  return Object.keys({ ...columns, ...mapping, ...targetTypes, ...targetNames, ...offsets });
}

const isWithin = (path, name) =>
  path === name || path.startsWith(`${name}.`) || path.startsWith(`${name}[`);

/** These name a column to say where, but are about the file's shape or the table as a whole. */
const ABOUT_THE_WHOLE = new Set([
  'new_column',
  'missing_column',
  'format_unsupported',
  'schema_frozen',
  'key_unsupported',
  'cannot_flatten',
  'text_escapes',
  'formula_text',
]);

/** These are mended by pairing their column with one other, which the cure names. */
const ABOUT_A_PAIR = new Set(['column_absent', 'column_not_loaded']);

test("a column's cure changes no other column", () => {
  const ofColumns = applied.filter(({ diagnostic }) => diagnostic.column !== undefined);
  const tooWide = ofColumns.filter(
    ({ diagnostic, cure }) => !ABOUT_THE_WHOLE.has(diagnostic.code) && !columnsOf(cure),
  );
  assert.deepEqual(
    tooWide.map(({ title }) => title),
    [],
  );

  let compared = 0;
  for (const { title, cure, diagnostic, outcome, cured } of applied) {
    const paths = columnsOf(cure);
    if (!paths) continue;
    // Only an error can be about several columns at once.
    if (ABOUT_A_PAIR.has(diagnostic.code)) {
      assert.equal(paths.length, 1, title);
      paths.push(diagnostic.column);
    } else if (diagnostic !== outcome.error) assert.deepEqual(paths, [diagnostic.column], title);
    const isOther = ({ name, of = name }) => !paths.some((path) => isWithin(path, of));
    for (const result of ['schema', 'plan']) {
      if (!outcome[result] || !cured[result]) continue;
      const others = outcome[result].columns.filter(isOther);
      assert.deepEqual(cured[result].columns.filter(isOther), others, title);
      compared += others.length;
    }
  }
  assert.ok(compared > 100, `${compared} columns were compared`);
});

test('the cures of one diagnostic differ, and each has a label', () => {
  for (const { name, diagnostic } of findings) {
    const { cures = [] } = diagnostic;
    const labels = cures.map(({ label }) => label).filter(Boolean);
    const options = cures.map(({ label, ...rest }) => JSON.stringify(rest));
    assert.deepEqual(
      [new Set(labels).size, new Set(options).size],
      [cures.length, cures.length],
      `${name}: ${diagnostic.code}`,
    );
  }
});

// To add a code with a cure, add an input that gives it to cure-cases.mjs.
test('each code that the source gives a cure is tried', () => {
  const tried = new Set(applied.map(({ diagnostic }) => diagnostic.code.replaceAll('_', '')));
  const untried = sourcesIn('src', /\.cpp$/)
    .flatMap(({ text }) => [...text.matchAll(/\.code = Code::(\w+),(?:(?!;\n).)*\.cures =/gs)])
    .map(([, enumerator]) => enumerator)
    .filter((enumerator) => !tried.has(enumerator.toLowerCase()));
  assert.deepEqual(untried, []);
});

const OPTIONS = sourcesIn('npm', /^(infer|plan|convert)-options\.ts$/)
  .flatMap(({ text }) => text.match(/\w+(?=\?:)/g))
  .concat('contract', 'source', 'existing', 'onQuarantine');
const oneOf = (names) => `(?:${names.join('|')})`;
// A plain word such as "header" names an option only where it is written as one.
const NAMES_AN_OPTION = new RegExp(
  [
    `\\b${oneOf(OPTIONS.filter((name) => /[A-Z]/.test(name)))}\\b`,
    `\\b${oneOf(OPTIONS)}(?:: (?:['[]|true\\b|false\\b)| option\\b|\\.[a-z])`,
    `\`${oneOf(OPTIONS)}\\b`,
    '\\s--[a-z]',
  ].join('|'),
);

test('no message, hint or label names an option', () => {
  const given = findings.flatMap(({ diagnostic: { message, hint, cures = [] } }) => [
    message,
    hint,
    ...cures.map(({ label }) => label),
  ]);
  assert.deepEqual(
    [...new Set(given)].filter((text) => NAMES_AN_OPTION.test(text)),
    [],
  );
});

test('no hint in the source names an option', () => {
  const hints = [...sourcesIn('src', /\.[ch]pp$/), ...sourcesIn('npm', /^[\w-]+\.ts$/)].flatMap(
    ({ path, text }) =>
      text.match(/\bhint(?: =|:) .*?(?:;\n|\.cures|\bcures:)/gs)?.map((code) => ({ path, code })) ??
      [],
  );
  assert.ok(hints.length > 50);
  const sentences = hints.flatMap(({ path, code }) =>
    (code.match(/"(?:\\.|[^"\n])*"|'[^'\n]*'/g) ?? [])
      .filter((text) => text.includes(' ') && NAMES_AN_OPTION.test(text))
      .map((text) => `${path}: ${text}`),
  );
  assert.deepEqual(sentences, []);
});

test('an error about an option has its path', async () => {
  const schema = await infer('at\n2025-01-31T10:00:00Z\n');
  const zone = { offsetTimestamp: { columns: { at: { timezone: 'Mars/Olympus' } } } };
  for (const [call, option] of [
    [() => infer('a\n1\n', { quote: 'ab' }), ['quote']],
    [() => infer('a\n1\n', { encoding: 'klingon' }), ['encoding']],
    [() => infer('a\n1\n', { nullValues: ['', 1] }), ['nullValues']],
    [() => infer('a\n1\n', { onProgress: 1 }), ['onProgress']],
    [() => infer('a\n1\n', { columns: { 'a.b': { type: 'int' } } }), ['columns', 'a.b', 'type']],
    [() => plan(schema, 'postgres', zone), ['offsetTimestamp', 'columns', 'at', 'timezone']],
  ]) {
    await assert.rejects(call, { option });
  }
});

test('mergeOptions merges objects, replaces all else, and changes neither argument', () => {
  const own = { skipRows: 1, nullValues: ['a'], columns: { x: { type: 'date' }, y: { scale: 2 } } };
  const cure = { skipRows: undefined, nullValues: [], columns: { x: { dateOrder: 'dmy' } } };
  const copies = structuredClone([own, cure]);
  assert.deepEqual(mergeOptions(own, cure), {
    skipRows: 1,
    nullValues: [],
    columns: { x: { type: 'date', dateOrder: 'dmy' }, y: { scale: 2 } },
  });
  assert.deepEqual([own, cure], copies);
  assert.deepEqual(mergeOptions(own, undefined), own);
});

test('mergeOptions takes __proto__ and constructor for names', () => {
  const named = (entry) => JSON.parse(`{"columns":{"__proto__":${entry},"constructor":${entry}}}`);
  const merged = mergeOptions(
    mergeOptions({ columns: {} }, named('{"scale":2}')),
    named('{"bits":8}'),
  );
  assert.deepEqual(merged, named('{"scale":2,"bits":8}'));
  assert.deepEqual([{}.scale, Object.scale], [undefined, undefined]);
});

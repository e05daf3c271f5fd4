// What an import screen asks, and what a server may take from it.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { convert, describe, infer, mergeOptions, plan, readChoices } from 'typepivot';

const [into] = await describe('CREATE TABLE t (born date, seen timestamptz)', {
  dialect: 'postgres',
});

async function rowsOf(data, options) {
  const planned = await plan(await infer(data, { ...options, into }), 'postgres');
  return new Response(convert(data, planned, { header: false, onQuarantine() {} })).text();
}

for (const [name, data, label, row] of [
  ['a two-digit year', 'born\n25/02/99\n', 'From 1950 to 2049', '1999-02-25\n'],
  [
    'a time with no offset',
    'seen\n2020-01-31 10:00\n',
    'They are in UTC',
    '2020-01-31 10:00:00+00:00\n',
  ],
  ['a day among instants', 'seen\n2020-01-31\n', 'They are in UTC', '2020-01-31 00:00:00+00:00\n'],
  ['a named zone', 'seen\n2020-01-31 10:00 CST\n', /North America/, '2020-01-31 16:00:00+00:00\n'],
  ["a spreadsheet's number", 'born\n45000\n', /spreadsheet/, '2023-03-15\n'],
]) {
  test(`${name} in a table's column has a cure that reads it, under either policy`, async () => {
    const error = await infer(data, { into }).then(assert.fail, (thrown) => thrown);
    const { warnings } = await infer(data, { into, conflictPolicy: 'quarantine' });
    for (const { cures } of [error, warnings.find(({ code }) => code === 'misfit_values')]) {
      assert.match(cures[0].label, new RegExp(label));
      assert.equal(await rowsOf(data, mergeOptions({}, cures[0].infer)), row);
    }
  });
}

test('a misfit of another kind is not offered a century', async () => {
  const { cures } = await infer('born\nsoon\n25/02/20\n', { into }).then(
    assert.fail,
    (thrown) => thrown,
  );
  assert.ok(cures.every((cure) => !('twoDigitYearStart' in cure.infer.columns.born)));
});

test('choices are read from text or from an object', async () => {
  const choices = { mapping: { born: 'DOB' }, columns: { born: { dateOrder: 'dmy' } } };
  assert.deepEqual(readChoices(choices), choices);
  assert.equal(
    await rowsOf('DOB\n01/02/2020\n', readChoices(JSON.stringify(choices))),
    '2020-02-01\n',
  );
});

test('an option that does more than say how the file is read is refused, by its path', () => {
  const keys = ['into', 'table', 'contract', 'source', 'constants', 'targetTypes', 'targetNames'];
  for (const key of [...keys, 'existing', 'scan', 'signal', 'key', '__proto__', 'constructor']) {
    assert.throws(() => readChoices(`{"${key}": {}}`), { code: 'invalid_option', option: [key] });
  }
  for (const key of ['type', 'nullable', 'maxLength', 'conflictPolicy', 'skip']) {
    const option = ['columns', 'born', key];
    assert.throws(() => readChoices({ columns: { born: { [key]: 1 } } }), { option });
  }
});

test('choices that are missing, or are no object, are refused', () => {
  for (const sent of [null, undefined, '', '{', 'null', '[]', '7', '"{}"', new Blob(['{}'])]) {
    assert.throws(() => readChoices(sent), { name: 'TypePivotError', code: 'invalid_option' });
  }
});

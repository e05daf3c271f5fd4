// A row is read by the index, by the copying route or by the splitter, and all must agree.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import fc from 'fast-check';
import { convert, infer, plan } from 'typepivot';
import { inChunks } from './inferring.mjs';

const check = (property, numRuns) =>
  fc.assert(property, { seed: 20270102, numRuns, endOnFailure: true });
const STRINGS = {
  columns: { a: { type: 'string' }, b: { type: 'string' }, c: { type: 'string' } },
};

const text = fc.string({ unit: fc.constantFrom(...'aaab1  ,|"\\\né='), maxLength: 40 });

/** Each writes a value so that its options read it back. */
const WRITERS = [
  { options: {}, quoted: (value) => value.replaceAll('"', '""') },
  { options: { escape: '\\' }, quoted: (value) => value.replace(/["\\]/g, '\\$&') },
];

const file = fc.record({
  rows: fc.array(fc.tuple(text, text), { minLength: 20, maxLength: 40 }),
  writer: fc.constantFrom(...WRITERS),
  delimiter: fc.constantFrom(',', '||', '|~|', '¦', '\t'),
  padding: fc.constantFrom('', ' ', ' '.repeat(19)),
  lineEnds: fc.constantFrom(['\n'], ['\r\r\n'], ['\n', '\r\n', '\r'], ['\n', '\n\n\n']),
});

test('padding, long delimiters, escapes, stray quotes and blank lines change no value', async () => {
  const property = fc.asyncProperty(
    file,
    async ({ rows, writer, delimiter, padding, lineEnds }) => {
      const write = (value) =>
        /^[ab1é=]([ab1é=" ]*[ab1é="])?$/.test(value) ? value : `"${writer.quoted(value)}"`;
      const values = Array.from({ length: 1500 }, (_, row) => {
        const [b, c] = rows[row % rows.length];
        return { a: `r${row}`, b: `b${b}`, c: `1${c}` };
      });
      const lines = values.map((row, index) => {
        const gap = index % 3 === 0 ? padding + delimiter : delimiter + padding;
        return Object.values(row).map(write).join(gap) + lineEnds[index % lineEnds.length];
      });
      const content = `${['a', 'b', 'c'].join(delimiter)}\n${lines.join('')}`;
      const options = { header: true, skipRows: 0, quote: '"', escape: '"', ...writer.options };
      Object.assign(options, { delimiter, trim: padding !== '', contract: STRINGS });
      const schema = await infer(content, {
        ...options,
        unwrapFormulas: false,
        textEscapes: false,
      });
      const output = convert(content, await plan(schema, 'duckdb'), { format: 'jsonl' });
      const read = (await new Response(output).text()).trimEnd().split('\n').map(JSON.parse);
      assert.deepEqual(read, values);
    },
  );
  await check(property, 60);
});

test('a space after each delimiter is no part of a cell, whatever other padding a row has', async () => {
  const cells = fc.tuple(
    fc.constantFrom('', '7', '-12.5', '1.25'),
    fc.constantFrom('', 'x', 'two words', 'two  spaces', '"a, b"', '"a,b"', '" a"'),
    fc.constantFrom('', '2024-01-31'),
  );
  const odd = fc.constantFrom(['', ',', ''], ['', ',  ', ''], [' ', ', ', ''], ['', ' , ', '  ']);
  const spaced = fc.record({
    rows: fc.array(cells, { minLength: 1, maxLength: 3 }),
    oddRows: fc.array(fc.tuple(cells, odd), { minLength: 4, maxLength: 4 }),
    lineEnd: fc.constantFrom('\n', '\r\n', '\r'),
  });
  const read = async (content, trim) => {
    const schema = await infer(content, { header: true, delimiter: ',', trim });
    const output = await new Response(convert(content, await plan(schema, 'duckdb'))).text();
    return { columns: schema.columns, output };
  };
  const property = fc.asyncProperty(spaced, async ({ rows, oddRows, lineEnd }) => {
    const table = Array.from({ length: 8000 }, (_, row) => {
      const [values, padding] =
        row % 2000 === 1500 ? oddRows[(row - 1500) / 2000] : [rows[row % rows.length]];
      return [[row, ...values], padding ?? ['', ', ', '']];
    });
    const fileOf = (write) => ['n,amount,note,day', ...table.map(write), ''].join(lineEnd);
    const padded = fileOf(([values, [before, gap, after]]) => before + values.join(gap) + after);
    const clean = fileOf(([values]) => values.join());
    assert.deepEqual(await read(padded, true), await read(clean, false));
  });
  await check(property, 40);
});

test('each route names the same lines, and leaves out the same rows', async () => {
  const odd = ['', ' , ', 'id, note', '\uFEFF7, x', '8, "two\nlines"', '9, ="007"'];
  const rows = Array.from({ length: 30_000 }, (_, row) =>
    row % 997 === 5 ? odd[row % odd.length] : `${row}, a ${row % 7}" nail`,
  );
  const content = `id, note\n${rows.join('\n')}\n`;
  const options = { unwrapFormulas: true };
  const whole = await infer(content, options);
  assert.equal(whole.rows, rows.filter((row) => !odd.slice(0, 3).includes(row)).length);
  assert.deepEqual(await infer(inChunks(content, 4099), options), whole);
  await assert.rejects(infer(`${content}1, 2, 3\n${rows.join('\n')}`, options), {
    code: 'ragged_row',
    line: content.split('\n').length,
  });
});

test('a line of spaces in a file of one column is NULL, wherever it stands', async () => {
  const { columns } = await infer(`word\n${'abc\n   \nde\n'.repeat(20_000)}`);
  const empty = await infer(`word\n${'abc\n\nde\n'.repeat(20_000)}`);
  assert.deepEqual(columns, empty.columns);
});

test("a dump's escapes are decoded in every row, though another escape is named", async () => {
  const options = { delimiter: '\t', header: true, textEscapes: true, escape: '"' };
  const { columns } = await infer('path\tsize\nC:\\\\tmp\t2\n', options);
  assert.deepEqual(columns[0].profile.examples, ['C:\\tmp']);
});

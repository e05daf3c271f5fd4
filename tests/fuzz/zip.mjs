// The zip reader is TypeScript, so fast-check fuzzes it, through the built package.
// Usage: zip.mjs --runs N | --seconds N, with --finding PATH; or zip.mjs --input FILE
import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { parseArgs } from 'node:util';
import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import * as node from 'typepivot';
import * as web from '../../dist/web.js';
import { inChunks } from '../node/inferring.mjs';
import { partsOf, workbookOf, zipOf } from '../node/workbooks.mjs';

await web.loadWasm(readFileSync(new URL('../../dist/typepivot.wasm', import.meta.url)));

const TABLE = [
  ['id', 'zip'],
  [1, '00401'],
  [2, '10115'],
];
const CSV = TABLE.map((row) => `${row}\n`).join('');
const TIME_LIMIT_MS = 30_000;

/** Whatever is read of any of these is that table. */
const contents = fc.oneof(
  fc.constant(partsOf({ Orders: TABLE })),
  fc.dictionary(
    fc.constantFrom('a.csv', 'dir/b.csv', 'dir\\c', 'dir/', '__MACOSX/._a', 'README.txt', 'é', ''),
    fc.constantFrom(CSV, gzipSync(CSV), zipOf({ 'inner.csv': CSV }), workbookOf({ A: TABLE })),
    { minKeys: 1, maxKeys: 2 },
  ),
);
const style = fc.record({
  method: fc.constantFrom(8, 0),
  streams: fc.boolean(),
  zip64: fc.boolean(),
  comment: fc.constantFrom('', '', 'made by a tool', 'PK\x05\x06'.padEnd(22, '\0')),
});

/** Most of a zip is packed data, so a change is aimed at the fields after one record's signature. */
const change = fc.record({
  kind: fc.constantFrom('set', 'set', 'set', 'add', 'add', 'point', 'remove', 'repeat', 'cut'),
  record: fc.nat(),
  offset: fc.nat(44).map((half) => 2 * half),
  width: fc.constantFrom(1, 2, 4, 8),
  value: fc.oneof(
    fc.bigInt(-40n, 40n),
    fc.constantFrom(0n, -1n, 0xffffn, 2n ** 31n, 2n ** 32n, 2n ** 53n, 2n ** 63n),
  ),
});

function recordStarts(bytes) {
  const starts = [0];
  for (let at = bytes.indexOf('PK', 1); at > 0; at = bytes.indexOf('PK', at + 1)) starts.push(at);
  return starts;
}

function changed(bytes, { kind, record, offset, width, value }) {
  const starts = recordStarts(bytes);
  // The first four bytes say what kind of file it is.
  const at = Math.max(4, starts[record % starts.length] + offset);
  const [before, field, after] = [[0, at], [at, at + width], [at + width]].map((range) =>
    bytes.subarray(...range),
  );
  const withField = (number) => {
    const written = Buffer.from(BigInt64Array.of(number).buffer).subarray(0, field.length);
    return Buffer.concat([before, written, after]);
  };
  switch (kind) {
    case 'set':
      return withField(value);
    case 'add':
      return withField(Buffer.concat([field], 8).readBigInt64LE() + value);
    case 'point':
      return withField(BigInt(starts.at(Number(value % BigInt(starts.length)))));
    case 'remove':
      return Buffer.concat([before, after]);
    case 'repeat':
      return Buffer.concat([before, field, field, after]);
    default:
      return before;
  }
}

const zips = fc
  .tuple(contents, style, fc.array(change, { maxLength: 3 }))
  .map(([files, settings, changes]) => changes.reduce(changed, zipOf(files, settings)));

/** The columns' names and the number of rows, or the error's code. */
async function outcomeOf({ infer, TypePivotError }, data) {
  try {
    const { columns, rows } = await infer(data);
    return `${columns.map(({ name }) => name)} in ${rows} rows`;
  } catch (error) {
    if (!(error instanceof TypePivotError) || error.code === 'internal_error') throw error;
    assert.ok(error.hint, `${error.code} has no hint`);
    return error.code;
  }
}

const isRead = (outcome) => outcome.endsWith(' rows');

async function check(bytes) {
  const outcome = await outcomeOf(node, bytes);
  if (isRead(outcome)) assert.equal(outcome, 'id,zip in 2 rows');
  const withPako = await outcomeOf(web, new Blob([bytes]));
  // pako reads further ahead than zlib, so of a zip's two faults it may meet a bad checksum first.
  if (isRead(outcome) || withPako !== 'damaged_file') {
    assert.equal(withPako, outcome, 'as a Blob, with pako');
  }
  assert.equal(await outcomeOf(web, inChunks(bytes, 97)), withPako, 'as a stream');
}

const text = { type: 'string' };
const { values: flags } = parseArgs({
  options: { runs: text, seconds: text, finding: text, input: text },
});
if (flags.input) {
  await check(readFileSync(flags.input));
} else {
  const length = flags.seconds
    ? { numRuns: Number.MAX_SAFE_INTEGER, interruptAfterTimeLimit: 1000 * flags.seconds }
    : { numRuns: Number(flags.runs), seed: 1 };
  const report = await fc.check(fc.asyncProperty(zips, check), {
    ...length,
    timeout: TIME_LIMIT_MS,
  });
  if (report.counterexample) {
    writeFileSync(flags.finding, report.counterexample[0]);
    console.error(`The input is in ${flags.finding}`);
    throw report.errorInstance;
  }
  console.error(`Done ${report.numRuns} runs`);
}

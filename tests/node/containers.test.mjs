import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { describe, test } from 'node:test';
import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import * as node from 'typepivot';
import * as web from '../../dist/web.js';
import { inChunks } from './inferring.mjs';
import { partsOf, workbookOf, zipOf } from './workbooks.mjs';

await web.loadWasm(readFileSync(new URL('../../dist/typepivot.wasm', import.meta.url)));

const lines = (count) =>
  Array.from({ length: count }, (_, n) => `${n},00${n % 977},${n / 4}\n`).join('');
const CSV = `id,zip,kg\n${lines(40_000)}`;
const SHORT = `id,zip,kg\n${lines(20)}`;
const SHEET = { Orders: [['id', 'zip'], ...Array.from({ length: 3000 }, (_, n) => [n, `0${n}`])] };
const MB = 1 << 20;

// The two entries inflate with different libraries.
for (const [entry, { convert, infer, plan, TypePivotError }] of Object.entries({ node, web })) {
  async function assertRefused(data, code, message) {
    await assert.rejects(infer(data), (error) => {
      assert.ok(error instanceof TypePivotError && error.hint, String(error));
      assert.equal(error.code, code, error.message);
      assert.match(error.message, message);
      return true;
    });
  }

  describe(`the ${entry} entry`, () => {
    test('a packed file is read as the file that it holds', async () => {
      const expected = await infer(CSV);
      const file = { 'export/orders.csv': CSV };
      const packings = {
        gzip: gzipSync(CSV),
        members: Buffer.concat([CSV.slice(0, 5), '', CSV.slice(5)].map((part) => gzipSync(part))),
        padded: Buffer.concat([gzipSync(CSV), Buffer.alloc(70_000)]),
        twice: gzipSync(gzipSync(CSV)),
        zip: zipOf(file),
        stored: zipOf(file, { method: 0 }),
        streamed: zipOf(file, { streams: true, comment: 'Made on Monday' }),
        zip64: zipOf(file, { zip64: true }),
        cluttered: zipOf({
          'export/': '',
          '__MACOSX/._orders.csv': 'x',
          '.DS_Store': 'x',
          'README.txt': 'x',
          ...file,
        }),
        nested: gzipSync(zipOf({ 'orders.csv.gz': gzipSync(CSV) })),
      };
      for (const [name, bytes] of Object.entries(packings)) {
        for (const data of [bytes, new Blob([bytes]), inChunks(bytes, 50_001)]) {
          assert.deepEqual(await infer(data), expected, name);
        }
      }
      const planned = await plan(expected, 'postgres');
      const converted = (data) => new Response(convert(data, planned)).text();
      assert.equal(await converted(packings.members), await converted(CSV));
    });

    test('chunking changes nothing', async () => {
      const members = Buffer.concat([gzipSync(SHORT), gzipSync(lines(3))]);
      for (const bytes of [
        members,
        zipOf({ a: SHORT }),
        workbookOf({ Orders: SHEET.Orders.slice(0, 5) }),
      ]) {
        const expected = await infer(bytes);
        for (const size of [1, 3, gzipSync(SHORT).length]) {
          assert.deepEqual(await infer(inChunks(bytes, size)), expected);
        }
      }
    });

    test('what is inside may be JSON, a workbook, or text in another encoding', async () => {
      assert.equal((await infer(gzipSync('{"a":1}\n{"a":2}\n'))).file.format, 'jsonl');
      const marked = await infer(gzipSync(Buffer.from('\ufeffPreis €\n1\n', 'utf16le')));
      const options = { encoding: 'windows-1252' };
      const named = await infer(zipOf({ a: Buffer.from('Preis \x80\n1\n', 'latin1') }), options);
      assert.deepEqual([marked.columns[0].name, named.columns[0].name], ['Preis €', 'Preis €']);
      const workbook = workbookOf({ Sheet: [['Preis €'], [1]] });
      for (const data of [workbook, gzipSync(workbook), zipOf({ 'a.xlsx': workbook })]) {
        assert.equal((await infer(data, options)).columns[0].name, 'Preis €');
      }
    });

    test('a cut or changed file is refused', async () => {
      const gzip = gzipSync(CSV);
      const changed = (bytes, at) =>
        Buffer.from(bytes).fill(
          bytes.at(at) ^ 1,
          at < 0 ? bytes.length + at : at,
          (at < 0 ? bytes.length + at : at) + 1,
        );
      const stored = zipOf({ a: CSV }, { method: 0 });
      const pair = zipOf({ a: CSV, b: CSV });
      const workbook = workbookOf(SHEET);
      for (const data of [
        gzip.subarray(0, 3),
        gzip.subarray(0, 50_000),
        gzip.subarray(0, -1),
        changed(gzip, -6),
        Buffer.concat([gzip, Buffer.from('1,2,3\n')]),
        Buffer.concat([gzip, Buffer.alloc(3), gzip]),
        changed(stored, stored.indexOf('\n500,') + 1),
        changed(stored, stored.indexOf('\n500,')),
        zipOf({ a: CSV }, { lie: { size: 100 } }),
        zipOf({ a: CSV }, { lie: { size: 2 ** 31 } }),
        zipOf(partsOf(SHEET), { lie: { size: 2 ** 31 } }),
        workbook.subarray(0, -30),
        zipOf(partsOf(SHEET), { lie: { crc: 1 } }),
        // The first name in the list of contents is so long that it covers the other entries.
        changed(pair, pair.indexOf('PK\x01\x02') + 29),
      ]) {
        await assertRefused(data, 'damaged_file', /damaged or cut short/);
      }
    });

    test('a changed byte never gives other values', async () => {
      const files = [
        gzipSync(SHORT),
        zipOf({ a: SHORT }, { zip64: true }),
        workbookOf({ Orders: SHEET.Orders.slice(0, 9) }),
      ];
      for (const file of files) {
        const { columns } = await infer(file);
        // The first four say what kind of file it is.
        const change = fc.tuple(fc.integer({ min: 4, max: file.length - 1 }), fc.nat(255));
        const holds = fc.asyncProperty(
          fc.array(change, { minLength: 1, maxLength: 3 }),
          async (changes) => {
            const bytes = Buffer.from(file);
            for (const [at, byte] of changes) bytes[at] = byte;
            const outcome = await infer(bytes).catch((error) => error);
            if (outcome instanceof TypePivotError) assert.notEqual(outcome.code, 'internal_error');
            else assert.deepEqual(outcome.columns, columns);
          },
        );
        await fc.assert(holds, { seed: 18, numRuns: 150 });
      }
    });

    test('a file that unpacks without end is refused', async () => {
      const bomb = gzipSync(
        Buffer.concat(Array(400).fill(gzipSync(Buffer.alloc(MB, `${'a'.repeat(63)}\n`)))),
      );
      const { 'xl/styles.xml': styles, ...others } = partsOf(SHEET);
      await assertRefused(bomb, 'file_too_large', /500 times/);
      const spaces = ' '.repeat(70 * MB);
      await assertRefused(zipOf({ a: spaces }), 'file_too_large', /500 times/);
      await assertRefused(
        zipOf({ ...others, 'xl/styles.xml': styles + spaces }),
        'file_too_large',
        /200 times/,
      );
      await assertRefused(
        gzipSync(gzipSync(gzipSync(gzipSync(SHORT)))),
        'unsupported_format',
        /3 times/,
      );
    });

    test('a large file that packs well, within the limit, is read', async () => {
      const block = gzipSync(Buffer.alloc(MB, `1,${'lorem ipsum '.repeat(5)}.\n`));
      const { rows } = await infer(Buffer.concat(Array(70).fill(block)), { header: false });
      assert.equal(rows, (70 * MB) / 64);
    });

    test("a source's own failure and an abort come through, and end the source", async () => {
      const start = gzipSync(CSV).subarray(0, 1000);
      const failure = new Error('offline');
      async function* failing() {
        yield start;
        throw failure;
      }
      await assert.rejects(infer(failing()), (error) => error === failure);

      const controller = new AbortController();
      let reason;
      const stalled = new ReadableStream({
        start: (stream) => stream.enqueue(start),
        pull: () => void setTimeout(() => controller.abort('stop')),
        cancel(why) {
          reason = why;
        },
      });
      await assert.rejects(
        infer(stalled, { signal: controller.signal }),
        (error) => error === 'stop',
      );
      assert.equal(reason, 'stop');
    });

    test('what cannot be read is refused by name', async () => {
      const ole = (name) =>
        Buffer.concat([
          Buffer.from('d0cf11e0a1b11ae1', 'hex'),
          Buffer.alloc(1016),
          Buffer.from(name, 'utf16le'),
        ]);
      for (const [data, message] of [
        [zipOf({ 'a.csv': SHORT, 'b.csv': SHORT }), /several files: "a.csv", "b.csv"/],
        [zipOf({ a: SHORT }, { flags: 1 }), /encrypted zip/],
        [zipOf({ a: SHORT }, { method: 9 }), /Deflate64/],
        [zipOf({ mimetype: '', 'content.xml': '', 'META-INF/manifest.xml': '' }), /\.ods/],
        [zipOf({ '_rels/.rels': '', 'xl/workbook.bin': '' }), /\.xlsb/],
        [zipOf({ '_rels/.rels': '', 'word/document.xml': '' }), /Word/],
        [ole('Workbook'), /\.xls\b/],
        [ole('EncryptedPackage'), /encrypted/],
        [gzipSync(Buffer.concat([Buffer.alloc(257), Buffer.from('ustar')])), /tar/],
      ]) {
        await assertRefused(data, 'unsupported_format', message);
      }
      for (const data of [gzipSync(''), zipOf({}), zipOf({ a: '' })]) {
        await assertRefused(data, 'empty_file', /empty/);
      }
    });
  });
}

test('a table is named after the file, without its extensions', async () => {
  const names = ['orders.csv.gz', 'orders.JSONL.GZ', 'orders.zip', 'orders.xlsx', 'orders.2024.gz'];
  const schemas = names.map((name) =>
    node.infer(Object.assign(new Blob([gzipSync(SHORT)]), { name })),
  );
  const tables = (await Promise.all(schemas)).map(({ table }) => table);
  assert.deepEqual(tables, ['orders', 'orders', 'orders', 'orders', 'orders.2024']);
});

test('a Blob is sliced, and progress counts its bytes', async () => {
  const picture = Buffer.alloc(6 * MB);
  const blob = new Blob([
    zipOf({ ...partsOf(SHEET), 'xl/media/image1.png': picture }, { method: 0 }),
  ]);
  let sliced = 0;
  const slice = blob.slice.bind(blob);
  blob.slice = (start, end) => {
    sliced += end - start;
    return slice(start, end);
  };
  const progress = [];
  const { rows } = await node.infer(blob, { onProgress: (step) => progress.push(step) });
  assert.ok(sliced > 0 && sliced < MB, `${sliced} bytes`);
  assert.deepEqual(progress.at(-1), { bytes: blob.size, totalBytes: blob.size, rows });
});

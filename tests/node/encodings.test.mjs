import assert from 'node:assert/strict';
import { test } from 'node:test';
import { infer, plan } from 'typepivot';
import { errorOf, inChunks } from './inferring.mjs';
import { repeat, rowsOf, storedPlan } from './reading.mjs';

const bytesOf = (text) => Buffer.from(text, 'latin1');
const withHex = (before, hex, after) =>
  Buffer.concat([bytesOf(before), Buffer.from(hex, 'hex'), bytesOf(after)]);

for (const [encoding, word, hex] of [
  ['windows-1252', 'Köln', '4bf66c6e'],
  ['windows-1250', 'Łódź', 'a3f3649f'],
  ['windows-1250', 'Dvořák', '44766ff8e16b'],
  ['windows-1251', 'Москва', 'cceef1eae2e0'],
  ['windows-1253', 'Αθήνα', 'c1e8deede1'],
  ['windows-1254', 'Ağrı', '41f072fd'],
  ['macintosh', 'Zürich', '5a9f72696368'],
  ['shift_jis', '東京', '938c8b9e'],
  ['gb18030', '北京市', 'b1b1bea9cad0'],
  ['euc-kr', '서울', 'bcadbfef'],
]) {
  test(`a cure shows ${word} as ${encoding} reads it`, async () => {
    for (const data of [withHex('n,town\n1,', hex, '\n'), withHex('{"town":"', hex, '"}\n')]) {
      const { cures } = await errorOf(infer(data));
      const cure = cures.find(({ infer }) => infer.encoding === encoding);
      assert.ok(cure?.label.includes(word), cures.map(({ label }) => label).join('\n'));
      assert.deepEqual((await infer(data, cure.infer)).columns.at(-1).profile.examples, [word]);
    }
  });
}

test('the cures do not depend on how the bytes were cut', async () => {
  const record = '{"a":"x"}';
  for (const text of [
    `n,v\n${'1,x\n'.repeat(40000)}2,${'long '.repeat(30)}caf\xe9, au lait\n3,y\n`,
    `[${`${record},`.repeat(20000)}{"a":"caf\xe9, au lait"},${record}]`,
  ]) {
    const { cures } = await errorOf(infer(bytesOf(text)));
    assert.match(cures[0].label, /café, au lait/);
    for (const size of [97, 4099]) {
      assert.deepEqual((await errorOf(infer(inChunks(bytesOf(text), size)))).cures, cures);
    }
  }
});

test('UTF-16 with no mark has its cure, and a file with a mark has none', async () => {
  const wide = Buffer.from('id,name\n1,Ann\n', 'utf16le');
  assert.equal((await infer(wide, (await errorOf(infer(wide))).cures[0].infer)).rows, 1);
  assert.equal((await errorOf(infer(bytesOf('\xef\xbb\xbfa\n\xe9\n')))).cures, undefined);
});

test('a plan for a legacy encoding refuses UTF-8, wherever it starts', async () => {
  const planned = await storedPlan(bytesOf('id,n\n1,Zo\xeb\n'), { encoding: 'windows-1252' });
  assert.deepEqual(await rowsOf(bytesOf('id,n\n2,\xc9\x92 \xe9\n'), planned), [[2, 'É’ é']]);
  assert.deepEqual(await rowsOf(Buffer.from('\ufeffid,n\n2,Zoë\n'), planned), [[2, 'Zoë']]);
  for (const rows of [0, 50000]) {
    const text = `id,n\r\n${repeat(rows, () => '1,a\r\n')}2,Zoë\r\n`;
    for (const data of [Buffer.from(text), inChunks(text, rows === 0 ? 1 : 1001)]) {
      const error = await errorOf(rowsOf(data, planned));
      assert.deepEqual([error.code, error.line], ['invalid_encoding', rows + 2]);
      assert.deepEqual(error.cures[0].infer, { encoding: 'utf-8' });
    }
  }
});

test('infer reads UTF-8 as it was told to, and warns', async () => {
  const data = Buffer.from('id,n\n2,Zoë\n');
  const options = { encoding: 'windows-1252' };
  const [warning] = (await infer(data, options)).warnings;
  assert.deepEqual([warning.code, warning.line], ['likely_utf8', 2]);
  assert.deepEqual((await infer(data, warning.cures[0].infer)).warnings, []);
  assert.deepEqual(await rowsOf(data, await storedPlan(data, options)), [[2, 'ZoÃ«']]);
});

test('each byte of a single-byte encoding reads as TextDecoder reads it, at any place in a word', async () => {
  for (const encoding of ['windows-1252', 'windows-1251', 'iso-8859-2', 'koi8-r', 'macintosh']) {
    const lines = Array.from({ length: 128 * 9 }, (_, index) =>
      Buffer.from([...bytesOf('x'.repeat(1 + (index % 9))), 128 + (index % 128), 120, 10]),
    );
    const content = Buffer.concat([bytesOf('word\n'), ...lines]);
    const text = new TextDecoder(encoding).decode(content, { stream: true });
    const planned = await plan(await infer(content, { encoding, header: true }), 'duckdb');
    assert.deepEqual((await rowsOf(content, planned)).flat(), text.split('\n').slice(1, -1));
  }
});

test('a byte that a single-byte encoding lacks is refused, with its line', async () => {
  const content = withHex(`word\n${'plain text\n'.repeat(50)}a`, 'ae', 'b\n');
  const { code, line } = await errorOf(infer(content, { encoding: 'iso-8859-7' }));
  assert.deepEqual([code, line], ['invalid_encoding', 52]);
});

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { infer } from 'typepivot';
import { errorOf } from './inferring.mjs';
import { cellsOf, partsOf, relationshipsOf, stored, workbookOf, zipOf } from './workbooks.mjs';

/** Each case is what a cell stores, its format, and what it must be read as. */
async function assertShown(cases, { type, ...settings } = {}) {
  const rows = cases.map(([value, format], at) => [at, stored(value, format, type)]);
  const cells = await cellsOf(workbookOf({ Sheet: rows }, settings));
  assert.deepEqual(
    cases.map(([value, format], at) => [value, format, cells[at][1]]),
    cases,
  );
}

test("a number has none of a double's noise, and loses no digit to its format", () =>
  assertShown([
    ['1.1000000000000001', 0, '1.1'],
    ['0.30000000000000004', 0, '0.3'],
    ['-607.43999999999994', 0, '-607.44'],
    ['0.99999999999999989', 0, '1'],
    ['1.4999999999999999E-2', '0.0%', '0.015'],
    ['1.4000000000000000000702888407E-2', 0, '0.014'],
    ['1.23456789012345600001', 0, '1.23456789012346'],
    ['0.100000000000000005551115123126', 0, '0.1'],
    ['1E-3', 0, '0.001'],
    ['3.1415926535897931', 2, '3.14159265358979'],
    ['4.5', 4, '4.50'],
    ['5', '"$"#,##0.00_);[Red]\\("$"#,##0.00\\)', '5.00'],
    ['2.675', '0', '2.675'],
    ['42.0', 0, '42'],
    ['-0.0', 0, '0'],
    ['0E-5', 0, '0'],
    ['1.2345678E7', 0, '12345678'],
    ['9.007199254740991E15', 0, '9007199254740991'],
    ['12345678901234567890', 0, '12345678901234567890'],
    ['1.2345678901234568E+17', 0, '123456789012346000'],
    ['9.9999999999999992E+22', 0, '1E+23'],
    ['5.5511151231257827E-17', 0, '5.55111512312578E-17'],
    ['1500', 11, '1.5E+3'],
    ['1500', '00E+00', '1.5E+3'],
    [' 7 ', '@', '7'],
    ['NaN', 0, 'NaN'],
  ]));

test('a code has the zeros that its format shows', () =>
  assertShown([
    ['420', '00000', '00420'],
    ['420.0', '00000', '00420'],
    ['1234567', '00000', '1234567'],
    ['12345678', '000\\-00\\-0000', '012-34-5678'],
    ['21340001', '00000-0000', '02134-0001'],
    ['7', '"INV-"0000', 'INV-0007'],
    ['60', '[<=999]000;[<=9999]000\\-00;000\\-0000', '060'],
    ['600001', '[<=999]000;[<=9999]000\\-00;000\\-0000', '060-0001'],
    ['1234', '[<=999]000;General', '1234'],
    ['3', '0/100', '3'],
    ['4.5', '000', '4.5'],
    ['-4', '000', '-4'],
  ]));

test('a format makes a date, a time or a duration', () =>
  assertShown([
    ['45322', 14, '2024-01-31'],
    ['45322', 31, '2024-01-31'],
    ['45322', '[$-F800]dddd\\,\\ mmmm\\ dd\\,\\ yyyy', '2024-01-31'],
    ['45322', 'yyyy"年"m"月"d"日";@', '2024-01-31'],
    ['45322', 'MMM', '2024-01-31'],
    ['45322', 'yyyy-mm-dd 00:00:00', '2024-01-31'],
    ['0.5', 'hh:00', '12:00:00'],
    ['45322', 22, '2024-01-31 00:00:00'],
    ['45322.5', 14, '2024-01-31 12:00:00'],
    ['45322.99999999999', 14, '2024-02-01'],
    ['41722.4097222222', 'dd/mm/yyyy hh:mm', '2014-03-24 09:50:00'],
    ['45322.000002893518', 'yyyy-mm-dd hh:mm:ss.000', '2024-01-31 00:00:00.250'],
    ['0.5', 18, '12:00:00'],
    ['0', 'h:mm AM/PM', '00:00:00'],
    ['1.0416666666666667E-3', 47, '00:01:30'],
    ['1.5', 46, '36:00:00'],
    ['-0.25', '[mm]:ss', '-06:00:00'],
    ['1', 14, '1900-01-01'],
    ['59', 14, '1900-02-28'],
    ['60', 14, '1900-02-29'],
    ['61', 14, '1900-03-01'],
    ['-1', 14, '1899-12-29'],
    ['2958465', 14, '9999-12-31'],
    ['2958466', 14, '2958466'],
    ['1E+300', 14, '1E+300'],
  ]));

test('letters that are only shown make no date', () =>
  assertShown(
    [
      '0 "days"',
      '[Red]0',
      '0\\h',
      '0_m',
      '0*s',
      '#,##0 DM',
      '[$CHF-807] 0',
      'General" m"',
      'Standard',
    ].map((format) => ['45322', format, '45322']),
  ));

test('a workbook may count from 1904', async () => {
  for (const flag of ['1', 'true']) {
    await assertShown(
      [
        ['43860', 14, '2024-01-31'],
        ['0', 14, '1904-01-01'],
        ['0.25', 20, '06:00:00'],
      ],
      { properties: `<workbookPr date1904="${flag}"/><x15:workbookPr/>` },
    );
  }
  await assertShown([['45322', 14, '2024-01-31']], {
    properties: '<workbookPr date1904="false"/>',
  });
});

test('a Strict workbook spells its dates out', () =>
  assertShown(
    [
      ['2024-01-31', 14, '2024-01-31'],
      ['2024-01-31T00:00:00.000Z', 14, '2024-01-31'],
      ['2024-01-31T09:49:59.99999999999680425', 22, '2024-01-31 09:50:00'],
      ['2024-01-31T10:00', 0, '2024-01-31 10:00:00'],
      ['10:10:10', 21, '10:10:10'],
      ['1899-12-30T10:10:10', 21, '10:10:10'],
      ['2024-01-31T10:00:00+01:00', 22, '2024-01-31T10:00:00+01:00'],
    ],
    { type: 'd' },
  ));

test('text is read from every kind of string', async () => {
  const cases = [
    ['<t>a &amp; &lt;b&gt; &#233;&#x1F642;&#55357;&#56898;</t>', 'a & <b> é🙂🙂'],
    ['<t><![CDATA[<&amp;>]]> and<!-- <t>not</t> --> on</t>', '<&amp;> and on'],
    ['<t>a_x000D_\r\nb\rc_x005F_x000D_ _xD83D__xDE42_ _x12_</t>', 'a\r\nb\nc_x000D_ 🙂 _x12_'],
    [
      '<r><rPr><b/></rPr><t>bold</t></r>\n <r><t xml:space="preserve"> plain </t></r>',
      'bold plain ',
    ],
    ['<t>東京</t><rPh sb="0" eb="2"><t>トウキョウ</t></rPh><phoneticPr fontId="1"/>', '東京'],
    ['<x:t>prefixed</x:t>', 'prefixed'],
    ['<t/>', null],
    ['', null],
  ];
  const rows = cases.map(
    ([xml], at) =>
      `<row><c><v>1</v></c><c t="s"><v>${at}</v></c><c t="inlineStr"><is>${xml}</is></c></row>`,
  );
  const parts = partsOf({ Sheet: rows.join('') });
  parts['xl/sharedStrings.xml'] =
    `<sst>${cases.map(([xml]) => `<si>${xml}</si>`).join('\n')}</sst>`;
  assert.deepEqual(
    await cellsOf(zipOf(parts)),
    cases.map(([, text]) => ['1', text, text]),
  );
});

test('cells are found however a writer places them', async () => {
  const sheets = {
    'no references':
      '<row><c><v>1</v></c><c/><c><v>3</v></c></row><row><c><v>4</v></c><c><v>5</v></c></row>',
    'out of order':
      '<row r="1"><c r="C1"><v>3</v></c><c r="a1"><v>1</v></c></row><row r="2"><c r="A2"><v>4</v></c></row><row r="2"><c r="B2"><v>5</v></c></row>',
    'prefixes and spaces': `<x:row xmlns:r="a>b" r = '1'>\n<x:c t='n' s="" r='A1' >\n<x:v>1</x:v>\n</x:c ><x:c r="B1"><x:v/></x:c><x:c><x:v>3</x:v></x:c></x:row><x:row><x:c><x:v>4</x:v></x:c><x:c s="99"><x:v>5</x:v></x:c></x:row>`,
    formulas:
      '<row><c><f>A2&gt;1</f><v>1</v></c><c t="str"><f>""</f><v></v></c><c t="str"><f t="shared" si="0"/><v>3</v></c></row><row><c t="inlineStr"><v>4</v></c><c t="inlineStr"><v>9</v><is><t>5</t></is></c></row>',
    'styled to the end': `<row><c><v>1</v></c><c t="s"/><c><v>3</v></c><c s="0"/></row><row><c><v>4</v></c><c><v>5</v></c></row>${'<row><c s="0"/></row>'.repeat(5000)}<row r="1048576"><c r="XFD1048576" s="0"/></row>`,
  };
  for (const sheet of Object.keys(sheets)) {
    const expected = [
      ['1', null, '3'],
      ['4', '5', null],
    ];
    assert.deepEqual(await cellsOf(workbookOf(sheets), { sheet }), expected, sheet);
  }
});

test('parts are found however a writer names them', async () => {
  const parts = partsOf({ Sheet: [['a', stored(45322, 14)]] });
  const renamed = (rename) =>
    Object.fromEntries(Object.entries(parts).map(([name, xml]) => [rename(name), xml]));
  const leadingTo = (target) => ({
    ...parts,
    'xl/_rels/workbook.xml.rels': relationshipsOf(['worksheet', target]),
  });
  const packages = {
    backslashes: renamed((name) => name.replaceAll('/', '\\')),
    capitals: renamed((name) => `/${name.toUpperCase()}`),
    absolute: leadingTo('/xl/worksheets/sheet1.xml'),
    'from the root': leadingTo('xl/worksheets/sheet1.xml'),
    'up and down': leadingTo('../xl/./worksheets\\Sheet1.xml'),
    'no list of the package': renamed((name) => name.replace('_rels/.rels', 'other')),
    'another folder': {
      ...renamed((name) => name.replace('xl/', '').replace('workbook', 'book2')),
      '_rels/.rels': relationshipsOf(['officeDocument', '/book2.xml']),
    },
    'byte-order marks': {
      ...parts,
      'xl/workbook.xml': `\ufeff${parts['xl/workbook.xml']}`,
      'xl/sharedStrings.xml': Buffer.from(`\ufeff${parts['xl/sharedStrings.xml']}`, 'utf16le'),
    },
  };
  for (const [name, files] of Object.entries(packages)) {
    assert.deepEqual(await cellsOf(zipOf(files)), [['a', '2024-01-31']], name);
  }
  const { 'xl/styles.xml': _, 'xl/sharedStrings.xml': __, ...bare } = partsOf({ Sheet: [[1, 2]] });
  assert.deepEqual(await cellsOf(zipOf(bare)), [['1', '2']]);
});

test('a broken part is an error, and no entity or outside file is followed', async () => {
  const parts = partsOf({ Sheet: [['a'], [1]] });
  const sheet = 'xl/worksheets/sheet1.xml';
  const broken = [
    [
      'xl/sharedStrings.xml',
      '<!DOCTYPE s [<!ENTITY e SYSTEM "other.txt">]><sst><si><t>&e;</t></si></sst>',
      /entity/,
    ],
    ['xl/sharedStrings.xml', '<sst><si><t>&e;</t></si></sst>', /unknown reference/],
    ['xl/sharedStrings.xml', '<sst/>', /text that it lacks/],
    ['xl/sharedStrings.xml', Buffer.from('<sst><si><t>\xe9</t></si></sst>', 'latin1'), /UTF-8/],
    ['xl/workbook.xml', 'not XML', /not XML/],
    [sheet, parts[sheet].replace('</sheetData></worksheet>', ''), /cut short/],
    [sheet, parts[sheet].replace('"A1" t', '"A3" t'), /row 2 comes after row 3/],
    [sheet, parts[sheet].replace('"A2"', '"ZZZZZZZZ2"'), /place/],
    [sheet, parts[sheet].replace('<v>1</v>', '<v>1</v><row>'), /inside a cell/],
    [
      'xl/_rels/workbook.xml.rels',
      relationshipsOf(['worksheet', 'worksheets/sheet1.xml" TargetMode="External']),
      /"Sheet" is not in the file/,
    ],
  ];
  for (const [name, content, message] of broken) {
    const error = await errorOf(infer(zipOf({ ...parts, [name]: content })));
    assert.equal(error.code, 'damaged_file');
    assert.match(error.message, message);
  }
});

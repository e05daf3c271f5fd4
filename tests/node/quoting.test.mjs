// Quotes, escapes and spaces as exports really write them, judged by the values that are loaded.
import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { infer } from 'typepivot';
import { errorOf, inChunks } from './inferring.mjs';
import { assertCuresWork, reads, repeat, rowsOf, shapeWarnings, storedPlan } from './reading.mjs';

/** Each case is its text, the first values of its last column, and the code that reports them. */
function loads(kind, cases) {
  describe(kind, () => {
    for (const [title, [text, values, code]] of Object.entries(cases)) {
      test(title, async () => {
        const rows = await rowsOf(inChunks(text, 4099), await storedPlan(text));
        assert.deepEqual(
          rows.map((row) => row.at(-1)).filter((value) => value !== 'x'),
          values,
        );
        const warnings = shapeWarnings(await infer(text));
        assert.deepEqual(
          warnings.map((warning) => warning.code),
          code ? [code] : [],
        );
        await assertCuresWork(text, {}, warnings);
      });
    }
  });
}

const filler = (delimiter = ',') => repeat(15000, (n) => `${n}${delimiter}x\n`);

loads('quotes', {
  'tabs after a closing quote': ['n;v\n"1"\t\t;"a"\t\n2;"b" \t\n', ['a', 'b']],
  'inner quotes in a long file': [`n,v\n1,"a "b" c"\n${filler()}`, ['a "b" c'], 'unescaped_quotes'],
  'inner quotes, and later doubled ones': [
    `n,v\n1,"a "b" c"\n${filler()}2,"d ""e"""\n`,
    ['a "b" c', 'd "e"'],
    'unescaped_quotes',
  ],
  'ditto marks': [
    'n\tv\n1\tRome\n2\t"\n3\t"\n4\tOslo\n',
    ['Rome', '"', '"', 'Oslo'],
    'unescaped_quotes',
  ],
  'ditto marks far down': [`n,v\n${filler()}2,"\n3,"\n${filler()}`, ['\n3,'], 'quoted_rows'],
  'strays among real quotes': [
    'n,v\n1,"a, b"\n2,"Big\n3,Al"\n',
    ['a, b', 'Big\n3,Al'],
    'quoted_rows',
  ],
  'an address of two lines': ['n,v\n1,"Flat 2\n12, Oak Road"\n', ['Flat 2\n12, Oak Road']],
  'apostrophes around a column': ["n,v\n1,'Hi'\n2,'Bye'\n", ['Hi', 'Bye'], 'apostrophe_quotes'],
  'apostrophes around the header too': ["'n','v'\n1,'Hi'\n", ['Hi']],
  'apostrophes that mend a row': ["n,v\n1,'Lee, Ann'\n2,'Bo'\n", ['Lee, Ann', 'Bo']],
});

loads('lines that are quoted whole', {
  'all of them': ['"n;v"\r\n"1;""a;b"""\r\n"2;c"\r\n', ['a;b', 'c'], 'quoted_lines'],
  'those that hold quotes': ['n,v\n"1,""a, b"""\n2,c\n3,d\n', ['a, b', 'c', 'd'], 'quoted_lines'],
  'numbers under two names': ['"x,y"\n"1,2"\n"3,4"\n', [2, 4], 'quoted_lines'],
  'amounts are not split': ['"eur"\n"1,5a"\n"2,5a"\n', ['1,5a', '2,5a']],
});

loads('formulas that guard text', {
  bare: ['n,v\n1,="007"\n2,="a,b"\n', ['007', 'a,b'], 'formula_text'],
  'in quotes': ['n,v\n1,"=""007"""\n2,"=""042"""\n', ['007', '042'], 'formula_text'],
  'with no zero to keep': ['n,v\n1,="978"\n2,="979"\n', ['978', '979'], 'formula_text'],
  'a real formula': ['n,v\n1,="a"&B1\n2,=SUM(A1)\n', ['="a"&B1', '=SUM(A1)']],
});

loads('text dumps', {
  escapes: [
    'n\tv\n1\ta\\nb\\tc\n\\N\tD:\\\\new\n3\t"hi"\n',
    ['a\nb\tc', 'D:\\new', '"hi"'],
    'text_escapes',
  ],
  'escapes far down': [
    `n\tv\n\\N\tx\n${filler('\t')}1\ta\\r\\nb\n${filler('\t')}`,
    ['a\r\nb'],
    'text_escapes',
  ],
  "MySQL's line break": [
    'n\tv\n\\N\ta\\\nb\n2\tc\\\\d\n3\te\n',
    ['a\nb', 'c\\d', 'e'],
    'text_escapes',
  ],
  'paths beside NULL': ['n\tv\n\\N\tC:\\temp\\new\n2\tb\n', ['C:\\temp\\new', 'b']],
  'no NULL, so no dump': ['n\tv\n1\ta\\nb\n', ['a\\nb']],
});

loads('spaces', {
  'after tabs': ['n\tv\n1\t the\n2\t  a\n3\t of\n', [' the', '  a', ' of']],
  'after commas, in the rows alone': [
    'n,v\n1, the\n2, a\n3, of\n',
    ['the', 'a', 'of'],
    'trimmed_spaces',
  ],
  'in the header too': ['n, v\n1, the\n2, a\n', ['the', 'a']],
});

test('a cure that changes several columns belongs to none of them', async () => {
  const warnings = shapeWarnings(await infer('a,b\n="01",="02"\n'));
  assert.deepEqual(
    warnings.map(({ column, cures }) => [column, cures?.length]),
    [
      [undefined, 1],
      ['a', undefined],
      ['b', undefined],
    ],
  );
});

test('a late change of quoting is refused, and its first cure reads it', async () => {
  for (const [row, value] of [
    ['1,"24\\" screen, flat"', '24" screen, flat'],
    ['1,Lee\\, Ann', 'Lee, Ann'],
    ['1,"for "rent" share"', 'for "rent" share'],
    ['1,"Big" Al', '"Big" Al'],
    ['1,"open', '"open'],
  ]) {
    const text = `n,v\n${filler()}${row}\n`;
    const error = await errorOf(infer(text));
    assert.deepEqual((await errorOf(infer(inChunks(text, 1013)))).cures, error.cures);
    const rows = await rowsOf(text, await storedPlan(text, error.cures[0].infer));
    assert.equal(rows.at(-1)[1], value);
  }
});

test('no cure leaves the quotes of other cells in their values', async () => {
  const error = await errorOf(infer(`n,v\n1,"a ""b"""\n${filler()}1,"Big" Al\n`));
  assert.deepEqual([error.code, error.cures], ['text_after_quote', undefined]);
});

reads('a rare delimiter beside even commas', {
  'decimal commas': ['a~1,5~x\nb~2,5~y\n', '$1/$2/$3', 2, { delimiter: '~' }],
  addresses: ['12^Mill Lane, 6\n14^Pier Road, 1\n', '$1/$2', 2, { delimiter: '^' }],
  'commas with no space': ['E#Ayr#High St,14#00912\nW#Wem#The Green,7#00914\n', '$1/$2/$3/$4', 2],
  'a list in a cell': ['1,a#b#c\n2,d#e#f\n', '$1/$2', 2, { delimiter: ',' }],
  'numbers in names': ['Order #,Item #\n#1,#2\n#3,#4\n', 'Order #/Item #', 2],
});

const fixed = { warns: 'fixed_width' };
reads('fixed-width text', {
  'with a header': [
    'NAME       TOWN      N\nAnn Lee    New York  1\nBo         Oslo      22\nCy van Dam Rome      3\nDi         Le Mans   4\n',
    'NAME       TOWN      N',
    4,
    fixed,
  ],
  'packed records': [
    '0001Ann Lee   NY01\n0002Bo        CA22\n0003Cy van D  TX03\n',
    '0001Ann Lee   NY01',
    2,
    fixed,
  ],
  'prose with two spaces': ['note\nDone.  Next\nNot yet.  Ask Bo\n', 'note', 2, { warns: false }],
});

test('in a dump an empty cell is the empty string, and a missing one is NULL', async () => {
  const pairs = [
    ['', ''],
    ['\\N', null],
    ['a\\tb', 'a\tb'],
    ['x', 'x'],
  ];
  for (const count of [8, 20_000]) {
    const cells = Array.from(
      { length: count },
      (_, at) => pairs[at < 4 || at % 50 < 4 ? at % 4 : 3],
    );
    const data = `id\tnote\n${cells.map(([cell], at) => `${at}\t${cell}\n`).join('')}`;
    assert.deepEqual(
      await rowsOf(data, await storedPlan(data)),
      cells.map(([, value], at) => [at, value]),
    );
  }
  const short = 'id\ta\tb\n1\t\\N\tx\n2\t\n3\ty\t\n';
  assert.deepEqual(await rowsOf(short, await storedPlan(short, { raggedRows: 'pad' })), [
    [1, null, 'x'],
    [2, '', null],
    [3, 'y', ''],
  ]);
});

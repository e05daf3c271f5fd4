// The sieves pass over a column's usual cells. With nullValues set, every
// cell is recognised on its own, and the evidence must be the same.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import fc from 'fast-check';
import { infer, merge } from 'typepivot';

const ROWS = 500;
const SHAPE = { delimiter: '|', quote: '"', escape: '"', header: true, skipRows: 0 };

// `#` is a digit, `*` up to three digits, and `~` perhaps a minus.
const NUMBERS = [
  ...['~#*', '~#*#*#*', '~#*****#', '~#*.#', '~#*.##', '~#*.###', '~#*.#*', '~#**.#**', '~#.#****'],
  ...['~#.################', '~#.##e#', '~#.###e-1#', '~#.#e3##', '~##E#*'],
];
const OTHERS = [
  ...['~#*,##', '~#*,###', '~#*,###.##', '~#*.###,#', '~#* ###', '###.###.###.###', '#*.#*.#*.#*'],
  ...['+#**#*', '$#*.##', '#*,# €', '#*.#%', '(#*.##)', '0####', ' #* ', '(###) ###-####'],
  ...['##:##', '#:##:##', '1#:##:##.#', '#:## PM', '2#-1#-##', '1#-Jan-20##', '#*V#', '#* kg'],
  ...['20##-0#-1#', '2###-1#-##T##:#0:0#Z', '202#-02-2# 1#:3#:##.#*+0#', '1#/0#/20##'],
  ...['#/#*/20## #:##:00 PM', '1#.0#.19## 1#:##', 'word #', 'May #', 'é#*', 'true'],
  ...['########-####-4###-a###-############', '#e##*f#*c#############dec#*#', 'N#', 'no', 'a#*'],
];
// `%` is a month's name, and `@` a number from 0 to 32, with or without a zero in front.
const PATTERNS = [
  ...['@/@/20##', '@/@/##', '@.@.#9##', '@-@-1###', '20##-@-@', '20##/@/@ @:@', '####-@', '@/20##'],
  ...['200#-0#', '% @, 20##', '@ % ####', '@-%-##', '19##, % ', '@:@:@ @ % 20##', '% @ @:@:@ 20##'],
  ...['@:@ AM', '@ PM', '@.@.@', '1/@/20## 1#:@ AM', '20##0#1#T1#3###Z', '9999-12-3#', '2#:@:@.#*'],
  ...['20##-@-@T@:@:@.#+0#:00', '2024-0#-@-@.@.@', 'Mon, @ % 20## @:@ GMT', '20##年@月@日', '@-@'],
  ...['0000-00-0#', "5'@", '##-###', 'A#-#*', '$#* - $#*', 'Mar#*', '(0##)'],
  ...[
    '~#*##############',
    '~9##################',
    '~#*#################',
    '1#######################',
  ],
  ...[
    '~0.#*##############',
    '0.00#*#############',
    '~#.###############e-0#',
    '~#*.#*0',
    '.#*',
    '#*.',
  ],
  ...[
    '1234567890123456#*',
    '0.12345678901234#*',
    '1.5000000000000000#*',
    '0###############*',
    '+#*',
  ],
  ...[
    '~0.#*e#',
    '#.#E+1#',
    '+#*.#######',
    '+0#*####',
    '~#*,###,###',
    '#*.###.###.###',
    '#*-',
    '#.#*%',
  ],
];
const MONTHS = ['Jan', 'February', 'Mar', 'SEPT', 'déc', 'Moy'];

/** Mostly cells of one template, with some of another, some damaged and some empty. */
function columnsOf(templates) {
  const template = fc.constantFrom(...templates);
  const choices = fc.infiniteStream(fc.noBias(fc.nat(999)));
  return fc.tuple(template, template, fc.nat(40), choices).map(([usual, other, share, stream]) => {
    const below = (limit) => stream.next().value % limit;
    const digit = () => '0123456789019'[below(13)];
    const fillers = {
      '#': digit,
      '*': () => Array.from({ length: below(4) }, digit).join(''),
      '@': () => String(below(3) === 0 ? below(33) : below(13)).padStart(below(3), '0'),
      '%': () => MONTHS[below(MONTHS.length)],
      '~': () => (below(4) === 0 ? '-' : ''),
    };
    return Array.from({ length: ROWS }, () => {
      const cell = (below(1000) < share * share ? other : usual).replace(/[#*~@]|%(?!$)/g, (mark) =>
        fillers[mark](),
      );
      if (below(200) > 0 || share % 2 === 0) return cell;
      const at = 1 + below(cell.length);
      return below(3) === 0 ? '' : cell.slice(0, at) + '-.,e:/ x\0'[below(9)] + cell.slice(at);
    });
  });
}

async function assertSameEvidence(content, options) {
  const { columns } = await infer(content, options);
  assert.deepEqual(columns, (await infer(content, { ...options, nullValues: [] })).columns);
}

const check = (property, numRuns) =>
  fc.assert(property, { seed: 20270102, numRuns, endOnFailure: true });

test('sifted CSV cells leave the same evidence as recognised ones', async () => {
  const declared = { contract: { columns: { a: { type: 'decimal' } }, enforcement: 'quarantine' } };
  const property = fc.asyncProperty(
    columnsOf([...NUMBERS, ...OTHERS]),
    fc.constantFrom('\n', '\r\n'),
    fc.constantFrom(1, 50, Infinity),
    fc.constantFrom({}, {}, declared),
    async (cells, newline, quotedEvery, options) => {
      const rows = cells.map((cell, row) => {
        const written = (row + 1) % quotedEvery === 0 ? `"${cell}"` : cell;
        return `${written}|${'x'.repeat(200)}|${written}${newline}`;
      });
      await assertSameEvidence(`a|b|c${newline}${rows.join('')}`, { ...SHAPE, ...options });
    },
  );
  await check(property, 600);
});

test('cells of one pattern leave the same evidence as recognised ones', async () => {
  const declared = { contract: { columns: { a: { type: 'decimal' } }, enforcement: 'quarantine' } };
  const property = fc.asyncProperty(
    columnsOf(PATTERNS),
    fc.constantFrom('', '"', ' '),
    fc.boolean(),
    fc.constantFrom({}, {}, declared, { twoDigitYearStart: 1950 }),
    async (drawn, around, isSorted, options) => {
      // Spaces and a zero date are null words only while there are no nullValues.
      const cells = drawn.filter((cell) => cell !== '' && !/^0[0.\-/]{9}/.test(cell));
      if (isSorted) cells.sort();
      const rows = cells.map((cell) => `${around}${cell}${around}|${'x'.repeat(200)}\n`);
      await assertSameEvidence(`a|b\n${rows.join('')}`, { ...SHAPE, trim: false, ...options });
    },
  );
  await check(property, 400);
});

test('null words, quotes and empty cells are counted as they are one by one', async () => {
  const words = ['NA', '"NA"', '\\N', '"\\N"', '', '""', ' ', '#VALUE!', '#VALEUR!', '0000-00-00'];
  const cells = [...words, '7', '"8"', 'NULL', '"5\'1"""', 'No, not at all'];
  const rows = Array.from({ length: 600 }, (_, row) => `${row}|${cells[row % cells.length]}\n`);
  const options = { ...SHAPE, textEscapes: false };
  // In a part this short, no cell is sifted by its pattern.
  const parts = [];
  for (let row = 0; row < rows.length; row += cells.length) {
    parts.push(await infer(`a|b\n${rows.slice(row, row + cells.length).join('')}`, options));
  }
  const whole = await infer(`a|b\n${rows.join('')}`, options);
  assert.deepEqual(whole.columns, (await merge(parts)).columns);
});

test('sifted JSON values leave the same evidence as recognised ones', async () => {
  const property = fc.asyncProperty(columnsOf([...NUMBERS, ...OTHERS]), async (cells) => {
    const records = cells.map((cell, row) => {
      const text = JSON.stringify(cell);
      const value = /^-?(0|[1-9]\d*)(\.\d+)?(e-?\d+)?$/i.test(cell) ? cell : text;
      const extra = row % 97 === 96 ? `,"a":null,"a key of more than sixteen bytes ${row}":{}` : '';
      return `{"a":${value},"b":{"a":[${text},[${value}]]}${extra}}\n`;
    });
    await assertSameEvidence(records.join(''), { format: 'jsonl' });
  });
  await check(property, 200);
});

test('keys that differ only in the middle are different columns', async () => {
  const keys = ['a', 'b', 'c'].map((middle) => `same first${middle}same last`);
  const record = `${JSON.stringify({ [keys[0]]: 1, [keys[1]]: 'x', [keys[2]]: true, '': 2.5 })}\n`;
  const { columns } = await infer(record.repeat(20));
  assert.deepEqual(
    columns.map(({ type, nullable }) => [type, nullable]),
    ['integer', 'string', 'boolean', 'decimal'].map((type) => [type, false]),
  );
});

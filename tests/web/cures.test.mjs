import assert from 'node:assert/strict';
import { elementTest, typesOf } from './harness.mjs';

const numbers = Array.from({ length: 30 }, (_, n) => `${n},${n}\n`).join('');

// [the code, a file that raises it, the controls to press, the last column's type and largest value]
const CURES = [
  [
    'mixed_offsets',
    'n,at\n1,2025-01-31T10:00:00+02:00\n2,2025-01-31T09:00:00\n',
    ['The others are in UTC'],
    'timestamptz',
    '2025-01-31T09:00:00',
  ],
  ['unclosed_quote', 'size,n\n"5,1\n6,2\n', ['Read quotes as plain text'], 'integer', '2'],
  [
    'ambiguous_date_order',
    'n,day\n1,01/02/2025\n2,03/04/2025\n',
    ['Day first'],
    'date',
    '2025-04-03',
  ],
  [
    'ambiguous_date_order',
    'n,day\n1,01/02/2025\n2,03/04/2025\n',
    ['Month first'],
    'date',
    '2025-03-04',
  ],
  [
    'two_digit_year',
    'n,day\n1,25/01/30\n',
    ['From 2000 to 2099', 'Year first'],
    'date',
    '2025-01-30',
  ],
  [
    'two_digit_year',
    'n,day\n1,25/12/49\n2,26/12/51\n',
    ['From 1950 to 2049'],
    'date',
    '2049-12-25',
  ],
  [
    'ambiguous_decimal_separator',
    'n;sum\n1;1.234\n2;5.678\n',
    ['Decimal comma, as in 1.234,50'],
    'integer',
    '5678',
  ],
  [
    'number_with_unit',
    'n,weight\n1,4.50 kg\n2,12.25 kg\n',
    ['Read them as numbers'],
    'decimal',
    '12.25',
  ],
  ['ragged_row', `a,b\n${numbers}7\n`, ['Pad short rows'], 'integer', '29'],
  ['ragged_row', `a,b\n${numbers}7\n`, ['Skip the last row'], 'integer', '29'],
  ['header_rows', `a,b\nitem,count\n${numbers}`, ['Keep it as data'], 'string', undefined],
  ['one_column', 'who where\nAnn Oslo\nBo Rome\n', ['Split at spaces'], 'string', undefined],
  ['skipped_footer', `a,b\n${numbers}Total,435\n`, ['Keep it as data'], 'integer', '435'],
  ['mixed_values', `a,b\n1,oops\n${numbers}`, ['Set 1 row aside'], 'integer', '29'],
  [
    'invalid_encoding',
    Buffer.from('city,n\nKöln,3\n', 'latin1'),
    ['Western European: Köln,3'],
    'integer',
    '3',
  ],
];

for (const [code, content, controls, type, max] of CURES) {
  elementTest(`"${controls[0]}" cures ${code}`, async (user) => {
    const codes = ({ error, schema }) => (error ? [error] : schema.warnings).map((one) => one.code);
    let result = await user.open('data.csv', content);
    assert.ok(codes(result).includes(code), codes(result).join());
    for (const control of controls) result = await user.press(control);
    const column = result.schema.columns.at(-1);
    assert.deepEqual([result.error, column.type, column.profile.max], [null, type, max]);
    assert.equal(await user.button(controls[0]).count(), 0);
  });
}

elementTest('each list of records has a button', async (user) => {
  await user.open('reply.json', '{"users":[{"id":1}],"orders":[{"sum":1.5},{"sum":2.5}]}');
  assert.deepEqual(typesOf(await user.press('Read the records under "orders"')), ['decimal']);
});

elementTest(
  "a column's button changes that column alone, and is kept as its options",
  async (user) => {
    await user.open('days.csv', '__proto__,due,paid\n01/02/2025,03/04/2025,05/06/2025\n');
    assert.deepEqual(typesOf(await user.press('Day first')), ['date', 'string', 'string']);
    await user.element.getByText('1 more like this').click();
    assert.deepEqual(await user.violations(), []);
    const { schema } = await user.settle(() =>
      user.element.locator('details').getByText('Month first').click(),
    );
    assert.deepEqual(typesOf({ schema }), ['date', 'string', 'date']);
    assert.deepEqual(Object.entries(schema.options.columns), [
      ['__proto__', { dateOrder: 'dmy' }],
      ['paid', { dateOrder: 'mdy' }],
    ]);
    assert.deepEqual(typesOf(await user.press('Undo')), ['date', 'string', 'string']);
  },
);

elementTest("a cure adds to the host's options for that column", async (user) => {
  const options = { columns: { day: { nullValues: ['never'], onLoss: 'refuse' } } };
  await user.element.evaluate((element, options) => Object.assign(element, { options }), options);
  await user.open('days.csv', 'id,day\n1,01/02/2025\n2,never\n');
  const { schema, plan } = await user.press('Day first');
  assert.deepEqual(schema.options.columns, { day: { nullValues: ['never'], dateOrder: 'dmy' } });
  assert.deepEqual(plan.options.columns, { day: { onLoss: 'refuse' } });
});

elementTest('a correction lasts as long as its column does', async (user) => {
  await user.open('data.csv', `a;b\n${numbers.replaceAll(',', ';')}Total;435\n`);
  await user.choose('Type of b', 'float');
  await user.button('Edit b').click();
  await user.enter('Name', 'amount');
  assert.match((await user.press('Keep it as data')).plan.sql, /amount +double/i);
  const { error, schema } = await user.choose('Delimiter', 'Comma');
  assert.deepEqual([error, schema.options.columns], [null, undefined]);
  assert.match((await user.press('Undo')).plan.sql, /amount +double/i);
});

const ORDERS =
  '{"ship":{"zip":10115,"to":"Ann"},"lines":[{"price":"$4.50"},{"price":"$1.25"}]}\n'.repeat(2);

for (const [form, contract] of Object.entries({
  'no contract': undefined,
  "the host's contract": {
    columns: { ship: { type: 'object', properties: { to: { type: 'string', maxLength: 9 } } } },
  },
  "the host's schema": {
    formatVersion: 1,
    table: 't',
    columns: [
      { name: 'ship', type: 'object', properties: [{ name: 'to', type: 'string', maxLength: 9 }] },
    ],
  },
})) {
  elementTest(`members of objects and arrays are corrected, with ${form}`, async (user) => {
    await user.element.evaluate((element, options) => Object.assign(element, { options }), {
      contract,
    });
    await user.open('orders.jsonl', ORDERS);
    await user.button('Edit ship').click();
    await user.choose('Type of ship.zip', 'string');
    await user.button('Edit lines').click();
    const { schema, error } = await user.choose('Type of lines[].price', 'decimal');
    const [ship, lines] = schema.columns;
    assert.equal(error, null);
    assert.deepEqual(
      [...ship.properties, ...lines.items.properties].map(({ type, maxLength }) => [
        type,
        maxLength,
      ]),
      [
        ['string', undefined],
        ['string', contract && 9],
        ['decimal', undefined],
      ],
    );
    assert.deepEqual(await user.violations(), []);

    await user.button('Edit ship').click();
    await user.choose('Type of ship.to', 'integer');
    assert.match(await user.alert(), /2 values in ship\.to cannot be stored/);
  });
}

elementTest("the existing table's plan settles the date order", async (user) => {
  const { plan } = await user.open('days.csv', 'id,day\n1,25/01/2025\n');
  await user.open('days.csv', 'id,day\n2,01/02/2025\n');
  await user.tab('Changes');
  const { schema } = await user.open(
    'plan.json',
    JSON.stringify(plan),
    'Load a plan, contract or schema',
  );
  const { type, profile } = schema.columns[1];
  assert.deepEqual(
    [type, profile.spelling.dateOrder, profile.examples],
    ['date', 'dmy', ['01/02/2025']],
  );
  assert.deepEqual(
    schema.warnings.map(({ code }) => code),
    ['read_like_earlier_rows'],
  );
});

elementTest(
  'a change that the existing table cannot take offers a variant column',
  async (user) => {
    const { plan } = await user.open('items.csv', 'id,size\n1,4\n');
    await user.open('items.csv', 'id,size\n2,2025-01-31\n');
    await user.tab('Changes');
    await user.open('plan.json', JSON.stringify(plan), 'Load a plan, contract or schema');
    assert.match(
      await user.element.getByRole('list', { name: 'Changes' }).innerText(),
      /major\s+size/,
    );
    const cured = await user.press('Put the new values in an extra column');
    assert.match(cured.plan.sql, /ADD COLUMN __dpone__nc__size DATE/i);
  },
);

elementTest('the sniffed delimiter and header are shown, and can be changed', async (user) => {
  await user.open('data.csv', 'a;b\n1;2\n3;4\n');
  assert.equal(await user.field('Delimiter').inputValue(), 'Semicolon');
  assert.equal((await user.choose('Header', 'None')).schema.rows, 3);
  assert.deepEqual(typesOf(await user.choose('Delimiter', 'Comma')), ['string']);
  await user.press('Undo');
  assert.equal(await user.field('Delimiter').inputValue(), 'Semicolon');
});

elementTest(
  'an error names its line, offers no SQL, and gives way to the next file',
  async (user) => {
    const failed = await user.open('cut.jsonl', '{"a":1}\n{"a":2}\n{"a":');
    assert.deepEqual([failed.plan, failed.error.line], [null, 3]);
    assert.match(await user.alert(), /line 3/i);
    assert.match(
      await user.element.locator('[aria-current=true]').innerText(),
      /^line 3\s+\{"a":$/,
    );
    assert.equal(await user.button('Download SQL').count(), 0);

    const empty = await user.open('empty.csv', '');
    assert.ok((await user.alert()).includes(empty.error.message));
    assert.equal((await user.open('good.csv', 'a,b\n1,2\n')).error, null);
    assert.equal(await user.element.getByRole('alert').count(), 0);
  },
);

elementTest(
  'a file that is no contract or schema is refused, and the review goes on',
  async (user) => {
    const { plan } = await user.open('data.csv', 'a,b\n1,2\n');
    await user.tab('Changes');
    await user.pick('notes.txt', 'just words', 'Load a plan, contract or schema');
    assert.match(await user.alert(), /describes no table/);
    await user.tab('SQL');
    assert.equal(await user.code(), plan.sql);
  },
);

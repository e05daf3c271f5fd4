// Import mode, and what a host page is told in either mode.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { errorCell, workbookOf } from '../node/workbooks.mjs';
import { CONTACTS, embed, IMPORTING, replayed, tableOf } from './importer.mjs';

const CLEAN = 'E-mail,Full name,Born,Credit\nana@example.com,Ana,1985-04-03,1200.5\n';
const MESSY = Buffer.from(
  [
    'Kundenliste 2026',
    '',
    'Mail;Name;Geburtsdatum;Credit;Plan;Notiz',
    'josé@example.com;José Müller;01/02/1990;1.200;pro;Rückruf',
    'ana@example.com;Ana Muñoz;03/04/1985;2.500;free;',
    ';Bo Berg;05/06/1979;300;gold;x',
    '',
  ].join('\n'),
  'latin1',
);
const MESSY_ROWS = [
  'tenant_id,email,full_name,born,credit,plan',
  '7,josé@example.com,José Müller,1990-02-01,1200,pro',
  '7,ana@example.com,Ana Muñoz,1985-04-03,2500,free',
];
const JARGON =
  /SQL|postgres|dialect|NULL|varchar|numeric|integer|timestamp|string|schema|quarantine|delimiter|encoding|tenant|\b[a-z]+[A-Z_]\w+/;

const confirmed = async (user) =>
  (await user.events()).findLast(({ name }) => name === 'confirm').detail;

/** What must hold of every state. */
async function assertPresentable(user) {
  assert.doesNotMatch(await user.text(), JARGON);
  await user.assertSound();
  const sticksOut = await user.element.evaluate((element) =>
    [...element.shadowRoot.querySelectorAll('button, select, label, h2')]
      .filter((part) => part.getBoundingClientRect().right > element.getBoundingClientRect().right)
      .map(({ textContent }) => textContent),
  );
  assert.deepEqual(sticksOut, []);
}

for (const [width, colorScheme] of [
  [1100, 'light'],
  [375, 'dark'],
]) {
  test(`a messy file is imported by mouse at ${width} px, with no jargon and axe clean`, async (t) => {
    const user = await embed(t, IMPORTING, { width, colorScheme });
    await assertPresentable(user);
    await user.give('kunden.csv', MESSY);
    assert.equal(await user.title(), 'Which of these reads correctly?');
    await assertPresentable(user);
    await user.settle(() => user.element.getByRole('button', { name: /Muñoz.*Western/ }).click());
    await assertPresentable(user);
    assert.equal(await user.button('Continue').isEnabled(), false);
    await user.press('Use “Mail”');
    await user.press('Use 2 suggestions');
    await user.button('Continue').click();
    await assertPresentable(user);
    assert.equal((await user.answer('Feb 1, 1990 Day first')).plan, null);
    await user.answer('1200 A comma marks the decimals');
    assert.equal(await user.title(), '1 of 3 rows has a problem');
    assert.deepEqual(await user.rows(), [
      '6|empty|Bo Berg|05/06/1979|300|gold',
      'E-mail cannot be empty.|Plan must be one of: free, pro.',
    ]);
    await assertPresentable(user);
    await user.button('Import 2 rows').click();
    await assertPresentable(user);
    const { choices, rows, skipped } = await confirmed(user);
    assert.deepEqual([rows, skipped], [2, 1]);
    assert.deepEqual(await replayed(MESSY, choices), MESSY_ROWS);
  });

  test(`a messy file is imported by keyboard alone at ${width} px`, async (t) => {
    const user = await embed(t, IMPORTING, { width, colorScheme });
    const { keyboard } = user.page;
    const key = (name) => user.settle(() => keyboard.press(name));
    async function tabTo(name) {
      for (let presses = 0; !name.test(await user.focused()); presses++) {
        assert.ok(presses < 30, `Tab does not reach ${name}`);
        await keyboard.press('Tab');
      }
    }
    await tabTo(/Choose a file/);
    await user.give('kunden.csv', MESSY);
    await tabTo(/Western/);
    await key('Enter');
    assert.equal(await user.focused(), 'Match your columns');
    await tabTo(/Use “Mail”/);
    await key('Enter');
    assert.equal(await user.focused(), 'Column for E-mail');
    await tabTo(/Use “Name”/);
    await key('Space');
    await tabTo(/Column for Born/);
    await key('g');
    await tabTo(/Continue/);
    await keyboard.press('Enter');
    assert.equal(await user.focused(), 'A few questions about your file');
    await tabTo(/A point marks/);
    await key('ArrowDown');
    await tabTo(/Day first/);
    await key('Space');
    await tabTo(/Import 2 rows/);
    await keyboard.press('Enter');
    assert.equal(await user.focused(), '2 rows confirmed');
    assert.deepEqual(await replayed(MESSY, (await confirmed(user)).choices), MESSY_ROWS);
  });
}

test('when all matches it is one step, and no row may be set aside', async (t) => {
  const user = await embed(t);
  const { plan, choices } = await user.give('contacts.csv', CLEAN);
  assert.deepEqual(await user.rows(), ['2|ana@example.com|Ana|Apr 3, 1985|1,200.50']);
  assert.deepEqual([plan.schema.conflictPolicy, choices.conflictPolicy], ['fail', undefined]);
  await user.button('Import 1 row').dblclick();
  const events = await user.events();
  assert.deepEqual(
    events.map(({ name }) => name),
    ['start', 'change', 'confirm'],
  );
  assert.equal((await replayed(CLEAN, choices))[1], '7,ana@example.com,Ana,1985-04-03,1200.5');
});

test('a double click on Continue does not confirm, although Import takes its place', async (t) => {
  const user = await embed(t);
  await user.give('extra.csv', `email,extra\n${'a,b\n'.repeat(30)}`);
  await user.button('Continue').click();
  await user.button('Import 30 rows').dispatchEvent('click', { detail: 2 });
  assert.equal(await user.title(), '30 rows are ready to import');
});

test("the page's promise shows as work, then as its error or its outcome", async (t) => {
  const user = await embed(t);
  await user.element.evaluate((element) =>
    element.addEventListener('confirm', ({ detail }) => {
      window.sending = Promise.withResolvers();
      detail.waitUntil(window.sending.promise);
    }),
  );
  await user.give('contacts.csv', CLEAN);
  await user.button('Import 1 row').click();
  assert.equal(await user.button('Importing…').isEnabled(), false);
  await user.page.evaluate(() => window.sending.reject(new Error('<b>Too many</b> contacts.')));
  assert.match(await user.alert(), /did not go through.\s+<b>Too many<\/b> contacts/);
  await assertPresentable(user);
  await user.button('Import 1 row').click();
  await user.page.evaluate(() => window.sending.resolve('1 added'));
  assert.equal(await user.title(), '1 added');
  assert.equal((await user.press('Import another file')).file, null);
});

test('a workbook that starts with instructions is pointed to its other sheet', async (t) => {
  const user = await embed(t);
  const rows = [['Q3'], [], ['E-mail', 'Credit'], ['a', errorCell('#DIV/0!')], ['b', 3]];
  const workbook = workbookOf({
    Help: [['Fill in the next sheet']],
    Data: rows,
    Old: [['Email'], ['c']],
  });
  await user.give('q3.xlsx', workbook);
  const { choices } = await user.press('Use the sheet “Data”');
  assert.match(await user.text(), /2 rows are ready.*Skipped 2 lines.*will be left empty/s);
  assert.deepEqual((await replayed(workbook, choices)).slice(1), ['7,a,', '7,b,3']);
  await assertPresentable(user);
  const other = await user.choose('Sheet', 'Old');
  assert.deepEqual((await replayed(workbook, other.choices)).slice(1), ['7,c']);
});

test('a file with no header is matched by its values, and a column has one place', async (t) => {
  const user = await embed(t);
  const file = 'ana@example.com,Ana,1985-04-03\nbo@example.com,Bo,1979-06-05\n';
  const { plan, error } = await user.give('bare.csv', file);
  assert.deepEqual([plan, error.code], [null, 'no_source']);
  assert.match(await user.text(), /E-mail is required/);
  await user.choose('Column for Full name', 'Column 1: ana@example.com');
  const { choices } = await user.choose('Column for E-mail', 'Column 1: ana@example.com');
  assert.deepEqual(await replayed(file, choices), [
    'tenant_id,email',
    '7,ana@example.com',
    '7,bo@example.com',
  ]);
  const { schema } = await user.settle(() => user.field('The first row has column names').check());
  assert.deepEqual([schema.rows, schema.otherColumns.length], [1, 3]);
});

test('a table with no required column still asks for one match', async (t) => {
  const user = await embed(t, { into: await tableOf('CREATE TABLE notes (body text)') });
  assert.equal((await user.give('other.csv', 'Teksti\nhei\n')).plan, null);
  assert.match(await user.text(), /Choose at least one column/);
  assert.deepEqual((await user.choose('Column for Body', 'Teksti')).choices.mapping, {
    body: 'Teksti',
  });
});

test('the century, the order and the zone are asked in turn, and an answer can be changed', async (t) => {
  const user = await embed(t);
  const file = 'email,born,last seen\na,01/02/85,2020-01-31 10:00\n';
  await user.give('old.csv', file);
  await user.answer('1950 to 2049');
  await user.answer(/^UTC$/);
  await user.answer('Feb 1, 1985');
  const { choices } = await user.answer('Jan 2, 1985');
  assert.equal((await replayed(file, choices))[1], '7,a,1985-01-02,2020-01-31 10:00:00+00:00');
  await assertPresentable(user);
});

test('an order that other columns suggest is shown as answered, and a stray number is no question', async (t) => {
  const user = await embed(t);
  await user.give('a.csv', 'email,born,last seen\na,01/02/1990,25/02/2020 10:00 +01:00\n');
  assert.equal(await user.title(), '1 row is ready to import');
  assert.ok(await user.element.getByRole('radio', { name: 'Day first' }).isChecked());
  await user.give('b.csv', 'email,born\na,45000\nb,1990-02-01\nc,1990-02-02\n');
  assert.equal(await user.title(), '1 of 3 rows has a problem');
  await user.give('c.csv', 'email,born\na,45000\n');
  assert.equal(
    (await user.answer('Mar 15, 2023')).choices.columns.born.dateFormat,
    'spreadsheet_serial',
  );
});

test('each problem is told by what its column takes, and the download can be fixed and imported', async (t) => {
  const user = await embed(t);
  const file = [
    'email;full name;credit;seats;born',
    'ok;Ana;1,50;1;2020-01-31',
    '=1+1;Bartholomew Long;-2,50;99999;2020-01-31',
    '00420;<i>Bo</i>;1,2345;007;soon',
    '',
  ].join('\n');
  await user.give('list.csv', file);
  assert.deepEqual(
    (await user.rows()).filter((_, at) => at % 2),
    [
      'Full name can have at most 12 characters.|Seats must be a whole number from -32,768 to 32,767.',
      'Born must be a date. Write it like “2020-01-31”.|Credit must be a number with at most 8 digits and 2 decimals. Write it like “1,50”.|Seats must be a number with no zeros in front.',
    ],
  );
  assert.match(await user.text(), /<i>Bo<\/i>/);
  const { name, text } = await user.download('Download rows with problems');
  assert.equal(name, 'list (problems).csv');
  assert.match(text, /^\ufeff"Line in your file";"What to fix";"email";/);
  assert.match(text, /;"=""=1\+1""";"Bartholomew Long";"-2,50";/);

  const mends = { ' Long': '', 99999: '9', '1,2345': '1,23', '007': '7', soon: '2020-02-01' };
  const fixed = Object.entries(mends).reduce((rows, mend) => rows.replace(...mend), text);
  const { choices } = await user.give(name, fixed);
  assert.deepEqual((await replayed(fixed, choices)).slice(1), [
    '7,=1+1,Bartholomew,2020-01-31,-2.50,9',
    '7,00420,<i>Bo</i>,2020-02-01,1.23,7',
  ]);
});

test("with conflictPolicy 'fail', or with no good row, nothing can be confirmed", async (t) => {
  const user = await embed(t, {
    ...IMPORTING,
    options: { ...IMPORTING.options, conflictPolicy: 'fail' },
  });
  for (const [file, code] of [
    ['email,seats\na,1\nb,many\n', 'type_conflict'],
    ['email,seats\n', 'no_rows'],
  ]) {
    const { plan, choices, error } = await user.give('seats.csv', file);
    assert.deepEqual([plan, choices, error.code], [null, undefined, code]);
    await user.button('Import').click({ force: true });
  }
  assert.ok((await user.events()).every(({ name }) => name !== 'confirm'));
});

test('a broken line, or a total among the rows, has a fix that can be undone', async (t) => {
  const user = await embed(t);
  await user.give('short.csv', 'email,seats\na,1\nb\nc,3\n');
  assert.match(await user.alert(), /Line 3/);
  await assertPresentable(user);
  assert.equal((await user.press('Pad short rows')).choices.raggedRows, 'pad');
  assert.equal((await user.press('Undo')).error.code, 'ragged_row');
  await user.give('total.csv', 'email,seats\na,5\nb,6\nc,7\nTotal,18\n');
  await user.press('Skip the last row');
  assert.equal(await user.title(), '3 rows are ready to import');
});

test('earlier choices can be given as options, and a match whose header is gone is dropped', async (t) => {
  const earlier = {
    mapping: { email: 'Kontakt', seats: 'Gone' },
    columns: { born: { dateOrder: 'dmy' } },
  };
  const user = await embed(t, { ...IMPORTING, options: { ...IMPORTING.options, ...earlier } });
  const file = 'Kontakt,born,seats,tenant_id\na,01/02/1990,3,nine\n';
  const { choices } = await user.give('next.csv', file);
  assert.equal((await replayed(file, choices))[1], '7,a,1990-02-01,3');
});

test('200 columns put those that need a look first, and ask one question for many', async (t) => {
  const places = [...Array(200).keys()];
  const columns = places.map(
    (at) => `field_${at} ${at % 20 ? 'text' : 'date'}${at === 199 ? ' NOT NULL' : ''}`,
  );
  const user = await embed(t, { into: await tableOf(`CREATE TABLE wide (${columns})`) });
  const headers = places.map((at) => (at === 199 ? 'Other' : `Field ${at}`));
  await user.give(
    'wide.csv',
    `${headers}\n${places.map((at) => (at % 20 ? 'x' : '01/02/2020'))}\n`,
  );
  const first = user.element.getByRole('combobox').first();
  assert.equal(await first.getAttribute('aria-label'), 'Column for Field 199');
  await first.focus();
  await user.choose('Column for Field 199', 'Other');
  await user.button('Continue').click();
  const { choices } = await user.answer('Day first');
  assert.equal(Object.keys(choices.columns).length, 10);
});

for (const [mode, properties] of Object.entries({
  review: { dialect: 'postgres' },
  import: IMPORTING,
})) {
  test(`in ${mode} mode, a new file takes back the result at once, and its form is not valid`, async (t) => {
    const user = await embed(t, properties);
    const stateAfter = (content) =>
      user.element.evaluate((element, data) => {
        if (data) element.open(new File([data], 'second.csv'));
        const { file, plan } = element.result;
        return [file.name, Boolean(plan), element.closest('form').checkValidity()];
      }, content);
    await user.give('first.csv', CLEAN);
    assert.deepEqual(await stateAfter(), ['first.csv', true, true]);
    await user.settle(async () =>
      assert.deepEqual(await stateAfter(CLEAN), ['second.csv', false, false]),
    );
    assert.deepEqual(await stateAfter(), ['second.csv', true, true]);
    await user.assign(structuredClone(properties));
    await user.settle(() => user.assign({ options: { ...properties.options, dateOrder: 'dmy' } }));
    const events = (await user.events()).map(
      ({ name, detail }) => `${name} ${Boolean(detail.plan)}`,
    );
    assert.deepEqual(events, Array(3).fill(['start false', 'change true']).flat());
  });
}

test('a table that is given after the file changes the mode', async (t) => {
  const user = await embed(t, { dialect: 'postgres' });
  await user.give('contacts.csv', CLEAN);
  await user.settle(() => user.assign({ ...IMPORTING, into: CONTACTS }));
  assert.equal(await user.title(), '1 row is ready to import');
});

test("strings, diagnostics and cures can be replaced, and values follow the page's language", async (t) => {
  const user = await embed(t, { ...IMPORTING, locale: 'de' });
  await user.element.evaluate((element) => {
    element.strings = {
      import: { allReady: (rows) => `${rows} bereit`, undo: 'Zurück', yes: undefined },
      diagnostics: {
        ragged_row: {
          message: ({ line }) => `Zeile ${line}`,
          hint: 'Prüfen',
          cure: () => 'Auffüllen',
        },
      },
    };
  });
  await user.give('kurz.csv', 'email,born,credit\na,1985-04-03,1200.5\nb\nc,1985-04-03,1\n');
  assert.match(await user.alert(), /^Zeile 3\s+Prüfen\s+Auffüllen$/);
  await user.press('Auffüllen');
  assert.equal(await user.title(), '3 bereit');
  assert.equal((await user.rows())[0], '2|a|3. Apr. 1985|1.200,50');
  await user.element.evaluate((element) => element.closest('main').setAttribute('lang', 'en-GB'));
  await user.assign({ locale: undefined });
  assert.equal((await user.rows())[0], '2|a|3 Apr 1985|1,200.50');
  await user.assign({ locale: 'not_a_locale' });
  assert.equal(await user.button('Zurück').count(), 1);
});

// The grid of rows, and the review screen in another language.
import assert from 'node:assert/strict';
import { build } from 'esbuild';
import { root } from '../../scripts/run.mjs';
import { workbookOf } from '../node/workbooks.mjs';
import { elementTest, reviewTest } from './harness.mjs';

/** The text of each cell, with a `!` before one that is marked. */
async function cellsOf(user, name) {
  const grid = user.element.locator('[aria-busy=false]').getByRole('region', { name });
  await grid.waitFor();
  return grid
    .locator('tbody tr:not(.reasons)')
    .evaluateAll((rows) =>
      rows.map(({ cells }) =>
        [...cells].map(
          (cell) => (cell.querySelector('[role=img]') ? '!' : '') + cell.textContent.trim(),
        ),
      ),
    );
}

reviewTest('the first rows are shown as they will land, with every misfit marked', async (user) => {
  const rows = [
    'day;sum;qty;size;note',
    '25.12.2025;1.234,50;1;2;"two\nlines"',
    '',
    '26.12.2025;7,25;many;big;',
    '27.12.2025;123456789012345678,25;3;4;<b>',
  ];
  await user.open('pay.csv', `${rows.join('\n')}\n`);
  await user.choose('Type of qty', 'integer');
  await user.choose('Type of size', 'integer');
  await user.use('First rows');
  assert.deepEqual(await cellsOf(user, 'First rows'), [
    ['2', '2025-12-25', '1234.50', '1', '2', 'two\nlines'],
    ['5', '26.12.2025', '7,25', '!many', '!big', 'NULL'],
    ['6', '2025-12-27', '123456789012345678.25', '3', '4', '<b>'],
  ]);
  await user.sees('Column "size", line 5: "big" is not a valid integer.');
  await user.assertSound();

  await user.press('Keep those values in an extra column');
  await user.press('Keep it as text');
  const [, moved] = await cellsOf(user, 'First rows');
  assert.deepEqual(moved, ['5', '2025-12-26', '7.25', 'NULL', 'many', 'big', 'NULL']);
});

reviewTest('every row that breaks can be reached from the error', async (user) => {
  const rows = Array.from({ length: 6000 }, (_, n) => `${n},${n % 100 === 99 ? `x${n}` : n}\n`);
  await user.open('stock.csv', `id,qty\n${rows.join('')}`);
  await user.choose('Type of qty', 'integer');
  await user.use('Show the rows');
  assert.equal((await cellsOf(user, 'Rows that break')).length, 50);
  await user.sees('60 rows cannot land');
  const focused = await user.element.evaluate((one) =>
    one.shadowRoot.activeElement.textContent.trim(),
  );
  assert.equal(focused, 'Rows that break');
  await user.use('Next');
  await user.sees('51–60 of 60');
  await user.page.keyboard.press('Tab');
  assert.equal(await user.element.locator(':focus').getAttribute('aria-label'), 'Rows that break');
  assert.deepEqual((await cellsOf(user, 'Rows that break')).at(-1), ['6,001', '5999', '!x5999']);
  await user.assertSound();

  await user.press('Keep it as text');
  await user.sees('Every row fits.');
});

elementTest('the count of rows that break stops early, and says so', async (user) => {
  await user.open('words.csv', `id,word\n${'1,x\n'.repeat(10_001)}`);
  await user.choose('Type of word', 'integer');
  await user.use('Rows that break');
  await user.sees('At least 10,000 rows cannot land');
  await user.use('Next');
  await user.sees('51–100 of 10,001');
});

elementTest('the grid shows members, workbooks, and a misfit far to the right', async (user) => {
  await user.assign({ options: { columns: { 'user.age': { type: 'integer' } } } });
  await user.open('users.jsonl', '{"id":12345678901234567890,"user":{"age":"old"}}\n');
  await user.use('First rows');
  assert.deepEqual(await cellsOf(user, 'First rows'), [
    ['1', '12345678901234567890', '!{"age":"old"}'],
  ]);

  const names = Array.from({ length: 80 }, (_, n) => `c${n}`);
  const numbers = names.map((_, n) => n);
  await user.element.evaluate((element) => element.clear());
  await user.assign({ options: { columns: { c79: { type: 'integer' } } } });
  await user.open('wide.csv', [names, numbers, numbers.with(79, 'x')].join('\n'));
  await user.use('Rows that break');
  const [row] = await cellsOf(user, 'Rows that break');
  assert.deepEqual([row[0], row.length, row.at(-1)], ['3', 62, '!x']);
  await user.sees('19 more columns not shown.');

  await user.open(
    'stock.xlsx',
    workbookOf({
      Stock: [
        ['id', 'c79'],
        [1, 2.5],
        [2, 3],
      ],
    }),
  );
  await user.use('First rows');
  assert.deepEqual(await cellsOf(user, 'First rows'), [
    ['2', '1', '!2.5'],
    ['3', '2', '3'],
  ]);
});

elementTest('numbers and dates follow the locale', async (user) => {
  await user.assign({ locale: 'de' });
  await user.open('pay.csv', `day,sum\n2025-01-31,0.5\n${'2025-12-25,1234.5\n'.repeat(1200)}`);
  await user.sees('1.201 rows, all checked');
  await user.sees('From 31. Jan. 2025 to 25. Dez. 2025.');
  await user.sees('From 0,5 to 1.234,5.');
});

elementTest('every word on the screen can be replaced', async (user) => {
  const { reviewStrings, commonStrings } = await englishStrings();
  const keys = { review: Object.entries(reviewStrings), common: Object.entries(commonStrings) };
  const kinds = JSON.stringify(keys, (_, value) => (typeof value === 'function' ? null : value));
  await user.element.evaluate((element, kinds) => {
    const replace = ([key, text]) => [key, text === null ? () => '§' : '§'];
    const { review, common } = JSON.parse(kinds);
    const diagnostic = { message: '§', hint: '§', cure: '§' };
    element.strings = {
      review: Object.fromEntries(review.map(replace)),
      common: Object.fromEntries(common.map(replace)),
      diagnostics: new Proxy({}, { get: () => diagnostic }),
    };
  }, kinds);
  const seen = new Set();
  const look = async (selector) => {
    if (selector) await user.element.locator(selector).first().click();
    await user.element.locator('[aria-busy=true]').waitFor({ state: 'detached' });
    const text = await user.element.evaluate(({ shadowRoot }) => {
      const copy = shadowRoot.querySelector('.frame').cloneNode(true);
      // These hold only what the file or the dialect says.
      for (const data of copy.querySelectorAll('code, pre, small, bdi')) data.remove();
      const labelled = [...copy.querySelectorAll('[aria-label], [placeholder]')];
      const labels = labelled.map((one) => `${one.ariaLabel ?? ''} ${one.placeholder ?? ''}`);
      for (const option of copy.querySelectorAll('option')) option.append(' ');
      return `${copy.textContent} ${labels.join(' ')}`;
    });
    for (const word of text.match(/\b[A-Za-z]{3,}\b/g) ?? []) seen.add(word);
  };
  await look();
  const content = 'a,b,c,d\n1,x,01/02/2025,2025-01-31T10:00:00Z\n2,5,01/02/2025,\n';
  await user.assign({
    options: { columns: { b: { type: 'integer', conflictPolicy: 'quarantine' } } },
  });
  await user.settle(() => user.element.evaluate((element, text) => element.open(text), content));
  for (const selector of [
    '.options > button',
    'tbody:last-of-type .toggle button',
    '#tab-rows',
    '#tab-changes',
  ]) {
    await look(selector);
  }
  await look('.switch > :nth-child(2)');
  const names = /^(bytes|Jan|TIMESTAMPTZ|utf|windows|iso|macintosh|euc)$/;
  const dialects = await user.element.locator('.actions option').allInnerTexts();
  assert.deepEqual(
    [...seen].filter((word) => !names.test(word) && !dialects.includes(word)),
    [],
  );
});

/** The element's own strings, which its bundle does not export. */
async function englishStrings() {
  const contents = `import { Words } from './web/element/strings/words.ts';
    export const { review: reviewStrings, common: commonStrings } = new Words('en');`;
  const stdin = { contents, resolveDir: root };
  const { outputFiles } = await build({ stdin, bundle: true, format: 'esm', write: false });
  return import(`data:text/javascript,${encodeURIComponent(outputFiles[0].text)}`);
}

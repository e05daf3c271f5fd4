// A correction or a cure changes the one thing that it names, and what is shown as ready is ready.
import assert from 'node:assert/strict';
import { mkdirSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { elementTest, folder, reviewTest, typesOf } from './harness.mjs';

const lines = (count, line) => Array.from({ length: count }, (_, n) => `${line(n)}\n`).join('');
const ODD_QUANTITIES = { 6: 'many', 50: '2.5', 119: 'ten' };
/** `qty` and `sku` are both numbers, but for a few values. */
const MIXED = `name,qty,sku\n${lines(200, (n) => `n${n},${ODD_QUANTITIES[n] ?? n},${n % 100 === 32 ? 'A17' : n}`)}`;
const rowOf = (user, name) =>
  user.element.locator('tbody', { has: user.page.getByLabel(`Type of ${name}`, { exact: true }) });

reviewTest('rows are set aside for one column, and for one type of it', async (user) => {
  const first = await user.open('mixed.csv', MIXED);
  await user.choose('Type of qty', 'integer');
  assert.deepEqual(typesOf(await user.press('Set those rows aside')), [
    'string',
    'integer',
    'string',
  ]);
  await user.sees('3 rows set aside');

  assert.equal((await user.choose('Type of name', 'integer')).error.column, 'name');
  assert.equal((await user.press('Set those rows aside')).error.code, 'no_row_fits');
  await user.press('Undo');
  await user.press('Undo');
  assert.equal((await user.choose('Type of qty', 'date')).error.code, 'type_conflict');
  await user.use('Edit qty');
  assert.equal((await user.press('Reset')).plan.sql, first.plan.sql);
});

elementTest('a cure for the whole file leaves mixed columns as they are', async (user) => {
  const records = lines(100, (n) => `{"id":${n},"day":"${n ? '2025-01-31' : 'soon'}"}`);
  const refused = await user.open('twice.jsonl', `${records}{"id":1,"id":2,"day":"2025-01-31"}\n`);
  assert.deepEqual([refused.plan, refused.error.line], [null, 101]);
  assert.deepEqual(typesOf(await user.press('Set such rows aside')), ['integer', 'string']);
  await user.tab('Rows');
  assert.equal((await user.download('Download rows')).text.trim().split('\n').length, 101);
});

reviewTest('a type that needs an answer asks for it, and holds back the SQL', async (user) => {
  await user.open('days.csv', 'us,eu,due\n12/25/2024,25/12/2024,01/02/2025\n');
  const asked = await user.choose('Type of due', 'date');
  assert.deepEqual([asked.plan, asked.error.code], [null, 'ambiguous_date_order']);
  assert.equal(await user.button('Download SQL').count(), 0);
  await user.press('Day first');
  await user.tab('Rows');
  assert.match((await user.download('Download rows')).text, /2024-12-25,2024-12-25,2025-02-01/);
});

reviewTest(
  "a member's misfits are counted at its column, and its cure says what moves",
  async (user) => {
    await user.open('users.jsonl', '{"user":{"age":"21"}}\n{"user":{"age":"unknown"}}\n');
    await user.use('Edit user');
    await user.sees('The whole value is stored as JSONB');
    await user.choose('Type of user.age', 'integer');
    assert.match(
      await rowOf(user, 'user').innerText(),
      /50%.*line 2 unknown.*1 valid, 0 null, 1 misfit/s,
    );
    const { plan } = await user.press('Move the whole of "user" to an extra column in those rows');
    assert.deepEqual(
      plan.columns.map(({ name }) => name),
      ['user', '__dpone__nc__user'],
    );
    await user.sees('"__dpone__nc__user", and "user" will be NULL');
  },
);

reviewTest('an error stays in view far down the list, and leaves room for it', async (user) => {
  const names = Array.from({ length: 30 }, (_, n) => `c${n}`);
  const columns = Object.fromEntries(names.map((name) => [name, { type: 'integer' }]));
  await user.assign({ options: { columns } });
  await user.open('wide.csv', `${names}\n${lines(9, (n) => names.map(() => (n < 4 ? n : 'x')))}`);
  await user.sees('Values break 28 more columns.');
  await user.use('Edit c28');
  const { y, height } = await user.element.getByRole('alert').boundingBox();
  assert.ok(y >= 0 && y + height <= 0.41 * user.page.viewportSize().height, `${y}, ${height}`);
  assert.ok((await user.button('Edit c28').boundingBox()).y > y + height);
  await user.field('Find a column').fill('c28');
});

elementTest('an error far into a file has its excerpt, in a gzip too', async (user) => {
  const marked = () => user.element.locator('[aria-current=true]').innerText();
  await user.settle(() =>
    user.element.evaluate((element) => {
      element.open(
        `id,note\r\n${'1234567,some words about it\r\n'.repeat(400_000)}7,a,b\r\n8,c\r\n`,
      );
    }),
  );
  assert.match(await marked(), /^line 400,002\s+7,a,b$/);
  await user.open('cut.csv.gz', gzipSync('id,name\n1,a\n2,b\n3,Lee, Ann\n4,c\n'));
  assert.match(await marked(), /^line 4\s+3,Lee, Ann$/);
  assert.deepEqual(await user.element.getByRole('alert').getByRole('button').allInnerTexts(), [
    'Add columns for extra cells',
  ]);
});

reviewTest('a file that changed on disk is chosen again, with its corrections', async (user) => {
  const path = join(folder, 'stock.csv');
  writeFileSync(path, 'id,qty\n1,5\n2,many\n');
  utimesSync(path, 1e9, 1e9);
  await user.settle(() => user.field('Choose a file').setInputFiles(path));
  writeFileSync(path, 'id,qty\n1,5\n2,6\n');
  assert.equal((await user.choose('Type of qty', 'float')).error.code, 'unreadable_file');
  await user.assertSound();
  const again = await user.settle(() => user.field('Choose the file again').setInputFiles(path));
  assert.deepEqual(typesOf(again), ['integer', 'float']);
});

elementTest('a dropped folder is said to be one', async (user) => {
  const path = join(folder, 'a folder');
  mkdirSync(path);
  const session = await user.page.context().newCDPSession(user.page);
  const { x, y } = await user.element.getByRole('heading').boundingBox();
  const data = { items: [], files: [path], dragOperationsMask: 1 };
  const { error } = await user.settle(async () => {
    for (const type of ['dragEnter', 'dragOver', 'drop']) {
      await session.send('Input.dispatchDragEvent', { type, x, y, data });
    }
  });
  assert.equal(error.code, 'unreadable_file');
  assert.match(await user.alert(), /folder/);
});

reviewTest('a correction goes with its name when the encoding changes', async (user) => {
  await user.assign({ options: { encoding: 'windows-1252' } });
  await user.open('streets.csv', Buffer.from('id;Größe\n1;5\n', 'latin1'));
  await user.choose('Type of Größe', 'float');
  const { schema } = await user.choose('Encoding', 'windows-1251');
  assert.deepEqual([typesOf({ schema }), schema.warnings], [['integer', 'integer'], []]);
});

/** Opens a file, and from then on makes each pass over it stall after its first rows. */
async function openStalling(user) {
  const content = `id,qty\n1,many\n${'2,5\n'.repeat(600_000)}`;
  await user.settle(() => user.element.evaluate((element, text) => element.open(text), content));
  const [worker] = user.page.workers();
  await worker.evaluate(() => {
    const { stream } = Blob.prototype;
    self.restore = () => Object.assign(Blob.prototype, { stream });
    Blob.prototype.stream = function () {
      const start = stream.call(this.slice(0, 1_000_000));
      return start.pipeThrough(new TransformStream(), { preventClose: true });
    };
  });
  return () => worker.evaluate(() => self.restore());
}

reviewTest(
  'Cancel keeps a conflict that was found, and else takes the change back',
  async (user) => {
    const restore = await openStalling(user);
    try {
      await user.field('Type of id').selectOption('float');
      await user.sees('rows so far');
      const before = await user.press('Cancel');
      assert.deepEqual([typesOf(before), before.schema.complete], [['integer', 'string'], true]);
      assert.equal(await user.field('Type of id').inputValue(), 'integer');
      await user.sees('The last change was taken back.');

      await user.field('Type of qty').selectOption('integer');
      await user.alert();
      const { plan, error, schema } = await user.press('Cancel');
      assert.deepEqual([plan, error.line, schema.columns.length], [null, 2, 2]);
    } finally {
      await restore();
    }
  },
);

reviewTest('a NULL marker adds to the usual ones', async (user) => {
  await user.open('n.csv', 'n,country\n1,NA\nNA,DE\nmissing,FR\n');
  await user.use('More options');
  const { schema } = await user.enter('NULL markers', 'missing');
  assert.deepEqual(
    schema.columns.map(({ type, profile }) => [type, profile.nulls]),
    [
      ['integer', 2],
      ['string', 0],
    ],
  );
});

reviewTest('a code that is made a number is said to lose its zero', async (user) => {
  await user.open('zips.csv', 'id,zip\n1,00420\n2,10115\n');
  await user.choose('Type of zip', 'decimal');
  await user.sees('"00420" on line 2');
  await user.assertSound();
  assert.deepEqual(typesOf(await user.press('Keep it as text')), ['integer', 'string']);
});

reviewTest(
  'a bad value is named by its field, and a mixed column has one warning',
  async (user) => {
    await user.open('mixed.csv', MIXED);
    assert.equal(await user.element.locator('.notice').count(), 1);
    const [valid, doubted] = await rowOf(user, 'sku')
      .locator('rect')
      .evaluateAll((bars) => bars.map((bar) => Number.parseFloat(bar.getAttribute('width'))));
    assert.ok(valid < 5 && doubted > 95, `${valid}, ${doubted}`);

    await user.open('prices.csv', 'id,price\n1,1.25\n');
    await user.use('Edit price');
    await user.enter('Precision', '4');
    await user.enter('Scale', '9');
    assert.match(await user.alert(), /^For "price", scale must not exceed the precision/);
    await user.press('Reset');
    await user.use('More options');
    await user.enter('Offset of times without one', 'noon');
    assert.match(await user.alert(), /^"Offset of times without one" must be UTC/);
  },
);

elementTest('arrow keys on a closed select make one choice', async (user) => {
  await user.open('n.csv', 'n,m\n1,2\n');
  await user.field('Type of n').focus();
  const { keyboard } = user.page;
  const result = await user.settle(() =>
    Promise.all([1, 2].map(() => keyboard.press('ArrowDown'))),
  );
  assert.deepEqual(typesOf(result), ['float', 'integer']);
  assert.deepEqual(typesOf(await user.press('Undo')), ['integer', 'integer']);
  assert.equal(await user.button('Undo').count(), 0);
});

elementTest('a choice that is still waiting does not follow into the next file', async (user) => {
  await user.open('old.csv', 'n,m\n1,2\n');
  await user.field('Type of n').press('ArrowDown');
  await user.element.evaluate((element) => {
    window.files = new Set();
    const note = ({ detail }) => window.files.add(detail.file.name);
    element.open(new File(['k,l\n1,2\n'], 'new.csv'));
    element.addEventListener('change', note);
    window.stopNoting = () => element.removeEventListener('change', note);
  });
  await user.field('Type of k').waitFor();
  // Leaving a select reports whichever choice is waiting.
  await user.field('Type of k').focus();
  await user.field('Type of l').focus();
  await user.choose('Type of l', 'float');
  const files = await user.page.evaluate(() => {
    window.stopNoting();
    return [...window.files];
  });
  assert.deepEqual(files, ['new.csv']);
});

reviewTest('a paste adds to what was typed', async (user) => {
  await user.page.evaluate(() => navigator.clipboard.writeText('1,Ann\n'));
  await user.field('Paste rows').fill('id,name\n');
  await user.field('Paste rows').press('ControlOrMeta+v');
  const { schema } = await user.press('Read these rows');
  assert.deepEqual([schema.columns[1].name, schema.rows], ['name', 1]);
});

reviewTest('a member past the 50th can be corrected', async (user) => {
  const wide = Object.fromEntries(Array.from({ length: 52 }, (_, n) => [`m${n}`, n]));
  await user.open('wide.jsonl', JSON.stringify({ id: 1, wide }));
  await user.use('Edit wide');
  await user.use('Show all 52 members');
  const { schema } = await user.choose('Type of wide.m51', 'float');
  assert.equal(schema.columns[1].properties[51].type, 'float');
  await user.use('Edit wide');
});

reviewTest('the last rows that are skipped are shown', async (user) => {
  await user.open('sums.csv', `a,b\n${lines(30, (n) => `${n},${n}`)}7\n`);
  await user.press('Skip the last row');
  assert.match(await user.field('The lines that are left out').innerText(), /^line 32\s+7$/);
  await user.assertSound();
  assert.equal((await user.press('Keep as data')).error.code, 'ragged_row');
});

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { infer, plan } from 'typepivot';
import { parse } from 'yaml';
import { elementTest, requests, typesOf, visit } from './harness.mjs';

const ORDERS = `id,postcode,total,placed_at,note
1,00420,19.99,2025-03-01T10:00:00+01:00,first
2,10115,5.25,2025-03-02T11:30:00-05:00,
3,94107,120.00,2025-03-03T09:15:00+05:30,third
`;

elementTest(
  'a chosen file gives the SQL that the library gives, and a row for each column',
  async (user) => {
    const result = await user.open('orders.csv', ORDERS);
    const expected = await plan(await infer(ORDERS, { table: 'orders' }), 'postgres');
    assert.equal(result.plan.sql, expected.sql);
    assert.equal(await user.code(), expected.sql);
    assert.deepEqual(typesOf(result), ['integer', 'string', 'decimal', 'timestamptz', 'string']);

    const total = await user.element.locator('tbody', { hasText: 'total' }).innerText();
    for (const fact of ['string', 'numeric(18', '100%', '19.99', 'from 5.25 to 120']) {
      assert.ok(total.toLowerCase().includes(fact), `${fact} in ${total}`);
    }
    assert.ok(total.includes(result.schema.columns[2].reason));
    assert.equal(await user.field('2 valid, 1 null, 0 misfit').count(), 1);
  },
);

elementTest('a file can be dropped, pasted or typed', async (user) => {
  const dataTransfer = await user.page.evaluateHandle(() => {
    const transfer = new DataTransfer();
    transfer.items.add(new File(['{"n":1}\n{"n":2}\n'], 'dropped.jsonl'));
    return transfer;
  });
  const zone = user.element.getByRole('heading');
  const dropped = await user.settle(() => zone.dispatchEvent('drop', { dataTransfer }));
  assert.equal(dropped.schema.table, 'dropped');
  assert.equal((await user.press('Close the file')).plan, null);

  await user.page.evaluate(() => navigator.clipboard.writeText('day\tn\n2025-01-31\t4\n'));
  const pasted = await user.settle(() => user.field('Paste rows').press('ControlOrMeta+v'));
  assert.deepEqual(typesOf(pasted), ['date', 'integer']);
  await user.press('Close the file');

  await user.field('Paste rows').fill('ok,n\ntrue,1.5');
  assert.deepEqual(typesOf(await user.press('Read these rows')), ['boolean', 'decimal']);
});

elementTest(
  'the SQL follows a name, type, dimension, nullability, offset mode and dialect',
  async (user) => {
    const first = await user.open('orders.csv', ORDERS);
    await user.choose('Type of id', 'string');
    assert.match(await user.code(), /id +text/i);
    assert.equal((await user.press('Undo')).plan.sql, first.plan.sql);

    await user.button('Edit total').click();
    await user.enter('Name', 'amount');
    await user.enter('Precision', '9');
    assert.match(await user.code(), /amount +numeric\(9, ?2\) +NOT NULL/i);
    await user.settle(() => user.field('Nullable').check());
    assert.match(await user.code(), /amount +numeric\(9, ?2\),/i);
    await user.enter('Target type', 'numeric(12,4)');
    assert.match(await user.code(), /amount +numeric\(12, ?4\),/i);
    assert.equal((await user.press('Reset')).plan.sql, first.plan.sql);

    await user.button('Edit placed_at').click();
    await user.choose('Offset mode', 'Keep in an extra column');
    assert.match(await user.code(), /__dpone__tz_offset_minutes__placed_at/);

    const other = await user.choose('Dialect', 'duckdb');
    assert.equal(other.plan.dialect, 'duckdb');
    assert.equal(await user.code(), other.plan.sql);
    assert.equal(await user.element.getAttribute('dialect'), 'duckdb');
  },
);

elementTest(
  'a correction that the data breaks shows its lines and holds back the plan',
  async (user) => {
    await user.open('counts.csv', 'id,n\n1,10\n2,many\n3,30\n4,few\n');
    const broken = await user.choose('Type of n', 'integer');
    assert.equal(broken.plan, null);
    assert.deepEqual([broken.error.column, broken.error.line], ['n', 3]);
    assert.match(await user.alert(), /line 3 many\s+line 5 few/);
    assert.ok(await user.button('Download SQL').isDisabled());

    const cured = await user.press('Set those rows aside');
    assert.match(cured.plan.sql, /n +bigint/i);
    await user.tab('Rows');
    assert.match((await user.download('Download rows')).text, /^"?id"?,"?n"?\n1,10\n3,30\n$/);
    const { text } = await user.download('Download the rows set aside');
    const setAside = text.trim().split('\n').map(JSON.parse);
    assert.deepEqual(
      setAside.map(({ line, row }) => [line, row.n]),
      [
        [3, 'many'],
        [5, 'few'],
      ],
    );
  },
);

elementTest('an impossible dimension can be put right where it was entered', async (user) => {
  await user.open('orders.csv', ORDERS);
  await user.button('Edit id').click();
  assert.equal((await user.enter('Bits', '999')).plan, null);
  assert.match(await user.alert(), /bits/);
  assert.match((await user.enter('Bits', '16')).plan.sql, /id +smallint/i);
});

elementTest('the SQL, the contract and the rows can be copied and downloaded', async (user) => {
  const copied = async (what) => {
    await user.button(`Copy ${what}`).click();
    await user.element.getByText(`Copied the ${what}.`).waitFor();
    return user.page.evaluate(() => navigator.clipboard.readText());
  };
  await user.open('pay.csv', 'day;sum\n25.12.2025;1.234,50\n26.12.2025;7,25\n');
  await user.button('Edit sum').click();
  const { plan } = await user.enter('Name', 'amount');
  assert.equal(await copied('SQL'), plan.sql);
  assert.deepEqual(await user.download('Download SQL'), { name: 'pay.sql', text: plan.sql });

  await user.tab('Contract');
  const contract = await user.download('Download contract');
  assert.equal(await copied('contract'), contract.text);
  assert.deepEqual(
    parse(contract.text).schema[0].properties.map(({ logicalType }) => logicalType),
    ['date', 'number'],
  );

  await user.tab('Rows');
  const rows = await user.download('Download rows');
  assert.equal(rows.text.replaceAll('"', ''), 'day,amount\n2025-12-25,1234.50\n2025-12-26,7.25\n');
  assert.equal(await copied('rows'), rows.text);
  assert.equal(await user.code('First converted rows'), rows.text);
  await user.choose('Dialect', 'duckdb');
  await user.choose('Format of the rows', 'JSON lines');
  const [line] = (await user.download('Download rows')).text.split('\n');
  assert.equal(JSON.parse(line).day, '2025-12-25');
});

async function saveContract(user) {
  await user.tab('Contract');
  return user.download('Download contract');
}

const EARLIER_VERSIONS = {
  contract: saveContract,
  plan: (user) => user.download('Save plan'),
  schema: (_, { schema }) => ({ name: 'items.json', text: JSON.stringify(schema) }),
};

for (const [kind, save] of Object.entries(EARLIER_VERSIONS)) {
  elementTest(`an earlier ${kind} gives scored changes and ALTER statements`, async (user) => {
    const earlier = await save(user, await user.open('items.csv', 'id,size\n1,4\n2,5\n'));
    await user.open('items.csv', 'id,size,colour\n3,6,red\n4,,\n');
    await user.tab('Changes');
    const { plan } = await user.open(earlier.name, earlier.text, 'Load a plan, contract or schema');
    const changes = await user.element.getByRole('list', { name: 'Changes' }).innerText();
    assert.match(changes, /minor\s+colour/);
    assert.match(plan.sql, /ALTER TABLE items ADD COLUMN colour/);
    assert.match(plan.sql, /size DROP NOT NULL/);
    assert.equal(await user.code(), plan.sql);
    assert.match((await user.press('Stop comparing')).plan.sql, /^CREATE TABLE/);
  });
}

elementTest(
  "next week's file loads into a column that was renamed in the saved plan",
  async (user) => {
    await user.open('items.csv', 'id,size\n1,4\n');
    await user.button('Edit size').click();
    await user.enter('Name', 'width');
    const saved = await user.download('Save plan');
    await user.open('next-week.csv', 'id,size\n2,5\n');
    await user.tab('Changes');
    const { plan } = await user.open(saved.name, saved.text, 'Load a plan, contract or schema');
    assert.deepEqual([plan.table, plan.sql, plan.columns[1].targetName], ['items', '', 'width']);
  },
);

elementTest(
  'markup in names and cells stays text, and __proto__ is an ordinary column',
  async (user) => {
    const tag = '<img src=marked onerror=alert(1)>';
    await user.open(`${tag}.csv`, `${tag},__proto__\n1,1\n${tag},2\n<script>x</script>,3\n`);
    const injected = user.element.locator('img, script');
    await user.button(`Edit ${tag}`).click();
    await user.choose(`Type of ${tag}`, 'integer');
    assert.match(await user.alert(), /line 3 <img src=marked onerror=alert\(1\)>/);
    assert.equal(await injected.count(), 0);
    await user.press('Undo the last change');

    assert.deepEqual(typesOf(await user.choose('Type of __proto__', 'float')), ['string', 'float']);
    const regions = { SQL: 'SQL', Contract: 'ODCS contract', Rows: 'First converted rows' };
    for (const [tab, region] of Object.entries(regions)) {
      await user.tab(tab);
      assert.ok((await user.code(region)).includes(tag), tab);
      assert.equal(await injected.count(), 0);
    }
  },
);

test('the only requests are for the static files of the page', async (t) => {
  const user = await visit(t);
  requests.length = 0;
  const urls = [];
  user.page.context().on('request', (request) => urls.push(request.url()));
  await user.open('secret.csv', ORDERS);
  await user.choose('Type of id', 'string');
  await user.tab('Contract');
  await user.download('Download contract');
  await user.tab('Rows');
  await user.download('Download rows');

  const allowed = /^GET \/(types\.json|icon\.svg|element\/(worker\.js|typepivot\.wasm))$/;
  assert.ok(requests.includes('GET /element/typepivot.wasm'), "the worker's requests are seen");
  assert.deepEqual(
    requests.filter((request) => !allowed.test(request)),
    [],
  );
  assert.deepEqual(
    urls.filter((url) => !url.startsWith(user.page.url())),
    [],
  );
});
